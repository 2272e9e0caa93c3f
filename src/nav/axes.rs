//! Every kind of grid as a plain one.
//!
//! A *node* is a cell, counted along two straight axes. So a step in one direction is the same
//! everywhere, even among staggered cells. On other grids a cell is its own node.

use crate::base::{DVec2, IVec2, ceil_to_i32, floor_to_i32, vec2};
use crate::map::grid::ALL_CELLS;
use crate::map::{CellRange, GameMap, Lattice, Orientation, Stagger};
use crate::physics::Extent;

/// The steps to the eight nodes around one. Each at an odd index is the sum of the two beside it.
pub(super) const STEPS: [IVec2; 8] = [
    vec2(1, 0),
    vec2(1, 1),
    vec2(0, 1),
    vec2(-1, 1),
    vec2(-1, 0),
    vec2(-1, -1),
    vec2(0, -1),
    vec2(1, -1),
];

#[derive(Clone, Debug)]
pub(crate) struct Axes {
    lattice: Lattice,
    /// Then the diagonal from 0,1 to 1,0 crosses a side, and the other diagonal is no step.
    pub is_hexagonal: bool,
    /// Where the node 0,0 is in the world, and where its cell's middle is in the lattice.
    origin: DVec2,
    origin_in_lattice: DVec2,
    /// A step along each axis, in pixels.
    across: DVec2,
    down: DVec2,
    /// The other way round: a pixel to the right and a pixel down, in nodes.
    per_pixel: [DVec2; 2],
}

impl Axes {
    pub fn of(map: &GameMap) -> Self {
        let lattice = map.lattice().clone();
        let first = lattice.corner_of(vec2(0, 0));
        let [right, below] = [vec2(1, 0), vec2(0, 1)].map(|cell| lattice.corner_of(cell) - first);
        let (stagger, is_hexagonal) = match map.orientation() {
            Orientation::Staggered(stagger) => (Some(stagger), false),
            Orientation::Hexagonal { stagger, side } => (Some(stagger), side > 0.0),
            _ => (None, false),
        };
        let [across, down] = match stagger {
            None => [right, below],
            Some(Stagger::OddRows | Stagger::EvenRows) => [below.abs(), below.abs() - right],
            Some(Stagger::OddColumns | Stagger::EvenColumns) => [right.abs(), right.abs() - below],
        };
        let area = across.perp(&down);
        Self {
            is_hexagonal,
            origin: map.cell_center(vec2(0, 0)),
            origin_in_lattice: first + lattice.center(),
            across,
            down,
            per_pixel: [
                vec2(down.y, -across.y) / area,
                vec2(-down.x, across.x) / area,
            ],
            lattice,
        }
    }

    /// The same, with every node moved by `shift` pixels.
    pub(super) fn shifted(mut self, shift: DVec2) -> Self {
        self.origin += shift;
        self
    }

    #[inline]
    pub(super) fn is_upright(&self) -> bool {
        self.lattice.is_upright()
    }

    /// Where a node is in the world.
    #[inline]
    pub fn point_of(&self, node: IVec2) -> DVec2 {
        self.origin + self.across * f64::from(node.x) + self.down * f64::from(node.y)
    }

    /// A point of the world in nodes, which need not be whole.
    #[inline]
    pub fn to_nodes(&self, point: DVec2) -> DVec2 {
        let pixels = point - self.origin;
        self.per_pixel[0] * pixels.x + self.per_pixel[1] * pixels.y
    }

    /// The node that a point of the world belongs to.
    pub(super) fn node_at(&self, point: DVec2) -> IVec2 {
        let in_lattice = point - self.origin + self.origin_in_lattice;
        self.node_of(self.lattice.cell_at(in_lattice))
    }

    /// A cell that no map can hold counts as the nearest that one can.
    #[inline]
    pub(super) fn node_of(&self, cell: IVec2) -> IVec2 {
        let cell = cell.sup(&ALL_CELLS.min).inf(&ALL_CELLS.max);
        if !self.is_staggered() {
            return cell;
        }
        let pixels = self.lattice.corner_of(cell) - self.lattice.corner_of(vec2(0, 0));
        let nodes = self.to_nodes(self.origin + pixels);
        nodes.map(|along| floor_to_i32(along + 0.5))
    }

    #[inline]
    pub fn cell_of(&self, node: IVec2) -> IVec2 {
        if !self.is_staggered() {
            return node;
        }
        let in_lattice = self.point_of(node) - self.origin + self.origin_in_lattice;
        self.lattice.cell_at(in_lattice)
    }

    /// A range with every node that lies in `area`. On an upright grid it has no others.
    #[inline]
    pub fn nodes_in(&self, area: Extent) -> CellRange {
        let mut min = self.to_nodes(area.min);
        let mut max = self.to_nodes(area.max);
        if !self.is_upright() {
            let corners = area.to_rect().corners();
            for corner in corners.map(|corner| self.to_nodes(corner)) {
                min = min.inf(&corner);
                max = max.sup(&corner);
            }
        }
        CellRange {
            min: min.map(ceil_to_i32),
            max: max.map(|along| floor_to_i32(along + 1.0)),
        }
    }

    /// The box around these nodes.
    pub(super) fn extent_of(&self, nodes: CellRange) -> Extent {
        let first = nodes.min;
        let last = nodes.max.add_scalar(-1);
        let mut extent = Extent::from_point(self.point_of(first));
        for corner in [vec2(last.x, first.y), vec2(first.x, last.y), last] {
            extent.min = extent.min.inf(&self.point_of(corner));
            extent.max = extent.max.sup(&self.point_of(corner));
        }
        extent
    }

    /// How far any one step can go to the side, and up or down.
    pub fn longest_step(&self) -> DVec2 {
        self.across.abs() + self.down.abs()
    }

    #[inline]
    fn is_staggered(&self) -> bool {
        matches!(self.lattice, Lattice::Honeycomb(_))
    }
}

/// A node in one word, which hashes and compares in one step.
#[inline]
pub(super) fn key_of(node: IVec2) -> u64 {
    u64::from(node.x as u32) << u32::BITS | u64::from(node.y as u32)
}

/// The fewest steps that go this far among hexagons.
pub(super) fn hexagon_steps(offset: IVec2) -> u32 {
    let lengths = [offset.x, offset.y, offset.x + offset.y].map(i32::unsigned_abs);
    lengths[0].max(lengths[1]).max(lengths[2])
}
