//! Items as the hotbar and the crafting panel show them.

use super::Art;
use super::art::icon;
use super::ui::{self, LINE, RIGHT};
use crate::game::sim::World;
use tilestone::{Frame, Rect, Sprite, vec2};

pub(super) const SLOT: f64 = 22.0;

/// Draws a slot, with an item and how many there are of it.
pub(super) fn draw_slot(
    frame: &mut Frame<'_>,
    art: &Art,
    world: &World,
    area: Rect,
    item: Option<&str>,
    is_selected: bool,
) {
    frame.draw_sprite(
        Sprite::new(art.slots[usize::from(is_selected)], area.position).size(area.size),
    );
    let Some(item) = item else { return };
    icon(world, item, area.center(), 16.0)
        .into_iter()
        .for_each(|sprite| frame.draw_sprite(sprite));
    let count = world.state.player.inventory.count(item);
    if count > 1 {
        let (count, corner) = (
            count.to_string(),
            vec2(area.right() - 1.0, area.bottom() - LINE),
        );
        frame
            .draw_text(ui::text(art.font, &count, corner - vec2(1.0, 1.0), RIGHT).color(ui::NIGHT));
        ui::write(frame, ui::text(art.font, &count, corner, RIGHT), ui::INK);
    }
}
