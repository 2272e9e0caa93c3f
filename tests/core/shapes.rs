//! Convex shapes against parry2d.

use parry2d_f64::math::{Pose, Vector};
use parry2d_f64::query::{self, ShapeCastOptions};
use parry2d_f64::shape::SharedShape;
use tilestone::physics::{Circle, Polygon, RotatedRect, Shape};
use tilestone::{DVec2, Random, Rect, vec2};

use crate::cases;

/// Parry iterates to an answer, and is no nearer than this.
const TOLERANCE: f64 = 1e-4;

fn vector(from: DVec2) -> Vector {
    Vector::new(from.x, from.y)
}

/// The same shape for both.
fn shape(random: &mut Random) -> (Shape, Pose, SharedShape) {
    let (center, size, angle) = (
        vec2(random.float(-30.0..30.0), random.float(-30.0..30.0)),
        vec2(random.float(0.5..50.0), random.float(0.5..50.0)),
        random.float(-7.0..7.0),
    );
    let (upright, cuboid) = (
        Pose::new(vector(center), 0.0),
        SharedShape::cuboid(size.x / 2.0, size.y / 2.0),
    );
    match random.int(0..5) {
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
            let hull = parry2d_f64::shape::ConvexPolygon::from_convex_polyline_unmodified(
                parry2d_f64::transformation::convex_hull(
                    &points.iter().copied().map(vector).collect::<Vec<_>>(),
                ),
            );
            (
                Polygon::new(points).unwrap().shifted(center).into(),
                upright,
                SharedShape::new(hull.unwrap()),
            )
        }
    }
}

#[test]
fn overlap_depth_and_time_of_impact_agree_with_parry() {
    let (mut random, mut counts) = (Random::new(1), [0_u64; 4]);
    for case in 0..cases(40_000) {
        let ((a, a_pose, a_peer), (b, b_pose, b_peer)) = (shape(&mut random), shape(&mut random));
        let shift = vec2(random.float(-120.0..120.0), random.float(-120.0..120.0));
        let context = || format!("case {case}: {a:?} by {shift:?} and {b:?}");
        let distance_after = |moved: DVec2| {
            let pose = Pose::from_parts(a_pose.translation + vector(moved), a_pose.rotation);
            query::contact(&pose, &*a_peer, &b_pose, &*b_peer, 1e3)
                .unwrap()
                .map(|contact| contact.dist)
        };
        let Some(distance) =
            distance_after(DVec2::zeros()).filter(|distance| distance.abs() > TOLERANCE)
        else {
            continue;
        };
        assert_eq!(
            (a.is_colliding(&b), b.is_colliding(&a)),
            (distance < 0.0, distance < 0.0),
            "{}",
            context()
        );

        if distance < 0.0 {
            let contact = a.contact(&b).unwrap();
            assert!(
                (contact.depth + distance).abs() < TOLERANCE,
                "{contact:?}, not {distance}; {}",
                context()
            );
            assert!(
                !a.shifted(contact.normal * (contact.depth + 1e-9))
                    .is_colliding(&b),
                "{}",
                context()
            );
            counts[0] += 1;
            continue;
        }
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let expected = query::cast_shapes(
            &a_pose,
            vector(shift),
            &*a_peer,
            &b_pose,
            Vector::ZERO,
            &*b_peer,
            options,
        )
        .unwrap();
        let hit = a.sweep(shift, &b);
        let agrees = match (hit, expected) {
            (Some(hit), Some(expected)) => {
                (hit.time - expected.time_of_impact).abs() * shift.norm() < 10.0 * TOLERANCE
            }
            (hit, expected) => hit.is_none() == expected.is_none(),
        };
        counts[if agrees {
            1 + usize::from(hit.is_none())
        } else {
            3
        }] += 1;
        // On a graze the time is ill-conditioned. Parry's own distances must then bear our answer out.
        let end = hit.map_or(1.0, |hit| hit.time);
        if !agrees {
            assert!(
                (0..=200).all(|step| distance_after(shift * end * f64::from(step) / 200.0)
                    .is_none_or(|gap| gap > -TOLERANCE)),
                "{}",
                context()
            );
        }
        if let Some(hit) = hit {
            // Parry is unsure of shapes that just touch, so it measures from a step back.
            let gap = distance_after(shift * end + hit.normal * 0.01);
            assert!(
                gap.is_none_or(|gap| (gap - 0.01).abs() < TOLERANCE),
                "{gap:?}; {}",
                context()
            );
            assert!(
                hit.normal.dot(&shift) < 0.0
                    && a.shifted(shift * end - hit.normal * 1e-7).is_colliding(&b),
                "{}",
                context()
            );
        }
    }
    println!("overlaps, hits, misses, and grazes settled by distance: {counts:?}");
    assert!(
        counts[..3].iter().all(|&count| count > cases(40_000) / 10)
            && counts[3] <= cases(40_000) / 1000,
        "{counts:?}"
    );
}
