//! What properties, classes and names say of collision.

use super::outline;
use crate::base::DVec2;
use crate::map::{
    BlockShape, GameMap, Layer, LayerCollision, MapObject, ObjectShape, Properties, Property, Tile,
};
use crate::physics::{Collider, Surface};

/// The properties and classes that make something solid.
const SOLID_WORDS: [&str; 4] = ["collides", "solid", "collision", "collidable"];
/// The words that make a layer solid when they are in its name.
const LAYER_NAME_WORDS: [&str; 3] = ["collision", "collide", "collidable"];
/// Each of an object's pieces has a copy of its names, so a longer one is left out.
const MAX_NAME_BYTES: usize = 128;
/// A layer with this property collides by its tiles, whatever its name, group or parallax.
pub(super) const BY_TILE: &str = "collides_by_tile";
const NEGATIONS: [&str; 3] = ["No", "Non", "Not"];

/// What the properties and the class of a tile, an object or a layer say of its collision.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DeclaredCollision {
    Unset,
    Off,
    On(Surface),
}

impl DeclaredCollision {
    pub fn of(properties: &Properties, class: &str) -> Self {
        if find_switch(&["ladder"], properties, class) == Some(true) {
            return Self::On(Surface::Ladder);
        }
        if find_switch(&["oneway"], properties, class) == Some(true) {
            return Self::On(Surface::OneWay);
        }
        match find_switch(&SOLID_WORDS, properties, class) {
            Some(true) => Self::On(Surface::Solid),
            Some(false) => Self::Off,
            None => Self::Unset,
        }
    }

    /// Changes `properties` to say this, unless they do. Only a class cannot be unsaid, so where it
    /// speaks, `Unset` is written as `Off`.
    pub fn write_to(self, properties: &mut Properties, class: &str) {
        if Self::of(properties, class) == self {
            return;
        }
        properties.retain(|name, _| {
            let word = letters_of(name);
            !SOLID_WORDS.contains(&word.as_str()) && word != "ladder" && word != "oneway"
        });
        let switches = [
            ("ladder", Surface::Ladder),
            ("one_way", Surface::OneWay),
            ("collides", Surface::Solid),
        ];
        for (name, surface) in switches {
            let is_on = self == Self::On(surface);
            let says_on = Self::of(properties, class) == Self::On(surface);
            let denies = self == Self::Off && surface == Surface::Solid;
            if is_on != says_on || denies {
                properties.insert(name.to_owned(), Property::Bool(is_on));
            }
        }
    }
}

/// The value of the first property that is named one of `words`. Without one, a class of that name
/// counts as true.
fn find_switch(words: &[&str], properties: &Properties, class: &str) -> Option<bool> {
    let is_one_of_them = |name: &str| words.contains(&letters_of(name).as_str());
    for (name, value) in properties {
        if is_one_of_them(name) {
            return Some(value.is_true());
        }
    }
    is_one_of_them(class).then_some(true)
}

/// A name with only its letters, in lower case: `One-Way` and `one_way` are the same word.
fn letters_of(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphabetic)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

/// How `layer`, which is in `group`, collides.
pub(super) fn of_layer(layer: &Layer, group: &Layer) -> LayerCollision {
    if layer
        .properties()
        .get(BY_TILE)
        .is_some_and(Property::is_true)
    {
        return LayerCollision::Blocks;
    }
    match DeclaredCollision::of(layer.properties(), &layer.class) {
        DeclaredCollision::On(surface) => LayerCollision::All(surface),
        DeclaredCollision::Off => LayerCollision::None,
        DeclaredCollision::Unset if names_collision(&layer.name) => {
            LayerCollision::All(Surface::Solid)
        }
        // A backdrop's tiles are not where they seem to be.
        DeclaredCollision::Unset if layer.parallax != DVec2::repeat(1.0) => LayerCollision::None,
        DeclaredCollision::Unset => group.collision,
    }
}

/// Whether a layer's name is like `collision`: `Collisions`, `wall colliders`, but not
/// `no collision`.
fn names_collision(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    LAYER_NAME_WORDS
        .iter()
        .filter_map(|word| lower.find(word))
        .any(|start| !ends_with_negation(&name[..start]))
}

/// The last word starts after a gap, or at a capital that follows a small letter.
fn ends_with_negation(text: &str) -> bool {
    let is_gap = |letter: char| !letter.is_alphabetic();
    let words = text.trim_end_matches(is_gap);
    let last = words.rsplit(is_gap).next().unwrap_or_default();
    NEGATIONS
        .iter()
        .any(|negation| last.eq_ignore_ascii_case(negation) || last.ends_with(negation))
}

/// The colliders of `object`, which is in `layer`.
pub(super) fn of_object(object: &MapObject, layer: &Layer, map: &GameMap) -> Vec<Collider> {
    let mut names = vec![&object.name, &object.class, &layer.name, &layer.class];
    if let ObjectShape::Tile(tile) = object.shape {
        names.push(&map.block(tile.block).class);
    }
    names.retain(|name| !name.is_empty() && name.len() <= MAX_NAME_BYTES);
    let with_names = |collider: Collider| names.iter().copied().fold(collider, Collider::named);
    shapes_of(object, layer, map)
        .into_iter()
        .map(with_names)
        .collect()
}

fn shapes_of(object: &MapObject, layer: &Layer, map: &GameMap) -> Vec<Collider> {
    if object.is("spawn") || object.is("player") {
        return Vec::new();
    }
    let declared = DeclaredCollision::of(&object.properties, &object.class);
    let surface = match (declared, layer.collision) {
        (DeclaredCollision::On(surface), _) => Some(surface),
        (_, LayerCollision::None) => return Vec::new(),
        (DeclaredCollision::Unset, LayerCollision::All(surface)) => Some(surface),
        _ => None,
    };
    if let ObjectShape::Tile(tile) = object.shape
        && matches!(map.block(tile.block).shape, BlockShape::Pieces(_))
    {
        return tile_pieces(object, tile, layer.offset, map);
    }
    match surface {
        Some(surface) => outline::colliders(object, layer.offset, surface),
        None => Vec::new(),
    }
}

/// The shapes of a tile, stretched and turned with the object that shows it, and moved by `offset`.
fn tile_pieces(object: &MapObject, tile: Tile, offset: DVec2, map: &GameMap) -> Vec<Collider> {
    let block = map.block(tile.block);
    let area = block.flipped_area(map.tile_size(), tile.flip);
    let to_map = |point: DVec2| {
        let fraction = (point - area.position).component_div(&area.size);
        offset + object.to_map(fraction.component_mul(&object.size))
    };
    let pieces = block.pieces(map.tile_size(), tile.flip);
    pieces
        .iter()
        .filter_map(|piece| piece.mapped(to_map))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_word_denies_collision() {
        let colliding = [
            "Collisions",
            "wall_colliders",
            "Volcano collision",
            "CannonCollision",
            "CASINO COLLISION",
        ];
        assert_eq!(colliding.map(names_collision), [true; 5]);
        let others = [
            "no collision",
            "NOCOLLISION",
            "Non-Collidable",
            "decorNoCollision",
            "trees",
        ];
        assert_eq!(others.map(names_collision), [false; 5]);
    }
}
