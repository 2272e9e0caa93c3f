//! Moves what JSON keeps as plain fields into the names and child elements where XML has it.

use std::mem;

use super::json::Fields;
use super::tree::Node;

/// Finishes a node that was made from `fields`.
pub(super) fn reshape<'a>(node: &mut Node<'a>, fields: &Fields<'a>) {
    if node.name.is_empty() {
        node.name = root_name(fields);
    }
    // In these elements `type` is not a class, but the kind of element.
    if matches!(node.name, "map" | "tileset" | "layer" | "objectgroup") {
        let kind = node.take("type");
        if node.name == "layer" {
            node.name = layer_name(kind.as_deref());
        }
    }
    wrap_image(node);
    match node.name {
        "layer" => wrap_content(node, "data", "chunk"),
        "tile" => wrap_content(node, "animation", "frame"),
        _ => {}
    }
    for shape in ["ellipse", "point", "capsule"] {
        if node.flag(shape, false) {
            node.children.push(node.new_here(shape));
        }
    }
    if node.name == "text" {
        node.text = node.take("text").unwrap_or_default();
    }
}

/// The kind of a file, told by its fields. It is empty for a file that is none of Tiled's.
fn root_name(fields: &Fields<'_>) -> &'static str {
    if fields.contains_key("layers") {
        "map"
    } else if fields.contains_key("object") {
        "template"
    } else if fields.contains_key("tilewidth") {
        "tileset"
    } else {
        ""
    }
}

fn layer_name(kind: Option<&str>) -> &'static str {
    match kind {
        Some("objectgroup") => "objectgroup",
        Some("imagelayer") => "imagelayer",
        Some("group") => "group",
        _ => "layer",
    }
}

/// Moves the fields that describe a picture into an `<image>`.
fn wrap_image(node: &mut Node<'_>) {
    let Some(source) = node.take("image") else {
        return;
    };
    let mut image = node.new_here("image");
    image.set("source", source);
    for (field, attribute) in [
        ("imagewidth", "width"),
        ("imageheight", "height"),
        ("transparentcolor", "trans"),
    ] {
        if let Some(value) = node.take(field) {
            image.set(attribute, value);
        }
    }
    node.children.push(image);
}

/// Moves the text, its encoding and the children called `item_name` into one new child.
fn wrap_content<'a>(node: &mut Node<'a>, wrapper_name: &'a str, item_name: &str) {
    let mut wrapper = node.new_here(wrapper_name);
    let items = node
        .children
        .extract_if(.., |child| child.name == item_name);
    wrapper.children = items.collect();
    wrapper.text = mem::take(&mut node.text);
    for attribute in ["encoding", "compression"] {
        if let Some(value) = node.take(attribute) {
            wrapper.set(attribute, value);
        }
    }
    node.children.push(wrapper);
}
