//! Turns a part of a texture into a quad: trims it, culls it, clips it, and chooses its shader.

use super::batch::{DrawState, Needs, Order};
use super::textures::TextureRegion;
use super::{Frame, TIE_BREAK};
use crate::base::{Color, DVec2, Rect, floor_to_i32, vec2};
use crate::object::Filter;
use crate::platform::{Quad, Vertex};

/// Rasterisers lose precision far outside the target, so upright quads are cut off this far out.
const GUARD_BAND: f64 = 64.0;
/// Added to a far edge before it is truncated, so that it rounds up to a whole texel.
const ROUND_UP: f32 = 0.999;
/// No rounding in the GPU moves an edge or a sample this far, in pixels or texels.
const ROUNDING_MARGIN: f64 = 1.0 / 64.0;

/// An affine transform from a texture's texels to the target's pixels.
#[derive(Clone, Copy)]
pub(super) struct Transform {
    /// Where the texture's top-left corner lands.
    pub origin: DVec2,
    /// One texel to the right.
    pub across: DVec2,
    /// One texel down.
    pub down: DVec2,
}

impl Transform {
    #[inline]
    fn apply(&self, x: f64, y: f64) -> DVec2 {
        self.origin + self.across * x + self.down * y
    }

    #[inline]
    fn is_upright(&self) -> bool {
        self.across.y == 0.0 && self.down.x == 0.0
    }
}

/// A part of a texture, and where it goes.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub transform: Transform,
    /// What may be sampled.
    pub source: Rect,
    pub tint: Color,
    pub filter: Filter,
    pub order: Order,
}

/// A box of texels. Unlike a [`Rect`], it keeps both of its corners exactly.
#[derive(Clone, Copy)]
struct TexelBox {
    min: DVec2,
    max: DVec2,
}

/// How a quad's bounding box lies against the viewport, on each axis.
struct ScreenBounds {
    /// How far its centre is outside the viewport. It is negative inside.
    distance_outside: DVec2,
    half_size: DVec2,
}

impl ScreenBounds {
    #[inline]
    fn new(transform: &Transform, TexelBox { min, max }: TexelBox, viewport: Rect) -> Self {
        let top_edge = transform.across * (max.x - min.x);
        let left_edge = transform.down * (max.y - min.y);
        let center = transform.apply(min.x, min.y) + (top_edge + left_edge) * 0.5;
        Self {
            distance_outside: (center - viewport.center()).abs() - viewport.size * 0.5,
            half_size: (top_edge.abs() + left_edge.abs()) * 0.5,
        }
    }
}

impl Frame<'_> {
    #[inline]
    pub(super) fn push_patch(&mut self, region: &TextureRegion, mut patch: Patch) {
        let is_plain = self.is_plain();
        let viewport = self.scope.view.viewport;
        if patch.filter == Filter::Nearest {
            patch.transform.origin = patch.transform.origin.add_scalar(TIE_BREAK);
        }
        let trimmed = trim(&patch, region, is_plain);
        let bounds = ScreenBounds::new(&patch.transform, trimmed, viewport);
        if is_culled(trimmed, &bounds) {
            return;
        }
        let clipped = clip_to_guard_band(&patch.transform, trimmed, &bounds, viewport);
        let needs = choose_shader(&patch, region, clipped, is_plain);
        let quad = build_quad(&patch, region, clipped);
        let state = DrawState {
            source: region.source,
            filter: patch.filter,
            material: self.scope.material,
        };
        self.renderer.batch.push(quad, state, needs, patch.order);
    }
}

/// Transparent borders draw nothing, unless they are filtered or a shader colours them.
#[inline]
fn skips_borders(patch: &Patch, is_plain: bool) -> bool {
    is_plain && patch.filter == Filter::Nearest
}

/// The texels of the patch that lie in its texture and can show.
#[inline]
fn trim(patch: &Patch, region: &TextureRegion, is_plain: bool) -> TexelBox {
    let limit = if skips_borders(patch, is_plain) {
        region.content
    } else {
        region.whole()
    };
    TexelBox {
        min: patch.source.position.sup(&limit.position),
        max: patch.source.max().inf(&limit.max()),
    }
}

/// Whether the quad is empty or out of view. A NaN fails the comparisons, and so is culled too.
#[inline]
fn is_culled(texels: TexelBox, bounds: &ScreenBounds) -> bool {
    let shows = texels.min.x < texels.max.x
        && texels.min.y < texels.max.y
        && bounds.distance_outside.x < bounds.half_size.x
        && bounds.distance_outside.y < bounds.half_size.y;
    !shows
}

