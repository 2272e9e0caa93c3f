use super::batch::{Needs, Order, Source, State};
use super::programs::Kind;
use super::{FrameStats, Material, SpriteRenderer, Stage};
use crate::base::{Color, DVec2, Error, Handle, Image, Rect, Texture2D};
use crate::camera::{Camera2D, View};
use crate::object::Filter;
use crate::platform::{Blending, Format, Texture, Vertex};
use crate::render::Blend;
use crate::resource::ResourceManager;
use nalgebra_glm as glm;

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

/// One picture being drawn. Positions are in world pixels, seen through the game's camera.
///
/// Things appear in the order they are drawn, unless they are on different layers. Layers are sorted
/// up to each change of camera or target, each effect and each read-back.
///
/// Shapes have hard edges, with no anti-aliasing.
///
/// No drawing call fails. What has a size that is not positive, or a position that is not finite, is
/// left out. A removed or oversized texture shows as magenta checks. Faults in shaders and textures
/// show on screen in a window, and are errors in [`Headless::frame`](crate::Headless::frame).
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
        stage: &Stage<'_>,
        last_stats: FrameStats,
    ) -> Self {
        let scope = Scope {
            target,
            size,
            screen: stage.camera.screen_view(),
            view: View::plain(size, 1.0),
            scissor: None,
            material: 0,
            layer: 0,
        };
        let mut frame = Self {
            renderer,
            resources,
            scope,
            alpha: stage.alpha,
            time: stage.time,
            last_stats,
        };
        frame.clear(Color::TRANSPARENT);
        frame.scope.view = stage.camera.view(stage.alpha);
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

    /// Draws the rest of the frame at another point of the tick. While play is paused, set it to 1, or
    /// what was moving will replay its last step in each tick.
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

    /// Draws through another camera.
    pub fn with_camera<T>(&mut self, camera: &Camera2D, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.with_view(
            Scope {
                view: camera.view(self.alpha),
                ..self.scope
            },
            draw,
        )
    }

    /// Draws from the top-left corner of the view, wherever the camera is: for a HUD. A unit is `scale`
    /// window pixels, enlarged by the camera's [`Scaling`](crate::Scaling) but not by its zoom.
    pub fn with_screen<T>(&mut self, scale: f64, draw: impl FnOnce(&mut Self) -> T) -> T {
        let screen = self.scope.screen;
        self.with_view(
            Scope {
                view: View {
                    scale: screen.scale * scale,
                    ..screen
                },
                ..self.scope
            },
            draw,
        )
    }

    /// Draws over all of the window, in its own pixels, whatever the scaling.
    pub(crate) fn with_window(&mut self, camera: &Camera2D, draw: impl FnOnce(&mut Self)) {
        self.with_view(
            Scope {
                view: camera.window_view(),
                ..self.scope
            },
            draw,
        );
    }

    /// Draws only inside `area`, with any camera. It is what [`visible`](Self::visible) gives meanwhile, so
    /// parallax is reckoned from its middle.
    pub fn with_scissor<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let view = self.scope.view;
        let [min, max] =
            [area.position, area.max()].map(|corner| view.to_framebuffer(corner).map(f64::round));
        let viewport = Rect::from_corners(min, max)
            .intersection(view.viewport)
            .unwrap_or_default();
        self.with_view(
            Scope {
                scissor: Some(viewport),
                ..self.scope
            },
            draw,
        )
    }

    /// Draws into a [`Texture2D::target`], in its pixels. With any other texture `draw` is not
    /// called, and the renderer reports an error.
    pub fn with_target(&mut self, target: Handle<Texture2D>, draw: impl FnOnce(&mut Self)) {
        let size = self.renderer.textures.place(self.resources, target).size;
        if self.renderer.textures.target(target).is_none() {
            return self.renderer.misuse.push(
                Error::new("this texture is not a render target")
                    .in_file(self.resources.name_of(target)),
            );
        }
        let scope = Scope {
            target: Target::Texture(target),
            size,
            screen: View::plain(size, 1.0),
            scissor: None,
            view: View::plain(size, 1.0),
            ..self.scope
        };
        self.with_view(scope, draw);
    }

    /// Draws with a material. While its shader has never compiled, things are drawn without it.
    pub fn with_material<T>(
        &mut self,
        material: &Material,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let material = self.register(material, Kind::Sprite);
        self.with_scope(
            Scope {
                material,
                ..self.scope
            },
            draw,
        )
    }

    /// Draws maps, shapes and text on `layer` rather than 0. A sprite's own layer is added to it.
    pub fn with_layer<T>(&mut self, layer: i32, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.with_scope(
            Scope {
                layer,
                ..self.scope
            },
            draw,
        )
    }

    /// Replaces all that is drawn so far with what the material's `effect` function makes of it.
    /// Call it again for a chain. A frame with no effect pays nothing for them.
    pub fn apply_effect(&mut self, effect: &Material) {
        let material = self.register(effect, Kind::Effect);
        if !effect.shader.is_some_and(|shader| {
            self.renderer
                .programs
                .sync_hook(self.resources, shader, Kind::Effect)
        }) {
            return;
        }
        self.flush();
        self.bind_target();
        let (size, renderer) = (
            [self.scope.size.x as i32, self.scope.size.y as i32],
            &mut *self.renderer,
        );
        renderer.scene.take_if(|scene| scene.size() != size);
        renderer
            .scene
            .get_or_insert_with(|| Texture::new(&renderer.gl, size, Format::Rgba))
            .copy_from_target();
        let corner = |corner: DVec2| Vertex {
            position: corner.cast().into(),
            texel: [0.0; 2],
            tint: [255; 4],
            source: [0; 4],
        };
        let state = State {
            source: Source::Scene,
            filter: Filter::Linear,
            material,
        };
        renderer.batch.push(
            self.scope.view.viewport.corners().map(corner),
            state,
            Needs::default(),
            Order::on_layer(0),
        );
        self.flush();
    }

    /// What is drawn so far in `area`, which is in the target's own pixels. It is transparent
    /// beyond the target. This waits for the GPU.
    pub fn read_pixels(&mut self, area: Rect) -> Image {
        self.flush();
        self.bind_target();
        let area = Rect {
            position: area.position.map(f64::floor),
            size: area.size.map(f64::floor),
        };
        let inside = area
            .intersection(Rect::from_size(self.scope.size))
            .unwrap_or_default();
        let (bytes, is_window) = (
            self.renderer.gl.read_pixels(self.to_gl(inside)),
            self.scope.target == Target::Window,
        );
        let (width, height) = (inside.size.x as u32, inside.size.y as u32);
        let image = Image::from_fn(width, height, |x, y| {
            let row = if is_window { height - 1 - y } else { y };
            let pixel = bytes.as_chunks::<4>().0[row as usize * width as usize + x as usize];
            if is_window {
                Color {
                    a: 255,
                    ..pixel.into()
                }
            } else {
                Color::from_premultiplied(pixel)
            }
        });
        if inside == area {
            image
        } else {
            image.cropped(area.shifted(-inside.position))
        }
    }

    /// The same for a texture or a render target.
    pub fn read_texture(&mut self, texture: Handle<Texture2D>, area: Rect) -> Image {
        if let Some(image) = self.resources.get(texture).and_then(Texture2D::image) {
            return image.cropped(area);
        }
        let mut read = Image::new(0, 0, Color::TRANSPARENT).cropped(area);
        self.with_target(texture, |frame| read = frame.read_pixels(area));
        read
    }

    /// Waits until everything so far is drawn. Only a benchmark needs this.
    #[doc(hidden)]
    pub fn finish(&mut self) {
        self.flush();
        self.renderer.gl.finish();
    }

    /// The matrix from the coordinates being drawn in to GL's clip space, for [`with_gl`](Self::with_gl).
    /// It allows for the camera, and for a window being upside down against other targets.
    pub fn projection(&self) -> glm::DMat4 {
        let view = self.scope.view;
        let shifted = glm::translate(
            &self.pixel_projection(),
            &glm::vec3(-view.origin.x, -view.origin.y, 0.0),
        );
        glm::scale(&shifted, &glm::vec3(view.scale, view.scale, 1.0))
    }

    /// Hands over the GL context, with all that came before drawn and the current target bound.
    /// Blending is set for premultiplied colours. The engine sets its state again afterwards, so you need
    /// not restore it. Place vertices with [`projection`](Self::projection). The type follows the version of `glow` that Tilestone uses.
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

    pub(super) fn register(&mut self, material: &Material, kind: Kind) -> u32 {
        let renderer = &mut *self.renderer;
        material
            .shader
            .into_iter()
            .for_each(|shader| _ = renderer.programs.sync_hook(self.resources, shader, kind));
        for (_, uniform) in material.uniforms() {
            if let crate::render::Uniform::Texture(texture, _) = *uniform {
                renderer.textures.place_alone(self.resources, texture);
            }
        }
        if renderer.materials.last() != Some(material) {
            renderer.materials.push(material.clone());
        }
        renderer.materials.len() as u32 - 1
    }

    fn with_view<T>(&mut self, mut scope: Scope, draw: impl FnOnce(&mut Self) -> T) -> T {
        if let Some(scissor) = scope.scissor {
            scope.view.viewport = scope
                .view
                .viewport
                .intersection(scissor)
                .unwrap_or_default();
        }
        self.flush();
        self.with_scope(scope, |frame| {
            let result = draw(frame);
            frame.flush();
            result
        })
    }

    fn with_scope<T>(&mut self, scope: Scope, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = draw(self);
        self.scope = outer;
        result
    }
}
