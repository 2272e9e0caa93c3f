//! A test with no window: hold keys, assert on the state, and compare the frame with a stored
//! picture.

use tilestone::{
    App, Color, Config, Content, Context, Frame, GameMap, Headless, MoveObj, Rect, Result,
};

const SKY: Color = Color::rgb(120, 180, 230);
const STEP_TOP: f64 = 112.0;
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

impl Climber {
    fn new(context: &mut Context) -> Result<Self> {
        context.camera.set_zoom(4.0);
        let level = context.resources.load::<GameMap>("step.map")?;
        Ok(Self {
            map: context.resources[level].clone(),
            hero: MoveObj::new(Rect::new(0.0, 116.0, 12.0, 28.0)),
        })
    }
}

impl App for Climber {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        for direction in context.actions.directions() {
            self.hero.move_in(direction);
        }
        if context.actions.is_held("jump") {
            self.hero.jump();
        }
        self.hero.update(&self.map);
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(SKY);
        frame.draw_map(&self.map);
        frame.draw_obj(&self.hero.obj);
    }
}

// In a project of your own, this is the body of a `#[test]`.
fn main() -> Result<()> {
    let content = Content::new().file("step.map", LEVEL);
    let config = Config::new("test").size(1280, 704).content(content);
    let mut game = Headless::new(config, Climber::new)?;

    // This holds D for 90 ticks.
    game.play("90 D")?;
    let blocked = game.app().hero.blocked();
    assert!(blocked.right, "the step is too high to walk up");

    game.play("45 D Space")?;
    let feet = game.app().hero.obj.rect().bottom();
    assert_eq!(feet, STEP_TOP, "a jump gets onto it");

    game.check_frame("examples/pictures/headless.png")?;
    println!("All is as it should be.");
    Ok(())
}
