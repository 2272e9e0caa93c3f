//! What each page of the menu lists.

use super::{Choice, Menu, Page, Row, WORLD_SIZES};
use crate::game::profile::Profile;
use crate::game::view::ui::label;
use crate::game::view::{Art, display_name};
use tilestone::Context;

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

fn row(label: &str, value: impl Into<String>, choice: Choice) -> Row {
    Row {
        label: label.to_owned(),
        value: value.into(),
        choice,
    }
}

impl Menu {
    pub(super) fn list(&self, context: &Context, art: &Art, profile: &Profile) -> Vec<Row> {
        let (settings, back) = (&profile.settings, row("Back", "", Choice::Open(Page::Main)));
        let switch = |is_on: bool| if is_on { "On" } else { "Off" };
        match self.page {
            Page::Main => {
                let worlds = profile
                    .keeps_worlds()
                    .then(|| row("Worlds", "", Choice::Open(Page::Worlds)));
                let rest = [
                    row("Options", "", Choice::Open(Page::Options)),
                    row("Collision lab", "", Choice::Lab),
                    row("Quit", "", Choice::Quit),
                ];
                [
                    row("Resume", "", Choice::Resume),
                    row("Controls", "", Choice::Open(Page::Controls)),
                ]
                .into_iter()
                .chain(worlds)
                .chain(rest)
                .collect()
            }
            Page::Worlds => {
                let saved = self.worlds.iter().map(|name| {
                    row(
                        name,
                        if self.playing.as_ref() == Some(name) {
                            "playing"
                        } else {
                            ""
                        },
                        Choice::OpenWorld(name.clone()),
                    )
                });
                [row("New world…", "", Choice::Open(Page::NewWorld))]
                    .into_iter()
                    .chain(saved)
                    .chain([back])
                    .collect()
            }
            Page::NewWorld => {
                let (size, [width, height]) = WORLD_SIZES[self.size];
                let caret = if self.selected == 0 && context.ticks() % 40 < 24 {
                    "_"
                } else {
                    ""
                };
                vec![
                    row("Name", format!("{}{caret}", self.name), Choice::Name),
                    row("Size", format!("← {size} {width}×{height} →"), Choice::Size),
                    row("Create", "", Choice::Create),
                    row("Back", "", Choice::Open(Page::Worlds)),
                ]
            }
            Page::Options => {
                let percent = |volume: f64| format!("← {:.0}% →", volume * 100.0);
                let effects = context.resources[art.effects].iter().map(|(name, _)| {
                    let title = if name.len() <= 3 {
                        name.to_uppercase()
                    } else {
                        display_name(name)
                    };
                    row(
                        &format!("Effect: {title}"),
                        switch(settings.effects.iter().any(|on| on == name)),
                        Choice::Effect(name.to_owned()),
                    )
                });
                let fixed = [
                    row("Sound", percent(settings.sound_volume), Choice::SoundVolume),
                    row("Music", percent(settings.music_volume), Choice::MusicVolume),
                    row("Fullscreen", switch(context.fullscreen), Choice::Fullscreen),
                ];
                fixed.into_iter().chain(effects).chain([back]).collect()
            }
            Page::Controls => {
                let controls = CONTROLS.into_iter().map(|(action, title)| {
                    let buttons = context.resources[context.bindings]
                        .get(action)
                        .iter()
                        .filter(|button| !button.is_gamepad());
                    let keys = buttons
                        .map(|&button| label(context, button))
                        .collect::<Vec<_>>()
                        .join(", ");
                    row(
                        title,
                        if self.rebinding == Some(action) {
                            "press a key…".to_owned()
                        } else {
                            keys
                        },
                        Choice::Rebind(action),
                    )
                });
                controls
                    .chain([row("Reset all", "", Choice::ResetKeys), back])
                    .collect()
            }
        }
    }
}
