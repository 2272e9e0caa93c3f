//! A `MoveObj` in liquid.

use tilestone::nav::{Outcome, Pathfinder};
use tilestone::{Direction, GameMap, MoveEvent, MoveObj, Pose, Random, Rect, vec2};

use crate::{hold_at_random, map, wet_map};

fn pool() -> GameMap {
    let mut rows = vec!["............"; 5];
    rows.push("........####");
    rows.extend(["~~~~~~~~####"; 8]);
    wet_map(&rows)
}

fn swimmer() -> MoveObj {
    let mut body = MoveObj::new(Rect::new(20.0, 10.0, 12.0, 28.0));
    body.movement.lift_acceleration = 0.0;
    body
}

/// Gives how deep it ends up.
fn hold(body: &mut MoveObj, map: &GameMap, ticks: u32, keys: impl Fn(&mut MoveObj)) -> f64 {
    for _ in 0..ticks {
        keys(body);
        body.update(map);
    }
    map.immersion(body.obj.rect())
        .map_or(0.0, |immersion| immersion.share)
}

#[test]
fn it_splashes_once_floats_dives_and_jumps_out_onto_a_bank() {
    let map = pool();
    let mut body = swimmer();
    let splashes = (0..400).filter(|_| {
        body.update(&map);
        body.event() == Some(MoveEvent::Splash)
    });
    assert_eq!(splashes.count(), 1);
    let share = hold(&mut body, &map, 1, |_| {});
    assert!(
        (0.75..0.85).contains(&share) && body.pose() == Pose::Swim,
        "{share}"
    );

    hold(&mut body, &map, 120, |body| body.move_in(Direction::Down));
    assert_eq!(body.obj.rect().bottom(), 224.0);
    hold(&mut body, &map, 200, |body| {
        body.move_in(Direction::Right);
        body.jump();
    });
    assert!(
        body.is_grounded() && body.obj.rect().bottom() == 80.0,
        "{body:?}"
    );
}

#[test]
fn a_heavy_body_sinks_slowly() {
    let map = pool();
    let mut body = swimmer();
    body.abilities_mut().weight = 2.0;
    hold(&mut body, &map, 50, |_| {});
    assert!(body.velocity.y > 0.0 && body.velocity.y < body.movement.fall_speed / 3.0);
    hold(&mut body, &map, 200, |_| {});
    assert!(body.is_grounded());
}

#[test]
fn wading_is_slower_and_more_so_in_a_thick_liquid() {
    let distance_in = |symbol: &str| {
        let air = ".".repeat(20);
        let map = wet_map(&[&air, &air, &symbol.repeat(20)]);
        let mut body = swimmer();
        hold(&mut body, &map, 90, |body| body.move_in(Direction::Right));
        assert_eq!(body.pose(), Pose::Walk);
        body.obj.position.x
    };
    assert!(
        ["!", "~", "."]
            .map(distance_in)
            .is_sorted_by(|a, b| a + 10.0 < *b)
    );
}

#[test]
fn liquid_that_a_body_does_not_touch_changes_nothing() {
    let rows = ["..........#~", "...H..=...#~", "./.H..._..#~"];
    let maps = [map(&rows), wet_map(&rows)];
    let [dry, wet] = maps.map(|map| {
        let mut random = Random::new(3);
        let mut body = MoveObj::new(Rect::new(0.0, 0.0, 10.0, 12.0));
        let trail = (0..3000).map(|_| {
            hold_at_random(&mut body, &mut random);
            body.update(&map);
            body.clone()
        });
        trail.collect::<Vec<_>>()
    });
    assert!(dry == wet);
}

#[test]
fn a_route_dives_unless_the_liquid_is_forbidden() {
    let map = pool();
    let goal = Rect::from_center(vec2(100.0, 215.0), vec2(8.0, 8.0));
    let outcome = |mut finder: Pathfinder| finder.find_route(&map, &swimmer(), goal).outcome();
    assert_eq!(outcome(Pathfinder::new()), Outcome::Arrives);
    assert_eq!(
        outcome(Pathfinder::new().cost("~", f64::INFINITY)),
        Outcome::Unreachable
    );
}
