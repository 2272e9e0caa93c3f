//! A map drawn with characters. Save `examples/island.map` while this runs, or edit it with the mouse.

use tilestone::{
    App, BlockId, Button, Color, Config, Context, Frame, GameMap, Handle, Result, Text, run, vec2,
};

struct Island(Handle<GameMap>);

impl App for Island {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        let map = &context.resources[self.0];
        context.camera.set_bounds(Some(map.world_rect()));
        let cell = map.cell_at(context.actions.cursor());
        let brushes = [
            (Button::MouseLeft, Some(BlockId::EMPTY)),
            (Button::MouseRight, map.find_block("brick")),
        ];
        for (button, block) in brushes {
            if let Some(block) = block.filter(|_| context.input.is_held(button)) {
                context.resources[self.0].layer_mut(0).set(cell, block);
            }
        }
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(Color::rgb(120, 180, 230));
        frame.draw_map(&frame.resources()[self.0]);
        let help = Text::new("Left mouse: dig    Right mouse: build", vec2(1260.0, 16.0))
            .anchor(vec2(1.0, 0.0));
        frame.with_screen(1.0, |frame| {
            frame.draw_text(help.size(22.0).color(Color::BLACK))
        });
    }
}

fn main() -> Result<()> {
    run(Config::new("text map"), |context| {
        context.camera.set_zoom(3.0);
        Ok(Island(context.resources.load("examples/island.map")?))
    })
}
