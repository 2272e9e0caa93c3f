//! Paints outlines, worn edges, turf and slopes onto a block's plain picture.

use super::picture::{Picture, Pixel};
use crate::base::{IVec2, Image, vec2};
use crate::map::{Block, BlockId, BlockShape, Flip, Palette};

/// Up, right, down, left.
const SIDES: [IVec2; 4] = [vec2(0, -1), vec2(1, 0), vec2(0, 1), vec2(-1, 0)];
/// For each side, the pixels along it that are worn away, as bits. The ends are whole, so that tiles meet.
const WEAR: [u16; 4] = [
    0b0001_1000_0011_1000,
    0b0011_0001_1100_0100,
    0b0110_0111_0001_1100,
    0b0001_1100_0110_0000,
];
/// How deep a neighbour's texture creeps in, along a side.
const CREEP: [i32; 16] = [2, 2, 3, 4, 3, 2, 1, 1, 2, 3, 3, 2, 1, 0, 1, 2];
/// Brightness, in 256ths, of the outline and of the bevel just inside it.
const OUTLINE: [u32; 3] = [112, 104, 132];
const TURF_OUTLINE: [u32; 3] = [130, 165, 170];
const LIT: [u32; 3] = [330, 322, 296];
const SHADED: [u32; 3] = [204, 200, 216];

/// Whether the block's picture is more than its texture.
pub(super) fn is_shaped(block: &Block) -> bool {
    block.trim.is_some() || matches!(block.shape, BlockShape::Slope { .. })
}

/// What surrounds a block, as a bit for each of [`SIDES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Edges {
    open: u8,
    blended: u8,
    /// The corner clockwise from the side is open, though both of its sides are not.
    open_corners: u8,
}

impl Edges {
    #[inline]
    pub fn of(
        palette: &Palette,
        id: BlockId,
        neighbour: impl Fn(IVec2) -> Option<BlockId>,
    ) -> Self {
        let block = palette.get(id);
        let other = |step: IVec2| {
            neighbour(step)
                .filter(|&other| other != id || !matches!(block.shape, BlockShape::Full(_)))
                .map(|other| palette.get(other))
        };
        let mut edges = Self::default();
        for (side, &step) in SIDES.iter().enumerate() {
            let Some(other) = other(step) else { continue };
            let blend = || {
                palette
                    .find(block.trim.as_ref()?.blend.as_ref()?)
                    .map(|blend| &palette.get(blend).clip)
            };
            if !covers_side(other, (side + 2) % 4) {
                edges.open |= 1 << side;
            } else if other.clip != block.clip && blend() == Some(&other.clip) {
                edges.blended |= 1 << side;
            }
        }
        for (side, next) in (0..4).map(|side| (side, (side + 1) % 4)) {
            if edges.open & (1 << side | 1 << next) == 0
                && other(SIDES[side] + SIDES[next]).is_some_and(|other| other.trim.is_none())
            {
                edges.open_corners |= 1 << side;
            }
        }
        edges
    }
}

/// Whether `block` is terrain along most of one of its sides.
fn covers_side(block: &Block, side: usize) -> bool {
    block.trim.is_some()
        && match block.shape {
            BlockShape::Slope { left, right } => {
                [left.min(right) >= 1.0, right >= 0.5, true, left >= 0.5][side]
            }
            _ => true,
        }
}

pub(super) struct Terrain<'a> {
    pub block: &'a Block,
    pub flip: Flip,
    pub edges: Edges,
    /// The tile's size in world pixels, which are the pixels that trim is drawn in.
    pub grid: IVec2,
    pub blend: Option<&'a Picture>,
    pub fringe: Option<&'a Image>,
}

