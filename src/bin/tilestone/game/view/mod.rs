//! How the sandbox looks and sounds. It reads the world and never changes it.

mod art;
mod bodies;
mod bursts;
mod crafting;
mod debug;
mod depths;
mod feedback;
mod hud;
mod items;
pub(super) mod look;
mod routes;
mod scene;
mod scenery;
mod sky;
mod world_map;

pub use art::Art;
pub use crafting::show_crafting;
pub use debug::DebugView;
pub use feedback::Feedback;
pub use hud::Hud;
pub use scene::Scene;
pub use sky::draw_title_backdrop;
pub use world_map::WorldMap;

/// The tile size that lengths in the world are given for.
const STANDARD_TILE: f64 = 16.0;

/// `copper_pick` as "Copper pick".
pub fn display_name(name: &str) -> String {
    let words = in_words(name);
    let mut letters = words.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// `copper_pick` as "copper pick".
fn in_words(name: &str) -> String {
    name.replace('_', " ")
}
