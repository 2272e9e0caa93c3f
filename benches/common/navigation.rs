//! The maps and the questions of the scenes on paths and sight.

use super::Lcg;

pub const SIDE: i32 = 512;
pub const SIGHT_RADIUS: i32 = 20;
const QUERIES_A_MAP: usize = 50;
const EYES_A_MAP: usize = 1000;
const ROOM_PITCH: i32 = 16;
const CORRIDOR_PITCH: i32 = 9;
const STRAIGHT_STEPS: [Cell; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

pub type Cell = [i32; 2];
type Generator = fn(&mut Lcg) -> Vec<bool>;

/// A square map with a wall all around it.
pub struct Level {
    /// In reading order.
    pub walls: Vec<bool>,
    /// Each a start and a goal that are connected.
    pub queries: Vec<[Cell; 2]>,
    pub eyes: Vec<Cell>,
}

/// The one kind of map that the scene names, or else all four.
pub fn levels(scene: &str) -> Vec<Level> {
    let mut kinds: Vec<(&str, Generator)> = vec![
        ("rooms", rooms),
        ("mazes", maze),
        ("caves", caves),
        ("scattered", scattered),
    ];
    if kinds.iter().any(|(name, _)| scene.ends_with(name)) {
        kinds.retain(|(name, _)| scene.ends_with(name));
    }
    let level_of = |(_, generate): (&str, Generator)| Level::new(generate);
    kinds.into_iter().map(level_of).collect()
}

pub fn index_of([x, y]: Cell) -> usize {
    (y * SIDE + x) as usize
}

pub fn cells() -> impl Iterator<Item = Cell> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| [x, y]))
}

/// Of the path through these cells.
pub fn length(cells: impl Iterator<Item = Cell> + Clone) -> f64 {
    let steps = cells.clone().zip(cells.skip(1));
    let length_of = |([x, y], [next_x, next_y]): (Cell, Cell)| {
        let is_diagonal = x != next_x && y != next_y;
        if is_diagonal {
            std::f64::consts::SQRT_2
        } else {
            1.0
        }
    };
    steps.map(length_of).sum()
}

impl Level {
    fn new(generate: Generator) -> Self {
        let mut random = Lcg(7);
        let mut walls = generate(&mut random);
        for cell in cells().filter(|&cell| is_on_rim(cell)) {
            walls[index_of(cell)] = true;
        }
        let open = largest_open_part(&walls);
        let mut any_cell = || open[random.below(open.len() as i32) as usize];
        Self {
            queries: (0..QUERIES_A_MAP)
                .map(|_| [any_cell(), any_cell()])
                .collect(),
            eyes: (0..EYES_A_MAP).map(|_| any_cell()).collect(),
            walls,
        }
    }
}

fn is_on_rim(cell: Cell) -> bool {
    cell.iter().any(|&along| along == 0 || along == SIDE - 1)
}

fn largest_open_part(walls: &[bool]) -> Vec<Cell> {
    let mut is_taken = walls.to_vec();
    let mut largest = Vec::new();
    for first in cells() {
        let mut part = Vec::new();
        let mut waiting = vec![first];
        while let Some([x, y]) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[index_of([x, y])], true) {
                part.push([x, y]);
                waiting.extend(STRAIGHT_STEPS.map(|[right, down]| [x + right, y + down]));
            }
        }
        if part.len() > largest.len() {
            largest = part;
        }
    }
    largest
}

/// Thin walls along the lines of a grid.
fn lattice(pitch: i32) -> Vec<bool> {
    let is_wall = |[x, y]: Cell| x % pitch == 0 || y % pitch == 0;
    cells().map(is_wall).collect()
}

/// Four walls of five have a door that is one cell wide.
fn rooms(random: &mut Lcg) -> Vec<bool> {
    let mut walls = lattice(ROOM_PITCH);
    for [x, y] in cells().filter(|cell| cell.iter().all(|along| along % ROOM_PITCH == 0)) {
        for [right, down] in [[1, 0], [0, 1]] {
            let along = 1 + random.below(ROOM_PITCH - 1);
            walls[index_of([x + right * along, y + down * along])] = random.below(5) == 0;
        }
    }
    walls
}

/// Corridors of eight cells, with one way between any two places.
fn maze(random: &mut Lcg) -> Vec<bool> {
    let mut walls = lattice(CORRIDOR_PITCH);
    let rooms_a_side = (SIDE - 1) / CORRIDOR_PITCH;
    let mut is_visited = vec![false; walls.len()];
    let mut trail = vec![[0, 0]];
    while let Some(&[x, y]) = trail.last() {
        is_visited[index_of([x, y])] = true;
        let mut ways = STRAIGHT_STEPS
            .map(|[right, down]| [x + right, y + down])
            .to_vec();
        let is_inside = |room: &Cell| room.iter().all(|along| (0..rooms_a_side).contains(along));
        ways.retain(|room| is_inside(room) && !is_visited[index_of(*room)]);
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        let [next_x, next_y] = ways[random.below(ways.len() as i32) as usize];
        let both = |a: i32, b: i32| a.min(b) * CORRIDOR_PITCH + 1..(a.max(b) + 1) * CORRIDOR_PITCH;
        for row in both(y, next_y) {
            for column in both(x, next_x) {
                walls[index_of([column, row])] = false;
            }
        }
        trail.push([next_x, next_y]);
    }
    walls
}

/// Noise, worn smooth by letting each cell follow most of those around it.
fn caves(random: &mut Lcg) -> Vec<bool> {
    let mut walls: Vec<bool> = cells().map(|_| random.below(100) < 47).collect();
    for _ in 0..6 {
        let is_mostly_wall = |[x, y]: Cell| {
            let around = (-1..=1).flat_map(|down| (-1..=1).map(move |right| [x + right, y + down]));
            is_on_rim([x, y]) || around.filter(|&cell| walls[index_of(cell)]).count() >= 5
        };
        walls = cells().map(is_mostly_wall).collect();
    }
    walls
}

fn scattered(random: &mut Lcg) -> Vec<bool> {
    cells().map(|_| random.below(100) < 20).collect()
}
