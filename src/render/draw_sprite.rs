//! Sprites and objects.

use std::mem;

use super::Frame;
use super::batch::Order;
use super::patch::{Patch, Transform};
use crate::base::{DVec2, Rect, round_half_up, vec2};
use crate::camera::View;
use crate::map::Flip;
use crate::object::{GameObj, Sprite};
use crate::physics::RotatedRect;

impl Frame<'_> {
    /// Draws a sprite. One that is out of view costs almost nothing.
    #[inline]
    pub fn draw_sprite(&mut self, sprite: Sprite) {
        let region = *self
            .renderer
            .textures
            .region(self.resources, sprite.texture);
        let source = sprite.source.unwrap_or(region.whole());
        let natural_size = if sprite.flip.diagonal {
            source.size.yx()
        } else {
            source.size
        };
        let size = sprite.size.unwrap_or(natural_size);
        let has_area = size.x > 0.0 && size.y > 0.0;
        if !has_area {
            return;
        }
        let mut transform = unflipped_transform(&sprite, natural_size, &self.scope.view);
        if sprite.flip != Flip::default() {
            transform = flipped(transform, sprite.flip, natural_size);
        }
        let patch = Patch {
            transform: from_texture_corner(transform, source),
            source,
            tint: sprite.tint,
            filter: sprite.filter,
            order: draw_order(&sprite, self.scope.layer),
        };
        self.push_patch(&region, patch);
    }

    /// Draws an object between its last two positions: its texture, or else its box in its plain
    /// colour.
    pub fn draw_obj(&mut self, obj: &GameObj) {
        match obj.texture {
            Some(texture) => {
                let size = obj.picture_size.unwrap_or(obj.size);
                let sprite = Sprite::new(texture, obj.position).size(size);
                self.draw_sprite(obj.dress(sprite, self.alpha()));
            }
            None => {
                let rect = obj.rect_at(self.alpha());
                let rotated = RotatedRect::new(rect.center(), rect.size, obj.rotation);
                self.fill_polygon(&rotated.corners(), obj.color);
            }
        }
    }
}

/// Rotates, positions and stretches a picture of `natural_size`, from its own top-left corner.
#[inline]
fn unflipped_transform(sprite: &Sprite, natural_size: DVec2, view: &View) -> Transform {
    let (sin, cos) = if sprite.rotation == 0.0 {
        (0.0, 1.0)
    } else {
        sprite.rotation.sin_cos()
    };
    let mut across = vec2(cos, sin) * view.scale;
    let mut down = vec2(-sin, cos) * view.scale;
    let anchor = if sprite.snap {
        (sprite.position * view.scale).map(round_half_up) - view.origin
    } else {
        view.to_framebuffer(sprite.position)
    };
    let origin = anchor - across * sprite.origin.x - down * sprite.origin.y;
    if let Some(size) = sprite.size {
        across *= size.x / natural_size.x;
        down *= size.y / natural_size.y;
    }
    Transform {
        origin,
        across,
        down,
    }
}

/// Flips the picture within its quad.
#[inline]
fn flipped(mut transform: Transform, flip: Flip, natural_size: DVec2) -> Transform {
    if flip.horizontal {
        transform.origin += transform.across * natural_size.x;
        transform.across = -transform.across;
    }
    if flip.vertical {
        transform.origin += transform.down * natural_size.y;
        transform.down = -transform.down;
    }
    if flip.diagonal {
        mem::swap(&mut transform.across, &mut transform.down);
    }
    transform
}

/// Makes a transform that counts texels from the corner of `source` count them from the texture's.
#[inline]
fn from_texture_corner(transform: Transform, source: Rect) -> Transform {
    let Transform {
        origin,
        across,
        down,
    } = transform;
    Transform {
        origin: origin - across * source.left() - down * source.top(),
        across,
        down,
    }
}

#[inline]
fn draw_order(sprite: &Sprite, base_layer: i32) -> Order {
    let mut order = Order::on_layer(base_layer.saturating_add(sprite.layer));
    if let Some(y) = sprite.y_sort {
        // `max` turns NaN into a number, and adding zero turns -0.0 into 0.0.
        order.y = y.max(f64::MIN) + 0.0;
    }
    order
}
