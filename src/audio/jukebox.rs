//! The music: the piece that is wanted, and those that are still fading out.

use kira::Tween;
use kira::track::TrackHandle;

use super::Music;
use super::fade::{Fade, decibels};
use super::stream::StreamHandle;
use super::voice::one_tick;
use crate::base::Handle;
use crate::resource::ResourceManager;

#[derive(Default)]
pub(super) struct Jukebox {
    pub wanted: Option<Handle<Music>>,
    pub pieces: Vec<Piece>,
}

/// A piece that is playing, or waiting to.
pub(super) struct Piece {
    music: Handle<Music>,
    /// That of the music when the stream started.
    generation: u64,
    fade: Fade,
    pub stream: Option<StreamHandle>,
    /// What the stream was last set to.
    volume: f64,
    /// Where the next stream starts, in seconds.
    position: f64,
}

impl Jukebox {
    /// A piece that has yet to fade out comes back from where it is.
    pub fn crossfade(&mut self, music: Option<Handle<Music>>, seconds: f64) {
        if self.wanted == music {
            return;
        }
        self.wanted = music;
        if let Some(music) = music
            && !self.pieces.iter().any(|piece| piece.music == music)
        {
            self.pieces.push(Piece {
                music,
                generation: 0,
                fade: Fade::steady(0.0),
                stream: None,
                volume: 0.0,
                position: 0.0,
            });
        }
        for piece in &mut self.pieces {
            let target = if Some(piece.music) == music { 1.0 } else { 0.0 };
            piece.fade.start(target, seconds);
        }
    }

    pub fn update(
        &mut self,
        gain: f64,
        resources: &ResourceManager,
        mut track: Option<&mut TrackHandle>,
    ) {
        self.pieces.retain_mut(|piece| {
            piece.fade.advance();
            if piece.fade.level == 0.0 && Some(piece.music) != self.wanted {
                piece.stop();
                return false;
            }
            piece.restart_if_reloaded(resources);
            match track.as_deref_mut() {
                Some(track) => piece.keep_playing(gain, resources, track),
                None => piece.remember_position(),
            }
            true
        });
    }
}

impl Piece {
    fn stop(&mut self) {
        if let Some(mut stream) = self.stream.take() {
            stream.stop(Tween::default());
        }
    }

    fn restart_if_reloaded(&mut self, resources: &ResourceManager) {
        let generation = resources.generation(self.music);
        if self.generation != generation {
            self.stop();
            self.generation = generation;
            self.position = 0.0;
        }
    }

    /// On a new device, it carries on from where it was.
    fn remember_position(&mut self) {
        if let Some(lost) = self.stream.take() {
            self.position = lost.position();
        }
    }

    fn keep_playing(&mut self, gain: f64, resources: &ResourceManager, track: &mut TrackHandle) {
        // With the root, two pieces that cross keep the same power between them.
        let volume = self.fade.level.sqrt() * gain;
        let has_changed = std::mem::replace(&mut self.volume, volume) != volume;
        if let Some(stream) = &mut self.stream {
            if has_changed {
                stream.set_volume(decibels(volume), one_tick());
            }
        } else if track.num_sounds() < track.sound_capacity()
            && let Some(data) = resources.get(self.music).and_then(Music::stream)
        {
            let data = data.start_position(self.position).volume(decibels(volume));
            self.stream = track.play(data).ok();
        }
    }
}
