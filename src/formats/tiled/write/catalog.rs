//! Which tiles a map's tilesets need, and their ids.
//!
//! Tiled knows no tints, trim or stretching of tiles, so each look is a tile with a picture of its
//! own. A block named `TILESET:ID` keeps that place.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_3;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{DVec2, Error, IVec2, Rect, Result, vec2};
use crate::formats::tiled::gid::{FLIP_SHIFT, THIRD_TURN};
use crate::map::grid::ALL_CELLS;
use crate::map::{
    Block, BlockId, BlockShape, Flip, GameMap, Layer, ObjectShape, Orientation, Tile,
};
use crate::resource::ResourceManager;
use crate::tile_art::Look;
use crate::tile_art::recipe::Recipe;
use crate::tile_art::trim::{self, Edges};

/// What the tilesets of blocks that come from none are called.
const OTHERS: &str = "blocks";
/// A block with a larger id counts as one of the others, so that ids never run out.
const MAX_KEPT_ID: u32 = 1 << 18;
/// An angle that is this near to a sixth of a circle is one.
const ANGLE_ROUNDING: f64 = 1e-9;

/// A look, at the size and the place in its cell that it is drawn at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub look: Look,
    pub size: IVec2,
    /// From where Tiled would put a picture of that size.
    pub offset: IVec2,
}

/// One tile of a tileset.
pub(super) struct Entry {
    pub variant: Variant,
    pub recipe: Recipe,
    /// The id and the seconds of each frame.
    pub frames: Vec<(u32, f64)>,
    /// It is there only for another tile's animation to show.
    pub is_frame: bool,
}

pub(super) struct Set {
    pub name: String,
    pub offset: IVec2,
    pub first_gid: u32,
    pub tiles: BTreeMap<u32, Entry>,
}

impl Set {
    pub fn end_id(&self) -> u32 {
        self.tiles.last_key_value().map_or(0, |(id, _)| id + 1)
    }
}

pub(super) struct Catalog<'a> {
    map: &'a GameMap,
    resources: &'a ResourceManager,
    pub sets: Vec<Set>,
    /// The index of each variant's set, and its id in that.
    places: FxHashMap<Variant, (usize, u32)>,
    /// The index of the set for other blocks, by their size and offset.
    other_sets: FxHashMap<(IVec2, IVec2), usize>,
}

impl<'a> Catalog<'a> {
    pub fn new(map: &'a GameMap, resources: &'a ResourceManager) -> Result<Self> {
        let mut catalog = Self {
            map,
            resources,
            sets: Vec::new(),
            places: FxHashMap::default(),
            other_sets: FxHashMap::default(),
        };
        catalog.add_blocks();
        for layer in map.layers() {
            catalog.add_layer(layer)?;
        }
        let mut first_gid = 1;
        for set in &mut catalog.sets {
            add_frames(set, map);
            set.first_gid = first_gid;
            first_gid += set.end_id();
        }
        Ok(catalog)
    }

    /// The global id, with its flags, for a cell.
    pub fn gid_of_cell(&self, layer: &Layer, cell: IVec2) -> Result<u32> {
        let tile = layer.get(cell);
        if self.is_blank(tile) {
            return Ok(0);
        }
        let (variant, flags) = self.in_cell(layer, cell, tile)?;
        Ok(self.gid(&variant) | flags)
    }

    /// The same for an object that shows `tile`, with the variant that it stands for.
    pub fn gid_of_object(&self, tile: Tile) -> Option<(u32, Variant)> {
        let (variant, flags) = self.on_object(tile)?;
        Some((self.gid(&variant) | flags, variant))
    }

    fn gid(&self, variant: &Variant) -> u32 {
        let (set, id) = self.places[variant];
        self.sets[set].first_gid + id
    }

    /// An id from another map counts as empty.
    fn is_blank(&self, tile: Tile) -> bool {
        tile.is_empty() || tile.block.index() >= self.map.palette.blocks.len()
    }

