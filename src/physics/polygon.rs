use smallvec::SmallVec;

use super::is_finite;
use crate::base::{DVec2, Error, Result, rotate, vec2};

/// Room for the difference of two rectangles without an allocation.
pub(super) type Points = SmallVec<[DVec2; 16]>;

/// A convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    points: Vec<DVec2>,
}

impl Polygon {
    /// The smallest convex polygon around `points`, which may come in any order.
    ///
    /// # Errors
    /// If a point is not finite, or all lie on one line.
    pub fn new(points: impl IntoIterator<Item = DVec2>) -> Result<Self> {
        let points: Points = points.into_iter().collect();
        if !points.iter().all(|&point| is_finite(point)) {
            return Err(Error::new("a polygon's points must be finite"));
        }
        match convex_hull(points).into_vec() {
            points if points.len() >= 3 => Ok(Self { points }),
            _ => Err(Error::new(
                "a polygon needs three points that are not on one line",
            )),
        }
    }

    /// The corners, clockwise on screen.
    pub fn points(&self) -> &[DVec2] {
        &self.points
    }

    /// This polygon moved by `shift`.
    #[must_use]
    pub fn shifted(&self, shift: DVec2) -> Self {
        Self {
            points: self.points.iter().map(|point| point + shift).collect(),
        }
    }

    /// This polygon turned around `pivot`.
    #[must_use]
    pub fn rotated(&self, pivot: DVec2, angle: f64) -> Self {
        Self {
            points: self
                .points
                .iter()
                .map(|point| pivot + rotate(point - pivot, angle))
                .collect(),
        }
    }
}

/// Each corner with the next.
pub(super) fn edges(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    points
        .iter()
        .copied()
        .zip(points.iter().copied().cycle().skip(1))
}

/// The unit normal that points out of a clockwise polygon.
pub(super) fn outward_normal(from: DVec2, to: DVec2) -> DVec2 {
    let along = to - from;
    vec2(along.y, -along.x) / along.norm()
}

/// The hull of finite points, clockwise on screen; one or two points where it has no area.
pub(super) fn convex_hull(mut points: Points) -> Points {
    // Adding zero turns -0.0 into 0.0, which would otherwise sort apart.
    points.sort_unstable_by(|a, b| {
        (a.x + 0.0)
            .total_cmp(&(b.x + 0.0))
            .then(a.y.total_cmp(&b.y))
    });
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut hull = Points::new();
    for _half in 0..2 {
        let start = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[start..]
                && (b - a).perp(&(point - b)) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::vec2;

    #[test]
    fn keeps_only_the_outer_corners_in_clockwise_order() {
        let points = [
            (0.0, 4.0),
            (2.0, 2.0),
            (4.0, 0.0),
            (0.0, 0.0),
            (2.0, 0.0),
            (4.0, 4.0),
        ];
        let polygon = Polygon::new(points.map(|(x, y)| vec2(x, y))).unwrap();
        assert_eq!(
            polygon.points(),
            crate::base::Rect::new(0.0, 0.0, 4.0, 4.0).corners()
        );
    }

    #[test]
    fn refuses_lines_and_nan() {
        assert!(Polygon::new([vec2(0.0, 0.0), vec2(1.0, 1.0), vec2(2.0, 2.0)]).is_err());
        assert!(Polygon::new([vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(f64::NAN, 2.0)]).is_err());
    }
}
