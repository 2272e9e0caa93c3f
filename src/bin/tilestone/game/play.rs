//! A session with all that presents it: the camera, the HUD and the panels.

use super::playback::Playback;
use super::session::{PAUSED, Session};
use super::sim::{Inventory, World};
use super::view::ui::{self, Screen};
use super::view::{Art, Crafting, DebugView, Feedback, Hud, Navigation, Scene, WorldMap};
use tilestone::{Actions, Button, Context, DVec2, Frame, Material, Rect, Result, vec2};

/// Zooms for tiles of 16 pixels, and the one to start at.
const ZOOMS: [f64; 11] = [
    0.125, 0.1875, 0.25, 0.375, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0,
];
const FIRST_ZOOM: usize = 8;
const CAMERA_HALF_LIFE: f64 = 0.07;
/// In tiles. It is low, so that a cursor held under the feet stays there while digging down.
const DEAD_ZONE: DVec2 = vec2(1.0, 0.5);
/// How far a stick aims, and how far ahead a gamepad works with the stick at rest, in tiles.
const AIM_REACH: f64 = 5.0;
const AIM_AHEAD: f64 = 1.2;

enum Panel {
    Crafting(Crafting),
    Map(Box<WorldMap>),
}

pub struct Play {
    pub session: Session,
    panel: Option<Panel>,
    scene: Scene,
    hud: Hud,
    feedback: Feedback,
    debug: Option<DebugView>,
    zoom: usize,
    /// The world moved in the last tick, so frames between ticks are blended.
    is_moving: bool,
    /// Buttons still held from a menu or a click on the hotbar do nothing until they are let go.
    is_guarded: bool,
    uses_gamepad: bool,
    warnings: Vec<String>,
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
            zoom: FIRST_ZOOM,
            is_moving: false,
            is_guarded: false,
            uses_gamepad: false,
            warnings: Vec::new(),
        };
        if !play.session.world.has_ground() {
            play.warn(
                "this map has no collision data, so you start in free flight. In Tiled, draw collision shapes, \
                       set a `collides` property, or name a layer `collision`"
                    .to_owned(),
            );
        }
        context.camera.look_at(play.session.world.player_center());
        play.present(context, true);
        Ok(play)
    }

    pub fn say(&mut self, message: String) {
        self.feedback.say(message);
    }

    /// Says it on screen and on standard error.
    pub fn warn(&mut self, warning: String) {
        eprintln!("warning: {warning}");
        self.say(format!("Note: {warning}"));
    }

    /// False if there was none to close.
    pub fn close_panel(&mut self) -> bool {
        self.panel.take().is_some()
    }

    /// One tick of the player's own play. Unless `is_active`, a menu has the input and the world waits.
    pub fn update(
        &mut self,
        context: &mut Context,
        navigation: Navigation,
        is_active: bool,
    ) -> Result<()> {
        let has_control = is_active && self.panel.is_none();
        let mut actions = if has_control {
            self.player_actions(context)
        } else {
            Actions::default()
        };
        self.is_guarded |= !has_control;
        self.is_moving = is_active && !matches!(self.panel, Some(Panel::Map(_)));
        if is_active {
            self.work_panels(context, navigation, &mut actions);
        }
        if !self.is_moving {
            actions.press(PAUSED);
        }
        self.scene.cursor = has_control.then(|| actions.cursor());

        let had_failed = self.session.save_error.is_some();
        self.session.step(&actions, &context.resources)?;
        if let Some(error) = self.session.save_error.as_ref().filter(|_| !had_failed) {
            eprintln!("error: {error}");
        }
        if self.is_moving {
            self.feedback
                .react(context, &self.session.world, &self.session.events);
        }
        self.is_moving &= !self.session.is_rewinding;
        self.present(context, has_control);
        Ok(())
    }

    /// The recorded ticks that are due.
    pub fn update_replay(&mut self, context: &mut Context, playback: &mut Playback) -> Result<()> {
        let had_diverged = playback.divergence.is_some();
        for _ in 0..playback.ticks_due(&context.input) {
            if playback.step(&mut self.session, &mut context.resources)? {
                self.feedback
                    .react(context, &self.session.world, &self.session.events);
            }
        }
        playback
            .divergence
            .iter()
            .filter(|_| !had_diverged)
            .for_each(|error| self.warn(error.to_string()));
        self.is_moving = playback.is_in_real_time() && !self.session.is_rewinding;
        self.hud.dismiss_hints();
        self.present(context, true);
        Ok(())
    }

    /// The bound actions, less what the interface takes for itself.
    fn player_actions(&mut self, context: &Context) -> Actions {
        let (mut actions, input, world) =
            (context.actions.clone(), &context.input, &self.session.world);
        let guarded = ["dig", "place", "jump"];
        self.is_guarded &= guarded
            .iter()
            .any(|action| actions.is_held(action) && !actions.is_pressed(action));
        let slot = Hud::slot_under(Screen::of(context)).filter(|_| world.blocks_layer().is_some());
        if let Some(slot) = slot.filter(|_| input.is_pressed(Button::MouseLeft)) {
            actions.press(Inventory::slot_action(slot));
            self.is_guarded = true;
        }
        guarded
            .iter()
            .filter(|_| self.is_guarded)
            .for_each(|action| actions.remove(action));

        self.uses_gamepad |= input.aim() != DVec2::zeros()
            || Button::all().any(|button| button.is_gamepad() && input.is_pressed(button));
        self.uses_gamepad &= !input.is_pressed(Button::MouseMove);
        if self.uses_gamepad {
            let body = &world.state.player.body.obj;
            let ahead = Some(actions.heading())
                .filter(|heading| heading.y != 0.0)
                .unwrap_or(vec2(if body.mirror { -1.0 } else { 1.0 }, 0.0));
            let aim = if input.aim() == DVec2::zeros() {
                ahead * AIM_AHEAD
            } else {
                input.aim() * AIM_REACH
            };
            actions.set_cursor(body.rect().center() + aim.component_mul(&world.map.tile_size()));
        }
        actions
    }

    fn work_panels(&mut self, context: &Context, navigation: Navigation, actions: &mut Actions) {
        let (pressed, world) = (
            |action: &str| context.actions.is_pressed(action),
            &self.session.world,
        );
        match &mut self.panel {
            Some(Panel::Crafting(_)) if pressed("craft") => self.panel = None,
            Some(Panel::Map(_)) if pressed("map") => self.panel = None,
            _ if pressed("craft") => self.panel = Some(Panel::Crafting(Crafting::default())),
            _ if pressed("map") => {
                self.panel = Some(Panel::Map(Box::new(WorldMap::open(context, world))))
            }
            Some(Panel::Crafting(crafting)) => {
                context
                    .actions
                    .pressed()
                    .filter(|action| action.contains("slot"))
                    .for_each(|action| actions.press(action));
                crafting
                    .update(context, Screen::of(context), navigation, world)
                    .into_iter()
                    .for_each(|action| actions.press(&action));
            }
            Some(Panel::Map(map)) => map.update(context, world, f64::from(zoom_notches(context))),
            None => {}
        }
    }

    /// Moves the camera and ages the HUD.
    fn present(&mut self, context: &mut Context, has_control: bool) {
        if has_control {
            self.zoom = self
                .zoom
                .saturating_add_signed(zoom_notches(context) as isize)
                .min(ZOOMS.len() - 1);
        }
        if context.actions.is_pressed("debug") {
            self.debug = self.debug.is_none().then(DebugView::default);
        }
        follow(context, &self.session.world, ZOOMS[self.zoom]);
        self.hud.update(context, &self.session.world);
        self.feedback.update(context);
        let warnings = &self.session.world.map.info().warnings;
        if self.warnings != *warnings {
            self.warnings = warnings.clone();
            self.warnings
                .clone()
                .into_iter()
                .for_each(|warning| self.warn(warning));
        }
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        art: &Art,
        screen: Screen,
        effects: impl Iterator<Item = Material>,
        playback: Option<&Playback>,
    ) {
        let world = &self.session.world;
        if let Some(Panel::Map(map)) = &self.panel {
            return map.draw(frame, art, screen, world);
        }
        if !self.is_moving {
            frame.set_alpha(1.0);
        }
        self.scene
            .draw(frame, art, screen, world, &self.feedback.particles);
        effects.for_each(|effect| frame.apply_effect(&effect));
        self.debug
            .iter_mut()
            .for_each(|debug| debug.draw(frame, art, screen, world));
        frame.with_screen(screen.scale, |frame| {
            self.hud
                .draw(frame, art, screen, &self.session, &self.feedback);
            if let Some(Panel::Crafting(crafting)) = &self.panel {
                crafting.draw(frame, art, screen, world);
            }
            if let Some((share, status)) = playback.map(Playback::status) {
                let help =
                    format!("{status}\nSpace: pause    →: one tick    ↑ ↓: speed    Esc: quit");
                ui::banner(
                    frame,
                    art.font,
                    &help,
                    vec2(screen.size.x / 2.0, screen.size.y - 36.0),
                    ui::INK,
                );
                ui::bar(
                    frame,
                    Rect::new(6.0, screen.size.y - 8.0, screen.size.x - 12.0, 2.0),
                    share,
                    ui::GOLD,
                );
            }
        });
    }
}

