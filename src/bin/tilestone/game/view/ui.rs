//! What the HUD and the menus share. They are laid out in pixels of the art, not of the window.

use tilestone::{Button, Color, Context, DVec2, Font, Frame, Handle, Rect, Text, vec2};

pub const INK: Color = Color::rgb(244, 240, 228);
pub const DIM: Color = Color::rgb(160, 166, 196);
pub const GOLD: Color = Color::rgb(255, 208, 92);
pub const ALERT: Color = Color::rgb(255, 124, 116);
pub const NIGHT: Color = Color::rgb(20, 18, 36);
pub const HIGHLIGHT: Color = Color::rgb(62, 66, 112);
const BORDER: Color = Color::rgb(112, 118, 168);

// These anchors lie along the top of a text.
pub const LEFT: DVec2 = vec2(0.0, 0.0);
pub const CENTER: DVec2 = vec2(0.5, 0.0);
pub const RIGHT: DVec2 = vec2(1.0, 0.0);

pub const LINE_HEIGHT: f64 = 10.0;
const FONT_SIZE: f64 = 8.0;
const BANNER_MARGIN: f64 = 12.0;

/// The least room that the panels fit in.
const LEAST_SIZE: DVec2 = vec2(400.0, 260.0);
const COMFORTABLE_HEIGHT: f64 = 360.0;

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
        // The scale doubles as soon as the panels fit, and grows further only where that leaves a
        // comfortable height.
        let doubled = (window.y / LEAST_SIZE.y).min(2.0);
        let for_height = (window.y / COMFORTABLE_HEIGHT).max(doubled);
        let for_width = window.x / LEAST_SIZE.x;
        let scale = for_height.min(for_width).floor().max(1.0);
        Self {
            scale,
            size: window / scale,
            cursor: context.input.cursor() / scale,
        }
    }

    /// A box of `size` in the middle, on whole pixels.
    pub fn centered(&self, size: DVec2) -> Rect {
        let position = ((self.size - size) / 2.0).map(f64::floor);
        Rect { position, size }
    }
}

/// A line of the pixel font, with the point `anchor` of it at `position`.
pub fn text(font: Handle<Font>, words: &str, position: DVec2, anchor: DVec2) -> Text<'_> {
    Text::new(words, position)
        .font(font)
        .size(FONT_SIZE)
        .anchor(anchor)
}

/// Draws text with a shadow, so that it reads against anything.
pub fn shadowed(frame: &mut Frame<'_>, text: Text<'_>, color: Color) {
    let shadow = Color {
        a: color.a,
        ..NIGHT
    };
    frame.draw_text(text.shifted(vec2(1.0, 1.0)).color(shadow));
    frame.draw_text(text.color(color));
}

/// Draws text on a dark plate.
pub fn plate(frame: &mut Frame<'_>, text: Text<'_>, color: Color) {
    let area = frame.measure_text(text);
    if area.size.x > 0.0 {
        let opacity = 0.7 * f64::from(color.a) / 255.0;
        frame.fill_rect(area.grown(2.0), NIGHT.faded(opacity));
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
    let width = frame.visible().size.x - 2.0 * BANNER_MARGIN;
    let wrapped = text(font, words, top_center, CENTER).wrap(width);
    plate(frame, wrapped, color);
}

pub fn panel(frame: &mut Frame<'_>, area: Rect) {
    frame.fill_rect(area, NIGHT.faded(0.93));
    outline(frame, area);
}

pub fn outline(frame: &mut Frame<'_>, area: Rect) {
    frame.stroke_rect(area.grown(2.0), 1.0, NIGHT);
    frame.stroke_rect(area.grown(1.0), 1.0, BORDER);
}

/// Draws a bar that is filled from the left by `share`, from 0 to 1.
pub fn bar(frame: &mut Frame<'_>, area: Rect, share: f64, color: Color) {
    let mut filled = area;
    filled.size.x = (area.size.x * share.clamp(0.0, 1.0)).ceil();
    frame.fill_rect(area.grown(1.0), NIGHT);
    frame.fill_rect(area, HIGHLIGHT);
    frame.fill_rect(filled, color);
}

/// What to call a button, in a player's words.
pub fn button_label(context: &Context, button: Button) -> String {
    match button {
        Button::MouseLeft => "Left click".to_owned(),
        Button::MouseRight => "Right click".to_owned(),
        Button::Escape => "Esc".to_owned(),
        _ => context.label(button),
    }
}

/// The same for the first button that is bound to an action.
pub fn action_label(context: &Context, action: &str) -> Option<String> {
    let bindings = &context.resources[context.bindings];
    let button = *bindings.get(action).first()?;
    Some(button_label(context, button))
}
