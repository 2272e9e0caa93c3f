//! Items as the world, the hotbar and the crafting panel show them.

use tilestone::ui::Slot;
use tilestone::{DVec2, Span, Sprite, vec2};

use super::display_name;
use crate::game::sim::World;

const ICON_SIDE: f64 = 16.0;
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

/// An item's picture at the interface's size.
pub(super) fn large_icon(world: &World, item: &str) -> Option<Sprite> {
    icon(world, item, DVec2::zeros(), ICON_SIDE)
}

/// An item's picture among words, or else its name.
pub(super) fn icon_span(world: &World, item: &str) -> Span {
    match icon(world, item, DVec2::zeros(), SMALL_ICON_SIDE) {
        Some(sprite) => Span::icon(sprite),
        None => Span::new(display_name(item)),
    }
}

/// A slot with an item that the player carries.
pub(super) fn slot(world: &World, item: &str) -> Slot {
    let name = display_name(item);
    let slot = match large_icon(world, item) {
        Some(picture) => Slot::new(name, picture),
        None => Slot::default().hint('?').tooltip(vec![Span::new(name)]),
    };
    slot.count(world.state.player.inventory.count(item))
}
