//! Reads and shakes gamepads through `gilrs`.

use std::collections::BTreeMap;

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Axis, Button, Gamepad, GamepadId, Gilrs, GilrsBuilder};

use crate::base::log_warning;
use crate::platform::gamepad::{BUTTONS, Reading};

/// In the order of the engine's own buttons.
const BUTTON_ORDER: [Button; BUTTONS] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::Select,
    Button::Start,
    Button::Mode,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadRight,
    Button::DPadDown,
    Button::DPadLeft,
];

pub(super) struct Library {
    /// `None` where the system gives no access to pads.
    gilrs: Option<Gilrs>,
    mappings: String,
    /// By pad. Dropping one stops it.
    effects: BTreeMap<usize, Effect>,
}

impl Library {
    pub fn new(_glfw: &glfw::Glfw) -> Self {
        Self {
            gilrs: start(""),
            mappings: String::new(),
            effects: BTreeMap::new(),
        }
    }

    pub fn read(&mut self) -> Vec<Reading> {
        let Some(gilrs) = &mut self.gilrs else {
            return Vec::new();
        };
        // The pads' states follow the events that have been taken.
        while gilrs.next_event().is_some() {}
        let pads = gilrs.gamepads();
        pads.map(|(id, pad)| reading_of(id, pad)).collect()
    }

    /// `gilrs` takes mappings only as it starts.
    pub fn add_mappings(&mut self, mappings: &str) {
        self.mappings.push_str(mappings);
        self.mappings.push('\n');
        self.effects.clear();
        self.gilrs = start(&self.mappings);
    }

    pub fn set_rumble(&mut self, id: usize, strength: f64) {
        self.effects.remove(&id);
        if strength > 0.0
            && let Some(gilrs) = &mut self.gilrs
            && let Some(effect) = start_effect(gilrs, id, strength)
        {
            self.effects.insert(id, effect);
        }
    }
}

fn start(mappings: &str) -> Option<Gilrs> {
    let started = GilrsBuilder::new().add_mappings(mappings).build();
    if let Err(error) = &started {
        log_warning(format!("gamepads cannot be used: {error}"));
    }
    started.ok()
}

fn reading_of(id: GamepadId, pad: Gamepad<'_>) -> Reading {
    let pull = |trigger: Button| pad.button_data(trigger).map_or(0.0, |data| data.value());
    Reading {
        id: id.into(),
        buttons: BUTTON_ORDER.map(|button| pad.is_pressed(button)),
        // Its sticks have y up.
        axes: [
            pad.value(Axis::LeftStickX),
            -pad.value(Axis::LeftStickY),
            pad.value(Axis::RightStickX),
            -pad.value(Axis::RightStickY),
            pull(Button::LeftTrigger2),
            pull(Button::RightTrigger2),
        ],
    }
}

/// Runs both motors until the effect is dropped. `None` if the pad has none.
fn start_effect(gilrs: &mut Gilrs, id: usize, strength: f64) -> Option<Effect> {
    let mut ids = gilrs.gamepads().map(|(known, _)| known);
    let pad = ids.find(|&known| usize::from(known) == id)?;
    let magnitude = (strength * f64::from(u16::MAX)) as u16;
    let mut builder = EffectBuilder::new();
    for kind in [
        BaseEffectType::Strong { magnitude },
        BaseEffectType::Weak { magnitude },
    ] {
        builder.add_effect(BaseEffect {
            kind,
            ..BaseEffect::default()
        });
    }
    let effect = builder.gamepads(&[pad]).finish(gilrs).ok()?;
    effect.play().ok()?;
    Some(effect)
}
