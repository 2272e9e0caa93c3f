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
const INK: Color = Color::rgb(26, 20, 38);
const GEM_BLUE: Color = Color::rgb(120, 235, 240);
const GREY: Color = Color::rgb(150, 150, 175);
const GOLD: Color = Color::rgb(255, 205, 90);

fn main() -> Result<()> {
    run(config(), Dungeon::new)
}

fn config() -> Config {
    let content = Content::new().embed(
        "assets",
        include_folder!("$CARGO_MANIFEST_DIR/examples/dungeon/assets"),
    );
    // A file on disk comes before the built-in one, and reloads.
    Config::new("Dungeon").content(content.folder("examples/dungeon/"))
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
        let spawn = map
            .find_objects("spawn")
            .next()
            .map(|(_, area)| area)
            .unwrap_or_else(|| {
                context.report(
                    Error::new("the map needs an object named `spawn`").in_file(LEVEL_FILE),
                );
                map.world_rect()
            });
        context.camera.look_at(spawn.center());

        let mut knight = MoveObj::top_down(
            Rect::from_center(spawn.center(), KNIGHT_FEET_SIZE),
            WALK_SPEED,
        );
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
        if context.was_reloaded(self.level) {
            self.map = context.resources[self.level].clone();
            for (layer, cell) in self.map.find_tiles("gem", self.map.world_rect()) {
                if self.taken_gems.contains(&cell) {
                    self.map.layer_mut(layer).set(cell, BlockId::EMPTY);
                }
            }
        }
    }

    /// Removes the tiles of `class` in `area` with a sparkle, and says where they were.
    fn shatter(&mut self, class: &str, area: Rect, color: Color) -> Vec<IVec2> {
        let tiles = self.map.find_tiles(class, area);
        for &(layer, cell) in &tiles {
            self.map.layer_mut(layer).set(cell, BlockId::EMPTY);
            self.sparks.emit(self.map.cell_rect(cell), sparkle(color));
        }
        tiles.into_iter().map(|(_, cell)| cell).collect()
    }

    fn gems_left(&self) -> usize {
        self.map.find_tiles("gem", self.map.world_rect()).len()
    }

    fn draw_hud(&self, frame: &mut Frame) {
        let view = frame.visible();
        let bar = Rect::new(0.0, 0.0, view.size.x, HUD_HEIGHT);
        frame.fill_rect(bar, INK);

        let (taken, left) = (self.taken_gems.len(), self.gems_left());
        let score = format!("Gems {taken} / {}", taken + left);
        let goal = match left {
            _ if self.has_won => "Well done",
            0 => "The door is open: find the stairs",
            _ => "Take every gem",
        };
        let line = bar.grown(-HUD_MARGIN);
        for (words, across, color) in [
            (&*score, 0.0, GEM_BLUE),
            (goal, 0.5, GOLD),
            ("R restarts", 1.0, GREY),
        ] {
            let anchor = vec2(across, 0.5);
            let position = line.position + line.size.component_mul(&anchor);
            frame.draw_text(
                Text::new(words, position)
                    .anchor(anchor)
                    .size(HUD_TEXT_SIZE)
                    .color(color),
            );
        }
        if self.has_won {
            let ribbon =
                Rect::from_center(view.center(), vec2(view.size.x, 2.0 * BANNER_TEXT_SIZE));
            frame.fill_rect(ribbon, INK.faded(0.8));
            let banner = Text::new("You escaped!", view.center()).anchor(vec2(0.5, 0.5));
            frame.draw_text(banner.size(BANNER_TEXT_SIZE).color(GOLD));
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
            context
                .actions
                .directions()
                .for_each(|direction| self.knight.move_in(direction));
        }
        self.knight.update(&self.map);
        let feet = self.knight.obj.rect();

        let gems = self.shatter("gem", feet, GEM_BLUE);
        self.taken_gems.extend(gems);
        if self.gems_left() == 0 {
            self.shatter("door", self.map.world_rect(), GOLD);
        }
        if !self.has_won
            && self
                .map
                .find_objects("exit")
                .any(|(_, exit)| is_colliding_aabb(exit, feet))
        {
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
    use super::{Dungeon, LEVEL_FILE, config};
    use tilestone::{Headless, Result};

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
        assert_eq!(
            (game.app().taken_gems.len(), game.app().gems_left()),
            (1, 6)
        );
        Ok(())
    }

    #[test]
    fn the_shut_door_blocks() -> Result<()> {
        let game = play(STRAIGHT_TO_THE_DOOR)?;
        let Dungeon { map, knight, .. } = game.app();
        assert!(knight.blocked().up);
        assert!(
            !map.find_tiles("door", knight.obj.rect().grown(1.0))
                .is_empty()
        );
        Ok(())
    }

    #[test]
    fn the_game_can_be_won_and_restarted() -> Result<()> {
        let mut game = play(THE_WHOLE_WAY)?;
        assert!(game.app().has_won);
        game.play("1 R")?;
        assert_eq!((game.app().has_won, game.app().gems_left()), (false, 7));
        Ok(())
    }

    #[test]
    fn an_edited_map_shows_and_taken_gems_stay_taken() -> Result<()> {
        let mut game = play(TO_THE_FIRST_GEM)?;
        let edited = include_str!("assets/dungeon.tmx").replace("<map ", "<map class='edited' ");
        let resources = &mut game.context_mut().resources;
        resources.set_content(resources.content().clone().file(LEVEL_FILE, edited));
        resources.reload();
        game.advance(1)?;
        assert_eq!(
            (&*game.app().map.info().class, game.app().gems_left()),
            ("edited", 6)
        );
        Ok(())
    }
}
