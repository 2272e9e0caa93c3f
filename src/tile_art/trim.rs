//! Paints outlines, worn edges, turf and slopes onto a block's plain picture.

use std::array;

use super::picture::{Picture, Pixel, TRANSPARENT};
use crate::base::{Color, DVec2, IVec2, Image, vec2};
use crate::map::{Block, BlockId, BlockShape, Flip, Palette};

const TOP: usize = 0;
const RIGHT: usize = 1;
const BOTTOM: usize = 2;
const LEFT: usize = 3;
const SIDES: [usize; 4] = [TOP, RIGHT, BOTTOM, LEFT];
/// For each side, the step that leads out through it.
const STEPS: [IVec2; 4] = [vec2(0, -1), vec2(1, 0), vec2(0, 1), vec2(-1, 0)];
/// The patterns along a side have this many parts, whatever the tile's size.
const PATTERN_LENGTH: i32 = 16;
/// For each side, the pixels along it that are worn away, as bits. The ends are whole, so that
/// tiles meet.
const WEAR: [u16; 4] = [
    0b0001_1000_0011_1000,
    0b0011_0001_1100_0100,
    0b0110_0111_0001_1100,
    0b0001_1100_0110_0000,
];
/// How deep a neighbour's texture creeps in, along a side.
const CREEP: [i32; PATTERN_LENGTH as usize] = [2, 2, 3, 4, 3, 2, 1, 1, 2, 3, 3, 2, 1, 0, 1, 2];
/// Brightness, in 256ths, of the outline and of the bevel just inside it.
const OUTLINE: [u32; 3] = [112, 104, 132];
const TURF_OUTLINE: [u32; 3] = [130, 165, 170];
const LIT: [u32; 3] = [330, 322, 296];
const SHADED: [u32; 3] = [204, 200, 216];
/// How far the outline, and the bevel inside it, are from open air.
const OUTLINE_DISTANCE: i32 = 1;
const BEVEL_DISTANCE: i32 = 2;
/// A rough block's open corner loses this many diagonals of pixels.
const CORNER_CUT: i32 = 2;
/// Trim is drawn on a grid of at most this many pixels a side.
const MAX_GRID_SIDE: i32 = 512;
/// Keeps a pixel whose centre is exactly on a slope solid, despite rounding.
const SLOPE_TOLERANCE: f64 = 1e-9;

/// Whether the block's picture is more than its texture.
pub(crate) fn is_shaped(block: &Block) -> bool {
    block.trim.is_some() || matches!(block.shape, BlockShape::Slope { .. })
}

/// The block whose texture creeps into this one.
pub(crate) fn blend_block(palette: &Palette, block: &Block) -> Option<BlockId> {
    let name = block.trim.as_ref()?.blend.as_ref()?;
    palette.find(name)
}

#[inline]
fn clockwise(side: usize) -> usize {
    (side + 1) % 4
}

#[inline]
fn opposite(side: usize) -> usize {
    (side + 2) % 4
}

/// A set of sides, or of the corners that are clockwise from them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct SideSet {
    bits: u8,
}

impl SideSet {
    #[inline]
    fn insert(&mut self, side: usize) {
        self.bits |= 1 << side;
    }

    #[inline]
    fn contains(self, side: usize) -> bool {
        self.bits & (1 << side) != 0
    }

    #[inline]
    fn intersects(self, other: Self) -> bool {
        self.bits & other.bits != 0
    }

    /// The corners that have both of their sides in the set.
    #[inline]
    fn corners(self) -> Self {
        let next_sides = (self.bits >> 1) | (self.bits << 3);
        Self {
            bits: self.bits & next_sides,
        }
    }
}

/// What surrounds a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Edges {
    open: SideSet,
    blended: SideSet,
    /// The corners that are open, though neither of their sides is.
    open_corners: SideSet,
}

impl Edges {
    #[inline]
    pub fn of(
        palette: &Palette,
        id: BlockId,
        neighbour: impl Fn(IVec2) -> Option<BlockId>,
    ) -> Self {
        let block = palette.get(id);
        // A full block meets its own kind with no edge.
        let unlike_neighbour = |step: IVec2| {
            let other = neighbour(step)?;
            if other == id && matches!(block.shape, BlockShape::Full(_)) {
                return None;
            }
            Some(palette.get(other))
        };
        let mut edges = Self::default();
        for side in SIDES {
            let Some(other) = unlike_neighbour(STEPS[side]) else {
                continue;
            };
            if !covers_side(other, opposite(side)) {
                edges.open.insert(side);
            } else if creeps_into(palette, other, block) {
                edges.blended.insert(side);
            }
        }
        for side in SIDES {
            let next = clockwise(side);
            if edges.open.contains(side) || edges.open.contains(next) {
                continue;
            }
            if let Some(diagonal) = unlike_neighbour(STEPS[side] + STEPS[next])
                && diagonal.trim.is_none()
            {
                edges.open_corners.insert(side);
            }
        }
        edges
    }
}

