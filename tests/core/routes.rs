//! Routes for a `MoveObj`, and the follower that walks them.

use tilestone::nav::{Follower, Outcome, Pathfinder};
use tilestone::{
    CellRange, CollisionFilter, GameMap, MoveEvent, MoveObj, Pose, Random, Rect, state_hash, vec2,
};

use crate::{any_open_cell, map, scattered_grids, set};

/// The map, a walker at its `S`, and the middle of its `G`.
fn level(rows: &[&str]) -> (GameMap, MoveObj, Rect) {
    let map = map(rows);
    let cell_with = |symbol| {
        let mut lines = rows.iter().zip(0..);
        lines
            .find_map(|(row, y)| Some(vec2(row.find(symbol)? as i32, y)))
            .unwrap()
    };
    let start = map.cell_rect(cell_with('S')).position + vec2(2.0, 2.0);
    let mut body = MoveObj::new(Rect::new(start.x, start.y, 12.0, 14.0));
    body.movement.lift_acceleration = 0.0;
    body.update(&map);
    let goal = map.cell_rect(cell_with('G')).grown(-4.0);
    (map, body, goal)
}

/// What the body does on its route, or `None` if that does not arrive.
fn deeds(
    finder: &mut Pathfinder,
    map: &GameMap,
    body: &MoveObj,
    goal: Rect,
) -> Option<(Vec<MoveEvent>, Vec<Pose>)> {
    let route = finder.find_route(map, body, goal);
    let mut body = body.clone();
    let mut events = Vec::new();
    let mut poses = Vec::new();
    for tick in 0..route.ticks() {
        route.steer(tick, &mut body);
        body.update(map);
        events.extend(body.event().filter(|&event| event != MoveEvent::Land));
        poses.push(body.pose());
    }
    (route.outcome() == Outcome::Arrives).then_some((events, poses))
}

#[test]
fn it_walks_where_it_can_and_jumps_climbs_and_drops_where_it_must() {
    let does = |rows: &[&str]| {
        let (map, body, goal) = level(rows);
        let (events, poses) = deeds(&mut Pathfinder::new(), &map, &body, goal).unwrap();
        (events.len(), poses.contains(&Pose::Climb))
    };
    assert_eq!(
        does(&[
            "..............",
            "........._...G",
            "S...../#######",
            "##############"
        ]),
        (0, false)
    );
    assert_eq!(
        does(&["........", "........", "S..#...G", "########"]),
        (1, false)
    );
    assert_eq!(does(&["S...", "===#", "....", "...G", "####"]), (0, false));
    assert!(
        does(&[
            "...G", "#H##", "#H##", "#H##", "#H##", "#H##", "SH..", "####"
        ])
        .1
    );
}

#[test]
fn each_ability_opens_its_own_way() {
    let mut rows = vec![".........."; 3];
    rows.extend([
        "......G...",
        "#..#######",
        "#..#######",
        "#..#######",
        "#..#######",
        "#S.#######",
        "##########",
    ]);
    let (shaft, walker, goal) = level(&rows);
    let mut finder = Pathfinder::new();
    assert_eq!(
        finder.find_route(&shaft, &walker, goal).outcome(),
        Outcome::Unreachable
    );
    let gifts: [(fn(&mut MoveObj), _); 4] = [
        (
            |body| body.abilities_mut().wall_jump = true,
            Some(MoveEvent::WallJump),
        ),
        (
            |body| body.abilities_mut().air_jumps = 1,
            Some(MoveEvent::AirJump),
        ),
        (
            |body| (body.abilities_mut().dashes, body.abilities_mut().aimed_dash) = (1, true),
            Some(MoveEvent::Dash),
        ),
        (|body| body.movement.lift_acceleration = 1400.0, None),
    ];
    for (give, event) in gifts {
        let mut body = walker.clone();
        give(&mut body);
        let (events, poses) = deeds(&mut finder, &shaft, &body, goal).unwrap();
        assert!(event.map_or(poses.contains(&Pose::Fly), |event| events.contains(&event)));
    }
}

#[test]
fn it_leaps_what_is_forbidden_and_walks_through_what_its_filter_passes() {
    let (map, mut body, goal) = level(&["..........", "..........", "S...HH...G", "##########"]);
    let mut careful = Pathfinder::new().cost("H", f64::INFINITY);
    assert_eq!(
        deeds(&mut careful, &map, &body, goal).unwrap().0,
        [MoveEvent::Jump]
    );

    let (walled, ..) = level(&["...._.....", "...._.....", "S..._....G", "##########"]);
    assert_eq!(deeds(&mut careful, &walled, &body, goal), None);
    body.set_filter(CollisionFilter::passing(["_"]));
    assert_eq!(deeds(&mut careful, &walled, &body, goal).unwrap().0, []);
}

