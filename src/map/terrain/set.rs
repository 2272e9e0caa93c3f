//! A terrain set: which terrain each tile shows at its corners and sides.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{IVec2, vec2};
use crate::map::{Flip, Palette, Tile};

/// A terrain of a set, counted from 1.
pub(crate) type TerrainId = u8;
pub(crate) const NO_TERRAIN: TerrainId = 0;

/// The terrain at each of the [`POINTS`].
pub(crate) type Pattern = [TerrainId; 8];
pub(super) const BLANK: Pattern = [NO_TERRAIN; 8];

/// A tile's sides and corners, clockwise from the top, as steps from its middle. Sides have even
/// indices.
pub(super) const POINTS: [IVec2; 8] = [
    vec2(0, -1),
    vec2(1, -1),
    vec2(1, 0),
    vec2(1, 1),
    vec2(0, 1),
    vec2(-1, 1),
    vec2(-1, 0),
    vec2(-1, -1),
];

/// The distance between two terrains that no tiles lead between.
pub(super) const UNCONNECTED: u32 = 1 << 16;

/// A set as its tileset gives it.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct TerrainSet {
    pub name: String,
    pub has_sides: bool,
    pub has_corners: bool,
    pub terrains: Vec<Terrain>,
    pub tiles: Vec<TerrainTile>,
    pub turns: Turns,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Terrain {
    pub name: String,
    /// What the editor marks it with.
    pub color: String,
    pub probability: f64,
}

#[derive(Debug, PartialEq)]
pub(crate) struct TerrainTile {
    /// In its tileset.
    pub id: u32,
    pub pattern: Pattern,
    pub probability: f64,
}

/// How tiles may be turned to fill in for those that the set lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Turns {
    pub horizontal: bool,
    pub vertical: bool,
    pub rotate: bool,
    pub prefers_unturned: bool,
}

impl Turns {
    fn allows(self, flip: Flip) -> bool {
        let is_mirrored = flip.horizontal ^ flip.vertical ^ flip.diagonal;
        if self.rotate {
            return !is_mirrored || self.horizontal || self.vertical;
        }
        !flip.diagonal && (self.horizontal || !flip.horizontal) && (self.vertical || !flip.vertical)
    }
}

/// A tile that can be put in a cell.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub tile: Tile,
    pub pattern: Pattern,
    pub weight: f64,
    /// It is turned, and the set prefers tiles that are not.
    pub is_second_best: bool,
}

/// A set with the blocks of one map.
#[derive(Clone, Debug)]
pub(in crate::map) struct ReadySet {
    pub(super) set: Arc<TerrainSet>,
    pub(super) choices: Vec<Choice>,
    patterns: FxHashMap<Tile, Pattern>,
    /// For each terrain, those that it shares a tile with.
    borders: Vec<FxHashSet<TerrainId>>,
}

impl ReadySet {
    pub fn new(tileset: &str, set: &Arc<TerrainSet>, palette: &Palette) -> Self {
        let mut ready = Self {
            set: set.clone(),
            choices: Vec::new(),
            patterns: FxHashMap::from_iter([(Tile::default(), BLANK)]),
            borders: vec![FxHashSet::default(); set.terrains.len() + 1],
        };
        for entry in &set.tiles {
            let Some(block) = palette.find(&format!("{tileset}:{}", entry.id)) else {
                continue;
            };
            for flip in (0..8).map(Flip::from_bits) {
                ready.add(entry, Tile::new(block, flip));
            }
        }
        ready
    }

    fn add(&mut self, entry: &TerrainTile, tile: Tile) {
        let pattern = flipped(entry.pattern, tile.flip);
        self.patterns.insert(tile, pattern);
        let set = &self.set;
        if !set.turns.allows(tile.flip) {
            return;
        }
        let mut weight = entry.probability;
        for point in set.points() {
            let others = set.points().map(|other| pattern[other]);
            self.borders[usize::from(pattern[point])].extend(others);
            weight *= set.get(pattern[point]).map_or(1.0, |own| own.probability);
        }
        self.choices.push(Choice {
            tile,
            pattern,
            weight,
            is_second_best: set.turns.prefers_unturned && tile.flip != Flip::default(),
        });
    }

