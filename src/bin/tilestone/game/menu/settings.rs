//! The menu's pages for controls and options.

use tilestone::ui::Ui;

use crate::game::profile::Settings;
use crate::game::view::{Art, display_name};

/// The actions that can be rebound, in the order they are listed.
const CONTROLS: [(&str, &str); 18] = [
    ("left", "Walk left"),
    ("right", "Walk right"),
    ("jump", "Jump"),
    ("up", "Fly, climb"),
    ("down", "Drop, dive"),
    ("dig", "Dig, attack"),
    ("place", "Build, use"),
    ("craft", "Craft"),
    ("map", "World map"),
    ("rewind", "Rewind"),
    ("free_flight", "Free flight"),
    ("next_slot", "Next slot (or 1-9)"),
    ("previous_slot", "Previous slot"),
    ("zoom_in", "Zoom in (or wheel)"),
    ("zoom_out", "Zoom out"),
    ("debug", "Debug view"),
    ("fullscreen", "Fullscreen"),
    ("screenshot", "Screenshot"),
];
const LIST_HEIGHT: f64 = 176.0;
const VOLUME_STEP: f64 = 0.1;
/// An effect's name of at most this many letters is taken for an abbreviation, as `crt` is.
const ABBREVIATION_LENGTH: usize = 3;

pub(super) fn show_controls(ui: &mut Ui<'_>, settings: &mut Settings) {
    let bindings = ui.context.bindings;
    let before = ui.context.resources[bindings].clone();
    if ui.list(LIST_HEIGHT, |ui| ui.bindings(bindings, &CONTROLS)) {
        // Only what the player has changed is kept, so the rest still follows the key file.
        for (action, buttons) in ui.context.resources[bindings].iter() {
            if buttons != before.get(action) {
                settings.keys.insert(action.to_owned(), buttons.to_vec());
            }
        }
    }
    if ui.button("Reset all") {
        settings.keys.clear();
    }
}

pub(super) fn show_options(ui: &mut Ui<'_>, art: &Art, settings: &mut Settings) {
    ui.slider("Sound", &mut settings.sound_volume, 0.0..=1.0, VOLUME_STEP);
    ui.slider("Music", &mut settings.music_volume, 0.0..=1.0, VOLUME_STEP);
    let mut fullscreen = ui.context.fullscreen;
    ui.toggle("Fullscreen", &mut fullscreen);
    ui.context.fullscreen = fullscreen;

    let effects = ui.context.resources[art.effects].iter();
    let names: Vec<String> = effects.map(|(name, _)| name.to_owned()).collect();
    for name in names {
        let mut is_on = settings.effects.contains(&name);
        if ui.toggle(&format!("Effect: {}", effect_title(&name)), &mut is_on) {
            settings.effects.retain(|effect| *effect != name);
            settings.effects.extend(is_on.then_some(name));
        }
    }
}

fn effect_title(name: &str) -> String {
    if name.len() <= ABBREVIATION_LENGTH {
        name.to_uppercase()
    } else {
        display_name(name)
    }
}
