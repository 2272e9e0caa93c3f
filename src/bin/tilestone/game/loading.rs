//! Making or opening a world on another thread, behind a progress bar.

use std::sync::Arc;
use std::thread::JoinHandle;

use super::generate::Progress;
use super::session::{Job, Session};
use super::view::ui::{self, CENTER, Screen};
use super::view::{Art, draw_title_backdrop};
use tilestone::{Error, Frame, Result, Sprite, vec2};

pub struct Loading {
    progress: Arc<Progress>,
    worker: JoinHandle<Result<Session>>,
}

impl Loading {
    pub fn start(job: Job) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        Self {
            progress,
            worker: std::thread::spawn(move || job(&shared)),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.worker.is_finished()
    }

    /// Waits for the session.
    pub fn finish(self) -> Result<Session> {
        self.worker
            .join()
            .unwrap_or_else(|_| Err(Error::new("the world could not be made")))
    }

    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, screen: Screen) {
        draw_title_backdrop(frame, art, screen);
        frame.with_screen(screen.scale, |frame| {
            let bar = screen.centered(vec2(180.0, 5.0));
            frame.draw_sprite(
                Sprite::new(art.logo, bar.center().map(f64::floor))
                    .size(vec2(200.0, 36.0))
                    .origin(vec2(100.0, 56.0)),
            );
            ui::bar(frame, bar, self.progress.get(), ui::GOLD);
            ui::write(
                frame,
                ui::text(
                    art.font,
                    "Laying the stones…",
                    bar.center() + vec2(0.0, 9.0),
                    CENTER,
                ),
                ui::INK,
            );
        });
    }
}
