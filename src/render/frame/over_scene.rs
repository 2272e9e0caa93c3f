//! What goes over the scene: the interface, and the cover between two scenes.

use std::mem;

use super::Frame;
use crate::base::{Color, DVec2, Direction, Rect};
use crate::camera::{Cover, Transition};
use crate::object::Filter;
use crate::physics::Circle;
use crate::render::Paint;

impl Frame<'_> {
    /// Draws the [panels](crate::ui) of the last tick now, so that what follows goes over them.
    /// Otherwise they are drawn last.
    pub fn draw_ui(&mut self) {
        for group in mem::take(&mut self.interface) {
            let mut view = self.camera.window_view();
            view.scale *= group.scale;
            self.with_view(view, |frame| {
                frame.with_scissor(group.clip, |frame| {
                    for paint in &group.paints {
                        frame.paint(paint);
                    }
                });
            });
        }
    }

    fn paint(&mut self, paint: &Paint) {
        match *paint {
            Paint::Box {
                area,
                radius,
                fill,
                outline_width,
                outline,
            } => {
                let area =
                    Rect::from_corners(self.snapped(area.position), self.snapped(area.max()));
                // A square box on whole pixels has no edge to smooth.
                self.with_edges(radius > 0.0, |frame| {
                    if fill.a > 0 {
                        frame.fill_rounded_rect(area, radius, fill);
                    }
                    if outline.a > 0 {
                        frame.stroke_rounded_rect(area, radius, outline_width, outline);
                    }
                });
            }
            Paint::NineSlice(slice, area) => self.draw_nine_slice(slice, area),
            Paint::Sprite(sprite) => self.draw_sprite(sprite),
            Paint::Text(ref look, ref spans) => self.draw_text(look.with_spans(spans)),
            Paint::Triangles(texture, ref vertices) => {
                self.draw_triangles(Some(texture), Filter::Linear, vertices);
            }
        }
    }

    /// Covers the window and its interface as far as `transition` has got. Call it last.
    pub fn draw_transition<T>(&mut self, transition: &Transition<T>) {
        let covered = transition.covered_at(self.alpha);
        if covered == 0.0 {
            return;
        }
        self.draw_ui();
        self.with_window(self.camera, |frame| {
            let window = frame.visible();
            let color = transition.color;
            match transition.cover {
                Cover::Fade => frame.fill_rect(window, color.faded(covered)),
                Cover::Wipe(direction) => {
                    let side = if transition.is_covering() { -1.0 } else { 1.0 };
                    let crossing = unit_vector(direction).component_mul(&window.size);
                    frame.fill_rect(window.shifted(crossing * side * (1.0 - covered)), color);
                }
                Cover::Iris => frame.draw_iris(covered, color),
            }
        });
    }

    fn draw_iris(&mut self, covered: f64, color: Color) {
        let window = self.visible();
        let to_corner = window.size.norm() / 2.0;
        // The ring reaches well past the corners, so that only its inner edge shows.
        let ring = Circle::new(window.center(), 2.0 * to_corner);
        let width = to_corner * (1.0 + covered);
        self.with_smooth_edges(|frame| frame.stroke_circle(ring, width, color));
    }
}

fn unit_vector(direction: Direction) -> DVec2 {
    match direction {
        Direction::Left => -DVec2::x(),
        Direction::Right => DVec2::x(),
        Direction::Up => -DVec2::y(),
        Direction::Down => DVec2::y(),
    }
}
