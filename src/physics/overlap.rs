//! The classic overlap tests, one plain function each.
//!
//! They use `&` and `|` rather than `&&` and `||`: the outcome is too random for a branch
//! predictor.

use super::math::{finite_or_zero, greater};
use super::{Circle, Mask, RotatedRect};
use crate::base::{DVec2, Rect};

/// Whether two boxes overlap.
#[inline]
pub fn is_colliding_aabb(a: Rect, b: Rect) -> bool {
    (a.left() < b.right())
        & (b.left() < a.right())
        & (a.top() < b.bottom())
        & (b.top() < a.bottom())
        & a.is_valid()
        & b.is_valid()
}

/// Whether `a` overlaps `b` once moved by `shift`. What lies on the way is not looked at: for that,
/// see [`place_aabb`](super::place_aabb).
#[inline]
pub fn will_collide_aabb(a: Rect, shift: DVec2, b: Rect) -> bool {
    is_colliding_aabb(a.shifted(finite_or_zero(shift)), b)
}

/// Whether two circles overlap.
#[inline]
pub fn is_colliding_circles(a: Circle, b: Circle) -> bool {
    let reach = a.radius + b.radius;
    let is_within_reach = (a.center - b.center).norm_squared() < reach * reach;
    is_within_reach & (a.radius >= 0.0) & (b.radius >= 0.0) & reach.is_finite()
}

/// Whether a circle overlaps a box: the box's closest point lies within the radius.
#[inline]
pub fn is_colliding_circle_aabb(circle: Circle, rect: Rect) -> bool {
    let Circle { center, radius } = circle;
    let beyond_x = greater(rect.left() - center.x, center.x - rect.right());
    let beyond_y = greater(rect.top() - center.y, center.y - rect.bottom());
    reaches_box(beyond_x, beyond_y, radius) & circle.is_valid() & rect.is_valid()
}

/// Whether a circle overlaps a rotated rectangle: the box test, with the circle's centre turned
/// into the rectangle's frame.
#[inline]
pub fn is_colliding_circle_rotated_rect(circle: Circle, rect: RotatedRect) -> bool {
    let center = rect.to_local(circle.center);
    let half_size = rect.size() * 0.5;
    let beyond_x = center.x.abs() - half_size.x;
    let beyond_y = center.y.abs() - half_size.y;
    reaches_box(beyond_x, beyond_y, circle.radius) & circle.is_valid() & rect.is_valid()
}

/// Whether two masks, with their top-left corners at the given positions, share a set pixel.
/// Only the intersection of their bounds is read, 64 pixels at a time.
pub fn is_colliding_masks(a: &Mask, a_position: DVec2, b: &Mask, b_position: DVec2) -> bool {
    a.find_overlap(a_position, b, b_position).is_some()
}

/// Whether a centre that lies this far beyond a box's sides is within `radius` of the box.
#[inline]
fn reaches_box(beyond_x: f64, beyond_y: f64, radius: f64) -> bool {
    let gap_x = greater(beyond_x, 0.0);
    let gap_y = greater(beyond_y, 0.0);
    let is_within_radius = gap_x * gap_x + gap_y * gap_y < radius * radius;
    let is_inside = greater(beyond_x, beyond_y) < 0.0;
    is_within_radius | is_inside
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_4;

    use super::*;
    use crate::base::vec2;

    #[test]
    fn touching_is_not_overlapping() {
        let rect = Rect::new(0.0, 0.0, 10.0, 10.0);
        assert!(!is_colliding_aabb(rect, Rect::new(10.0, 0.0, 5.0, 5.0)));
        assert!(will_collide_aabb(
            rect,
            vec2(0.001, 0.0),
            Rect::new(10.0, 0.0, 5.0, 5.0)
        ));
        assert!(!is_colliding_circles(
            Circle::new(vec2(0.0, 0.0), 2.0),
            Circle::new(vec2(3.0, 4.0), 3.0)
        ));
        assert!(!is_colliding_circle_aabb(
            Circle::new(vec2(13.0, 14.0), 5.0),
            rect
        ));
        assert!(is_colliding_circle_aabb(
            Circle::new(vec2(13.0, 14.0), 5.001),
            rect
        ));
    }

    #[test]
    fn shapes_smaller_than_a_pixel_overlap() {
        assert!(is_colliding_circle_aabb(
            Circle::new(vec2(0.7, 0.7), 0.25),
            Rect::new(0.5, 0.5, 0.25, 0.5)
        ));
    }

    #[test]
    fn rotation_turns_clockwise() {
        let plank = RotatedRect::new(vec2(0.0, 0.0), vec2(100.0, 2.0), FRAC_PI_4);
        assert!(is_colliding_circle_rotated_rect(
            Circle::new(vec2(30.0, 30.0), 1.0),
            plank
        ));
        assert!(!is_colliding_circle_rotated_rect(
            Circle::new(vec2(30.0, -30.0), 1.0),
            plank
        ));
    }
}
