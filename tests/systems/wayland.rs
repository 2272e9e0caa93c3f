//! The program under Weston, whose screen and keyboard are those of the test's own X server.

use std::process::{Command, Stdio};

use tilestone::Image;

use crate::desktop::{Desktop, Process, wait_until};

const SOCKET: &str = "wayland-test";

fn start_compositor(desktop: &Desktop, scale: u32) -> Process {
    let child = Command::new("weston")
        .args(["--backend=x11-backend.so", "--use-pixman", "--no-config"])
        .arg(format!("--socket={SOCKET}"))
        .arg(format!("--scale={scale}"))
        .arg(format!("--width={}", 1000 / scale))
        .arg(format!("--height={}", 600 / scale))
        .env("DISPLAY", &desktop.display)
        .env("XDG_RUNTIME_DIR", desktop.folder.path(""))
        .stderr(Stdio::null())
        .spawn();
    let compositor = Process(child.expect("scripts/check-wayland installs Weston"));
    wait_until("the compositor", || desktop.folder.path(SOCKET).exists());
    // Its window has a class, and no name that xdotool can read.
    let window = || desktop.xdotool("search --onlyvisible --class weston");
    wait_until("its window", || !window().is_empty());
    desktop.xdotool(&format!("windowfocus --sync {}", window()));
    compositor
}

/// The program gets no `DISPLAY`.
fn open(desktop: &mut Desktop, arguments: &str) {
    let mut command = desktop.folder.command(arguments);
    command.env("XDG_RUNTIME_DIR", desktop.folder.path(""));
    desktop.start(command.env("WAYLAND_DISPLAY", SOCKET));
    desktop.after_ticks(30);
}

fn take_screenshot(desktop: &Desktop) -> Image {
    desktop.tap("F12");
    let path = desktop.screenshot_file();
    let picture = Image::decode(&std::fs::read(&path).unwrap()).unwrap();
    std::fs::remove_file(path).unwrap();
    picture
}

#[test]
fn real_keys_play_and_fill_the_screen_and_the_recording_replays() {
    let mut desktop = Desktop::new();
    let _compositor = start_compositor(&desktop, 1);
    open(
        &mut desktop,
        "a.map --window 640x400 --trace --record a.rec",
    );
    desktop.try_the_keys();
    for width in [1000, 640] {
        desktop.tap("F11");
        wait_until("the new size", || {
            take_screenshot(&desktop).width() == width
        });
    }
    desktop.terminate();
    let replayed = desktop.folder.run("replay a.rec --check").state();
    assert_eq!(Some(replayed), desktop.latest());
}

#[test]
fn a_scaled_screen_enlarges_the_window_once() {
    let mut desktop = Desktop::new();
    let _compositor = start_compositor(&desktop, 2);
    open(&mut desktop, "a.map --window 400x220 --trace");
    let picture = take_screenshot(&desktop);
    assert_eq!((picture.width(), picture.height()), (800, 440));
}
