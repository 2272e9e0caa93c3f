//! What to do next: make the next better pick, and in the end free the Heartstone.

use crate::game::sim::{Recipe, World};
use crate::game::view::in_words;

pub(super) fn describe(world: &World, craft_key: &str) -> String {
    if world.state.has_won {
        return String::new();
    }
    let Some(recipe) = next_pick(world) else {
        return "Free the Heartstone: the map shows where it lies".to_owned();
    };
    let inventory = &world.state.player.inventory;
    let pick = in_words(&recipe.makes);
    if inventory.can_craft(recipe) {
        return format!("Press {craft_key} to make the {pick}");
    }
    let mut needs = Vec::new();
    for (item, needed) in &recipe.needs {
        let gathered = inventory.count(item).min(*needed);
        needs.push(format!("{} {gathered}/{needed}", in_words(item)));
    }
    format!("Next, the {pick}: {}", needs.join(", "))
}

/// The recipe for the weakest pick that is better than the player's best.
fn next_pick(world: &World) -> Option<&Recipe> {
    let rules = &world.rules;
    let best = world.state.player.inventory.best(rules, |item| item.pick);
    let best_power = best.map_or(0, |item| item.pick);
    let power = |recipe: &Recipe| rules.item(&recipe.makes).map_or(0, |item| item.pick);
    let recipes = &rules.items.recipes;
    let better = recipes.iter().filter(|recipe| power(recipe) > best_power);
    better.min_by_key(|recipe| power(recipe))
}
