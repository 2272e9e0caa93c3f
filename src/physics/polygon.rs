use smallvec::SmallVec;

use super::math::is_finite;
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
        let hull = convex_hull(points);
        if hull.len() < 3 {
            return Err(Error::new(
                "a polygon needs three points that are not on one line",
            ));
        }
        Ok(Self {
            points: hull.into_vec(),
        })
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
        let turn = |point: &DVec2| pivot + rotate(point - pivot, angle);
        Self {
            points: self.points.iter().map(turn).collect(),
        }
    }
}

/// Each corner with the next.
pub(super) fn edges(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    let starts = points.iter().copied();
    let ends = starts.clone().cycle().skip(1);
    starts.zip(ends)
}

/// The unit normal that points out of a clockwise polygon.
pub(super) fn outward_normal(from: DVec2, to: DVec2) -> DVec2 {
    let along = to - from;
    vec2(along.y, -along.x) / along.norm()
}

/// The hull of finite points, clockwise on screen; one or two points where it has no area.
pub(super) fn convex_hull(mut points: Points) -> Points {
    points.sort_unstable_by(|a, b| {
        // Adding zero turns -0.0 into 0.0, which would otherwise sort apart.
        let by_x = (a.x + 0.0).total_cmp(&(b.x + 0.0));
        by_x.then(a.y.total_cmp(&b.y))
    });
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    // This is Andrew's monotone chain: along the top, and then back along the bottom.
    let mut hull = Points::new();
    push_half_hull(&mut hull, &points);
    points.reverse();
    push_half_hull(&mut hull, &points);
    hull
}

/// Adds the corners on the way through `sorted`, apart from the last, with which the other half
/// starts.
fn push_half_hull(hull: &mut Points, sorted: &[DVec2]) {
    let start = hull.len();
    for &point in sorted {
        // A corner stays only if the outline turns clockwise there.
        while let [.., before, corner] = hull[start..]
            && (corner - before).perp(&(point - corner)) <= 0.0
        {
            hull.pop();
        }
        hull.push(point);
    }
    hull.pop();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rect;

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
        assert_eq!(polygon.points(), Rect::new(0.0, 0.0, 4.0, 4.0).corners());
    }

    #[test]
    fn refuses_lines_and_nan() {
        assert!(Polygon::new([vec2(0.0, 0.0), vec2(1.0, 1.0), vec2(2.0, 2.0)]).is_err());
        assert!(Polygon::new([vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(f64::NAN, 2.0)]).is_err());
    }
}
