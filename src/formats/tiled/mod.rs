//! Orthogonal maps from the Tiled editor, in XML or JSON.

mod cells;
mod json;
mod layers;
mod object;
mod outline;
mod properties;
mod tileset;
mod tree;
mod xml;
mod xml_syntax;

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use tree::Node;

use crate::base::{Error, Handle, Rect, Result, Texture2D, vec2};
use crate::map::{CellRange, DrawOrder, Flip, GameMap, Layer, Tile};
use crate::physics::Collider;
use crate::resource::{Asset, Loader, clean_name, decode_text};

/// The top four bits of a global tile id are flags.
const ID_MASK: u32 = 0x0fff_ffff;
const MAX_FILE_DEPTH: usize = 8;
/// Convex collision pieces in a map; a tile's count once for each flip.
const MAX_PIECES: usize = 1_000_000;

/// Where a tileset's global ids start. A template numbers them apart from its map.
#[derive(Clone, Copy)]
struct GidRange {
    first: u32,
    tileset: usize,
}

impl GidRange {
    /// The tileset of a global id, and the tile's id in it. `ranges` are sorted.
    fn find(ranges: &[Self], gid: u32) -> Option<(usize, u32)> {
        let range =
            ranges[..ranges.partition_point(|range| range.first <= gid & ID_MASK)].last()?;
        Some((range.tileset, (gid & ID_MASK) - range.first))
    }
}

/// The state of reading one map with all that it refers to.
struct Reader<'a, 'b> {
    loader: &'a mut Loader<'b>,
    map: GameMap,
    is_infinite: bool,
    tilesets: Vec<tileset::Tileset>,
    tileset_names: FxHashSet<String>,
    external_tilesets: FxHashMap<PathBuf, usize>,
    templates: FxHashMap<PathBuf, Option<object::Draft>>,
    images: FxHashMap<String, (Handle<Texture2D>, Rect)>,
    colliders: Vec<Collider>,
    /// All the cells that layers have data for.
    extent: CellRange,
    // What has been spent so far, against the limits.
    cells: u64,
    chunks: usize,
    pixels: u64,
    pieces: usize,
    copied_bytes: usize,
    file_depth: usize,
}

pub(super) fn load_map(name: &Path, text: &str, loader: &mut Loader<'_>) -> Result<GameMap> {
    let root = Node::parse(text)?;
    expect(&root, "map")?;
    read_map(&root, name, loader)
}

fn read_map(root: &Node<'_>, name: &Path, loader: &mut Loader<'_>) -> Result<GameMap> {
    if let Some(orientation) = root
        .get("orientation")
        .filter(|orientation| *orientation != "orthogonal")
    {
        return Err(root.fault(format!(
            "the map's orientation is {orientation}: only orthogonal maps are supported"
        )));
    }
    let tile_size = vec2(
        root.required::<u16>("tilewidth")?,
        root.required("tileheight")?,
    );
    if tile_size.min() == 0 {
        return Err(root.fault("the map's tiles have no size"));
    }
    let mut reader = Reader::new(loader, GameMap::new(tile_size.cast()));
    reader.is_infinite = root.flag("infinite", false);
    let declared = CellRange::new(
        0,
        0,
        root.int("width")?.unwrap_or(0),
        root.int("height")?.unwrap_or(0),
    );
    if !reader.is_infinite
        && (declared.is_empty() || declared.max.max() > crate::map::grid::ALL_CELLS.max.x)
    {
        let (size, limit) = (declared.max, crate::map::grid::ALL_CELLS.max.x);
        return Err(root.fault(format!(
            "the map is {}x{} tiles: a side is from 1 to the limit of {limit}",
            size.x, size.y
        )));
    }
    let gids = reader.gid_ranges(root, name)?;
    let order = root.get("renderorder").unwrap_or_default();
    let mut top = Layer::new("");
    top.draw_order = DrawOrder {
        leftward: order.starts_with("left"),
        upward: order.ends_with("up"),
    };
    reader.layers(root, &top, name, &gids)?;
    reader.add_unused_blocks()?;

    let Reader {
        mut map,
        colliders,
        extent,
        is_infinite,
        ..
    } = reader;
    map.set_bounds(
        Some(if is_infinite && !extent.is_empty() {
            extent
        } else {
            declared
        })
        .filter(|bounds| !bounds.is_empty()),
    );
    map.set_colliders(colliders);
    let (info, file) = (map.info_mut(), loader.path_of(name));
    info.warnings
        .iter_mut()
        .for_each(|warning| *warning = format!("{}: {warning}", file.display()));
    (info.class, info.background, info.properties) = (
        root.class(),
        root.color("backgroundcolor")?,
        properties::read(root, name)?,
    );
    info.parallax_origin = vec2(
        root.number("parallaxoriginx", 0.0)?,
        root.number("parallaxoriginy", 0.0)?,
    );
    Ok(map)
}

/// Any one of Tiled's files, read only to see that it is sound: a map, a tileset or a template.
#[derive(Clone, Debug)]
pub struct TiledFile {
    /// What would not be drawn as Tiled draws it.
    pub warnings: Vec<String>,
}

