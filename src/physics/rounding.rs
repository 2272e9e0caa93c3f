//! Rounding coordinates to the broad phase's 16-bit steps. Both ways of doing so keep order.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::{Random, Rect};

/// How many boxes are looked at to choose the rounding and the strips.
pub(super) const SAMPLES: usize = 256;
/// The highest rounded coordinate, counted from 0. The one above it ends a strip.
pub(super) const LAST_STEP: f64 = 65_534.0;
/// Steps count from 0, and a rounded coordinate from `i16::MIN`, since the vector comparisons are
/// signed.
const STEP_OF_ZERO: u16 = 0x8000;
/// One value in this many, at the end of a sorted sample, is taken for a stray.
const STRAYS_ONE_IN: usize = 64;
/// Lengths are kept between these, so that dividing by one gives a finite number above zero.
const MIN_LENGTH: f64 = 1e-6;
const MAX_LENGTH: f64 = 1e300;
/// The least length of a [`RankedAxis`]'s cells, in boxes of the median size.
const CELL_LENGTH: f64 = 32.0;

/// Something for each edge of a box.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edges<T> {
    pub left: T,
    pub top: T,
    pub right: T,
    pub bottom: T,
}

impl<T> Edges<T> {
    #[inline(always)]
    pub fn map<'a, U>(&'a self, convert: impl Fn(&'a T) -> U) -> Edges<U> {
        Edges {
            left: convert(&self.left),
            top: convert(&self.top),
            right: convert(&self.right),
            bottom: convert(&self.bottom),
        }
    }
}

/// A box in rounded coordinates.
pub(super) type Bounds = Edges<i16>;
pub(super) type Sample = SmallVec<[Rect; SAMPLES]>;

/// A rounded coordinate, counted from 0.
#[inline]
pub(super) fn step_of(coordinate: i16) -> usize {
    usize::from(coordinate.cast_unsigned() ^ STEP_OF_ZERO)
}

/// The reverse of [`step_of`].
#[inline]
pub(super) fn coordinate_of(step: i32) -> i16 {
    (step - i32::from(STEP_OF_ZERO)) as i16
}

/// Some of the valid boxes, from all through the list.
pub(super) fn sample(rects: &[Rect]) -> Sample {
    let stride = rects.len().div_ceil(SAMPLES).max(1);
    rects
        .iter()
        .step_by(stride)
        .copied()
        .filter(Rect::is_valid)
        .collect()
}

/// A way to lay the steps along one axis.
pub(super) trait Axis {
    /// How many steps lie before each end of a span.
    fn steps_to(&self, start: f64, end: f64) -> [f64; 2];
}

#[inline]
pub(super) fn round([x, y]: &[impl Axis; 2], rect: Rect) -> Bounds {
    let [left, right] = x.steps_to(rect.left(), rect.right());
    let [top, bottom] = y.steps_to(rect.top(), rect.bottom());
    let whole = |steps: f64| coordinate_of(steps.clamp(0.0, LAST_STEP) as i32);
    Bounds {
        left: whole(left),
        top: whole(top),
        right: whole(right),
        bottom: whole(bottom),
    }
}

/// Steps of one length, over where most boxes are. Strays share the first and the last.
#[derive(Clone, Debug, Default)]
pub(super) struct EvenAxis {
    origin: f64,
    /// The length of all the steps together.
    pub span: f64,
    steps_a_pixel: f64,
}

impl EvenAxis {
    pub fn fit(sample: &[Rect], axis: usize) -> Self {
        let mut starts: SmallVec<[f64; SAMPLES]> =
            sample.iter().map(|rect| rect.position[axis]).collect();
        starts.sort_unstable_by(f64::total_cmp);
        let strays = starts.len() / STRAYS_ONE_IN;
        let kept = &starts[strays..starts.len() - strays];
        let low = kept.first().copied().unwrap_or(0.0);
        let high = kept.last().copied().unwrap_or(0.0);
        // The steps reach a quarter further on each side, which is a sixth of them all.
        let span = ((high - low) * 1.5).clamp(MIN_LENGTH, MAX_LENGTH);
        Self {
            origin: low - span / 6.0,
            span,
            steps_a_pixel: LAST_STEP / span,
        }
    }
}

impl Axis for EvenAxis {
    #[inline]
    fn steps_to(&self, start: f64, end: f64) -> [f64; 2] {
        [
            (start - self.origin) * self.steps_a_pixel,
            (end - self.origin) * self.steps_a_pixel,
        ]
    }
}

