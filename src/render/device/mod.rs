//! Submits a frame's commands to GL.

mod core_shaders;
mod program;
mod programs;
mod shader_source;
mod variant;

pub use self::core_shaders::core_shader_files;
pub(super) use self::core_shaders::{BLEND_FILE, load as load_core_shaders};
pub(super) use self::variant::Hook;

use std::mem;
use std::rc::Rc;

use self::programs::Programs;
use self::variant::{ProgramKind, TintSource, Variant};
use super::canvas::{BoundMaterial, Command, CommandList, NO_TINT, Pass, Run, Shading, Tinting};
use super::{Blend, FrameStats};
use crate::base::{Error, Handle, Rect, Result};
use crate::formats::Shader;
use crate::platform::{Blending, Gl, QuadBuffer, TriangleBuffer};
use crate::resource::ResourceManager;

/// A window asks GL for errors only once in this many frames, since asking can stall the driver.
const FRAMES_AN_ERROR_CHECK: u64 = 64;

pub(super) struct Device {
    gl: Rc<Gl>,
    buffer: QuadBuffer,
    /// Made for the first triangles.
    triangles: Option<TriangleBuffer>,
    programs: Programs,
    /// Of the frame so far.
    stats: FrameStats,
    frame: u64,
    /// The mistakes in the frame so far, and in the last one that ended.
    misuse: Vec<Error>,
    last_misuse: Vec<Error>,
    /// What GL said when it was last asked.
    gl_error: Option<Error>,
}

impl Device {
    pub fn new(gl: &Rc<Gl>) -> Result<Self> {
        let programs = Programs::new(gl)?;
        Ok(Self {
            gl: gl.clone(),
            buffer: QuadBuffer::new(gl, programs.layout()),
            triangles: None,
            programs,
            stats: FrameStats::default(),
            frame: 0,
            misuse: Vec::new(),
            last_misuse: Vec::new(),
            gl_error: None,
        })
    }

    /// Whether the engine's shaders are a modder's.
    pub fn has_custom_core(&self) -> bool {
        self.programs.is_custom()
    }

    /// Forgets all that came from another manager.
    pub fn forget_shaders(&mut self) {
        self.programs.reset();
    }

    /// Takes up the shaders that have changed.
    pub fn sync(&mut self, resources: &ResourceManager) {
        self.programs.sync(resources);
        if self.buffer.layout() != self.programs.layout() {
            self.buffer = QuadBuffer::new(&self.gl, self.programs.layout());
        }
    }

    /// Compiles a material's or an effect's shader if it is new. True if a version of it works.
    pub fn prepare_hook(
        &mut self,
        resources: &ResourceManager,
        shader: Handle<Shader>,
        hook: Hook,
    ) -> bool {
        self.programs.sync_hook(resources, shader, hook)
    }

    pub fn check_shaders(
        &self,
        resources: &ResourceManager,
        hooks: &[Handle<Shader>],
    ) -> Result<()> {
        let mut errors = Vec::new();
        errors.extend(self.programs.core_error().cloned());
        for shader in hooks.iter().filter_map(|&handle| resources.get(handle)) {
            let hook = if shader.defines("material") {
                Hook::Material
            } else {
                Hook::Effect
            };
            if !shader.lines.is_empty() {
                errors.extend(self.programs.check_hook(shader, hook).err());
            }
        }
        Error::all(errors)
    }

    /// Draws the commands, and clears them.
    pub fn submit(&mut self, commands: &mut CommandList, resources: &ResourceManager) {
        if !commands.batch.quads.is_empty() {
            self.buffer.upload(&commands.batch.quads);
        }
        for (pass, command) in &commands.list {
            let margin = self.gl.viewport_margin(pass.target.gl_size());
            self.bind_target(pass, margin);
            match command {
                Command::Clear(color) => self.gl.clear(*color),
                Command::CopyInto(texture) => texture.copy_from_target(texture.size()),
                Command::Draw(runs) => {
                    for run in &commands.batch.runs[runs.clone()] {
                        self.draw(run, pass, commands, resources);
                    }
                }
            }
        }
        commands.clear_drawn();
    }

    fn bind_target(&self, pass: &Pass, margin: i32) {
        let target = &pass.target;
        let clip = target.gl_rect(pass.view.viewport);
        self.gl.set_target(
            target.framebuffer.as_deref(),
            target.gl_size(),
            margin,
            clip,
        );
    }

