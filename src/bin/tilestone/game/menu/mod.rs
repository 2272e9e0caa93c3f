//! The pause menu: worlds, controls and options.

mod settings;
mod worlds;

use tilestone::Context;
use tilestone::ui::{Panel, Ui};
use tilestone::{Align, Span};

use super::profile::Profile;
use super::view::Art;
use super::view::look::ALERT;
use worlds::NewWorld;

const WIDTH: f64 = 260.0;

/// What the menu asks of the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Resume,
    Quit,
    Lab,
    /// Open this world, or create it at this size.
    World {
        name: String,
        size: [u32; 2],
    },
}

enum Page {
    Main,
    /// With their names.
    Worlds(Vec<String>),
    NewWorld(NewWorld),
    Controls,
    Options,
}

impl Page {
    fn title(&self) -> &'static str {
        match self {
            // The logo stands in its place.
            Self::Main => "",
            Self::Worlds(_) => "Worlds",
            Self::NewWorld(_) => "A new world",
            Self::Controls => "Controls: choose one to change it",
            Self::Options => "Options",
        }
    }
}

/// What a choice on a page leads to.
enum Step {
    Back,
    Open(Page),
    Ask(Request),
    Complain(&'static str),
}

pub struct Menu {
    page: Page,
    /// The name of the world in play, if it is one of the profile's.
    playing: Option<String>,
    /// What went wrong with the last choice.
    problem: Option<String>,
}

impl Menu {
    pub fn new(playing: Option<String>, problem: Option<String>) -> Self {
        Self {
            page: Page::Main,
            playing,
            problem,
        }
    }

    pub fn show(
        &mut self,
        context: &mut Context,
        art: &Art,
        profile: &mut Profile,
    ) -> Option<Request> {
        let panel = Panel::dialog(self.page.title())
            .align(Align::Center)
            .width(WIDTH);
        let step = panel.show(context, |ui| {
            let step = self.show_page(ui, art, profile);
            if let Some(problem) = &self.problem {
                ui.spans(&[Span::new(problem).color(ALERT)]);
            }
            let has_back = !matches!(self.page, Page::Main);
            let goes_back = ui.is_cancelled() | (has_back && ui.button("Back"));
            step.or(goes_back.then_some(Step::Back))
        })?;
        self.take(step, profile)
    }

    pub fn go_back(&mut self, profile: &Profile) -> Option<Request> {
        self.take(Step::Back, profile)
    }

    fn show_page(&mut self, ui: &mut Ui<'_>, art: &Art, profile: &mut Profile) -> Option<Step> {
        match &mut self.page {
            Page::Main => return show_main(ui, art, profile),
            Page::Worlds(names) => {
                return worlds::show_list(ui, names, self.playing.as_deref(), profile);
            }
            Page::NewWorld(form) => return form.show(ui, profile),
            Page::Controls => settings::show_controls(ui, &mut profile.settings),
            Page::Options => settings::show_options(ui, art, &mut profile.settings),
        }
        None
    }

    fn take(&mut self, step: Step, profile: &Profile) -> Option<Request> {
        self.problem = None;
        match (step, &self.page) {
            (Step::Ask(request), _) => return Some(request),
            (Step::Back, Page::Main) => return Some(Request::Resume),
            (Step::Back, Page::NewWorld(_)) => self.page = Page::Worlds(profile.worlds()),
            (Step::Back, _) => self.page = Page::Main,
            (Step::Open(page), _) => self.page = page,
            (Step::Complain(problem), _) => self.problem = Some(problem.to_owned()),
        }
        None
    }
}

fn show_main(ui: &mut Ui<'_>, art: &Art, profile: &Profile) -> Option<Step> {
    ui.image(art.logo());
    ui.heading("Paused");
    let mut step = None;
    if ui.button("Resume") {
        step = Some(Step::Ask(Request::Resume));
    }
    if ui.button("Controls") {
        step = Some(Step::Open(Page::Controls));
    }
    if profile.keeps_worlds() && ui.button("Worlds") {
        step = Some(Step::Open(Page::Worlds(profile.worlds())));
    }
    if ui.button("Options") {
        step = Some(Step::Open(Page::Options));
    }
    if ui.button("Lab") {
        step = Some(Step::Ask(Request::Lab));
    }
    if ui.button("Quit") {
        step = Some(Step::Ask(Request::Quit));
    }
    step
}
