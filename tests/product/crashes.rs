//! No kill, signal or failing disk loses the last good save.
//!
//! `strace` stops the real program at each call that it makes on the save's files.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;
use tilestone::SaveFile;

use crate::save_files::{PLAY, folder, state_of};
use crate::support::*;

/// Every call that can change a file, or make a change last.
const CALLS: [&str; 7] = [
    "openat", "flock", "fchmod", "write", "fsync", "rename", "unlink",
];
/// Plays under `strace` with these options, and gives the outcome and the calls on the save's
/// files.
fn traced(folder: &Scratch, options: &str) -> (Outcome, String) {
    let mut command = Command::new("strace");
    command
        .current_dir(folder.path(""))
        .args(["-f", "-o", "calls"])
        .args(options.split_whitespace());
    for name in [
        "worlds",
        "worlds/w",
        "worlds/w.~draft",
        "worlds/w.~lock",
        "worlds/w-journal",
    ] {
        command.arg("-P").arg(folder.path(name));
    }
    let outcome = Outcome::of(
        command
            .arg(env!("CARGO_BIN_EXE_tilestone"))
            .args(PLAY.split(' ')),
    );
    (outcome, String::from_utf8(folder.read("calls")).unwrap())
}

/// Runs `prepare`, plays with `fault` at one call, and runs `verify`: once for each call that play
/// makes.
fn at_every_call(folder: &Scratch, fault: &str, prepare: impl Fn(), verify: impl Fn(Outcome)) {
    let mut faults = 0;
    for call in CALLS {
        for count in 1.. {
            prepare();
            let (outcome, calls) =
                traced(folder, &format!("-e inject={call}:{fault}:when={count}"));
            if !calls.contains("INJECTED") && !calls.contains("killed by SIGKILL") {
                break;
            }
            verify(outcome);
            faults += 1;
        }
    }
    assert!(faults >= 10, "only {faults} calls were met");
}

fn clear_worlds(folder: &Scratch) {
    std::fs::remove_dir_all(folder.path("worlds")).unwrap();
    std::fs::create_dir(folder.path("worlds")).unwrap();
}

#[test]
fn killed_at_every_step_the_file_alone_is_the_old_save_or_the_new() {
    let folder = folder();
    let old = folder.run(PLAY).state();
    let old_bytes = folder.read("worlds/w");
    let new = folder.run(PLAY).state();
    let prepare = || {
        clear_worlds(&folder);
        folder.write("worlds/w", &old_bytes);
    };
    at_every_call(&folder, "signal=KILL", prepare, |_| {
        std::fs::rename(folder.path("worlds/w"), folder.path("moved")).unwrap();
        let moved = state_of(&folder, "moved");
        assert!(moved == old || moved == new, "{moved}");
        // Nothing that the kill left behind gets into a new world of the same name.
        assert_eq!(folder.run(PLAY).state(), old);
        assert_eq!(state_of(&folder, "worlds/w"), old);
        assert_eq!(folder.path("worlds").read_dir().unwrap().count(), 1);
    });
}

#[test]
fn killed_at_every_step_of_making_a_world_there_is_a_whole_one_or_none() {
    let folder = folder();
    at_every_call(
        &folder,
        "signal=KILL",
        || clear_worlds(&folder),
        |_| {
            let tick = folder.run(PLAY).state()["tick"].as_u64().unwrap();
            assert!(tick == 200 || tick == 400, "{tick}");
        },
    );
}

#[test]
fn a_disk_that_fails_at_any_step_is_reported_unless_the_save_was_made() {
    let folder = folder();
    let old = folder.run(PLAY).state();
    let old_bytes = folder.read("worlds/w");
    let new = folder.run(PLAY).state();
    let prepare = || {
        folder.write("worlds/w", &old_bytes);
    };
    at_every_call(&folder, "error=ENOSPC", prepare, |outcome| {
        if outcome.code == Some(0) {
            assert_eq!(state_of(&folder, "worlds/w"), new);
        } else {
            outcome.fails_with(&["worlds/w: "]);
            assert_eq!(state_of(&folder, "worlds/w"), old);
        }
    });
}

