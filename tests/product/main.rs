//! The whole product: pixels on real GL, files on disk, the program, and a real window.

mod animations;
mod aseprite;
mod cli;
mod crashes;
mod drawing;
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
mod tiled;
mod tiled_faults;
mod tiles;
mod timing;
mod warnings;
mod window;
