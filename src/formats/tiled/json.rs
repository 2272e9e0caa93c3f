//! Tiled's JSON files, as the tree that their XML would give.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::json_reshape::reshape;
use super::tree::{MAX_NODES, Node, Source};
use crate::base::{Error, Result};
use crate::formats::json::parse_json;

/// The keys whose objects become child elements of the same name.
const CHILD_OBJECTS: [&str; 7] = [
    "object",
    "tileset",
    "objectgroup",
    "tileoffset",
    "text",
    "grid",
    "transformations",
];

pub(super) type Fields<'a> = BTreeMap<Cow<'a, str>, &'a RawValue>;

pub(super) fn parse(source: Source<'_>) -> Result<Node<'_>> {
    let root: &RawValue = parse_json(source.text)?;
    TreeBuilder { source }.element("", root, 0)
}

/// In its methods, `depth` is that of the node being made.
struct TreeBuilder<'a> {
    source: Source<'a>,
}

impl<'a> TreeBuilder<'a> {
    /// The JSON object `value` as the element `name`; an empty name stands for the file's root.
    fn element(&mut self, name: &'a str, value: &'a RawValue, depth: usize) -> Result<Node<'a>> {
        let mut node = self.new_node(name, value, depth)?;
        let fields: Fields<'a> = self.read(value, "an object")?;
        for (key, &value) in &fields {
            if value.get() != "null" {
                self.add_field(&mut node, key.clone(), value, &fields, depth + 1)?;
            }
        }
        reshape(&mut node, &fields);
        Ok(node)
    }

    /// Adds one of the `fields` of `parent` to it: as its text, as children or as an attribute.
    fn add_field(
        &mut self,
        parent: &mut Node<'a>,
        key: Cow<'a, str>,
        value: &'a RawValue,
        fields: &Fields<'a>,
        depth: usize,
    ) -> Result<()> {
        match key.as_ref() {
            "data" if is_list(value) => parent.text = value.get().trim_matches(['[', ']']).into(),
            "data" => parent.text = self.scalar(value)?,
            "properties" | "members" => {
                let types = fields.get("propertytypes").copied();
                parent.children.push(self.properties(value, types, depth)?);
            }
            "wangid" | "terrain" if is_list(value) => {
                let numbers = value.get().trim_matches(['[', ']']);
                parent.attributes.push((key, numbers.into()));
            }
            "polygon" => self.add_outline(parent, "polygon", value, depth)?,
            "polyline" => self.add_outline(parent, "polyline", value, depth)?,
            "tiles" | "tileproperties" if is_object(value) => {
                self.add_keyed_tiles(parent, &key, value, depth)?;
            }
            _ if is_list(value) => {
                if let Some(name) = item_name(&key) {
                    for item in self.list(value)? {
                        parent.children.push(self.element(name, item, depth)?);
                    }
                }
            }
            _ if is_object(value) => {
                if let Some(name) = CHILD_OBJECTS.into_iter().find(|&name| name == key) {
                    parent.children.push(self.element(name, value, depth)?);
                }
            }
            _ => parent.attributes.push((key, self.scalar(value)?)),
        }
        Ok(())
    }

    /// XML has a polygon's or a polyline's points in one attribute.
    fn add_outline(
        &mut self,
        parent: &mut Node<'a>,
        name: &'a str,
        points: &'a RawValue,
        depth: usize,
    ) -> Result<()> {
        let mut pairs = String::new();
        for point in self.list(points)? {
            let point = self.element("point", point, depth)?;
            pairs += &format!("{},{} ", point.string("x"), point.string("y"));
        }
        let mut outline = parent.new_here(name);
        outline.set("points", pairs);
        parent.children.push(outline);
        Ok(())
    }

    /// Before Tiled 1.2, tiles and their properties were objects keyed by id.
    fn add_keyed_tiles(
        &mut self,
        tileset: &mut Node<'a>,
        key: &str,
        tiles: &'a RawValue,
        depth: usize,
    ) -> Result<()> {
        let tiles: Fields<'a> = self.read(tiles, "an object")?;
        for (id, value) in tiles {
            let mut tile = if key == "tiles" {
                self.element("tile", value, depth)?
            } else {
                Node {
                    children: vec![self.properties(value, None, depth)?],
                    ..tileset.new_here("tile")
                }
            };
            tile.set("id", id);
            tileset.children.push(tile);
        }
        Ok(())
    }

    /// A list of typed properties, or the plain object of old files and of a class's members.
    fn properties(
        &mut self,
        value: &'a RawValue,
        types: Option<&'a RawValue>,
        depth: usize,
    ) -> Result<Node<'a>> {
        let mut properties = self.new_node("properties", value, depth)?;
        if is_list(value) {
            for item in self.list(value)? {
                let fields = self.read(item, "a property")?;
                let property = self.property(&fields, item, depth + 1)?;
                properties.children.push(property);
            }
            return Ok(properties);
        }
        let types: Fields<'a> = match types {
            Some(types) => self.read(types, "an object")?,
            None => Fields::new(),
        };
        let values: Fields<'a> = self.read(value, "properties")?;
        for (name, value) in values {
            let mut fields = Fields::from([("value".into(), value)]);
            if let Some(&kind) = types.get(&name) {
                fields.insert("type".into(), kind);
            }
            let mut property = self.property(&fields, value, depth + 1)?;
            property.set("name", name);
            properties.children.push(property);
        }
        Ok(properties)
    }

    /// The property with these `fields`, whose faults are put on the line of `place`.
    fn property(
        &mut self,
        fields: &Fields<'a>,
        place: &'a RawValue,
        depth: usize,
    ) -> Result<Node<'a>> {
        let mut property = self.new_node("property", place, depth)?;
        for (key, &value) in fields {
            if is_object(value) {
                let members = self.properties(value, None, depth + 1)?;
                property.children.push(members);
            } else if is_list(value) {
                let items = self.properties(value, None, depth + 1)?;
                property.children.extend(items.children);
            } else {
                property.attributes.push((key.clone(), self.scalar(value)?));
            }
            if key == "value" && !fields.contains_key("type") {
                property.set("type", implied_type(value));
            }
        }
        Ok(property)
    }

    fn new_node(&mut self, name: &'a str, place: &RawValue, depth: usize) -> Result<Node<'a>> {
        self.source.new_node(name, self.offset(place), depth)
    }

    fn read<T: Deserialize<'a>>(&self, value: &'a RawValue, expected: &str) -> Result<T> {
        serde_json::from_str(value.get()).map_err(|_| {
            let fault = Error::new(format!("expected {expected} here"));
            fault.at_offset(self.source.text, self.offset(value))
        })
    }

    fn list(&self, value: &'a RawValue) -> Result<Vec<&'a RawValue>> {
        // Ignored items take no memory, so a list is counted before it is kept.
        let items: Vec<IgnoredAny> = self.read(value, "a list")?;
        if items.len() > MAX_NODES {
            let cause = format!("a list has more than the limit of {MAX_NODES} items");
            return Err(Error::new(cause).at_offset(self.source.text, self.offset(value)));
        }
        self.read(value, "a list")
    }

    /// The content of a string, or any other value as it is written.
    fn scalar(&self, value: &'a RawValue) -> Result<Cow<'a, str>> {
        let written = value.get();
        if !written.starts_with('"') {
            Ok(written.into())
        } else if written.contains('\\') {
            let unescaped: String = self.read(value, "text")?;
            Ok(unescaped.into())
        } else {
            Ok(written.trim_matches('"').into())
        }
    }

    /// Where `value` starts in the file.
    fn offset(&self, value: &RawValue) -> usize {
        value.get().as_ptr().addr() - self.source.text.as_ptr().addr()
    }
}

fn is_list(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

/// The element that each item of a list becomes. `None` for a list that is not read.
fn item_name(list: &str) -> Option<&'static str> {
    match list {
        "layers" => Some("layer"),
        "tilesets" => Some("tileset"),
        "tiles" => Some("tile"),
        "objects" => Some("object"),
        "chunks" => Some("chunk"),
        "animation" => Some("frame"),
        "wangsets" => Some("wangset"),
        "wangtiles" => Some("wangtile"),
        "colors" => Some("wangcolor"),
        "edgecolors" => Some("wangedgecolor"),
        "cornercolors" => Some("wangcornercolor"),
        "terrains" => Some("terrain"),
        "propertyTypes" => Some("propertytype"),
        _ => None,
    }
}

/// The type of a property that names none.
fn implied_type(value: &RawValue) -> &'static str {
    match value.get() {
        text if text.starts_with('{') => "class",
        text if text.starts_with('[') => "list",
        "true" | "false" => "bool",
        "null" => "string",
        text if text.starts_with('"') => "string",
        number if number.contains(['.', 'e', 'E']) => "float",
        _ => "int",
    }
}
