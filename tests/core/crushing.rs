//! A body that something solid closes in on, or that is buried.

use tilestone::physics::{Collider, Surface, is_colliding_aabb};
use tilestone::{BlockId, CellRange, DVec2, GameMap, MoveObj, MovingPlatform, Random, Rect, vec2};

use crate::{cases, endless_map, hold_at_random, map, set};

/// A sealed room of `cells`, with open space all around it. Its walls are tiles, or loose colliders
/// as thin as paper.
fn sealed_room(random: &mut Random, cells: CellRange) -> (GameMap, Rect) {
    let mut map = endless_map(vec2(16.0, 16.0));
    let room = map
        .cell_rect(cells.min)
        .union(map.cell_rect(cells.max - vec2(1, 1)));
    if random.chance(0.5) {
        for cell in cells.grown(1).cells().filter(|&cell| !cells.contains(cell)) {
            set(&mut map, cell, "#");
        }
    } else {
        let thickness = random.float(0.01..3.0);
        let outside = room.grown(thickness);
        let walls = [
            Rect::new(outside.left(), outside.top(), thickness, outside.size.y),
            Rect::new(room.right(), outside.top(), thickness, outside.size.y),
            Rect::new(outside.left(), outside.top(), outside.size.x, thickness),
            Rect::new(outside.left(), room.bottom(), outside.size.x, thickness),
        ];
        map.set_colliders(
            walls
                .map(|wall| Collider::from_rect(wall, Surface::Solid))
                .into(),
        );
    }
    (map, room)
}

fn some_cells(random: &mut Random) -> CellRange {
    CellRange::new(
        random.int(-40..40),
        random.int(-40..40),
        random.int(2..8),
        random.int(2..6),
    )
}

/// A body that walks or is seen from above, settled somewhere in `room`.
fn body_in(random: &mut Random, map: &GameMap, room: Rect) -> MoveObj {
    let size = vec2(random.float(4.0..16.0), random.float(4.0..30.0));
    let slack = room.size - size;
    let rect = Rect {
        position: room.position + vec2(random.float(0.0..slack.x), random.float(0.0..slack.y)),
        size,
    };
    let mut body = if random.chance(0.5) {
        MoveObj::new(rect)
    } else {
        MoveObj::top_down(rect, 100.0)
    };
    for _ in 0..40 {
        body.update(map);
    }
    body
}

fn is_within(body: &MoveObj, room: Rect) -> bool {
    body.obj
        .rect()
        .corners()
        .into_iter()
        .all(|corner| room.grown(1e-4).contains(corner))
}

#[test]
fn no_platform_from_any_side_at_any_speed_puts_a_body_through_a_wall() {
    for seed in 0..cases(300) {
        let mut random = Random::new(seed);
        let cells = some_cells(&mut random);
        let (map, room) = sealed_room(&mut random, cells);
        let mut body = body_in(&mut random, &map, room);

        // It fills the room's whole height or width, so there is no getting round it.
        let axis = random.int(0..2) as usize;
        let mut heading = DVec2::zeros();
        heading[axis] = if random.chance(0.5) { 1.0 } else { -1.0 };
        let mut size = room.size.add_scalar(8.0);
        size[axis] = random.float(1.0..200.0);
        let way = room.size[axis] + size[axis] + 2.0;
        let start = Rect::from_center(room.center() - heading * way / 2.0, size);
        let mut platform = MovingPlatform::new(start, Surface::Solid);
        let speed = [0.7, 3.0, 17.0, 90.0, 5000.0][random.int(0..5) as usize];
        let is_struggling = random.chance(0.5);

        let mut was_crushed = false;
        for _ in 0..(way / speed) as u32 + 2 {
            platform.move_to(platform.rect().position + heading * speed);
            if is_struggling {
                hold_at_random(&mut body, &mut random);
            }
            body.update_among(&map, &[platform]);
            assert!(is_within(&body, room), "seed {seed}: {body:?}");
            let is_in_platform = is_colliding_aabb(body.obj.rect(), platform.rect().grown(-1e-4));
            assert!(body.is_crushed() || !is_in_platform, "seed {seed}");
            if body.is_crushed() {
                was_crushed = true;
            }
        }
        body.update(&map);
        assert!(was_crushed && !body.is_crushed(), "seed {seed}");
    }
}

#[test]
fn filling_a_room_block_by_block_never_puts_a_body_outside_it() {
    for seed in 0..cases(200) {
        let mut random = Random::new(seed);
        let cells = some_cells(&mut random);
        let (mut map, room) = sealed_room(&mut random, cells);
        let mut body = body_in(&mut random, &map, room);
        // Shorter than that, and a single block could bury it whole.
        body.obj.size.y = 17.0;
        body.obj.position.y = room.bottom() - 17.0;
        body.update(&map);
        body.update(&map);

        let mut empty: Vec<_> = cells.cells().collect();
        while !empty.is_empty() {
            let cell = empty.swap_remove(random.int(0..empty.len() as i32) as usize);
            set(&mut map, cell, "#");
            body.update(&map);
            assert!(is_within(&body, room), "seed {seed}: {body:?}");
            assert_eq!(
                body.is_crushed(),
                map.is_colliding(body.obj.rect(), Surface::Solid),
                "seed {seed}"
            );
        }
        assert!(body.is_crushed());
    }
}

#[test]
fn a_trapped_body_takes_the_way_out_that_opens() {
    let mut map = map(&[".#.#.", ".#.#.", "#####"]);
    let mut body = MoveObj::new(Rect::new(33.0, 4.0, 12.0, 28.0));
    body.update(&map);
    set(&mut map, vec2(2, 1), "#");
    body.update(&map);
    assert_eq!(
        (body.obj.position, body.is_crushed()),
        (vec2(33.0, 4.0), true)
    );

    map.layer_mut(0)
        .fill(CellRange::new(3, 0, 1, 2), |_| BlockId::EMPTY);
    body.update(&map);
    assert_eq!(
        (body.obj.position, body.is_crushed()),
        (vec2(48.0, 4.0), false)
    );
}

/// Rock for `depth` cells around the origin, with pockets that are too small for a body.
fn rock(depth: i32) -> GameMap {
    let mut map = endless_map(vec2(16.0, 16.0));
    let stone = map.find_block("#").unwrap();
    let cells = CellRange::new(-depth, -depth, 2 * depth, 2 * depth);
    map.layer_mut(0).fill(cells, |cell| {
        if cell.x % 9 == 4 && cell.y % 7 == 3 {
            BlockId::EMPTY
        } else {
            stone
        }
    });
    map
}

#[test]
fn a_body_put_deep_into_rock_still_goes_to_the_nearest_free_spot() {
    let map = rock(20);
    let mut body = MoveObj::top_down(Rect::new(1000.0, 0.0, 12.0, 28.0), 100.0);
    body.update(&map);
    body.obj.position = vec2(30.0, 2.0);
    body.update(&map);
    assert_eq!(
        (body.obj.position, body.is_crushed()),
        (vec2(320.0, 2.0), false)
    );
}

#[test]
fn a_body_buried_beyond_the_search_is_cheap() {
    let map = rock(300);
    let mut body = MoveObj::new(Rect::new(2.0, 2.0, 12.0, 28.0));
    // The search's memory follows the positions that it tries.
    let first = allocation_counter::measure(|| body.update(&map));
    let later = allocation_counter::measure(|| body.update(&map));
    assert!(
        first.bytes_total < 8 << 20 && later.bytes_total < 64 << 10,
        "{first:?}, then {later:?}"
    );
    assert!(body.is_crushed());
}
