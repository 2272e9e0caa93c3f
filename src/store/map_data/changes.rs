//! What has changed in a map since its file was read.
//!
//! Layers and blocks go by their names, cells by their places and objects by their ids. So the
//! changes still apply once the level has been edited, and all else comes from the new file.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::list_changes::{ListChanges, key_of_value};
use super::parts::{LayerSettings, StoredBlock, StoredCollider, StoredInfo, is_default};
use super::{StoredBounds, damaged};
use crate::base::{DVec2, Result, vec2};
use crate::map::grid::{Grid, cells_of};
use crate::map::{BlockId, Flip, GameMap, Layer, MapObject, ObjectShape, PlaneKey, Tile};

/// A layer's name, and how many before it have the same.
type LayerKey = (String, usize);
/// Its x, y, block and flip.
type ChangedCell = (i32, i32, u16, u8);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::store) struct MapChanges {
    /// In a list of one, since JSON cannot tell `Some(None)` from `None`.
    bounds: Option<[StoredBounds; 1]>,
    #[serde(skip_serializing_if = "is_default")]
    position: Option<DVec2>,
    info: Option<StoredInfo>,
    colliders: ListChanges<StoredCollider>,
    /// Those that the changes use or that have changed themselves, by the ids that they had.
    blocks: BTreeMap<u16, UsedBlock>,
    /// Every layer in order, unless they are just the file's.
    order: Option<Vec<LayerKey>>,
    removed_layers: Vec<LayerKey>,
    layers: Vec<(LayerKey, LayerChanges)>,
    #[serde(skip_serializing_if = "is_default")]
    planes: Vec<(PlaneKey, Vec<ChangedCell>)>,
}

#[derive(Serialize, Deserialize)]
struct UsedBlock {
    block: StoredBlock,
    /// If not, the file's block of that name is used, as long as it has one.
    has_changed: bool,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct LayerChanges {
    settings: Option<LayerSettings>,
    cells: Vec<ChangedCell>,
    objects: ListChanges<MapObject>,
}

impl MapChanges {
    /// `now` is an edited clone of `before`, so the two have the same block ids.
    pub fn between(before: &GameMap, now: &GameMap) -> Self {
        let mut changes = Self {
            bounds: if_changed([StoredBounds::of(before)], [StoredBounds::of(now)]),
            position: now.palette.position,
            info: if_changed(StoredInfo::of(before.info()), StoredInfo::of(now.info())),
            colliders: ListChanges::between(
                &colliders_of(before),
                &colliders_of(now),
                key_of_value,
            ),
            order: if_changed(keys_of(before), keys_of(now)),
            ..Self::default()
        };
        let mut unmatched: BTreeMap<LayerKey, &Layer> =
            keys_of(before).into_iter().zip(before.layers()).collect();
        for (key, layer) in keys_of(now).into_iter().zip(now.layers()) {
            let layer_changes = LayerChanges::between(unmatched.remove(&key), layer);
            if !is_default(&layer_changes) {
                changes.layers.push((key, layer_changes));
            }
        }
        changes.removed_layers = unmatched.into_keys().collect();
        for plane in &now.planes {
            let original = before.plane(&plane.key).cloned().unwrap_or_default();
            let cells = changed_cells(&original, &plane.grid);
            changes.planes.push(((*plane.key).clone(), cells));
        }
        changes.note_blocks(before, now);
        changes
    }

    fn note_blocks(&mut self, before: &GameMap, now: &GameMap) {
        let mut is_used = vec![false; usize::from(u16::MAX) + 1];
        for (_, layer) in &mut self.layers {
            layer.for_each_block(|id| is_used[usize::from(*id)] = true);
        }
        for (id, block) in now.blocks() {
            let block = StoredBlock::of(block);
            let has_changed = block != StoredBlock::of(before.block(id));
            if has_changed || is_used[id.index()] {
                self.blocks.insert(id.0, UsedBlock { block, has_changed });
            }
        }
    }

    pub fn apply_to(mut self, map: &mut GameMap) -> Result<()> {
        if let Some([bounds]) = self.bounds {
            bounds.apply_to(map);
        }
        map.set_position(self.position);
        if let Some(info) = &self.info {
            info.apply_to(map.info_mut());
        }
        if !is_default(&self.colliders) {
            let colliders = self.colliders.applied_to(colliders_of(map), key_of_value);
            map.set_colliders(colliders.iter().map(StoredCollider::to_collider).collect());
        }
        self.take_up_blocks(map)?;
        for (key, cells) in &self.planes {
            set_cells(map.plane_mut(key.clone()), cells);
        }
        self.apply_to_layers(map);
        Ok(())
    }

