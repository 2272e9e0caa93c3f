//! Making or opening a world on another thread, behind a progress bar.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tilestone::{DVec2, Error, Frame, Result, vec2};

use super::generate::Progress;
use super::session::{Job, Session};
use super::view::ui::{self, CENTER, Screen};
use super::view::{Art, draw_title_backdrop};

const BAR_SIZE: DVec2 = vec2(180.0, 5.0);
/// How far the top of the logo is above the middle of the bar.
const LOGO_RISE: f64 = 56.0;

pub struct Loading {
    progress: Arc<Progress>,
    worker: JoinHandle<Result<Session>>,
}

impl Loading {
    pub fn start(job: Job) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        let worker = thread::spawn(move || job(&shared));
        Self { progress, worker }
    }

    pub fn is_finished(&self) -> bool {
        self.worker.is_finished()
    }

    /// Waits for the session.
    pub fn finish(self) -> Result<Session> {
        match self.worker.join() {
            Ok(session) => session,
            Err(_panic) => Err(Error::new("the world could not be made")),
        }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, screen: Screen) {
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
