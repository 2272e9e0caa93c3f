//! What each page of the menu lists.

use tilestone::Context;

use super::{Menu, WORLD_SIZES};
use crate::game::profile::{Profile, Settings};
use crate::game::view::ui::button_label;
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
/// The caret blinks with this period, and shows for the first part of it.
const BLINK_TICKS: u64 = 40;
const CARET_TICKS: u64 = 24;
/// An effect's name of at most this many letters is taken for an abbreviation, as `crt` is.
const ABBREVIATION_LENGTH: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Page {
    #[default]
    Main,
    Worlds,
    NewWorld,
    Controls,
    Options,
}

impl Page {
    pub fn title(self) -> &'static str {
        match self {
            Self::Main => "Paused",
            Self::Worlds => "Worlds",
            Self::NewWorld => "A new world: type its name",
            Self::Controls => "Controls: choose one to change it",
            Self::Options => "Options",
        }
    }

    /// What going back from this page does.
    pub fn back(self) -> Choice {
        match self {
            Self::Main => Choice::Resume,
            Self::NewWorld => Choice::Open(Self::Worlds),
            Self::Worlds | Self::Controls | Self::Options => Choice::Open(Self::Main),
        }
    }
}

/// What choosing a row does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    Resume,
    Quit,
    Lab,
    Open(Page),
    OpenWorld(String),
    Name,
    Size,
    Create,
    SoundVolume,
    MusicVolume,
    Fullscreen,
    Effect(String),
    Rebind(&'static str),
    ResetKeys,
}

impl Choice {
    /// Whether left and right turn its value.
    pub fn is_slider(&self) -> bool {
        matches!(self, Self::Size | Self::SoundVolume | Self::MusicVolume)
    }
}

pub(super) struct Row {
    pub label: String,
    pub value: String,
    pub choice: Choice,
}

impl Row {
    fn new(label: &str, choice: Choice) -> Self {
        Self::with_value(label, "", choice)
    }

    fn with_value(label: &str, value: impl Into<String>, choice: Choice) -> Self {
        Self {
            label: label.to_owned(),
            value: value.into(),
            choice,
        }
    }

    fn switch(label: &str, is_on: bool, choice: Choice) -> Self {
        let value = if is_on { "On" } else { "Off" };
        Self::with_value(label, value, choice)
    }

    fn volume(label: &str, volume: f64, choice: Choice) -> Self {
        let value = format!("← {:.0}% →", volume * 100.0);
        Self::with_value(label, value, choice)
    }
}

impl Menu {
    pub(super) fn list_rows(&self, context: &Context, art: &Art, profile: &Profile) -> Vec<Row> {
        let mut rows = match self.page {
            Page::Main => main_rows(profile),
            Page::Worlds => self.world_rows(),
            Page::NewWorld => self.new_world_rows(context),
            Page::Options => option_rows(context, art, &profile.settings),
            Page::Controls => self.control_rows(context),
        };
        if self.page != Page::Main {
            rows.push(Row::new("Back", self.page.back()));
        }
        rows
    }

    fn world_rows(&self) -> Vec<Row> {
        let mut rows = vec![Row::new("New world…", Choice::Open(Page::NewWorld))];
        for name in &self.worlds {
            let note = if self.is_playing(name) { "playing" } else { "" };
            rows.push(Row::with_value(name, note, Choice::OpenWorld(name.clone())));
        }
        rows
    }

    fn new_world_rows(&self, context: &Context) -> Vec<Row> {
        let mut name = self.name.text().to_owned();
        if self.is_name_selected() && context.ticks() % BLINK_TICKS < CARET_TICKS {
            name.push('_');
        }
        let (size_name, [width, height]) = WORLD_SIZES[self.size_index];
        let size = format!("← {size_name} {width}×{height} →");
        vec![
            Row::with_value("Name", name, Choice::Name),
            Row::with_value("Size", size, Choice::Size),
            Row::new("Create", Choice::Create),
        ]
    }

    fn control_rows(&self, context: &Context) -> Vec<Row> {
        let mut rows = Vec::new();
        for (action, label) in CONTROLS {
            let keys = if self.rebinding == Some(action) {
                "press a key…".to_owned()
            } else {
                list_keys(context, action)
            };
            rows.push(Row::with_value(label, keys, Choice::Rebind(action)));
        }
        rows.push(Row::new("Reset all", Choice::ResetKeys));
        rows
    }
}

fn main_rows(profile: &Profile) -> Vec<Row> {
    let mut rows = vec![
        Row::new("Resume", Choice::Resume),
        Row::new("Controls", Choice::Open(Page::Controls)),
    ];
    if profile.keeps_worlds() {
        rows.push(Row::new("Worlds", Choice::Open(Page::Worlds)));
    }
    rows.push(Row::new("Options", Choice::Open(Page::Options)));
    rows.push(Row::new("Collision lab", Choice::Lab));
    rows.push(Row::new("Quit", Choice::Quit));
    rows
}

fn option_rows(context: &Context, art: &Art, settings: &Settings) -> Vec<Row> {
    let mut rows = vec![
        Row::volume("Sound", settings.sound_volume, Choice::SoundVolume),
        Row::volume("Music", settings.music_volume, Choice::MusicVolume),
        Row::switch("Fullscreen", context.fullscreen, Choice::Fullscreen),
    ];
    for (name, _) in context.resources[art.effects].iter() {
        let label = format!("Effect: {}", effect_title(name));
        let is_on = settings.effects.iter().any(|effect| effect == name);
        rows.push(Row::switch(&label, is_on, Choice::Effect(name.to_owned())));
    }
    rows
}

fn effect_title(name: &str) -> String {
    if name.len() <= ABBREVIATION_LENGTH {
        name.to_uppercase()
    } else {
        display_name(name)
    }
}

/// The keys and mouse buttons that are bound to an action.
fn list_keys(context: &Context, action: &str) -> String {
    let buttons = context.resources[context.bindings].get(action);
    let labels: Vec<String> = buttons
        .iter()
        .filter(|button| !button.is_gamepad())
        .map(|&button| button_label(context, button))
        .collect();
    labels.join(", ")
}
