//! The program in a real window under Xvfb, with real keys. Each wait is for a result, never for a
//! time.

use std::process::Command;

use serde_json::Value;
use tilestone::{App, Color, Config, Content, Context, Frame, Image, Rect, SaveFile};

use crate::desktop::{Desktop, wait_for, wait_until};
use crate::support::*;

#[test]
fn real_keys_walk_jump_fly_and_quit_and_the_recording_replays_to_the_same_hash() {
    let mut desktop = Desktop::new();
    desktop.open("a.map --window 640x400 --trace --record a.rec");
    desktop.try_the_keys();
    desktop.xdotool("mousemove 330 300 click 4 click 1");
    desktop.tap("XF86AudioRaiseVolume F3 F12 r");
    let shot = desktop.screenshot_file();
    desktop.tap("Escape Up");
    desktop.xdotool("key Return");
    desktop.wait_for_exit();

    let shot = Image::decode(&std::fs::read(shot).unwrap()).unwrap();
    assert!(
        (shot.width(), shot.height()) == (640, 400) && shot.get(320, 4).b > shot.get(320, 396).b,
        "the sky is at the top"
    );
    assert_eq!(
        Some(desktop.folder.run("replay a.rec --check").state()),
        desktop.latest()
    );
    assert!(
        desktop.errors().lines().count() == 1 && desktop.errors().contains("no audio device"),
        "{}",
        desktop.errors()
    );

    desktop.open("replay a.rec");
    let before = desktop.screen();
    desktop.shows("the replay", |screen| *screen != before);
    desktop.xdotool("key Escape");
    desktop.wait_for_exit();
}

#[test]
fn keys_are_bound_by_position_and_come_up_when_focus_is_lost() {
    let mut desktop = Desktop::new();
    let hints = |desktop: &mut Desktop| {
        desktop.open("a.map --window 640x400 --trace");
        desktop.after_ticks(20);
        desktop.screen().cropped(Rect::new(0.0, 366.0, 640.0, 16.0))
    };
    let american = hints(&mut desktop);
    desktop.terminate();
    desktop.xdotool("key x");
    desktop.tool("setxkbmap fr");
    assert!(
        hints(&mut desktop) != american,
        "the hint names the French keys"
    );

    // On a French keyboard, Q is where A is on an American one.
    desktop.xdotool("keydown q");
    desktop.player_gets("to walk left", |x, _| x < 155.0);
    desktop.xdotool("keyup q keydown d");
    desktop.player_gets("to walk right", |x, _| x > 165.0);
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!(
        "mousemove 900 550 windowfocus --sync {root} keyup d"
    ));
    let stopped = desktop.after_ticks(30);
    assert!(stopped == desktop.after_ticks(30) && stopped < 460.0);
}

#[test]
fn a_saved_file_shows_at_once_and_a_broken_one_shows_its_error_until_mended() {
    let mut desktop = Desktop::new();
    desktop.folder.write("mod/README", "");
    desktop.open("a.map --window 640x590 --content mod --trace");
    let overlay = Color::rgb(110, 18, 28);
    let cyan = Color::rgb(0, 255, 255);
    desktop
        .folder
        .write("mod/assets/textures/stone.png", plain(16, RED));
    desktop.shows("red stone", |screen| count(screen, RED) > 20_000);
    desktop.folder.write(
        "mod/shaders/shade.glsl",
        "\nvec4 shade(vec4 color, vec2 world) { return nope; }",
    );
    desktop.shows("the error", |screen| {
        count(screen, overlay) > 10_000 && count(screen, RED) > 5000
    });
    assert_eq!(
        desktop
            .errors()
            .matches("error: mod/shaders/shade.glsl:2: `nope'")
            .count(),
        1,
        "{}",
        desktop.errors()
    );
    desktop.folder.write("mod/shaders/shade.glsl", INVERT);
    desktop.shows("cyan stone", |screen| {
        count(screen, overlay) == 0 && count(screen, cyan) > 20_000
    });
}