/// Cuts off what an upright quad has beyond the [`GUARD_BAND`].
#[inline]
fn clip_to_guard_band(
    transform: &Transform,
    texels: TexelBox,
    bounds: &ScreenBounds,
    viewport: Rect,
) -> TexelBox {
    let overhang = bounds.distance_outside + bounds.half_size;
    let must_clip = overhang.max() > GUARD_BAND && transform.is_upright();
    if !must_clip {
        return texels;
    }
    let band = viewport.grown(GUARD_BAND);
    let scale = vec2(transform.across.x, transform.down.y);
    let to_texel = |pixel: DVec2| (pixel - transform.origin).component_div(&scale);
    let band_texels = Rect::from_corners(to_texel(band.position), to_texel(band.max()));
    TexelBox {
        min: texels.min.sup(&band_texels.position),
        max: texels.max.inf(&band_texels.max()),
    }
}

/// The least that the shader and the blender must do to draw these texels correctly.
#[inline]
fn choose_shader(patch: &Patch, region: &TextureRegion, texels: TexelBox, is_plain: bool) -> Needs {
    let whole = region.whole();
    let is_opaque = is_plain
        && region.is_opaque
        && patch.tint.a == 255
        && (skips_borders(patch, is_plain) || region.content == whole);
    // Past a whole texture lies a copy of its edge. But with no blending, a stray sample of a
    // transparent border would show.
    let may_stray = patch.source == whole && (!is_opaque || region.content == whole);
    Needs {
        blending: !is_opaque,
        tinting: patch.tint != Color::WHITE,
        clamping: !(may_stray || samples_stay_inside(patch, texels)),
    }
}

/// Whether no pixel of the quad can sample outside `texels`. The shader then has no need to clamp.
#[inline]
fn samples_stay_inside(patch: &Patch, TexelBox { min, max }: TexelBox) -> bool {
    let Transform {
        origin,
        across,
        down,
    } = patch.transform;
    patch.filter == Filter::Nearest
        && patch.transform.is_upright()
        && is_edge_safe(Edge::Low, min.x, origin.x, across.x)
        && is_edge_safe(Edge::High, max.x, origin.x, across.x)
        && is_edge_safe(Edge::Low, min.y, origin.y, down.y)
        && is_edge_safe(Edge::High, max.y, origin.y, down.y)
}

/// Which end of a range of texels an edge is at.
enum Edge {
    Low,
    High,
}

/// Whether the pixels beside an upright quad's edge, which is at `texel`, sample so far from the
/// texel beyond it that no rounding can reach that.
#[inline]
fn is_edge_safe(edge: Edge, texel: f64, origin: f64, scale: f64) -> bool {
    let pixel = origin + texel * scale;
    let to_pixel_center = (fraction(pixel) - 0.5).abs();
    let to_next_texel = match edge {
        Edge::Low => fraction(texel),
        Edge::High => fraction(-texel),
    };
    to_pixel_center > ROUNDING_MARGIN
        && to_next_texel + to_pixel_center / scale.abs() > ROUNDING_MARGIN
}

/// How far `value` is above the whole number below it.
#[inline]
fn fraction(value: f64) -> f64 {
    value - f64::from(floor_to_i32(value))
}

#[inline]
fn build_quad(patch: &Patch, region: &TextureRegion, TexelBox { min, max }: TexelBox) -> Quad {
    let [left, top] = region.corner;
    let source = clamp_bounds(patch, region);
    let tint = patch.tint.premultiplied();
    let vertex = |x: f64, y: f64| {
        let position = patch.transform.apply(x, y);
        Vertex {
            position: [position.x as f32, position.y as f32],
            texel: [left + x as f32, top + y as f32],
            tint,
            source,
        }
    };
    [
        vertex(min.x, min.y),
        vertex(max.x, min.y),
        vertex(max.x, max.y),
        vertex(min.x, max.y),
    ]
}

/// The left, top, right and bottom of the whole texels that the shader may sample.
#[inline]
fn clamp_bounds(patch: &Patch, region: &TextureRegion) -> [u16; 4] {
    let [left, top] = region.corner;
    let min = patch.source.position.sup(&DVec2::zeros());
    let max = patch.source.max().inf(&region.size);
    let edges = [
        left + min.x as f32,
        top + min.y as f32,
        left + max.x as f32 + ROUND_UP,
        top + max.y as f32 + ROUND_UP,
    ];
    edges.map(|edge| edge as u16)
}
