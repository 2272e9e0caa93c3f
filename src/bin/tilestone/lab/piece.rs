//! A shape that can be dragged and turned.

use super::{BACKGROUND, LINE};
use tilestone::physics::{Circle, Mask, Polygon, RotatedRect, Shape};
use tilestone::{Color, DVec2, Frame, Handle, Rect, Sprite, Texture2D, vec2};

/// Lab pixels to a pixel of a mask, so that single pixels can be seen.
pub(super) const MASK_SCALE: f64 = 4.0;

#[derive(Clone)]
pub(super) enum Form {
    Rect(DVec2),
    Circle(f64),
    RotatedRect(DVec2),
    /// Corners around the centre.
    Polygon(Polygon),
    /// Lab pixels are a mask's pixels times [`MASK_SCALE`].
    Mask(Mask),
    Picture(Handle<Texture2D>, DVec2),
}

#[derive(Clone)]
pub(super) struct Piece {
    pub form: Form,
    pub center: DVec2,
    pub angle: f64,
}

impl Piece {
    pub fn new(form: Form, x: f64, y: f64) -> Self {
        Self {
            form,
            center: vec2(x, y),
            angle: 0.0,
        }
    }

    pub fn turned(self, angle: f64) -> Self {
        Self { angle, ..self }
    }

    /// A mask as it is turned now, and its top-left corner, in its own pixels.
    pub fn mask(&self) -> Option<(Mask, DVec2)> {
        let Form::Mask(mask) = &self.form else {
            return None;
        };
        let mask = mask.rotated(self.angle);
        let corner = (self.center / MASK_SCALE - mask.size() / 2.0).map(f64::round);
        Some((mask, corner))
    }

    /// The shape in lab pixels; for a mask, its bounds.
    pub fn shape(&self) -> Shape {
        match &self.form {
            // A box that stays upright can still stand on its other side.
            Form::Rect(size) => Rect::from_center(
                self.center,
                if self.angle.sin().abs() > 0.7 {
                    size.yx()
                } else {
                    *size
                },
            )
            .into(),
            Form::Circle(radius) => Circle::new(self.center, *radius).into(),
            Form::RotatedRect(size) | Form::Picture(_, size) => {
                RotatedRect::new(self.center, *size, self.angle).into()
            }
            Form::Polygon(polygon) => polygon
                .rotated(DVec2::zeros(), self.angle)
                .shifted(self.center)
                .into(),
            Form::Mask(_) => self
                .mask()
                .map_or(Rect::default(), |(mask, corner)| Rect {
                    position: corner * MASK_SCALE,
                    size: mask.size() * MASK_SCALE,
                })
                .into(),
        }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, color: Color) {
        if let Form::Picture(texture, size) = self.form {
            frame.draw_sprite(
                Sprite::new(texture, self.center)
                    .size(size)
                    .origin(size / 2.0)
                    .rotation(self.angle),
            );
        } else if let Some((mask, corner)) = self.mask() {
            fill_pixels(
                frame,
                Rect {
                    position: corner,
                    size: mask.size(),
                },
                color.mixed(BACKGROUND, 0.2).faded(0.75),
                |pixel| is_set(&mask, corner, pixel),
            );
            frame.stroke_rect(self.shape().bounds(), LINE / 2.0, color.faded(0.5));
        } else {
            draw_shape(frame, &self.shape(), color, 0.25);
        }
    }
}

pub(super) fn is_set(mask: &Mask, corner: DVec2, pixel: DVec2) -> bool {
    mask.get((pixel.x - corner.x) as i32, (pixel.y - corner.y) as i32)
}

/// Fills the mask pixels of `area` for which `is_filled` holds.
pub(super) fn fill_pixels(
    frame: &mut Frame<'_>,
    area: Rect,
    color: Color,
    is_filled: impl Fn(DVec2) -> bool,
) {
    let pixels = tilestone::CellRange::new(0, 0, area.size.x as i32, area.size.y as i32)
        .cells()
        .map(|pixel| area.position + pixel.cast());
    for pixel in pixels.filter(|&pixel| is_filled(pixel)) {
        frame.fill_rect(
            Rect {
                position: pixel * MASK_SCALE,
                size: vec2(MASK_SCALE, MASK_SCALE),
            },
            color,
        );
    }
}

/// A convex shape's outline, filled as much as `opacity` says.
pub(super) fn draw_shape(frame: &mut Frame<'_>, shape: &Shape, color: Color, opacity: f64) {
    let corners = match shape {
        Shape::Circle(circle) => {
            frame.fill_circle(*circle, color.faded(opacity));
            return frame.stroke_circle(*circle, LINE, color);
        }
        Shape::RotatedRect(rect) => rect.corners().to_vec(),
        Shape::Polygon(polygon) => polygon.points().to_vec(),
        other => other.bounds().corners().to_vec(),
    };
    frame.fill_polygon(&corners, color.faded(opacity));
    frame.stroke_polygon(&corners, LINE, color);
}