#[test]
fn a_lab_shape_is_dragged_out_of_the_window_and_back() {
    let mut desktop = Desktop::new();
    let window = desktop.open("lab");
    desktop.xdotool(&format!(
        "windowsize --sync {window} 960 540 windowmove {window} 0 0 key 3"
    ));
    let is_green = |color: Color| color.g > color.r + 20;
    let is_red = |color: Color| color.r > color.g + 20;
    desktop.shows("two circles apart", |screen| {
        is_green(screen.get(250, 270)) && is_green(screen.get(620, 340))
    });
    desktop.xdotool("mousemove 250 270 sleep 0.3 mousedown 1 sleep 0.3 mousemove 300 590");
    desktop.shows("the circle leaving", |screen| {
        !is_green(screen.get(250, 270)) && is_green(screen.get(380, 535))
    });
    desktop.xdotool("mousemove 450 250");
    desktop.shows("the overlap", |screen| {
        is_red(screen.get(620, 340))
            && is_red(screen.get(440, 250))
            && !is_red(screen.get(420, 250))
    });
    desktop.xdotool("mouseup 1 sleep 0.3 mousemove 100 100 sleep 0.3");
    assert!(is_red(desktop.screen().get(440, 250)));
}

#[test]
fn with_no_arguments_the_last_world_carries_on_and_f11_fills_the_screen() {
    let mut desktop = Desktop::new();
    let _manager = desktop.start_window_manager();
    let window = desktop.open("--size 200x200 --window 640x400 --trace");
    let start = desktop.after_ticks(5);
    desktop.xdotool("keydown d");
    desktop.player_gets("to walk", |x, _| x > start + 10.0);
    desktop.xdotool("keyup d");
    for size in ["1000x600", "640x400"] {
        desktop.xdotool("key F11");
        wait_until(size, || {
            let geometry = desktop.xdotool(&format!("getwindowgeometry {window}"));
            geometry.contains(size)
        });
        desktop.after_ticks(30);
    }
    desktop.terminate();
    let left = desktop.latest().unwrap();

    desktop.open("--trace");
    desktop.after_ticks(1);
    let first = desktop.trace.lock().unwrap()[0].clone();
    assert_eq!(
        (first["tick"].as_u64(), &first["player"]["x"]),
        (
            Some(left["tick"].as_u64().unwrap() + 1),
            &left["player"]["x"]
        )
    );
}

#[test]
fn sounds_and_music_reach_the_audio_device() {
    let mut desktop = Desktop::new();
    let loudest = |desktop: &mut Desktop, settings: &str, keys: &str| {
        desktop
            .folder
            .write("data/tilestone/settings.toml", settings);
        // A device that only measures: it is fed as fast as the game can mix.
        desktop.folder.write("alsa.conf", "pcm.default { type file; slave.pcm { type null }; format raw; file \"|tr -d '\\\\000\\\\200' | (head -c 100 > part; mv part heard; cat > /dev/null)\" }");
        desktop.open("a.map --window 320x200 --trace");
        desktop.after_ticks(10);
        desktop.tap(keys);
        desktop.terminate();
        assert_eq!(desktop.errors(), "");
        let heard = wait_for("the device", || {
            std::fs::read(desktop.folder.path("heard")).ok()
        });
        std::fs::remove_file(desktop.folder.path("heard")).unwrap();
        heard.len()
    };
    assert_eq!(
        loudest(&mut desktop, "music_volume = 0\nsound_volume = 0", "space"),
        0
    );
    assert_eq!(loudest(&mut desktop, "music_volume = 0", "space"), 100);
    assert_eq!(loudest(&mut desktop, "sound_volume = 0", "x"), 100);
}

#[test]
fn a_window_warns_of_a_file_that_nothing_reads_as_it_is_dropped_in() {
    let mut desktop = Desktop::new();
    desktop.folder.write("mod/README", "");
    desktop.open("a.map --window 640x400 --content mod --trace");
    desktop.after_ticks(5);
    desktop
        .folder
        .write("mod/assets/textures/stoen.png", plain(16, RED));
    desktop.shows("the warning", |screen| {
        count(screen, Color::rgb(104, 72, 10)) > 10_000
    });
    assert_eq!(
        desktop
            .errors()
            .matches("did you mean `assets/textures/stone.png`?")
            .count(),
        1
    );
}

