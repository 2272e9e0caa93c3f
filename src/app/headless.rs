use std::path::Path;
use std::time::Duration;

use super::pacer::Pacer;
use super::{App, Config, Context, snapshot};
use crate::base::{DVec2, Error, Image, Rect, Result, vec2};
use crate::formats::Script;
use crate::input::{Button, InputEvent};
use crate::render::{Frame, SpriteRenderer, Stage};

/// Runs a game with no window and no clock: the test kit.
///
/// Ticks run only when asked for, and GL is needed only once a frame is. Each has its own context,
/// so on Linux tests run in parallel under plain `cargo test`.
///
/// ```
/// use tilestone::{App, Config, Context, Frame, Headless, Result};
///
/// struct Walker(f64);
///
/// impl App for Walker {
///     fn update(&mut self, context: &mut Context) -> Result<()> {
///         self.0 += context.actions.heading().x;
///         Ok(())
///     }
///     fn render(&mut self, _: &mut Frame) {}
/// }
///
/// let mut game = Headless::new(Config::new("test"), |_| Ok(Walker(0.0)))?;
/// game.play("30 D; 10 A")?;
/// assert_eq!(game.app().0, 20.0);
/// # Ok::<(), tilestone::Error>(())
/// ```
pub struct Headless<A> {
    app: A,
    context: Context,
    renderer: Option<SpriteRenderer>,
    framebuffer_size: DVec2,
    pacer: Pacer,
    alpha: f64,
}

impl<A: App> Headless<A> {
    /// Makes the game with `start`. Broken content is an error here, where a window would fall back.
    ///
    /// # Errors
    /// What `start` returns or [reports](Context::report).
    pub fn new(config: Config, start: impl FnOnce(&mut Context) -> Result<A>) -> Result<Self> {
        let mut context = Context::new(&config);
        let app = start(&mut context)?;
        context.warn_of_files();
        Error::all(context.reported.drain(..))?;
        Ok(Self {
            app,
            framebuffer_size: context.window_size(),
            context,
            renderer: None,
            pacer: Pacer::default(),
            alpha: 1.0,
        })
    }

    /// The game, to assert on.
    pub fn app(&self) -> &A {
        &self.app
    }

    /// The game, to set a scene up.
    pub fn app_mut(&mut self) -> &mut A {
        &mut self.app
    }

    /// Its assets and camera, to assert on.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Its assets and camera, to change.
    pub fn context_mut(&mut self) -> &mut Context {
        &mut self.context
    }

    /// Whether the game has asked to quit. No tick runs after that.
    pub fn has_quit(&self) -> bool {
        self.context.is_quitting
    }

    /// Gives the game one event, for the next tick to see.
    pub fn send(&mut self, event: InputEvent) {
        self.context.input.handle(event);
    }

    /// Resizes the imagined window. A `pixel_ratio` of 2 acts as a HiDPI screen does.
    pub fn resize(&mut self, width: u32, height: u32, pixel_ratio: f64) {
        let window_size = vec2(width, height).cast();
        self.framebuffer_size = (window_size * pixel_ratio).map(|side: f64| side.round().max(0.0));
        self.context.resize(window_size, self.framebuffer_size);
    }

    /// Runs `ticks` ticks with the buttons as they are.
    ///
    /// # Errors
    /// What the game's `update` returns or [reports](Context::report).
    pub fn advance(&mut self, ticks: u64) -> Result<()> {
        self.alpha = 1.0;
        for _ in 0..ticks {
            if self.has_quit() {
                break;
            }
            self.context.tick(&mut self.app)?;
            Error::all(self.context.reported.drain(..))?;
        }
        Ok(())
    }

    /// Lets time pass as one frame of a window does: the ticks that are due run, and the next
    /// picture lies between two ticks.
    ///
    /// # Errors
    /// What the game's `update` returns or [reports](Context::report).
    pub fn advance_time(&mut self, elapsed: Duration) -> Result<()> {
        let ticks = self.pacer.advance(elapsed);
        self.advance(ticks.into())?;
        self.alpha = self.pacer.alpha();
        Ok(())
    }

