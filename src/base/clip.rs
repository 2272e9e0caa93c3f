use super::{Handle, Rect, Texture2D};

/// One picture of a [`Clip`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipFrame {
    /// The texture that holds it.
    pub texture: Handle<Texture2D>,
    /// Its part of the texture; `None` for all of it.
    pub source: Option<Rect>,
    /// How long it shows, in seconds.
    pub duration: f64,
}

/// Pictures that show one after another, for ever. A texture converts into a still clip.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    frames: Vec<ClipFrame>,
}

impl Clip {
    /// A clip with no frames.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a frame: the `source` part of `texture` (or all of it), shown for `duration` seconds.
    #[must_use]
    pub fn frame(mut self, texture: Handle<Texture2D>, source: Option<Rect>, duration: f64) -> Self {
        self.frames.push(ClipFrame { texture, source, duration: duration.max(0.0) });
        self
    }

    /// The frames in order.
    pub fn frames(&self) -> &[ClipFrame] {
        &self.frames
    }

    /// The length of one round, in seconds.
    pub fn duration(&self) -> f64 {
        self.frames.iter().map(|frame| frame.duration).sum()
    }

    /// The frame that shows `time` seconds after the start; `None` if there are no frames.
    pub fn at(&self, time: f64) -> Option<&ClipFrame> {
        if self.frames.len() < 2 {
            return self.frames.first();
        }
        // Six ticks of 1/60 s must count as 0.1 s, though their sum falls a hair short.
        let mut left = (time + 1e-9).rem_euclid(self.duration());
        let shown = self.frames.iter().find(|frame| {
            left -= frame.duration;
            left < 0.0
        });
        shown.or(self.frames.first())
    }
}

impl From<Handle<Texture2D>> for Clip {
    fn from(texture: Handle<Texture2D>) -> Self {
        Self::new().frame(texture, None, 0.0)
    }
}
