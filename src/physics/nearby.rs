//! Finding the first of a world's obstacles that a moving box runs into.

use smallvec::SmallVec;

use super::impact::Impact;
use super::math::{X, Y, greater};
use super::{Extent, Obstacle, Obstacles, SKIN, Surface};
use crate::base::DVec2;

/// An impact, and the obstacle that it is with.
#[derive(Clone, Copy)]
pub(super) struct Collision<'a> {
    pub impact: Impact,
    pub obstacle: Obstacle<'a>,
}

impl Collision<'_> {
    /// The earlier impact wins, then a face over a corner, then on one flat face the part nearer to
    /// the box's middle.
    #[inline]
    fn comes_before(&self, other: &Self, body: &Extent, shift: DVec2) -> bool {
        let Impact {
            time,
            normal,
            at_corner,
        } = self.impact;
        let order = (time, at_corner);
        let other_order = (other.impact.time, other.impact.at_corner);
        let is_slanted = normal.product() != 0.0;
        if order != other_order || normal != other.impact.normal || is_slanted {
            return order < other_order;
        }
        let along = if normal.y == 0.0 { Y } else { X };
        let middle = (body.min[along] + body.max[along]) / 2.0 + shift[along] * time;
        let distance =
            |extent: Extent| greater(extent.min[along] - middle, middle - extent.max[along]);
        distance(self.obstacle.extent) < distance(other.obstacle.extent)
    }
}

/// The obstacles around the box. A short move looks them up once for all of its steps.
pub(super) struct NearbyObstacles<'a, W: ?Sized> {
    world: &'a W,
    drop_through: bool,
    /// Where `obstacles` were looked up.
    area: Option<Extent>,
    obstacles: SmallVec<[Obstacle<'a>; 12]>,
    /// Known after the first look-up, which is around the start of the move.
    started_inside: Option<bool>,
}

impl<'a, W: Obstacles + ?Sized> NearbyObstacles<'a, W> {
    #[inline]
    pub fn new(world: &'a W, drop_through: bool) -> Self {
        Self {
            world,
            drop_through,
            area: None,
            obstacles: SmallVec::new(),
            started_inside: None,
        }
    }

    /// Those of the last look-up.
    #[inline]
    pub fn obstacles(&self) -> &[Obstacle<'a>] {
        &self.obstacles
    }

    /// Whether the box began its first sweep inside something solid.
    #[inline]
    pub fn started_inside(&self) -> bool {
        self.started_inside == Some(true)
    }

    /// Walks the shift a stride at a time, so that the cost follows the cells crossed.
    #[inline]
    pub fn first_collision(&mut self, body: &Extent, shift: DVec2) -> Option<Collision<'a>> {
        let strides = Strides::through(self.world, body, shift);
        let mut first: Option<Collision<'a>> = None;
        let mut reached = strides.from;
        for number in 1..=strides.count {
            let next = strides.end_of(number);
            self.look_up(body.swept(shift, reached, next));
            if self.started_inside.is_none() {
                self.started_inside = Some(self.overlaps_solid(body));
            }
            for obstacle in &self.obstacles {
                let Some(impact) = obstacle.impact(body, shift) else {
                    continue;
                };
                let collision = Collision {
                    impact,
                    obstacle: *obstacle,
                };
                if first.is_none_or(|first| collision.comes_before(&first, body, shift)) {
                    first = Some(collision);
                }
            }
            reached = next;
            if first.is_some_and(|first| first.impact.time < reached) {
                break;
            }
        }
        first
    }

    #[inline]
    fn look_up(&mut self, area: Extent) {
        if self.area.is_some_and(|known| known.encloses(&area)) {
            return;
        }
        let area = area.grown(SKIN);
        self.area = Some(area);
        self.obstacles.clear();
        self.world.visit(area, |obstacle| {
            if obstacle.surface == Surface::Solid || !self.drop_through {
                self.obstacles.push(obstacle);
            }
        });
    }

    #[inline]
    fn overlaps_solid(&self, body: &Extent) -> bool {
        self.obstacles
            .iter()
            .any(|obstacle| obstacle.surface == Surface::Solid && obstacle.overlaps(body))
    }
}

/// The part of a shift in which something can be hit, cut into equal pieces. Its ends are shares of
/// the shift.
struct Strides {
    from: f64,
    to: f64,
    count: u32,
}

impl Strides {
    #[inline]
    fn through<W: Obstacles + ?Sized>(world: &W, body: &Extent, shift: DVec2) -> Self {
        let mut strides = Self {
            from: 0.0,
            to: 1.0,
            count: 1,
        };
        let length = greater(shift.x.abs(), shift.y.abs());
        let stride = greater(world.stride(), body.longest_side());
        if length > stride {
            let extent = world.extent();
            let passage = body.passage(shift, extent).unwrap_or(1.0..1.0);
            let longest_crossing = extent.longest_side() + 2.0 * stride;
            let crossing = ((passage.end - passage.start) * length).min(longest_crossing);
            strides.from = passage.start;
            strides.to = passage.end;
            strides.count = (crossing / stride) as u32 + 1;
        }
        strides
    }

    /// Where a stride ends. The first is number 1.
    #[inline]
    fn end_of(&self, number: u32) -> f64 {
        if number == self.count {
            self.to
        } else {
            self.from + (self.to - self.from) * f64::from(number) / f64::from(self.count)
        }
    }
}
