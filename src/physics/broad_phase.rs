//! Sweep and prune in horizontal strips.
//!
//! The world is cut into strips a few bodies high. Each strip lists the bodies that reach into it,
//! sorted by their left edge, so a body meets only those that start before it ends. Unlike a grid,
//! this has no cell width to suit, so mixed sizes and clusters cost little more than an even
//! spread.

use wide::i16x8;

use super::math::finite_or_zero;
use super::rounding::Bounds;
use super::strips::{LANES, Strip, Strips};
use super::{Extent, Hit, Shape, is_colliding_aabb};
use crate::base::{DVec2, Rect};

/// A box in a [`BroadPhase`], with the layers that it is on and that it collides with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    rect: Rect,
    layers: u32,
    collides_with: u32,
}

impl Body {
    /// A body on layer bit 1 that collides with every layer.
    pub fn new(rect: Rect) -> Self {
        Self {
            rect,
            layers: 1,
            collides_with: u32::MAX,
        }
    }

    /// The layers that it is on, as bits.
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The layers that it collides with, as bits. A pair is reported only if both bodies agree.
    #[must_use]
    pub fn collides_with(self, collides_with: u32) -> Self {
        Self {
            collides_with,
            ..self
        }
    }
}

impl From<Rect> for Body {
    fn from(rect: Rect) -> Self {
        Self::new(rect)
    }
}

/// The layers that a body is on, and those that it collides with.
#[derive(Clone, Copy, Debug)]
struct Filter {
    layers: u32,
    collides_with: u32,
}

/// Finds which of many boxes overlap. Bodies are known by their index in the last
/// [`rebuild`](Self::rebuild), and the same bodies always give results in the same order.
///
/// ```
/// use tilestone::{Rect, physics::BroadPhase};
///
/// let mut broad = BroadPhase::new();
/// broad.rebuild([0.0, 50.0, 55.0].map(|x| Rect::new(x, 0.0, 10.0, 10.0)));
/// let mut pairs = Vec::new();
/// broad.pairs(|a, b| pairs.push((a, b)));
/// assert_eq!(pairs, [(1, 2)]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct BroadPhase {
    rects: Vec<Rect>,
    filters: Vec<Filter>,
    /// Every body collides with every other's layer.
    is_unfiltered: bool,
    strips: Strips,
}

impl BroadPhase {
    /// An empty broad phase.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces all bodies. Call it each tick: it takes linear time and reuses its memory.
    pub fn rebuild(&mut self, bodies: impl IntoIterator<Item = impl Into<Body>>) {
        self.rects.clear();
        self.filters.clear();
        let mut shared_layers = u32::MAX;
        for body in bodies {
            let Body {
                rect,
                layers,
                collides_with,
            } = body.into();
            shared_layers &= layers & collides_with;
            self.rects.push(rect);
            self.filters.push(Filter {
                layers,
                collides_with,
            });
        }
        self.is_unfiltered = shared_layers != 0;
        self.strips.rebuild(&self.rects);
    }

    /// Calls `found` once for each overlapping pair, the lower index first.
    pub fn pairs(&self, mut found: impl FnMut(usize, usize)) {
        for strip in self.strips.iter() {
            for index in 0..strip.len() {
                let a = strip.bodies[index];
                sweep(&strip, strip.bounds(index), index + 1, |b, is_certain| {
                    let needs_no_test = is_certain & self.is_unfiltered;
                    if needs_no_test || self.is_pair(a as usize, b as usize) {
                        found(a.min(b) as usize, a.max(b) as usize);
                    }
                });
            }
        }
    }

    /// Calls `found` once for each body on one of `layers` that overlaps `region`.
    pub fn region(&self, region: Rect, layers: u32, mut found: impl FnMut(usize)) {
        if !region.is_valid() {
            return;
        }
        self.candidates(region, layers, |index| {
            if is_colliding_aabb(self.rects[index], region) {
                found(index);
            }
        });
    }

    /// The first body on one of `layers` that the ray from `origin` to `origin + reach` enters.
    /// Of bodies hit at once, the lowest index wins.
    pub fn raycast(&self, origin: DVec2, reach: DVec2, layers: u32) -> Option<(usize, Hit)> {
        let reach = finite_or_zero(reach);
        // The ray goes in pieces, so that a long diagonal does not look at its whole bounding box.
        let bounds = self
            .strips
            .round(Rect::from_corners(origin, origin + reach));
        let pieces = self.strips.under(bounds).len().max(1) as u32;
        let mut first: Option<(usize, Hit)> = None;
        for piece in 0..pieces {
            let from = f64::from(piece) / f64::from(pieces);
            let to = f64::from(piece + 1) / f64::from(pieces);
            let region = Rect::from_corners(origin + reach * from, origin + reach * to);
            self.candidates(region, layers, |index| {
                let Some(hit) = raycast_rect(self.rects[index], origin, reach) else {
                    return;
                };
                let is_first = match first {
                    Some((first_index, first_hit)) => {
                        (hit.time, index) < (first_hit.time, first_index)
                    }
                    None => true,
                };
                if is_first {
                    first = Some((index, hit));
                }
            });
            if first.is_some_and(|(_, hit)| hit.time < to) {
                break;
            }
        }
        first
    }

    /// Visits, once, each body on one of `layers` that may meet `region`.
    fn candidates(&self, region: Rect, layers: u32, mut visit: impl FnMut(usize)) {
        let bounds = self.strips.round(region);
        for index in self.strips.under(bounds) {
            let Some(strip) = self.strips.get(index) else {
                continue;
            };
            let from = strip.first_reaching(bounds.left);
            sweep(&strip, bounds, from, |body, _| {
                if self.filters[body as usize].layers & layers != 0 {
                    visit(body as usize);
                }
            });
        }
    }

