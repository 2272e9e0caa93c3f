use tilestone::ui::{Panel, Slot, SlotEvent};
use tilestone::{Context, Sprite, vec2};

use super::{middle_of, touch};
use crate::sketch::{Played, sketch, tap};

type Events = Vec<(&'static str, SlotEvent)>;

fn update(events: &mut Events, context: &mut Context) {
    let picture = context
        .resources
        .load("assets/textures/items/gel.png")
        .unwrap();
    let mut slots = vec![Slot::default(); 4];
    let chest = slots.clone();
    slots[0] = Slot::new("Gel", Sprite::new(picture, vec2(0.0, 0.0))).count(7);
    Panel::menu("").show(context, |ui| {
        ui.row(|ui| {
            events.extend(ui.slots("bag", 2, &slots).map(|event| ("bag", event)));
            events.extend(ui.slots("chest", 2, &chest).map(|event| ("chest", event)));
        });
    });
}

fn take(game: &mut Played<Events>) -> Events {
    std::mem::take(&mut game.app_mut().state)
}

#[test]
fn an_item_is_carried_by_mouse_finger_keys_and_pad() {
    let mut game = sketch(Events::new(), update);
    let drop = SlotEvent::Drop {
        grid: "bag".into(),
        from: 0,
        to: 2,
    };
    let expected = [("chest", drop)];
    assert_eq!(game.widget("Gel").unwrap().value, "7");
    tap(&mut game, "Space Right Right Down Enter");
    assert_eq!(take(&mut game), expected);
    tap(
        &mut game,
        "PadUp PadLeft PadLeft PadX PadDown PadRight PadRight PadX",
    );
    assert_eq!(take(&mut game), expected);
    game.drag("Gel", "chest 2").unwrap();
    assert_eq!(take(&mut game), expected);
    let path = ["Gel", "bag 1", "chest 2"].map(|label| middle_of(&game, label));
    touch(&mut game, &path);
    assert_eq!(take(&mut game), expected);
}

#[test]
fn clicks_cancels_and_drops_outside_are_told_apart() {
    let mut game = sketch(Events::new(), update);
    tap(&mut game, "Space Right Escape Enter");
    assert_eq!(take(&mut game), [("bag", SlotEvent::Click(1))]);
    game.drag("bag 1", "chest 0").unwrap();
    let gel = middle_of(&game, "Gel");
    touch(&mut game, &[gel, gel + vec2(80.0, 0.0), gel]);
    assert_eq!(take(&mut game), []);
    tap(&mut game, "MouseRight");
    touch(&mut game, &[gel, vec2(5.0, 5.0)]);
    assert_eq!(
        take(&mut game),
        [
            ("bag", SlotEvent::RightClick(0)),
            ("bag", SlotEvent::DropOutside(0))
        ]
    );
}
