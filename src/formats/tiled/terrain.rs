//! A tileset's terrain sets, in each form that Tiled has written them.

use std::array;

use rustc_hash::FxHashMap;

use super::tree::Node;
use crate::base::Result;
use crate::map::terrain::{
    NO_TERRAIN, Pattern, Terrain, TerrainId, TerrainSet, TerrainTile, Turns,
};

/// As in Tiled.
const MAX_TERRAINS: usize = 254;
/// The points that the corners of an old tile's `terrain` stand for, in the order of the file.
const OLD_CORNERS: [usize; 4] = [7, 1, 5, 3];

/// The sets of the `<tileset>`.
pub(super) fn read_sets(tileset: &Node<'_>) -> Result<Vec<TerrainSet>> {
    let mut sets = Vec::new();
    for node in listed(tileset, "wangsets", "wangset") {
        sets.push(read_set(node)?);
    }
    sets.extend(read_old_set(tileset)?);
    if sets.is_empty() {
        return Ok(sets);
    }
    let mut probabilities = FxHashMap::default();
    for tile in tileset.children("tile") {
        probabilities.insert(tile.required::<u32>("id")?, probability_of(tile)?);
    }
    for set in &mut sets {
        set.turns = read_turns(tileset);
        for tile in &mut set.tiles {
            tile.probability = probabilities.get(&tile.id).copied().unwrap_or(1.0);
        }
    }
    Ok(sets)
}

/// XML has an element around such a list, and JSON has none.
fn listed<'n, 'a>(
    parent: &'n Node<'a>,
    list: &'static str,
    item: &'static str,
) -> impl Iterator<Item = &'n Node<'a>> {
    parent
        .grandchildren(list, item)
        .chain(parent.children(item))
}

fn read_set(node: &Node<'_>) -> Result<TerrainSet> {
    // Before Tiled 1.5, sides and corners had a list of terrains each.
    let corner_start = node.children("wangedgecolor").count();
    let kinds = ["wangcolor", "wangedgecolor", "wangcornercolor"];
    let terrains = kinds.into_iter().flat_map(|kind| node.children(kind));
    let mut set = TerrainSet {
        name: node.string("name"),
        terrains: read_terrains(terrains, node)?,
        ..TerrainSet::default()
    };
    for tile in node.children("wangtile") {
        let Some(mut numbers) = parse_wang_id(tile.get("wangid").unwrap_or_default()) else {
            return Err(tile.fault("its `wangid` is not eight numbers"));
        };
        for corner in numbers.iter_mut().skip(1).step_by(2) {
            if *corner != 0 {
                *corner += corner_start;
            }
        }
        add_tile(&mut set, tile.required("tileid")?, numbers, tile)?;
    }
    let is_used = |first: usize| {
        let mut points = set
            .tiles
            .iter()
            .flat_map(|tile| tile.pattern[first..].iter().step_by(2));
        points.any(|&terrain| terrain != NO_TERRAIN)
    };
    (set.has_sides, set.has_corners) = match node.get("type") {
        Some("corner") => (false, true),
        Some("edge") => (true, false),
        _ => (is_used(0), is_used(1)),
    };
    clear_unused_points(&mut set);
    Ok(set)
}

/// Before Tiled 1.5 a tileset had one set of corners, and each tile named its own.
fn read_old_set(tileset: &Node<'_>) -> Result<Option<TerrainSet>> {
    let mut set = TerrainSet {
        name: "Terrains".to_owned(),
        has_corners: true,
        terrains: read_terrains(listed(tileset, "terraintypes", "terrain"), tileset)?,
        ..TerrainSet::default()
    };
    if set.terrains.is_empty() {
        return Ok(None);
    }
    for tile in tileset.children("tile") {
        let Some(corners) = tile.get("terrain") else {
            continue;
        };
        let mut numbers = [0; 8];
        for (point, index) in OLD_CORNERS.into_iter().zip(corners.split(',')) {
            // A corner with none is blank, or -1.
            numbers[point] = index
                .trim()
                .parse::<u16>()
                .map_or(0, |index| usize::from(index) + 1);
        }
        add_tile(&mut set, tile.required("id")?, numbers, tile)?;
    }
    Ok(Some(set))
}

fn read_terrains<'n, 'a: 'n>(
    nodes: impl Iterator<Item = &'n Node<'a>>,
    owner: &Node<'_>,
) -> Result<Vec<Terrain>> {
    let mut terrains = Vec::new();
    for node in nodes {
        if terrains.len() == MAX_TERRAINS {
            return Err(owner.fault(format!(
                "a set has more than the limit of {MAX_TERRAINS} terrains"
            )));
        }
        terrains.push(Terrain {
            name: node.string("name"),
            color: node.get("color").unwrap_or("#ff0000").to_owned(),
            probability: probability_of(node)?,
        });
    }
    Ok(terrains)
}

fn add_tile(set: &mut TerrainSet, id: u32, numbers: [usize; 8], node: &Node<'_>) -> Result<()> {
    if let Some(unknown) = numbers.iter().find(|&&number| number > set.terrains.len()) {
        return Err(node.fault(format!(
            "tile {id} has terrain {unknown}, which is not there"
        )));
    }
    set.tiles.push(TerrainTile {
        id,
        pattern: numbers.map(|number| number as TerrainId),
        probability: 1.0,
    });
    Ok(())
}

/// A set whose type was changed in the editor keeps marks that no longer count.
fn clear_unused_points(set: &mut TerrainSet) {
    let points = set.points();
    for tile in &mut set.tiles {
        let mut pattern = Pattern::default();
        for point in points.clone() {
            pattern[point] = tile.pattern[point];
        }
        tile.pattern = pattern;
    }
}

/// Eight numbers, or before Tiled 1.5 one hexadecimal digit for each, from the right.
fn parse_wang_id(text: &str) -> Option<[usize; 8]> {
    if let Some(digits) = text.strip_prefix("0x") {
        let all = u32::from_str_radix(digits, 16).ok()?;
        return Some(array::from_fn(|point| (all >> (4 * point)) as usize & 0xf));
    }
    let numbers = text
        .splitn(9, ',')
        .map(|number| number.trim().parse::<u16>().ok());
    let numbers: Vec<usize> = numbers
        .map(|number| number.map(usize::from))
        .collect::<Option<_>>()?;
    numbers.try_into().ok()
}

fn probability_of(node: &Node<'_>) -> Result<f64> {
    Ok(node.number("probability", 1.0)?.max(0.0))
}

fn read_turns(tileset: &Node<'_>) -> Turns {
    let Some(node) = tileset.child("transformations") else {
        return Turns::default();
    };
    Turns {
        horizontal: node.flag("hflip", false),
        vertical: node.flag("vflip", false),
        rotate: node.flag("rotate", false),
        prefers_unturned: node.flag("preferuntransformed", false),
    }
}
