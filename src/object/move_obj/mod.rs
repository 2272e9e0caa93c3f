//! A character's state, and the steps of its tick. Each submodule holds one of those steps.

mod jump;
mod knock_back;
mod motion;
mod unstick;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::walk::Walker;
use super::{Animation, GameObj, Movement, MovingPlatform, Pose, Sprite};
use crate::base::{DVec2, Direction, Rect, TICK, vec2};
use crate::map::{GameMap, MapObstacles};
use crate::physics::{Blocked, Obstacle};

/// What was asked for since the last update.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Wish {
    up: bool,
    down: bool,
    left: bool,
    right: bool,
    jump: bool,
}

impl Wish {
    fn direction(self) -> DVec2 {
        let axis = |less: bool, more: bool| f64::from(i8::from(more) - i8::from(less));
        vec2(axis(self.left, self.right), axis(self.up, self.down))
    }
}

/// A character that walks, jumps, climbs and flies through a map.
///
/// Each tick, say what is held with [`move_in`](Self::move_in) and [`jump`](Self::jump), then call
/// [`update`](Self::update).
///
/// ```
/// use tilestone::{CellRange, Direction, GameMap, MoveObj, Rect, vec2};
///
/// let mut room = GameMap::new(vec2(16.0, 16.0));
/// room.set_bounds(Some(CellRange::new(0, 0, 10, 5)));
/// let mut hero = MoveObj::new(Rect::new(0.0, 0.0, 12.0, 28.0));
/// for _ in 0..120 {
///     hero.move_in(Direction::Right);
///     hero.update(&room);
/// }
/// assert_eq!(hero.obj.position, vec2(148.0, 52.0));
/// assert!(hero.blocked().right && hero.is_grounded());
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveObj {
    /// Its box and look.
    pub obj: GameObj,
    /// In pixels a second. Set it for knock-back or a spring. In free flight or on a ladder, that
    /// takes more than the speed at which the body moves by itself.
    pub velocity: DVec2,
    /// How it feels.
    pub movement: Movement,
    /// No gravity: all four directions at the movement's `fly_speed`.
    pub free_flight: bool,
    wish: Wish,
    blocked: Blocked,
    is_crushed: bool,
    is_climbing: bool,
    /// Rising from a jump that letting go would cut short.
    is_jumping: bool,
    jump_was_held: bool,
    /// Seconds left in which a jump works without ground.
    coyote_left: f64,
    /// Seconds left in which an early press of jump still counts.
    buffer_left: f64,
    pose: Pose,
    pose_ticks: u32,
}

impl MoveObj {
    /// A character at rest, with the default [`Movement`]. That lets it fly while up is held: set
    /// `movement.lift_acceleration` to 0 for one that only jumps.
    pub fn new(rect: Rect) -> Self {
        Self {
            obj: GameObj::new(rect),
            velocity: DVec2::zeros(),
            movement: Movement::default(),
            free_flight: false,
            wish: Wish::default(),
            blocked: Blocked::default(),
            is_crushed: false,
            is_climbing: false,
            is_jumping: false,
            jump_was_held: false,
            coyote_left: 0.0,
            buffer_left: 0.0,
            pose: Pose::Stand,
            pose_ticks: 0,
        }
    }

    /// A character seen from above: [`free_flight`](Self::free_flight) at `speed`. It starts and
    /// stops at once, is no faster on a diagonal, and its pose is `Walk` or `Stand`.
    pub fn top_down(rect: Rect, speed: f64) -> Self {
        Self {
            free_flight: true,
            movement: Movement {
                fly_speed: speed,
                ..Movement::default()
            },
            ..Self::new(rect)
        }
    }

    /// Holds a direction for the next update. Opposite ones cancel.
    #[inline]
    pub fn move_in(&mut self, direction: Direction) {
        self.wish.up |= direction == Direction::Up;
        self.wish.down |= direction == Direction::Down;
        self.wish.left |= direction == Direction::Left;
        self.wish.right |= direction == Direction::Right;
    }

    /// Holds jump for the next update. The longer it is held, the higher the jump.
    pub fn jump(&mut self) {
        self.wish.jump = true;
    }

