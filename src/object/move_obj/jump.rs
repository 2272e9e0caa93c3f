//! Jumping, with a moment's grace after a ledge and before a landing.

use super::{MoveEvent, MoveObj};
use crate::base::TICK;

impl MoveObj {
    pub(super) fn update_jump(&mut self, is_held: bool) {
        self.update_jump_timers(is_held);
        let is_wanted = self.buffer_left > 0.0;
        if is_wanted && self.has_footing() && !self.free_flight {
            self.take_off();
        } else if self.is_jumping && (!is_held || self.velocity.y >= 0.0) {
            self.end_jump();
        }
    }

    /// Whether it is on the ground or a ladder, or was a moment ago.
    pub(super) fn has_footing(&self) -> bool {
        self.coyote_left > 0.0
    }

    fn update_jump_timers(&mut self, is_held: bool) {
        self.coyote_left = if self.is_grounded() || self.is_climbing {
            full_timer(self.movement.coyote_time)
        } else {
            counted_down(self.coyote_left)
        };
        let is_pressed = is_held && !self.jump_was_held;
        self.buffer_left = if is_pressed {
            full_timer(self.movement.jump_buffer_time)
        } else {
            counted_down(self.buffer_left)
        };
        self.jump_was_held = is_held;
    }

    fn take_off(&mut self) {
        // A jump off a spring must not slow the body down.
        if !self.outruns_own_rise() {
            self.velocity.y = -self.movement.jump_speed;
            self.is_jumping = true;
            self.event.0 = Some(MoveEvent::Jump);
        }
        self.buffer_left = 0.0;
        self.coyote_left = 0.0;
        self.is_climbing = false;
    }

    /// Cuts short whatever is left of the rise.
    fn end_jump(&mut self) {
        let cut_velocity = self.velocity.y * self.movement.jump_cut;
        self.velocity.y = self.velocity.y.max(cut_velocity);
        self.is_jumping = false;
    }
}

/// Half a tick more than `time`, so that a time of exactly six ticks is six and never five.
pub(super) fn full_timer(time: f64) -> f64 {
    time + TICK / 2.0
}

pub(super) fn counted_down(time_left: f64) -> f64 {
    (time_left - TICK).max(0.0)
}
