use tilestone::ui::Panel;
use tilestone::{Button, Context, vec2};

use super::{middle_of, touch, touch_label};
use crate::sketch::{Played, focus, sketch, tap};

#[derive(Debug, Default, PartialEq)]
struct Options {
    starts: u32,
    has_hints: bool,
    volume: f64,
    mode: usize,
    is_asking: bool,
    answer: Option<usize>,
}

fn show_options(options: &mut Options, context: &mut Context) {
    Panel::menu("Options").show(context, |ui| {
        options.starts += u32::from(ui.button("Start"));
        ui.tooltip("A new game");
        options.starts += 100 * u32::from(ui.with_enabled(false, |ui| ui.button("Continue")));
        ui.toggle("Hints", &mut options.has_hints);
        ui.slider("Volume", &mut options.volume, 0.0..=1.0, 0.1);
        ui.choice("Mode", &mut options.mode, &["Easy", "Fair", "Hard"]);
        ui.row(|ui| {
            options.is_asking |= ui.button("Erase");
            ui.button("Back");
        });
        if options.is_asking {
            options.answer = Panel::dialog("Erase").ask(ui.context, "All of it?", &["No", "Yes"]);
            options.is_asking = options.answer.is_none();
            options.mode += 10 * options.answer.unwrap_or(0);
        }
    });
}

fn options() -> Played<Options> {
    sketch(Options::default(), show_options)
}

#[test]
fn keys_pad_mouse_and_finger_do_the_same() {
    let expected = Options {
        starts: 1,
        has_hints: true,
        volume: 0.3,
        mode: 2,
        ..Options::default()
    };
    for buttons in [
        "Enter Down Space S D D Right Tab Left",
        "PadA PadDown 1:PadA Stick=0,1 PadRight PadRight Stick=0.9,0 PadDown PadA PadA",
    ] {
        let mut game = options();
        tap(&mut game, buttons);
        assert_eq!(game.app().state, expected, "{buttons}");
    }
    for (width, height, ratio) in [
        (1280, 720, 1.0),
        (320, 200, 1.0),
        (400, 900, 3.0),
        (2560, 1440, 1.5),
    ] {
        let mut game = options();
        game.resize(width, height, ratio);
        game.advance(1).unwrap();
        game.click("Start").unwrap();
        touch_label(&mut game, "Hints");
        game.slide("Volume", 0.31).unwrap();
        game.click("Mode").unwrap();
        touch_label(&mut game, "Mode");
        assert_eq!(game.app().state, expected, "{width}x{height}");
        let window = tilestone::Rect::new(0.0, 0.0, width.into(), height.into());
        let area = game.widget("Volume").unwrap().area;
        assert!(window.contains(area.position) && window.contains(area.corners()[2]));
    }
}

#[test]
fn the_focus_goes_by_place_skips_what_is_off_and_wraps_round() {
    let mut game = options();
    let mut visited = vec![focus(&game)];
    for button in [
        "Down",
        "Up",
        "Up",
        "Left",
        "Left",
        "Right",
        "Down",
        "LeftShift+Tab",
    ] {
        tap(&mut game, button);
        visited.push(focus(&game));
    }
    let expected = [
        "Start", "Hints", "Start", "Back", "Erase", "Erase", "Back", "Start", "Back",
    ];
    assert_eq!(visited, expected);
    assert!(
        game.click("Continue")
            .unwrap_err()
            .cause()
            .contains("turned off")
    );
    assert!(
        game.click("Strat")
            .unwrap_err()
            .cause()
            .contains("\"Start\"")
    );
}

#[test]
fn a_held_key_repeats_and_a_click_that_leaves_its_button_is_none() {
    let mut game = options();
    tap(&mut game, "Down Down");
    game.play("31 Right").unwrap();
    assert_eq!(game.widget("Volume").unwrap().value, "40%");
    let start = middle_of(&game, "Start");
    touch(&mut game, &[start, start + vec2(0.0, 300.0)]);
    assert_eq!(game.app().state.starts, 0);
}

