//! A session with all that presents it: the camera, the HUD and the panels.

mod camera;
mod controls;

use tilestone::ui::action_label;
use tilestone::{Actions, Align, Context, Frame, Material, Result, ui, vec2};

use super::output::complain;
use super::playback::Playback;
use super::session::{PAUSED, Session};
use super::view::look::{GOLD, Screen};
use super::view::{Art, DebugView, Feedback, Hud, Scene, WorldMap, show_crafting};
use camera::FollowCamera;
use controls::{Controls, zoom_notches};

const NO_GROUND: &str = "this map has no collision data, so you start in free flight. \
    In Tiled, draw collision shapes, set a `collides` property, or name a layer `collision`";

enum Panel {
    Crafting,
    Map(Box<WorldMap>),
}

pub struct Play {
    pub session: Session,
    panel: Option<Panel>,
    scene: Scene,
    hud: Hud,
    feedback: Feedback,
    debug: Option<DebugView>,
    camera: FollowCamera,
    controls: Controls,
    /// The actions that the player has chosen in a panel, for the next tick.
    chosen: Vec<String>,
    /// The world moved in the last tick, so frames between ticks are blended.
    is_moving: bool,
    /// The map's warnings as they were last reported.
    map_warnings: Vec<String>,
}

impl Play {
    pub fn new(context: &mut Context, session: Session) -> Result<Self> {
        let mut play = Self {
            session,
            panel: None,
            scene: Scene::default(),
            hud: Hud::default(),
            feedback: Feedback::load(&mut context.resources)?,
            debug: None,
            camera: FollowCamera::default(),
            controls: Controls::default(),
            chosen: Vec::new(),
            is_moving: false,
            map_warnings: Vec::new(),
        };
        if !play.session.world.has_ground() {
            play.warn(NO_GROUND);
        } else if play.session.world.is_top_down {
            let key = action_label(context, "free_flight").unwrap_or_default();
            play.say(format!(
                "This map is seen from above. {key} turns gravity on."
            ));
        }
        context.camera.look_at(play.session.world.player_center());
        play.update_view(context, true);
        Ok(play)
    }

    pub fn say(&mut self, message: String) {
        self.feedback.say(message);
    }

    /// Says it on screen and on standard error.
    pub fn warn(&mut self, warning: &str) {
        complain(&format!("warning: {warning}"));
        self.say(format!("Note: {warning}"));
    }

    pub fn has_panel(&self) -> bool {
        self.panel.is_some()
    }

    pub fn close_panel(&mut self) {
        self.panel = None;
    }

    /// One tick of the player's own play. Unless `is_active`, a menu has the input and the world
    /// waits.
    pub fn update(&mut self, context: &mut Context, is_active: bool) -> Result<()> {
        let has_control = is_active && !self.has_panel();
        let mut actions = if has_control {
            self.controls.read(context, &self.session.world)
        } else {
            Actions::default()
        };
        self.is_moving = is_active && !matches!(self.panel, Some(Panel::Map(_)));
        if is_active {
            self.update_panels(context, &mut actions);
        }
        for action in self.chosen.drain(..) {
            actions.press(&action);
        }
        if !self.is_moving {
            actions.press(PAUSED);
        }
        self.scene.cursor = has_control.then_some(actions.cursor());

        self.step_session(context, &actions)?;
        if self.is_moving {
            self.react_to_events(context);
        }
        if self.session.is_rewinding {
            self.is_moving = false;
        }
        self.update_view(context, has_control);
        Ok(())
    }

    /// The recorded ticks that are due.
    pub fn update_replay(&mut self, context: &mut Context, playback: &mut Playback) -> Result<()> {
        let had_diverged = playback.divergence.is_some();
        for _ in 0..playback.ticks_due(&context.input) {
            let has_stepped = playback.step(&mut self.session, &mut context.resources)?;
            if has_stepped {
                self.react_to_events(context);
            }
        }
        if !had_diverged && let Some(error) = &playback.divergence {
            self.warn(&error.to_string());
        }
        self.is_moving = playback.is_in_real_time() && !self.session.is_rewinding;
        self.hud.dismiss_hints();
        self.update_view(context, true);
        Ok(())
    }

