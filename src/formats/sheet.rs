//! Cutting a picture into a grid of frames.

use crate::base::{DVec2, Rect, vec2};

/// A frame that is drawn this many times wider or taller than its own shape was probably cut
/// wrongly.
const SUSPECT_STRETCH: f64 = 2.0;
/// With no drawn size to go by, so was one that is this many times longer than it is wide.
const SUSPECT_SLIVER: f64 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct SheetGrid {
    pub columns: u32,
    pub rows: u32,
    /// Pixels around the whole grid.
    pub margin: u32,
    /// Pixels between two frames.
    pub spacing: u32,
}

impl SheetGrid {
    pub fn new(columns: u32, rows: u32) -> Self {
        Self {
            columns,
            rows,
            margin: 0,
            spacing: 0,
        }
    }

    pub fn frame_count(&self) -> u64 {
        u64::from(self.columns) * u64::from(self.rows)
    }

    /// The area of frame `index`, in reading order, in a picture of size `sheet`.
    pub fn cell(&self, sheet: DVec2, index: u32) -> Rect {
        let size = self.cell_size(sheet);
        let place = vec2(
            f64::from(index % self.columns),
            f64::from(index / self.columns),
        );
        let step = size.add_scalar(self.spacing.into());
        Rect {
            position: place.component_mul(&step).add_scalar(self.margin.into()),
            size,
        }
    }

    /// Why this grid is wrong for the picture called `name`, whose frames may have a size that they
    /// are `drawn` at.
    pub fn misfit(&self, name: &str, sheet: DVec2, drawn: Option<DVec2>) -> Option<String> {
        if self.frame_count() == 0 {
            return None;
        }
        let cell = self.cell_size(sheet);
        let start = format!(
            "{name} is {}, which a grid of {} by {}",
            size_text(sheet),
            self.columns,
            self.rows
        );
        let advice = match drawn {
            Some(drawn) => format!(
                "frames of {} need a picture of {}",
                size_text(drawn),
                size_text(self.sheet_size(drawn))
            ),
            None => "check the number of frames, and any gaps between them".to_owned(),
        };
        if self.sheet_size(cell) != sheet {
            return Some(format!("{start} does not divide evenly: {advice}"));
        }
        let is_misshapen = match drawn {
            Some(drawn) => elongation(drawn.component_div(&cell)) >= SUSPECT_STRETCH,
            None => elongation(cell) >= SUSPECT_SLIVER,
        };
        if is_misshapen && self.frame_count() > 1 {
            return Some(format!(
                "{start} cuts into frames of {}: {advice}",
                size_text(cell)
            ));
        }
        None
    }

    fn counts(&self) -> DVec2 {
        vec2(f64::from(self.columns), f64::from(self.rows))
    }

    /// The width and the height that belong to no frame.
    fn gaps(&self) -> DVec2 {
        self.counts()
            .map(|count| 2.0 * f64::from(self.margin) + (count - 1.0) * f64::from(self.spacing))
    }

    fn cell_size(&self, sheet: DVec2) -> DVec2 {
        (sheet - self.gaps())
            .component_div(&self.counts())
            .map(|side| side.floor().max(1.0))
    }

    fn sheet_size(&self, cell: DVec2) -> DVec2 {
        cell.component_mul(&self.counts()) + self.gaps()
    }
}

/// The longer side over the shorter.
fn elongation(size: DVec2) -> f64 {
    size.max() / size.min()
}

fn size_text(size: DVec2) -> String {
    format!("{}x{}", size.x, size.y)
}
