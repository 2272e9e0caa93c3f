//! Jump point search (Harabor and Grastien), for eight directions over whole cells of one cost.
//!
//! Of all equally short paths it follows only those that go diagonally first. Such a path turns
//! only beside a corner, so the search runs from corner to corner and queues nothing in between.
//! The pages have those places marked, which makes a run of up to 64 cells one instruction.

use super::frontier::Visit;
use super::moves::Moves;
use super::search::{Ending, Nearest, Search};
use crate::base::{IVec2, vec2};
use crate::nav::axes::STEPS;
use crate::nav::costs::PLAIN;
use crate::nav::page::{Neighborhood, Page};
use crate::physics::{X, Y};

/// A longer run is queued and carries on later, if it is still promising then. Without that, the
/// cost of a short path would grow with the open space around it.
const MAX_PAGES_A_RUN: u32 = 3;
const MAX_DIAGONAL_RUN: u32 = 32;

struct Jumps<'s, 'a, const CUTS_CORNERS: bool> {
    search: &'s mut Search<'a>,
    goal: IVec2,
    /// The visit that runs now start from, and its index.
    from: (u32, Visit),
    steps: u64,
    has_met_rough_page: bool,
}

impl Search<'_> {
    /// `None` if it meets anything but whole cells, or the rules do not suit it.
    pub(super) fn jump_toward(&mut self, start: IVec2, goal: IVec2) -> Option<Ending> {
        if self.moves != Moves::Eight || !self.costs.are_plain() {
            return None;
        }
        self.frontier.restart(start);
        if self.floor.fit.footprint.cuts_corners {
            Jumps::<true>::run(self, goal)
        } else {
            Jumps::<false>::run(self, goal)
        }
    }
}

impl<'s, 'a, const CUTS_CORNERS: bool> Jumps<'s, 'a, CUTS_CORNERS> {
    fn run(search: &'s mut Search<'a>, goal: IVec2) -> Option<Ending> {
        let mut jumps = Self {
            from: (0, search.frontier.visits[0]),
            search,
            goal,
            steps: 0,
            has_met_rough_page: false,
        };
        let mut nearest = Nearest::START;
        while let Some((index, visit)) = jumps.search.frontier.settle_next() {
            nearest.consider(index, Moves::Eight.length(goal - visit.node));
            if visit.node == goal || jumps.steps >= jumps.search.steps_left {
                break;
            }
            jumps.from = (index, visit);
            jumps.carry_on();
            if jumps.has_met_rough_page {
                return None;
            }
        }
        let search = jumps.search;
        search.steps_left = search.steps_left.saturating_sub(jumps.steps);
        Some(nearest.ending(search.steps_left))
    }

    /// Runs in each direction in which a shortest path can leave the current visit.
    #[inline(always)]
    fn carry_on(&mut self) {
        let (index, Visit { node, parent, .. }) = self.from;
        if index == 0 {
            for step in STEPS {
                self.run_along(node, step);
            }
            return;
        }
        let jump = node - self.search.frontier.visits[parent as usize].node;
        // Counting the way here bounds how much of a map one search can read.
        self.steps += u64::from(jump.x.unsigned_abs().max(jump.y.unsigned_abs()) / 2);
        let way = last_step_of(jump);
        let around = self.page(node).around(node);
        self.run_along(node, way);
        if way.x != 0 && way.y != 0 {
            self.run_straight(node, X, way.x);
            self.run_straight(node, Y, way.y);
            for turn in Self::turns_from_diagonal(around, way).into_iter().flatten() {
                self.run_diagonally(node, turn);
            }
            return;
        }
        for side in [vec2(way.y, way.x), vec2(-way.y, -way.x)] {
            if CUTS_CORNERS && !around.is_open(side) {
                self.run_diagonally(node, way + side);
            } else if !CUTS_CORNERS && around.is_open(side) && !around.is_open(side - way) {
                self.run_along(node, side);
                self.run_diagonally(node, way + side);
            }
        }
    }