    fn is_pair(&self, a: usize, b: usize) -> bool {
        let a_accepts_b = self.filters[a].collides_with & self.filters[b].layers != 0;
        let b_accepts_a = self.filters[b].collides_with & self.filters[a].layers != 0;
        // With `&` there is no branch to mispredict.
        a_accepts_b & b_accepts_a & is_colliding_aabb(self.rects[a], self.rects[b])
    }
}

#[inline]
fn raycast_rect(rect: Rect, origin: DVec2, reach: DVec2) -> Option<Hit> {
    // This cheaper test rules out most boxes.
    Extent::from_point(origin).passage(reach, rect.into())?;
    Shape::Rect(rect).raycast(origin, reach)
}

/// Reports the strip's bodies from `from` on that meet `bounds`, and whether they overlap for
/// certain.
#[inline(always)]
fn sweep(strip: &Strip<'_>, bounds: Bounds, mut from: usize, mut meet: impl FnMut(u32, bool)) {
    let ours = bounds.map(|&edge| i16x8::splat(edge));
    // Two boxes that share several strips meet in the one where the lower of them starts.
    let starts_above = bounds.top < strip.top;
    let least_top = i16x8::splat(if starts_above { strip.top } else { i16::MIN });
    loop {
        let theirs = strip.lanes(from);
        let is_apart = theirs.left.simd_gt(ours.right)
            | ours.left.simd_gt(theirs.right)
            | theirs.top.simd_gt(ours.bottom)
            | ours.top.simd_gt(theirs.bottom);
        let is_met_above = least_top.simd_gt(theirs.top);
        let mut met_lanes = (!(is_apart | is_met_above)).to_bitmask();
        if met_lanes != 0 {
            let overlaps = ours.right.simd_gt(theirs.left)
                & theirs.right.simd_gt(ours.left)
                & ours.bottom.simd_gt(theirs.top)
                & theirs.bottom.simd_gt(ours.top);
            let certain_lanes = overlaps.to_bitmask();
            while met_lanes != 0 {
                let lane = met_lanes.trailing_zeros();
                let is_certain = (certain_lanes >> lane) & 1 == 1;
                meet(strip.bodies[from + lane as usize], is_certain);
                // This clears the lowest bit that is set.
                met_lanes &= met_lanes - 1;
            }
        }
        let last_left = theirs.left.as_array()[LANES - 1];
        if last_left > bounds.right {
            return;
        }
        from += LANES;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Random, vec2};

    const COUNT: usize = 40_000;

    /// What `pairs` does for a body on average: comparisons of [`LANES`] boxes, and candidates that
    /// come of them.
    fn work_a_body(mut place: impl FnMut(usize, &mut Random) -> DVec2) -> f64 {
        let mut random = Random::new(1);
        let mut broad = BroadPhase::new();
        broad.rebuild((0..COUNT).map(|index| Rect {
            position: place(index, &mut random),
            size: vec2(10.0, 10.0),
        }));
        let mut work = 0;
        for strip in broad.strips.iter() {
            for index in 0..strip.len() {
                let bounds = strip.bounds(index);
                work += (strip.first_beyond(bounds.right) - index).div_ceil(LANES);
                sweep(&strip, bounds, index + 1, |_, _| work += 1);
            }
        }
        work as f64 / COUNT as f64
    }

    /// A point in a square that holds `bodies` at the density of all these tests.
    fn among(bodies: usize, random: &mut Random) -> DVec2 {
        let side = 25.0 * (bodies as f64).sqrt();
        vec2(random.float(0.0..side), random.float(0.0..side))
    }

    fn assert_about_even(name: &str, work: f64) {
        let even = work_a_body(|_, random| among(COUNT, random));
        assert!(work < 4.0 * even, "{name}: {work} against {even}");
    }

    #[test]
    fn far_apart_clusters_cost_about_what_an_even_spread_does() {
        for clusters in [2, 3, 10, 157, 1000] {
            for apart in [
                vec2(1e8, 0.0),
                vec2(0.0, -1e8),
                vec2(1e8, 1e8),
                vec2(-1e11, 3e9),
            ] {
                let work = work_a_body(|index, random| {
                    among(COUNT / clusters, random) + apart * (index % clusters) as f64
                });
                assert_about_even(&format!("{clusters} clusters {apart:?} apart"), work);
            }
        }
    }

    #[test]
    fn outliers_cost_about_what_an_even_spread_does() {
        for outliers in [1, 500, COUNT / 2] {
            let scattered = work_a_body(|index, random| {
                among(COUNT, random) * if index < outliers { 1e6 } else { 1.0 }
            });
            assert_about_even(&format!("{outliers} scattered"), scattered);
            let together = work_a_body(|index, random| {
                if index < outliers {
                    among(outliers, random).add_scalar(1e8)
                } else {
                    among(COUNT, random)
                }
            });
            assert_about_even(&format!("{outliers} together"), together);
        }
    }

    #[test]
    fn long_thin_spreads_cost_about_what_an_even_spread_does() {
        for length in [1e6, 1e9] {
            for along in [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(1.0, -1.0)] {
                let work =
                    work_a_body(|_, random| along * random.float(0.0..length) + among(1, random));
                assert_about_even(&format!("{length} along {along:?}"), work);
            }
        }
    }
}
