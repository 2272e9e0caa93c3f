//! Sweeps of points, convex shapes and masks against a mask.

use super::convex::Convex;
use super::math::{X, Y, is_finite};
use super::{Extent, Hit, Mask, is_colliding_masks};
use crate::base::{DVec2, Rect, ceil_to_i32, floor_to_i32, round_half_up, vec2};

/// A mask with its top-left corner at a position in the world.
#[derive(Clone, Copy)]
pub(super) struct PlacedMask<'a> {
    mask: &'a Mask,
    position: DVec2,
}

impl<'a> PlacedMask<'a> {
    pub fn new(mask: &'a Mask, position: DVec2) -> Self {
        Self { mask, position }
    }

    pub fn bounds(&self) -> Rect {
        Rect {
            position: self.position.map(round_half_up),
            size: self.mask.size(),
        }
    }

    pub fn holds(&self, point: DVec2) -> bool {
        let local = point - self.bounds().position;
        is_finite(local) && self.mask.get(floor_to_i32(local.x), floor_to_i32(local.y))
    }

    pub fn hit_by_point(&self, point: DVec2, shift: DVec2) -> Option<Hit> {
        walk_pixels(point, shift, self.bounds(), |pixel| self.holds(pixel))
    }

    /// Tries each whole-pixel position that `moving` passes through.
    pub fn hit_by_mask(&self, moving: PlacedMask<'_>, shift: DVec2) -> Option<Hit> {
        let bounds = self.bounds();
        let overlapping_positions =
            Rect::from_corners(bounds.position - moving.mask.size(), bounds.max());
        // Positions round to the nearest pixel, and the walk rounds down.
        let start = moving.position.add_scalar(0.5);
        walk_pixels(start, shift, overlapping_positions, |position| {
            is_colliding_masks(moving.mask, position, self.mask, self.position)
        })
    }

    /// Sweeps against each run of set pixels that the shape's bounds pass over.
    pub fn hit_by_convex(&self, convex: &Convex, bounds: Rect, shift: DVec2) -> Option<Hit> {
        let origin = self.bounds().position;
        let swept = bounds.union(bounds.shifted(shift)).shifted(-origin);
        let top = floor_to_i32(swept.top()).max(0);
        let bottom = ceil_to_i32(swept.bottom()).min(self.mask.size().y as i32);
        let left = floor_to_i32(swept.left());
        let right = ceil_to_i32(swept.right());

        let mut first: Option<Hit> = None;
        for y in top..bottom {
            for run in self.mask.runs(y, left..right) {
                let run = Rect::new(f64::from(run.start), f64::from(y), run.len() as f64, 1.0);
                let run = run.shifted(origin);
                let Some(passage) = Extent::from(bounds).passage(shift, run.into()) else {
                    continue;
                };
                // The shape cannot meet the run before its bounds do.
                if first.is_none_or(|first| passage.start < first.time) {
                    let hit = convex.sweep(shift, &Convex::from_rect(run));
                    first = Hit::earliest([first, hit].into_iter().flatten());
                }
            }
        }
        first
    }
}

/// Visits, in order, the pixels of `area` that a segment passes through, until `is_hit` holds.
fn walk_pixels(
    start: DVec2,
    shift: DVec2,
    area: Rect,
    is_hit: impl Fn(DVec2) -> bool,
) -> Option<Hit> {
    let area = area.grown(1.0);
    let passage = Extent::from_point(start).passage(shift, area.into())?;
    let mut time = passage.start;
    let mut pixel = (start + shift * time).map(f64::floor);
    let mut normal = -shift.try_normalize(0.0).unwrap_or(vec2(0.0, 1.0));
    let most_steps = (area.size.x + area.size.y) as u32;
    for _ in 0..=most_steps {
        if is_hit(pixel) {
            return Some(Hit { time, normal });
        }
        let leaves_at = |axis: usize| {
            if shift[axis] == 0.0 {
                return f64::INFINITY;
            }
            let far_side = if shift[axis] > 0.0 { 1.0 } else { 0.0 };
            (pixel[axis] + far_side - start[axis]) / shift[axis]
        };
        let axis = if leaves_at(Y) < leaves_at(X) { Y } else { X };
        time = leaves_at(axis).max(0.0);
        if time >= 1.0 {
            break;
        }
        pixel[axis] += shift[axis].signum();
        normal = DVec2::zeros();
        normal[axis] = -shift[axis].signum();
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::base::vec2;
    use crate::physics::{Circle, Mask, Shape};

    #[test]
    fn a_fast_bullet_cannot_skip_a_thin_diagonal() {
        let wire = Shape::Mask(Mask::from_fn(40, 40, |x, y| x == y), vec2(5000.0, 0.0));
        let bullets = [
            Shape::Point(vec2(0.5, 20.0)),
            Circle::new(vec2(0.0, 20.5), 0.25).into(),
            Shape::Mask(Mask::from_fn(1, 1, |_, _| true), vec2(0.0, 20.0)),
        ];
        for bullet in bullets {
            let hit = bullet.sweep(vec2(10_000.0, 0.0), &wire).unwrap();
            assert!(
                (hit.time * 10_000.0 - 5019.6).abs() < 0.2,
                "{bullet:?} {hit:?}"
            );
            assert_eq!(hit.normal, vec2(-1.0, 0.0));
            assert_eq!(
                wire.sweep(vec2(-10_000.0, 0.0), &bullet).unwrap().normal,
                vec2(1.0, 0.0)
            );
            assert_eq!(bullet.sweep(vec2(5010.0, 0.0), &wire), None);
        }
    }
}
