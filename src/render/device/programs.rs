//! Compiled programs, and the last shader sources that worked.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::core_shaders::{self, CoreShaders};
use super::program::ReadyProgram;
use super::shader_source::compile;
use super::variant::{Hook, ProgramKind, Variant};
use crate::base::{Error, Handle, Result};
use crate::formats::{Shader, SourceLine};
use crate::platform::{Gl, Program, QuadLayout};
use crate::render::canvas::LookupKind;
use crate::resource::{Content, ResourceManager};

/// Lets `effect.frag` be checked without an effect.
const NO_EFFECT: &str = "vec4 effect(vec2 uv) { return scene(uv); }";
const NO_EFFECT_FILE: &str = "no effect";

/// A material's or an effect's shader, as it was when last checked.
#[derive(Default)]
struct CheckedHook {
    generation: u64,
    last_good: Option<Shader>,
    error: Option<Error>,
}

/// What a program is compiled from.
struct Sources<'a> {
    core: &'a CoreShaders,
    hook: Option<&'a Shader>,
    layout: QuadLayout,
    is_custom: bool,
}

pub(super) struct Programs {
    gl: Rc<Gl>,
    built_in: CoreShaders,
    no_effect: Shader,
    /// The last core shaders that compiled, if they do anything that the built-in ones do not.
    custom: Option<CoreShaders>,
    core_generations: [u64; 4],
    core_error: Option<Error>,
    hooks: FxHashMap<Handle<Shader>, CheckedHook>,
    compiled: FxHashMap<Variant, Option<ReadyProgram>>,
}

impl Programs {
    pub fn new(gl: &Rc<Gl>) -> Result<Self> {
        let content = Content::built_in().file(NO_EFFECT_FILE, NO_EFFECT);
        let mut resources = ResourceManager::new(content);
        Ok(Self {
            gl: gl.clone(),
            built_in: CoreShaders::load(&mut resources)?,
            no_effect: core_shaders::load_copy(&mut resources, NO_EFFECT_FILE)?,
            custom: None,
            core_generations: [0; 4],
            core_error: None,
            hooks: FxHashMap::default(),
            compiled: FxHashMap::default(),
        })
    }

    /// Whether the core shaders are a modder's, so that nothing may be assumed of their output.
    #[inline]
    pub fn is_custom(&self) -> bool {
        self.custom.is_some()
    }

    /// Whether any of the variant's code is a modder's.
    pub fn has_custom_code(&self, variant: Variant) -> bool {
        variant.shader.is_some() || (self.is_custom() && !variant.skips_hook)
    }

    /// How the programs take their quads.
    pub fn layout(&self) -> QuadLayout {
        self.layout_for(self.custom.as_ref().unwrap_or(&self.built_in))
    }

    /// A modder's vertex shader may be as old as the first release, which had only vertices.
    fn layout_for(&self, core: &CoreShaders) -> QuadLayout {
        let driver_wants_vertices = self.gl.shortcuts().quads_a_list.is_some();
        if driver_wants_vertices || !core.has_same_vertex_code(&self.built_in) {
            QuadLayout::Vertices
        } else {
            QuadLayout::Instances
        }
    }

    /// Forgets all that came from another manager.
    pub fn reset(&mut self) {
        self.custom = None;
        self.core_error = None;
        self.core_generations = [0; 4];
        self.hooks.clear();
        self.compiled.clear();
    }

    /// Takes up changed core shaders if they compile, and forgets the hooks that were removed.
    pub fn sync(&mut self, resources: &ResourceManager) {
        let generations = core_shaders::generations(resources);
        if generations != self.core_generations {
            self.core_generations = generations;
            self.reload_core(resources);
        }
        let exists = |handle: Handle<Shader>| resources.get(handle).is_some();
        self.hooks.retain(|&handle, _| exists(handle));
        self.compiled
            .retain(|variant, _| variant.shader.is_none_or(exists));
    }

    fn reload_core(&mut self, resources: &ResourceManager) {
        let core = self.built_in.overridden_by(resources);
        if core.has_same_code(&self.built_in) {
            self.custom = None;
        } else if let Err(error) = self.check_core(&core) {
            self.core_error = Some(error);
            return;
        } else {
            self.custom = Some(core);
        }
        self.core_error = None;
        self.compiled.clear();
        // Each hook must be checked again, against the new core.
        for hook in self.hooks.values_mut() {
            hook.generation = 0;
        }
    }

    fn check_core(&self, core: &CoreShaders) -> Result<()> {
        let mut errors = Vec::new();
        let tiles = ProgramKind::Tiles(LookupKind::Enlarged);
        for kind in [ProgramKind::Sprite, tiles, ProgramKind::Effect] {
            let sources = Sources {
                core,
                hook: None,
                layout: self.layout_for(core),
                is_custom: true,
            };
            errors.extend(self.build(&sources, Variant::full(kind)).err());
        }
        Error::all(errors)
    }

