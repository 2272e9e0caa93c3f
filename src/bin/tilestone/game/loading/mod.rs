//! Making or opening a world behind a progress bar.

#[cfg_attr(not(target_family = "wasm"), path = "threaded.rs")]
#[cfg_attr(target_family = "wasm", path = "sliced.rs")]
mod worker;

use std::sync::Arc;

use tilestone::{DVec2, Frame, Result, vec2};

use self::worker::Worker;
use super::progress::Progress;
use super::session::{Job, Session};
use super::view::ui::{self, CENTER, Screen};
use super::view::{Art, draw_title_backdrop};

const BAR_SIZE: DVec2 = vec2(180.0, 5.0);
/// How far the top of the logo is above the middle of the bar.
const LOGO_RISE: f64 = 56.0;

pub struct Loading {
    progress: Arc<Progress>,
    worker: Worker,
}

impl Loading {
    pub fn start(job: Job) -> Self {
        let progress = Arc::new(Progress::default());
        let worker = Worker::start(job, progress.clone());
        Self { progress, worker }
    }

    pub fn is_finished(&self) -> bool {
        self.worker.is_finished()
    }

    /// Waits for the session.
    pub fn finish(self) -> Result<Session> {
        self.worker.finish()
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, art: &Art, screen: Screen) {
        self.worker.use_frame();
        draw_title_backdrop(frame, art, screen);
        frame.with_screen(screen.scale, |frame| {
            let bar = screen.centered(BAR_SIZE);
            art.draw_logo(frame, bar.center().map(f64::floor), LOGO_RISE);
            ui::bar(frame, bar, self.progress.get(), ui::GOLD);
            let below = bar.center() + vec2(0.0, 9.0);
            let caption = ui::text(art.font, "Laying the stones…", below, CENTER);
            ui::shadowed(frame, caption, ui::INK);
        });
    }
}
