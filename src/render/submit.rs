//! Turns a frame's runs into draw calls.

use super::Frame;
use super::batch::{Run, Source};
use super::frame::Target;
use super::programs::{Kind, Variant};
use crate::base::{DVec2, Error, Rect};
use crate::object::Filter;
use crate::platform::{Blending, PixelRect, Sampling, UniformValue};
use crate::render::{Blend, Uniform};
use nalgebra_glm as glm;

/// Units 0 and 1 are the engine's, and GL 3.3 promises 16.
const MATERIAL_UNITS: std::ops::Range<u32> = 2..16;

impl Frame<'_> {
    /// Draws what has been gathered.
    pub(super) fn flush(&mut self) {
        if self.renderer.batch.runs.is_empty() {
            return;
        }
        self.bind_target();
        let renderer = &mut *self.renderer;
        renderer.batch.arrange();
        renderer.buffer.upload(&renderer.batch.quads);
        for index in 0..renderer.batch.runs.len() {
            self.draw_run(&self.renderer.batch.runs[index].clone());
        }
        self.renderer.batch.clear();
    }

    pub(super) fn bind_target(&self) {
        let framebuffer = match self.scope.target {
            Target::Window => None,
            Target::Offscreen => self.renderer.offscreen.as_ref(),
            Target::Texture(handle) => self.renderer.textures.target(handle),
        };
        let size = self.scope.size;
        self.renderer.gl.set_target(
            framebuffer,
            [size.x as i32, size.y as i32],
            self.to_gl(self.scope.view.viewport),
        );
    }

    pub(super) fn to_gl(&self, area: Rect) -> PixelRect {
        let y = if self.scope.target == Target::Window {
            self.scope.size.y - area.bottom()
        } else {
            area.top()
        };
        [area.left(), y, area.size.x, area.size.y].map(|value| value as i32)
    }

    /// From the target's pixels, counted from the top left, to clip space.
    pub(super) fn pixel_projection(&self) -> glm::DMat4 {
        let size = self.scope.size;
        let (bottom, top) = if self.scope.target == Target::Window {
            (size.y, 0.0)
        } else {
            (0.0, size.y)
        };
        glm::ortho(0.0, size.x, bottom, top, -1.0, 1.0)
    }

    /// The uniforms that depend only on the target, the camera and the time.
    fn view_uniforms(&self) -> [(&'static str, UniformValue); 5] {
        let (view, [width, height]) = (self.scope.view, self.scope.size.cast::<f32>().into());
        let (first_row, row_step) = if self.scope.target == Target::Window {
            (height, -1.0)
        } else {
            (0.0, 1.0)
        };
        let projection = self.pixel_projection().cast::<f32>();
        let (corner, pixel) = (
            view.to_world(DVec2::zeros()).cast::<f32>(),
            (1.0 / view.scale) as f32,
        );
        [
            (
                "u_projection",
                UniformValue::Matrix(std::array::from_fn(|index| projection[index])),
            ),
            (
                "u_to_screen",
                UniformValue::Float4([0.0, first_row, 1.0, row_step]),
            ),
            (
                "u_to_world",
                UniformValue::Float4([corner.x, corner.y, pixel, pixel]),
            ),
            ("u_resolution", UniformValue::Float2([width, height])),
            ("u_time", UniformValue::Float(self.time as f32)),
        ]
    }

    fn draw_run(&mut self, run: &Run) -> Option<()> {
        let view_uniforms = self.view_uniforms();
        let renderer = &mut *self.renderer;
        let (material, source) = (
            &renderer.materials[run.state.material as usize],
            run.state.source,
        );
        let layer = if let Source::Tiles(index) = source {
            renderer.layers.get(index as usize)
        } else {
            None
        };
        let (kind, texture) = match source {
            Source::Page(page) => (Kind::Sprite, renderer.textures.atlas.page(page)),
            Source::Alone(handle) if self.scope.target == Target::Texture(handle) => {
                let error = Error::new("a render target cannot be drawn into itself")
                    .in_file(self.resources.name_of(handle));
                renderer.misuse.push(error);
                return None;
            }
            Source::Alone(handle) => (Kind::Sprite, renderer.textures.alone(handle)?),
            Source::Tiles(_) => layer?.picture()?,
            Source::Scene => (Kind::Effect, renderer.scene.as_ref()?),
            Source::Light => (Kind::Sprite, renderer.light.as_ref()?),
        };
        let shader = material
            .shader
            .filter(|&shader| renderer.programs.sync_hook(self.resources, shader, kind));

        let variant = Variant {
            kind,
            is_tinted: run.needs.tinting,
            is_clamped: run.needs.clamping,
            skips_hook: material.skips_hook,
            shader,
        };
        let program = renderer.programs.get(variant)?;
        program.bind();
        view_uniforms
            .into_iter()
            .for_each(|(name, value)| _ = program.set(name, value));

        texture.bind(
            0,
            Sampling {
                is_linear: run.state.filter == Filter::Linear,
                repeats: false,
            },
        );
        // A tile layer's texels are its cells, and stay whole numbers.
        let texel = if matches!(kind, Kind::Tiles | Kind::Overview) {
            [1.0; 2]
        } else {
            texture.size().map(|side| 1.0 / side as f32)
        };
        program.set("u_texel", UniformValue::Float2(texel));
        layer.into_iter().for_each(|layer| layer.bind(program));

        let mut units = MATERIAL_UNITS;
        for (name, uniform) in material.uniforms() {
            let value = match *uniform {
                Uniform::Int(value) => Some(UniformValue::Int(value)),
                Uniform::Float(value) => Some(UniformValue::Float(value as f32)),
                Uniform::Vec2(value) => Some(UniformValue::Float2(value.cast().into())),
                Uniform::Vec3(value) => Some(UniformValue::Float3(value.cast().into())),
                Uniform::Vec4(value) => Some(UniformValue::Float4(value.cast().into())),
                Uniform::Texture(handle, filter) => units
                    .next()
                    .zip(renderer.textures.alone(handle))
                    .map(|(unit, texture)| {
                        texture.bind(
                            unit,
                            Sampling {
                                is_linear: filter == Filter::Linear,
                                repeats: true,
                            },
                        );
                        UniformValue::Sampler(unit as i32)
                    }),
            };
            if let Some(shader) =
                shader.filter(|_| !value.is_some_and(|value| program.set(name, value)))
            {
                let cause = format!("the uniform `{name}` cannot take the value {uniform:?}");
                renderer
                    .misuse
                    .push(Error::new(cause).in_file(self.resources.name_of(shader)));
            }
        }

        renderer.gl.set_blending(match material.blend {
            Blend::Alpha if run.needs.blending => Blending::Over,
            Blend::Alpha => Blending::Replace,
            Blend::Additive => Blending::Add,
            Blend::Multiply => Blending::Multiply,
        });
        renderer.buffer.draw(run.quads.clone());
        renderer.stats.draw_calls += 1;
        renderer.stats.quads += run.quads.len();
        Some(())
    }
}
