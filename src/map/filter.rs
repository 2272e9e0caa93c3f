//! Collision filters: what one kind of body passes through.

use serde::{Deserialize, Serialize};

use super::objects::is_called;
use super::{Block, GameMap, Layer, MapObstacles};
use crate::physics::Collider;

/// What a body passes through, by name: blocks and layers that are named or classed so, and loose
/// colliders that are [named](Collider::named) so. Letter case does not count.
///
/// Give one to a [`MoveObj`](crate::MoveObj::set_filter), or to [`GameMap::filtered`].
///
/// ```
/// use tilestone::{Block, CollisionFilter, GameMap, Layer, vec2};
///
/// let mut map = GameMap::new(vec2(16.0, 16.0));
/// let water = map.add_block(Block::solid("water"))?;
/// let ground = map.add_layer(Layer::new("ground"));
/// map.layer_mut(ground).set(vec2(2, 0), water);
///
/// let arrows = CollisionFilter::passing(["water"]);
/// let [bow, shot] = [vec2(0.0, 8.0), vec2(99.0, 0.0)];
/// assert!(map.raycast(bow, shot).is_some());
/// assert!(map.filtered(&arrows).raycast(bow, shot).is_none());
/// # Ok::<(), tilestone::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CollisionFilter {
    words: Vec<String>,
}

impl CollisionFilter {
    /// Passes what is called one of `words`. The default filter passes nothing.
    pub fn passing(words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            words: words.into_iter().map(Into::into).collect(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub(crate) fn passes_block(&self, block: &Block) -> bool {
        self.passes(&block.name, &block.class)
    }

    pub(crate) fn passes_layer(&self, layer: &Layer) -> bool {
        self.passes(&layer.name, &layer.class)
    }

    pub(crate) fn passes_collider(&self, collider: &Collider) -> bool {
        collider.names().iter().any(|name| self.passes(name, name))
    }

    fn passes(&self, name: &str, class: &str) -> bool {
        self.words.iter().any(|word| is_called(name, class, word))
    }
}

/// A map without what a [`CollisionFilter`] passes. Its edge always stays.
#[derive(Clone, Copy)]
pub struct FilteredMap<'a> {
    pub(super) obstacles: MapObstacles<'a>,
}

impl GameMap {
    /// The map as it is to a body with this filter.
    pub fn filtered<'a>(&'a self, filter: &'a CollisionFilter) -> FilteredMap<'a> {
        FilteredMap {
            obstacles: MapObstacles::new(self).passing(filter),
        }
    }

    pub(super) fn unfiltered(&self) -> FilteredMap<'_> {
        FilteredMap {
            obstacles: MapObstacles::new(self),
        }
    }
}
