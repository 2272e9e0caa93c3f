//! The physics scenes.

use std::hint::black_box;

use tilestone::physics::{self, BroadPhase, Circle, Mask, RotatedRect, Surface};
use tilestone::{
    Block, BlockId, BlockShape, CellRange, DVec2, Direction, GameMap, Layer, MoveObj, Rect, Result,
    vec2,
};

use crate::common::Lcg;
use crate::common::physics::{
    self as scenes, CHARACTER_SIZE, LEVEL_SIZE, SHAPE_TESTS, TILE, Terrain,
};
use crate::common::timer::Timer;

const MASK_SIDE: i32 = 128;
const MASK_TESTS: usize = 10_000;

fn level() -> Result<GameMap> {
    let mut map = GameMap::new(DVec2::repeat(TILE.into()));
    let slope = |name: &str, left: f64, right: f64| {
        Block::new(name).shape(BlockShape::Slope { left, right })
    };
    let block = map.add_block(Block::solid("block"))?;
    let rise = map.add_block(slope("rise", 0.0, 1.0))?;
    let descent = map.add_block(slope("descent", 1.0, 0.0))?;
    let platform =
        map.add_block(Block::new("platform").shape(BlockShape::Full(Surface::OneWay)))?;
    let cells = CellRange::new(0, 0, LEVEL_SIZE[0], LEVEL_SIZE[1]);
    let mut layer = Layer::new("ground");
    layer.fill(cells, |cell| match scenes::terrain(cell.x, cell.y) {
        Terrain::Air => BlockId::EMPTY,
        Terrain::Block => block,
        Terrain::Rise => rise,
        Terrain::Descent => descent,
        Terrain::Platform => platform,
    });
    map.add_layer(layer);
    map.set_bounds(Some(cells));
    Ok(map)
}

struct Character {
    body: MoveObj,
    heading: Direction,
}

/// Each walks, turns at walls, and jumps now and then.
pub fn characters(scale: usize) -> Result<()> {
    let map = level()?;
    let mut characters = Vec::new();
    for start in scenes::characters(scale) {
        let rect = Rect {
            position: start.position.map(f64::from).into(),
            size: CHARACTER_SIZE.map(f64::from).into(),
        };
        characters.push(Character {
            body: MoveObj::new(rect),
            heading: if start.faces_left {
                Direction::Left
            } else {
                Direction::Right
            },
        });
    }
    let run_tick = |tick: u32| {
        let mut standing = 0;
        for (index, Character { body, heading }) in characters.iter_mut().enumerate() {
            body.move_in(*heading);
            if scenes::holds_jump(index, tick) {
                body.jump();
            }
            body.update(&map);
            if body.blocked().left {
                *heading = Direction::Right;
            } else if body.blocked().right {
                *heading = Direction::Left;
            }
            standing += u32::from(scenes::is_standing(body.obj.rect().bottom() as f32));
        }
        f64::from(standing)
    };
    Timer::run_ticks(run_tick);
    Ok(())
}

pub fn pairs(scale: usize, is_mixed: bool) {
    let boxes = scenes::boxes(scale, is_mixed);
    let mut broad = BroadPhase::new();
    let place = |rects: &mut Vec<Rect>, round: u32| {
        rects.clear();
        rects.extend(boxes.iter().map(|&body| {
            let [x, y, width, height] = scenes::box_at(body, round).map(f64::from);
            Rect::new(x, y, width, height)
        }));
    };
    Timer::run(5, &mut Vec::new(), place, |rects| {
        let mut marks = 0;
        broad.rebuild(rects.iter().copied());
        broad.pairs(|a, b| marks += scenes::pair_mark(a, b));
        marks as f64
    });
}

pub fn shapes(scale: usize) {
    let shapes: Vec<[f64; 5]> = scenes::shapes()
        .into_iter()
        .map(|shape| shape.map(f64::from))
        .collect();
    let rects: Vec<Rect> = shapes
        .iter()
        .map(|&[x, y, width, height, _]| Rect::from_center(vec2(x, y), vec2(width, height)))
        .collect();
    let circles: Vec<Circle> = shapes
        .iter()
        .map(|&[x, y, width, ..]| Circle::new(vec2(x, y), width / 2.0))
        .collect();
    let turned: Vec<RotatedRect> = shapes
        .iter()
        .map(|&[x, y, width, height, angle]| {
            RotatedRect::new(vec2(x, y), vec2(width, height), angle)
        })
        .collect();
    let tests = || (0..black_box(SHAPE_TESTS * scale)).map(scenes::shape_pair);
    let count_overlaps = |(): &mut ()| {
        let of_rects = tests()
            .filter(|&(a, b)| physics::is_colliding_aabb(rects[a], rects[b]))
            .count();
        let of_circles = tests()
            .filter(|&(a, b)| physics::is_colliding_circles(circles[a], circles[b]))
            .count();
        let of_circle_and_rect = tests()
            .filter(|&(a, b)| physics::is_colliding_circle_aabb(circles[a], rects[b]))
            .count();
        let of_circle_and_turned = tests()
            .filter(|&(a, b)| physics::is_colliding_circle_rotated_rect(circles[a], turned[b]))
            .count();
        (of_rects + of_circles + of_circle_and_rect + of_circle_and_turned) as f64
    };
    Timer::run(0, &mut (), |_, _| {}, count_overlaps);
}

/// Two combs whose teeth mesh, at offsets that keep them apart, so that all of the intersection
/// must be read.
pub fn masks(scale: usize, is_per_pixel: bool) {
    let combs = [0, 1].map(|phase| {
        Mask::from_fn(MASK_SIDE as u32, MASK_SIDE as u32, |x, _| {
            x / 2 % 2 == phase
        })
    });
    let pixels = combs.each_ref().map(|comb| {
        (0..MASK_SIDE * MASK_SIDE)
            .map(|index| comb.get(index % MASK_SIDE, index / MASK_SIDE))
            .collect::<Vec<bool>>()
    });
    let mut random = Lcg(6);
    let offsets: Vec<[i32; 2]> = (0..MASK_TESTS * scale)
        .map(|_| [4 * (random.below(33) - 16), random.below(129) - 64])
        .collect();
    let per_pixel = |[dx, dy]: [i32; 2]| {
        let span = |shift: i32| shift.max(0)..(MASK_SIDE + shift).min(MASK_SIDE);
        span(dy).any(|y| {
            span(dx).any(|x| {
                pixels[0][(y * MASK_SIDE + x) as usize]
                    && pixels[1][((y - dy) * MASK_SIDE + x - dx) as usize]
            })
        })
    };
    let by_words = |offset: [i32; 2]| {
        let position = offset.map(f64::from).into();
        physics::is_colliding_masks(&combs[0], DVec2::zeros(), &combs[1], position)
    };
    let collides = |offset| {
        if is_per_pixel {
            per_pixel(offset)
        } else {
            by_words(offset)
        }
    };
    let count_misses = |(): &mut ()| {
        let offsets = black_box(&offsets).iter();
        offsets.filter(|&&offset| !collides(offset)).count() as f64
    };
    Timer::run(0, &mut (), |_, _| {}, count_misses);
}
