//! A game made of a state and two functions.

use tilestone::{App, Config, Content, Context, Frame, Headless, Result};

pub struct Sketch<S> {
    pub state: S,
    update: fn(&mut S, &mut Context),
    pub render: fn(&mut S, &mut Frame),
}

pub type Played<S> = Headless<Sketch<S>>;

impl<S> App for Sketch<S> {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        (self.update)(&mut self.state, context);
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        (self.render)(&mut self.state, frame);
    }
}

/// One that has run its first tick.
pub fn sketch<S>(state: S, update: fn(&mut S, &mut Context)) -> Played<S> {
    let config = Config::new("test").content(Content::built_in());
    let render = |_: &mut S, _: &mut Frame| {};
    let mut game = Headless::new(config, |_| {
        Ok(Sketch {
            state,
            update,
            render,
        })
    })
    .unwrap();
    game.advance(1).unwrap();
    game
}

/// Taps each of the buttons in turn, with a tick between them.
pub fn tap<A: App>(game: &mut Headless<A>, buttons: &str) {
    for button in buttons.split(' ') {
        game.play(&format!("1 {}; 1", button.replace('+', " ")))
            .unwrap();
    }
}

pub fn focus<A: App>(game: &Headless<A>) -> String {
    let mut widgets = game.widgets().into_iter();
    widgets
        .find(|widget| widget.has_focus)
        .map(|widget| widget.label)
        .unwrap_or_default()
}
