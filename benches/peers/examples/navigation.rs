//! The scenes on paths and sight in `pathfinding`, `grid_pathfinding` and `bracket-pathfinding`.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use pathfinding::prelude::astar;
use peers::common::Arguments;
use peers::common::navigation::{self as scenes, Cell, Level, SIDE, SIGHT_RADIUS};
use peers::common::timer::Timer;

/// Their ratio is √2 to eight digits, and any path's sum fits in 32 bits.
const STRAIGHT: u32 = 5741;
const DIAGONAL: u32 = 8119;
const STEPS: [Cell; 8] = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
];

fn main() {
    let Arguments {
        scene, technique, ..
    } = Arguments::read().expect("usage: navigation SCENE SCALE FOLDER [TECHNIQUE]");
    let levels = scenes::levels(&scene);
    match (scene.as_str(), technique.as_str()) {
        ("sight", "recursive") => sight(levels, FieldOfViewAlg::RecursiveShadowcasting),
        ("sight", _) => sight(levels, FieldOfViewAlg::SymmetricShadowcasting),
        _ if scene.contains("cut") => jump_points(&levels),
        _ => a_star(&levels),
    }
}

fn time(mut work: impl FnMut() -> f64) {
    Timer::run(0, &mut (), |_, _| {}, |_| work());
}

/// A node is a cell's index, which hashes fastest. Its successors take no allocation, and the wall
/// round the map spares them a check of bounds.
fn a_star(levels: &[Level]) {
    let cell_of = |index: u32| [index as i32 % SIDE, index as i32 / SIDE];
    let solve = |walls: &[bool], [from, to]: [Cell; 2]| {
        let successors = |&index: &u32| {
            let is_open = move |offset: i32| !walls[(index as i32 + offset) as usize];
            STEPS.into_iter().filter_map(move |[x, y]| {
                let is_diagonal = x != 0 && y != 0;
                let offset = y * SIDE + x;
                let is_clear = is_open(offset) && (!is_diagonal || is_open(x) && is_open(y * SIDE));
                let cost = if is_diagonal { DIAGONAL } else { STRAIGHT };
                is_clear.then_some((index.wrapping_add_signed(offset), cost))
            })
        };
        let estimate = |&index: &u32| {
            let [x, y] = cell_of(index);
            let [across, down] = [x.abs_diff(to[0]), y.abs_diff(to[1])];
            across.min(down) * DIAGONAL + across.abs_diff(down) * STRAIGHT
        };
        let [start, goal] = [from, to].map(|cell| scenes::index_of(cell) as u32);
        let (path, _) =
            astar(&start, successors, estimate, |&index| index == goal).expect("a path");
        scenes::length(path.iter().map(|&index| cell_of(index)))
    };
    time(|| {
        let solve_all = |level: &Level| -> f64 {
            level
                .queries
                .iter()
                .map(|&query| solve(&level.walls, query))
                .sum()
        };
        levels.iter().map(solve_all).sum()
    });
}

/// What it works out in advance is not timed.
fn jump_points(levels: &[Level]) {
    let grid_of = |level: &Level| {
        let mut grid = PathingGrid::new(SIDE as usize, SIDE as usize, false);
        for [x, y] in scenes::cells().filter(|&cell| level.walls[scenes::index_of(cell)]) {
            grid.set(x, y, true);
        }
        grid.initialize();
        grid.generate_components();
        grid
    };
    let grids: Vec<PathingGrid> = levels.iter().map(grid_of).collect();
    time(|| {
        let mut total = 0.0;
        for (level, grid) in levels.iter().zip(&grids) {
            for query in &level.queries {
                let [from, to] = query.map(|[x, y]| grid_util::point::Point::new(x, y));
                let path = grid.get_path_single_goal(from, to, false).expect("a path");
                total += scenes::length(path.iter().map(|point| [point.x, point.y]));
            }
        }
        total
    });
}

struct Walls(Level);

impl BaseMap for Walls {
    fn is_opaque(&self, index: usize) -> bool {
        self.0.walls[index]
    }
}

impl Algorithm2D for Walls {
    fn dimensions(&self) -> Point {
        Point::new(SIDE, SIDE)
    }
}

fn sight(levels: Vec<Level>, algorithm: FieldOfViewAlg) {
    let maps: Vec<Walls> = levels.into_iter().map(Walls).collect();
    time(|| {
        let mut seen = 0;
        for map in &maps {
            for &[x, y] in &map.0.eyes {
                seen += algorithm
                    .field_of_view_set(Point::new(x, y), SIGHT_RADIUS, map)
                    .len();
            }
        }
        seen as f64
    });
}
