//! The quads of a frame, in runs that each need one draw call.

use std::cmp::Ordering;
use std::mem;
use std::ops::Range;

use crate::base::{DVec2, Handle, Texture2D};
use crate::object::Filter;
use crate::platform::{Quad, Vertex};

/// From this many pixels on, a quad is worth a draw call of its own if that spares it work.
const LARGE_QUAD: f32 = 160.0 * 160.0;
/// The tint that leaves every colour as it is.
pub(super) const NO_TINT: [u8; 4] = [255; 4];

/// What a quad's texels refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// A page of the atlas.
    Page(u32),
    /// A texture of its own, or a render target.
    Standalone(Handle<Texture2D>),
    /// The cells of this layer cache.
    Tiles(u32),
    /// The copy of the picture that an effect reads.
    Scene,
    /// The light map.
    Light,
}

/// What quads must share to be drawn in one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DrawState {
    pub source: Source,
    pub filter: Filter,
    /// An index into the frame's materials.
    pub material: u32,
}

/// Work that a run may skip unless one of its quads needs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Needs {
    pub blending: bool,
    pub tinting: bool,
    pub clamping: bool,
}

impl Needs {
    #[inline]
    fn union(self, other: Self) -> Self {
        Self {
            blending: self.blending || other.blending,
            tinting: self.tinting || other.tinting,
            clamping: self.clamping || other.clamping,
        }
    }
}

/// Where a quad comes in the drawing order; equals keep the order in which they were given.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Order {
    pub layer: i32,
    /// Minus infinity unless it is sorted by y. Never NaN.
    pub y: f64,
}

impl Order {
    #[inline]
    pub fn on_layer(layer: i32) -> Self {
        Self {
            layer,
            y: f64::NEG_INFINITY,
        }
    }
}

/// Neighbouring quads that one call can draw.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub state: DrawState,
    pub needs: Needs,
    pub quads: Range<usize>,
    order: Order,
    /// It holds a large quad, and so takes in only quads with the same needs.
    is_large: bool,
}

impl Run {
    #[inline]
    fn accepts(&self, state: DrawState, needs: Needs, is_large: bool) -> bool {
        let may_mix_needs = !self.is_large && !is_large;
        self.state == state && (self.needs == needs || may_mix_needs)
    }

    #[inline]
    fn absorb(&mut self, count: usize, needs: Needs, is_large: bool) {
        self.quads.end += count;
        self.is_large = self.is_large || is_large;
        self.needs = self.needs.union(needs);
    }

    /// An unstable sort allocates nothing; the position in the batch keeps it stable all the same.
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        let by_layer = self.order.layer.cmp(&other.order.layer);
        let by_y = self.order.y.total_cmp(&other.order.y);
        let by_position = self.quads.start.cmp(&other.quads.start);
        by_layer.then(by_y).then(by_position)
    }
}

#[derive(Default)]
pub(super) struct Batch {
    pub quads: Vec<Quad>,
    pub runs: Vec<Run>,
    /// Room to put the quads in order.
    spare: Vec<Quad>,
}

impl Batch {
    #[inline]
    pub fn push(&mut self, quad: Quad, state: DrawState, needs: Needs, order: Order) {
        let is_large = is_large(&quad);
        if let Some(run) = self.runs.last_mut()
            && run.order == order
            && run.accepts(state, needs, is_large)
        {
            run.absorb(1, needs, is_large);
        } else {
            let start = self.quads.len();
            self.runs.push(Run {
                state,
                needs,
                quads: start..start + 1,
                order,
                is_large,
            });
        }
        self.quads.push(quad);
    }

    /// Puts the runs in drawing order, and joins neighbours that can share a call.
    pub fn arrange(&mut self) {
        if !self.runs.is_sorted_by(|a, b| a.order <= b.order) {
            self.sort();
        }
        self.join_runs();
    }

    fn sort(&mut self) {
        self.runs.sort_unstable_by(Run::compare);
        self.spare.clear();
        for run in &mut self.runs {
            let start = self.spare.len();
            self.spare.extend_from_slice(&self.quads[run.quads.clone()]);
            run.quads = start..self.spare.len();
        }
        mem::swap(&mut self.quads, &mut self.spare);
    }

    fn join_runs(&mut self) {
        self.runs.dedup_by(|next, run| {
            let joins = run.accepts(next.state, next.needs, next.is_large);
            if joins {
                run.absorb(next.quads.len(), next.needs, next.is_large);
            }
            joins
        });
    }

    pub fn clear(&mut self) {
        self.quads.clear();
        self.runs.clear();
    }
}

#[inline]
fn is_large(quad: &Quad) -> bool {
    let [left, top] = quad[0].position;
    let [right, bottom] = quad[2].position;
    let area = (right - left) * (bottom - top);
    area.abs() >= LARGE_QUAD
}

/// A vertex for a quad that has no bounds to clamp its samples to.
#[inline]
pub(super) fn unclamped_vertex(position: DVec2, texel: DVec2, tint: [u8; 4]) -> Vertex {
    Vertex {
        position: position.cast().into(),
        texel: texel.cast().into(),
        tint,
        source: [0; 4],
    }
}
