//! A texture of slots that are all one size, each with a tile's picture.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::base::{Handle, IVec2, Result, Texture2D};
use crate::platform::{Format, Gl, PixelRect, Texture};
use crate::render::budget::Usage;
use crate::tile_art::picture::{Picture, TRANSPARENT};
use crate::tile_art::recipe::Recipe;

/// A slot's column and row.
pub(super) type Slot = [u16; 2];
/// The first slot is transparent.
pub(super) const EMPTY_SLOT: Slot = [0, 0];
/// A sheet starts with about this many texels a side.
const FIRST_SIDE: i32 = 256;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub slot: Slot,
    pub is_opaque: bool,
}

pub(super) struct Sheet {
    texture: Rc<Texture>,
    slot_size: IVec2,
    slots_a_side: i32,
    max_slots_a_side: i32,
    margin: i32,
    entries: FxHashMap<Recipe, Entry>,
    /// How many slots have ever been filled, in the order of [`slot_at`].
    filled_count: usize,
    /// Those of them that are free again.
    freed: Vec<Slot>,
    /// Changes whenever a slot stops holding what it did. No two sheets have the same.
    version: u64,
    pub last_frame: u64,
    /// How many pictures it held after its first frame: what one view needs.
    pub first_count: Option<usize>,
}

impl Sheet {
    /// With longer slots, a sheet could not hold two of them a side.
    pub fn max_slot_side(gl: &Gl) -> i32 {
        room_a_side(gl) / 2
    }

    pub fn new(gl: &Rc<Gl>, slot_size: IVec2, version: u64) -> Result<Self> {
        let slots_a_side = (FIRST_SIDE / slot_size.max()).max(2);
        let margin = gl.shortcuts().sheet_margin;
        let size = (slot_size * slots_a_side).add_scalar(margin);
        let sheet = Self {
            texture: Texture::new(gl, size.into(), Format::Rgba)?,
            slot_size,
            slots_a_side,
            max_slots_a_side: room_a_side(gl) / slot_size.max(),
            margin,
            entries: FxHashMap::default(),
            filled_count: 1,
            freed: Vec::new(),
            version,
            last_frame: 0,
            first_count: None,
        };
        sheet.upload(EMPTY_SLOT, &Picture::filled(slot_size, TRANSPARENT));
        Ok(sheet)
    }

    pub fn texture(&self) -> &Rc<Texture> {
        &self.texture
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn picture_count(&self) -> usize {
        self.entries.len()
    }

    pub fn is_blank(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn usage(&self) -> Usage {
        Usage {
            last_frame: self.last_frame,
            bytes: self.texture.bytes(),
        }
    }

    pub fn find(&self, recipe: &Recipe) -> Option<Entry> {
        self.entries.get(recipe).copied()
    }

    /// `None` if it is full, and as large as GL allows.
    pub fn add(&mut self, recipe: Recipe, picture: &Picture) -> Result<Option<Entry>> {
        let Some(slot) = self.take_free_slot()? else {
            return Ok(None);
        };
        self.upload(slot, picture);
        let entry = Entry {
            slot,
            is_opaque: picture.is_opaque(),
        };
        self.entries.insert(recipe, entry);
        Ok(Some(entry))
    }

    fn take_free_slot(&mut self) -> Result<Option<Slot>> {
        if let Some(slot) = self.freed.pop() {
            return Ok(Some(slot));
        }
        let needed = self.filled_count.isqrt() as i32 + 1;
        if needed > self.max_slots_a_side {
            return Ok(None);
        }
        if needed > self.slots_a_side {
            let slots_a_side = (needed + needed / 3).min(self.max_slots_a_side);
            let size = (self.slot_size * slots_a_side).add_scalar(self.margin);
            self.texture.grow(size.into())?;
            self.slots_a_side = slots_a_side;
        }
        self.filled_count += 1;
        Ok(Some(slot_at(self.filled_count - 1)))
    }

    fn upload(&self, slot: Slot, picture: &Picture) {
        let [column, row] = slot.map(i32::from);
        let size = self.slot_size;
        let area = PixelRect::new(column * size.x, row * size.y, size.x, size.y);
        self.texture.upload(area, picture.pixels.as_flattened());
    }

    /// Frees the slots that were painted from a texture that `has_changed`. If there are any, it
    /// takes the new `version`.
    pub fn forget(&mut self, has_changed: impl Fn(Handle<Texture2D>) -> bool, version: u64) {
        let stale = self
            .entries
            .extract_if(|recipe, _| recipe.textures().any(&has_changed));
        for (_, entry) in stale {
            self.freed.push(entry.slot);
            self.version = version;
        }
    }
}

/// The most texels that slots can take up along a side of a sheet.
fn room_a_side(gl: &Gl) -> i32 {
    gl.max_texture_size() as i32 - gl.shortcuts().sheet_margin
}

/// Slots fill ever larger squares, so that the sheet can grow without any of them moving.
fn slot_at(index: usize) -> Slot {
    let ring = index.isqrt();
    let along = index - ring * ring;
    if along <= ring {
        [ring as u16, along as u16]
    } else {
        [(along - ring - 1) as u16, ring as u16]
    }
}
