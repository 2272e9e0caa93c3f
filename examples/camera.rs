//! A camera that follows, zooms and keeps inside the world. WASD moves, and the wheel zooms.

use tilestone::{
    App, Color, Config, Context, Frame, GameMap, GameObj, Handle, IVec2, Rect, Result, Text, run,
    vec2,
};

struct Tour {
    map: Handle<GameMap>,
    target: GameObj,
    pointed_at: IVec2,
}

impl App for Tour {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        let (map, camera) = (&context.resources[self.map], &mut context.camera);
        let moved = self.target.position + context.actions.heading() * 4.0;
        let world = map.world_rect();
        self.target.move_to(
            moved
                .sup(&world.position)
                .inf(&(world.size - self.target.size)),
        );

        camera.set_zoom((camera.zoom() * 1.25_f64.powf(context.input.wheel())).clamp(0.5, 8.0));
        camera.set_bounds(Some(world));
        camera.follow(self.target.rect());
        self.pointed_at = camera.screen_to_cell(context.input.cursor(), map);
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        let map = &frame.resources()[self.map];
        frame.clear(map.info().background.unwrap_or(Color::rgb(120, 180, 230)));
        frame.draw_map(map);
        frame.draw_obj(&self.target);
        frame.stroke_rect(map.cell_rect(self.pointed_at), 1.0, Color::WHITE);
        frame.with_screen(1.0, |frame| {
            let words = format!(
                "WASD: move    Wheel: zoom    Cell {}, {}",
                self.pointed_at.x, self.pointed_at.y
            );
            frame.draw_text(
                Text::new(&words, vec2(20.0, frame.visible().bottom() - 44.0)).size(22.0),
            );
        });
    }
}

fn main() -> Result<()> {
    run(Config::new("camera"), |context| {
        context.camera.set_zoom(2.0);
        context.camera.set_smoothing(0.1);
        context.camera.set_dead_zone(vec2(48.0, 32.0));
        let picture = context.resources.load("assets/textures/hero_still.png")?;
        let target = GameObj::new(Rect::new(200.0, 220.0, 24.0, 32.0)).texture(picture);
        Ok(Tour {
            map: context.resources.load("maps/canyon.tmx")?,
            target,
            pointed_at: IVec2::zeros(),
        })
    })
}
