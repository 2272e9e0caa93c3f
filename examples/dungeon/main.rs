//! A top-down dungeon on a Tiled map: take every gem to open the door, then reach the stairs.
//! WASD walks and R restarts. Save the map in Tiled as you play, and it changes around you.

use tilestone::physics::is_colliding_aabb;
use tilestone::{
    App, BlockId, Burst, Button, Color, Config, Content, Context, DVec2, Error, Frame, GameMap,
    Handle, IVec2, MoveObj, Particles, Rect, Result, Scaling, Text, include_folder, run, vec2,
};

const LEVEL_FILE: &str = "assets/dungeon.tmx";
const KNIGHT_FILE: &str = "assets/knight.png";
const VIEW_SIZE: DVec2 = vec2(320.0, 180.0);
const KNIGHT_PICTURE_SIZE: DVec2 = vec2(16.0, 16.0);
/// Only the feet collide, so the head can overlap the wall behind it.
const KNIGHT_FEET_SIZE: DVec2 = vec2(10.0, 8.0);
const WALK_SPEED: f64 = 90.0;
const CAMERA_HALF_LIFE: f64 = 0.1;
const HUD_HEIGHT: f64 = 13.0;
const HUD_MARGIN: f64 = 4.0;
const HUD_TEXT_SIZE: f64 = 7.0;
const BANNER_TEXT_SIZE: f64 = 20.0;
const LEFT: DVec2 = vec2(0.0, 0.5);
const CENTER: DVec2 = vec2(0.5, 0.5);
const RIGHT: DVec2 = vec2(1.0, 0.5);
const INK: Color = Color::rgb(26, 20, 38);
const GEM_BLUE: Color = Color::rgb(120, 235, 240);
const GREY: Color = Color::rgb(150, 150, 175);
const GOLD: Color = Color::rgb(255, 205, 90);

fn main() -> Result<()> {
    run(config(), Dungeon::new)
}

fn config() -> Config {
    let assets = include_folder!("$CARGO_MANIFEST_DIR/examples/dungeon/assets");
    let built_in = Content::new().embed("assets", assets);
    // A file on disk comes before the built-in one, and reloads.
    let content = built_in.folder("examples/dungeon/");
    Config::new("Dungeon").content(content)
}

struct Dungeon {
    level: Handle<GameMap>,
    /// A copy of the level to take tiles from, so that a restart finds the original whole.
    map: GameMap,
    knight: MoveObj,
    taken_gems: Vec<IVec2>,
    sparks: Particles,
    has_won: bool,
}

impl Dungeon {
    fn new(context: &mut Context) -> Result<Self> {
        context.resources[context.bindings].set("restart", [Button::R]);
        context.camera.set_scaling(Scaling::PixelPerfect(VIEW_SIZE));
        context.camera.set_smoothing(CAMERA_HALF_LIFE);

        let level = context.resources.load::<GameMap>(LEVEL_FILE)?;
        let map = context.resources[level].clone();
        let spawn = find_spawn(&map, context);
        context.camera.look_at(spawn);

        let feet = Rect::from_center(spawn, KNIGHT_FEET_SIZE);
        let mut knight = MoveObj::top_down(feet, WALK_SPEED);
        knight.obj.texture = Some(context.resources.load(KNIGHT_FILE)?);
        knight.obj.picture_size = Some(KNIGHT_PICTURE_SIZE);
        Ok(Self {
            level,
            map,
            knight,
            taken_gems: Vec::new(),
            sparks: Particles::new(),
            has_won: false,
        })
    }

    /// Takes up a map that was saved in Tiled. The knight stays put and keeps his gems.
    fn follow_edits(&mut self, context: &Context) {
        if !context.was_reloaded(self.level) {
            return;
        }
        self.map = context.resources[self.level].clone();
        for (layer, cell) in self.map.find_tiles("gem", self.map.world_rect()) {
            if self.taken_gems.contains(&cell) {
                self.map.layer_mut(layer).set(cell, BlockId::EMPTY);
            }
        }
    }

    /// Removes the tiles of `class` in `area` with a sparkle, and says where they were.
    fn shatter(&mut self, class: &str, area: Rect, color: Color) -> Vec<IVec2> {
        let mut cells = Vec::new();
        for (layer, cell) in self.map.find_tiles(class, area) {
            self.map.layer_mut(layer).set(cell, BlockId::EMPTY);
            self.sparks.emit(self.map.cell_rect(cell), sparkle(color));
            cells.push(cell);
        }
        cells
    }

    fn gems_left(&self) -> usize {
        self.map.find_tiles("gem", self.map.world_rect()).len()
    }

    fn is_at_exit(&self) -> bool {
        let feet = self.knight.obj.rect();
        let mut exits = self.map.find_objects("exit");
        exits.any(|(_, area)| is_colliding_aabb(area, feet))
    }

    fn goal(&self) -> &'static str {
        if self.has_won {
            "Well done"
        } else if self.gems_left() == 0 {
            "The door is open: find the stairs"
        } else {
            "Take every gem"
        }
    }

    fn draw_hud(&self, frame: &mut Frame) {
        let bar = Rect::new(0.0, 0.0, frame.visible().size.x, HUD_HEIGHT);
        frame.fill_rect(bar, INK);

        let taken = self.taken_gems.len();
        let total = taken + self.gems_left();
        let score = format!("Gems {taken} / {total}");

        let line = bar.grown(-HUD_MARGIN);
        frame.draw_text(hud_text(&score, line, LEFT).color(GEM_BLUE));
        frame.draw_text(hud_text(self.goal(), line, CENTER).color(GOLD));
        frame.draw_text(hud_text("R restarts", line, RIGHT).color(GREY));

        if self.has_won {
            draw_banner(frame, "You escaped!");
        }
    }
}

