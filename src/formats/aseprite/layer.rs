//! Layers: which of them show, and how they nest.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};

use super::unreadable;
use crate::base::Result;

/// Flags of the file's header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;
/// The crate's constant for this flag has other bits set too.
const REFERENCE_LAYER: u16 = 64;
const MAX_GROUP_DEPTH: usize = 128;

pub(super) struct Layer<'a> {
    pub name: &'a str,
    pub kind: LayerType,
    /// Whether an export from Aseprite includes it.
    pub is_shown: bool,
    pub is_background: bool,
    pub mode: BlendMode,
    pub opacity: u8,
    pub tileset: Option<u32>,
    /// The layers that are drawn together and then blended as this one, from the bottom up.
    pub members: Vec<usize>,
}

pub(super) struct Layers<'a> {
    /// In the order by which cels name them.
    pub all: Vec<Layer<'a>>,
    /// Those that are drawn straight onto the canvas, from the bottom up.
    pub outermost: Vec<usize>,
}

impl<'a> Layers<'a> {
    pub fn new(chunks: &[LayerChunk<'a>], header_flags: u32) -> Result<Self> {
        let composes_groups = header_flags & GROUPS_ARE_COMPOSED != 0;
        let mut layers = Self {
            all: Vec::new(),
            outermost: Vec::new(),
        };
        let mut ancestors: Vec<usize> = Vec::new();
        for (index, chunk) in chunks.iter().enumerate() {
            while ancestors
                .last()
                .is_some_and(|&ancestor| chunks[ancestor].child_level >= chunk.child_level)
            {
                ancestors.pop();
            }
            if composes_groups && ancestors.len() > MAX_GROUP_DEPTH {
                return Err(unreadable(format!(
                    "its groups nest deeper than the limit of {MAX_GROUP_DEPTH}"
                )));
            }
            let mut layer = Layer::new(chunk, header_flags)?;
            let parent = ancestors.last().map(|&parent| &mut layers.all[parent]);
            if parent.as_ref().is_some_and(|parent| !parent.is_shown) {
                layer.is_shown = false;
            }
            match parent {
                Some(group) if composes_groups && group.kind == LayerType::Group => {
                    group.members.push(index);
                }
                _ => layers.outermost.push(index),
            }
            layers.all.push(layer);
            ancestors.push(index);
        }
        Ok(layers)
    }

    pub fn has_background(&self) -> bool {
        self.all
            .iter()
            .any(|layer| layer.is_background && layer.is_shown)
    }
}

impl<'a> Layer<'a> {
    fn new(chunk: &LayerChunk<'a>, header_flags: u32) -> Result<Self> {
        if matches!(chunk.blend_mode, BlendMode::Unknown(_)) {
            return Err(unreadable(format!(
                "layer `{}` has an unknown blend mode",
                chunk.name
            )));
        }
        let is_reference = chunk.flags.bits() & REFERENCE_LAYER != 0;
        let is_background = chunk.flags.contains(LayerFlags::BACKGROUND);
        let has_opacity = header_flags & LAYERS_HAVE_OPACITY != 0 && !is_background;
        Ok(Self {
            name: chunk.name,
            kind: chunk.layer_type,
            is_shown: chunk.flags.contains(LayerFlags::VISIBLE) && !is_reference,
            is_background,
            mode: if is_background {
                BlendMode::Normal
            } else {
                chunk.blend_mode
            },
            opacity: if has_opacity { chunk.opacity } else { 255 },
            tileset: chunk.tileset_index,
            members: Vec::new(),
        })
    }

    pub fn shows_cels(&self) -> bool {
        self.is_shown && matches!(self.kind, LayerType::Normal | LayerType::Tilemap)
    }
}
