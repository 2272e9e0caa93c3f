//! The pause menu: worlds, controls and options.

mod pages;

use super::profile::Profile;
use super::view::ui::{self, CENTER, LEFT, RIGHT, Screen};
use super::view::{Art, Navigation};
use tilestone::{Button, Context, Frame, Rect, Sprite, vec2};

const WORLD_SIZES: [(&str, [u32; 2]); 3] = [
    ("Small", [1400, 600]),
    ("Medium", super::generate::DEFAULT_SIZE),
    ("Large", [8400, 2400]),
];
const MAX_NAME_LENGTH: usize = 24;
const ROW: f64 = 13.0;
const PADDING: f64 = 8.0;
/// Room above the rows for the logo and the title.
const HEADER: f64 = 64.0;

/// What the menu asks of the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Resume,
    Quit,
    Lab,
    /// Open this world, or create it at this size.
    World(String, [u32; 2]),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Main,
    Worlds,
    NewWorld,
    Controls,
    Options,
}

#[derive(Clone, Debug, PartialEq)]
enum Choice {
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

struct Row {
    label: String,
    value: String,
    choice: Choice,
}

#[derive(Default)]
pub struct Menu {
    page: Page,
    rows: Vec<Row>,
    selected: usize,
    first_shown: usize,
    /// The action that takes the next button pressed.
    rebinding: Option<&'static str>,
    worlds: Vec<String>,
    playing: Option<String>,
    name: String,
    /// The name is still the suggested one, which typing replaces.
    is_name_suggested: bool,
    size: usize,
    /// What went wrong with the last choice.
    pub problem: Option<String>,
}

impl Menu {
    /// `playing` is the name of the world in play, if it is one of the profile's.
    pub fn new(context: &Context, art: &Art, profile: &Profile, playing: Option<String>) -> Self {
        let menu = Self {
            playing,
            size: 1,
            ..Self::default()
        };
        Self {
            rows: menu.list(context, art, profile),
            ..menu
        }
    }

