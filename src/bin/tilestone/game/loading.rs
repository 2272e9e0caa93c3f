//! What shows while a world is made or opened.

use tilestone::ui::Panel;
use tilestone::{Align, Context, vec2};

use super::view::Art;
use super::view::look::GOLD;

/// `share` is how much is done.
pub fn show(context: &mut Context, art: &Art, share: f64) {
    let panel = Panel::hud(vec2(0.5, 0.45)).align(Align::Center);
    panel.show(context, |ui| {
        ui.image(art.logo());
        ui.space(10.0);
        ui.bar("", share, GOLD);
        ui.label("Laying the stones…");
    });
}
