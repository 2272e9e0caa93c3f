//! How sliders, bars, switches, slots and text fields look.

use super::layout::text_look;
use super::node::{FieldLook, SlotLook};
use super::painter::Painter;
use super::theme::Skin;
use crate::base::{Color, DVec2, Rect, vec2};
use crate::render::Span;

impl Painter<'_> {
    pub(super) fn paint_gauge(&mut self, area: Rect, share: f64, color: Color, has_knob: bool) {
        let theme = self.theme;
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        let mut track = area;
        if has_knob {
            track = Rect::from_center(
                area.center(),
                vec2(area.size.x, (area.size.y / 4.0).round() * 2.0),
            );
        }
        self.skin(theme.track, track);
        let mut filled = track.grown(-theme.hairline());
        filled.size.x = (filled.size.x * share).ceil();
        self.skin(theme.track.filled(color), filled);
        if has_knob {
            self.paint_knob(area, share, theme.text);
        }
    }

    pub(super) fn paint_switch(&mut self, area: Rect, is_on: bool) {
        let theme = self.theme;
        let inside = area.grown(-2.0 * theme.hairline());
        self.skin(theme.track, area);
        if is_on {
            self.skin(theme.track.filled(theme.accent), area);
            self.paint_knob(
                inside,
                1.0,
                Color {
                    a: 255,
                    ..theme.shadow
                },
            );
        } else {
            self.paint_knob(inside, 0.0, theme.dim);
        }
    }

    /// A square that travels within `area`.
    fn paint_knob(&mut self, area: Rect, share: f64, color: Color) {
        let side = area.size.y;
        let left = area.left() + ((area.size.x - side) * share).round();
        self.skin(
            self.theme.track.filled(color),
            Rect::new(left, area.top(), side, side),
        );
    }

    pub(super) fn paint_slot(&mut self, slot: &SlotLook, area: Rect, is_lit: bool) {
        let theme = self.theme;
        let hairline = theme.hairline();
        let skin = if slot.is_selected {
            theme.selected_slot
        } else {
            theme.slot
        };
        self.skin(skin, area);
        if let Some(sprite) = slot.picture {
            let corner = area.center() - sprite.size.unwrap_or_default() / 2.0;
            self.sprite(sprite, corner);
        } else if !slot.hint.is_empty() {
            let look = text_look(theme, theme.font_size, area.center()).anchor(vec2(0.5, 0.5));
            self.text(look, theme.dim.faded(0.6), vec![Span::new(&slot.hint)]);
        }
        if slot.count > 1 {
            let corner = vec2(
                area.right() - (theme.slot_size / 16.0).floor(),
                area.bottom(),
            );
            let look = text_look(theme, theme.font_size, corner).anchor(vec2(1.0, 1.0));
            let look = look.outline(hairline, theme.shadow);
            self.text(look, theme.text, vec![Span::new(slot.count)]);
        }
        if is_lit {
            let width = (theme.slot_size / 24.0).round().max(1.0);
            self.skin(
                skin.recolored(theme.accent.faded(0.12), theme.accent, width),
                area,
            );
        }
    }

    pub(super) fn paint_field(&mut self, field: &FieldLook, area: Rect) {
        let theme = self.theme;
        self.skin(theme.track, area);
        let start = area.left() + field_margin(theme) - field.scroll;
        let between = |from: f64, to: f64| {
            let middle = vec2(start + (from + to) / 2.0, area.center().y);
            Rect::from_center(
                middle,
                vec2((to - from).abs(), (theme.font_size * 1.2).round()),
            )
        };
        self.clipped(area.grown(-theme.hairline()), |painter| {
            if let Some([caret, anchor]) = field.caret {
                painter.skin(
                    Skin::square(theme.accent.faded(0.35)),
                    between(caret, anchor),
                );
                if painter.blinks_on {
                    painter.skin(
                        Skin::square(theme.accent),
                        between(caret, caret + theme.hairline()),
                    );
                }
            }
            let look = text_look(theme, theme.font_size, vec2(start, area.center().y));
            painter.text(
                look.anchor(DVec2::y() / 2.0),
                theme.text,
                vec![Span::new(&field.text)],
            );
        });
    }
}

/// Between a text field's left edge and its text.
pub(super) fn field_margin(theme: &super::Theme) -> f64 {
    (theme.font_size / 3.0).round()
}
