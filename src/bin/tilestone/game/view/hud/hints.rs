//! The keys, as listed at the bottom of the screen when play starts.

use tilestone::ui::{Panel, action_label};
use tilestone::{Align, Context, Span, vec2};

use crate::game::sim::World;
use crate::game::view::look::GOLD;

/// By line: the actions in each hint, and what they do.
const HINTS: [&[(&[&str], &str)]; 2] = [
    &[
        (&["left", "right"], "walk"),
        (&["jump"], "jump"),
        (&["up"], "fly"),
        (&["down"], "drop"),
        (&["free_flight"], "free flight"),
        (&["menu"], "menu"),
    ],
    &[
        (&["dig"], "dig"),
        (&["place"], "build"),
        (&["craft"], "craft"),
        (&["map"], "map"),
        (&["rewind"], "rewind"),
    ],
];
/// In place of the first line, for a map that is seen from above.
const TOP_DOWN_HINTS: &[(&[&str], &str)] = &[
    (&["up", "left", "down", "right"], "walk"),
    (&["free_flight"], "gravity"),
    (&["menu"], "menu"),
];
/// These mean nothing in a Tiled map.
const BUILDING_HINTS: [&str; 3] = ["dig", "build", "craft"];

pub(super) fn show(context: &mut Context, world: &World, opacity: f64) {
    let can_build = world.blocks_layer().is_some();
    let mut lines = HINTS;
    if world.is_top_down {
        lines[0] = TOP_DOWN_HINTS;
    }
    let panel = Panel::plate(vec2(0.5, 1.0)).align(Align::Center);
    panel.opacity(opacity).show(context, |ui| {
        for line in lines {
            let mut spans = Vec::new();
            for &(actions, meaning) in line {
                if can_build || !BUILDING_HINTS.contains(&meaning) {
                    spans.push(Span::new(list_keys(ui.context, actions)).color(GOLD));
                    spans.push(Span::new(format!(" {meaning}")));
                    spans.push(Span::new("   "));
                }
            }
            spans.pop();
            ui.spans(&spans);
        }
    });
}

/// The first key of each action.
fn list_keys(context: &Context, actions: &[&str]) -> String {
    let labels = actions
        .iter()
        .filter_map(|action| action_label(context, action));
    labels.collect::<Vec<_>>().join(" ")
}
