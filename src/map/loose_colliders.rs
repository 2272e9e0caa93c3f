use super::{CollisionFilter, GameMap};
use crate::base::{DVec2, Rect};
use crate::physics::{BroadPhase, Collider, Extent, Obstacle, SKIN};

impl GameMap {
    /// Reports each loose collider whose bounds overlap or touch `area`.
    pub(crate) fn visit_loose_colliders<'a>(
        &'a self,
        area: Extent,
        mut visit: impl FnMut(Obstacle<'a>),
    ) {
        self.loose
            .visit_obstacles(area, self.position(), None, &mut visit);
    }
}

/// Colliders that belong to no tile.
#[derive(Debug, Default)]
pub(super) struct LooseColliders {
    pub colliders: Vec<Collider>,
    /// The box around all that are valid. `None` if there are none.
    pub bounds: Option<Rect>,
    index: BroadPhase,
}

impl LooseColliders {
    pub fn new(colliders: Vec<Collider>) -> Self {
        let boxes = colliders.iter().map(Collider::bounds);
        let mut index = BroadPhase::new();
        index.rebuild(boxes.clone());
        let bounds = boxes
            .filter(Rect::is_valid)
            .reduce(|all, next| all.union(next));
        Self {
            colliders,
            bounds,
            index,
        }
    }

    /// Calls `visit` for each collider whose bounds overlap `area`.
    #[inline]
    pub fn for_each_in<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Collider)) {
        let all_layers = u32::MAX;
        self.index
            .region(area, all_layers, |index| visit(&self.colliders[index]));
    }

    /// Reports those whose bounds overlap or touch `area`, unless `filter` passes them. Their map is
    /// at `position`.
    #[inline]
    pub fn visit_obstacles<'a>(
        &'a self,
        area: Extent,
        position: DVec2,
        filter: Option<&CollisionFilter>,
        visitor: &mut impl FnMut(Obstacle<'a>),
    ) {
        if self.bounds.is_none() {
            return;
        }
        let on_map = area.shifted(-position).to_rect();
        self.for_each_in(on_map.grown(SKIN), |collider| {
            if !filter.is_some_and(|filter| filter.passes_collider(collider)) {
                visitor(collider.obstacle(position));
            }
        });
    }
}
