//! Sound effects and music, through `kira`.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use kira::sound::FromFileError;
use kira::sound::static_sound::StaticSoundData;
use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use crate::{Asset, Error, Handle, Loader, ResourceManager, Result};

/// A sound is decoded whole, so a long one belongs in [`Music`].
const MAX_SOUND_SECONDS: u64 = 120;
const EXTENSIONS: &[&str] = &["wav", "ogg"];

/// A WAV or Ogg Vorbis effect of up to two minutes, decoded as it loads.
#[derive(Clone, Debug)]
pub struct Sound {
    /// `None` in the silent placeholder.
    data: Option<StaticSoundData>,
}

/// A WAV or Ogg Vorbis piece of any length, decoded as it plays.
#[derive(Clone, Debug)]
pub struct Music {
    file: Arc<[u8]>,
}

fn stream(file: &Arc<[u8]>) -> Result<StreamingSoundData<FromFileError>> {
    StreamingSoundData::from_cursor(Cursor::new(file.clone())).map_err(unreadable)
}

fn unreadable(cause: FromFileError) -> Error {
    Error::new(format!("not a mono or stereo WAV or Ogg Vorbis file, or a damaged one ({cause})"))
}

impl Asset for Sound {
    const EXTENSIONS: &'static [&'static str] = EXTENSIONS;

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let file = loader.read(name)?;
        if stream(&file)?.duration().as_secs() > MAX_SOUND_SECONDS {
            return Err(Error::new(format!("a sound lasts at most {MAX_SOUND_SECONDS} seconds: play this as music")));
        }
        Ok(Self { data: Some(StaticSoundData::from_cursor(Cursor::new(file)).map_err(unreadable)?) })
    }

    fn placeholder() -> Option<Self> {
        Some(Self { data: None })
    }
}

impl Asset for Music {
    const EXTENSIONS: &'static [&'static str] = EXTENSIONS;

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let file = loader.read(name)?;
        stream(&file).map(|_| Self { file })
    }

    fn placeholder() -> Option<Self> {
        Some(Self { file: Arc::new([]) })
    }
}

enum Device {
    /// Opened with the first sound, so that a silent game never asks for it.
    Unopened,
    Open(Box<AudioManager>),
    Absent,
}

struct Playing {
    music: Handle<Music>,
    generation: u64,
    stream: Option<StreamingSoundHandle<FromFileError>>,
}

/// Plays sounds and music, as [`Context::audio`](crate::Context::audio). With no audio device it warns once and stays silent.
pub struct Audio {
    device: Device,
    queued: Vec<(Handle<Sound>, f64)>,
    music: Option<Handle<Music>>,
    playing: Option<Playing>,
    sound_volume: f64,
    music_volume: f64,
}

impl Audio {
    /// Plays on the system's default device.
    pub(crate) fn new() -> Self {
        Self { device: Device::Unopened, ..Self::silent() }
    }

    /// Plays nothing.
    pub(crate) fn silent() -> Self {
        Self {
            device: Device::Absent,
            queued: Vec::new(),
            music: None,
            playing: None,
            sound_volume: 1.0,
            music_volume: 1.0,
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
        if std::mem::replace(&mut self.music_volume, volume) != volume
            && let Some(stream) = self.playing.as_mut().and_then(|playing| playing.stream.as_mut())
        {
            stream.set_volume(decibels(volume), Tween::default());
        }
    }

    /// Starts what was asked for, and restarts music that has reloaded.
    pub(crate) fn update(&mut self, resources: &ResourceManager) {
        if matches!(self.device, Device::Unopened) && (self.music.is_some() || !self.queued.is_empty()) {
            self.device = open_device();
        }
        let Device::Open(device) = &mut self.device else { return self.queued.clear() };
        for (sound, volume) in self.queued.drain(..) {
            if let Some(data) = resources.get(sound).and_then(|sound| sound.data.as_ref()) {
                // With too many at once, one more would not be heard anyway.
                let _ = device.play(data.volume(decibels(volume * self.sound_volume)));
            }
        }
        let wanted = self.music.map(|music| (music, resources.generation(music)));
        if wanted != self.playing.as_ref().map(|playing| (playing.music, playing.generation)) {
            self.playing
                .take()
                .and_then(|playing| playing.stream)
                .into_iter()
                .for_each(|mut stream| stream.stop(Tween::default()));
            self.playing = wanted.map(|(music, generation)| {
                let data = resources.get(music).and_then(|music| stream(&music.file).ok());
                let stream =
                    data.and_then(|data| device.play(data.loop_region(..).volume(decibels(self.music_volume))).ok());
                Playing { music, generation, stream }
            });
        }
    }
}

fn open_device() -> Device {
    // ALSA would print a page of its own about a missing device.
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Output::local_error_handler();
    AudioManager::new(AudioManagerSettings::default()).map_or_else(
        |cause| {
            eprintln!("warning: there is no audio device, so the game is silent ({cause})");
            Device::Absent
        },
        |device| Device::Open(Box::new(device)),
    )
}

fn decibels(volume: f64) -> Decibels {
    Decibels(((20.0 * volume.min(1.0).log10()) as f32).max(Decibels::SILENCE.0))
}
