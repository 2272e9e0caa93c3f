//! The drawing scenes.

use std::fs;

use tilestone::{
    App, Block, BlockId, Camera2D, CellRange, Clip, Color, Config, Context, DVec2, Frame, GameMap,
    Handle, Image, Layer, Rect, Result, Sprite, Texture2D, vec2,
};

use crate::scenes::{self, Arguments, CHECKED_FRAME, Lcg, TEXTURES, TILE_KINDS, Timer, WINDOW};

fn hue(index: u32) -> Color {
    Color::rgb(
        60 + (index * 53 % 180) as u8,
        60 + (index * 101 % 180) as u8,
        60 + (index * 29 % 180) as u8,
    )
}

/// The pictures that every side draws: soft-edged balls 14 pixels across, and a row of lightly
/// speckled tiles.
pub fn write_pictures(folder: &str) -> Result<()> {
    for index in 0..TEXTURES as u32 {
        let ball = Image::from_fn(16, 16, |x, y| {
            let from_center = vec2(x, y).cast::<f64>() - vec2(7.5, 7.5);
            hue(index).faded(7.3 - from_center.norm())
        });
        ball.save(format!("{folder}/sprite-{index}.png"))?;
    }
    let tiles = Image::from_fn(16 * TILE_KINDS, 16, |x, y| {
        let speckle = f64::from((x * 5 + y * 3) % 4) * 0.02;
        hue(x / 16).mixed(Color::BLACK, speckle)
    });
    tiles.save(format!("{folder}/tiles.png"))
}

pub fn run(arguments: Arguments) -> Result<()> {
    let config = Config::new("bench")
        .size(WINDOW[0] as u32, WINDOW[1] as u32)
        .vsync(false);
    tilestone::run(config, |context| Scene::new(context, arguments))
}

fn load_picture(context: &mut Context, folder: &str, name: &str) -> Result<Handle<Texture2D>> {
    context.resources.load(format!("{folder}/{name}.png"))
}

fn window_size() -> DVec2 {
    DVec2::from(WINDOW.map(f64::from))
}

struct Sprites {
    sprites: Vec<[i32; 4]>,
    textures: Vec<Handle<Texture2D>>,
}

impl Sprites {
    fn new(context: &mut Context, arguments: &Arguments) -> Result<Self> {
        let count = if arguments.scene == "sprites" {
            1
        } else {
            TEXTURES
        };
        let sprites = scenes::sprites(arguments.scale);
        let mut textures = Vec::new();
        for index in 0..count {
            let name = format!("sprite-{index}");
            textures.push(load_picture(context, &arguments.folder, &name)?);
        }
        Ok(Self { sprites, textures })
    }

    fn draw(&self, frame: &mut Frame<'_>, number: u32) {
        for (&sprite, &texture) in self.sprites.iter().zip(self.textures.iter().cycle()) {
            let position = scenes::sprite_position(sprite, number).map(f64::from);
            frame.draw_sprite(Sprite::new(texture, position.into()));
        }
    }
}

struct Tiles {
    map: GameMap,
    blocks: Vec<BlockId>,
    random: Lcg,
}

impl Tiles {
    fn new(context: &mut Context, arguments: &Arguments) -> Result<Self> {
        let sheet = load_picture(context, &arguments.folder, "tiles")?;
        let mut map = GameMap::new(vec2(16.0, 16.0));
        let mut blocks = Vec::new();
        for kind in 0..TILE_KINDS {
            let source = Rect::new(f64::from(kind) * 16.0, 0.0, 16.0, 16.0);
            let clip = Clip::new().frame(sheet, Some(source), 0.0);
            blocks.push(map.add_block(Block::solid(kind.to_string()).clip(clip))?);
        }

        let [width, height] = arguments.map_size();
        let cells = CellRange::new(0, 0, width, height);
        let layer = map.add_layer(Layer::new("tiles"));
        map.layer_mut(layer).fill(cells, |cell| {
            blocks[usize::from(scenes::tile_kind(cell.x, cell.y))]
        });
        Ok(Self {
            map,
            blocks,
            random: Lcg(5),
        })
    }

    fn edit_and_draw(&mut self, frame: &mut Frame<'_>, number: u32, arguments: &Arguments) {
        let pixels = arguments.tile_pixels();
        for _ in 0..arguments.edits_a_frame() {
            let (x, y, kind) = scenes::edit(&mut self.random, number, pixels);
            let block = self.blocks[usize::from(kind)];
            self.map.layer_mut(0).set(vec2(x, y), block);
        }

        let mut camera = Camera2D::new(window_size());
        camera.set_zoom(f64::from(pixels) / 16.0);
        let corner = DVec2::from(scenes::scroll(number).map(f64::from));
        let center = corner + window_size() / 2.0;
        camera.look_at(center / camera.zoom());
        frame.with_camera(&camera, |frame| frame.draw_map(&self.map));
    }
}

enum Work {
    Sprites(Sprites),
    Tiles(Tiles),
}

struct Scene {
    arguments: Arguments,
    work: Work,
    timer: Timer,
    is_done: bool,
}

impl Scene {
    fn new(context: &mut Context, arguments: Arguments) -> Result<Self> {
        let work = if arguments.scene.starts_with("sprites") {
            Work::Sprites(Sprites::new(context, &arguments)?)
        } else {
            Work::Tiles(Tiles::new(context, &arguments)?)
        };
        Ok(Self {
            arguments,
            work,
            timer: Timer::default(),
            is_done: false,
        })
    }

    fn save_picture(&self, frame: &mut Frame<'_>) {
        let window = Rect::from_corners(DVec2::zeros(), window_size());
        let picture = frame.read_pixels(window);
        let path = format!("{}/frame.rgba", self.arguments.folder);
        fs::write(path, picture.bytes()).expect("the folder is writable");
    }
}

impl App for Scene {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        if self.is_done {
            context.quit();
        }
        Ok(())
    }

    // The scene moves with each frame, as the peers' do, and not with the tick.
    fn render(&mut self, frame: &mut Frame<'_>) {
        if self.is_done {
            return;
        }
        let Some(number) = self.timer.next_frame() else {
            self.is_done = true;
            return;
        };
        match &mut self.work {
            Work::Sprites(sprites) => sprites.draw(frame, number),
            Work::Tiles(tiles) => tiles.edit_and_draw(frame, number, &self.arguments),
        }
        if number == CHECKED_FRAME {
            self.save_picture(frame);
        }
    }
}
