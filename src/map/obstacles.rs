//! A map as the obstacles that a box is placed among.

use super::edge::Edge;
use super::grid::ALL_CELLS;
use super::palette::Collision;
use super::{CellRange, CollisionFilter, GameMap, Layer, LayerCollision, Tile};
use crate::base::{DVec2, IVec2, Rect, ceil_to_i32, floor_to_i32, vec2};
use crate::physics::{Extent, Obstacle, Obstacles, Owner, Surface};

/// A map's tiles, edge and loose colliders, and perhaps some boxes besides.
#[derive(Clone, Copy)]
pub(crate) struct MapObstacles<'a> {
    pub map: &'a GameMap,
    extra: &'a [Obstacle<'static>],
    /// `None` where it would pass nothing.
    pub(super) filter: Option<&'a CollisionFilter>,
    /// Whether to report all of a ladder, rather than only its top, which is all that blocks.
    whole_ladders: bool,
}

impl<'a> MapObstacles<'a> {
    #[inline]
    pub fn new(map: &'a GameMap) -> Self {
        Self {
            map,
            extra: &[],
            filter: None,
            whole_ladders: false,
        }
    }

    /// These, with other boxes besides the map.
    #[inline]
    pub fn with_extra(self, extra: &'a [Obstacle<'static>]) -> Self {
        Self { extra, ..self }
    }

    /// These, without what `filter` passes.
    pub fn passing(self, filter: &'a CollisionFilter) -> Self {
        let filter = (!filter.is_empty()).then_some(filter);
        Self { filter, ..self }
    }

    /// Whether the tile blocks a body whose feet are in `soles`, as one that it stands on does.
    pub fn holds_up(&self, layer: &Layer, cell: IVec2, soles: Rect) -> bool {
        let soles = Extent::from(soles);
        let mut is_held = false;
        if layer.collides() && !self.passes_layer(layer) {
            self.visit_tile(layer, cell, layer.get(cell), &mut |obstacle| {
                is_held |= obstacle.overlaps(&soles);
            });
        }
        is_held
    }

    #[inline]
    fn passes_layer(&self, layer: &Layer) -> bool {
        self.filter.is_some_and(|filter| filter.passes_layer(layer))
    }

    /// The owner of something with this surface that `rect` overlaps.
    pub fn find_overlap(&self, rect: Rect, surface: Surface) -> Option<Owner> {
        if !rect.is_valid() {
            return None;
        }
        let body = Extent::from(rect);
        let with_ladders = Self {
            whole_ladders: true,
            ..*self
        };
        let mut found = None;
        with_ladders.visit(body, |obstacle| {
            if found.is_none() && obstacle.surface == surface && obstacle.overlaps(&body) {
                found = Some(obstacle.owner);
            }
        });
        found
    }

    /// Whether `rect` overlaps nothing solid.
    #[inline]
    pub fn is_free(&self, rect: Rect) -> bool {
        self.is_plainly_free(rect) || self.find_overlap(rect, Surface::Solid).is_none()
    }

    /// Whether there are any obstacles besides the tiles and the edge.
    #[inline]
    pub(super) fn has_others(&self) -> bool {
        !self.extra.is_empty() || !self.map.colliders().is_empty()
    }

    /// Whether any of those may meet `area`.
    pub(super) fn has_others_in(&self, area: Extent) -> bool {
        let mut found = false;
        self.visit_others(area, &mut |_| found = true);
        found
    }

    #[inline]
    fn visit_others(&self, area: Extent, visitor: &mut impl FnMut(Obstacle<'a>)) {
        self.visit_loose(area, visitor);
        for obstacle in self.extra {
            if obstacle.extent.meets(&area) {
                visitor(*obstacle);
            }
        }
    }

    #[inline]
    fn visit_loose(&self, area: Extent, visitor: &mut impl FnMut(Obstacle<'a>)) {
        let position = self.map.position();
        let loose = &self.map.loose;
        loose.visit_obstacles(area, position, self.filter, visitor);
    }

    /// Whether anything with a slanted face is in `area`, or touches it.
    pub fn has_slope_in(&self, area: Rect) -> bool {
        if !area.is_valid() {
            return false;
        }
        let area = Extent::from(area);
        let mut found = false;
        self.visit(area, |obstacle| {
            if !obstacle.slants.is_empty() && obstacle.extent.meets(&area) {
                found = true;
            }
        });
        found
    }

    #[inline]
    fn visit_layer(&self, layer: &Layer, area: Extent, visitor: &mut impl FnMut(Obstacle<'a>)) {
        if self.passes_layer(layer) {
            return;
        }
        let cells = self.map.cells_near(layer, area);
        layer.grid.for_each_tile(cells, |cell, tile| {
            self.visit_tile(layer, cell, tile, visitor);
        });
    }

    #[inline(always)]
    fn visit_tile(
        &self,
        layer: &Layer,
        cell: IVec2,
        tile: Tile,
        visitor: &mut impl FnMut(Obstacle<'a>),
    ) {
        let map = self.map;
        if let Some(filter) = self.filter
            && filter.passes_block(map.block(tile.block))
        {
            return;
        }
        let corner = map.corner_of(cell) + layer.offset;
        let owner = Owner::Cell(cell);
        if let Some(surface) = map.full_surface(layer, tile) {
            if let Some(shape) = &map.palette.cell_shape {
                return visitor(Obstacle {
                    owner,
                    surface,
                    ..shape.obstacle(corner)
                });
            }
            if surface == Surface::Ladder
                && !self.whole_ladders
                && map.has_ladder_above(layer, cell)
            {
                return;
            }
            let extent = Extent {
                min: corner,
                max: map.corner_of(cell.add_scalar(1)) + layer.offset,
            };
            visitor(Obstacle {
                owner,
                ..Obstacle::new(extent, surface)
            });
        } else if let Some(Collision::Pieces(pieces)) =
            map.palette.collisions.get(tile.block.index())
        {
            for piece in &pieces[usize::from(tile.flip.bits())] {
                let surface = surface_on(layer, piece.surface());
                visitor(Obstacle {
                    owner,
                    surface,
                    ..piece.obstacle(corner)
                });
            }
        }
    }

    /// Reports the map's edge, if `area` reaches past it.
    #[inline]
    fn visit_edge(&self, area: Extent, visitor: &mut impl FnMut(Obstacle<'a>)) {
        if let Some(inside) = self.map.limits()
            && !inside.encloses(&area)
        {
            for wall in walls_around(inside) {
                visitor(Obstacle::new(wall, Surface::Solid));
            }
        }
        if let Some(edge) = &self.map.edge {
            self.visit_along(edge, area, visitor);
        }
    }

    /// Few maps have such an edge, so it is compiled only once.
    fn visit_along(&self, edge: &'a Edge, area: Extent, visitor: &mut dyn FnMut(Obstacle<'a>)) {
        for wall in &edge.walls {
            let wall = wall.obstacle(DVec2::zeros());
            if wall.extent.meets(&area) {
                visitor(wall);
            }
        }
        // A cell of another map would be taken for one of this.
        let mut without_owner = |obstacle: Obstacle<'a>| {
            let owner = Owner::None;
            visitor(Obstacle { owner, ..obstacle });
        };
        for (map, reach) in &edge.adjoining {
            if reach.meets(&area) {
                let next_door = Self { map, ..*self };
                for layer in map.colliding_layers() {
                    next_door.visit_layer(layer, area, &mut without_owner);
                }
                next_door.visit_loose(area, &mut without_owner);
            }
        }
    }
}

impl Obstacles for MapObstacles<'_> {
    #[inline]
    fn visit<'a>(&'a self, area: Extent, mut visitor: impl FnMut(Obstacle<'a>)) {
        for layer in self.map.colliding_layers() {
            self.visit_layer(layer, area, &mut visitor);
        }
        self.visit_edge(area, &mut visitor);
        self.visit_others(area, &mut visitor);
    }

    #[inline]
    fn stride(&self) -> f64 {
        let size = self.map.tile_size();
        if size.x < size.y { size.x } else { size.y }
    }

    fn extent(&self) -> Extent {
        let map = self.map;
        let mut everything = map.world_rect();
        for layer in &map.layers {
            // A diamond's box is two steps across, and may hold shapes outside the diamond.
            let overhang = match map.palette.cell_shape {
                Some(_) => 2 * map.palette.shape_overhang + 1,
                None => map.palette.shape_overhang,
            };
            let cells = layer.grid.reach().grown(overhang);
            let tiles = map.extent_of(cells).to_rect().shifted(layer.offset);
            everything = everything.union(tiles);
        }
        for obstacle in self.extra {
            everything = everything.union(obstacle.extent.to_rect());
        }
        if let Some(loose) = map.loose.bounds {
            everything = everything.union(loose.shifted(map.position()));
        }
        for other in map.adjoining() {
            everything = everything.union(other.world_rect());
        }
        // Nothing gets out of a map with an edge, and the cap keeps a stray collider from making a
        // sweep endless.
        let limit = map.limits().unwrap_or(map.extent_of(ALL_CELLS)).to_rect();
        let limited = everything.intersection(limit).unwrap_or(limit);
        limited.grown(self.stride()).into()
    }
}

impl GameMap {
    /// The cells of `layer` whose shapes can reach into `area`.
    #[inline]
    pub(super) fn cells_near(&self, layer: &Layer, area: Extent) -> CellRange {
        if !self.lattice().is_upright() {
            return self.cells_within(self.palette.shape_overhang, area.shifted(-layer.offset));
        }
        let size = self.tile_size();
        let origin = self.position() + layer.offset;
        let min = (area.min - origin).component_div(&size);
        let max = (area.max - origin).component_div(&size);
        let cells = CellRange {
            min: vec2(floor_to_i32(min.x), floor_to_i32(min.y)),
            max: vec2(ceil_to_i32(max.x), ceil_to_i32(max.y)),
        };
        cells.grown(self.palette.shape_overhang)
    }

    /// The surface with which a tile fills its whole cell, if it does.
    #[inline]
    pub(super) fn full_surface(&self, layer: &Layer, tile: Tile) -> Option<Surface> {
        let collision = self.palette.collisions.get(tile.block.index())?;
        match (collision, layer.collision) {
            (Collision::Full(own), _) => Some(surface_on(layer, *own)),
            (Collision::None, LayerCollision::All(surface)) if !tile.is_empty() => Some(surface),
            _ => None,
        }
    }

    #[inline]
    fn has_ladder_above(&self, layer: &Layer, cell: IVec2) -> bool {
        let above = layer.get(cell - IVec2::y());
        self.full_surface(layer, above) == Some(Surface::Ladder)
    }
}

/// A layer of platforms or ladders makes such of its solid blocks too.
#[inline]
fn surface_on(layer: &Layer, own: Surface) -> Surface {
    match layer.collision {
        LayerCollision::All(surface) if own == Surface::Solid => surface,
        _ => own,
    }
}

/// Four endless walls: to the left of `inside`, to its right, above it and below it.
fn walls_around(inside: Extent) -> [Extent; 4] {
    let everywhere = Extent {
        min: DVec2::repeat(f64::MIN),
        max: DVec2::repeat(f64::MAX),
    };
    let [mut left, mut right, mut above, mut below] = [everywhere; 4];
    left.max.x = inside.min.x;
    right.min.x = inside.max.x;
    above.max.y = inside.min.y;
    below.min.y = inside.max.y;
    [left, right, above, below]
}
