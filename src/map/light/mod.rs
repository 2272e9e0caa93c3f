//! Coloured light that spreads from cell to cell.
//!
//! Light fades to nothing within [`REACH`] cells, so a chunk's light follows from the tiles near it
//! alone. It is worked out when first looked at, and forgotten when a tile within reach changes.

mod glow;
mod spread;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::grid::{ALL_CELLS, CHUNK_BITS, cells_of, chunk_of, index_in_chunk};
use super::{CellRange, Change, CollisionFilter, GameMap, MapWatch};
use crate::base::{Color, IVec2};
use glow::GlowWatch;
use spread::{DARKNESS, Light, REACH, light_of};

/// Chunks this many cells out of sight are forgotten.
const KEPT_MARGIN: i32 = 96;

/// The light in each cell of a map: from the sun, and from blocks and liquids that glow. Solid
/// blocks dim it.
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
    shadows: Option<CollisionFilter>,
    chunks: FxHashMap<IVec2, Vec<Light>>,
    watch: MapWatch,
    glow: GlowWatch,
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
            shadows: None,
            watch: MapWatch::default(),
            glow: GlowWatch::default(),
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
        if self.sunless_from != row {
            self.sunless_from = row;
            self.chunks.clear();
        }
    }

    /// Makes solid tiles and loose colliders cast shadows, but for what the filter passes. With
    /// `None`, as at first, nothing does.
    ///
    /// A lamp's light then goes only in straight lines. That of a block still spreads round corners,
    /// but not through walls. The sun's is unchanged.
    pub fn set_shadows(&mut self, shadows: Option<CollisionFilter>) {
        if self.shadows != shadows {
            self.shadows = shadows;
            self.chunks.clear();
        }
    }

    #[cfg(feature = "graphics")]
    pub(crate) fn shadows(&self) -> Option<&CollisionFilter> {
        self.shadows.as_ref()
    }

    /// Makes the light in `area` match the map, and says how many cells it had to relight.
    ///
    /// A glowing liquid that flows is taken up only once in 15 calls, and any other never.
    pub fn update(&mut self, map: &GameMap, area: CellRange) -> usize {
        let area = area.intersection(ALL_CELLS);
        let kept_chunks = area.grown(KEPT_MARGIN).coarse(CHUNK_BITS);
        self.chunks.retain(|&chunk, _| kept_chunks.contains(chunk));
        self.forget_around_edits(map, kept_chunks);
        self.light_missing_chunks(map, area)
    }

    /// The light in a cell of the area last updated; only the ambient light elsewhere.
    pub fn get(&self, cell: IVec2) -> Color {
        let [red, green, blue, sun] = match self.chunks.get(&chunk_of(cell)) {
            Some(lights) => lights[index_in_chunk(cell)],
            None => DARKNESS,
        };
        let glow = squared(Color::rgb(red, green, blue));
        let sun = squared(Color::rgb(sun, sun, sun)) * self.sun;
        Color::rgb(
            combine(glow.r, sun.r, self.ambient.r),
            combine(glow.g, sun.g, self.ambient.g),
            combine(glow.b, sun.b, self.ambient.b),
        )
    }

    /// Forgets the chunks within reach of anything that has changed since the last call.
    fn forget_around_edits(&mut self, map: &GameMap, kept_chunks: CellRange) {
        let has_shadows = self.shadows.is_some();
        let near = kept_chunks.fine(CHUNK_BITS).grown(REACH);
        // A tile's shape can lie anywhere, as its layer's offset takes it.
        let watched = if has_shadows { ALL_CELLS } else { near };
        let mut forget_around = |cells: CellRange| {
            let stale = cells.grown(REACH).coarse(CHUNK_BITS);
            for chunk in stale.intersection(kept_chunks).cells() {
                self.chunks.remove(&chunk);
            }
        };
        self.glow.take_changes(map, near, &mut forget_around);
        self.watch.take_changes(map, watched, |change| {
            match change {
                Change::Everything => forget_around(ALL_CELLS),
                Change::Tiles(_, cells) => forget_around(cells),
                Change::Collider(_) => {}
            }
            if has_shadows && let Some(area) = map.collision_area_of(&change) {
                forget_around(map.cells_over(area.into()));
            }
        });
    }

    /// Lights the chunks of `area` that are not known, and says how many cells those have.
    fn light_missing_chunks(&mut self, map: &GameMap, area: CellRange) -> usize {
        let mut relit = 0;
        for chunk in area.coarse(CHUNK_BITS).cells() {
            if let Entry::Vacant(entry) = self.chunks.entry(chunk) {
                let lights = light_of(
                    map,
                    cells_of(chunk),
                    self.sunless_from,
                    self.shadows.as_ref(),
                );
                relit += lights.len();
                entry.insert(lights);
            }
        }
        relit
    }
}

/// Squaring turns the even loss into a glow that is bright at its heart and soft at its rim.
fn squared(color: Color) -> Color {
    color * color
}

/// One channel of a cell's light. The glow counts half as much again, and the sun fills its share
/// of the rest.
fn combine(glow: u8, sun: u8, ambient: u8) -> u8 {
    let glow = glow.saturating_add(glow / 2);
    let sun = u32::from(sun) * u32::from(255 - glow) / 255;
    glow.saturating_add(sun as u8).max(ambient)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Random, Rect, vec2};
    use crate::map::{Block, BlockId, Layer};
    use crate::physics::{Collider, Surface};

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
        let (mut map, rock, torch) = cave();
        let mut light = LightMap::new();
        light.set_sunless_from(-100);
        map.layer_mut(0).set(vec2(0, 0), torch);
        map.layer_mut(0)
            .fill(CellRange::new(1, -30, 3, 60), |_| rock);
        light.update(&map, CellRange::new(-30, 0, 60, 1));
        let open = light.get(vec2(-5, 0));
        let shaded = light.get(vec2(5, 0));
        assert!(
            open.r > open.g && open.g > open.b && open.r > 2 * shaded.r && shaded.r > 0,
            "{open} {shaded}"
        );
        assert_eq!(light.get(vec2(-25, 0)), Color::BLACK);
    }

    #[test]
    fn with_shadows_a_loose_wall_stops_a_torch_unless_the_filter_passes_it() {
        let (mut map, _, torch) = cave();
        map.layer_mut(0).set(vec2(0, 0), torch);
        let mut light = LightMap::new();
        light.set_sun(Color::BLACK);
        let mut reaches_across = |map: &GameMap, passed: Option<&str>| {
            light.set_shadows(passed.map(|word| CollisionFilter::passing([word])));
            light.update(map, CellRange::new(0, 0, 9, 1));
            assert_ne!(light.get(vec2(2, 0)), Color::BLACK);
            light.get(vec2(3, 0)) != Color::BLACK
        };
        assert!(reaches_across(&map, Some("glass")));
        let wall = Collider::from_rect(Rect::new(35.0, -900.0, 9.0, 1800.0), Surface::Solid);
        map.set_colliders(vec![wall.named("fence")]);
        let outcomes = [Some("glass"), Some("fence"), None].map(|word| reaches_across(&map, word));
        assert_eq!(outcomes, [false, true, true]);
    }

    #[test]
    fn edits_relight_only_their_surroundings_and_match_a_full_recompute() {
        let (mut map, rock, torch) = cave();
        let mut light = LightMap::new();
        let mut random = Random::new(7);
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
        assert!(patched == light_of(&map, area, 5, None));
        assert_eq!(light.update(&map, area), 0);
    }
}
