//! Speed that the game gives a body: knock-back and springs.

use std::f64::consts::TAU;

use tilestone::Direction::{self, Down, Left, Right, Up};
use tilestone::physics::Surface;
use tilestone::{
    CellRange, DVec2, GameMap, MoveObj, MovingPlatform, Pose, Random, Rect, TICK, vec2,
};

use crate::{cases, endless_map, map, set};

const BOX: Rect = Rect::new(0.0, 0.0, 12.0, 28.0);

fn tick(body: &mut MoveObj, map: &GameMap, held: &[Direction]) {
    for &direction in held {
        body.move_in(direction);
    }
    body.update(map);
}

#[test]
fn speed_beyond_its_own_carries_a_body_and_fades() {
    let map = endless_map(vec2(16.0, 16.0));
    let keys: [&[Direction]; 6] = [&[], &[Left], &[Right], &[Up], &[Down, Left], &[Up, Right]];
    for seed in 0..cases(300) {
        let mut random = Random::new(seed);
        let mut body = MoveObj::new(BOX);
        match seed % 3 {
            0 => body = MoveObj::top_down(BOX, random.float(20.0..300.0)),
            1 => body.free_flight = true,
            _ => {}
        }
        let held = keys[random.int(0..6) as usize];
        for _ in 0..random.int(0..5) {
            tick(&mut body, &map, held);
        }
        let mut untouched = body.clone();
        let angle = random.float(0.0..TAU);
        let push = vec2(angle.cos(), angle.sin()) * random.float(500.0..1500.0);
        body.velocity = push;

        let start = body.obj.position;
        for _ in 0..3 {
            // A save in mid-flight loses nothing.
            body = serde_json::from_str(&serde_json::to_string(&body).unwrap()).unwrap();
            tick(&mut body, &map, held);
        }
        let speed = (body.obj.position - start).dot(&push.normalize()) / (3.0 * TICK);
        assert!(
            (speed - push.norm()).abs() < 130.0,
            "seed {seed}: {speed} after {push:?}"
        );
        for _ in 0..180 {
            tick(&mut body, &map, held);
            tick(&mut untouched, &map, held);
        }
        assert_eq!(body.velocity, untouched.velocity, "seed {seed}");
    }
}

#[test]
fn a_wall_ends_knock_back_and_a_steady_push_carries_every_tick() {
    let map = map(&["........", ".", "."]);
    let mut body = MoveObj::top_down(BOX, 100.0);
    for _ in 0..10 {
        let before = body.obj.position.x;
        body.velocity = vec2(300.0, 0.0);
        body.update(&map);
        assert!(body.obj.position.x - before > 4.5);
    }
    body.velocity = vec2(9000.0, 0.0);
    body.update(&map);
    assert_eq!(
        (body.obj.rect().right(), body.velocity),
        (128.0, DVec2::zeros())
    );
}

#[test]
fn a_body_that_was_not_thrown_still_stops_at_once() {
    let map = endless_map(vec2(16.0, 16.0));
    let mut sprinter = MoveObj::top_down(BOX, 400.0);
    tick(&mut sprinter, &map, &[Right, Down]);
    sprinter.movement.fly_speed = 100.0;
    tick(&mut sprinter, &map, &[]);
    assert_eq!(sprinter.velocity, DVec2::zeros());

    let slope = crate::map(&["....", ".", "../#", "./##"]);
    let mut climber = MoveObj::top_down(BOX.shifted(vec2(0.0, 36.0)), 400.0);
    for _ in 0..3 {
        tick(&mut climber, &slope, &[Right]);
    }
    climber.movement.fly_speed = 100.0;
    tick(&mut climber, &slope, &[]);
    assert_eq!(climber.velocity, DVec2::zeros());

    let mut faller = MoveObj::new(BOX);
    for _ in 0..60 {
        tick(&mut faller, &map, &[Left]);
    }
    faller.free_flight = true;
    tick(&mut faller, &map, &[]);
    assert_eq!(faller.velocity, DVec2::zeros());
}

#[test]
fn a_ladder_catches_a_fall_and_knock_back_throws_the_climber_off_it() {
    let mut map = endless_map(vec2(16.0, 16.0));
    for cell in CellRange::new(0, -5, 1, 40).cells() {
        set(&mut map, cell, "H");
    }
    let mut body = MoveObj::new(BOX);
    for _ in 0..30 {
        body.update(&map);
    }
    tick(&mut body, &map, &[Up]);
    assert_eq!(
        (body.pose(), body.velocity.y),
        (Pose::Climb, -body.movement.climb_speed)
    );
    body.velocity = vec2(300.0, 0.0);
    for _ in 0..10 {
        body.update(&map);
    }
    assert!(
        body.pose() == Pose::Fall && body.obj.position.x > 16.0,
        "{body:?}"
    );
}

/// How high a body gets if jump is held for the ticks in `held`, and a spring gives it `speed` at
/// tick `sprung`.
fn height_off_a_spring(speed: f64, sprung: u32, held: std::ops::Range<u32>) -> f64 {
    let map = map(&["."; 100]);
    let mut body = MoveObj::new(BOX.shifted(vec2(0.0, 1572.0)));
    body.update(&map);
    let mut top = body.obj.position.y;
    for tick in 0..120 {
        if tick == sprung {
            body.velocity.y = -speed;
        }
        if held.contains(&tick) {
            body.jump();
        }
        body.update(&map);
        top = top.min(body.obj.position.y);
    }
    1572.0 - top
}

#[test]
fn letting_go_of_jump_does_not_cut_a_spring() {
    for seed in 0..cases(200) {
        let mut random = Random::new(seed);
        let sprung = random.int(1..17) as u32;
        // Anything faster than what is left of the jump, even if it is slower than a take-off.
        let left = 390.0 - 1300.0 * TICK * f64::from(sprung);
        let speed = left + random.float(1.0..500.0);
        let let_go = sprung + random.int(0..12) as u32;
        let held_on = height_off_a_spring(speed, sprung, 0..120);
        assert_eq!(
            height_off_a_spring(speed, sprung, 0..let_go),
            held_on,
            "seed {seed}"
        );
    }
}

#[test]
fn pressing_jump_does_not_slow_a_spring() {
    for pressed in 0..6 {
        assert_eq!(
            height_off_a_spring(700.0, 0, pressed..pressed + 1),
            height_off_a_spring(700.0, 0, 0..0)
        );
    }
}

#[test]
fn a_jump_off_a_sinking_platform_is_still_cut() {
    let map = endless_map(vec2(16.0, 16.0));
    for sink in [0.5, 4.0, 30.0] {
        let mut platform = MovingPlatform::new(Rect::new(-20.0, 28.0, 60.0, 8.0), Surface::OneWay);
        let mut body = MoveObj::new(BOX);
        body.update_among(&map, &[platform]);
        body.jump();
        for _ in 0..2 {
            platform.move_to(platform.rect().position + vec2(0.0, sink));
            body.update_among(&map, &[platform]);
        }
        assert!((-200.0..-100.0).contains(&body.velocity.y), "{body:?}");
    }
}
