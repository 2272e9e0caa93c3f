//! Several players, sticks, rumble, and what a test can hear.

use tilestone::{
    Actions, Bindings, Button, Controller, Cue, InputEvent, Note, PadEvent, Recorder, Recording,
    vec2,
};

use crate::sketch::{Played, sketch};
use crate::support::*;

/// It keeps each tick's actions: the first player has the keys and pad 0, and the second pad 1.
fn two_players() -> Played<Vec<Vec<Actions>>> {
    let mut game = sketch(Vec::new(), |ticks, context| {
        ticks.push(
            context
                .controllers
                .iter()
                .map(|player| player.actions.clone())
                .collect(),
        );
    });
    let context = game.context_mut();
    let mut bindings = Bindings::default();
    bindings.set("fire", [Button::PadRightTrigger]);
    let bindings = context.resources.insert("players", bindings);
    context.controllers = vec![
        Controller::new(bindings).keys().pad(0),
        Controller::new(bindings).pad(1),
    ];
    game.app_mut().state.clear();
    game
}

fn latest(game: &Played<Vec<Vec<Actions>>>) -> &[Actions] {
    game.app().state.last().unwrap()
}

#[test]
fn each_player_hears_only_their_own_devices() {
    let mut game = two_players();
    for (buttons, jumps) in [
        ("Space", [true, false]),
        ("PadA", [true, false]),
        ("1:PadA", [false, true]),
        ("2:PadA", [false; 2]),
    ] {
        game.play(&format!("1; 1 {buttons}")).unwrap();
        assert_eq!(
            [0, 1].map(|player| latest(&game)[player].is_pressed("jump")),
            jumps
        );
        assert!(
            game.context().actions.is_pressed("jump"),
            "a game for one takes any pad"
        );
    }
}

#[test]
fn a_pad_that_is_unplugged_lets_go_and_stops_rumbling() {
    let mut game = two_players();
    game.send(InputEvent::Pad(1, PadEvent::LeftStick(vec2(1.0, 0.0))));
    game.context_mut().input.rumble(1, 0.7, 0.1);
    let mut rumbles = Vec::new();
    for _ in 0..8 {
        game.advance(1).unwrap();
        rumbles.push(game.context().input.pad(1).unwrap().rumble());
    }
    assert_eq!(rumbles, [0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.0, 0.0]);
    assert!(latest(&game)[1].is_held("right"));
    game.send(InputEvent::Pad(1, PadEvent::Disconnect));
    game.advance(1).unwrap();
    assert!(latest(&game)[1].is_released("right") && latest(&game)[1].strength("right") == 0.0);
    assert_eq!(game.context().input.pads().count(), 0);
}

#[test]
fn a_stick_starts_at_its_round_dead_zone_and_keeps_its_angle() {
    let mut game = two_players();
    let mut heading = |stick: &str| {
        game.play(&format!("1 Stick={stick}")).unwrap();
        latest(&game)[0].analog_heading()
    };
    assert_eq!(heading("0.13,-0.13"), vec2(0.0, 0.0));
    assert!((heading("0.36,-0.48") - vec2(0.3, -0.4)).norm() < 0.003);
    assert!((heading("1,1").norm() - 1.0).abs() < 0.003);
    game.context_mut().input.set_dead_zone(0.5);
    game.play("1 PadRightTrigger=0.75 Stick=0.45,0").unwrap();
    assert!((latest(&game)[0].strength("fire") - 0.5).abs() < 0.003);
    assert!(!latest(&game)[0].is_held("right"));
}

#[test]
fn two_players_sticks_replay_exactly() {
    let mut game = two_players();
    game.play("3 Stick=0.3,0.1 1:Stick=-0.77,0.6; 2 D 1:PadRightTrigger=0.31 @9,9; 40 1:PadA; 2")
        .unwrap();
    game.context_mut().controllers.pop();
    game.play("2 Stick=0.5,0").unwrap();
    let folder = Scratch::new();
    let mut recorder =
        Recorder::create(folder.path("a.rec"), "1", &Note::new(&0).unwrap()).unwrap();
    for players in &game.app().state {
        recorder.tick_of_players(players, 0).unwrap();
    }
    recorder.finish().unwrap();
    for path in [folder.path("a.rec"), fixture("v2/players.rec")] {
        let mut recording = Recording::open(path).unwrap();
        let ticks = std::iter::from_fn(|| recording.next_tick().unwrap());
        let replayed: Vec<_> = ticks
            .map(|tick| tick.actions_of_players().to_vec())
            .collect();
        assert_eq!(replayed, game.app().state);
    }
}

#[test]
fn a_headless_test_hears_what_was_played() {
    let mut game = sketch((), |(), context| {
        if context.actions.is_pressed("jump") {
            let sound = context.resources.load("assets/sounds/jump.wav").unwrap();
            context.audio.play(Cue::new(sound).at(vec2(0.0, 360.0)));
        }
    });
    game.play("5 Space; 5; 5 Space").unwrap();
    let played: Vec<_> = game.context().audio.played().collect();
    assert_eq!(played.len(), 2);
    assert!(played[0].name == "jump" && played[0].mix.pan < -0.5 && played[0].mix.volume < 0.5);
}

#[test]
fn a_misspelt_action_is_logged_once() {
    struct Log(std::sync::Mutex<Vec<String>>);
    impl log::Log for Log {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            self.0.lock().unwrap().push(record.args().to_string());
        }
        fn flush(&self) {}
    }
    static LOG: Log = Log(std::sync::Mutex::new(Vec::new()));
    log::set_logger(&LOG).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let mut game = sketch((), |(), context| {
        let mut actions = context.actions.clone();
        actions.press("own");
        let asked = ["jmup", "JUMP", "own"].map(|action| actions.is_held(action));
        assert_eq!(asked, [false, false, true]);
    });
    game.advance(10).unwrap();
    let lines = LOG.0.lock().unwrap();
    let unbound: Vec<_> = lines
        .iter()
        .filter(|line| line.contains("not bound"))
        .collect();
    assert!(
        matches!(unbound[..], [line] if line.contains("`jmup`") && line.contains("jump")),
        "{unbound:?}"
    );
}
