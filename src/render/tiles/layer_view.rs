//! A layer as one frame sees it.

use crate::base::{DVec2, IVec2, Rect};
use crate::camera::View;
use crate::map::grid::CHUNK_SIDE;
use crate::map::{CellRange, GameMap, Layer};
use crate::render::TIE_BREAK;
use crate::render::canvas::Canvas;
use crate::resource::ResourceManager;

/// Tiles of fewer pixels than this are drawn as their average colour.
const OVERVIEW_BELOW: f64 = 1.5;
/// A texel of the overview covers enough cells to be at least this many pixels.
const SMALLEST_TEXEL: f64 = 0.7;
/// A texel of the overview covers at most `1 << MAX_OVERVIEW_BITS` cells a side.
const MAX_OVERVIEW_BITS: u32 = 24;
/// A window holds up to this many texels a side more than are in view.
const WINDOW_MARGIN: i32 = 3 * CHUNK_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    Closeup,
    /// A texel is the average of `1 << bits` cells a side.
    Overview {
        bits: u32,
    },
}

pub(in crate::render) struct LayerView<'a> {
    pub(super) resources: &'a ResourceManager,
    pub(super) map: &'a GameMap,
    pub(super) layer: &'a Layer,
    /// With the map's position and the layer's offset worked in.
    pub(super) view: View,
    pub(super) time: f64,
}

impl<'a> LayerView<'a> {
    pub fn new(
        canvas: &Canvas,
        resources: &'a ResourceManager,
        map: &'a GameMap,
        layer: &'a Layer,
        offset: DVec2,
    ) -> Self {
        let mut view = canvas.scope.view;
        view.origin = (view.origin - offset * view.scale).add_scalar(-TIE_BREAK);
        Self {
            resources,
            map,
            layer,
            view,
            time: canvas.time(),
        }
    }

    /// A tile's size on the target.
    pub(super) fn tile_pixels(&self) -> DVec2 {
        self.map.tile_size() * self.view.scale
    }

    /// The most detail that is worth drawing, and whose window is within `max_window_side`.
    pub(super) fn detail(&self, max_window_side: u32) -> Detail {
        let tile_side = self.tile_pixels().min();
        let most_texels = f64::from(max_window_side as i32 - WINDOW_MARGIN);
        let smallest_that_fits = self.view.viewport.size.max() / most_texels;
        if tile_side >= OVERVIEW_BELOW.max(smallest_that_fits) {
            return Detail::Closeup;
        }
        let cells_a_texel = SMALLEST_TEXEL.max(smallest_that_fits) / tile_side;
        let bits = cells_a_texel.log2().ceil() as u32;
        Detail::Overview {
            bits: bits.min(MAX_OVERVIEW_BITS),
        }
    }

    /// The cells that the view touches, and `margin` more all round, within the layer's reach.
    pub(super) fn visible_cells(&self, margin: i32) -> CellRange {
        let visible = self.view.visible();
        let lattice = self.map.lattice();
        let last = lattice.cell_at(visible.max());
        let cells = CellRange {
            min: lattice.cell_at(visible.position),
            max: last.map(|last| last.saturating_add(1)),
        };
        cells.grown(margin).intersection(self.layer.grid.reach())
    }

    /// The edge between whole pixels that is nearest to the corner of a square of `1 << bits` cells.
    #[inline]
    pub(super) fn pixel_edge(&self, texel: IVec2, bits: u32) -> DVec2 {
        let exact = texel.cast::<f64>().component_mul(&self.texel_pixels(bits)) - self.view.origin;
        exact.map(|edge| (edge - 0.5).ceil())
    }

    /// The pixels of the viewport that such squares cover.
    pub(super) fn pixels_of(&self, texels: CellRange, bits: u32) -> Option<Rect> {
        let pixels = Rect::from_corners(
            self.pixel_edge(texels.min, bits),
            self.pixel_edge(texels.max, bits),
        );
        pixels.intersection(self.view.viewport)
    }

    /// Where a point of the target is among such squares.
    pub(super) fn texel_at(&self, pixel: DVec2, bits: u32) -> DVec2 {
        (pixel + self.view.origin).component_div(&self.texel_pixels(bits))
    }

    #[inline]
    fn texel_pixels(&self, bits: u32) -> DVec2 {
        self.map.tile_size() * (self.view.scale * f64::from(1 << bits))
    }
}
