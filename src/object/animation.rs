use std::collections::BTreeMap;

use crate::base::{Clip, DVec2};

/// A character's clips by name, such as `stand` and `walk`. It loads from a TOML file, an Aseprite
/// file, or an animated GIF, PNG or WebP picture.
///
/// [`MoveObj::sprite`](crate::MoveObj::sprite) plays it. For anything else, ask a clip what shows
/// [`at`](Clip::at) a time.
///
/// ```
/// use tilestone::{Animation, Clip, Handle, Rect, Texture2D, vec2};
///
/// fn from_sheet(sheet: Handle<Texture2D>) -> Animation {
///     let cell = |column: f64| Some(Rect::new(column * 16.0, 0.0, 16.0, 16.0));
///     let mut animation = Animation::new(vec2(16.0, 16.0));
///     animation.add_clip("stand", Clip::new().frame(sheet, cell(0.0), 1.0));
///     animation.add_clip("walk", Clip::new().frame(sheet, cell(1.0), 0.1).frame(sheet, cell(2.0), 0.1));
///     animation
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    size: DVec2,
    clips: BTreeMap<String, Clip>,
    first: Clip,
}

impl Animation {
    /// An animation with no clips, whose frames are drawn at `size`.
    pub fn new(size: DVec2) -> Self {
        Self {
            size,
            clips: BTreeMap::new(),
            first: Clip::new(),
        }
    }

    /// Adds a clip. Letter case does not count in its name.
    pub fn add_clip(&mut self, name: &str, clip: Clip) {
        if self.clips.is_empty() {
            self.first = clip.clone();
        }
        self.clips.insert(name.to_ascii_lowercase(), clip);
    }

    /// The size at which frames are drawn.
    pub fn size(&self) -> DVec2 {
        self.size
    }

    /// The clip with this name; else `stand`, else `idle`, else the first one.
    pub fn clip(&self, name: &str) -> &Clip {
        for wanted in [name, "stand", "idle"] {
            for (clip_name, clip) in &self.clips {
                if clip_name.eq_ignore_ascii_case(wanted) {
                    return clip;
                }
            }
        }
        &self.first
    }
}
