//! What a body can do next, in brief, for a search over its moves.

use std::borrow::Cow;

use super::MoveObj;
use crate::base::TICK;
use crate::map::CollisionFilter;

/// What a jump would start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Footing {
    Ground,
    Ladder,
    /// It has just left one of those.
    Grace,
    /// The next tick is the last of that.
    EndOfGrace,
    None,
}

impl Footing {
    /// Whether the body can stay there.
    pub fn is_firm(self) -> bool {
        matches!(self, Self::Ground | Self::Ladder)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stance {
    pub footing: Footing,
    /// Letting go of jump would cut its rise short.
    pub is_jumping: bool,
    /// Jump must be let go before it can be pressed.
    pub holds_jump: bool,
    /// The same for dash, or a dash or the pause after one is not over.
    pub is_waiting: bool,
    pub air_jumps_left: u32,
    pub dashes_left: u32,
}

impl MoveObj {
    #[inline]
    pub(crate) fn stance(&self) -> Stance {
        let mut stance = Stance {
            footing: self.footing(),
            is_jumping: self.is_jumping,
            holds_jump: self.jump_was_held,
            is_waiting: false,
            air_jumps_left: 0,
            dashes_left: 0,
        };
        if let Some(extras) = self.extras() {
            let air_jumps = extras.abilities.air_jumps;
            stance.is_waiting = extras.dash_was_held || extras.dash_cooldown_left > 0.0;
            stance.air_jumps_left = air_jumps.saturating_sub(extras.air_jumps_made);
            stance.dashes_left = self.dashes_left();
        }
        stance
    }

    #[inline]
    fn footing(&self) -> Footing {
        if self.is_grounded() {
            Footing::Ground
        } else if self.is_climbing {
            Footing::Ladder
        } else if self.coyote_left > 2.0 * TICK {
            Footing::Grace
        } else if self.coyote_left > TICK {
            Footing::EndOfGrace
        } else {
            Footing::None
        }
    }

    pub(crate) fn filter(&self) -> Cow<'_, CollisionFilter> {
        let own = self.extras().map(|extras| Cow::Borrowed(&*extras.filter));
        own.unwrap_or_default()
    }
}
