//! The renderer: what lasts from one frame to the next.

use std::rc::Rc;
use std::sync::Arc;

use super::batch::Batch;
use super::programs::{ProgramKind, Programs};
use super::scope::Target;
use super::text::Typesetter;
use super::textures::Textures;
use super::tiles::LayerCache;
use super::{Frame, Material, core_shaders};
use crate::base::{DVec2, Error, Handle, Image, Rect, Result, vec2};
use crate::camera::Camera2D;
use crate::formats::Shader;
use crate::platform::{Framebuffer, Gl, QuadBuffer, Texture};
use crate::resource::ResourceManager;

/// What one frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// GL draw calls.
    pub draw_calls: usize,
    /// Quads drawn: sprites, glyphs, shapes, and a few for each tile layer.
    pub quads: usize,
    /// Map cells sent to the GPU because they changed or came into view.
    pub cells_uploaded: usize,
}

/// What the renderer holds on the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct ResourceUsage {
    /// Live textures, buffers, framebuffers, shaders and programs, as GL counts them.
    pub gl_objects: usize,
    /// Pixels of the atlas in use.
    pub atlas_pixels: usize,
}

/// The moment and the place for which a frame is drawn.
pub(crate) struct FrameSetup<'a> {
    pub camera: &'a Camera2D,
    pub alpha: f64,
    pub time: f64,
    pub is_window: bool,
}

/// Draws sprites, maps, shapes and text, batched over an automatic atlas.
///
/// [`run`](crate::run) and [`Headless`](crate::Headless) each have one, and hand you its [`Frame`].
/// Make your own to draw a picture with no game around it:
///
/// ```
/// use tilestone::{Color, Content, Rect, ResourceManager, SpriteRenderer};
///
/// let mut resources = ResourceManager::new(Content::new());
/// let mut renderer = SpriteRenderer::new(&mut resources)?;
/// let picture = renderer.render(&resources, 8, 8, |frame| {
///     frame.fill_rect(Rect::new(0.0, 0.0, 4.0, 8.0), Color::BLACK);
/// })?;
/// assert_eq!([picture.get(3, 0), picture.get(4, 0)], [Color::BLACK, Color::TRANSPARENT]);
/// # Ok::<(), tilestone::Error>(())
/// ```
pub struct SpriteRenderer {
    pub(super) gl: Rc<Gl>,
    pub(super) batch: Batch,
    pub(super) buffer: QuadBuffer,
    pub(super) textures: Textures,
    pub(super) programs: Programs,
    pub(super) typesetter: Typesetter,
    /// One for each tile layer drawn in a frame, in order.
    pub(super) layers: Vec<LayerCache>,
    pub(super) layers_used: usize,
    /// This frame's materials; the first is the plain one.
    pub(super) materials: Vec<Material>,
    /// The main target where there is no window.
    pub(super) offscreen: Option<Framebuffer>,
    pub(super) scene: Option<Texture>,
    pub(super) light: Option<Texture>,
    pub(super) light_pixels: Vec<[u8; 4]>,
    pub(super) stats: FrameStats,
    /// Mistakes in this frame's drawing calls.
    pub(super) misuse: Vec<Error>,
    /// The identity of the manager that the caches came from.
    synced_manager: Arc<()>,
    /// That manager's revision at the time.
    synced_revision: u64,
}

impl SpriteRenderer {
    /// A renderer with its own GL context and no window. On Linux it needs no display and works on
    /// any thread; elsewhere it must be made on the main thread.
    ///
    /// # Errors
    /// If OpenGL 3.3 is not available, or a shader file in `resources` cannot be read.
    pub fn new(resources: &mut ResourceManager) -> Result<Self> {
        Self::with_context(Gl::headless()?, resources)
    }

    pub(crate) fn with_context(gl: Rc<Gl>, resources: &mut ResourceManager) -> Result<Self> {
        core_shaders::load_overridable(resources)?;
        Ok(Self {
            batch: Batch::default(),
            buffer: QuadBuffer::new(&gl),
            textures: Textures::new(&gl),
            programs: Programs::new(&gl)?,
            typesetter: Typesetter::default(),
            layers: Vec::new(),
            layers_used: 0,
            materials: Vec::new(),
            offscreen: None,
            scene: None,
            light: None,
            light_pixels: Vec::new(),
            stats: FrameStats::default(),
            misuse: Vec::new(),
            synced_manager: Arc::new(()),
            synced_revision: 0,
            gl,
        })
    }

