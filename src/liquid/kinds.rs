//! What a flow needs to know of a map's blocks and layers.

use crate::base::{DVec2, IVec2, Rect};
use crate::map::grid::Grid;
use crate::map::{Block, BlockId, BlockShape, CellRange, Flip, GameMap, Layer, LayerCollision};
use crate::physics::Surface;

/// The share of a cell's width and height that counts as its middle.
const MIDDLE: f64 = 0.25;

/// One liquid that the map holds.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub block: BlockId,
    pub thickness: u8,
    /// The index of each other kind that it reacts with, and what it then turns into.
    pub reactions: Vec<(usize, BlockId)>,
    /// Its amounts, as the pages have them.
    pub amounts: Grid,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Kinds {
    /// By name, so that their order does not depend on the map's past.
    pub liquids: Vec<Kind>,
    /// For each block, whether it fills the middle of its cell.
    is_wall: Vec<bool>,
    falls: Vec<bool>,
    /// The layer in which blocks fall and are made.
    pub layer: Option<usize>,
}

impl Kinds {
    pub fn of(map: &GameMap) -> Self {
        let mut planes: Vec<(&str, &Grid)> = map.liquid_planes().collect();
        planes.sort_by_key(|&(name, _)| name);
        let kind_of = |&(name, amounts): &(&str, &Grid)| {
            let block = map.find_block(name).unwrap_or_default();
            let liquid = map.block(block).liquid.clone().unwrap_or_default();
            let reactions = liquid.reactions.iter().filter_map(|(other, product)| {
                let other = planes
                    .iter()
                    .position(|(known, _)| known == other && *known != name)?;
                Some((other, map.find_block(product).unwrap_or_default()))
            });
            Kind {
                block,
                thickness: liquid.usable_thickness(),
                reactions: reactions.collect(),
                amounts: amounts.clone(),
            }
        };
        let blocks = &map.palette.blocks;
        let has_own_shapes =
            |layer: &Layer| takes_part(layer) && layer.collision == LayerCollision::Blocks;
        Self {
            liquids: planes.iter().map(kind_of).collect(),
            is_wall: blocks
                .iter()
                .map(|block| fills_middle(block, map.tile_size()))
                .collect(),
            falls: blocks.iter().map(|block| block.falls).collect(),
            layer: map.layers().iter().rposition(has_own_shapes),
        }
    }

    /// Whether a tile of this block keeps liquid out of its cell.
    #[inline]
    pub fn is_wall(&self, layer: &Layer, block: u16) -> bool {
        match layer.collision {
            LayerCollision::All(surface) => surface == Surface::Solid && block != 0,
            _ => self.is_wall.get(usize::from(block)) == Some(&true),
        }
    }

    /// Whether any tile or loose collider does so in `cell`.
    pub fn has_wall(&self, map: &GameMap, cell: IVec2) -> bool {
        let mut layers = map.layers().iter().filter(|layer| takes_part(layer));
        let mut is_closed = layers.any(|layer| self.is_wall(layer, layer.grid.word(cell)));
        for_each_covered_cell(map, CellRange::single(cell), |_| is_closed = true);
        is_closed
    }

    #[inline]
    pub fn falls(&self, block: u16) -> bool {
        self.falls.get(usize::from(block)) == Some(&true)
    }
}

/// Whether a layer's tiles lie in the cells that liquid does, and collide.
pub(super) fn takes_part(layer: &Layer) -> bool {
    layer.collides() && layer.offset == DVec2::zeros()
}

/// Visits those of `cells` that have a solid loose collider in their middle.
pub(super) fn for_each_covered_cell(map: &GameMap, cells: CellRange, mut visit: impl FnMut(IVec2)) {
    let area = map.extent_of(cells);
    map.visit_loose_colliders(area, |wall| {
        let near = map.cells_over(wall.extent.clamped_to(&area));
        for cell in near.intersection(cells).cells() {
            let middle = middle_of(map.cell_rect(cell));
            if wall.surface == Surface::Solid && wall.overlaps(&middle.into()) {
                visit(cell);
            }
        }
    });
}

fn middle_of(cell: Rect) -> Rect {
    Rect::from_center(cell.center(), cell.size * MIDDLE)
}

fn fills_middle(block: &Block, tile_size: DVec2) -> bool {
    if let BlockShape::Full(surface) = block.shape {
        return surface == Surface::Solid;
    }
    let middle = middle_of(Rect::from_size(tile_size)).into();
    let mut pieces = block.pieces(tile_size, Flip::default()).into_iter();
    pieces.any(|piece| {
        piece.surface() == Surface::Solid && piece.obstacle(DVec2::zeros()).overlaps(&middle)
    })
}
