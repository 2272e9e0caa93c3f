//! Tilesets: each tile becomes a block, named `tileset:id`.

use std::collections::BTreeMap;
use std::path::Path;

use super::tree::Node;
use super::{Reader, beside, outline, properties};
use crate::base::{Clip, Color, DVec2, Error, Handle, Image, Rect, Result, Texture2D, vec2};
use crate::map::{Block, BlockId, BlockShape, Properties, TilesetInfo};
use crate::physics::{Collider, Surface};

/// Pixels in all of a map's pictures together: twice the largest single one.
const MAX_PIXELS: u64 = 2 * Image::MAX_PIXELS;

/// A texture, and a part of it.
type Picture = (Handle<Texture2D>, Rect);

pub(super) struct Tileset {
    name: String,
    /// Where a tile object's position lies in it, from 0 to 1.
    pub alignment: DVec2,
    /// Moves every tile's picture.
    pub offset: DVec2,
    /// Tiles are fitted to the grid rather than drawn at their own size.
    fits_grid: bool,
    pub keeps_aspect: bool,
    sheet: Option<Sheet>,
    tiles: BTreeMap<u32, TileData>,
    /// The blocks made so far.
    blocks: rustc_hash::FxHashMap<u32, BlockId>,
}

struct Sheet {
    texture: Handle<Texture2D>,
    tile: [u32; 2],
    margin: u32,
    spacing: u32,
    columns: u32,
    count: u32,
}

#[derive(Default)]
struct TileData {
    picture: Option<Picture>,
    class: String,
    properties: Properties,
    /// Tile ids and seconds.
    frames: Vec<(u32, f64)>,
    shapes: Vec<Collider>,
}

impl Tileset {
    pub fn ids(&self) -> impl Iterator<Item = u32> + use<> {
        let count = self.sheet.as_ref().map_or(0, |sheet| sheet.count);
        let loose: Vec<u32> = self
            .tiles
            .iter()
            .filter(|(id, tile)| **id >= count && tile.picture.is_some())
            .map(|(id, _)| *id)
            .collect();
        (0..count).chain(loose)
    }

    pub fn picture(&self, id: u32) -> Option<Picture> {
        self.tiles
            .get(&id)
            .and_then(|tile| tile.picture)
            .or_else(|| {
                let Sheet {
                    texture,
                    tile,
                    margin,
                    spacing,
                    columns,
                    ..
                } = *self.sheet.as_ref().filter(|sheet| id < sheet.count)?;
                let start = |index: u32, side: u32| f64::from(margin + index * (side + spacing));
                Some((
                    texture,
                    Rect::new(
                        start(id % columns, tile[0]),
                        start(id / columns, tile[1]),
                        tile[0].into(),
                        tile[1].into(),
                    ),
                ))
            })
    }

    /// `None` if there is no such tile.
    fn block(&self, id: u32, grid: DVec2) -> Option<Block> {
        let (none, (texture, source)) = (TileData::default(), self.picture(id)?);
        let tile = self.tiles.get(&id).unwrap_or(&none);
        let frames = tile
            .frames
            .iter()
            .filter_map(|&(id, duration)| Some((self.picture(id)?, duration)));
        let mut clip = frames.fold(Clip::new(), |clip, ((texture, source), duration)| {
            clip.frame(texture, Some(source), duration)
        });
        if clip.frames().is_empty() {
            clip = clip.frame(texture, Some(source), 0.0);
        }

        let room = if self.fits_grid { grid } else { source.size };
        let stretch = room.component_div(&source.size);
        let stretch = if self.keeps_aspect {
            DVec2::repeat(stretch.min())
        } else {
            stretch
        };
        let size = source.size.component_mul(&stretch);
        // Tiles stand on the bottom-left corner of their cell.
        let area = Rect {
            position: vec2(0.0, grid.y - room.y)
                + (room - size) / 2.0
                + self.offset.component_mul(&stretch),
            size,
        };
        let is_cell = area == Rect::from_size(grid);

        let declared = properties::declared_surface(&tile.properties, &tile.class);
        let pieces = tile.shapes.iter().filter_map(|shape| {
            shape.mapped(|point| area.position + point.component_mul(&stretch))
        });
        let shape = match declared {
            // Many tilesets give every tile `collides = false` and then draw shapes on some.
            _ if !tile.shapes.is_empty() => BlockShape::Pieces(pieces.collect()),
            Some(Some(surface)) if is_cell => BlockShape::Full(surface),
            Some(Some(surface)) => BlockShape::Pieces(vec![Collider::from_rect(area, surface)]),
            _ => BlockShape::None,
        };
        let block = Block::new(format!("{}:{id}", self.name))
            .clip(clip)
            .shape(shape);
        Some(Block {
            picture_area: (!is_cell).then_some(area),
            class: tile.class.clone(),
            properties: tile.properties.clone(),
            ..block
        })
    }
}