    /// Lets `draw` paint a transparent picture, with the world's origin at its top-left corner.
    ///
    /// # Errors
    /// If a side is 0, or longer than the GPU allows. Other faults go to [`errors`](Self::errors).
    pub fn render(
        &mut self,
        resources: &ResourceManager,
        width: u32,
        height: u32,
        draw: impl FnOnce(&mut Frame<'_>),
    ) -> Result<Image> {
        let size = vec2(width, height).cast();
        let setup = FrameSetup {
            camera: &Camera2D::new(size),
            alpha: 1.0,
            time: 0.0,
            is_window: false,
        };
        self.draw(resources, size, &setup, |frame| {
            draw(frame);
            frame.read_pixels(Rect::from_size(size))
        })
    }

    /// Runs one frame on a framebuffer of `size`.
    pub(crate) fn draw<T>(
        &mut self,
        resources: &ResourceManager,
        size: DVec2,
        setup: &FrameSetup<'_>,
        draw: impl FnOnce(&mut Frame<'_>) -> T,
    ) -> Result<T> {
        if size.min() < 1.0 || size.max() > f64::from(self.max_size()) {
            return Err(Error::new(format!(
                "cannot draw {}x{} pixels: a side is from 1 to {}",
                size.x,
                size.y,
                self.max_size()
            )));
        }
        self.sync(resources);
        let pixels = [size.x as i32, size.y as i32];
        if !setup.is_window
            && self
                .offscreen
                .as_ref()
                .is_none_or(|offscreen| offscreen.texture.size() != pixels)
        {
            self.offscreen = Some(Framebuffer::new(&self.gl, pixels));
        }
        let last_stats = std::mem::take(&mut self.stats);
        self.layers_used = 0;
        self.misuse.clear();
        self.materials.clear();
        self.materials.push(Material::new());

        let target = if setup.is_window {
            Target::Window
        } else {
            Target::Offscreen
        };
        let mut frame = Frame::begin(self, resources, target, size, setup, last_stats);
        let result = draw(&mut frame);
        frame.flush();
        self.layers.truncate(self.layers_used);
        self.typesetter.end_frame(&mut self.textures.atlas);
        Ok(result)
    }

    /// Drops what `resources` has changed since the last frame.
    fn sync(&mut self, resources: &ResourceManager) {
        let is_same_manager = Arc::ptr_eq(&self.synced_manager, &resources.identity);
        if is_same_manager && self.synced_revision == resources.revision() {
            return;
        }
        if !is_same_manager {
            self.programs.reset();
            self.layers.clear();
            self.typesetter.reset(&mut self.textures.atlas);
        }
        self.synced_manager = resources.identity.clone();
        self.synced_revision = resources.revision();
        self.textures.retain(|handle, generation| {
            is_same_manager && resources.generation(handle) == generation
        });
        self.programs.sync(resources);
        self.typesetter.sync(resources, &mut self.textures.atlas);
        for layer in &mut self.layers {
            layer.sync(resources);
        }
    }

    /// The longest side of a picture or a texture on this GPU.
    pub(crate) fn max_size(&self) -> u32 {
        self.gl.max_texture_size().min(Image::MAX_SIDE)
    }

    /// What the last frame cost.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// What is held on the GPU. It asks GL about every object, so it is only for the tests of
    /// leaks.
    #[doc(hidden)]
    pub fn usage(&self) -> ResourceUsage {
        ResourceUsage {
            gl_objects: self.gl.count_objects(),
            atlas_pixels: self.textures.atlas.used_pixels(),
        }
    }

    /// What was wrong in the last frame: shaders that do not compile, textures that are too large.
    /// Their last good versions, or placeholders, were drawn instead.
    pub fn errors(&self) -> Vec<Error> {
        let is_used = |handle: Handle<Shader>| {
            self.materials
                .iter()
                .any(|material| material.shader == Some(handle))
        };
        let mut errors = Vec::new();
        errors.extend(self.programs.core_error().cloned());
        errors.extend(self.programs.hook_errors(is_used).cloned());
        errors.extend(self.textures.errors().cloned());
        errors.extend_from_slice(&self.misuse);
        errors
    }

    /// Compiles the engine's shaders as `resources` has them, and each of `hooks` as the material
    /// or effect that it defines.
    ///
    /// # Errors
    /// Every complaint of the compiler, with its file and line.
    pub fn check_shaders(
        &mut self,
        resources: &ResourceManager,
        hooks: &[Handle<Shader>],
    ) -> Result<()> {
        self.sync(resources);
        let mut errors = Vec::new();
        errors.extend(self.programs.core_error().cloned());
        for &handle in hooks {
            let Some(shader) = resources.get(handle) else {
                continue;
            };
            if shader.lines.is_empty() {
                continue;
            }
            let kind = if shader.defines("material") {
                ProgramKind::Sprite
            } else {
                ProgramKind::Effect
            };
            if let Err(error) = self.programs.check_hook(shader, kind) {
                errors.push(error);
            }
        }
        Error::all(errors)
    }
}
