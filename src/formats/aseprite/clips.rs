//! Each tag becomes a clip.

use std::collections::BTreeSet;
use std::path::Path;

use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};

use super::Document;
use crate::base::{Clip, DVec2, Error, Result, Texture2D, vec2};
use crate::formats::animation::{MAX_CLIP_FRAMES, too_many_frames};
use crate::object::Animation;
use crate::resource::Loader;

/// The animation in `bytes`, which are those of the file called `name`.
pub(in crate::formats) fn load(
    name: &Path,
    bytes: &[u8],
    size: Option<DVec2>,
    loader: &mut Loader<'_>,
) -> Result<Animation> {
    let document = Document::parse(bytes)?;
    let playbacks = playbacks(&document)?;
    let path = loader.path_of(name);
    let mut warnings = document.warnings();
    if let Some(warning) = repeated_name(&document.tags) {
        warnings.push(warning);
    }
    for warning in warnings {
        loader.warn(warning.in_file(&path));
    }

    let mut textures = Vec::new();
    for index in 0..document.frames.len() {
        let texture = Texture2D::new(document.image(index)?);
        textures.push(loader.add_texture(&format!("frame {index}"), texture));
    }
    let own_size = vec2(
        f64::from(document.header.width),
        f64::from(document.header.height),
    );
    let mut animation = Animation::new(size.unwrap_or(own_size));
    for playback in playbacks {
        let mut clip = Clip::new().times(playback.times.into());
        for index in playback.frames {
            clip = clip.frame(textures[index], None, document.frames[index].seconds);
        }
        animation.add_clip(playback.name, clip);
    }
    Ok(animation)
}

/// The frames that a tag shows, in order.
struct Playback<'a> {
    name: &'a str,
    frames: Vec<usize>,
    /// 0 is for ever.
    times: u16,
}

fn playbacks<'a>(document: &Document<'a>) -> Result<Vec<Playback<'a>>> {
    if document.tags.is_empty() {
        return Ok(vec![Playback {
            name: "stand",
            frames: (0..document.frames.len()).collect(),
            times: 0,
        }]);
    }
    let mut playbacks = Vec::new();
    let mut room = MAX_CLIP_FRAMES;
    for tag in &document.tags {
        let playback = Playback::of(tag, room).ok_or_else(too_many_frames)?;
        room -= playback.frames.len();
        playbacks.push(playback);
    }
    Ok(playbacks)
}

impl<'a> Playback<'a> {
    /// `None` if that takes more frames than there is `room` for.
    fn of(tag: &Tag<'a>, room: usize) -> Option<Self> {
        use AnimationDirection::{PingPong, PingPongReverse, Reverse};
        let mut round: Vec<usize> = tag.frames.clone().map(usize::from).collect();
        if matches!(tag.animation_direction, Reverse | PingPongReverse) {
            round.reverse();
        }
        let mut length = round.len();
        let mut times = tag.animation_repeat;
        if matches!(tag.animation_direction, PingPong | PingPongReverse) && round.len() > 1 {
            // The frames at the two ends show once at each turn.
            let steps = round.len() - 1;
            let way_back: Vec<usize> = round[1..steps].iter().rev().copied().collect();
            round.extend(way_back);
            length = round.len();
            // Each way counts as one repeat, so the last round may be cut short.
            if times > 0 {
                length = 1 + steps * usize::from(times);
                times = 1;
            }
        }
        if length > room {
            return None;
        }
        Some(Self {
            name: tag.name,
            frames: round.into_iter().cycle().take(length).collect(),
            times,
        })
    }
}

fn repeated_name(tags: &[Tag<'_>]) -> Option<Error> {
    let mut names = BTreeSet::new();
    for tag in tags {
        let is_new = names.insert(tag.name.to_ascii_lowercase());
        if !is_new {
            return Some(Error::new(format!(
                "more than one tag is called `{}`, and only the last becomes a clip",
                tag.name
            )));
        }
    }
    None
}
