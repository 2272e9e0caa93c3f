use std::path::PathBuf;

use crate::game::generate::{DEFAULT_SIZE, check_size};
use crate::game::session::{Origin, Plan};
use clap::{Args, Parser, Subcommand};
use tilestone::{Content, Error, Image, Rect, Result};

/// The world of a headless command that names none.
const DEFAULT_SEED: u64 = 1;

/// A 2D tile sandbox. With no arguments it carries on with your last world.
#[derive(Debug, Parser)]
#[command(name = "tilestone", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play in a window (the default)
    Play(PlayArgs),
    /// Play an input script with no window, and print the final state as JSON
    Simulate(SimulateArgs),
    /// Draw a map, and nothing else, to a PNG file
    Render(RenderArgs),
    /// Show a recording
    Replay {
        /// A file made with --record
        file: PathBuf,
        /// Run it with no window at full speed, and fail where play first differs
        #[arg(long)]
        check: bool,
    },
    /// Report every fault in files or content folders
    Check {
        /// Maps, pictures, shaders, settings, scripts, saves, recordings, or folders of them
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Copy the built-in shaders, art and maps into a folder, to edit. No file is overwritten
    ExportContent {
        /// The folder to fill, and then to give to --content
        dir: PathBuf,
    },
    /// Try the collision tests by hand
    Lab,
}

#[derive(Debug, Args)]
pub struct WorldArgs {
    /// A text map, a Tiled map or a saved world. Without one, the world is generated
    pub map: Option<PathBuf>,
    /// The seed of a generated world
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed)]
    pub seed: Option<u64>,
    /// The size of a generated world, in tiles [default: 4200x1200]
    #[arg(long, value_name = "WxH", value_parser = world_size)]
    pub size: Option<[u32; 2]>,
    /// Open this save, or create it from the other options
    #[arg(long, value_name = "FILE")]
    pub world: Option<PathBuf>,
    /// Start in free flight: no gravity, W A S D at one speed
    #[arg(long)]
    pub fly: bool,
    /// A folder whose shaders/, assets/ and maps/ override the built-in ones
    #[arg(long, value_name = "DIR")]
    pub content: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub world: WorldArgs,
    /// The window's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = window_size)]
    pub window: [u32; 2],
    /// Print the state after each tick, as a line of JSON
    #[arg(long)]
    pub trace: bool,
    /// Record play, for `tilestone replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    pub play: PlayArgs,
    /// The input script: lines such as `60 D`, `10 D Space` or `20 MouseLeft @640,400`
    #[arg(long, value_name = "FILE")]
    pub input: PathBuf,
    /// Write the last frame to this file
    #[arg(long, value_name = "PNG")]
    pub screenshot: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct RenderArgs {
    #[command(flatten)]
    pub world: WorldArgs,
    /// The picture to write
    #[arg(short, long, value_name = "PNG")]
    pub output: PathBuf,
    /// The part to draw, in map pixels [default: the whole map]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = region)]
    pub region: Option<Rect>,
    /// Picture pixels to a map pixel
    #[arg(long, value_name = "Z", default_value_t = 1.0, value_parser = zoom)]
    pub zoom: f64,
}

impl WorldArgs {
    pub fn content(&self) -> Result<Content> {
        match &self.content {
            Some(folder) if !folder.is_dir() => Err(Error::new(
                "no such folder: make one with `tilestone export-content`",
            )
            .in_file(folder)),
            Some(folder) => Ok(Content::new().folder(folder)),
            None => Ok(Content::new()),
        }
    }

    /// `seed` stands in where none was given.
    pub fn plan(&self, seed: Option<u64>, record: Option<PathBuf>) -> Plan {
        let origin = match &self.map {
            Some(file) if tilestone::internal::is_save(file) => Origin::Save(file.clone()),
            Some(name) => Origin::Map(name.clone()),
            None => Origin::Seed {
                seed: self.seed.or(seed).unwrap_or(DEFAULT_SEED),
                size: self.size.unwrap_or(DEFAULT_SIZE),
            },
        };
        Plan {
            origin,
            save: self.world.clone(),
            fly: self.fly,
            record,
        }
    }
}

fn seed(text: &str) -> Result<u64> {
    text.parse()
        .or_else(|_| text.parse::<i64>().map(i64::cast_unsigned))
        .map_err(|_| Error::new("a seed is a whole number"))
}

fn size(text: &str) -> Result<[u32; 2]> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| {
            Some([width.trim().parse().ok()?, height.trim().parse().ok()?])
        });
    sides.ok_or_else(|| Error::new("write a size as WIDTHxHEIGHT, such as 800x600"))
}

fn world_size(text: &str) -> Result<[u32; 2]> {
    size(text).and_then(|size| check_size(size).map(|()| size))
}

fn window_size(text: &str) -> Result<[u32; 2]> {
    let fits = |[width, height]: &[u32; 2]| {
        (1..=Image::MAX_PIXELS).contains(&(u64::from(*width) * u64::from(*height)))
            && *width.max(height) <= Image::MAX_SIDE
    };
    Some(size(text)?).filter(fits).ok_or_else(|| {
        Error::new(format!(
            "a side is from 1 to {} pixels, with at most {} in all",
            Image::MAX_SIDE,
            Image::MAX_PIXELS
        ))
    })
}

fn region(text: &str) -> Result<Rect> {
    let numbers: Option<Vec<f64>> = text
        .split(',')
        .map(|number| {
            number
                .trim()
                .parse()
                .ok()
                .filter(|number: &f64| number.abs() < 1e12)
        })
        .collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height]) if width > 0.0 && height > 0.0 => {
            Ok(Rect::new(x, y, width, height))
        }
        _ => Err(Error::new(
            "write a region as X,Y,WIDTH,HEIGHT, with a positive size",
        )),
    }
}

fn zoom(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|zoom| (1.0 / 4096.0..=4096.0).contains(zoom))
        .ok_or_else(|| Error::new("a zoom is a number from 0.00025 to 4096"))
}
