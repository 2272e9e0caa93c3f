//! The GL state that is not an object's: the current target, blending, and what is assumed of the
//! rest.

use glow::HasContext;

use super::{Framebuffer, Gl};

/// How many texture units GL 3.3 promises.
pub(crate) const TEXTURE_UNITS: u32 = 16;

const UNUSED_CAPABILITIES: [u32; 8] = [
    glow::DEPTH_TEST,
    glow::STENCIL_TEST,
    glow::CULL_FACE,
    glow::DITHER,
    glow::COLOR_LOGIC_OP,
    glow::FRAMEBUFFER_SRGB,
    glow::PRIMITIVE_RESTART,
    glow::RASTERIZER_DISCARD,
];

/// Rows of pixels are tightly packed while all of these are 0.
const ROW_PADDING_SETTINGS: [u32; 6] = [
    glow::PACK_ROW_LENGTH,
    glow::PACK_SKIP_ROWS,
    glow::PACK_SKIP_PIXELS,
    glow::UNPACK_ROW_LENGTH,
    glow::UNPACK_SKIP_ROWS,
    glow::UNPACK_SKIP_PIXELS,
];

/// A part of a framebuffer or a texture, in pixels as GL counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PixelRect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl PixelRect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn from_size([width, height]: [i32; 2]) -> Self {
        Self::new(0, 0, width, height)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blending {
    Replace,
    Over,
    Add,
    Multiply,
}

impl Gl {
    /// Puts back the state that the wrappers rely on and never set themselves.
    pub fn reset_state(&self) {
        let api = self.api();
        // SAFETY: only constants and no pointers are passed.
        unsafe {
            for capability in UNUSED_CAPABILITIES {
                api.disable(capability);
            }
            for unit in 0..TEXTURE_UNITS {
                api.bind_sampler(unit, None);
            }
            api.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
            api.color_mask(true, true, true, true);
            api.blend_equation(glow::FUNC_ADD);
            // With any other layout, uploads and read-backs would run past their slices.
            api.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            api.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            api.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
            api.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            for setting in ROW_PADDING_SETTINGS {
                api.pixel_store_i32(setting, 0);
            }
        }
    }

    /// Draws into `framebuffer`, or the window, of `size`, and only within `clip`.
    pub fn set_target(&self, framebuffer: Option<&Framebuffer>, size: [i32; 2], clip: PixelRect) {
        let api = self.api();
        let raw = framebuffer.map(|framebuffer| framebuffer.raw);
        let whole = PixelRect::from_size(size);
        // SAFETY: the framebuffer is alive, and no pointers are passed.
        unsafe {
            api.bind_framebuffer(glow::FRAMEBUFFER, raw);
            api.viewport(0, 0, whole.width, whole.height);
            api.scissor(clip.x, clip.y, clip.width, clip.height);
            if clip == whole {
                api.disable(glow::SCISSOR_TEST);
            } else {
                api.enable(glow::SCISSOR_TEST);
            }
        }
    }

    pub fn clear(&self, premultiplied: [u8; 4]) {
        let api = self.api();
        let [red, green, blue, alpha] = premultiplied.map(|value| f32::from(value) / 255.0);
        // SAFETY: no pointers are passed.
        unsafe {
            api.clear_color(red, green, blue, alpha);
            api.clear(glow::COLOR_BUFFER_BIT);
        }
    }

    pub fn set_blending(&self, blending: Blending) {
        let api = self.api();
        // SAFETY: only constants are passed.
        unsafe {
            match blending {
                Blending::Replace => {
                    api.disable(glow::BLEND);
                    return;
                }
                Blending::Over => api.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA),
                Blending::Add => api.blend_func(glow::ONE, glow::ONE),
                Blending::Multiply => api.blend_func_separate(
                    glow::DST_COLOR,
                    glow::ONE_MINUS_SRC_ALPHA,
                    glow::ZERO,
                    glow::ONE,
                ),
            }
            api.enable(glow::BLEND);
        }
    }

    /// The premultiplied pixels of `area` of the current target, in GL's row order.
    pub fn read_pixels(&self, area: PixelRect) -> Vec<u8> {
        let pixel_count = area.width.max(0) as usize * area.height.max(0) as usize;
        let mut bytes = vec![0; pixel_count * 4];
        // SAFETY: the buffer holds four bytes for each pixel, and rows are tightly packed.
        unsafe {
            self.api().read_pixels(
                area.x,
                area.y,
                area.width,
                area.height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                glow::PixelPackData::Slice(Some(&mut bytes)),
            );
        }
        bytes
    }

    /// Waits until everything submitted has been drawn.
    pub fn finish(&self) {
        // SAFETY: it takes no arguments.
        unsafe { self.api().finish() };
    }
}
