//! Whether a level can be finished.

use tilestone::Error;
use tilestone::nav::{Outcome, Pathfinder};

use crate::game::sim::World;

/// In ticks of the player. It takes a few seconds to spend.
const BUDGET: u32 = 20_000_000;

/// A warning, if the map has a finish and no way there is found. It searches, so only `check` asks.
pub fn judge_finish(world: &World) -> Option<Error> {
    let finish = world.finish()?;
    let mut finder = Pathfinder::new().budget(BUDGET);
    let route = world.route_on_foot(&mut finder, &world.map_with_tracks(), finish);
    let verdict = match route.outcome() {
        Outcome::Arrives => return None,
        Outcome::Unreachable => "cannot be reached on foot",
        _ => "was not reached before the search gave up",
    };
    let goal = world.map.cell_at(finish.center());
    let nearest = world.map.cell_at(*route.points().last()?);
    Some(Error::new(format!(
        "the finish at cell {},{} {verdict}: the player gets as near as cell {},{}",
        goal.x, goal.y, nearest.x, nearest.y
    )))
}
