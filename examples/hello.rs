//! Moves a sprite with WASD.
use tilestone::{App, Config, Context, Frame, GameObj, Rect, Result, run};

struct Hello(GameObj);

impl App for Hello {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.0
            .move_to(self.0.position + context.actions.heading() * 4.0);
        Ok(())
    }
    fn render(&mut self, frame: &mut Frame) {
        frame.draw_obj(&self.0);
    }
}

fn main() -> Result<()> {
    let (hero, picture) = (
        GameObj::new(Rect::new(600.0, 300.0, 96.0, 128.0)),
        "assets/textures/hero_still.png",
    );
    run(Config::new("hello"), |context| {
        Ok(Hello(hero.texture(context.resources.load(picture)?)))
    })
}
