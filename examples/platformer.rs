//! An animated character on slopes, platforms and ladders. A and D walk, Space jumps, W and S climb.

use tilestone::{
    Animation, App, Color, Config, Context, Error, Frame, GameMap, Handle, MoveObj, Rect, Result,
    run,
};

struct Platformer {
    map: Handle<GameMap>,
    animation: Handle<Animation>,
    hero: MoveObj,
}

impl App for Platformer {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        let map = &context.resources[self.map];
        context
            .actions
            .directions()
            .for_each(|direction| self.hero.move_in(direction));
        if context.actions.is_held("jump") {
            self.hero.jump();
        }
        self.hero.update(map);
        context.camera.set_bounds(Some(map.world_rect()));
        context.camera.follow(self.hero.obj.rect());
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(Color::rgb(120, 180, 230));
        frame.draw_map(&frame.resources()[self.map]);
        if let Some(sprite) = self
            .hero
            .sprite(&frame.resources()[self.animation], frame.alpha())
        {
            frame.draw_sprite(sprite);
        }
    }
}

fn main() -> Result<()> {
    run(Config::new("platformer"), |context| {
        let map = context.resources.load::<GameMap>("maps/meadow.map")?;
        let (_, spawn) = context.resources[map]
            .find_objects("spawn")
            .next()
            .ok_or(Error::new("the map has no @"))?;
        let mut hero = MoveObj::new(Rect::new(spawn.left(), spawn.bottom() - 28.0, 12.0, 28.0));
        hero.movement.lift_acceleration = 0.0;
        context.camera.set_zoom(3.0);
        context.camera.set_smoothing(0.08);
        Ok(Platformer {
            map,
            animation: context.resources.load("assets/animations/hero.toml")?,
            hero,
        })
    })
}
