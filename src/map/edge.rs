//! Where a map lies in the world, where it ends, and the maps that carry on from there.

use std::sync::Arc;

use super::grid::ALL_CELLS;
use super::lattice::Lattice;
use super::{CellRange, GameMap, MapObstacles};
use crate::base::{DVec2, Rect};
use crate::physics::{Collider, Extent, Obstacles, Polygon, Surface};

/// The edge of a map that is slanted or has others beside it.
#[derive(Debug)]
pub(super) struct Edge {
    /// The box around all of the maps.
    inside: Extent,
    /// They fill what no map covers of that box.
    pub walls: Vec<Collider>,
    /// Each with a box around all that collides in it.
    pub adjoining: Vec<(GameMap, Extent)>,
}

impl GameMap {
    /// The cells inside the map's edge; `None` if it is endless.
    pub fn bounds(&self) -> Option<CellRange> {
        self.bounds
    }

    /// Gives the map an edge, which is a wall, or makes it endless.
    pub fn set_bounds(&mut self, bounds: Option<CellRange>) {
        self.bounds = bounds.map(|bounds| bounds.intersection(ALL_CELLS));
        self.join(self.adjoining().cloned().collect());
    }

    /// The map's area in world pixels: its bounds, or else a box around every tile that was set.
    pub fn world_rect(&self) -> Rect {
        let cells = self.bounds.unwrap_or_else(|| self.reach());
        self.extent_of(cells).to_rect()
    }

    /// How far all of the map is moved in the world. It is zero, but for a level of an `OpenWorld`.
    ///
    /// The map's methods take and give world pixels. Only what it stores is without the position:
    /// its objects, its [colliders](Self::colliders) and its layers' offsets.
    #[inline]
    pub fn position(&self) -> DVec2 {
        self.palette.position.unwrap_or_default()
    }

    /// Makes it a level that lies among others, or with `None` a map of its own.
    pub(crate) fn set_position(&mut self, position: Option<DVec2>) {
        if self.palette.position != position {
            Arc::make_mut(&mut self.palette).set_position(position);
            self.join(Vec::new());
        }
    }

    /// Opens the edge wherever one of these maps lies, and makes all that is in them collide.
    pub(crate) fn join(&mut self, mut others: Vec<GameMap>) {
        self.edge = None;
        let is_slanted = matches!(self.lattice(), Lattice::Slanted(_));
        if others.is_empty() && !is_slanted {
            return;
        }
        let mut inside = self.world_rect();
        for other in &mut others {
            other.edge = None;
            inside = inside.union(other.world_rect());
        }
        let with_reach = |other: GameMap| {
            let reach = MapObstacles::new(&other).extent();
            (other, reach)
        };
        self.edge = Some(Arc::new(Edge {
            inside: inside.into(),
            walls: self.walls_between(&others),
            adjoining: others.into_iter().map(with_reach).collect(),
        }));
    }

    /// The maps that it is [joined](Self::join) to.
    pub(crate) fn adjoining(&self) -> impl Iterator<Item = &GameMap> {
        let all = self.edge.iter().flat_map(|edge| &edge.adjoining);
        all.map(|(map, _)| map)
    }

    /// The one of those that has `point`, or else this.
    pub(crate) fn level_at(&self, point: DVec2) -> &GameMap {
        let has_point = |map: &&GameMap| {
            let bounds = map.bounds.unwrap_or(ALL_CELLS);
            bounds.contains(map.cell_at(point))
        };
        self.adjoining().find(has_point).unwrap_or(self)
    }

    /// The box that nothing gets out of. `None` if the map is endless.
    #[inline]
    pub(super) fn limits(&self) -> Option<Extent> {
        let bounds = self.bounds?;
        Some(match &self.edge {
            Some(edge) => edge.inside,
            None => self.extent_of(bounds),
        })
    }

    /// `rect`, moved inside the map's edge if there is one.
    #[inline]
    pub(crate) fn within_bounds(&self, mut rect: Rect) -> Rect {
        if let Some(limits) = self.limits() {
            let world = limits.to_rect();
            let last_position = world.max() - rect.size;
            rect.position = rect.position.inf(&last_position).sup(&world.position);
        }
        rect
    }

    /// Walls for all around and between this map and `others` that none of them covers.
    fn walls_between(&self, others: &[GameMap]) -> Vec<Collider> {
        let Some(bounds) = self.bounds else {
            return Vec::new();
        };
        let Lattice::Slanted(grid) = self.lattice() else {
            let maps = others.iter().chain([self]);
            let areas: Vec<Rect> = maps.map(GameMap::world_rect).collect();
            let gaps = gaps_between(&areas, 0.0).into_iter();
            return gaps
                .map(|gap| Collider::from_rect(gap, Surface::Solid))
                .collect();
        };
        // Counted in cells, slanted maps are rectangles too.
        let mut areas = vec![Rect::from_corners(bounds.min.cast(), bounds.max.cast())];
        for other in others {
            let in_cells = |corner: DVec2| grid.to_cells(corner - self.position());
            let corners = other.corners().map(in_cells);
            areas.push(Rect::around(&corners.map(without_rounding_error)));
        }
        let longest_way = areas.iter().map(|area| area.size.max()).sum();
        let outlines = gaps_between(&areas, longest_way).into_iter().map(|gap| {
            gap.corners()
                .map(|corner| grid.to_world(corner) + self.position())
        });
        let polygons = outlines.flat_map(Polygon::new);
        polygons
            .map(|wall| Collider::from_polygon(&wall, Surface::Solid))
            .collect()
    }