impl Terrain<'_> {
    pub fn paint(&self, base: &Picture) -> Picture {
        Picture::from_fn(base.size, |texel| {
            let at = texel.component_mul(&self.grid).component_div(&base.size);
            if !self.is_solid(at) {
                return [0; 4];
            }
            if self.block.trim.is_none() {
                return base.get(texel);
            }
            let creep = (0..4)
                .filter(|side| self.edges.blended >> side & 1 == 1)
                .map(|side| CREEP[self.along(at, side)] - self.depth(at, side))
                .max();
            let ground = match (creep, self.blend) {
                (Some(1..), Some(blend)) => blend.get(texel),
                (Some(0), Some(_)) => brightened(base.get(texel), SHADED),
                _ => base.get(texel),
            };
            let is_open = |side: usize, distance: i32| !self.is_solid(at + SIDES[side] * distance);
            match (self.turf(at), (0..4).any(|side| is_open(side, 1))) {
                (Some(turf), true) => brightened(over(turf, ground), TURF_OUTLINE),
                (Some(turf), false) => over(turf, ground),
                (None, true) => brightened(ground, OUTLINE),
                (None, false) if is_open(0, 2) || is_open(3, 2) => brightened(ground, LIT),
                (None, false) if is_open(1, 2) || is_open(2, 2) => brightened(ground, SHADED),
                (None, false) => ground,
            }
        })
    }

    /// The fringe's colour at a pixel under the open top, or just inside an open side.
    fn turf(&self, at: IVec2) -> Option<Pixel> {
        let fringe = self.fringe?;
        let (width, height) = (fringe.width() as i32, fringe.height() as i32);
        let texel = |along: i32, depth: i32| {
            fringe.get(
                along * width / self.grid.x % width,
                depth * width / self.grid.x,
            )
        };
        let depth = |side: usize| {
            (1..=height.min(self.grid.y) + 1)
                .position(|distance| !self.is_solid(at + SIDES[side] * distance))
                .map(|depth| depth as i32)
        };
        // The outline takes the first row.
        let from_top = depth(0).map(|depth| texel(at.x, (depth - 1).max(0)));
        let from_sides = [1, 3]
            .into_iter()
            .filter_map(depth)
            .map(|depth| texel(at.y, depth + height / 3));
        from_top
            .into_iter()
            .chain(from_sides)
            .find(|color| color.a > 0)
            .map(crate::base::Color::premultiplied)
    }

    /// Whether there is ground at a pixel, which may lie just inside a neighbour.
    fn is_solid(&self, at: IVec2) -> bool {
        let (open, beyond) = (
            self.edges.open,
            (0..4).fold(0, |bits, side| {
                bits | u8::from(self.depth(at, side) < 0) << side
            }),
        );
        let corners = |sides: u8| sides & (sides >> 1 | sides << 3);
        if beyond & open != 0 || corners(beyond) & self.edges.open_corners != 0 {
            return false;
        }
        if let BlockShape::Slope { left, right } = self.block.shape {
            let mut point = at
                .cast::<f64>()
                .add_scalar(0.5)
                .component_div(&self.grid.cast());
            point = Flip {
                diagonal: false,
                ..self.flip
            }
            .apply(point, vec2(1.0, 1.0));
            point = if self.flip.diagonal {
                point.yx()
            } else {
                point
            };
            return 1.0 - point.y <= left + (right - left) * point.x + 1e-9;
        }
        let is_worn = |side: usize| {
            open >> side & 1 == 1
                && self.depth(at, side) == 0
                && WEAR[side] >> self.along(at, side) & 1 == 1
        };
        let is_rounded = |side: usize| {
            corners(open) >> side & 1 == 1
                && self.depth(at, side) + self.depth(at, (side + 1) % 4) < 2
        };
        !(self.block.trim.as_ref().is_some_and(|trim| trim.rough)
            && (0..4).any(|side| is_worn(side) || is_rounded(side)))
    }

    /// How many pixels lie between this one and a side; negative beyond it.
    fn depth(&self, at: IVec2, side: usize) -> i32 {
        [at.y, self.grid.x - 1 - at.x, self.grid.y - 1 - at.y, at.x][side]
    }

    /// How far along a side a pixel is, in sixteenths.
    fn along(&self, at: IVec2, side: usize) -> usize {
        (at[side % 2] * 16 / self.grid[side % 2]).rem_euclid(16) as usize
    }
}

fn brightened([red, green, blue, alpha]: Pixel, [r, g, b]: [u32; 3]) -> Pixel {
    let scale = |value: u8, factor: u32| (u32::from(value) * factor / 256).min(alpha.into()) as u8;
    [scale(red, r), scale(green, g), scale(blue, b), alpha]
}

fn over(top: Pixel, bottom: Pixel) -> Pixel {
    std::array::from_fn(|channel| {
        top[channel] + (u32::from(bottom[channel]) * u32::from(255 - top[3]) / 255) as u8
    })
}
