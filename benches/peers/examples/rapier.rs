//! The physics scenes in rapier2d and parry2d.

#[allow(dead_code, reason = "the drawing scenes are the other program's")]
#[path = "../../common/scenes.rs"]
mod scenes;

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use rapier2d::parry::query::intersection_test;
use rapier2d::prelude::*;
use scenes::{Arguments, MOVER_MAP, MOVER_SIZE, SHAPE_TESTS, Timer};

fn main() {
    let Arguments { scene, scale, .. } =
        Arguments::read().expect("usage: rapier SCENE SCALE FOLDER");
    match scene.as_str() {
        "movers" => movers(scale),
        "shapes" => shapes(scale),
        _ => pairs(scale, scene == "pairs-mixed"),
    }
}

fn movers(scale: usize) {
    let cells = (0..MOVER_MAP[1]).flat_map(|y| (0..MOVER_MAP[0]).map(move |x| IVector::new(x, y)));
    let solid: Vec<IVector> = cells
        .filter(|cell| scenes::is_solid(cell.x, cell.y))
        .collect();
    let mut world = PhysicsWorld::new();
    world.insert_collider(ColliderBuilder::voxels(Vector::splat(16.0), &solid), None);
    world.step();
    let queries = world.query_pipeline();
    let half = Vector::from(MOVER_SIZE) / 2.0;
    let controller = KinematicCharacterController {
        up: -Vector::Y,
        offset: CharacterLength::Absolute(0.05),
        snap_to_ground: None,
        ..Default::default()
    };
    Timer::run(
        30,
        &mut scenes::movers(scale),
        |_, _| {},
        |movers| {
            for [x, y, dx, dy] in movers.iter_mut() {
                *dy = scenes::fall(*dy);
                let pose = Pose::translation(*x + half.x, *y + half.y);
                let mut is_walled = false;
                let moved = controller.move_shape(
                    1.0,
                    &queries,
                    &Cuboid::new(half),
                    &pose,
                    Vector::new(*dx, *dy),
                    |met| {
                        if met.hit.normal1.x.abs() > 0.9 {
                            is_walled = true;
                        }
                    },
                );
                *x += moved.translation.x;
                *y += moved.translation.y;
                if is_walled {
                    *dx = -*dx;
                }
                if moved.grounded {
                    *dy = 0.0;
                }
            }
            movers.iter().filter(|[.., dy]| *dy == 0.0).count() as f64
        },
    );
}

fn pairs(scale: usize, is_mixed: bool) {
    let boxes = scenes::boxes(scale, is_mixed);
    let place = |bounds: &mut Vec<Aabb>, round: u32| {
        bounds.clear();
        bounds.extend(boxes.iter().map(|&body| scenes::box_at(body, round)).map(
            |[x, y, width, height]| {
                Aabb::new(Vector::new(x, y), Vector::new(x + width, y + height))
            },
        ));
    };
    let mut bounds = Vec::new();
    let mut workspace = BvhWorkspace::default();
    place(&mut bounds, 0);
    let mut tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds);
    Timer::run(5, &mut bounds, place, |bounds| {
        let mut marks = 0;
        for (index, &aabb) in (0..).zip(bounds.iter()) {
            tree.insert_or_update_partially(aabb, index, 0.0);
        }
        tree.refit(&mut workspace);
        tree.optimize_incremental(&mut workspace);
        tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| {
            marks += scenes::pair_mark(a as usize, b as usize);
        });
        marks as f64
    });
}

fn shapes(scale: usize) {
    let shapes = scenes::shapes();
    let rects: Vec<(Pose, Cuboid)> = shapes
        .iter()
        .map(|&[x, y, width, height, _]| {
            (
                Pose::translation(x, y),
                Cuboid::new(Vector::new(width, height) / 2.0),
            )
        })
        .collect();
    let circles: Vec<(Pose, Ball)> = shapes
        .iter()
        .map(|&[x, y, width, ..]| (Pose::translation(x, y), Ball::new(width / 2.0)))
        .collect();
    let turned: Vec<(Pose, Cuboid)> = shapes
        .iter()
        .zip(&rects)
        .map(|(&[x, y, .., angle], (_, cuboid))| (Pose::new(Vector::new(x, y), angle), *cuboid))
        .collect();
    let tests = SHAPE_TESTS * scale;
    Timer::run(
        0,
        &mut (),
        |_, _| {},
        |()| {
            (count(tests, &rects, &rects)
                + count(tests, &circles, &circles)
                + count(tests, &circles, &rects)
                + count(tests, &circles, &turned)) as f64
        },
    );
}

/// How many of the tests find an overlap.
fn count<A: Shape, B: Shape>(tests: usize, first: &[(Pose, A)], second: &[(Pose, B)]) -> usize {
    let pairs = (0..std::hint::black_box(tests))
        .map(scenes::shape_pair)
        .map(|(a, b)| (&first[a], &second[b]));
    pairs
        .filter(|(a, b)| {
            intersection_test(&a.0, &a.1, &b.0, &b.1).is_ok_and(|met| met.intersecting)
        })
        .count()
}
