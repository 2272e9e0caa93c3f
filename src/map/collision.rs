//! Boxes and rays against a map.

use std::sync::Arc;

use super::palette::Collision;
use super::{CellRange, GameMap, Layer, LayerCollision, Tile};
use crate::base::{DVec2, IVec2, Rect, ceil_to_i32, floor_to_i32, vec2};
use crate::physics::{
    BroadPhase, Collider, Extent, Obstacle, Obstacles, Owner, PlaceOptions, Placement, Response,
    SKIN, Surface, THINNEST, place_among,
};

/// Colliders that belong to no tile.
#[derive(Debug, Default)]
pub(super) struct LooseColliders {
    colliders: Vec<Collider>,
    index: BroadPhase,
    bounds: Option<Rect>,
}

/// Where a ray meets a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapHit {
    /// The share of the ray before the hit, from 0 to 1.
    pub time: f64,
    /// The point that was hit.
    pub position: DVec2,
    /// The unit normal there; zero if the ray began inside something solid.
    pub normal: DVec2,
    /// The cell that was hit, unless it was the map's edge or a loose collider.
    pub cell: Option<IVec2>,
}

impl GameMap {
    /// Moves `rect` by `shift`, sliding along what it meets.
    ///
    /// It stops flush, never tunnels and never snags on a seam. The cost follows the cells
    /// crossed, not the pixels or the size of the map.
    #[inline(always)]
    pub fn place(&self, rect: Rect, shift: DVec2) -> Placement {
        self.slide_short(rect, shift)
            .unwrap_or_else(|| self.place_with(rect, shift, PlaceOptions::new()))
    }

    /// As [`place`](Self::place), with another response or falling through platforms.
    pub fn place_with(&self, rect: Rect, shift: DVec2, options: PlaceOptions) -> Placement {
        place_among(&MapObstacles::new(self), rect, shift, options)
    }

    /// Whether `rect` overlaps anything with this surface. Beyond the map's edge all is solid.
    pub fn is_colliding(&self, rect: Rect, surface: Surface) -> bool {
        MapObstacles::new(self)
            .find_overlap(rect, surface)
            .is_some()
    }

    /// The first solid thing on the ray from `origin` to `origin + reach`. A ray along the seam
    /// between two cells belongs to the lower or the right one.
    pub fn raycast(&self, origin: DVec2, reach: DVec2) -> Option<MapHit> {
        let options = PlaceOptions::new()
            .response(Response::Stop)
            .drop_through(true);
        let placed = self.place_with(
            Rect {
                position: origin,
                size: DVec2::zeros(),
            },
            reach,
            options,
        );
        if placed.started_inside {
            let owner = MapObstacles::new(self).find_overlap(
                Rect {
                    position: origin,
                    size: DVec2::repeat(THINNEST),
                },
                Surface::Solid,
            );
            return Some(MapHit {
                time: 0.0,
                position: origin,
                normal: DVec2::zeros(),
                cell: if let Some(Owner::Cell(cell)) = owner {
                    Some(cell)
                } else {
                    None
                },
            });
        }
        let step = placed.steps().first()?;
        let time = ((step.position - origin).dot(&reach) / reach.norm_squared()).clamp(0.0, 1.0);
        Some(MapHit {
            time,
            position: step.position,
            normal: step.normal,
            cell: step.cell,
        })
    }

    /// The colliders that belong to no tile, such as a Tiled map's collision objects.
    pub fn colliders(&self) -> &[Collider] {
        &self.loose.colliders
    }

    /// Replaces the colliders that belong to no tile.
    pub fn set_colliders(&mut self, colliders: Vec<Collider>) {
        let mut index = BroadPhase::new();
        index.rebuild(colliders.iter().map(Collider::bounds));
        let bounds = colliders
            .iter()
            .map(Collider::bounds)
            .filter(Rect::is_valid)
            .reduce(|all, next| all.union(next));
        self.loose = Arc::new(LooseColliders {
            colliders,
            index,
            bounds,
        });
    }

