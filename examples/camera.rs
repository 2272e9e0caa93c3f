//! A camera that follows, zooms and keeps inside the world. WASD moves, and the wheel zooms.

use tilestone::{
    App, Color, Config, Context, Frame, GameMap, GameObj, Handle, IVec2, Rect, Result, Text, run,
    vec2,
};

const PIXELS_PER_TICK: f64 = 4.0;
const ZOOM_PER_NOTCH: f64 = 1.25;
const MIN_ZOOM: f64 = 0.5;
const MAX_ZOOM: f64 = 8.0;
const SKY: Color = Color::rgb(120, 180, 230);

struct Tour {
    map: Handle<GameMap>,
    hero: GameObj,
    cell_under_cursor: IVec2,
}

impl Tour {
    fn new(context: &mut Context) -> Result<Self> {
        context.camera.set_zoom(2.0);
        context.camera.set_smoothing(0.1);
        // The camera stays put while the hero moves within this area.
        context.camera.set_dead_zone(vec2(48.0, 32.0));

        let picture = context.resources.load("assets/textures/hero_still.png")?;
        Ok(Self {
            map: context.resources.load("maps/canyon.tmx")?,
            hero: GameObj::new(Rect::new(200.0, 220.0, 24.0, 32.0)).texture(picture),
            cell_under_cursor: IVec2::zeros(),
        })
    }

    fn draw_hud(&self, frame: &mut Frame) {
        let cell = self.cell_under_cursor;
        let help = format!("WASD: move    Wheel: zoom    Cell {}, {}", cell.x, cell.y);
        let position = vec2(20.0, frame.visible().bottom() - 44.0);
        frame.draw_text(Text::new(&help, position).size(22.0));
    }
}

impl App for Tour {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        let map = &context.resources[self.map];
        let world = map.world_rect();

        let wanted = self.hero.position + context.actions.heading() * PIXELS_PER_TICK;
        let farthest = world.size - self.hero.size;
        let x = wanted.x.max(world.left()).min(farthest.x);
        let y = wanted.y.max(world.top()).min(farthest.y);
        self.hero.move_to(vec2(x, y));

        let camera = &mut context.camera;
        let zoom = camera.zoom() * ZOOM_PER_NOTCH.powf(context.input.wheel());
        camera.set_zoom(zoom.clamp(MIN_ZOOM, MAX_ZOOM));
        camera.set_bounds(Some(world));
        camera.follow(self.hero.rect());

        self.cell_under_cursor = camera.screen_to_cell(context.input.cursor(), map);
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        let map = &frame.resources()[self.map];
        frame.clear(map.info().background.unwrap_or(SKY));
        frame.draw_map(map);
        frame.draw_obj(&self.hero);
        frame.stroke_rect(map.cell_rect(self.cell_under_cursor), 1.0, Color::WHITE);
        // The HUD is in window pixels, and so stays put as the camera moves.
        frame.with_screen(1.0, |frame| self.draw_hud(frame));
    }
}

fn main() -> Result<()> {
    run(Config::new("camera"), Tour::new)
}