#[test]
fn a_dialog_blocks_what_is_behind_it_and_gives_the_focus_back() {
    let mut game = options();
    game.click("Erase").unwrap();
    assert_eq!(focus(&game), "No");
    assert!(game.click("Start").is_err());
    touch_label(&mut game, "Start");
    tap(&mut game, "Down Down Escape");
    game.advance(1).unwrap();
    let declined = Options {
        answer: Some(0),
        ..Options::default()
    };
    assert_eq!(
        (focus(&game).as_str(), &game.app().state),
        ("Erase", &declined)
    );
    tap(&mut game, "Enter Right Enter");
    assert_eq!(game.app().state.mode, 10);
}

#[test]
fn a_tooltip_waits_for_the_mouse_or_the_focus_to_rest() {
    let mut game = options();
    let start = middle_of(&game, "Start");
    game.play(&format!("5 @{},{}", start.x, start.y)).unwrap();
    assert_eq!(game.tooltip(), None);
    game.advance(30).unwrap();
    assert_eq!(game.tooltip(), Some("A new game"));
    game.play("1 Down; 30").unwrap();
    assert_eq!(game.tooltip(), None);
    game.play("1 Up; 30").unwrap();
    assert_eq!(game.tooltip(), Some("A new game"));
}

fn long_list() -> Played<Option<u32>> {
    sketch(None, |chosen, context| {
        Panel::menu("Levels").show(context, |ui| {
            ui.list(200.0, |ui| {
                for level in 0..50 {
                    if ui.button(&level.to_string()) {
                        *chosen = Some(level);
                    }
                }
            });
            ui.button("Back");
        });
    })
}

#[test]
fn a_list_scrolls_by_keys_wheel_finger_and_bar() {
    let top = middle_of(&long_list(), "0");
    let scrolled = |game: &Played<Option<u32>>| top.y - middle_of(game, "0").y;
    let mut game = long_list();
    tap(&mut game, &["Down"; 49].join(" "));
    assert_eq!(focus(&game), "49");
    assert!(middle_of(&game, "49").y < middle_of(&game, "Back").y);
    tap(&mut game, "Down Down");
    assert_eq!((focus(&game).as_str(), scrolled(&game)), ("0", 0.0));

    game.play(&format!("2 WheelDown @{},{}", top.x, top.y))
        .unwrap();
    assert_eq!(scrolled(&game), 108.0);
    touch(&mut game, &[top + vec2(0.0, 100.0), top + vec2(0.0, 60.0)]);
    assert_eq!((scrolled(&game), game.app().state), (148.0, None));
    let bar = vec2(game.widget("0").unwrap().area.right() + 10.0, top.y);
    touch(&mut game, &[bar, bar + vec2(0.0, 50.0)]);
    assert!(scrolled(&game) > 600.0);

    game.click("40").unwrap();
    assert_eq!(game.app().state, Some(40));
}

#[test]
fn a_text_that_is_higher_than_the_window_can_be_read_by_pad() {
    let mut game = sketch((), |(), context| {
        Panel::menu("Credits").show(context, |ui| {
            for line in 0..80 {
                ui.label(line);
            }
        });
    });
    assert!(middle_of(&game, "79").y > 720.0);
    game.play("300 PadDown").unwrap();
    assert!(middle_of(&game, "79").y < 700.0);
}

#[test]
fn rebinding_takes_any_button_from_its_old_action_and_can_be_left() {
    let mut game = sketch(0, |changes, context| {
        let actions = [("jump", "Jump"), ("left", "Left")];
        *changes += u32::from(
            Panel::dialog("Keys").show(context, |ui| ui.bindings(ui.context.bindings, &actions)),
        );
    });
    let buttons = |game: &Played<u32>, action| {
        game.context().resources[game.context().bindings]
            .get(action)
            .to_vec()
    };
    tap(&mut game, "Enter A PadA PadLeftTrigger");
    assert_eq!(buttons(&game, "jump"), [Button::PadLeftTrigger, Button::A]);
    assert!(!buttons(&game, "left").contains(&Button::A));
    tap(&mut game, "Down Enter Enter");
    assert_eq!(
        (focus(&game), game.widget("Left").unwrap().value),
        ("Left".into(), "Enter".into())
    );
    tap(&mut game, "Enter Escape Enter");
    game.play("310; 1 Q").unwrap();
    assert_eq!(game.app().state, 3);
}
