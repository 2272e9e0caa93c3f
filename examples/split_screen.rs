//! Two players, each with half of the window. One has A, D and Space or the first pad; the other
//! has the arrows and Enter or the second pad.

use tilestone::{
    Animation, App, Bindings, Button, Color, Config, Context, Controller, Frame, GameMap, Handle,
    MoveEvent, MoveObj, Rect, Result, Text, run, vec2,
};

/// For each player: the keys for left, right and jump, where to start, and a tint.
const PLAYERS: [([Button; 3], f64, Color); 2] = [
    ([Button::A, Button::D, Button::Space], 80.0, Color::WHITE),
    (
        [Button::Left, Button::Right, Button::Enter],
        400.0,
        Color::rgb(255, 170, 170),
    ),
];
const SKY: Color = Color::rgb(120, 180, 230);
const INK: Color = Color::rgb(26, 20, 38);

struct Race {
    map: Handle<GameMap>,
    animation: Handle<Animation>,
    heroes: Vec<MoveObj>,
}

impl Race {
    fn new(context: &mut Context) -> Result<Self> {
        let map = context.resources.load::<GameMap>("maps/meadow.map")?;
        context.camera.set_zoom(3.0);
        context.camera.set_smoothing(0.08);
        context.camera.set_look_ahead(vec2(0.3, 0.0));
        context
            .camera
            .set_bounds(Some(context.resources[map].world_rect()));
        context.split_screen(PLAYERS.len());

        let mut heroes = Vec::new();
        for (index, (keys, start, tint)) in PLAYERS.into_iter().enumerate() {
            let bindings = context
                .resources
                .insert(format!("player {index}"), bindings_for(keys));
            context
                .controllers
                .push(Controller::new(bindings).keys().pad(index));
            let mut hero = MoveObj::new(Rect::new(start, 0.0, 12.0, 28.0));
            hero.obj.color = tint;
            heroes.push(hero);
        }
        let animation = context.resources.load("assets/animations/hero.toml")?;
        Ok(Self {
            map,
            animation,
            heroes,
        })
    }
}

fn bindings_for([left, right, jump]: [Button; 3]) -> Bindings {
    let mut bindings = Bindings::empty();
    bindings.set("left", [left, Button::StickLeft, Button::PadLeft]);
    bindings.set("right", [right, Button::StickRight, Button::PadRight]);
    bindings.set("jump", [jump, Button::PadA]);
    bindings
}

impl App for Race {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        for (index, hero) in self.heroes.iter_mut().enumerate() {
            let actions = &context.controllers[index].actions;
            // A stick that leans a little walks slowly.
            hero.move_along(vec2(
                actions.strength("right") - actions.strength("left"),
                0.0,
            ));
            if actions.is_held("jump") {
                hero.jump();
            }
            hero.update(&context.resources[self.map]);

            context.cameras[index].follow(hero.obj.rect());
            if hero.event() == Some(MoveEvent::Land) {
                context.cameras[index].shake(1.5, 0.15);
                context.input.rumble(index, 0.4, 0.1);
            }
        }
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        let map = &frame.resources()[self.map];
        let animation = &frame.resources()[self.animation];
        frame.with_each_camera(|frame, index| {
            frame.clear(SKY);
            frame.draw_map(map);
            for hero in &self.heroes {
                if let Some(sprite) = hero.sprite(animation, frame.alpha()) {
                    frame.draw_sprite(sprite);
                }
            }
            // Here the screen is this player's part of the window.
            frame.with_screen(1.0, |frame| {
                frame.stroke_rect(frame.visible(), 2.0, INK);
                let name = format!("Player {}", index + 1);
                frame.draw_text(
                    Text::new(&name, vec2(20.0, 16.0))
                        .size(26.0)
                        .outline(2.0, INK),
                );
            });
        });
    }
}

fn main() -> Result<()> {
    run(Config::new("split_screen"), Race::new)
}
