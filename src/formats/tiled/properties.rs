//! Custom properties.

use std::path::Path;

use super::beside;
use super::tree::Node;
use crate::base::Result;
use crate::map::{Properties, Property};

/// The properties of `owner`, which stands in `file`.
pub(super) fn read(owner: &Node<'_>, file: &Path) -> Result<Properties> {
    let mut properties = Properties::new();
    for property in owner.grandchildren("properties", "property") {
        properties.insert(property.string("name"), read_value(property, file)?);
    }
    Ok(properties)
}

fn read_value(property: &Node<'_>, file: &Path) -> Result<Property> {
    // Text of several lines is the element's content.
    let text = property.get("value").unwrap_or(&property.text);
    let value = match property.get("type").unwrap_or_default() {
        "bool" => Property::Bool(property.flag("value", false)),
        "int" => Property::Int(property.int("value")?.unwrap_or(0)),
        "float" if text.is_empty() => Property::Float(0.0),
        "float" => match text.trim().parse() {
            Ok(number) => Property::Float(number),
            Err(_) => return Err(property.fault(format!("`{text:.40}` is not a number"))),
        },
        "color" => Property::Color(property.color("value")?),
        "file" if text.is_empty() => Property::File(text.into()),
        "file" => Property::File(beside(file, text)),
        "object" => Property::Object(property.int("value")?.unwrap_or(0)),
        "class" => Property::Class {
            // A project spells it with a capital.
            name: property.string("propertytype") + &property.string("propertyType"),
            members: read(property, file)?,
        },
        "list" => {
            let items = property.children.iter().map(|item| read_value(item, file));
            Property::List(items.collect::<Result<_>>()?)
        }
        _ => Property::String(text.to_owned()),
    };
    Ok(value)
}

/// About how many bytes a copy of `properties` takes.
pub(in crate::formats) fn byte_size(properties: &Properties) -> usize {
    properties
        .iter()
        .map(|(name, value)| name.len() + value_byte_size(value))
        .sum()
}

fn value_byte_size(value: &Property) -> usize {
    let content = match value {
        Property::String(text) => text.len(),
        Property::File(name) => name.as_os_str().len(),
        Property::Class { name, members } => name.len() + byte_size(members),
        Property::List(items) => items.iter().map(value_byte_size).sum(),
        _ => 0,
    };
    2 * size_of::<Property>() + content
}
