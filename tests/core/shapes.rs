//! Convex shapes against parry2d.

use std::fmt;

use parry2d_f64::math::{Pose, Vector};
use parry2d_f64::query::{self, ShapeCastOptions};
use parry2d_f64::shape::{ConvexPolygon, SharedShape};
use parry2d_f64::transformation::convex_hull;
use tilestone::physics::{Circle, Hit, Polygon, RotatedRect, Shape};
use tilestone::{DVec2, Random, Rect, vec2};

use crate::cases;

/// Parry iterates to an answer, and is no nearer than this.
const TOLERANCE: f64 = 1e-4;

fn vector(from: DVec2) -> Vector {
    Vector::new(from.x, from.y)
}

/// The same shape for both libraries.
struct Twin {
    ours: Shape,
    pose: Pose,
    peer: SharedShape,
}

fn random_twin(random: &mut Random) -> Twin {
    let center = vec2(random.float(-30.0..30.0), random.float(-30.0..30.0));
    let size = vec2(random.float(0.5..50.0), random.float(0.5..50.0));
    let angle = random.float(-7.0..7.0);
    let upright = Pose::new(vector(center), 0.0);
    let cuboid = SharedShape::cuboid(size.x / 2.0, size.y / 2.0);
    let (ours, pose, peer) = match random.int(0..5) {
        0 => (center.into(), upright, SharedShape::ball(0.0)),
        1 => (Rect::from_center(center, size).into(), upright, cuboid),
        2 => (
            Circle::new(center, size.x / 2.0).into(),
            upright,
            SharedShape::ball(size.x / 2.0),
        ),
        3 => (
            RotatedRect::new(center, size, angle).into(),
            Pose::new(vector(center), angle),
            cuboid,
        ),
        _ => {
            let points: Vec<DVec2> = (0..random.int(3..9))
                .map(|_| vec2(random.float(-25.0..25.0), random.float(-25.0..25.0)))
                .collect();
            let peer_points: Vec<Vector> = points.iter().copied().map(vector).collect();
            let hull = ConvexPolygon::from_convex_polyline_unmodified(convex_hull(&peer_points));
            (
                Polygon::new(points).unwrap().shifted(center).into(),
                upright,
                SharedShape::new(hull.unwrap()),
            )
        }
    };
    Twin { ours, pose, peer }
}

/// Shape `a` moves by `shift`, and `b` stands still.
struct Case {
    number: u64,
    a: Twin,
    b: Twin,
    shift: DVec2,
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            number,
            a,
            b,
            shift,
        } = self;
        write!(
            formatter,
            "case {number}: {:?} by {shift:?} and {:?}",
            a.ours, b.ours
        )
    }
}

impl Case {
    /// Parry's distance between the shapes once `a` has moved. It is negative if they overlap.
    fn distance_after(&self, moved: DVec2) -> Option<f64> {
        let Self { a, b, .. } = self;
        let pose = Pose::from_parts(a.pose.translation + vector(moved), a.pose.rotation);
        let contact = query::contact(&pose, &*a.peer, &b.pose, &*b.peer, 1e3).unwrap()?;
        Some(contact.dist)
    }

    fn collides_after(&self, moved: DVec2) -> bool {
        self.a.ours.shifted(moved).is_colliding(&self.b.ours)
    }

    fn parry_agrees_with(&self, hit: Option<Hit>) -> bool {
        let Self { a, b, shift, .. } = self;
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let expected = query::cast_shapes(
            &a.pose,
            vector(*shift),
            &*a.peer,
            &b.pose,
            Vector::ZERO,
            &*b.peer,
            options,
        );
        match (hit, expected.unwrap()) {
            (Some(hit), Some(expected)) => {
                (hit.time - expected.time_of_impact).abs() * shift.norm() < 10.0 * TOLERANCE
            }
            (hit, expected) => hit.is_none() == expected.is_none(),
        }
    }

    fn assert_contact_frees(&self, distance: f64) {
        let contact = self.a.ours.contact(&self.b.ours).unwrap();
        assert!(
            (contact.depth + distance).abs() < TOLERANCE,
            "{contact:?}, not {distance}; {self}"
        );
        let way_out = contact.normal * (contact.depth + 1e-9);
        assert!(!self.collides_after(way_out), "{self}");
    }

    fn assert_free_until(&self, end: f64) {
        for step in 0..=200 {
            let gap = self.distance_after(self.shift * end * f64::from(step) / 200.0);
            assert!(gap.is_none_or(|gap| gap > -TOLERANCE), "{self}");
        }
    }

    fn assert_touches_at(&self, hit: Hit) {
        let moved = self.shift * hit.time;
        // Parry is unsure of shapes that just touch, so it measures from a step back.
        let gap = self.distance_after(moved + hit.normal * 0.01);
        assert!(
            gap.is_none_or(|gap| (gap - 0.01).abs() < TOLERANCE),
            "{gap:?}; {self}"
        );
        assert!(hit.normal.dot(&self.shift) < 0.0, "{self}");
        assert!(self.collides_after(moved - hit.normal * 1e-7), "{self}");
    }
}

#[derive(Debug, Default)]
struct Counts {
    overlaps: u64,
    hits: u64,
    misses: u64,
    grazes: u64,
}

#[test]
fn overlap_depth_and_time_of_impact_agree_with_parry() {
    let mut random = Random::new(1);
    let mut counts = Counts::default();
    let total = cases(40_000);
    for number in 0..total {
        let case = Case {
            number,
            a: random_twin(&mut random),
            b: random_twin(&mut random),
            shift: vec2(random.float(-120.0..120.0), random.float(-120.0..120.0)),
        };
        let distance = case.distance_after(DVec2::zeros());
        let Some(distance) = distance.filter(|distance| distance.abs() > TOLERANCE) else {
            continue;
        };
        let a = &case.a.ours;
        let b = &case.b.ours;
        let overlaps = distance < 0.0;
        assert_eq!(a.is_colliding(b), overlaps, "{case}");
        assert_eq!(b.is_colliding(a), overlaps, "{case}");
        if overlaps {
            case.assert_contact_frees(distance);
            counts.overlaps += 1;
            continue;
        }

        let hit = a.sweep(case.shift, b);
        if !case.parry_agrees_with(hit) {
            // On a graze the time is ill-conditioned. Parry's own distances must then bear our
            // answer out.
            case.assert_free_until(hit.map_or(1.0, |hit| hit.time));
            counts.grazes += 1;
        } else if hit.is_some() {
            counts.hits += 1;
        } else {
            counts.misses += 1;
        }
        if let Some(hit) = hit {
            case.assert_touches_at(hit);
        }
    }
    println!("{counts:?}");
    for count in [counts.overlaps, counts.hits, counts.misses] {
        assert!(count > total / 10, "{counts:?}");
    }
    assert!(counts.grazes <= total / 1000, "{counts:?}");
}
