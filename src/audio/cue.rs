use super::Sound;
use crate::base::{DVec2, Handle};

/// A sound, and how to [play](super::Audio::play) it.
///
/// ```
/// use tilestone::{Context, Cue, Handle, Sound, Voice, vec2};
///
/// fn light_fire(context: &mut Context, crackle: Handle<Sound>) -> Voice {
///     let cue = Cue::new(crackle).looped().at(vec2(320.0, 96.0)).group("ambience");
///     context.audio.play(cue.fade_in(2.0))
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub(super) sound: Handle<Sound>,
    pub(super) volume: f64,
    pub(super) pitch: f64,
    pub(super) pan: f64,
    pub(super) is_looped: bool,
    pub(super) fade_in: f64,
    pub(super) position: Option<DVec2>,
    pub(super) range: Option<f64>,
    pub(super) group: String,
}

impl Cue {
    /// The sound once, as it is.
    pub fn new(sound: Handle<Sound>) -> Self {
        Self {
            sound,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            is_looped: false,
            fade_in: 0.0,
            position: None,
            range: None,
            group: String::new(),
        }
    }

    /// Sets the volume, from 0 to 1.
    #[must_use]
    pub fn volume(self, volume: f64) -> Self {
        Self { volume, ..self }
    }

    /// Sets the pitch, from 1/16 to 16. At 2 it is an octave higher, and twice as fast.
    #[must_use]
    pub fn pitch(self, pitch: f64) -> Self {
        Self { pitch, ..self }
    }

    /// Sets the side, from -1 for the left to 1 for the right.
    #[must_use]
    pub fn pan(self, pan: f64) -> Self {
        Self { pan, ..self }
    }

    /// Makes it repeat until it is stopped.
    #[must_use]
    pub fn looped(self) -> Self {
        Self {
            is_looped: true,
            ..self
        }
    }

    /// Makes it swell from silence.
    #[must_use]
    pub fn fade_in(self, seconds: f64) -> Self {
        Self {
            fade_in: seconds,
            ..self
        }
    }

    /// Places it in the world. It is heard from the middle of the nearest camera's view: quieter
    /// with distance, and from its side.
    #[must_use]
    pub fn at(self, position: DVec2) -> Self {
        Self {
            position: Some(position),
            ..self
        }
    }

    /// Sets the distance at which a placed sound falls silent. By default that is the view's width.
    #[must_use]
    pub fn range(self, range: f64) -> Self {
        Self {
            range: Some(range),
            ..self
        }
    }

    /// Puts it in a group, which has a [volume](super::Audio::set_group_volume) of its own.
    #[must_use]
    pub fn group(self, name: impl Into<String>) -> Self {
        Self {
            group: name.into(),
            ..self
        }
    }
}

impl From<Handle<Sound>> for Cue {
    fn from(sound: Handle<Sound>) -> Self {
        Self::new(sound)
    }
}
