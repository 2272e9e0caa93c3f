//! A map's grid, and where objects lie on it.

use super::outline;
use super::tree::Node;
use crate::base::{DVec2, Result, vec2};
use crate::map::{GameMap, Lattice, MapObject, ObjectShape, Orientation, Slanted, Stagger};

/// An empty map with the grid that `root` describes.
pub(super) fn read_empty_map(root: &Node<'_>) -> Result<GameMap> {
    let width: u16 = root.required("tilewidth")?;
    let height: u16 = root.required("tileheight")?;
    if width == 0 || height == 0 {
        return Err(root.fault("the map's tiles have no size"));
    }
    let tile_size = vec2(f64::from(width), f64::from(height));
    let orientation = read_orientation(root, tile_size)?;
    GameMap::checked(drawn_size(tile_size, orientation), orientation)
        .map_err(|error| root.fault(error))
}

fn read_orientation(root: &Node<'_>, tile_size: DVec2) -> Result<Orientation> {
    Ok(match root.get("orientation").unwrap_or("orthogonal") {
        "orthogonal" => Orientation::Orthogonal,
        "isometric" => Orientation::Isometric {
            origin: (root.number("height", 0.0)? * tile_size.x / 2.0).floor(),
        },
        "staggered" => Orientation::Staggered(read_stagger(root)),
        "hexagonal" => Orientation::Hexagonal {
            stagger: read_stagger(root),
            side: root.number("hexsidelength", 0.0)?,
        },
        "oblique" => Orientation::Oblique {
            skew: root.vector(["skewx", "skewy"], DVec2::zeros())?,
        },
        other => return Err(root.fault(format!("the orientation `{other:.40}` is unknown"))),
    })
}

fn read_stagger(root: &Node<'_>) -> Stagger {
    match (root.get("staggeraxis"), root.get("staggerindex")) {
        (Some("x"), Some("even")) => Stagger::EvenColumns,
        (Some("x"), _) => Stagger::OddColumns,
        (_, Some("even")) => Stagger::EvenRows,
        _ => Stagger::OddRows,
    }
}

/// Tiled keeps the corners of staggered cells on whole pixels, so such a cell may lose one.
fn drawn_size(tile_size: DVec2, orientation: Orientation) -> DVec2 {
    let sides = match orientation {
        Orientation::Staggered(_) => DVec2::zeros(),
        Orientation::Hexagonal { stagger, side } => match stagger {
            Stagger::OddRows | Stagger::EvenRows => vec2(0.0, side),
            Stagger::OddColumns | Stagger::EvenColumns => vec2(side, 0.0),
        },
        _ => return tile_size,
    };
    let tips = ((tile_size - sides) / 2.0).map(f64::floor);
    sides + tips * 2.0
}

/// On a slanted grid, a file measures objects along the grid's lines rather than on the screen.
pub(super) struct Projection {
    grid: Slanted,
    /// The file's units in a cell.
    cell_size: DVec2,
}

impl Projection {
    /// `None` where the file's places are the world's.
    pub fn of_map(map: &GameMap) -> Option<Self> {
        let Lattice::Slanted(grid) = map.lattice() else {
            return None;
        };
        let cell_size = match map.orientation() {
            Orientation::Isometric { .. } => DVec2::repeat(map.tile_size().y),
            _ => map.tile_size(),
        };
        let grid = grid.clone();
        Some(Self { grid, cell_size })
    }

    /// That of the collision shapes of an isometric tileset, with the size of its grid.
    pub fn of_tileset(tileset: &Node<'_>) -> Result<Option<(Self, DVec2)>> {
        let is_isometric = |grid: &&Node<'_>| grid.get("orientation") == Some("isometric");
        let Some(node) = tileset.child("grid").filter(is_isometric) else {
            return Ok(None);
        };
        let size = node.vector(["width", "height"], DVec2::zeros())?;
        let grid = Slanted::isometric(size, (size.x / 2.0).floor());
        let projection = Self {
            grid: grid.map_err(|_| node.fault("the tileset's grid has no size"))?,
            cell_size: DVec2::repeat(size.y),
        };
        Ok(Some((projection, size)))
    }

    /// Moves an object into the world. An area is slanted with the grid, and so becomes a polygon.
    pub fn apply(&self, object: &mut MapObject) {
        let start = object.position;
        object.position = self.to_world(start);
        outline::make_polygon(object);
        if let ObjectShape::Polygon(points) | ObjectShape::Polyline(points) = &mut object.shape {
            for point in points {
                *point = self.to_world(start + *point) - object.position;
            }
        }
    }

    /// The opposite of [`apply`](Self::apply).
    pub fn undo(&self, object: &mut MapObject) {
        let start = object.position;
        object.position = self.to_file(start);
        outline::make_polygon(object);
        if let ObjectShape::Polygon(points) | ObjectShape::Polyline(points) = &mut object.shape {
            for point in points {
                *point = self.to_file(start + *point) - object.position;
            }
        }
    }

    fn to_file(&self, point: DVec2) -> DVec2 {
        self.grid.to_cells(point).component_mul(&self.cell_size)
    }

    fn to_world(&self, point: DVec2) -> DVec2 {
        self.grid.to_world(point.component_div(&self.cell_size))
    }
}
