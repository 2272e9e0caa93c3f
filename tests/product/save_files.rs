//! No deletion, renaming or second process loses the last good save.

use std::process::Stdio;

use serde_json::Value;
use tilestone::{Block, CellRange, GameMap, Layer, SaveFile, vec2};

use crate::support::*;

pub const PLAY: &str = "simulate a.map --input dig --world worlds/w";

pub fn folder() -> Scratch {
    let folder = Scratch::new();
    folder.write("a.map", ROOM);
    folder.write("dig", "200 MouseLeft @640,420");
    folder.write("none", "");
    folder.write("worlds/.keep", "");
    folder
}

pub fn state_of(folder: &Scratch, save: &str) -> Value {
    assert!(folder.path(save).exists());
    folder
        .run(&format!("simulate --input none --world {save}"))
        .state()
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
