//! The lab's pages: what lies on each, and how it explains itself.

use super::piece::{Form, MASK_SCALE, Piece, draw_shape, fill_pixels, is_set};
use super::{APART, DIM, EXPLAIN, LINE, OVERLAPPING, label, picker};
use tilestone::physics::{self, Circle, Mask, Polygon, Response, Shape};
use tilestone::{Color, DVec2, Frame, Rect, ResourceManager, Result, Texture2D, vec2};

/// Draws the pieces and the reasons, and gives the verdict.
type Explain = fn(&mut Frame<'_>, &[Piece], DVec2) -> String;

pub(super) struct Page {
    pub title: &'static str,
    pub summary: &'static str,
    pub pieces: Vec<Piece>,
    at_first: Vec<Piece>,
    pub explain: Explain,
}

impl Page {
    pub fn reset(&mut self) {
        self.pieces.clone_from(&self.at_first);
    }
}

pub(super) fn all(resources: &mut ResourceManager) -> Result<Vec<Page>> {
    let mut picture =
        |name: &str| resources.load::<Texture2D>(format!("assets/textures/{name}.png"));
    let (crown, logo, sun, pine) = (
        picture("oak_crown")?,
        picture("ui/logo")?,
        picture("sky/sun")?,
        picture("pine_crown")?,
    );
    let mask = |texture: tilestone::Handle<Texture2D>, size: DVec2| {
        Form::Mask(
            resources[texture]
                .image()
                .map_or(Mask::from_fn(1, 1, |_, _| true), |image| {
                    Mask::from_image(image, 128)
                })
                .scaled(size),
        )
    };
    let rect =
        |x: f64, y: f64, width: f64, height: f64| Piece::new(Form::Rect(vec2(width, height)), x, y);
    let circle = |x: f64, y: f64, radius: f64| Piece::new(Form::Circle(radius), x, y);
    let plank = |x: f64, y: f64, width: f64, height: f64, angle: f64| {
        Piece::new(Form::RotatedRect(vec2(width, height)), x, y).turned(angle)
    };
    let pentagon = Polygon::new(
        [
            (0.0, -70.0),
            (75.0, -15.0),
            (45.0, 60.0),
            (-50.0, 55.0),
            (-70.0, -25.0),
        ]
        .map(|(x, y)| vec2(x, y)),
    )?;
    let page = |title, summary, pieces: Vec<Piece>, explain: Explain| Page {
        title,
        summary,
        at_first: pieces.clone(),
        pieces,
        explain,
    };
    Ok(vec![
        page(
            "Place a box",
            "place_aabb moves the box toward its target: it stops flush at each contact, and slides on with what is left.",
            vec![
                rect(170.0, 160.0, 60.0, 60.0),
                rect(850.0, 440.0, 60.0, 60.0),
                rect(430.0, 320.0, 520.0, 24.0),
                rect(800.0, 300.0, 24.0, 360.0),
            ],
            placement,
        ),
        page(
            "Rect, rect",
            "is_colliding_aabb: they overlap on both axes. Touching is not overlapping.",
            vec![
                rect(300.0, 260.0, 220.0, 140.0),
                rect(650.0, 300.0, 180.0, 200.0),
            ],
            rects,
        ),
        page(
            "Circle, circle",
            "is_colliding_circles: the centres are nearer than the sum of the radii.",
            vec![circle(330.0, 270.0, 100.0), circle(620.0, 300.0, 70.0)],
            circles,
        ),
        page(
            "Circle, rect",
            "is_colliding_circle_aabb: the rectangle's closest point lies within the radius.",
            vec![circle(300.0, 200.0, 80.0), rect(600.0, 320.0, 260.0, 160.0)],
            circle_and_rect,
        ),
        page(
            "Circle, rotated",
            "is_colliding_circle_rotated_rect: turn the centre into the rectangle's frame (grey), then test as for an upright one.",
            vec![
                circle(640.0, 190.0, 60.0),
                plank(440.0, 300.0, 300.0, 110.0, 0.5),
            ],
            circle_and_rotated,
        ),
        page(
            "Pixel, pixel",
            "is_colliding_masks: bounds first, then only their intersection, 64 pixels at a time.",
            vec![
                Piece::new(mask(crown, vec2(80.0, 64.0)), 360.0, 270.0),
                Piece::new(mask(pine, vec2(48.0, 80.0)), 590.0, 290.0),
            ],
            masks,
        ),
        page(
            "Sweeps",
            "Shape::sweep gives the time of impact and the normal, however thin the obstacle is.",
            vec![
                plank(120.0, 170.0, 90.0, 50.0, 0.3),
                circle(880.0, 400.0, 12.0),
                Piece::new(Form::Polygon(pentagon), 560.0, 350.0),
                plank(380.0, 420.0, 4.0, 130.0, 0.4),
                circle(740.0, 170.0, 55.0),
            ],
            sweeps,
        ),
        page(
            "Colour picker",
            "Frame::read_pixels reads any rectangle of a frame or target as straight RGBA bytes.",
            vec![
                Piece::new(Form::Picture(crown, vec2(320.0, 256.0)), 220.0, 330.0),
                Piece::new(Form::Picture(logo, vec2(600.0, 108.0)), 380.0, 140.0),
                Piece::new(Form::Picture(sun, vec2(192.0, 192.0)), 520.0, 340.0),
            ],
            picker::explain,
        ),
    ])
}

fn dot(frame: &mut Frame<'_>, at: DVec2, color: Color) {
    frame.fill_circle(Circle::new(at, 4.0), color);
}

fn arrow(frame: &mut Frame<'_>, from: DVec2, to: DVec2, color: Color) {
    frame.stroke_line(from, to, LINE, color);
    if let Some(back) = (from - to).try_normalize(0.0) {
        let side = vec2(back.y, -back.x) * 5.0;
        frame.fill_polygon(
            &[
                to - back * 2.0,
                to + back * 10.0 + side,
                to + back * 10.0 - side,
            ],
            color,
        );
    }
}

/// Draws two pieces in the colour of the outcome, with the normal and depth if they overlap.
fn pair(frame: &mut Frame<'_>, pieces: &[Piece], is_colliding: bool, reason: String) -> String {
    pieces
        .iter()
        .for_each(|piece| piece.draw(frame, if is_colliding { OVERLAPPING } else { APART }));
    let shape = pieces[0].shape();
    let Some(contact) = shape
        .contact(&pieces[1].shape())
        .filter(|_| pieces[0].mask().is_none())
    else {
        return format!(
            "{}: {reason}",
            if is_colliding { "Overlapping" } else { "Apart" }
        );
    };
    let way_out = contact.normal * contact.depth;
    draw_shape(frame, &shape.shifted(way_out), APART.faded(0.5), 0.0);
    arrow(
        frame,
        pieces[0].center,
        pieces[0].center + way_out,
        Color::WHITE,
    );
    format!(
        "Overlapping: {reason}. Normal ({:.2}, {:.2}), depth {:.1}",
        contact.normal.x + 0.0,
        contact.normal.y + 0.0,
        contact.depth
    )
}

fn as_circle(piece: &Piece) -> Circle {
    Circle::new(piece.center, piece.shape().bounds().size.x / 2.0)
}

fn placement(frame: &mut Frame<'_>, pieces: &[Piece], _: DVec2) -> String {
    let rects: Vec<Rect> = pieces.iter().map(|piece| piece.shape().bounds()).collect();
    let (start, target, walls) = (rects[0], rects[1], &rects[2..]);
    let placed = physics::place_aabb(
        start,
        target.center() - start.center(),
        walls,
        Response::Slide,
    );
    pieces[2..].iter().for_each(|wall| wall.draw(frame, DIM));
    pieces[0].draw(
        frame,
        if placed.started_inside {
            OVERLAPPING
        } else {
            APART
        },
    );
    draw_shape(frame, &target.into(), DIM, 0.0);
    frame.stroke_line(start.center(), target.center(), LINE / 2.0, DIM.faded(0.6));
    label(frame, "box", start.center(), Color::WHITE);
    label(frame, "target", target.center(), DIM);

    let mut from = start;
    for (number, step) in (1..).zip(placed.steps()) {
        let at = Rect {
            position: step.position,
            ..start
        };
        draw_shape(frame, &at.into(), EXPLAIN, 0.08);
        frame.stroke_line(from.center(), at.center(), LINE, EXPLAIN);
        arrow(
            frame,
            at.center(),
            at.center() + step.normal * 55.0,
            Color::WHITE,
        );
        label(
            frame,
            &number.to_string(),
            at.position + vec2(11.0, 12.0),
            EXPLAIN,
        );
        from = at;
    }
    let end = Rect {
        position: placed.position,
        ..start
    };
    draw_shape(frame, &end.into(), APART, 0.5);
    arrow(frame, from.center(), end.center(), EXPLAIN);
    format!(
        "{} contacts; the box ends at ({:.1}, {:.1})",
        placed.steps().len(),
        end.left(),
        end.top()
    )
}

fn rects(frame: &mut Frame<'_>, pieces: &[Piece], _: DVec2) -> String {
    let (a, b) = (pieces[0].shape().bounds(), pieces[1].shape().bounds());
    let shared = [
        a.right().min(b.right()) - a.left().max(b.left()),
        a.bottom().min(b.bottom()) - a.top().max(b.top()),
    ];
    let [x, y] = shared.map(|length| {
        if length > 0.0 {
            format!("{length:.0} shared")
        } else {
            format!("a gap of {:.0}", length.abs())
        }
    });
    let verdict = pair(
        frame,
        pieces,
        physics::is_colliding_aabb(a, b),
        format!("{x} across, {y} down"),
    );
    a.intersection(b)
        .into_iter()
        .for_each(|shared| draw_shape(frame, &shared.into(), EXPLAIN, 0.35));
    verdict
}

fn circles(frame: &mut Frame<'_>, pieces: &[Piece], _: DVec2) -> String {
    let (a, b) = (as_circle(&pieces[0]), as_circle(&pieces[1]));
    let reason = format!(
        "distance {:.1}, radii {:.0}",
        (a.center - b.center).norm(),
        a.radius + b.radius
    );
    let verdict = pair(frame, pieces, physics::is_colliding_circles(a, b), reason);
    frame.stroke_line(a.center, b.center, LINE, EXPLAIN);
    [a, b]
        .iter()
        .for_each(|circle| dot(frame, circle.center, EXPLAIN));
    verdict
}

/// Marks the point of `shape` that is closest to the circle's centre, and says how far that is.
fn closest(frame: &mut Frame<'_>, circle: Circle, shape: &Shape, color: Color) -> String {
    let point = shape.closest_point(circle.center).unwrap_or(circle.center);
    frame.stroke_line(circle.center, point, LINE, color);
    [circle.center, point]
        .into_iter()
        .for_each(|end| dot(frame, end, color));
    format!(
        "the closest point is {:.1} away, radius {:.0}",
        (point - circle.center).norm(),
        circle.radius
    )
}

fn circle_and_rect(frame: &mut Frame<'_>, pieces: &[Piece], _: DVec2) -> String {
    let (circle, rect) = (as_circle(&pieces[0]), pieces[1].shape());
    let reason = closest(frame, circle, &rect, EXPLAIN);
    pair(
        frame,
        pieces,
        physics::is_colliding_circle_aabb(circle, rect.bounds()),
        reason,
    )
}

fn circle_and_rotated(frame: &mut Frame<'_>, pieces: &[Piece], _: DVec2) -> String {
    let (circle, Shape::RotatedRect(rect)) = (as_circle(&pieces[0]), pieces[1].shape()) else {
        return String::new();
    };
    let (upright, local) = (
        Rect::from_center(rect.center(), rect.size()).into(),
        Circle::new(rect.center() + rect.to_local(circle.center), circle.radius),
    );
    [&upright, &local.into()]
        .into_iter()
        .for_each(|shape| draw_shape(frame, shape, DIM.faded(0.7), 0.08));
    closest(frame, local, &upright, DIM);
    let reason = closest(frame, circle, &rect.into(), EXPLAIN);
    pair(
        frame,
        pieces,
        physics::is_colliding_circle_rotated_rect(circle, rect),
        reason,
    )
}

fn masks(frame: &mut Frame<'_>, pieces: &[Piece], _: DVec2) -> String {
    let Some(((a, a_corner), (b, b_corner))) = pieces[0].mask().zip(pieces[1].mask()) else {
        return String::new();
    };
    let shared = Rect {
        position: a_corner,
        size: a.size(),
    }
    .intersection(Rect {
        position: b_corner,
        size: b.size(),
    });
    let reason = shared.map_or("the bounds do not meet".to_owned(), |shared| {
        format!(
            "{} pixels shared in an intersection of {}x{}",
            a.overlap_area(a_corner, &b, b_corner),
            shared.size.x,
            shared.size.y
        )
    });
    let verdict = pair(
        frame,
        pieces,
        physics::is_colliding_masks(&a, a_corner, &b, b_corner),
        reason,
    );
    if let Some(shared) = shared {
        fill_pixels(frame, shared, EXPLAIN, |pixel| {
            is_set(&a, a_corner, pixel) && is_set(&b, b_corner, pixel)
        });
        frame.stroke_rect(
            Rect {
                position: shared.position * MASK_SCALE,
                size: shared.size * MASK_SCALE,
            },
            LINE,
            EXPLAIN,
        );
    }
    if let Some(first) = a.find_overlap(a_corner, &b, b_corner) {
        frame.stroke_circle(
            Circle::new(first.add_scalar(0.5) * MASK_SCALE, 9.0),
            LINE,
            Color::WHITE,
        );
    }
    verdict
}

fn sweeps(frame: &mut Frame<'_>, pieces: &[Piece], _: DVec2) -> String {
    let (mover, from, shift) = (
        pieces[0].shape(),
        pieces[0].center,
        pieces[1].center - pieces[0].center,
    );
    let hits = pieces
        .iter()
        .enumerate()
        .skip(2)
        .filter_map(|(index, piece)| Some((index, mover.sweep(shift, &piece.shape())?)));
    let first = hits.min_by(|a, b| a.1.time.total_cmp(&b.1.time));
    for (index, piece) in pieces.iter().enumerate() {
        piece.draw(
            frame,
            if first.is_some_and(|(hit, _)| hit == index) {
                OVERLAPPING
            } else if index == 0 {
                APART
            } else {
                DIM
            },
        );
    }
    label(frame, "target", pieces[1].center + vec2(0.0, 26.0), DIM);
    frame.stroke_line(from, from + shift, LINE / 2.0, DIM.faded(0.6));
    let travelled = shift * first.map_or(1.0, |(_, hit)| hit.time);
    draw_shape(frame, &mover.shifted(travelled), EXPLAIN, 0.15);
    arrow(frame, from, from + travelled, EXPLAIN);
    let Some((_, hit)) = first else {
        return "Nothing is in the way".to_owned();
    };
    arrow(
        frame,
        from + travelled,
        from + travelled + hit.normal * 70.0,
        Color::WHITE,
    );
    format!(
        "Impact at time {:.3}, normal ({:.2}, {:.2})",
        hit.time, hit.normal.x, hit.normal.y
    )
}
