use serde::{Deserialize, Serialize};

use super::obstacle::Slant;
use super::polygon::{edges, outward_normal};
use super::{Extent, Obstacle, Polygon};
use crate::base::{DVec2, Rect};

/// A quarter turn leaves up to this much rounding error in the normal of a face that is meant to be
/// upright.
const UPRIGHT_ROUNDING: f64 = 1e-12;

/// How a collider treats what moves into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Surface {
    /// Blocks from every side.
    #[default]
    Solid,
    /// Blocks only what lands on it from above.
    OneWay,
    /// Can be climbed, and its top can be stood on.
    Ladder,
}

/// A convex piece of the world that boxes are placed against.
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    points: Vec<DVec2>,
    extent: Extent,
    slants: Vec<Slant>,
    surface: Surface,
    names: Vec<String>,
}

impl Collider {
    /// A box-shaped collider.
    pub fn from_rect(rect: Rect, surface: Surface) -> Self {
        Self {
            points: rect.corners().to_vec(),
            extent: rect.into(),
            slants: Vec::new(),
            surface,
            names: Vec::new(),
        }
    }

    /// A collider with slanted faces, such as a slope.
    pub fn from_polygon(polygon: &Polygon, surface: Surface) -> Self {
        let points = polygon.points();
        let extent = Extent::from(Rect::around(points));
        let mut slants = Vec::new();
        for (from, to) in edges(points) {
            let normal = outward_normal(from, to);
            let is_slanted = normal.x.abs().min(normal.y.abs()) > UPRIGHT_ROUNDING;
            if is_slanted {
                let offset = normal.dot(&(from - extent.min));
                slants.push(Slant { normal, offset });
            }
        }
        Self {
            points: points.to_vec(),
            extent,
            slants,
            surface,
            names: Vec::new(),
        }
    }

    /// Adds a name, by which a [`CollisionFilter`](crate::CollisionFilter) can pass it. One from a
    /// Tiled object has the names and classes of that object and of its layer.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.names.push(name.into());
        self
    }

    /// Its names.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The corners, clockwise on screen.
    pub fn points(&self) -> &[DVec2] {
        &self.points
    }

    /// The smallest box around the collider.
    pub fn bounds(&self) -> Rect {
        self.extent.to_rect()
    }

    /// How it treats what moves into it.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// This collider with each corner moved by `transform`; `None` if no area is left.
    pub(crate) fn mapped(&self, transform: impl Fn(DVec2) -> DVec2) -> Option<Self> {
        let polygon = Polygon::new(self.points.iter().copied().map(transform)).ok()?;
        Some(Self::from_polygon(&polygon, self.surface))
    }

    pub(crate) fn shifted(&self, shift: DVec2) -> Self {
        Self {
            points: self.points.iter().map(|point| point + shift).collect(),
            extent: self.extent.shifted(shift),
            ..self.clone()
        }
    }

    /// This collider in the world, with its own origin at `origin`.
    #[inline]
    pub(crate) fn obstacle(&self, origin: DVec2) -> Obstacle<'_> {
        Obstacle {
            slants: &self.slants,
            ..Obstacle::new(self.extent.shifted(origin), self.surface)
        }
    }
}
