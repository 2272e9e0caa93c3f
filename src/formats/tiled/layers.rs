//! Tile, image, object and group layers.

use std::path::Path;

use super::cells::Gids;
use super::tree::Node;
use super::{GidRange, Reader, outline, properties};
use crate::base::{Color, Error, Result, vec2};
use crate::map::grid::{ALL_CELLS, CHUNK_BITS, CHUNK_CELLS, CHUNK_SIDE};
use crate::map::{
    BlockShape, CellRange, Layer, LayerCollision, LayerImage, MapObject, ObjectShape, Tile,
};
use crate::physics::{Collider, Surface};

/// Cells in all layers together, counted in whole chunks: eight layers of 4000x4000.
const MAX_CELLS: u64 = 1 << 27;
const MAX_LAYERS: usize = 4096;

impl Reader<'_, '_> {
    /// Adds the layers in `node`, each with the look of `group` worked into its own.
    pub(super) fn layers(
        &mut self,
        node: &Node<'_>,
        group: &Layer,
        file: &Path,
        gids: &[GidRange],
    ) -> Result<()> {
        for node in node
            .children
            .iter()
            .filter(|node| matches!(node.name, "layer" | "imagelayer" | "objectgroup" | "group"))
        {
            if self.map.layers().len() == MAX_LAYERS {
                return Err(node.fault(format!(
                    "the map has more than the limit of {MAX_LAYERS} layers"
                )));
            }
            let mut layer = self.common(node, group, file)?;
            match node.name {
                "layer" => self.tiles(node, &mut layer, gids)?,
                "objectgroup" => self.objects(node, &mut layer, file, gids)?,
                "imagelayer" => {
                    let (repeat_x, repeat_y) =
                        (node.flag("repeatx", false), node.flag("repeaty", false));
                    layer.image = self.image(node, file)?.map(|(texture, _)| LayerImage {
                        texture,
                        repeat_x,
                        repeat_y,
                    });
                    // Before Tiled 0.15 this is how an image layer was moved.
                    if node.get("offsetx").is_none() {
                        layer.offset += vec2(node.number("x", 0.0)?, node.number("y", 0.0)?);
                    }
                }
                _ => {}
            }
            let index = self.map.add_layer(layer);
            if node.name == "group" {
                let mut group = self.map.layer(index).clone();
                group.group = Some(index);
                self.layers(node, &group, file, gids)?;
            }
        }
        Ok(())
    }

    fn common(&mut self, node: &Node<'_>, group: &Layer, file: &Path) -> Result<Layer> {
        let mut layer = Layer::new(node.string("name"));
        layer.class = node.class();
        *layer.properties_mut() = properties::read(node, file)?;
        layer.visible = group.visible && node.flag("visible", true);
        layer.tint = (group.tint * node.color("tintcolor")?.unwrap_or(Color::WHITE))
            .faded(node.number("opacity", 1.0)?);
        layer.offset =
            group.offset + vec2(node.number("offsetx", 0.0)?, node.number("offsety", 0.0)?);
        layer.parallax = group.parallax.component_mul(&vec2(
            node.number("parallaxx", 1.0)?,
            node.number("parallaxy", 1.0)?,
        ));
        (layer.draw_order, layer.group) = (group.draw_order, group.group);
        layer.collision = match properties::declared_surface(layer.properties(), &layer.class) {
            Some(surface) => surface.map_or(LayerCollision::None, LayerCollision::All),
            None if properties::names_collision(&layer.name) => LayerCollision::All(Surface::Solid),
            // A backdrop's tiles are not where they seem to be.
            None if layer.parallax != vec2(1.0, 1.0) => LayerCollision::None,
            None => group.collision,
        };
        if let Some(mode) = node.get("mode").filter(|mode| *mode != "normal") {
            self.warn(format!(
                "layer `{}`: the blend mode `{mode}` is not supported",
                layer.name
            ));
        }
        Ok(layer)
    }

    fn tiles(&mut self, node: &Node<'_>, layer: &mut Layer, gids: &[GidRange]) -> Result<()> {
        let Some(data) = node.child("data") else {
            return Ok(());
        };
        let (name, is_infinite) = (layer.name.clone(), self.is_infinite);
        let mut fill = |sized: &Node<'_>, content: &Node<'_>| {
            let [x, y, width, height] = [
                sized.int("x")?.unwrap_or(0),
                sized.int("y")?.unwrap_or(0),
                sized.required("width")?,
                sized.required("height")?,
            ];
            let filled = self.fill(
                layer,
                [x, y, width, height],
                Gids::new(data, &content.text),
                gids,
            );
            filled.map_err(|error| content.fault(format!("layer `{name}`: {error}")))
        };
        if data.child("chunk").is_none() && !(data.text.trim().is_empty() && is_infinite) {
            return fill(node, data);
        }
        data.children("chunk")
            .try_for_each(|chunk| fill(chunk, chunk))
    }

