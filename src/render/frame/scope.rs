//! The `with_` calls, which change for a while what drawing is relative to.

use std::mem;

use super::Frame;
use crate::base::{Error, Handle, Rect, Texture2D};
use crate::camera::{Camera2D, View};
use crate::map::LayerBlend;
use crate::render::canvas::{BoundMaterial, Scope, Target};
use crate::render::device::{BLEND_FILE, Hook};
use crate::render::{Material, Uniform};

impl Frame<'_> {
    /// Draws through another camera. If that has a [viewport](Camera2D::set_viewport), all drawing
    /// keeps within it, and [`with_screen`](Self::with_screen) starts at its corner.
    pub fn with_camera<T>(&mut self, camera: &Camera2D, draw: impl FnOnce(&mut Self) -> T) -> T {
        let mut scope = self.canvas.scope.clone();
        let mut camera = camera.clone();
        let is_render_target = scope.target.handle.is_some();
        if !is_render_target {
            camera.fit_to_window_of(self.camera);
        }
        scope.view = camera.drawn_view(self.alpha());
        if camera.has_viewport() {
            scope.screen = camera.screen_view();
        }
        self.with_own_batch(scope, draw)
    }

    /// Calls `draw` with the index of each of the context's `cameras`, drawing through that one. If
    /// there are none, it calls it once with 0.
    pub fn with_each_camera(&mut self, mut draw: impl FnMut(&mut Self, usize)) {
        if self.cameras.is_empty() {
            draw(self, 0);
        }
        for (index, camera) in self.cameras.iter().enumerate() {
            self.with_camera(camera, |frame| draw(frame, index));
        }
    }

    /// Draws lines, rectangles, circles and polygons with anti-aliased edges.
    pub fn with_smooth_edges<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.with_edges(true, draw)
    }

    pub(super) fn with_edges<T>(
        &mut self,
        are_smooth: bool,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut scope = self.canvas.scope.clone();
        scope.has_smooth_edges = are_smooth;
        self.with_scope(scope, draw)
    }

    /// Draws from the top-left corner of the view, wherever the camera is: for a HUD. A unit is
    /// `scale` window pixels, enlarged by the camera's [`Scaling`](crate::Scaling) but not by its
    /// zoom.
    pub fn with_screen<T>(&mut self, scale: f64, draw: impl FnOnce(&mut Self) -> T) -> T {
        let mut view = self.canvas.scope.screen;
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
        let view = self.canvas.scope.view;
        let min = view.to_framebuffer(area.position).map(f64::round);
        let max = view.to_framebuffer(area.max()).map(f64::round);
        let inside = Rect::from_corners(min, max).intersection(view.viewport);
        let mut scope = self.canvas.scope.clone();
        scope.scissor = Some(inside.unwrap_or_default());
        self.with_own_batch(scope, draw)
    }

    /// Draws into a [`Texture2D::target`], in its pixels. With any other texture `draw` is not
    /// called, and the renderer reports an error.
    pub fn with_target(&mut self, target: Handle<Texture2D>, draw: impl FnOnce(&mut Self)) {
        if let Some(scope) = self.scope_of_target(target) {
            self.with_own_batch(scope, draw);
            self.painters.textures.note_drawing_into(target);
        }
    }

    /// Draws with a material. While its shader has never compiled, things are drawn without it.
    pub fn with_material<T>(
        &mut self,
        material: &Material,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let material = self.bind_material(material, Hook::Material);
        let scope = self
            .canvas
            .with_material(self.canvas.scope.clone(), material);
        self.with_scope(scope, draw)
    }

    /// Draws maps, shapes and text on `layer` rather than 0. A sprite's own layer is added to it.
    pub fn with_layer<T>(&mut self, layer: i32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let mut scope = self.canvas.scope.clone();
        scope.order.layer = layer;
        self.with_scope(scope, draw)
    }

    /// Sorts shapes, text and sprites by `y`, as [`Sprite::y_sort`](crate::Sprite::y_sort) does one
    /// sprite. With `f64::INFINITY` they go over all else that is sorted on their layer.
    pub fn with_y_sort<T>(&mut self, y: f64, draw: impl FnOnce(&mut Self) -> T) -> T {
        let mut scope = self.canvas.scope.clone();
        scope.order = scope.order.at_y(y);
        self.with_scope(scope, draw)
    }

    /// Blends what is drawn with a copy of all that came before.
    pub(super) fn with_blend(&mut self, blend: LayerBlend, draw: impl FnOnce(&mut Self)) {
        if blend == LayerBlend::Normal {
            return draw(self);
        }
        let Some(shader) = self.resources.find(BLEND_FILE) else {
            return draw(self);
        };
        let backdrop = match self.painters.effects.copy_scene(self.canvas) {
            Ok(backdrop) => backdrop,
            Err(error) => return self.canvas.report(error),
        };
        let mut material = Material::new().shader(shader);
        material.set_uniform("u_mode", blend as i32);
        let mut bound = self.bind_material(&material, Hook::Material);
        bound.add_texture("u_backdrop", backdrop);
        let scope = self.canvas.with_material(self.canvas.scope.clone(), bound);
        self.with_own_batch(scope, draw);
    }

    /// Readies the material's shader and textures.
    pub(super) fn bind_material(&mut self, material: &Material, hook: Hook) -> BoundMaterial {
        let mut textures = Vec::new();
        for (index, (_, uniform)) in material.uniforms().iter().enumerate() {
            if let Uniform::Texture(handle, _) = *uniform
                && let Some(texture) = self.painters.textures.standalone(self.resources, handle)
            {
                textures.push((index, texture));
            }
        }
        let works = |&shader: &Handle<_>| self.device.prepare_hook(self.resources, shader, hook);
        BoundMaterial {
            settings: material.clone(),
            working_shader: material.shader.filter(works),
            textures,
        }
    }

    /// The scope for drawing into a render target. Any other texture is reported.
    pub(super) fn scope_of_target(&mut self, handle: Handle<Texture2D>) -> Option<Scope> {
        let Some(framebuffer) = self.painters.textures.framebuffer(self.resources, handle) else {
            let error = Error::new("this texture is not a render target");
            self.canvas
                .report(error.in_file(self.resources.name_of(handle)));
            return None;
        };
        let target = Target::offscreen(framebuffer, Some(handle));
        let view = View::plain(target.size, 1.0);
        Some(Scope {
            target,
            screen: view,
            view,
            scissor: None,
            ..self.canvas.scope
        })
    }

    pub(super) fn with_view<T>(&mut self, view: View, draw: impl FnOnce(&mut Self) -> T) -> T {
        let mut scope = self.canvas.scope.clone();
        scope.view = view;
        self.with_own_batch(scope, draw)
    }

    /// For a change of view, scissor or target. A batch is drawn with only one of each.
    pub(super) fn with_own_batch<T>(
        &mut self,
        mut scope: Scope,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if let Some(scissor) = scope.scissor {
            let inside = scope.view.viewport.intersection(scissor);
            scope.view.viewport = inside.unwrap_or_default();
        }
        self.canvas.end_batch();
        self.with_scope(scope, |frame| {
            let result = draw(frame);
            frame.canvas.end_batch();
            result
        })
    }

    fn with_scope<T>(&mut self, scope: Scope, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.canvas.scope, scope);
        let result = draw(self);
        self.canvas.scope = outer;
        result
    }
}
