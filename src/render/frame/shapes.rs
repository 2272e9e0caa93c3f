//! Lines, rectangles, circles and polygons. They share the sprites' batch.

use std::f64::consts::TAU;

use super::Frame;
use crate::base::{Color, DVec2, Rect, vec2};
use crate::object::Particles;
use crate::physics::Circle;

/// A quarter of a circle has at most this many sides.
const MAX_SIDES_A_QUARTER: u32 = 128;

impl Frame<'_> {
    /// Draws a line `width` wide, with square ends at its two points.
    pub fn stroke_line(&mut self, from: DVec2, to: DVec2, width: f64, color: Color) {
        if let Some(along) = (to - from).try_normalize(0.0) {
            let side = vec2(-along.y, along.x) * (width / 2.0);
            self.fill_polygon(&[from - side, to - side, to + side, from + side], color);
        }
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, rect: Rect, color: Color) {
        let one_pixel = 1.0 / self.canvas.scope.view.scale;
        let limit = self.visible().grown(one_pixel);
        match rect.intersection(limit) {
            Some(clipped) if self.is_smooth() => self.fill_smoothly(&clipped.corners(), color),
            Some(clipped) => self.fill_quad(clipped.corners(), [color; 2]),
            None => {}
        }
    }

    /// Fills a rectangle whose corners are quarters of a circle.
    pub fn fill_rounded_rect(&mut self, rect: Rect, radius: f64, color: Color) {
        if rect.size.min() > 0.0 {
            let outline = self.rounded(rect, radius).outline(0.0);
            self.fill_polygon(&outline, color);
        }
    }

    /// Outlines such a rectangle with a line `width` wide that lies inside it.
    pub fn stroke_rounded_rect(&mut self, rect: Rect, radius: f64, width: f64, color: Color) {
        if rect.size.min() > 0.0 {
            let shape = self.rounded(rect, radius);
            let width = width.min(rect.size.min() / 2.0);
            self.stroke_inside(|outset| shape.outline(outset), width, color);
        }
    }

    /// Fills a rectangle with a colour that changes from its top to its bottom.
    pub fn fill_gradient(&mut self, rect: Rect, top: Color, bottom: Color) {
        self.fill_quad(rect.corners(), [top, bottom]);
    }

    /// Outlines a rectangle with a line `width` wide that lies inside it.
    pub fn stroke_rect(&mut self, rect: Rect, width: f64, color: Color) {
        if self.is_smooth() {
            return self.stroke_rounded_rect(rect, 0.0, width, color);
        }
        let width = width.min(rect.size.min() / 2.0);
        let inner = rect.grown(-width);
        let top = Rect::from_corners(rect.position, vec2(rect.right(), inner.top()));
        let bottom = Rect::from_corners(vec2(rect.left(), inner.bottom()), rect.max());
        let left = Rect::from_corners(
            vec2(rect.left(), inner.top()),
            vec2(inner.left(), inner.bottom()),
        );
        let right = Rect::from_corners(
            vec2(inner.right(), inner.top()),
            vec2(rect.right(), inner.bottom()),
        );
        for side in [top, bottom, left, right] {
            self.fill_rect(side, color);
        }
    }

    /// Fills a circle.
    pub fn fill_circle(&mut self, circle: Circle, color: Color) {
        self.stroke_circle(circle, circle.radius, color);
    }

    /// Outlines a circle with a line `width` wide that lies inside it.
    pub fn stroke_circle(&mut self, circle: Circle, width: f64, color: Color) {
        let Circle { center, radius } = circle;
        if self.is_smooth() {
            let square = Rect::from_center(center, DVec2::repeat(2.0 * radius));
            if width >= radius {
                return self.fill_rounded_rect(square, radius, color);
            }
            return self.stroke_rounded_rect(square, radius, width, color);
        }
        let sides = circle_sides(radius * self.canvas.scope.view.scale);
        let inner = (radius - width).max(0.0);
        let spoke = |side: u32| {
            let (sin, cos) = (TAU * f64::from(side % sides) / f64::from(sides)).sin_cos();
            vec2(cos, sin)
        };
        for side in 0..sides {
            let from = spoke(side);
            let to = spoke(side + 1);
            let offsets = [from * radius, to * radius, to * inner, from * inner];
            self.fill_quad(offsets.map(|offset| center + offset), [color; 2]);
        }
    }

    /// Fills a convex polygon.
    pub fn fill_polygon(&mut self, points: &[DVec2], color: Color) {
        if self.is_smooth() {
            self.fill_smoothly(points, color);
        } else {
            self.fill_fan(points, color);
        }
    }

    pub(super) fn fill_fan(&mut self, points: &[DVec2], color: Color) {
        // Each quad is two triangles of a fan around the first point.
        for index in (2..points.len()).step_by(2) {
            let last = points[(index + 1).min(points.len() - 1)];
            let corners = [points[0], points[index - 1], points[index], last];
            self.fill_quad(corners, [color; 2]);
        }
    }

    /// Outlines a polygon with lines `width` wide.
    pub fn stroke_polygon(&mut self, points: &[DVec2], width: f64, color: Color) {
        for (index, &from) in points.iter().enumerate() {
            let to = points[(index + 1) % points.len()];
            self.stroke_line(from, to, width, color);
        }
    }

    /// Draws particles between their last two positions.
    pub fn draw_particles(&mut self, particles: &Particles) {
        for (square, color) in particles.iter(self.alpha()) {
            self.fill_rect(square, color);
        }
    }

    fn is_smooth(&self) -> bool {
        self.canvas.scope.has_smooth_edges
    }

    fn rounded(&self, rect: Rect, radius: f64) -> RoundedRect {
        let radius = radius.min(rect.size.min() / 2.0).max(0.0);
        RoundedRect {
            rect,
            radius,
            sides_a_corner: circle_sides(radius * self.canvas.scope.view.scale) / 4,
        }
    }

    pub(super) fn fill_quad(&mut self, corners: [DVec2; 4], colors: [Color; 2]) {
        let white = &self.painters.textures.white;
        self.canvas.fill_quad(white, corners, colors);
    }
}

struct RoundedRect {
    rect: Rect,
    radius: f64,
    /// 0 for square corners.
    sides_a_corner: u32,
}

impl RoundedRect {
    /// Its outline, moved outward by `outset`. It always has the same number of points.
    fn outline(&self, outset: f64) -> Vec<DVec2> {
        let rect = self.rect.grown(outset.max(-self.rect.size.min() / 2.0));
        if self.sides_a_corner == 0 {
            return rect.corners().to_vec();
        }
        let radius = (self.radius + outset).max(0.0);
        let mut points = Vec::new();
        // The top-left corner's arc starts at half a turn.
        for (quarter, center) in (2..).zip(rect.grown(-radius).corners()) {
            for side in 0..=self.sides_a_corner {
                let quarters =
                    f64::from(quarter) + f64::from(side) / f64::from(self.sides_a_corner);
                let (sin, cos) = (quarters * TAU / 4.0).sin_cos();
                points.push(center + vec2(cos, sin) * radius);
            }
        }
        points
    }
}

/// Enough sides to stay within a tenth of a pixel of the true circle, and none for a bad radius.
fn circle_sides(radius_pixels: f64) -> u32 {
    let sides_a_quarter = (radius_pixels.sqrt() * 2.0).ceil() as u32;
    sides_a_quarter.min(MAX_SIDES_A_QUARTER) * 4
}
