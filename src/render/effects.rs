//! Effects: shaders that redraw the whole picture from a copy of it.

use std::rc::Rc;

use super::canvas::{BoundMaterial, Canvas, NO_TINT, Needs, Shading, Style, upright_quad};
use crate::base::{Rect, Result};
use crate::object::Filter;
use crate::platform::{Format, Gl, Texture};

/// Holds the picture that an effect reads.
struct SceneCopy {
    texture: Rc<Texture>,
    is_used: bool,
}

pub(super) struct Effects {
    gl: Rc<Gl>,
    /// One for each size of target. One that goes a frame unused is dropped.
    copies: Vec<SceneCopy>,
}

impl Effects {
    pub fn new(gl: &Rc<Gl>) -> Self {
        Self {
            gl: gl.clone(),
            copies: Vec::new(),
        }
    }

    pub fn apply(&mut self, canvas: &mut Canvas, effect: BoundMaterial) -> Result<()> {
        let works = effect.working_shader.is_some();
        // Even one that does not work is added, so that its shader's faults are reported.
        let material = canvas.commands.add_material(effect);
        if !works {
            return Ok(());
        }
        let scene = self.copy_scene(canvas)?;
        let style = Style {
            shading: Shading::Effect,
            filter: Filter::Linear,
            material,
        };
        let quad = upright_quad(canvas.scope.view.viewport, Rect::default(), NO_TINT);
        let replacing = Needs::unclamped(false, NO_TINT);
        canvas.push_large(&scene, style, replacing, |quads| quads.push(quad));
        canvas.end_batch();
        Ok(())
    }

    /// All that is drawn so far. It lasts until the next copy.
    pub fn copy_scene(&mut self, canvas: &mut Canvas) -> Result<Rc<Texture>> {
        let scene = self.texture_of_size(canvas.scope.target.gl_size())?;
        canvas.copy_into(&scene);
        Ok(scene)
    }

    fn texture_of_size(&mut self, size: [i32; 2]) -> Result<Rc<Texture>> {
        for copy in &mut self.copies {
            if copy.texture.size() == size {
                copy.is_used = true;
                return Ok(copy.texture.clone());
            }
        }
        let texture = Texture::new(&self.gl, size, Format::Rgba)?;
        self.copies.push(SceneCopy {
            texture: texture.clone(),
            is_used: true,
        });
        Ok(texture)
    }

    pub fn end_frame(&mut self) {
        self.copies
            .retain_mut(|copy| std::mem::take(&mut copy.is_used));
    }
}
