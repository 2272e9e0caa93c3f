//! The program in a real window under Xvfb, with real keys. Each wait is for a result, never for a time.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::Value;
use tilestone::{App, Color, Config, Content, Context, Frame, Image, Rect};

use crate::support::*;

const PATIENCE: Duration = Duration::from_secs(60);
const SCREEN: [u32; 2] = [1000, 600];

/// Killed when dropped, so that a failed test leaves nothing running.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match found() {
            Some(value) => return value,
            None => assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}"),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// An X server of the test's own, with the program in it.
struct Desktop {
    program: Option<Process>,
    trace: Arc<Mutex<Vec<Value>>>,
    display: String,
    _server: Process,
    folder: Scratch,
}

impl Desktop {
    fn new() -> Self {
        let folder = Scratch::new();
        folder.write("a.map", ROOM);
        let mut server = Command::new("Xvfb");
        server
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-screen",
                "0",
                &format!("{}x{}x24", SCREEN[0], SCREEN[1]),
                "-fbdir",
            ])
            .arg(folder.path(""));
        let mut server = Process(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("scripts/test installs Xvfb"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            program: None,
            trace: Arc::default(),
            display: format!(":{number}"),
            _server: server,
            folder,
        }
    }

    fn tool(&self, command: &str) -> String {
        let mut words = command.split(' ');
        let output = Command::new(words.next().unwrap())
            .args(words)
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    fn xdotool(&self, arguments: &str) -> String {
        self.tool(&format!("xdotool {arguments}"))
    }

    /// Starts the program with no audio device, and gives its window once that has the keyboard.
    fn open(&mut self, arguments: &str) -> String {
        let mut command = self.folder.command(arguments);
        command
            .env("DISPLAY", &self.display)
            .env("ALSA_CONFIG_PATH", "./alsa.conf");
        let mut program = Process(
            command
                .stdout(Stdio::piped())
                .stderr(std::fs::File::create(self.folder.path("errors")).unwrap())
                .spawn()
                .unwrap(),
        );
        self.trace = Arc::default();
        let (lines, trace) = (
            BufReader::new(program.0.stdout.take().unwrap()).lines(),
            self.trace.clone(),
        );
        std::thread::spawn(move || {
            lines.map_while(Result::ok).for_each(|line| {
                trace
                    .lock()
                    .unwrap()
                    .extend(serde_json::from_str::<Value>(&line))
            })
        });
        self.program = Some(program);
        let window = wait_for("the window", || {
            Some(self.xdotool("search --onlyvisible --name tilestone"))
                .filter(|window| !window.is_empty())
        });
        self.xdotool(&format!("windowfocus --sync {window}"));
        window
    }

    fn latest(&self) -> Option<Value> {
        self.trace.lock().unwrap().last().cloned()
    }

    #[track_caller]
    fn player_gets(&self, what: &str, holds: impl Fn(f64, f64) -> bool) -> f64 {
        let position = || {
            self.latest()
                .map(|state| ["x", "y"].map(|axis| state["player"][axis].as_f64().unwrap()))
        };
        wait_for(what, || position().filter(|[x, y]| holds(*x, *y)))[0]
    }

    /// The player's x after this many more ticks.
    fn after_ticks(&self, ticks: usize) -> f64 {
        let wanted = self.trace.lock().unwrap().len() + ticks;
        wait_for("ticks", || {
            self.trace
                .lock()
                .unwrap()
                .get(wanted)
                .map(|state| state["player"]["x"].as_f64().unwrap())
        })
    }

    fn tap(&self, keys: &str) {
        for key in keys.split(' ') {
            self.xdotool(&format!("key {key}"));
            self.after_ticks(12);
        }
    }

    /// What is on the screen: Xvfb keeps it in a file that ends with its pixels.
    fn screen(&self) -> Image {
        let bytes = self.folder.read("Xvfb_screen0");
        let pixels = bytes[bytes.len() - (SCREEN[0] * SCREEN[1] * 4) as usize..]
            .as_chunks::<4>()
            .0;
        Image::from_bytes(
            SCREEN[0],
            SCREEN[1],
            pixels
                .iter()
                .flat_map(|&[blue, green, red, _]| [red, green, blue, 255])
                .collect(),
        )
        .unwrap()
    }

    #[track_caller]
    fn shows(&self, what: &str, holds: impl Fn(&Image) -> bool) {
        wait_for(what, || holds(&self.screen()).then_some(()));
    }

    fn errors(&self) -> String {
        String::from_utf8(self.folder.read("errors")).unwrap()
    }

    fn wait_for_exit(&mut self) {
        let program = &mut self.program.as_mut().unwrap().0;
        assert!(
            wait_for("the exit", || program.try_wait().unwrap()).success(),
            "{}",
            self.errors()
        );
        wait_for("the end of the trace", || {
            (Arc::strong_count(&self.trace) == 1).then_some(())
        });
    }

    fn terminate(&mut self) {
        Command::new("sh")
            .args([
                "-c",
                &format!("kill {}", self.program.as_ref().unwrap().0.id()),
            ])
            .status()
            .unwrap();
        self.wait_for_exit();
    }
}

