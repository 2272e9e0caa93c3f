//! Compiled programs, and the last shader sources that worked.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::core_shaders::{self, CoreShaders};
use super::shader_source::compile;
use crate::base::{Error, Handle, Result};
use crate::formats::{Shader, SourceLine};
use crate::platform::{Gl, Program};
use crate::resource::{Content, ResourceManager};

/// Lets `effect.frag` be checked without an effect.
const NO_EFFECT: &str = "vec4 effect(vec2 uv) { return scene(uv); }";
const NO_EFFECT_FILE: &str = "no effect";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ProgramKind {
    Sprite,
    Tiles,
    Overview,
    Effect,
}

impl ProgramKind {
    /// The function that a hook must define for this kind.
    fn hook_function(self) -> &'static str {
        match self {
            Self::Sprite | Self::Tiles | Self::Overview => "material",
            Self::Effect => "effect",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub kind: ProgramKind,
    pub is_tinted: bool,
    pub is_clamped: bool,
    pub skips_hook: bool,
    /// A material's or an effect's shader.
    pub shader: Option<Handle<Shader>>,
}

impl Variant {
    /// The variant that leaves out no code.
    fn full(kind: ProgramKind) -> Self {
        Self {
            kind,
            is_tinted: true,
            is_clamped: true,
            skips_hook: false,
            shader: None,
        }
    }

    /// The preprocessor symbols that switch on this variant's code.
    fn defines(self, has_hook: bool, is_custom: bool) -> Vec<&'static str> {
        let switches = [
            ("TINTED", self.is_tinted),
            ("CLAMPED", self.is_clamped),
            ("OVERVIEW", self.kind == ProgramKind::Overview),
            ("MATERIAL", has_hook),
            ("CUSTOM", is_custom),
        ];
        switches
            .into_iter()
            .filter(|(_, is_on)| *is_on)
            .map(|(name, _)| name)
            .collect()
    }
}

/// A material's or an effect's shader, as it was when last checked.
#[derive(Default)]
struct Hook {
    generation: u64,
    last_good: Option<Shader>,
    error: Option<Error>,
}

pub(super) struct Programs {
    gl: Rc<Gl>,
    built_in: CoreShaders,
    no_effect: Shader,
    /// The last core shaders that compiled, if they do anything that the built-in ones do not.
    custom: Option<CoreShaders>,
    core_generations: [u64; 4],
    core_error: Option<Error>,
    hooks: FxHashMap<Handle<Shader>, Hook>,
    compiled: FxHashMap<Variant, Option<Program>>,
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
        for kind in [ProgramKind::Sprite, ProgramKind::Tiles, ProgramKind::Effect] {
            if let Err(error) = self.build(core, Variant::full(kind), None, true) {
                errors.push(error);
            }
        }
        Error::all(errors)
    }

    /// Takes up a material's or an effect's shader if it is new and compiles. True if a version of
    /// it works.
    pub fn sync_hook(
        &mut self,
        resources: &ResourceManager,
        handle: Handle<Shader>,
        kind: ProgramKind,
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

    pub fn check_hook(&self, shader: &Shader, kind: ProgramKind) -> Result<()> {
        let core = self.custom.as_ref().unwrap_or(&self.built_in);
        self.build(core, Variant::full(kind), Some(shader), true)?;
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

    /// Compiles the program for `variant` on its first use, and gives the variant to
    /// [`get`](Self::get) it by.
    pub fn prepare(&mut self, mut variant: Variant) -> Variant {
        let custom_core = if variant.skips_hook {
            None
        } else {
            self.custom.as_ref()
        };
        let is_custom = custom_core.is_some() || variant.shader.is_some();
        if is_custom {
            // A modder's shaders were checked only in full.
            variant.is_tinted = true;
            variant.is_clamped = true;
        }
        if self.compiled.contains_key(&variant) {
            return variant;
        }
        let core = custom_core.unwrap_or(&self.built_in);
        let program = match self.build(core, variant, self.hook_of(variant), is_custom) {
            Ok(program) => Some(program),
            Err(error) => {
                self.record_error(variant, error);
                None
            }
        };
        self.compiled.insert(variant, program);
        variant
    }

    /// The program of a prepared variant. `None` if it failed to compile.
    pub fn get(&self, variant: Variant) -> Option<&Program> {
        self.compiled.get(&variant)?.as_ref()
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

    fn build(
        &self,
        core: &CoreShaders,
        variant: Variant,
        hook: Option<&Shader>,
        is_custom: bool,
    ) -> Result<Program> {
        let fragment = match variant.kind {
            ProgramKind::Sprite => &core.sprite,
            ProgramKind::Tiles | ProgramKind::Overview => &core.tile,
            ProgramKind::Effect => &core.effect,
        };
        let hook = match hook {
            None if variant.kind == ProgramKind::Effect => Some(&self.no_effect),
            _ => hook,
        };
        let defines = variant.defines(hook.is_some(), is_custom);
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
