//! What the HUD and the menus share. They are laid out in pixels of the art, not of the window.

use tilestone::{Button, Color, Context, DVec2, Font, Frame, Handle, Rect, Text, vec2};

pub const INK: Color = Color::rgb(244, 240, 228);
pub const DIM: Color = Color::rgb(160, 166, 196);
pub const GOLD: Color = Color::rgb(255, 208, 92);
pub const ALERT: Color = Color::rgb(255, 124, 116);
pub const NIGHT: Color = Color::rgb(20, 18, 36);
pub const HIGHLIGHT: Color = Color::rgb(62, 66, 112);
const BORDER: Color = Color::rgb(112, 118, 168);

pub const LEFT: DVec2 = vec2(0.0, 0.0);
pub const CENTER: DVec2 = vec2(0.5, 0.0);
pub const RIGHT: DVec2 = vec2(1.0, 0.0);
pub const LINE: f64 = 10.0;

/// The interface's scale and size, and the cursor in it.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub scale: f64,
    pub size: DVec2,
    pub cursor: DVec2,
}

impl Screen {
    pub fn of(context: &Context) -> Self {
        let window = context.window_size();
        // Twice the size as soon as the panels fit; larger only where that leaves 360 rows.
        let scale = (window.y / 360.0)
            .max((window.y / 260.0).min(2.0))
            .min(window.x / 400.0)
            .floor()
            .max(1.0);
        Self {
            scale,
            size: window / scale,
            cursor: context.input.cursor() / scale,
        }
    }

    /// A box of `size` in the middle, on whole pixels.
    pub fn centered(&self, size: DVec2) -> Rect {
        Rect {
            position: ((self.size - size) / 2.0).map(f64::floor),
            size,
        }
    }
}

/// A line of the pixel font, with the point `anchor` of it at `position`.
pub fn text(font: Handle<Font>, words: &str, position: DVec2, anchor: DVec2) -> Text<'_> {
    Text::new(words, position)
        .font(font)
        .size(8.0)
        .anchor(anchor)
}

/// Draws text with a shadow, so that it reads against anything.
pub fn write(frame: &mut Frame<'_>, text: Text<'_>, color: Color) {
    frame.draw_text(text.shifted(vec2(1.0, 1.0)).color(Color {
        a: color.a,
        ..NIGHT
    }));
    frame.draw_text(text.color(color));
}

/// Draws text on a dark plate.
pub fn plate(frame: &mut Frame<'_>, text: Text<'_>, color: Color) {
    let area = frame.measure_text(text);
    if area.size.x > 0.0 {
        frame.fill_rect(
            area.grown(2.0),
            NIGHT.faded(0.7 * f64::from(color.a) / 255.0),
        );
        frame.draw_text(text.color(color));
    }
}

/// The same around a point, and within the screen's width.
pub fn banner(
    frame: &mut Frame<'_>,
    font: Handle<Font>,
    words: &str,
    top_center: DVec2,
    color: Color,
) {
    let width = frame.visible().size.x - 24.0;
    plate(
        frame,
        text(font, words, top_center, CENTER).wrap(width),
        color,
    );
}

pub fn panel(frame: &mut Frame<'_>, area: Rect) {
    frame.fill_rect(area, NIGHT.faded(0.93));
    outline(frame, area);
}

pub fn outline(frame: &mut Frame<'_>, area: Rect) {
    frame.stroke_rect(area.grown(2.0), 1.0, NIGHT);
    frame.stroke_rect(area.grown(1.0), 1.0, BORDER);
}

pub fn bar(frame: &mut Frame<'_>, area: Rect, share: f64, color: Color) {
    frame.fill_rect(area.grown(1.0), NIGHT);
    frame.fill_rect(area, HIGHLIGHT);
    frame.fill_rect(
        Rect {
            size: vec2((area.size.x * share.clamp(0.0, 1.0)).ceil(), area.size.y),
            ..area
        },
        color,
    );
}

/// What to call a button, in a player's words.
pub fn label(context: &Context, button: Button) -> String {
    match button {
        Button::MouseLeft => "Left click".to_owned(),
        Button::MouseRight => "Right click".to_owned(),
        Button::Escape => "Esc".to_owned(),
        _ => context.label(button),
    }
}
