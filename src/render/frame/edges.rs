//! Smooth edges: a band one pixel wide, in which a shape's colour fades to nothing.

use super::Frame;
use crate::base::{Color, DVec2, vec2};
use crate::render::TIE_BREAK;

/// The point of a sharp corner's band reaches at most this many times its width.
const MITER_LIMIT: f64 = 4.0;
/// Points that are nearer than this, in pixels, are one.
const SAME_POINT: f64 = 1e-3;

impl Frame<'_> {
    /// Fills a convex polygon.
    pub(super) fn fill_smoothly(&mut self, points: &[DVec2], color: Color) {
        let pixel = self.pixel();
        let is_same = |first: &DVec2, second: &DVec2| (first - second).norm() < SAME_POINT * pixel;
        let mut points = points.to_vec();
        points.dedup_by(|next, last| is_same(next, last));
        if points.len() > 1 && is_same(&points[0], &points[points.len() - 1]) {
            points.pop();
        }
        if points.len() < 3 {
            return;
        }
        let mut double_area = 0.0;
        let mut perimeter = 0.0;
        for (from, to) in sides_of(&points) {
            double_area += (from - points[0]).perp(&(to - points[0]));
            perimeter += (to - from).norm();
        }
        if double_area < 0.0 {
            points.reverse();
        }
        // What is thinner than a pixel is drawn a pixel wide, and fainter.
        let thickness = (double_area.abs() / perimeter).min(pixel);
        let color = color.faded(thickness / pixel);
        let inner = self.untied(grown(&points, -thickness / 2.0));
        let outer = self.untied(grown(&points, pixel - thickness / 2.0));
        self.fill_fan(&inner, color);
        self.fill_band(&outer, &inner, [Color::TRANSPARENT, color]);
    }

    /// Draws a line along the inside of a shape, whose `outline` can be had at any distance outside
    /// it.
    pub(super) fn stroke_inside(
        &mut self,
        outline: impl Fn(f64) -> Vec<DVec2>,
        width: f64,
        color: Color,
    ) {
        if width <= 0.0 {
            return;
        }
        if !self.canvas.scope.has_smooth_edges {
            return self.fill_band(&outline(0.0), &outline(-width), [color; 2]);
        }
        let pixel = self.pixel();
        let color = color.faded((width / pixel).min(1.0));
        let half_core = (width - pixel).max(0.0) / 2.0;
        let [outside, outer, inner, inside] =
            [half_core + pixel, half_core, -half_core, -half_core - pixel]
                .map(|from_middle| self.untied(outline(from_middle - width / 2.0)));
        self.fill_band(&outside, &outer, [Color::TRANSPARENT, color]);
        if half_core > 0.0 {
            self.fill_band(&outer, &inner, [color; 2]);
        }
        self.fill_band(&inner, &inside, [color, Color::TRANSPARENT]);
    }

    /// Fills between two outlines that have as many points, each in its own colour.
    fn fill_band(&mut self, outer: &[DVec2], inner: &[DVec2], colors: [Color; 2]) {
        for ((from, to), (inner_from, inner_to)) in sides_of(outer).zip(sides_of(inner)) {
            self.fill_quad([from, to, inner_to, inner_from], colors);
        }
    }

    /// The length of one of the target's pixels.
    fn pixel(&self) -> f64 {
        1.0 / self.canvas.scope.view.scale
    }

    /// Undoes the nudge that hard edges get, which would show here as a faint fringe.
    fn untied(&self, mut points: Vec<DVec2>) -> Vec<DVec2> {
        for point in &mut points {
            point.add_scalar_mut(-TIE_BREAK * self.pixel());
        }
        points
    }
}

fn sides_of(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    let next_points = points.iter().cycle().skip(1);
    points.iter().copied().zip(next_points.copied())
}

/// A clockwise polygon with each side moved outward by `distance`.
fn grown(points: &[DVec2], distance: f64) -> Vec<DVec2> {
    let normal_of = |(from, to): (DVec2, DVec2)| vec2(to.y - from.y, from.x - to.x).normalize();
    let mut before = normal_of((points[points.len() - 1], points[0]));
    let mut moved = Vec::with_capacity(points.len());
    for side in sides_of(points) {
        let after = normal_of(side);
        let miter = (before + after) / (1.0 + before.dot(&after)).max(f64::EPSILON);
        moved.push(side.0 + miter.cap_magnitude(MITER_LIMIT) * distance);
        before = after;
    }
    moved
}
