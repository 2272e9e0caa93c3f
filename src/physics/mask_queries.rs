//! Sweeps of points, convex shapes and masks against a mask.

use super::convex::Convex;
use super::obstacle::Extent;
use super::{Hit, Mask, is_colliding_masks};
use crate::base::{DVec2, Rect, ceil_to_i32, floor_to_i32, round_half_up, vec2};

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
        super::is_finite(local) && self.mask.get(floor_to_i32(local.x), floor_to_i32(local.y))
    }

    pub fn hit_by_point(&self, point: DVec2, shift: DVec2) -> Option<Hit> {
        walk_pixels(point, shift, self.bounds(), |pixel| self.holds(pixel))
    }

    /// Tries each whole-pixel position that `moving` passes through.
    pub fn hit_by_mask(&self, moving: PlacedMask<'_>, shift: DVec2) -> Option<Hit> {
        let bounds = self.bounds();
        let overlapping_positions =
            Rect::from_corners(bounds.position - moving.mask.size(), bounds.max());
        walk_pixels(
            moving.position.add_scalar(0.5),
            shift,
            overlapping_positions,
            |position| is_colliding_masks(moving.mask, position, self.mask, self.position),
        )
    }

    /// Sweeps against each run of set pixels that the shape's bounds pass over.
    pub fn hit_by_convex(&self, convex: &Convex, bounds: Rect, shift: DVec2) -> Option<Hit> {
        let origin = self.bounds().position;
        let swept = bounds.union(bounds.shifted(shift)).shifted(-origin);
        let rows = floor_to_i32(swept.top()).max(0)
            ..ceil_to_i32(swept.bottom()).min(self.mask.size().y as i32);
        let mut first: Option<Hit> = None;
        for y in rows {
            for run in self
                .mask
                .runs(y, floor_to_i32(swept.left())..ceil_to_i32(swept.right()))
            {
                let run = Rect::new(f64::from(run.start), f64::from(y), run.len() as f64, 1.0)
                    .shifted(origin);
                let Some((bounds_meet, _)) = Extent::from(bounds).passage(shift, Extent::from(run))
                else {
                    continue;
                };
                if first.is_none_or(|first| bounds_meet < first.time) {
                    first = Hit::earliest(
                        first
                            .into_iter()
                            .chain(convex.sweep(shift, &Convex::from_rect(run))),
                    );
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
    let (mut time, _) = Extent {
        min: start,
        max: start,
    }
    .passage(shift, Extent::from(area))?;
    let mut pixel = (start + shift * time).map(f64::floor);
    let mut normal = -shift.try_normalize(0.0).unwrap_or(vec2(0.0, 1.0));
    for _ in 0..=(area.size.x + area.size.y) as u32 {
        if is_hit(pixel) {
            return Some(Hit { time, normal });
        }
        let leaves_at = |axis: usize| match shift[axis] {
            0.0 => f64::INFINITY,
            along => (pixel[axis] + f64::from(u8::from(along > 0.0)) - start[axis]) / along,
        };
        let axis = usize::from(leaves_at(1) < leaves_at(0));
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
