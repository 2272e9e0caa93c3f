//! What the interface takes, the game does not also get.

use tilestone::ui::Panel;
use tilestone::{Button, Context, vec2};

use super::middle_of;
use crate::sketch::{Played, sketch, tap};

#[derive(Default)]
struct Game {
    is_paused: bool,
    /// What the game saw in any tick.
    seen: Vec<String>,
}

fn update(game: &mut Game, context: &mut Context) {
    // The game reads its input before the interface is shown.
    let held = ["jump", "right"]
        .into_iter()
        .filter(|action| context.actions.is_held(action));
    game.seen.extend(held.map(String::from));
    let others = [Button::MouseLeft, Button::F3, Button::WheelUp].into_iter();
    game.seen.extend(
        others
            .filter(|&button| context.input.is_held(button))
            .map(|button| button.to_string()),
    );
    game.is_paused |= context.input.is_pressed(Button::Escape);

    game.is_paused |= Panel::hud(vec2(1.0, 0.0)).show(context, |ui| {
        ui.label("Score");
        ui.button("Menu")
    });
    if game.is_paused {
        let resumes =
            Panel::menu("Paused").show(context, |ui| ui.button("Resume") | ui.is_cancelled());
        game.is_paused = !resumes;
    }
}

fn seen_in(game: &mut Played<Game>, script: &str) -> Vec<String> {
    game.play(script).unwrap();
    let mut seen = std::mem::take(&mut game.app_mut().state.seen);
    seen.dedup();
    seen
}

fn at(game: &Played<Game>, label: &str) -> String {
    let point = middle_of(game, label);
    format!("@{},{}", point.x, point.y)
}

#[test]
fn a_menu_takes_its_own_keys_until_they_come_up() {
    let mut game = sketch(Game::default(), update);
    assert_eq!(seen_in(&mut game, "3 Space; 1; 1 Escape; 1"), ["jump"]);
    assert!(
        game.app().state.is_paused,
        "the key that opened it does not close it"
    );
    assert_eq!(seen_in(&mut game, "5 D Stick=1,0 F3"), ["F3"]);
    assert!(seen_in(&mut game, "20 Space").is_empty());
    assert!(!game.app().state.is_paused);
    assert_eq!(seen_in(&mut game, "1; 1 Space"), ["jump"]);
    tap(&mut game, "Escape Escape");
    assert!(
        !game.app().state.is_paused,
        "the key that closed it does not open it"
    );
}

#[test]
fn the_mouse_is_taken_only_over_a_control_or_a_frame() {
    let mut game = sketch(Game::default(), update);
    let [score, menu] = ["Score", "Menu"].map(|label| at(&game, label));
    assert_eq!(
        seen_in(&mut game, &format!("2 MouseLeft {score}; 1")),
        ["MouseLeft"]
    );
    let drag_across = format!("1 MouseLeft @5,5; 3 MouseLeft {menu}");
    game.play(&format!("{drag_across}; 2")).unwrap();
    assert_eq!(
        (game.app().state.seen.len(), game.app().state.is_paused),
        (4, false)
    );
    game.app_mut().state.seen.clear();

    assert!(seen_in(&mut game, &format!("3 MouseLeft {menu}; 2")).is_empty());
    let title = at(&game, "Paused");
    assert!(seen_in(&mut game, &format!("2 MouseLeft WheelUp {title}; 1")).is_empty());
    assert_eq!(seen_in(&mut game, "2 MouseLeft @5,5"), ["MouseLeft"]);
}
