//! A game's audio, on a device that the test plugs in and listens to.

use std::sync::{Arc, Mutex};
use std::thread::ThreadId;

use kira::AudioManagerSettings;
use kira::backend::{Backend, Renderer};

use super::RATE;
use crate::audio::mixer::Mixer;
use crate::audio::{Audio, Music, Sound};
use crate::base::{Handle, Rect, Result};
use crate::resource::{Asset, Content, ResourceManager};

/// What the camera shows.
const VIEW: Rect = Rect::new(-500.0, -300.0, 1000.0, 600.0);

#[derive(Default)]
pub struct Jack {
    pub is_unplugged: bool,
    /// The thread of each attempt to open the device.
    pub attempts: Vec<ThreadId>,
    renderer: Option<Renderer>,
}

pub type SharedJack = Arc<Mutex<Jack>>;

struct Speaker(SharedJack);

impl Backend for Speaker {
    type Settings = SharedJack;
    type Error = &'static str;

    fn setup(jack: SharedJack, _buffer_size: usize) -> Result<(Self, u32), Self::Error> {
        jack.lock()
            .unwrap()
            .attempts
            .push(std::thread::current().id());
        if jack.lock().unwrap().is_unplugged {
            return Err("unplugged");
        }
        Ok((Self(jack), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        self.0.lock().unwrap().renderer = Some(renderer);
        Ok(())
    }
}

#[derive(Default)]
pub struct Heard {
    pub left: Vec<f32>,
    pub right: Vec<f32>,
}

pub struct Rig {
    pub audio: Audio,
    pub resources: ResourceManager,
    pub jack: SharedJack,
    /// Where the music was at the last frame heard, in seconds.
    music_position: Option<f64>,
}

impl Rig {
    pub fn new() -> Self {
        let jack = SharedJack::default();
        let backend_settings = jack.clone();
        let audio = Audio::with_opener(move || {
            let backend_settings = backend_settings.clone();
            Mixer::open::<Speaker>(AudioManagerSettings {
                backend_settings,
                ..AudioManagerSettings::default()
            })
        });
        Self {
            audio,
            resources: ResourceManager::new(Content::built_in()),
            jack,
            music_position: None,
        }
    }

    pub fn add<T: Asset + Clone>(&mut self, file: &[u8]) -> Handle<T> {
        self.resources.insert("", load::<T>(file).unwrap())
    }

    pub fn start_music(&mut self, file: &[u8]) {
        let music = self.add::<Music>(file);
        self.audio.set_music(Some(music));
        self.tick();
    }

    pub fn tick(&mut self) {
        self.audio.update(&self.resources, &[VIEW]);
        self.await_attempt();
    }

    /// Waits for an attempt to open the device, so that it takes one tick on any machine.
    pub fn await_attempt(&self) {
        while self.audio.device.as_ref().unwrap().is_busy() {
            std::thread::yield_now();
        }
    }

    /// The device stops asking for samples, and cannot be opened.
    pub fn unplug(&mut self) {
        let mut jack = self.jack.lock().unwrap();
        jack.is_unplugged = true;
        jack.renderer = None;
        self.music_position = None;
    }

    pub fn plug_in(&self) {
        self.jack.lock().unwrap().is_unplugged = false;
    }

    /// Mixes the next frames.
    pub fn listen(&self, frames: usize) -> Heard {
        let mut samples = vec![0.0; 2 * frames];
        if let Some(renderer) = &mut self.jack.lock().unwrap().renderer {
            renderer.on_start_processing();
            renderer.process(&mut samples, 2);
        }
        let mut heard = Heard::default();
        for frame in samples.chunks(2) {
            heard.left.push(frame[0]);
            heard.right.push(frame[1]);
        }
        heard
    }

    /// Mixes the next frames, no faster than the music's thread decodes them. The music must not
    /// open with silence.
    pub fn listen_to_music(&mut self, frames: usize) -> Heard {
        let mut heard = Heard::default();
        while heard.left.len() < frames {
            // A stream's position moves on when its next frame is ready.
            self.listen(0);
            let stream = self
                .audio
                .jukebox
                .pieces
                .last()
                .and_then(|piece| piece.stream.as_ref());
            let position = stream.expect("music is playing").position();
            if self.music_position == Some(position) {
                std::thread::yield_now();
                continue;
            }
            let frame = self.listen(1);
            if self.music_position.is_none() && frame.left[0] == 0.0 {
                std::thread::yield_now();
                continue;
            }
            self.music_position = Some(position);
            heard.left.extend(frame.left);
            heard.right.extend(frame.right);
        }
        heard
    }
}

pub fn load<T: Asset + Clone>(file: &[u8]) -> Result<T> {
    let mut resources = ResourceManager::new(Content::built_in().file("test", file));
    let handle = resources.load::<T>("test")?;
    Ok(resources[handle].clone())
}

/// All that is heard of `file` as a sound, up to its last sample that is not silent.
pub fn hear_sound(file: &[u8]) -> Heard {
    let mut rig = Rig::new();
    let sound = rig.add::<Sound>(file);
    rig.audio.play_sound(sound, 1.0);
    rig.tick();
    let mut heard = rig.listen(2 * RATE as usize);
    while heard.left.last() == Some(&0.0) && heard.right.last() == Some(&0.0) {
        heard.left.pop();
        heard.right.pop();
    }
    heard
}

/// The first frames that are heard of `file` as music.
pub fn hear_music(file: &[u8], frames: usize) -> Heard {
    let mut rig = Rig::new();
    rig.start_music(file);
    rig.listen_to_music(frames)
}

/// Checks that `file` loads neither as a sound nor as music, and that the error names it and says
/// `words`.
#[track_caller]
pub fn assert_refused(file: &[u8], words: &str) {
    for error in [
        load::<Sound>(file).unwrap_err(),
        load::<Music>(file).unwrap_err(),
    ] {
        assert_eq!(error.file(), Some("test"));
        assert!(error.cause().contains(words), "{error}");
    }
}
