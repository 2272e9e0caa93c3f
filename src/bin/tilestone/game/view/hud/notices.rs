//! Words that come and go: what was gained, and the banner in the middle of the screen.

use tilestone::{Color, Frame, vec2};

use super::MARGIN;
use crate::game::session::Session;
use crate::game::sim::World;
use crate::game::view::feedback::{Gain, Message};
use crate::game::view::items::{SMALL_ICON_SIDE, icon};
use crate::game::view::ui::{self, LEFT, Screen};
use crate::game::view::{Art, display_name};

/// A gain or a message fades out over its last ticks.
const FADE_TICKS: f64 = 20.0;
const GAIN_HEIGHT: f64 = 13.0;
const REWIND_VEIL: Color = Color::rgba(70, 90, 190, 50);
const DEATH_VEIL: Color = Color::rgba(60, 0, 10, 110);

/// The list grows upward from the bottom left.
pub(super) fn draw_gains(
    frame: &mut Frame<'_>,
    art: &Art,
    screen: Screen,
    world: &World,
    gains: &[Gain],
) {
    let lowest = screen.size.y - 56.0;
    for (row, gain) in gains.iter().enumerate() {
        let corner = vec2(MARGIN, lowest - row as f64 * GAIN_HEIGHT);
        let opacity = f64::from(gain.ticks_left) / FADE_TICKS;
        let center = corner.add_scalar(SMALL_ICON_SIDE / 2.0);
        if let Some(sprite) = icon(world, &gain.item, center, SMALL_ICON_SIDE) {
            frame.draw_sprite(sprite.tint(sprite.tint.faded(opacity)));
        }
        let words = format!("{} +{}", display_name(&gain.item), gain.count);
        let text = ui::text(art.font, &words, corner + vec2(14.0, 0.0), LEFT);
        ui::shadowed(frame, text, ui::INK.faded(opacity));
    }
}

/// Draws the most urgent thing that there is to say, if any.
pub(super) fn draw_banner(
    frame: &mut Frame<'_>,
    art: &Art,
    screen: Screen,
    session: &Session,
    message: &Message,
) {
    let position = vec2(screen.size.x / 2.0, screen.size.y * 0.26).map(f64::floor);
    if let Some(error) = &session.save_error {
        ui::banner(frame, art.font, &error.to_string(), position, ui::ALERT);
    } else if session.is_rewinding {
        let words = format!("← Rewinding: {:.1} s left", session.history_seconds());
        frame.fill_rect(frame.visible(), REWIND_VEIL);
        ui::banner(frame, art.font, &words, position, ui::INK);
    } else if !session.world.state.player.is_alive() {
        let words = "You fell. Rewind, or wait to wake up at home.";
        frame.fill_rect(frame.visible(), DEATH_VEIL);
        ui::banner(frame, art.font, words, position, ui::ALERT);
    } else if message.ticks_left > 0 {
        let color = ui::INK.faded(f64::from(message.ticks_left) / FADE_TICKS);
        ui::banner(frame, art.font, &message.text, position, color);
    }
}
