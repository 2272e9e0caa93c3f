//! Words that come and go: what was gained, and the banner in the middle of the screen.

use tilestone::ui::Panel;
use tilestone::{Align, Color, Context, Frame, Span, vec2};

use super::vitals;
use crate::game::session::Session;
use crate::game::sim::World;
use crate::game::view::display_name;
use crate::game::view::feedback::{Gain, Message};
use crate::game::view::items::icon_span;
use crate::game::view::look::{ALERT, INK};

/// A gain or a message fades out over its last ticks.
const FADE_TICKS: f64 = 20.0;
const LOWEST_GAIN: f64 = 40.0;
const GAIN_HEIGHT: f64 = 13.0;
/// Below the top, clear of the minimap.
const BANNER_TOP: f64 = 96.0;
const REWIND_VEIL: Color = Color::rgba(70, 90, 190, 50);
const DEATH_VEIL: Color = Color::rgba(60, 0, 10, 110);

/// The list grows upward from the bottom left.
pub(super) fn show_gains(context: &mut Context, world: &World, gains: &[Gain]) {
    for (row, gain) in gains.iter().enumerate() {
        let rise = LOWEST_GAIN + row as f64 * GAIN_HEIGHT;
        let opacity = f64::from(gain.ticks_left) / FADE_TICKS;
        let words = format!(" {} +{}", display_name(&gain.item), gain.count);
        let panel = Panel::hud(vec2(0.0, 1.0)).offset(vec2(0.0, -rise));
        panel.opacity(opacity).show(context, |ui| {
            ui.spans(&[icon_span(world, &gain.item), Span::new(words)]);
        });
    }
}

/// Shows the most urgent thing that there is to say, if any.
pub(super) fn show_banner(context: &mut Context, session: &Session, message: &Message) {
    let (words, color, opacity) = if let Some(error) = &session.save_error {
        (error.to_string(), ALERT, 1.0)
    } else if session.is_rewinding {
        let words = format!("← Rewinding: {:.1} s left", session.history_seconds());
        (words, INK, 1.0)
    } else if !session.world.state.player.is_alive() {
        let words = "You fell. Rewind, or wait to wake up at home.";
        (words.to_owned(), ALERT, 1.0)
    } else if message.ticks_left > 0 {
        let opacity = f64::from(message.ticks_left) / FADE_TICKS;
        (message.text.clone(), INK, opacity)
    } else {
        return;
    };
    let has_minimap = session.world.state.geography.is_some();
    let top = if has_minimap {
        BANNER_TOP
    } else {
        vitals::BOTTOM
    };
    let panel = Panel::plate(vec2(0.5, 0.0)).offset(vec2(0.0, top));
    let panel = panel.align(Align::Center).opacity(opacity);
    panel.show(context, |ui| ui.spans(&[Span::new(words).color(color)]));
}

/// Tints the screen while time runs back, or the player is dead.
pub(super) fn draw_veil(frame: &mut Frame<'_>, session: &Session) {
    if session.is_rewinding {
        frame.fill_rect(frame.visible(), REWIND_VEIL);
    } else if !session.world.state.player.is_alive() {
        frame.fill_rect(frame.visible(), DEATH_VEIL);
    }
}