    /// Plays a script, such as `"60 D; 10 D Space; 1 MouseLeft @640,400"`.
    ///
    /// A line is a number of ticks, then the [`Button`]s held meanwhile, and perhaps `@X,Y` for the
    /// cursor in window pixels. `;` does what a line break does, and `#` starts a comment. The wheel
    /// turns a notch for each tick that it is held, and every button comes up at the end.
    ///
    /// # Errors
    /// If the script is bad, and what the game's `update` returns or [reports](Context::report).
    pub fn play(&mut self, script: &str) -> Result<()> {
        self.play_script(&script.parse()?)
    }

    pub(crate) fn play_script(&mut self, script: &Script) -> Result<()> {
        let mut held: &[Button] = &[];
        for line in &script.lines {
            line.cursor
                .into_iter()
                .for_each(|cursor| self.send(InputEvent::Cursor(cursor)));
            for _ in 0..line.ticks {
                if self.has_quit() {
                    break;
                }
                held.iter()
                    .filter(|button| !line.held.contains(button))
                    .for_each(|&button| self.send(InputEvent::Release(button)));
                held = &line.held;
                held.iter()
                    .for_each(|&button| self.send(InputEvent::Press(button)));
                self.advance(1)?;
            }
        }
        held.iter()
            .for_each(|&button| self.send(InputEvent::Release(button)));
        Ok(())
    }

    /// Draws a frame, as the window would show it.
    ///
    /// # Errors
    /// If OpenGL 3.3 is not available, the window has no size, or a shader or texture is bad.
    pub fn frame(&mut self) -> Result<Image> {
        let picture = self.draw(|frame| frame.read_pixels(Rect::from_size(frame.pixel_size())))?;
        Error::all(self.renderer()?.errors())?;
        // A window is black where nothing was drawn.
        let over_black = picture.pixels().flat_map(|pixel| {
            <[u8; 4]>::from(crate::base::Color {
                a: 255,
                ..pixel.premultiplied().into()
            })
        });
        Image::from_bytes(picture.width(), picture.height(), over_black.collect())
    }

    /// Draws a frame and then hands it to `finish`, leaving faults in the renderer's errors.
    ///
    /// # Errors
    /// If OpenGL 3.3 is not available, or the window has no size.
    pub fn draw<T>(&mut self, finish: impl FnOnce(&mut Frame<'_>) -> T) -> Result<T> {
        let renderer = Self::ensure_renderer(&mut self.renderer, &mut self.context)?;
        let stage = Stage {
            camera: &self.context.camera,
            alpha: self.alpha,
            time: self.context.time_at(self.alpha),
            is_window: false,
        };
        renderer.draw(
            &self.context.resources,
            self.framebuffer_size,
            &stage,
            |frame| {
                self.app.render(frame);
                finish(frame)
            },
        )
    }

    /// Compares a frame with the PNG file at `path`, allowing 2 in 255 for differences between GPUs.
    /// With the variable `TILESTONE_UPDATE=1` it writes the file instead.
    ///
    /// # Errors
    /// If they differ or the file is missing. The frame is then written beside it as `.actual.png`,
    /// and the differing pixels as `.diff.png`.
    pub fn check_frame(&mut self, path: impl AsRef<Path>) -> Result<()> {
        snapshot::check(&self.frame()?, path.as_ref(), snapshot::is_updating())
    }

    /// The renderer, for its statistics and errors.
    ///
    /// # Errors
    /// If OpenGL 3.3 is not available.
    pub fn renderer(&mut self) -> Result<&mut SpriteRenderer> {
        Self::ensure_renderer(&mut self.renderer, &mut self.context)
    }

    /// Ends the game, as closing its window does.
    ///
    /// # Errors
    /// What the game's `exit` returns or [reports](Context::report).
    pub fn exit(mut self) -> Result<()> {
        self.app.exit(&mut self.context)?;
        self.context.warn_of_files();
        Error::all(self.context.reported)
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
}
