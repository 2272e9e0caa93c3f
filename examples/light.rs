//! Torches, glowing ore and a lamp on the cursor. A click puts up a torch.

use tilestone::physics::Circle;
use tilestone::{
    App, Button, Color, Config, Context, DVec2, Frame, GameMap, Handle, LightMap, Result, run, vec2,
};

const LAMP_RADIUS: f64 = 90.0;
const LAMP_COLOR: Color = Color::rgb(150, 255, 190);
const AMBIENT: Color = Color::rgb(24, 22, 40);
const ROCK: Color = Color::rgb(70, 64, 92);

struct Cave {
    map: Handle<GameMap>,
    light: LightMap,
    cursor: DVec2,
}

impl Cave {
    fn new(context: &mut Context) -> Result<Self> {
        context.camera.set_zoom(2.0);
        context.camera.look_at(vec2(480.0, 700.0));

        let mut light = LightMap::new();
        light.set_sun(Color::BLACK);
        light.set_ambient(AMBIENT);
        Ok(Self {
            map: context.resources.load("maps/caverns.map")?,
            light,
            cursor: DVec2::zeros(),
        })
    }
}

impl App for Cave {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.cursor = context.actions.cursor();
        if context.input.is_pressed(Button::MouseLeft) {
            let map = &mut context.resources[self.map];
            let cell = map.cell_at(self.cursor);
            let torch = map.find_block("torch").unwrap_or_default();
            map.layer_mut(0).set(cell, torch);
        }
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        let map = &frame.resources()[self.map];
        frame.clear(ROCK);
        frame.draw_map(map);
        // Light darkens all that is drawn so far, so it comes after the world and before a HUD.
        let lamp = Circle::new(self.cursor, LAMP_RADIUS);
        frame.draw_light(&mut self.light, map, &[(lamp, LAMP_COLOR)]);
    }
}

fn main() -> Result<()> {
    run(Config::new("light"), Cave::new)
}
