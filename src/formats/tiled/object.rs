//! Objects and their templates.

use std::path::Path;

use super::tree::{Node, parse_number};
use super::{GidRange, Reader, beside, properties};
use crate::base::{DVec2, Rect, Result, vec2};
use crate::map::{MapObject, ObjectShape, Tile};

const MAX_POINTS: usize = 10_000;
const MAX_COPIED_BYTES: usize = 128 << 20;

/// An object before its tile's alignment is worked in, as a template holds it.
#[derive(Clone)]
pub(super) struct Draft {
    object: MapObject,
    /// The tileset and the id of its tile.
    tile: Option<(usize, u32)>,
}

impl Reader<'_, '_> {
    /// Reads an object of `file`, in which `gids` number the tiles.
    pub(super) fn object(
        &mut self,
        node: &Node<'_>,
        file: &Path,
        gids: &[GidRange],
    ) -> Result<MapObject> {
        let Draft { mut object, tile } = self.draft(node, file, gids)?;
        let (Some((tileset, id)), ObjectShape::Tile(Tile { block, .. })) = (tile, &object.shape)
        else {
            return Ok(object);
        };
        let (tileset, block) = (&self.tilesets[tileset], self.map.block(*block));
        let natural = tileset
            .picture(id)
            .map_or(self.map.tile_size(), |(_, source)| source.size);
        object.size = object.size.zip_map(
            &natural,
            |side, natural| if side == 0.0 { natural } else { side },
        );
        object.origin = (tileset.alignment - tileset.offset.component_div(&natural))
            .component_mul(&object.size);
        if object.class.is_empty() {
            object.class = block.class.clone();
        }
        block.properties.iter().for_each(|(name, value)| {
            _ = object
                .properties
                .entry(name.clone())
                .or_insert_with(|| value.clone())
        });
        if tileset.keeps_aspect
            && (object.size.x * natural.y - object.size.y * natural.x).abs() > 1e-6
        {
            self.warn(
                "the fill mode `preserve-aspect-fit` is not applied to tile objects: they are stretched".to_owned(),
            );
        }
        self.count_copy(&object, node)?;
        Ok(object)
    }

    fn draft(&mut self, node: &Node<'_>, file: &Path, gids: &[GidRange]) -> Result<Draft> {
        let Draft {
            mut object,
            mut tile,
        } = match node.get("template") {
            Some(name) => self.template(&beside(file, name), node)?,
            None => Draft {
                object: MapObject::new("", Rect::default()),
                tile: None,
            },
        };
        object.id = node.int("id")?.unwrap_or(0);
        for (own, field) in [
            (node.string("name"), &mut object.name),
            (node.class(), &mut object.class),
        ] {
            if !own.is_empty() {
                *field = own;
            }
        }
        object.position = vec2(node.number("x", 0.0)?, node.number("y", 0.0)?);
        object.size = vec2(
            node.number("width", object.size.x)?,
            node.number("height", object.size.y)?,
        );
        object.rotation = node
            .number("rotation", object.rotation.to_degrees())?
            .to_radians();
        object.visible = node.flag("visible", object.visible);
        object.properties.extend(properties::read(node, file)?);
        if node.number("opacity", 1.0)? != 1.0 {
            self.warn("the opacity of single objects is not supported".to_owned());
        }
        for child in &node.children {
            object.shape = match child.name {
                "ellipse" | "capsule" => ObjectShape::Ellipse,
                "point" => ObjectShape::Point,
                "polygon" => ObjectShape::Polygon(points(child)?),
                "polyline" => ObjectShape::Polyline(points(child)?),
                "text" => ObjectShape::Text {
                    text: child.text.to_string(),
                },
                _ => continue,
            };
        }
        if let Some(gid) = node.int::<u32>("gid")?.filter(|&gid| gid != 0) {
            object.shape =
                ObjectShape::Tile(self.tile(gid, gids).map_err(|error| node.fault(error))?);
            tile = GidRange::find(gids, gid);
        }
        if matches!(object.shape, ObjectShape::Text { .. }) && object.visible {
            self.warn("text objects are not drawn".to_owned());
        }
        Ok(Draft { object, tile })
    }

    fn template(&mut self, name: &Path, user: &Node<'_>) -> Result<Draft> {
        if !self.templates.contains_key(name) {
            // `None` marks it as being read. Tiled never nests templates, but its tileset's shapes could name it.
            self.templates.insert(name.to_owned(), None);
            let draft = self.read_file(name, "template", |reader, root| {
                reader.read_template(root, name)
            })?;
            self.templates.insert(name.to_owned(), Some(draft));
        }
        let draft = self.templates[name]
            .clone()
            .ok_or_else(|| user.fault(format!("the template {} names itself", name.display())))?;
        self.count_copy(&draft.object, user)?;
        Ok(draft)
    }

    pub(super) fn read_template(&mut self, root: &Node<'_>, file: &Path) -> Result<Draft> {
        let gids = self.gid_ranges(root, file)?;
        self.draft(
            root.child("object")
                .ok_or_else(|| root.fault("the template has no object"))?,
            file,
            &gids,
        )
    }

    /// A small file must not fill memory by copying a large template or tile into many objects.
    fn count_copy(&mut self, object: &MapObject, node: &Node<'_>) -> Result<()> {
        let shape = match &object.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
                size_of_val(&points[..])
            }
            ObjectShape::Text { text } => text.len(),
            _ => 0,
        };
        self.copied_bytes +=
            object.name.len() + object.class.len() + shape + properties::weight(&object.properties);
        if self.copied_bytes > MAX_COPIED_BYTES {
            return Err(node.fault(format!(
                "its objects take more than the limit of {} MB",
                MAX_COPIED_BYTES >> 20
            )));
        }
        Ok(())
    }
}

fn points(node: &Node<'_>) -> Result<Vec<DVec2>> {
    let point = |pair: &str| {
        pair.split_once(',')
            .and_then(|(x, y)| Some(vec2(parse_number(x)?, parse_number(y)?)))
    };
    let pairs = node.get("points").unwrap_or_default().split_whitespace();
    if pairs.clone().nth(MAX_POINTS).is_some() {
        return Err(node.fault(format!(
            "the {} has more than the limit of {MAX_POINTS} points",
            node.name
        )));
    }
    pairs
        .map(|pair| point(pair).ok_or_else(|| node.fault(format!("`{pair:.40}` is not a point"))))
        .collect()
}
