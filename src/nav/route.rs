//! What to hold in each tick to take a `MoveObj` somewhere.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::floor::{Footprint, SAME_PLACE};
use super::{Outcome, Pathfinder, side};
use crate::base::{DVec2, Direction, Rect, TICK};
use crate::map::GameMap;
use crate::object::MoveObj;
use crate::physics::Extent;

/// A body that gets no nearer to its next point in so many ticks is stuck.
const PATIENCE: u32 = 60;

/// What is held in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Controls {
    pub heading: DVec2,
    pub jump: bool,
    pub dash: bool,
}

impl Controls {
    #[inline]
    pub fn apply(&self, body: &mut MoveObj) {
        if body.free_flight {
            return body.move_along(self.heading);
        }
        let keys = [
            (self.heading.x < 0.0, Direction::Left),
            (self.heading.x > 0.0, Direction::Right),
            (self.heading.y < 0.0, Direction::Up),
            (self.heading.y > 0.0, Direction::Down),
        ];
        for (is_held, direction) in keys {
            if is_held {
                body.move_in(direction);
            }
        }
        if self.jump {
            body.jump();
        }
        if self.dash {
            body.dash();
        }
    }

    /// Holds them for one tick of `body`.
    #[inline]
    pub fn play(&self, body: &mut MoveObj, map: &GameMap) {
        self.apply(body);
        body.update(map);
    }
}

/// The input, tick by tick, that takes one body somewhere. It was found by moving a copy of that
/// body, so the body follows it exactly, as long as nothing else moves it and the map stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// Shared, so that a snapshot of a game's state is cheap.
    controls: Arc<[Controls]>,
    points: Arc<[DVec2]>,
    outcome: Outcome,
}

impl Route {
    fn new(map: &GameMap, body: &MoveObj, controls: Vec<Controls>, outcome: Outcome) -> Self {
        let mut body = body.clone();
        let mut points = vec![body.obj.rect().center()];
        for held in &controls {
            held.play(&mut body, map);
            points.push(body.obj.rect().center());
        }
        Self {
            controls: controls.into(),
            points: points.into(),
            outcome,
        }
    }

    /// Whether it leads to the goal.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// How many ticks it takes.
    pub fn ticks(&self) -> usize {
        self.controls.len()
    }

    /// Where the body's middle is at first, and after each tick.
    pub fn points(&self) -> &[DVec2] {
        &self.points
    }

    /// Holds what is due in this tick, counted from 0. Past the end it holds nothing.
    pub fn steer(&self, tick: usize, body: &mut MoveObj) {
        if let Some(held) = self.controls.get(tick) {
            held.apply(body);
        }
    }

    /// Whether `body`, which is at `tick`, would keep to it for so many more.
    pub(super) fn holds_for(
        &self,
        map: &GameMap,
        body: &MoveObj,
        tick: usize,
        ticks: usize,
    ) -> bool {
        let mut body = body.clone();
        (tick..self.ticks()).take(ticks).all(|tick| {
            self.controls[tick].play(&mut body, map);
            self.has_at(tick + 1, &body)
        })
    }

    /// Whether `body` is where it should be after so many ticks.
    pub(super) fn has_at(&self, tick: usize, body: &MoveObj) -> bool {
        let is_at = |point: &DVec2| (body.obj.rect().center() - point).norm() < SAME_PLACE;
        self.points.get(tick).is_some_and(is_at)
    }
}

impl Pathfinder {
    /// A route on which `body` comes to touch `goal`. Ask before you hold anything for this tick.
    ///
    /// From the side it uses all that the body can do: walking, jumps of any height, falls, ladders,
    /// dropping through platforms, flight and [`Abilities`](crate::Abilities). It is quick, but need
    /// not be the quickest, and a way that takes a perfect trick can be missed. The body never
    /// touches a block of infinite [cost](Self::cost). Moving platforms are not counted on.
    ///
    /// In free flight, as from above, it follows [`find_for`](Self::find_for).
    pub fn find_route(&mut self, map: &GameMap, body: &MoveObj, goal: Rect) -> Route {
        self.plan(map, body, goal, self.rules.budget).0
    }

    /// The same within `budget`, with the steps that it took.
    pub(super) fn plan(
        &mut self,
        map: &GameMap,
        body: &MoveObj,
        goal: Rect,
        budget: u64,
    ) -> (Route, u64) {
        if !body.obj.rect().is_valid() || !goal.is_valid() {
            return (Route::new(map, body, Vec::new(), Outcome::Unreachable), 0);
        }
        if touches(body, goal) {
            return (Route::new(map, body, Vec::new(), Outcome::Arrives), 0);
        }
        let mut footprint = Footprint::small(map, &body.filter());
        if body.free_flight {
            footprint.size = body.obj.size;
        } else {
            footprint.size = side::guide_size(map, body);
        }
        let mut search = self.search(map, footprint);
        search.steps_left = budget;
        let (controls, outcome) = if body.free_flight {
            let path = search.find_for(body.obj.rect(), goal.center());
            let (controls, outcome) = steer_through(map, body, path.points(), goal);
            (controls, outcome.unwrap_or(path.outcome()))
        } else {
            side::find(&mut search, body, goal)
        };
        let steps = budget - search.steps_left + controls.len() as u64;
        (Route::new(map, body, controls, outcome), steps)
    }
}

pub(super) fn touches(body: &MoveObj, goal: Rect) -> bool {
    let body = Extent::from(body.obj.rect());
    body.grown(-SAME_PLACE).meets(&goal.into())
}

/// Leads a body in free flight from point to point. It has an outcome if that ends early.
fn steer_through(
    map: &GameMap,
    body: &MoveObj,
    points: &[DVec2],
    goal: Rect,
) -> (Vec<Controls>, Option<Outcome>) {
    let mut body = body.clone();
    let stride = body.movement.fly_speed * TICK;
    let mut controls = Vec::new();
    for &point in points {
        let mut nearest = f64::INFINITY;
        let mut idle_ticks = 0;
        loop {
            let offset = point - body.obj.rect().center();
            // On ice or a belt it never gets just there.
            let tolerance = if idle_ticks > 0 { stride } else { SAME_PLACE };
            if offset.norm() < tolerance {
                break;
            }
            idle_ticks = if offset.norm() < nearest - stride / 64.0 {
                0
            } else {
                idle_ticks + 1
            };
            nearest = nearest.min(offset.norm());
            if idle_ticks > PATIENCE || stride <= 0.0 {
                return (controls, Some(Outcome::Unreachable));
            }
            let held = Controls {
                heading: (offset / stride).cap_magnitude(1.0),
                ..Controls::default()
            };
            held.play(&mut body, map);
            controls.push(held);
            if touches(&body, goal) {
                return (controls, Some(Outcome::Arrives));
            }
        }
    }
    (controls, None)
}
