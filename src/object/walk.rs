//! The small liberties that make a character feel right: stepping up ledges, keeping to slopes,
//! and slipping round corners.

use super::Movement;
use crate::base::{DVec2, Rect, vec2};
use crate::map::MapObstacles;
use crate::physics::{Blocked, PlaceOptions, Placement, Response, WALKABLE, place_among};

/// Probes for ground reach at least this far, well past rounding error.
pub(super) const PROBE: f64 = 0.01;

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
        place_among(
            &self.world,
            Rect {
                position,
                size: self.size,
            },
            shift,
            options,
        )
    }

    /// One tick's move under gravity. A body `has_footing` for a moment after it leaves the ground.
    pub fn walk(
        &self,
        start: DVec2,
        shift: DVec2,
        was_grounded: bool,
        has_footing: bool,
        movement: &Movement,
    ) -> (DVec2, Blocked) {
        let placed = self.place(start, shift, Response::Walk);
        let (mut position, mut blocked) = (placed.position, placed.blocked);
        if shift.y < 0.0 {
            let corrected = blocked
                .up
                .then(|| self.round_corner(start, shift, movement.corner_correction))
                .flatten();
            return corrected.map_or((position, blocked), |placed| {
                (placed.position, placed.blocked)
            });
        }
        if has_footing && (blocked.left || blocked.right) {
            let rest = start.x + shift.x - position.x;
            if let Some(stepped) = self.step_up(position, rest, movement.step_height) {
                return (
                    stepped,
                    Blocked {
                        down: true,
                        ..Blocked::default()
                    },
                );
            }
        }
        if was_grounded || blocked.down {
            // Down a slope, or over the crest of one, the ground falls away by at most the distance walked.
            // A step that can be walked up is walked down too.
            let step = if self.drop_through {
                0.0
            } else {
                movement.step_height
            };
            let reach = (shift.x.abs() / WALKABLE).max(step) + PROBE;
            let ground = self.place(position, vec2(0.0, reach), Response::Stop);
            blocked.down = ground.blocked.down;
            if blocked.down {
                position = ground.position;
            }
        }
        (position, blocked)
    }

    /// Up, across and down again, if that gets onto a floor further on.
    fn step_up(&self, start: DVec2, across: f64, height: f64) -> Option<DVec2> {
        let raised = self
            .place(start, vec2(0.0, -height), Response::Stop)
            .position;
        let advanced = self
            .place(raised, vec2(across, 0.0), Response::Stop)
            .position;
        let landed = self.place(
            advanced,
            vec2(0.0, start.y - raised.y + PROBE),
            Response::Stop,
        );
        ((advanced.x - start.x).abs() > PROBE && landed.blocked.down).then_some(landed.position)
    }

    /// The same rise from a little to one side, if that clears the ceiling.
    fn round_corner(&self, start: DVec2, shift: DVec2, reach: f64) -> Option<Placement> {
        const TRIES: u8 = 4;
        let nudges = (1..=TRIES).flat_map(|step| {
            [1.0, -1.0].map(|side| side * reach * f64::from(step) / f64::from(TRIES))
        });
        nudges
            .filter(|nudge| nudge * shift.x >= 0.0)
            .find_map(|nudge| {
                let aside = self.place(start, vec2(nudge, 0.0), Response::Stop).position;
                Some(self.place(aside, shift, Response::Walk)).filter(|placed| !placed.blocked.up)
            })
    }
}
