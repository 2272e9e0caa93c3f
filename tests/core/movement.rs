//! A character in a map.

use tilestone::Direction::{self, Down, Left, Right, Up};
use tilestone::physics::{Blocked, Surface};
use tilestone::{
    Animation, Clip, Content, DVec2, GameMap, MoveObj, MovingPlatform, Pose, Rect, ResourceManager,
    TICK, Texture2D, vec2,
};

use crate::map;

/// A 12x28 body at rest with its feet at `feet`, after a tick to find the ground.
fn hero(map: &GameMap, x: f64, feet: f64) -> MoveObj {
    let mut hero = MoveObj::new(Rect::new(x, feet - 28.0, 12.0, 28.0));
    hero.update(map);
    hero
}

fn tick(hero: &mut MoveObj, map: &GameMap, held: &[Direction], jump: bool) {
    for &direction in held {
        hero.move_in(direction);
    }
    if jump {
        hero.jump();
    }
    hero.update(map);
}

fn run(hero: &mut MoveObj, map: &GameMap, held: &[Direction], ticks: u32) {
    for _ in 0..ticks {
        tick(hero, map, held, false);
    }
}

fn feet(hero: &MoveObj) -> f64 {
    hero.obj.rect().bottom()
}

#[test]
fn walking_200_tiles_meets_no_side_and_loses_no_speed() {
    let map = map(&[".", ".", &"#".repeat(210)]);
    for speed in [20.0, 60.0, 82.2, 132.0, 960.0, 1234.5, 6000.0] {
        let mut hero = hero(&map, 0.0, 32.0);
        hero.movement.walk_speed = speed;
        hero.velocity.x = speed;
        while hero.obj.position.x < 3200.0 {
            let before = hero.obj.position.x;
            tick(&mut hero, &map, &[Right], false);
            assert!((hero.obj.position.x - before - speed * TICK).abs() < 1e-9);
            assert_eq!(
                (hero.blocked(), feet(&hero)),
                (
                    Blocked {
                        down: true,
                        ..Blocked::default()
                    },
                    32.0
                )
            );
        }
    }
}

#[test]
fn standing_is_always_grounded_and_falling_never() {
    let mut map = map(&[&[".", ".", "#"][..], &["."; 400]].concat());
    let mut hero = hero(&map, 2.0, 32.0);
    assert!((0..600).all(|_| {
        hero.update(&map);
        hero.is_grounded() && feet(&hero) == 32.0
    }));
    map.layer_mut(0).set(vec2(0, 2), tilestone::BlockId::EMPTY);
    assert!((0..600).all(|_| {
        hero.update(&map);
        !hero.is_grounded()
    }));
}

#[test]
fn any_fall_lands_on_a_floor_one_tile_thick() {
    let map = map(&[&["."; 50][..], &["#"], &["."; 50]].concat());
    let mut hero = hero(&map, 2.0, 32.0);
    hero.velocity.y = 1e7;
    hero.update(&map);
    assert_eq!((feet(&hero), hero.is_grounded()), (800.0, true));
}

/// How high a jump goes when the key is held for `held` ticks.
fn jump_height(held: u32) -> f64 {
    let map = map(&["."; 10]);
    let mut hero = hero(&map, 2.0, 160.0);
    let heights = (0..80).map(|count| {
        tick(&mut hero, &map, &[], count < held);
        160.0 - feet(&hero)
    });
    heights.fold(0.0, f64::max)
}

#[test]
fn a_jump_is_as_high_as_its_key_is_long() {
    assert!(
        jump_height(1) < 20.0
            && jump_height(1) < jump_height(6)
            && jump_height(6) < jump_height(14)
    );
    assert!(
        (48.0..64.0).contains(&jump_height(80)),
        "it clears three tiles and not four"
    );
}

#[test]
fn a_jump_has_six_ticks_of_grace_after_a_ledge_and_before_a_landing() {
    let map = map(&[&["........"; 6][..], &["#"], &["."; 12]].concat());
    for (late, works) in [(6, true), (7, false)] {
        let mut hero = hero(&map, 2.0, 96.0);
        while hero.is_grounded() {
            tick(&mut hero, &map, &[Right], false);
        }
        run(&mut hero, &map, &[], late - 1);
        tick(&mut hero, &map, &[], true);
        assert_eq!(hero.velocity.y < 0.0, works, "{late} ticks late");
    }
    let mut falling = hero(&map, 60.0, 100.0);
    let to_land = (1..).find(|_| {
        falling.update(&map);
        falling.is_grounded()
    });
    for (early, works) in [(6, true), (7, false)] {
        let mut hero = hero(&map, 60.0, 100.0);
        run(&mut hero, &map, &[], to_land.unwrap() - early);
        for _ in 0..=early {
            tick(&mut hero, &map, &[], true);
        }
        assert_eq!(hero.velocity.y < 0.0, works, "{early} ticks early");
    }
}

