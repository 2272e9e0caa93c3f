//! A map as plain arrays, drawn with a quad for each visible tile or through a lookup shader.

use crate::common::Lcg;
use crate::common::drawing::{MapView, TileScene, WINDOW};
use crate::{Area, Engine, to_floats};

/// A texture of cells reaches this many screen pixels past the view, so it is seldom sent again.
const LOOKUP_MARGIN: i32 = 128;

/// One layer over the whole window. A texel of its cells has a tile's column in the sheet in red,
/// its row in green, and 0 in alpha if the cell is empty.
pub struct LookupDraw {
    pub layer: usize,
    /// The part of the texture of cells that the window shows.
    pub cells: Area,
    pub tint: [u8; 4],
    pub is_opaque: bool,
}

/// The size of each layer's texture of cells.
pub fn lookup_size(scene: &TileScene) -> [i32; 2] {
    WINDOW.map(|side| (side + LOOKUP_MARGIN) / scene.least_tile_pixels() + 2)
}

pub struct Tiles<Kind> {
    scene: TileScene,
    layers: Vec<Vec<Kind>>,
    random: Lcg,
    uses_lookup: bool,
    /// The first cell that the textures hold.
    uploaded_from: Option<[i32; 2]>,
    /// By kind.
    texels: Vec<[u8; 4]>,
    upload: Vec<[u8; 4]>,
}

impl<Kind: Copy + From<u8> + Into<u16>> Tiles<Kind> {
    pub fn new(
        scene: TileScene,
        uses_lookup: bool,
        kind_at: impl Fn(usize, i32, i32) -> Kind,
    ) -> Self {
        let [width, height] = scene.size;
        let mut layers = Vec::new();
        for layer in 0..scene.layers {
            let mut kinds = Vec::with_capacity(width as usize * height as usize);
            for y in 0..height {
                kinds.extend((0..width).map(|x| kind_at(layer, x, y)));
            }
            layers.push(kinds);
        }
        let mut texels = vec![[0; 4]];
        for kind in 1..=scene.kinds {
            let [column, row] = TileScene::place_in_sheet(kind);
            texels.push([column as u8, row as u8, 0, 255]);
        }
        Self {
            scene,
            layers,
            random: Lcg(5),
            uses_lookup,
            uploaded_from: None,
            texels,
            upload: Vec::new(),
        }
    }

    fn index_of(&self, [x, y]: [i32; 2]) -> usize {
        y as usize * self.scene.size[0] as usize + x as usize
    }

    pub fn edit_and_draw(&mut self, engine: &mut impl Engine, frame: u32) {
        let view = self.scene.view(frame);
        for _ in 0..self.scene.edits_a_frame {
            let (cell, kind) = self.scene.edit(&mut self.random, view);
            let index = self.index_of(cell);
            self.layers[0][index] = kind.into();
            self.uploaded_from = None;
        }
        let cell_at = |axis: usize, pixel: i32| {
            ((view.corner[axis] + pixel) as f32 / view.tile_pixels) as i32
        };
        let first = [0, 1].map(|axis| cell_at(axis, 0));
        let last = [0, 1].map(|axis| cell_at(axis, WINDOW[axis] - 1));
        for layer in 0..self.layers.len() {
            let tint = [255, 255, 255, self.scene.opacity(layer, frame)];
            if !self.uses_lookup {
                self.draw_quads(engine, layer, view, [first, last], tint);
                continue;
            }
            let [from_x, from_y] = to_floats(self.upload_if_needed(engine, first, last));
            let [left, top] = to_floats(view.corner).map(|edge| edge / view.tile_pixels);
            let [width, height] = to_floats(WINDOW).map(|side| side / view.tile_pixels);
            engine.lookup(&LookupDraw {
                layer,
                cells: [left - from_x, top - from_y, width, height],
                tint,
                is_opaque: layer == 0,
            });
        }
    }

    fn draw_quads(
        &self,
        engine: &mut impl Engine,
        layer: usize,
        view: MapView,
        [first, last]: [[i32; 2]; 2],
        tint: [u8; 4],
    ) {
        let side = self.scene.tile_side as f32;
        let pixels = view.tile_pixels;
        let [left, top] = to_floats(view.corner);
        for y in first[1]..=last[1] {
            for x in first[0]..=last[0] {
                let kind: u16 = self.layers[layer][self.index_of([x, y])].into();
                if kind != 0 {
                    let [column, row] = TileScene::place_in_sheet(kind).map(f32::from);
                    let area = [
                        x as f32 * pixels - left,
                        y as f32 * pixels - top,
                        pixels,
                        pixels,
                    ];
                    engine.tile([column * side, row * side, side, side], area, tint);
                }
            }
        }
    }

    /// Gives the first cell of the textures, which then hold those from `first` to `last`.
    fn upload_if_needed(
        &mut self,
        engine: &mut impl Engine,
        first: [i32; 2],
        last: [i32; 2],
    ) -> [i32; 2] {
        let size = lookup_size(&self.scene);
        if let Some(from) = self.uploaded_from
            && (0..2).all(|axis| from[axis] <= first[axis] && last[axis] < from[axis] + size[axis])
        {
            return from;
        }
        for layer in 0..self.layers.len() {
            self.upload.clear();
            for y in first[1]..first[1] + size[1] {
                let row = &self.layers[layer][self.index_of([first[0], y])..][..size[0] as usize];
                self.upload.extend(
                    row.iter()
                        .map(|&kind| self.texels[usize::from(kind.into())]),
                );
            }
            engine.upload_cells(layer, self.upload.as_flattened());
        }
        self.uploaded_from = Some(first);
        first
    }
}
