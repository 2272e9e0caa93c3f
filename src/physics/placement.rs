//! Iterative placement: stop flush at the earliest contact, change what is left of the shift, repeat.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::obstacle::{Extent, Impact, Obstacle, Obstacles, Owner};
use super::overlap::greater;
use super::{Surface, finite_or_zero};
use crate::base::{DVec2, IVec2, Rect, vec2};

/// The most contacts in one move. What is left of the shift after them is dropped.
const MAX_STEPS: usize = 16;
/// A box is placed as at least this thick, or it would slip along the seam between two solid tiles.
pub(crate) const THINNEST: f64 = 16.0 * super::SKIN;
/// A face is a floor if its normal points up at least this much: a little past 45 degrees.
pub(crate) const WALKABLE: f64 = 0.7;

/// What becomes of the rest of a shift after a contact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Response {
    /// Carry on along the surface.
    #[default]
    Slide,
    /// End the move.
    Stop,
    /// Rebound, keeping this share of the speed into the surface: 1 loses nothing.
    Bounce(f64),
    /// Slide as feet do: keep the horizontal speed on slopes up to 45 degrees, and never slip down them.
    Walk,
}

impl Response {
    #[inline]
    fn deflect(self, motion: DVec2, normal: DVec2) -> DVec2 {
        let into = |motion: DVec2| normal * motion.dot(&normal).min(0.0);
        match self {
            Self::Stop => DVec2::zeros(),
            Self::Bounce(kept) => finite_or_zero(motion - into(motion) * (1.0 + kept.max(0.0))),
            Self::Walk if normal.y <= -WALKABLE => vec2(motion.x, -motion.x * normal.x / normal.y),
            // Too steep to climb: only the fall goes on.
            Self::Walk if normal.y < 0.0 => vec2(0.0, motion.y) - into(vec2(0.0, motion.y)),
            Self::Slide | Self::Walk => motion - into(motion),
        }
    }
}

/// How a box moves in [`GameMap::place_with`](crate::GameMap::place_with).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlaceOptions {
    response: Response,
    drop_through: bool,
}

impl PlaceOptions {
    /// Slides, and lands on one-way platforms.
    pub fn new() -> Self {
        Self::default()
    }

    /// What to do at a contact.
    #[must_use]
    pub fn response(self, response: Response) -> Self {
        Self { response, ..self }
    }

    /// Whether to fall through one-way platforms and the tops of ladders.
    #[must_use]
    pub fn drop_through(self, drop_through: bool) -> Self {
        Self {
            drop_through,
            ..self
        }
    }
}

/// The directions in which a box ran into something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blocked {
    /// A wall on the left.
    pub left: bool,
    /// A wall on the right.
    pub right: bool,
    /// A ceiling.
    pub up: bool,
    /// A floor, or a slope of at most 45 degrees.
    pub down: bool,
}

/// One contact of a placement. On the seam between two walls or cells, it names the one nearer to
/// the middle of the box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where the box's top-left corner was.
    pub position: DVec2,
    /// The unit normal of the face that it met.
    pub normal: DVec2,
    /// The map cell that it met, if the face was a tile's.
    pub cell: Option<IVec2>,
    /// The index of the wall that it met, in [`place_aabb`].
    pub wall: Option<usize>,
}

/// Where a moved box ends up, and what it met on the way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// The box's new top-left corner.
    pub position: DVec2,
    /// The directions in which it ran into something.
    pub blocked: Blocked,
    /// The box began inside something solid, which then did not block it.
    pub started_inside: bool,
    steps: SmallVec<[Step; 2]>,
    response: Response,
}

impl Placement {
    /// Each contact, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// `velocity` after the same contacts and the same [`Response`].
    pub fn deflect(&self, velocity: DVec2) -> DVec2 {
        self.steps.iter().fold(velocity, |velocity, step| {
            self.response.deflect(velocity, step.normal)
        })
    }

    #[inline]
    fn at(position: DVec2, response: Response) -> Self {
        Self {
            position,
            blocked: Blocked::default(),
            started_inside: false,
            steps: SmallVec::new(),
            response,
        }
    }

    /// A whole slide by `shift`, perhaps with a contact at the start: its upright normal, and its cell.
    #[inline(always)]
    pub(crate) fn along(start: DVec2, shift: DVec2, contact: Option<(IVec2, IVec2)>) -> Self {
        let (normal, cell) = contact.unwrap_or_default();
        let step = Step {
            position: start,
            normal: vec2(normal.x.into(), normal.y.into()),
            cell: Some(cell),
            wall: None,
        };
        Self {
            position: start + shift,
            blocked: Blocked {
                left: normal.x > 0,
                right: normal.x < 0,
                up: normal.y > 0,
                down: normal.y < 0,
            },
            started_inside: false,
            steps: SmallVec::from_buf_and_len([step; 2], contact.is_some().into()),
            response: Response::Slide,
        }
    }

