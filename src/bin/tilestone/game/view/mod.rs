//! How the sandbox looks and sounds. It reads the world and never changes it.

mod art;
mod crafting;
mod debug;
mod feedback;
mod hud;
mod navigation;
mod scene;
mod sky;
mod slots;
pub(super) mod ui;
mod world_map;

pub use art::Art;
pub use crafting::Crafting;
pub use debug::DebugView;
pub use feedback::Feedback;
pub use hud::Hud;
pub use navigation::Navigation;
pub use scene::Scene;
pub use sky::draw_title_backdrop;
pub use world_map::WorldMap;

/// `copper_pick` as "Copper pick".
pub fn display_name(name: &str) -> String {
    let mut letters = name
        .chars()
        .map(|letter| if letter == '_' { ' ' } else { letter });
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
