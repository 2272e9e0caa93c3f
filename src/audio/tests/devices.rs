//! Devices that come and go, and a mixer that is full.

use super::rig::Rig;
use super::wavs::plain_wav;
use super::{LENGTH, assert_follows, sweep, tone};
use crate::audio::device::{RETRY_TICKS, STALL_TICKS};
use crate::audio::mixer::MAX_SOUNDS;
use crate::audio::{Audio, Music, Sound};

/// Long enough for one attempt to open the device, wherever the wait stands.
const ONE_RETRY: u32 = RETRY_TICKS + 2;

fn run_ticks(rig: &mut Rig, ticks: u32) {
    for _ in 0..ticks {
        rig.tick();
    }
}

/// Runs the device alone, while its speaker plays if it can.
fn warnings_within(rig: &mut Rig, ticks: u32) -> Vec<String> {
    let mut warnings = Vec::new();
    for _ in 0..ticks {
        warnings.extend(rig.audio.device.as_mut().unwrap().update(true));
        rig.await_attempt();
        rig.listen(16);
    }
    warnings
}

#[test]
fn a_silent_game_opens_no_device() {
    let mut rig = Rig::new();
    run_ticks(&mut rig, 2 * ONE_RETRY);
    assert!(rig.jack.lock().unwrap().attempts.is_empty());
}

#[test]
fn music_starts_when_a_device_turns_up_and_old_sounds_do_not() {
    let mut rig = Rig::new();
    rig.unplug();
    let sound = rig.add::<Sound>(&plain_wav(LENGTH, tone));
    rig.audio.play_sound(sound, 1.0);
    rig.start_music(&plain_wav(LENGTH, sweep));
    rig.plug_in();
    run_ticks(&mut rig, ONE_RETRY);
    assert_follows(&rig.listen_to_music(500).left, sweep, 0.0001, "the music");
}

#[test]
fn music_carries_on_when_a_lost_device_comes_back() {
    let mut rig = Rig::new();
    rig.audio.set_music_volume(0.5);
    rig.start_music(&plain_wav(LENGTH, sweep));
    rig.listen_to_music(3001);
    rig.unplug();
    run_ticks(&mut rig, STALL_TICKS + 3 * ONE_RETRY);
    rig.plug_in();
    run_ticks(&mut rig, ONE_RETRY);
    assert_follows(
        &rig.listen_to_music(500).left,
        |frame| 0.5 * sweep(3000 + frame),
        0.0001,
        "the music",
    );
}

#[test]
fn retries_are_seldom_and_off_the_game_thread() {
    let mut rig = Rig::new();
    rig.unplug();
    rig.start_music(&plain_wav(LENGTH, sweep));
    run_ticks(&mut rig, 5 * ONE_RETRY);
    let attempts = &rig.jack.lock().unwrap().attempts;
    assert_eq!(attempts.len(), 6);
    assert!(!attempts[1..].contains(&std::thread::current().id()));
}

#[test]
fn each_silence_has_one_warning() {
    let mut rig = Rig::new();
    rig.unplug();
    assert_eq!(
        warnings_within(&mut rig, 5 * ONE_RETRY),
        ["there is no audio device, so the game is silent (unplugged)"]
    );

    rig.plug_in();
    assert!(warnings_within(&mut rig, ONE_RETRY + 3 * STALL_TICKS).is_empty());

    rig.unplug();
    let warnings = warnings_within(&mut rig, STALL_TICKS + 5 * ONE_RETRY);
    assert_eq!(
        warnings,
        ["the audio device was lost, so the game is silent until there is one"]
    );
}

#[test]
fn music_starts_while_sounds_are_at_their_limit() {
    let mut rig = Rig::new();
    let silence = rig.add::<Sound>(&plain_wav(100 * LENGTH, |_| 0.0));
    for _ in 0..2 * MAX_SOUNDS {
        rig.audio.play_sound(silence, 1.0);
    }
    rig.start_music(&plain_wav(LENGTH, sweep));
    assert_follows(&rig.listen_to_music(500).left, sweep, 0.0001, "the music");
    assert_eq!(
        rig.audio
            .device
            .as_mut()
            .unwrap()
            .mixer()
            .unwrap()
            .sounds
            .num_sounds(),
        MAX_SOUNDS
    );
}

#[test]
fn music_that_finds_no_room_is_tried_again() {
    let mut rig = Rig::new();
    // While the device takes no samples, none of these can fade out.
    for _ in 0..140 {
        rig.start_music(&plain_wav(LENGTH, tone));
    }
    rig.start_music(&plain_wav(LENGTH, sweep));
    for _ in 0..3 {
        rig.listen(1000);
    }
    rig.tick();
    assert_follows(
        &rig.listen_to_music(500).left,
        sweep,
        0.0001,
        "the last music",
    );
}

#[test]
fn music_stops_and_sounds_keep_their_volume() {
    let mut rig = Rig::new();
    rig.start_music(&plain_wav(LENGTH, sweep));
    rig.listen_to_music(100);
    rig.audio.set_music(None);
    rig.tick();
    rig.listen(1000);

    let sound = rig.add::<Sound>(&plain_wav(LENGTH, tone));
    rig.audio.set_sound_volume(0.5);
    rig.audio.play_sound(sound, 0.5);
    rig.tick();
    assert_follows(
        &rig.listen(500).left,
        |frame| 0.25 * tone(frame),
        0.0001,
        "the sound alone",
    );
}

// Programs may keep these anywhere.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Audio, Music, Sound)>();
};
