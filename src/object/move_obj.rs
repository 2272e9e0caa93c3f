use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::platform::carry_and_push;
use super::walk::Walker;
use super::{Animation, GameObj, Movement, MovingPlatform, Sprite};
use crate::map::MapObstacles;
use crate::physics::{Blocked, Obstacle, Response, Surface};
use crate::{DVec2, GameMap, Rect, TICK, vec2};

/// A way to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Fly up, or climb.
    Up,
    /// Fall fast, climb down, or drop through a platform.
    Down,
    /// Walk or fly left.
    Left,
    /// Walk or fly right.
    Right,
}

/// What a [`MoveObj`] is doing. It shows the clip of the same name in an [`Animation`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pose {
    /// Still.
    #[default]
    Stand,
    /// Moving along the ground.
    Walk,
    /// Rising.
    Jump,
    /// Dropping.
    Fall,
    /// Flying.
    Fly,
    /// On a ladder.
    Climb,
}

impl Pose {
    pub(crate) fn clip_name(self) -> &'static str {
        match self {
            Self::Stand => "stand",
            Self::Walk => "walk",
            Self::Jump => "jump",
            Self::Fall => "fall",
            Self::Fly => "fly",
            Self::Climb => "climb",
        }
    }
}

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
    /// In pixels a second. Set it for knock-back or a spring.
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

    /// A character seen from above: [`free_flight`](Self::free_flight) at `speed`. It starts and stops at once,
    /// is no faster on a diagonal, and its pose is `Walk` or `Stand`.
    pub fn top_down(rect: Rect, speed: f64) -> Self {
        Self { free_flight: true, movement: Movement { fly_speed: speed, ..Movement::default() }, ..Self::new(rect) }
    }

    /// Holds a direction for the next update. Opposite ones cancel.
    pub fn move_in(&mut self, direction: Direction) {
        *match direction {
            Direction::Up => &mut self.wish.up,
            Direction::Down => &mut self.wish.down,
            Direction::Left => &mut self.wish.left,
            Direction::Right => &mut self.wish.right,
        } = true;
    }

    /// Holds jump for the next update. The longer it is held, the higher the jump.
    pub fn jump(&mut self) {
        self.wish.jump = true;
    }

    /// Stops at once, forgets what was held, and shows the stand frame.
    pub fn stand(&mut self) {
        (self.wish, self.velocity) = (Wish::default(), DVec2::zeros());
        (self.pose, self.pose_ticks) = (Pose::Stand, 0);
    }

    /// The directions in which it ran into something in the last update.
    pub fn blocked(&self) -> Blocked {
        self.blocked
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.blocked.down
    }

    /// Whether a platform squeezed it against something in the last update. It has been moved clear.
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
        let frame = animation.clip(self.pose.clip_name()).at(f64::from(self.pose_ticks) * TICK)?;
        Some(self.obj.dress(Sprite::from_frame(frame, self.obj.position).size(animation.size()), alpha))
    }

    /// Advances one tick. A body inside something solid first moves to the nearest free spot.
    pub fn update(&mut self, map: &GameMap) {
        self.update_among(map, &[]);
    }

    /// As [`update`](Self::update), carried and pushed by `platforms`, which have moved already.
    pub fn update_among(&mut self, map: &GameMap, platforms: &[MovingPlatform]) {
        let wish = std::mem::take(&mut self.wish);
        let obstacles: SmallVec<[Obstacle<'static>; 8]> = platforms.iter().map(MovingPlatform::obstacle).collect();
        let world = MapObstacles::with_extra(map, &obstacles);

        let (carried, is_crushed) = carry_and_push(map, platforms, self.obj.rect(), self.is_grounded());
        self.is_crushed = is_crushed;
        let start = world.find_free_spot(map, Rect { position: carried, size: self.obj.size }).unwrap_or(carried);
        self.obj.position += start - carried;

        self.update_grip(&world, start, wish);
        self.update_jump(wish);
        let walker = Walker { world, size: self.obj.size, drop_through: wish.direction().y > 0.0 };
        let (position, blocked) = if self.free_flight || self.is_climbing {
            let speed = if self.free_flight { self.movement.fly_speed } else { self.movement.climb_speed };
            self.velocity = wish.direction().try_normalize(0.0).unwrap_or_default() * speed;
            let placed = walker.place(start, self.velocity * TICK, Response::Slide);
            (placed.position, placed.blocked)
        } else {
            self.accelerate(wish.direction());
            walker.walk(start, self.velocity * TICK, self.is_grounded(), self.coyote_left > 0.0, &self.movement)
        };
        self.obj.move_to(position);
        self.stop_against(blocked);
        self.update_pose(wish.direction());
    }

    /// Takes hold of a ladder, or lets go of it.
    fn update_grip(&mut self, world: &MapObstacles<'_>, position: DVec2, wish: Wish) {
        let vertical = wish.direction().y;
        if self.free_flight || (vertical == 0.0 && !self.is_climbing) {
            self.is_climbing = false;
            return;
        }
        // The body's middle, and a little below the feet to catch a ladder that is stood on.
        let size = self.obj.size;
        let hands = Rect::new(position.x + size.x / 4.0, position.y, size.x / 2.0, size.y + vertical.max(0.0));
        let was_climbing = self.is_climbing;
        self.is_climbing = !self.is_jumping && world.find_overlap(hands, Surface::Ladder).is_some();
        if self.is_climbing && was_climbing && self.is_grounded() && vertical == 0.0 {
            self.is_climbing = false;
        }
    }

    fn update_jump(&mut self, wish: Wish) {
        let movement = &self.movement;
        // Half a tick more, so that a time of exactly six ticks is six and never five.
        let grace = |time: f64| time + TICK / 2.0;
        let has_footing = self.is_grounded() || self.is_climbing;
        self.coyote_left = if has_footing { grace(movement.coyote_time) } else { (self.coyote_left - TICK).max(0.0) };
        let is_pressed = wish.jump && !self.jump_was_held;
        self.buffer_left =
            if is_pressed { grace(movement.jump_buffer_time) } else { (self.buffer_left - TICK).max(0.0) };
        self.jump_was_held = wish.jump;

        if self.buffer_left > 0.0 && self.coyote_left > 0.0 && !self.free_flight {
            self.velocity.y = -movement.jump_speed;
            (self.buffer_left, self.coyote_left) = (0.0, 0.0);
            (self.is_jumping, self.is_climbing) = (true, false);
        } else if self.is_jumping && (!wish.jump || self.velocity.y >= 0.0) {
            self.velocity.y = self.velocity.y.max(self.velocity.y * movement.jump_cut);
            self.is_jumping = false;
        }
    }

    fn accelerate(&mut self, direction: DVec2) {
        let movement = &self.movement;
        let grip = if self.is_grounded() { movement.ground_acceleration } else { movement.air_acceleration };
        self.velocity.x = approach(self.velocity.x, direction.x * movement.walk_speed, grip * TICK);

        let (target, rate) = if direction.y > 0.0 {
            (movement.dive_speed, movement.gravity + movement.dive_acceleration)
        } else if direction.y < 0.0 && movement.lift_acceleration > 0.0 {
            let is_faster = self.velocity.y < -movement.fly_speed;
            (-movement.fly_speed, if is_faster { movement.gravity } else { movement.lift_acceleration })
        } else {
            (movement.fall_speed, movement.gravity)
        };
        self.velocity.y = approach(self.velocity.y, target, rate * TICK);
    }

    fn stop_against(&mut self, blocked: Blocked) {
        // Brushing a slope on the way up is no landing.
        self.blocked = Blocked { down: blocked.down && self.velocity.y >= 0.0, ..blocked };
        if (blocked.left && self.velocity.x < 0.0) || (blocked.right && self.velocity.x > 0.0) {
            self.velocity.x = 0.0;
        }
        if (blocked.up && self.velocity.y < 0.0) || self.blocked.down {
            self.velocity.y = 0.0;
        }
    }

    fn update_pose(&mut self, direction: DVec2) {
        if direction.x != 0.0 {
            self.obj.mirror = direction.x < 0.0;
        }
        let is_moving = self.velocity != DVec2::zeros();
        let pose = if self.is_climbing {
            Pose::Climb
        } else if self.free_flight || self.is_grounded() {
            if is_moving { Pose::Walk } else { Pose::Stand }
        } else if direction.y < 0.0 && self.movement.lift_acceleration > 0.0 {
            Pose::Fly
        } else if self.velocity.y < 0.0 {
            Pose::Jump
        } else {
            Pose::Fall
        };
        let advances = pose != Pose::Climb || is_moving;
        self.pose_ticks = if pose == self.pose { self.pose_ticks.wrapping_add(u32::from(advances)) } else { 0 };
        self.pose = pose;
    }
}

/// `value` moved toward `target` by at most `step`.
fn approach(value: f64, target: f64, step: f64) -> f64 {
    if value < target { (value + step).min(target) } else { (value - step).max(target) }
}