#[test]
fn a_save_is_on_the_disk_before_it_takes_the_name() {
    let folder = folder();
    folder.run(PLAY).ok();
    let (_, calls) = traced(&folder, "-e trace=write,fsync,rename");
    let names = calls
        .lines()
        .filter_map(|line| line.split_once('(')?.0.rsplit(' ').next());
    assert_eq!(
        names.collect::<Vec<_>>(),
        ["write", "fsync", "rename", "fsync"]
    );
}

#[test]
fn a_link_to_a_save_stays_a_link_and_shares_its_lock() {
    let folder = folder();
    folder.run(PLAY).ok();
    std::os::unix::fs::symlink("worlds/w", folder.path("link")).unwrap();
    let played = folder.run("simulate --input dig --world link").state();
    assert!(folder.path("link").is_symlink());
    assert_eq!(state_of(&folder, "worlds/w"), played);

    let _open = SaveFile::open::<Value>(folder.path("link")).unwrap();
    folder.run(PLAY).fails_with(&["another process"]);
}

#[test]
fn a_full_disk_ends_the_recording_and_not_the_game() {
    let folder = folder();
    folder.write("long", "20000 D");
    let program = env!("CARGO_BIN_EXE_tilestone");
    let limited = format!(
        "trap '' XFSZ; ulimit -f 60; exec '{program}' simulate a.map --input long --record a.rec"
    );
    let outcome = Outcome::of(
        Command::new("sh")
            .args(["-c", &limited])
            .current_dir(folder.path("")),
    );
    assert_eq!(
        outcome
            .errors
            .matches("warning: a.rec: recording has stopped")
            .count(),
        1,
        "{outcome:?}"
    );
    assert_eq!(outcome.state()["tick"], 20_000);
    let replayed = folder.run("replay a.rec --check").state()["tick"]
        .as_u64()
        .unwrap();
    assert!((1000..20_000).contains(&replayed));
}

#[test]
fn a_signal_saves_and_a_second_process_is_turned_away() {
    let folder = Scratch::new();
    folder.write("long", "10000000 D");
    folder.write("none", "");
    for signal in ["-INT", "-TERM", "-HUP"] {
        // Whoever runs the tests may have asked to ignore a signal, as `nohup` does.
        let mut child = Command::new("env")
            .args(["--default-signal", env!("CARGO_BIN_EXE_tilestone")])
            .args("simulate --size 100x100 --input long --world w --trace".split(' '))
            .current_dir(folder.path(""))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap);
        lines.next();
        folder
            .run("simulate --world w --input none")
            .fails_with(&["w: ", "another process"]);
        Command::new("sh")
            .args(["-c", &format!("kill {signal} {}", child.id())])
            .status()
            .unwrap();
        let last = lines.last().unwrap();
        assert!(child.wait().unwrap().success());
        assert_eq!(
            folder
                .run("simulate --world w --input none")
                .ok()
                .out
                .trim(),
            last
        );
    }
}

#[test]
fn a_save_that_cannot_be_written_is_reported_and_the_last_one_opens() {
    let folder = Scratch::new();
    folder.write("dig", "200 MouseLeft @640,420");
    folder.write("none", "");
    let before = folder
        .run("simulate --size 300x200 --input none --world w")
        .state();
    let limited = format!(
        "trap '' XFSZ; ulimit -f 2; exec '{}' simulate --input dig --world w",
        env!("CARGO_BIN_EXE_tilestone")
    );
    Outcome::of(
        Command::new("sh")
            .args(["-c", &limited])
            .current_dir(folder.path("")),
    )
    .fails_with(&["w: ", "free space"]);
    assert_eq!(
        folder.run("simulate --input none --world w").state(),
        before
    );
}
