//! A map's light, with the lamps that move through it.

use super::field::Field;
use super::lamp::Lamp;
use super::{Samples, Shade};
use crate::base::{Color, DVec2, Result};
use crate::map::{GameMap, LightMap};
use crate::nav::axes::Axes;
use crate::physics::Circle;
use crate::render::canvas::Canvas;

/// With more cells than this across the view, light is too fine to be worth its cost, and is left
/// out.
const MAX_CELLS_A_SIDE: i32 = 1024;

impl Shade {
    pub fn draw_light(
        &mut self,
        canvas: &mut Canvas,
        light: &mut LightMap,
        map: &GameMap,
        lamps: &[(Circle, Color)],
    ) -> Result<()> {
        // Light is sampled once in each rectangular cell, and more finely among other shapes.
        let is_upright = map.lattice().is_upright();
        let step = map.tile_size() / if is_upright { 1.0 } else { 2.0 };
        let samples = Samples::new(canvas, map, step);
        if samples.range.size().max() > MAX_CELLS_A_SIDE || samples.range.is_empty() {
            return Ok(());
        }
        if light.shadows().is_some() {
            return self.draw_with_shadows(canvas, light, map, lamps);
        }
        if is_upright {
            light.update(map, samples.range);
        } else {
            light.update(map, map.cells_over(samples.area().into()));
        }
        self.draw(canvas, samples, |sample, point| {
            let cell = if is_upright {
                sample
            } else {
                map.cell_at(point)
            };
            let lamps = lamps
                .iter()
                .map(|&(circle, color)| Lamp::new(circle, color));
            lamps.fold(light.get(cell), |total, lamp| lamp.added_to(total, point))
        })
    }

    /// The edge of a shadow cuts across cells, so this takes finer samples.
    fn draw_with_shadows(
        &mut self,
        canvas: &mut Canvas,
        light: &mut LightMap,
        map: &GameMap,
        lamps: &[(Circle, Color)],
    ) -> Result<()> {
        let samples = Samples::fine(canvas, map);
        let area = samples.area();
        light.update(map, map.cells_over(area.into()).grown(2));
        let field = Field::new(Axes::of(map), area, |_, cell| {
            let Color { r, g, b, .. } = light.get(cell);
            [r, g, b].map(f32::from)
        });
        let filter = light.shadows().cloned().unwrap_or_default();
        let mut shining = Vec::new();
        for &(circle, color) in lamps {
            if area.grown(circle.radius).contains(circle.center) {
                shining.push(Lamp::new(circle, color).with_shadows(
                    map,
                    &filter,
                    samples.step.min(),
                ));
            }
        }
        self.draw(canvas, samples, |_, point: DVec2| {
            let [red, green, blue] = field.blend_at(point).map(|channel| (channel + 0.5) as u8);
            let of_map = Color::rgb(red, green, blue);
            shining
                .iter()
                .fold(of_map, |total, lamp| lamp.added_to(total, point))
        })
    }
}
