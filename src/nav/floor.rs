//! Where one kind of body fits on a map, and which steps it can take.
//!
//! The map is read a page at a time, when a search first gets there. After an edit, only the nodes
//! near it are read again.

use rustc_hash::FxHashMap;

use super::axes::{Axes, STEPS, key_of};
use super::page::{PAGE_BITS, Page};
use crate::base::{DVec2, IVec2, Rect, floor_to_i32, vec2};
use crate::map::grid::ALL_CELLS;
use crate::map::{CellRange, Change, CollisionFilter, GameMap, MapObstacles, MapWatch};
use crate::physics::{
    Extent, ON_FACE, Obstacle, Obstacles, PlaceOptions, Response, Surface, place_among,
};

/// With more pages than this, which take 40 MB, it starts afresh.
const MAX_PAGES: usize = 8192;
/// A length that is this near to a whole number of cells is one.
const CELL_ROUNDING: f64 = 1e-9;
/// A move that ends this many pixels from its target has got there.
pub(super) const SAME_PLACE: f64 = 1e-4;
/// The share of a cell's width and height that counts as its middle.
const MIDDLE: f64 = 0.25;

/// All about a body that decides where it can go.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Footprint {
    pub size: DVec2,
    pub filter: CollisionFilter,
    pub cuts_corners: bool,
}

