//! What shows while a world is made or opened.

use tilestone::{DVec2, Frame, Task, vec2};

use super::session::Session;
use super::view::ui::{self, CENTER, Screen};
use super::view::{Art, draw_title_backdrop};

const BAR_SIZE: DVec2 = vec2(180.0, 5.0);
/// How far the top of the logo is above the middle of the bar.
const LOGO_RISE: f64 = 56.0;

pub fn draw(frame: &mut Frame<'_>, task: &Task<Session>, art: &Art, screen: Screen) {
    draw_title_backdrop(frame, art, screen);
    frame.with_screen(screen.scale, |frame| {
        let bar = screen.centered(BAR_SIZE);
        art.draw_logo(frame, bar.center().map(f64::floor), LOGO_RISE);
        ui::bar(frame, bar, task.progress(), ui::GOLD);
        let below = bar.center() + vec2(0.0, 9.0);
        let caption = ui::text(art.font, "Laying the stones…", below, CENTER);
        ui::shadowed(frame, caption, ui::INK);
    });
}
