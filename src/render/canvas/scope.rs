//! What drawing calls are relative to.

use std::rc::Rc;

use nalgebra_glm as glm;

use super::Order;
use crate::base::{DVec2, Handle, IVec2, Rect, Texture2D};
use crate::camera::View;
use crate::platform::{Framebuffer, PixelRect, Texture};

/// What is drawn into.
#[derive(Clone)]
pub(in crate::render) struct Target {
    /// `None` for the window, which is the only target whose first row is at the bottom.
    pub framebuffer: Option<Rc<Framebuffer>>,
    /// The asset that it is, if it is one.
    pub handle: Option<Handle<Texture2D>>,
    /// In its own pixels.
    pub size: DVec2,
}

impl Target {
    pub fn window(size: DVec2) -> Self {
        Self {
            framebuffer: None,
            handle: None,
            size,
        }
    }

    pub fn offscreen(framebuffer: Rc<Framebuffer>, handle: Option<Handle<Texture2D>>) -> Self {
        Self {
            size: IVec2::from(framebuffer.texture.size()).cast(),
            framebuffer: Some(framebuffer),
            handle,
        }
    }

    pub fn is_window(&self) -> bool {
        self.framebuffer.is_none()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.framebuffer.as_ref().map(Rc::as_ptr) == other.framebuffer.as_ref().map(Rc::as_ptr)
    }

    /// Whether drawing into it changes `texture`.
    pub fn writes(&self, texture: &Rc<Texture>) -> bool {
        let framebuffer = self.framebuffer.as_ref();
        framebuffer.is_some_and(|framebuffer| Rc::ptr_eq(&framebuffer.texture, texture))
    }

    /// Its size as GL takes it.
    pub fn gl_size(&self) -> [i32; 2] {
        [self.size.x as i32, self.size.y as i32]
    }

    /// An area of it, with its rows counted as GL counts them.
    pub fn gl_rect(&self, area: Rect) -> PixelRect {
        let y = if self.is_window() {
            self.size.y - area.bottom()
        } else {
            area.top()
        };
        PixelRect {
            x: area.left() as i32,
            y: y as i32,
            width: area.size.x as i32,
            height: area.size.y as i32,
        }
    }

    /// From its pixels, counted from the top left, to a clip space that reaches `margin` past it.
    pub fn projection(&self, margin: i32) -> glm::DMat4 {
        let area = Rect::from_size(self.size).grown(margin.into());
        if self.is_window() {
            glm::ortho(
                area.left(),
                area.right(),
                area.bottom(),
                area.top(),
                -1.0,
                1.0,
            )
        } else {
            glm::ortho(
                area.left(),
                area.right(),
                area.top(),
                area.bottom(),
                -1.0,
                1.0,
            )
        }
    }
}

/// Each of a frame's `with_` calls changes it for a while.
#[derive(Clone)]
pub(in crate::render) struct Scope {
    pub target: Target,
    /// What `with_screen` draws through.
    pub screen: View,
    pub view: View,
    /// The part of the target that `with_scissor` has left, whatever the camera.
    pub scissor: Option<Rect>,
    /// An index into the frame's materials.
    pub material: u32,
    /// The shaders leave colours as they are, so that transparent pixels may be skipped and opaque
    /// ones drawn without blending.
    pub is_plain: bool,
    pub order: Order,
    pub has_smooth_edges: bool,
}

impl Scope {
    /// All of a target in its own pixels, with the frame's first material, on layer 0.
    pub fn new(target: Target, screen: View) -> Self {
        Self {
            view: View::plain(target.size, 1.0),
            target,
            screen,
            scissor: None,
            material: 0,
            is_plain: false,
            order: Order::UNSORTED,
            has_smooth_edges: false,
        }
    }
}
