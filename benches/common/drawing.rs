//! The work in the drawing scenes. Every side draws the same picture from these.

use super::timer::CHECKED_FRAME;
use super::{Arguments, Lcg};

pub const WINDOW: [i32; 2] = [1280, 720];
/// Balls of 16x16 pixels. `balls.png` has them all in one row.
pub const BALLS: usize = 64;
/// Frames of `walker.png`, in one row.
pub const WALKER_FRAMES: u32 = 8;
pub const WALKER_SIZE: [i32; 2] = [24, 32];
pub const PARTICLE_SIDE: i32 = 4;
pub const TEXT_SIZE: i32 = 16;
pub const TEXT_LINES: u32 = 10;
/// A sheet of tiles has this many columns.
pub const SHEET_COLUMNS: u16 = 20;
/// The zoom goes there and back in this many frames.
const ZOOM_PERIOD: u32 = 40;

/// Something that moves over the window in a straight line.
#[derive(Clone, Copy)]
pub struct Mover {
    start: [i32; 2],
    velocity: [i32; 2],
    pub tint: [u8; 4],
}

impl Mover {
    pub fn many(count: usize, seed: u64) -> Vec<Self> {
        let mut random = Lcg(seed);
        let mover = |_| Self {
            start: WINDOW.map(|side| random.below(side)),
            velocity: [0; 2].map(|_| random.below(5) + 1),
            tint: [0; 4].map(|_| 128 + random.below(128) as u8),
        };
        (0..count).map(mover).collect()
    }

    pub fn sprites(arguments: &Arguments) -> Vec<Self> {
        Self::many(20_000 * arguments.scale, 1)
    }

    pub fn walkers(arguments: &Arguments) -> Vec<Self> {
        Self::many(2000 * arguments.scale, 2)
    }

    pub fn particles(arguments: &Arguments) -> Vec<Self> {
        Self::many(1000 * arguments.scale, 3)
    }

    #[inline]
    pub fn position(&self, frame: u32) -> [i32; 2] {
        let along = |axis: usize| (self.start[axis] + self.velocity[axis] * frame as i32) as u32;
        let x = along(0) % (WINDOW[0] as u32 - 16);
        let y = along(1) % (WINDOW[1] as u32 - 16);
        [x as i32, y as i32]
    }

    /// In radians.
    #[inline]
    pub fn angle(&self, frame: u32) -> f32 {
        (self.start[0] + self.velocity[0] * frame as i32) as f32 / 64.0
    }

    /// The side of a turned ball: from 12 to 20 pixels.
    #[inline]
    pub fn side(&self) -> f32 {
        (10 + 2 * self.velocity[1]) as f32
    }

    /// The left edge of a walker's frame in its sheet.
    #[inline]
    pub fn walker_frame(&self, frame: u32) -> i32 {
        ((self.start[0] as u32 + frame / 4) % WALKER_FRAMES) as i32 * WALKER_SIZE[0]
    }
}

/// A line of the HUD, and its top-left corner. It changes in every frame.
pub fn text_line(line: u32, frame: u32) -> (String, [i32; 2]) {
    let words = format!("Player {line} has {} gold coins", frame * 37 + line * 1001);
    (words, [8, 8 + 20 * line as i32])
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    Scrolls,
    ZoomsAndFades,
    Rests,
}

/// What a frame shows of a map.
#[derive(Clone, Copy)]
pub struct MapView {
    /// The top-left corner, in screen pixels.
    pub corner: [i32; 2],
    pub tile_pixels: f32,
}

#[derive(Clone, Copy)]
pub struct TileScene {
    /// The side of a tile in its sheet, which is `tiles-SIDE.png`.
    pub tile_side: i32,
    pub kinds: u16,
    pub layers: usize,
    pub size: [i32; 2],
    pub edits_a_frame: usize,
    /// A tile's side on screen, before any zooming.
    tile_pixels: i32,
    motion: Motion,
}

