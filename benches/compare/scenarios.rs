//! Checks paths against the published lengths of Moving AI's benchmark problems.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tilestone::nav::{self, Outcome, Pathfinder};
use tilestone::{Error, GameMap, IVec2, Result, vec2};

use crate::navigation::{length_of, map_of};

/// Lengths are published to six digits.
const TOLERANCE: f64 = 1e-5;

struct Problem {
    start: IVec2,
    goal: IVec2,
    length: f64,
}

/// Solves every `NAME.map.scen` in `folder` on its `NAME.map`. It fails on a wrong length.
pub fn check_folder(folder: &str) -> Result<()> {
    let entries = fs::read_dir(folder).map_err(|error| Error::from(error).in_file(folder))?;
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|ending| ending == "scen"));
    files.retain(|file| file.with_extension("").is_file());
    files.sort();
    if files.is_empty() {
        return Err(Error::new("there is no NAME.map with a NAME.map.scen").in_file(folder));
    }
    let mut wrong = 0;
    for file in files {
        wrong += check_file(&file)?;
    }
    if wrong > 0 {
        return Err(Error::new(format!("{wrong} lengths are wrong")));
    }
    Ok(())
}

/// Gives how many are wrong.
fn check_file(file: &Path) -> Result<usize> {
    let map_file = file.with_extension("");
    let map = read_map(&map_file).map_err(|error| error.in_file(&map_file))?;
    let problems = read_problems(file).map_err(|error| error.in_file(file))?;
    let mut finder = Pathfinder::new().budget(u32::MAX);
    let mut time = Duration::ZERO;
    let mut wrong = 0;
    for problem in &problems {
        let start = Instant::now();
        let path = finder.find(&map, problem.start, problem.goal);
        time += start.elapsed();
        let length = length_of(&path);
        let is_as_published = (length - problem.length).abs() <= TOLERANCE * problem.length;
        if !is_as_published || !solves(&map, &path, problem) {
            let [from, to] = [problem.start, problem.goal].map(<[i32; 2]>::from);
            println!("{from:?} to {to:?}: {length}, and not {}", problem.length);
            wrong += 1;
        }
    }
    println!(
        "{}: {} of {} right, {:.0} µs each",
        map_file.display(),
        problems.len() - wrong,
        problems.len(),
        time.as_secs_f64() * 1e6 / problems.len() as f64
    );
    Ok(wrong)
}

/// Whether it joins the two cells, in single steps that cut no corner.
fn solves(map: &GameMap, path: &nav::Path, problem: &Problem) -> bool {
    let is_open = |cell: IVec2| map.layer(0).get(cell).is_empty();
    let is_step = |&[from, to]: &[IVec2; 2]| {
        let passed = [to, vec2(from.x, to.y), vec2(to.x, from.y)];
        (to - from).abs().max() == 1 && passed.into_iter().all(is_open)
    };
    let cells = path.cells();
    path.outcome() == Outcome::Arrives
        && [cells[0], cells[cells.len() - 1]] == [problem.start, problem.goal]
        && cells.array_windows().all(is_step)
}

fn read_map(file: &Path) -> Result<GameMap> {
    let text = fs::read_to_string(file)?;
    let after_header = text.lines().skip_while(|line| line.trim() != "map").skip(1);
    let rows: Vec<&[u8]> = after_header
        .map(|line| line.trim_end().as_bytes())
        .collect();
    let Some(width) = rows.iter().map(|row| row.len()).max() else {
        return Err(Error::new("no rows follow a line that says `map`"));
    };
    map_of(vec2(width as i32, rows.len() as i32), |cell| {
        !matches!(
            rows[cell.y as usize].get(cell.x as usize),
            Some(b'.' | b'G')
        )
    })
}

fn read_problems(file: &Path) -> Result<Vec<Problem>> {
    let text = fs::read_to_string(file)?;
    let mut problems = Vec::new();
    // The first line has the version.
    for (number, line) in (1..).zip(text.lines()).skip(1) {
        let last_words = line.split_whitespace().rev().take(5);
        let numbers: Vec<f64> = last_words.flat_map(str::parse).collect();
        if let [length, goal_y, goal_x, start_y, start_x] = numbers[..] {
            problems.push(Problem {
                start: vec2(start_x as i32, start_y as i32),
                goal: vec2(goal_x as i32, goal_y as i32),
                length,
            });
        } else if !line.trim().is_empty() {
            return Err(Error::new(format!(
                "line {number} does not end in five numbers"
            )));
        }
    }
    Ok(problems)
}
