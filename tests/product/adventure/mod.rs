//! Adventures, creative worlds, timed levels and mods, played headless.

mod duels;
mod fights;
mod gear;
mod home;
mod modes;
mod mods;
mod stored;

use tilestone::{Content, Headless};

use crate::game::Game;
use crate::game::session::{Origin, Plan};
use crate::game::sim::Mode;
use crate::support::*;

const LEGEND: &str = "[legend]
T = 'trunk'
w = 'water'
l = 'lava'
D = 'dart_trap'
c = 'crumbling_brick'
R = 'relic_chest'
H = 'heartstone'
O = 'obsidian'
s = { object = 'slime' }
z = { object = 'shambler' }
W = { object = 'cinder_warden', properties = { guards = true } }
C = { object = 'checkpoint' }
F = { object = 'finish' }
---
";

/// [`ROOM`] with other rows from the floor up. The lowest is row 10.
fn room(rows: &[&str]) -> String {
    let mut lines: Vec<&str> = ROOM.lines().collect();
    lines.splice(11 - rows.len()..11, rows.iter().copied());
    format!("{LEGEND}{}", lines.join("\n"))
}

fn plan_for(mode: Mode) -> Plan {
    Plan {
        mode: Some(mode),
        ..plan(Origin::Map("a.map".into()))
    }
}

fn play_in(mode: Mode, map: &str) -> Headless<Game> {
    start(Content::built_in().file("a.map", map), plan_for(mode))
}

fn adventure(rows: &[&str]) -> Headless<Game> {
    play_in(Mode::Adventure, &room(rows))
}

/// Gives an item, and puts it in the hand.
fn hand(game: &mut Headless<Game>, item: &str, count: u32) {
    world(game).give(item, count);
    world(game).state.player.inventory.hold(item);
}

/// Uses what is in the hand, or the furniture that is there.
fn use_at(game: &mut Headless<Game>, x: i32, y: i32) {
    hold_at(game, 1, "MouseRight", x, y);
}

fn health(game: &mut Headless<Game>) -> u32 {
    world(game).state.player.health
}

fn feet(game: &mut Headless<Game>) -> (i32, i32) {
    let world = world(game);
    let body = world.state.player.body.obj.rect();
    let cell = world
        .map
        .cell_at(tilestone::vec2(body.center().x, body.bottom() - 1.0));
    (cell.x, cell.y)
}
