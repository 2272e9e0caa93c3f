//! Working out the light in a range of cells from the tiles around it.

use std::array;

use super::glow::glowing_liquids;
use crate::base::{Color, IVec2, Rect};
use crate::map::{BlockShape, CellRange, CollisionFilter, GameMap, MapObstacles};
use crate::physics::{Obstacles, Surface};

/// Red, green and blue from blocks, then the strength of the sun. As an array, all four spread at
/// once.
pub(super) type Light = [u8; 4];
const SUN: usize = 3;
const SUNLIGHT: Light = [0, 0, 0, 255];
pub(super) const DARKNESS: Light = [0; 4];

/// What light loses on leaving a cell, of 255, by the way that it goes.
type Loss = [Light; 2];
const STRAIGHT: usize = 0;
const DIAGONAL: usize = 1;
const LOSS_IN_AIR: Loss = [[12; 4], [17; 4]];
const LOSS_IN_ROCK: Loss = [[34; 4], [48; 4]];

/// No light travels this many cells.
pub(super) const REACH: i32 = 255 / LOSS_IN_AIR[STRAIGHT][0] as i32 + 1;

/// The light of each of `cells`, in reading order.
pub(super) fn light_of(
    map: &GameMap,
    cells: CellRange,
    sunless_from: i32,
    shadows: Option<&CollisionFilter>,
) -> Vec<Light> {
    let around = cells.grown(REACH + 1);
    let mut field = LightField::open_air(map, around, sunless_from);
    field.add_tiles(map);
    field.add_liquids(map);
    if let Some(filter) = shadows {
        field.add_walls(map, filter);
    }
    field.spread();
    cells
        .cells()
        .map(|cell| field.lights[around.index_of(cell)])
        .collect()
}

/// The light and the loss of each cell of a range, in reading order.
struct LightField {
    cells: CellRange,
    lights: Vec<Light>,
    losses: Vec<Loss>,
}

impl LightField {
    /// The field as it would be with no tiles.
    fn open_air(map: &GameMap, cells: CellRange, sunless_from: i32) -> Self {
        let is_in_or_above_map = |cell: IVec2| match map.bounds() {
            Some(bounds) => bounds.contains(cell) || cell.y < bounds.min.y,
            None => true,
        };
        let light_at = |cell: IVec2| {
            if cell.y < sunless_from && is_in_or_above_map(cell) {
                SUNLIGHT
            } else {
                DARKNESS
            }
        };
        let lights: Vec<Light> = cells.cells().map(light_at).collect();
        let losses = vec![LOSS_IN_AIR; lights.len()];
        Self {
            cells,
            lights,
            losses,
        }
    }

    /// Lights the blocks that glow, and shades those that are solid.
    fn add_tiles(&mut self, map: &GameMap) {
        for layer in map.layers() {
            layer.for_each_tile(self.cells, |cell, tile| {
                let block = map.block(tile.block);
                let index = self.cells.index_of(cell);
                let glow = [block.light.r, block.light.g, block.light.b, 0];
                let light = &mut self.lights[index];
                *light = brighter(*light, glow);
                if matches!(block.shape, BlockShape::Full(Surface::Solid)) {
                    light[SUN] = 0;
                    if layer.collides() && block.light == Color::BLACK {
                        // It hides whatever glows behind it.
                        *light = DARKNESS;
                        self.losses[index] = LOSS_IN_ROCK;
                    }
                }
            });
        }
    }

    fn add_liquids(&mut self, map: &GameMap) {
        for (Color { r, g, b, .. }, amounts) in glowing_liquids(map) {
            amounts.for_each_tile(self.cells, |cell, _| {
                let light = &mut self.lights[self.cells.index_of(cell)];
                *light = brighter(*light, [r, g, b, 0]);
            });
        }
    }

    /// Makes just the cells with something solid in their middle stop the light of blocks, unless
    /// they glow themselves.
    fn add_walls(&mut self, map: &GameMap, filter: &CollisionFilter) {
        let set_loss = |loss: &mut Loss, new: Loss| {
            for (by_channel, new) in loss.iter_mut().zip(new) {
                by_channel[..SUN].copy_from_slice(&new[..SUN]);
            }
        };
        for loss in &mut self.losses {
            set_loss(loss, LOSS_IN_AIR);
        }
        let walls = MapObstacles::new(map).passing(filter);
        let area = map.extent_of(self.cells);
        walls.visit(area, |wall| {
            if wall.surface != Surface::Solid {
                return;
            }
            let near = map.cells_over(wall.extent.clamped_to(&area));
            for cell in near.intersection(self.cells).cells() {
                let index = self.cells.index_of(cell);
                let middle = Rect::from_center(map.cell_center(cell), map.tile_size() / 4.0);
                let glows = self.lights[index][..SUN] != [0; SUN];
                if !glows && wall.overlaps(&middle.into()) {
                    set_loss(&mut self.losses[index], [[u8::MAX; 4]; 2]);
                }
            }
        });
    }

    /// Carries light down and then up the rows, again and again until nothing changes.
    fn spread(&mut self) {
        let width = self.cells.size().x as usize;
        let rows = self.lights.len() / width;
        let mut changed = true;
        while changed {
            changed = false;
            let downward = (1..rows).map(|row| (row - 1, row));
            let upward = (1..rows).rev().map(|row| (row, row - 1));
            for (from, to) in downward.chain(upward) {
                if spread_to_row(&mut self.lights, &self.losses, width, from, to) {
                    changed = true;
                }
            }
        }
    }
}

/// Carries light from one row to its neighbour, and both ways along that. Says whether anything
/// changed.
#[inline]
fn spread_to_row(
    lights: &mut [Light],
    losses: &[Loss],
    width: usize,
    from_row: usize,
    to_row: usize,
) -> bool {
    let mut changed = false;
    let mut carry = |from: usize, to: usize, way: usize| {
        let loss = losses[from][way];
        let arriving =
            array::from_fn(|channel| lights[from][channel].saturating_sub(loss[channel]));
        let lit = brighter(lights[to], arriving);
        // This is the innermost loop, so it is kept free of branches.
        changed |= lit != lights[to];
        lights[to] = lit;
    };
    let from = from_row * width;
    let to = to_row * width;
    for x in 1..width {
        carry(from + x, to + x, STRAIGHT);
        carry(from + x - 1, to + x, DIAGONAL);
        carry(to + x - 1, to + x, STRAIGHT);
    }
    for x in (1..width).rev() {
        carry(from + x, to + x - 1, DIAGONAL);
        carry(to + x, to + x - 1, STRAIGHT);
    }
    changed
}

#[inline]
fn brighter(a: Light, b: Light) -> Light {
    array::from_fn(|channel| a[channel].max(b[channel]))
}
