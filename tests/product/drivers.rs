//! The same pictures on the path that a GPU takes, on another driver, and in OpenGL ES.

use std::process::Command;

use tilestone::{Color, Image, Rect, Sprite, Texture2D, vec2};

use crate::support::*;

const PIXEL_TESTS: [&str; 5] = [
    "drawing::",
    "materials::",
    "text::",
    "tile_pictures::",
    "tiles::",
];

/// This test program again, for the tests whose names hold one of `filters`.
fn rerun(filters: &[&str]) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(filters);
    command
}

/// Every picture that these tests draw is checked for GL errors too.
fn assert_pixel_tests_pass(variable: &str, value: &str) {
    let outcome = Outcome::of(rerun(&PIXEL_TESTS).env(variable, value)).ok();
    let passed = outcome.out.matches("... ok").count();
    assert!(passed > 30, "{outcome:?}");
}

#[test]
fn pixel_tests_pass_with_no_shortcuts() {
    assert_pixel_tests_pass("TILESTONE_GL", "plain");
}

#[test]
fn pixel_tests_pass_in_the_gl_of_webgl_2() {
    assert_pixel_tests_pass("TILESTONE_GL", "es");
}

#[test]
fn pixel_tests_pass_on_softpipe() {
    assert_pixel_tests_pass("GALLIUM_DRIVER", "softpipe");
}

#[test]
fn a_game_frame_is_the_same_on_every_path() {
    let folder = Scratch::new();
    folder.write("in", "40 D\n1 C\n2");
    let screenshot = |setting: &str| {
        let mut command = folder.command("simulate --size 300x200 --input in --screenshot a.png");
        Outcome::of(command.env("TILESTONE_GL", setting)).ok();
        folder.image("a.png")
    };
    let with_shortcuts = screenshot("");
    for setting in ["plain", "es"] {
        let other = screenshot(setting);
        // The two rasterisers round a blend or a filtered texel in their own ways.
        for (ours, theirs) in with_shortcuts.pixels().zip(other.pixels()) {
            assert_near(ours, theirs, 3);
        }
    }
}

/// The software renderer's memory is the process's, so a limit on that stands for a full GPU.
#[test]
fn a_gpu_that_is_out_of_memory_is_reported() {
    const LIMIT: &str = "IS_MEMORY_LIMITED";
    if std::env::var_os(LIMIT).is_none() {
        let test = rerun(&["a_gpu_that_is_out_of_memory_is_reported"]);
        let mut limited = Command::new("sh");
        limited.args(["-c", r#"ulimit -d 900000 && exec "$0" "$@""#]);
        limited.arg(test.get_program()).args(test.get_args());
        let outcome = Outcome::of(limited.env(LIMIT, "1")).ok();
        assert!(outcome.out.contains("1 passed"), "{outcome:?}");
        return;
    }
    let mut studio = Studio::new();
    let dot = studio.texture(Image::new(1, 1, RED));
    let vast = studio
        .resources
        .insert("vast", Texture2D::target(16_000, 16_000));
    let picture = studio.draw(2, 1, |frame| {
        frame.draw_sprite(Sprite::new(vast, vec2(0.0, 0.0)));
        frame.draw_sprite(Sprite::new(dot, vec2(1.0, 0.0)));
    });
    assert_eq!([picture.get(0, 0), picture.get(1, 0)], [MAGENTA, RED]);
    assert!(
        studio
            .errors()
            .starts_with("vast: the GPU is out of memory"),
        "{}",
        studio.errors()
    );

    let failure = studio
        .renderer
        .render(&studio.resources, 16_000, 16_000, |_| {});
    assert!(failure.unwrap_err().cause().contains("out of memory"));
    let after = studio.draw(1, 1, |frame| {
        frame.fill_rect(Rect::new(0.0, 0.0, 1.0, 1.0), Color::WHITE);
    });
    assert_eq!(letters(&after), "w");
}
