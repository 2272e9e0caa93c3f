//! F3: frame time, draw calls and collision boxes.

use std::time::Instant;

use super::Art;
use super::ui::{self, LEFT, Screen};
use crate::game::sim::World;
use tilestone::physics::{Shape, Surface};
use tilestone::{Color, Frame, Rect, vec2};

/// Colliders are outlined this far around the player.
const REACH: f64 = 200.0;

pub struct DebugView {
    last_frame: Instant,
    /// Smoothed, in milliseconds.
    frame_time: f64,
}

impl Default for DebugView {
    fn default() -> Self {
        Self {
            last_frame: Instant::now(),
            frame_time: 1000.0 / 60.0,
        }
    }
}

impl DebugView {
    pub fn draw(&mut self, frame: &mut Frame<'_>, art: &Art, screen: Screen, world: &World) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        self.frame_time += (elapsed.as_secs_f64() * 1000.0 - self.frame_time) * 0.1;

        let (state, width) = (&world.state, frame.visible().size.x / frame.pixel_size().x);
        let player = state.player.body.obj.rect_at(frame.alpha());
        for collider in world
            .map
            .colliders_in(player.grown(REACH * world.map.tile_size().x / 16.0))
        {
            let color = if collider.surface() == Surface::Solid {
                Color::rgba(255, 255, 255, 90)
            } else {
                Color::rgb(90, 220, 255)
            };
            frame.stroke_polygon(collider.points(), width, color);
        }
        let shapes = state
            .creatures
            .iter()
            .map(|creature| creature.shape(&world.rules));
        for shape in shapes.chain(state.player.blade().map(Shape::from)) {
            match shape {
                Shape::Circle(circle) => frame.stroke_circle(circle, width, ui::ALERT),
                Shape::RotatedRect(blade) => {
                    frame.stroke_polygon(&blade.corners(), width, ui::ALERT)
                }
                other => frame.stroke_rect(other.bounds(), width, ui::ALERT),
            }
        }
        state.lifts.iter().for_each(|lift| {
            frame.stroke_rect(lift.platform.rect_at(frame.alpha()), width, ui::GOLD)
        });
        frame.stroke_rect(player, 2.0 * width, Color::rgb(120, 255, 120));

        let (stats, cell) = (frame.last_stats(), world.map.cell_at(player.center()));
        let lines = format!(
            "{:.1} ms a frame\n{} draw calls, {} quads\n{} cells uploaded\nat {:.2}, {:.2}\nin cell {}, {}",
            self.frame_time,
            stats.draw_calls,
            stats.quads,
            stats.cells_uploaded,
            player.left(),
            player.top(),
            cell.x,
            cell.y
        );
        frame.with_screen(screen.scale, |frame| {
            ui::panel(frame, Rect::new(8.0, 66.0, 150.0, 58.0));
            frame.draw_text(ui::text(art.font, &lines, vec2(12.0, 70.0), LEFT).color(ui::INK));
        });
    }
}
