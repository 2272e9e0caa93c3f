use crate::base::{Color, DVec2, Handle, Rect, Texture2D, vec2};

/// A picture of a frame that fits any box: its corners keep their size, and the rest stretches.
///
/// ```
/// use tilestone::{Frame, Handle, NineSlice, Rect, Texture2D};
///
/// fn draw_sign(frame: &mut Frame, wood: Handle<Texture2D>) {
///     frame.draw_nine_slice(NineSlice::new(wood, 4.0), Rect::new(10.0, 10.0, 200.0, 60.0));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NineSlice {
    pub(crate) texture: Handle<Texture2D>,
    pub(crate) source: Option<Rect>,
    pub(crate) tint: Color,
    borders: [f64; 4],
    scale: f64,
}

impl NineSlice {
    /// All of `texture`, with a border of this many of its pixels on each side.
    pub fn new(texture: Handle<Texture2D>, border: f64) -> Self {
        Self {
            texture,
            source: None,
            tint: Color::WHITE,
            borders: [border; 4],
            scale: 1.0,
        }
    }

    /// Sets the left, top, right and bottom border.
    #[must_use]
    pub fn borders(self, borders: [f64; 4]) -> Self {
        Self { borders, ..self }
    }

    /// Sets the part of the texture that holds the frame.
    #[must_use]
    pub fn source(self, source: Rect) -> Self {
        Self {
            source: Some(source),
            ..self
        }
    }

    /// Sets the tint.
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Sets how large a pixel of the border is drawn.
    #[must_use]
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// The four columns and rows at which the picture is cut, with its edges.
    pub(super) fn source_cuts(&self, source: Rect) -> [DVec2; 4] {
        self.cuts(source, 1.0)
    }

    /// Where those go in `area`.
    pub(super) fn drawn_cuts(&self, area: Rect) -> [DVec2; 4] {
        self.cuts(area, self.scale)
    }

    /// Borders that are too wide for the box shrink to fit it.
    fn cuts(&self, area: Rect, scale: f64) -> [DVec2; 4] {
        let [left, top, right, bottom] = self.borders.map(|border| (border * scale).max(0.0));
        let both = vec2(left + right, top + bottom);
        let fit = area
            .size
            .zip_map(&both, |room, both| (room / both).min(1.0));
        let before = vec2(left, top).component_mul(&fit);
        let after = vec2(right, bottom).component_mul(&fit);
        [
            area.position,
            area.position + before,
            area.max() - after,
            area.max(),
        ]
    }
}
