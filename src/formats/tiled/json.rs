//! Tiled's JSON files, as the tree that their XML would give.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::tree::{MAX_NODES, Node, Parser};
use crate::base::{Error, Result, line_at};

type Fields<'a> = std::collections::BTreeMap<Cow<'a, str>, &'a RawValue>;

impl<'a> Parser<'a> {
    pub fn json_document(&mut self) -> Result<Node<'a>> {
        let root: &RawValue = serde_json::from_str(self.text).map_err(|error| {
            Error::new(if error.is_eof() {
                "the file is cut off".to_owned()
            } else {
                format!("bad JSON: {error}")
            })
            .at_line(error.line())
        })?;
        self.json("", root, 0)
    }

    fn read<T: serde::Deserialize<'a>>(&self, value: &'a RawValue, expected: &str) -> Result<T> {
        serde_json::from_str(value.get()).map_err(|_| {
            Error::new(format!("expected {expected} here"))
                .at_line(line_at(self.text, self.offset(value)))
        })
    }

    fn list(&self, value: &'a RawValue) -> Result<Vec<&'a RawValue>> {
        let count = self
            .read::<Vec<serde::de::IgnoredAny>>(value, "a list")?
            .len();
        if count > MAX_NODES {
            Err(Error::new(format!(
                "a list has more than the limit of {MAX_NODES} items"
            )))
        } else {
            self.read(value, "a list")
        }
    }

    fn offset(&self, value: &RawValue) -> usize {
        value.get().as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn scalar(&self, value: &'a RawValue) -> Result<Cow<'a, str>> {
        match value
            .get()
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'))
        {
            Some(text) if text.contains('\\') => Ok(self.read::<String>(value, "text")?.into()),
            text => Ok(text.unwrap_or(value.get()).into()),
        }
    }

    /// The JSON object `value` as the element `name`; an empty name stands for the file's root.
    fn json(&mut self, name: &'a str, value: &'a RawValue, depth: usize) -> Result<Node<'a>> {
        let mut node = self.node(name, self.offset(value), depth)?;
        let fields: Fields<'a> = self.read(value, "an object")?;
        for (key, &value) in fields.iter().filter(|(_, value)| value.get() != "null") {
            let (is_list, is_object) = (value.get().starts_with('['), value.get().starts_with('{'));
            match &**key {
                "data" => {
                    node.text = if is_list {
                        value.get().trim_matches(['[', ']']).into()
                    } else {
                        self.scalar(value)?
                    }
                }
                "properties" => node.children.push(self.json_properties(
                    value,
                    fields.get("propertytypes").copied(),
                    depth + 1,
                )?),
                "polygon" | "polyline" => {
                    let points = self
                        .list(value)?
                        .into_iter()
                        .map(|point| self.json("point", point, depth + 1));
                    let points = points.map(|point| {
                        point.map(|point| format!("{},{} ", point.string("x"), point.string("y")))
                    });
                    let mut outline = node.sibling(if key == "polygon" {
                        "polygon"
                    } else {
                        "polyline"
                    });
                    outline.set("points", points.collect::<Result<String>>()?);
                    node.children.push(outline);
                }
                // Before Tiled 1.2, tiles and their properties were objects keyed by id.
                "tiles" | "tileproperties" if is_object => {
                    for (id, tile) in self.read::<Fields<'a>>(value, "an object")? {
                        let mut tile = if key == "tiles" {
                            self.json("tile", tile, depth + 1)?
                        } else {
                            Node {
                                children: vec![self.json_properties(tile, None, depth + 1)?],
                                ..node.sibling("tile")
                            }
                        };
                        tile.set("id", id);
                        node.children.push(tile);
                    }
                }
                _ if is_list => {
                    let lists = [
                        ("layers", "layer"),
                        ("tilesets", "tileset"),
                        ("tiles", "tile"),
                        ("objects", "object"),
                        ("chunks", "chunk"),
                        ("animation", "frame"),
                    ];
                    if let Some((_, item)) = lists.into_iter().find(|(list, _)| list == key) {
                        for value in self.list(value)? {
                            node.children.push(self.json(item, value, depth + 1)?);
                        }
                    }
                }
                _ if is_object => {
                    if let Some(child) = ["object", "tileset", "objectgroup", "tileoffset", "text"]
                        .into_iter()
                        .find(|child| child == key)
                    {
                        node.children.push(self.json(child, value, depth + 1)?);
                    }
                }
                _ => node.attributes.push((key.clone(), self.scalar(value)?)),
            }
        }
        Ok(reshape(node, &fields))
    }

    /// A list of typed properties, or the plain object of old files and of a class's members.
    fn json_properties(
        &mut self,
        value: &'a RawValue,
        types: Option<&'a RawValue>,
        depth: usize,
    ) -> Result<Node<'a>> {
        let mut properties = self.node("properties", self.offset(value), depth)?;
        if value.get().starts_with('[') {
            for item in self.list(value)? {
                properties.children.push(self.json_property(
                    &self.read(item, "a property")?,
                    item,
                    depth + 1,
                )?);
            }
            return Ok(properties);
        }
        let types: Fields<'a> =
            types.map_or(Ok(Fields::new()), |types| self.read(types, "an object"))?;
        for (name, value) in self.read::<Fields<'a>>(value, "properties")? {
            let fields = Fields::from_iter(
                types
                    .get(&name)
                    .map(|&kind| ("type".into(), kind))
                    .into_iter()
                    .chain([("value".into(), value)]),
            );
            let mut property = self.json_property(&fields, value, depth + 1)?;
            property.set("name", name);
            properties.children.push(property);
        }
        Ok(properties)
    }

    fn json_property(
        &mut self,
        fields: &Fields<'a>,
        at: &'a RawValue,
        depth: usize,
    ) -> Result<Node<'a>> {
        let mut property = self.node("property", self.offset(at), depth)?;
        for (key, &value) in fields {
            let implied = match value.get().as_bytes()[0] {
                b'{' => "class",
                b'[' => "list",
                b'"' | b'n' => "string",
                b't' | b'f' => "bool",
                _ if value.get().contains(['.', 'e', 'E']) => "float",
                _ => "int",
            };
            match implied {
                "class" => property
                    .children
                    .push(self.json_properties(value, None, depth + 1)?),
                "list" => property
                    .children
                    .extend(self.json_properties(value, None, depth + 1)?.children),
                _ => property.attributes.push((key.clone(), self.scalar(value)?)),
            }
            if key == "value" && !fields.contains_key("type") {
                property.set("type", implied);
            }
        }
        Ok(property)
    }
}

