//! Numbers for each cell in view, to be read smoothly between the cells' middles.

use std::array;

use crate::base::{DVec2, IVec2, Rect, floor_to_i32, vec2};
use crate::map::CellRange;
use crate::nav::axes::Axes;

#[derive(Clone, Debug)]
pub(super) struct Field<const N: usize> {
    axes: Axes,
    nodes: CellRange,
    values: Vec<[f32; N]>,
}

impl<const N: usize> Field<N> {
    /// One that covers `area`. `value_at` is given each node and its cell.
    pub fn new(axes: Axes, area: Rect, mut value_at: impl FnMut(IVec2, IVec2) -> [f32; N]) -> Self {
        let nodes = axes.nodes_in(area.into()).grown(1);
        let values = nodes.cells().map(|node| value_at(node, axes.cell_of(node)));
        Self {
            values: values.collect(),
            nodes,
            axes,
        }
    }

    #[inline]
    pub fn get(&self, node: IVec2) -> Option<[f32; N]> {
        let is_known = self.nodes.contains(node);
        is_known.then(|| self.values[self.nodes.index_of(node)])
    }

    #[inline]
    pub fn blend_at(&self, point: DVec2) -> [f32; N] {
        let place = self.axes.to_nodes(point);
        let first = place.map(floor_to_i32);
        let [x, y] = [0, 1].map(|axis| (place[axis] - f64::from(first[axis])) as f32);
        // Among hexagons a point lies between three middles, and not four.
        let last = if self.axes.is_hexagonal {
            (x + y - 1.0).max(0.0)
        } else {
            x * y
        };
        let weights = [1.0 - x - y + last, x - last, y - last, last];
        let corners = [vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)];
        let values = corners.map(|step| self.get(first + step).unwrap_or([0.0; N]));
        array::from_fn(|lane| {
            (0..4)
                .map(|corner| values[corner][lane] * weights[corner])
                .sum()
        })
    }
}
