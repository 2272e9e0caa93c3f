//! The pages that have been read, and which of them are awake.
//!
//! A page sleeps only if a step would change nothing in it. So sleep saves time, and never alters
//! the result.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::bits::{Bits, DOWN};
use super::kinds::Kinds;
use super::page::Page;
use crate::base::{IVec2, vec2};
use crate::map::grid::{cells_of, chunk_of, index_in_chunk};
use crate::map::{BlockId, CellRange, GameMap};

/// Chunks, from the bottom up and then from the left.
#[derive(Clone, Debug, Default)]
pub(super) struct Chunks(BTreeSet<(i32, i32)>);

impl Chunks {
    pub fn insert(&mut self, chunk: IVec2) {
        self.0.insert((-chunk.y, chunk.x));
    }

    pub fn insert_around(&mut self, chunk: IVec2) {
        for near in CellRange::single(chunk).grown(1).cells() {
            self.insert(near);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn pop_lowest(&mut self) -> Option<IVec2> {
        self.0.pop_first().map(|(up, x)| vec2(x, -up))
    }

    pub fn to_vec(&self) -> Vec<IVec2> {
        self.0.iter().map(|&(up, x)| vec2(x, -up)).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pages {
    pub kinds: Kinds,
    list: Vec<Page>,
    indices: FxHashMap<IVec2, usize>,
    /// The chunk that was last asked for, and the index of its page.
    latest: Option<(IVec2, usize)>,
}

impl Pages {
    pub fn new(kinds: Kinds) -> Self {
        Self {
            kinds,
            ..Self::default()
        }
    }

    /// Reads a page again, if it has been read before.
    pub fn refresh(&mut self, map: &GameMap, chunk: IVec2) {
        if let Some(&index) = self.indices.get(&chunk) {
            self.list[index] = Page::read(map, &self.kinds, chunk);
        }
    }

    #[inline(never)]
    fn find(&mut self, map: &GameMap, chunk: IVec2) -> usize {
        let index = *self.indices.entry(chunk).or_insert_with(|| {
            self.list.push(Page::read(map, &self.kinds, chunk));
            self.list.len() - 1
        });
        self.latest = Some((chunk, index));
        index
    }
}

/// One step under way. Its phases are in the modules beside this one.
pub(super) struct Step<'a> {
    pub map: &'a mut GameMap,
    pub pages: &'a mut Pages,
    /// Where the phases that are still to come must look.
    pub awake: Chunks,
    /// The chunks in which something has moved: in this phase, and in those before it.
    pub stirred: Vec<IVec2>,
    pub changed: Chunks,
}

impl Step<'_> {
    #[inline(always)]
    pub fn page(&mut self, chunk: IVec2) -> &mut Page {
        let index = match self.pages.latest {
            Some((latest, index)) if latest.x == chunk.x && latest.y == chunk.y => index,
            _ => self.pages.find(self.map, chunk),
        };
        &mut self.pages.list[index]
    }

    /// The page that has `cell`, to change.
    #[inline(always)]
    pub fn stir(&mut self, cell: IVec2) -> &mut Page {
        let chunk = chunk_of(cell);
        if !std::mem::replace(&mut self.page(chunk).is_stirred, true) {
            self.stirred.push(chunk);
        }
        self.page(chunk)
    }

    #[inline(always)]
    pub fn amount(&mut self, kind: usize, cell: IVec2) -> u8 {
        self.page(chunk_of(cell)).amount(kind, cell)
    }

    /// `change` must leave an amount that the cell can hold.
    #[inline(always)]
    pub fn add(&mut self, kind: usize, cell: IVec2, change: i32) {
        let page = self.stir(cell);
        let amount = i32::from(page.amount(kind, cell)) + change;
        debug_assert!(u8::try_from(amount).is_ok());
        page.set_amount(kind, cell, amount as u8);
    }

    /// The cells of `chunk` from which `step` leads to one of `cells_of`.
    #[inline]
    pub fn beside(&mut self, chunk: IVec2, step: IVec2, cells_of: impl Fn(&Page) -> Bits) -> Bits {
        let next = cells_of(self.page(chunk + step));
        cells_of(self.page(chunk)).seen_from(step, &next)
    }

    /// The cells whose liquid lies on something, so that it can spread and press.
    pub fn resting(&mut self, kind: usize, chunk: IVec2) -> Bits {
        let page = self.page(chunk);
        let at_rest = page.wet(kind) & !page.falling & !page.walls;
        if at_rest.is_empty() {
            return at_rest;
        }
        at_rest & !self.beside(chunk, DOWN, |page| page.room_for(kind))
    }

    /// Wakes what may be affected by the last phase.
    pub fn end_phase(&mut self) {
        while let Some(chunk) = self.stirred.pop() {
            self.page(chunk).is_stirred = false;
            self.awake.insert_around(chunk);
            self.changed.insert(chunk);
        }
    }

    /// Puts the new amounts in the map, and gives the chunks for the next step to look at.
    pub fn finish(mut self) -> Chunks {
        let mut next = Chunks::default();
        while let Some(chunk) = self.changed.pop_lowest() {
            next.insert_around(chunk);
            let index = self.pages.find(self.map, chunk);
            let page = &mut self.pages.list[index];
            page.falling = Bits::default();
            for (pool, kind) in page.pools.iter_mut().zip(&mut self.pages.kinds.liquids) {
                if let Some(pool) = pool.as_mut().filter(|pool| pool.has_changed) {
                    pool.has_changed = false;
                    let amount_at =
                        |cell: IVec2| BlockId(pool.amounts[index_in_chunk(cell)].into());
                    kind.amounts
                        .fill_with(cells_of(chunk), |cell| amount_at(cell).into());
                }
            }
        }
        for kind in &self.pages.kinds.liquids {
            *self.map.amounts_mut(kind.block) = kind.amounts.clone();
        }
        next
    }
}
