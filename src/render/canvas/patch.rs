//! Turns a part of a texture into a quad: trims it, culls it and clips it.
//!
//! A game spends most of its drawing time here, so x and y are worked on at once.

use wide::f64x2;

use super::{Canvas, Needs, Order, lean};
use crate::base::lanes::to_lanes;
use crate::base::{Color, DVec2, Rect};
use crate::object::Filter;
use crate::platform::Quad;
use crate::render::TIE_BREAK;
use crate::render::region::TextureRegion;

/// Rasterisers lose precision far outside the target, so upright quads are cut off this far out.
const GUARD_BAND: f64 = 64.0;
/// Added to a far edge before it is truncated, so that it rounds up to a whole texel.
const ROUND_UP: f64 = 0.999;

/// An affine transform from a texture's texels to the target's pixels.
#[derive(Clone, Copy)]
pub(in crate::render) struct Transform {
    /// Where the texture's top-left corner lands.
    pub(super) origin: f64x2,
    /// One texel to the right.
    pub(super) across: f64x2,
    /// One texel down.
    pub(super) down: f64x2,
}

impl Transform {
    #[inline]
    pub fn upright(origin: DVec2, scale: f64) -> Self {
        Self {
            origin: to_lanes(origin),
            across: f64x2::from_array([scale, 0.0]),
            down: f64x2::from_array([0.0, scale]),
        }
    }

    /// Where a step of so many texels leads.
    #[inline(always)]
    pub(super) fn step(&self, texels: f64x2) -> f64x2 {
        let [x, y] = texels.to_array();
        self.across * x + self.down * y
    }

    /// Pixels to a texel on each axis, unless it turns the texture.
    #[inline]
    pub(super) fn upright_scale(&self) -> Option<[f64; 2]> {
        let [across_x, across_y] = self.across.to_array();
        let [down_x, down_y] = self.down.to_array();
        (across_y == 0.0 && down_x == 0.0).then_some([across_x, down_y])
    }
}

/// A part of a texture, and where it goes.
#[derive(Clone, Copy)]
pub(in crate::render) struct Patch {
    pub transform: Transform,
    /// What may be sampled; `None` for all of the picture.
    pub source: Option<Rect>,
    pub tint: Color,
    pub filter: Filter,
    pub order: Order,
}

impl Patch {
    /// Transparent borders draw nothing, unless they are filtered or a shader colours them.
    #[inline]
    pub(super) fn skips_borders(&self, is_plain: bool) -> bool {
        is_plain && self.filter == Filter::Nearest
    }
}

/// A box of texels. Unlike a [`Rect`], it keeps both of its corners exactly.
#[derive(Clone, Copy)]
pub(super) struct TexelBox {
    pub min: f64x2,
    pub max: f64x2,
}

impl TexelBox {
    #[inline(always)]
    fn of(rect: Rect) -> Self {
        let min = to_lanes(rect.position);
        Self {
            min,
            max: min + to_lanes(rect.size),
        }
    }

    /// A NaN in this box stays.
    #[inline(always)]
    fn within(self, limit: Self) -> Self {
        Self {
            min: limit.min.simd_gt(self.min).select(limit.min, self.min),
            max: limit.max.simd_lt(self.max).select(limit.max, self.max),
        }
    }
}

/// Where a box of texels lands.
#[derive(Clone, Copy)]
struct Outline {
    top_left: f64x2,
    top_edge: f64x2,
    left_edge: f64x2,
}

/// How an outline lies against the viewport.
#[derive(PartialEq, Eq)]
enum Visibility {
    Hidden,
    Shown,
    PastGuardBand,
}

impl Outline {
    #[inline(always)]
    fn new(transform: &Transform, TexelBox { min, max }: TexelBox) -> Self {
        let [width, height] = (max - min).to_array();
        Self {
            top_left: transform.origin + transform.step(min),
            top_edge: transform.across * width,
            left_edge: transform.down * height,
        }
    }

    /// An empty box is hidden. A NaN fails the comparisons, and so is hidden too.
    #[inline(always)]
    fn visibility(&self, texels: TexelBox, viewport: Rect) -> Visibility {
        let half_view = to_lanes(viewport.size) * 0.5;
        let center = self.top_left + (self.top_edge + self.left_edge) * 0.5;
        let distance_outside = (center - to_lanes(viewport.position) - half_view).abs() - half_view;
        let half_size = (self.top_edge.abs() + self.left_edge.abs()) * 0.5;
        let shows = texels.min.simd_lt(texels.max) & distance_outside.simd_lt(half_size);
        let is_in_band = (distance_outside + half_size).simd_le(f64x2::splat(GUARD_BAND));
        if (shows & is_in_band).all() {
            Visibility::Shown
        } else if shows.all() {
            Visibility::PastGuardBand
        } else {
            Visibility::Hidden
        }
    }

