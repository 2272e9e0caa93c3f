//! What the game asks to hear, passed on to the device once a tick.

use kira::{Decibels, Tween};

use super::assets::{Music, Sound};
use super::device::Device;
use super::mixer::Mixer;
use super::stream::StreamHandle;
use crate::base::{Handle, Result, log_warning};
use crate::resource::ResourceManager;

/// Plays sounds and music, as [`Context::audio`](crate::Context::audio).
///
/// While there is no audio device it warns once, stays silent, and looks for one every two seconds.
pub struct Audio {
    /// `None` where nothing is ever played.
    pub(super) device: Option<Device>,
    queued: Vec<(Handle<Sound>, f64)>,
    music: Option<Handle<Music>>,
    pub(super) playing: Option<Playing>,
    sound_volume: f64,
    music_volume: f64,
    is_paused: bool,
}

/// The piece of music that is playing, or waiting to.
pub(super) struct Playing {
    music: Handle<Music>,
    generation: u64,
    pub stream: Option<StreamHandle>,
    /// Where the next stream starts, in seconds.
    position: f64,
}

impl Audio {
    /// Plays on the system's default device.
    pub(crate) fn new() -> Self {
        Self::with_opener(Mixer::open_default)
    }

    /// Plays on whatever `opener` opens.
    pub(super) fn with_opener(opener: impl Fn() -> Result<Mixer> + Send + Sync + 'static) -> Self {
        Self {
            device: Some(Device::new(opener)),
            ..Self::silent()
        }
    }

    /// Plays nothing.
    pub(crate) fn silent() -> Self {
        Self {
            device: None,
            queued: Vec::new(),
            music: None,
            playing: None,
            sound_volume: 1.0,
            music_volume: 1.0,
            is_paused: false,
        }
    }

    /// Plays a sound once, at a volume from 0 to 1.
    pub fn play_sound(&mut self, sound: Handle<Sound>, volume: f64) {
        self.queued.push((sound, volume));
    }

    /// Loops `music` in place of what was playing; `None` stops it. The same music just carries on.
    pub fn set_music(&mut self, music: Option<Handle<Music>>) {
        self.music = music;
    }

    /// Sets the volume of all sounds, from 0 to 1.
    pub fn set_sound_volume(&mut self, volume: f64) {
        self.sound_volume = volume;
    }

    /// Sets the volume of the music, from 0 to 1.
    pub fn set_music_volume(&mut self, volume: f64) {
        if volume == self.music_volume {
            return;
        }
        self.music_volume = volume;
        if let Some(Playing {
            stream: Some(stream),
            ..
        }) = &mut self.playing
        {
            stream.set_volume(decibels(volume), Tween::default());
        }
    }

    /// Holds all that is playing, and starts nothing meanwhile.
    #[cfg(target_family = "wasm")]
    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) == is_paused {
            return;
        }
        let Some(mixer) = self.device.as_mut().and_then(Device::mixer) else {
            return;
        };
        for track in [&mut mixer.sounds, &mut mixer.music] {
            if is_paused {
                track.pause(Tween::default());
            } else {
                track.resume(Tween::default());
            }
        }
    }

    /// Starts what was asked for, and restarts music that has reloaded.
    pub(crate) fn update(&mut self, resources: &ResourceManager) {
        if let Some(device) = &mut self.device
            && !self.is_paused
        {
            let is_needed = self.music.is_some() || !self.queued.is_empty();
            if let Some(warning) = device.update(is_needed) {
                log_warning(warning);
            }
            self.start_sounds(resources);
            self.choose_music(resources);
            self.keep_music_playing(resources);
        }
        self.queued.clear();
    }

    fn start_sounds(&mut self, resources: &ResourceManager) {
        let Some(mixer) = self.device.as_mut().and_then(Device::mixer) else {
            return;
        };
        for &(sound, volume) in &self.queued {
            if let Some(Sound { data: Some(data) }) = resources.get(sound) {
                // With too many at once, one more would not be heard anyway.
                let _ = mixer
                    .sounds
                    .play(data.volume(decibels(volume * self.sound_volume)));
            }
        }
    }

    fn choose_music(&mut self, resources: &ResourceManager) {
        let wanted = self.music.map(|music| (music, resources.generation(music)));
        let chosen = self
            .playing
            .as_ref()
            .map(|playing| (playing.music, playing.generation));
        if wanted == chosen {
            return;
        }
        if let Some(Playing {
            stream: Some(stream),
            ..
        }) = &mut self.playing
        {
            stream.stop(Tween::default());
        }
        self.playing = wanted.map(|(music, generation)| Playing {
            music,
            generation,
            stream: None,
            position: 0.0,
        });
    }

    /// Starts the chosen music as soon as it can be. On a new device, it carries on from where it
    /// was.
    fn keep_music_playing(&mut self, resources: &ResourceManager) {
        let Some(playing) = &mut self.playing else {
            return;
        };
        let Some(mixer) = self.device.as_mut().and_then(Device::mixer) else {
            if let Some(lost) = playing.stream.take() {
                playing.position = lost.position();
            }
            return;
        };
        let has_room = mixer.music.num_sounds() < mixer.music.sound_capacity();
        if playing.stream.is_none()
            && has_room
            && let Some(data) = resources.get(playing.music).and_then(Music::stream)
        {
            let data = data
                .start_position(playing.position)
                .volume(decibels(self.music_volume));
            playing.stream = mixer.music.play(data).ok();
        }
    }
}

fn decibels(volume: f64) -> Decibels {
    let decibels = 20.0 * volume.min(1.0).log10();
    Decibels((decibels as f32).max(Decibels::SILENCE.0))
}
