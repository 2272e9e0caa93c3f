use tilestone::ui::Panel;
use tilestone::{Context, InputEvent};

use super::touch_label;
use crate::sketch::{Played, focus, sketch, tap};

#[derive(Default)]
struct Form {
    name: String,
    is_done: bool,
    has_game_heard: bool,
}

fn update(form: &mut Form, context: &mut Context) {
    form.has_game_heard |= !context.input.text().is_empty() || context.actions.is_held("left");
    Panel::menu("Hero").show(context, |ui| {
        ui.text_field("Name", &mut form.name, 40);
        form.is_done |= ui.button("OK") | ui.is_confirmed();
    });
}

fn form() -> Played<Form> {
    let name = "Suggestion".to_owned();
    sketch(
        Form {
            name,
            ..Form::default()
        },
        update,
    )
}

fn name(game: &Played<Form>) -> &str {
    &game.app().state.name
}

#[test]
fn a_field_has_the_usual_keys_and_backspace_repeats() {
    let mut game = form();
    game.play(r#"1 A S Space "Ada [red] Lövelace"; 1"#).unwrap();
    assert_eq!(
        (name(&game), focus(&game).as_str()),
        ("Ada [red] Lövelace", "Name")
    );
    game.play("31 Backspace; 1").unwrap();
    assert_eq!(name(&game), "Ada [red] Löve");
    tap(
        &mut game,
        "Home Delete LeftShift+Right LeftShift+Right LeftControl+X End",
    );
    assert_eq!(
        (name(&game), game.context().clipboard()),
        (" [red] Löve", "da")
    );
    game.send(InputEvent::Paste);
    tap(&mut game, "Enter");
    assert_eq!(name(&game), " [red] Löveda");
    assert!(game.app().state.is_done && !game.app().state.has_game_heard);
}

#[test]
fn a_click_places_the_caret_and_a_long_text_is_cut_at_the_limit() {
    let mut game = form();
    let area = game.widget("Name").unwrap().area;
    game.play(&format!(
        r#"1 MouseLeft @{},{}; 1; 1 "!""#,
        area.right() - 20.0,
        area.center().y
    ))
    .unwrap();
    assert_eq!(name(&game), "Suggestion!");
    game.play(&format!(r#"1 "{}""#, "é".repeat(100))).unwrap();
    assert_eq!(name(&game).chars().count(), 40);
}

#[test]
fn a_pad_and_a_finger_get_a_keyboard_on_the_screen() {
    let mut game = form();
    tap(&mut game, "PadA PadDown PadA PadRight PadA PadB");
    assert_eq!((name(&game), game.app().state.is_done), ("Ab", false));
    game.advance(2).unwrap();
    assert_eq!(focus(&game), "Name");
    for label in ["Name", "z", "Space", "Shift", "a", "7", "Erase", "Done"] {
        touch_label(&mut game, label);
    }
    assert_eq!(name(&game), "Z A");
    assert!(game.widget("Done").is_err());
}
