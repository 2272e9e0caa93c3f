//! One frame of a game: reload, events, ticks, draw. A window and [`Headless`](super::Headless)
//! both drive it.

use std::time::Duration;

use super::error_overlay::ErrorOverlay;
use super::file_watch::FileWatch;
use super::pacer::Pacer;
use super::{App, Context};
use crate::base::{DVec2, Error, Result};
use crate::input::InputEvent;
use crate::render::{Frame, FrameSetup, SpriteRenderer};

pub(super) struct Runner<A> {
    pub app: A,
    pub context: Context,
    /// Without a window, it is made for the first picture, so that a game can be tested with no GL.
    renderer: Option<SpriteRenderer>,
    /// `None` with no window. Files then reload only on request, and a reported fault is an error.
    live: Option<Live>,
    framebuffer_size: DVec2,
    pacer: Pacer,
    /// How far the next picture is from the previous tick to the latest.
    alpha: f64,
}

/// What only a game that someone is watching has.
#[derive(Default)]
struct Live {
    watch: FileWatch,
    overlay: ErrorOverlay,
}

impl<A: App> Runner<A> {
    /// For a window, whose context `renderer` has.
    pub fn live(app: A, context: Context, renderer: SpriteRenderer) -> Self {
        Self {
            renderer: Some(renderer),
            live: Some(Live::default()),
            ..Self::new(app, context)
        }
    }

    pub fn headless(app: A, context: Context) -> Result<Self> {
        let mut runner = Self::new(app, context);
        runner.check_content()?;
        Ok(runner)
    }

    fn new(app: A, context: Context) -> Self {
        Self {
            app,
            framebuffer_size: context.window_size(),
            context,
            renderer: None,
            live: None,
            pacer: Pacer::default(),
            alpha: 1.0,
        }
    }

    pub fn resize(&mut self, window_size: DVec2, framebuffer_size: DVec2) {
        self.framebuffer_size = framebuffer_size;
        self.context.resize(window_size, framebuffer_size);
    }

    pub fn send(&mut self, event: InputEvent) {
        self.context.input.handle(event);
    }

    /// All of a frame but its drawing. `elapsed` is the time since the last one.
    pub fn update(&mut self, elapsed: Duration) -> Result<()> {
        self.reload();
        let ticks = self.pacer.advance(elapsed);
        self.run_ticks(ticks.into())?;
        self.alpha = self.pacer.alpha();
        Ok(())
    }

    /// The next picture then shows the last of these ticks.
    pub fn run_ticks(&mut self, ticks: u64) -> Result<()> {
        self.alpha = 1.0;
        for _ in 0..ticks {
            if self.context.is_quitting {
                break;
            }
            self.context.tick(&mut self.app)?;
            if self.live.is_none() {
                Error::all(self.context.reported.drain(..))?;
            }
        }
        Ok(())
    }

    /// Draws the game, and then hands the frame to `finish`.
    pub fn draw<T>(&mut self, finish: impl FnOnce(&mut Frame<'_>) -> T) -> Result<T> {
        let renderer = ensure_renderer(&mut self.renderer, &mut self.context)?;
        let context = &self.context;
        let setup = FrameSetup {
            camera: &context.camera,
            cameras: &context.cameras,
            interface: &context.interface.groups,
            alpha: self.alpha,
            time: context.time_at(self.alpha),
            is_window: self.live.is_some(),
        };
        renderer.draw(&context.resources, self.framebuffer_size, &setup, |frame| {
            self.app.render(frame);
            frame.draw_ui();
            if let Some(live) = &self.live {
                let warnings = context.warnings.shown(context.ticks());
                live.overlay.draw(frame, &context.camera, warnings);
            }
            finish(frame)
        })
    }

    pub fn renderer(&mut self) -> Result<&mut SpriteRenderer> {
        ensure_renderer(&mut self.renderer, &mut self.context)
    }

    #[cfg(target_family = "wasm")]
    pub fn renew_renderer(
        &mut self,
        new_gl: impl FnOnce() -> std::rc::Rc<crate::platform::Gl>,
    ) -> Result<()> {
        // The old one goes first, since it unbinds things as it does.
        self.renderer = None;
        self.renderer = Some(SpriteRenderer::with_context(
            new_gl(),
            &mut self.context.resources,
        )?);
        Ok(())
    }

    pub fn exit(mut self) -> Result<()> {
        self.app.exit(&mut self.context)?;
        if self.live.is_none() {
            self.check_content()?;
        }
        Ok(())
    }

    /// Takes up the files that have changed, and what is wrong with them now.
    fn reload(&mut self) {
        let Some(live) = &mut self.live else { return };
        let context = &mut self.context;
        let Some(reloads) = live.watch.reload_if_due(&mut context.resources) else {
            return;
        };
        if reloads > 0 {
            // The game tells again of what still holds.
            context.reported.clear();
            context.warnings.forget_from_game();
        }
        context.warn_of_files();
        let mut errors = context.resources.errors();
        if let Some(renderer) = &self.renderer {
            errors.extend(renderer.errors());
        }
        errors.extend(context.reported.iter().cloned());
        live.overlay.update(errors);
    }

    /// With no screen to show them on, warnings are logged and faults are errors.
    fn check_content(&mut self) -> Result<()> {
        self.context.warn_of_files();
        Error::all(self.context.reported.drain(..))
    }
}

fn ensure_renderer<'a>(
    slot: &'a mut Option<SpriteRenderer>,
    context: &mut Context,
) -> Result<&'a mut SpriteRenderer> {
    match slot {
        Some(renderer) => Ok(renderer),
        None => Ok(slot.insert(SpriteRenderer::new(&mut context.resources)?)),
    }
}