impl Reader<'_, '_> {
    /// The block for a tile, made on first use. `None` if the tileset has no such tile.
    #[inline]
    pub(super) fn block(&mut self, tileset: usize, id: u32) -> Result<Option<BlockId>> {
        let tileset = &mut self.tilesets[tileset];
        if let Some(&known) = tileset.blocks.get(&id) {
            return Ok(Some(known));
        }
        let made = tileset
            .block(id, self.map.tile_size())
            .map(|block| self.map.add_block(block))
            .transpose()?;
        tileset.blocks.extend(made.map(|block| (id, block)));
        Ok(made)
    }

    /// Reads a `<tileset>` of `file`, embedded or external, and gives its index.
    pub(super) fn tileset(&mut self, node: &Node<'_>, file: &Path) -> Result<usize> {
        let Some(source) = node.get("source").map(|source| beside(file, source)) else {
            return self.read_tileset(node, file);
        };
        if let Some(&known) = self.external_tilesets.get(&source) {
            return Ok(known);
        }
        let index = self.read_file(&source, "tileset", |reader, root| {
            reader.read_tileset(root, &source)
        })?;
        self.external_tilesets.insert(source, index);
        Ok(index)
    }

    pub(super) fn read_tileset(&mut self, node: &Node<'_>, file: &Path) -> Result<usize> {
        let mut name = node.string("name");
        if self.tileset_names.contains(&name) {
            name = format!("{name}#{}", self.tilesets.len());
        }
        self.tileset_names.insert(name.clone());
        let alignment = node
            .get("objectalignment")
            .filter(|alignment| *alignment != "unspecified")
            .unwrap_or("bottomleft");
        let along = |low: &str, high: &str| {
            if alignment.contains(low) {
                0.0
            } else if alignment.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        let offset = node
            .child("tileoffset")
            .map_or(Ok(DVec2::zeros()), |offset| {
                Ok::<_, Error>(vec2(offset.number("x", 0.0)?, offset.number("y", 0.0)?))
            })?;
        let mut tileset = Tileset {
            alignment: vec2(along("left", "right"), along("top", "bottom")),
            offset,
            fits_grid: node.get("tilerendersize") == Some("grid"),
            keeps_aspect: node.get("fillmode") == Some("preserve-aspect-fit"),
            sheet: self.sheet(node, file)?,
            tiles: BTreeMap::new(),
            blocks: Default::default(),
            name,
        };
        // Old JSON files describe one tile in two places.
        for tile in node.children("tile") {
            self.read_tile(
                tile,
                file,
                tileset.tiles.entry(tile.required("id")?).or_default(),
            )?;
        }
        if let Some((frame, _)) = tileset
            .tiles
            .values()
            .flat_map(|tile| &tile.frames)
            .find(|(id, _)| tileset.picture(*id).is_none())
        {
            self.warn(format!(
                "tileset `{}`: an animation shows tile {frame}, which is not there",
                tileset.name
            ));
        }
        let info = TilesetInfo {
            name: tileset.name.clone(),
            class: node.class(),
            properties: properties::read(node, file)?,
        };
        self.map.info_mut().tilesets.push(info);
        self.tilesets.push(tileset);
        Ok(self.tilesets.len() - 1)
    }

    fn sheet(&mut self, node: &Node<'_>, file: &Path) -> Result<Option<Sheet>> {
        let Some((texture, area)) = self.image(node, file)? else {
            return Ok(None);
        };
        let tile = [
            node.required::<u16>("tilewidth")?,
            node.required("tileheight")?,
        ]
        .map(u32::from);
        let [margin, spacing] = [node.int::<u16>("margin")?, node.int("spacing")?]
            .map(|value| u32::from(value.unwrap_or(0)));
        if tile.contains(&0) {
            return Err(node.fault("the tileset's tiles have no size"));
        }
        // The picture decides, as in Tiled: `columns` and `tilecount` may be absent or out of date.
        let [columns, rows] = [0, 1].map(|axis| {
            (area.size[axis] as u32 + spacing).saturating_sub(margin) / (tile[axis] + spacing)
        });
        Ok(Some(Sheet {
            texture,
            tile,
            margin,
            spacing,
            columns,
            count: columns * rows,
        }))
    }

    fn read_tile(&mut self, node: &Node<'_>, file: &Path, tile: &mut TileData) -> Result<()> {
        if let Some((texture, whole)) = self.image(node, file)? {
            let part = Rect::new(
                node.number("x", 0.0)?,
                node.number("y", 0.0)?,
                node.number("width", whole.size.x)?,
                node.number("height", whole.size.y)?,
            );
            tile.picture = Some((texture, part.intersection(whole).unwrap_or(whole)));
        }
        tile.class += &node.class();
        tile.properties.extend(properties::read(node, file)?);
        for frame in node
            .children("animation")
            .flat_map(|animation| animation.children("frame"))
        {
            tile.frames.push((
                frame.required("tileid")?,
                frame.number("duration", 0.0)? / 1000.0,
            ));
        }
        let surface = properties::declared_surface(&tile.properties, &tile.class)
            .flatten()
            .unwrap_or(Surface::Solid);
        for object in node
            .children("objectgroup")
            .flat_map(|group| group.children("object"))
        {
            let object = self.object(object, file, &[])?;
            if let Some(surface) = properties::declared_surface(&object.properties, &object.class)
                .unwrap_or(Some(surface))
            {
                let pieces = outline::colliders(&object, DVec2::zeros(), surface);
                self.count_pieces(8 * pieces.len(), node)?;
                tile.shapes.extend(pieces);
            }
        }
        Ok(())
    }

    /// The whole of the `<image>` in `owner`, with its colour key cleared.
    pub(super) fn image(&mut self, owner: &Node<'_>, file: &Path) -> Result<Option<Picture>> {
        let Some(node) = owner.child("image") else {
            return Ok(None);
        };
        let Some(source) = node.get("source").filter(|source| !source.is_empty()) else {
            return node.child("data").map_or(Ok(None), |_| {
                Err(node.fault(
                    "pictures embedded in the file are not supported: save this one beside it",
                ))
            });
        };
        let (name, key) = (beside(file, source), node.color("trans")?);
        let label = format!(
            "{}{}",
            name.display(),
            key.map(|key| format!(" without {key}")).unwrap_or_default()
        );
        if let Some(&known) = self.images.get(&label) {
            return Ok(Some(known));
        }
        let mut image = Image::decode(&self.loader.read(&name)?)
            .map_err(|error| error.in_file(self.loader.path_of(&name)))?;
        self.pixels += u64::from(image.width()) * u64::from(image.height());
        if self.pixels > MAX_PIXELS {
            return Err(node.fault(format!(
                "the map's pictures hold more than the limit of {MAX_PIXELS} pixels"
            )));
        }
        let whole = crate::map::CellRange::new(0, 0, image.width() as i32, image.height() as i32);
        for at in key.iter().flat_map(|_| whole.cells()) {
            if Some(image.get(at.x, at.y)) == key {
                image.set(at.x, at.y, Color::TRANSPARENT);
            }
        }
        let picture = (
            self.loader.add_texture(&label, Texture2D::new(image)),
            Rect::from_size(whole.max.cast()),
        );
        Ok(Some(*self.images.entry(label).or_insert(picture)))
    }
}
