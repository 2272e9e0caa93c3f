//! The key state arrays.

use super::Button;

type Flags = [bool; Button::COUNT];

/// How much of a button the interface takes from the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    None,
    /// A new press, until it comes up again. One that the game has already seen stays the game's.
    Presses,
    All,
}

/// One button, as one tick sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ButtonState {
    /// A tap that began and ended between two ticks counts for one.
    pub is_held: bool,
    pub is_pressed: bool,
    pub is_released: bool,
}

#[derive(Clone, Debug)]
pub(super) struct ButtonStates {
    down: Flags,
    pressed: Flags,
    released: Flags,
    /// Its latest press went to the interface.
    taken: Flags,
    /// The game sees it as up.
    hidden: Flags,
}

impl Default for ButtonStates {
    fn default() -> Self {
        let up = [false; Button::COUNT];
        Self {
            down: up,
            pressed: up,
            released: up,
            taken: up,
            hidden: up,
        }
    }
}

impl ButtonStates {
    pub fn is_down(&self, button: Button) -> bool {
        self.down[button as usize]
    }

    pub fn is_hidden(&self, button: Button) -> bool {
        self.hidden[button as usize]
    }

    pub fn for_game(&self, button: Button) -> ButtonState {
        if self.taken[button as usize] {
            return ButtonState::default();
        }
        let mut state = self.state(button);
        state.is_held &= !self.is_hidden(button);
        state
    }

    pub fn for_interface(&self, button: Button) -> ButtonState {
        if self.taken[button as usize] {
            self.state(button)
        } else {
            ButtonState::default()
        }
    }

    /// Whoever gets it.
    pub fn state(&self, button: Button) -> ButtonState {
        let index = button as usize;
        ButtonState {
            is_held: self.down[index] || self.pressed[index],
            is_pressed: self.pressed[index],
            is_released: self.released[index],
        }
    }

    pub fn press(&mut self, button: Button) {
        if !self.is_down(button) {
            self.down[button as usize] = true;
            self.tap(button);
        }
    }

    /// A press with no release to come.
    pub fn tap(&mut self, button: Button) {
        self.pressed[button as usize] = true;
    }

    pub fn release(&mut self, button: Button) {
        if self.is_down(button) {
            self.down[button as usize] = false;
            self.released[button as usize] = true;
        }
    }

    pub fn release_all(&mut self) {
        for button in Button::all() {
            self.release(button);
        }
    }

    /// Shares the buttons out between the interface and the game, for the tick that starts.
    pub fn share_out(&mut self, claim_on: &impl Fn(Button) -> Claim) {
        for button in Button::all() {
            let index = button as usize;
            let claim = claim_on(button);
            if self.pressed[index] {
                self.taken[index] = claim != Claim::None;
            } else if !self.down[index] && !self.released[index] {
                self.taken[index] = false;
            }
            self.hidden[index] = self.taken[index] || claim == Claim::All;
        }
    }

    pub fn end_tick(&mut self) {
        self.pressed.fill(false);
        self.released.fill(false);
    }
}
