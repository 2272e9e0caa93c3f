//! A browser's gamepads.

use wasm_bindgen::prelude::*;

use crate::input::{Input, InputEvent};
use crate::platform::gamepad::{AXES, BUTTONS, PadSlots, Reading};

/// A standard gamepad's index, its 17 buttons and its 4 axes.
const VALUES_A_PAD: usize = 22;
/// Where each button is after the index, in the order of the engine's.
const BUTTON_PLACES: [usize; BUTTONS] = [0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14];
/// The same for the axes, and then the triggers, which are buttons.
const AXIS_PLACES: [usize; AXES] = [17, 18, 19, 20, 6, 7];

#[wasm_bindgen(module = "/src/platform/web/pads.js")]
extern "C" {
    #[wasm_bindgen(js_name = readPads)]
    fn read_pads() -> Vec<f32>;
    #[wasm_bindgen(js_name = setRumble)]
    fn set_rumble(index: usize, strength: f64);
}

#[derive(Default)]
pub(crate) struct Pads {
    slots: PadSlots,
}

impl Pads {
    pub(super) fn poll(&mut self, report: impl FnMut(InputEvent)) {
        let values = read_pads();
        let (pads, _) = values.as_chunks();
        let readings: Vec<Reading> = pads.iter().map(reading_of).collect();
        self.slots.update(&readings, report);
    }

    /// The browser maps pads itself.
    pub fn add_mappings(&mut self, _mappings: &str) {}

    /// Sets each pad's motors as `input` has them.
    pub fn rumble(&mut self, input: &Input) {
        for pad in input.pads() {
            if let Some(index) = self.slots.take_rumble_change(pad) {
                set_rumble(index, pad.rumble());
            }
        }
    }
}

fn reading_of([index, values @ ..]: &[f32; VALUES_A_PAD]) -> Reading {
    Reading {
        id: *index as usize,
        buttons: BUTTON_PLACES.map(|place| values[place] > 0.5),
        axes: AXIS_PLACES.map(|place| values[place]),
    }
}
