//! The bosses in their own lairs, against a player with no extra health and no rewinding.

use tilestone::{Actions, TICKS_PER_SECOND, vec2};

use super::*;
use crate::game::sim::{Caches, World};

/// The player changes keys no more often than a person could.
const REACTION_TICKS: u32 = 15;
/// One who has learnt the pattern knows what the next three quarters of a second will bring.
const FORESIGHT_TICKS: u32 = 45;
const LONGEST_FIGHT: u64 = 300 * TICKS_PER_SECOND;
const MOVES: [&[&str]; 8] = [
    &[],
    &["left"],
    &["right"],
    &["up"],
    &["left", "up"],
    &["right", "up"],
    &["left", "jump"],
    &["right", "jump"],
];

struct Duel {
    world: World,
    caches: Caches,
}

impl Duel {
    fn new(boss: &str, gear: [&str; 2]) -> Self {
        let mut game = start(Content::built_in(), seeded(1, 1400, 700));
        let world = world(&mut game);
        world.set_mode(Mode::Adventure, true);
        for item in gear {
            world.give(item, 1);
        }
        let (_, lair) = world.living_bosses().find(|(one, _)| one.is(boss)).unwrap();
        let cell = world.map.cell_at(lair.center());
        teleport(&mut game, cell - vec2(9, 0));
        game.advance(30).unwrap();
        let world = crate::support::world(&mut game).clone();
        assert!(world.boss().is_some());
        let caches = Caches::default();
        Self { world, caches }
    }

    /// Says whether the player wins.
    fn fight(mut self, choose: fn(&mut Self) -> &'static [&'static str]) -> bool {
        let bosses = self.world.living_bosses().count();
        while self.world.state.player.is_alive() && self.world.state.clock < LONGEST_FIGHT {
            let keys = choose(&mut self);
            hold(&mut self.world, &mut self.caches, keys, REACTION_TICKS);
            if self.world.living_bosses().count() < bosses {
                break;
            }
        }
        self.world.living_bosses().count() < bosses
    }

    fn rush(&mut self) -> &'static [&'static str] {
        match self.world.boss() {
            Some((boss, _)) if boss.center().x < self.world.player_center().x => &["left"],
            _ => &["right"],
        }
    }

    fn dodge(&mut self) -> &'static [&'static str] {
        let worth = |keys: &&[&str]| {
            let mut future = self.world.clone();
            hold(&mut future, &mut self.caches, keys, FORESIGHT_TICKS);
            let threat = future.boss().map_or(0.0, |(boss, _)| {
                f64::from(boss.health) + (boss.center() - future.player_center()).norm() / 10.0
            });
            let has_fled = future.boss().is_none() && future.living_bosses().count() == 2;
            (
                !has_fled,
                i64::from(future.state.player.health) * 50 - threat as i64,
            )
        };
        MOVES.into_iter().max_by_key(worth).unwrap()
    }
}

/// Holds the keys, and swings at the boss.
fn hold(world: &mut World, caches: &mut Caches, keys: &[&str], ticks: u32) {
    for _ in 0..ticks {
        let mut actions = Actions::default();
        for key in keys.iter().chain(&["dig"]) {
            actions.press(key);
        }
        let aim = world.boss().map(|(boss, _)| boss.center());
        actions.set_cursor(aim.unwrap_or_default());
        world.step(&actions, caches, &mut Vec::new());
    }
}

#[test]
fn each_boss_beats_a_rush_and_loses_to_a_player_who_has_learnt_its_pattern() {
    for (boss, gear) in [
        ("spore_mother", ["frost_blade", "shell_armor"]),
        ("cinder_warden", ["rune_sword", "gold_armor"]),
    ] {
        assert!(!Duel::new(boss, gear).fight(Duel::rush), "{boss}");
        assert!(Duel::new(boss, gear).fight(Duel::dodge), "{boss}");
    }
}
