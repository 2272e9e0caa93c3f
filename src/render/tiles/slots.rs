//! Which sheet a layer is drawn from, and which of its slots each look has.

use std::rc::Rc;

use super::LayerView;
use super::looks::{LookId, Looks, is_loose};
use super::pictures::Pictures;
use super::sheet::{EMPTY_SLOT, Slot};
use super::window::Window;
use crate::base::{IVec2, Result, vec2};
use crate::platform::Texture;
use crate::tile_art::Look;
use crate::tile_art::recipe::{self, Recipe};
use crate::tile_art::trim;

/// The slot of a look that has not been in view since the sheet changed.
const NO_SLOT: Slot = [u16::MAX; 2];
/// Pictures of unlike sizes are enlarged to a common one, but to no more than this.
const MAX_COMMON_SIDE: i32 = 512;

/// What the slots were found for. They are found afresh when any of it changes.
#[derive(Clone, Copy, Default, PartialEq)]
struct Basis {
    sheet_version: u64,
    has_overhang: bool,
}

pub(super) struct Slots {
    /// The size at which every texel of every picture so far shows.
    own_size: IVec2,
    /// How many of the looks that allows for.
    measured_count: usize,
    /// The revision of the pictures at that time.
    measured_revision: u64,
    /// The looks among them that change with time.
    animated: Vec<LookId>,
    /// With longer slots than this, a sheet cannot hold what is in view.
    max_side: i32,
    size: IVec2,
    basis: Basis,
    by_look: Vec<Slot>,
    has_pictures: bool,
    are_opaque: bool,
}

impl Slots {
    pub fn new(max_side: i32) -> Self {
        Self {
            own_size: vec2(1, 1),
            measured_count: 0,
            measured_revision: 0,
            animated: Vec::new(),
            max_side,
            size: vec2(1, 1),
            basis: Basis::default(),
            by_look: Vec::new(),
            has_pictures: false,
            are_opaque: true,
        }
    }

    /// Of each slot.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The look must be in the window.
    #[inline]
    pub fn get(&self, look: LookId) -> Slot {
        self.by_look[look.0 as usize]
    }

    /// Whether any look has a slot but the empty one.
    pub fn has_pictures(&self) -> bool {
        self.has_pictures
    }

    /// Whether every tile that has had a slot covers its cell.
    pub fn are_opaque(&self) -> bool {
        self.are_opaque
    }

    /// Finds a slot for the look of each of the window's `cells`, and gives their sheet. The cells
    /// whose slots may have changed are left dirty.
    pub fn update(
        &mut self,
        view: &LayerView<'_>,
        looks: &Looks,
        window: &mut Window,
        cells: &[LookId],
        pictures: &mut Pictures,
    ) -> Result<Rc<Texture>> {
        self.measure(view, looks, pictures);
        loop {
            self.size = self.level_for(view);
            let sheet = pictures.open_sheet(self.size)?;
            let texture = sheet.texture().clone();
            let was_new = sheet.is_blank();
            let basis = Basis {
                sheet_version: sheet.version(),
                has_overhang: looks.has_overhang(),
            };
            if self.forget_stale_slots(basis, view, looks, pictures) {
                window.mark_all_dirty();
            }
            if self.fill(view, looks, window, cells, pictures)? {
                return Ok(texture);
            }
            // The sheet is as large as GL allows, and full. A new one need hold only what is in view.
            pictures.drop_sheet(self.size);
            if was_new {
                self.max_side = (self.size.max() / 2).max(1);
            }
        }
    }

    /// Takes in the looks that are new.
    fn measure(&mut self, view: &LayerView<'_>, looks: &Looks, pictures: &mut Pictures) {
        if self.measured_revision != pictures.revision() {
            self.measured_revision = pictures.revision();
            self.measured_count = 0;
            self.own_size = vec2(1, 1);
            self.animated.clear();
        }
        let palette = &view.map.palette;
        for (index, look) in looks.all().iter().enumerate().skip(self.measured_count) {
            let block = palette.get(look.tile.block);
            for frame in block.clip.frames() {
                let size = pictures.frame_size(view.resources, frame);
                let size = if look.tile.flip.diagonal {
                    size.yx()
                } else {
                    size
                };
                self.own_size = self.own_size.zip_map(&size, common_side);
            }
            if trim::is_shaped(block) {
                self.own_size = self.own_size.zip_map(&palette.tile_size, common_side);
            }
            if recipe::is_animated(palette, block) {
                self.animated.push(LookId(index as u32));
            }
        }
        self.measured_count = looks.all().len();
    }

