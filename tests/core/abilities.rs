//! Sticks, air jumps, walls and dashes.

use tilestone::physics::Surface;
use tilestone::{
    Abilities, DVec2, Direction, GameMap, MoveEvent, MoveObj, Pose, Random, Rect, state_hash, vec2,
};

use crate::{cases, hold_at_random, map};

/// A room of 30 by 20 cells, and a body that stands on its floor at `x`.
fn standing(x: f64, change: impl FnOnce(&mut Abilities)) -> (GameMap, MoveObj) {
    let room = map(&[&".".repeat(30)[..]; 20]);
    let mut body = MoveObj::new(Rect::new(x, 292.0, 12.0, 28.0));
    body.movement.lift_acceleration = 0.0;
    change(body.abilities_mut());
    body.update(&room);
    (room, body)
}

/// Holds what `keys` names: L, R, U, J for jump and X for dash. Gives the events.
fn hold(body: &mut MoveObj, room: &GameMap, ticks: u32, keys: &str) -> Vec<MoveEvent> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        for key in keys.chars() {
            match key {
                'L' => body.move_in(Direction::Left),
                'R' => body.move_in(Direction::Right),
                'U' => body.move_in(Direction::Up),
                'J' => body.jump(),
                _ => body.dash(),
            }
        }
        body.update(room);
        events.extend(body.event());
    }
    events
}

#[test]
fn a_stick_walks_at_any_strength_and_flies_at_any_angle() {
    let (room, mut body) = standing(100.0, |_| {});
    for _ in 0..30 {
        body.move_along(vec2(0.25, 0.3));
        body.update(&room);
    }
    assert_eq!(body.velocity, vec2(33.0, 0.0));

    let mut body = MoveObj::top_down(Rect::new(100.0, 100.0, 8.0, 8.0), 120.0);
    body.move_along(vec2(0.3, -0.4));
    body.update(&room);
    assert_eq!(body.velocity, vec2(36.0, -48.0));
    body.move_along(vec2(30.0, 40.0));
    body.update(&room);
    assert_eq!(body.velocity, vec2(72.0, 96.0));
}

#[test]
fn air_jumps_are_counted_and_come_back_on_the_ground() {
    for count in [0, 2] {
        let (room, mut body) = standing(100.0, |abilities| abilities.air_jumps = count);
        for _ in 0..2 {
            let mut events = Vec::new();
            // One press more than it has jumps.
            for _ in 0..count + 2 {
                events.extend(hold(&mut body, &room, 5, "J"));
                events.extend(hold(&mut body, &room, 1, ""));
            }
            events.extend(hold(&mut body, &room, 90, ""));
            let mut expected = vec![MoveEvent::Jump];
            expected.extend(vec![MoveEvent::AirJump; count as usize]);
            expected.push(MoveEvent::Land);
            assert_eq!(events, expected);
        }
    }
}

#[test]
fn a_wall_slows_a_fall_only_while_it_is_pushed() {
    let (room, mut body) = standing(0.0, |abilities| abilities.wall_slide = true);
    body.obj.position.y = 0.0;
    hold(&mut body, &room, 30, "L");
    assert_eq!((body.pose(), body.velocity.y), (Pose::WallSlide, 70.0));
    hold(&mut body, &room, 10, "");
    assert!(body.pose() == Pose::Fall && body.velocity.y > 200.0);
}

#[test]
fn a_wall_jump_kicks_away_even_against_the_held_direction() {
    let (room, mut body) = standing(0.0, |abilities| abilities.wall_jump = true);
    body.obj.position = vec2(1.5, 100.0);
    hold(&mut body, &room, 10, "");
    assert_eq!(hold(&mut body, &room, 9, "LJ"), [MoveEvent::WallJump]);
    assert!((body.obj.position.x - (1.5 + 170.0 * 0.15)).abs() < 1e-9);
    assert!(body.velocity.y < 0.0 && !body.obj.mirror);
    hold(&mut body, &room, 1, "L");
    assert_eq!(
        hold(&mut body, &room, 1, "LJ"),
        [],
        "the wall is out of reach"
    );
    assert!(body.velocity.x < 170.0);
}

#[test]
fn a_dash_has_its_length_ignores_gravity_and_needs_ground_for_the_next() {
    let (room, mut body) = standing(100.0, |abilities| abilities.dashes = 1);
    body.obj.position.y = 0.0;
    hold(&mut body, &room, 1, "");
    let start = body.obj.position;
    assert_eq!(hold(&mut body, &room, 9, "XU"), [MoveEvent::Dash]);
    assert!((body.obj.position - start - vec2(60.0, 0.0)).norm() < 1e-9);
    assert_eq!(body.pose(), Pose::Dash);
    hold(&mut body, &room, 20, "");
    assert_eq!(hold(&mut body, &room, 1, "X"), []);
    hold(&mut body, &room, 60, "");
    assert_eq!(
        hold(&mut body, &room, 60, "XL"),
        [MoveEvent::Dash],
        "once for each press"
    );
}

#[test]
fn an_aimed_dash_goes_up_and_spends_itself() {
    let (room, mut body) = standing(100.0, |abilities| {
        abilities.dashes = 1;
        abilities.aimed_dash = true;
    });
    hold(&mut body, &room, 9, "XU");
    assert!((body.obj.position - vec2(100.0, 232.0)).norm() < 1e-9);
    assert_eq!(body.dashes_left(), 0);
    body.refill();
    assert_eq!(body.dashes_left(), 1);
}

const RUBBLE: [&str; 8] = [
    "....#.......",
    "..==#..H....",
    ".......H.##.",
    "#......H....",
    "..._...H..ab",
    "....../#\\...",
    "..#...###..#",
    "############",
];

#[test]
fn options_that_are_off_change_neither_play_nor_the_hash() {
    let room = map(&RUBBLE);
    let mut plain = MoveObj::new(Rect::new(20.0, 40.0, 12.0, 14.0));
    let mut other = plain.clone();
    other.abilities_mut();
    let mut random = Random::new(3);
    for _ in 0..cases(20_000) {
        hold_at_random(&mut other, &mut random.clone());
        hold_at_random(&mut plain, &mut random);
        other.move_along(DVec2::zeros());
        plain.update(&room);
        other.update(&room);
        assert_eq!(state_hash(&other), state_hash(&plain));
    }
    assert_eq!(other, plain);
}

#[test]
fn with_every_move_it_never_enters_a_wall_and_saves_in_any_format() {
    let room = map(&RUBBLE);
    let mut body = MoveObj::new(Rect::new(20.0, 40.0, 12.0, 14.0));
    let abilities = body.abilities_mut();
    (abilities.air_jumps, abilities.dashes) = (1, 2);
    (
        abilities.wall_slide,
        abilities.wall_jump,
        abilities.aimed_dash,
    ) = (true, true, true);
    let mut random = Random::new(4);
    for tick in 0..cases(20_000) {
        hold_at_random(&mut body, &mut random);
        body.move_along(vec2(random.float(-1.0..1.0), random.float(-0.6..0.6)));
        if random.chance(0.05) {
            body.dash();
        }
        let mut reloaded: MoveObj = if tick % 2 == 0 {
            serde_json::from_str(&serde_json::to_string(&body).unwrap()).unwrap()
        } else {
            postcard::from_bytes(&postcard::to_stdvec(&body).unwrap()).unwrap()
        };
        body.update(&room);
        reloaded.update(&room);
        assert_eq!(reloaded, body);
        assert!(
            !room.is_colliding(body.obj.rect(), Surface::Solid),
            "{body:?}"
        );
    }
}
