//! The lab's pages of shapes, and what lies on each at first.

use tilestone::physics::{Mask, Polygon};
use tilestone::{DVec2, Handle, ResourceManager, Result, Texture2D, vec2};

use super::piece::{Form, Piece};
use super::shape_page::ShapePage;
use super::{motion, overlaps, picker};

/// A picture's pixels of at least this alpha are set in its mask.
const MASK_THRESHOLD: u8 = 128;

pub(super) fn all(resources: &mut ResourceManager) -> Result<Vec<ShapePage>> {
    let mut load = |name: &str| resources.load::<Texture2D>(format!("assets/textures/{name}.png"));
    let oak = load("oak_crown")?;
    let logo = load("ui/logo")?;
    let sun = load("sky/sun")?;
    let pine = load("pine_crown")?;
    Ok(vec![
        placement_page(),
        rects_page(),
        circles_page(),
        circle_and_rect_page(),
        circle_and_rotated_page(),
        masks_page(&resources[oak], &resources[pine]),
        sweeps_page()?,
        picker_page(oak, logo, sun),
    ])
}

fn placement_page() -> ShapePage {
    let summary = "place_aabb moves the box toward its target: \
        it stops flush at each contact, and slides on with what is left.";
    let mover = rect(170.0, 160.0, 60.0, 60.0);
    let target = rect(850.0, 440.0, 60.0, 60.0);
    let floor = rect(430.0, 320.0, 520.0, 24.0);
    let wall = rect(800.0, 300.0, 24.0, 360.0);
    let pieces = vec![mover, target, floor, wall];
    ShapePage::new("Place", summary, pieces, motion::placement)
}

fn rects_page() -> ShapePage {
    let summary = "is_colliding_aabb: they overlap on both axes. Touching is not overlapping.";
    let pieces = vec![
        rect(300.0, 260.0, 220.0, 140.0),
        rect(650.0, 300.0, 180.0, 200.0),
    ];
    ShapePage::new("Rects", summary, pieces, overlaps::rects)
}

fn circles_page() -> ShapePage {
    let summary = "is_colliding_circles: the centres are nearer than the sum of the radii.";
    let pieces = vec![circle(330.0, 270.0, 100.0), circle(620.0, 300.0, 70.0)];
    ShapePage::new("Circles", summary, pieces, overlaps::circles)
}

fn circle_and_rect_page() -> ShapePage {
    let summary = "is_colliding_circle_aabb: the rectangle's closest point lies within the radius.";
    let pieces = vec![circle(300.0, 200.0, 80.0), rect(600.0, 320.0, 260.0, 160.0)];
    ShapePage::new("Circle, rect", summary, pieces, overlaps::circle_and_rect)
}

fn circle_and_rotated_page() -> ShapePage {
    let summary = "is_colliding_circle_rotated_rect: \
        turn the centre into the rectangle's frame (grey), then test as for an upright one.";
    let pieces = vec![
        circle(640.0, 190.0, 60.0),
        plank(440.0, 300.0, 300.0, 110.0).turned(0.5),
    ];
    ShapePage::new("Rotated", summary, pieces, overlaps::circle_and_rotated)
}

fn masks_page(oak: &Texture2D, pine: &Texture2D) -> ShapePage {
    let summary =
        "is_colliding_masks: bounds first, then only their intersection, 64 pixels at a time.";
    let pieces = vec![
        Piece::new(mask_of(oak, vec2(80.0, 64.0)), 360.0, 270.0),
        Piece::new(mask_of(pine, vec2(48.0, 80.0)), 590.0, 290.0),
    ];
    ShapePage::new("Masks", summary, pieces, overlaps::masks)
}

fn sweeps_page() -> Result<ShapePage> {
    let summary =
        "Shape::sweep gives the time of impact and the normal, however thin the obstacle is.";
    let pentagon = Polygon::new([
        vec2(0.0, -70.0),
        vec2(75.0, -15.0),
        vec2(45.0, 60.0),
        vec2(-50.0, 55.0),
        vec2(-70.0, -25.0),
    ])?;
    let mover = plank(120.0, 170.0, 90.0, 50.0).turned(0.3);
    let target = circle(880.0, 400.0, 12.0);
    let pieces = vec![
        mover,
        target,
        Piece::new(Form::Polygon(pentagon), 560.0, 350.0),
        plank(380.0, 420.0, 4.0, 130.0).turned(0.4),
        circle(740.0, 170.0, 55.0),
    ];
    Ok(ShapePage::new("Sweeps", summary, pieces, motion::sweep))
}

fn picker_page(
    oak: Handle<Texture2D>,
    logo: Handle<Texture2D>,
    sun: Handle<Texture2D>,
) -> ShapePage {
    let summary =
        "Frame::read_pixels reads any rectangle of a frame or target as straight RGBA bytes.";
    let pieces = vec![
        Piece::new(Form::Picture(oak, vec2(320.0, 256.0)), 220.0, 330.0),
        Piece::new(Form::Picture(logo, vec2(600.0, 108.0)), 380.0, 140.0),
        Piece::new(Form::Picture(sun, vec2(192.0, 192.0)), 520.0, 340.0),
    ];
    ShapePage::new("Colours", summary, pieces, picker::explain)
}

fn rect(x: f64, y: f64, width: f64, height: f64) -> Piece {
    Piece::new(Form::Rect(vec2(width, height)), x, y)
}

/// A rectangle that turns freely.
fn plank(x: f64, y: f64, width: f64, height: f64) -> Piece {
    Piece::new(Form::RotatedRect(vec2(width, height)), x, y)
}

fn circle(x: f64, y: f64, radius: f64) -> Piece {
    Piece::new(Form::Circle(radius), x, y)
}

/// A texture with no image counts as solid.
fn mask_of(texture: &Texture2D, size: DVec2) -> Form {
    let mask = match texture.image() {
        Some(image) => Mask::from_image(image, MASK_THRESHOLD),
        None => Mask::from_fn(1, 1, |_, _| true),
    };
    Form::Mask(mask.scaled(size))
}