impl Footprint {
    /// That of something which needs only the middle of a cell.
    pub fn small(map: &GameMap, filter: &CollisionFilter) -> Self {
        Self {
            size: map.tile_size() * MIDDLE,
            filter: filter.clone(),
            cuts_corners: false,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Floor {
    pub fit: Fit,
    watch: MapWatch,
    pages: Vec<Page>,
    /// The index of each page, by its place.
    indices: FxHashMap<u64, usize>,
    /// The place and the index of the page that was last asked for.
    latest: Option<(u64, usize)>,
}

/// A footprint on a grid.
#[derive(Clone, Debug)]
pub(super) struct Fit {
    pub footprint: Footprint,
    /// Each node is where the body's middle is.
    pub axes: Axes,
}

impl Floor {
    pub fn new(map: &GameMap, footprint: Footprint) -> Self {
        Self {
            fit: Fit::new(map, footprint),
            watch: MapWatch::default(),
            pages: Vec::new(),
            indices: FxHashMap::default(),
            latest: None,
        }
    }

    /// Takes up whatever has changed in the map. Every other call must be given the same map.
    pub fn catch_up(&mut self, map: &GameMap) {
        let mut is_outdated = self.pages.len() > MAX_PAGES;
        let mut edits = Vec::new();
        self.watch.take_changes(map, ALL_CELLS, |change| {
            is_outdated |= matches!(change, Change::Everything);
            edits.extend(map.collision_area_of(&change));
        });
        for area in edits {
            let nodes = self.fit.nodes_affected_by(area.into());
            let places = nodes.grown(1).coarse(PAGE_BITS);
            is_outdated |= places.size().cast::<f64>().product() > MAX_PAGES as f64;
            if is_outdated {
                break;
            }
            for place in places.cells() {
                if let Some(&index) = self.indices.get(&key_of(place)) {
                    self.fit.read(map, &mut self.pages[index], nodes);
                }
            }
        }
        if is_outdated {
            self.fit = Fit::new(map, self.fit.footprint.clone());
            self.pages = Vec::new();
            self.indices.clear();
            self.latest = None;
        }
    }

    /// The page that has `node`.
    #[inline(always)]
    pub fn page(&mut self, map: &GameMap, node: IVec2) -> &mut Page {
        let place = vec2(node.x >> PAGE_BITS, node.y >> PAGE_BITS);
        let key = key_of(place);
        let index = match self.latest {
            Some((latest, index)) if latest == key => index,
            _ => match self.indices.get(&key) {
                Some(&index) => index,
                None => self.add_page(map, place),
            },
        };
        self.latest = Some((key, index));
        &mut self.pages[index]
    }

    #[cold]
    fn add_page(&mut self, map: &GameMap, place: IVec2) -> usize {
        let mut page = Page::new(place);
        let nodes = page.known_nodes();
        self.fit.read(map, &mut page, nodes);
        self.indices.insert(key_of(place), self.pages.len());
        self.pages.push(page);
        self.pages.len() - 1
    }

    #[inline]
    pub fn is_open(&mut self, map: &GameMap, node: IVec2) -> bool {
        self.page(map, node).is_open(node)
    }

    /// A bit for each of the [`STEPS`] that the body can take from `node`.
    pub fn links(&mut self, map: &GameMap, node: IVec2) -> u8 {
        let page = self.page(map, node);
        if let Some(known) = page.known_links(node) {
            return known;
        }
        let around = page.around(node);
        let is_rough = page.is_rough(node);
        let passes_corners = self.fit.footprint.cuts_corners || self.fit.axes.is_hexagonal;
        let mut links = 0;
        for (index, step) in STEPS.into_iter().enumerate() {
            let is_diagonal = index % 2 == 1;
            let has_room = !is_diagonal || passes_corners || around.has_room_beside(step);
            if around.is_open(step) && has_room && (!is_rough || self.fit.can_step(map, node, step))
            {
                links |= 1 << index;
            }
        }
        if is_rough {
            self.page(map, node).remember_links(node, links);
        }
        links
    }
}

impl Fit {
    fn new(map: &GameMap, footprint: Footprint) -> Self {
        let mut axes = Axes::of(map);
        // A body that needs an even number of cells has its middle on the line between two.
        if axes.is_upright() {
            let shift = footprint.size.zip_map(&map.tile_size(), |size, tile| {
                let cells = (size / tile - CELL_ROUNDING).ceil().max(1.0);
                if cells % 2.0 == 0.0 { tile / 2.0 } else { 0.0 }
            });
            axes = axes.shifted(shift);
        }
        Self { footprint, axes }
    }

    pub fn body_at(&self, center: DVec2) -> Rect {
        Rect::from_center(center, self.footprint.size)
    }

    /// Where the body's middle ends up on a straight line from `from` toward `to`.
    pub fn advance(&self, map: &GameMap, from: DVec2, to: DVec2) -> DVec2 {
        let world = map.filtered(&self.footprint.filter);
        let placement = world.place_with(self.body_at(from), to - from, stopping());
        placement.position + self.footprint.size / 2.0
    }

    pub fn is_clear(&self, map: &GameMap, from: DVec2, to: DVec2) -> bool {
        (self.advance(map, from, to) - to).norm() < SAME_PLACE
    }

    fn can_step(&self, map: &GameMap, node: IVec2, step: IVec2) -> bool {
        let [from, to] = [node, node + step].map(|end| self.axes.point_of(end));
        let is_diagonal = step.x != 0 && step.y != 0 && !self.axes.is_hexagonal;
        if !(is_diagonal && self.footprint.cuts_corners) {
            return self.is_clear(map, from, to);
        }
        let beside = [vec2(step.x, 0), vec2(0, step.y)];
        let world = WithoutCorners {
            all: MapObstacles::new(map).passing(&self.footprint.filter),
            corners: beside.map(|side| self.body_at(self.axes.point_of(node + side)).into()),
        };
        let placement = place_among(&world, self.body_at(from), to - from, stopping());
        placement.steps().is_empty()
    }

    /// Those from which a step can touch `area`.
    fn nodes_affected_by(&self, area: Extent) -> CellRange {
        self.axes.nodes_in(widened(area, self.reach()))
    }

    /// How far from a node the body can get in one step.
    fn reach(&self) -> DVec2 {
        self.footprint.size / 2.0 + self.axes.longest_step()
    }

    /// Reads some of a page's nodes from the map.
    fn read(&self, map: &GameMap, page: &mut Page, nodes: CellRange) {
        let nodes = nodes.intersection(page.known_nodes());
        if nodes.is_empty() {
            return;
        }
        page.set_open(nodes, true);
        page.set_rough(nodes, false);
        let area = widened(self.axes.extent_of(nodes), self.reach());
        let world = MapObstacles::new(map).passing(&self.footprint.filter);
        world.visit(area, |obstacle| {
            if obstacle.surface != Surface::Solid {
                return;
            }
            let near_part = obstacle.extent.clamped_to(&area);
            let half = (self.footprint.size / 2.0).add_scalar(-ON_FACE);
            let touched = self.axes.nodes_in(widened(near_part, half));
            if self.is_whole_cells(map, &obstacle) {
                return page.set_open(touched.intersection(nodes), false);
            }
            page.set_rough(self.nodes_affected_by(near_part).intersection(nodes), true);
            for node in touched.intersection(nodes).cells() {
                if obstacle.overlaps(&self.body_at(self.axes.point_of(node)).into()) {
                    page.set_open(CellRange::single(node), false);
                }
            }
        });
        page.finish(self.footprint.cuts_corners);
    }

    #[inline]
    fn is_whole_cells(&self, map: &GameMap, obstacle: &Obstacle<'_>) -> bool {
        let is_whole = |cells: &f64| {
            let is_endless = cells.abs() > f64::from(i32::MAX);
            is_endless || (cells - f64::from(floor_to_i32(cells + 0.5))).abs() < CELL_ROUNDING
        };
        let is_on_grid = |corner: DVec2| {
            let cells = (corner - map.position()).component_div(&map.tile_size());
            cells.iter().all(is_whole)
        };
        self.axes.is_upright()
            && obstacle.slants.is_empty()
            && is_on_grid(obstacle.extent.min)
            && is_on_grid(obstacle.extent.max)
    }
}

/// A map without whatever closes the two nodes that a diagonal step passes between.
struct WithoutCorners<'a> {
    all: MapObstacles<'a>,
    corners: [Extent; 2],
}

impl Obstacles for WithoutCorners<'_> {
    fn visit<'a>(&'a self, area: Extent, mut visitor: impl FnMut(Obstacle<'a>)) {
        self.all.visit(area, |obstacle| {
            if !self.corners.iter().any(|corner| obstacle.overlaps(corner)) {
                visitor(obstacle);
            }
        });
    }
}

/// Seen from above, platforms and ladders stop nothing.
fn stopping() -> PlaceOptions {
    PlaceOptions::new()
        .response(Response::Stop)
        .drop_through(true)
}

#[inline]
fn widened(area: Extent, margin: DVec2) -> Extent {
    Extent {
        min: area.min - margin,
        max: area.max + margin,
    }
}
