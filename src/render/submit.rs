//! Turns a frame's runs into draw calls.

use std::array;
use std::ops::Range;

use nalgebra_glm as glm;

use super::batch::{DrawState, Run, Source};
use super::programs::{ProgramKind, Variant};
use super::scope::Target;
use super::{Blend, Frame, Material, Uniform};
use crate::base::{DVec2, Error, Handle, Rect};
use crate::formats::Shader;
use crate::object::Filter;
use crate::platform::{
    Blending, PixelRect, Program, Sampling, TEXTURE_UNITS, Texture, UniformValue,
};

/// Units 0 and 1 are the engine's.
const MATERIAL_UNITS: Range<u32> = 2..TEXTURE_UNITS;

impl Frame<'_> {
    /// Draws what has been gathered.
    pub(super) fn flush(&mut self) {
        if self.renderer.batch.runs.is_empty() {
            return;
        }
        self.bind_target();
        self.renderer.batch.arrange();
        self.renderer.buffer.upload(&self.renderer.batch.quads);
        for index in 0..self.renderer.batch.runs.len() {
            let run = self.renderer.batch.runs[index].clone();
            self.draw_run(&run);
        }
        self.renderer.batch.clear();
    }

    pub(super) fn bind_target(&self) {
        let framebuffer = match self.scope.target {
            Target::Window => None,
            Target::Offscreen => self.renderer.offscreen.as_ref(),
            Target::Texture(handle) => self.renderer.textures.target(handle),
        };
        let clip = self.to_gl(self.scope.view.viewport);
        self.renderer
            .gl
            .set_target(framebuffer, self.scope.gl_size(), clip);
    }

    /// An area of the target, with its rows counted as GL counts them.
    pub(super) fn to_gl(&self, area: Rect) -> PixelRect {
        let y = if self.scope.target == Target::Window {
            self.scope.size.y - area.bottom()
        } else {
            area.top()
        };
        PixelRect {
            x: area.left() as i32,
            y: y as i32,
            width: area.size.x as i32,
            height: area.size.y as i32,
        }
    }

    /// From the target's pixels, counted from the top left, to clip space.
    pub(super) fn pixel_projection(&self) -> glm::DMat4 {
        let size = self.scope.size;
        if self.scope.target == Target::Window {
            glm::ortho(0.0, size.x, size.y, 0.0, -1.0, 1.0)
        } else {
            glm::ortho(0.0, size.x, 0.0, size.y, -1.0, 1.0)
        }
    }

    /// Makes one draw call, unless the run's texture or program is missing.
    fn draw_run(&mut self, run: &Run) {
        if let Source::Standalone(handle) = run.state.source
            && self.scope.target == Target::Texture(handle)
        {
            let error = Error::new("a render target cannot be drawn into itself");
            let name = self.resources.name_of(handle);
            self.renderer.misuse.push(error.in_file(name));
            return;
        }
        let Some((kind, _)) = self.resolve_source(run.state.source) else {
            return;
        };
        let variant = self.prepare_program(run, kind);
        let Some(program) = self.renderer.programs.get(variant) else {
            return;
        };
        let material = &self.renderer.materials[run.state.material as usize];
        program.bind();
        self.set_view_uniforms(program);
        self.bind_source(program, run.state);
        let errors = self.set_material_uniforms(program, material, variant.shader);
        self.renderer.misuse.extend(errors);
        self.renderer.gl.set_blending(blending_for(material, run));
        self.renderer.buffer.draw(run.quads.clone());
        self.renderer.stats.draw_calls += 1;
        self.renderer.stats.quads += run.quads.len();
    }

    /// The kind of program that draws from `source`, and the texture that holds its colours.
    fn resolve_source(&self, source: Source) -> Option<(ProgramKind, &Texture)> {
        let renderer = &*self.renderer;
        let textures = &renderer.textures;
        match source {
            Source::Page(page) => Some((ProgramKind::Sprite, textures.atlas.page(page))),
            Source::Standalone(handle) => Some((ProgramKind::Sprite, textures.standalone(handle)?)),
            Source::Tiles(index) => renderer.layers.get(index as usize)?.picture(),
            Source::Scene => Some((ProgramKind::Effect, renderer.scene.as_ref()?)),
            Source::Light => Some((ProgramKind::Sprite, renderer.light.as_ref()?)),
        }
    }

    /// Chooses the run's program, and compiles it if this is its first use.
    fn prepare_program(&mut self, run: &Run, kind: ProgramKind) -> Variant {
        let programs = &mut self.renderer.programs;
        let material = &self.renderer.materials[run.state.material as usize];
        let mut variant = Variant {
            kind,
            is_tinted: run.needs.tinting,
            is_clamped: run.needs.clamping,
            skips_hook: material.skips_hook,
            shader: None,
        };
        if let Some(shader) = material.shader {
            let works = programs.sync_hook(self.resources, shader, kind);
            if works {
                variant.shader = Some(shader);
            }
        }
        programs.prepare(variant)
    }

    /// Sets the uniforms that depend only on the target, the camera and the time.
    fn set_view_uniforms(&self, program: &Program) {
        let matrix = self.pixel_projection().cast::<f32>();
        let projection = array::from_fn(|index| matrix[index]);
        let size = self.scope.size.cast::<f32>();
        // Each of these two is an offset and then a scale.
        let to_screen = if self.scope.target == Target::Window {
            [0.0, size.y, 1.0, -1.0]
        } else {
            [0.0, 0.0, 1.0, 1.0]
        };
        let corner = self.scope.view.to_world(DVec2::zeros()).cast::<f32>();
        let pixel_side = (1.0 / self.scope.view.scale) as f32;
        let to_world = [corner.x, corner.y, pixel_side, pixel_side];

        program.set("u_projection", UniformValue::Matrix(projection));
        program.set("u_to_screen", UniformValue::Float4(to_screen));
        program.set("u_to_world", UniformValue::Float4(to_world));
        program.set("u_resolution", UniformValue::Float2(size.into()));
        program.set("u_time", UniformValue::Float(self.time as f32));
    }

    /// Binds the textures that the run's quads read.
    fn bind_source(&self, program: &Program, state: DrawState) {
        let Some((kind, texture)) = self.resolve_source(state.source) else {
            return;
        };
        let sampling = Sampling {
            is_linear: state.filter == Filter::Linear,
            repeats: false,
        };
        texture.bind(0, sampling);
        let texel_size = match kind {
            // A tile layer's texels are its cells, and stay whole numbers.
            ProgramKind::Tiles | ProgramKind::Overview => [1.0; 2],
            ProgramKind::Sprite | ProgramKind::Effect => {
                texture.size().map(|side| 1.0 / side as f32)
            }
        };
        program.set("u_texel", UniformValue::Float2(texel_size));
        if let Source::Tiles(index) = state.source {
            self.renderer.layers[index as usize].bind(program);
        }
    }

    /// Gives an error for each uniform that `shader` cannot take.
    fn set_material_uniforms(
        &self,
        program: &Program,
        material: &Material,
        shader: Option<Handle<Shader>>,
    ) -> Vec<Error> {
        let mut errors = Vec::new();
        let mut free_units = MATERIAL_UNITS;
        for (name, uniform) in material.uniforms() {
            let value = self.bind_uniform(*uniform, &mut free_units);
            let Some(shader) = shader else {
                continue;
            };
            let is_set = match value {
                Some(value) => program.set(name, value),
                None => false,
            };
            if !is_set {
                let cause = format!("the uniform `{name}` cannot take the value {uniform:?}");
                errors.push(Error::new(cause).in_file(self.resources.name_of(shader)));
            }
        }
        errors
    }

    /// The uniform as GL takes it. A texture is bound to the next free unit, and gives `None` if
    /// it is missing or no unit is left.
    fn bind_uniform(&self, uniform: Uniform, free_units: &mut Range<u32>) -> Option<UniformValue> {
        let value = match uniform {
            Uniform::Int(value) => UniformValue::Int(value),
            Uniform::Float(value) => UniformValue::Float(value as f32),
            Uniform::Vec2(value) => UniformValue::Float2(value.cast().into()),
            Uniform::Vec3(value) => UniformValue::Float3(value.cast().into()),
            Uniform::Vec4(value) => UniformValue::Float4(value.cast().into()),
            Uniform::Texture(handle, filter) => {
                let unit = free_units.next()?;
                let texture = self.renderer.textures.standalone(handle)?;
                let sampling = Sampling {
                    is_linear: filter == Filter::Linear,
                    repeats: true,
                };
                texture.bind(unit, sampling);
                UniformValue::Sampler(unit as i32)
            }
        };
        Some(value)
    }
}

fn blending_for(material: &Material, run: &Run) -> Blending {
    match material.blend {
        Blend::Alpha if run.needs.blending => Blending::Over,
        Blend::Alpha => Blending::Replace,
        Blend::Additive => Blending::Add,
        Blend::Multiply => Blending::Multiply,
    }
}
