//! A test with no window: hold keys, assert on the state, and compare the frame with a stored picture.

use tilestone::{
    App, Color, Config, Content, Context, Frame, GameMap, Headless, MoveObj, Rect, Result,
};

const LEVEL: &str = "\
....................
....................
....................
....................
....................
....................
....................
........############
........############
####################
####################";

struct Climber {
    map: GameMap,
    hero: MoveObj,
}

impl App for Climber {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        context
            .actions
            .directions()
            .for_each(|direction| self.hero.move_in(direction));
        if context.actions.is_held("jump") {
            self.hero.jump();
        }
        self.hero.update(&self.map);
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(Color::rgb(120, 180, 230));
        frame.draw_map(&self.map);
        frame.draw_obj(&self.hero.obj);
    }
}

// In a project of your own, this is the body of a `#[test]`.
fn main() -> Result<()> {
    let config = Config::new("test")
        .size(1280, 704)
        .content(Content::new().file("step.map", LEVEL));
    let mut game = Headless::new(config, |context| {
        let map = context.resources.load::<GameMap>("step.map")?;
        context.camera.set_zoom(4.0);
        Ok(Climber {
            map: context.resources[map].clone(),
            hero: MoveObj::new(Rect::new(0.0, 116.0, 12.0, 28.0)),
        })
    })?;

    game.play("90 D")?;
    assert!(
        game.app().hero.blocked().right,
        "the step is too high to walk up"
    );
    game.play("45 D Space")?;
    assert_eq!(
        game.app().hero.obj.rect().bottom(),
        112.0,
        "a jump gets onto it"
    );
    game.check_frame("examples/pictures/headless.png")?;
    println!("All is as it should be.");
    Ok(())
}
