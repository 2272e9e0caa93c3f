//! Iterative placement: stop flush at the earliest contact, change what is left of the shift,
//! repeat.

use super::math::{finite_or_zero, greater};
use super::nearby::{Collision, NearbyObstacles};
use super::{
    Extent, Obstacle, Obstacles, Owner, PlaceOptions, Placement, Response, SKIN, Surface, WALKABLE,
};
use crate::base::{DVec2, Rect};

/// The most contacts in one move. What is left of the shift after them is dropped.
const MAX_STEPS: usize = 16;
/// A box is placed as at least this thick, or it would slip along the seam between two solid tiles.
pub(crate) const THINNEST: f64 = 16.0 * SKIN;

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
    fn visit<'a>(&'a self, area: Extent, mut visitor: impl FnMut(Obstacle<'a>)) {
        for (index, &wall) in self.iter().enumerate() {
            let extent = Extent::from(wall);
            if wall.is_valid() && extent.meets(&area) {
                visitor(Obstacle {
                    owner: Owner::Wall(index as u32),
                    ..Obstacle::new(extent, Surface::Solid)
                });
            }
        }
    }
}

/// Moves `rect` by `shift` among the obstacles of `world`.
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
    let body_at = |position: DVec2| Rect { position, size };
    let mut nearby = NearbyObstacles::new(world, options.drop_through);
    let mut rest = shift;
    for _ in 0..MAX_STEPS {
        let start = Extent::from(body_at(placement.position));
        let Some(Collision { impact, obstacle }) = nearby.first_collision(&start, rest) else {
            placement.position += rest;
            break;
        };
        let reached = placement.position + rest * impact.time;
        placement.position = obstacle.flush(body_at(reached), impact.normal);
        let was_on_floor = placement.blocked.down;
        placement.record(impact.normal, obstacle.owner);
        rest = response.deflect(rest * (1.0 - impact.time), impact.normal);
        let is_wedged = match response {
            Response::Slide => rest.dot(&shift) <= 0.0,
            // A wall ends a walk. A ceiling does not: the crest of a slope may be right under it.
            Response::Walk => was_on_floor && impact.normal.y.abs() < WALKABLE,
            Response::Stop | Response::Bounce(_) => false,
        };
        if is_wedged || rest == DVec2::zeros() {
            break;
        }
    }
    for obstacle in nearby.obstacles() {
        placement.position = obstacle.settle(body_at(placement.position));
    }
    placement.started_inside = nearby.started_inside();
    placement
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::vec2;
    use crate::physics::Blocked;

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
