use super::{Handle, Rect, Texture2D};

/// Six ticks of 1/60 s must count as 0.1 s, though their sum falls a hair short.
const ROUNDING: f64 = 1e-9;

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

/// Pictures that show one after another, for ever or a number of [`times`](Self::times).
/// A texture converts into a still clip.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    frames: Vec<ClipFrame>,
    /// 0 is for ever.
    times: u32,
    /// Each with the index of its frame.
    events: Vec<(usize, String)>,
}

impl Clip {
    /// A clip with no frames.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a frame: the `source` part of `texture` (or all of it), shown for `duration` seconds.
    #[must_use]
    pub fn frame(
        mut self,
        texture: Handle<Texture2D>,
        source: Option<Rect>,
        duration: f64,
    ) -> Self {
        self.frames.push(ClipFrame {
            texture,
            source,
            duration: duration.max(0.0),
        });
        self
    }

    /// Makes it play `count` times and then rest on its last frame. With 0 it loops for ever, as a
    /// new clip does.
    #[must_use]
    pub fn times(mut self, count: u32) -> Self {
        self.times = count;
        self
    }

    /// Adds an event, which a [`ClipPlayer`](crate::ClipPlayer) reports each time that the frame with
    /// this index starts.
    #[must_use]
    pub fn event(mut self, frame: usize, name: impl Into<String>) -> Self {
        self.events.push((frame, name.into()));
        self
    }

    /// The events of the frames that start from `start` seconds on, and before `end`.
    pub(crate) fn events_between(&self, start: f64, end: f64) -> impl Iterator<Item = &str> {
        let is_due = move |frame: usize| {
            let Some((_, earlier)) = self.frames.get(..=frame).and_then(<[_]>::split_last) else {
                return false;
            };
            let offset: f64 = earlier.iter().map(|frame| frame.duration).sum();
            let length = self.duration().max(f64::MIN_POSITIVE);
            let round = ((start - ROUNDING - offset) / length).ceil().max(0.0);
            let is_played = self.times == 0 || round < f64::from(self.times);
            is_played && offset + round * length < end - ROUNDING
        };
        let due = self.events.iter().filter(move |(frame, _)| is_due(*frame));
        due.map(|(_, name)| name.as_str())
    }

    /// Whether a play of all of its rounds, or of one if it loops, is over after `time` seconds.
    pub(crate) fn has_played_once(&self, time: f64) -> bool {
        time + ROUNDING >= self.duration() * f64::from(self.times.max(1))
    }

    /// The frames in order.
    pub fn frames(&self) -> &[ClipFrame] {
        &self.frames
    }

    /// The length of one round, in seconds.
    pub fn duration(&self) -> f64 {
        self.frames.iter().map(|frame| frame.duration).sum()
    }

    /// Whether its last round is over `time` seconds after the start. A clip that loops for ever
    /// never finishes.
    pub fn is_finished(&self, time: f64) -> bool {
        self.times > 0 && time + ROUNDING >= self.duration() * f64::from(self.times)
    }

    /// The frame that shows `time` seconds after the start; `None` if there are no frames.
    pub fn at(&self, time: f64) -> Option<&ClipFrame> {
        let is_yet_to_start = self.times > 0 && time < 0.0;
        if self.frames.len() < 2 || is_yet_to_start {
            return self.frames.first();
        }
        if self.is_finished(time) {
            return self.frames.last();
        }
        let mut time_left = (time + ROUNDING).rem_euclid(self.duration());
        for frame in &self.frames {
            time_left -= frame.duration;
            if time_left < 0.0 {
                return Some(frame);
            }
        }
        self.frames.first()
    }
}

impl From<Handle<Texture2D>> for Clip {
    fn from(texture: Handle<Texture2D>) -> Self {
        Self::new().frame(texture, None, 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{RawHandle, TICK};

    /// Two frames, which are told apart by their lengths: 0.1 s and 0.2 s.
    fn two_frames() -> Clip {
        let texture = Handle::new(RawHandle::default());
        Clip::new()
            .frame(texture, None, 0.1)
            .frame(texture, None, 0.2)
    }

    fn shown(clip: &Clip, time: f64) -> f64 {
        clip.at(time).unwrap().duration
    }

    #[test]
    fn loops_unless_told_otherwise() {
        let clip = two_frames();
        assert_eq!(
            [0.0, 0.15, 0.35, 300.05].map(|time| shown(&clip, time)),
            [0.1, 0.2, 0.1, 0.1]
        );
        assert!(!clip.is_finished(f64::INFINITY));
        assert_eq!(clip.clone().times(0), clip);
    }

    #[test]
    fn rests_on_its_last_frame_after_its_rounds() {
        let clip = two_frames().times(2);
        let times = [-0.05, 0.05, 0.15, 0.35, 0.45, 0.65, f64::INFINITY];
        assert_eq!(
            times.map(|time| shown(&clip, time)),
            [0.1, 0.1, 0.2, 0.1, 0.2, 0.2, 0.2]
        );
    }

    #[test]
    fn finishes_on_the_tick_that_ends_its_last_round() {
        let clip = two_frames().times(2);
        assert!(!clip.is_finished(35.0 * TICK));
        assert!(clip.is_finished(36.0 * TICK));
    }
}
