use crate::base::DVec2;

/// A disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// The middle.
    pub center: DVec2,
    /// The distance from the middle to the rim.
    pub radius: f64,
}

impl Circle {
    /// The disc of `radius` around `center`.
    pub const fn new(center: DVec2, radius: f64) -> Self {
        Self { center, radius }
    }

    #[inline]
    pub(super) fn is_valid(&self) -> bool {
        (self.radius >= 0.0) & (self.center.x + self.center.y + self.radius).is_finite()
    }
}