/// Whether `block` is terrain along most of one of its sides.
fn covers_side(block: &Block, side: usize) -> bool {
    if block.trim.is_none() {
        return false;
    }
    let BlockShape::Slope { left, right } = block.shape else {
        return true;
    };
    match side {
        TOP => left.min(right) >= 1.0,
        RIGHT => right >= 0.5,
        LEFT => left >= 0.5,
        _ => true,
    }
}

/// Whether `other` has the texture that `block` blends with.
fn creeps_into(palette: &Palette, other: &Block, block: &Block) -> bool {
    if other.clip == block.clip {
        return false;
    }
    match blend_block(palette, block) {
        Some(blend) => palette.get(blend).clip == other.clip,
        None => false,
    }
}

/// The outline of one look of terrain.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Form {
    /// The bits of its heights at the left and at the right, which unlike numbers can be hashed.
    slope: Option<[u64; 2]>,
    has_trim: bool,
    is_rough: bool,
    flip: Flip,
    edges: Edges,
    /// The tile's size in world pixels, which are the pixels that trim is drawn in.
    pub grid: IVec2,
}

impl Form {
    /// `None` for a block whose picture is only its texture.
    pub fn of(block: &Block, flip: Flip, edges: Edges, tile_size: DVec2) -> Option<Self> {
        let slope = match block.shape {
            BlockShape::Slope { left, right } => Some([left, right].map(f64::to_bits)),
            _ => None,
        };
        is_shaped(block).then(|| Self {
            slope,
            has_trim: block.trim.is_some(),
            is_rough: block.trim.as_ref().is_some_and(|trim| trim.rough),
            flip,
            edges,
            grid: tile_size.map(|side| (side.round() as i32).clamp(1, MAX_GRID_SIDE)),
        })
    }
}

pub(crate) struct Terrain<'a> {
    pub form: Form,
    pub blend: Option<&'a Picture>,
    pub fringe: Option<&'a Image>,
}

