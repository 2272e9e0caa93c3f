//! A shape that can be dragged and turned.

use tilestone::physics::{Circle, Mask, Polygon, RotatedRect, Shape};
use tilestone::{CellRange, Color, DVec2, Frame, Handle, Rect, Sprite, Texture2D, vec2};

use super::draw::{self, BACKGROUND, LINE_WIDTH};

/// Lab pixels to a pixel of a mask, so that single pixels can be seen.
pub(super) const MASK_SCALE: f64 = 4.0;
/// How near to a thin shape a click still grabs it.
const GRIP: f64 = 5.0;
/// This is about the sine of 45 degrees.
const TIPPING_SINE: f64 = 0.7;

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
    form: Form,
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

    /// The piece's mask as it lies now, if it is one.
    pub fn mask(&self) -> Option<PositionedMask> {
        match &self.form {
            Form::Mask(mask) => Some(self.position_mask(mask)),
            _ => None,
        }
    }

    fn position_mask(&self, upright: &Mask) -> PositionedMask {
        let mask = upright.rotated(self.angle);
        let corner = (self.center / MASK_SCALE - mask.size() / 2.0).map(f64::round);
        PositionedMask { mask, corner }
    }

    /// The shape in lab pixels; for a mask, its bounds.
    pub fn shape(&self) -> Shape {
        match &self.form {
            Form::Rect(size) => {
                // A box that stays upright can still stand on its other side.
                let is_tipped = self.angle.sin().abs() > TIPPING_SINE;
                let size = if is_tipped { size.yx() } else { *size };
                Rect::from_center(self.center, size).into()
            }
            Form::Circle(radius) => Circle::new(self.center, *radius).into(),
            Form::RotatedRect(size) | Form::Picture(_, size) => {
                RotatedRect::new(self.center, *size, self.angle).into()
            }
            Form::Polygon(polygon) => {
                let turned = polygon.rotated(DVec2::zeros(), self.angle);
                turned.shifted(self.center).into()
            }
            Form::Mask(mask) => to_lab_pixels(self.position_mask(mask).bounds()).into(),
        }
    }

    pub fn bounds(&self) -> Rect {
        self.shape().bounds()
    }

    pub fn is_under(&self, cursor: DVec2) -> bool {
        let closest = self.shape().closest_point(cursor);
        closest.is_some_and(|point| (point - cursor).norm() <= GRIP)
    }

    pub fn draw(&self, frame: &mut Frame<'_>, color: Color) {
        if let Form::Picture(texture, size) = self.form {
            let picture = Sprite::new(texture, self.center).size(size);
            frame.draw_sprite(picture.origin(size / 2.0).rotation(self.angle));
        } else if let Some(mask) = self.mask() {
            let fill = color.mixed(BACKGROUND, 0.2).faded(0.75);
            fill_pixels(frame, mask.bounds(), fill, |pixel| mask.is_set(pixel));
            frame.stroke_rect(self.bounds(), LINE_WIDTH / 2.0, color.faded(0.5));
        } else {
            draw::shape(frame, &self.shape(), color, 0.25);
        }
    }
}

/// A mask and its top-left corner. All is in the mask's own pixels.
pub(super) struct PositionedMask {
    pub mask: Mask,
    pub corner: DVec2,
}

impl PositionedMask {
    pub fn bounds(&self) -> Rect {
        Rect {
            position: self.corner,
            size: self.mask.size(),
        }
    }

    pub fn is_set(&self, pixel: DVec2) -> bool {
        let within = pixel - self.corner;
        self.mask.get(within.x as i32, within.y as i32)
    }
}

/// Scales an area up from a mask's pixels.
pub(super) fn to_lab_pixels(area: Rect) -> Rect {
    Rect {
        position: area.position * MASK_SCALE,
        size: area.size * MASK_SCALE,
    }
}

/// Fills the mask pixels of `area` for which `is_filled` holds.
pub(super) fn fill_pixels(
    frame: &mut Frame<'_>,
    area: Rect,
    color: Color,
    is_filled: impl Fn(DVec2) -> bool,
) {
    let offsets = CellRange::new(0, 0, area.size.x as i32, area.size.y as i32);
    for offset in offsets.cells() {
        let pixel = area.position + offset.cast();
        if is_filled(pixel) {
            let square = Rect::new(pixel.x, pixel.y, 1.0, 1.0);
            frame.fill_rect(to_lab_pixels(square), color);
        }
    }
}