#[test]
fn real_keys_walk_jump_fly_and_quit_and_the_recording_replays_to_the_same_hash() {
    let mut desktop = Desktop::new();
    desktop.open("a.map --window 640x400 --trace --record a.rec");
    desktop.player_gets("to start", |x, y| (x, y) == (162.0, 148.0));
    type Holds = fn(f64, f64) -> bool;
    let moves: [(&str, Holds); 5] = [
        ("d", |x, _| x > 220.0),
        ("space", |_, y| y < 110.0),
        ("Left", |x, _| x < 120.0),
        ("w", |_, y| y < 40.0),
        ("s", |_, y| y == 148.0),
    ];
    for (key, holds) in moves {
        desktop.xdotool(&format!("keydown {key}"));
        wait_for(key, || {
            let trace = desktop.trace.lock().unwrap();
            trace
                .iter()
                .rev()
                .take(12)
                .any(|state| {
                    holds(
                        state["player"]["x"].as_f64().unwrap(),
                        state["player"]["y"].as_f64().unwrap(),
                    )
                })
                .then_some(())
        });
        desktop.xdotool(&format!("keyup {key}"));
    }
    desktop.xdotool("mousemove 330 300 click 4 click 1");
    desktop.tap("XF86AudioRaiseVolume F3 F12 r");
    let is_picture =
        |entry: &std::fs::DirEntry| entry.path().extension().is_some_and(|kind| kind == "png");
    let shot = wait_for("the screenshot", || {
        desktop
            .folder
            .path("")
            .read_dir()
            .unwrap()
            .flatten()
            .find(is_picture)
    });
    desktop.tap("Escape Up");
    desktop.xdotool("key Return");
    desktop.wait_for_exit();

    let shot = Image::decode(&std::fs::read(shot.path()).unwrap()).unwrap();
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
    let (overlay, cyan) = (Color::rgb(110, 18, 28), Color::rgb(0, 255, 255));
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
    let (is_green, is_red) = (
        |color: Color| color.g > color.r + 20,
        |color: Color| color.r > color.g + 20,
    );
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
    let manager = Command::new("openbox")
        .env("DISPLAY", &desktop.display)
        .args(["--startup", "touch ready"])
        .current_dir(desktop.folder.path(""))
        .env("HOME", desktop.folder.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
    let _manager = Process(manager.expect("scripts/test installs openbox"));
    wait_for("the window manager", || {
        desktop.folder.path("ready").exists().then_some(())
    });
    let window = desktop.open("--size 200x200 --window 640x400 --trace");
    let start = desktop.after_ticks(5);
    desktop.xdotool("keydown d");
    desktop.player_gets("to walk", |x, _| x > start + 10.0);
    desktop.xdotool("keyup d");
    for size in ["1000x600", "640x400"] {
        desktop.xdotool("key F11");
        wait_for(size, || {
            desktop
                .xdotool(&format!("getwindowgeometry {window}"))
                .contains(size)
                .then_some(())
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
