//! Smooth edges, nine-slices and triangles.

use std::f64::consts::PI;

use tilestone::physics::Circle;
use tilestone::{Color, Filter, Frame, Image, NineSlice, Rect, Vertex, vec2};

use crate::support::*;

fn coverage(picture: &Image) -> f64 {
    picture
        .pixels()
        .map(|pixel| f64::from(pixel.a) / 255.0)
        .sum()
}

type Drawing<'a> = &'a dyn Fn(&mut Frame);

#[test]
fn a_smooth_shape_covers_its_true_area_and_has_soft_pixels() {
    let circle = Circle::new(vec2(31.3, 32.2), 20.0);
    let card = Rect::new(5.5, 7.25, 50.0, 40.0);
    let triangle = [vec2(3.0, 3.0), vec2(10.0, 60.0), vec2(60.0, 3.0)];
    let shapes: [(Drawing, f64); 6] = [
        (&|frame| frame.fill_circle(circle, RED), PI * 400.0),
        (
            &|frame| frame.stroke_circle(circle, 3.0, RED),
            PI * (400.0 - 289.0),
        ),
        (
            &|frame| frame.fill_polygon(&triangle, RED),
            57.0 * 57.0 / 2.0,
        ),
        (
            &|frame| frame.stroke_line(vec2(2.0, 3.0), vec2(58.0, 36.0), 0.4, RED),
            65.0 * 0.4,
        ),
        (
            &|frame| frame.fill_rounded_rect(card, 10.0, RED),
            2000.0 - (4.0 - PI) * 100.0,
        ),
        (
            &|frame| frame.stroke_rect(card, 2.0, RED),
            2000.0 - 46.0 * 36.0,
        ),
    ];
    let mut studio = Studio::new();
    for (index, (draw, area)) in shapes.into_iter().enumerate() {
        let is_soft = |picture: &Image| picture.pixels().any(|pixel| (20..235).contains(&pixel.a));
        let smooth = studio.draw(64, 64, |frame| frame.with_smooth_edges(draw));
        assert!(
            (coverage(&smooth) / area - 1.0).abs() < 0.03,
            "{index}: {} for {area}",
            coverage(&smooth)
        );
        assert!(
            is_soft(&smooth) && !is_soft(&studio.draw(64, 64, draw)),
            "{index}"
        );
    }
    let on_pixels = studio.draw(4, 3, |frame| {
        frame.with_smooth_edges(|frame| frame.fill_rect(Rect::new(1.0, 1.0, 2.0, 2.0), RED));
    });
    assert_eq!(letters(&on_pixels), "..../.rr./.rr.");
}

#[test]
fn a_nine_slice_keeps_its_corners_and_shrinks_them_only_if_it_must() {
    let mut studio = Studio::new();
    let texture = studio.texture(Image::from_fn(3, 3, |x, y| {
        [RED, GREEN, BLUE][(x % 2 + y % 2) as usize]
    }));
    let slice = NineSlice::new(texture, 1.0);
    let mut drawn =
        |slice, area| letters(&studio.draw(6, 4, |frame| frame.draw_nine_slice(slice, area)));
    assert_eq!(
        drawn(slice, Rect::new(0.3, 0.0, 4.9, 4.0)),
        "rgggr./gbbbg./gbbbg./rgggr."
    );
    assert_eq!(
        drawn(slice.scale(2.0), Rect::new(0.0, 0.0, 6.0, 2.0)),
        "rrggrr/rrggrr/....../......"
    );
}

#[test]
fn a_triangle_maps_its_texture_any_way_and_keeps_its_place_among_layers() {
    let mut studio = Studio::new();
    let texture = studio.texture(quadrants(2));
    // The picture is turned a quarter.
    let corner = |x: f64, y: f64| Vertex::new(vec2(x, y) * 4.0).source(vec2(y, 1.0 - x) * 2.0);
    let square = [
        (0.0, 0.0),
        (1.0, 0.0),
        (1.0, 1.0),
        (0.0, 0.0),
        (1.0, 1.0),
        (0.0, 1.0),
    ]
    .map(|(x, y)| corner(x, y));
    let picture = studio.draw(5, 4, |frame| {
        frame.with_layer(2, |frame| {
            frame.fill_rect(Rect::new(0.0, 0.0, 1.0, 1.0), Color::BLACK);
        });
        frame.with_layer(1, |frame| {
            frame.draw_triangles(Some(texture), Filter::Nearest, &square);
        });
        frame.fill_rect(Rect::new(3.0, 3.0, 2.0, 1.0), Color::BLACK);
    });
    assert_eq!(letters(&picture), "kbrr./bbrr./wwgg./wwggk");

    let corners = [(0.0, 0.0, RED), (90.0, 0.0, GREEN), (0.0, 90.0, BLUE)];
    let vertices = corners.map(|(x, y, color)| Vertex::new(vec2(x, y)).color(color));
    let picture = studio.draw(90, 90, |frame| {
        frame.draw_triangles(None, Filter::Linear, &vertices);
    });
    assert_near(picture.get(30, 30), Color::rgb(85, 85, 85), 4);
}
