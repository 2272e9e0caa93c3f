//! Boxes and rays against a map.

use std::sync::Arc;

use super::{Block, BlockId, FilteredMap, GameMap, Layer, LooseColliders, Tile};
use crate::base::{DVec2, IVec2, Rect};
use crate::physics::{
    Collider, Owner, PlaceOptions, Placement, Polygon, Response, Surface, THINNEST, place_among,
};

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
    /// The cell that was hit, unless it was the map's edge, a loose collider or another level.
    pub cell: Option<IVec2>,
}

impl GameMap {
    /// Moves `rect` by `shift`, sliding along what it meets.
    ///
    /// It stops flush, never tunnels and never snags on a seam. The cost follows the cells
    /// crossed, not the pixels or the size of the map.
    #[inline(always)]
    pub fn place(&self, rect: Rect, shift: DVec2) -> Placement {
        match self.slide_short(rect, shift) {
            Some(placement) => placement,
            None => self.place_with(rect, shift, PlaceOptions::new()),
        }
    }

    /// As [`place`](Self::place), with another response or falling through platforms.
    pub fn place_with(&self, rect: Rect, shift: DVec2, options: PlaceOptions) -> Placement {
        self.unfiltered().place_with(rect, shift, options)
    }

    /// Whether `rect` overlaps anything with this surface. Beyond the map's edge all is solid.
    pub fn is_colliding(&self, rect: Rect, surface: Surface) -> bool {
        self.unfiltered().is_colliding(rect, surface)
    }

    /// The first solid thing on the ray from `origin` to `origin + reach`. A ray along the seam
    /// between two cells belongs to the lower or the right one.
    pub fn raycast(&self, origin: DVec2, reach: DVec2) -> Option<MapHit> {
        self.unfiltered().raycast(origin, reach)
    }

    /// Makes each block that is named or classed `word` collide with this surface, over all of its
    /// picture. With `None` it does not collide.
    pub fn set_surface(&mut self, word: &str, surface: Option<Surface>) {
        let named = self.blocks().filter(|(_, block)| block.is(word));
        let named: Vec<(BlockId, Block)> = named.map(|(id, block)| (id, block.clone())).collect();
        for (id, mut block) in named {
            block.fill_with(surface);
            Arc::make_mut(&mut self.palette).replace(id, block);
        }
    }

    /// The colliders that belong to no tile, such as a Tiled map's collision objects.
    pub fn colliders(&self) -> &[Collider] {
        &self.loose.colliders
    }

    /// Replaces the colliders that belong to no tile.
    pub fn set_colliders(&mut self, colliders: Vec<Collider>) {
        self.loose = Arc::new(LooseColliders::new(colliders));
    }

    /// Every collider around `area`, in world pixels, tiles included: what to draw in a debug view.
    pub fn colliders_in(&self, area: Rect) -> Vec<Collider> {
        let mut found = Vec::new();
        for map in self.adjoining().chain([self]) {
            map.push_colliders_in(area, &mut found);
        }
        found
    }

    fn push_colliders_in(&self, area: Rect, colliders: &mut Vec<Collider>) {
        let position = self.position();
        self.loose.for_each_in(area.shifted(-position), |collider| {
            colliders.push(collider.shifted(position));
        });
        for layer in self.colliding_layers() {
            let cells = self.cells_near(layer, area.into());
            layer.for_each_tile(cells, |cell, tile| {
                self.push_tile_colliders(layer, cell, tile, colliders);
            });
        }
    }

    fn push_tile_colliders(
        &self,
        layer: &Layer,
        cell: IVec2,
        tile: Tile,
        colliders: &mut Vec<Collider>,
    ) {
        let rect = self.cell_rect(cell).shifted(layer.offset);
        if let Some(surface) = self.full_surface(layer, tile) {
            let outline = self.cell_outline(cell).into_iter();
            let polygon = Polygon::new(outline.map(|corner| corner + layer.offset));
            colliders.extend(polygon.map(|polygon| Collider::from_polygon(&polygon, surface)));
            return;
        }
        let pieces = self.block(tile.block).pieces(rect.size, tile.flip);
        for piece in &pieces {
            if let Some(in_world) = piece.mapped(|point| point + rect.position) {
                colliders.push(in_world);
            }
        }
    }
}

impl FilteredMap<'_> {
    /// As [`GameMap::place`].
    pub fn place(&self, rect: Rect, shift: DVec2) -> Placement {
        self.place_with(rect, shift, PlaceOptions::new())
    }

    /// As [`GameMap::place_with`].
    pub fn place_with(&self, rect: Rect, shift: DVec2, options: PlaceOptions) -> Placement {
        place_among(&self.obstacles, rect, shift, options)
    }

    /// As [`GameMap::is_colliding`].
    pub fn is_colliding(&self, rect: Rect, surface: Surface) -> bool {
        self.obstacles.find_overlap(rect, surface).is_some()
    }

    /// As [`GameMap::raycast`].
    pub fn raycast(&self, origin: DVec2, reach: DVec2) -> Option<MapHit> {
        let options = PlaceOptions::new()
            .response(Response::Stop)
            .drop_through(true);
        let point = Rect {
            position: origin,
            size: DVec2::zeros(),
        };
        let placement = self.place_with(point, reach, options);
        if placement.started_inside {
            return Some(self.hit_from_inside(origin));
        }
        let step = placement.steps().first()?;
        let share = (step.position - origin).dot(&reach) / reach.norm_squared();
        Some(MapHit {
            time: share.clamp(0.0, 1.0),
            position: step.position,
            normal: step.normal,
            cell: step.cell,
        })
    }

    /// The hit of a ray that starts inside something solid.
    fn hit_from_inside(&self, origin: DVec2) -> MapHit {
        let point = Rect {
            position: origin,
            size: DVec2::repeat(THINNEST),
        };
        let owner = self.obstacles.find_overlap(point, Surface::Solid);
        MapHit {
            time: 0.0,
            position: origin,
            normal: DVec2::zeros(),
            cell: owner.and_then(Owner::cell),
        }
    }
}
