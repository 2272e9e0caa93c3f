//! Coloured light that spreads from cell to cell.
//!
//! Light fades to nothing within [`REACH`] cells, so a chunk's light follows from the tiles near it
//! alone. It is worked out when first looked at, and forgotten when a tile within reach changes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::grid::{ALL_CELLS, CHUNK_BITS, Grid, cells_of, chunk_of, index_in_chunk};
use super::{BlockShape, CellRange, GameMap, LayerCollision, Palette};
use crate::base::{Color, IVec2};
use crate::physics::Surface;

/// What light loses on leaving a cell, of 255: straight, and diagonally.
const LOSS_IN_AIR: [u8; 2] = [12, 17];
const LOSS_IN_ROCK: [u8; 2] = [34, 48];
const REACH: i32 = 255 / LOSS_IN_AIR[0] as i32 + 1;
/// Chunks this many cells out of sight are forgotten.
const KEPT_MARGIN: i32 = 96;

/// Red, green and blue from blocks, then the strength of the sun.
type Light = [u8; 4];

/// The light in each cell of a map: from the sun, and from blocks that glow. Solid blocks dim it.
///
/// The sun shines wherever no layer has a solid-shaped block, so back walls in a layer that does
/// not collide cast shade. Draw it with [`Frame::draw_light`](crate::Frame::draw_light).
///
/// ```
/// use tilestone::{Block, CellRange, Color, GameMap, Layer, LightMap, vec2};
///
/// let mut map = GameMap::new(vec2(16.0, 16.0));
/// let torch = map.add_block(Block::new("torch").light(Color::rgb(255, 0, 0)))?;
/// let layer = map.add_layer(Layer::new("props"));
/// map.layer_mut(layer).set(vec2(0, 0), torch);
///
/// let mut light = LightMap::new();
/// light.set_sun(Color::BLACK);
/// light.update(&map, CellRange::new(0, 0, 40, 1));
/// assert_eq!([light.get(vec2(0, 0)), light.get(vec2(30, 0))], [Color::rgb(255, 0, 0), Color::BLACK]);
/// # Ok::<(), tilestone::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LightMap {
    sun: Color,
    ambient: Color,
    sunless_from: i32,
    chunks: FxHashMap<IVec2, Vec<Light>>,
    /// What those were worked out from.
    palette: Option<Arc<Palette>>,
    layers: Vec<(Grid, bool)>,
}

impl Default for LightMap {
    fn default() -> Self {
        Self::new()
    }
}

impl LightMap {
    /// White sunlight at any depth, and pitch dark where no light reaches.
    pub fn new() -> Self {
        Self {
            sun: Color::WHITE,
            ambient: Color::BLACK,
            sunless_from: i32::MAX,
            chunks: FxHashMap::default(),
            palette: None,
            layers: Vec::new(),
        }
    }

    /// Sets the sun's colour. This relights nothing, so it may change every tick.
    pub fn set_sun(&mut self, color: Color) {
        self.sun = color;
    }

    /// Sets the least light that any cell has.
    pub fn set_ambient(&mut self, color: Color) {
        self.ambient = color;
    }

    /// Keeps the sun out of this row and all below it, even where they have no back wall.
    pub fn set_sunless_from(&mut self, row: i32) {
        if std::mem::replace(&mut self.sunless_from, row) != row {
            self.chunks.clear();
        }
    }

    /// Makes the light in `area` match the map, and says how many cells it had to relight.
    pub fn update(&mut self, map: &GameMap, area: CellRange) -> usize {
        let area = area.intersection(ALL_CELLS);
        let layers = || {
            map.layers()
                .iter()
                .map(|layer| (&layer.grid, layer.collision != LayerCollision::None))
        };
        let is_same_map = self
            .palette
            .as_ref()
            .is_some_and(|palette| Arc::ptr_eq(palette, &map.palette))
            && layers()
                .map(|(_, collides)| collides)
                .eq(self.layers.iter().map(|(_, collides)| *collides));
        let kept = if is_same_map {
            area.grown(KEPT_MARGIN).coarse(CHUNK_BITS)
        } else {
            CellRange::default()
        };
        self.chunks.retain(|&chunk, _| kept.contains(chunk));
        for ((new, _), (old, _)) in layers().zip(&self.layers) {
            new.for_each_changed_chunk(old, kept.fine(CHUNK_BITS).grown(REACH), |chunk| {
                let changed = new.changed_cells(old, chunk);
                changed
                    .grown(if changed.is_empty() { 0 } else { REACH })
                    .coarse(CHUNK_BITS)
                    .cells()
                    .for_each(|near| _ = self.chunks.remove(&near));
            });
        }
        self.palette = Some(map.palette.clone());
        self.layers.clear();
        self.layers
            .extend(layers().map(|(grid, collides)| (grid.clone(), collides)));

        let mut relit = 0;
        for chunk in area.coarse(CHUNK_BITS).cells() {
            self.chunks.entry(chunk).or_insert_with(|| {
                let lights = light_of(map, cells_of(chunk), self.sunless_from);
                relit += lights.len();
                lights
            });
        }
        relit
    }

