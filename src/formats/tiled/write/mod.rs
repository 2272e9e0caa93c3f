//! Writes a map as a Tiled map.

mod catalog;
mod element;
mod layers;
mod objects;
mod properties;
mod tileset;

use std::path::{Path, PathBuf};

use self::catalog::Catalog;
use self::element::Element;
use self::layers::with_size;
use self::objects::Unclaimed;
use self::properties::References;
use crate::base::{Error, IVec2, Image, Result, disk, vec2};
use crate::formats::MAX_CELLS;
use crate::map::{CellRange, DrawOrder, GameMap, Orientation, Stagger};
use crate::resource::ResourceManager;

/// A picture's name has so many letters of its tileset's or its layer's.
const NAME_LETTERS: usize = 40;

impl GameMap {
    /// Writes the map as a `.tmx` file that Tiled draws the same, and that loads and collides the
    /// same here. Its pictures go into the folder `NAME-tiles` beside it, with their tints and trim
    /// painted in, so it needs no other file.
    ///
    /// # Errors
    /// If a file cannot be written, or the map has what Tiled has not: cells that are no whole
    /// number of pixels, or tiles that are turned, other than hexagons by sixths of a circle.
    pub fn write_tiled(&self, resources: &ResourceManager, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let files = Writer::new(self, resources, path).into_files();
        for (name, bytes) in files.map_err(|error| error.in_file(path))? {
            disk::write_whole(&name, &bytes).map_err(|error| error.in_file(&name))?;
        }
        Ok(())
    }
}

/// Each kind of element adds the methods that write it, in its own file.
struct Writer<'a> {
    map: &'a GameMap,
    resources: &'a ResourceManager,
    path: &'a Path,
    /// `None` for a map that must be written as an infinite one.
    finite_bounds: Option<CellRange>,
    references: References<'a>,
    unclaimed: Unclaimed<'a>,
    layer_count: usize,
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl<'a> Writer<'a> {
    fn new(map: &'a GameMap, resources: &'a ResourceManager, path: &'a Path) -> Self {
        let is_finite = |bounds: &CellRange| {
            let cells = bounds.size().cast::<f64>().product() * map.layers().len() as f64;
            bounds.min == vec2(0, 0) && !bounds.is_empty() && cells <= MAX_CELLS as f64
        };
        Self {
            map,
            resources,
            path,
            finite_bounds: map.bounds().filter(is_finite),
            references: References::new(map, path.parent().unwrap_or(path)),
            unclaimed: Unclaimed::new(map),
            layer_count: 0,
            files: Vec::new(),
        }
    }

    /// The pictures, and last the map that names them.
    fn into_files(mut self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut root = self.map_element()?;
        let catalog = Catalog::new(self.map, self.resources)?;
        for set in &catalog.sets {
            root.children.push(self.tileset(set)?);
        }
        root.children.extend(self.layers(&catalog)?);
        let root = root
            .with("nextlayerid", self.layer_count + 1)
            .with("nextobjectid", self.references.next_id);
        self.files.push((self.path.to_owned(), root.to_file()?));
        Ok(self.files)
    }

    fn map_element(&self) -> Result<Element> {
        let tile_size = self.map.tile_size();
        if tile_size.iter().any(|side| side.fract() != 0.0) {
            return Err(Error::new("Tiled's cells are a whole number of pixels"));
        }
        let info = self.map.info();
        let first_layer = self.map.layers().first();
        let order = first_layer
            .map(|layer| layer.draw_order)
            .unwrap_or_default();
        let root = with_grid(
            Element::new("map").with("version", "1.10"),
            self.map.orientation(),
        );
        let mut root = with_size(root, self.declared_size())
            .with("tilewidth", tile_size.x)
            .with("tileheight", tile_size.y)
            .with("renderorder", render_order(order))
            .with("infinite", u8::from(self.finite_bounds.is_none()))
            .unless("class", info.class.as_str(), "")
            .with_vector(
                ["parallaxoriginx", "parallaxoriginy"],
                -info.parallax_origin,
                0.0,
            );
        if let Some(color) = info.background {
            root = root.with_color("backgroundcolor", color);
        }
        Ok(root.with_children(self.references.properties(&info.properties)))
    }

    /// An infinite map has a size too. Its height places an isometric grid.
    fn declared_size(&self) -> IVec2 {
        match (self.finite_bounds, self.map.orientation()) {
            (Some(bounds), _) => bounds.size(),
            (None, Orientation::Isometric { origin }) => {
                let rows = (origin * 2.0 / self.map.tile_size().x).ceil();
                IVec2::repeat((rows as i32).max(0))
            }
            (None, _) => vec2(1, 1),
        }
    }

    /// Adds a file for `image`, and gives the `<image>` that names it.
    fn add_picture(&mut self, name: &str, image: &Image) -> Result<Element> {
        let letters = name.chars().filter(char::is_ascii_alphanumeric);
        let letters: String = letters.take(NAME_LETTERS).collect();
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let source = format!("{stem}-tiles/{letters}-{}.png", self.files.len() + 1);
        self.files
            .push((self.path.with_file_name(&source), image.to_png()?));
        let element = Element::new("image").with("source", source);
        Ok(element
            .with("width", image.width())
            .with("height", image.height()))
    }
}

fn with_grid(root: Element, orientation: Orientation) -> Element {
    let with_stagger = |root: Element, stagger: Stagger| {
        let (axis, index) = match stagger {
            Stagger::OddRows => ("y", "odd"),
            Stagger::EvenRows => ("y", "even"),
            Stagger::OddColumns => ("x", "odd"),
            Stagger::EvenColumns => ("x", "even"),
        };
        root.with("staggeraxis", axis).with("staggerindex", index)
    };
    match orientation {
        Orientation::Orthogonal => root.with("orientation", "orthogonal"),
        Orientation::Isometric { .. } => root.with("orientation", "isometric"),
        Orientation::Staggered(stagger) => {
            with_stagger(root.with("orientation", "staggered"), stagger)
        }
        Orientation::Hexagonal { stagger, side } => {
            with_stagger(root.with("orientation", "hexagonal"), stagger)
                .with("hexsidelength", side.round())
        }
        Orientation::Oblique { skew } => {
            root.with("orientation", "oblique")
                .with_vector(["skewx", "skewy"], skew, 0.0)
        }
    }
}

fn render_order(order: DrawOrder) -> String {
    let across = if order.leftward { "left" } else { "right" };
    let down = if order.upward { "up" } else { "down" };
    format!("{across}-{down}")
}
