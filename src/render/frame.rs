//! A frame: its clock, its view, its materials, and the way out to plain GL.

use nalgebra_glm as glm;

use super::programs::ProgramKind;
use super::scope::{Scope, Target};
use super::{Blend, FrameSetup, FrameStats, Material, SpriteRenderer, Uniform};
use crate::base::{Color, DVec2, Rect};
use crate::platform::Blending;
use crate::resource::ResourceManager;

/// One picture being drawn. Positions are in world pixels, seen through the game's camera.
///
/// Things appear in the order they are drawn, unless they are on different layers. Layers are
/// sorted up to each change of camera or target, each effect and each read-back.
///
/// Shapes have hard edges, with no anti-aliasing.
///
/// No drawing call fails. What has a size that is not positive, or a position that is not finite,
/// is left out. A removed or oversized texture shows as magenta checks. Faults in shaders and
/// textures show on screen in a window, and are errors in
/// [`Headless::frame`](crate::Headless::frame).
///
/// ```
/// use tilestone::{Color, Frame, GameMap, GameObj, Text, vec2};
///
/// fn render(frame: &mut Frame, map: &GameMap, hero: &GameObj) {
///     frame.clear(Color::BLACK);
///     frame.draw_map(map);
///     frame.draw_obj(hero);
///     frame.with_screen(1.0, |frame| frame.draw_text(Text::new("Score: 0", vec2(8.0, 8.0))));
/// }
/// ```
pub struct Frame<'a> {
    pub(super) renderer: &'a mut SpriteRenderer,
    pub(super) resources: &'a ResourceManager,
    pub(super) scope: Scope,
    alpha: f64,
    pub(super) time: f64,
    last_stats: FrameStats,
}

impl<'a> Frame<'a> {
    pub(super) fn begin(
        renderer: &'a mut SpriteRenderer,
        resources: &'a ResourceManager,
        target: Target,
        size: DVec2,
        setup: &FrameSetup<'_>,
        last_stats: FrameStats,
    ) -> Self {
        let mut frame = Self {
            renderer,
            resources,
            scope: Scope::new(target, size, setup.camera.screen_view()),
            alpha: setup.alpha,
            time: setup.time,
            last_stats,
        };
        frame.clear(Color::TRANSPARENT);
        frame.scope.view = setup.camera.view(setup.alpha);
        frame
    }

    /// The assets.
    pub fn resources(&self) -> &'a ResourceManager {
        self.resources
    }

    /// How far this frame is from the previous tick (0) to the latest (1).
    pub fn alpha(&self) -> f64 {
        self.alpha
    }

    /// Draws the rest of the frame at another point of the tick. While play is paused, set it to 1,
    /// or what was moving will replay its last step in each tick.
    pub fn set_alpha(&mut self, alpha: f64) {
        self.alpha = alpha;
    }

    /// Seconds since the game started. Animated tiles and `u_time` follow it.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Draws the rest of the frame as at another time.
    pub fn set_time(&mut self, time: f64) {
        self.flush();
        self.time = time;
    }

    /// What the frame before this one cost.
    pub fn last_stats(&self) -> FrameStats {
        self.last_stats
    }

    /// The area that shows, in the coordinates being drawn in.
    pub fn visible(&self) -> Rect {
        self.scope.view.visible()
    }

    /// The size of the target in its own pixels, which on a HiDPI screen is more than the window's.
    pub fn pixel_size(&self) -> DVec2 {
        self.scope.size
    }

    /// Replaces everything in view with `color`.
    pub fn clear(&mut self, color: Color) {
        self.flush();
        self.bind_target();
        self.renderer.gl.clear(color.premultiplied());
    }

    /// Waits until everything so far is drawn. Only a benchmark needs this.
    #[doc(hidden)]
    pub fn finish(&mut self) {
        self.flush();
        self.renderer.gl.finish();
    }

    /// The matrix from the coordinates being drawn in to GL's clip space, for
    /// [`with_gl`](Self::with_gl). It allows for the camera, and for a window being upside down
    /// against other targets.
    pub fn projection(&self) -> glm::DMat4 {
        let view = self.scope.view;
        let shift = glm::vec3(-view.origin.x, -view.origin.y, 0.0);
        let scale = glm::vec3(view.scale, view.scale, 1.0);
        let shifted = glm::translate(&self.pixel_projection(), &shift);
        glm::scale(&shifted, &scale)
    }

    /// Hands over the GL context, with all that came before drawn and the current target bound.
    /// Blending is set for premultiplied colours. The engine sets its state again afterwards, so
    /// you need not restore it. Place vertices with [`projection`](Self::projection). The type
    /// follows the version of `glow` that Tilestone uses.
    pub fn with_gl<T>(&mut self, draw: impl FnOnce(&glow::Context) -> T) -> T {
        self.flush();
        self.bind_target();
        self.renderer.gl.set_blending(Blending::Over);
        let result = draw(self.renderer.gl.api());
        self.renderer.gl.reset_state();
        result
    }

    /// Whether the current shaders leave colours as they are, so that transparent pixels may be
    /// skipped and opaque ones drawn without blending.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        let material = &self.renderer.materials[self.scope.material as usize];
        !self.renderer.programs.is_custom()
            && material.shader.is_none()
            && material.blend == Blend::Alpha
    }

    /// Readies the material's shader and textures, and gives its index among the frame's materials.
    pub(super) fn register(&mut self, material: &Material, kind: ProgramKind) -> u32 {
        let renderer = &mut *self.renderer;
        if let Some(shader) = material.shader {
            renderer.programs.sync_hook(self.resources, shader, kind);
        }
        for (_, uniform) in material.uniforms() {
            if let Uniform::Texture(texture, _) = *uniform {
                renderer.textures.ensure_standalone(self.resources, texture);
            }
        }
        if renderer.materials.last() != Some(material) {
            renderer.materials.push(material.clone());
        }
        renderer.materials.len() as u32 - 1
    }
}
