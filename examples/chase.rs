//! A slime that walks, jumps and climbs after you. A and D walk, Space jumps, W flies.

use tilestone::nav::{Follower, Pathfinder};
use tilestone::{
    Animation, App, Color, Config, Context, Frame, GameMap, Handle, MoveObj, Rect, Result, run,
};

const SKY: Color = Color::rgb(120, 180, 230);

struct Chase {
    map: Handle<GameMap>,
    hero: MoveObj,
    hero_look: Handle<Animation>,
    slime: MoveObj,
    slime_look: Handle<Animation>,
    finder: Pathfinder,
    follower: Follower,
}

impl Chase {
    fn new(context: &mut Context) -> Result<Self> {
        context.camera.set_zoom(2.0);

        // The route is found from these, so any change to them gives another.
        let mut slime = MoveObj::new(Rect::new(1330.0, 260.0, 14.0, 11.0));
        slime.movement.walk_speed = 110.0;
        slime.movement.lift_acceleration = 0.0;
        Ok(Self {
            map: context.resources.load("maps/meadow.map")?,
            hero: MoveObj::new(Rect::new(1660.0, 150.0, 12.0, 28.0)),
            hero_look: context.resources.load("assets/animations/hero.toml")?,
            slime,
            slime_look: context.resources.load("assets/animations/slime.toml")?,
            finder: Pathfinder::new(),
            follower: Follower::new(),
        })
    }
}

impl App for Chase {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        let map = &context.resources[self.map];
        self.hero.move_along(context.actions.heading());
        if context.actions.is_held("jump") {
            self.hero.jump();
        }
        self.hero.update(map);

        let prey = self.hero.obj.rect();
        self.follower
            .chase(&mut self.finder, map, &mut self.slime, prey);
        self.slime.update(map);

        context.camera.set_bounds(Some(map.world_rect()));
        context.camera.follow(prey.union(self.slime.obj.rect()));
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        let resources = frame.resources();
        frame.clear(SKY);
        frame.draw_map(&resources[self.map]);
        for &[from, to] in self.follower.points_ahead().array_windows() {
            frame.stroke_line(from, to, 1.5, Color::WHITE);
        }
        for (body, look) in [(&self.hero, self.hero_look), (&self.slime, self.slime_look)] {
            if let Some(sprite) = body.sprite(&resources[look], frame.alpha()) {
                frame.draw_sprite(sprite);
            }
        }
    }
}

fn main() -> Result<()> {
    run(Config::new("chase"), Chase::new)
}
