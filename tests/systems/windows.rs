//! The Windows program, under Wine.

use std::process::Command;

use crate::desktop::{Desktop, wait_until};
use crate::scratch::Outcome;

fn program() -> String {
    std::env::var("TILESTONE_EXE").expect("scripts/check-windows builds the program")
}

/// Wine keeps to its first display for as long as any of its processes lives, so the last test's
/// must end first.
fn new_desktop() -> Desktop {
    let mut server = Command::new("wineserver");
    server.env(
        "WINEPREFIX",
        concat!(env!("CARGO_MANIFEST_DIR"), "/target/wine"),
    );
    server.arg("--kill").status().unwrap();
    Desktop::new()
}

fn wine(desktop: &Desktop, words: &str) -> Command {
    let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/wine"));
    for word in words.split(' ') {
        command.arg(word.replace("PROGRAM", &program()));
    }
    command.current_dir(desktop.folder.path(""));
    command.env("DISPLAY", &desktop.display);
    command
}

#[test]
fn real_keys_play_and_linux_replays_the_recording_to_the_same_hash() {
    let mut desktop = new_desktop();
    let _manager = desktop.start_window_manager();
    desktop.start(&mut wine(
        &desktop,
        "PROGRAM a.map --window 640x400 --trace --record a.rec",
    ));
    desktop.focus("tilestone");
    desktop.try_the_keys();
    desktop.tap("Escape Up");
    desktop.xdotool("key Return");
    desktop.wait_for_exit();
    let replayed = desktop.folder.run("replay a.rec --check").state();
    assert_eq!(Some(replayed), desktop.latest());
}

#[test]
fn a_frame_and_a_save_are_those_of_linux() {
    let desktop = new_desktop();
    desktop.folder.write("keys", "40 D\n20");
    desktop.folder.write("none", "");
    let play = "simulate --seed 7 --size 200x200 --input keys";
    let on_linux = desktop
        .folder
        .run(&format!("{play} --screenshot linux.png"))
        .state();
    let words = format!("PROGRAM {play} --screenshot windows.png --world w");
    assert_eq!(Outcome::of(&mut wine(&desktop, &words)).state(), on_linux);
    assert!(desktop.folder.image("linux.png") == desktop.folder.image("windows.png"));
    assert_eq!(
        desktop
            .folder
            .run("simulate --world w --input none")
            .state(),
        on_linux
    );
}

#[test]
fn a_double_click_opens_no_console_and_shows_a_failure_in_a_box() {
    let desktop = new_desktop();
    let _manager = desktop.start_window_manager();
    // The file manager starts a program as a double click does.
    let mut click = wine(&desktop, "start /unix PROGRAM missing.map");
    assert!(click.status().unwrap().success());
    let titles = || desktop.xdotool("search --onlyvisible --name . getwindowname %@");
    // The game's own window, which has the same title, is much higher.
    wait_until("the box", || {
        let sizes =
            desktop.xdotool("search --onlyvisible --name tilestone getwindowgeometry --shell");
        let height = sizes.lines().find_map(|line| line.strip_prefix("HEIGHT="));
        height.is_some_and(|height| height.parse::<u32>().unwrap() < 200)
    });
    assert_eq!(titles(), "tilestone");
    desktop.focus("tilestone");
    desktop.xdotool("key Return");
    wait_until("the end", || titles().is_empty());
}

#[test]
fn a_command_prints_in_the_console_that_started_it() {
    let desktop = new_desktop();
    // `script` gives Wine a terminal, for which Wine makes a console.
    let wine = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/wine");
    let typed = format!(
        "'{wine}' cmd /c start /b /wait 'Z:{}' check none.map",
        program()
    );
    let mut terminal = Command::new("script");
    terminal.args(["--quiet", "--command", &typed, "/dev/null"]);
    let outcome = Outcome::of(terminal.env("DISPLAY", &desktop.display));
    assert!(outcome.out.contains("none.map: "), "{outcome:?}");
}