    fn fill(
        &mut self,
        layer: &mut Layer,
        [x, y, width, height]: [i32; 4],
        source: Result<Gids<'_>>,
        gids: &[GidRange],
    ) -> Result<()> {
        let range = CellRange::new(x, y, width, height);
        if width < 0 || height < 0 || range.intersection(ALL_CELLS) != range {
            return Err(Error::new(format!(
                "{width}x{height} cells at {x},{y} reach past the limit of {} from the origin",
                ALL_CELLS.max.x
            )));
        }
        let count = width as u64 * height as u64;
        self.cells += count;
        if self.cells > MAX_CELLS {
            return Err(Error::new(format!(
                "with these {width}x{height}, the map has more than the limit of {MAX_CELLS} cells"
            )));
        }
        let (mut source, mut read, mut band) = (source?, 0, Vec::new());
        // Neighbours are mostly alike, so the last answer is kept.
        let mut last = (0, Tile::default());
        for top in range.coarse(CHUNK_BITS).min.y..range.coarse(CHUNK_BITS).max.y {
            let rows = range.intersection(CellRange::new(x, top * CHUNK_SIDE, width, CHUNK_SIDE));
            band.clear();
            for _ in 0..rows.size().product() {
                let gid = source.next()?.ok_or_else(|| {
                    Error::new(format!("the data ends after {read} of its {count} tiles"))
                })?;
                if gid != last.0 {
                    last = (gid, self.tile(gid, gids)?);
                }
                band.push(last.1);
                read += 1;
            }
            self.chunks += rows
                .coarse(CHUNK_BITS)
                .cells()
                .filter(|&chunk| layer.grid.chunk(chunk).is_none())
                .count();
            if (self.chunks * CHUNK_CELLS) as u64 > MAX_CELLS {
                return Err(Error::new(format!(
                    "the map is spread over more than the limit of {MAX_CELLS} cells"
                )));
            }
            layer.fill(rows, |cell| band[rows.index_of(cell)]);
        }
        self.extent = self.extent.union(range);
        source.next()?.map_or(Ok(()), |_| {
            Err(Error::new(format!(
                "the data holds more than its {count} tiles"
            )))
        })
    }

    fn objects(
        &mut self,
        node: &Node<'_>,
        layer: &mut Layer,
        file: &Path,
        gids: &[GidRange],
    ) -> Result<()> {
        for node in node.children("object") {
            let object = self.object(node, file, gids)?;
            let colliders = self.colliders_of(&object, layer);
            self.count_pieces(colliders.len(), node)?;
            self.colliders.extend(colliders);
            layer.objects_mut().push(object);
        }
        if node.get("draworder") != Some("index") {
            layer
                .objects_mut()
                .sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        Ok(())
    }

    fn colliders_of(&self, object: &MapObject, layer: &Layer) -> Vec<Collider> {
        let by_layer = if let LayerCollision::All(surface) = layer.collision {
            Some(surface)
        } else {
            None
        };
        let surface =
            properties::declared_surface(&object.properties, &object.class).unwrap_or(by_layer);
        if object.is("spawn")
            || object.is("player")
            || (layer.collision == LayerCollision::None && surface.is_none())
        {
            return Vec::new();
        }
        if let ObjectShape::Tile(tile) = object.shape
            && let block @ crate::map::Block {
                shape: BlockShape::Pieces(_),
                ..
            } = self.map.block(tile.block)
        {
            let area = block.flipped_area(self.map.tile_size(), tile.flip);
            let place = |point: crate::base::DVec2| {
                layer.offset
                    + object.to_map(
                        (point - area.position)
                            .component_div(&area.size)
                            .component_mul(&object.size),
                    )
            };
            return block
                .pieces(self.map.tile_size(), tile.flip)
                .iter()
                .filter_map(|piece| piece.mapped(place))
                .collect();
        }
        surface.map_or(Vec::new(), |surface| {
            outline::colliders(object, layer.offset, surface)
        })
    }
}
