use std::time::{Duration, Instant};

use super::error_overlay::ErrorOverlay;
use super::pacer::{Pacer, rest_after};
use super::{App, Config, Context};
use crate::base::Result;
use crate::platform::{Interrupts, Window};
use crate::render::{SpriteRenderer, Stage};

/// A change is taken up at the second look, so within twice this.
const WATCH_INTERVAL: Duration = Duration::from_millis(40);
/// With very many files, looking slows down so as to take at most one part in this many.
const WATCH_SHARE: u32 = 20;
/// Ticks between two looks at what GLFW has no event for: the keyboard's layout and the screen's rate.
const SYSTEM_INTERVAL: u64 = 120;

pub(super) fn run<A: App>(
    config: Config,
    start: impl FnOnce(&mut Context) -> Result<A>,
) -> Result<()> {
    let mut window = Window::open(&config.title, config.size, config.vsync)?;
    let mut context = Context::new(&config);
    context.resources.set_falls_back(true);
    #[cfg(feature = "audio")]
    {
        context.audio = crate::audio::Audio::new();
    }
    let (window_size, framebuffer_size) = window.sizes();
    context.resize(window_size, framebuffer_size);
    context.key_labels = window.key_labels();
    let mut renderer = SpriteRenderer::with_context(window.gl(), &mut context.resources)?;
    let mut app = start(&mut context)?;
    let interrupts = Interrupts::catch()?;
    let played = play(
        &mut window,
        &mut renderer,
        &mut context,
        &mut app,
        &interrupts,
        config.vsync,
    );
    let exited = app.exit(&mut context);
    played.and(exited)
}

fn play(
    window: &mut Window,
    renderer: &mut SpriteRenderer,
    context: &mut Context,
    app: &mut impl App,
    interrupts: &Interrupts,
    vsync: bool,
) -> Result<()> {
    let mut refresh_rate = window.refresh_rate();
    let (mut pacer, mut overlay) = (Pacer::default(), ErrorOverlay::default());
    let (mut frame_start, mut next_watch) = (Instant::now(), Instant::now());
    while !(context.is_quitting || window.should_close() || interrupts.is_raised()) {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut frame_start, now);
        if now >= next_watch {
            let is_idle = context.resources.reload_changed(true) == 0;
            next_watch = now + WATCH_INTERVAL.max(now.elapsed() * WATCH_SHARE * u32::from(is_idle));
            if !is_idle {
                context.reported.clear();
                context.warnings.forget_from_game();
            }
            context.warn_of_files();
            overlay.update(
                [
                    context.resources.errors(),
                    renderer.errors(),
                    context.reported.clone(),
                ]
                .concat(),
            );
        }

        window.poll(|event| context.input.handle(event));
        let (window_size, framebuffer_size) = window.sizes();
        context.resize(window_size, framebuffer_size);
        for _ in 0..pacer.advance(elapsed) {
            if context.ticks().is_multiple_of(SYSTEM_INTERVAL) {
                refresh_rate = window.refresh_rate();
                context.key_labels = window.key_labels();
            }
            if !context.is_quitting {
                context.tick(app)?;
            }
        }

        if framebuffer_size.min() >= 1.0 {
            let stage = Stage {
                camera: &context.camera,
                alpha: pacer.alpha(),
                time: context.time_at(pacer.alpha()),
                is_window: true,
            };
            renderer.draw(&context.resources, framebuffer_size, &stage, |frame| {
                app.render(frame);
                overlay.draw(
                    frame,
                    &context.camera,
                    context.warnings.shown(context.ticks()),
                );
            })?;
            window.swap_buffers();
        }
        window.set_fullscreen(context.fullscreen);
        if vsync || framebuffer_size.min() < 1.0 {
            std::thread::sleep(rest_after(frame_start.elapsed(), refresh_rate));
        }
    }
    Ok(())
}
