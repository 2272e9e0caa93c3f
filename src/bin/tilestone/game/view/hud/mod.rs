//! The hotbar, health, fuel, minimap and hints.

mod goal;
mod hints;
pub mod hotbar;
mod notices;
mod vitals;

use tilestone::{Context, DVec2, Frame, Rect, TICKS_PER_SECOND, vec2};

use super::items::SLOT_SIDE;
use super::ui::{self, LEFT, RIGHT, Screen};
use super::{Art, Feedback, world_map};
use crate::game::session::Session;
use crate::game::sim::World;
use hints::Hints;

/// The gap between the HUD and the edge of the screen.
const MARGIN: f64 = 6.0;
const MINIMAP_SIZE: DVec2 = vec2(84.0, 52.0);
/// A narrower screen has no room for the minimap or the goal.
const WIDTH_FOR_MINIMAP: f64 = 320.0;
/// The hints show for this long, and fade out at the end of it.
const HINT_TICKS: u32 = 15 * TICKS_PER_SECOND as u32;
const HINT_FADE_TICKS: f64 = 30.0;

#[derive(Default)]
pub struct Hud {
    hints: Hints,
    ticks: u32,
    craft_key: String,
}

impl Hud {
    pub fn update(&mut self, context: &Context, world: &World) {
        // The keys are looked up again once a second, since they can be rebound.
        if self.ticks.is_multiple_of(TICKS_PER_SECOND as u32) {
            self.hints = Hints::new(context, world);
            self.craft_key = ui::action_label(context, "craft").unwrap_or_default();
        }
        self.ticks = self.ticks.wrapping_add(1);
    }

    /// Stops showing the keys.
    pub fn dismiss_hints(&mut self) {
        self.ticks = self.ticks.max(HINT_TICKS);
    }

    pub fn draw(
        &self,
        frame: &mut Frame<'_>,
        art: &Art,
        screen: Screen,
        session: &Session,
        feedback: &Feedback,
    ) {
        let world = &session.world;
        if hotbar::is_shown(world) {
            hotbar::draw(frame, art, world);
        }
        vitals::draw(frame, art, screen, &world.state.player);
        if world.state.geography.is_some() && screen.size.x >= WIDTH_FOR_MINIMAP {
            draw_whereabouts(frame, art, screen, world);
            self.draw_goal(frame, art, screen, world);
        }
        notices::draw_gains(frame, art, screen, world, &feedback.gains);
        notices::draw_banner(frame, art, screen, session, &feedback.message);
        if self.ticks < HINT_TICKS {
            let opacity = f64::from(HINT_TICKS - self.ticks) / HINT_FADE_TICKS;
            self.hints.draw(frame, art, screen, opacity);
        }
    }

    fn draw_goal(&self, frame: &mut Frame<'_>, art: &Art, screen: Screen, world: &World) {
        let goal = goal::describe(world, &self.craft_key);
        let below_hotbar = vec2(MARGIN + 2.0, MARGIN + SLOT_SIDE + 4.0);
        let width = screen.size.x - MINIMAP_SIZE.x - 30.0;
        let text = ui::text(art.font, &goal, below_hotbar, LEFT).wrap(width);
        ui::plate(frame, text, ui::GOLD);
    }
}

/// The minimap, with the depth and the time under it.
fn draw_whereabouts(frame: &mut Frame<'_>, art: &Art, screen: Screen, world: &World) {
    let right = screen.size.x - MARGIN;
    let minimap = Rect {
        position: vec2(right - MINIMAP_SIZE.x - 1.0, vitals::BOTTOM + 3.0),
        size: MINIMAP_SIZE,
    };
    world_map::draw_minimap(frame, screen, world, minimap);
    let caption = depth_and_time(world);
    let below = vec2(right - 1.0, minimap.bottom() + 5.0);
    ui::plate(frame, ui::text(art.font, &caption, below, RIGHT), ui::INK);
}

/// The time to ten minutes, and how deep the player is when underground.
fn depth_and_time(world: &World) -> String {
    let hours = world.time_of_day() * 24.0;
    let minutes = (hours * 6.0) as u32 * 10;
    let time = format!("{}:{:02}", minutes / 60, minutes % 60);
    let row = world.map.cell_at(world.player_center()).y;
    match &world.state.geography {
        Some(geography) if row > geography.underground => {
            format!("{} deep  {time}", row - geography.start.y)
        }
        _ => time,
    }
}
