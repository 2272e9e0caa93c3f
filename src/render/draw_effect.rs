//! Effects: shaders that redraw the whole picture from a copy of it.

use super::batch::{DrawState, NO_TINT, Needs, Order, Source, unclamped_vertex};
use super::programs::ProgramKind;
use super::{Frame, Material};
use crate::base::DVec2;
use crate::object::Filter;
use crate::platform::{Format, Texture};

impl Frame<'_> {
    /// Replaces all that is drawn so far with what the material's `effect` function makes of it.
    /// Call it again for a chain. A frame with no effect pays nothing for them.
    pub fn apply_effect(&mut self, effect: &Material) {
        let material = self.register(effect, ProgramKind::Effect);
        let Some(shader) = effect.shader else {
            return;
        };
        let programs = &mut self.renderer.programs;
        let works = programs.sync_hook(self.resources, shader, ProgramKind::Effect);
        if !works {
            return;
        }
        self.flush();
        self.copy_target_to_scene();
        let corners = self.scope.view.viewport.corners();
        let quad = corners.map(|corner| unclamped_vertex(corner, DVec2::zeros(), NO_TINT));
        let state = DrawState {
            source: Source::Scene,
            filter: Filter::Linear,
            material,
        };
        let batch = &mut self.renderer.batch;
        batch.push(quad, state, Needs::default(), Order::on_layer(0));
        self.flush();
    }

    fn copy_target_to_scene(&mut self) {
        self.bind_target();
        let size = self.scope.gl_size();
        let renderer = &mut *self.renderer;
        if let Some(scene) = &renderer.scene
            && scene.size() != size
        {
            renderer.scene = None;
        }
        let new_scene = || Texture::new(&renderer.gl, size, Format::Rgba);
        let scene = renderer.scene.get_or_insert_with(new_scene);
        scene.copy_from_target();
    }
}
