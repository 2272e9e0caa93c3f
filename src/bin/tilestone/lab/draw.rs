//! The colours and marks that the lab's pages share.

use tilestone::physics::{Circle, Shape};
use tilestone::{Color, DVec2, Frame, Text, vec2};

pub(super) const BACKGROUND: Color = Color::rgb(24, 26, 40);
pub(super) const DIM: Color = Color::rgb(150, 157, 186);
pub(super) const APART: Color = Color::rgb(88, 214, 176);
pub(super) const OVERLAPPING: Color = Color::rgb(255, 104, 112);
pub(super) const EXPLAIN: Color = Color::rgb(255, 210, 96);

pub(super) const LINE_WIDTH: f64 = 1.5;
// These are anchors for text.
pub(super) const TOP_CENTER: DVec2 = vec2(0.5, 0.0);
pub(super) const MIDDLE: DVec2 = vec2(0.5, 0.5);

pub(super) fn outcome_color(is_overlapping: bool) -> Color {
    if is_overlapping { OVERLAPPING } else { APART }
}

/// Small text around a point.
pub(super) fn label(frame: &mut Frame<'_>, words: &str, center: DVec2, color: Color) {
    let text = Text::new(words, center).size(14.0).anchor(MIDDLE);
    frame.draw_text(text.color(color));
}

/// A line with a dot at each end.
pub(super) fn segment(frame: &mut Frame<'_>, from: DVec2, to: DVec2, color: Color) {
    frame.stroke_line(from, to, LINE_WIDTH, color);
    for end in [from, to] {
        frame.fill_circle(Circle::new(end, 4.0), color);
    }
}

/// A faint line, for the way that something would go if nothing stopped it.
pub(super) fn guide(frame: &mut Frame<'_>, from: DVec2, to: DVec2) {
    frame.stroke_line(from, to, LINE_WIDTH / 2.0, DIM.faded(0.6));
}

pub(super) fn arrow(frame: &mut Frame<'_>, from: DVec2, to: DVec2, color: Color) {
    frame.stroke_line(from, to, LINE_WIDTH, color);
    if let Some(back) = (from - to).try_normalize(0.0) {
        let tip = to - back * 2.0;
        let base = to + back * 10.0;
        let aside = vec2(back.y, -back.x) * 5.0;
        frame.fill_polygon(&[tip, base + aside, base - aside], color);
    }
}

/// A convex shape's outline, filled as much as `opacity` says.
pub(super) fn shape(frame: &mut Frame<'_>, shape: &Shape, color: Color, opacity: f64) {
    let fill = color.faded(opacity);
    match shape {
        Shape::Circle(circle) => {
            frame.fill_circle(*circle, fill);
            frame.stroke_circle(*circle, LINE_WIDTH, color);
        }
        Shape::RotatedRect(rect) => polygon(frame, &rect.corners(), fill, color),
        Shape::Polygon(outline) => polygon(frame, outline.points(), fill, color),
        other => polygon(frame, &other.bounds().corners(), fill, color),
    }
}

fn polygon(frame: &mut Frame<'_>, corners: &[DVec2], fill: Color, stroke: Color) {
    frame.fill_polygon(corners, fill);
    frame.stroke_polygon(corners, LINE_WIDTH, stroke);
}
