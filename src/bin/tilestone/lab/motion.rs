//! How the pages on movement explain themselves. Their pieces are a mover, its target, and
//! obstacles.

use tilestone::physics::{self, Hit, Placement, Response, Shape};
use tilestone::{Color, DVec2, Frame, Rect, vec2};

use super::draw::{self, APART, DIM, EXPLAIN, LINE_WIDTH, OVERLAPPING, outcome_color};
use super::piece::Piece;

pub(super) fn placement(frame: &mut Frame<'_>, pieces: &[Piece], _cursor: DVec2) -> String {
    let [mover, target, obstacles @ ..] = pieces else {
        return String::new();
    };
    let start = mover.bounds();
    let goal = target.bounds();
    let walls: Vec<Rect> = obstacles.iter().map(Piece::bounds).collect();
    let shift = goal.center() - start.center();
    let placement = physics::place_aabb(start, shift, &walls, Response::Slide);

    for obstacle in obstacles {
        obstacle.draw(frame, DIM);
    }
    mover.draw(frame, outcome_color(placement.started_inside));
    draw::shape(frame, &goal.into(), DIM, 0.0);
    draw::guide(frame, start.center(), goal.center());
    draw::label(frame, "box", start.center(), Color::WHITE);
    draw::label(frame, "target", goal.center(), DIM);
    draw_path(frame, start, &placement);

    let contacts = placement.steps().len();
    let end = placement.position;
    format!(
        "{contacts} contacts; the box ends at ({:.1}, {:.1})",
        end.x, end.y
    )
}

/// Draws the box at each contact, with its number and its normal, and then where it ends.
fn draw_path(frame: &mut Frame<'_>, start: Rect, placement: &Placement) {
    let box_at = |position: DVec2| Rect { position, ..start };
    let mut previous = start.center();
    for (index, step) in placement.steps().iter().enumerate() {
        let stop = box_at(step.position);
        let center = stop.center();
        draw::shape(frame, &stop.into(), EXPLAIN, 0.08);
        frame.stroke_line(previous, center, LINE_WIDTH, EXPLAIN);
        draw::arrow(frame, center, center + step.normal * 55.0, Color::WHITE);
        let number = (index + 1).to_string();
        draw::label(frame, &number, stop.position + vec2(11.0, 12.0), EXPLAIN);
        previous = center;
    }
    let end = box_at(placement.position);
    draw::shape(frame, &end.into(), APART, 0.5);
    draw::arrow(frame, previous, end.center(), EXPLAIN);
}

pub(super) fn sweep(frame: &mut Frame<'_>, pieces: &[Piece], _cursor: DVec2) -> String {
    let [mover, target, obstacles @ ..] = pieces else {
        return String::new();
    };
    let shape = mover.shape();
    let start = mover.center;
    let shift = target.center - start;
    let impact = first_impact(&shape, shift, obstacles);

    mover.draw(frame, APART);
    target.draw(frame, DIM);
    for (index, obstacle) in obstacles.iter().enumerate() {
        let is_hit = impact.is_some_and(|impact| impact.obstacle == index);
        obstacle.draw(frame, if is_hit { OVERLAPPING } else { DIM });
    }
    draw::label(frame, "target", target.center + vec2(0.0, 26.0), DIM);
    draw::guide(frame, start, start + shift);

    let travelled = shift * impact.map_or(1.0, |impact| impact.hit.time);
    let end = start + travelled;
    draw::shape(frame, &shape.shifted(travelled), EXPLAIN, 0.15);
    draw::arrow(frame, start, end, EXPLAIN);
    let Some(Impact { hit, .. }) = impact else {
        return "Nothing is in the way".to_owned();
    };
    draw::arrow(frame, end, end + hit.normal * 70.0, Color::WHITE);
    format!(
        "Impact at time {:.3}, normal ({:.2}, {:.2})",
        hit.time, hit.normal.x, hit.normal.y
    )
}

#[derive(Clone, Copy)]
struct Impact {
    obstacle: usize,
    hit: Hit,
}

fn first_impact(mover: &Shape, shift: DVec2, obstacles: &[Piece]) -> Option<Impact> {
    let impacts = obstacles
        .iter()
        .enumerate()
        .filter_map(|(obstacle, piece)| {
            let hit = mover.sweep(shift, &piece.shape())?;
            Some(Impact { obstacle, hit })
        });
    impacts.min_by(|a, b| a.hit.time.total_cmp(&b.hit.time))
}