    /// Makes one draw call, unless the run reads its own target or has no program.
    fn draw(
        &mut self,
        run: &Run,
        pass: &Pass,
        commands: &CommandList,
        resources: &ResourceManager,
    ) {
        let material = &commands.materials[run.style.material as usize];
        let (kind, lookup) = match run.style.shading {
            Shading::Sprite => (ProgramKind::Sprite, None),
            Shading::Triangles(_) => (ProgramKind::Triangles, None),
            Shading::Effect => (ProgramKind::Effect, None),
            Shading::Tiles(index) => {
                let lookup = &commands.lookups[index as usize];
                (ProgramKind::Tiles(lookup.kind), Some(lookup))
            }
        };
        let variant = self.variant_for(kind, run, material);
        let Some(program) = self.programs.get(variant) else {
            return;
        };
        if let Some(handle) = pass.target.handle
            && let Some(cause) = program.feedback(run, material, &pass.target)
        {
            self.misuse
                .push(Error::new(cause).in_file(resources.name_of(handle)));
            return;
        }

        let margin = self.gl.viewport_margin(pass.target.gl_size());
        let causes = program.bind(run, pass, margin, lookup, material);
        if let Some(shader) = material.working_shader {
            let file = resources.name_of(shader);
            self.misuse.extend(
                causes
                    .into_iter()
                    .map(|cause| Error::new(cause).in_file(file)),
            );
        }
        self.gl.set_blending(blending_for(material, run));
        self.send(run, commands);
    }

    fn send(&mut self, run: &Run, commands: &CommandList) {
        if let Shading::Triangles(index) = run.style.shading {
            let buffer = self
                .triangles
                .get_or_insert_with(|| TriangleBuffer::new(&self.gl));
            buffer.draw(&commands.meshes[index as usize]);
        } else {
            self.buffer.draw(run.quads.clone());
            self.stats.quads += run.quads.len();
        }
        self.stats.draw_calls += 1;
    }

    fn variant_for(&self, kind: ProgramKind, run: &Run, material: &BoundMaterial) -> Variant {
        let mut variant = Variant::full(kind);
        variant.skips_hook = material.settings.skips_hook;
        variant.shader = material.working_shader;
        // A modder's shaders were checked only in full.
        if self.gl.shortcuts().lean_shaders && !self.programs.has_custom_code(variant) {
            let may_be_quick = kind == ProgramKind::Sprite && !run.needs.clamping;
            variant.is_clamped = run.needs.clamping;
            variant.tint = match run.needs.tinting {
                Tinting::Even(NO_TINT) => TintSource::None,
                Tinting::Even(_) if may_be_quick => TintSource::Uniform,
                Tinting::Even(_) | Tinting::Varied => TintSource::Vertices,
            };
        }
        variant
    }

    /// The premultiplied pixels of `area`, in GL's row order.
    pub fn read_pixels(&self, pass: &Pass, area: Rect) -> Vec<u8> {
        self.bind_target(pass, 0);
        self.gl.read_pixels(pass.target.gl_rect(area))
    }

    /// Lets `guest` draw into the pass's target with GL itself.
    pub fn lend<T>(&self, pass: &Pass, guest: impl FnOnce(&glow::Context) -> T) -> T {
        self.bind_target(pass, 0);
        self.gl.set_blending(Blending::Over);
        self.gl.lend(guest)
    }

    pub fn finish(&self) {
        self.gl.finish();
    }

    /// Gives what the frame has cost.
    pub fn end_frame(&mut self, is_window: bool) -> FrameStats {
        if !is_window || self.frame.is_multiple_of(FRAMES_AN_ERROR_CHECK) {
            self.gl_error = self.gl.take_error();
        }
        self.frame += 1;
        self.last_misuse = mem::take(&mut self.misuse);
        mem::take(&mut self.stats)
    }

    /// What was wrong in the last frame, which used the materials of `commands`.
    pub fn errors(&self, commands: &CommandList) -> Vec<Error> {
        let is_used = |handle: Handle<Shader>| {
            let mut materials = commands.materials.iter();
            materials.any(|material| material.settings.shader == Some(handle))
        };
        let mut errors = Vec::new();
        errors.extend(self.programs.core_error().cloned());
        errors.extend(self.programs.hook_errors(is_used).cloned());
        errors.extend_from_slice(&self.last_misuse);
        errors.extend(self.gl_error.clone());
        errors
    }
}

fn blending_for(material: &BoundMaterial, run: &Run) -> Blending {
    match material.settings.blend {
        Blend::Alpha if run.needs.blending => Blending::Over,
        Blend::Alpha => Blending::Replace,
        Blend::Additive => Blending::Add,
        Blend::Multiply => Blending::Multiply,
    }
}
