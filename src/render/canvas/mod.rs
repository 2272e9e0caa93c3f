//! What the painters draw on. It gathers quads into commands, and makes no GL call.

mod batch;
mod commands;
mod directions;
mod lean;
mod patch;
mod scope;
mod sprite;
mod triangles;

pub(super) use self::batch::{Needs, Order, Run, Shading, Style, Tinting};
pub(super) use self::commands::{BoundMaterial, Command, CommandList, Lookup, LookupKind, Pass};
pub(super) use self::patch::{Patch, Transform};
pub(super) use self::scope::{Scope, Target};

use std::rc::Rc;

use self::batch::Brush;
use self::directions::Directions;
use super::Blend;
use super::TIE_BREAK;
use super::region::TextureRegion;
use crate::base::{Color, DVec2, Error, Rect, Result};
use crate::camera::View;
use crate::object::Filter;
use crate::platform::{Quad, Shortcuts, Texture};

/// The tint that leaves every colour as it is.
pub(super) const NO_TINT: [u8; 4] = [255; 4];

pub(super) struct Canvas {
    pub scope: Scope,
    pub commands: CommandList,
    time: f64,
    /// Nothing may be assumed of what a modder's shaders draw.
    has_custom_core: bool,
    shortcuts: Shortcuts,
    directions: Directions,
    /// What has gone wrong in this frame.
    errors: Vec<Error>,
}

impl Canvas {
    pub fn new(shortcuts: Shortcuts) -> Self {
        let nowhere = Target::window(DVec2::zeros());
        Self {
            scope: Scope::new(nowhere, View::plain(DVec2::zeros(), 1.0)),
            commands: CommandList::default(),
            time: 0.0,
            has_custom_core: false,
            shortcuts,
            directions: Directions::new(),
            errors: Vec::new(),
        }
    }

    /// Starts a frame.
    pub fn begin(&mut self, scope: Scope, time: f64, has_custom_core: bool) {
        self.commands.restart();
        self.errors.clear();
        self.time = time;
        self.has_custom_core = has_custom_core;
        self.scope = self.with_material(scope, BoundMaterial::default());
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn set_time(&mut self, time: f64) {
        self.end_batch();
        self.time = time;
    }

    pub fn report(&mut self, error: Error) {
        self.errors.push(error);
    }

    pub fn report_failure(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.report(error);
        }
    }

    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// `scope`, changed to draw with `material`.
    pub fn with_material(&mut self, scope: Scope, material: BoundMaterial) -> Scope {
        let is_plain = !self.has_custom_core
            && material.working_shader.is_none()
            && material.settings.blend == Blend::Alpha;
        Scope {
            material: self.commands.add_material(material),
            is_plain,
            ..scope
        }
    }

    /// Where and when the drawing of the moment happens.
    pub fn pass(&self) -> Pass {
        Pass {
            target: self.scope.target.clone(),
            view: self.scope.view,
            time: self.time,
        }
    }

    /// Puts the quads since the last call in order. Later ones come after them, whatever their
    /// layer.
    pub fn end_batch(&mut self) {
        if let Some(runs) = self.commands.batch.close() {
            self.commands.push(self.pass(), Command::Draw(runs));
        }
    }

    pub fn clear(&mut self, color: Color) {
        self.command(Command::Clear(color.premultiplied()));
    }

    /// Has the target copied into `texture`, which is as large.
    pub fn copy_into(&mut self, texture: &Rc<Texture>) {
        self.command(Command::CopyInto(texture.clone()));
    }

    fn command(&mut self, command: Command) {
        self.end_batch();
        self.commands.push(self.pass(), command);
    }

    /// The scope's material, for quads of this kind.
    #[inline]
    pub fn style(&self, shading: Shading, filter: Filter) -> Style {
        Style {
            shading,
            filter,
            material: self.scope.material,
        }
    }

    /// Adds quads that cover so much that they are worth a draw call of their own.
    pub fn push_large(
        &mut self,
        texture: &Rc<Texture>,
        style: Style,
        needs: Needs,
        add_quads: impl FnOnce(&mut Vec<Quad>),
    ) {
        let brush = Brush {
            texture,
            style,
            needs,
            order: self.scope.order,
        };
        self.commands.batch.push_large(brush, add_quads);
    }

    /// Fills a convex quad, whose first two corners have the first colour. `white` is one white
    /// texel.
    #[inline]
    pub fn fill_quad(&mut self, white: &TextureRegion, corners: [DVec2; 4], colors: [Color; 2]) {
        let corners: [[f32; 2]; 4] = corners.map(|corner| {
            let pixel = self.scope.view.to_framebuffer(corner);
            pixel.add_scalar(TIE_BREAK).cast().into()
        });
        if !corners.as_flattened().iter().all(|value| value.is_finite()) {
            return;
        }
        let [x, y]: [f32; 2] = white.corner.add_scalar(0.5).cast().into();
        let quad = Quad {
            corners,
            texels: [x, y, x, y],
            tints: colors.map(Color::premultiplied),
            source: white.bounds,
        };
        let needs = self.shortcuts.lean_shaders.then(|| Needs {
            blending: !self.scope.is_plain || colors.iter().any(|color| color.a < 255),
            tinting: Tinting::of(quad.tints),
            clamping: false,
        });
        let order = self.scope.order;
        self.push(&white.texture, quad, Filter::Nearest, needs, order);
    }

    /// Adds a quad for the sprites' shader. Only lean shaders ask for its `needs`: a GPU gains more
    /// from one long call than it loses to the few steps that it could skip.
    #[inline(always)]
    fn push(
        &mut self,
        texture: &Rc<Texture>,
        quad: Quad,
        filter: Filter,
        needs: Option<Needs>,
        order: Order,
    ) {
        let brush = Brush {
            texture,
            style: self.style(Shading::Sprite, filter),
            needs: needs.unwrap_or(Needs::ALL),
            order,
        };
        let area = needs.map_or(0.0, |_| lean::area_of(&quad));
        self.commands.batch.push(brush, quad, area);
    }
}

/// A quad that shows `texels` in `pixels`, and may sample all of its texture.
#[inline]
pub(super) fn upright_quad(pixels: Rect, texels: Rect, tint: [u8; 4]) -> Quad {
    let edges = [texels.left(), texels.top(), texels.right(), texels.bottom()];
    Quad {
        corners: pixels.corners().map(|corner| corner.cast().into()),
        texels: edges.map(|edge| edge as f32),
        tints: [tint; 2],
        source: [0, 0, u16::MAX, u16::MAX],
    }
}
