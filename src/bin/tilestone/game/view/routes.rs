//! The routes that F3 shows: how the player can get to the cursor and to the finish.

use tilestone::nav::{Outcome, Pathfinder, Route};
use tilestone::{Color, DVec2, Frame, Rect};

use super::look::{ALERT, GOLD};
use crate::game::sim::World;

const TICKS_BETWEEN_SEARCHES: u32 = 20;
/// It fits in a frame or two.
const BUDGET: u32 = 60_000;
const TO_CURSOR: Color = Color::rgb(120, 255, 120);

pub struct Routes {
    finder: Pathfinder,
    ticks: u32,
    /// Each with its colour if it arrives.
    found: Vec<(Route, Color)>,
}

impl Default for Routes {
    fn default() -> Self {
        Self {
            finder: Pathfinder::new().budget(BUDGET),
            ticks: 0,
            found: Vec::new(),
        }
    }
}

impl Routes {
    pub fn update(&mut self, world: &World, cursor: Option<DVec2>) {
        let is_due = self.ticks.is_multiple_of(TICKS_BETWEEN_SEARCHES);
        self.ticks = self.ticks.wrapping_add(1);
        if !is_due {
            return;
        }
        let map = world.map_with_tracks();
        let pointed_at = cursor.map(|point| Rect::from_center(point, map.tile_size()));
        self.found.clear();
        for (goal, color) in [(pointed_at, TO_CURSOR), (world.finish(), GOLD)] {
            if let Some(goal) = goal {
                let route = world.route_on_foot(&mut self.finder, &map, goal);
                self.found.push((route, color));
            }
        }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, width: f64) {
        for (route, color) in &self.found {
            let color = match route.outcome() {
                Outcome::Unreachable => ALERT,
                _ => *color,
            };
            for &[from, to] in route.points().array_windows() {
                frame.stroke_line(from, to, width, color);
            }
        }
    }
}