    /// Every block is there to paint with, used or not.
    fn add_blocks(&mut self) {
        let mut sets_by_name = FxHashMap::default();
        let mut others = Vec::new();
        for (block_id, block) in self.map.blocks() {
            let variant = self.variant(Look::plain(block_id));
            let Some((name, id)) = place_in_tileset(block) else {
                if block.rotation == 0.0 {
                    others.push(variant);
                }
                continue;
            };
            let set = *sets_by_name
                .entry(name)
                .or_insert_with(|| self.add_set(name.to_owned(), variant.offset));
            if self.sets[set].offset == variant.offset {
                self.put(variant, set, id);
            } else {
                others.push(variant);
            }
        }
        for variant in others {
            self.add_other(variant);
        }
    }

    fn add_layer(&mut self, layer: &Layer) -> Result<()> {
        let mut outcome = Ok(());
        layer.for_each_tile(layer.grid.reach(), |cell, tile| {
            if !self.is_blank(tile) {
                match self.in_cell(layer, cell, tile) {
                    Ok((variant, _)) => self.add_other(variant),
                    Err(error) => outcome = Err(error),
                }
            }
        });
        for object in layer.objects() {
            if let ObjectShape::Tile(tile) = object.shape
                && let Some((variant, _)) = self.on_object(tile)
            {
                self.add_other(variant);
            }
        }
        outcome
    }

    fn add_other(&mut self, variant: Variant) {
        if self.places.contains_key(&variant) {
            return;
        }
        let key = (variant.size, variant.offset);
        let set = match self.other_sets.get(&key) {
            Some(&known) => known,
            None => self.add_set(self.free_name(), variant.offset),
        };
        self.other_sets.insert(key, set);
        self.put(variant, set, self.sets[set].end_id());
    }

    fn free_name(&self) -> String {
        let taken: FxHashSet<&str> = self.sets.iter().map(|set| set.name.as_str()).collect();
        let mut name = OTHERS.to_owned();
        let mut number = self.other_sets.len() + 1;
        while taken.contains(name.as_str()) {
            name = format!("{OTHERS} {number}");
            number += 1;
        }
        name
    }

    fn add_set(&mut self, name: String, offset: IVec2) -> usize {
        self.sets.push(Set {
            name,
            offset,
            first_gid: 0,
            tiles: BTreeMap::new(),
        });
        self.sets.len() - 1
    }

    fn put(&mut self, variant: Variant, set: usize, id: u32) {
        let entry = Entry {
            variant,
            recipe: Recipe::new(&self.map.palette, variant.look, 0.0),
            frames: Vec::new(),
            is_frame: false,
        };
        self.sets[set].tiles.insert(id, entry);
        self.places.insert(variant, (set, id));
    }

    /// The variant for a cell, and the flags that flip or turn it.
    fn in_cell(&self, layer: &Layer, cell: IVec2, tile: Tile) -> Result<(Variant, u32)> {
        let block = self.map.block(tile.block);
        let is_among_hexagons = matches!(self.map.orientation(), Orientation::Hexagonal { .. });
        let is_painted = trim::is_shaped(block) && self.is_trimmed(layer);
        // Flags would flip the cell's box with the picture. Among hexagons, one of them is a turn.
        let has_no_flags =
            self.collides_apart_from_picture(block) || is_among_hexagons && tile.flip.diagonal;
        let (mut look, mut flags) = split_flip(tile, is_painted || has_no_flags);
        if is_painted && block.trim.is_some() {
            let bounds = self.map.bounds().unwrap_or(ALL_CELLS);
            let beside = |step: IVec2| {
                bounds
                    .contains(cell + step)
                    .then(|| layer.get(cell + step).block)
            };
            look.edges = Edges::of(&self.map.palette, tile.block, beside);
        }
        if block.rotation != 0.0 {
            let sixths = (block.rotation / FRAC_PI_3).round();
            let is_whole = (block.rotation - sixths * FRAC_PI_3).abs() < ANGLE_ROUNDING;
            if !is_among_hexagons || !is_whole {
                return Err(Error::new(format!(
                    "the block `{}` is turned, and Tiled turns only hexagons, by sixths",
                    block.name
                )));
            }
            look.tile.block = self.upright_block(tile.block);
            flags ^= turning_flags(sixths.rem_euclid(6.0) as u32);
        }
        Ok((self.variant(look), flags))
    }

    /// Whether a block fills its cell, and its picture lies elsewhere.
    fn collides_apart_from_picture(&self, block: &Block) -> bool {
        let cell = Rect::from_size(self.map.tile_size());
        matches!(block.shape, BlockShape::Full(_))
            && block.picture_area.is_some_and(|area| area != cell)
            && self.map.lattice().is_upright()
    }