    /// Gives the map the blocks that it lacks, and the changes the map's ids.
    fn take_up_blocks(&mut self, map: &mut GameMap) -> Result<()> {
        let mut new_ids = FxHashMap::from_iter([(0, 0)]);
        for (&old_id, used) in &self.blocks {
            let id = match map.find_block(&used.block.name) {
                Some(id) if !used.has_changed => id,
                found => map.add_block(used.block.to_block(found.map(|id| map.block(id))))?,
            };
            new_ids.insert(old_id, id.0);
        }
        let mut are_all_known = true;
        for (_, layer) in &mut self.layers {
            layer.for_each_block(|id| match new_ids.get(id) {
                Some(&new_id) => *id = new_id,
                None => are_all_known = false,
            });
        }
        if !are_all_known {
            return Err(damaged("a tile has no block"));
        }
        Ok(())
    }

    /// A changed layer that the file no longer has is made anew, so that no change is lost.
    fn apply_to_layers(self, map: &mut GameMap) {
        let own = map.layers().iter().cloned();
        let mut layers: Vec<(LayerKey, Layer)> = keys_of(map).into_iter().zip(own).collect();
        layers.retain(|(key, _)| !self.removed_layers.contains(key));
        for (key, changes) in self.layers {
            let index = layers.iter().position(|(known, _)| *known == key);
            let index = index.unwrap_or_else(|| {
                layers.push((key.clone(), Layer::new(key.0)));
                layers.len() - 1
            });
            changes.apply_to(&mut layers[index].1);
        }
        if let Some(order) = self.order {
            // Layers that the file has gained go in front.
            let place_of = |key: &LayerKey| order.iter().position(|known| known == key);
            layers.sort_by_cached_key(|(key, _)| place_of(key).unwrap_or(usize::MAX));
        }
        map.set_layers(layers.into_iter().map(|(_, layer)| layer).collect());
    }
}

impl LayerChanges {
    fn between(before: Option<&Layer>, now: &Layer) -> Self {
        let settings = if_changed(before.map(LayerSettings::of), Some(LayerSettings::of(now)));
        let empty = Layer::new("");
        let before = before.unwrap_or(&empty);
        Self {
            settings: settings.flatten(),
            cells: changed_cells(&before.grid, &now.grid),
            objects: ListChanges::between(before.objects(), now.objects(), key_of_object),
        }
    }

    fn apply_to(&self, layer: &mut Layer) {
        if let Some(settings) = &self.settings {
            settings.apply_to(layer);
        }
        set_cells(&mut layer.grid, &self.cells);
        if !is_default(&self.objects) {
            let objects = layer.objects().to_vec();
            *layer.objects_mut() = self.objects.applied_to(objects, key_of_object);
        }
    }

    fn for_each_block(&mut self, mut visit: impl FnMut(&mut u16)) {
        for (_, _, block, _) in &mut self.cells {
            visit(block);
        }
        for (_, object) in &mut self.objects.added {
            if let ObjectShape::Tile(tile) = &mut object.shape {
                visit(&mut tile.block.0);
            }
        }
    }
}

fn changed_cells(before: &Grid, now: &Grid) -> Vec<ChangedCell> {
    let mut cells = Vec::new();
    for chunk in now.changed_chunks(before) {
        for cell in cells_of(chunk).cells() {
            let tile = now.get(cell);
            if tile != before.get(cell) {
                cells.push((cell.x, cell.y, tile.block.0, tile.flip.bits()));
            }
        }
    }
    cells
}

fn set_cells(grid: &mut Grid, cells: &[ChangedCell]) {
    for &(x, y, block, flip) in cells {
        grid.set(vec2(x, y), Tile::new(BlockId(block), Flip::from_bits(flip)));
    }
}

fn if_changed<T: PartialEq>(before: T, now: T) -> Option<T> {
    (before != now).then_some(now)
}

fn colliders_of(map: &GameMap) -> Vec<StoredCollider> {
    map.colliders().iter().map(StoredCollider::of).collect()
}

fn keys_of(map: &GameMap) -> Vec<LayerKey> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    let mut keys = Vec::new();
    for layer in map.layers() {
        let count = counts.entry(&layer.name).or_default();
        keys.push((layer.name.clone(), *count));
        *count += 1;
    }
    keys
}

fn key_of_object(object: &MapObject) -> u64 {
    match object.id {
        0 => key_of_value(object),
        id => id.into(),
    }
}
