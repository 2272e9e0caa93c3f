//! Where the menu's panel and its rows lie on the screen.

use tilestone::{DVec2, Rect, vec2};

use super::pages::Page;
use crate::game::view::ui::Screen;

pub(super) const PADDING: f64 = 8.0;
/// Room above the rows for the logo and the title.
pub(super) const HEADER_HEIGHT: f64 = 64.0;
const ROW_HEIGHT: f64 = 13.0;
const MAIN_PAGE_WIDTH: f64 = 130.0;
const OTHER_PAGE_WIDTH: f64 = 250.0;

pub(super) struct Layout {
    pub panel: Rect,
    /// How many rows are shown at once.
    pub rows: usize,
}

impl Layout {
    pub fn new(screen: Screen, page: Page, row_count: usize) -> Self {
        let room = screen.size.y - HEADER_HEIGHT - 4.0 * PADDING;
        let rows_that_fit = (room / ROW_HEIGHT) as usize;
        let rows = rows_that_fit.max(1).min(row_count);
        let width = match page {
            Page::Main => MAIN_PAGE_WIDTH,
            _ => OTHER_PAGE_WIDTH,
        };
        let height = rows as f64 * ROW_HEIGHT + 2.0 * PADDING;
        let centered = screen.centered(vec2(width, height));
        let panel = centered.shifted(vec2(0.0, HEADER_HEIGHT / 2.0 - PADDING));
        Self { panel, rows }
    }

    /// The area of a row, counted from the first that is shown.
    pub fn row(&self, row: usize) -> Rect {
        let inside = self.panel.grown(-PADDING);
        let top = inside.top() + row as f64 * ROW_HEIGHT;
        Rect::new(inside.left(), top, inside.size.x, ROW_HEIGHT)
    }

    pub fn row_at(&self, point: DVec2) -> Option<usize> {
        (0..self.rows).find(|&row| self.row(row).contains(point))
    }
}