    #[inline(always)]
    fn record(&mut self, normal: DVec2, owner: Owner) {
        let level = normal.y.abs() >= WALKABLE;
        self.blocked.down |= level && normal.y < 0.0;
        self.blocked.up |= level && normal.y > 0.0;
        self.blocked.right |= !level && normal.x < 0.0;
        self.blocked.left |= !level && normal.x > 0.0;
        let (cell, wall) = match owner {
            Owner::None => (None, None),
            Owner::Cell(cell) => (Some(cell), None),
            Owner::Wall(index) => (None, Some(index as usize)),
        };
        self.steps.push(Step {
            position: self.position,
            normal,
            cell,
            wall,
        });
    }
}

/// Moves `rect` by `shift` among `walls`. It stops flush and never tunnels, at any speed.
///
/// A wall that the box starts inside does not block it. So where walls move, as a paddle does, test
/// for an overlap too.
///
/// ```
/// use tilestone::physics::{Response, place_aabb};
/// use tilestone::{Rect, vec2};
///
/// let floor = Rect::new(-100.0, 20.0, 200.0, 1.0);
/// let placed = place_aabb(Rect::new(0.0, 0.0, 8.0, 8.0), vec2(30.0, 900.0), &[floor], Response::Slide);
/// assert_eq!(placed.position.y, 12.0);
/// assert!(placed.blocked.down);
/// assert_eq!(placed.steps()[0].wall, Some(0));
/// ```
pub fn place_aabb(rect: Rect, shift: DVec2, walls: &[Rect], response: Response) -> Placement {
    place_among(walls, rect, shift, PlaceOptions::new().response(response))
}

impl Obstacles for [Rect] {
    fn visit<'a>(&'a self, area: Extent, visitor: impl FnMut(Obstacle<'a>)) {
        let walls = (0..)
            .zip(self)
            .filter(|(_, wall)| wall.is_valid())
            .map(|(index, &wall)| Obstacle {
                owner: Owner::Wall(index),
                ..Obstacle::new(wall.into(), Surface::Solid)
            });
        walls
            .filter(|wall| wall.extent.meets(&area))
            .for_each(visitor);
    }
}

#[inline]
pub(crate) fn place_among<W: Obstacles + ?Sized>(
    world: &W,
    rect: Rect,
    shift: DVec2,
    options: PlaceOptions,
) -> Placement {
    let response = options.response;
    let mut placement = Placement::at(rect.position, response);
    let shift = finite_or_zero(shift);
    if !rect.is_valid() {
        placement.position += shift;
        return placement;
    }
    let size = rect.size.map(|side| greater(side, THINNEST));
    let body = |position: DVec2| Rect { position, size };
    let mut nearby = Nearby {
        world,
        area: None,
        obstacles: SmallVec::new(),
        drop_through: options.drop_through,
    };
    let mut rest = shift;
    for step in 0..MAX_STEPS {
        let start = Extent::from(body(placement.position));
        let found = nearby.first_impact(
            &start,
            rest,
            (step == 0).then_some(&mut placement.started_inside),
        );
        let Some((impact, obstacle)) = found else {
            placement.position += rest;
            break;
        };
        placement.position =
            obstacle.flush(body(placement.position + rest * impact.time), impact.normal);
        let was_on_floor = placement.blocked.down;
        placement.record(impact.normal, obstacle.owner);
        rest = response.deflect(rest * (1.0 - impact.time), impact.normal);
        let is_wedged = match response {
            Response::Slide => rest.dot(&shift) <= 0.0,
            // A wall ends a walk. A ceiling does not: the crest of a slope may be right under it.
            Response::Walk => was_on_floor && impact.normal.y.abs() < WALKABLE,
            _ => false,
        };
        if is_wedged || rest == DVec2::zeros() {
            break;
        }
    }
    for obstacle in &nearby.obstacles {
        placement.position = obstacle.settle(body(placement.position));
    }
    placement
}

