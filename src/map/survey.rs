//! A character's commonest moves: through the air, and along a level floor.
//!
//! One look at the few cells that the move covers replaces several sweeps, and gives exactly what
//! they would. Anything else that is met hands the move back to them.

use super::covered_cells::CoveredCells;
use super::grid::{Chunk, chunk_of};
use super::palette::{IRREGULAR, ONE_WAY, PASSABLE, Palette, SOLID};
use super::{Layer, LayerCollision, MapObstacles};
use crate::base::{DVec2, IVec2, Rect, vec2};
use crate::physics::{Extent, ON_FACE, greater, lesser, start_flush_before};

/// An overlap of more than this is no matter of rounding.
const CLEARLY: f64 = 4.0 * ON_FACE;

/// A move that needs no sweep, with where it ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlainMove {
    /// It meets nothing.
    Free(DVec2),
    /// It starts and ends on one level floor, and meets nothing else.
    OnFloor(DVec2),
}

/// The classes of the blocks in some cells, or-ed together.
#[derive(Clone, Copy, Default)]
struct Survey {
    /// Of at least the rows above the last.
    upper: u8,
    /// Of the last row.
    lower: u8,
    /// Of the last row's first cell, and of its last.
    lower_ends: [u8; 2],
}

impl Survey {
    fn of(CoveredCells { first, last }: CoveredCells, class_at: impl Fn(IVec2) -> u8) -> Self {
        let mut survey = Self {
            lower_ends: [class_at(vec2(first.x, last.y)), class_at(last)],
            ..Self::default()
        };
        for x in first.x..last.x + 1 {
            for y in first.y..last.y {
                survey.upper |= class_at(vec2(x, y));
            }
            survey.lower |= class_at(vec2(x, last.y));
        }
        survey
    }

    /// The same with no loop, for at most two columns and three rows of one chunk. That is all that
    /// most bodies cover.
    #[inline(always)]
    fn of_few(
        CoveredCells { first, last }: CoveredCells,
        chunk: &Chunk,
        palette: &Palette,
    ) -> Self {
        let rows = [first.y, first.y.max(last.y - 1), last.y];
        let [top, middle, bottom] = chunk.blocks.crossings([first.x, last.x], rows);
        let classes_of =
            |[left, right]: [u16; 2]| [palette.class_of(left), palette.class_of(right)];
        let either = |[left, right]: [u8; 2]| left | right;
        let lower_ends = classes_of(bottom);
        Self {
            upper: either(classes_of(top)) | either(classes_of(middle)),
            lower: either(lower_ends),
            lower_ends,
        }
    }

    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.upper |= other.upper;
        self.lower |= other.lower;
        self.lower_ends[0] |= other.lower_ends[0];
        self.lower_ends[1] |= other.lower_ends[1];
    }

    /// Whether it holds nothing, or only one-way platforms.
    #[inline(always)]
    fn is_open(self) -> bool {
        (self.upper | self.lower) & !ONE_WAY == PASSABLE
    }
}

impl MapObstacles<'_> {
    /// True only if `rect` overlaps nothing solid, though not whenever that is so.
    #[inline(always)]
    pub(super) fn is_plainly_free(&self, rect: Rect) -> bool {
        let surveyed = self.survey(rect, DVec2::zeros());
        surveyed.is_some_and(|(_, survey)| survey.is_open())
    }

    /// What becomes of `rect` when it moves by `shift`, if that is plain to see.
    #[inline(always)]
    pub fn plain_move(&self, rect: Rect, shift: DVec2, drop_through: bool) -> Option<PlainMove> {
        let (covered, survey) = self.survey(rect, shift)?;
        let tile_size = self.map.tile_size();
        let floor = f64::from(covered.last.y) * tile_size.y;
        let feet = rect.bottom();
        let passes_platforms = drop_through || shift.y <= 0.0 || feet > floor + CLEARLY;
        if passes_platforms {
            return survey
                .is_open()
                .then_some(PlainMove::Free(rect.position + shift));
        }
        // A platform in an upper row is passed only by feet that are already below its top.
        let passes_upper_platforms = feet > floor - tile_size.y + CLEARLY;
        let passable_above = if passes_upper_platforms {
            ONE_WAY
        } else {
            PASSABLE
        };
        if survey.upper & !passable_above != PASSABLE || survey.lower & IRREGULAR != PASSABLE {
            return None;
        }
        if survey.lower == PASSABLE {
            return Some(PlainMove::Free(rect.position + shift));
        }

        let top = start_flush_before(floor, rect.size.y);
        let presses_on_floor = feet == floor && rect.top() == top && shift.y > CLEARLY;
        // A filter may pass the floor. It never makes a free move any less free.
        if !presses_on_floor || self.filter.is_some() {
            return None;
        }
        let end = vec2(rect.left() + shift.x, top);
        let is_held = self.holds(covered, survey, [rect.left(), end.x], rect.size.x);
        is_held.then_some(PlainMove::OnFloor(end))
    }

    /// Whether one cell of the last row is under a body of this width at both of its `lefts`.
    #[inline(always)]
    fn holds(&self, covered: CoveredCells, survey: Survey, lefts: [f64; 2], width: f64) -> bool {
        let [start, end] = lefts;
        let least = lesser(start, end);
        let most = greater(start, end);
        let tile_width = self.map.tile_size().x;
        let is_support = |column: i32, class: u8| {
            let cell_left = f64::from(column) * tile_width;
            let is_under =
                (cell_left + tile_width > most + CLEARLY) & (cell_left < least + width - CLEARLY);
            is_under & (class & (SOLID | ONE_WAY) != PASSABLE)
        };
        let [first_class, last_class] = survey.lower_ends;
        is_support(covered.first.x, first_class) | is_support(covered.last.x, last_class)
    }

    /// `None` unless all that can block the move is tiles, each within its own cell.
    #[inline(always)]
    fn survey(&self, rect: Rect, shift: DVec2) -> Option<(CoveredCells, Survey)> {
        let map = self.map;
        let covered = CoveredCells::of_move(rect, shift, &map.palette)?;
        if !map.palette.is_plain || !covered.are_within(map.bounds) {
            return None;
        }
        if self.has_others()
            && self.has_others_in(Extent::from(rect).swept(shift, 0.0, 1.0).grown(CLEARLY))
        {
            return None;
        }
        let mut survey = Survey::default();
        for layer in map.colliding_layers() {
            survey.add(self.survey_layer(layer, covered)?);
        }
        Some((covered, survey))
    }

    /// Inlined in the loop over layers, its arithmetic would be hoisted out and spilt to memory.
    #[inline(never)]
    fn survey_layer(&self, layer: &Layer, covered: CoveredCells) -> Option<Survey> {
        if layer.offset != DVec2::zeros() {
            return None;
        }
        let span = covered.last - covered.first;
        let are_few = span.x < 2 && span.y < 3 && !covered.spans_chunks();
        if !are_few || layer.collision != LayerCollision::Blocks {
            return Some(self.survey_cell_by_cell(layer, covered));
        }
        let Some(chunk) = layer.grid.chunk(chunk_of(covered.first)) else {
            return Some(Survey::default());
        };
        Some(Survey::of_few(covered, chunk, &self.map.palette))
    }

    #[inline(never)]
    fn survey_cell_by_cell(&self, layer: &Layer, covered: CoveredCells) -> Survey {
        Survey::of(covered, |cell| {
            let tile = layer.get(cell);
            match layer.collision {
                LayerCollision::All(_) if !tile.is_empty() => IRREGULAR,
                _ => self.map.palette.class_of(tile.block.0),
            }
        })
    }
}
