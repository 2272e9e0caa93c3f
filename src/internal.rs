//! What the `tilestone` program's command line needs of the library's insides. It is no part of the
//! API.

use std::path::Path;

use crate::app::{App, Headless};
use crate::base::Result;
use crate::formats::Shader;
pub use crate::formats::{Script, TiledFile};
pub use crate::platform::{Interrupts, attach_console, show_failure};
use crate::render::SpriteRenderer;
pub use crate::render::core_shader_files;
use crate::resource::Content;
use crate::store::{Recording, SaveFile};

/// Whether the file looks like a save, whatever its name.
pub fn is_save(path: &Path) -> bool {
    SaveFile::is_save(path)
}

/// Whether the file looks like a recording, whatever its name.
pub fn is_recording(path: &Path) -> bool {
    Recording::is_recording(path)
}

/// The name and bytes of each file that is built in.
pub fn built_in_files(content: &Content) -> impl Iterator<Item = (&Path, &'static [u8])> {
    content.built_in_files()
}

/// Whether the shader defines a hook with this name.
pub fn defines(shader: &Shader, hook: &str) -> bool {
    shader.defines(hook)
}

/// The longest side of a picture that the renderer can draw.
pub fn max_size(renderer: &SpriteRenderer) -> u32 {
    renderer.max_size()
}

/// As [`Headless::play`], for a script that is parsed already.
pub fn play_script<A: App>(game: &mut Headless<A>, script: &Script) -> Result<()> {
    game.play_script(script)
}
