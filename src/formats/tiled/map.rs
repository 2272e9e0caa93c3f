//! The `<map>` element: its grid, its bounds and what it says of itself.

use std::path::Path;

use super::reader::Reader;
use super::tree::Node;
use super::{check_kind, grid};
use crate::base::{DVec2, Result};
use crate::map::grid::ALL_CELLS;
use crate::map::{CellRange, DrawOrder, GameMap, Layer};
use crate::resource::Loader;

/// Reads the map whose root is `root`, with all that it refers to.
pub(super) fn read(root: &Node<'_>, file: &Path, loader: &mut Loader<'_>) -> Result<GameMap> {
    check_kind(root, "map")?;
    let mut reader = Reader::new(loader, file, grid::read_empty_map(root)?);
    reader.is_infinite = root.flag("infinite", false);
    let declared_bounds = declared_bounds(root, reader.is_infinite)?;

    let gids = reader.read_gid_ranges(root, file)?;
    let mut outermost_group = Layer::new("");
    outermost_group.draw_order = draw_order(root);
    reader.add_layers(root, &outermost_group, file, &gids)?;
    reader.add_unused_blocks()?;
    read_info(root, &mut reader)?;

    let bounds = if reader.is_infinite && !reader.extent.is_empty() {
        reader.extent
    } else {
        declared_bounds
    };
    let mut map = reader.map;
    map.set_bounds(if bounds.is_empty() {
        None
    } else {
        Some(bounds)
    });
    map.set_colliders(reader.colliders);

    let path = loader.path_of(file);
    for warning in &mut map.info_mut().warnings {
        *warning = format!("{}: {warning}", path.display());
    }
    Ok(map)
}

fn declared_bounds(root: &Node<'_>, is_infinite: bool) -> Result<CellRange> {
    let width = root.int("width")?.unwrap_or(0);
    let height = root.int("height")?.unwrap_or(0);
    let bounds = CellRange::new(0, 0, width, height);
    let size = bounds.max;
    let limit = ALL_CELLS.max.x;
    if !is_infinite && (bounds.is_empty() || size.max() > limit) {
        return Err(root.fault(format!(
            "the map is {}x{} tiles: a side is from 1 to the limit of {limit}",
            size.x, size.y
        )));
    }
    Ok(bounds)
}

fn draw_order(root: &Node<'_>) -> DrawOrder {
    let order = root.get("renderorder").unwrap_or_default();
    DrawOrder {
        leftward: order.starts_with("left"),
        upward: order.ends_with("up"),
    }
}

fn read_info(root: &Node<'_>, reader: &mut Reader<'_, '_>) -> Result<()> {
    let properties = reader.read_properties(root, reader.file)?;
    let origin = root.vector(["parallaxoriginx", "parallaxoriginy"], DVec2::zeros())?;
    let info = reader.map.info_mut();
    info.class = root.class();
    info.background = root.color("backgroundcolor")?;
    info.properties = properties;
    // The editor adds it to the view's centre, whatever its manual says.
    info.parallax_origin = DVec2::zeros() - origin;
    Ok(())
}
