//! How the menu looks.

use tilestone::{Frame, Rect, vec2};

use super::Menu;
use super::layout::{HEADER_HEIGHT, Layout, PADDING};
use super::pages::Page;
use crate::game::view::Art;
use crate::game::view::ui::{self, CENTER, LEFT, RIGHT, Screen};

/// The gap between a row's ends and its text.
const TEXT_INSET: f64 = 4.0;

impl Menu {
    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, screen: Screen) {
        let layout = self.layout(screen);
        let panel = layout.panel;
        frame.fill_rect(frame.visible(), ui::NIGHT.faded(0.55));
        self.draw_header(frame, art, panel);
        ui::panel(frame, panel);
        let shown = self.selection.shown(self.rows.len(), layout.rows);
        for (row, index) in shown.enumerate() {
            self.draw_row(frame, art, index, layout.row(row));
        }
        if layout.rows < self.rows.len() {
            self.draw_scroll_bar(frame, &layout);
        }
        if let Some(problem) = &self.problem {
            let below = vec2(panel.center().x, panel.bottom() + 8.0);
            ui::banner(frame, art.font, problem, below, ui::ALERT);
        }
    }

    fn draw_header(&self, frame: &mut Frame<'_>, art: &Art, panel: Rect) {
        let top_center = vec2(panel.center().x, panel.top());
        art.draw_logo(frame, top_center, HEADER_HEIGHT - 6.0);
        let position = top_center - vec2(0.0, 16.0);
        let title = ui::text(art.font, self.page.title(), position, CENTER);
        ui::shadowed(frame, title, ui::GOLD);
    }

    fn draw_row(&self, frame: &mut Frame<'_>, art: &Art, index: usize, area: Rect) {
        let row = &self.rows[index];
        let is_selected = index == self.selection.index;
        if is_selected {
            frame.fill_rect(area, ui::HIGHLIGHT);
        }
        let y = area.top() + 2.0;

        let label = if self.page == Page::Main {
            ui::text(art.font, &row.label, vec2(area.center().x, y), CENTER)
        } else {
            let left = vec2(area.left() + TEXT_INSET, y);
            ui::text(art.font, &row.label, left, LEFT)
        };
        let label_color = if is_selected { ui::GOLD } else { ui::INK };
        frame.draw_text(label.color(label_color));

        let right = vec2(area.right() - TEXT_INSET, y);
        let value = ui::text(art.font, &row.value, right, RIGHT);
        let value_color = if is_selected { ui::INK } else { ui::DIM };
        frame.draw_text(value.color(value_color));
    }

    fn draw_scroll_bar(&self, frame: &mut Frame<'_>, layout: &Layout) {
        let panel = layout.panel;
        let per_row = (panel.size.y - 2.0 * PADDING) / self.rows.len() as f64;
        let top = panel.top() + PADDING + self.selection.first_shown as f64 * per_row;
        let height = layout.rows as f64 * per_row;
        frame.fill_rect(Rect::new(panel.right() - 5.0, top, 2.0, height), ui::DIM);
    }
}
