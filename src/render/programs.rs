//! Compiled programs, and the last shader sources that worked.

use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::shader_source::compile;
use crate::base::{Error, Handle, Result};
use crate::formats::Shader;
use crate::platform::{Gl, Program};
use crate::resource::{Content, ResourceManager};

/// The vertex shader, then the fragment shader of each [`Kind`].
const CORE_FILES: [&str; 4] = [
    "shaders/sprite.vert",
    "shaders/sprite.frag",
    "shaders/tile.frag",
    "shaders/effect.frag",
];
/// Lets `effect.frag` be checked without an effect.
const NO_EFFECT: &str = "vec4 effect(vec2 uv) { return scene(uv); }";

type Core = [Shader; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Sprite,
    Tiles,
    Overview,
    Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub kind: Kind,
    pub is_tinted: bool,
    pub is_clamped: bool,
    pub skips_hook: bool,
    /// A material's or an effect's shader.
    pub shader: Option<Handle<Shader>>,
}

impl Variant {
    /// The variant that leaves out no code.
    fn full(kind: Kind) -> Self {
        Self {
            kind,
            is_tinted: true,
            is_clamped: true,
            skips_hook: false,
            shader: None,
        }
    }
}

#[derive(Default)]
struct Hook {
    generation: u64,
    good: Option<Shader>,
    error: Option<Error>,
}

pub(super) struct Programs {
    gl: Rc<Gl>,
    built_in: Core,
    no_effect: Shader,
    /// The last core shaders that compiled, if they do anything that the built-in ones do not.
    custom: Option<Core>,
    core_generations: [u64; 4],
    core_error: Option<Error>,
    hooks: FxHashMap<Handle<Shader>, Hook>,
    compiled: FxHashMap<Variant, Option<Program>>,
}

/// Every file that the engine's own programs are compiled from.
pub fn core_shader_files() -> impl Iterator<Item = &'static Path> {
    CORE_FILES
        .into_iter()
        .chain([
            "shaders/shade.glsl",
            "shaders/inputs.glsl",
            "shaders/fragment.glsl",
        ])
        .map(Path::new)
}

/// Has `resources` load the engine's shaders, so that files can override them.
pub(super) fn load_core(resources: &mut ResourceManager) -> Result<()> {
    Error::all(
        CORE_FILES
            .map(|name| resources.load::<Shader>(name).err())
            .into_iter()
            .flatten(),
    )
}

