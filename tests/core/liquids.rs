//! Liquids and falling blocks.

use tilestone::liquid::{FULL, Flow};
use tilestone::physics::{Collider, Surface};
use tilestone::{BlockId, CellRange, Color, GameMap, IVec2, LightMap, Random, Rect, Rewind, vec2};

use crate::{any_cell, cases, set, wet_map};

/// Gives the steps that it took.
fn settle(map: &mut GameMap) -> u32 {
    let mut flow = Flow::new();
    (0..20_000)
        .find(|_| !flow.step(map))
        .expect("it comes to rest")
}

/// How much of a liquid, or how many of a block, each of these cells has.
fn amounts<'a>(
    map: &'a GameMap,
    name: &str,
    cells: CellRange,
) -> impl Iterator<Item = (IVec2, i64)> + 'a {
    let block = map.find_block(name).unwrap();
    cells.cells().map(move |cell| match map.liquid_at(cell) {
        Some((liquid, amount)) if liquid == block => (cell, amount.into()),
        _ => (cell, (map.layer(0).get(cell).block == block).into()),
    })
}

fn total_in(map: &GameMap, name: &str, cells: CellRange) -> i64 {
    amounts(map, name, cells).map(|(_, amount)| amount).sum()
}

fn total(map: &GameMap, name: &str) -> i64 {
    total_in(map, name, map.bounds().unwrap())
}

fn depth_at(map: &GameMap, x: i32) -> i64 {
    total_in(map, "~", CellRange::new(x, 0, 1, 99))
}

/// Ledges and blobs of these symbols, over several chunks.
fn random_rows(random: &mut Random, symbols: &str) -> Vec<Vec<u8>> {
    let mut rows = vec![vec![b'.'; 70]; 45];
    for _ in 0..40 {
        let is_wall = random.chance(0.6);
        let symbol = symbols.as_bytes()[random.int(0..symbols.len() as i32) as usize];
        let (symbol, width, height) = match (is_wall, random.chance(0.5)) {
            (true, true) => (b'#', random.int(2..16), 1),
            (true, false) => (b"#/="[random.int(0..3) as usize], 1, random.int(1..9)),
            _ => (symbol, random.int(1..9), random.int(1..9)),
        };
        let area = CellRange::new(random.int(0..70), random.int(0..45), width, height);
        for cell in area.intersection(CellRange::new(0, 0, 70, 45)).cells() {
            rows[cell.y as usize][cell.x as usize] = symbol;
        }
    }
    rows
}

fn map_of(rows: &[Vec<u8>]) -> GameMap {
    let rows: Vec<&str> = rows
        .iter()
        .map(|row| str::from_utf8(row).unwrap())
        .collect();
    wet_map(&rows)
}

#[test]
fn nothing_is_made_or_lost_and_all_comes_to_rest() {
    for seed in 0..cases(40) {
        let mut random = Random::new(seed);
        let mut map = map_of(&random_rows(&mut random, "~~o:"));
        let totals = |map: &GameMap| ["~", "o"].map(|name| total(map, name));
        let before = totals(&map);
        let mut flow = Flow::new();
        for _ in 0..30 {
            flow.step(&mut map);
            let cell = any_cell(&map, &mut random);
            set(&mut map, cell, if random.chance(0.5) { "#" } else { "" });
        }
        let sand = total(&map, ":");
        settle(&mut map);
        assert_eq!(
            (totals(&map), total(&map, ":")),
            (before, sand),
            "seed {seed}"
        );
        let at_rest = map.state_hash();
        assert!(
            !Flow::new().step(&mut map) && map.state_hash() == at_rest,
            "seed {seed}"
        );
    }
}

#[test]
fn a_step_depends_on_the_map_alone_whatever_is_edited_or_rewound() {
    for seed in 0..cases(12) {
        let mut random = Random::new(seed);
        let mut map = map_of(&random_rows(&mut random, "~~!o:"));
        let mut flow = Flow::new();
        let mut rewind = Rewind::new(1);
        for step in 0..250 {
            let cell = any_cell(&map, &mut random);
            match random.int(0..40) {
                0 => set(&mut map, cell, ""),
                1 => set(&mut map, cell, ":"),
                2 => map.set_liquid(cell, map.find_block("~").unwrap(), 200),
                _ => {}
            }
            rewind.step(&mut map, step % 100 > 90, |map| {
                let mut afresh = map.clone();
                Flow::new().step(&mut afresh);
                flow.step(map);
                assert_eq!(
                    map.state_hash(),
                    afresh.state_hash(),
                    "seed {seed}, step {step}"
                );
            });
        }
    }
}

#[test]
fn it_gives_one_hash_on_every_machine() {
    let mut map = map_of(&random_rows(&mut Random::new(1), "~~!o:"));
    settle(&mut map);
    assert_eq!(map.state_hash(), 6_991_126_884_542_189_575);
}

#[test]
fn a_pillar_of_water_slumps_at_every_height_and_not_only_at_its_foot() {
    let mut map = wet_map(&["...~..."; 8]);
    let mut flow = Flow::new();
    for _ in 0..4 {
        flow.step(&mut map);
    }
    let left = total_in(&map, "~", CellRange::new(3, 0, 1, 8));
    assert!(left < total(&map, "~") / 2, "{left}");
}

