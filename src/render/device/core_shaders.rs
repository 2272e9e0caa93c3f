//! The engine's own shaders, which a content folder may override.

use std::path::Path;

use crate::base::{Error, Result};
use crate::formats::Shader;
use crate::resource::ResourceManager;

const VERTEX_FILE: &str = "shaders/sprite.vert";
const SPRITE_FILE: &str = "shaders/sprite.frag";
const TILE_FILE: &str = "shaders/tile.frag";
const EFFECT_FILE: &str = "shaders/effect.frag";
/// The material for layers with a blend mode.
pub(in crate::render) const BLEND_FILE: &str = "shaders/blend.glsl";
const CORE_FILES: [&str; 4] = [VERTEX_FILE, SPRITE_FILE, TILE_FILE, EFFECT_FILE];
const INCLUDED_FILES: [&str; 3] = [
    "shaders/shade.glsl",
    "shaders/inputs.glsl",
    "shaders/fragment.glsl",
];

/// Every file that the engine's own programs are compiled from.
pub fn core_shader_files() -> impl Iterator<Item = &'static Path> {
    CORE_FILES.into_iter().chain(INCLUDED_FILES).map(Path::new)
}

/// Has `resources` load the engine's shaders, so that files can override them.
pub(in crate::render) fn load(resources: &mut ResourceManager) -> Result<()> {
    let mut errors = Vec::new();
    for name in CORE_FILES.into_iter().chain([BLEND_FILE]) {
        if let Err(error) = resources.load::<Shader>(name) {
            errors.push(error);
        }
    }
    Error::all(errors)
}

/// The generation of each core shader in `resources`, or 0 for one that is not loaded.
pub(super) fn generations(resources: &ResourceManager) -> [u64; 4] {
    CORE_FILES.map(|name| match resources.find::<Shader>(name) {
        Some(handle) => resources.generation(handle),
        None => 0,
    })
}

/// Loads a shader, and gives a copy that outlives `resources`.
pub(super) fn load_copy(resources: &mut ResourceManager, name: &str) -> Result<Shader> {
    let handle = resources.load::<Shader>(name)?;
    Ok(resources[handle].clone())
}

/// The one vertex shader, and a fragment shader for each kind of program.
pub(super) struct CoreShaders {
    pub vertex: Shader,
    pub sprite: Shader,
    pub tile: Shader,
    pub effect: Shader,
}

impl CoreShaders {
    pub fn load(resources: &mut ResourceManager) -> Result<Self> {
        Ok(Self {
            vertex: load_copy(resources, VERTEX_FILE)?,
            sprite: load_copy(resources, SPRITE_FILE)?,
            tile: load_copy(resources, TILE_FILE)?,
            effect: load_copy(resources, EFFECT_FILE)?,
        })
    }

    /// These shaders, with each replaced by the one in `resources` unless that is missing or empty.
    pub fn overridden_by(&self, resources: &ResourceManager) -> Self {
        let choose = |name: &str, own: &Shader| {
            if let Some(handle) = resources.find::<Shader>(name)
                && let Some(loaded) = resources.get(handle)
                && !loaded.lines.is_empty()
            {
                loaded.clone()
            } else {
                own.clone()
            }
        };
        Self {
            vertex: choose(VERTEX_FILE, &self.vertex),
            sprite: choose(SPRITE_FILE, &self.sprite),
            tile: choose(TILE_FILE, &self.tile),
            effect: choose(EFFECT_FILE, &self.effect),
        }
    }

    pub fn has_same_vertex_code(&self, other: &Self) -> bool {
        words(&self.vertex).eq(words(&other.vertex))
    }

    pub fn has_same_code(&self, other: &Self) -> bool {
        self.has_same_vertex_code(other)
            && words(&self.sprite).eq(words(&other.sprite))
            && words(&self.tile).eq(words(&other.tile))
            && words(&self.effect).eq(words(&other.effect))
    }
}

/// A shader's code, whatever its spacing and comments.
fn words(shader: &Shader) -> impl Iterator<Item = &str> {
    shader
        .lines
        .iter()
        .flat_map(|line| line.text.split_whitespace())
}
