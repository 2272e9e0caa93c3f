//! A tile layer as one draw call.
//!
//! Each look of a tile is painted once, at its own size, into a slot of a sheet that all layers and
//! maps share. Smaller sheets hold its mip levels. For each layer the GPU holds a window, a texel a
//! cell, which names the slots in view. The shader looks each pixel up in the two, and scales and
//! tints it. From far away, the window holds average colours instead.

mod closeup;
mod cover;
mod layer_view;
mod looks;
mod overview;
mod pictures;
mod sheet;
mod slots;
mod tile_quads;
mod window;

pub(super) use self::layer_view::LayerView;

use std::mem;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use self::closeup::Closeup;
use self::layer_view::Detail;
use self::overview::Overview;
use self::pictures::Pictures;
use super::budget::{MEGABYTE, Usage, oldest_frame_to_keep};
use super::canvas::Canvas;
use crate::base::{Handle, IVec2, Image, Result, Texture2D};
use crate::map::{CellRange, Palette, Tile};
use crate::platform::Gl;
use crate::resource::ResourceManager;

/// For the windows of all layers. The sheets have their own.
const WINDOW_BUDGET: usize = 128 * MEGABYTE;
/// A window or a sheet that goes this many frames unused is dropped, budget or no.
const MAX_IDLE_FRAMES: u64 = 600;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LayerKey {
    /// The address of the identity that a layer shares with its clones.
    layer: *const (),
    /// A frame that draws a layer twice, as for a minimap, needs two windows on it.
    occurrence: usize,
}

/// What is kept of one layer.
struct LayerCache {
    /// Keeps the key's address from being reused, and shows when the layer is gone.
    identity: Weak<()>,
    palette: Arc<Palette>,
    bounds: Option<CellRange>,
    closeup: Option<Closeup>,
    overview: Option<Overview>,
    last_frame: u64,
}

impl LayerCache {
    fn new(view: &LayerView<'_>) -> Self {
        Self {
            identity: Arc::downgrade(&view.layer.identity),
            palette: view.map.palette.clone(),
            bounds: view.map.bounds(),
            closeup: None,
            overview: None,
            last_frame: 0,
        }
    }

    /// Whether the map's blocks and edge are still those that it was made for.
    fn suits(&self, view: &LayerView<'_>) -> bool {
        Arc::ptr_eq(&self.palette, &view.map.palette) && self.bounds == view.map.bounds()
    }

    fn usage(&self) -> Usage {
        let closeup = self.closeup.as_ref().map_or(0, Closeup::bytes);
        let overview = self.overview.as_ref().map_or(0, Overview::bytes);
        Usage {
            last_frame: self.last_frame,
            bytes: closeup + overview,
        }
    }
}

pub(super) struct Tiles {
    gl: Rc<Gl>,
    layers: FxHashMap<LayerKey, LayerCache>,
    /// How often this frame has drawn each layer.
    draw_counts: FxHashMap<*const (), usize>,
    pictures: Pictures,
    frame: u64,
    upload_count: usize,
    /// Lent out by `draw`, so that a frame allocates nothing.
    loose_tiles: Vec<(IVec2, Tile)>,
}

impl Tiles {
    pub fn new(gl: &Rc<Gl>) -> Self {
        Self {
            gl: gl.clone(),
            layers: FxHashMap::default(),
            draw_counts: FxHashMap::default(),
            pictures: Pictures::new(gl),
            frame: 0,
            upload_count: 0,
            loose_tiles: Vec::new(),
        }
    }

    /// Forgets what was painted from textures that have since changed.
    pub fn sync(&mut self, resources: &ResourceManager) {
        self.pictures.sync(resources);
    }

    /// Takes what a render target shows now.
    pub fn set_target_image(
        &mut self,
        resources: &ResourceManager,
        target: Handle<Texture2D>,
        image: Image,
    ) {
        self.pictures.set_target_image(resources, target, image);
    }

    /// Draws the layer's tiles. Gives, in order, those that must be drawn as sprites instead.
    pub fn draw(&mut self, canvas: &mut Canvas, view: &LayerView<'_>) -> Vec<(IVec2, Tile)> {
        let key = self.next_key(view);
        if let Err(error) = self.draw_cached(key, canvas, view) {
            // It may be half up to date.
            self.layers.remove(&key);
            canvas.report(error);
        }
        self.lend_list()
    }

    /// A list for tiles, to be given back.
    pub fn lend_list(&mut self) -> Vec<(IVec2, Tile)> {
        mem::take(&mut self.loose_tiles)
    }

    /// Takes back what was lent.
    pub fn recycle(&mut self, mut loose_tiles: Vec<(IVec2, Tile)>) {
        loose_tiles.clear();
        self.loose_tiles = loose_tiles;
    }

    /// The first of the layer's keys that this frame has not used.
    fn next_key(&mut self, view: &LayerView<'_>) -> LayerKey {
        let layer = Arc::as_ptr(&view.layer.identity);
        let draw_count = self.draw_counts.entry(layer).or_default();
        let occurrence = *draw_count;
        *draw_count += 1;
        LayerKey { layer, occurrence }
    }

    fn draw_cached(
        &mut self,
        key: LayerKey,
        canvas: &mut Canvas,
        view: &LayerView<'_>,
    ) -> Result<()> {
        let cache = self
            .layers
            .entry(key)
            .or_insert_with(|| LayerCache::new(view));
        if !cache.suits(view) {
            *cache = LayerCache::new(view);
        }
        cache.last_frame = self.frame;
        match view.detail(self.gl.max_texture_size()) {
            Detail::Closeup => {
                let closeup = cache
                    .closeup
                    .get_or_insert_with(|| Closeup::new(&self.gl, view));
                self.upload_count += closeup.draw(canvas, view, &mut self.pictures)?;
                closeup.find_loose_tiles(view, &mut self.loose_tiles);
            }
            Detail::Overview { bits } => {
                let overview = cache
                    .overview
                    .get_or_insert_with(|| Overview::new(&self.gl));
                self.upload_count += overview.draw(canvas, view, bits, &mut self.pictures)?;
            }
        }
        Ok(())
    }

    /// How many cells have been read from layers since the last call.
    pub fn take_upload_count(&mut self) -> usize {
        mem::take(&mut self.upload_count)
    }

    pub fn end_frame(&mut self) {
        let usages = self.layers.values().map(LayerCache::usage);
        let oldest = oldest_frame_to_keep(usages, WINDOW_BUDGET, self.frame);
        let oldest = oldest.max(self.frame.saturating_sub(MAX_IDLE_FRAMES));
        self.layers
            .retain(|_, cache| cache.identity.strong_count() > 0 && cache.last_frame >= oldest);
        self.draw_counts.clear();
        self.pictures.end_frame();
        self.frame += 1;
    }

    pub fn bytes(&self) -> usize {
        let windows: usize = self.layers.values().map(|cache| cache.usage().bytes).sum();
        windows + self.pictures.bytes()
    }
}
