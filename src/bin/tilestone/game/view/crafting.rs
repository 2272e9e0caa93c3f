//! The panel with the recipes, and all that the player carries.

use tilestone::{Button, Context, DVec2, Frame, Rect, vec2};

use super::items::{ICON_SIDE, SLOT_PITCH, SLOT_SIDE, draw_icon, draw_slot};
use super::ui::{self, CENTER, LEFT, Screen};
use super::{Art, Navigation, Selection, display_name, in_words};
use crate::game::sim::{Inventory, Recipe, World};

const PANEL_SIZE: DVec2 = vec2(376.0, 218.0);
const ROWS: usize = 10;
const ROW_WIDTH: f64 = 206.0;
const ROW_HEIGHT: f64 = 18.0;
const INGREDIENT_WIDTH: f64 = 34.0;
const BAG_COLUMNS: usize = 6;
const MIN_BAG_SLOTS: usize = BAG_COLUMNS * 3;
const MAX_BAG_SLOTS: usize = BAG_COLUMNS * 8;

#[derive(Default)]
pub struct Crafting {
    selection: Selection,
}

impl Crafting {
    /// The action that the player chose, if any.
    pub fn update(
        &mut self,
        context: &Context,
        navigation: Navigation,
        world: &World,
    ) -> Option<String> {
        let screen = Screen::of(context);
        let recipes = &world.rules.items.recipes;
        let hovered = self.recipe_under_cursor(screen, recipes.len());
        self.selection
            .update(navigation, hovered, recipes.len(), ROWS);

        let is_clicked = context.input.is_pressed(Button::MouseLeft);
        if navigation.confirm || (is_clicked && hovered.is_some()) {
            let recipe = recipes.get(self.selection.index)?;
            Some(Inventory::craft_action(&recipe.makes))
        } else if is_clicked {
            let item = item_under_cursor(screen, &world.state.player.inventory)?;
            Some(Inventory::hold_action(item))
        } else {
            None
        }
    }

    fn recipe_under_cursor(&self, screen: Screen, count: usize) -> Option<usize> {
        let row = (0..ROWS).find(|&row| row_area(screen, row).contains(screen.cursor))?;
        let index = row + self.selection.first_shown;
        (index < count).then_some(index)
    }

    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, screen: Screen, world: &World) {
        let panel = screen.centered(PANEL_SIZE);
        ui::panel(frame, panel);
        let mut draw_heading = |words: &str, x: f64| {
            let heading = ui::text(art.font, words, vec2(x, panel.top() + 6.0), LEFT);
            frame.draw_text(heading.color(ui::GOLD));
        };
        draw_heading("Make", row_area(screen, 0).left() + 2.0);
        draw_heading("Carried", bag_area(screen, 0).left());

        let recipes = &world.rules.items.recipes;
        for (row, index) in self.selection.shown(recipes.len(), ROWS).enumerate() {
            let area = row_area(screen, row);
            if index == self.selection.index {
                frame.fill_rect(area, ui::HIGHLIGHT);
            }
            draw_product(frame, art, world, &recipes[index], area);
            draw_ingredients(frame, art, world, &recipes[index], area);
        }
        let hovered = item_under_cursor(screen, &world.state.player.inventory);
        draw_bag(frame, art, screen, world, hovered);

        let help = match hovered {
            Some(item) => item_help(world, item),
            None => recipe_help(recipes.get(self.selection.index)),
        };
        let footer = vec2(panel.center().x, panel.bottom() - 14.0);
        frame.draw_text(ui::text(art.font, &help, footer, CENTER).color(ui::DIM));
    }
}

fn row_area(screen: Screen, row: usize) -> Rect {
    let panel = screen.centered(PANEL_SIZE);
    let top = panel.top() + 20.0 + row as f64 * ROW_HEIGHT;
    Rect::new(panel.left() + 6.0, top, ROW_WIDTH, ROW_HEIGHT)
}

fn bag_area(screen: Screen, slot: usize) -> Rect {
    let first = row_area(screen, 0).position + vec2(ROW_WIDTH + 16.0, 0.0);
    let cell = vec2(slot % BAG_COLUMNS, slot / BAG_COLUMNS).cast::<f64>();
    Rect {
        position: first + cell * SLOT_PITCH,
        size: vec2(SLOT_SIDE, SLOT_SIDE),
    }
}

fn item_under_cursor(screen: Screen, inventory: &Inventory) -> Option<&str> {
    let slot = (0..MAX_BAG_SLOTS).find(|&slot| bag_area(screen, slot).contains(screen.cursor))?;
    let (item, _) = inventory.iter().nth(slot)?;
    Some(item)
}

fn draw_product(frame: &mut Frame<'_>, art: &Art, world: &World, recipe: &Recipe, row: Rect) {
    let center = row.position + vec2(10.0, ROW_HEIGHT / 2.0);
    draw_icon(frame, world, &recipe.makes, center, ICON_SIDE);

    let mut name = display_name(&recipe.makes);
    if recipe.count > 1 {
        name += &format!(" ×{}", recipe.count);
    }
    let color = if world.state.player.inventory.can_craft(recipe) {
        ui::INK
    } else {
        ui::DIM.faded(0.7)
    };
    let text = ui::text(art.font, &name, row.position + vec2(22.0, 4.0), LEFT);
    frame.draw_text(text.color(color));
}

/// They are laid out from the right end of the row.
fn draw_ingredients(frame: &mut Frame<'_>, art: &Art, world: &World, recipe: &Recipe, row: Rect) {
    for (column, (item, needed)) in recipe.needs.iter().rev().enumerate() {
        let left = row.right() - INGREDIENT_WIDTH * (column + 1) as f64;
        let corner = vec2(left, row.top());
        let center = corner + vec2(8.0, ROW_HEIGHT / 2.0);
        draw_icon(frame, world, item, center, ICON_SIDE);

        let has_enough = world.state.player.inventory.count(item) >= *needed;
        let color = if has_enough { ui::INK } else { ui::ALERT };
        let digits = needed.to_string();
        let text = ui::text(art.font, &digits, corner + vec2(18.0, 4.0), LEFT);
        frame.draw_text(text.color(color));
    }
}

fn draw_bag(
    frame: &mut Frame<'_>,
    art: &Art,
    screen: Screen,
    world: &World,
    hovered: Option<&str>,
) {
    let inventory = &world.state.player.inventory;
    let in_whole_rows = inventory.iter().count().next_multiple_of(BAG_COLUMNS);
    let slots = in_whole_rows.clamp(MIN_BAG_SLOTS, MAX_BAG_SLOTS);
    let mut items = inventory.iter().map(|(item, _)| item);
    for slot in 0..slots {
        let item = items.next();
        let is_hovered = item.is_some() && item == hovered;
        draw_slot(frame, art, world, bag_area(screen, slot), item, is_hovered);
    }
}

fn item_help(world: &World, item: &str) -> String {
    if world.rules.is_usable(item) {
        format!("{}: click to hold it", display_name(item))
    } else {
        display_name(item)
    }
}

fn recipe_help(recipe: Option<&Recipe>) -> String {
    let mut needs = Vec::new();
    if let Some(recipe) = recipe {
        for (item, count) in &recipe.needs {
            needs.push(format!("{count} {}", in_words(item)));
        }
    }
    format!("Click or Enter to make it from {}", needs.join(" and "))
}
