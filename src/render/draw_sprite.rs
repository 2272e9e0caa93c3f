//! Sprites and objects.

use super::batch::{Needs, Order, State};
use super::textures::Placed;
use super::{Frame, TIE_BREAK};
use crate::base::{Color, DVec2, Rect, floor_to_i32, round_half_up, vec2};
use crate::map::Flip;
use crate::object::{Filter, GameObj, Sprite};
use crate::platform::Vertex;

/// Rasterisers lose precision far outside the target, so upright quads are cut off this far out.
const GUARD_BAND: f64 = 64.0;

/// A part of a texture and where it goes: the point `t` of the texture lands on
/// `start + t.x * across + t.y * down`, in target pixels.
pub(super) struct Patch {
    pub start: DVec2,
    pub across: DVec2,
    pub down: DVec2,
    /// What may be sampled.
    pub source: Rect,
    pub tint: Color,
    pub filter: Filter,
    pub order: Order,
}

impl Frame<'_> {
    /// Draws a sprite. One that is out of view costs almost nothing.
    #[inline]
    pub fn draw_sprite(&mut self, sprite: Sprite) {
        let placed = *self.renderer.textures.place(self.resources, sprite.texture);
        let (view, flip) = (self.scope.view, sprite.flip);
        let source = sprite.source.unwrap_or(Rect::from_size(placed.size));
        let shown = if flip.diagonal {
            source.size.yx()
        } else {
            source.size
        };
        let size = sprite.size.unwrap_or(shown);

        let (sin, cos) = if sprite.rotation == 0.0 {
            (0.0, 1.0)
        } else {
            sprite.rotation.sin_cos()
        };
        let (right, down) = (vec2(cos, sin) * view.scale, vec2(-sin, cos) * view.scale);
        let anchor = if sprite.snap {
            (sprite.position * view.scale).map(round_half_up) - view.origin
        } else {
            view.to_framebuffer(sprite.position)
        };
        let mut start = anchor - right * sprite.origin.x - down * sprite.origin.y;
        let (mut across, mut down) = match sprite.size {
            Some(size) => (right * (size.x / shown.x), down * (size.y / shown.y)),
            None => (right, down),
        };
        if flip != Flip::default() {
            if flip.horizontal {
                (start, across) = (start + across * shown.x, -across);
            }
            if flip.vertical {
                (start, down) = (start + down * shown.y, -down);
            }
            if flip.diagonal {
                std::mem::swap(&mut across, &mut down);
            }
        }
        if size.x > 0.0 && size.y > 0.0 {
            // `max` turns NaN into a number, and adding zero turns -0.0 into 0.0.
            let y = sprite
                .y_sort
                .map_or(f64::NEG_INFINITY, |y| y.max(f64::MIN) + 0.0);
            let order = Order {
                layer: self.scope.layer.saturating_add(sprite.layer),
                y,
            };
            let start = start - across * source.left() - down * source.top();
            self.push_patch(
                &placed,
                &Patch {
                    start,
                    across,
                    down,
                    source,
                    tint: sprite.tint,
                    filter: sprite.filter,
                    order,
                },
            );
        }
    }

    /// Draws an object between its last two positions: its texture, or else its box in its plain colour.
    pub fn draw_obj(&mut self, obj: &GameObj) {
        match obj.texture {
            Some(texture) => self.draw_sprite(obj.dress(
                Sprite::new(texture, obj.position).size(obj.picture_size.unwrap_or(obj.size)),
                self.alpha(),
            )),
            None => {
                let rect = obj.rect_at(self.alpha());
                self.fill_polygon(
                    &crate::physics::RotatedRect::new(rect.center(), rect.size, obj.rotation)
                        .corners(),
                    obj.color,
                );
            }
        }
    }

    #[inline]
    pub(super) fn push_patch(&mut self, placed: &Placed, patch: &Patch) {
        let Patch {
            mut start,
            across,
            down,
            source,
            tint,
            filter,
            order,
        } = *patch;
        let (is_plain, is_nearest) = (self.is_plain(), filter == Filter::Nearest);
        let whole = Rect::from_size(placed.size);
        // Transparent borders draw nothing, unless they are filtered or a shader colours them.
        let is_trimmed = is_plain && is_nearest;
        let limit = if is_trimmed { placed.content } else { whole };
        let (mut min, mut max) = (
            source.position.sup(&limit.position),
            source.max().inf(&limit.max()),
        );
        if is_nearest {
            start = start.add_scalar(TIE_BREAK);
        }

        let viewport = self.scope.view.viewport;
        let (width, height) = (across * (max.x - min.x), down * (max.y - min.y));
        let middle = start + across * min.x + down * min.y + (width + height) * 0.5;
        let (offset, reach) = (
            (middle - viewport.center()).abs() - viewport.size * 0.5,
            (width.abs() + height.abs()) * 0.5,
        );
        if !(min.x < max.x && min.y < max.y && offset.x < reach.x && offset.y < reach.y) {
            return;
        }
        if (offset + reach).max() > GUARD_BAND && across.y == 0.0 && down.x == 0.0 {
            let (band, scale) = (viewport.grown(GUARD_BAND), vec2(across.x, down.y));
            let seen = Rect::from_corners(
                (band.position - start).component_div(&scale),
                (band.max() - start).component_div(&scale),
            );
            (min, max) = (min.sup(&seen.position), max.inf(&seen.max()));
        }

        let [left, top] = placed.corner;
        let (low, high) = (
            source.position.sup(&whole.position),
            source.max().inf(&whole.size),
        );
        let bounds = [
            left + low.x as f32,
            top + low.y as f32,
            left + high.x as f32 + 0.999,
            top + high.y as f32 + 0.999,
        ]
        .map(|edge| edge as u16);
        let premultiplied = tint.premultiplied();
        let vertex = |x: f64, y: f64| {
            let position = start + across * x + down * y;
            Vertex {
                position: [position.x as f32, position.y as f32],
                texel: [left + x as f32, top + y as f32],
                tint: premultiplied,
                source: bounds,
            }
        };
        let is_opaque = is_plain
            && placed.is_opaque
            && tint.a == 255
            && (is_trimmed || placed.content == whole);
        let is_clear_of_edges = |axis: usize, scale: f64| {
            is_clear(min[axis], start[axis], scale, true)
                && is_clear(max[axis], start[axis], scale, false)
        };
        let is_safe = (source == whole && !(is_opaque && placed.content != whole))
            || (is_nearest
                && across.y == 0.0
                && down.x == 0.0
                && is_clear_of_edges(0, across.x)
                && is_clear_of_edges(1, down.y));
        let needs = Needs {
            blending: !is_opaque,
            tinting: tint != Color::WHITE,
            clamping: !is_safe,
        };
        let state = State {
            source: placed.source,
            filter,
            material: self.scope.material,
        };
        self.renderer.batch.push(
            [
                vertex(min.x, min.y),
                vertex(max.x, min.y),
                vertex(max.x, max.y),
                vertex(min.x, max.y),
            ],
            state,
            needs,
            order,
        );
    }
}

/// Whether the pixels beside an upright quad's edge, which is at `texel`, sample so far from the
/// texel beyond it that no rounding can reach that. The shader then has no need to clamp.
#[inline]
fn is_clear(texel: f64, start: f64, scale: f64, is_low_edge: bool) -> bool {
    const MARGIN: f64 = 1.0 / 64.0;
    let edge = start + texel * scale;
    let to_center = (edge - f64::from(floor_to_i32(edge)) - 0.5).abs();
    let outward = if is_low_edge { texel } else { -texel };
    to_center > MARGIN
        && outward - f64::from(floor_to_i32(outward)) + to_center / scale.abs() > MARGIN
}
