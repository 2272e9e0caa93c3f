//! The pause menu: worlds, controls and options.

mod draw;
mod layout;
mod name_field;
mod pages;
mod rebind;

use tilestone::{Button, Context};

use super::generate::DEFAULT_SIZE;
use super::profile::Profile;
use super::view::ui::Screen;
use super::view::{Art, Navigation, Selection};
use layout::Layout;
use name_field::NameField;
use pages::{Choice, Page, Row};

const WORLD_SIZES: [(&str, [u32; 2]); 3] = [
    ("Small", [1400, 600]),
    ("Medium", DEFAULT_SIZE),
    ("Large", [8400, 2400]),
];
const MEDIUM_SIZE_INDEX: usize = 1;
const VOLUME_STEPS: f64 = 10.0;
/// The width at the end of a row in which a click turns a value up.
const RIGHT_ARROW_WIDTH: f64 = 24.0;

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

#[derive(Default)]
pub struct Menu {
    page: Page,
    rows: Vec<Row>,
    selection: Selection,
    /// The action that takes the next button pressed.
    rebinding: Option<&'static str>,
    worlds: Vec<String>,
    playing: Option<String>,
    /// The name for a new world.
    name: NameField,
    /// The size for a new world, in [`WORLD_SIZES`].
    size_index: usize,
    /// What went wrong with the last choice.
    pub problem: Option<String>,
}

impl Menu {
    /// `playing` is the name of the world in play, if it is one of the profile's.
    pub fn new(context: &Context, art: &Art, profile: &Profile, playing: Option<String>) -> Self {
        let mut menu = Self {
            playing,
            size_index: MEDIUM_SIZE_INDEX,
            ..Self::default()
        };
        menu.rows = menu.list_rows(context, art, profile);
        menu
    }

    pub fn is_typing(&self) -> bool {
        self.rebinding.is_some() || self.is_name_selected()
    }

    fn is_name_selected(&self) -> bool {
        self.page == Page::NewWorld && self.selection.index == 0
    }

    fn is_playing(&self, world: &str) -> bool {
        self.playing.as_deref() == Some(world)
    }

    fn layout(&self, screen: Screen) -> Layout {
        Layout::new(screen, self.page, self.rows.len())
    }

    pub fn update(
        &mut self,
        context: &mut Context,
        art: &Art,
        profile: &mut Profile,
        navigation: Navigation,
    ) -> Option<Request> {
        let request = match self.rebinding {
            Some(action) => {
                self.await_button(action, context, profile);
                None
            }
            None => self.navigate(context, profile, navigation),
        };
        self.rows = self.list_rows(context, art, profile);
        request
    }

    /// Binds the next button that is pressed to `action`. Escape cancels.
    fn await_button(&mut self, action: &str, context: &Context, profile: &mut Profile) {
        let Some(button) = rebind::pressed_button(&context.input) else {
            return;
        };
        self.rebinding = None;
        if button != Button::Escape {
            let bindings = &context.resources[context.bindings];
            rebind::assign(action, button, bindings, &mut profile.settings);
        }
    }

    fn navigate(
        &mut self,
        context: &mut Context,
        profile: &mut Profile,
        navigation: Navigation,
    ) -> Option<Request> {
        if self.is_name_selected() {
            self.name.edit(context);
        }
        let screen = Screen::of(context);
        let layout = self.layout(screen);
        let hovered_row = layout.row_at(screen.cursor);
        let hovered = hovered_row.map(|row| row + self.selection.first_shown);
        let count = self.rows.len();
        self.selection
            .update(navigation, hovered, count, layout.rows);

        let is_clicked = hovered_row.is_some() && context.input.is_pressed(Button::MouseLeft);
        let goes_back =
            navigation.back || (context.actions.is_pressed("menu") && !self.is_typing());
        let choice = if goes_back {
            self.page.back()
        } else {
            self.activated_choice(navigation, is_clicked)?
        };
        // A click on the left arrow, or anywhere before it, turns a value down.
        let is_left_of_arrow = hovered_row
            .is_some_and(|row| screen.cursor.x < layout.row(row).right() - RIGHT_ARROW_WIDTH);
        let turns_down = navigation.sideways < 0 || (is_clicked && is_left_of_arrow);
        let step = if turns_down { -1 } else { 1 };
        self.problem = None;
        self.choose(choice, step, context, profile)
    }

    /// The selected row's choice, if the player confirmed it, clicked it or turned its value.
    fn activated_choice(&self, navigation: Navigation, is_clicked: bool) -> Option<Choice> {
        let choice = &self.rows.get(self.selection.index)?.choice;
        let is_turned = choice.is_slider() && navigation.sideways != 0;
        if navigation.confirm || is_clicked || is_turned {
            Some(choice.clone())
        } else {
            None
        }
    }

    /// `step` is the way to turn a slider: -1 or 1.
    fn choose(
        &mut self,
        choice: Choice,
        step: i32,
        context: &mut Context,
        profile: &mut Profile,
    ) -> Option<Request> {
        let settings = &mut profile.settings;
        match choice {
            Choice::Resume => return Some(Request::Resume),
            Choice::Quit => return Some(Request::Quit),
            Choice::Lab => return Some(Request::Lab),
            Choice::OpenWorld(name) if self.is_playing(&name) => return Some(Request::Resume),
            Choice::OpenWorld(name) => return Some(self.request_world(name)),
            Choice::Name | Choice::Create => return self.create_world(profile),
            Choice::Open(page) => self.open_page(page, profile),
            Choice::Size => {
                let turned = self.size_index as i32 + step;
                self.size_index = turned.rem_euclid(WORLD_SIZES.len() as i32) as usize;
            }
            Choice::SoundVolume => turn_volume(&mut settings.sound_volume, step),
            Choice::MusicVolume => turn_volume(&mut settings.music_volume, step),
            Choice::Fullscreen => context.fullscreen = !context.fullscreen,
            Choice::Effect(name) => toggle_effect(&mut settings.effects, name),
            Choice::Rebind(action) => self.rebinding = Some(action),
            Choice::ResetKeys => settings.keys.clear(),
        }
        None
    }

    fn open_page(&mut self, page: Page, profile: &Profile) {
        self.page = page;
        self.selection = Selection::default();
        self.worlds = profile.worlds();
        self.name = NameField::suggesting(profile.unused_name());
    }

    /// Asks for a world of the typed name, or says what is wrong with that name.
    fn create_world(&mut self, profile: &Profile) -> Option<Request> {
        let name = self.name.text().trim();
        if name.is_empty() {
            self.problem = Some("Give the world a name".to_owned());
            return None;
        }
        if profile.find_world(name).is_some() {
            self.problem = Some("There is a world of this name already".to_owned());
            return None;
        }
        Some(self.request_world(name.to_owned()))
    }

    fn request_world(&self, name: String) -> Request {
        let (_, size) = WORLD_SIZES[self.size_index];
        Request::World { name, size }
    }
}

fn turn_volume(volume: &mut f64, step: i32) {
    let notch = (*volume * VOLUME_STEPS).round() + f64::from(step);
    *volume = notch.clamp(0.0, VOLUME_STEPS) / VOLUME_STEPS;
}

fn toggle_effect(effects: &mut Vec<String>, name: String) {
    if effects.contains(&name) {
        effects.retain(|effect| *effect != name);
    } else {
        effects.push(name);
    }
}
