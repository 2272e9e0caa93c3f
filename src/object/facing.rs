//! Which way a character looks.

use serde::{Deserialize, Serialize};

use crate::base::{DVec2, vec2};

/// A heading must fit another way this much better before a character turns to that. So it does not
/// flicker between two, and keeps its way on a diagonal.
const RELUCTANCE: f64 = 0.02;

/// A way to look. An [`Animation`](super::Animation) may have a clip for each, named as `walk_down`
/// and `walk_up_left` are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    /// `right`
    #[default]
    Right,
    /// `left`
    Left,
    /// `down`
    Down,
    /// `up`
    Up,
    /// `down_right`
    DownRight,
    /// `down_left`
    DownLeft,
    /// `up_right`
    UpRight,
    /// `up_left`
    UpLeft,
}

/// How many ways a [`MoveObj`](super::MoveObj::set_facings) can face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Facings {
    /// Left and right.
    #[default]
    Two,
    /// Up and down too.
    Four,
    /// The diagonals too.
    Eight,
}

impl Facing {
    /// Each of the [`Facings`] is the first few of these.
    const ALL: [Self; 8] = [
        Self::Right,
        Self::Left,
        Self::Down,
        Self::Up,
        Self::DownRight,
        Self::DownLeft,
        Self::UpRight,
        Self::UpLeft,
    ];

    /// The way, as a vector of length 1.
    pub fn vector(self) -> DVec2 {
        let way = match self {
            Self::Right => vec2(1.0, 0.0),
            Self::Left => vec2(-1.0, 0.0),
            Self::Down => vec2(0.0, 1.0),
            Self::Up => vec2(0.0, -1.0),
            Self::DownRight => vec2(1.0, 1.0),
            Self::DownLeft => vec2(-1.0, 1.0),
            Self::UpRight => vec2(1.0, -1.0),
            Self::UpLeft => vec2(-1.0, -1.0),
        };
        way.normalize()
    }

    /// Whichever of `facings` is nearest to `heading`. It is this one if that is as good, or if the
    /// heading is zero.
    #[must_use]
    pub fn turned_to(self, heading: DVec2, facings: Facings) -> Self {
        let Some(heading) = heading.try_normalize(0.0) else {
            return self;
        };
        let ways = match facings {
            Facings::Two => &Self::ALL[..2],
            Facings::Four => &Self::ALL[..4],
            Facings::Eight => &Self::ALL[..],
        };
        let mut best = self;
        let mut best_fit = f64::NEG_INFINITY;
        for &way in ways {
            let bonus = if way == self { RELUCTANCE } else { 0.0 };
            let fit = way.vector().dot(&heading) + bonus;
            if fit > best_fit {
                best = way;
                best_fit = fit;
            }
        }
        best
    }

    /// The endings of the clips that can show it, the best first, each with whether to mirror that.
    pub(super) fn clip_endings(self) -> &'static [(&'static str, bool)] {
        const RIGHT: (&str, bool) = ("right", false);
        const LEFT: (&str, bool) = ("left", false);
        const FLIPPED_RIGHT: (&str, bool) = ("right", true);
        const FLIPPED_LEFT: (&str, bool) = ("left", true);
        match self {
            Self::Right => &[RIGHT, FLIPPED_LEFT],
            Self::Left => &[LEFT, FLIPPED_RIGHT],
            Self::Down => &[("down", false)],
            Self::Up => &[("up", false)],
            Self::DownRight => &[
                ("down_right", false),
                ("down_left", true),
                RIGHT,
                FLIPPED_LEFT,
            ],
            Self::DownLeft => &[
                ("down_left", false),
                ("down_right", true),
                LEFT,
                FLIPPED_RIGHT,
            ],
            Self::UpRight => &[("up_right", false), ("up_left", true), RIGHT, FLIPPED_LEFT],
            Self::UpLeft => &[("up_left", false), ("up_right", true), LEFT, FLIPPED_RIGHT],
        }
    }
}
