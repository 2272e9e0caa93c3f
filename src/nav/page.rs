//! A square of nodes, with a bit for each, so that a search takes in a whole line at once.

use crate::base::{IVec2, vec2};
use crate::map::CellRange;
use crate::physics::{X, Y};

pub(super) const PAGE_BITS: u32 = 6;
const SIDE: usize = 1 << PAGE_BITS;
const LAST: i32 = SIDE as i32 - 1;
/// Set in a node's links once they have been worked out.
const IS_KNOWN: u16 = 1 << u8::BITS;

/// The rows or the columns of a page, with one more node all around it.
type Lines = [u128; SIDE + 2];

#[derive(Clone, Debug)]
pub(super) struct Page {
    corner: IVec2,
    /// Whether the body fits at each node: the lines along x, and the same again along y.
    open: [Lines; 2],
    /// Where a straight run must stop: by axis, then forward and backward, then by line.
    stops: [[[u64; SIDE]; 2]; 2],
    /// Rows of the nodes that are near something other than whole cells. Their steps must be tried
    /// out.
    rough: [u64; SIDE],
    pub has_rough_nodes: bool,
    /// The steps that have been found possible from those.
    links: Vec<u16>,
}

/// Which of nine nodes are open, in reading order.
#[derive(Clone, Copy)]
pub(super) struct Neighborhood(u32);

impl Neighborhood {
    /// `step` counts from the middle one.
    #[inline(always)]
    pub fn is_open(self, step: IVec2) -> bool {
        self.0 >> (step.y * 3 + step.x + 4) & 1 != 0
    }

    /// Whether a diagonal step passes no closed node.
    #[inline(always)]
    pub fn has_room_beside(self, step: IVec2) -> bool {
        self.is_open(vec2(step.x, 0)) & self.is_open(vec2(0, step.y))
    }
}

impl Page {
    /// The page with this place among pages, all closed.
    pub fn new(place: IVec2) -> Self {
        Self {
            corner: place * SIDE as i32,
            open: [[0; _]; 2],
            stops: [[[0; _]; 2]; 2],
            rough: [0; _],
            has_rough_nodes: false,
            links: Vec::new(),
        }
    }

    /// Its own nodes, and those around them.
    pub fn known_nodes(&self) -> CellRange {
        self.own_nodes().grown(1)
    }

    fn own_nodes(&self) -> CellRange {
        CellRange::new(self.corner.x, self.corner.y, SIDE as i32, SIDE as i32)
    }

    /// `nodes` must be among those that it knows.
    #[inline]
    pub fn set_open(&mut self, nodes: CellRange, is_open: bool) {
        if nodes.is_empty() {
            return;
        }
        let min = (nodes.min - self.corner).add_scalar(1);
        let max = (nodes.max - self.corner).add_scalar(1);
        for (along, across) in [(X, Y), (Y, X)] {
            let bits = (1 << max[along]) - (1 << min[along]);
            for line in &mut self.open[along][min[across] as usize..max[across] as usize] {
                *line = if is_open { *line | bits } else { *line & !bits };
            }
        }
    }

    pub fn set_rough(&mut self, nodes: CellRange, is_rough: bool) {
        let nodes = nodes.intersection(self.own_nodes());
        if nodes.is_empty() {
            return;
        }
        let min = nodes.min - self.corner;
        let max = nodes.max - self.corner;
        let bits = u64::MAX >> (SIDE as i32 - nodes.size().x) << min.x;
        for row in &mut self.rough[min.y as usize..max.y as usize] {
            *row = if is_rough { *row | bits } else { *row & !bits };
        }
    }

    /// Works out what follows from the nodes, after an edit.
    pub fn finish(&mut self, cuts_corners: bool) {
        self.has_rough_nodes = self.rough != [0; SIDE];
        self.links.clear();
        // A path turns beside the first open node after a wall, or one earlier if it may cut corners.
        let early = u32::from(cuts_corners);
        for (lines, [forward, backward]) in self.open.iter().zip(&mut self.stops) {
            for (index, &[one_side, line, other_side]) in lines.array_windows().enumerate() {
                let starts = one_side & !(one_side << 1) | other_side & !(other_side << 1);
                let ends = one_side & !(one_side >> 1) | other_side & !(other_side >> 1);
                forward[index] = ((!line | starts >> early) >> 1) as u64;
                backward[index] = ((!line | ends << early) >> 1) as u64;
            }
        }
    }

    #[inline(always)]
    pub fn is_open(&self, node: IVec2) -> bool {
        let row = self.open[X][(node.y & LAST) as usize + 1];
        (row >> 1) as u64 >> (node.x & LAST) & 1 != 0
    }

    #[inline(always)]
    pub fn around(&self, node: IVec2) -> Neighborhood {
        let first_row = (node.y & LAST) as usize;
        let three = |row: usize| (self.open[X][first_row + row] >> (node.x & LAST)) as u32 & 0b111;
        Neighborhood(three(0) | three(1) << 3 | three(2) << 6)
    }

    /// How far a run goes from `node` to where it must stop, which may be `node` itself. `Err` has
    /// the distance to the page's last node instead.
    #[inline(always)]
    pub fn run_from(&self, node: IVec2, axis: usize, is_forward: bool) -> Result<i32, i32> {
        let along = node[axis] & LAST;
        let line = (node[1 - axis] & LAST) as usize;
        let [forward, backward] = &self.stops[axis];
        let (length, to_edge) = if is_forward {
            ((forward[line] >> along).trailing_zeros(), LAST - along)
        } else {
            ((backward[line] << (LAST - along)).leading_zeros(), along)
        };
        if length < u64::BITS {
            Ok(length as i32)
        } else {
            Err(to_edge)
        }
    }

    pub fn is_rough(&self, node: IVec2) -> bool {
        self.rough[(node.y & LAST) as usize] >> (node.x & LAST) & 1 != 0
    }

    pub fn known_links(&self, node: IVec2) -> Option<u8> {
        let links = *self.links.get(self.own_nodes().index_of(node))?;
        (links & IS_KNOWN != 0).then_some(links as u8)
    }

    pub fn remember_links(&mut self, node: IVec2, links: u8) {
        let index = self.own_nodes().index_of(node);
        self.links.resize(SIDE * SIDE, 0);
        self.links[index] = IS_KNOWN | u16::from(links);
    }
}
