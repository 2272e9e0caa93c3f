//! Tilesets: each tile becomes a block, named `tileset:id`.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::collision::DeclaredCollision;
use super::picture::Picture;
use crate::base::{Clip, DVec2, Handle, Rect, Texture2D, vec2};
use crate::map::{Block, BlockId, BlockShape, Ground, Properties};
use crate::physics::Collider;

pub(super) struct Tileset {
    pub name: String,
    /// Where a tile object's position lies in it, from 0 to 1.
    pub alignment: DVec2,
    /// Moves every tile's picture.
    pub offset: DVec2,
    /// Tiles are fitted to the grid rather than drawn at their own size.
    pub fits_grid: bool,
    pub keeps_aspect: bool,
    pub sheet: Option<Sheet>,
    pub tiles: BTreeMap<u32, TileData>,
    /// The blocks made so far.
    pub blocks: FxHashMap<u32, BlockId>,
}

/// One picture that holds many tiles.
pub(super) struct Sheet {
    pub texture: Handle<Texture2D>,
    pub tile_width: u32,
    pub tile_height: u32,
    pub margin: u32,
    pub spacing: u32,
    pub columns: u32,
    pub count: u32,
}

/// What a tileset says of one tile.
#[derive(Default)]
pub(super) struct TileData {
    pub picture: Option<Picture>,
    pub class: String,
    pub properties: Properties,
    pub frames: Vec<TileFrame>,
    pub shapes: Vec<Collider>,
}

pub(super) struct TileFrame {
    pub id: u32,
    pub seconds: f64,
}

/// How a tile's picture lies in its cell.
struct Fit {
    area: Rect,
    /// The size of `area` over the picture's own size.
    stretch: DVec2,
    fills_cell: bool,
}

impl Tileset {
    /// The ids of the sheet's tiles, and then of those with pictures of their own.
    pub fn ids(&self) -> impl Iterator<Item = u32> + use<> {
        let on_sheet = self.sheet.as_ref().map_or(0, |sheet| sheet.count);
        let loose: Vec<u32> = self
            .tiles
            .range(on_sheet..)
            .filter(|(_, tile)| tile.picture.is_some())
            .map(|(&id, _)| id)
            .collect();
        (0..on_sheet).chain(loose)
    }

    pub fn picture(&self, id: u32) -> Option<Picture> {
        if let Some(tile) = self.tiles.get(&id)
            && tile.picture.is_some()
        {
            return tile.picture;
        }
        self.sheet.as_ref()?.picture(id)
    }

    /// The first id that an animation shows and the tileset lacks.
    pub fn find_missing_frame(&self) -> Option<u32> {
        let frames = self.tiles.values().flat_map(|tile| &tile.frames);
        frames
            .map(|frame| frame.id)
            .find(|&id| self.picture(id).is_none())
    }

    /// `None` if there is no such tile.
    pub fn make_block(&self, id: u32, cell_size: DVec2) -> Option<Block> {
        let picture = self.picture(id)?;
        let plain_tile = TileData::default();
        let tile = self.tiles.get(&id).unwrap_or(&plain_tile);
        let fit = self.fit(picture.source.size, cell_size);

        let mut block = Block::new(format!("{}:{id}", self.name))
            .clip(self.clip(tile, picture))
            .shape(tile.shape(&fit));
        if !fit.fills_cell {
            block.picture_area = Some(fit.area);
        }
        block.class = tile.class.clone();
        block.properties = tile.properties.clone();
        let ground = Ground::from_properties(&tile.properties);
        if ground.check().is_ok() {
            block.ground = ground;
        }
        Some(block)
    }

    /// The tile's animation, or else its `still` picture.
    fn clip(&self, tile: &TileData, still: Picture) -> Clip {
        let mut clip = Clip::new();
        for frame in &tile.frames {
            if let Some(picture) = self.picture(frame.id) {
                clip = clip.frame(picture.texture, Some(picture.source), frame.seconds);
            }
        }
        if clip.frames().is_empty() {
            clip = clip.frame(still.texture, Some(still.source), 0.0);
        }
        clip
    }

    fn fit(&self, own_size: DVec2, cell_size: DVec2) -> Fit {
        let room = if self.fits_grid { cell_size } else { own_size };
        let mut stretch = room.component_div(&own_size);
        if self.keeps_aspect {
            stretch = DVec2::repeat(stretch.min());
        }
        let size = own_size.component_mul(&stretch);
        // Tiles stand on the bottom-left corner of their cell.
        let room_position = vec2(0.0, cell_size.y - room.y);
        let centred = room_position + (room - size) / 2.0;
        let position = centred + self.offset.component_mul(&stretch);
        let area = Rect { position, size };
        Fit {
            area,
            stretch,
            fills_cell: area == Rect::from_size(cell_size),
        }
    }
}

impl Sheet {
    fn picture(&self, id: u32) -> Option<Picture> {
        if id >= self.count {
            return None;
        }
        let column = id % self.columns;
        let row = id / self.columns;
        let left = self.margin + column * (self.tile_width + self.spacing);
        let top = self.margin + row * (self.tile_height + self.spacing);
        let source = Rect::new(
            left.into(),
            top.into(),
            self.tile_width.into(),
            self.tile_height.into(),
        );
        Some(Picture {
            texture: self.texture,
            source,
        })
    }
}

impl TileData {
    fn shape(&self, fit: &Fit) -> BlockShape {
        // Many tilesets give every tile `collides = false` and then draw shapes on some.
        if !self.shapes.is_empty() {
            let to_cell = |point: DVec2| fit.area.position + point.component_mul(&fit.stretch);
            let pieces = self.shapes.iter().filter_map(|shape| shape.mapped(to_cell));
            return BlockShape::Pieces(pieces.collect());
        }
        match DeclaredCollision::of(&self.properties, &self.class) {
            DeclaredCollision::On(surface) if fit.fills_cell => BlockShape::Full(surface),
            DeclaredCollision::On(surface) => {
                BlockShape::Pieces(vec![Collider::from_rect(fit.area, surface)])
            }
            DeclaredCollision::Off | DeclaredCollision::Unset => BlockShape::None,
        }
    }
}