#[test]
fn a_jump_slips_round_a_corner_that_it_barely_clips() {
    let map = map(&["....", ".", ".", "#", ".", ".", "."]);
    for (x, clears) in [(13.0, true), (10.0, false)] {
        let mut hero = hero(&map, x, 112.0);
        for _ in 0..14 {
            tick(&mut hero, &map, &[], true);
        }
        assert_eq!(
            (hero.obj.position.y < 64.0, hero.obj.position.x),
            (clears, if clears { 16.0 } else { x })
        );
    }
}

#[test]
fn diagonal_flight_is_no_faster_than_straight() {
    let map = map(&[&*".".repeat(40); 40]);
    for held in [&[Right][..], &[Up], &[Left, Down], &[Right, Up]] {
        let mut hero = MoveObj::new(Rect::new(300.0, 300.0, 12.0, 28.0));
        hero.free_flight = true;
        run(&mut hero, &map, held, 60);
        assert!(
            ((hero.obj.position - vec2(300.0, 300.0)).norm() - hero.movement.fly_speed).abs()
                < 1e-9
        );
    }
}

#[test]
fn each_side_sets_its_own_blocked_flag() {
    let map = map(&["...", ".", ".", "."]);
    let none = Blocked::default();
    for (direction, flags) in [
        (Left, Blocked { left: true, ..none }),
        (
            Right,
            Blocked {
                right: true,
                ..none
            },
        ),
        (Up, Blocked { up: true, ..none }),
        (Down, Blocked { down: true, ..none }),
    ] {
        let mut hero = MoveObj::new(Rect::new(18.0, 18.0, 12.0, 28.0));
        hero.free_flight = true;
        run(&mut hero, &map, &[direction], 20);
        assert_eq!(hero.blocked(), flags);
    }
}

#[test]
fn the_walk_cycle_has_six_frames_of_a_tenth_of_a_second_and_mirrors() {
    let texture =
        ResourceManager::new(Content::built_in()).insert("sheet", Texture2D::target(1, 1));
    let clip = |frames: std::ops::Range<u32>| {
        frames.fold(Clip::new(), |clip, index| {
            clip.frame(texture, Some(Rect::new(index.into(), 0.0, 1.0, 1.0)), 0.1)
        })
    };
    let mut animation = Animation::new(vec2(24.0, 32.0));
    animation.add_clip("stand", clip(0..1));
    animation.add_clip("walk", clip(1..7));
    let map = map(&[&".".repeat(40), "."]);
    let mut hero = hero(&map, 500.0, 32.0);
    for count in 0..72 {
        tick(&mut hero, &map, &[Left], false);
        let sprite = hero.sprite(&animation, 1.0).unwrap();
        assert_eq!(
            (sprite.source.unwrap().left(), sprite.flip.horizontal),
            (f64::from(1 + count / 6 % 6), true)
        );
    }
    hero.stand();
    assert_eq!(
        hero.sprite(&animation, 1.0).unwrap().source.unwrap().left(),
        0.0
    );
}

#[test]
fn a_body_inside_a_wall_moves_to_the_nearest_free_spot() {
    let map = map(&["##..", "##..", "####"]);
    assert_eq!(hero(&map, 23.0, 32.0).obj.position, vec2(32.0, 4.0));
}

#[test]
fn jumping_on_the_joint_of_two_platforms_lands_every_time_and_down_drops_through() {
    let map = map(&[".", ".", ".", ".", ".", ".", "==", ".", "."]);
    let mut hero = hero(&map, 10.0, 96.0);
    for held in 1..40 {
        for count in 0..60 {
            tick(&mut hero, &map, &[], count < held);
        }
        assert_eq!(
            (hero.is_grounded(), hero.obj.position),
            (true, vec2(10.0, 68.0))
        );
    }
    run(&mut hero, &map, &[Down], 1);
    run(&mut hero, &map, &[], 40);
    assert_eq!(feet(&hero), 144.0);
    for _ in 0..60 {
        tick(&mut hero, &map, &[], true);
    }
    assert_eq!(feet(&hero), 96.0, "and a jump from below passes through");
}

/// A row of a map 15 cells wide, from right to left.
fn mirrored_row(row: &str) -> String {
    let mirrored = |symbol| match symbol {
        '/' => '\\',
        '\\' => '/',
        other => other,
    };
    format!("{row:.<15}").chars().rev().map(mirrored).collect()
}

