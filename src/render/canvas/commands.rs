//! All that the device needs to draw a frame. The commands hold their textures, so a cache may
//! drop one that they still use.

use std::ops::Range;
use std::rc::Rc;

use super::Target;
use super::batch::Batch;
use crate::base::{DVec2, Handle, IVec2, RawHandle, Texture2D};
use crate::camera::View;
use crate::formats::Shader;
use crate::platform::{Corner, Texture};
use crate::render::{Material, Uniform};

/// Where and when a command draws.
#[derive(Clone)]
pub(in crate::render) struct Pass {
    pub target: Target,
    pub view: View,
    pub time: f64,
}

pub(in crate::render) enum Command {
    /// Fills the viewport with a premultiplied colour.
    Clear([u8; 4]),
    /// Draws these runs of the batch.
    Draw(Range<usize>),
    /// Copies the whole target.
    CopyInto(Rc<Texture>),
}

/// A material, with what the GPU holds of its assets.
#[derive(Default)]
pub(in crate::render) struct BoundMaterial {
    pub settings: Material,
    /// Its shader, unless no version of that has compiled.
    pub working_shader: Option<Handle<Shader>>,
    /// By the index of the uniform that names it. One that cannot be had is left out.
    pub textures: Vec<(usize, Rc<Texture>)>,
}

impl BoundMaterial {
    /// Gives a uniform a texture of the renderer's own, which no handle names.
    pub fn add_texture(&mut self, name: &str, texture: Rc<Texture>) {
        self.textures
            .push((self.settings.uniforms().len(), texture));
        let nameless = Handle::<Texture2D>::new(RawHandle::default());
        self.settings.set_uniform(name, nameless);
    }

    fn is_same(&self, other: &Self) -> bool {
        let address = |(_, texture): &(usize, Rc<Texture>)| Rc::as_ptr(texture);
        let textures = self.textures.iter().map(address);
        self.settings == other.settings && textures.eq(other.textures.iter().map(address))
    }

    /// Each uniform's name and value, and its texture if it has one.
    pub fn uniforms(&self) -> impl Iterator<Item = (&str, Uniform, Option<&Rc<Texture>>)> {
        let uniforms = self.settings.uniforms().iter().enumerate();
        uniforms.map(|(index, (name, value))| {
            let bound = self.textures.iter().find(|(owner, _)| *owner == index);
            (name.as_str(), *value, bound.map(|(_, texture)| texture))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::render) enum LookupKind {
    /// The window names slots, which are no larger than a tile is on the target.
    Enlarged,
    /// The window names slots, which are larger.
    Shrunk,
    /// The window holds colours.
    Overview,
}

/// What `tile.frag` needs to find each pixel's tile.
pub(in crate::render) struct Lookup {
    pub kind: LookupKind,
    pub window: Rc<Texture>,
    pub slot_size: IVec2,
    pub tile_pixels: DVec2,
}

#[derive(Default)]
pub(in crate::render) struct CommandList {
    pub list: Vec<(Pass, Command)>,
    pub batch: Batch,
    /// Every material of the frame so far.
    pub materials: Vec<BoundMaterial>,
    pub lookups: Vec<Lookup>,
    /// Each has three corners for a triangle.
    pub meshes: Vec<Vec<Corner>>,
}

impl CommandList {
    pub(super) fn push(&mut self, pass: Pass, command: Command) {
        // Each frame starts with a clear, and most games then clear again.
        if let Command::Clear(_) = command
            && let Some((last_pass, Command::Clear(_))) = self.list.last()
            && last_pass.target.is_same(&pass.target)
            && last_pass.view.viewport == pass.view.viewport
        {
            self.list.pop();
        }
        self.list.push((pass, command));
    }

    /// Gives its index. The same material twice running is one, so that its quads share a call.
    pub fn add_material(&mut self, material: BoundMaterial) -> u32 {
        if !self
            .materials
            .last()
            .is_some_and(|last| last.is_same(&material))
        {
            self.materials.push(material);
        }
        self.materials.len() as u32 - 1
    }

    pub fn add_lookup(&mut self, lookup: Lookup) -> u32 {
        self.lookups.push(lookup);
        self.lookups.len() as u32 - 1
    }

    pub fn add_mesh(&mut self, corners: Vec<Corner>) -> u32 {
        self.meshes.push(corners);
        self.meshes.len() as u32 - 1
    }

    /// Forgets the commands once they are drawn. Scopes may still refer to the materials.
    pub fn clear_drawn(&mut self) {
        self.list.clear();
        self.batch.clear();
        self.lookups.clear();
        self.meshes.clear();
    }

    pub(super) fn restart(&mut self) {
        self.clear_drawn();
        self.materials.clear();
    }
}