    /// Takes up a material's or an effect's shader if it is new and compiles. True if a version of
    /// it works.
    pub fn sync_hook(
        &mut self,
        resources: &ResourceManager,
        handle: Handle<Shader>,
        kind: Hook,
    ) -> bool {
        let Some(shader) = resources.get(handle) else {
            return false;
        };
        let generation = resources.generation(handle);
        let checked_generation = self.hooks.entry(handle).or_default().generation;
        if checked_generation != generation && !shader.lines.is_empty() {
            let error = self.check_hook(shader, kind).err();
            let hook = self.hooks.entry(handle).or_default();
            if error.is_none() {
                hook.last_good = Some(shader.clone());
                self.compiled
                    .retain(|variant, _| variant.shader != Some(handle));
            }
            hook.generation = generation;
            hook.error = error;
        }
        self.hooks[&handle].last_good.is_some()
    }

    pub fn check_hook(&self, shader: &Shader, kind: Hook) -> Result<()> {
        let sources = Sources {
            core: self.custom.as_ref().unwrap_or(&self.built_in),
            hook: Some(shader),
            layout: self.layout(),
            is_custom: true,
        };
        self.build(&sources, Variant::full(kind.program_kind()))?;
        Ok(())
    }

    pub fn hook_errors(
        &self,
        is_used: impl Fn(Handle<Shader>) -> bool,
    ) -> impl Iterator<Item = &Error> {
        self.hooks
            .iter()
            .filter(move |(handle, _)| is_used(**handle))
            .filter_map(|(_, hook)| hook.error.as_ref())
    }

    pub fn core_error(&self) -> Option<&Error> {
        self.core_error.as_ref()
    }

    /// The variant's program, compiled on its first use. `None` if that failed.
    pub fn get(&mut self, variant: Variant) -> Option<&mut ReadyProgram> {
        if !self.compiled.contains_key(&variant) {
            self.compile(variant);
        }
        self.compiled.get_mut(&variant)?.as_mut()
    }

    #[cold]
    fn compile(&mut self, variant: Variant) {
        let sources = Sources {
            core: match &self.custom {
                Some(custom) if !variant.skips_hook => custom,
                _ => &self.built_in,
            },
            hook: self.hook_of(variant),
            layout: match variant.kind {
                ProgramKind::Triangles => QuadLayout::Vertices,
                _ => self.layout(),
            },
            is_custom: self.has_custom_code(variant),
        };
        let program = match self.build(&sources, variant) {
            Ok(program) => Some(ReadyProgram::new(program)),
            Err(error) => {
                self.record_error(variant, error);
                None
            }
        };
        self.compiled.insert(variant, program);
    }

    fn hook_of(&self, variant: Variant) -> Option<&Shader> {
        let handle = variant.shader?;
        self.hooks.get(&handle)?.last_good.as_ref()
    }

    fn record_error(&mut self, variant: Variant, error: Error) {
        match variant.shader {
            Some(handle) => self.hooks.entry(handle).or_default().error = Some(error),
            None => self.core_error = Some(error),
        }
    }

    fn build(&self, sources: &Sources<'_>, variant: Variant) -> Result<Program> {
        let core = sources.core;
        let fragment = match variant.kind {
            ProgramKind::Sprite | ProgramKind::Triangles => &core.sprite,
            ProgramKind::Tiles(_) => &core.tile,
            ProgramKind::Effect => &core.effect,
        };
        let hook = match sources.hook {
            None if variant.kind == ProgramKind::Effect => Some(&self.no_effect),
            hook => hook,
        };
        let source_switches = [
            ("INSTANCED", sources.layout == QuadLayout::Instances),
            ("MATERIAL", hook.is_some()),
            ("CUSTOM", sources.is_custom),
        ];
        let mut defines = Vec::new();
        for (name, is_on) in variant.switches().into_iter().chain(source_switches) {
            if is_on {
                defines.push(name);
            }
        }
        compile(&self.gl, &core.vertex, fragment, hook, &defines)
            .map_err(|error| blame_missing_function(error, fragment, hook, variant.kind))
    }
}

/// For a missing function, the driver blames the file that calls it. This blames the file that
/// lacks it.
fn blame_missing_function(
    error: Error,
    fragment: &Shader,
    hook: Option<&Shader>,
    kind: ProgramKind,
) -> Error {
    let Some((function, line)) = missing_function(fragment, hook, kind) else {
        return error;
    };
    let is_in_that_file = error.line().is_some() && error.file() == line.file.to_str();
    if is_in_that_file {
        return error;
    }
    let cause = format!("it must define the function `vec4 {function}`");
    Error::new(cause).at_line(1).in_file(&line.file)
}

/// The name of a function that is missing, and a line of the file that should define it.
fn missing_function<'a>(
    fragment: &'a Shader,
    hook: Option<&'a Shader>,
    kind: ProgramKind,
) -> Option<(&'static str, &'a SourceLine)> {
    let is_in_shade_file = |line: &&SourceLine| line.file.ends_with("shade.glsl");
    if let Some(line) = fragment.lines.iter().find(is_in_shade_file)
        && !fragment.defines("shade")
    {
        return Some(("shade", line));
    }
    let hook = hook?;
    let function = kind.hook_function();
    if hook.defines(function) {
        return None;
    }
    Some((function, hook.lines.last()?))
}