    /// Every collider around `area`, in world pixels, tiles included: what to draw in a debug view.
    pub fn colliders_in(&self, area: Rect) -> Vec<Collider> {
        let mut found: Vec<Collider> = Vec::new();
        self.loose.index.region(area, u32::MAX, |index| {
            found.push(self.loose.colliders[index].clone())
        });
        for layer in self
            .layers
            .iter()
            .filter(|layer| layer.collision != LayerCollision::None)
        {
            layer
                .grid
                .for_each(self.cells_near(layer, area.into()), |cell, tile| {
                    let cell = self.cell_rect(cell).shifted(layer.offset);
                    let pieces = self.block(tile.block).pieces(cell.size, tile.flip);
                    if let (LayerCollision::All(surface), []) = (layer.collision, &pieces[..]) {
                        found.push(Collider::from_rect(cell, surface));
                    }
                    found.extend(
                        pieces
                            .iter()
                            .filter_map(|piece| piece.mapped(|point| point + cell.position)),
                    );
                });
        }
        found
    }

    /// The cells of `layer` whose shapes can reach into `area`.
    #[inline]
    fn cells_near(&self, layer: &Layer, area: Extent) -> CellRange {
        let size = self.tile_size();
        let (min, max) = (
            (area.min - layer.offset).component_div(&size),
            (area.max - layer.offset).component_div(&size),
        );
        let cells = CellRange {
            min: vec2(floor_to_i32(min.x), floor_to_i32(min.y)),
            max: vec2(ceil_to_i32(max.x), ceil_to_i32(max.y)),
        };
        cells.grown(self.palette.shape_overhang)
    }

    /// The surface with which a tile fills its whole cell, if it does.
    #[inline]
    fn full_surface(&self, layer: &Layer, tile: Tile) -> Option<Surface> {
        match (
            self.palette.collisions.get(tile.block.index())?,
            layer.collision,
        ) {
            (Collision::Full(own), _) => Some(surface_on(layer, *own)),
            (Collision::None, LayerCollision::All(surface)) if !tile.is_empty() => Some(surface),
            _ => None,
        }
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

/// A map's tiles, edge and loose colliders, and perhaps some boxes besides.
#[derive(Clone, Copy)]
pub(crate) struct MapObstacles<'a> {
    map: &'a GameMap,
    extra: &'a [Obstacle<'static>],
    /// Whether to report all of a ladder, rather than only its top, which is all that blocks.
    whole_ladders: bool,
}

impl<'a> MapObstacles<'a> {
    #[inline]
    pub fn new(map: &'a GameMap) -> Self {
        Self::with_extra(map, &[])
    }

