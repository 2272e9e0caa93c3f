use serde::{Deserialize, Serialize};

/// What a [`MoveObj`](super::MoveObj) is doing. It shows the clip of the same name in an
/// [`Animation`](super::Animation).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pose {
    /// Still.
    #[default]
    Stand,
    /// Moving along the ground.
    Walk,
    /// Rising.
    Jump,
    /// Dropping.
    Fall,
    /// Flying.
    Fly,
    /// On a ladder.
    Climb,
}

impl Pose {
    pub(crate) fn clip_name(self) -> &'static str {
        match self {
            Self::Stand => "stand",
            Self::Walk => "walk",
            Self::Jump => "jump",
            Self::Fall => "fall",
            Self::Fly => "fly",
            Self::Climb => "climb",
        }
    }
}