    #[inline(always)]
    fn corners(&self) -> [[f32; 2]; 4] {
        let top_right = self.top_left + self.top_edge;
        [
            narrowed(self.top_left),
            narrowed(top_right),
            narrowed(top_right + self.left_edge),
            narrowed(self.top_left + self.left_edge),
        ]
    }
}

#[inline(always)]
fn narrowed(pair: f64x2) -> [f32; 2] {
    let [x, y] = pair.to_array();
    [x as f32, y as f32]
}

impl Canvas {
    #[inline(always)]
    pub fn push_patch(&mut self, region: &TextureRegion, mut patch: Patch) {
        if patch.filter == Filter::Nearest {
            patch.transform.origin += f64x2::splat(TIE_BREAK);
        }
        let texels = trim(&patch, region, self.scope.is_plain);
        let outline = Outline::new(&patch.transform, texels);
        match outline.visibility(texels, self.scope.view.viewport) {
            Visibility::Shown if !self.shortcuts.lean_shaders => {
                let quad = build_quad(&patch, region, texels, outline);
                self.push(&region.texture, quad, patch.filter, None, patch.order);
            }
            Visibility::Hidden => {}
            visibility => self.push_with_care(region, patch, texels, visibility),
        }
    }

    /// For a patch that must be clipped, or drawn with the leanest shader that will do.
    #[inline(never)]
    fn push_with_care(
        &mut self,
        region: &TextureRegion,
        patch: Patch,
        mut texels: TexelBox,
        visibility: Visibility,
    ) {
        if visibility == Visibility::PastGuardBand {
            texels = clip_to_guard_band(&patch.transform, texels, self.scope.view.viewport);
        }
        let find_needs = || lean::needs_of(&patch, region, texels, self.scope.is_plain);
        let needs: Option<Needs> = self.shortcuts.lean_shaders.then(find_needs);
        let quad = build_quad(
            &patch,
            region,
            texels,
            Outline::new(&patch.transform, texels),
        );
        self.push(&region.texture, quad, patch.filter, needs, patch.order);
    }
}

/// The texels of the patch that lie in its texture and can show.
#[inline(always)]
fn trim(patch: &Patch, region: &TextureRegion, is_plain: bool) -> TexelBox {
    let limit = if patch.skips_borders(is_plain) {
        TexelBox::of(region.content)
    } else {
        TexelBox::of(region.whole())
    };
    match patch.source {
        Some(source) => TexelBox::of(source).within(limit),
        None => limit,
    }
}

/// Cuts off what an upright quad has beyond the [`GUARD_BAND`].
fn clip_to_guard_band(transform: &Transform, texels: TexelBox, viewport: Rect) -> TexelBox {
    let Some(scale) = transform.upright_scale() else {
        return texels;
    };
    let band = viewport.grown(GUARD_BAND);
    let to_texel = |pixel: DVec2| (to_lanes(pixel) - transform.origin) / f64x2::from_array(scale);
    let first = to_texel(band.position);
    let last = to_texel(band.max());
    texels.within(TexelBox {
        min: first.min(last),
        max: first.max(last),
    })
}

#[inline(always)]
fn build_quad(patch: &Patch, region: &TextureRegion, texels: TexelBox, outline: Outline) -> Quad {
    let corner = to_lanes(region.corner);
    let [left, top] = narrowed(corner + texels.min);
    let [right, bottom] = narrowed(corner + texels.max);
    let tint = patch.tint.premultiplied();
    Quad {
        corners: outline.corners(),
        texels: [left, top, right, bottom],
        tints: [tint, tint],
        source: match patch.source {
            Some(source) => clamp_bounds(source, region),
            None => region.bounds,
        },
    }
}

/// The left, top, right and bottom of the whole texels that the shader may sample.
#[inline(always)]
fn clamp_bounds(source: Rect, region: &TextureRegion) -> [u16; 4] {
    let TexelBox { min, max } = TexelBox::of(source).within(TexelBox::of(region.whole()));
    let corner = to_lanes(region.corner);
    let [left, top] = (corner + min).to_array();
    let [right, bottom] = (corner + max + ROUND_UP).to_array();
    [left as u16, top as u16, right as u16, bottom as u16]
}