fn zoom_notches(context: &Context) -> i32 {
    let notch = |button: Button, action: &str| {
        i32::from(context.input.is_pressed(button) || context.actions.is_pressed(action))
    };
    notch(Button::WheelUp, "zoom_in") - notch(Button::WheelDown, "zoom_out")
}

fn follow(context: &mut Context, world: &World, zoom: f64) {
    let (tile, player, screen) = (
        world.map.tile_size(),
        world.state.player.body.obj.rect(),
        Screen::of(context),
    );
    // The hero is as large on screen in any map, and keeps up with the interface in a larger window.
    let fit = if tile.min() >= 32.0 {
        32.0 / tile.min()
    } else {
        (16.0 / tile.min()).max(1.0)
    };
    let camera = &mut context.camera;
    camera.set_zoom(zoom * fit * (screen.scale / 2.0).max(1.0));
    camera.set_bounds(Some(world.map.world_rect()));
    camera.set_smoothing(CAMERA_HALF_LIFE);
    camera.set_dead_zone(DEAD_ZONE.component_mul(&tile));
    // After a return to life far away, a glide across the world would only be a blur.
    if !camera
        .visible()
        .grown(4.0 * tile.max())
        .contains(player.center())
    {
        camera.look_at(player.center());
    }
    camera.follow(player);
}