    pub fn is_typing(&self) -> bool {
        self.rebinding.is_some() || (self.page == Page::NewWorld && self.selected == 0)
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
                self.rebind(action, context, profile);
                None
            }
            None => self.navigate(context, profile, navigation),
        };
        self.rows = self.list(context, art, profile);
        request
    }

    fn navigate(
        &mut self,
        context: &mut Context,
        profile: &mut Profile,
        navigation: Navigation,
    ) -> Option<Request> {
        let (screen, input) = (Screen::of(context), &context.input);
        if self.is_typing() {
            self.type_name(input.text(), input.is_pressed(Button::Backspace));
        }
        let shown = self.shown(screen);
        let hovered = (0..shown).find(|&row| self.row_area(screen, row).contains(screen.cursor));
        let clicked = hovered
            .filter(|_| input.is_pressed(Button::MouseLeft))
            .map(|row| self.row_area(screen, row));
        let hovered = hovered.map(|row| row + self.first_shown);
        navigation.select(
            &mut self.selected,
            &mut self.first_shown,
            hovered,
            self.rows.len(),
            shown,
        );

        let choice = if navigation.back || context.actions.is_pressed("menu") && !self.is_typing() {
            match self.page {
                Page::Main => Choice::Resume,
                Page::NewWorld => Choice::Open(Page::Worlds),
                _ => Choice::Open(Page::Main),
            }
        } else {
            let choice = self.rows.get(self.selected)?.choice.clone();
            let slides = matches!(
                choice,
                Choice::Size | Choice::SoundVolume | Choice::MusicVolume
            );
            (navigation.confirm || clicked.is_some() || (slides && navigation.sideways != 0))
                .then_some(choice)?
        };
        // A click on the left arrow, or anywhere before it, turns a value down.
        let is_down = navigation.sideways < 0
            || clicked.is_some_and(|row| screen.cursor.x < row.right() - 24.0);
        self.problem = None;
        self.choose(choice, if is_down { -1 } else { 1 }, context, profile)
    }

    fn choose(
        &mut self,
        choice: Choice,
        step: i32,
        context: &mut Context,
        profile: &mut Profile,
    ) -> Option<Request> {
        let turned =
            |volume: f64| ((volume * 10.0).round() + f64::from(step)).clamp(0.0, 10.0) / 10.0;
        let settings = &mut profile.settings;
        match choice {
            Choice::Resume => return Some(Request::Resume),
            Choice::Quit => return Some(Request::Quit),
            Choice::Lab => return Some(Request::Lab),
            Choice::OpenWorld(name) if self.playing.as_ref() == Some(&name) => {
                return Some(Request::Resume);
            }
            Choice::OpenWorld(name) => return Some(Request::World(name, WORLD_SIZES[self.size].1)),
            Choice::Name | Choice::Create => match self.name.trim() {
                "" => self.problem = Some("Give the world a name".to_owned()),
                name if profile.find_world(name).is_some() => {
                    self.problem = Some("There is a world of this name already".to_owned())
                }
                name => return Some(Request::World(name.to_owned(), WORLD_SIZES[self.size].1)),
            },
            Choice::Open(page) => {
                (self.page, self.selected, self.first_shown, self.worlds) =
                    (page, 0, 0, profile.worlds());
                (self.name, self.is_name_suggested) = (profile.unused_name(), true);
            }
            Choice::Size => {
                self.size = (self.size as i32 + step).rem_euclid(WORLD_SIZES.len() as i32) as usize
            }
            Choice::SoundVolume => settings.sound_volume = turned(settings.sound_volume),
            Choice::MusicVolume => settings.music_volume = turned(settings.music_volume),
            Choice::Fullscreen => context.fullscreen ^= true,
            Choice::Effect(name) if settings.effects.contains(&name) => {
                settings.effects.retain(|on| *on != name)
            }
            Choice::Effect(name) => settings.effects.push(name),
            Choice::Rebind(action) => self.rebinding = Some(action),
            Choice::ResetKeys => settings.keys.clear(),
        }
        None
    }

    fn type_name(&mut self, typed: &str, erases: bool) {
        if (erases || !typed.is_empty()) && std::mem::take(&mut self.is_name_suggested) {
            self.name.clear();
        }
        if erases {
            self.name.pop();
        }
        self.name = self
            .name
            .chars()
            .chain(typed.chars())
            .take(MAX_NAME_LENGTH)
            .collect();
    }

    /// The new button replaces the action's others on the same device, and is taken from any other action.
    fn rebind(&mut self, action: &str, context: &Context, profile: &mut Profile) {
        let Some(pressed) = Button::all()
            .find(|&button| button != Button::MouseMove && context.input.is_pressed(button))
        else {
            return;
        };
        self.rebinding = None;
        for (other, buttons) in context.resources[context.bindings]
            .iter()
            .filter(|_| pressed != Button::Escape)
        {
            if other == action {
                let kept = buttons
                    .iter()
                    .copied()
                    .filter(|button| button.is_gamepad() != pressed.is_gamepad());
                profile.settings.keys.insert(
                    other.to_owned(),
                    [pressed].into_iter().chain(kept).collect(),
                );
            } else if buttons.contains(&pressed) {
                profile.settings.keys.insert(
                    other.to_owned(),
                    buttons
                        .iter()
                        .copied()
                        .filter(|&button| button != pressed)
                        .collect(),
                );
            }
        }
    }

    fn shown(&self, screen: Screen) -> usize {
        (((screen.size.y - HEADER - 4.0 * PADDING) / ROW) as usize)
            .max(1)
            .min(self.rows.len())
    }

    fn area(&self, screen: Screen) -> Rect {
        let size = vec2(
            if self.page == Page::Main {
                130.0
            } else {
                250.0
            },
            self.shown(screen) as f64 * ROW + 2.0 * PADDING,
        );
        screen
            .centered(size)
            .shifted(vec2(0.0, HEADER / 2.0 - PADDING))
    }

    fn row_area(&self, screen: Screen, row: usize) -> Rect {
        let inside = self.area(screen).grown(-PADDING);
        Rect::new(
            inside.left(),
            inside.top() + row as f64 * ROW,
            inside.size.x,
            ROW,
        )
    }

    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, screen: Screen) {
        let (area, shown) = (self.area(screen), self.shown(screen));
        frame.fill_rect(frame.visible(), ui::NIGHT.faded(0.55));
        let above = vec2(area.center().x, area.top());
        frame.draw_sprite(
            Sprite::new(art.logo, above)
                .size(vec2(200.0, 36.0))
                .origin(vec2(100.0, HEADER - 6.0)),
        );
        let title = match self.page {
            Page::Main => "Paused",
            Page::Worlds => "Worlds",
            Page::NewWorld => "A new world: type its name",
            Page::Controls => "Controls: choose one to change it",
            Page::Options => "Options",
        };
        ui::write(
            frame,
            ui::text(art.font, title, above - vec2(0.0, 16.0), CENTER),
            ui::GOLD,
        );
        ui::panel(frame, area);
        for (position, (index, row)) in self
            .rows
            .iter()
            .enumerate()
            .skip(self.first_shown)
            .take(shown)
            .enumerate()
        {
            let (row_area, is_selected) = (self.row_area(screen, position), index == self.selected);
            if is_selected {
                frame.fill_rect(row_area, ui::HIGHLIGHT);
            }
            let (y, color) = (
                row_area.top() + 2.0,
                if is_selected { ui::GOLD } else { ui::INK },
            );
            let (x, anchor) = if self.page == Page::Main {
                (row_area.center().x, CENTER)
            } else {
                (row_area.left() + 4.0, LEFT)
            };
            frame.draw_text(ui::text(art.font, &row.label, vec2(x, y), anchor).color(color));
            frame.draw_text(
                ui::text(art.font, &row.value, vec2(row_area.right() - 4.0, y), RIGHT)
                    .color(if is_selected { ui::INK } else { ui::DIM }),
            );
        }
        if shown < self.rows.len() {
            let per_row = (area.size.y - 2.0 * PADDING) / self.rows.len() as f64;
            frame.fill_rect(
                Rect::new(
                    area.right() - 5.0,
                    area.top() + PADDING + self.first_shown as f64 * per_row,
                    2.0,
                    shown as f64 * per_row,
                ),
                ui::DIM,
            );
        }
        if let Some(problem) = &self.problem {
            ui::banner(
                frame,
                art.font,
                problem,
                vec2(area.center().x, area.bottom() + 8.0),
                ui::ALERT,
            );
        }
    }
}