#[test]
fn neither_side_is_favoured() {
    for (symbol, tolerance) in [("~", 0.02), (":", 0.15)] {
        let mut lean = 0.0;
        for seed in 0..30 {
            let mut rows = random_rows(&mut Random::new(seed), symbol);
            for _ in 0..2 {
                let mut map = map_of(&rows);
                settle(&mut map);
                let cells = amounts(&map, symbol, map.bounds().unwrap());
                let moment: f64 = cells
                    .map(|(cell, amount)| (f64::from(cell.x) - 34.5) * amount as f64)
                    .sum();
                lean += moment / total(&map, symbol) as f64 / 60.0;
                for row in &mut rows {
                    row.reverse();
                }
            }
        }
        assert!(lean.abs() < tolerance, "{symbol} leans {lean} cells");
    }
    let mut roof = wet_map(&[
        "..~~~..", "..~~~..", ".......", "..###..", "...#...", "...#...",
    ]);
    settle(&mut roof);
    let [left, right] = [0, 4].map(|x| total_in(&roof, "~", CellRange::new(x, 4, 3, 2)));
    assert!((left - right).abs() <= 2 && left > 700, "{left} {right}");
}

#[test]
fn a_wide_lake_levels_out_in_seconds() {
    let heap = "~".repeat(40) + &".".repeat(560);
    let lake = "~".repeat(600);
    let mut map = wet_map(&[&heap, &heap, &heap, &heap, &heap, &heap, &lake]);
    let steps = settle(&mut map);
    let depths: Vec<i64> = (0..600).map(|x| depth_at(&map, x)).collect();
    assert!(steps < 90, "{steps}");
    assert!(
        depths.iter().all(|depth| (356..=358).contains(depth)),
        "{depths:?}"
    );
}

#[test]
fn both_arms_of_a_u_bend_come_to_one_level() {
    let mut rows = vec!["~~~####."; 40];
    rows.push("........");
    let mut map = wet_map(&rows);
    settle(&mut map);
    assert!((depth_at(&map, 0) - depth_at(&map, 7)).abs() <= 1);
    assert_eq!(depth_at(&map, 7) / i64::from(FULL), 29);
}

#[test]
fn a_thick_liquid_spreads_more_slowly() {
    let width_after = |symbol: &str| {
        let row = symbol.repeat(3) + &".".repeat(60);
        let mut map = wet_map(&[&row, &row, &row]);
        let mut flow = Flow::new();
        for _ in 0..30 {
            flow.step(&mut map);
        }
        (0..63)
            .filter(|&x| map.liquid_at(vec2(x, 2)).is_some())
            .count()
    };
    assert!(width_after("!") * 3 < width_after("~") * 2);
}

#[test]
fn lava_under_water_gets_a_crust_and_oil_only_lies_on_it() {
    let mut map = wet_map(&["~~#oo", "~~#..", "..#..", "!!#~~", "!!#~~"]);
    let mut flow = Flow::new();
    flow.step(&mut map);
    assert_eq!(flow.reactions(), [vec2(0, 3), vec2(1, 3)]);
    settle(&mut map);
    let cells = ["~", "!", "o"].map(|name| total(&map, name) / i64::from(FULL));
    assert_eq!((cells, total(&map, "#")), ([6, 2, 2], 7));
}

#[test]
fn sand_piles_and_raises_the_water_that_it_sinks_in() {
    let mut rows = vec!["...:..."; 9];
    rows.extend([".......", "~~~~~~~", "~~~~~~~"]);
    let mut map = wet_map(&rows);
    settle(&mut map);
    let heights: Vec<i64> = (0..7)
        .map(|x| total_in(&map, ":", CellRange::new(x, 0, 1, 12)))
        .collect();
    assert!(heights[3] >= 2 && heights.array_windows().all(|[a, b]| (a - b).abs() <= 1));
    assert!(map.liquid_at(vec2(0, 8)).is_some() && map.liquid_at(vec2(3, 11)).is_none());
}

#[test]
fn a_block_that_is_put_in_a_lake_pushes_its_water_out() {
    let mut map = wet_map(&["...", "~~~", "~~~", "~~~"]);
    set(&mut map, vec2(1, 3), "#");
    settle(&mut map);
    assert_eq!(map.liquid_at(vec2(1, 3)), None);
    assert_eq!(total_in(&map, "~", CellRange::new(0, 0, 3, 1)), 255);
}

#[test]
fn a_loose_collider_holds_water_until_it_goes() {
    let mut map = wet_map(&["~...", "~..."]);
    let dam = Collider::from_rect(Rect::new(20.0, 0.0, 8.0, 32.0), Surface::Solid);
    map.set_colliders(vec![dam]);
    let mut flow = Flow::new();
    assert!(!flow.step(&mut map));
    map.set_colliders(Vec::new());
    assert!(flow.step(&mut map));
}

#[test]
fn flowing_lava_relights_seldom_and_water_never() {
    let relights = |symbol: &str| {
        let row = symbol.repeat(9) + &".".repeat(60);
        let mut map = wet_map(&[row.as_str(); 20]);
        let lava = map.block(map.find_block("!").unwrap()).clone();
        map.add_block(lava.light(Color::WHITE)).unwrap();
        let mut flow = Flow::new();
        let mut light = LightMap::new();
        light.set_sun(Color::BLACK);
        let count = (0..90).filter(|_| {
            flow.step(&mut map);
            light.update(&map, map.bounds().unwrap()) > 0
        });
        (count.count(), light.get(vec2(20, 19)) == Color::WHITE)
    };
    assert_eq!([relights("~"), relights("!")], [(1, false), (6, true)]);
}

#[test]
fn changed_chunks_are_those_that_tiles_or_liquid_have_changed_in() {
    let mut map = wet_map(&["~"]);
    let earlier = map.clone();
    map.set_liquid(vec2(0, 0), BlockId::EMPTY, 0);
    set(&mut map, vec2(-1, 40), "#");
    let chunks = [
        CellRange::new(0, 0, 32, 32),
        CellRange::new(-32, 32, 32, 32),
    ];
    assert_eq!(map.changed_chunks(&earlier), chunks);
}
