//! Layers and their groups. One of ours may take three of Tiled's: a picture, tiles and objects.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::Writer;
use super::catalog::Catalog;
use super::element::Element;
use crate::base::{Color, Error, IVec2, Result};
use crate::formats::tiled::collision::{self, BY_TILE, DeclaredCollision};
use crate::formats::tiled::layers::BLEND_MODES;
use crate::map::grid::{ALL_CELLS, Grid, cells_of, chunk_of};
use crate::map::{CellRange, Layer, LayerCollision, LayerImage, MapObject, Property};

impl Writer<'_> {
    /// All of the map's layers, and last one for the colliders that nothing else gives.
    pub fn layers(&mut self, catalog: &Catalog<'_>) -> Result<Vec<Element>> {
        let outermost = Layer::new("");
        let mut elements = self.layers_in(None, &outermost, &mut 0, catalog)?;
        if let Some(layer) = self.unclaimed.to_layer() {
            elements.push(self.object_layer(&layer, layer.objects().to_vec(), catalog));
        }
        Ok(elements)
    }

    /// The layers from the index `next` on, for as long as they are in the group with the index
    /// `group_index`. A layer that has been parted from its group is written outside it.
    fn layers_in(
        &mut self,
        group_index: Option<usize>,
        group: &Layer,
        next: &mut usize,
        catalog: &Catalog<'_>,
    ) -> Result<Vec<Element>> {
        let layers = self.map.layers();
        let mut elements = Vec::new();
        while let Some(layer) = layers.get(*next)
            && (group_index.is_none() || layer.group == group_index)
        {
            let index = *next;
            *next += 1;
            let layer = with_settings_as_properties(layer, group);
            let is_group = layers
                .get(*next)
                .is_some_and(|inner| inner.group == Some(index));
            elements.extend(self.contents(&layer, is_group, catalog)?);
            if is_group {
                // The group's look is in each of its layers already.
                let element = self.named("group", &layer);
                let inner = self.layers_in(Some(index), &layer, next, catalog)?;
                elements.push(element.with_children(inner));
            }
        }
        Ok(elements)
    }

    fn contents(
        &mut self,
        layer: &Layer,
        is_group: bool,
        catalog: &Catalog<'_>,
    ) -> Result<Vec<Element>> {
        let mut elements = Vec::new();
        if let Some(image) = layer.image {
            elements.push(self.image_layer(layer, image)?);
        }
        let is_bare = elements.is_empty() && layer.objects().is_empty() && !is_group;
        if is_bare || !layer.grid.reach().is_empty() {
            elements.push(self.tile_layer(layer, catalog)?);
        }
        if !layer.objects().is_empty() {
            let objects = self.claiming_colliders(layer);
            elements.push(self.object_layer(layer, objects, catalog));
        }
        Ok(elements)
    }

    fn named(&mut self, kind: &'static str, layer: &Layer) -> Element {
        self.layer_count += 1;
        Element::new(kind)
            .with("id", self.layer_count)
            .with("name", &layer.name)
            .unless("class", layer.class.as_str(), "")
            .with_children(self.references.properties(layer.properties()))
    }

    fn with_look(&mut self, kind: &'static str, layer: &Layer) -> Element {
        let blend = BLEND_MODES.iter().find(|(_, blend)| *blend == layer.blend);
        self.named(kind, layer)
            .unless("visible", u8::from(layer.visible), 1)
            .unless("opacity", f64::from(layer.tint.a) / 255.0, 1.0)
            .unless(
                "tintcolor",
                Color {
                    a: 255,
                    ..layer.tint
                },
                Color::WHITE,
            )
            .with("offsetx", layer.offset.x)
            .with("offsety", layer.offset.y)
            .with_vector(["parallaxx", "parallaxy"], layer.parallax, 1.0)
            .unless("mode", blend.map_or("", |(name, _)| name), "")
    }

    fn image_layer(&mut self, layer: &Layer, image: LayerImage) -> Result<Element> {
        let texture = self.resources.get(image.texture);
        let Some(pixels) = texture.and_then(|texture| texture.image()) else {
            return Err(Error::new(format!(
                "the picture of the layer `{}` is a render target, or was removed",
                layer.name
            )));
        };
        let picture = self.add_picture(&layer.name, pixels)?;
        Ok(self
            .with_look("imagelayer", layer)
            .unless("repeatx", u8::from(image.repeat_x), 0)
            .unless("repeaty", u8::from(image.repeat_y), 0)
            .with_children([picture]))
    }

    fn object_layer(
        &mut self,
        layer: &Layer,
        objects: Vec<MapObject>,
        catalog: &Catalog<'_>,
    ) -> Element {
        let element = self
            .with_look("objectgroup", layer)
            .with("draworder", "index");
        element.with_children(
            objects
                .into_iter()
                .map(|object| self.object(object, catalog)),
        )
    }

    fn tile_layer(&mut self, layer: &Layer, catalog: &Catalog<'_>) -> Result<Element> {
        let mut data = Element::new("data")
            .with("encoding", "base64")
            .with("compression", "zlib");
        match self.finite_bounds {
            Some(bounds) => data = data.with_text(&encode(layer, bounds, catalog)?),
            None => {
                for cells in self.chunks_of(layer) {
                    let chunk = Element::new("chunk")
                        .with("x", cells.min.x)
                        .with("y", cells.min.y);
                    let chunk = with_size(chunk, cells.size());
                    data.children
                        .push(chunk.with_text(&encode(layer, cells, catalog)?));
                }
            }
        }
        let element = with_size(self.with_look("layer", layer), self.declared_size());
        Ok(element.with_children([data]))
    }

    /// The chunks that hold tiles. Those at two corners are always there, since an infinite map
    /// ends where its chunks do.
    fn chunks_of(&self, layer: &Layer) -> Vec<CellRange> {
        let mut chunks = layer.grid.changed_chunks(&Grid::default());
        if let Some(bounds) = self.map.bounds() {
            chunks.extend([bounds.min, bounds.max.add_scalar(-1)].map(chunk_of));
        }
        chunks.sort_unstable_by_key(|chunk| (chunk.y, chunk.x));
        chunks.dedup();
        let bounds = self.map.bounds().unwrap_or(ALL_CELLS);
        let cells = chunks
            .into_iter()
            .map(|chunk| cells_of(chunk).intersection(bounds));
        cells.filter(|cells| !cells.is_empty()).collect()
    }
}