impl Asset for TiledFile {
    const EXTENSIONS: &'static [&'static str] = &["tmx", "tsx", "tx", "tmj", "tsj", "tj", "json"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let bytes = loader.read(name)?;
        let parsed = Self::parse(name, &decode_text(&bytes), loader);
        parsed.map_err(|error| super::foreign_map::refuse(&bytes).unwrap_or(error))
    }
}

impl TiledFile {
    fn parse(name: &Path, text: &str, loader: &mut Loader<'_>) -> Result<Self> {
        let root = Node::parse(text)?;
        let mut reader = Reader::new(loader, GameMap::new(vec2(16.0, 16.0)));
        match root.name {
            "tileset" => _ = reader.read_tileset(&root, name)?,
            "template" => _ = reader.read_template(&root, name)?,
            _ => {
                reader.map =
                    expect(&root, "map").and_then(|()| read_map(&root, name, reader.loader))?
            }
        }
        Ok(Self {
            warnings: reader.map.info().warnings.clone(),
        })
    }
}

impl<'a, 'b> Reader<'a, 'b> {
    fn new(loader: &'a mut Loader<'b>, map: GameMap) -> Self {
        Self {
            loader,
            map,
            is_infinite: false,
            tilesets: Vec::new(),
            tileset_names: FxHashSet::default(),
            external_tilesets: FxHashMap::default(),
            templates: FxHashMap::default(),
            images: FxHashMap::default(),
            colliders: Vec::new(),
            extent: CellRange::default(),
            cells: 0,
            chunks: 0,
            pixels: 0,
            pieces: 0,
            copied_bytes: 0,
            file_depth: 0,
        }
    }

    /// Reads another file, whose root must be a `kind`, and puts its faults down to it.
    fn read_file<T>(
        &mut self,
        name: &Path,
        kind: &str,
        read: impl FnOnce(&mut Self, &Node<'_>) -> Result<T>,
    ) -> Result<T> {
        let text = self.loader.read_text(name)?;
        self.file_depth += 1;
        let outcome = Node::parse(&text).and_then(|root| {
            expect(&root, kind)?;
            if self.file_depth > MAX_FILE_DEPTH {
                return Err(root.fault(format!(
                    "files name each other deeper than the limit of {MAX_FILE_DEPTH}"
                )));
            }
            read(self, &root)
        });
        self.file_depth -= 1;
        outcome.map_err(|error| error.in_file(self.loader.path_of(name)))
    }

    fn gid_ranges(&mut self, root: &Node<'_>, file: &Path) -> Result<Vec<GidRange>> {
        let ranges = root.children("tileset").map(|node| {
            Ok(GidRange {
                first: node.int("firstgid")?.unwrap_or(1),
                tileset: self.tileset(node, file)?,
            })
        });
        let mut ranges: Vec<GidRange> = ranges.collect::<Result<_>>()?;
        ranges.sort_by_key(|range| range.first);
        Ok(ranges)
    }

    #[inline]
    fn tile(&mut self, gid: u32, gids: &[GidRange]) -> Result<Tile> {
        if gid & ID_MASK == 0 {
            return Ok(Tile::default());
        }
        let block =
            GidRange::find(gids, gid).map_or(Ok(None), |(tileset, id)| self.block(tileset, id))?;
        let block = block.ok_or_else(|| {
            Error::new(format!(
                "tile id {} is in none of the tilesets",
                gid & ID_MASK
            ))
        })?;
        Ok(Tile {
            block,
            flip: Flip::from_bits((gid >> 29) as u8),
        })
    }

    /// Lets a game place tiles that the map does not use yet, as far as there is room for them.
    fn add_unused_blocks(&mut self) -> Result<()> {
        let ids: Vec<_> = self.tilesets.iter().map(tileset::Tileset::ids).collect();
        let all = ids
            .into_iter()
            .enumerate()
            .flat_map(|(tileset, ids)| ids.map(move |id| (tileset, id)));
        let room = usize::from(u16::MAX) - self.map.blocks().count();
        all.take(room)
            .try_for_each(|(tileset, id)| self.block(tileset, id).map(drop))
    }

    fn count_pieces(&mut self, count: usize, node: &Node<'_>) -> Result<()> {
        self.pieces += count;
        if self.pieces > MAX_PIECES {
            Err(node.fault(format!(
                "collision shapes have more than the limit of {MAX_PIECES} pieces"
            )))
        } else {
            Ok(())
        }
    }

    fn warn(&mut self, warning: String) {
        let warnings = &mut self.map.info_mut().warnings;
        if !warnings.contains(&warning) && warnings.len() < super::MAX_FAULTS {
            warnings.push(warning);
        }
    }
}

fn expect(root: &Node<'_>, kind: &str) -> Result<()> {
    match root.name {
        name if name == kind => Ok(()),
        name @ ("map" | "tileset" | "template") => {
            Err(root.fault(format!("this is a Tiled {name}, not a {kind}")))
        }
        _ => Err(root.fault(format!("this is not a Tiled {kind}"))),
    }
}

/// The name of a file that `file` refers to by a relative path.
fn beside(file: &Path, relative: &str) -> PathBuf {
    clean_name(
        &file
            .parent()
            .unwrap_or(file)
            .join(clean_name(Path::new(relative))),
    )
}
