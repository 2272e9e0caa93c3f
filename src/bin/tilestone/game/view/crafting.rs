//! The panel with the recipes, and all that the player carries.

use super::art::icon;
use super::slots::{SLOT, draw_slot};
use super::ui::{self, CENTER, LEFT, Screen};
use super::{Art, Navigation, display_name};
use crate::game::sim::{Inventory, World};
use tilestone::{Button, Context, Frame, Rect, vec2};

const SIZE: tilestone::DVec2 = tilestone::vec2(376.0, 218.0);
const ROW: f64 = 18.0;
const ROWS: usize = 10;
const RECIPE_WIDTH: f64 = 206.0;
const BAG_COLUMNS: usize = 6;
const BAG_SLOTS: usize = BAG_COLUMNS * 8;

#[derive(Default)]
pub struct Crafting {
    selected: usize,
    first_shown: usize,
}

fn row_area(screen: Screen, row: usize) -> Rect {
    let corner = screen.centered(SIZE).position;
    Rect::new(
        corner.x + 6.0,
        corner.y + 20.0 + row as f64 * ROW,
        RECIPE_WIDTH,
        ROW,
    )
}

fn bag_area(screen: Screen, index: usize) -> Rect {
    let cell = vec2(index % BAG_COLUMNS, index / BAG_COLUMNS).cast::<f64>();
    Rect {
        position: row_area(screen, 0).position
            + vec2(RECIPE_WIDTH + 16.0, 0.0)
            + cell * (SLOT + 1.0),
        size: vec2(SLOT, SLOT),
    }
}

fn carried_under_cursor(screen: Screen, inventory: &Inventory) -> Option<&str> {
    inventory
        .iter()
        .take(BAG_SLOTS)
        .enumerate()
        .find(|(index, _)| bag_area(screen, *index).contains(screen.cursor))
        .map(|(_, (item, _))| item)
}

impl Crafting {
    /// The action that the player chose, if any.
    pub fn update(
        &mut self,
        context: &Context,
        screen: Screen,
        navigation: Navigation,
        world: &World,
    ) -> Option<String> {
        let (recipes, is_clicked) = (
            &world.rules.items.recipes,
            context.input.is_pressed(Button::MouseLeft),
        );
        let hovered = (0..ROWS)
            .find(|&row| row_area(screen, row).contains(screen.cursor))
            .map(|row| row + self.first_shown)
            .filter(|&index| index < recipes.len());
        navigation.select(
            &mut self.selected,
            &mut self.first_shown,
            hovered,
            recipes.len(),
            ROWS,
        );
        if navigation.confirm || (is_clicked && hovered.is_some()) {
            return recipes
                .get(self.selected)
                .map(|recipe| Inventory::craft_action(&recipe.makes));
        }
        carried_under_cursor(screen, &world.state.player.inventory)
            .filter(|_| is_clicked)
            .map(Inventory::hold_action)
    }

    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, screen: Screen, world: &World) {
        let (area, inventory) = (screen.centered(SIZE), &world.state.player.inventory);
        ui::panel(frame, area);
        for (title, x) in [
            ("Make", row_area(screen, 0).left() + 2.0),
            ("Carried", bag_area(screen, 0).left()),
        ] {
            frame.draw_text(
                ui::text(art.font, title, vec2(x, area.top() + 6.0), LEFT).color(ui::GOLD),
            );
        }
        for (row, (index, recipe)) in world
            .rules
            .items
            .recipes
            .iter()
            .enumerate()
            .skip(self.first_shown)
            .take(ROWS)
            .enumerate()
        {
            let (row, color) = (
                row_area(screen, row),
                if inventory.can_craft(recipe) {
                    ui::INK
                } else {
                    ui::DIM.faded(0.7)
                },
            );
            if index == self.selected {
                frame.fill_rect(row, ui::HIGHLIGHT);
            }
            icon(
                world,
                &recipe.makes,
                row.position + vec2(10.0, ROW / 2.0),
                16.0,
            )
            .into_iter()
            .for_each(|sprite| frame.draw_sprite(sprite));
            let name = display_name(&recipe.makes)
                + &if recipe.count > 1 {
                    format!(" ×{}", recipe.count)
                } else {
                    String::new()
                };
            frame.draw_text(
                ui::text(art.font, &name, row.position + vec2(22.0, 4.0), LEFT).color(color),
            );
            for (column, (item, count)) in recipe.needs.iter().rev().enumerate() {
                let corner = vec2(row.right() - 34.0 * (column + 1) as f64, row.top());
                icon(world, item, corner + vec2(8.0, ROW / 2.0), 16.0)
                    .into_iter()
                    .for_each(|sprite| frame.draw_sprite(sprite));
                let color = if inventory.count(item) >= *count {
                    ui::INK
                } else {
                    ui::ALERT
                };
                frame.draw_text(
                    ui::text(art.font, &count.to_string(), corner + vec2(18.0, 4.0), LEFT)
                        .color(color),
                );
            }
        }
        let (hovered, mut carried) = (
            carried_under_cursor(screen, inventory),
            inventory.iter().map(|(item, _)| item),
        );
        for index in 0..inventory
            .iter()
            .count()
            .next_multiple_of(BAG_COLUMNS)
            .clamp(3 * BAG_COLUMNS, BAG_SLOTS)
        {
            let item = carried.next();
            draw_slot(
                frame,
                art,
                world,
                bag_area(screen, index),
                item,
                item.is_some() && item == hovered,
            );
        }
        let help = match (hovered, world.rules.items.recipes.get(self.selected)) {
            (Some(item), _) if world.rules.is_usable(item) => {
                format!("{}: click to hold it", display_name(item))
            }
            (Some(item), _) => display_name(item),
            (None, recipe) => {
                let needs = recipe
                    .iter()
                    .flat_map(|recipe| &recipe.needs)
                    .map(|(item, count)| format!("{count} {}", item.replace('_', " ")));
                format!(
                    "Click or Enter to make it from {}",
                    needs.collect::<Vec<_>>().join(" and ")
                )
            }
        };
        frame.draw_text(
            ui::text(
                art.font,
                &help,
                vec2(area.center().x, area.bottom() - 14.0),
                CENTER,
            )
            .color(ui::DIM),
        );
    }
}
