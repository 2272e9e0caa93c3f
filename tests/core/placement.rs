use tilestone::physics::{
    Collider, PlaceOptions, Polygon, Response, Shape, Surface, is_colliding_aabb, place_aabb,
};
use tilestone::{Block, BlockId, CellRange, DVec2, GameMap, Layer, Random, Rect, vec2};

use crate::{cases, map};

/// Scattered solid tiles of an awkward size, around the origin or far from it.
fn scatter(random: &mut Random) -> (GameMap, CellRange) {
    let mut map = GameMap::new(
        [vec2(16.0, 16.0), vec2(10.0, 24.0), vec2(7.3, 12.1)][random.int(0..3) as usize],
    );
    let stone = map.add_block(Block::solid("stone")).unwrap();
    let density = random.float(0.02..0.2);
    let cells = CellRange::new([-20, 500_000][random.int(0..2) as usize], -20, 40, 40);
    map.add_layer(Layer::new("blocks"));
    map.layer_mut(0).fill(cells, |_| {
        if random.chance(density) {
            stone
        } else {
            BlockId::EMPTY
        }
    });
    (map, cells)
}

/// Whether a tile overlaps `rect`, by looking at each one near it.
fn is_blocked(map: &GameMap, rect: Rect) -> bool {
    let near = CellRange {
        min: map.cell_at(rect.position),
        max: map.cell_at(rect.position + rect.size),
    }
    .grown(2);
    let edge = |cell: tilestone::IVec2| map.cell_rect(cell).position;
    near.cells()
        .filter(|&cell| !map.layer(0).get(cell).is_empty())
        .any(|cell| {
            let min = edge(cell);
            let max = edge(cell + vec2(1, 1));
            rect.left() < max.x
                && min.x < rect.right()
                && rect.top() < max.y
                && min.y < rect.bottom()
        })
}

fn free_box(map: &GameMap, cells: CellRange, random: &mut Random) -> Rect {
    loop {
        let corner = map
            .cell_rect(vec2(
                random.int(cells.min.x..cells.max.x),
                random.int(cells.min.y..cells.max.y),
            ))
            .position;
        let rect = Rect {
            position: corner + vec2(random.float(0.0..7.0), random.float(0.0..7.0)),
            size: vec2(random.float(0.5..30.0), random.float(0.5..30.0)),
        };
        if !is_blocked(map, rect) && !map.is_colliding(rect, Surface::Solid) {
            return rect;
        }
    }
}

/// The slow way: tiny steps, giving up on an axis at its first blocked one.
fn creep(map: &GameMap, mut rect: Rect, shift: DVec2, steps: u32) -> DVec2 {
    let mut step = shift / f64::from(steps);
    for _ in 0..steps {
        for axis in [1, 0] {
            let mut moved = rect;
            moved.position[axis] += step[axis];
            if is_blocked(map, moved) {
                step[axis] = 0.0;
            } else {
                rect = moved;
            }
        }
    }
    rect.position
}

#[test]
fn placement_agrees_with_a_reference_that_takes_tiny_steps() {
    let mut random = Random::new(1);
    let mut contacts = 0;
    for case in 0..400 {
        let (map, cells) = scatter(&mut random);
        let rect = free_box(&map, cells, &mut random);
        let shift = vec2(random.float(-80.0..80.0), random.float(-80.0..80.0));
        let placed = map.place(rect, shift);
        // A corner that is missed or met by less than a step needs finer steps to agree.
        let agrees = |steps: u32| {
            (creep(&map, rect, shift, steps) - placed.position).norm() < 250.0 / f64::from(steps)
        };
        assert!(
            agrees(2000) || agrees(200_000),
            "case {case}: {rect:?} by {shift:?} gave {placed:?}"
        );
        contacts += placed.steps().len();
    }
    assert!(contacts > 200);
}

