//! Slippery, bouncy and moving ground, what is underfoot, and collision filters.

use tilestone::physics::{Collider, Surface};
use tilestone::{
    Block, CollisionFilter, Direction, GameMap, Ground, MoveEvent, MoveObj, MovingPlatform, Rect,
    vec2,
};

use crate::{map, set};

/// A long room whose floor has this ground, and a body above it.
fn room_of(ground: Ground) -> (GameMap, MoveObj) {
    let air = ".".repeat(60);
    let floor = "#".repeat(60);
    let mut rows = vec![&air[..]; 20];
    rows.push(&floor);
    let mut room = map(&rows);
    room.add_block(Block::solid("#").ground(ground)).unwrap();
    (room, MoveObj::new(Rect::new(100.0, 192.0, 12.0, 28.0)))
}

fn run(body: &mut MoveObj, room: &GameMap, ticks: u32, direction: Option<Direction>) {
    for _ in 0..ticks {
        if let Some(direction) = direction {
            body.move_in(direction);
        }
        body.update(room);
    }
}

#[test]
fn a_tenth_of_the_grip_takes_ten_times_as_far_to_stop() {
    let [plain, ice] = [1.0, 0.1].map(|grip| {
        let (room, mut body) = room_of(Ground::new().grip(grip));
        run(&mut body, &room, 120, Some(Direction::Right));
        let start = body.obj.position.x;
        run(&mut body, &room, 120, None);
        body.obj.position.x - start
    });
    assert!((10.0..13.0).contains(&(ice / plain)), "{ice} and {plain}");
}

#[test]
fn a_conveyor_carries_a_body_that_stands_still() {
    let (room, mut body) = room_of(Ground::new().conveyor(vec2(30.0, 0.0)));
    run(&mut body, &room, 60, None);
    let start = body.obj.position.x;
    run(&mut body, &room, 60, None);
    assert!((body.obj.position.x - start - 30.0).abs() < 1e-9);
    assert_eq!(body.pose(), tilestone::Pose::Stand);
}

/// How high each bounce goes.
fn bounces(ground: Ground) -> Vec<f64> {
    let (room, mut body) = room_of(ground);
    let mut heights = Vec::new();
    for _ in 0..300 {
        body.update(&room);
        if body.event() == Some(MoveEvent::Bounce) {
            heights.push(0.0);
        }
        if let Some(height) = heights.last_mut() {
            *height = (320.0 - body.obj.rect().bottom()).max(*height);
        }
    }
    heights
}

#[test]
fn bounces_die_away_and_a_spring_does_not() {
    let heights = bounces(Ground::new().bounce(0.5));
    assert!((2..5).contains(&heights.len()), "{heights:?}");
    assert!(
        (heights[0] - 21.0).abs() < 3.0 && heights[1] < heights[0] / 3.0,
        "{heights:?}"
    );
    let heights = bounces(Ground::new().launch(400.0));
    assert!(
        heights.len() > 5 && heights[0] == heights[4] && heights[0] > 55.0,
        "{heights:?}"
    );
}

#[test]
fn underfoot_is_the_tile_nearest_to_the_middle_that_holds_the_body() {
    let room = map(&["....", "....", "#=._"]);
    let under = |left: f64| {
        let mut body = MoveObj::new(Rect::new(left, 0.0, 12.0, 14.0));
        assert!(body.underfoot(&room).is_none());
        run(&mut body, &room, 40, None);
        body.underfoot(&room)
            .map(|tile| (tile.block.name.clone(), tile.cell.x))
    };
    assert_eq!(under(8.0), Some(("#".into(), 0)));
    assert_eq!(under(12.0), Some(("=".into(), 1)));
    assert_eq!(under(30.0), Some(("=".into(), 1)));
    assert_eq!(under(50.0), Some(("_".into(), 3)));
    assert_eq!(under(34.0), None, "the map's edge is no tile");
}

#[test]
fn seen_from_above_ice_slides_and_a_belt_carries_both_ways() {
    let mut room = map(&["........", "........"]);
    room.add_block(Block::new("ice").ground(Ground::new().grip(0.1)))
        .unwrap();
    room.add_block(Block::new("belt").ground(Ground::new().conveyor(vec2(0.0, 60.0))))
        .unwrap();
    set(&mut room, vec2(0, 0), "ice");
    set(&mut room, vec2(4, 0), "belt");
    let mut body = MoveObj::top_down(Rect::new(0.0, 0.0, 4.0, 4.0), 100.0);
    run(&mut body, &room, 4, Some(Direction::Right));
    assert_eq!(body.velocity, vec2(10.0, 0.0));
    assert!(body.underfoot(&room).unwrap().block.is("ice"));
    body.obj.position = vec2(70.0, 0.0);
    run(&mut body, &room, 60, None);
    assert_eq!(body.obj.position, vec2(70.0, 14.0));
}

#[test]
fn a_filter_passes_blocks_layers_and_colliders_by_name_and_nothing_else() {
    let mut room = map(&["............", "............", "############"]);
    let mut gate = Block::solid("gate");
    gate.class = "Door".into();
    room.add_block(gate).unwrap();
    set(&mut room, vec2(3, 1), "gate");
    let wall = |x| Collider::from_rect(Rect::new(x, 0.0, 4.0, 32.0), Surface::Solid);
    room.set_colliders(vec![wall(100.0).named("door"), wall(150.0).named("wall")]);
    let end = |words: &[&str]| {
        let mut body = MoveObj::new(Rect::new(0.0, 18.0, 12.0, 14.0));
        body.set_filter(CollisionFilter::passing(words.iter().copied()));
        let far_lift = [MovingPlatform::new(
            Rect::new(0.0, -99.0, 9.0, 9.0),
            Surface::Solid,
        )];
        for tick in 0..200 {
            body.move_in(Direction::Right);
            body.update_among(&room, &far_lift[..tick % 2]);
        }
        body.obj.rect().corners()[2]
    };
    assert_eq!(end(&[]), vec2(48.0, 32.0));
    assert_eq!(end(&["gate"]), vec2(100.0, 32.0));
    assert_eq!(end(&["DOOR"]), vec2(150.0, 32.0));
    assert_eq!(
        end(&["blocks"]),
        vec2(192.0, 48.0),
        "it falls through the whole layer"
    );
}
