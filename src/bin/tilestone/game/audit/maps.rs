//! The audit of a map's objects and properties.

use std::collections::BTreeMap;
use std::path::Path;

use super::MAX_REPORTED;
use super::spelling::{hint, nearest};
use crate::game::sim::{SPAWN_WORDS, Species, is_from_tiled};
use tilestone::{
    Asset, Error, GameMap, Layer, LayerCollision, Loader, MapObject, ObjectShape, Properties,
    Result,
};

const LIFT_NUMBERS: [&str; 5] = ["dx", "dy", "period", "width", "height"];
const LIFT_SWITCHES: [&str; 1] = ["crushes"];
const MAP_NUMBERS: [&str; 1] = ["underground"];
const MAP_SWITCHES: [&str; 1] = ["lighting"];
/// As a class or a property, each of these makes an object collide. Only their letters count.
const COLLISION_WORDS: [&str; 6] = [
    "collides",
    "solid",
    "collision",
    "collidable",
    "oneway",
    "ladder",
];

/// Objects and properties that nothing reads.
pub struct MapAudit;

impl Asset for MapAudit {
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let map = loader.load::<GameMap>(name)?;
        let map = loader.get(map);
        let mut findings = judge_objects(map);
        // A Tiled map may have been made for another game too, whose properties are none of ours.
        let only_slips = is_from_tiled(map);
        for cause in judge_properties(
            &map.info().properties,
            &MAP_NUMBERS,
            &MAP_SWITCHES,
            only_slips,
        ) {
            findings.push(format!("the map: {cause}"));
        }
        for (lift, _) in map.find_objects("lift") {
            for cause in
                judge_properties(&lift.properties, &LIFT_NUMBERS, &LIFT_SWITCHES, only_slips)
            {
                findings.push(format!("a lift: {cause}"));
            }
        }
        findings.dedup();
        for cause in findings {
            loader.warn(Error::new(cause));
        }
        Ok(Self)
    }
}

/// One finding for each unknown class or name, however many objects have it.
fn judge_objects(map: &GameMap) -> Vec<String> {
    let known: Vec<&str> = SPAWN_WORDS
        .into_iter()
        .chain(Species::ALL.map(Species::name))
        .chain(["lift"])
        .collect();
    let mut first_of = BTreeMap::new();
    for layer in map.layers() {
        for object in layer.objects() {
            let is_read = known.iter().any(|word| object.is(word));
            let label = if object.class.is_empty() {
                &object.name
            } else {
                &object.class
            };
            if is_read
                || label.is_empty()
                || (is_from_tiled(map) && has_a_part_in_tiled(object, layer))
            {
                continue;
            }
            first_of
                .entry(label.as_str())
                .or_insert(object.bounds().shifted(layer.offset).center());
        }
    }
    let describe = |(label, center)| {
        let cell = map.cell_at(center);
        format!(
            "nothing reads the object `{label}` at cell {},{}{}",
            cell.x,
            cell.y,
            hint(label, known.clone())
        )
    };
    first_of
        .into_iter()
        .take(MAX_REPORTED)
        .map(describe)
        .collect()
}

/// Whether it is drawn or collides, whatever it is called.
fn has_a_part_in_tiled(object: &MapObject, layer: &Layer) -> bool {
    let is_collision_word = |word: &String| {
        let letters: String = word.chars().filter(char::is_ascii_alphabetic).collect();
        COLLISION_WORDS.contains(&letters.to_ascii_lowercase().as_str())
    };
    matches!(object.shape, ObjectShape::Tile(_))
        || matches!(layer.collision, LayerCollision::All(_))
        || is_collision_word(&object.class)
        || object.properties.keys().any(is_collision_word)
}

/// With `only_slips`, an unknown property counts only if it is nearly a known one.
fn judge_properties(
    properties: &Properties,
    numbers: &[&str],
    switches: &[&str],
    only_slips: bool,
) -> Vec<String> {
    let known = || numbers.iter().chain(switches).copied();
    let mut causes = Vec::new();
    for (name, value) in properties {
        if numbers.contains(&name.as_str()) {
            if value.as_f64().is_none() {
                causes.push(format!("`{name}` does nothing unless it is a number"));
            }
        } else if !switches.contains(&name.as_str())
            && (!only_slips || nearest(name, known()).is_some())
        {
            causes.push(format!(
                "nothing reads the property `{name}`{}",
                hint(name, known())
            ));
        }
    }
    causes
}
