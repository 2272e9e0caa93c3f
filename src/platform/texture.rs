//! Textures, and framebuffers that draw into them.

use std::cell::Cell;
use std::rc::Rc;

use glow::HasContext;

use super::{Gl, PixelRect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Premultiplied colour.
    Rgba,
    /// Two whole numbers from 0 to 255.
    BytePair,
}

impl Format {
    /// GL's name for the pixels that are uploaded.
    fn upload_format(self) -> u32 {
        match self {
            Self::Rgba => glow::RGBA,
            Self::BytePair => glow::RG_INTEGER,
        }
    }

    fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::BytePair => 2,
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
    raw: glow::Texture,
    size: [i32; 2],
    format: Format,
    sampling: Cell<Option<Sampling>>,
}

impl Texture {
    /// A texture whose pixels are yet to be set. `size` must be within GL's limit.
    pub fn new(gl: &Rc<Gl>, size: [i32; 2], format: Format) -> Self {
        // SAFETY: it takes no arguments.
        let created = unsafe { gl.api().create_texture() };
        let texture = Self {
            gl: gl.clone(),
            raw: gl.track(created, |raw| raw.0),
            size,
            format,
            sampling: Cell::new(None),
        };
        texture.bind(0, Sampling::default());
        let (internal, transfer) = match format {
            // Drivers take this as a wish for the screen's own byte order, which their fastest
            // paths need.
            Format::Rgba => (glow::RGBA, glow::BGRA),
            Format::BytePair => (glow::RG8UI, glow::RG_INTEGER),
        };
        let no_pixels = glow::PixelUnpackData::Slice(None);
        // SAFETY: no pixels are passed.
        unsafe {
            gl.api().tex_image_2d(
                glow::TEXTURE_2D,
                0,
                internal as i32,
                size[0],
                size[1],
                0,
                transfer,
                glow::UNSIGNED_BYTE,
                no_pixels,
            );
        }
        texture
    }

    pub fn size(&self) -> [i32; 2] {
        self.size
    }

    pub fn upload(&self, area: PixelRect, bytes: &[u8]) {
        let pixel_count = area.width as usize * area.height as usize;
        assert_eq!(bytes.len(), pixel_count * self.format.bytes_per_pixel());
        self.bind_for_writing();
        let pixels = glow::PixelUnpackData::Slice(Some(bytes));
        // SAFETY: the slice's length was just checked, and rows are tightly packed.
        unsafe {
            self.gl.api().tex_sub_image_2d(
                glow::TEXTURE_2D,
                0,
                area.x,
                area.y,
                area.width,
                area.height,
                self.format.upload_format(),
                glow::UNSIGNED_BYTE,
                pixels,
            );
        }
    }

    /// Copies in the current target, which has this texture's size.
    pub fn copy_from_target(&self) {
        self.bind_for_writing();
        let api = self.gl.api();
        let [width, height] = self.size;
        // SAFETY: no pointers are passed.
        unsafe { api.copy_tex_sub_image_2d(glow::TEXTURE_2D, 0, 0, 0, 0, 0, width, height) };
    }

    pub fn bind(&self, unit: u32, sampling: Sampling) {
        let api = self.gl.api();
        // SAFETY: the texture is alive, and no pointers are passed.
        unsafe {
            api.active_texture(glow::TEXTURE0 + unit);
            api.bind_texture(glow::TEXTURE_2D, Some(self.raw));
        }
        if self.sampling.get() != Some(sampling) {
            self.sampling.set(Some(sampling));
            set_sampling(api, sampling);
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
        // SAFETY: this is the name's only owner.
        unsafe { self.gl.api().delete_texture(self.raw) };
    }
}

/// A texture that can be drawn into.
pub(crate) struct Framebuffer {
    pub(super) raw: glow::Framebuffer,
    pub texture: Texture,
}

impl Framebuffer {
    /// A transparent framebuffer. It becomes the current target.
    pub fn new(gl: &Rc<Gl>, size: [i32; 2]) -> Self {
        let texture = Texture::new(gl, size, Format::Rgba);
        // SAFETY: it takes no arguments.
        let created = unsafe { gl.api().create_framebuffer() };
        let raw = gl.track(created, |raw| raw.0);
        let framebuffer = Self { raw, texture };
        gl.set_target(Some(&framebuffer), size, PixelRect::from_size(size));
        // SAFETY: the texture is alive for as long as the framebuffer.
        unsafe {
            gl.api().framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                Some(framebuffer.texture.raw),
                0,
            );
        }
        gl.clear([0; 4]);
        framebuffer
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        // SAFETY: this is the name's only owner.
        unsafe { self.texture.gl.api().delete_framebuffer(self.raw) };
    }
}
