//! Turns the shapes that people draw into convex colliders.

use std::f64::consts::TAU;

use crate::base::{DVec2, Rect, rotate, vec2};
use crate::map::{MapObject, ObjectShape};
use crate::physics::{Collider, Polygon, Surface};

const ELLIPSE_SIDES: u32 = 16;
/// A line has no area, so it collides as a strip this thick.
const LINE_THICKNESS: f64 = 1.0 / 64.0;

/// The object's shape in convex pieces, moved by `offset`. Points and text have none.
pub(super) fn colliders(object: &MapObject, offset: DVec2, surface: Surface) -> Vec<Collider> {
    let half = object.size / 2.0;
    let pieces = match &object.shape {
        ObjectShape::Rect | ObjectShape::Tile(_) => {
            vec![Rect::from_size(object.size).corners().to_vec()]
        }
        ObjectShape::Ellipse => {
            let spoke =
                |side: u32| rotate(DVec2::x(), TAU * f64::from(side) / f64::from(ELLIPSE_SIDES));
            vec![
                (0..ELLIPSE_SIDES)
                    .map(|side| half + spoke(side).component_mul(&half))
                    .collect(),
            ]
        }
        ObjectShape::Polygon(points) => convex_pieces(points),
        ObjectShape::Polyline(points) => points
            .windows(2)
            .map(|ends| strip(ends[0], ends[1]))
            .collect(),
        ObjectShape::Point | ObjectShape::Text { .. } => Vec::new(),
    };
    let polygons = pieces.into_iter().filter_map(|piece| {
        Polygon::new(piece.into_iter().map(|point| object.to_map(point) + offset)).ok()
    });
    polygons
        .map(|polygon| Collider::from_polygon(&polygon, surface))
        .collect()
}

/// A strip under a line, or beside an upright one, so that what stands on it is exactly on the line.
fn strip(from: DVec2, to: DVec2) -> Vec<DVec2> {
    let depth = if (to.x - from.x).abs() * 4.0 < (to.y - from.y).abs() {
        vec2(LINE_THICKNESS, 0.0)
    } else {
        vec2(0.0, LINE_THICKNESS)
    };
    vec![from, to, to + depth, from + depth]
}

fn convex_pieces(points: &[DVec2]) -> Vec<Vec<DVec2>> {
    let turn = |index: usize| {
        let [a, b, c] = [0, 1, 2].map(|step| points[(index + step) % points.len()]);
        (b - a).perp(&(c - b))
    };
    if (0..points.len()).all(|index| turn(index) >= 0.0)
        || (0..points.len()).all(|index| turn(index) <= 0.0)
    {
        return vec![points.to_vec()];
    }
    let mut corners: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(
        points.iter().map(|point| [point.x, point.y]),
        &[],
        &mut corners,
    );
    corners
        .chunks(3)
        .map(|triangle| {
            triangle
                .iter()
                .map(|&corner| points[corner as usize])
                .collect()
        })
        .collect()
}
