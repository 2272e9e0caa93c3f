//! The small liberties that make a character feel right: stepping up ledges, keeping to slopes,
//! and slipping round corners.

use super::Movement;
use crate::base::{DVec2, Rect, vec2};
use crate::map::MapObstacles;
use crate::physics::{Blocked, PlaceOptions, Placement, Response, WALKABLE, place_among};

/// Probes for ground reach at least this far, well past rounding error.
pub(super) const PROBE: f64 = 0.01;

/// Where a tick's move ends, and what it ran into.
pub(super) struct MoveResult {
    pub position: DVec2,
    pub blocked: Blocked,
}

impl From<Placement> for MoveResult {
    fn from(placement: Placement) -> Self {
        Self {
            position: placement.position,
            blocked: placement.blocked,
        }
    }
}

/// Tries out moves for a body of one size.
pub(super) struct Walker<'a> {
    pub world: MapObstacles<'a>,
    pub size: DVec2,
    pub drop_through: bool,
}

impl Walker<'_> {
    pub fn place(&self, position: DVec2, shift: DVec2, response: Response) -> Placement {
        let options = PlaceOptions::new()
            .response(response)
            .drop_through(self.drop_through);
        place_among(&self.world, self.body_at(position), shift, options)
    }

    /// How far the body gets along `shift` before it meets anything.
    pub fn advance(&self, position: DVec2, shift: DVec2) -> DVec2 {
        self.place(position, shift, Response::Stop).position
    }

    pub fn body_at(&self, position: DVec2) -> Rect {
        Rect {
            position,
            size: self.size,
        }
    }

    /// One tick's move under gravity. A body `has_footing` for a moment after it leaves the ground.
    pub fn walk(
        &self,
        start: DVec2,
        shift: DVec2,
        was_grounded: bool,
        has_footing: bool,
        movement: &Movement,
    ) -> MoveResult {
        let mut moved = MoveResult::from(self.place(start, shift, Response::Walk));
        let is_rising = shift.y < 0.0;
        if is_rising {
            if moved.blocked.up
                && let Some(corrected) = self.round_corner(start, shift, movement.corner_correction)
            {
                return corrected.into();
            }
            return moved;
        }
        if has_footing && (moved.blocked.left || moved.blocked.right) {
            let rest = start.x + shift.x - moved.position.x;
            if let Some(position) = self.step_up(moved.position, rest, movement.step_height) {
                let blocked = Blocked {
                    down: true,
                    ..Blocked::default()
                };
                return MoveResult { position, blocked };
            }
        }
        if was_grounded || moved.blocked.down {
            self.snap_to_ground(&mut moved, shift.x.abs(), movement.step_height);
        }
        moved
    }

    /// Keeps a body that has walked `distance` on the ground, if that is still near below it.
    fn snap_to_ground(&self, moved: &mut MoveResult, distance: f64, step_height: f64) {
        // Down a slope, or over the crest of one, the ground falls away by at most the distance
        // walked. A step that can be walked up is walked down too.
        let step = if self.drop_through { 0.0 } else { step_height };
        let reach = (distance / WALKABLE).max(step) + PROBE;
        let ground = self.place(moved.position, vec2(0.0, reach), Response::Stop);
        moved.blocked.down = ground.blocked.down;
        if ground.blocked.down {
            moved.position = ground.position;
        }
    }

    /// Up, across and down again, if that gets onto a floor further on.
    fn step_up(&self, start: DVec2, across: f64, height: f64) -> Option<DVec2> {
        let raised = self.advance(start, vec2(0.0, -height));
        let advanced = self.advance(raised, vec2(across, 0.0));
        let drop = start.y - raised.y + PROBE;
        let landed = self.place(advanced, vec2(0.0, drop), Response::Stop);
        let has_advanced = (advanced.x - start.x).abs() > PROBE;
        (has_advanced && landed.blocked.down).then_some(landed.position)
    }

    /// The same rise from a little to one side, if that clears the ceiling.
    fn round_corner(&self, start: DVec2, shift: DVec2, reach: f64) -> Option<Placement> {
        const TRIES: u8 = 4;
        for step in 1..=TRIES {
            for side in [1.0, -1.0] {
                let nudge = side * reach * f64::from(step) / f64::from(TRIES);
                let goes_with_shift = nudge * shift.x >= 0.0;
                if !goes_with_shift {
                    continue;
                }
                let aside = self.advance(start, vec2(nudge, 0.0));
                let risen = self.place(aside, shift, Response::Walk);
                if !risen.blocked.up {
                    return Some(risen);
                }
            }
        }
        None
    }
}