    /// Tiles that are drawn one by one have no trim.
    fn is_trimmed(&self, layer: &Layer) -> bool {
        self.map.lattice().is_upright() && !layer.y_sort
    }

    /// The block that a Tiled map's turned one was made from.
    fn upright_block(&self, turned: BlockId) -> BlockId {
        let name = self.map.block(turned).name.rsplit_once(" turned ");
        let upright = name.and_then(|(name, _)| self.map.find_block(name));
        upright.unwrap_or(turned)
    }

    /// An object stretches its tile, which therefore keeps all of its pixels. `None` for no tile.
    fn on_object(&self, tile: Tile) -> Option<(Variant, u32)> {
        if self.is_blank(tile) {
            return None;
        }
        let (look, flags) = split_flip(tile, tile.flip.diagonal);
        let mut variant = self.variant(look);
        if let Some(frame) = self.map.block(tile.block).clip.frames().first()
            && let Some(texture) = self.resources.get(frame.texture)
        {
            let size = frame.source.map_or(texture.size(), |source| source.size);
            variant.size = whole_size(if tile.flip.diagonal { size.yx() } else { size });
        }
        Some((variant, flags))
    }

    fn variant(&self, look: Look) -> Variant {
        let cell_size = self.map.tile_size();
        let block = self.map.block(look.tile.block);
        let area = block.flipped_area(cell_size, look.tile.flip);
        let offset = vec2(area.left(), area.bottom() - cell_size.y);
        Variant {
            look,
            size: whole_size(area.size),
            offset: offset.map(|along| along.round() as i32),
        }
    }
}

/// The tileset's name and the tile's id in the name of a block that has them.
fn place_in_tileset(block: &Block) -> Option<(&str, u32)> {
    let (name, digits) = block.name.rsplit_once(':')?;
    let id: u32 = digits.parse().ok()?;
    (id <= MAX_KEPT_ID && id.to_string() == digits).then_some((name, id))
}

/// Leaves the flip to flags, unless it `is_painted` into the picture.
fn split_flip(tile: Tile, is_painted: bool) -> (Look, u32) {
    let mut look = Look::plain(tile.block);
    if is_painted {
        look.tile.flip = tile.flip;
        return (look, 0);
    }
    (look, flags_of(tile.flip))
}

fn flags_of(flip: Flip) -> u32 {
    u32::from(flip.bits()) << FLIP_SHIFT
}

/// Both flips together are half a turn, and the diagonal flip's flag is a sixth.
fn turning_flags(sixths: u32) -> u32 {
    let flip = Flip {
        horizontal: sixths >= 3,
        vertical: sixths >= 3,
        diagonal: sixths % 3 == 1,
    };
    flags_of(flip) | if sixths % 3 == 2 { THIRD_TURN } else { 0 }
}

fn whole_size(size: DVec2) -> IVec2 {
    size.map(|side| (side.round() as i32).max(1))
}

/// Points each animation at tiles that show its frames, and adds those that are missing.
fn add_frames(set: &mut Set, map: &GameMap) {
    let mut ids = FxHashMap::default();
    for (&id, entry) in &set.tiles {
        ids.entry((entry.recipe, entry.variant.size)).or_insert(id);
    }
    let variants: Vec<(u32, Variant)> = set
        .tiles
        .iter()
        .map(|(&id, entry)| (id, entry.variant))
        .collect();
    for (id, variant) in variants {
        let clip = &map.block(variant.look.tile.block).clip;
        if clip.frames().len() < 2 {
            continue;
        }
        let mut frames = Vec::new();
        let mut start = 0.0;
        for frame in clip.frames() {
            let recipe = Recipe::new(&map.palette, variant.look, start + frame.duration / 2.0);
            let frame_id = *ids.entry((recipe, variant.size)).or_insert(set.end_id());
            set.tiles.entry(frame_id).or_insert(Entry {
                variant,
                recipe,
                frames: Vec::new(),
                is_frame: true,
            });
            frames.push((frame_id, frame.duration));
            start += frame.duration;
        }
        if let Some(entry) = set.tiles.get_mut(&id) {
            entry.frames = frames;
        }
    }
}
