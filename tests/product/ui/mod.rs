//! The interface, used as a player would.

mod controls;
mod look;
mod sharing;
mod slots;
mod typing;

use tilestone::{App, Button, DVec2, Headless, InputEvent};

fn middle_of<A: App>(game: &Headless<A>, label: &str) -> DVec2 {
    game.widget(label).unwrap().area.center()
}

/// A finger comes down at the first point, with no move before it, and lifts at the last.
fn touch<A: App>(game: &mut Headless<A>, points: &[DVec2]) {
    for &point in points {
        game.send(InputEvent::Touch(point));
        game.send(InputEvent::Press(Button::MouseLeft));
        game.advance(1).unwrap();
    }
    game.send(InputEvent::Release(Button::MouseLeft));
    game.advance(2).unwrap();
}

fn touch_label<A: App>(game: &mut Headless<A>, label: &str) {
    let point = middle_of(game, label);
    touch(game, &[point]);
}