    /// Runs a tick, and reports it if saving has begun to fail.
    fn step_session(&mut self, context: &mut Context, actions: &Actions) -> Result<()> {
        let had_failed = self.session.save_error.is_some();
        self.session.step(actions, &mut context.resources)?;
        if !had_failed && let Some(error) = &self.session.save_error {
            complain(&format!("error: {error}"));
        }
        Ok(())
    }

    fn react_to_events(&mut self, context: &mut Context) {
        let Session { world, events, .. } = &self.session;
        self.feedback.react(context, world, events);
    }

    /// Opens, closes or updates a panel.
    fn update_panels(&mut self, context: &Context, actions: &mut Actions) {
        let world = &self.session.world;
        let toggles_crafting = context.actions.is_pressed("craft");
        let toggles_map = context.actions.is_pressed("map");
        match &mut self.panel {
            Some(Panel::Crafting) if toggles_crafting => self.panel = None,
            Some(Panel::Map(_)) if toggles_map => self.panel = None,
            _ if toggles_crafting => self.panel = Some(Panel::Crafting),
            _ if toggles_map => {
                let map = WorldMap::open(context, world);
                self.panel = Some(Panel::Map(Box::new(map)));
            }
            Some(Panel::Crafting) => {
                // The hotbar's keys still work while the panel is open.
                for action in context.actions.pressed() {
                    if action.contains("slot") {
                        actions.press(action);
                    }
                }
            }
            Some(Panel::Map(map)) => map.update(context, world, zoom_notches(context)),
            None => {}
        }
    }

    /// Moves the camera and ages the messages.
    fn update_view(&mut self, context: &mut Context, has_control: bool) {
        if has_control {
            self.camera.zoom_by(zoom_notches(context));
        }
        if context.actions.is_pressed("debug") {
            self.debug = match self.debug {
                Some(_) => None,
                None => Some(DebugView::default()),
            };
        }
        self.camera.follow(context, &self.session.world);
        self.scene.update(context);
        self.session.view_size = match &self.panel {
            Some(Panel::Map(map)) => map.reach_from(self.session.world.player_center()),
            _ => context.camera.visible().size,
        };
        self.feedback.update(context);
        self.report_map_warnings();
    }

    /// Reports what is wrong with the map and with the levels around it, when that is new.
    fn report_map_warnings(&mut self) {
        let mut warnings = self.session.world.map.info().warnings.clone();
        warnings.extend(self.session.level_errors());
        for warning in &warnings {
            if !self.map_warnings.contains(warning) {
                self.warn(warning);
            }
        }
        self.map_warnings = warnings;
    }

    /// Shows the HUD and the open panel.
    pub fn show(&mut self, context: &mut Context, art: &Art, playback: Option<&Playback>) {
        let world = &self.session.world;
        if let Some(Panel::Map(map)) = &self.panel {
            return map.show(context, world);
        }
        self.hud.show(
            context,
            art,
            &self.session,
            &self.feedback,
            &mut self.chosen,
        );
        if let Some(debug) = &mut self.debug {
            debug.show(context, world, self.scene.cursor);
        }
        if matches!(self.panel, Some(Panel::Crafting))
            && !show_crafting(context, world, &mut self.chosen)
        {
            self.panel = None;
        }
        if let Some(playback) = playback {
            self.chosen.clear();
            show_replay_status(context, playback);
        }
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        art: &Art,
        screen: Screen,
        effects: impl Iterator<Item = Material>,
    ) {
        let session = &self.session;
        let world = &session.world;
        if let Some(Panel::Map(map)) = &self.panel {
            return map.draw(frame, screen, session);
        }
        if !self.is_moving {
            frame.set_alpha(1.0);
        }
        let particles = &self.feedback.particles;
        self.scene.draw(frame, art, screen, session, particles);
        for effect in effects {
            frame.apply_effect(&effect);
        }
        if let Some(debug) = &mut self.debug {
            debug.draw(frame, world);
        }
        frame.with_screen(screen.scale, |frame| Hud::draw(frame, art, screen, session));
    }
}

fn show_replay_status(context: &mut Context, playback: &Playback) {
    let (share, status) = playback.status();
    let panel = ui::Panel::plate(vec2(0.5, 1.0)).align(Align::Center);
    panel.show(context, |ui| {
        ui.label(status);
        ui.bar("", share, GOLD);
        ui.label("Space: pause    →: one tick    ↑ ↓: speed    Esc: quit");
    });
}
