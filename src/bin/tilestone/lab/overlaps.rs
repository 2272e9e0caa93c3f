//! How the pages with two pieces explain whether those overlap.

use tilestone::physics::{self, Circle, Shape};
use tilestone::{Color, DVec2, Frame, Rect};

use super::draw::{self, APART, DIM, EXPLAIN, LINE_WIDTH, outcome_color};
use super::piece::{MASK_SCALE, Piece, fill_pixels, to_lab_pixels};

pub(super) fn rects(frame: &mut Frame<'_>, pieces: &[Piece], _cursor: DVec2) -> String {
    let a = pieces[0].bounds();
    let b = pieces[1].bounds();
    let across = describe_overlap(a.right().min(b.right()) - a.left().max(b.left()));
    let down = describe_overlap(a.bottom().min(b.bottom()) - a.top().max(b.top()));
    let reason = format!("{across} across, {down} down");
    let verdict = explain_pair(frame, pieces, physics::is_colliding_aabb(a, b), &reason);
    if let Some(shared) = a.intersection(b) {
        draw::shape(frame, &shared.into(), EXPLAIN, 0.35);
    }
    verdict
}

pub(super) fn circles(frame: &mut Frame<'_>, pieces: &[Piece], _cursor: DVec2) -> String {
    let a = as_circle(&pieces[0]);
    let b = as_circle(&pieces[1]);
    let distance = (a.center - b.center).norm();
    let reason = format!("distance {distance:.1}, radii {:.0}", a.radius + b.radius);
    let verdict = explain_pair(frame, pieces, physics::is_colliding_circles(a, b), &reason);
    draw::segment(frame, a.center, b.center, EXPLAIN);
    verdict
}

pub(super) fn circle_and_rect(frame: &mut Frame<'_>, pieces: &[Piece], _cursor: DVec2) -> String {
    let circle = as_circle(&pieces[0]);
    let rect = pieces[1].shape();
    let reason = mark_closest_point(frame, circle, &rect, EXPLAIN);
    let is_colliding = physics::is_colliding_circle_aabb(circle, rect.bounds());
    explain_pair(frame, pieces, is_colliding, &reason)
}

pub(super) fn circle_and_rotated(
    frame: &mut Frame<'_>,
    pieces: &[Piece],
    _cursor: DVec2,
) -> String {
    let circle = as_circle(&pieces[0]);
    let Shape::RotatedRect(rect) = pieces[1].shape() else {
        return String::new();
    };
    // The same two shapes are shown in grey as they lie in the rectangle's own frame.
    let upright = Shape::from(Rect::from_center(rect.center(), rect.size()));
    let local_circle = Circle::new(rect.center() + rect.to_local(circle.center), circle.radius);
    draw::shape(frame, &upright, DIM.faded(0.7), 0.08);
    draw::shape(frame, &local_circle.into(), DIM.faded(0.7), 0.08);
    mark_closest_point(frame, local_circle, &upright, DIM);

    let reason = mark_closest_point(frame, circle, &rect.into(), EXPLAIN);
    let is_colliding = physics::is_colliding_circle_rotated_rect(circle, rect);
    explain_pair(frame, pieces, is_colliding, &reason)
}

pub(super) fn masks(frame: &mut Frame<'_>, pieces: &[Piece], _cursor: DVec2) -> String {
    let (Some(a), Some(b)) = (pieces[0].mask(), pieces[1].mask()) else {
        return String::new();
    };
    let shared = a.bounds().intersection(b.bounds());
    let reason = match shared {
        Some(Rect { size, .. }) => {
            let count = a.mask.overlap_area(a.corner, &b.mask, b.corner);
            format!(
                "{count} pixels shared in an intersection of {}x{}",
                size.x, size.y
            )
        }
        None => "the bounds do not meet".to_owned(),
    };
    let is_colliding = physics::is_colliding_masks(&a.mask, a.corner, &b.mask, b.corner);
    let verdict = explain_pair(frame, pieces, is_colliding, &reason);
    if let Some(shared) = shared {
        let is_in_both = |pixel| a.is_set(pixel) && b.is_set(pixel);
        fill_pixels(frame, shared, EXPLAIN, is_in_both);
        frame.stroke_rect(to_lab_pixels(shared), LINE_WIDTH, EXPLAIN);
    }
    if let Some(first_pixel) = a.mask.find_overlap(a.corner, &b.mask, b.corner) {
        let center = first_pixel.add_scalar(0.5) * MASK_SCALE;
        frame.stroke_circle(Circle::new(center, 9.0), LINE_WIDTH, Color::WHITE);
    }
    verdict
}

/// Draws two pieces in the colour of the outcome, with the normal and depth if they overlap.
fn explain_pair(
    frame: &mut Frame<'_>,
    pieces: &[Piece],
    is_colliding: bool,
    reason: &str,
) -> String {
    for piece in pieces {
        piece.draw(frame, outcome_color(is_colliding));
    }
    let first = &pieces[0];
    // A mask's shape is only its bounds, whose contact would mislead.
    let contact = match first.mask() {
        Some(_) => None,
        None => first.shape().contact(&pieces[1].shape()),
    };
    let Some(contact) = contact else {
        let outcome = if is_colliding { "Overlapping" } else { "Apart" };
        return format!("{outcome}: {reason}");
    };
    let way_out = contact.normal * contact.depth;
    let separated = first.shape().shifted(way_out);
    draw::shape(frame, &separated, APART.faded(0.5), 0.0);
    draw::arrow(frame, first.center, first.center + way_out, Color::WHITE);
    // Adding zero keeps a negative zero from being printed with its sign.
    let normal = contact.normal.add_scalar(0.0);
    format!(
        "Overlapping: {reason}. Normal ({:.2}, {:.2}), depth {:.1}",
        normal.x, normal.y, contact.depth
    )
}

/// Marks the point of `shape` that is closest to the circle's centre, and says how far that is.
fn mark_closest_point(
    frame: &mut Frame<'_>,
    circle: Circle,
    shape: &Shape,
    color: Color,
) -> String {
    let Circle { center, radius } = circle;
    let point = shape.closest_point(center).unwrap_or(center);
    draw::segment(frame, center, point, color);
    let distance = (point - center).norm();
    format!("the closest point is {distance:.1} away, radius {radius:.0}")
}

/// Puts into words how far two spans overlap on one axis.
fn describe_overlap(length: f64) -> String {
    if length > 0.0 {
        format!("{length:.0} shared")
    } else {
        format!("a gap of {:.0}", length.abs())
    }
}

fn as_circle(piece: &Piece) -> Circle {
    Circle::new(piece.center, piece.bounds().size.x / 2.0)
}