const YARD: [&str; 9] = [
    "..........................",
    "..........................",
    ".......................G..",
    "..............===...######",
    "..........................",
    "..........###.............",
    "......#...................",
    "S.....#...................",
    "##########################",
];

/// Runs a chase, and gives the tick in which the body touches its goal. `meddle` comes first in each.
fn ticks_to_catch(
    mut map: GameMap,
    mut body: MoveObj,
    mut goal: Rect,
    mut meddle: impl FnMut(u32, &mut GameMap, &mut MoveObj, &mut Rect),
) -> Option<u32> {
    let mut finder = Pathfinder::new();
    let mut follower = Follower::new();
    (0..1500).find(|&tick| {
        meddle(tick, &mut map, &mut body, &mut goal);
        follower.chase(&mut finder, &map, &mut body, goal);
        body.update(&map);
        body.obj.rect().intersection(goal).is_some()
    })
}

#[test]
fn a_follower_gets_there_when_it_is_knocked_or_the_map_or_the_goal_changes() {
    let (map, body, goal) = level(&YARD);
    let chase = |meddle: fn(u32, &mut GameMap, &mut MoveObj, &mut Rect)| {
        ticks_to_catch(map.clone(), body.clone(), goal, meddle)
    };
    let in_peace = chase(|_, _, _, _| {}).unwrap();
    assert!(in_peace < 240, "{in_peace}");
    let knocked = chase(|tick, _, body, _| {
        if tick % 70 == 69 && tick < 300 {
            body.velocity = vec2(-400.0, -150.0);
        }
    });
    assert!(knocked.unwrap() > in_peace);
    let walled_for_a_while = chase(|tick, map, _, _| {
        for y in 0..8 {
            set(
                map,
                vec2(8, y),
                if (20..400).contains(&tick) { "#" } else { "" },
            );
        }
    });
    assert!((400..750).contains(&walled_for_a_while.unwrap()));
    let fleeing = chase(|tick, _, _, goal| {
        if tick >= 120 {
            goal.position = vec2(f64::from(200_u32.saturating_sub(tick)), 116.0);
        }
    });
    assert!(fleeing.unwrap() > 120);
}

#[test]
fn a_follower_crosses_a_level_that_is_far_beyond_its_budget() {
    let rows = YARD.map(|row| {
        row.replace('G', ".").repeat(6) + if row.contains('S') { "G" } else { &row[..1] }
    });
    let (map, body, goal) = level(&rows.each_ref().map(String::as_str));
    let mut finder = Pathfinder::new().budget(1500);
    assert_eq!(
        finder.find_route(&map, &body, goal).outcome(),
        Outcome::OverBudget
    );
    let mut follower = Follower::new().budget(1500);
    let mut body = body;
    for _ in 0..2500 {
        follower.chase(&mut finder, &map, &mut body, goal);
        body.update(&map);
    }
    assert!(
        body.obj.rect().intersection(goal).is_some(),
        "{:?}",
        body.obj.position
    );
}

#[test]
fn from_above_a_follower_gets_there_on_every_grid() {
    let mut random = Random::new(1);
    for map in scattered_grids(CellRange::new(0, 0, 24, 24), 0.15, &mut random) {
        for _ in 0..10 {
            let [from, to] = [(); 2].map(|()| any_open_cell(&map, &mut random));
            let [start, goal] =
                [from, to].map(|cell| Rect::from_center(map.cell_center(cell), vec2(7.0, 5.0)));
            let has_way = Pathfinder::new().find(&map, from, to).outcome() == Outcome::Arrives;
            let ticks = ticks_to_catch(
                map.clone(),
                MoveObj::top_down(start, 90.0),
                goal,
                |_, _, _, _| {},
            );
            assert_eq!(
                ticks.is_some(),
                has_way,
                "{:?} {from:?} {to:?}",
                map.orientation()
            );
        }
    }
}

#[test]
fn a_chase_that_is_saved_in_each_tick_goes_on_the_same_on_every_machine() {
    let (map, body, goal) = level(&YARD);
    let mut finder = Pathfinder::new();
    let mut kept = (Follower::new(), body);
    let mut saved = serde_json::to_string(&kept).unwrap();
    for _ in 0..150 {
        let mut opened: (Follower, MoveObj) = serde_json::from_str(&saved).unwrap();
        for ((follower, body), finder) in [
            (&mut kept, &mut finder),
            (&mut opened, &mut Pathfinder::new()),
        ] {
            follower.chase(finder, &map, body, goal);
            body.update(&map);
        }
        assert_eq!(opened, kept);
        saved = serde_json::to_string(&opened).unwrap();
    }
    assert_eq!(state_hash(&kept.1), 5_789_140_686_259_431_157);
}
