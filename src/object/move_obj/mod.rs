//! A character's state, and the steps of its tick. Each submodule holds one of those steps.

mod extras;
mod jump;
mod knock_back;
mod motion;
mod moves;
mod stance;
mod stored;
mod swim;
mod unstick;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use self::extras::OptionalExtras;
pub(crate) use self::stance::{Footing, Stance};
use self::stored::StoredBody;
use super::walk::Walker;
use super::{Animation, GameObj, Movement, MovingPlatform, Pose, Sprite};
use crate::base::{DVec2, Direction, Rect, TICK, vec2};
use crate::map::{GameMap, MapObstacles, Underfoot};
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

/// Something that a [`MoveObj`] has just done: the time for a sound or a puff of dust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveEvent {
    /// It left the ground or a ladder.
    Jump,
    /// It jumped in the air.
    AirJump,
    /// It jumped off a wall.
    WallJump,
    /// It started a dash.
    Dash,
    /// It came to the ground.
    Land,
    /// The ground sent it back up.
    Bounce,
    /// It came into a liquid.
    Splash,
}

/// It tells of the last update, and is no part of a body's value.
#[derive(Clone, Copy, Debug, Default)]
struct LastEvent(Option<MoveEvent>);

impl PartialEq for LastEvent {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

/// A character that walks, jumps, climbs, swims and flies through a map.
///
/// Each tick, say what is held with [`move_in`](Self::move_in) and [`jump`](Self::jump), then call
/// [`update`](Self::update). [`Abilities`](super::Abilities) add air jumps, walls and dashes.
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
#[serde(into = "StoredBody", from = "StoredBody")]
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
    extras: OptionalExtras,
    event: LastEvent,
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
            extras: OptionalExtras::default(),
            event: LastEvent::default(),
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
        if let Some(extras) = &mut self.extras.0 {
            extras.wished_heading = DVec2::zeros();
            extras.wishes_dash = false;
            extras.dash_left = 0.0;
            extras.kick_left = 0.0;
        }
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

    /// What it did in the last update, if anything. This is not saved.
    pub fn event(&self) -> Option<MoveEvent> {
        self.event.0
    }

    /// The tile that it stands on; of two, the one nearer to its middle. Seen from above, it is the
    /// frontmost visible tile at its middle.
    pub fn underfoot<'a>(&self, map: &'a GameMap) -> Option<Underfoot<'a>> {
        let mut world = MapObstacles::new(map);
        if let Some(extras) = self.extras() {
            world = world.passing(&extras.filter);
        }
        let Underfoot { layer, cell, .. } = self.underfoot_in(&world)?;
        let block = map.block(map.layer(layer).get(cell).block);
        Some(Underfoot { block, layer, cell })
    }

    fn underfoot_in<'a>(&self, world: &MapObstacles<'a>) -> Option<Underfoot<'a>> {
        if self.free_flight {
            world.find_tile_behind(self.obj.rect())
        } else if self.is_grounded() {
            world.find_tile_below(self.obj.rect())
        } else {
            None
        }
    }

    /// What it is doing.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The current frame of `animation`, standing on the box and mirrored when facing left,
    /// `alpha` of the way through the last tick. `None` if the clip has no frames.
    pub fn sprite(&self, animation: &Animation, alpha: f64) -> Option<Sprite> {
        let time = f64::from(self.pose_ticks) * TICK;
        let name = self.pose.clip_name();
        self.obj
            .animated(animation, name, self.own_facing(), time, alpha)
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
        self.update_in(MapObstacles::new(map).with_extra(&obstacles), platforms);
    }

    #[inline(always)]
    fn update_in(&mut self, world: MapObstacles<'_>, platforms: &[MovingPlatform]) {
        self.event.0 = None;
        let direction = self.wish.direction();
        let has_only_gravity = platforms.is_empty() && !self.is_steering() && direction.y == 0.0;
        let is_plain = self.extras.0.is_none() && !world.map.palette.has_special_ground;
        if has_only_gravity && is_plain && world.map.liquid_planes().next().is_none() {
            self.update_plainly(world, direction);
        } else {
            self.update_in_full(world, platforms);
        }
    }

    /// The commonest tick, with the steps that it cannot need left out.
    #[inline(always)]
    fn update_plainly(&mut self, world: MapObstacles<'_>, direction: DVec2) {
        let holds_jump = self.wish.jump;
        self.wish = Wish::default();
        let walker = Walker {
            world,
            size: self.obj.size,
            drop_through: false,
        };
        self.notice_knock_back(&world, &[]);
        self.update_jump(holds_jump);
        let moved = self.walk_alone(&walker, direction);
        self.obj.move_to(moved.position);
        self.stop_against(moved.blocked);
        if direction.x != 0.0 {
            self.obj.mirror = direction.x < 0.0;
        }
        self.show(self.choose_pose(direction));
    }

    fn show(&mut self, pose: Pose) {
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
