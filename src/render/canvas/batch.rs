//! The quads of a frame, in runs that each need one draw call.

use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use crate::object::Filter;
use crate::platform::{Quad, Texture};

/// From this many pixels on, quads are worth a draw call of their own if that spares them work.
const LARGE_AREA: f32 = 160.0 * 160.0;

/// Which of the engine's fragment shaders colours a quad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) enum Shading {
    Sprite,
    Effect,
    /// With an index into the frame's lookups.
    Tiles(u32),
    /// As a sprite, with an index into the frame's meshes.
    Triangles(u32),
}

/// What quads must share, besides their texture, to be drawn in one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) struct Style {
    pub shading: Shading,
    pub filter: Filter,
    /// An index into the frame's materials.
    pub material: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) enum Tinting {
    /// Every corner has this premultiplied tint.
    Even([u8; 4]),
    Varied,
}

impl Tinting {
    #[inline]
    pub fn of([top, bottom]: [[u8; 4]; 2]) -> Self {
        Self::Even(top).union(Self::Even(bottom))
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        if self == other { self } else { Self::Varied }
    }
}

/// Work that a run may skip unless one of its quads needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) struct Needs {
    pub blending: bool,
    pub tinting: Tinting,
    pub clamping: bool,
}

impl Needs {
    pub const ALL: Self = Self {
        blending: true,
        tinting: Tinting::Varied,
        clamping: true,
    };

    /// For quads of one tint that cannot sample beyond their pictures.
    pub fn unclamped(blending: bool, tint: [u8; 4]) -> Self {
        Self {
            blending,
            tinting: Tinting::Even(tint),
            clamping: false,
        }
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        Self {
            blending: self.blending || other.blending,
            tinting: self.tinting.union(other.tinting),
            clamping: self.clamping || other.clamping,
        }
    }
}

/// Where a quad comes in the drawing order; equals keep the order in which they were given.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(in crate::render) struct Order {
    pub layer: i32,
    /// Minus infinity unless it is sorted by y. Never NaN.
    pub y: f64,
}

impl Order {
    pub const UNSORTED: Self = Self {
        layer: 0,
        y: f64::NEG_INFINITY,
    };

    #[inline]
    pub fn at_y(self, y: f64) -> Self {
        // `max` turns NaN into a number, and adding zero turns -0.0 into 0.0.
        let y = y.max(f64::MIN) + 0.0;
        Self { y, ..self }
    }
}

/// How some quads are drawn.
#[derive(Clone, Copy)]
pub(super) struct Brush<'a> {
    pub texture: &'a Rc<Texture>,
    pub style: Style,
    pub needs: Needs,
    pub order: Order,
}

/// Neighbouring quads that one call can draw.
pub(in crate::render) struct Run {
    pub texture: Rc<Texture>,
    pub style: Style,
    pub needs: Needs,
    pub quads: Range<usize>,
    order: Order,
    /// The pixels that its quads cover, where that matters.
    area: f32,
}

impl Run {
    fn new(brush: Brush<'_>, quads: Range<usize>, area: f32) -> Self {
        Self {
            texture: brush.texture.clone(),
            style: brush.style,
            needs: brush.needs,
            quads,
            order: brush.order,
            area,
        }
    }

    fn brush(&self) -> Brush<'_> {
        Brush {
            texture: &self.texture,
            style: self.style,
            needs: self.needs,
            order: self.order,
        }
    }

    /// Takes in the next `count` quads, unless they need another call or are worth one.
    #[inline(always)]
    fn absorb(&mut self, brush: Brush<'_>, count: usize, area: f32) -> bool {
        if !Rc::ptr_eq(&self.texture, brush.texture) || self.style != brush.style {
            return false;
        }
        if self.needs != brush.needs {
            let needs = self.needs.union(brush.needs);
            let slows_these = self.area >= LARGE_AREA && needs != self.needs;
            let slows_those = area >= LARGE_AREA && needs != brush.needs;
            if slows_these || slows_those {
                return false;
            }
            self.needs = needs;
        }
        self.quads.end += count;
        self.area += area;
        true
    }

    /// An unstable sort allocates nothing; the position in the batch keeps it stable all the same.
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        let by_layer = self.order.layer.cmp(&other.order.layer);
        let by_y = || self.order.y.total_cmp(&other.order.y);
        let by_position = || self.quads.start.cmp(&other.quads.start);
        by_layer.then_with(by_y).then_with(by_position)
    }
}

#[derive(Default)]
pub(in crate::render) struct Batch {
    pub quads: Vec<Quad>,
    /// In drawing order.
    pub runs: Vec<Run>,
    /// The runs since the last [`close`](Self::close), in the order that they were given.
    open: Vec<Run>,
    /// Room to put the quads in order.
    spare: Vec<Quad>,
}

impl Batch {
    #[inline(always)]
    pub(super) fn push(&mut self, brush: Brush<'_>, quad: Quad, area: f32) {
        self.quads.push(quad);
        if let Some(run) = self.open.last_mut()
            && run.order == brush.order
            && run.absorb(brush, 1, area)
        {
            return;
        }
        let end = self.quads.len();
        self.open.push(Run::new(brush, end - 1..end, area));
    }

    pub(super) fn push_large(&mut self, brush: Brush<'_>, add_quads: impl FnOnce(&mut Vec<Quad>)) {
        let start = self.quads.len();
        add_quads(&mut self.quads);
        let quads = start..self.quads.len();
        if !quads.is_empty() {
            self.open.push(Run::new(brush, quads, LARGE_AREA));
        }
    }

    /// Puts the open runs in drawing order, and joins neighbours that can share a call. Gives
    /// their indices among the [`runs`](Self::runs), if there are any.
    pub(super) fn close(&mut self) -> Option<Range<usize>> {
        let first_quad = self.open.first()?.quads.start;
        if !self.open.is_sorted_by(|a, b| a.order <= b.order) {
            self.sort(first_quad);
        }
        self.open
            .dedup_by(|next, run| run.absorb(next.brush(), next.quads.len(), next.area));
        let first_run = self.runs.len();
        self.runs.append(&mut self.open);
        Some(first_run..self.runs.len())
    }

    fn sort(&mut self, first_quad: usize) {
        self.open.sort_unstable_by(Run::compare);
        self.spare.clear();
        for run in &mut self.open {
            let start = first_quad + self.spare.len();
            self.spare.extend_from_slice(&self.quads[run.quads.clone()]);
            run.quads = start..start + run.quads.len();
        }
        self.quads[first_quad..].copy_from_slice(&self.spare);
    }

    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.runs.clear();
        self.open.clear();
    }
}
