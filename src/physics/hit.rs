//! What the queries between two shapes report.

use crate::base::DVec2;

/// How deep two shapes overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The unit direction of the shortest move that frees the first shape from the second.
    pub normal: DVec2,
    /// The length of that move.
    pub depth: f64,
}

/// Where a sweep or a ray first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the shift made before the impact, from 0 to 1.
    pub time: f64,
    /// The unit normal of the surface that was hit.
    pub normal: DVec2,
}

impl Hit {
    /// The same hit, as the other shape meets it.
    pub(super) fn reversed(self) -> Self {
        Self {
            normal: -self.normal,
            ..self
        }
    }

    /// Of hits at the same time, the first wins.
    pub(super) fn earliest(hits: impl Iterator<Item = Hit>) -> Option<Hit> {
        hits.min_by(|a, b| a.time.total_cmp(&b.time))
    }
}