#[test]
fn a_million_fast_moves_never_end_inside_or_beyond_a_wall() {
    let mut random = Random::new(2);
    for _ in 0..cases(1_000_000) / 1000 {
        // The wall is one tile thick, and the map itself is endless.
        let (mut map, cells) = scatter(&mut random);
        let stone = map.find_block("stone").unwrap();
        for cell in cells.grown(1).cells() {
            if !cells.contains(cell) {
                map.layer_mut(0).set(cell, stone);
            }
        }
        let inside = Rect::from_corners(
            map.cell_rect(cells.min).position,
            map.cell_rect(cells.max).position,
        );
        let mut rect = free_box(&map, cells, &mut random);
        for _ in 0..1000 {
            let speed = [2.0, 40.0, 10_000.0][random.int(0..3) as usize];
            let shift = DVec2::from_fn(|_, _| {
                if random.chance(0.15) {
                    0.0
                } else {
                    random.float(-speed..speed)
                }
            });
            let response = [
                Response::Slide,
                Response::Stop,
                Response::Bounce(0.8),
                Response::Walk,
            ][random.int(0..4) as usize];
            let before = rect;
            rect.position = map
                .place_with(rect, shift, PlaceOptions::new().response(response))
                .position;
            assert!(
                !is_blocked(&map, rect) && inside.contains(rect.center()),
                "{before:?} by {shift:?} with {response:?} gave {rect:?}"
            );
        }
    }
}

