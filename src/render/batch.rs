//! The quads of a frame, in runs that each need one draw call.

use std::ops::Range;

use crate::base::{Handle, Texture2D};
use crate::object::Filter;
use crate::platform::Quad;

/// From this many pixels on, a quad is worth a draw call of its own if that spares it work.
const LARGE_QUAD: f32 = 160.0 * 160.0;

/// What a quad's texels refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// A page of the atlas.
    Page(u32),
    /// A texture of its own, or a render target.
    Alone(Handle<Texture2D>),
    /// The cells of this layer cache.
    Tiles(u32),
    /// The copy of the picture that an effect reads.
    Scene,
    /// The light map.
    Light,
}

/// What quads must share to be drawn in one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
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

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub state: State,
    pub needs: Needs,
    pub quads: Range<usize>,
    order: Order,
    /// It is of large quads, and takes in no others that need more.
    is_large: bool,
}

impl Run {
    #[inline]
    fn accepts(&self, state: State, needs: Needs, is_large: bool) -> bool {
        self.state == state && (self.needs == needs || !(self.is_large || is_large))
    }

    #[inline]
    fn absorb(&mut self, count: usize, needs: Needs, is_large: bool) {
        self.quads.end += count;
        self.is_large |= is_large;
        self.needs.blending |= needs.blending;
        self.needs.tinting |= needs.tinting;
        self.needs.clamping |= needs.clamping;
    }
}

#[derive(Default)]
pub(super) struct Batch {
    pub quads: Vec<Quad>,
    pub runs: Vec<Run>,
    spare: Vec<Quad>,
}

impl Batch {
    #[inline]
    pub fn push(&mut self, quad: Quad, state: State, needs: Needs, order: Order) {
        let [[left, top], [right, bottom]] = [quad[0].position, quad[2].position];
        let is_large = ((right - left) * (bottom - top)).abs() >= LARGE_QUAD;
        match self.runs.last_mut() {
            Some(run) if run.order == order && run.accepts(state, needs, is_large) => {
                run.absorb(1, needs, is_large)
            }
            _ => self.runs.push(Run {
                state,
                needs,
                quads: self.quads.len()..self.quads.len() + 1,
                order,
                is_large,
            }),
        }
        self.quads.push(quad);
    }

    /// Puts the runs in drawing order, and joins neighbours that can share a call.
    pub fn arrange(&mut self) {
        if !self.runs.is_sorted_by(|a, b| a.order <= b.order) {
            // An unstable sort allocates nothing; the position in the batch keeps it stable all the same.
            self.runs.sort_unstable_by(|a, b| {
                (a.order.layer.cmp(&b.order.layer))
                    .then(a.order.y.total_cmp(&b.order.y))
                    .then(a.quads.start.cmp(&b.quads.start))
            });
            self.spare.clear();
            for run in &mut self.runs {
                let start = self.spare.len();
                self.spare.extend_from_slice(&self.quads[run.quads.clone()]);
                run.quads = start..self.spare.len();
            }
            std::mem::swap(&mut self.quads, &mut self.spare);
        }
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
