//! The physics scenes in rapier2d and parry2d.

use peers::common::Arguments;
use peers::common::physics::{
    self as scenes, CHARACTER_SIZE, LEVEL_SIZE, SHAPE_TESTS, TILE, Terrain,
};
use peers::common::timer::Timer;
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use rapier2d::parry::query::intersection_test;
use rapier2d::prelude::*;

/// Tilestone's default movement, in pixels and seconds.
const TICK: f32 = 1.0 / 60.0;
const WALK_SPEED: f32 = 132.0;
const ACCELERATION: f32 = 1500.0;
const GRAVITY: f32 = 1300.0;
const FALL_SPEED: f32 = 480.0;
const JUMP_SPEED: f32 = 390.0;
/// In a collider's user data.
const IS_PLATFORM: u128 = 1;

fn main() {
    let Arguments { scene, scale, .. } =
        Arguments::read().expect("usage: rapier SCENE SCALE FOLDER");
    match scene.as_str() {
        "characters" => characters(scale),
        "shapes" => shapes(scale),
        _ => pairs(scale, scene == "pairs-mixed"),
    }
}

/// Each row of blocks or of platforms is one box, which the controller is quickest with.
fn level() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    for y in 0..LEVEL_SIZE[1] {
        let row: Vec<Terrain> = (0..LEVEL_SIZE[0]).map(|x| scenes::terrain(x, y)).collect();
        let mut corner = Vector::new(0.0, y as f32 * TILE);
        for run in row.chunk_by(Terrain::eq) {
            let size = Vector::new(run.len() as f32 * TILE, TILE);
            let cuboid = ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0)
                .translation(corner + size / 2.0);
            let slope = |top_x: f32| {
                ColliderBuilder::triangle(Vector::new(0.0, TILE), size, Vector::new(top_x, 0.0))
                    .translation(corner)
            };
            let collider = match run[0] {
                Terrain::Air => None,
                Terrain::Block => Some(cuboid),
                Terrain::Platform => Some(cuboid.user_data(IS_PLATFORM)),
                Terrain::Rise => Some(slope(TILE)),
                Terrain::Descent => Some(slope(0.0)),
            };
            if let Some(collider) = collider {
                world.insert_collider(collider, None);
            }
            corner.x += size.x;
        }
    }
    world.step();
    world
}

struct Character {
    center: Vector,
    velocity: Vector,
    heading: f32,
    is_grounded: bool,
    jump_was_held: bool,
}

impl Character {
    fn accelerate(&mut self, holds_jump: bool) {
        let step = ACCELERATION * TICK;
        self.velocity.x += (self.heading * WALK_SPEED - self.velocity.x).clamp(-step, step);
        if holds_jump && !self.jump_was_held && self.is_grounded {
            self.velocity.y = -JUMP_SPEED;
        }
        self.jump_was_held = holds_jump;
        self.velocity.y = (self.velocity.y + GRAVITY * TICK).min(FALL_SPEED);
    }

    fn advance(&mut self, controller: &KinematicCharacterController, world: &PhysicsWorld) {
        let half = Vector::from(CHARACTER_SIZE) / 2.0;
        let feet = self.center.y + half.y;
        let is_in_the_way = |_, collider: &Collider| {
            collider.user_data != IS_PLATFORM || feet <= collider.translation().y - TILE / 2.0
        };
        let queries =
            world.query_pipeline_with_filter(QueryFilter::new().predicate(&is_in_the_way));
        let pose = Pose::from_translation(self.center);
        let shift = self.velocity * TICK;
        // The controller alone misses some slopes.
        let mut has_met_floor = false;
        let moved =
            controller.move_shape(TICK, &queries, &Cuboid::new(half), &pose, shift, |met| {
                let normal = met.hit.normal1;
                if normal.x.abs() > 0.9 {
                    self.heading = normal.x.signum();
                    self.velocity.x = 0.0;
                } else if normal.y > 0.9 {
                    self.velocity.y = 0.0;
                } else if normal.y < -0.6 {
                    has_met_floor = true;
                }
            });
        self.center += moved.translation;
        self.is_grounded = (moved.grounded || has_met_floor) && self.velocity.y >= 0.0;
        if self.is_grounded {
            self.velocity.y = 0.0;
        }
    }
}

fn characters(scale: usize) {
    let world = level();
    let controller = KinematicCharacterController {
        up: -Vector::Y,
        offset: CharacterLength::Absolute(0.05),
        snap_to_ground: Some(CharacterLength::Absolute(8.0)),
        max_slope_climb_angle: 46_f32.to_radians(),
        min_slope_slide_angle: 46_f32.to_radians(),
        ..Default::default()
    };
    let mut characters = Vec::new();
    for start in scenes::characters(scale) {
        characters.push(Character {
            center: Vector::from(start.position) + Vector::from(CHARACTER_SIZE) / 2.0,
            velocity: Vector::ZERO,
            heading: if start.faces_left { -1.0 } else { 1.0 },
            is_grounded: false,
            jump_was_held: false,
        });
    }
    let run_tick = |tick: u32| {
        let mut standing = 0;
        for (index, character) in characters.iter_mut().enumerate() {
            character.accelerate(scenes::holds_jump(index, tick));
            character.advance(&controller, &world);
            standing += u32::from(scenes::is_standing(
                character.center.y + CHARACTER_SIZE[1] / 2.0,
            ));
        }
        f64::from(standing)
    };
    Timer::run_ticks(run_tick);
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
