//! Textures, and framebuffers that draw into them.

use std::cell::Cell;
use std::rc::Rc;

use glow::HasContext;

use super::gl::created;
use super::{Gl, PixelRect};
use crate::base::{Error, Result};

/// In both formats.
pub(crate) const BYTES_A_TEXEL: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Premultiplied colour.
    Rgba,
    /// Two whole numbers of 16 bits.
    NumberPair,
}

impl Format {
    /// GL's names for the channels and the type of the texels that are uploaded.
    fn upload_layout(self) -> (u32, u32) {
        match self {
            Self::Rgba => (glow::RGBA, glow::UNSIGNED_BYTE),
            Self::NumberPair => (glow::RG_INTEGER, glow::UNSIGNED_SHORT),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sampling {
    pub is_linear: bool,
    pub repeats: bool,
}

pub(crate) struct Texture {
    gl: Rc<Gl>,
    raw: Cell<glow::Texture>,
    size: Cell<[i32; 2]>,
    format: Format,
    sampling: Cell<Option<Sampling>>,
}

impl Texture {
    /// A texture whose texels are yet to be set. `size` must be within GL's limit.
    pub fn new(gl: &Rc<Gl>, size: [i32; 2], format: Format) -> Result<Rc<Self>> {
        // SAFETY: it takes no arguments.
        let made = unsafe { gl.api().create_texture() };
        let texture = Self {
            gl: gl.clone(),
            raw: Cell::new(created(made)),
            size: Cell::new(size),
            format,
            sampling: Cell::new(None),
        };
        if !gl.has_memory_for(|| texture.allocate()) {
            let [width, height] = size;
            return Err(Error::new(format!(
                "the GPU is out of memory: it has no room for {width}x{height} pixels"
            )));
        }
        Ok(Rc::new(texture))
    }

    fn allocate(&self) {
        let (channels, gl_type) = self.format.upload_layout();
        let (internal, channels) = match self.format {
            // The driver takes this pair as a wish for the screen's byte order.
            Format::Rgba if self.gl.shortcuts().screen_byte_order => (glow::RGBA, glow::BGRA),
            Format::Rgba => (glow::RGBA8, channels),
            Format::NumberPair => (glow::RG16UI, channels),
        };
        let [width, height] = self.size();
        let no_texels = glow::PixelUnpackData::Slice(None);
        self.bind_for_writing();
        // SAFETY: no texels are passed.
        unsafe {
            self.gl.api().tex_image_2d(
                glow::TEXTURE_2D,
                0,
                internal as i32,
                width,
                height,
                0,
                channels,
                gl_type,
                no_texels,
            );
        }
    }

    pub fn size(&self) -> [i32; 2] {
        self.size.get()
    }

    pub fn bytes(&self) -> usize {
        let [width, height] = self.size();
        width as usize * height as usize * BYTES_A_TEXEL
    }

    /// Makes it larger. Its texels stay where they are, so what refers to them stays right.
    pub fn grow(self: &Rc<Self>, size: [i32; 2]) -> Result<()> {
        let larger = Self::new(&self.gl, size, self.format)?;
        let _source = Framebuffer::around(self.clone());
        larger.copy_from_target(self.size());
        self.raw.swap(&larger.raw);
        self.size.swap(&larger.size);
        self.sampling.swap(&larger.sampling);
        Ok(())
    }

    pub fn upload(&self, area: PixelRect, bytes: &[u8]) {
        let texel_count = area.width as usize * area.height as usize;
        assert_eq!(bytes.len(), texel_count * BYTES_A_TEXEL);
        self.bind_for_writing();
        let (channels, gl_type) = self.format.upload_layout();
        let texels = glow::PixelUnpackData::Slice(Some(bytes));
        // SAFETY: the slice's length was just checked, and rows are tightly packed.
        unsafe {
            self.gl.api().tex_sub_image_2d(
                glow::TEXTURE_2D,
                0,
                area.x,
                area.y,
                area.width,
                area.height,
                channels,
                gl_type,
                texels,
            );
        }
    }

    /// Copies in the current target, which has this size.
    pub fn copy_from_target(&self, [width, height]: [i32; 2]) {
        self.bind_for_writing();
        let api = self.gl.api();
        // SAFETY: no pointers are passed.
        unsafe { api.copy_tex_sub_image_2d(glow::TEXTURE_2D, 0, 0, 0, 0, 0, width, height) };
    }

    pub fn bind(&self, unit: u32, sampling: Sampling) {
        self.gl.bind_texture(unit, self.raw.get());
        if self.sampling.replace(Some(sampling)) != Some(sampling) {
            set_sampling(self.gl.api(), sampling);
        }
    }

    /// Binds the texture and leaves its sampling as it is.
    fn bind_for_writing(&self) {
        let sampling = self.sampling.get().unwrap_or_default();
        self.bind(0, sampling);
    }
}

/// Sets how the bound texture is sampled.
fn set_sampling(api: &glow::Context, sampling: Sampling) {
    let filter = if sampling.is_linear {
        glow::LINEAR
    } else {
        glow::NEAREST
    };
    let wrap = if sampling.repeats {
        glow::REPEAT
    } else {
        glow::CLAMP_TO_EDGE
    };
    // SAFETY: only constants and no pointers are passed.
    unsafe {
        api.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, filter as i32);
        api.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAG_FILTER, filter as i32);
        api.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_WRAP_S, wrap as i32);
        api.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_WRAP_T, wrap as i32);
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        let raw = self.raw.get();
        self.gl.forget_texture(raw);
        // SAFETY: this is the name's only owner.
        unsafe { self.gl.api().delete_texture(raw) };
    }
}

/// A texture that can be drawn into.
pub(crate) struct Framebuffer {
    pub(super) raw: glow::Framebuffer,
    pub texture: Rc<Texture>,
}

impl Framebuffer {
    /// A transparent framebuffer.
    pub fn new(gl: &Rc<Gl>, size: [i32; 2]) -> Result<Rc<Self>> {
        let framebuffer = Self::around(Texture::new(gl, size, Format::Rgba)?);
        gl.clear([0; 4]);
        Ok(Rc::new(framebuffer))
    }

    /// It becomes the current target.
    fn around(texture: Rc<Texture>) -> Self {
        let gl = texture.gl.clone();
        let size = texture.size();
        // SAFETY: it takes no arguments.
        let made = unsafe { gl.api().create_framebuffer() };
        let raw = created(made);
        let framebuffer = Self { raw, texture };
        gl.set_target(Some(&framebuffer), size, 0, PixelRect::from_size(size));
        // SAFETY: the texture is alive for as long as the framebuffer.
        unsafe {
            gl.api().framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                Some(framebuffer.texture.raw.get()),
                0,
            );
        }
        framebuffer
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        let gl = &self.texture.gl;
        gl.forget_target();
        // SAFETY: this is the name's only owner.
        unsafe { gl.api().delete_framebuffer(self.raw) };
    }
}
