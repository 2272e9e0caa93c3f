//! The panel with the recipes, and all that the player carries.

use tilestone::ui::{Panel, Slot, SlotEvent, Ui};
use tilestone::{Context, Span, vec2};

use super::items::{icon_span, large_icon, slot};
use super::look::ALERT;
use super::{display_name, in_words};
use crate::game::sim::{Inventory, Recipe, World};

/// The name of the grid with all that is carried.
pub(super) const BAG: &str = "bag";
const RECIPES_WIDTH: f64 = 210.0;
const LIST_HEIGHT: f64 = 176.0;
const BAG_COLUMNS: usize = 6;
const MIN_BAG_SLOTS: usize = BAG_COLUMNS * 3;
/// It lies a little low, clear of the hotbar.
const DROP: f64 = 14.0;

/// Adds the actions that the player chooses to `chosen`, and says whether the panel stays open.
pub fn show_crafting(context: &mut Context, world: &World, chosen: &mut Vec<String>) -> bool {
    Panel::menu("").offset(vec2(0.0, DROP)).show(context, |ui| {
        let mut help = "Click an item to hold it, or drag it to the hotbar".to_owned();
        ui.row(|ui| {
            ui.column(|ui| {
                ui.heading("Make");
                ui.list(LIST_HEIGHT, |ui| show_recipes(ui, world, chosen, &mut help));
            });
            ui.set_width(RECIPES_WIDTH);
            ui.space(6.0);
            ui.column(|ui| {
                ui.heading("Carried");
                ui.list(LIST_HEIGHT, |ui| chosen.extend(show_bag(ui, world)));
            });
        });
        ui.spans(&[Span::new(help).color(ui.theme().dim)]);
        !ui.is_cancelled()
    })
}

fn show_recipes(ui: &mut Ui<'_>, world: &World, chosen: &mut Vec<String>, help: &mut String) {
    for recipe in &world.rules.items.recipes {
        if ui.button_with(&display_name(&recipe.makes), |ui| {
            show_recipe(ui, world, recipe);
        }) {
            chosen.push(Inventory::craft_action(&recipe.makes));
        }
        if ui.has_focus() {
            *help = recipe_help(recipe);
        }
    }
}

fn show_recipe(ui: &mut Ui<'_>, world: &World, recipe: &Recipe) {
    let inventory = &world.state.player.inventory;
    if let Some(picture) = large_icon(world, &recipe.makes) {
        ui.image(picture);
    }
    let mut name = display_name(&recipe.makes);
    if recipe.count > 1 {
        name += &format!(" ×{}", recipe.count);
    }
    ui.with_enabled(inventory.can_craft(recipe), |ui| ui.label(name));
    ui.spacer();
    for (item, needed) in &recipe.needs {
        let mut count = Span::new(format!(" {needed}"));
        if inventory.count(item) < *needed {
            count = count.color(ALERT);
        }
        ui.spans(&[icon_span(world, item), count]);
    }
}

fn show_bag(ui: &mut Ui<'_>, world: &World) -> Option<String> {
    let inventory = &world.state.player.inventory;
    let mut slots: Vec<Slot> = inventory
        .iter()
        .map(|(item, _)| slot(world, item))
        .collect();
    let in_whole_rows = slots.len().next_multiple_of(BAG_COLUMNS);
    slots.resize(in_whole_rows.max(MIN_BAG_SLOTS), Slot::default());
    let SlotEvent::Click(index) = ui.slots(BAG, BAG_COLUMNS, &slots)? else {
        return None;
    };
    let (item, _) = inventory.iter().nth(index)?;
    Some(Inventory::hold_action(item))
}

fn recipe_help(recipe: &Recipe) -> String {
    let needs = recipe.needs.iter();
    let needs: Vec<String> = needs
        .map(|(item, count)| format!("{count} {}", in_words(item)))
        .collect();
    format!("Click or Enter to make it from {}", needs.join(" and "))
}