impl Programs {
    pub fn new(gl: &Rc<Gl>) -> Result<Self> {
        let mut resources = ResourceManager::new(Content::built_in().file("no effect", NO_EFFECT));
        let mut load = |name: &str| {
            resources
                .load::<Shader>(name)
                .map(|handle| resources[handle].clone())
        };
        let [vertex, sprite, tile, effect] = CORE_FILES.map(&mut load);
        Ok(Self {
            gl: gl.clone(),
            built_in: [vertex?, sprite?, tile?, effect?],
            no_effect: load("no effect")?,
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
        (self.custom, self.core_error, self.core_generations) = (None, None, [0; 4]);
        self.hooks.clear();
        self.compiled.clear();
    }

    /// Takes up each changed shader that compiles.
    pub fn sync(&mut self, resources: &ResourceManager) {
        let handles = CORE_FILES.map(|name| resources.find::<Shader>(name));
        let generations =
            handles.map(|handle| handle.map_or(0, |handle| resources.generation(handle)));
        if std::mem::replace(&mut self.core_generations, generations) != generations {
            let core: Core = std::array::from_fn(|index| {
                let loaded = handles[index]
                    .and_then(|handle| resources.get(handle))
                    .filter(|shader| !shader.lines.is_empty());
                loaded.unwrap_or(&self.built_in[index]).clone()
            });
            let is_custom = !core
                .iter()
                .zip(&self.built_in)
                .all(|(a, b)| words(a).eq(words(b)));
            self.core_error = is_custom
                .then(|| self.check_core(&core))
                .and_then(Result::err);
            if self.core_error.is_none() {
                self.custom = is_custom.then_some(core);
                self.compiled.clear();
                self.hooks.values_mut().for_each(|hook| hook.generation = 0);
            }
        }
        self.hooks
            .retain(|&handle, _| resources.get(handle).is_some());
        self.compiled.retain(|variant, _| {
            variant
                .shader
                .is_none_or(|handle| resources.get(handle).is_some())
        });
    }

    fn check_core(&self, core: &Core) -> Result<()> {
        let kinds = [Kind::Sprite, Kind::Tiles, Kind::Effect];
        Error::all(
            kinds
                .into_iter()
                .filter_map(|kind| self.build(core, Variant::full(kind), None, true).err()),
        )
    }

    /// Takes up a material's or an effect's shader if it is new and compiles. True if a version of it works.
    pub fn sync_hook(
        &mut self,
        resources: &ResourceManager,
        handle: Handle<Shader>,
        kind: Kind,
    ) -> bool {
        let generation = resources.generation(handle);
        let Some(shader) = resources.get(handle) else {
            return false;
        };
        if self.hooks.entry(handle).or_default().generation != generation
            && !shader.lines.is_empty()
        {
            let error = self.check_hook(shader, kind).err();
            let hook = self.hooks.entry(handle).or_default();
            if error.is_none() {
                hook.good = Some(shader.clone());
                self.compiled
                    .retain(|variant, _| variant.shader != Some(handle));
            }
            (hook.generation, hook.error) = (generation, error);
        }
        self.hooks[&handle].good.is_some()
    }

    pub fn check_hook(&self, shader: &Shader, kind: Kind) -> Result<()> {
        self.build(
            self.custom.as_ref().unwrap_or(&self.built_in),
            Variant::full(kind),
            Some(shader),
            true,
        )
        .map(drop)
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

    /// The program for `variant`, compiled on first use. `None` if that fails.
    pub fn get(&mut self, mut variant: Variant) -> Option<&Program> {
        let custom = self.custom.as_ref().filter(|_| !variant.skips_hook);
        let is_custom = custom.is_some() || variant.shader.is_some();
        // A modder's shaders were checked only in full.
        variant.is_tinted |= is_custom;
        variant.is_clamped |= is_custom;
        if !self.compiled.contains_key(&variant) {
            let hook = variant
                .shader
                .and_then(|handle| self.hooks.get(&handle)?.good.as_ref());
            let built = self.build(custom.unwrap_or(&self.built_in), variant, hook, is_custom);
            if let Err(error) = &built {
                *variant.shader.map_or(&mut self.core_error, |handle| {
                    &mut self.hooks.entry(handle).or_default().error
                }) = Some(error.clone());
            }
            self.compiled.insert(variant, built.ok());
        }
        self.compiled[&variant].as_ref()
    }

    fn build(
        &self,
        [vertex, sprite, tile, effect]: &Core,
        variant: Variant,
        hook: Option<&Shader>,
        is_custom: bool,
    ) -> Result<Program> {
        let (fragment, hook, function) = match variant.kind {
            Kind::Sprite => (sprite, hook, "material"),
            Kind::Tiles | Kind::Overview => (tile, hook, "material"),
            Kind::Effect => (effect, hook.or(Some(&self.no_effect)), "effect"),
        };
        let switches = [
            ("TINTED", variant.is_tinted),
            ("CLAMPED", variant.is_clamped),
            ("OVERVIEW", variant.kind == Kind::Overview),
            ("MATERIAL", hook.is_some()),
            ("CUSTOM", is_custom),
        ];
        let defines: Vec<&str> = switches
            .into_iter()
            .filter(|(_, is_on)| *is_on)
            .map(|(name, _)| name)
            .collect();
        compile(&self.gl, vertex, fragment, hook, &defines).map_err(|error| {
            // For a missing function, the driver blames the file that calls it.
            let shade_file = fragment
                .lines
                .iter()
                .find(|line| line.file.ends_with("shade.glsl"));
            let lacks_shade = shade_file
                .filter(|_| !fragment.defines("shade"))
                .map(|line| (line, "shade"));
            let lacks_hook = hook
                .filter(|hook| !hook.defines(function))
                .and_then(|hook| Some((hook.lines.last()?, function)));
            match lacks_shade.or(lacks_hook) {
                Some((line, name))
                    if error.line().is_none() || error.file() != line.file.to_str() =>
                {
                    Error::new(format!("it must define the function `vec4 {name}`"))
                        .at_line(1)
                        .in_file(&line.file)
                }
                _ => error,
            }
        })
    }
}

/// A shader's code, whatever its spacing and comments.
fn words(shader: &Shader) -> impl Iterator<Item = &str> {
    shader
        .lines
        .iter()
        .flat_map(|line| line.text.split_whitespace())
}
