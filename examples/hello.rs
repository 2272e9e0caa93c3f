//! Moves a sprite with WASD.

use tilestone::{App, Config, Context, Frame, GameObj, Rect, Result, run};

const PIXELS_PER_TICK: f64 = 4.0;

struct Hello {
    hero: GameObj,
}

impl Hello {
    fn new(context: &mut Context) -> Result<Self> {
        let picture = context.resources.load("assets/textures/hero_still.png")?;
        let area = Rect::new(600.0, 300.0, 96.0, 128.0); // x, y, width, height
        let hero = GameObj::new(area).texture(picture);
        Ok(Self { hero })
    }
}

impl App for Hello {
    // This is one tick. It runs 60 times a second, whatever the frame rate.
    fn update(&mut self, context: &mut Context) -> Result<()> {
        // The heading is the way that WASD or the arrow keys point.
        let step = context.actions.heading() * PIXELS_PER_TICK;
        self.hero.move_to(self.hero.position + step);
        Ok(())
    }

    // This runs once for each frame that the window shows.
    fn render(&mut self, frame: &mut Frame) {
        frame.draw_obj(&self.hero);
    }
}

fn main() -> Result<()> {
    run(Config::new("hello"), Hello::new)
}
