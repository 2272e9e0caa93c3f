//! The row of items at the top left.

use tilestone::{DVec2, Frame, Rect, vec2};

use super::MARGIN;
use crate::game::sim::{HOTBAR_SLOTS, World};
use crate::game::view::items::{SLOT_PITCH, SLOT_SIDE, draw_slot};
use crate::game::view::ui::{self, CENTER, LEFT};
use crate::game::view::{Art, display_name};

/// There is a hotbar only where the player can build.
pub fn is_shown(world: &World) -> bool {
    world.blocks_layer().is_some()
}

pub fn slot_at(point: DVec2) -> Option<usize> {
    (0..HOTBAR_SLOTS).find(|&slot| slot_area(slot).contains(point))
}

fn slot_area(slot: usize) -> Rect {
    let left = MARGIN + slot as f64 * SLOT_PITCH;
    Rect::new(left, MARGIN, SLOT_SIDE, SLOT_SIDE)
}

pub(super) fn draw(frame: &mut Frame<'_>, art: &Art, world: &World) {
    let inventory = &world.state.player.inventory;
    for (slot, item) in inventory.hotbar.iter().enumerate() {
        let area = slot_area(slot);
        let is_selected = slot == inventory.selected;
        draw_slot(frame, art, world, area, item.as_deref(), is_selected);
        if item.is_none() {
            let number = (slot + 1).to_string();
            let text = ui::text(art.font, &number, area.center() + vec2(0.5, -5.0), CENTER);
            frame.draw_text(text.color(ui::DIM.faded(0.6)));
        }
    }
    if let Some(item) = inventory.held() {
        let name = display_name(item);
        let beside = slot_area(HOTBAR_SLOTS).position + vec2(4.0, 6.0);
        ui::plate(frame, ui::text(art.font, &name, beside, LEFT), ui::INK);
    }
}
