//! What drawing calls are relative to, and the `with_` calls that change it for a while.

use super::programs::ProgramKind;
use super::{Frame, Material};
use crate::base::{DVec2, Error, Handle, Rect, Texture2D};
use crate::camera::{Camera2D, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    /// The only target whose first row is at the bottom.
    Window,
    Offscreen,
    Texture(Handle<Texture2D>),
}

/// What the drawing calls are relative to. Each `with_` call changes it for a while.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub target: Target,
    /// Of the target, in its own pixels.
    pub size: DVec2,
    /// What `with_screen` draws through.
    pub screen: View,
    pub view: View,
    /// The part of the target that `with_scissor` has left, whatever the camera.
    scissor: Option<Rect>,
    pub material: u32,
    pub layer: i32,
}

impl Scope {
    /// All of a target in its own pixels, with the plain material, on layer 0.
    pub fn new(target: Target, size: DVec2, screen: View) -> Self {
        Self {
            target,
            size,
            screen,
            view: View::plain(size, 1.0),
            scissor: None,
            material: 0,
            layer: 0,
        }
    }

    /// The target's size as GL takes it.
    pub fn gl_size(&self) -> [i32; 2] {
        [self.size.x as i32, self.size.y as i32]
    }
}

impl Frame<'_> {
    /// Draws through another camera.
    pub fn with_camera<T>(&mut self, camera: &Camera2D, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.with_view(camera.view(self.alpha()), draw)
    }

    /// Draws from the top-left corner of the view, wherever the camera is: for a HUD. A unit is
    /// `scale` window pixels, enlarged by the camera's [`Scaling`](crate::Scaling) but not by its
    /// zoom.
    pub fn with_screen<T>(&mut self, scale: f64, draw: impl FnOnce(&mut Self) -> T) -> T {
        let mut view = self.scope.screen;
        view.scale *= scale;
        self.with_view(view, draw)
    }

    /// Draws over all of the window, in its own pixels, whatever the scaling.
    pub(crate) fn with_window(&mut self, camera: &Camera2D, draw: impl FnOnce(&mut Self)) {
        self.with_view(camera.window_view(), draw);
    }

    /// Draws only inside `area`, with any camera. It is what [`visible`](Self::visible) gives
    /// meanwhile, so parallax is reckoned from its middle.
    pub fn with_scissor<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let view = self.scope.view;
        let min = view.to_framebuffer(area.position).map(f64::round);
        let max = view.to_framebuffer(area.max()).map(f64::round);
        let inside = Rect::from_corners(min, max).intersection(view.viewport);
        let mut scope = self.scope;
        scope.scissor = Some(inside.unwrap_or_default());
        self.with_flushed_scope(scope, draw)
    }

    /// Draws into a [`Texture2D::target`], in its pixels. With any other texture `draw` is not
    /// called, and the renderer reports an error.
    pub fn with_target(&mut self, target: Handle<Texture2D>, draw: impl FnOnce(&mut Self)) {
        let size = self.renderer.textures.region(self.resources, target).size;
        if self.renderer.textures.target(target).is_none() {
            let error = Error::new("this texture is not a render target");
            let name = self.resources.name_of(target);
            self.renderer.misuse.push(error.in_file(name));
            return;
        }
        let mut scope = Scope::new(Target::Texture(target), size, View::plain(size, 1.0));
        scope.material = self.scope.material;
        scope.layer = self.scope.layer;
        self.with_flushed_scope(scope, draw);
    }

    /// Draws with a material. While its shader has never compiled, things are drawn without it.
    pub fn with_material<T>(
        &mut self,
        material: &Material,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut scope = self.scope;
        scope.material = self.register(material, ProgramKind::Sprite);
        self.with_scope(scope, draw)
    }

    /// Draws maps, shapes and text on `layer` rather than 0. A sprite's own layer is added to it.
    pub fn with_layer<T>(&mut self, layer: i32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let mut scope = self.scope;
        scope.layer = layer;
        self.with_scope(scope, draw)
    }

    fn with_view<T>(&mut self, view: View, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.with_flushed_scope(Scope { view, ..self.scope }, draw)
    }

    /// For a change of view, scissor or target. A batch is drawn with only one of each, so it is
    /// flushed before and after.
    fn with_flushed_scope<T>(&mut self, mut scope: Scope, draw: impl FnOnce(&mut Self) -> T) -> T {
        if let Some(scissor) = scope.scissor {
            let inside = scope.view.viewport.intersection(scissor);
            scope.view.viewport = inside.unwrap_or_default();
        }
        self.flush();
        self.with_scope(scope, |frame| {
            let result = draw(frame);
            frame.flush();
            result
        })
    }

    fn with_scope<T>(&mut self, scope: Scope, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope;
        self.scope = scope;
        let result = draw(self);
        self.scope = outer;
        result
    }
}