    /// Stops at once, forgets what was held, and shows the stand frame.
    pub fn stand(&mut self) {
        self.wish = Wish::default();
        self.velocity = DVec2::zeros();
        self.pose = Pose::Stand;
        self.pose_ticks = 0;
    }

    /// The directions in which it ran into something in the last update.
    pub fn blocked(&self) -> Blocked {
        self.blocked
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.blocked.down
    }

    /// Whether a platform squeezed it against something in the last update, or it is trapped in
    /// something solid. It has been moved clear, unless the only way was through a wall.
    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }

    /// What it is doing.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The current frame of `animation`, standing on the box and mirrored when facing left,
    /// `alpha` of the way through the last tick. `None` if the clip has no frames.
    pub fn sprite(&self, animation: &Animation, alpha: f64) -> Option<Sprite> {
        let clip = animation.clip(self.pose.clip_name());
        let frame = clip.at(f64::from(self.pose_ticks) * TICK)?;
        let sprite = Sprite::from_frame(frame, self.obj.position).size(animation.size());
        Some(self.obj.dress(sprite, alpha))
    }

    /// Advances one tick. A body inside something solid first moves to the nearest free spot on its
    /// own side of the walls around it. One that is buried has no side, and takes the nearest of
    /// all.
    pub fn update(&mut self, map: &GameMap) {
        self.update_in(MapObstacles::new(map), &[]);
    }

    /// As [`update`](Self::update), carried and pushed by `platforms`, which have moved already.
    pub fn update_among(&mut self, map: &GameMap, platforms: &[MovingPlatform]) {
        let obstacles: SmallVec<[Obstacle<'static>; 8]> =
            platforms.iter().map(MovingPlatform::obstacle).collect();
        self.update_in(MapObstacles::with_extra(map, &obstacles), platforms);
    }

    #[inline(always)]
    fn update_in(&mut self, world: MapObstacles<'_>, platforms: &[MovingPlatform]) {
        let direction = self.wish.direction();
        let holds_jump = self.wish.jump;
        self.wish = Wish::default();
        let walker = Walker {
            world,
            size: self.obj.size,
            drop_through: direction.y > 0.0,
        };
        let is_thrown = self.is_thrown(&world, platforms);
        if self.is_jumping && (is_thrown || self.is_sprung(&world, platforms)) {
            self.is_jumping = false;
        }

        let has_only_gravity = platforms.is_empty() && !self.is_steering() && direction.y == 0.0;
        let moved = if has_only_gravity {
            self.update_jump(holds_jump);
            self.walk_alone(&walker, direction)
        } else {
            let start = self.give_way(&world, platforms);
            self.update_grip(&walker, start, direction.y);
            self.update_jump(holds_jump);
            if self.is_steering() {
                self.steer(&walker, start, direction, is_thrown)
            } else {
                self.walk(&walker, start, direction)
            }
        };
        self.obj.move_to(moved.position);
        self.stop_against(moved.blocked);
        self.update_pose(direction);
    }

    fn update_pose(&mut self, direction: DVec2) {
        if direction.x != 0.0 {
            self.obj.mirror = direction.x < 0.0;
        }
        let pose = self.choose_pose(direction);
        let is_resting_on_ladder = pose == Pose::Climb && !self.is_moving();
        if pose != self.pose {
            self.pose_ticks = 0;
        } else if !is_resting_on_ladder {
            self.pose_ticks = self.pose_ticks.wrapping_add(1);
        }
        self.pose = pose;
    }

    fn choose_pose(&self, direction: DVec2) -> Pose {
        if self.is_climbing {
            Pose::Climb
        } else if self.free_flight || self.is_grounded() {
            if self.is_moving() {
                Pose::Walk
            } else {
                Pose::Stand
            }
        } else if self.is_lifted_by(direction) {
            Pose::Fly
        } else if self.velocity.y < 0.0 {
            Pose::Jump
        } else {
            Pose::Fall
        }
    }

    fn is_moving(&self) -> bool {
        self.velocity != DVec2::zeros()
    }
}
