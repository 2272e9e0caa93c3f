//! Lining a body up with an opening that it has just missed: a doorway, or the hole that a ladder
//! goes through.

use smallvec::SmallVec;

use super::walk::{PROBE, Walker};
use crate::base::{DVec2, Rect, vec2};
use crate::physics::{
    Extent, ON_FACE, Obstacle, Obstacles, Placement, Response, Surface, X, Y, start_flush_before,
};

/// At how many places on the way to a hole the ladder is felt for.
const GRIPS: u8 = 8;
/// How far below the feet a ladder is caught by a body that stands on it.
pub(super) const REACH_BELOW: f64 = 1.0;

impl Walker<'_> {
    /// Whether there is a ladder behind the body's middle, between two heights counted from its
    /// top.
    pub fn has_ladder(&self, position: DVec2, top: f64, bottom: f64) -> bool {
        let hands = Rect::new(
            position.x + self.size.x / 4.0,
            position.y + top,
            self.size.x / 2.0,
            bottom - top,
        );
        self.world.find_overlap(hands, Surface::Ladder).is_some()
    }

    /// One tick's move in free flight. A body that clips a corner by at most `reach` slips round
    /// it.
    #[inline]
    pub fn fly(&self, start: DVec2, shift: DVec2, reach: f64) -> Placement {
        let placement = self.place(start, shift, Response::Slide);
        let Some(heading) = heading_if_stopped_dead(&placement, shift) else {
            return placement;
        };
        match self.find_gap(placement.position, heading, reach, |_| true) {
            Some(gap) => self.place(gap, start + shift - placement.position, Response::Slide),
            None => placement,
        }
    }

    /// One tick's move on a ladder. A body that meets the rim of the ladder's hole edges toward the
    /// hole.
    pub fn climb(&self, start: DVec2, shift: DVec2) -> Placement {
        let mut placement = self.place(start, shift, Response::Slide);
        let Some(heading) = heading_if_stopped_dead(&placement, shift) else {
            return placement;
        };
        if heading.y == 0.0 {
            return placement;
        }
        // Enough to cross to the other half of a ladder that is two tiles wide.
        let reach = self.size.x + self.world.map.tile_size().x;
        let stopped = placement.position;
        let is_on_ladder = |gap: DVec2| self.ladder_leads_to(stopped, gap, heading);
        if let Some(gap) = self.find_gap(stopped, heading, reach, is_on_ladder) {
            let stride = shift.y.abs();
            let aside = (gap.x - stopped.x).clamp(-stride, stride);
            placement.position = self.advance(stopped, vec2(aside, 0.0));
        }
        placement
    }

    /// Whether the body keeps its grip all the way to `gap`, and has something to climb down there.
    fn ladder_leads_to(&self, start: DVec2, gap: DVec2, heading: DVec2) -> bool {
        let feet = self.size.y;
        let is_descending = heading.y > 0.0;
        let bottom = if is_descending {
            feet + REACH_BELOW
        } else {
            feet
        };
        if is_descending && !self.has_ladder(gap, feet, bottom) {
            return false;
        }
        (1..=GRIPS).all(|grip| {
            let position = start.lerp(&gap, f64::from(grip) / f64::from(GRIPS));
            self.has_ladder(position, 0.0, bottom)
        })
    }

    /// The nearest position, at most `reach` to either side, that `is_wanted` and from which
    /// `heading` is open.
    fn find_gap(
        &self,
        start: DVec2,
        heading: DVec2,
        reach: f64,
        is_wanted: impl Fn(DVec2) -> bool,
    ) -> Option<DVec2> {
        let across = if heading.x == 0.0 { X } else { Y };
        let ahead = self.body_at(start + heading * PROBE);
        let mut strip = ahead;
        strip.position[across] -= reach;
        strip.size[across] += 2.0 * reach;
        if !strip.is_valid() {
            return None;
        }
        let solids = self.solids_in(strip);

        // A gap begins where the body is flush with the side of something ahead.
        let mut nearest: Option<DVec2> = None;
        for solid in &solids {
            let Extent { min, max } = solid.extent;
            let flush_before = start_flush_before(min[across], self.size[across]);
            let flush_after = max[across];
            for stop in [flush_before, flush_after] {
                let mut nudge = DVec2::zeros();
                nudge[across] = stop - start[across];
                let limit = match nearest {
                    Some(gap) => (gap[across] - start[across]).abs(),
                    None => reach + ON_FACE,
                };
                if nudge[across].abs() >= limit {
                    continue;
                }
                let onward = Extent::from(ahead.shifted(nudge));
                if solids.iter().any(|solid| solid.overlaps(&onward)) {
                    continue;
                }
                let aside = self.place(start, nudge, Response::Stop);
                if aside.steps().is_empty() && is_wanted(aside.position) {
                    nearest = Some(aside.position);
                }
            }
        }
        nearest
    }

    fn solids_in(&self, area: Rect) -> SmallVec<[Obstacle<'_>; 8]> {
        let mut solids = SmallVec::new();
        self.world.visit(area.into(), |obstacle| {
            if obstacle.surface == Surface::Solid {
                solids.push(obstacle);
            }
        });
        solids
    }
}

/// The unit direction of a level or upright `shift` that ended head-on against something.
#[inline]
fn heading_if_stopped_dead(placement: &Placement, shift: DVec2) -> Option<DVec2> {
    let heading = -placement.steps().first()?.normal;
    let is_level = shift.y == 0.0 && heading.y == 0.0;
    let is_upright = shift.x == 0.0 && heading.x == 0.0;
    (is_level || is_upright).then_some(heading)
}
