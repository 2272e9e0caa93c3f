//! Works out what a quad can do without, for a driver on which every step of a shader counts.

use super::patch::{Patch, TexelBox};
use super::{Needs, Tinting};
use crate::base::floor_to_i32;
use crate::object::Filter;
use crate::physics::{X, Y};
use crate::platform::Quad;
use crate::render::region::TextureRegion;

/// No rounding in the driver moves an edge or a sample this far, in pixels or texels.
const ROUNDING_MARGIN: f64 = 1.0 / 64.0;

/// The least that the shader and the blender must do to draw these texels correctly.
#[inline]
pub(super) fn needs_of(
    patch: &Patch,
    region: &TextureRegion,
    texels: TexelBox,
    is_plain: bool,
) -> Needs {
    let whole = region.whole();
    let is_opaque = is_plain
        && region.is_opaque
        && patch.tint.a == 255
        && (patch.skips_borders(is_plain) || region.content == whole);
    // Past a whole texture lies a copy of its edge. But with no blending, a stray sample of a
    // transparent border would show.
    let shows_whole = patch.source.is_none_or(|source| source == whole);
    let may_stray = shows_whole && (!is_opaque || region.content == whole);
    Needs {
        blending: !is_opaque,
        tinting: Tinting::Even(patch.tint.premultiplied()),
        clamping: !(may_stray || samples_stay_inside(patch, texels)),
    }
}

/// Whether no pixel of the quad can sample outside `texels`. The shader then has no need to clamp.
#[inline]
fn samples_stay_inside(patch: &Patch, TexelBox { min, max }: TexelBox) -> bool {
    let Some(scale) = patch.transform.upright_scale() else {
        return false;
    };
    let origin = patch.transform.origin.to_array();
    let is_safe = |axis: usize| {
        is_edge_safe(Edge::Low, min.to_array()[axis], origin[axis], scale[axis])
            && is_edge_safe(Edge::High, max.to_array()[axis], origin[axis], scale[axis])
    };
    patch.filter == Filter::Nearest && is_safe(X) && is_safe(Y)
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

/// The pixels that a quad covers: half the cross product of its diagonals.
#[inline]
pub(super) fn area_of(quad: &Quad) -> f32 {
    let [first, second, third, fourth] = quad.corners;
    let falling = [third[0] - first[0], third[1] - first[1]];
    let rising = [second[0] - fourth[0], second[1] - fourth[1]];
    (falling[0] * rising[1] - falling[1] * rising[0]).abs() / 2.0
}
