//! Hearts and fuel, at the top right.

use tilestone::{Color, DVec2, Frame, Rect, Sprite, vec2};

use super::MARGIN;
use crate::game::sim::{MAX_HEALTH, Player};
use crate::game::view::Art;
use crate::game::view::ui::{self, LINE_HEIGHT, RIGHT, Screen};

const HEARTS: u32 = 5;
const HEART_WIDTH: f64 = 11.0;
const HEART_HEIGHT: f64 = 10.0;
/// From one heart to the next.
const HEART_PITCH: f64 = HEART_WIDTH + 1.0;
const FUEL: Color = Color::rgb(255, 170, 60);
const FUEL_TOP: f64 = MARGIN + HEART_HEIGHT + 2.0;
pub(super) const BOTTOM: f64 = FUEL_TOP + LINE_HEIGHT + 1.0;

pub(super) fn draw(frame: &mut Frame<'_>, art: &Art, screen: Screen, player: &Player) {
    let right = screen.size.x - MARGIN;
    let left = right - f64::from(HEARTS) * HEART_PITCH + 1.0;
    let full_hearts = f64::from(player.health * HEARTS) / f64::from(MAX_HEALTH);
    for heart in 0..HEARTS {
        let corner = vec2(left + f64::from(heart) * HEART_PITCH, MARGIN);
        let share = (full_hearts - f64::from(heart)).clamp(0.0, 1.0);
        draw_heart(frame, art, corner, share);
    }
    if player.body.free_flight {
        let text = ui::text(art.font, "Free flight", vec2(right, FUEL_TOP), RIGHT);
        ui::shadowed(frame, text, ui::GOLD);
    } else {
        let icon = Sprite::new(art.fuel, vec2(left + 1.0, FUEL_TOP));
        frame.draw_sprite(icon.size(vec2(9.0, 10.0)));
        let gauge = Rect::new(left + 13.0, FUEL_TOP + 4.0, right - left - 14.0, 3.0);
        ui::bar(frame, gauge, player.fuel, FUEL);
    }
}

/// The heart is filled from the left by `share`, in whole pixels.
fn draw_heart(frame: &mut Frame<'_>, art: &Art, corner: DVec2, share: f64) {
    let empty = Sprite::new(art.empty_heart, corner);
    frame.draw_sprite(empty.size(vec2(HEART_WIDTH, HEART_HEIGHT)));

    let width = (share * HEART_WIDTH).ceil();
    let picture = frame.resources()[art.heart].size();
    let source = Rect::new(0.0, 0.0, picture.x * width / HEART_WIDTH, picture.y);
    let filled = Sprite::new(art.heart, corner).source(source);
    frame.draw_sprite(filled.size(vec2(width, HEART_HEIGHT)));
}
