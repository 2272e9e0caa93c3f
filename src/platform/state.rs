//! The GL state that is not an object's. What is bound is remembered, so that nothing is set twice.

use std::cell::Cell;

use glow::HasContext;

use super::gl::created;
use super::{Framebuffer, Gl};

/// How many texture units GL 3.3 and WebGL 2 promise.
pub(crate) const TEXTURE_UNITS: u32 = 16;

const UNUSED_CAPABILITIES: [u32; 6] = [
    glow::DEPTH_TEST,
    glow::STENCIL_TEST,
    glow::CULL_FACE,
    glow::DITHER,
    glow::RASTERIZER_DISCARD,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
];

/// OpenGL ES has none of these.
const UNUSED_DESKTOP_CAPABILITIES: [u32; 4] = [
    glow::COLOR_LOGIC_OP,
    glow::FRAMEBUFFER_SRGB,
    glow::PRIMITIVE_RESTART,
    glow::POLYGON_SMOOTH,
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

#[derive(Clone, Copy, PartialEq, Eq)]
struct BoundTarget {
    framebuffer: Option<glow::Framebuffer>,
    size: [i32; 2],
    margin: i32,
    clip: PixelRect,
}

/// What GL has been told last.
#[derive(Default)]
pub(super) struct Bound {
    program: Cell<Option<glow::Program>>,
    vertex_array: Cell<Option<glow::VertexArray>>,
    active_unit: Cell<u32>,
    textures: [Cell<Option<glow::Texture>>; TEXTURE_UNITS as usize],
    /// `None` while it is not known, as is the next.
    target: Cell<Option<BoundTarget>>,
    blending: Cell<Option<Blending>>,
    /// What a program's own GL calls find bound, since GL draws nothing without one.
    guest_vertex_array: Cell<Option<glow::VertexArray>>,
}

impl Gl {
    /// Lets `guest` call GL. Of the engine's objects only the target is bound meanwhile, so the
    /// others come to no harm.
    pub fn lend<T>(&self, guest: impl FnOnce(&glow::Context) -> T) -> T {
        self.set_error_aside();
        self.unbind_objects();
        self.bind_vertex_array(Some(self.guest_vertex_array()));
        let result = guest(self.api());
        // The guest's mistakes are not the engine's to report.
        self.flagged_error();
        self.reset_state();
        result
    }

    fn guest_vertex_array(&self) -> glow::VertexArray {
        if let Some(array) = self.bound.guest_vertex_array.get() {
            return array;
        }
        // SAFETY: it takes no arguments.
        let made = unsafe { self.api().create_vertex_array() };
        let array = created(made);
        self.bound.guest_vertex_array.set(Some(array));
        array
    }

    /// Puts back the state that the wrappers rely on, whatever has been done to it.
    pub(super) fn reset_state(&self) {
        self.unbind_objects();
        self.forget_target();
        self.bound.blending.set(None);
        let api = self.api();
        // SAFETY: only constants and no pointers are passed.
        unsafe {
            for capability in UNUSED_CAPABILITIES {
                api.disable(capability);
            }
            if !self.is_embedded() {
                for capability in UNUSED_DESKTOP_CAPABILITIES {
                    api.disable(capability);
                }
                api.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
            }
            api.color_mask(true, true, true, true);
            api.blend_equation(glow::FUNC_ADD);
            // With any other layout, uploads and read-backs would run past their slices.
            api.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
            api.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            for setting in ROW_PADDING_SETTINGS {
                api.pixel_store_i32(setting, 0);
            }
        }
    }

    /// Unbinds all but the target, without trusting what is remembered.
    fn unbind_objects(&self) {
        let api = self.api();
        // SAFETY: only constants and no pointers are passed.
        unsafe {
            api.use_program(None);
            api.bind_vertex_array(None);
            api.bind_buffer(glow::ARRAY_BUFFER, None);
            api.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            api.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            // The first unit comes last, and so is left active.
            for unit in (0..TEXTURE_UNITS).rev() {
                api.active_texture(glow::TEXTURE0 + unit);
                api.bind_texture(glow::TEXTURE_2D, None);
                api.bind_sampler(unit, None);
                self.bound.textures[unit as usize].set(None);
            }
        }
        self.bound.program.set(None);
        self.bound.vertex_array.set(None);
        self.bound.active_unit.set(0);
    }

    pub(super) fn bind_program(&self, program: Option<glow::Program>) {
        if self.bound.program.replace(program) != program {
            // SAFETY: no pointers are passed.
            unsafe { self.api().use_program(program) };
        }
    }

    pub(super) fn bind_vertex_array(&self, array: Option<glow::VertexArray>) {
        if self.bound.vertex_array.replace(array) != array {
            // SAFETY: no pointers are passed.
            unsafe { self.api().bind_vertex_array(array) };
        }
    }

    /// Makes `unit` the active one, with `texture` bound to it.
    pub(super) fn bind_texture(&self, unit: u32, texture: glow::Texture) {
        if self.bound.active_unit.replace(unit) != unit {
            // SAFETY: no pointers are passed.
            unsafe { self.api().active_texture(glow::TEXTURE0 + unit) };
        }
        if self.bound.textures[unit as usize].replace(Some(texture)) != Some(texture) {
            // SAFETY: no pointers are passed.
            unsafe { self.api().bind_texture(glow::TEXTURE_2D, Some(texture)) };
        }
    }

    /// GL unbinds what is deleted, and may give its name to the next object.
    pub(super) fn forget_texture(&self, texture: glow::Texture) {
        for bound in &self.bound.textures {
            if bound.get() == Some(texture) {
                bound.set(None);
            }
        }
    }

    pub(super) fn forget_target(&self) {
        self.bound.target.set(None);
    }

    /// How far the viewport may usefully reach past a target of this size.
    pub fn viewport_margin(&self, [width, height]: [i32; 2]) -> i32 {
        let room = self.max_texture_size() as i32 - width.max(height);
        self.shortcuts().viewport_margin.min(room / 2)
    }

    /// Draws into `framebuffer`, or the window, of `size`, and only within `clip`. Clip space covers
    /// it and `margin` pixels more all round.
    pub fn set_target(
        &self,
        framebuffer: Option<&Framebuffer>,
        size: [i32; 2],
        margin: i32,
        clip: PixelRect,
    ) {
        let target = BoundTarget {
            framebuffer: framebuffer.map(|framebuffer| framebuffer.raw),
            size,
            margin,
            clip,
        };
        if self.bound.target.replace(Some(target)) == Some(target) {
            return;
        }
        let api = self.api();
        let whole = PixelRect::from_size(size);
        // SAFETY: the framebuffer is alive, and no pointers are passed.
        unsafe {
            api.bind_framebuffer(glow::FRAMEBUFFER, target.framebuffer);
            api.viewport(
                -margin,
                -margin,
                whole.width + 2 * margin,
                whole.height + 2 * margin,
            );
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
        if self.bound.blending.replace(Some(blending)) == Some(blending) {
            return;
        }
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

    /// Has the driver start on what has been submitted.
    pub(super) fn flush(&self) {
        // SAFETY: it takes no arguments.
        unsafe { self.api().flush() };
    }

    /// Waits until everything submitted has been drawn.
    pub fn finish(&self) {
        // SAFETY: it takes no arguments.
        unsafe { self.api().finish() };
    }
}