/// Steps that follow the boxes. The axis is cut into cells, and each gets steps by the number of
/// boxes that start in it, so the space between clusters takes none. Rounding costs a look-up.
#[derive(Clone, Debug, Default)]
pub(super) struct RankedAxis {
    cells_a_pixel: f64,
    steps_a_box: f64,
    /// The cells in which a box starts.
    cells: FxHashMap<i64, Tally>,
    /// The same cells in order, each with the number of boxes that start in it or before it.
    totals: Vec<(i64, u32)>,
}

/// How many boxes start before a cell, and in it.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    before: u32,
    within: u32,
}

impl RankedAxis {
    pub fn fit(&mut self, rects: &[Rect], axis: usize) {
        self.cells_a_pixel = cell_length(rects, axis)
            .clamp(MIN_LENGTH, MAX_LENGTH)
            .recip();
        self.count_boxes(rects, axis);
        let boxes = self.sum_counts();
        self.steps_a_box = LAST_STEP / f64::from(boxes.max(1));
    }

    /// Counts the boxes that start in each cell.
    fn count_boxes(&mut self, rects: &[Rect], axis: usize) {
        self.cells.clear();
        for rect in rects.iter().filter(|rect| rect.is_valid()) {
            let cell = floor(rect.position[axis] * self.cells_a_pixel);
            self.cells.entry(cell).or_default().within += 1;
        }
    }

    /// Works out how many boxes start before each cell, and gives the number in all.
    fn sum_counts(&mut self) -> u32 {
        self.totals.clear();
        self.totals.extend(self.cells.keys().map(|&cell| (cell, 0)));
        self.totals.sort_unstable_by_key(|&(cell, _)| cell);
        let mut boxes = 0;
        for (cell, total) in &mut self.totals {
            let tally = self.cells.entry(*cell).or_default();
            tally.before = boxes;
            boxes += tally.within;
            *total = boxes;
        }
        boxes
    }

    #[inline]
    fn tally(&self, cell: i64) -> Tally {
        match self.cells.get(&cell) {
            Some(&tally) => tally,
            None => self.tally_of_empty(cell),
        }
    }

    #[cold]
    fn tally_of_empty(&self, cell: i64) -> Tally {
        let earlier_cells = self.totals.partition_point(|&(other, _)| other < cell);
        let before = match self.totals[..earlier_cells].last() {
            Some(&(_, total)) => total,
            None => 0,
        };
        Tally { before, within: 0 }
    }
}

impl Axis for RankedAxis {
    #[inline]
    fn steps_to(&self, start: f64, end: f64) -> [f64; 2] {
        let steps = |at: f64, cell: i64, tally: Tally| {
            let share = (at - cell as f64).clamp(0.0, 1.0);
            (f64::from(tally.before) + share * f64::from(tally.within)) * self.steps_a_box
        };
        let start = start * self.cells_a_pixel;
        let end = end * self.cells_a_pixel;
        let first = floor(start);
        let last = floor(end);
        let first_tally = self.tally(first);
        let last_tally = if last == first {
            first_tally
        } else {
            self.tally(last)
        };
        [
            steps(start, first, first_tally),
            steps(end, last, last_tally),
        ]
    }
}

/// Some boxes long. Where even the thickest parts of the spread are sparse it is longer, so that
/// the cells stay few.
fn cell_length(rects: &[Rect], axis: usize) -> f64 {
    let mut sizes: SmallVec<[f64; SAMPLES]> = SmallVec::new();
    let mut starts: SmallVec<[f64; SAMPLES]> = SmallVec::new();
    // A stride could miss all of one kind of box, where kinds take turns in the list.
    let mut random = Random::new(0);
    let part_length = rects.len().div_ceil(SAMPLES).max(1);
    for part in rects.chunks(part_length) {
        let pick = random.bits() % part.len() as u64;
        let rect = part[pick as usize];
        if rect.is_valid() {
            starts.push(rect.position[axis]);
            if rect.size[axis] > 0.0 {
                sizes.push(rect.size[axis]);
            }
        }
    }
    sizes.sort_unstable_by(f64::total_cmp);
    let median_size = sizes.get(sizes.len() / 2).copied().unwrap_or(1.0);

    starts.sort_unstable_by(f64::total_cmp);
    let mut gaps: SmallVec<[f64; SAMPLES]> =
        starts.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_unstable_by(f64::total_cmp);
    let narrow_gap = gaps.get(gaps.len() / STRAYS_ONE_IN).copied().unwrap_or(0.0);
    (median_size * CELL_LENGTH).max(narrow_gap)
}

/// Quicker than `f64::floor`, which is a call on processors without SSE 4.
#[inline]
fn floor(value: f64) -> i64 {
    let whole = value as i64;
    if whole as f64 > value {
        whole.saturating_sub(1)
    } else {
        whole
    }
}