    /// The light in a cell of the area last updated; only the ambient light elsewhere.
    pub fn get(&self, cell: IVec2) -> Color {
        let [red, green, blue, sun] = self
            .chunks
            .get(&chunk_of(cell))
            .map_or([0; 4], |lights| lights[index_in_chunk(cell)]);
        // Squaring turns the even loss into a glow that is bright at its heart and soft at its rim.
        let (glow, sun) = (Color::rgb(red, green, blue), Color::rgb(sun, sun, sun));
        let (glow, sun) = (glow * glow, sun * sun * self.sun);
        let [red, green, blue] =
            [glow.r, glow.g, glow.b].map(|value| value.saturating_add(value / 2));
        let sum = |glow: u8, sun: u8, ambient: u8| {
            glow.saturating_add((u32::from(sun) * u32::from(255 - glow) / 255) as u8)
                .max(ambient)
        };
        Color::rgb(
            sum(red, sun.r, self.ambient.r),
            sum(green, sun.g, self.ambient.g),
            sum(blue, sun.b, self.ambient.b),
        )
    }
}

/// The light of each of `cells`, in reading order.
fn light_of(map: &GameMap, cells: CellRange, sunless_from: i32) -> Vec<Light> {
    let around = cells.grown(REACH + 1);
    let width = around.size().x as usize;
    let has_sun = |cell: IVec2| {
        cell.y < sunless_from
            && map
                .bounds()
                .is_none_or(|bounds| bounds.contains(cell) || cell.y < bounds.min.y)
    };
    let mut lights: Vec<Light> = around
        .cells()
        .map(|cell| [0, 0, 0, if has_sun(cell) { 255 } else { 0 }])
        .collect();
    let mut losses = vec![LOSS_IN_AIR; lights.len()];
    for layer in map.layers() {
        layer.for_each_tile(around, |cell, tile| {
            let (block, light) = (map.block(tile.block), &mut lights[around.index_of(cell)]);
            *light = brighter(*light, [block.light.r, block.light.g, block.light.b, 0]);
            if matches!(block.shape, BlockShape::Full(Surface::Solid)) {
                light[3] = 0;
                if layer.collision != LayerCollision::None && block.light == Color::BLACK {
                    losses[around.index_of(cell)] = LOSS_IN_ROCK;
                }
            }
        });
    }
    while spread(&mut lights, &losses, width) {}
    cells
        .cells()
        .map(|cell| lights[around.index_of(cell)])
        .collect()
}

/// Carries light down and then up the rows, and both ways along each. False once nothing changes.
fn spread(lights: &mut [Light], losses: &[[u8; 2]], width: usize) -> bool {
    let rows = lights.len() / width;
    let mut changed = false;
    for (from, to) in (1..rows)
        .map(|row| (row - 1, row))
        .chain((1..rows).rev().map(|row| (row, row - 1)))
    {
        let mut carry = |from: usize, to: usize, way: usize| {
            let lit = brighter(
                lights[to],
                lights[from].map(|value| value.saturating_sub(losses[from][way])),
            );
            changed |= lit != lights[to];
            lights[to] = lit;
        };
        let (from, to) = (from * width, to * width);
        for x in 1..width {
            carry(from + x, to + x, 0);
            carry(from + x - 1, to + x, 1);
            carry(to + x - 1, to + x, 0);
        }
        for x in (1..width).rev() {
            carry(from + x, to + x - 1, 1);
            carry(to + x, to + x - 1, 0);
        }
    }
    changed
}

#[inline]
fn brighter(a: Light, b: Light) -> Light {
    std::array::from_fn(|channel| a[channel].max(b[channel]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Random, vec2};
    use crate::map::{Block, BlockId, Layer};

    fn cave() -> (GameMap, BlockId, BlockId) {
        let mut map = GameMap::new(vec2(16.0, 16.0));
        map.add_layer(Layer::new("blocks"));
        let rock = map.add_block(Block::solid("rock")).unwrap();
        let torch = map
            .add_block(Block::new("torch").light(Color::rgb(255, 200, 100)))
            .unwrap();
        (map, rock, torch)
    }

    #[test]
    fn rock_dims_a_torch_more_than_air_does() {
        let ((mut map, rock, torch), mut light) = (cave(), LightMap::new());
        light.set_sunless_from(-100);
        map.layer_mut(0).set(vec2(0, 0), torch);
        map.layer_mut(0)
            .fill(CellRange::new(1, -30, 3, 60), |_| rock);
        light.update(&map, CellRange::new(-30, 0, 60, 1));
        let (open, shaded) = (light.get(vec2(-5, 0)), light.get(vec2(5, 0)));
        assert!(
            open.r > open.g && open.g > open.b && open.r > 2 * shaded.r && shaded.r > 0,
            "{open} {shaded}"
        );
        assert_eq!(light.get(vec2(-25, 0)), Color::BLACK);
    }

    #[test]
    fn edits_relight_only_their_surroundings_and_match_a_full_recompute() {
        let ((mut map, rock, torch), mut light, mut random) =
            (cave(), LightMap::new(), Random::new(7));
        let area = CellRange::new(-96, -32, 224, 128);
        map.layer_mut(0)
            .fill(CellRange::new(-200, 0, 400, 200), |_| {
                if random.chance(0.4) {
                    rock
                } else {
                    BlockId::EMPTY
                }
            });
        light.set_sunless_from(5);
        assert_eq!(light.update(&map, area), 224 * 128);
        for _ in 0..60 {
            let block = [rock, torch, BlockId::EMPTY][random.int(0..3) as usize];
            map.layer_mut(0)
                .set(vec2(random.int(-110..140), random.int(-10..110)), block);
            assert!(light.update(&map, area) <= 9 * 32 * 32);
        }
        let patched: Vec<Light> = area
            .cells()
            .map(|cell| light.chunks[&chunk_of(cell)][index_in_chunk(cell)])
            .collect();
        assert!(patched == light_of(&map, area, 5));
        assert_eq!(light.update(&map, area), 0);
    }
}
