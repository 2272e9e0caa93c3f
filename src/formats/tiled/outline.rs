//! Turns the shapes that people draw into convex colliders.

use std::f64::consts::TAU;

use earcut::Earcut;

use crate::base::{DVec2, Rect, rotate, vec2};
use crate::map::{MapObject, ObjectShape};
use crate::physics::{Collider, Polygon, Surface};

const ELLIPSE_SIDES: u32 = 16;
/// A line has no area, so it collides as a strip this thick.
const LINE_THICKNESS: f64 = 1.0 / 64.0;
/// A line that is steeper than this counts as upright.
const UPRIGHT_SLOPE: f64 = 4.0;

/// The object's shape in convex pieces, moved by `offset`. Points and text have none.
pub(super) fn colliders(object: &MapObject, offset: DVec2, surface: Surface) -> Vec<Collider> {
    let mut colliders = Vec::new();
    for piece in convex_pieces(object) {
        let corners = piece.into_iter().map(|point| object.to_map(point) + offset);
        if let Ok(polygon) = Polygon::new(corners) {
            colliders.push(Collider::from_polygon(&polygon, surface));
        }
    }
    colliders
}

fn convex_pieces(object: &MapObject) -> Vec<Vec<DVec2>> {
    match &object.shape {
        ObjectShape::Rect | ObjectShape::Tile(_) => {
            vec![Rect::from_size(object.size).corners().to_vec()]
        }
        ObjectShape::Ellipse => vec![ellipse(object.size)],
        ObjectShape::Polygon(points) if is_convex(points) => vec![points.clone()],
        ObjectShape::Polygon(points) => triangles(points),
        ObjectShape::Polyline(points) => points
            .windows(2)
            .map(|ends| strip(ends[0], ends[1]))
            .collect(),
        ObjectShape::Point | ObjectShape::Text { .. } => Vec::new(),
    }
}

pub(super) fn ellipse(size: DVec2) -> Vec<DVec2> {
    let half = size / 2.0;
    let corner = |index: u32| {
        let angle = TAU * f64::from(index) / f64::from(ELLIPSE_SIDES);
        half + rotate(DVec2::x(), angle).component_mul(&half)
    };
    (0..ELLIPSE_SIDES).map(corner).collect()
}

/// A strip under a line, or beside an upright one, so that what stands on it is exactly on the
/// line.
fn strip(from: DVec2, to: DVec2) -> Vec<DVec2> {
    let is_upright = (to.x - from.x).abs() * UPRIGHT_SLOPE < (to.y - from.y).abs();
    let depth = if is_upright {
        vec2(LINE_THICKNESS, 0.0)
    } else {
        vec2(0.0, LINE_THICKNESS)
    };
    vec![from, to, to + depth, from + depth]
}

/// Whether the outline turns the same way at every corner.
fn is_convex(points: &[DVec2]) -> bool {
    let point = |index: usize| points[index % points.len()];
    let turn = |index: usize| {
        let incoming = point(index + 1) - point(index);
        let outgoing = point(index + 2) - point(index + 1);
        incoming.perp(&outgoing)
    };
    let turns = || (0..points.len()).map(turn);
    turns().all(|turn| turn >= 0.0) || turns().all(|turn| turn <= 0.0)
}

fn triangles(points: &[DVec2]) -> Vec<Vec<DVec2>> {
    let outline = points.iter().map(|point| [point.x, point.y]);
    let mut indices: Vec<u32> = Vec::new();
    Earcut::new().earcut(outline, &[], &mut indices);
    let mut triangles = Vec::new();
    for triangle in indices.chunks(3) {
        let corners = triangle.iter().map(|&index| points[index as usize]);
        triangles.push(corners.collect());
    }
    triangles
}

/// Turns a rectangle or an ellipse into a polygon, which can be slanted.
pub(super) fn make_polygon(object: &mut MapObject) {
    let has_area = object.size.min() > 0.0;
    let points = match object.shape {
        ObjectShape::Rect if has_area => Rect::from_size(object.size).corners().into(),
        ObjectShape::Ellipse if has_area => ellipse(object.size),
        _ => return,
    };
    object.shape = ObjectShape::Polygon(points);
}
