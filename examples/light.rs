//! Torches, glowing ore and a lamp on the cursor. A click puts up a torch.

use tilestone::physics::Circle;
use tilestone::{
    App, Button, Color, Config, Context, DVec2, Frame, GameMap, Handle, LightMap, Result, run, vec2,
};

struct Cave {
    map: Handle<GameMap>,
    light: LightMap,
    lamp: DVec2,
}

impl App for Cave {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.lamp = context.actions.cursor();
        if context.input.is_pressed(Button::MouseLeft) {
            let map = &mut context.resources[self.map];
            let (cell, torch) = (
                map.cell_at(self.lamp),
                map.find_block("torch").unwrap_or_default(),
            );
            map.layer_mut(0).set(cell, torch);
        }
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        let map = &frame.resources()[self.map];
        frame.clear(Color::rgb(70, 64, 92));
        frame.draw_map(map);
        // Light darkens all that is drawn so far, so it comes after the world and before a HUD.
        frame.draw_light(
            &mut self.light,
            map,
            &[(Circle::new(self.lamp, 90.0), Color::rgb(150, 255, 190))],
        );
    }
}

fn main() -> Result<()> {
    run(Config::new("light"), |context| {
        context.camera.set_zoom(2.0);
        context.camera.look_at(vec2(480.0, 700.0));
        let mut light = LightMap::new();
        light.set_sun(Color::BLACK);
        light.set_ambient(Color::rgb(24, 22, 40));
        Ok(Cave {
            map: context.resources.load("maps/caverns.map")?,
            light,
            lamp: DVec2::zeros(),
        })
    })
}