#[test]
fn a_hill_is_walked_at_full_speed_on_the_ground_and_its_mirror_gives_the_mirrored_path() {
    let rows = [
        "...............",
        ".",
        "....../##\\.....",
        "...../####\\....",
        "..../######\\...",
        "###############",
    ];
    let mirrored = rows.map(mirrored_row);
    let hill = map(&rows);
    let other = map(&mirrored.each_ref().map(String::as_str));
    for speed in [30.0, 132.0, 137.3, 480.0] {
        let mut a = hero(&hill, 1.0, 80.0);
        let mut b = hero(&other, 227.0, 80.0);
        let mut highest = 80.0_f64;
        a.movement.walk_speed = speed;
        b.movement.walk_speed = speed;
        a.velocity.x = speed;
        b.velocity.x = -speed;
        while a.obj.position.x < 210.0 {
            let before = a.obj.position.x;
            tick(&mut a, &hill, &[Right], false);
            tick(&mut b, &other, &[Left], false);
            assert!(
                a.is_grounded()
                    && b.is_grounded()
                    && (a.obj.position.x - before - speed * TICK).abs() < 1e-9,
                "at {before} and {speed}: {a:?}, {b:?}"
            );
            assert!(
                (a.obj.position - vec2(228.0 - b.obj.position.x, b.obj.position.y)).norm() < 1e-5
            );
            highest = highest.min(feet(&a));
        }
        assert!((highest - 32.0).abs() < 1e-9 && feet(&a) == 80.0);
    }
}

#[test]
fn standing_on_a_slope_does_not_creep() {
    let map = map(&["....", ".", ".", "../#", "./##"]);
    let mut hero = hero(&map, 13.3, 60.0);
    run(&mut hero, &map, &[], 30);
    let rest = hero.obj.position;
    run(&mut hero, &map, &[], 600);
    assert!(hero.is_grounded() && rest.x == 13.3 && (hero.obj.position - rest).norm() < 1e-9);
}

#[test]
fn ramps_and_half_blocks_are_walked_up_and_whole_blocks_are_not() {
    let map = map(&[
        "..............",
        ".",
        "...........#",
        ".......__###",
        "..ab########",
    ]);
    let mut hero = hero(&map, 0.0, 80.0);
    run(&mut hero, &map, &[Right], 200);
    assert_eq!(
        (hero.obj.rect().right(), feet(&hero), hero.blocked().right),
        (176.0, 48.0, true)
    );
}

#[test]
fn a_ladder_is_climbed_held_stood_on_and_descended() {
    let map = map(&["...", ".", "#H#", ".H", ".H", ".H", ".H"]);
    let mut hero = hero(&map, 18.0, 112.0);
    hero.movement.lift_acceleration = 0.0;
    run(&mut hero, &map, &[Up], 20);
    run(&mut hero, &map, &[], 60);
    assert_eq!((hero.pose(), feet(&hero)), (Pose::Climb, 82.0));
    run(&mut hero, &map, &[Up], 60);
    run(&mut hero, &map, &[], 20);
    assert_eq!((hero.pose(), feet(&hero)), (Pose::Stand, 32.0));
    run(&mut hero, &map, &[Down], 10);
    assert_eq!((hero.pose(), feet(&hero)), (Pose::Climb, 47.0));
}

/// Moves a platform by `shift` each tick, and gives the first tick at which it crushes.
fn ride(
    hero: &mut MoveObj,
    map: &GameMap,
    platform: &mut MovingPlatform,
    shift: DVec2,
    ticks: u32,
) -> Option<u32> {
    (1..=ticks).find(|_| {
        platform.move_to(platform.rect().position + shift);
        hero.update_among(map, &[*platform]);
        hero.is_crushed()
    })
}

#[test]
fn a_platform_carries_in_every_direction() {
    let map = map(&[&*".".repeat(60); 60]);
    for surface in [Surface::Solid, Surface::OneWay] {
        let mut platform = MovingPlatform::new(Rect::new(400.0, 400.0, 48.0, 8.0), surface);
        let mut hero = hero(&map, 410.0, 399.0);
        ride(&mut hero, &map, &mut platform, DVec2::zeros(), 10);
        for shift in [
            vec2(1.3, 0.0),
            vec2(0.0, -2.7),
            vec2(-3.1, 9.0),
            vec2(0.7, -11.0),
        ] {
            assert_eq!(ride(&mut hero, &map, &mut platform, shift, 20), None);
            assert!(
                hero.is_grounded()
                    && (hero.obj.position - platform.rect().position - vec2(10.0, -28.0)).norm()
                        < 1e-6
            );
        }
    }
}

#[test]
fn a_solid_platform_pushes_and_reports_a_crush_against_a_wall() {
    let map = map(&["..........", ".", ".", ".", "."]);
    let mut platform = MovingPlatform::new(Rect::new(0.0, 48.0, 20.0, 32.0), Surface::Solid);
    let mut hero = hero(&map, 60.0, 80.0);
    assert_eq!(
        ride(&mut hero, &map, &mut platform, vec2(4.0, 0.0), 20),
        None
    );
    assert_eq!(hero.obj.position.x, 100.0);
    assert_eq!(
        ride(&mut hero, &map, &mut platform, vec2(4.0, 0.0), 20),
        Some(13)
    );
    assert!(
        !tilestone::physics::is_colliding_aabb(hero.obj.rect(), platform.rect())
            && !map.is_colliding(hero.obj.rect(), Surface::Solid)
    );
}