    /// The corners of all of the map, in world pixels.
    fn corners(&self) -> [DVec2; 4] {
        match (self.lattice(), self.bounds) {
            (Lattice::Slanted(grid), Some(bounds)) => {
                let corners = grid.corners_of(bounds);
                corners.map(|corner| corner + self.position())
            }
            _ => self.world_rect().corners(),
        }
    }
}

/// Left in, it would put a wall with no width between two maps that touch.
fn without_rounding_error(cells: DVec2) -> DVec2 {
    const STEPS_A_CELL: f64 = 1024.0;
    cells.map(|along| (along * STEPS_A_CELL).round() / STEPS_A_CELL)
}

/// Rectangles that fill all that `areas` leave free of the box around them, grown by `margin`.
fn gaps_between(areas: &[Rect], margin: f64) -> Vec<Rect> {
    let all = areas.iter().fold(areas[0], |all, area| all.union(*area));
    let outer = all.grown(margin);
    let edges = areas.iter().chain([&outer]);
    let mut heights: Vec<f64> = edges.flat_map(|area| [area.top(), area.bottom()]).collect();
    heights.sort_by(f64::total_cmp);
    heights.dedup();
    let mut by_left = areas.to_vec();
    by_left.sort_by(|a, b| a.left().total_cmp(&b.left()));

    let mut gaps = Vec::new();
    for &[top, bottom] in heights.array_windows() {
        let mut add_gap = |left: f64, right: f64| {
            if left < right {
                gaps.push(Rect::new(left, top, right - left, bottom - top));
            }
        };
        let mut covered_to = outer.left();
        for area in &by_left {
            if area.top() <= top && bottom <= area.bottom() {
                add_gap(covered_to, area.left());
                covered_to = covered_to.max(area.right());
            }
        }
        add_gap(covered_to, outer.right());
    }
    gaps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Random, vec2};
    use crate::map::{Block, Layer, Orientation};

    fn room(orientation: Orientation, position: DVec2) -> GameMap {
        let mut map = GameMap::with_orientation(vec2(32.0, 16.0), orientation);
        map.add_layer(Layer::new("walls"));
        map.set_bounds(Some(CellRange::new(0, 0, 4, 4)));
        map.set_position(Some(position));
        map
    }

    #[test]
    fn gaps_fill_just_what_the_areas_leave() {
        let mut random = Random::new(3);
        for _ in 0..200 {
            let mut number = |most: i32| f64::from(random.int(1..most));
            let mut area = |_| Rect::new(number(9), number(9), number(6), number(6));
            let areas: Vec<Rect> = (0..4).map(&mut area).collect();
            let gaps = gaps_between(&areas, 20.0);
            for cell in CellRange::new(0, 0, 16, 16).cells() {
                let point = cell.cast().add_scalar(0.5);
                let count = |rects: &[Rect]| rects.iter().filter(|r| r.contains(point)).count();
                assert_eq!(count(&gaps), usize::from(count(&areas) == 0));
            }
        }
    }

    #[test]
    fn a_box_passes_into_a_joined_map_and_meets_its_tiles_and_its_edge() {
        let mut map = room(Orientation::Orthogonal, vec2(1000.0, 8.0));
        let mut next = room(Orientation::Orthogonal, vec2(1128.0, 40.0));
        let stone = next.add_block(Block::solid("stone")).unwrap();
        next.layer_mut(0).set(vec2(2, 0), stone);
        map.join(vec![next]);
        let end_at = |y: f64| map.place(Rect::new(1010.0, y, 8.0, 8.0), vec2(900.0, 0.0));
        let rights = [20.0, 44.0, 60.0].map(|y| end_at(y).position.x + 8.0);
        assert_eq!(rights, [1128.0, 1192.0, 1256.0]);
        assert_eq!(end_at(44.0).steps()[0].cell, None);
    }

    #[test]
    fn diamonds_are_open_along_the_side_that_they_share_and_closed_elsewhere() {
        let diamonds = Orientation::Isometric { origin: 64.0 };
        let mut map = room(diamonds, vec2(10.0, 10.0));
        map.join(vec![room(diamonds, vec2(74.0, 42.0))]);
        let middle = map.world_rect().center();
        let share = |way: DVec2| map.raycast(middle, way * 4.0).unwrap().time;
        for (way, expected) in [(vec2(32.0, 16.0), 0.75), (vec2(32.0, -16.0), 0.25)] {
            assert!((share(way) - expected).abs() < 1e-6, "{}", share(way));
        }
    }
}