impl TileScene {
    pub fn named(arguments: &Arguments) -> Self {
        let vast = Self {
            tile_side: 16,
            kinds: 8,
            layers: 1,
            size: [8400, 2400]
                .map(|side| (f64::from(side) * (arguments.scale as f64).sqrt()) as i32),
            edits_a_frame: 0,
            tile_pixels: 16,
            motion: Motion::Scrolls,
        };
        let layered = |tile_side: i32, motion: Motion| Self {
            tile_side,
            kinds: 400,
            layers: 4,
            size: [256, 256],
            edits_a_frame: 0,
            tile_pixels: tile_side,
            motion,
        };
        match arguments.scene.as_str() {
            "tiles-1px" => Self {
                tile_pixels: 1,
                ..vast
            },
            "tiles-edit" => Self {
                tile_pixels: 4,
                edits_a_frame: 1000 * arguments.scale,
                ..vast
            },
            "tiles-zoom" => layered(48, Motion::ZoomsAndFades),
            "tiles-still" => layered(48, Motion::Rests),
            "game" => layered(32, Motion::Scrolls),
            _ => vast,
        }
    }

    pub fn sheet_name(&self) -> String {
        format!("tiles-{}.png", self.tile_side)
    }

    /// What a cell of a map with one layer holds. Kinds count from 1.
    #[inline]
    pub fn plain_kind(x: i32, y: i32) -> u8 {
        let [x, y] = [x, y].map(i32::cast_unsigned);
        1 + ((x * 7 + y * 13 + (x % 97) * (y % 89) % 11) % 8) as u8
    }

    /// The same for a map of four. The ground has the 200 opaque kinds. Half of each other layer is
    /// empty, which is 0.
    pub fn layered_kind(layer: usize, x: i32, y: i32) -> u16 {
        let mixed = (x * 7919 + y * 3571 + layer as i32 * 1009 + (x % 97) * (y % 89)) as u32;
        match layer {
            0 => 1 + (mixed % 200) as u16,
            _ if mixed % 7 + (mixed / 7 % 2) < 4 => 0,
            _ => 1 + (mixed % 400) as u16,
        }
    }

    /// The column and the row of a kind in its sheet.
    #[inline]
    pub fn place_in_sheet(kind: u16) -> [u16; 2] {
        [(kind - 1) % SHEET_COLUMNS, (kind - 1) / SHEET_COLUMNS]
    }

    pub fn view(&self, frame: u32) -> MapView {
        let travelled = if self.motion == Motion::Rests {
            0
        } else {
            frame as i32
        };
        let mut tile_pixels = self.tile_pixels as f32;
        if self.motion == Motion::ZoomsAndFades {
            // From a half to one and a half, and exactly 1 in the frame that is checked.
            tile_pixels *= 0.5 + wave(frame + ZOOM_PERIOD / 4 - CHECKED_FRAME);
        }
        MapView {
            corner: [1000 + 3 * travelled, 500 + travelled],
            tile_pixels,
        }
    }

    /// The least that [`MapView::tile_pixels`] ever is.
    pub fn least_tile_pixels(&self) -> i32 {
        match self.motion {
            Motion::ZoomsAndFades => self.tile_pixels / 2,
            Motion::Scrolls | Motion::Rests => self.tile_pixels,
        }
    }

    pub fn opacity(&self, layer: usize, frame: u32) -> u8 {
        let is_top = layer == self.layers - 1;
        if !is_top || self.motion != Motion::ZoomsAndFades {
            return 255;
        }
        50 + (200.0 * wave(frame + 21)) as u8
    }

    /// A visible cell, and its new kind.
    #[inline]
    pub fn edit(&self, random: &mut Lcg, view: MapView) -> ([i32; 2], u8) {
        let cell =
            [0, 1].map(|axis| (view.corner[axis] + random.below(WINDOW[axis])) / self.tile_pixels);
        (cell, 1 + random.below(8) as u8)
    }
}

/// Goes from 0 to 1 and back in each period.
fn wave(frame: u32) -> f32 {
    let phase = frame % ZOOM_PERIOD;
    phase.min(ZOOM_PERIOD - phase) as f32 / (ZOOM_PERIOD / 2) as f32
}
