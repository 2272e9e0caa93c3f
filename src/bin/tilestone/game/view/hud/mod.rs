//! The hotbar, health, fuel, minimap and hints.

mod goal;
mod hints;
mod hotbar;
mod notices;
mod vitals;

use tilestone::ui::{Panel, action_label};
use tilestone::{Context, DVec2, Frame, Rect, Span, TICKS_PER_SECOND, vec2};

use super::look::{GOLD, Screen};
use super::{Art, Feedback, world_map};
use crate::game::session::Session;
use crate::game::sim::World;

/// The gap between the HUD and the edge of the screen.
const MARGIN: f64 = 7.0;
const BELOW_HOTBAR: DVec2 = vec2(0.0, 24.0);
const MINIMAP_SIZE: DVec2 = vec2(84.0, 52.0);
const MINIMAP_TOP: f64 = vitals::BOTTOM + 3.0;
/// A narrower screen has no room for the minimap or the goal.
const WIDTH_FOR_MINIMAP: f64 = 320.0;
/// The hints show for this long, and fade out at the end of it.
const HINT_TICKS: u32 = 15 * TICKS_PER_SECOND as u32;
const HINT_FADE_TICKS: f64 = 30.0;

#[derive(Default)]
pub struct Hud {
    ticks: u32,
}

impl Hud {
    /// Stops showing the keys.
    pub fn dismiss_hints(&mut self) {
        self.ticks = HINT_TICKS;
    }

    /// Adds the actions that the player chooses to `chosen`.
    pub fn show(
        &mut self,
        context: &mut Context,
        art: &Art,
        session: &Session,
        feedback: &Feedback,
        chosen: &mut Vec<String>,
    ) {
        let world = &session.world;
        // There is a hotbar only where the player can build.
        if world.blocks_layer().is_some() {
            hotbar::show(context, world, chosen);
        }
        vitals::show_fuel(context, art, world);
        if has_minimap(Screen::of(context), world) {
            let below_minimap = vec2(0.0, MINIMAP_TOP + MINIMAP_SIZE.y + 3.0 - MARGIN);
            let caption = Panel::plate(vec2(1.0, 0.0)).offset(below_minimap);
            caption.show(context, |ui| ui.label(depth_and_time(world)));
            show_goal(context, world);
        }
        notices::show_gains(context, world, &feedback.gains);
        notices::show_banner(context, session, &feedback.message);
        if self.ticks < HINT_TICKS {
            let opacity = f64::from(HINT_TICKS - self.ticks) / HINT_FADE_TICKS;
            hints::show(context, world, opacity);
            self.ticks += 1;
        }
    }

    /// Draws the parts that are no widgets.
    pub fn draw(frame: &mut Frame<'_>, art: &Art, screen: Screen, session: &Session) {
        let world = &session.world;
        notices::draw_veil(frame, session);
        vitals::draw_hearts(frame, art, screen, &world.state.player);
        if has_minimap(screen, world) {
            let left = screen.size.x - MARGIN - MINIMAP_SIZE.x - 1.0;
            let area = Rect {
                position: vec2(left, MINIMAP_TOP),
                size: MINIMAP_SIZE,
            };
            world_map::draw_minimap(frame, screen, world, area);
        }
    }
}

fn has_minimap(screen: Screen, world: &World) -> bool {
    world.state.geography.is_some() && screen.size.x >= WIDTH_FOR_MINIMAP
}

fn show_goal(context: &mut Context, world: &World) {
    let craft_key = action_label(context, "craft").unwrap_or_default();
    let goal = goal::describe(world, &craft_key);
    if !goal.is_empty() {
        let panel = Panel::plate(DVec2::zeros()).offset(BELOW_HOTBAR);
        panel.show(context, |ui| ui.spans(&[Span::new(goal).color(GOLD)]));
    }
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