    /// The ways round a corner that a diagonal step has just cut.
    #[inline(always)]
    fn turns_from_diagonal(around: Neighborhood, way: IVec2) -> [Option<IVec2>; 2] {
        let turn_past = |corner: IVec2| {
            let turn = way + corner * 2;
            (CUTS_CORNERS && !around.is_open(corner) && around.is_open(turn)).then_some(turn)
        };
        [turn_past(vec2(-way.x, 0)), turn_past(vec2(0, -way.y))]
    }

    #[inline(always)]
    fn run_along(&mut self, node: IVec2, way: IVec2) {
        if way.y == 0 {
            self.run_straight(node, X, way.x);
        } else if way.x == 0 {
            self.run_straight(node, Y, way.y);
        } else {
            self.run_diagonally(node, way);
        }
    }

    /// Runs straight on from each node on the diagonal.
    fn run_diagonally(&mut self, mut node: IVec2, way: IVec2) {
        let mut around = self.page(node).around(node);
        for _ in 0..MAX_DIAGONAL_RUN {
            if !around.is_open(way) || !(CUTS_CORNERS || around.has_room_beside(way)) {
                return;
            }
            node += way;
            around = self.page(node).around(node);
            if node == self.goal || Self::turns_from_diagonal(around, way) != [None, None] {
                break;
            }
            self.run_straight(node, X, way.x);
            self.run_straight(node, Y, way.y);
        }
        self.offer(node);
    }

    /// Offers the first node at which a path may turn, unless a wall comes before that.
    #[inline(always)]
    fn run_straight(&mut self, start: IVec2, axis: usize, sign: i32) {
        let mut end = start;
        let mut is_open = true;
        for _ in 0..MAX_PAGES_A_RUN {
            self.steps += 1;
            end[axis] += sign;
            let page = self.page(end);
            let run = page.run_from(end, axis, sign > 0);
            let (Ok(length) | Err(length)) = run;
            end[axis] += sign * length;
            if run.is_ok() {
                is_open = page.is_open(end);
                break;
            }
        }
        let goal = self.goal;
        let passes_goal = goal[1 - axis] == start[1 - axis]
            && (goal[axis] - start[axis]) * sign > 0
            && (end[axis] - goal[axis]) * sign > 0;
        if passes_goal {
            self.offer(goal);
        } else if is_open {
            self.offer(end);
        }
    }

    #[inline(never)]
    fn offer(&mut self, node: IVec2) {
        let (index, from) = self.from;
        let cost = from.cost + Moves::Eight.length(node - from.node) * PLAIN;
        let estimate = Moves::Eight.length(self.goal - node) * PLAIN;
        self.search.frontier.offer(node, index, cost, estimate);
    }

    #[inline(always)]
    fn page(&mut self, node: IVec2) -> &Page {
        let page = self.search.floor.page(self.search.map, node);
        self.has_met_rough_page |= page.has_rough_nodes;
        page
    }
}

/// A jump goes diagonally first, and then straight.
#[inline(always)]
fn last_step_of(jump: IVec2) -> IVec2 {
    let [across, down] = [jump.x.abs(), jump.y.abs()];
    vec2(
        if across >= down { jump.x.signum() } else { 0 },
        if down >= across { jump.y.signum() } else { 0 },
    )
}

/// Every node on a way that is given by the ends of its jumps.
pub(super) fn filled_in(ends: &[IVec2]) -> Vec<IVec2> {
    let jumps = ends
        .array_windows()
        .map(|[from, to]| (to - from).abs().max());
    let mut nodes = Vec::with_capacity(jumps.sum::<i32>() as usize + 1);
    nodes.push(ends[0]);
    for &[from, to] in ends.array_windows() {
        let way = (to - from).map(i32::signum);
        let lengths = (to - from).abs();
        let node_after = |steps: i32| {
            let x = from.x + way.x * steps.min(lengths.x);
            vec2(x, from.y + way.y * steps.min(lengths.y))
        };
        nodes.extend((1..lengths.max() + 1).map(node_after));
    }
    nodes
}
