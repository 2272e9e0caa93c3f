//! Light and fog, each as one smooth picture that multiplies the frame.

mod field;
mod fog;
mod lamp;
mod light;

use std::rc::Rc;

pub use self::fog::Fog;
use super::canvas::{BoundMaterial, Canvas, NO_TINT, Needs, Shading, Style, upright_quad};
use super::{Blend, Material};
use crate::base::{Color, DVec2, IVec2, Rect, Result, floor_to_i32};
use crate::map::{CellRange, GameMap};
use crate::object::Filter;
use crate::platform::{Format, Gl, PixelRect, Quad, Texture};

const UNSHADED: [u8; 4] = [255; 4];
/// Edges that do not follow the cells are sampled about once in so many pixels of the frame.
const FINE_SAMPLE_PIXELS: f64 = 4.0;
/// The most of those samples along one cell.
const MAX_SAMPLES_A_CELL: f64 = 8.0;

pub(super) struct Shade {
    gl: Rc<Gl>,
    /// One for each time that a frame draws shade, since all are filled before any is drawn.
    textures: Vec<Rc<Texture>>,
    textures_used: usize,
    /// One for each sample.
    pixels: Vec<[u8; 4]>,
}

/// Points all over the view, which keep their places in the world as that moves.
#[derive(Clone, Copy)]
struct Samples {
    origin: DVec2,
    step: DVec2,
    range: CellRange,
}

impl Samples {
    fn new(canvas: &Canvas, map: &GameMap, step: DVec2) -> Self {
        let visible = canvas.scope.view.visible();
        let origin = map.position();
        let sample_at = |point: DVec2| (point - origin).component_div(&step).map(floor_to_i32);
        let in_view = CellRange {
            min: sample_at(visible.position),
            max: sample_at(visible.max()).map(|last| last.saturating_add(1)),
        };
        Self {
            origin,
            step,
            range: in_view.grown(1),
        }
    }

    /// So close together that they show no steps, however large a cell is drawn.
    fn fine(canvas: &Canvas, map: &GameMap) -> Self {
        let view = canvas.scope.view;
        let tile = map.tile_size();
        let corner = view.visible().position;
        let pixels = (view.to_framebuffer(corner + tile) - view.to_framebuffer(corner)).abs();
        let samples_a_cell = pixels.map(|side| (side / FINE_SAMPLE_PIXELS).log2().floor().exp2());
        let step = tile.component_div(&samples_a_cell.map(|count| count.min(MAX_SAMPLES_A_CELL)));
        Self::new(canvas, map, step)
    }

    fn corner_of(&self, sample: IVec2) -> DVec2 {
        self.origin + sample.cast().component_mul(&self.step)
    }

    fn area(&self) -> Rect {
        Rect::from_corners(
            self.corner_of(self.range.min),
            self.corner_of(self.range.max),
        )
    }
}

impl Shade {
    pub fn new(gl: &Rc<Gl>) -> Self {
        Self {
            gl: gl.clone(),
            textures: Vec::new(),
            textures_used: 0,
            pixels: Vec::new(),
        }
    }

    /// Multiplies the view by a colour for each sample, which is given with its place in the world.
    fn draw(
        &mut self,
        canvas: &mut Canvas,
        samples: Samples,
        color_at: impl Fn(IVec2, DVec2) -> Color,
    ) -> Result<()> {
        if samples.range.is_empty() {
            return Ok(());
        }
        self.pixels.clear();
        self.pixels.extend(samples.range.cells().map(|sample| {
            let point = samples.corner_of(sample) + samples.step / 2.0;
            <[u8; 4]>::from(color_at(sample, point))
        }));
        let texture = self.upload(samples.range.size())?;

        let multiply = BoundMaterial {
            settings: Material::unshaded().blend(Blend::Multiply),
            ..BoundMaterial::default()
        };
        let style = Style {
            shading: Shading::Sprite,
            filter: Filter::Linear,
            material: canvas.commands.add_material(multiply),
        };
        let quad = self.shaded_quad(canvas, samples);
        let needs = Needs::unclamped(true, NO_TINT);
        canvas.end_batch();
        canvas.push_large(&texture, style, needs, |quads| quads.extend(quad));
        canvas.end_batch();
        Ok(())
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

    /// The part of the view that the pixels darken.
    fn shaded_quad(&self, canvas: &Canvas, samples: Samples) -> Option<Quad> {
        // Rows of full daylight at the top would multiply by one.
        let pixels = self.pixels.iter();
        let unshaded_pixels = pixels.take_while(|&&pixel| pixel == UNSHADED).count();
        let unshaded_rows = unshaded_pixels / samples.range.size().x as usize;
        let corner = samples.corner_of(samples.range.min);
        let top = corner.y + (unshaded_rows as f64 - 0.5) * samples.step.y;
        let view = canvas.scope.view;
        let visible = view.visible();
        let below = Rect::new(visible.left(), top, visible.size.x, visible.bottom() - top);
        let shaded = visible.intersection(below)?;

        let to_texel = |world: DVec2| (world - corner).component_div(&samples.step);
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
