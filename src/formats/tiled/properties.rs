//! Custom properties, and the ones that mean something for collision.

use std::path::Path;

use super::beside;
use super::tree::Node;
use crate::base::Result;
use crate::map::{Properties, Property};
use crate::physics::Surface;

/// The properties of `owner`, which stands in `file`.
pub(super) fn read(owner: &Node<'_>, file: &Path) -> Result<Properties> {
    let properties = owner
        .children("properties")
        .flat_map(|list| list.children("property"));
    properties
        .map(|property| Ok((property.string("name"), value_of(property, file)?)))
        .collect()
}

fn value_of(property: &Node<'_>, file: &Path) -> Result<Property> {
    // Text of several lines is the element's content.
    let text = property.get("value").unwrap_or(&property.text);
    Ok(match property.get("type").unwrap_or_default() {
        "bool" => Property::Bool(property.flag("value", false)),
        "int" => Property::Int(property.int("value")?.unwrap_or(0)),
        "float" if text.is_empty() => Property::Float(0.0),
        "float" => Property::Float(
            text.trim()
                .parse()
                .map_err(|_| property.fault(format!("`{text:.40}` is not a number")))?,
        ),
        "color" => Property::Color(property.color("value")?),
        "file" if text.is_empty() => Property::File(text.into()),
        "file" => Property::File(beside(file, text)),
        "object" => Property::Object(property.int("value")?.unwrap_or(0)),
        "class" => Property::Class {
            name: property.string("propertytype"),
            members: read(property, file)?,
        },
        "list" => Property::List(
            property
                .children
                .iter()
                .map(|item| value_of(item, file))
                .collect::<Result<_>>()?,
        ),
        _ => Property::String(text.to_owned()),
    })
}

/// About how many bytes a copy of `properties` takes.
pub(super) fn weight(properties: &Properties) -> usize {
    fn of(value: &Property) -> usize {
        2 * size_of::<Property>()
            + match value {
                Property::String(text) => text.len(),
                Property::File(name) => name.as_os_str().len(),
                Property::Class { name, members } => name.len() + weight(members),
                Property::List(items) => items.iter().map(of).sum(),
                _ => 0,
            }
    }
    properties
        .iter()
        .map(|(name, value)| name.len() + of(value))
        .sum()
}

/// A name with only its letters, in lower case: `One-Way` and `one_way` are the same word.
fn plain(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphabetic)
        .collect::<String>()
        .to_ascii_lowercase()
}

/// What properties and a class say of collision: `None` if nothing, `Some(None)` if it is switched off.
pub(super) fn declared_surface(properties: &Properties, class: &str) -> Option<Option<Surface>> {
    let says = |words: &[&str]| {
        let property = properties
            .iter()
            .find(|(name, _)| words.contains(&plain(name).as_str()));
        property
            .map(|(_, value)| value.is_true())
            .or(words.contains(&plain(class).as_str()).then_some(true))
    };
    if says(&["ladder"]) == Some(true) {
        Some(Some(Surface::Ladder))
    } else if says(&["oneway"]) == Some(true) {
        Some(Some(Surface::OneWay))
    } else {
        says(&["collides", "solid", "collision", "collidable"])
            .map(|collides| collides.then_some(Surface::Solid))
    }
}

/// Whether a layer's name is like `collision`: `Collisions`, `wall colliders`, but not `no collision`.
pub(super) fn names_collision(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    ["collision", "collide", "collidable"]
        .iter()
        .filter_map(|word| lower.find(word))
        .any(|at| {
            let before = name[..at].trim_end_matches(|letter: char| !letter.is_alphabetic());
            // The word before starts after a gap, or at a capital that follows a small letter.
            let last = before
                .rsplit(|letter: char| !letter.is_alphabetic())
                .next()
                .unwrap_or_default();
            !["no", "non", "not"]
                .iter()
                .any(|word| last.eq_ignore_ascii_case(word))
                && !["No", "Non", "Not"].iter().any(|word| last.ends_with(word))
        })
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