fn slopes_and_polygons(random: &mut Random) -> GameMap {
    let mut symbol = || match b"#/\\_ab".get(random.int(0..40) as usize) {
        Some(&symbol) => symbol as char,
        None => '.',
    };
    let rows: Vec<String> = (0..20)
        .map(|_| (0..20).map(|_| symbol()).collect())
        .collect();
    let mut map = map(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    map.set_colliders((0..3).map(|_| solid_polygon(random)).collect());
    map
}

fn solid_polygon(random: &mut Random) -> Collider {
    let center = vec2(random.float(0.0..320.0), random.float(0.0..320.0));
    let points =
        [(); 5].map(|()| center + vec2(random.float(-25.0..25.0), random.float(-25.0..25.0)));
    Collider::from_polygon(&Polygon::new(points).unwrap(), Surface::Solid)
}

#[test]
fn moves_among_slopes_and_polygons_never_end_inside_one() {
    let mut random = Random::new(3);
    for _ in 0..cases(100_000) / 1000 {
        let map = slopes_and_polygons(&mut random);
        let mut rect = free_box(&map, map.bounds().unwrap(), &mut random);
        for _ in 0..1000 {
            let speed = [3.0, 30.0, 10_000.0][random.int(0..3) as usize];
            let shift = DVec2::from_fn(|_, _| {
                if random.chance(0.15) {
                    0.0
                } else {
                    random.float(-speed..speed)
                }
            });
            let response =
                [Response::Slide, Response::Bounce(0.8), Response::Walk][random.int(0..3) as usize];
            let before = rect;
            rect.position = map
                .place_with(rect, shift, PlaceOptions::new().response(response))
                .position;
            let body = Shape::from(rect.grown(-1e-5));
            let is_inside = map.colliders_in(rect).iter().any(|piece| {
                body.is_colliding(&Polygon::new(piece.points().to_vec()).unwrap().into())
            });
            assert!(
                !is_inside && map.world_rect().contains(rect.center()),
                "{before:?} by {shift:?} with {response:?} gave {rect:?}"
            );
        }
    }
}

#[test]
fn fetch_box_agrees_with_brute_force() {
    let mut random = Random::new(4);
    for _ in 0..cases(3000) {
        let map = GameMap::new(
            [vec2(16.0, 16.0), vec2(10.0, 24.0), vec2(7.25, 12.5)][random.int(0..3) as usize],
        );
        // Quarters, so that edges often fall exactly on the grid.
        let rect = Rect::new(
            f64::from(random.int(-400..400)) / 4.0,
            f64::from(random.int(-400..400)) / 4.0,
            f64::from(random.int(1..200)) / 4.0,
            f64::from(random.int(1..200)) / 4.0,
        );
        let expected: Vec<_> = CellRange::new(-22, -22, 44, 44)
            .cells()
            .filter(|&cell| is_colliding_aabb(map.cell_rect(cell), rect))
            .collect();
        assert_eq!(
            map.fetch_box(rect).cells().collect::<Vec<_>>(),
            expected,
            "{rect:?}"
        );
    }
}

#[test]
fn pressing_into_a_wall_slides_freely_along_it_in_all_directions() {
    let room = map(&[
        "########", "#......#", "#......#", "#......#", "#......#", "#......#", "#......#",
        "########",
    ]);
    for (start, into) in [
        ((48.0, 96.0), (0.0, 1.0)),
        ((48.0, 16.0), (0.0, -1.0)),
        ((16.0, 48.0), (-1.0, 0.0)),
        ((96.0, 48.0), (1.0, 0.0)),
    ] {
        let start = vec2(start.0, start.1);
        let into = vec2(into.0, into.1);
        for along in [into.yx(), -into.yx()] {
            for press in [0.001, 1.0, 50.0] {
                let placed = room.place(
                    Rect {
                        position: start,
                        size: vec2(16.0, 16.0),
                    },
                    into * press + along * 30.0,
                );
                assert_eq!(
                    (placed.position, placed.steps().len()),
                    (start + along * 30.0, 1)
                );
            }
        }
    }
}

#[test]
fn a_sweep_costs_the_cells_that_it_crosses_and_not_its_length() {
    let mut endless = map(&["#"]);
    endless.set_bounds(None);
    let stone = endless.find_block("#").unwrap();
    endless.layer_mut(0).set(vec2(20_000, 20_000), stone);
    let rect = Rect::new(20.0, 20.0, 8.0, 8.0);
    assert_eq!(
        endless
            .place_with(
                rect,
                vec2(1e18, 1e18),
                PlaceOptions::new().response(Response::Stop)
            )
            .steps()[0]
            .cell,
        Some(vec2(20_000, 20_000))
    );
    assert_eq!(endless.place(rect, vec2(-1e300, 0.0)).position.x, -1e300);
}

#[test]
fn rays_stop_at_tiles_and_slopes_even_along_a_seam() {
    let map = map(&["....#", "..=.#", "./..#"]);
    let hit = map.raycast(vec2(0.0, 16.0), vec2(128.0, 0.0)).unwrap();
    assert_eq!((hit.cell, hit.normal), (Some(vec2(4, 1)), vec2(-1.0, 0.0)));
    assert!((hit.time - 0.5).abs() < 1e-6);
    let slope = map.raycast(vec2(20.0, 0.0), vec2(0.0, 100.0)).unwrap();
    assert!((slope.position.y - 44.0).abs() < 1e-4 && slope.normal.x < -0.7);
    assert_eq!(map.raycast(vec2(40.0, 0.0), vec2(0.0, 40.0)), None);
    assert_eq!(
        map.raycast(vec2(70.0, 5.0), vec2(-50.0, 0.0)).unwrap().time,
        0.0
    );
}

#[test]
fn the_nearest_free_spot_is_the_nearest() {
    let mut random = Random::new(5);
    for _ in 0..60 {
        let (map, cells) = scatter(&mut random);
        let rect = Rect {
            position: map.cell_rect(cells.min + vec2(20, 20)).position,
            size: vec2(random.float(5.0..40.0), random.float(5.0..40.0)),
        };
        let spot = map.find_free_spot(rect).unwrap();
        assert!(!is_blocked(
            &map,
            Rect {
                position: spot,
                ..rect
            }
        ));
        let reach = (spot - rect.position).norm() - 1e-5;
        let nearer = (0..2000)
            .map(|_| vec2(random.float(-reach..reach), random.float(-reach..reach)))
            .filter(|shift| shift.norm() < reach);
        for shift in nearer {
            assert!(is_blocked(&map, rect.shifted(shift)));
        }
    }
}

#[test]
fn on_a_seam_the_step_names_what_is_nearer_to_the_middle() {
    let bricks = [
        Rect::new(0.0, 0.0, 16.0, 16.0),
        Rect::new(16.0, 0.0, 16.0, 16.0),
    ];
    let ceiling = map(&["##", "..", "..", ".."]);
    for (x, nearer) in [(7.0, 0), (13.0, 1)] {
        for speed in [8.0, 80.0] {
            let ball = Rect::new(x, 20.0, 12.0, 12.0);
            let up = vec2(0.0, -speed);
            assert_eq!(
                place_aabb(ball, up, &bricks, Response::Stop).steps()[0].wall,
                Some(nearer as usize)
            );
            assert_eq!(
                ceiling.place(ball, up).steps()[0].cell,
                Some(vec2(nearer, 0))
            );
        }
    }
}
