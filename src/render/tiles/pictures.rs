//! The pictures of tiles that all layers and maps share: a sheet for each size, and each picture's
//! average colour.

use std::collections::hash_map;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::MAX_IDLE_FRAMES;
use super::sheet::{Entry, Sheet, Slot};
use crate::base::{ClipFrame, DVec2, Handle, IVec2, Image, Result, Texture2D, vec2};
use crate::platform::Gl;
use crate::render::budget::{MEGABYTE, oldest_frame_to_keep};
use crate::resource::ResourceManager;
use crate::tile_art::picture::Pixel;
use crate::tile_art::recipe::Recipe;
use crate::tile_art::sources::Sources;

const BUDGET: usize = 128 * MEGABYTE;
/// Two maps' worth of blocks.
const MAX_AVERAGES: usize = 1 << 17;

pub(super) struct Pictures {
    gl: Rc<Gl>,
    /// By the size of their slots.
    sheets: FxHashMap<IVec2, Sheet>,
    averages: FxHashMap<Recipe, Pixel>,
    sources: Sources,
    /// Rises when a texture that has been read changes.
    revision: u64,
    last_sheet_version: u64,
    frame: u64,
}

impl Pictures {
    pub fn new(gl: &Rc<Gl>) -> Self {
        Self {
            gl: gl.clone(),
            sheets: FxHashMap::default(),
            averages: FxHashMap::default(),
            sources: Sources::default(),
            revision: 0,
            last_sheet_version: 0,
            frame: 0,
        }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn sync(&mut self, resources: &ResourceManager) {
        let changed = self.sources.take_changed(resources);
        if !changed.is_empty() {
            self.forget(|texture| changed.contains(&texture));
        }
    }

    /// Nothing that is still to be drawn may use the target's old picture.
    pub fn set_target_image(
        &mut self,
        resources: &ResourceManager,
        target: Handle<Texture2D>,
        image: Image,
    ) {
        self.sources.set_target_image(resources, target, image);
        self.forget(|texture| texture == target);
    }

    fn forget(&mut self, has_changed: impl Fn(Handle<Texture2D>) -> bool) {
        self.revision += 1;
        self.averages
            .retain(|recipe, _| !recipe.textures().any(&has_changed));
        for sheet in self.sheets.values_mut() {
            self.last_sheet_version += 1;
            sheet.forget(&has_changed, self.last_sheet_version);
        }
    }

    pub fn frame_size(&mut self, resources: &ResourceManager, frame: &ClipFrame) -> DVec2 {
        match frame.source {
            Some(source) => source.size,
            None => self.sources.size_of(resources, frame.texture),
        }
    }

    /// The sheet with slots of this size, which is made if there is none.
    pub fn open_sheet(&mut self, slot_size: IVec2) -> Result<&Sheet> {
        let sheet = match self.sheets.entry(slot_size) {
            hash_map::Entry::Occupied(known) => known.into_mut(),
            hash_map::Entry::Vacant(place) => {
                self.last_sheet_version += 1;
                place.insert(Sheet::new(&self.gl, slot_size, self.last_sheet_version)?)
            }
        };
        sheet.last_frame = self.frame;
        Ok(sheet)
    }

    pub fn drop_sheet(&mut self, slot_size: IVec2) {
        self.sheets.remove(&slot_size);
    }

    pub fn find(&self, slot_size: IVec2, recipe: &Recipe) -> Option<Slot> {
        Some(self.sheets.get(&slot_size)?.find(recipe)?.slot)
    }

    /// `None` if the sheet, which must be open, has no room.
    pub fn find_or_paint(
        &mut self,
        resources: &ResourceManager,
        slot_size: IVec2,
        recipe: Recipe,
    ) -> Result<Option<Entry>> {
        let sheet = self.sheets.get_mut(&slot_size).expect("the sheet is open");
        if let Some(entry) = sheet.find(&recipe) {
            return Ok(Some(entry));
        }
        let picture = recipe.paint(&mut self.sources, resources, slot_size);
        sheet.add(recipe, &picture)
    }

    /// The whole picture as one premultiplied colour.
    pub fn average(&mut self, resources: &ResourceManager, recipe: Recipe) -> Pixel {
        let paint = || {
            recipe
                .paint(&mut self.sources, resources, vec2(1, 1))
                .pixels[0]
        };
        *self.averages.entry(recipe).or_insert_with(paint)
    }

    pub fn end_frame(&mut self) {
        let usages = self.sheets.values().map(Sheet::usage);
        let oldest = oldest_frame_to_keep(usages, BUDGET, self.frame);
        let oldest = oldest.max(self.frame.saturating_sub(MAX_IDLE_FRAMES));
        self.sheets.retain(|_, sheet| sheet.last_frame >= oldest);

        // A sheet in use starts again if most of it is left over from earlier views.
        let is_over_budget = self.bytes() > BUDGET;
        self.sheets.retain(|_, sheet| {
            let count = sheet.picture_count();
            let needed = *sheet.first_count.get_or_insert(count);
            !is_over_budget || count <= 2 * needed
        });
        if self.averages.len() > MAX_AVERAGES {
            self.averages = FxHashMap::default();
        }
        self.sources.end_frame();
        self.frame += 1;
    }

    pub fn bytes(&self) -> usize {
        self.sheets.values().map(|sheet| sheet.usage().bytes).sum()
    }
}