    /// `None` for a tile that is not of this set. An empty cell is blank.
    pub(super) fn pattern_of(&self, tile: Tile) -> Option<Pattern> {
        self.patterns.get(&tile).copied()
    }

    /// For each terrain, how many tiles it takes to get there from `start`.
    pub(super) fn distances_from(&self, start: TerrainId) -> Vec<u32> {
        let mut distances = vec![UNCONNECTED; self.borders.len()];
        distances[usize::from(start)] = 0;
        let mut unvisited = VecDeque::from([usize::from(start)]);
        while let Some(next) = unvisited.pop_front() {
            for other in self.borders[next].iter().copied().map(usize::from) {
                if distances[other] == UNCONNECTED {
                    distances[other] = distances[next] + 1;
                    unvisited.push_back(other);
                }
            }
        }
        distances
    }

    /// Whether the terrain has a tile with a thin arm and nothing around that, as a road, a fence
    /// or a wall has. Such a terrain fills its own cell only, and reaches out to its kind.
    pub(super) fn has_arms(&self, terrain: TerrainId) -> bool {
        let has_arm = |pattern: &Pattern| {
            let is_arm = |side: usize| {
                let around = [7, 0, 1].map(|step| pattern[(side + step) % 8]);
                around == [NO_TERRAIN, terrain, NO_TERRAIN]
            };
            pattern
                .iter()
                .all(|&own| own == terrain || own == NO_TERRAIN)
                && self.set.points().any(|point| pattern[point] == NO_TERRAIN)
                && (0..8).step_by(2).any(is_arm)
        };
        terrain != NO_TERRAIN && self.choices.iter().any(|choice| has_arm(&choice.pattern))
    }
}

impl TerrainSet {
    /// The indices of the points that count in this set.
    pub fn points(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let counts = [self.has_sides, self.has_corners];
        (0..8).filter(move |point| counts[point % 2])
    }

    pub(super) fn get(&self, id: TerrainId) -> Option<&Terrain> {
        self.terrains.get(usize::from(id).checked_sub(1)?)
    }

    /// The terrain called `word`, or `SET.TERRAIN`, in any letter case.
    pub(super) fn find(&self, word: &str) -> Option<TerrainId> {
        let is_called = |terrain: &Terrain| {
            let in_full = format!("{}.{}", self.name, terrain.name);
            terrain.name.eq_ignore_ascii_case(word) || in_full.eq_ignore_ascii_case(word)
        };
        let index = self.terrains.iter().position(is_called)?;
        TerrainId::try_from(index + 1).ok()
    }
}

/// The index of the point at this step from a tile's middle, if there is one.
pub(super) fn point_at(step: IVec2) -> Option<usize> {
    POINTS.iter().position(|&point| point == step)
}

fn flipped(pattern: Pattern, flip: Flip) -> Pattern {
    let mut result = BLANK;
    for (point, terrain) in POINTS.iter().zip(pattern) {
        let moved = flip.apply(point.cast(), vec2(0.0, 0.0));
        if let Some(index) = point_at(moved.map(|along| along as i32)) {
            result[index] = terrain;
        }
    }
    result
}

/// The terrain at the most points of a tile; of equals, the later in its set.
pub(super) fn main_terrain(pattern: Pattern) -> TerrainId {
    let present = pattern.into_iter().filter(|&own| own != NO_TERRAIN);
    let count = |terrain: TerrainId| pattern.iter().filter(|&&own| own == terrain).count();
    let most = present.max_by_key(|&terrain| (count(terrain), terrain));
    most.unwrap_or(NO_TERRAIN)
}
