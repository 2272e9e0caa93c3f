//! Fog of war.

use std::array;
use std::ops::Range;

use super::field::Field;
use super::{Samples, Shade};
use crate::base::{Color, IVec2, Result};
use crate::map::GameMap;
use crate::nav::Sight;
use crate::nav::axes::Axes;
use crate::render::canvas::Canvas;

/// The seconds in which a cell comes into view, or fades.
const FADE_TIME: f64 = 0.15;
/// Between a cell's middle, at 1, and that of a hidden one beside it, at 0, the fog closes in here.
/// So next to nothing of the hidden cell shows.
const EDGE: Range<f32> = 0.3..0.9;

/// How far a cell is explored, and how far it is in view.
type Clearness = [f32; 2];

/// The look of fog of war, for [`Frame::draw_fog`](crate::Frame::draw_fog). Keep one for each view
/// between frames, so that cells fade in and out.
#[derive(Clone, Debug)]
pub struct Fog {
    unexplored: Color,
    explored: Color,
    /// What was last drawn, and when.
    shown: Option<(Field<2>, f64)>,
}

impl Default for Fog {
    fn default() -> Self {
        Self::new()
    }
}

impl Fog {
    /// Black where nothing is known, and a dim blue where something is.
    pub fn new() -> Self {
        Self {
            unexplored: Color::BLACK,
            explored: Color::rgb(84, 90, 124),
            shown: None,
        }
    }

    /// Sets what multiplies the cells that have never been seen.
    #[must_use]
    pub fn unexplored(self, color: Color) -> Self {
        Self {
            unexplored: color,
            ..self
        }
    }

    /// Sets what multiplies those that have, but are not in view.
    #[must_use]
    pub fn explored(self, color: Color) -> Self {
        Self {
            explored: color,
            ..self
        }
    }

    #[inline]
    fn color_of(&self, clearness: Clearness) -> Color {
        let eased = |amount: f32| {
            let share = ((amount - EDGE.start) / (EDGE.end - EDGE.start)).clamp(0.0, 1.0);
            f64::from(share * share * (3.0 - 2.0 * share))
        };
        let color = match clearness.map(eased) {
            [0.0, _] => self.unexplored,
            [_, 1.0] => Color::WHITE,
            [1.0, 0.0] => self.explored,
            [explored, in_view] => {
                let out_of_view = self.unexplored.mixed(self.explored, explored);
                out_of_view.mixed(Color::WHITE, in_view)
            }
        };
        Color { a: 255, ..color }
    }
}

impl Shade {
    pub fn draw_fog(
        &mut self,
        canvas: &mut Canvas,
        fog: &mut Fog,
        map: &GameMap,
        sights: &[&Sight],
        time: f64,
    ) -> Result<()> {
        let clearness_of = |cell: IVec2| -> Clearness {
            if sights.iter().any(|sight| sight.sees(cell)) {
                [1.0, 1.0]
            } else {
                [f32::from(map.is_explored(cell)), 0.0]
            }
        };
        let samples = Samples::fine(canvas, map);
        let before = fog.shown.take().filter(|(_, then)| *then <= time);
        let are_cells_tiny =
            samples.step.x > map.tile_size().x || samples.step.y > map.tile_size().y;
        if are_cells_tiny {
            return self.draw(canvas, samples, |_, point| {
                fog.color_of(clearness_of(map.cell_at(point)))
            });
        }
        let field = Field::new(Axes::of(map), samples.area(), |node, cell| {
            let target = clearness_of(cell);
            let Some((field, then)) = &before else {
                return target;
            };
            let change = ((time - then) / FADE_TIME) as f32;
            let old = field.get(node).unwrap_or(target);
            array::from_fn(|lane| target[lane].clamp(old[lane] - change, old[lane] + change))
        });
        let outcome = self.draw(canvas, samples, |_, point| {
            fog.color_of(field.blend_at(point))
        });
        fog.shown = Some((field, time));
        outcome
    }
}
