//! A pause menu with options, a name, keys to rebind and a dialog. Escape opens and closes it.

use tilestone::ui::{Panel, Ui};
use tilestone::{
    App, Button, Color, Config, Context, Frame, GameObj, Rect, Result, Text, run, vec2,
};

const COLORS: [(&str, Color); 3] = [
    ("Coral", Color::rgb(255, 124, 116)),
    ("Mint", Color::rgb(88, 214, 176)),
    ("Gold", Color::rgb(255, 208, 92)),
];
const CONTROLS: [(&str, &str); 4] = [
    ("up", "Up"),
    ("down", "Down"),
    ("left", "Left"),
    ("right", "Right"),
];
const SKY: Color = Color::rgb(58, 104, 160);

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Playing,
    Paused,
    Controls,
    Quitting,
}

struct Game {
    page: Page,
    hero: GameObj,
    name: String,
    speed: f64,
    color_index: usize,
    shows_name: bool,
}

impl Game {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self {
            page: Page::Paused,
            hero: GameObj::new(Rect::new(200.0, 330.0, 60.0, 60.0)),
            name: "Ada".to_owned(),
            speed: 4.0,
            color_index: 0,
            shows_name: true,
        })
    }

    fn show_pause_menu(&mut self, ui: &mut Ui) {
        if ui.button("Resume") || ui.is_cancelled() {
            self.page = Page::Playing;
        }
        ui.text_field("Name", &mut self.name, 16);
        ui.slider("Speed", &mut self.speed, 1.0..=10.0, 1.0);
        ui.tooltip("In pixels a tick");
        ui.choice(
            "Colour",
            &mut self.color_index,
            &COLORS.map(|(name, _)| name),
        );
        ui.toggle("Show the name", &mut self.shows_name);
        ui.row(|ui| {
            if ui.button("Controls") {
                self.page = Page::Controls;
            }
            if ui.button("Quit") {
                self.page = Page::Quitting;
            }
        });
    }

    fn show_controls(&mut self, ui: &mut Ui) {
        ui.bindings(ui.context.bindings, &CONTROLS);
        if ui.button("Back") || ui.is_cancelled() {
            self.page = Page::Paused;
        }
    }

    fn ask_about_quitting(&mut self, context: &mut Context) {
        match Panel::dialog("Quit").ask(context, "Leave the game?", &["Stay", "Leave"]) {
            Some(0) => self.page = Page::Paused,
            Some(_) => context.quit(),
            None => {}
        }
    }
}

impl App for Game {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        // An open menu has taken these keys already, so the hero needs no check of its own.
        let step = context.actions.heading() * self.speed;
        self.hero.move_to(self.hero.position + step);
        if context.input.is_pressed(Button::Escape) {
            self.page = Page::Paused;
        }

        match self.page {
            Page::Playing => Panel::plate(vec2(0.5, 1.0)).show(context, |ui| ui.label("Esc: menu")),
            Page::Paused => Panel::dialog("Paused").show(context, |ui| self.show_pause_menu(ui)),
            Page::Controls => Panel::dialog("Controls").show(context, |ui| self.show_controls(ui)),
            Page::Quitting => self.ask_about_quitting(context),
        }
        (_, self.hero.color) = COLORS[self.color_index];
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(SKY);
        frame.draw_obj(&self.hero);
        if self.shows_name {
            let above = self.hero.rect_at(frame.alpha()).center() - vec2(0.0, 36.0);
            frame.draw_text(
                Text::new(&self.name, above)
                    .size(20.0)
                    .anchor(vec2(0.5, 1.0)),
            );
        }
    }
}

fn main() -> Result<()> {
    run(Config::new("menu"), Game::new)
}

#[test]
fn the_menu_is_tested_by_its_labels() -> Result<()> {
    let mut game = tilestone::Headless::new(Config::new("test"), Game::new)?;
    game.advance(1)?;
    game.slide("Speed", 1.0)?;
    assert_eq!(game.widget("Speed")?.value, "10");
    game.click("Resume")?;
    game.play("10 D")?;
    assert_eq!(game.app().hero.position.x, 300.0);
    Ok(())
}