/// Moves what JSON keeps as plain fields into the child elements where XML has it.
fn reshape<'a>(mut node: Node<'a>, fields: &Fields<'a>) -> Node<'a> {
    if node.name.is_empty() {
        let kinds = [
            ("layers", "map"),
            ("object", "template"),
            ("tilewidth", "tileset"),
        ];
        node.name = kinds
            .into_iter()
            .find(|(field, _)| fields.contains_key(*field))
            .map_or("", |(_, kind)| kind);
    }
    if matches!(node.name, "map" | "tileset" | "layer" | "objectgroup") {
        let kind = node.take("type");
        if node.name == "layer" {
            node.name = ["objectgroup", "imagelayer", "group"]
                .into_iter()
                .find(|name| kind.as_deref() == Some(name))
                .unwrap_or("layer");
        }
    }
    if let Some(source) = node.take("image") {
        let mut image = node.sibling("image");
        image.set("source", source);
        for (field, attribute) in [
            ("imagewidth", "width"),
            ("imageheight", "height"),
            ("transparentcolor", "trans"),
        ] {
            node.take(field)
                .into_iter()
                .for_each(|value| image.set(attribute, value));
        }
        node.children.push(image);
    }
    let group = match node.name {
        "layer" => Some(("data", "chunk")),
        "tile" => Some(("animation", "frame")),
        _ => None,
    };
    if let Some((group, member)) = group {
        let children = node
            .children
            .extract_if(.., |child| child.name == member)
            .collect();
        let mut group = Node {
            children,
            text: std::mem::take(&mut node.text),
            ..node.sibling(group)
        };
        for attribute in ["encoding", "compression"] {
            node.take(attribute)
                .into_iter()
                .for_each(|value| group.set(attribute, value));
        }
        node.children.push(group);
    }
    for shape in ["ellipse", "point", "capsule"] {
        if node.flag(shape, false) {
            node.children.push(node.sibling(shape));
        }
    }
    if node.name == "text" {
        node.text = node.take("text").unwrap_or_default();
    }
    node
}
