//! Light, as one smooth picture that multiplies the frame.

use std::rc::Rc;

use super::canvas::{BoundMaterial, Canvas, NO_TINT, Needs, Shading, Style, upright_quad};
use super::{Blend, Material};
use crate::base::{Color, DVec2, IVec2, Rect, Result, floor_to_i32};
use crate::map::{CellRange, GameMap, LightMap};
use crate::object::Filter;
use crate::physics::Circle;
use crate::platform::{Format, Gl, PixelRect, Quad, Texture};

/// With more cells than this across the view, light is too fine to be worth its cost, and is left
/// out.
const MAX_CELLS_A_SIDE: i32 = 1024;
const DAYLIGHT: [u8; 4] = [255; 4];

pub(super) struct Light {
    gl: Rc<Gl>,
    /// One for each time that a frame draws light, since all are filled before any is drawn.
    textures: Vec<Rc<Texture>>,
    textures_used: usize,
    /// A pixel for each cell in view.
    pixels: Vec<[u8; 4]>,
}

impl Light {
    pub fn new(gl: &Rc<Gl>) -> Self {
        Self {
            gl: gl.clone(),
            textures: Vec::new(),
            textures_used: 0,
            pixels: Vec::new(),
        }
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        light: &mut LightMap,
        map: &GameMap,
        lamps: &[(Circle, Color)],
    ) -> Result<()> {
        let visible = canvas.scope.view.visible();
        let step = sample_step(map);
        let sample_at = |point: DVec2| {
            let on_map = point - map.position();
            on_map.component_div(&step).map(floor_to_i32)
        };
        let visible_samples = CellRange {
            min: sample_at(visible.position),
            max: sample_at(visible.max()).map(|last| last.saturating_add(1)),
        };
        let cells = visible_samples.grown(1);
        if cells.size().max() > MAX_CELLS_A_SIDE || cells.is_empty() {
            return Ok(());
        }
        self.sample(cells, light, map, lamps);
        let texture = self.upload(cells.size())?;

        let multiply = BoundMaterial {
            settings: Material::unshaded().blend(Blend::Multiply),
            ..BoundMaterial::default()
        };
        let style = Style {
            shading: Shading::Sprite,
            filter: Filter::Linear,
            material: canvas.commands.add_material(multiply),
        };
        let quad = self.shaded_quad(canvas, map, cells);
        let needs = Needs::unclamped(true, NO_TINT);
        canvas.end_batch();
        canvas.push_large(&texture, style, needs, |quads| quads.extend(quad));
        canvas.end_batch();
        Ok(())
    }

    fn sample(
        &mut self,
        samples: CellRange,
        light: &mut LightMap,
        map: &GameMap,
        lamps: &[(Circle, Color)],
    ) {
        let step = sample_step(map);
        let corner_of = |sample: IVec2| map.position() + sample.cast().component_mul(&step);
        let is_upright = map.lattice().is_upright();
        if is_upright {
            light.update(map, samples);
        } else {
            let area = Rect::from_corners(corner_of(samples.min), corner_of(samples.max));
            light.update(map, map.cells_over(area.into()));
        }
        self.pixels.clear();
        self.pixels.extend(samples.cells().map(|sample| {
            let point = corner_of(sample) + step / 2.0;
            let cell = if is_upright {
                sample
            } else {
                map.cell_at(point)
            };
            with_lamps(light.get(cell), point, lamps)
        }));
    }

    /// Sends the pixels to the next free texture, which is replaced if it is too small.
    fn upload(&mut self, size: IVec2) -> Result<Rc<Texture>> {
        let index = self.textures_used;
        let fits = |texture: &Rc<Texture>| size <= IVec2::from(texture.size());
        if !self.textures.get(index).is_some_and(fits) {
            let room = size.map(|side| (side as u32 + 1).next_power_of_two() as i32);
            self.textures.truncate(index);
            self.textures
                .push(Texture::new(&self.gl, room.into(), Format::Rgba)?);
        }
        self.textures_used += 1;
        let texture = self.textures[index].clone();
        texture.upload(
            PixelRect::from_size(size.into()),
            self.pixels.as_flattened(),
        );
        Ok(texture)
    }

    /// The part of the view that the pixels, which hold `cells`, darken.
    fn shaded_quad(&self, canvas: &Canvas, map: &GameMap, cells: CellRange) -> Option<Quad> {
        // Rows of full daylight at the top would multiply by one.
        let pixels = self.pixels.iter();
        let daylight_pixels = pixels.take_while(|&&pixel| pixel == DAYLIGHT).count();
        let daylight_rows = daylight_pixels / cells.size().x as usize;
        let step = sample_step(map);
        let corner = map.position() + cells.min.cast().component_mul(&step);
        let top = corner.y + (daylight_rows as f64 - 0.5) * step.y;
        let view = canvas.scope.view;
        let visible = view.visible();
        let below = Rect::new(visible.left(), top, visible.size.x, visible.bottom() - top);
        let shaded = visible.intersection(below)?;

        let to_texel = |world: DVec2| (world - corner).component_div(&step);
        let pixels = Rect::from_corners(
            view.to_framebuffer(shaded.position),
            view.to_framebuffer(shaded.max()),
        );
        let texels = Rect::from_corners(to_texel(shaded.position), to_texel(shaded.max()));
        Some(upright_quad(pixels, texels, NO_TINT))
    }

    pub fn end_frame(&mut self) {
        self.textures.truncate(self.textures_used);
        self.textures_used = 0;
    }
}

/// Light is sampled once in each rectangular cell, and more finely among cells of other shapes.
fn sample_step(map: &GameMap) -> DVec2 {
    if map.lattice().is_upright() {
        map.tile_size()
    } else {
        map.tile_size() / 2.0
    }
}

/// The map's light at a point, with that of the lamps added.
#[inline]
fn with_lamps(mut total: Color, point: DVec2, lamps: &[(Circle, Color)]) -> [u8; 4] {
    for (lamp, color) in lamps {
        let distance_squared = (point - lamp.center).norm_squared();
        let strength = 1.0 - distance_squared / (lamp.radius * lamp.radius);
        if strength > 0.0 {
            let lamp_light = Color::BLACK.mixed(*color, strength * strength);
            total = screen_blend(total, lamp_light);
        }
    }
    total.into()
}

/// Adds two lights, so that they never pass white.
fn screen_blend(a: Color, b: Color) -> Color {
    let inverse = |color: Color| Color::rgb(!color.r, !color.g, !color.b);
    inverse(inverse(a) * inverse(b))
}