impl App for Dungeon {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        if context.actions.is_pressed("restart") {
            *self = Self::new(context)?;
        }
        self.follow_edits(context);

        if !self.has_won {
            for direction in context.actions.directions() {
                self.knight.move_in(direction);
            }
        }
        self.knight.update(&self.map);
        let feet = self.knight.obj.rect();

        let gems = self.shatter("gem", feet, GEM_BLUE);
        self.taken_gems.extend(gems);
        if self.gems_left() == 0 {
            self.shatter("door", self.map.world_rect(), GOLD);
        }
        if !self.has_won && self.is_at_exit() {
            self.has_won = true;
            self.sparks.emit(feet, sparkle(GOLD));
        }

        self.sparks.update();
        context.camera.set_bounds(Some(self.map.world_rect()));
        context.camera.follow(feet);
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(self.map.info().background.unwrap_or(INK));
        frame.draw_map(&self.map);
        frame.draw_obj(&self.knight.obj);
        frame.draw_particles(&self.sparks);
        frame.with_screen(1.0, |frame| self.draw_hud(frame));
    }
}

/// A map with no spawn is still played, from its middle, so that it can be mended while the game
/// runs.
fn find_spawn(map: &GameMap, context: &mut Context) -> DVec2 {
    if let Some((_, area)) = map.find_objects("spawn").next() {
        return area.center();
    }
    let error = Error::new("the map needs an object named `spawn`");
    context.report(error.in_file(LEVEL_FILE));
    map.world_rect().center()
}

/// Text at the `anchor` of `line`, which is `LEFT`, `CENTER` or `RIGHT`.
fn hud_text(words: &str, line: Rect, anchor: DVec2) -> Text<'_> {
    let position = line.position + line.size.component_mul(&anchor);
    Text::new(words, position)
        .anchor(anchor)
        .size(HUD_TEXT_SIZE)
}

fn draw_banner(frame: &mut Frame, words: &str) {
    let view = frame.visible();
    let ribbon = Rect::from_center(view.center(), vec2(view.size.x, 2.0 * BANNER_TEXT_SIZE));
    frame.fill_rect(ribbon, INK.faded(0.8));

    let banner = Text::new(words, view.center()).anchor(CENTER);
    frame.draw_text(banner.size(BANNER_TEXT_SIZE).color(GOLD));
}

fn sparkle(color: Color) -> Burst {
    Burst::new(24, color)
        .size(2.0)
        .speed(60.0)
        .drift(DVec2::zeros())
        .gravity(0.0)
        .life(0.7)
}

#[cfg(test)]
mod tests {
    use tilestone::{Headless, Result};

    use super::{Dungeon, LEVEL_FILE, config};

    const TO_THE_FIRST_GEM: &str = "44 D";
    const STRAIGHT_TO_THE_DOOR: &str = "102 D; 32 S; 42 D; 48 S; 96 D; 140 W";
    const THE_WHOLE_WAY: &str = "102 D; 10 W; 82 D; 42 S; 40 A; 75 S; 155 A; 10 S; 42 W
        21 S; 160 D; 16 W; 107 D; 37 S; 16 A; 140 W";

    fn play(script: &str) -> Result<Headless<Dungeon>> {
        let mut game = Headless::new(config(), Dungeon::new)?;
        game.play(script)?;
        Ok(game)
    }

    #[test]
    fn a_gem_is_collected() -> Result<()> {
        let game = play(TO_THE_FIRST_GEM)?;
        assert_eq!(game.app().taken_gems.len(), 1);
        assert_eq!(game.app().gems_left(), 6);
        Ok(())
    }

    #[test]
    fn the_shut_door_blocks() -> Result<()> {
        let game = play(STRAIGHT_TO_THE_DOOR)?;
        let Dungeon { map, knight, .. } = game.app();
        assert!(knight.blocked().up);
        let within_reach = knight.obj.rect().grown(1.0);
        assert!(!map.find_tiles("door", within_reach).is_empty());
        Ok(())
    }

    #[test]
    fn the_game_can_be_won_and_restarted() -> Result<()> {
        let mut game = play(THE_WHOLE_WAY)?;
        assert!(game.app().has_won);
        game.play("1 R")?;
        assert!(!game.app().has_won);
        assert_eq!(game.app().gems_left(), 7);
        Ok(())
    }

    #[test]
    fn an_edited_map_shows_and_taken_gems_stay_taken() -> Result<()> {
        let mut game = play(TO_THE_FIRST_GEM)?;
        let edited = include_str!("assets/dungeon.tmx").replace("<map ", "<map class='edited' ");
        let resources = &mut game.context_mut().resources;
        let content = resources.content().clone().file(LEVEL_FILE, edited);
        resources.set_content(content);
        resources.reload();
        game.advance(1)?;
        assert_eq!(game.app().map.info().class, "edited");
        assert_eq!(game.app().gems_left(), 6);
        Ok(())
    }
}
