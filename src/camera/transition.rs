//! Fades and wipes between scenes.

use crate::base::{Color, Direction, Easing, TICK};

/// How a [`Transition`] hides a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cover {
    /// The whole picture fades.
    Fade,
    /// A sheet crosses the window this way.
    Wipe(Direction),
    /// A circle closes on the middle.
    Iris,
}

/// Covers the window, hands over what to change while nothing shows, and uncovers it.
///
/// `T` says where to go: a scene, a level's name, a door. Draw it with `Frame::draw_transition`.
///
/// ```
/// use tilestone::{Cover, Transition};
///
/// let mut level = "town";
/// let mut fade = Transition::new(Cover::Fade, 0.5);
/// fade.start("cave");
/// while fade.is_running() {
///     if let Some(next) = fade.update() {
///         level = next;
///     }
/// }
/// assert_eq!(level, "cave");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Transition<T> {
    pub(crate) cover: Cover,
    pub(crate) color: Color,
    /// For covering, and as many for uncovering.
    half_ticks: u32,
    /// `Some` while it is covering.
    next: Option<T>,
    /// How far it covers, from 0 to `half_ticks`.
    level: u32,
    last_level: u32,
}

impl<T> Transition<T> {
    /// A black one, not yet started, that takes `seconds` in all.
    pub fn new(cover: Cover, seconds: f64) -> Self {
        Self {
            cover,
            color: Color::BLACK,
            half_ticks: ((seconds / TICK / 2.0).round() as u32).max(1),
            next: None,
            level: 0,
            last_level: 0,
        }
    }

    /// Sets the colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Starts to cover the window. While it is doing that already, it keeps the first `next`, so a
    /// door may call this in each tick that it is touched.
    pub fn start(&mut self, next: T) {
        self.next.get_or_insert(next);
    }

    /// Advances one tick. It gives `next` back in the tick in which all is covered.
    pub fn update(&mut self) -> Option<T> {
        self.last_level = self.level;
        if self.next.is_none() {
            self.level = self.level.saturating_sub(1);
        } else if self.level < self.half_ticks {
            self.level += 1;
        } else {
            // All of this tick is covered, so no frame shows the change.
            return self.next.take();
        }
        None
    }

    /// Whether any of it is left: the time to hold play still.
    pub fn is_running(&self) -> bool {
        self.next.is_some() || self.level > 0
    }

    pub(crate) fn is_covering(&self) -> bool {
        self.next.is_some()
    }

    /// How much is covered, from 0 to 1, `alpha` of the way through the last tick.
    pub(crate) fn covered_at(&self, alpha: f64) -> f64 {
        if !self.is_running() {
            return 0.0;
        }
        let last_level = f64::from(self.last_level);
        let level = last_level + (f64::from(self.level) - last_level) * alpha;
        Easing::Sine.ease_in_out(level / f64::from(self.half_ticks))
    }
}
