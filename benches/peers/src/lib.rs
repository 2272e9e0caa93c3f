//! The drawing scenes as an expert would write them in an engine that draws at once: one atlas, a
//! sort of their own, and a lookup shader for tiles if that is asked for.

#[path = "../../common/mod.rs"]
pub mod common;
mod tiles;

use common::Arguments;
use common::drawing::{self, BALLS, Mover, PARTICLE_SIDE, TEXT_LINES, TileScene, WALKER_SIZE};
use tiles::Tiles;
pub use tiles::{LookupDraw, lookup_size};

/// The left, top, width and height, in pixels.
pub type Area = [f32; 4];

pub const WHITE: [u8; 4] = [255; 4];

/// The calls that an engine must have. Its one picture is the scene's [`picture_name`].
pub trait Engine {
    fn sprite(&mut self, source: Area, area: Area);
    /// A ball, turned around its middle.
    fn turned(&mut self, middle: [f32; 2], side: f32, radians: f32, tint: [u8; 4]);
    fn square(&mut self, area: Area, color: [u8; 4]);
    fn text(&mut self, words: &str, corner: [f32; 2]);
    /// A part of the sheet of tiles.
    fn tile(&mut self, source: Area, area: Area, tint: [u8; 4]);
    /// Replaces a layer's texture of cells, which is of the [`lookup_size`].
    fn upload_cells(&mut self, layer: usize, rgba: &[u8]);
    fn lookup(&mut self, draw: &LookupDraw);
}

/// The picture that the scene's sprites come from.
pub fn picture_name(arguments: &Arguments) -> &'static str {
    match arguments.scene.as_str() {
        "game" => "walker.png",
        "sprites-mixed" => "balls.png",
        _ => "ball-0.png",
    }
}

pub struct Crowd {
    walkers: Vec<Mover>,
    particles: Vec<Mover>,
    /// Each walker's y above its index.
    order: Vec<u64>,
}

pub enum Scene {
    Balls { movers: Vec<Mover>, kinds: usize },
    TurnedBalls(Vec<Mover>),
    OneLayer(Tiles<u8>),
    Layers(Tiles<u16>),
    Game(Tiles<u16>, Crowd),
}

impl Scene {
    pub fn new(arguments: &Arguments) -> Self {
        let scene = TileScene::named(arguments);
        let layered = || Tiles::new(scene, arguments.uses_lookup(), TileScene::layered_kind);
        let balls = |kinds: usize| Self::Balls {
            movers: Mover::sprites(arguments),
            kinds,
        };
        match arguments.scene.as_str() {
            "sprites" => balls(1),
            "sprites-mixed" => balls(BALLS),
            "sprites-turned" => Self::TurnedBalls(Mover::sprites(arguments)),
            "game" => {
                let crowd = Crowd {
                    walkers: Mover::walkers(arguments),
                    particles: Mover::particles(arguments),
                    order: Vec::new(),
                };
                Self::Game(layered(), crowd)
            }
            _ if scene.layers > 1 => Self::Layers(layered()),
            _ => {
                let kind_at = |_, x, y| TileScene::plain_kind(x, y);
                Self::OneLayer(Tiles::new(scene, arguments.uses_lookup(), kind_at))
            }
        }
    }

    pub fn draw(&mut self, engine: &mut impl Engine, frame: u32) {
        match self {
            Self::Balls { movers, kinds } => {
                for (mover, kind) in movers.iter().zip((0..*kinds).cycle()) {
                    let [x, y] = to_floats(mover.position(frame));
                    engine.sprite([16.0 * kind as f32, 0.0, 16.0, 16.0], [x, y, 16.0, 16.0]);
                }
            }
            Self::TurnedBalls(movers) => {
                for mover in movers {
                    let middle = to_floats(mover.position(frame));
                    engine.turned(middle, mover.side(), mover.angle(frame), mover.tint);
                }
            }
            Self::OneLayer(tiles) => tiles.edit_and_draw(engine, frame),
            Self::Layers(tiles) => tiles.edit_and_draw(engine, frame),
            Self::Game(tiles, crowd) => {
                tiles.edit_and_draw(engine, frame);
                crowd.draw(engine, frame);
            }
        }
    }
}

impl Crowd {
    fn draw(&mut self, engine: &mut impl Engine, frame: u32) {
        self.order.clear();
        for (index, walker) in (0..).zip(&self.walkers) {
            let [_, y] = walker.position(frame);
            self.order.push((y as u64) << u32::BITS | index);
        }
        self.order.sort_unstable();
        let [width, height] = to_floats(WALKER_SIZE);
        for &key in &self.order {
            let walker = &self.walkers[key as u32 as usize];
            let [x, y] = to_floats(walker.position(frame));
            let source = [walker.walker_frame(frame) as f32, 0.0, width, height];
            engine.sprite(source, [x, y, width, height]);
        }
        let side = PARTICLE_SIDE as f32;
        for particle in &self.particles {
            let [x, y] = to_floats(particle.position(frame));
            engine.square([x, y, side, side], particle.tint);
        }
        for line in 0..TEXT_LINES {
            let (words, corner) = drawing::text_line(line, frame);
            engine.text(&words, to_floats(corner));
        }
    }
}

#[inline]
pub fn to_floats(pair: [i32; 2]) -> [f32; 2] {
    pair.map(|value| value as f32)
}
