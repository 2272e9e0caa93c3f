//! A panel from `egui` that tunes a character as it runs. It needs `--features egui`.

use tilestone::ui::Egui;
use tilestone::{
    App, CellRange, Color, Config, Context, Frame, GameMap, MoveObj, Rect, Result, egui, run, vec2,
};

const NIGHT: Color = Color::rgb(36, 38, 60);
const GOLD: Color = Color::rgb(255, 208, 92);

struct Workshop {
    tools: Egui,
    room: GameMap,
    hero: MoveObj,
    notes: String,
}

impl Workshop {
    fn new(context: &mut Context) -> Result<Self> {
        context.camera.set_zoom(4.0);
        let mut room = GameMap::new(vec2(16.0, 16.0));
        room.set_bounds(Some(CellRange::new(0, 0, 20, 10)));
        let mut hero = MoveObj::new(Rect::new(150.0, 100.0, 12.0, 28.0));
        hero.obj.color = GOLD;
        Ok(Self {
            tools: Egui::new(),
            room,
            hero,
            notes: String::new(),
        })
    }
}

impl App for Workshop {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.tools.show(context, |ui| {
            egui::Window::new("Movement").show(ui, |ui| {
                ui.text_edit_singleline(&mut self.notes);
                let movement = &mut self.hero.movement;
                ui.add(egui::Slider::new(&mut movement.walk_speed, 20.0..=400.0).text("walk"));
                ui.add(egui::Slider::new(&mut movement.jump_speed, 100.0..=700.0).text("jump"));
                ui.checkbox(&mut self.hero.abilities_mut().wall_jump, "wall jump");
                ui.label(format!("{:?}", self.hero.pose()));
            });
        });

        self.hero.move_along(context.actions.analog_heading());
        if context.actions.is_held("jump") {
            self.hero.jump();
        }
        self.hero.update(&self.room);
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.fill_rect(self.room.world_rect(), NIGHT);
        frame.draw_obj(&self.hero.obj);
    }
}

fn main() -> Result<()> {
    run(Config::new("egui_tools"), Workshop::new)
}

#[test]
fn what_is_typed_in_the_panel_does_not_move_the_hero() -> Result<()> {
    let mut game = tilestone::Headless::new(Config::new("test"), Workshop::new)?;
    game.play("30; 1 MouseLeft @80,62; 2; 20 D \"dig\"; 1 Backspace; 30")?;
    assert_eq!(game.app().notes, "di");
    assert_eq!(game.app().hero.obj.position.x, 150.0);
    game.play("1 MouseLeft @900,300; 2; 20 D; 60")?;
    assert!(game.app().hero.obj.position.x > 180.0);
    game.check_frame("examples/pictures/egui_tools.png")
}
