//! No kill, failing disk, deletion or renaming loses the last good save.
//!
//! `strace` stops the real program at each call that it makes on the save's files.

use std::process::{Command, Stdio};

use serde_json::Value;
use tilestone::{Block, CellRange, GameMap, Layer, SaveFile, vec2};

use crate::support::*;

/// Every call that can change a file, or make a change last.
const CALLS: [&str; 7] = [
    "openat", "flock", "fchmod", "write", "fsync", "rename", "unlink",
];
const PLAY: &str = "simulate a.map --input dig --world worlds/w";

fn folder() -> Scratch {
    let folder = Scratch::new();
    folder.write("a.map", ROOM);
    folder.write("dig", "200 MouseLeft @640,420");
    folder.write("none", "");
    folder.write("worlds/.keep", "");
    folder
}

fn state_of(folder: &Scratch, save: &str) -> Value {
    assert!(folder.path(save).exists());
    folder
        .run(&format!("simulate --input none --world {save}"))
        .state()
}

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
fn the_journal_of_a_deleted_world_gets_into_no_other() {
    let folder = folder();
    let journal = std::fs::read(fixture("v1/killed.world-journal")).unwrap();
    folder.write("worlds/w-journal", &journal);
    let made = folder.run(PLAY).state();
    assert_eq!(state_of(&folder, "worlds/w"), made);
    folder.write("worlds/w-journal", &journal);
    assert_eq!(state_of(&folder, "worlds/w"), made);
}

#[test]
fn an_open_save_that_is_deleted_comes_back_and_one_moved_into_its_place_is_spared() {
    let folder = Scratch::new();
    let mut map = GameMap::new(vec2(16.0, 16.0));
    let stone = map.add_block(Block::solid("stone")).unwrap();
    map.add_layer(Layer::new("ground"));
    map.layer_mut(0)
        .fill(CellRange::new(0, 0, 99, 9), |_| stone);
    let score_in = |name: &str| SaveFile::read::<u32>(folder.path(name)).unwrap().1;
    let mut save = SaveFile::create(folder.path("w"), &map, &1).unwrap();
    let mut write = |score: u32| save.write(&map, &score).and_then(|()| save.flush());

    std::fs::rename(folder.path("w"), folder.path("kept")).unwrap();
    write(2).unwrap();
    assert_eq!([score_in("kept"), score_in("w")], [1, 2]);

    std::fs::rename(folder.path("kept"), folder.path("w")).unwrap();
    assert!(
        write(3)
            .unwrap_err()
            .cause()
            .contains("another file has taken")
    );
    assert_eq!(score_in("w"), 1);

    std::fs::remove_file(folder.path("w")).unwrap();
    write(4).unwrap();
    assert_eq!(
        SaveFile::read::<u32>(folder.path("w"))
            .unwrap()
            .0
            .state_hash(),
        map.state_hash()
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
fn of_several_processes_that_make_one_world_one_wins_and_the_others_are_told_why() {
    let folder = folder();
    folder.write("long", "10000000 D");
    let start = |_| {
        let mut command = folder.command("simulate a.map --input long --world w");
        command.stderr(Stdio::piped()).spawn().unwrap()
    };
    let mut running: Vec<_> = (0..4).map(start).collect();
    while running.len() > 1 {
        let Some(ended) = running
            .iter_mut()
            .position(|child| child.try_wait().unwrap().is_some())
        else {
            continue;
        };
        let errors = running.remove(ended).wait_with_output().unwrap().stderr;
        assert!(
            String::from_utf8(errors)
                .unwrap()
                .contains("w: this save is open in another process")
        );
    }
    while !folder.path("w").exists() {
        assert!(running[0].try_wait().unwrap().is_none());
    }
    running[0].kill().unwrap();
    running[0].wait().unwrap();
    state_of(&folder, "w");
}

#[test]
fn a_full_disk_ends_the_recording_and_not_the_game() {
    let folder = folder();
    folder.write("long", "20000 D");
    let program = env!("CARGO_BIN_EXE_tilestone");
    let limited = format!(
        "trap '' XFSZ; ulimit -f 40; exec '{program}' simulate a.map --input long --record a.rec"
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
fn files_of_a_like_name_are_left_alone() {
    let folder = folder();
    let others = ["worlds/w.lock", "worlds/w.draft"];
    for name in others {
        folder.write(name, "mine");
    }
    folder.run(PLAY).ok();
    assert_eq!(others.map(|name| folder.read(name)), [b"mine"; 2]);
}

#[test]
fn a_save_that_a_database_browser_gave_a_write_ahead_log_opens() {
    let folder = folder();
    let state = folder.run(PLAY).state();
    let browser = rusqlite::Connection::open(folder.path("worlds/w")).unwrap();
    browser.pragma_update(None, "journal_mode", "WAL").unwrap();
    drop(browser);
    assert_eq!(state_of(&folder, "worlds/w"), state);
}

#[test]
fn a_save_that_the_first_release_has_open_is_refused() {
    let folder = folder();
    folder.run(PLAY).ok();
    let release = rusqlite::Connection::open(folder.path("worlds/w")).unwrap();
    release
        .execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
        .unwrap();
    folder.run(PLAY).fails_with(&["another process"]);
}
