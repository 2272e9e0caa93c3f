//! Reads a `<tileset>` and its `<tile>`s.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::collision::DeclaredCollision;
use super::reader::Reader;
use super::tileset::{Sheet, TileData, TileFrame, Tileset};
use super::tree::Node;
use super::{beside, outline, properties};
use crate::base::{DVec2, Rect, Result, vec2};
use crate::map::TilesetInfo;
use crate::physics::Surface;

/// The ways in which a tile can be flipped. Each has collision pieces of its own.
const FLIPS: usize = 8;

impl Reader<'_, '_> {
    /// Reads a `<tileset>` of `file`, embedded or external, and gives its index.
    pub fn find_or_read_tileset(&mut self, node: &Node<'_>, file: &Path) -> Result<usize> {
        let Some(source) = node.get("source") else {
            return self.read_tileset(node, file);
        };
        let source = beside(file, source);
        if let Some(&known) = self.external_tilesets.get(&source) {
            return Ok(known);
        }
        let index = self.read_file(&source, "tileset", Self::read_tileset)?;
        self.external_tilesets.insert(source, index);
        Ok(index)
    }

    /// Adds the tileset that `node` itself describes, and gives its index.
    pub fn read_tileset(&mut self, node: &Node<'_>, file: &Path) -> Result<usize> {
        let name = self.claim_tileset_name(node.string("name"));
        let offset = match node.child("tileoffset") {
            Some(offset) => offset.vector(["x", "y"], DVec2::zeros())?,
            None => DVec2::zeros(),
        };
        let mut tileset = Tileset {
            name,
            alignment: object_alignment(node),
            offset,
            fits_grid: node.get("tilerendersize") == Some("grid"),
            keeps_aspect: node.get("fillmode") == Some("preserve-aspect-fit"),
            sheet: self.read_sheet(node, file)?,
            tiles: BTreeMap::new(),
            blocks: FxHashMap::default(),
        };
        for tile_node in node.children("tile") {
            let id = tile_node.required("id")?;
            // Old JSON files describe one tile in two places.
            let tile = tileset.tiles.entry(id).or_default();
            self.read_tile(tile_node, file, tile)?;
        }
        if let Some(id) = tileset.find_missing_frame() {
            self.warn(format!(
                "tileset `{}`: an animation shows tile {id}, which is not there",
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

    /// Adds the tileset's index to a name that is taken.
    fn claim_tileset_name(&mut self, mut name: String) -> String {
        if self.tileset_names.contains(&name) {
            name = format!("{name}#{}", self.tilesets.len());
        }
        self.tileset_names.insert(name.clone());
        name
    }

    fn read_sheet(&mut self, node: &Node<'_>, file: &Path) -> Result<Option<Sheet>> {
        let Some(picture) = self.read_picture(node, file)? else {
            return Ok(None);
        };
        let tile_width = u32::from(node.required::<u16>("tilewidth")?);
        let tile_height = u32::from(node.required::<u16>("tileheight")?);
        let margin = u32::from(node.int::<u16>("margin")?.unwrap_or(0));
        let spacing = u32::from(node.int::<u16>("spacing")?.unwrap_or(0));
        if tile_width == 0 || tile_height == 0 {
            return Err(node.fault("the tileset's tiles have no size"));
        }
        // The picture decides, as in Tiled: `columns` and `tilecount` may be absent or out of date.
        let tiles_along = |picture_side: f64, tile_side: u32| {
            let room = (picture_side as u32 + spacing).saturating_sub(margin);
            room / (tile_side + spacing)
        };
        let columns = tiles_along(picture.source.size.x, tile_width);
        let rows = tiles_along(picture.source.size.y, tile_height);
        Ok(Some(Sheet {
            texture: picture.texture,
            tile_width,
            tile_height,
            margin,
            spacing,
            columns,
            count: columns * rows,
        }))
    }

    fn read_tile(&mut self, node: &Node<'_>, file: &Path, tile: &mut TileData) -> Result<()> {
        if let Some(mut picture) = self.read_picture(node, file)? {
            let whole = picture.source;
            let part = Rect {
                position: node.vector(["x", "y"], DVec2::zeros())?,
                size: node.vector(["width", "height"], whole.size)?,
            };
            picture.source = part.intersection(whole).unwrap_or(whole);
            tile.picture = Some(picture);
        }
        tile.class += &node.class();
        tile.properties.extend(properties::read(node, file)?);
        for frame in node.grandchildren("animation", "frame") {
            let id = frame.required("tileid")?;
            let milliseconds = frame.number("duration", 0.0)?;
            tile.frames.push(TileFrame {
                id,
                seconds: milliseconds / 1000.0,
            });
        }
        self.read_tile_shapes(node, file, tile)
    }

    fn read_tile_shapes(
        &mut self,
        node: &Node<'_>,
        file: &Path,
        tile: &mut TileData,
    ) -> Result<()> {
        let tile_surface = match DeclaredCollision::of(&tile.properties, &tile.class) {
            DeclaredCollision::On(surface) => surface,
            DeclaredCollision::Off | DeclaredCollision::Unset => Surface::Solid,
        };
        for object_node in node.grandchildren("objectgroup", "object") {
            let object = self.read_object(object_node, file, &[])?;
            let surface = match DeclaredCollision::of(&object.properties, &object.class) {
                DeclaredCollision::On(surface) => surface,
                DeclaredCollision::Unset => tile_surface,
                DeclaredCollision::Off => continue,
            };
            let pieces = outline::colliders(&object, DVec2::zeros(), surface);
            self.count_pieces(FLIPS * pieces.len(), node)?;
            tile.shapes.extend(pieces);
        }
        Ok(())
    }
}

fn object_alignment(tileset: &Node<'_>) -> DVec2 {
    let alignment = match tileset.get("objectalignment") {
        None | Some("unspecified") => "bottomleft",
        Some(alignment) => alignment,
    };
    let between = |low: &str, high: &str| {
        if alignment.contains(low) {
            0.0
        } else if alignment.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    vec2(between("left", "right"), between("top", "bottom"))
}
