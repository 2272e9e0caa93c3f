//! An X server with the program in it, to be driven with real keys. Each wait is for a result,
//! never for a time.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tilestone::Image;

use crate::scratch::{ROOM, Scratch};

const PATIENCE: Duration = Duration::from_secs(60);
const SCREEN_WIDTH: u32 = 1000;
const SCREEN_HEIGHT: u32 = 600;

/// Something that is true of the player's x and y.
type Goal = fn(f64, f64) -> bool;

/// Killed when dropped, so that a failed test leaves nothing running.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut find: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = find() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

/// The player's x and y in a line of the trace.
fn player_position(state: &Value) -> [f64; 2] {
    ["x", "y"].map(|axis| state["player"][axis].as_f64().unwrap())
}

/// The state after each tick, as `--trace` prints it.
type Trace = Arc<Mutex<Vec<Value>>>;

/// Another thread fills the trace, and lets go of it when the output ends.
fn follow_trace(output: ChildStdout) -> Trace {
    let trace = Trace::default();
    let filled = trace.clone();
    thread::spawn(move || {
        for line in BufReader::new(output).lines().map_while(Result::ok) {
            if let Ok(state) = serde_json::from_str(&line) {
                filled.lock().unwrap().push(state);
            }
        }
    });
    trace
}

/// An X server of the test's own, with the program in it.
pub struct Desktop {
    program: Option<Process>,
    pub trace: Trace,
    pub display: String,
    _server: Process,
    pub folder: Scratch,
}

impl Desktop {
    pub fn new() -> Self {
        let folder = Scratch::new();
        folder.write("a.map", ROOM);
        let child = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0"])
            .arg(format!("{SCREEN_WIDTH}x{SCREEN_HEIGHT}x24"))
            .arg("-fbdir")
            .arg(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(child.expect("scripts/test installs Xvfb"));
        let output = BufReader::new(server.0.stdout.take().unwrap());
        let number = output.lines().next().unwrap().unwrap();
        Self {
            program: None,
            trace: Trace::default(),
            display: format!(":{number}"),
            _server: server,
            folder,
        }
    }

    pub fn start_window_manager(&self) -> Process {
        let child = Command::new("openbox")
            .env("DISPLAY", &self.display)
            .args(["--startup", "touch ready"])
            .current_dir(self.folder.path(""))
            .env("HOME", self.folder.path(""))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let manager = Process(child.expect("scripts/test installs openbox"));
        wait_until("the window manager", || self.folder.path("ready").exists());
        manager
    }

    pub fn tool(&self, command: &str) -> String {
        let mut words = command.split(' ');
        let output = Command::new(words.next().unwrap())
            .args(words)
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        self.tool(&format!("xdotool {arguments}"))
    }

    /// Starts the program, and gives its window once that has the keyboard.
    pub fn open(&mut self, arguments: &str) -> String {
        self.start(
            self.folder
                .command(arguments)
                .env("DISPLAY", self.display.clone()),
        );
        self.focus("tilestone")
    }

    /// Starts any program, with no audio device.
    pub fn start(&mut self, command: &mut Command) {
        let errors = File::create(self.folder.path("errors")).unwrap();
        command
            .current_dir(self.folder.path(""))
            .env("ALSA_CONFIG_PATH", "./alsa.conf")
            .stdout(Stdio::piped())
            .stderr(errors);
        let mut program = Process(command.spawn().unwrap());
        self.trace = follow_trace(program.0.stdout.take().unwrap());
        self.program = Some(program);
    }

    /// Waits for a window with this in its title, gives it the keyboard, and gives its number.
    pub fn focus(&self, title: &str) -> String {
        let window = wait_for(title, || {
            let window = self.xdotool(&format!("search --onlyvisible --name {title}"));
            (!window.is_empty()).then_some(window)
        });
        self.xdotool(&format!("windowfocus --sync {window}"));
        window
    }

    pub fn latest(&self) -> Option<Value> {
        self.trace.lock().unwrap().last().cloned()
    }

    /// Waits until `holds` is true of the player's x and y.
    #[track_caller]
    pub fn player_gets(&self, what: &str, holds: impl Fn(f64, f64) -> bool) {
        wait_until(what, || self.player_was(1, &holds));
    }

    /// Walks, jumps and flies in `a.map`, with real keys.
    pub fn try_the_keys(&self) {
        self.player_gets("to start", |x, y| (x, y) == (162.0, 148.0));
        let moves: [(&str, Goal); 5] = [
            ("d", |x, _| x > 220.0),
            ("space", |_, y| y < 110.0),
            ("Left", |x, _| x < 120.0),
            ("w", |_, y| y < 40.0),
            ("s", |_, y| y == 148.0),
        ];
        for (key, goal) in moves {
            self.xdotool(&format!("keydown {key}"));
            wait_until(key, || self.player_was(12, goal));
            self.xdotool(&format!("keyup {key}"));
        }
    }

    /// Whether `holds` was true of the player's x and y in one of the last `ticks`.
    pub fn player_was(&self, ticks: usize, holds: impl Fn(f64, f64) -> bool) -> bool {
        let trace = self.trace.lock().unwrap();
        let recent = trace.iter().rev().take(ticks);
        recent.map(player_position).any(|[x, y]| holds(x, y))
    }

    /// The player's x after this many more ticks.
    pub fn after_ticks(&self, ticks: usize) -> f64 {
        let wanted = self.trace.lock().unwrap().len() + ticks;
        let state = wait_for("ticks", || self.trace.lock().unwrap().get(wanted).cloned());
        let [x, _] = player_position(&state);
        x
    }

    pub fn tap(&self, keys: &str) {
        for key in keys.split(' ') {
            self.xdotool(&format!("key {key}"));
            self.after_ticks(12);
        }
    }

    /// What is on the screen: Xvfb keeps it in a file that ends with its pixels.
    pub fn screen(&self) -> Image {
        let bytes = self.folder.read("Xvfb_screen0");
        let start = bytes.len() - (SCREEN_WIDTH * SCREEN_HEIGHT * 4) as usize;
        let (pixels, _) = bytes[start..].as_chunks::<4>();
        let rgba = pixels
            .iter()
            .flat_map(|&[blue, green, red, _]| [red, green, blue, 255]);
        Image::from_bytes(SCREEN_WIDTH, SCREEN_HEIGHT, rgba.collect()).unwrap()
    }

    #[track_caller]
    pub fn shows(&self, what: &str, holds: impl Fn(&Image) -> bool) {
        wait_until(what, || holds(&self.screen()));
    }

    /// The file that F12 has written.
    pub fn screenshot_file(&self) -> PathBuf {
        wait_for("the screenshot", || {
            let entries = self.folder.path("").read_dir().unwrap().flatten();
            let mut paths = entries.map(|entry| entry.path());
            paths.find(|path| path.extension().is_some_and(|kind| kind == "png"))
        })
    }

    pub fn errors(&self) -> String {
        String::from_utf8(self.folder.read("errors")).unwrap()
    }

    pub fn wait_for_exit(&mut self) {
        let Process(program) = self.program.as_mut().unwrap();
        let status = wait_for("the exit", || program.try_wait().unwrap());
        assert!(status.success(), "{}", self.errors());
        wait_until("the end of the trace", || {
            Arc::strong_count(&self.trace) == 1
        });
    }

    pub fn terminate(&mut self) {
        let Process(program) = self.program.as_ref().unwrap();
        let kill = format!("kill {}", program.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        self.wait_for_exit();
    }
}
