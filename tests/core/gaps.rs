//! Ladders through holes, and doorways seen from above.

use tilestone::Direction::{Down, Left, Right, Up};
use tilestone::physics::{Collider, Surface};
use tilestone::{CellRange, GameMap, IVec2, MoveObj, Pose, Random, Rect, TICK, vec2};

use crate::{cases, endless_map, map, set};

/// A ladder that rises eight rows from a floor, the top two through a hole in a ceiling.
struct Shaft {
    map: GameMap,
    ladder: Rect,
    hole_width: f64,
}

impl Shaft {
    fn at_random(random: &mut Random) -> Self {
        let side = [8.0, 16.0, 21.3, 32.0, 70.0][random.int(0..5) as usize];
        let mut map = endless_map(vec2(side, if random.chance(0.5) { side } else { 16.0 }));
        let corner = vec2(random.int(-900..900), random.int(-900..900));
        let width = random.int(1..3);
        let hole = CellRange::new(corner.x + random.int(0..width), corner.y, 1, 2);
        let hole = if random.chance(0.5) {
            hole
        } else {
            CellRange::new(corner.x, corner.y, width, 2)
        };

        let ceiling = CellRange::new(corner.x - 5, corner.y, 12, 2);
        let floor = CellRange::new(corner.x - 5, corner.y + 8, 12, 1);
        for cell in ceiling
            .cells()
            .chain(floor.cells())
            .filter(|&cell| !hole.contains(cell))
        {
            set(&mut map, cell, "#");
        }
        let below = CellRange::new(corner.x, corner.y + 2, width, 6);
        let rungs: Vec<IVec2> = hole.cells().chain(below.cells()).collect();
        if random.chance(0.5) {
            let colliders = rungs
                .iter()
                .map(|&cell| Collider::from_rect(map.cell_rect(cell), Surface::Ladder));
            map.set_colliders(colliders.collect());
        } else {
            for cell in rungs {
                set(&mut map, cell, "H");
            }
        }
        let ladder = map
            .cell_rect(corner)
            .union(map.cell_rect(below.max - vec2(1, 1)));
        Self {
            map,
            ladder,
            hole_width: side * f64::from(hole.size().x),
        }
    }
}

#[test]
fn whoever_grips_a_ladder_gets_through_its_hole() {
    let mut climbers = 0;
    for seed in 0..cases(600) {
        let mut random = Random::new(seed);
        let Shaft {
            map,
            ladder,
            hole_width,
        } = Shaft::at_random(&mut random);
        let share = share_of_gap(&mut random, 0.2, 0.2);
        let height = map.tile_size().y * random.float(0.5..3.0);
        let size = vec2(hole_width * share, height);
        let x = random.float(ladder.left() - size.x..ladder.right());
        let (direction, feet, goal) = if random.chance(0.5) {
            (Up, ladder.bottom(), ladder.top())
        } else {
            (Down, ladder.top(), ladder.bottom())
        };
        let mut body = MoveObj::new(Rect {
            position: vec2(x, feet - size.y),
            size,
        });
        body.movement = body.movement.scaled(map.tile_size().y / 16.0);
        body.movement.lift_acceleration = 0.0;
        body.update(&map);
        body.move_in(direction);
        body.update(&map);
        if body.pose() != Pose::Climb {
            continue;
        }
        climbers += 1;
        for _ in 0..240 {
            let before = body.obj.position.x;
            body.move_in(direction);
            body.update(&map);
            let sideways = (body.obj.position.x - before).abs();
            let most = body.movement.climb_speed * TICK + 1e-6;
            assert!(sideways <= most, "seed {seed}");
            let is_in_wall = map.is_colliding(body.obj.rect(), Surface::Solid);
            assert!(!is_in_wall, "seed {seed}");
        }
        for _ in 0..30 {
            body.update(&map);
        }
        assert!(
            (body.obj.rect().bottom() - goal).abs() < 1e-6,
            "seed {seed}: {body:?}"
        );
    }
    assert!(climbers > 300, "{climbers}");
}

#[test]
fn a_climber_with_no_hole_to_go_through_stays_in_line() {
    // A ceiling with a hole beside the ladder, and a foot beside a pit.
    let map = map(&["##.#", ".H..", ".H..", ".H..", "#.##", "#.##"]);
    for direction in [Up, Down] {
        let mut body = MoveObj::new(Rect::new(24.0, 30.0, 12.0, 28.0));
        for _ in 0..60 {
            body.move_in(direction);
            body.update(&map);
        }
        assert_eq!((body.obj.position.x, body.pose()), (24.0, Pose::Climb));
    }
}

/// How much of a gap a body fills: all of it with the chance `of_exact_fit`, and else at least
/// `least`.
fn share_of_gap(random: &mut Random, of_exact_fit: f64, least: f64) -> f64 {
    if random.chance(of_exact_fit) {
        1.0
    } else {
        random.float(least..1.0)
    }
}

/// A wall across `heading`, and the doorway in its middle.
fn wall_with_doorway(random: &mut Random, heading: IVec2) -> (GameMap, Rect) {
    let mut map = endless_map(vec2(16.0, [16.0, 21.3][random.int(0..2) as usize]));
    let cell = vec2(random.int(-900..900), random.int(-900..900));
    for distance in [-2, -1, 1, 2] {
        set(&mut map, cell + heading.yx() * distance, "#");
    }
    let door = map.cell_rect(cell);
    (map, door)
}

#[test]
fn a_top_down_body_slips_into_a_doorway_that_it_misses_by_no_more_than_the_correction() {
    for seed in 0..cases(600) {
        let mut random = Random::new(seed);
        let (direction, heading) = [
            (Left, vec2(-1, 0)),
            (Right, vec2(1, 0)),
            (Up, vec2(0, -1)),
            (Down, vec2(0, 1)),
        ][seed as usize % 4];
        let across = if heading.x == 0 { 0 } else { 1 };
        let (map, door) = wall_with_doorway(&mut random, heading);
        let heading = heading.cast::<f64>();

        let size = door.size * share_of_gap(&mut random, 0.3, 0.5);
        let correction = [0.0, 4.0, 6.5][random.int(0..3) as usize];
        let miss = if random.chance(0.5) {
            random.int(1..8).into()
        } else {
            random.float(0.01..7.5)
        };
        let mut start = Rect::from_center(door.center() - heading * random.float(25.0..40.0), size);
        let side = if random.chance(0.5) { 1.0 } else { -1.0 };
        start.position[across] += side * ((door.size[across] - size[across]) / 2.0 + miss);
        let speed = random.float(70.0..900.0);
        let mut body = MoveObj::top_down(start, speed);
        body.movement.corner_correction = correction;
        for _ in 0..60 {
            body.move_in(direction);
            body.update(&map);
        }

        let moved = body.obj.position - start.position;
        if miss <= correction {
            let straight_on = (moved.dot(&heading) - speed).abs() < 1e-6;
            assert!(
                straight_on && (moved[across] + side * miss).abs() < 1e-6,
                "seed {seed}: {moved:?}"
            );
        } else {
            assert!(
                moved.dot(&heading) < 40.0 && moved[across] == 0.0,
                "seed {seed}: {moved:?}"
            );
        }
    }
}
