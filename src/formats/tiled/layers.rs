//! What all layers share, and the image, object and group layers.

use std::path::Path;

use super::collision;
use super::gid::GidRange;
use super::grid::Projection;
use super::reader::Reader;
use super::tree::Node;
use crate::base::{Color, DVec2, Result};
use crate::formats::MAX_LAYERS;
use crate::map::{Layer, LayerBlend, LayerImage, Property};

pub(super) const BLEND_MODES: [(&str, LayerBlend); 12] = [
    ("add", LayerBlend::Add),
    ("multiply", LayerBlend::Multiply),
    ("screen", LayerBlend::Screen),
    ("overlay", LayerBlend::Overlay),
    ("darken", LayerBlend::Darken),
    ("lighten", LayerBlend::Lighten),
    ("color-dodge", LayerBlend::ColorDodge),
    ("color-burn", LayerBlend::ColorBurn),
    ("hard-light", LayerBlend::HardLight),
    ("soft-light", LayerBlend::SoftLight),
    ("difference", LayerBlend::Difference),
    ("exclusion", LayerBlend::Exclusion),
];

impl Reader<'_, '_> {
    /// Adds the layers in `parent`, each with the look of `group` worked into its own.
    pub fn add_layers(
        &mut self,
        parent: &Node<'_>,
        group: &Layer,
        file: &Path,
        gids: &[GidRange],
    ) -> Result<()> {
        for node in &parent.children {
            if matches!(node.name, "layer" | "imagelayer" | "objectgroup" | "group") {
                self.add_layer(node, group, file, gids)?;
            }
        }
        Ok(())
    }

    fn add_layer(
        &mut self,
        node: &Node<'_>,
        group: &Layer,
        file: &Path,
        gids: &[GidRange],
    ) -> Result<()> {
        if self.map.layers().len() == MAX_LAYERS {
            return Err(node.fault(format!(
                "the map has more than the limit of {MAX_LAYERS} layers"
            )));
        }
        let mut layer = self.read_empty_layer(node, group, file)?;
        match node.name {
            "layer" => self.read_tile_layer(node, &mut layer, gids)?,
            "objectgroup" => self.read_object_layer(node, &mut layer, file, gids)?,
            "imagelayer" => self.read_image_layer(node, &mut layer, file)?,
            _ => {}
        }
        let index = self.map.add_layer(layer);
        if node.name == "group" {
            let mut inner_group = self.map.layer(index).clone();
            inner_group.group = Some(index);
            self.add_layers(node, &inner_group, file, gids)?;
        }
        Ok(())
    }

    /// The settings that every kind of layer has, without its content.
    fn read_empty_layer(&mut self, node: &Node<'_>, group: &Layer, file: &Path) -> Result<Layer> {
        let mut layer = Layer::new(node.string("name"));
        layer.class = node.class();
        *layer.properties_mut() = self.read_properties(node, file)?;

        let tint = node.color("tintcolor")?.unwrap_or(Color::WHITE);
        let opacity = node.number("opacity", 1.0)?;
        let offset = node.vector(["offsetx", "offsety"], DVec2::zeros())?;
        let parallax = node.vector(["parallaxx", "parallaxy"], DVec2::repeat(1.0))?;
        layer.visible = group.visible && node.flag("visible", true);
        layer.tint = (group.tint * tint).faded(opacity);
        layer.offset = group.offset + offset;
        layer.parallax = group.parallax.component_mul(&parallax);
        layer.draw_order = group.draw_order;
        layer.group = group.group;
        layer.collision = collision::of_layer(&layer, group);
        layer.blend = self.read_blend(node).unwrap_or(group.blend);
        let y_sort = layer.properties().get("y_sort");
        layer.y_sort = y_sort.map_or(group.y_sort, Property::is_true);
        Ok(layer)
    }

    /// `None` for the normal mode.
    fn read_blend(&mut self, node: &Node<'_>) -> Option<LayerBlend> {
        let mode = node.get("mode").filter(|&mode| mode != "normal")?;
        let known = BLEND_MODES.iter().find(|(name, _)| *name == mode);
        if known.is_none() {
            let layer = node.string("name");
            self.warn(format!(
                "layer `{layer}`: the blend mode `{mode:.40}` is unknown"
            ));
        }
        known.map(|&(_, blend)| blend)
    }

    fn read_image_layer(&mut self, node: &Node<'_>, layer: &mut Layer, file: &Path) -> Result<()> {
        if let Some(picture) = self.read_picture(node, file)? {
            layer.image = Some(LayerImage {
                texture: picture.texture,
                repeat_x: node.flag("repeatx", false),
                repeat_y: node.flag("repeaty", false),
            });
        }
        // Before Tiled 0.15 this is how an image layer was moved.
        if node.get("offsetx").is_none() {
            layer.offset += node.vector(["x", "y"], DVec2::zeros())?;
        }
        Ok(())
    }

    fn read_object_layer(
        &mut self,
        node: &Node<'_>,
        layer: &mut Layer,
        file: &Path,
        gids: &[GidRange],
    ) -> Result<()> {
        let projection = Projection::of_map(&self.map);
        for object_node in node.children("object") {
            let mut object = self.read_object(object_node, file, gids)?;
            if let Some(projection) = &projection {
                projection.apply(&mut object);
            }
            let colliders = collision::of_object(&object, layer, &self.map);
            self.count_pieces(colliders.len(), object_node)?;
            self.colliders.extend(colliders);
            layer.objects_mut().push(object);
        }
        if node.get("draworder") != Some("index") {
            let objects = layer.objects_mut();
            objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        Ok(())
    }
}
