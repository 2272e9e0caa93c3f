//! Diamonds, hexagons and parallelograms: their places, neighbours and collision.

use std::collections::{HashMap, VecDeque};

use tilestone::physics::{Polygon, Shape, Surface};
use tilestone::{
    Block, CellRange, DVec2, GameMap, IVec2, Layer, MoveObj, Orientation, Random, Rect, Stagger,
    vec2,
};

use crate::cases;

fn every_grid() -> Vec<GameMap> {
    let mut all = vec![
        Orientation::Orthogonal,
        Orientation::Isometric { origin: 96.0 },
        Orientation::Oblique {
            skew: vec2(12.0, 5.0),
        },
        Orientation::Oblique {
            skew: vec2(-40.0, 4.0),
        },
    ];
    for stagger in [
        Stagger::OddRows,
        Stagger::EvenRows,
        Stagger::OddColumns,
        Stagger::EvenColumns,
    ] {
        all.push(Orientation::Staggered(stagger));
        all.push(Orientation::Hexagonal { stagger, side: 9.0 });
    }
    let to_map = |orientation| GameMap::with_orientation(vec2(32.0, 20.0), orientation);
    all.into_iter().map(to_map).collect()
}

fn point_near(middle: DVec2, random: &mut Random) -> DVec2 {
    middle + vec2(random.float(-150.0..150.0), random.float(-150.0..150.0))
}

fn overlaps(map: &GameMap, cell: IVec2, area: Rect) -> bool {
    Shape::from(Polygon::new(map.cell_outline(cell)).unwrap()).is_colliding(&area.into())
}

/// A walled map in which a fifth of the cells are solid.
fn scatter_walls(map: &mut GameMap, random: &mut Random) -> CellRange {
    let bounds = CellRange::new(-7, -5, 12, 13);
    let wall = map.add_block(Block::solid("wall")).unwrap();
    map.add_layer(Layer::new("walls"));
    for cell in bounds.cells().filter(|_| random.chance(0.2)) {
        map.layer_mut(0).set(cell, wall);
    }
    map.set_bounds(Some(bounds));
    bounds
}

#[test]
fn a_point_lies_in_the_outline_of_the_cell_that_it_picks() {
    let mut random = Random::new(1);
    for map in every_grid() {
        for _ in 0..cases(2000) {
            let point = point_near(DVec2::zeros(), &mut random);
            let cell = map.cell_at(point);
            let speck = Rect::from_center(point, vec2(1e-3, 1e-3));
            assert!(overlaps(&map, cell, speck), "{:?}", map.orientation());
            assert_eq!(map.cell_at(map.cell_center(cell)), cell);
        }
    }
}

#[test]
fn neighbours_share_a_side_and_distance_counts_the_steps_between_them() {
    let near = CellRange::new(-12, -12, 24, 24);
    for map in every_grid() {
        for start in CellRange::new(-1, -1, 2, 2).cells() {
            let outline = map.cell_outline(start);
            let shares_a_side = |&cell: &IVec2| {
                let corners = map.cell_outline(cell).into_iter();
                corners.filter(|corner| outline.contains(corner)).count() == 2
            };
            let mut neighbors: Vec<IVec2> = map.neighbors(start).collect();
            neighbors.sort_by_key(|cell| (cell.y, cell.x));
            let expected: Vec<IVec2> = near.cells().filter(shares_a_side).collect();
            assert_eq!(neighbors, expected, "{:?}", map.orientation());

            let mut steps = HashMap::from([(start, 0)]);
            let mut queue = VecDeque::from([start]);
            while let Some(cell) = queue.pop_front().filter(|cell| steps[cell] < 7) {
                let count = steps[&cell];
                assert_eq!(map.distance(start, cell), count);
                for next in map.neighbors(cell) {
                    steps.entry(next).or_insert_with(|| {
                        queue.push_back(next);
                        count + 1
                    });
                }
            }
        }
    }
}

#[test]
fn a_box_finds_and_collides_with_just_the_tiles_that_it_overlaps() {
    let mut random = Random::new(2);
    for mut map in every_grid() {
        let bounds = scatter_walls(&mut map, &mut random);
        let corners = bounds.cells().flat_map(|cell| map.cell_outline(cell));
        let specks = corners.map(|corner| Rect::from_center(corner, DVec2::zeros()));
        assert_eq!(
            specks.reduce(|all, next| all.union(next)),
            Some(map.world_rect())
        );
        map.set_bounds(None);
        for _ in 0..cases(200) {
            let area = Rect::from_center(point_near(DVec2::zeros(), &mut random), vec2(9.0, 14.0));
            let is_hit =
                |&cell: &IVec2| !map.layer(0).get(cell).is_empty() && overlaps(&map, cell, area);
            let expected: Vec<IVec2> = bounds.cells().filter(is_hit).collect();
            let mut found: Vec<IVec2> = map
                .find_tiles("wall", area)
                .iter()
                .map(|hit| hit.1)
                .collect();
            found.sort_by_key(|cell| (cell.y, cell.x));
            assert_eq!(found, expected, "{:?}", map.orientation());
            assert_eq!(map.is_colliding(area, Surface::Solid), !found.is_empty());
        }
    }
}

#[test]
fn a_wanderer_never_enters_a_wall_or_leaves_the_map() {
    let mut random = Random::new(3);
    for mut map in every_grid() {
        let bounds = scatter_walls(&mut map, &mut random);
        let is_slanted = matches!(
            map.orientation(),
            Orientation::Isometric { .. } | Orientation::Oblique { .. }
        );
        let start = Rect::from_center(map.world_rect().center(), vec2(6.0, 4.0));
        let mut body = MoveObj::new(start);
        body.obj.position = map.find_free_spot(start).unwrap();
        let mut heading = DVec2::zeros();
        let mut travelled = 0.0;
        for tick in 0..cases(3000) {
            if tick % 40 == 0 {
                heading = point_near(DVec2::zeros(), &mut random).normalize();
                body.free_flight = random.chance(0.8);
            }
            let before = body.obj.position;
            body.move_along(heading);
            body.update(&map);
            travelled += (body.obj.position - before).norm();
            for corner in body.obj.rect().grown(-0.01).corners() {
                let cell = map.cell_at(corner);
                assert!(map.layer(0).get(cell).is_empty(), "{:?}", map.orientation());
                assert!(
                    map.world_rect().contains(corner) && (!is_slanted || bounds.contains(cell))
                );
            }
        }
        assert!(travelled > 1000.0, "{:?}", map.orientation());
    }
}

#[test]
fn a_box_slides_along_an_isometric_wall_without_snagging_on_its_seams() {
    let mut map =
        GameMap::with_orientation(vec2(64.0, 32.0), Orientation::Isometric { origin: 0.0 });
    let wall = map.add_block(Block::solid("wall")).unwrap();
    map.add_layer(Layer::new("walls"));
    map.layer_mut(0)
        .fill(CellRange::new(-5, 0, 200, 1), |_| wall);
    let mut body = Rect::from_center(map.cell_center(vec2(0, 1)), vec2(12.0, 6.0));
    body.position = map.place(body, vec2(0.0, -20.0)).position;
    for _ in 0..500 {
        let next = map.place(body, vec2(3.0, 0.0)).position;
        assert!(
            (next - body.position - vec2(2.4, 1.2)).norm() < 1e-3,
            "{body:?}"
        );
        body.position = next;
    }
}
