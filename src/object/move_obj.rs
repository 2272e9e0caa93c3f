use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::gaps::REACH_BELOW;
use super::platform::carry_and_push;
use super::walk::{PROBE, Walker};
use super::{Animation, GameObj, Movement, MovingPlatform, Sprite, momentum};
use crate::base::{DVec2, Direction, Rect, TICK, vec2};
use crate::map::{GameMap, MapObstacles};
use crate::physics::{Blocked, Obstacle};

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
        let axis = |less: bool, more: bool| match (less, more) {
            (true, false) => -1.0,
            (false, true) => 1.0,
            _ => 0.0,
        };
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
    /// In pixels a second. Set it for knock-back or a spring. In free flight or on a ladder, that takes more
    /// than the speed at which the body moves by itself.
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
    pub fn move_in(&mut self, direction: Direction) {
        match direction {
            Direction::Up => self.wish.up = true,
            Direction::Down => self.wish.down = true,
            Direction::Left => self.wish.left = true,
            Direction::Right => self.wish.right = true,
        }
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

    /// Whether a platform squeezed it against something in the last update, or it is trapped in something solid.
    /// It has been moved clear, unless the only way was through a wall.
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
        let frame = animation
            .clip(self.pose.clip_name())
            .at(f64::from(self.pose_ticks) * TICK)?;
        Some(self.obj.dress(
            Sprite::from_frame(frame, self.obj.position).size(animation.size()),
            alpha,
        ))
    }

    /// Advances one tick. A body inside something solid first moves to the nearest free spot on its own side of
    /// the walls around it. One that is buried has no side, and takes the nearest of all.
    pub fn update(&mut self, map: &GameMap) {
        self.update_among(map, &[]);
    }

    /// As [`update`](Self::update), carried and pushed by `platforms`, which have moved already.
    pub fn update_among(&mut self, map: &GameMap, platforms: &[MovingPlatform]) {
        let wish = std::mem::take(&mut self.wish);
        let obstacles: SmallVec<[Obstacle<'static>; 8]> =
            platforms.iter().map(MovingPlatform::obstacle).collect();
        let world = MapObstacles::with_extra(map, &obstacles);
        let direction = wish.direction();
        let walker = Walker {
            world,
            size: self.obj.size,
            drop_through: direction.y > 0.0,
        };
        let is_thrown = self.is_thrown(&world, platforms);
        if self.is_jumping && (is_thrown || self.is_sprung(&world, platforms)) {
            self.is_jumping = false;
        }

        let start = self.give_way(map, &world, platforms);
        self.update_grip(&walker, start, direction.y);
        self.update_jump(wish.jump);
        let (position, blocked) = if self.free_flight || self.is_climbing {
            self.steer(&walker, map, start, direction, is_thrown)
        } else {
            self.accelerate(direction);
            walker.walk(
                start,
                self.velocity * TICK,
                self.is_grounded(),
                self.coyote_left > 0.0,
                &self.movement,
            )
        };
        self.obj.move_to(position);
        self.stop_against(blocked);
        self.update_pose(direction);
    }

    /// Where the body starts its own move: carried and pushed by platforms, and out of anything solid.
    #[inline]
    fn give_way(
        &mut self,
        map: &GameMap,
        world: &MapObstacles<'_>,
        platforms: &[MovingPlatform],
    ) -> DVec2 {
        let (carried, is_squeezed) =
            carry_and_push(map, platforms, self.obj.rect(), self.is_grounded());
        let room = self.find_room(
            map,
            world,
            Rect {
                position: carried,
                size: self.obj.size,
            },
        );
        self.is_crushed = is_squeezed || room.is_none();
        let start = room.unwrap_or(carried);
        self.obj.position += start - carried;
        start
    }

    /// Where `rect` is clear of everything solid. `None` if it is trapped.
    #[inline]
    fn find_room(&self, map: &GameMap, world: &MapObstacles<'_>, rect: Rect) -> Option<DVec2> {
        if !rect.is_valid() {
            return Some(rect.position);
        }
        let inside = map.within_bounds(rect);
        if world.is_free(inside) {
            return Some(inside.position);
        }
        world
            .find_way_out(map, inside)
            .or_else(|| self.dig_out(map, world, inside, inside != rect))
    }

    /// The nearest free spot of all, for a body that was put into the ground and so belongs on no side of it.
    ///
    /// This wide search is made once. If it fails, the body is trapped, and waits for a way out like any other.
    #[cold]
    fn dig_out(
        &self,
        map: &GameMap,
        world: &MapObstacles<'_>,
        rect: Rect,
        was_off_map: bool,
    ) -> Option<DVec2> {
        let ground = MapObstacles::new(map);
        let is_new = self.pose == Pose::Stand && self.pose_ticks == 0 && !self.is_grounded();
        let was_put_there = is_new || was_off_map || ground.buries(rect);
        if self.is_crushed || !was_put_there || ground.is_free(rect) {
            return None;
        }
        world.find_free_spot(map, rect)
    }

    /// Whether the game has set a flying or climbing body going faster than it can by itself.
    #[inline]
    fn is_thrown(&self, world: &MapObstacles<'_>, platforms: &[MovingPlatform]) -> bool {
        let last_shift = self.obj.last_shift();
        let is_steering = self.free_flight || self.is_climbing;
        if !is_steering || !momentum::is_thrown(self.velocity, last_shift, self.steering_speed()) {
            return false;
        }
        // It may only have taken up free flight or a lower speed, just after a move that was turned aside.
        if matches!(self.pose, Pose::Jump | Pose::Fall | Pose::Fly) {
            return !self.was_near_slope(world) && !self.was_near_platform(platforms);
        }
        let was_on_slope = self.blocked != Blocked::default() && self.was_near_slope(world);
        !(was_on_slope && momentum::could_have_steered(self.velocity, last_shift))
    }

    /// Whether the game has sped up a jumping body, whose rise is then no longer its own.
    #[inline]
    fn is_sprung(&self, world: &MapObstacles<'_>, platforms: &[MovingPlatform]) -> bool {
        if !momentum::has_gained_rise(self.velocity, self.obj.last_shift()) {
            return false;
        }
        // An overhang or a platform can make the last move shorter than the jump's speed too.
        self.outruns_own_rise()
            || !(self.was_near_slope(world) || self.was_near_platform(platforms))
    }

    fn was_near_slope(&self, world: &MapObstacles<'_>) -> bool {
        world.has_slope_in(self.obj.rect().union(self.obj.rect_at(0.0)).grown(PROBE))
    }

    fn was_near_platform(&self, platforms: &[MovingPlatform]) -> bool {
        let reach = (self.velocity.norm() + self.movement.jump_speed) * TICK
            + self.movement.corner_correction;
        platforms
            .iter()
            .any(|platform| platform.was_near(self.obj.rect(), reach))
    }

    /// Whether it rises faster than it could by jumping, flying or climbing.
    fn outruns_own_rise(&self) -> bool {
        let movement = &self.movement;
        let fly_speed = if movement.lift_acceleration > 0.0 {
            movement.fly_speed
        } else {
            0.0
        };
        -self.velocity.y > movement.jump_speed.max(fly_speed).max(movement.climb_speed)
    }

    /// Takes hold of a ladder, or lets go of it.
    fn update_grip(&mut self, walker: &Walker<'_>, position: DVec2, vertical: f64) {
        let is_idle = vertical == 0.0 && (!self.is_climbing || self.is_grounded());
        if self.free_flight || self.is_jumping || is_idle {
            self.is_climbing = false;
            return;
        }
        let below = if vertical > 0.0 { REACH_BELOW } else { 0.0 };
        self.is_climbing = walker.has_ladder(position, 0.0, self.obj.size.y + below);
    }

    fn update_jump(&mut self, is_held: bool) {
        let movement = &self.movement;
        // Half a tick more, so that a time of exactly six ticks is six and never five.
        let grace = |time: f64| time + TICK / 2.0;
        let has_footing = self.is_grounded() || self.is_climbing;
        self.coyote_left = if has_footing {
            grace(movement.coyote_time)
        } else {
            (self.coyote_left - TICK).max(0.0)
        };
        let is_pressed = is_held && !self.jump_was_held;
        self.buffer_left = if is_pressed {
            grace(movement.jump_buffer_time)
        } else {
            (self.buffer_left - TICK).max(0.0)
        };
        self.jump_was_held = is_held;

        if self.buffer_left > 0.0 && self.coyote_left > 0.0 && !self.free_flight {
            // A jump off a spring must not slow the body down.
            if !self.outruns_own_rise() {
                self.velocity.y = -movement.jump_speed;
                self.is_jumping = true;
            }
            self.buffer_left = 0.0;
            self.coyote_left = 0.0;
            self.is_climbing = false;
        } else if self.is_jumping && (!is_held || self.velocity.y >= 0.0) {
            self.velocity.y = self.velocity.y.max(self.velocity.y * movement.jump_cut);
            self.is_jumping = false;
        }
    }

    fn steering_speed(&self) -> f64 {
        if self.free_flight {
            self.movement.fly_speed
        } else {
            self.movement.climb_speed
        }
    }

    /// One tick's move with no gravity: in free flight, or on a ladder.
    fn steer(
        &mut self,
        walker: &Walker<'_>,
        map: &GameMap,
        start: DVec2,
        direction: DVec2,
        is_thrown: bool,
    ) -> (DVec2, Blocked) {
        let wanted = direction.try_normalize(0.0).unwrap_or_default() * self.steering_speed();
        let mut midway = wanted;
        if is_thrown {
            midway = momentum::faded(self.velocity, wanted, self.movement.air_acceleration);
            self.velocity = momentum::faded(midway, wanted, self.movement.air_acceleration);
        } else {
            self.velocity = wanted;
        }
        let placed = if self.free_flight {
            walker.fly(start, midway * TICK, self.movement.corner_correction)
        } else {
            walker.climb(start, midway * TICK, map.tile_size().x)
        };
        (placed.position, placed.blocked)
    }

    fn accelerate(&mut self, direction: DVec2) {
        let movement = &self.movement;
        let grip = if self.is_grounded() {
            movement.ground_acceleration
        } else {
            movement.air_acceleration
        };
        self.velocity.x = approach(
            self.velocity.x,
            direction.x * movement.walk_speed,
            grip * TICK,
        );

        let (target, rate) = if direction.y > 0.0 {
            (
                movement.dive_speed,
                movement.gravity + movement.dive_acceleration,
            )
        } else if direction.y < 0.0 && movement.lift_acceleration > 0.0 {
            let is_faster = self.velocity.y < -movement.fly_speed;
            (
                -movement.fly_speed,
                if is_faster {
                    movement.gravity
                } else {
                    movement.lift_acceleration
                },
            )
        } else {
            (movement.fall_speed, movement.gravity)
        };
        self.velocity.y = approach(self.velocity.y, target, rate * TICK);
    }

    fn stop_against(&mut self, blocked: Blocked) {
        // Brushing a slope on the way up is no landing.
        self.blocked = Blocked {
            down: blocked.down && self.velocity.y >= 0.0,
            ..blocked
        };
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
        if pose != self.pose {
            self.pose_ticks = 0;
        } else if pose != Pose::Climb || is_moving {
            self.pose_ticks = self.pose_ticks.wrapping_add(1);
        }
        self.pose = pose;
    }
}

/// `value` moved toward `target` by at most `step`.
fn approach(value: f64, target: f64, step: f64) -> f64 {
    if value < target {
        (value + step).min(target)
    } else {
        (value - step).max(target)
    }
}
