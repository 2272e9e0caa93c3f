//! Fills a tile layer from its data.

use super::cells::GidStream;
use super::gid::GidRange;
use super::reader::Reader;
use super::tree::Node;
use crate::base::{Error, Result};
use crate::formats::MAX_CELLS;
use crate::map::grid::{ALL_CELLS, CHUNK_BITS, CHUNK_CELLS, CHUNK_SIDE};
use crate::map::{CellRange, Layer, Tile};

/// The cells of a layer or a `<chunk>`, as the file gives them.
#[derive(Clone, Copy)]
struct Area {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

impl Area {
    fn read(node: &Node<'_>) -> Result<Self> {
        Ok(Self {
            x: node.int("x")?.unwrap_or(0),
            y: node.int("y")?.unwrap_or(0),
            width: node.required("width")?,
            height: node.required("height")?,
        })
    }

    fn range(self) -> CellRange {
        CellRange::new(self.x, self.y, self.width, self.height)
    }

    fn count(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// The part that lies in one row of the map's chunks.
    fn band(self, chunk_row: i32) -> CellRange {
        let rows = CellRange::new(self.x, chunk_row * CHUNK_SIDE, self.width, CHUNK_SIDE);
        self.range().intersection(rows)
    }
}

impl Reader<'_, '_> {
    pub fn read_tile_layer(
        &mut self,
        node: &Node<'_>,
        layer: &mut Layer,
        gids: &[GidRange],
    ) -> Result<()> {
        let Some(data) = node.child("data") else {
            return Ok(());
        };
        // An infinite map's empty layer has no chunks, and no text either.
        let is_chunked =
            data.child("chunk").is_some() || (self.is_infinite && data.text.trim().is_empty());
        if is_chunked {
            for chunk in data.children("chunk") {
                let area = Area::read(chunk)?;
                let filled = self.read_area(layer, area, data, &chunk.text, gids);
                filled.map_err(|error| layer_fault(layer, chunk, &error))?;
            }
            Ok(())
        } else {
            let area = Area::read(node)?;
            let filled = self.read_area(layer, area, data, &data.text, gids);
            filled.map_err(|error| layer_fault(layer, data, &error))
        }
    }

    /// Fills `area` from `text`, which is encoded as `data` says.
    fn read_area(
        &mut self,
        layer: &mut Layer,
        area: Area,
        data: &Node<'_>,
        text: &str,
        gids: &[GidRange],
    ) -> Result<()> {
        self.count_cells(area)?;
        let mut stream = GidStream::new(data, text)?;
        self.fill(layer, area, &mut stream, gids)?;
        self.extent = self.extent.union(area.range());
        if stream.next()?.is_some() {
            return Err(Error::new(format!(
                "the data holds more than its {} tiles",
                area.count()
            )));
        }
        Ok(())
    }

    fn fill(
        &mut self,
        layer: &mut Layer,
        area: Area,
        stream: &mut GidStream<'_>,
        gids: &[GidRange],
    ) -> Result<()> {
        let mut tiles = Vec::new();
        let mut tiles_read = 0;
        // Neighbours are mostly alike, so the last answer is kept.
        let mut last_gid = 0;
        let mut last_tile = Tile::default();
        let chunks = area.range().coarse(CHUNK_BITS);
        for chunk_row in chunks.min.y..chunks.max.y {
            let band = area.band(chunk_row);
            tiles.clear();
            for _ in 0..band.size().product() {
                let Some(gid) = stream.next()? else {
                    return Err(Error::new(format!(
                        "the data ends after {tiles_read} of its {} tiles",
                        area.count()
                    )));
                };
                if gid != last_gid {
                    last_tile = self.tile(gid, gids)?;
                    last_gid = gid;
                }
                tiles.push(last_tile);
                tiles_read += 1;
            }
            self.count_new_chunks(layer, band)?;
            layer.fill(band, |cell| tiles[band.index_of(cell)]);
        }
        Ok(())
    }

    fn count_cells(&mut self, area: Area) -> Result<()> {
        let Area {
            x,
            y,
            width,
            height,
        } = area;
        let range = area.range();
        if width < 0 || height < 0 || range.intersection(ALL_CELLS) != range {
            return Err(Error::new(format!(
                "{width}x{height} cells at {x},{y} reach past the limit of {} from the origin",
                ALL_CELLS.max.x
            )));
        }
        self.spent.cells += area.count();
        if self.spent.cells > MAX_CELLS {
            return Err(Error::new(format!(
                "with these {width}x{height}, the map has more than the limit of {MAX_CELLS} cells"
            )));
        }
        Ok(())
    }

    fn count_new_chunks(&mut self, layer: &Layer, cells: CellRange) -> Result<()> {
        let chunks = cells.coarse(CHUNK_BITS).cells();
        let new_chunks = chunks.filter(|&chunk| layer.grid.chunk(chunk).is_none());
        self.spent.chunks += new_chunks.count();
        if (self.spent.chunks * CHUNK_CELLS) as u64 > MAX_CELLS {
            return Err(Error::new(format!(
                "the map is spread over more than the limit of {MAX_CELLS} cells"
            )));
        }
        Ok(())
    }
}

fn layer_fault(layer: &Layer, node: &Node<'_>, error: &Error) -> Error {
    node.fault(format!("layer `{}`: {error}", layer.name))
}
