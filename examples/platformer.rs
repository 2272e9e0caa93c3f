//! An animated character on slopes, platforms and ladders. A and D walk, Space jumps, W and S
//! climb.

use tilestone::{
    Animation, App, Color, Config, Context, Error, Frame, GameMap, Handle, MoveObj, Rect, Result,
    run,
};

const HERO_WIDTH: f64 = 12.0;
const HERO_HEIGHT: f64 = 28.0;
const SKY: Color = Color::rgb(120, 180, 230);

struct Platformer {
    map: Handle<GameMap>,
    animation: Handle<Animation>,
    hero: MoveObj,
}

impl Platformer {
    fn new(context: &mut Context) -> Result<Self> {
        context.camera.set_zoom(3.0);
        context.camera.set_smoothing(0.08);

        let map = context.resources.load::<GameMap>("maps/meadow.map")?;
        let Some((_, spawn)) = context.resources[map].find_objects("spawn").next() else {
            return Err(Error::new("the map has no @"));
        };
        let top = spawn.bottom() - HERO_HEIGHT;
        let mut hero = MoveObj::new(Rect::new(spawn.left(), top, HERO_WIDTH, HERO_HEIGHT));
        // With any lift, W would fly as well as climb.
        hero.movement.lift_acceleration = 0.0;

        Ok(Self {
            map,
            animation: context.resources.load("assets/animations/hero.toml")?,
            hero,
        })
    }
}

impl App for Platformer {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        // Tell the hero what is held, and then move it through the map.
        for direction in context.actions.directions() {
            self.hero.move_in(direction);
        }
        if context.actions.is_held("jump") {
            self.hero.jump();
        }
        let map = &context.resources[self.map];
        self.hero.update(map);

        context.camera.set_bounds(Some(map.world_rect()));
        context.camera.follow(self.hero.obj.rect());
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        let map = &frame.resources()[self.map];
        let animation = &frame.resources()[self.animation];
        frame.clear(SKY);
        frame.draw_map(map);
        // The alpha places the sprite between the last two ticks, so that it moves smoothly.
        if let Some(sprite) = self.hero.sprite(animation, frame.alpha()) {
            frame.draw_sprite(sprite);
        }
    }
}

fn main() -> Result<()> {
    run(Config::new("platformer"), Platformer::new)
}
