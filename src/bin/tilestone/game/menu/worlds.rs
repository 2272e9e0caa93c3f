//! The menu's pages for opening a world and making one.

use tilestone::Span;
use tilestone::ui::Ui;

use super::{Page, Request, Step};
use crate::game::generate::DEFAULT_SIZE;
use crate::game::profile::Profile;

const SIZES: [(&str, [u32; 2]); 3] = [
    ("Small", [1400, 600]),
    ("Medium", DEFAULT_SIZE),
    ("Large", [8400, 2400]),
];
const MEDIUM_INDEX: usize = 1;
const LIST_HEIGHT: f64 = 160.0;
/// In characters.
const MAX_NAME_LENGTH: usize = 24;

pub(super) fn show_list(
    ui: &mut Ui<'_>,
    names: &[String],
    playing: Option<&str>,
    profile: &Profile,
) -> Option<Step> {
    let mut step = None;
    if ui.button("New world…") {
        step = Some(Step::Open(Page::NewWorld(NewWorld {
            name: profile.unused_name(),
            size_index: MEDIUM_INDEX,
        })));
    }
    ui.list(LIST_HEIGHT, |ui| {
        for name in names {
            let is_playing = playing == Some(name);
            if show_world(ui, name, is_playing) {
                let name = name.clone();
                let opening = Request::World {
                    name,
                    size: DEFAULT_SIZE,
                };
                step = Some(Step::Ask(if is_playing {
                    Request::Resume
                } else {
                    opening
                }));
            }
        }
    });
    step
}

fn show_world(ui: &mut Ui<'_>, name: &str, is_playing: bool) -> bool {
    ui.button_with(name, |ui| {
        ui.label(name);
        ui.spacer();
        if is_playing {
            ui.spans(&[Span::new("playing").color(ui.theme().dim)]);
        }
    })
}

pub(super) struct NewWorld {
    name: String,
    /// In [`SIZES`].
    size_index: usize,
}

impl NewWorld {
    pub fn show(&mut self, ui: &mut Ui<'_>, profile: &Profile) -> Option<Step> {
        ui.text_field("Name", &mut self.name, MAX_NAME_LENGTH);
        let sizes = SIZES.map(|(name, [width, height])| format!("{name} {width}×{height}"));
        ui.choice("Size", &mut self.size_index, &sizes);
        let creates = ui.button("Create") || ui.is_confirmed();
        creates.then(|| self.create(profile))
    }

    fn create(&self, profile: &Profile) -> Step {
        let name = self.name.trim().to_owned();
        if name.is_empty() {
            return Step::Complain("Give the world a name");
        }
        if profile.find_world(&name).is_some() {
            return Step::Complain("There is a world of this name already");
        }
        let (_, size) = SIZES[self.size_index];
        Step::Ask(Request::World { name, size })
    }
}
