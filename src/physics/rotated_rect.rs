use super::math::is_finite;
use crate::base::{DVec2, Rect, rotate, vec2};

/// A rectangle turned around its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RotatedRect {
    center: DVec2,
    size: DVec2,
    /// The turned x axis, kept so that tests need no trigonometry.
    axis: DVec2,
}

impl RotatedRect {
    /// A rectangle of `size`, turned clockwise by `angle` radians around `center`.
    pub fn new(center: DVec2, size: DVec2, angle: f64) -> Self {
        Self {
            center,
            size,
            axis: rotate(DVec2::x(), angle),
        }
    }

    /// The middle.
    pub fn center(&self) -> DVec2 {
        self.center
    }

    /// Width and height before the turn.
    #[inline]
    pub fn size(&self) -> DVec2 {
        self.size
    }

    /// The corners, clockwise from the one that starts top left.
    pub fn corners(&self) -> [DVec2; 4] {
        let across = vec2(-self.axis.y, self.axis.x);
        let upright = Rect::from_center(DVec2::zeros(), self.size);
        upright
            .corners()
            .map(|corner| self.center + self.axis * corner.x + across * corner.y)
    }

    /// `point` in the rectangle's own frame, where it is upright and centred on the origin.
    #[inline]
    pub fn to_local(&self, point: DVec2) -> DVec2 {
        let offset = point - self.center;
        vec2(offset.dot(&self.axis), self.axis.perp(&offset))
    }

    pub(super) fn shifted(&self, shift: DVec2) -> Self {
        Self {
            center: self.center + shift,
            ..*self
        }
    }

    #[inline]
    pub(super) fn is_valid(&self) -> bool {
        (self.size.x >= 0.0) & (self.size.y >= 0.0) & is_finite(self.center + self.size + self.axis)
    }
}
