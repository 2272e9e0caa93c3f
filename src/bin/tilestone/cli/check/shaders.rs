//! Compiles shaders as what they are meant to be.

use std::path::Path;

use tilestone::internal::{core_shader_files, defines};
use tilestone::{Content, Error, Folder, Handle, ResourceManager, Result, Shader, SpriteRenderer};

use super::kinds::is_in;

/// Gathers shaders, to compile them all with one renderer.
#[derive(Default)]
pub struct ShaderCheck {
    has_shaders: bool,
    /// Materials and effects.
    hooks: Vec<Handle<Shader>>,
}

impl ShaderCheck {
    /// `name` is what the file at `path` is called in `resources`.
    pub fn add(&mut self, path: &Path, name: &Path, resources: &mut ResourceManager) -> Result<()> {
        self.has_shaders = true;
        let handle = resources.load::<Shader>(name)?;
        let shader = &resources[handle];
        if let Some(core) = core_file_replaced(path, shader) {
            let is_in_place = core.as_os_str().eq_ignore_ascii_case(name);
            if !is_in_place {
                compile_in_place_of(core, handle, resources)?;
            }
        } else if defines(shader, "material") || defines(shader, "effect") || is_in(path, "effects")
        {
            self.hooks.push(handle);
        }
        // Any other file holds helpers, and is compiled as part of whatever includes it.
        Ok(())
    }

    /// With no shader added, no GL is needed.
    pub fn compile(&self, resources: &mut ResourceManager) -> Result<()> {
        if !self.has_shaders {
            return Ok(());
        }
        SpriteRenderer::new(resources)?.check_shaders(resources, &self.hooks)
    }
}

/// The engine's own shader that this one is meant to stand for.
fn core_file_replaced(path: &Path, shader: &Shader) -> Option<&'static Path> {
    let own_name = path.file_name()?;
    let has_own_name = |core: &&Path| {
        core.file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case(own_name))
    };
    match core_shader_files().find(has_own_name) {
        None if defines(shader, "shade") => Some(Path::new("shaders/shade.glsl")),
        namesake => namesake,
    }
}

/// Tries a shader from anywhere else as `core`, with its includes beside it.
fn compile_in_place_of(
    core: &Path,
    shader: Handle<Shader>,
    resources: &ResourceManager,
) -> Result<()> {
    let sources = resources.sources(shader);
    let Some(((_, own_bytes), includes)) = sources.split_first() else {
        return Ok(());
    };
    let mut content = Content::built_in();
    for (name, bytes) in includes {
        let beside = Path::new("shaders").join(name.file_name().unwrap_or_default());
        content = content.file(beside, bytes);
    }
    let mut trial = ResourceManager::new(content.file(core, own_bytes));
    let compiled = SpriteRenderer::new(&mut trial)?.check_shaders(&trial, &[]);
    // The error names `core`, and the caller knows the real file.
    compiled.map_err(|error| Error::new(error.cause()).at_line(error.line().unwrap_or(1)))
}

/// Compiles the shaders unless all are the built-in ones, when no GL is needed.
pub fn check_changed_shaders(resources: &mut ResourceManager) -> Result<()> {
    let effects = resources.load::<Folder<Shader>>("shaders/effects")?;
    let hooks: Vec<Handle<Shader>> = resources[effects]
        .iter()
        .map(|(_, handle)| handle)
        .collect();
    let mut shaders = hooks.clone();
    for name in core_shader_files() {
        shaders.push(resources.load(name)?);
    }

    let mut built_in = ResourceManager::new(Content::built_in());
    let sources: Vec<_> = shaders
        .into_iter()
        .flat_map(|shader| resources.sources(shader))
        .collect();
    for (name, bytes) in sources {
        let is_unchanged = built_in
            .load::<Shader>(name)
            .is_ok_and(|original| built_in.sources(original)[0].1 == bytes);
        if !is_unchanged {
            return SpriteRenderer::new(resources)?.check_shaders(resources, &hooks);
        }
    }
    Ok(())
}