pub(super) fn with_size(element: Element, size: IVec2) -> Element {
    element.with("width", size.x).with("height", size.y)
}

/// A copy whose properties give it the same collision and sorting when it is read in `group`.
fn with_settings_as_properties(layer: &Layer, group: &Layer) -> Layer {
    let mut written = layer.clone();
    if collision::of_layer(layer, group) != layer.collision {
        let properties = written.properties_mut();
        properties.remove(BY_TILE);
        match layer.collision {
            LayerCollision::Blocks => {
                properties.insert(BY_TILE.to_owned(), Property::Bool(true));
            }
            LayerCollision::All(surface) => {
                DeclaredCollision::On(surface).write_to(properties, &layer.class);
            }
            LayerCollision::None => DeclaredCollision::Off.write_to(properties, &layer.class),
        }
    }
    let says_sorted = layer.properties().get("y_sort").map(Property::is_true);
    if says_sorted.unwrap_or(group.y_sort) != layer.y_sort {
        let is_sorted = Property::Bool(layer.y_sort);
        written
            .properties_mut()
            .insert("y_sort".to_owned(), is_sorted);
    }
    written
}

fn encode(layer: &Layer, cells: CellRange, catalog: &Catalog<'_>) -> Result<String> {
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
    let mut row = Vec::new();
    for y in cells.min.y..cells.max.y {
        row.clear();
        for cell in CellRange::new(cells.min.x, y, cells.size().x, 1).cells() {
            row.extend(catalog.gid_of_cell(layer, cell)?.to_le_bytes());
        }
        packed.write_all(&row)?;
    }
    Ok(STANDARD.encode(packed.finish()?))
}
