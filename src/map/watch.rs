//! Finding what has changed in a map since it was last looked at.

use std::sync::Arc;

use super::grid::Grid;
use super::{CellRange, Edge, GameMap, Layer, LayerCollision, LooseColliders, Palette};
use crate::base::{DVec2, Rect};
use crate::physics::Collider;

/// One difference between two states of a map.
pub(crate) enum Change<'a> {
    /// Its blocks, its layers or its edge differ.
    Everything,
    Tiles(&'a Layer, CellRange),
    /// A loose collider came or went in this area of the world.
    Collider(Rect),
}

/// Holds a snapshot of all in a map that collision and light depend on.
#[derive(Clone, Debug, Default)]
pub(crate) struct MapWatch {
    snapshot: Option<Snapshot>,
}

#[derive(Clone, Debug)]
struct Snapshot {
    palette: Arc<Palette>,
    bounds: Option<CellRange>,
    edge: Option<Arc<Edge>>,
    loose: Arc<LooseColliders>,
    layers: Vec<LayerSnapshot>,
}

#[derive(Clone, Debug)]
struct LayerSnapshot {
    /// Filters go by these two.
    name: String,
    class: String,
    collision: LayerCollision,
    /// Zero where it does not collide, so that scenery can drift freely.
    offset: DVec2,
    grid: Grid,
}

impl MapWatch {
    /// Reports what has changed since the last call. Tiles outside `watched` are left out.
    pub fn take_changes<'a>(
        &mut self,
        map: &'a GameMap,
        watched: CellRange,
        mut report: impl FnMut(Change<'a>),
    ) {
        let Some(old) = self.snapshot.as_mut().filter(|old| old.has_form_of(map)) else {
            self.snapshot = Some(Snapshot::of(map));
            return report(Change::Everything);
        };
        for (layer, old) in map.layers.iter().zip(&mut old.layers) {
            let grid = &layer.grid;
            grid.for_each_changed_chunk(&old.grid, watched, |chunk| {
                let cells = grid.changed_cells(&old.grid, chunk);
                if !cells.is_empty() {
                    report(Change::Tiles(layer, cells));
                }
            });
            old.grid = grid.clone();
        }
        if !Arc::ptr_eq(&old.loose, &map.loose) {
            for collider in differences(&old.loose.colliders, map.colliders()) {
                report(Change::Collider(collider.bounds().shifted(map.position())));
            }
            old.loose = map.loose.clone();
        }
    }
}

impl Snapshot {
    fn of(map: &GameMap) -> Self {
        Self {
            palette: map.palette.clone(),
            bounds: map.bounds,
            edge: map.edge.clone(),
            loose: map.loose.clone(),
            layers: map.layers.iter().map(LayerSnapshot::of).collect(),
        }
    }

    /// Whether `map` differs in nothing but its tiles and its loose colliders.
    fn has_form_of(&self, map: &GameMap) -> bool {
        let mut layers = map.layers.iter().zip(&self.layers);
        Arc::ptr_eq(&self.palette, &map.palette)
            && self.bounds == map.bounds
            && self.edge.as_ref().map(Arc::as_ptr) == map.edge.as_ref().map(Arc::as_ptr)
            && self.layers.len() == map.layers.len()
            && layers.all(|(layer, old)| old.has_form_of(layer))
    }
}

impl LayerSnapshot {
    fn of(layer: &Layer) -> Self {
        Self {
            name: layer.name.clone(),
            class: layer.class.clone(),
            collision: layer.collision,
            offset: colliding_offset(layer),
            grid: layer.grid.clone(),
        }
    }

    fn has_form_of(&self, layer: &Layer) -> bool {
        self.collision == layer.collision
            && self.offset == colliding_offset(layer)
            && self.name == layer.name
            && self.class == layer.class
    }
}

fn colliding_offset(layer: &Layer) -> DVec2 {
    if layer.collides() {
        layer.offset
    } else {
        DVec2::zeros()
    }
}

/// Those of both lists that lie between what they start and end with alike.
fn differences<'a>(old: &'a [Collider], new: &'a [Collider]) -> impl Iterator<Item = &'a Collider> {
    let is_same = |(old, new): &(&Collider, &Collider)| old == new;
    let start = old.iter().zip(new).take_while(is_same).count();
    let [old, new] = [&old[start..], &new[start..]];
    let backward = old.iter().rev().zip(new.iter().rev());
    let end = backward.take_while(is_same).count();
    old[..old.len() - end].iter().chain(&new[..new.len() - end])
}

impl GameMap {
    /// The area of the world in which a change can alter what collides. `None` if it cannot.
    pub(crate) fn collision_area_of(&self, change: &Change<'_>) -> Option<Rect> {
        match *change {
            Change::Tiles(layer, cells) if layer.collides() => {
                let margin = self.tile_size() * f64::from(self.palette.shape_overhang);
                let area = self.extent_of(cells).grown(margin.max());
                Some(area.shifted(layer.offset).to_rect())
            }
            Change::Collider(area) if area.is_valid() => Some(area),
            _ => None,
        }
    }
}