impl Terrain<'_> {
    pub fn paint(&self, base: &Picture) -> Picture {
        Picture::from_fn(base.size, |texel| {
            let at = texel
                .component_mul(&self.form.grid)
                .component_div(&base.size);
            if !self.is_solid(at) {
                return TRANSPARENT;
            }
            if !self.form.has_trim {
                return base.get(texel);
            }
            let ground = self.ground(base, texel, at);
            self.trimmed(ground, at)
        })
    }

    /// The block's own colour, or that of a neighbour which creeps in, with a shadow where they
    /// meet.
    fn ground(&self, base: &Picture, texel: IVec2, at: IVec2) -> Pixel {
        let Some(blend) = self.blend else {
            return base.get(texel);
        };
        let deepest_creep = SIDES
            .into_iter()
            .filter(|&side| self.form.edges.blended.contains(side))
            .map(|side| CREEP[self.along(at, side)] - self.depth(at, side))
            .max();
        match deepest_creep {
            Some(1..) => blend.get(texel),
            Some(0) => brightened(base.get(texel), SHADED),
            _ => base.get(texel),
        }
    }

    /// The ground with its turf, outline and bevel.
    fn trimmed(&self, ground: Pixel, at: IVec2) -> Pixel {
        let is_outline = SIDES
            .into_iter()
            .any(|side| self.is_open(at, side, OUTLINE_DISTANCE));
        let is_bevel = |side: usize| self.is_open(at, side, BEVEL_DISTANCE);
        match self.turf(at) {
            Some(turf) if is_outline => brightened(over(turf, ground), TURF_OUTLINE),
            Some(turf) => over(turf, ground),
            None if is_outline => brightened(ground, OUTLINE),
            None if is_bevel(TOP) || is_bevel(LEFT) => brightened(ground, LIT),
            None if is_bevel(RIGHT) || is_bevel(BOTTOM) => brightened(ground, SHADED),
            None => ground,
        }
    }

    /// The fringe's colour at a pixel under the open top, or just inside an open side.
    fn turf(&self, at: IVec2) -> Option<Pixel> {
        let fringe = self.fringe?;
        let height = fringe.height() as i32;
        let reach = height.min(self.form.grid.y) + 1;
        for side in [TOP, RIGHT, LEFT] {
            let Some(depth) = self.depth_under_air(at, side, reach) else {
                continue;
            };
            let color = if side == TOP {
                // The outline takes the first row.
                self.fringe_color(fringe, at.x, (depth - 1).max(0))
            } else {
                self.fringe_color(fringe, at.y, depth + height / 3)
            };
            if color.a > 0 {
                return Some(color.premultiplied());
            }
        }
        None
    }

    /// The fringe is scaled to be as wide as the tile.
    fn fringe_color(&self, fringe: &Image, along: i32, depth: i32) -> Color {
        let width = fringe.width() as i32;
        let x = along * width / self.form.grid.x % width;
        let y = depth * width / self.form.grid.x;
        fringe.get(x, y)
    }

    /// How many solid pixels lie between this one and open air towards a side, if that is within
    /// `reach`.
    fn depth_under_air(&self, at: IVec2, side: usize, reach: i32) -> Option<i32> {
        (0..reach).find(|depth| self.is_open(at, side, depth + 1))
    }

    /// Whether there is air `distance` pixels towards a side.
    fn is_open(&self, at: IVec2, side: usize, distance: i32) -> bool {
        !self.is_solid(at + STEPS[side] * distance)
    }

    /// Whether there is ground at a pixel, which may lie just inside a neighbour.
    fn is_solid(&self, at: IVec2) -> bool {
        if self.is_in_open_neighbour(at) {
            return false;
        }
        match self.form.slope {
            Some(heights) => self.is_under_slope(at, heights.map(f64::from_bits)),
            None => !self.is_worn_away(at),
        }
    }

    fn is_in_open_neighbour(&self, at: IVec2) -> bool {
        let mut beyond = SideSet::default();
        for side in SIDES {
            if self.depth(at, side) < 0 {
                beyond.insert(side);
            }
        }
        beyond.intersects(self.form.edges.open)
            || beyond.corners().intersects(self.form.edges.open_corners)
    }

    fn is_under_slope(&self, at: IVec2, [left, right]: [f64; 2]) -> bool {
        let center = at.cast::<f64>().add_scalar(0.5);
        let mut point = center.component_div(&self.form.grid.cast());
        if self.form.flip.horizontal {
            point.x = 1.0 - point.x;
        }
        if self.form.flip.vertical {
            point.y = 1.0 - point.y;
        }
        if self.form.flip.diagonal {
            point = point.yx();
        }
        let slope_height = left + (right - left) * point.x;
        1.0 - point.y <= slope_height + SLOPE_TOLERANCE
    }

    /// Whether a rough block has lost this pixel to a ragged side or a round corner.
    fn is_worn_away(&self, at: IVec2) -> bool {
        let open = self.form.edges.open;
        let is_ragged = |side: usize| {
            open.contains(side)
                && self.depth(at, side) == 0
                && WEAR[side] & (1 << self.along(at, side)) != 0
        };
        let is_rounded = |side: usize| {
            open.corners().contains(side)
                && self.depth(at, side) + self.depth(at, clockwise(side)) < CORNER_CUT
        };
        self.form.is_rough
            && SIDES
                .into_iter()
                .any(|side| is_ragged(side) || is_rounded(side))
    }

    /// How many pixels lie between this one and a side; negative beyond it.
    fn depth(&self, at: IVec2, side: usize) -> i32 {
        match side {
            TOP => at.y,
            RIGHT => self.form.grid.x - 1 - at.x,
            BOTTOM => self.form.grid.y - 1 - at.y,
            _ => at.x,
        }
    }

    /// How far along a side a pixel is, as an index into a pattern.
    fn along(&self, at: IVec2, side: usize) -> usize {
        let index = match side {
            TOP | BOTTOM => at.x * PATTERN_LENGTH / self.form.grid.x,
            _ => at.y * PATTERN_LENGTH / self.form.grid.y,
        };
        index.rem_euclid(PATTERN_LENGTH) as usize
    }
}

/// Scales each colour channel by its own brightness, in 256ths.
fn brightened([red, green, blue, alpha]: Pixel, brightness: [u32; 3]) -> Pixel {
    let scale = |value: u8, factor: u32| (u32::from(value) * factor / 256).min(alpha.into()) as u8;
    [
        scale(red, brightness[0]),
        scale(green, brightness[1]),
        scale(blue, brightness[2]),
        alpha,
    ]
}

fn over(top: Pixel, bottom: Pixel) -> Pixel {
    let [_, _, _, top_alpha] = top;
    let transparency = u32::from(255 - top_alpha);
    array::from_fn(|channel| {
        let showing_through = u32::from(bottom[channel]) * transparency / 255;
        top[channel] + showing_through as u8
    })
}
