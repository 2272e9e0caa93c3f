//! Works out where a sprite's texture goes.

use std::mem;

use wide::f64x2;

use super::{Canvas, Order, Patch, Transform};
use crate::base::DVec2;
use crate::base::lanes::{ROUNDER, to_lanes};
use crate::map::Flip;
use crate::object::Sprite;
use crate::render::region::TextureRegion;

impl Canvas {
    /// `region` holds the sprite's texture.
    #[inline(always)]
    pub fn push_sprite(&mut self, region: &TextureRegion, sprite: &Sprite) {
        let source_size = sprite.source.map_or(region.size, |source| source.size);
        let natural_size = if sprite.flip.diagonal {
            source_size.yx()
        } else {
            source_size
        };
        let has_area = to_lanes(sprite.size.unwrap_or(natural_size)).simd_gt(f64x2::ZERO);
        if !has_area.all() {
            return;
        }
        let mut transform = self.unflipped_transform(sprite, natural_size);
        if sprite.flip != Flip::default() {
            transform = flipped(transform, sprite.flip, natural_size);
        }
        if let Some(source) = sprite.source {
            // So far it has counted texels from the source's corner, and not the texture's.
            transform.origin -= transform.step(to_lanes(source.position));
        }
        let patch = Patch {
            transform,
            source: sprite.source,
            tint: sprite.tint,
            filter: sprite.filter,
            order: draw_order(sprite, self.scope.order),
        };
        self.push_patch(region, patch);
    }

    /// Rotates, positions and stretches a picture of `natural_size`, from its own top-left corner.
    #[inline(always)]
    fn unflipped_transform(&self, sprite: &Sprite, natural_size: DVec2) -> Transform {
        let view = &self.scope.view;
        let [cos, sin] = if sprite.rotation == 0.0 {
            [1.0, 0.0]
        } else {
            self.directions.at(sprite.rotation)
        };
        let mut anchor = to_lanes(sprite.position) * view.scale;
        if sprite.snap {
            anchor = rounded_half_up(anchor);
        }
        let mut transform = Transform {
            origin: anchor - to_lanes(view.origin),
            across: f64x2::from_array([cos, sin]) * view.scale,
            down: f64x2::from_array([-sin, cos]) * view.scale,
        };
        if sprite.origin != DVec2::zeros() {
            transform.origin -= transform.step(to_lanes(sprite.origin));
        }
        if let Some(size) = sprite.size {
            let [wider, taller] = (to_lanes(size) / to_lanes(natural_size)).to_array();
            transform.across *= f64x2::splat(wider);
            transform.down *= f64x2::splat(taller);
        }
        transform
    }
}

/// Halves go up, so that the result shifts with its input on both sides of zero.
#[inline(always)]
fn rounded_half_up(value: f64x2) -> f64x2 {
    let nearest_even = value + ROUNDER - ROUNDER;
    let went_down_a_half = (value - nearest_even).simd_ge(f64x2::splat(0.5));
    nearest_even + (went_down_a_half & f64x2::ONE)
}

/// Flips the picture within its quad.
#[inline(always)]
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

#[inline]
fn draw_order(sprite: &Sprite, mut order: Order) -> Order {
    order.layer = order.layer.saturating_add(sprite.layer);
    match sprite.y_sort {
        Some(y) => order.at_y(y),
        None => order,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::round_half_up;

    #[test]
    fn sprites_round_as_the_camera_does() {
        for value in [-2.5, -1.5, -0.51, -0.5, 0.0, 0.49, 0.5, 1.5, 2.5, 8e9 + 0.5] {
            let rounded = rounded_half_up(f64x2::splat(value));
            assert_eq!(rounded.to_array(), [round_half_up(value); 2]);
        }
    }
}