    /// The mip level to draw from, as the size of its slots.
    fn level_for(&self, view: &LayerView<'_>) -> IVec2 {
        let is_whole_zoom = view.view.scale.fract() == 0.0;
        let level = |own_side: i32, pixels: f64| {
            level_side(own_side, pixels, is_whole_zoom).min(self.max_side)
        };
        self.own_size.zip_map(&view.tile_pixels(), level)
    }

    /// True if any look in view may now need another slot.
    fn forget_stale_slots(
        &mut self,
        basis: Basis,
        view: &LayerView<'_>,
        looks: &Looks,
        pictures: &Pictures,
    ) -> bool {
        let mut has_changed = basis != self.basis;
        if has_changed {
            self.basis = basis;
            self.by_look.clear();
            self.has_pictures = false;
            self.are_opaque = true;
        }
        self.by_look.resize(looks.all().len(), NO_SLOT);
        for &LookId(index) in &self.animated {
            let slot = &mut self.by_look[index as usize];
            if *slot == NO_SLOT || *slot == EMPTY_SLOT {
                continue;
            }
            let recipe = Recipe::new(&view.map.palette, looks.all()[index as usize], view.time);
            if pictures.find(self.size, &recipe) != Some(*slot) {
                *slot = NO_SLOT;
                has_changed = true;
            }
        }
        has_changed
    }

    /// Gives a slot to each look of the dirty cells. False if the sheet runs out of room.
    fn fill(
        &mut self,
        view: &LayerView<'_>,
        looks: &Looks,
        window: &Window,
        cells: &[LookId],
        pictures: &mut Pictures,
    ) -> Result<bool> {
        if window.dirty().is_empty() || !self.by_look.contains(&NO_SLOT) {
            return Ok(true);
        }
        let rows = window
            .dirty()
            .iter()
            .flat_map(|&dirty| window.rows_of(dirty, cells));
        for row in rows {
            for &LookId(index) in row {
                let index = index as usize;
                if self.by_look[index] == NO_SLOT {
                    let Some(slot) = self.find_slot(view, looks.all()[index], pictures)? else {
                        return Ok(false);
                    };
                    self.by_look[index] = slot;
                }
            }
        }
        Ok(true)
    }

    #[cold]
    fn find_slot(
        &mut self,
        view: &LayerView<'_>,
        look: Look,
        pictures: &mut Pictures,
    ) -> Result<Option<Slot>> {
        if look.tile.is_empty() {
            return Ok(Some(EMPTY_SLOT));
        }
        let palette = &view.map.palette;
        if self.basis.has_overhang && is_loose(palette.get(look.tile.block), palette.tile_size) {
            self.are_opaque = false;
            return Ok(Some(EMPTY_SLOT));
        }
        let recipe = Recipe::new(palette, look, view.time);
        let Some(entry) = pictures.find_or_paint(view.resources, self.size, recipe)? else {
            return Ok(None);
        };
        self.has_pictures = true;
        self.are_opaque &= entry.is_opaque;
        Ok(Some(entry.slot))
    }
}

/// The least multiple of `side` that `other` divides, so that each texel of both gets equal room.
fn common_side(side: i32, other: f64) -> i32 {
    let other = (other as i32).max(1);
    let limit = MAX_COMMON_SIDE.max(side).max(other);
    let mut multiples = (side..limit).step_by(side as usize);
    multiples
        .find(|multiple| multiple % other == 0)
        .unwrap_or(limit)
}

/// The least of a picture's side, its half, its quarter and so on that has a texel for each of
/// `pixels`. A whole zoom is where a game rests, so that gets a level which needs no filtering.
fn level_side(own_side: i32, pixels: f64, is_whole_zoom: bool) -> i32 {
    if is_whole_zoom {
        return (pixels.round() as i32).clamp(1, own_side);
    }
    let mut side = own_side;
    while side > 1 && f64::from((side + 1) / 2) >= pixels {
        side = (side + 1) / 2;
    }
    side
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_is_never_coarser_than_the_screen() {
        let level = |pixels| level_side(48, pixels, false);
        assert_eq!(
            [99.0, 48.0, 24.1, 24.0, 12.5, 3.0, 1.5].map(level),
            [48, 48, 48, 24, 24, 3, 2]
        );
        assert_eq!(
            [16.0, 32.0, 64.0].map(|pixels| level_side(48, pixels, true)),
            [16, 32, 48]
        );
    }

    #[test]
    fn unlike_pictures_share_a_size_within_a_limit() {
        assert_eq!(common_side(16, 24.0), 48);
        assert_eq!(common_side(323, 23.0), MAX_COMMON_SIDE);
        assert_eq!(common_side(16, 1024.0), 1024);
    }
}