/// The earlier impact wins, then a face over a corner, then on one flat face the part nearer to the box's middle.
#[inline]
fn comes_before(
    a: (Impact, Obstacle<'_>),
    b: (Impact, Obstacle<'_>),
    body: &Extent,
    shift: DVec2,
) -> bool {
    let order = |impact: Impact| (impact.time, impact.at_corner);
    if order(a.0) != order(b.0) || a.0.normal != b.0.normal || a.0.normal.product() != 0.0 {
        return order(a.0) < order(b.0);
    }
    let along = usize::from(a.0.normal.y == 0.0);
    let middle = (body.min[along] + body.max[along]) / 2.0 + shift[along] * a.0.time;
    let distance = |extent: Extent| greater(extent.min[along] - middle, middle - extent.max[along]);
    distance(a.1.extent) < distance(b.1.extent)
}

/// The obstacles around the box. A short move looks them up once for all of its steps.
struct Nearby<'a, W: ?Sized> {
    world: &'a W,
    area: Option<Extent>,
    obstacles: SmallVec<[Obstacle<'a>; 12]>,
    drop_through: bool,
}

impl<'a, W: Obstacles + ?Sized> Nearby<'a, W> {
    #[inline]
    fn look_at(&mut self, area: Extent) {
        if self.area.is_some_and(|known| known.encloses(&area)) {
            return;
        }
        let area = Extent {
            min: area.min.add_scalar(-super::SKIN),
            max: area.max.add_scalar(super::SKIN),
        };
        self.area = Some(area);
        self.obstacles.clear();
        self.world.visit(area, |obstacle| {
            if obstacle.surface == Surface::Solid || !self.drop_through {
                self.obstacles.push(obstacle);
            }
        });
    }

    /// Walks the shift a stride at a time, so that the cost follows the cells crossed.
    #[inline]
    fn first_impact(
        &mut self,
        body: &Extent,
        shift: DVec2,
        mut inside: Option<&mut bool>,
    ) -> Option<(Impact, Obstacle<'a>)> {
        let length = greater(shift.x.abs(), shift.y.abs());
        let stride = greater(self.world.stride(), (body.max - body.min).max());
        let (mut from, mut to, mut strides) = (0.0, 1.0, 1);
        if length > stride {
            let extent = self.world.extent();
            (from, to) = body.passage(shift, extent).unwrap_or((1.0, 1.0));
            let crossing =
                ((to - from) * length).min((extent.max - extent.min).max() + 2.0 * stride);
            strides = (crossing / stride) as u32 + 1;
        }
        let mut first: Option<(Impact, Obstacle<'a>)> = None;
        let mut reached = from;
        for index in 1..=strides {
            let next = if index == strides {
                to
            } else {
                from + (to - from) * f64::from(index) / f64::from(strides)
            };
            self.look_at(body.swept(shift, reached, next));
            if let Some(inside) = inside.take() {
                *inside = self
                    .obstacles
                    .iter()
                    .any(|obstacle| obstacle.surface == Surface::Solid && obstacle.overlaps(body));
            }
            for obstacle in &self.obstacles {
                if let Some(impact) = obstacle.impact(body, shift)
                    && first
                        .is_none_or(|first| comes_before((impact, *obstacle), first, body, shift))
                {
                    first = Some((impact, *obstacle));
                }
            }
            reached = next;
            if first.is_some_and(|(first, _)| first.time < reached) {
                break;
            }
        }
        first
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOX: Rect = Rect::new(0.0, 0.0, 10.0, 10.0);
    const WALL: Rect = Rect::new(20.0, -100.0, 1.0, 200.0);

    #[test]
    fn each_response_spends_the_rest_of_the_shift_its_own_way() {
        let place = |response| place_aabb(BOX, vec2(40.0, 8.0), &[WALL], response);
        assert_eq!(place(Response::Slide).position, vec2(10.0, 8.0));
        assert_eq!(place(Response::Stop).position, vec2(10.0, 2.0));
        assert_eq!(place(Response::Bounce(1.0)).position, vec2(-20.0, 8.0));
        assert_eq!(
            place(Response::Bounce(0.5)).deflect(vec2(4.0, 1.0)),
            vec2(-2.0, 1.0)
        );
        assert_eq!(
            place(Response::Slide).blocked,
            Blocked {
                right: true,
                ..Blocked::default()
            }
        );
    }

    #[test]
    fn the_nearest_wall_wins_whatever_the_order() {
        let walls = [WALL.shifted(vec2(50.0, 0.0)), WALL];
        assert_eq!(
            place_aabb(BOX, vec2(1e12, 0.0), &walls, Response::Slide).position,
            vec2(10.0, 0.0)
        );
    }

    #[test]
    fn a_box_may_leave_a_wall_it_starts_in() {
        let placed = place_aabb(
            BOX.shifted(vec2(15.0, 0.0)),
            vec2(-9.0, 0.0),
            &[WALL],
            Response::Slide,
        );
        assert!(placed.started_inside);
        assert_eq!(placed.position, vec2(6.0, 0.0));
    }

    #[test]
    fn bad_numbers_neither_hang_nor_spread() {
        assert_eq!(
            place_aabb(BOX, vec2(f64::NAN, 3.0), &[WALL], Response::Slide).position,
            BOX.position
        );
        let ghost = Rect::new(0.0, 0.0, -1.0, 1.0);
        assert_eq!(
            place_aabb(ghost, vec2(50.0, 0.0), &[WALL], Response::Slide).position,
            vec2(50.0, 0.0)
        );
        let walls = [WALL, WALL.shifted(vec2(-21.0, 0.0))];
        let rattled = place_aabb(BOX, vec2(1e300, 0.0), &walls, Response::Bounce(1.0));
        assert!((0.0..=10.0).contains(&rattled.position.x));
    }
}
