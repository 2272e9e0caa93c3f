//! The drawing scenes.

use tilestone::{
    App, Block, BlockId, Camera2D, CellRange, Clip, Color, Config, Context, DVec2, Frame, GameMap,
    Handle, IVec2, Layer, Rect, Result, Sprite, Text, Texture2D, vec2,
};

use crate::common::drawing::{
    self, BALLS, Mover, PARTICLE_SIDE, TEXT_LINES, TEXT_SIZE, TileScene, WALKER_SIZE, WINDOW,
};
use crate::common::timer::Timer;
use crate::common::{Arguments, Lcg};

pub fn run(arguments: Arguments) -> Result<()> {
    let config = Config::new("bench")
        .size(WINDOW[0] as u32, WINDOW[1] as u32)
        .vsync(false);
    tilestone::run(config, |context| Scene::new(context, arguments))
}

#[inline]
fn to_vector(pair: [i32; 2]) -> DVec2 {
    DVec2::from(pair.map(f64::from))
}

struct Balls {
    movers: Vec<Mover>,
    textures: Vec<Handle<Texture2D>>,
}

impl Balls {
    fn new(context: &mut Context, arguments: &Arguments) -> Result<Self> {
        let count = if arguments.scene == "sprites-mixed" {
            BALLS
        } else {
            1
        };
        let mut textures = Vec::new();
        for index in 0..count {
            let path = arguments.path(&format!("ball-{index}.png"));
            textures.push(context.resources.load(path)?);
        }
        let movers = Mover::sprites(arguments);
        Ok(Self { movers, textures })
    }

    fn draw(&self, frame: &mut Frame<'_>, number: u32) {
        for (mover, &texture) in self.movers.iter().zip(self.textures.iter().cycle()) {
            frame.draw_sprite(Sprite::new(texture, to_vector(mover.position(number))));
        }
    }

    fn draw_turned(&self, frame: &mut Frame<'_>, number: u32) {
        for mover in &self.movers {
            let size = DVec2::repeat(mover.side().into());
            let sprite = Sprite::new(self.textures[0], to_vector(mover.position(number)))
                .size(size)
                .origin(size / 2.0)
                .rotation(mover.angle(number).into())
                .tint(mover.tint.into());
            frame.draw_sprite(sprite);
        }
    }
}

struct Tiles {
    scene: TileScene,
    map: GameMap,
    /// By kind.
    blocks: Vec<BlockId>,
    random: Lcg,
}

impl Tiles {
    fn new(context: &mut Context, arguments: &Arguments) -> Result<Self> {
        let scene = TileScene::named(arguments);
        let sheet = context
            .resources
            .load(arguments.path(&scene.sheet_name()))?;
        let side = f64::from(scene.tile_side);
        let mut map = GameMap::new(vec2(side, side));
        let mut blocks = vec![BlockId::EMPTY];
        for kind in 1..=scene.kinds {
            let [column, row] = TileScene::place_in_sheet(kind).map(f64::from);
            let source = Rect::new(column * side, row * side, side, side);
            let clip = Clip::new().frame(sheet, Some(source), 0.0);
            blocks.push(map.add_block(Block::solid(kind.to_string()).clip(clip))?);
        }

        let cells = CellRange::new(0, 0, scene.size[0], scene.size[1]);
        for index in 0..scene.layers {
            let mut layer = Layer::new("tiles");
            if scene.layers == 1 {
                layer.fill(cells, |cell| {
                    blocks[usize::from(TileScene::plain_kind(cell.x, cell.y))]
                });
            } else {
                layer.fill(cells, |cell| {
                    blocks[usize::from(TileScene::layered_kind(index, cell.x, cell.y))]
                });
            }
            map.add_layer(layer);
        }
        Ok(Self {
            scene,
            map,
            blocks,
            random: Lcg(5),
        })
    }

    fn edit_and_draw(&mut self, frame: &mut Frame<'_>, number: u32) {
        let view = self.scene.view(number);
        for _ in 0..self.scene.edits_a_frame {
            let (cell, kind) = self.scene.edit(&mut self.random, view);
            self.map
                .layer_mut(0)
                .set(IVec2::from(cell), self.blocks[usize::from(kind)]);
        }
        for (index, layer) in self.map.layers_mut().iter_mut().enumerate() {
            layer.tint.a = self.scene.opacity(index, number);
        }

        let mut camera = Camera2D::new(to_vector(WINDOW));
        camera.set_zoom(f64::from(view.tile_pixels) / f64::from(self.scene.tile_side));
        let center = to_vector(view.corner) + to_vector(WINDOW) / 2.0;
        camera.look_at(center / camera.zoom());
        frame.with_camera(&camera, |frame| frame.draw_map(&self.map));
    }
}

/// What the scene `game` has over its map.
struct Crowd {
    sheet: Handle<Texture2D>,
    walkers: Vec<Mover>,
    particles: Vec<Mover>,
}

impl Crowd {
    fn new(context: &mut Context, arguments: &Arguments) -> Result<Self> {
        Ok(Self {
            sheet: context.resources.load(arguments.path("walker.png"))?,
            walkers: Mover::walkers(arguments),
            particles: Mover::particles(arguments),
        })
    }

    fn draw(&self, frame: &mut Frame<'_>, number: u32) {
        for walker in &self.walkers {
            let position = to_vector(walker.position(number));
            let source = Rect {
                position: vec2(walker.walker_frame(number).into(), 0.0),
                size: to_vector(WALKER_SIZE),
            };
            frame.draw_sprite(
                Sprite::new(self.sheet, position)
                    .source(source)
                    .y_sort(position.y),
            );
        }
        frame.with_layer(1, |frame| {
            for particle in &self.particles {
                let square = Rect {
                    position: to_vector(particle.position(number)),
                    size: DVec2::repeat(PARTICLE_SIDE.into()),
                };
                frame.fill_rect(square, particle.tint.into());
            }
            for line in 0..TEXT_LINES {
                let (words, corner) = drawing::text_line(line, number);
                let text = Text::new(&words, to_vector(corner));
                frame.draw_text(text.size(TEXT_SIZE.into()).color(Color::WHITE));
            }
        });
    }
}

enum Work {
    Balls(Balls),
    TurnedBalls(Balls),
    Tiles(Tiles),
    Game(Tiles, Crowd),
}

struct Scene {
    arguments: Arguments,
    work: Work,
    timer: Timer,
    is_done: bool,
}

impl Scene {
    fn new(context: &mut Context, arguments: Arguments) -> Result<Self> {
        let work = match arguments.scene.as_str() {
            "sprites" | "sprites-mixed" => Work::Balls(Balls::new(context, &arguments)?),
            "sprites-turned" => Work::TurnedBalls(Balls::new(context, &arguments)?),
            "game" => Work::Game(
                Tiles::new(context, &arguments)?,
                Crowd::new(context, &arguments)?,
            ),
            _ => Work::Tiles(Tiles::new(context, &arguments)?),
        };
        Ok(Self {
            arguments,
            work,
            timer: Timer::default(),
            is_done: false,
        })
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
            Work::Balls(balls) => balls.draw(frame, number),
            Work::TurnedBalls(balls) => balls.draw_turned(frame, number),
            Work::Tiles(tiles) => tiles.edit_and_draw(frame, number),
            Work::Game(tiles, crowd) => {
                tiles.edit_and_draw(frame, number);
                crowd.draw(frame, number);
            }
        }
        if self.arguments.keeps_picture_of(number) {
            let picture = frame.read_pixels(Rect::from_corners(DVec2::zeros(), to_vector(WINDOW)));
            self.arguments.keep_picture(picture.bytes());
        }
    }
}
