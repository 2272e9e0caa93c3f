//! Lay bricks with the mouse, close the window, and start it again: they are still there.

use serde::{Deserialize, Serialize};
use tilestone::{
    App, Block, BlockId, Button, Color, Config, Context, Frame, GameMap, Layer, Result, SaveFile,
    Text, run, vec2,
};

/// All that is saved beside the tiles.
#[derive(Default, Serialize, Deserialize)]
struct State {
    visits: u32,
}

struct Wall {
    map: GameMap,
    state: State,
    brick: BlockId,
    save: SaveFile,
}

impl App for Wall {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        let cell = self.map.cell_at(context.actions.cursor());
        for (button, block) in [
            (Button::MouseLeft, self.brick),
            (Button::MouseRight, BlockId::EMPTY),
        ] {
            if context.input.is_held(button) {
                self.map.layer_mut(0).set(cell, block);
            }
        }
        // Another thread writes only what changed, so an autosave costs the game no frame.
        if context.ticks() % 600 == 599 {
            self.save.write(&self.map, &self.state)?;
        }
        self.save.poll().transpose().map(drop)
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(Color::rgb(24, 24, 40));
        frame.draw_map(&self.map);
        let words = format!(
            "Visit {}    Left mouse: build    Right mouse: clear",
            self.state.visits
        );
        frame.draw_text(Text::new(&words, vec2(20.0, 16.0)).size(22.0));
    }

    fn exit(&mut self, _: &mut Context) -> Result<()> {
        self.save.write(&self.map, &self.state)?;
        self.save.flush()
    }
}

fn main() -> Result<()> {
    let path = std::env::temp_dir().join("tilestone-wall.world");
    if !path.exists() {
        let mut map = GameMap::new(vec2(80.0, 80.0));
        map.add_layer(Layer::new("wall"));
        SaveFile::create(&path, &map, &State::default())?;
    }
    let (save, mut map, state) = SaveFile::open::<State>(&path)?;
    run(Config::new("save"), |context| {
        // A save knows its blocks only by name. Adding one of that name gives it its look.
        let brick = map.add_block(
            Block::solid("brick").texture(context.resources.load("assets/textures/brick.png")?),
        )?;
        Ok(Wall {
            map,
            state: State {
                visits: state.visits + 1,
            },
            brick,
            save,
        })
    })
}
