//! Text in any script and direction.

use tilestone::{Image, Random, Rect, Text, vec2};

use crate::support::*;

/// The box that `text` is measured at, and the picture of it.
fn drawn(studio: &mut Studio, text: Text) -> (Rect, Image) {
    let mut area = Rect::default();
    let picture = studio.draw(400, 200, |frame| {
        area = frame.measure_text(text);
        frame.draw_text(text);
    });
    (area, picture)
}

/// The first and the last column that is not transparent.
fn inked_columns(picture: &Image) -> [f64; 2] {
    let is_inked = |x: &i32| (0..picture.height() as i32).any(|y| picture.get(*x, y).a > 0);
    let columns: Vec<i32> = (0..picture.width() as i32).filter(is_inked).collect();
    [columns[0], columns[columns.len() - 1]].map(f64::from)
}

#[test]
fn text_in_any_direction_is_drawn_where_it_is_measured() {
    let mut studio = Studio::new();
    for words in [
        "שלום",
        "שלום עולם גדול ויפה מאוד מאוד",
        "مرحبا بالعالم",
        "abc def\nשלום",
        "שלום abc 123",
        "plain words",
    ] {
        for wrap in [60.0, 200.0, 5000.0, 1e12, f64::INFINITY] {
            for anchor in [0.0, 0.5] {
                let text = Text::new(words, vec2(150.0, 20.0))
                    .wrap(wrap)
                    .anchor(vec2(anchor, 0.0));
                let (area, picture) = drawn(&mut studio, text);
                let ink = inked_columns(&picture);
                // The box may hold a space at the end of a line.
                let margins = [ink[0] - area.left(), area.right() - ink[1]];
                assert!(
                    margins.iter().all(|margin| (-1.0..7.0).contains(margin)),
                    "{words} in {wrap}: {ink:?} against {area:?}"
                );
            }
        }
    }
}

#[test]
fn every_kind_of_line_end_starts_a_line() {
    let mut studio = Studio::new();
    let expected = drawn(&mut studio, Text::new("abc\nשלום", vec2(0.0, 0.0)));
    assert_eq!(expected.0.size.y, 40.0);
    for end in [
        "\r\n", "\r", "\u{1c}", "\u{1d}", "\u{1e}", "\u{85}", "\u{2028}", "\u{2029}",
    ] {
        assert!(
            drawn(
                &mut studio,
                Text::new(&format!("abc{end}שלום"), vec2(0.0, 0.0))
            ) == expected,
            "{end:?}"
        );
    }
}

#[test]
fn no_string_panics() {
    let mut letters: Vec<char> =
        "ab 1.(ש)לاب٣\u{301}\u{5b0}中😀🇫\u{fe0f}\u{feff}\u{ad}\u{a0}\u{85}\u{10ffff}क्"
            .chars()
            .collect();
    for controls in [
        '\0'..='\u{1f}',
        '\u{200b}'..='\u{200f}',
        '\u{2028}'..='\u{202e}',
        '\u{2066}'..='\u{2069}',
    ] {
        letters.extend(controls);
    }
    let mut random = Random::new(1);
    let mut studio = Studio::new();
    for _ in 0..100 {
        studio.draw(64, 64, |frame| {
            for wrap in [f64::NAN, -5.0, 0.0, 1.0, 12.0, 30.0, 1e30].repeat(4) {
                let length = random.int(0..14);
                let words: String = (0..length)
                    .map(|_| letters[random.int(0..letters.len() as i32) as usize])
                    .collect();
                let text = Text::new(&words, vec2(0.0, 0.0)).wrap(wrap);
                assert!(
                    frame
                        .measure_text(text)
                        .size
                        .iter()
                        .all(|side| side.is_finite()),
                    "{words:?}"
                );
                frame.draw_text(text);
            }
        });
    }
}

#[test]
#[cfg(target_os = "linux")] // The font is a Linux package.
fn a_colour_emoji_keeps_its_colours_and_fades_with_the_text() {
    let mut studio = Studio::new();
    let font = studio
        .resources
        .load::<tilestone::Font>("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")
        .unwrap();
    let text = Text::new("🍎", vec2(0.0, 0.0)).font(font).size(32.0);
    let (_, white) = drawn(&mut studio, text);
    assert!(
        white
            .pixels()
            .filter(|pixel| pixel.r > 200 && pixel.g < 120)
            .count()
            > 100
    );
    assert!(drawn(&mut studio, text.color(tilestone::Color::BLACK)).1 == white);
    let (_, faded) = drawn(&mut studio, text.color(tilestone::Color::BLACK.faded(0.5)));
    assert_eq!(faded.pixels().map(|pixel| pixel.a).max(), Some(128));
}
