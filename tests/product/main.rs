//! The whole product: pixels on real GL, files on disk, the program, and a real window.

// The game lives in the program, which nothing can link to. So its source is compiled in here too.
#[path = "../../src/bin/tilestone/game/mod.rs"]
#[allow(dead_code, unused_imports)]
mod game;
#[path = "../../src/bin/tilestone/lab/mod.rs"]
#[allow(dead_code, unused_imports)]
mod lab;

mod animations;
mod aseprite;
mod caches;
mod cli;
mod crashes;
mod desktop;
mod drawing;
mod drivers;
mod examples;
mod images;
mod library;
mod materials;
mod promises;
mod recordings;
mod reloading;
mod sandbox;
mod saves;
mod support;
mod text;
mod tile_pictures;
mod tiled;
mod tiled_faults;
mod tiles;
mod timing;
mod warnings;
mod window;
