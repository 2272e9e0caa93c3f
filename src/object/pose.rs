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
    /// Sliding down a wall. Without a clip of its own it shows `fall`.
    WallSlide,
    /// Dashing. Without a clip of its own it shows `walk`.
    Dash,
    /// Afloat, or under a liquid.
    Swim,
}

impl Pose {
    /// The name of its clip, such as `walk` or `wall_slide`.
    pub fn clip_name(self) -> &'static str {
        match self {
            Self::Stand => "stand",
            Self::Walk => "walk",
            Self::Jump => "jump",
            Self::Fall => "fall",
            Self::Fly => "fly",
            Self::Climb => "climb",
            Self::WallSlide => "wall_slide",
            Self::Dash => "dash",
            Self::Swim => "swim",
        }
    }
}
