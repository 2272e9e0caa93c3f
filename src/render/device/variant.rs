//! The programs that can be compiled from the engine's shaders.

use crate::base::Handle;
use crate::formats::Shader;
use crate::render::canvas::LookupKind;

/// The function that a material's shader defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) enum Hook {
    Material,
    Effect,
}

impl Hook {
    /// The kind of program that it is checked in.
    pub(super) fn program_kind(self) -> ProgramKind {
        match self {
            Self::Material => ProgramKind::Sprite,
            Self::Effect => ProgramKind::Effect,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ProgramKind {
    Sprite,
    /// The same, for corners that come one by one.
    Triangles,
    Tiles(LookupKind),
    Effect,
}

impl ProgramKind {
    /// The function that a hook must define for this kind.
    pub fn hook_function(self) -> &'static str {
        match self {
            Self::Sprite | Self::Triangles | Self::Tiles(_) => "material",
            Self::Effect => "effect",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TintSource {
    None,
    Uniform,
    Vertices,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub kind: ProgramKind,
    pub tint: TintSource,
    pub is_clamped: bool,
    pub skips_hook: bool,
    /// A material's or an effect's shader.
    pub shader: Option<Handle<Shader>>,
}

impl Variant {
    /// The variant that can draw any quad.
    pub fn full(kind: ProgramKind) -> Self {
        Self {
            kind,
            tint: TintSource::Vertices,
            is_clamped: true,
            skips_hook: false,
            shader: None,
        }
    }

    /// The preprocessor symbols that the variant decides, each with whether it is defined.
    pub fn switches(self) -> [(&'static str, bool); 5] {
        [
            ("TINTED", self.tint == TintSource::Vertices),
            ("EVENLY_TINTED", self.tint == TintSource::Uniform),
            ("CLAMPED", self.is_clamped),
            (
                "OVERVIEW",
                self.kind == ProgramKind::Tiles(LookupKind::Overview),
            ),
            (
                "SHRUNK",
                self.kind == ProgramKind::Tiles(LookupKind::Shrunk),
            ),
        ]
    }
}
