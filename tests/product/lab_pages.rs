//! The lab, played with the mouse.

use tilestone::physics::Shape;
use tilestone::{Color, Config, Headless, vec2};

use crate::lab::Lab;
use crate::support::*;

#[test]
fn lab_shapes_keep_their_grip_turn_with_the_wheel_and_change_colour() {
    let mut lab = Headless::new(Config::new("test").size(960, 540), Lab::new).unwrap();
    for page in 1..=8 {
        lab.play(&format!("1 {page}")).unwrap();
        lab.frame().unwrap();
    }
    lab.play("1 5").unwrap();
    let apart = lab.frame().unwrap().get(400, 280);
    let before = lab.app().shapes();
    lab.play("1 MouseLeft @650,180\n1 MouseLeft @-300,900")
        .unwrap();
    assert_eq!(
        lab.app().shapes()[0],
        before[0].shifted(vec2(-950.0, 720.0))
    );
    lab.play(
        "1\n1 @0,0\n1 R\n1 MouseLeft @650,180\n1 MouseLeft @560,330\n1\n1 @400,280\n2 WheelUp",
    )
    .unwrap();
    let shapes = lab.app().shapes();
    assert!(
        shapes[0] == before[0].shifted(vec2(-90.0, 150.0))
            && matches!(shapes[1], Shape::RotatedRect(_))
            && shapes[1] != before[1]
    );
    assert!(apart.g > apart.r && lab.frame().unwrap().get(400, 280).r > apart.g);
}

#[test]
fn the_path_follows_its_goal_and_turns_red_at_a_painted_wall() {
    let mut lab = Headless::new(Config::new("test").size(960, 540), Lab::new).unwrap();
    let mut red_after = |script: &str| {
        lab.play(script).unwrap();
        count(&lab.frame().unwrap(), Color::rgb(255, 104, 112))
    };
    assert_eq!(red_after("1 9; 1"), 0);
    assert_eq!(red_after("1 Space; 1"), 0);
    assert!(red_after("1 MouseLeft @680,100; 1 MouseLeft @680,460; 1") > 50);
    assert_eq!(
        red_after("1 MouseLeft @808,360; 1 MouseLeft @400,440; 1"),
        0
    );
    let views = [(); 4].map(|()| {
        lab.play("1 Space; 1").unwrap();
        lab.frame().unwrap()
    });
    assert!(views.array_windows().all(|[a, b]| a != b));
}

#[test]
fn water_runs_through_a_hole_that_is_dug_and_sand_is_poured() {
    let mut lab = Headless::new(Config::new("test").size(960, 540), Lab::new).unwrap();
    let mut floor_after = |script: &str, x: i32| {
        lab.play(script).unwrap();
        lab.frame().unwrap().get(x, 478)
    };
    let dry = floor_after("1 0; 30", 400);
    assert!(floor_after("1 MouseLeft @264,296; 400", 400).b > dry.b + 50);
    let sand = floor_after("1 Space; 1; 1 Space; 10 MouseRight @872,200; 60", 872);
    assert_eq!(sand, Color::rgb(226, 196, 130));
}
