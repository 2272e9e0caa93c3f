//! Routes on random levels: each can be walked, and few are missed.

use std::collections::VecDeque;

use tilestone::nav::{Outcome, Pathfinder};
use tilestone::physics::Surface;
use tilestone::{CellRange, Direction, GameMap, MoveEvent, MoveObj, Random, Rect, vec2};

use crate::{any_cell, cases, endless_map, set};

const WIDTH: i32 = 26;
const HEIGHT: i32 = 15;

struct Level {
    map: GameMap,
    body: MoveObj,
    goal: Rect,
}

/// Rough ground with pits, under ledges, platforms, ramps, walls and ladders.
fn random_map(random: &mut Random) -> GameMap {
    let mut map = endless_map(vec2(16.0, 16.0));
    map.set_bounds(Some(CellRange::new(0, 0, WIDTH, HEIGHT)));
    let mut ground = HEIGHT - 2;
    for x in 0..WIDTH {
        if random.chance(0.3) {
            ground = (ground + random.int(-3..4)).clamp(HEIGHT - 6, HEIGHT);
        }
        for y in ground..HEIGHT {
            set(&mut map, vec2(x, y), "#");
        }
        if random.chance(0.2) {
            set(
                &mut map,
                vec2(x, ground - 1),
                ["/", "\\", "_", "a"][random.int(0..4) as usize],
            );
        }
    }
    let lines = [
        ("#", [1, 0]),
        ("#", [1, 0]),
        ("#", [0, 1]),
        ("=", [1, 0]),
        ("H", [0, 1]),
        ("/", [1, -1]),
        ("_", [1, 0]),
    ];
    for _ in 0..random.int(5..16) {
        let first = any_cell(&map, random);
        let (symbol, [x, y]) = lines[random.int(0..7) as usize];
        for along in 0..random.int(1..6) {
            set(&mut map, first + vec2(x, y) * along, symbol);
        }
    }
    map
}

/// One of five, from a small hopper to a heavy brute.
fn body_of_kind(kind: u64) -> MoveObj {
    let [
        width,
        height,
        walk_speed,
        jump_speed,
        gravity,
        air_acceleration,
        coyote_time,
    ] = [
        [12.0, 28.0, 132.0, 390.0, 1300.0, 1000.0, 0.1],
        [14.0, 11.0, 75.0, 280.0, 900.0, 420.0, 0.1],
        [10.0, 14.0, 200.0, 330.0, 700.0, 500.0, 0.0],
        [22.0, 30.0, 100.0, 520.0, 2400.0, 2500.0, 0.05],
        [12.0, 20.0, 120.0, 300.0, 1300.0, 1000.0, 0.1],
    ][kind as usize];
    let mut body = MoveObj::new(Rect::new(0.0, 0.0, width, height));
    body.movement.lift_acceleration = 0.0;
    body.movement.walk_speed = walk_speed;
    body.movement.jump_speed = jump_speed;
    body.movement.gravity = gravity;
    body.movement.air_acceleration = air_acceleration;
    body.movement.coyote_time = coyote_time;
    if kind == 4 {
        body.abilities_mut().air_jumps = 1;
    }
    body
}

fn random_level(seed: u64) -> Level {
    let mut random = Random::new(seed);
    let map = random_map(&mut random);
    let mut body = body_of_kind(seed % 5);
    let size = body.obj.size;
    let mut standing_spot = || loop {
        let spot = Rect::from_center(map.cell_center(any_cell(&map, &mut random)), size);
        if !map.is_colliding(spot, Surface::Solid) {
            let landed = map.place(spot, vec2(0.0, 999.0));
            break Rect {
                position: landed.position,
                size,
            };
        }
    };
    // The higher of two spots makes the goal a harder one.
    let [start, a, b] = [(); 3].map(|()| standing_spot());
    let goal = if a.top() < b.top() { a } else { b };
    body.obj.position = start.position;
    body.update(&map);
    Level {
        map,
        body,
        goal: Rect::from_center(goal.center(), vec2(8.0, 8.0)),
    }
}

fn has_arrived(body: &MoveObj, goal: Rect) -> bool {
    body.obj.rect().intersection(goal).is_some()
}

#[test]
fn on_a_thousand_levels_the_body_goes_just_where_its_route_says() {
    let mut finder = Pathfinder::new().budget(20_000);
    let mut arrivals = 0;
    for seed in 0..cases(1000) {
        let Level {
            map,
            mut body,
            goal,
        } = random_level(seed);
        let route = finder.find_route(&map, &body, goal);
        for tick in 0..route.ticks() {
            route.steer(tick, &mut body);
            body.update(&map);
            assert_eq!(
                body.obj.rect().center(),
                route.points()[tick + 1],
                "seed {seed}"
            );
        }
        assert_eq!(
            has_arrived(&body, goal),
            route.outcome() == Outcome::Arrives,
            "seed {seed}"
        );
        arrivals += u64::from(has_arrived(&body, goal));
    }
    println!("{arrivals} arrive");
    assert!(arrivals > cases(1000) / 2);
}

/// Tries each input in each tick, and tells states apart to two pixels and 30 pixels a second. It
/// knows nothing of how routes are found.
fn slow_search_arrives(Level { map, body, goal }: &Level) -> bool {
    let key_of = |body: &MoveObj, holds_jump: bool, has_jumped_twice: bool| {
        let place = (body.obj.position / 2.0).map(|along| along.round() as i16);
        let velocity = (body.velocity / 30.0).map(|along| along.round() as i16);
        (
            place,
            velocity,
            body.pose() as u8,
            holds_jump,
            has_jumped_twice,
        )
    };
    let mut known = rustc_hash::FxHashSet::default();
    let mut queue = VecDeque::from([(body.clone(), key_of(body, false, false))]);
    while let Some((start, start_key)) = queue.pop_front() {
        let near = start.obj.rect().grown(4.0);
        let has_use_for_up_or_down =
            map.is_colliding(near, Surface::Ladder) || map.is_colliding(near, Surface::OneWay);
        for input in 0..if has_use_for_up_or_down { 18 } else { 6 } {
            let holds_jump = input % 2 == 1;
            let sideways = [None, Some(Direction::Left), Some(Direction::Right)][input / 2 % 3];
            let vertical = [None, Some(Direction::Up), Some(Direction::Down)][input / 6];
            let mut body = start.clone();
            let mut key = start_key;
            for _ in 0..4 {
                for direction in sideways.into_iter().chain(vertical) {
                    body.move_in(direction);
                }
                if holds_jump {
                    body.jump();
                }
                body.update(map);
                let has_jumped_twice =
                    key.4 && !body.is_grounded() || body.event() == Some(MoveEvent::AirJump);
                key = key_of(&body, holds_jump, has_jumped_twice);
                if key != start_key {
                    break;
                }
            }
            if has_arrived(&body, *goal) {
                return true;
            }
            if known.insert(key) {
                queue.push_back((body, key));
            }
        }
    }
    false
}

#[test]
fn a_slow_search_over_real_inputs_seldom_finds_a_way_that_was_missed() {
    let mut finder = Pathfinder::new();
    let mut found = 0;
    let mut missed = Vec::new();
    for seed in 0..cases(15) {
        let level = random_level(seed);
        if finder
            .find_route(&level.map, &level.body, level.goal)
            .outcome()
            == Outcome::Arrives
        {
            found += 1;
        } else if slow_search_arrives(&level) {
            missed.push(seed);
        }
    }
    println!("{found} found, {} missed: {missed:?}", missed.len());
    assert!(missed.len() * 50 < found + missed.len());
    assert!(slow_search_arrives(&random_level(1)));
}
