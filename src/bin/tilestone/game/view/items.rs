//! Items as the world, the hotbar and the crafting panel show them.

use tilestone::{DVec2, Frame, Rect, Sprite, vec2};

use super::Art;
use super::ui::{self, LINE_HEIGHT, RIGHT};
use crate::game::sim::World;

pub(super) const SLOT_SIDE: f64 = 22.0;
/// From one slot to the next.
pub(super) const SLOT_PITCH: f64 = SLOT_SIDE + 1.0;
pub(super) const ICON_SIDE: f64 = 16.0;
pub(super) const SMALL_ICON_SIDE: f64 = 10.0;

/// An item's picture, `side` pixels square around `center`.
pub(super) fn icon(world: &World, item: &str, center: DVec2, side: f64) -> Option<Sprite> {
    let size = vec2(side, side);
    let sprite = picture(world, item, center)?;
    Some(sprite.size(size).origin(size / 2.0).snap(true))
}

/// A block with no icon is its own.
fn picture(world: &World, name: &str, position: DVec2) -> Option<Sprite> {
    if let Some(item) = world.rules.item(name)
        && let Some(texture) = item.icon
    {
        return Some(Sprite::new(texture, position));
    }
    let block = world.rules.blocks.iter().find(|block| block.name == name)?;
    let first_frame = block.clip.frames().first()?;
    Some(Sprite::from_frame(first_frame, position).tint(block.tint))
}

/// Draws an item's [`icon`], if it has one.
pub(super) fn draw_icon(
    frame: &mut Frame<'_>,
    world: &World,
    item: &str,
    center: DVec2,
    side: f64,
) {
    if let Some(sprite) = icon(world, item, center, side) {
        frame.draw_sprite(sprite);
    }
}

/// Draws a slot, with an item and how many there are of it.
pub(super) fn draw_slot(
    frame: &mut Frame<'_>,
    art: &Art,
    world: &World,
    area: Rect,
    item: Option<&str>,
    is_selected: bool,
) {
    let background = if is_selected {
        art.selected_slot
    } else {
        art.slot
    };
    frame.draw_sprite(Sprite::new(background, area.position).size(area.size));
    let Some(item) = item else { return };
    draw_icon(frame, world, item, area.center(), ICON_SIDE);
    let count = world.state.player.inventory.count(item);
    if count > 1 {
        draw_count(frame, art, area, count);
    }
}

/// The number has a shadow on both sides, so that it reads against the icon.
fn draw_count(frame: &mut Frame<'_>, art: &Art, slot: Rect, count: u32) {
    let digits = count.to_string();
    let corner = vec2(slot.right() - 1.0, slot.bottom() - LINE_HEIGHT);
    let upper_shadow = ui::text(art.font, &digits, corner - vec2(1.0, 1.0), RIGHT);
    frame.draw_text(upper_shadow.color(ui::NIGHT));
    ui::shadowed(frame, ui::text(art.font, &digits, corner, RIGHT), ui::INK);
}
