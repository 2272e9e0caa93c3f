//! Ogg, MP3 and FLAC files, and files that cannot be played.

use super::rig::{assert_refused, hear_music, hear_sound, load};
use super::wavs::plain_wav;
use super::{LENGTH, assert_follows, fixture, low_tone, sweep, tone};
use crate::audio::{Music, Sound};
use crate::base::Random;
use crate::resource::{Content, Folder, ResourceManager};

#[test]
fn plays_each_format_with_nothing_added_or_lost() {
    for (name, tolerance) in [("tone.flac", 0.0001), ("tone.ogg", 0.1), ("tone.mp3", 0.1)] {
        let heard = hear_sound(&fixture(name));
        assert_eq!(heard.left.len(), LENGTH, "{name}");
        assert_follows(&heard.left, tone, tolerance, name);
        assert_follows(&heard.right, low_tone, tolerance, name);
    }
}

#[test]
fn a_folder_holds_every_format() {
    let content = Content::built_in()
        .file("effects/a.flac", fixture("tone.flac"))
        .file("effects/b.MP3", fixture("tone.mp3"))
        .file("effects/c.ogg", fixture("tone.ogg"))
        .file("effects/d.wav", fixture("ms-adpcm.wav"));
    let mut resources = ResourceManager::new(content);
    let folder = resources.load::<Folder<Sound>>("effects").unwrap();
    assert_eq!(resources[folder].iter().count(), 4);
}

#[test]
fn steps_over_tags_whose_pictures_look_like_sound() {
    let picture = [fixture("headerless.mp3"), plain_wav(10, sweep)].concat();
    let size = [
        0,
        0,
        (picture.len() >> 7) as u8,
        (picture.len() & 0x7f) as u8,
    ];
    let id3v2 = [b"ID3\x03\0\0".as_slice(), &size, &picture].concat();
    let ape_size = (picture.len() as u32 + 32).to_le_bytes();
    let ape = [
        picture.as_slice(),
        b"APETAGEX\xd0\x07\0\0",
        &ape_size,
        &[0; 16],
    ]
    .concat();
    let id3v1 = [b"TAG".as_slice(), &[b' '; 125]].concat();
    for name in ["tone.mp3", "headerless.mp3", "tone.flac"] {
        let plain = fixture(name);
        let tagged = [id3v2.as_slice(), &plain, &ape, &id3v1].concat();
        assert!(
            hear_sound(&tagged).left == hear_sound(&plain).left,
            "{name}"
        );
    }
}

#[test]
fn plays_all_of_files_that_were_joined() {
    let oggs = [fixture("tone.ogg"), fixture("sweep.ogg")].concat();
    let expected = |frame| match frame % (2 * LENGTH) {
        frame if frame < LENGTH => tone(frame),
        frame => sweep(frame - LENGTH),
    };
    assert_follows(
        &hear_music(&oggs, 3 * LENGTH).left,
        expected,
        0.1,
        "two Oggs",
    );

    let mp3s = fixture("tone.mp3").repeat(2);
    assert!(hear_sound(&mp3s).left.len() >= 2 * LENGTH);
}

#[test]
fn refuses_a_file_that_is_cut_off() {
    for name in ["tone.flac", "tone.ogg", "tone.mp3"] {
        let file = fixture(name);
        for length in [file.len() / 2, file.len() * 9 / 10, file.len() - 1] {
            assert_refused(&file[..length], "cut off");
        }
    }
}

#[test]
fn refuses_a_file_with_a_hole() {
    for name in ["tone.flac", "tone.ogg", "tone.mp3"] {
        let mut file = fixture(name);
        let end = file.len() - 300;
        file[end - 300..end].fill(0);
        assert_refused(&file, "damaged");
    }
}

#[test]
fn names_what_it_cannot_play() {
    assert_refused(&fixture("tone.opus"), "Ogg Opus is not supported");
    assert_refused(&fixture("six-channels.flac"), "6 channels");
    assert_refused(b"\0\0\0\x1cftypM4A ", "M4A");
    assert_refused(b"", "not a mono or stereo WAV");

    let mut random = Random::new(1);
    let noise: Vec<u8> = (0..200_000).map(|_| random.bits() as u8).collect();
    assert_refused(&noise, "not a mono or stereo WAV");
}

#[test]
fn a_changed_byte_gives_an_error_or_sound_and_no_panic() {
    let mut random = Random::new(2);
    let mut refused = 0;
    for name in [
        "tone.flac",
        "tone.ogg",
        "tone.mp3",
        "headerless.mp3",
        "ms-adpcm.wav",
        "ima-adpcm.wav",
    ] {
        let original = fixture(name);
        for case in 0..60 {
            let reach = if case % 2 == 0 { 100 } else { original.len() };
            let mut file = original.clone();
            file[random.int(0..reach as i32) as usize] = random.bits() as u8;
            for outcome in [
                load::<Sound>(&file).map(drop),
                load::<Music>(&file).map(drop),
            ] {
                if let Err(error) = outcome {
                    assert_eq!(error.file(), Some("test"));
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 0);
}