#[test]
fn a_save_named_as_the_map_is_played_and_kept() {
    let mut desktop = Desktop::new();
    desktop.folder.write("none", "");
    desktop
        .folder
        .run("simulate a.map --input none --world friend.world")
        .ok();
    desktop.open("friend.world --window 320x200 --trace");
    desktop.after_ticks(5);
    desktop.terminate();
    assert_eq!(
        Some(
            desktop
                .folder
                .run("simulate friend.world --input none")
                .state()
        ),
        desktop.latest()
    );
}

#[test]
fn the_world_is_saved_when_the_window_loses_the_keyboard() {
    let mut desktop = Desktop::new();
    desktop.open("a.map --window 320x200 --world w --trace");
    desktop.after_ticks(5);
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("mousemove 900 550 windowfocus --sync {root}"));
    let saved_tick = wait_for("the save", || {
        let copy = desktop.folder.write("copy", desktop.folder.read("w"));
        let (_, saved) = SaveFile::read::<Value>(copy).unwrap();
        saved["tick"].as_u64().filter(|&tick| tick > 0)
    });
    assert!(!saved_tick.is_multiple_of(1800), "that is the timed save");
}

#[test]
fn on_a_scaled_screen_the_window_fits_and_has_whole_pixels() {
    let mut desktop = Desktop::new();
    for (dots_an_inch, wanted, expected) in [
        (120, "640x400", "640x400"),
        (144, "800x500", "800x500"),
        (144, "400x260", "800x520"),
        (96, "1280x720", "1000x600"),
    ] {
        desktop.tool(&format!(
            "xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER Xft.dpi:{dots_an_inch}"
        ));
        let window = desktop.open(&format!("a.map --window {wanted} --trace"));
        desktop.after_ticks(2);
        let geometry = desktop.xdotool(&format!("getwindowgeometry {window}"));
        assert!(
            geometry.ends_with(expected),
            "{wanted} at {dots_an_inch}: {geometry}"
        );
        desktop.terminate();
    }
}

/// Draws with a renderer of its own in every tick, and in the middle of every frame.
struct Thumbnails {
    studio: Studio,
    frames: u32,
}

impl Thumbnails {
    fn draw_one(&mut self) {
        assert_eq!(
            letters(&self.studio.draw(2, 1, |frame| frame.clear(RED))),
            "rr"
        );
    }
}

impl App for Thumbnails {
    fn update(&mut self, context: &mut Context) -> tilestone::Result<()> {
        self.draw_one();
        self.studio = Studio::new();
        if self.frames >= 3 {
            context.quit();
        }
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.fill_rect(frame.visible(), BLUE);
        self.draw_one();
        assert_eq!(
            letters(&frame.read_pixels(Rect::new(0.0, 0.0, 2.0, 1.0))),
            "bb"
        );
        self.draw_one();
        self.frames += 1;
    }
}

#[test]
fn a_renderer_of_ones_own_works_before_inside_and_after_run() {
    // A window needs a process with its own display, so the test starts itself again.
    const INNER: &str = "TILESTONE_TEST_HAS_DISPLAY";
    if std::env::var_os(INNER).is_none() {
        let desktop = Desktop::new();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .arg("a_renderer_of_ones_own")
            .env(INNER, "1")
            .env("DISPLAY", &desktop.display);
        assert!(Outcome::of(&mut command).ok().out.contains("1 passed"));
        return;
    }
    let mut outside = Thumbnails {
        studio: Studio::new(),
        frames: 0,
    };
    outside.draw_one();
    let config = Config::new("test")
        .size(64, 64)
        .content(Content::built_in());
    tilestone::run(config, |_| {
        Ok(Thumbnails {
            studio: Studio::new(),
            frames: 0,
        })
    })
    .unwrap();
    outside.draw_one();
}
