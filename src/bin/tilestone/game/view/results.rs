//! The end of an adventure or of a timed level, with its figures.

use tilestone::ui::{Panel, Ui};
use tilestone::{Align, Context, Span, TICKS_PER_SECOND};

use super::Art;
use super::look::GOLD;
use crate::game::sim::{Mode, World};

const WIDTH: f64 = 220.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    CarryOn,
    Again,
}

/// As minutes, seconds and hundredths.
pub fn as_time(ticks: u64) -> String {
    let hundredths = ticks * 100 / TICKS_PER_SECOND;
    let seconds = hundredths / 100;
    format!(
        "{}:{:02}.{:02}",
        seconds / 60,
        seconds % 60,
        hundredths % 100
    )
}

/// `best` is the ticks of the level's best run before this one.
pub fn show_results(
    context: &mut Context,
    art: &Art,
    world: &World,
    best: Option<u64>,
) -> Option<Choice> {
    let tally = &world.state.tally;
    let is_level = world.state.mode == Mode::Level;
    Panel::dialog("")
        .align(Align::Center)
        .width(WIDTH)
        .show(context, |ui| {
            if is_level {
                let is_best = best.is_none_or(|best| tally.ticks < best);
                ui.heading(if is_best {
                    "A new best time!"
                } else {
                    "Finished"
                });
            } else {
                ui.image(art.logo());
                ui.heading("The Heartstone is free");
                ui.label("The deep places are quiet, and the world is yours to build in.");
            }
            show_figure(ui, "Time", as_time(tally.ticks));
            if let Some(best) = best {
                show_figure(ui, "Best before", as_time(best));
            }
            show_figure(ui, "Time rewound", as_time(tally.ticks_rewound));
            show_figure(ui, "Deaths", tally.deaths.to_string());
            show_figure(ui, "Creatures slain", tally.creatures_slain.to_string());
            if !is_level {
                show_figure(ui, "Blocks dug", tally.blocks_dug.to_string());
            }
            let again = (is_level && ui.button("Run again")).then_some(Choice::Again);
            again.or(ui.button("Carry on").then_some(Choice::CarryOn))
        })
}

fn show_figure(ui: &mut Ui<'_>, name: &str, figure: String) {
    ui.row(|ui| {
        ui.label(name);
        ui.spacer();
        ui.spans(&[Span::new(figure).color(GOLD)]);
    });
}