    #[inline]
    pub fn with_extra(map: &'a GameMap, extra: &'a [Obstacle<'static>]) -> Self {
        Self {
            map,
            extra,
            whole_ladders: false,
        }
    }

    /// The owner of something with this surface that `rect` overlaps.
    pub fn find_overlap(&self, rect: Rect, surface: Surface) -> Option<Owner> {
        let (body, mut found) = (Extent::from(rect), None);
        if rect.is_valid() {
            Self {
                whole_ladders: true,
                ..*self
            }
            .visit(body, |obstacle| {
                if found.is_none() && obstacle.surface == surface && obstacle.overlaps(&body) {
                    found = Some(obstacle.owner);
                }
            });
        }
        found
    }

    /// Whether anything with a slanted face is in `area`, or touches it.
    pub fn has_slope_in(&self, area: Rect) -> bool {
        let mut found = false;
        if area.is_valid() {
            let area = Extent::from(area);
            self.visit(area, |obstacle| {
                found |= !obstacle.slants.is_empty() && obstacle.extent.meets(&area)
            });
        }
        found
    }

    #[inline]
    fn visit_layer(&self, layer: &Layer, area: Extent, visitor: &mut impl FnMut(Obstacle<'a>)) {
        let map = self.map;
        layer
            .grid
            .for_each(map.cells_near(layer, area), |cell, tile| {
                let corner = map.corner_of(cell) + layer.offset;
                if let Some(surface) = map.full_surface(layer, tile) {
                    let is_rung = || {
                        map.full_surface(layer, layer.get(cell - IVec2::y()))
                            == Some(Surface::Ladder)
                    };
                    if surface != Surface::Ladder || self.whole_ladders || !is_rung() {
                        let extent = Extent {
                            min: corner,
                            max: map.corner_of(cell.add_scalar(1)) + layer.offset,
                        };
                        visitor(Obstacle {
                            owner: Owner::Cell(cell),
                            ..Obstacle::new(extent, surface)
                        });
                    }
                } else if let Some(Collision::Pieces(pieces)) =
                    map.palette.collisions.get(tile.block.index())
                {
                    for piece in &pieces[usize::from(tile.flip.bits())] {
                        visitor(Obstacle {
                            owner: Owner::Cell(cell),
                            surface: surface_on(layer, piece.surface()),
                            ..piece.obstacle(corner)
                        });
                    }
                }
            });
    }
}

impl Obstacles for MapObstacles<'_> {
    #[inline]
    fn visit<'a>(&'a self, area: Extent, mut visitor: impl FnMut(Obstacle<'a>)) {
        let map = self.map;
        for layer in map
            .layers
            .iter()
            .filter(|layer| layer.collision != LayerCollision::None)
        {
            self.visit_layer(layer, area, &mut visitor);
        }
        if let Some(inside) = map.bounds.map(|bounds| map.extent_of(bounds))
            && !inside.encloses(&area)
        {
            walls_around(inside)
                .into_iter()
                .for_each(|wall| visitor(Obstacle::new(wall, Surface::Solid)));
        }
        if map.loose.bounds.is_some() {
            let region = Rect::from_corners(area.min, area.max).grown(SKIN);
            map.loose.index.region(region, u32::MAX, |index| {
                visitor(map.loose.colliders[index].obstacle(DVec2::zeros()))
            });
        }
        self.extra
            .iter()
            .filter(|obstacle| obstacle.extent.meets(&area))
            .copied()
            .for_each(visitor);
    }

    #[inline]
    fn stride(&self) -> f64 {
        let size = self.map.tile_size();
        if size.x < size.y { size.x } else { size.y }
    }

    fn extent(&self) -> Extent {
        let map = self.map;
        let rect = |extent: Extent| Rect::from_corners(extent.min, extent.max);
        let layers = map.layers.iter().map(|layer| {
            rect(map.extent_of(layer.grid.reach().grown(map.palette.shape_overhang)))
                .shifted(layer.offset)
        });
        let others = self
            .extra
            .iter()
            .map(|obstacle| rect(obstacle.extent))
            .chain(map.loose.bounds);
        let everything = layers
            .chain(others)
            .fold(map.world_rect(), |all, next| all.union(next));
        // Nothing gets out of a map with an edge, and the cap keeps a stray collider from making a sweep endless.
        let limit = rect(map.extent_of(map.bounds.unwrap_or(super::grid::ALL_CELLS)));
        everything
            .intersection(limit)
            .unwrap_or(limit)
            .grown(self.stride())
            .into()
    }
}

fn walls_around(inside: Extent) -> [Extent; 4] {
    let (min, max) = (DVec2::repeat(f64::MIN), DVec2::repeat(f64::MAX));
    [
        Extent {
            min,
            max: vec2(inside.min.x, max.y),
        },
        Extent {
            min: vec2(inside.max.x, min.y),
            max,
        },
        Extent {
            min,
            max: vec2(max.x, inside.min.y),
        },
        Extent {
            min: vec2(min.x, inside.max.y),
            max,
        },
    ]
}
