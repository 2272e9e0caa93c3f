//! Gives one program the uniforms and textures that a draw call needs.

use std::array;
use std::ops::Range;
use std::rc::Rc;

use crate::base::DVec2;
use crate::object::Filter;
use crate::platform::{ActiveUniform, Program, Sampling, TEXTURE_UNITS, Texture, UniformValue};
use crate::render::Uniform;
use crate::render::canvas::{BoundMaterial, Lookup, Pass, Run, Target, Tinting};

const PICTURE_UNIT: u32 = 0;
const WINDOW_UNIT: u32 = 1;
const MATERIAL_UNITS: Range<u32> = 2..TEXTURE_UNITS;

/// One of the engine's uniforms, which a program may have no use for.
struct Input(Option<Rc<ActiveUniform>>);

impl Input {
    fn set(&self, value: UniformValue) {
        if let Some(uniform) = &self.0 {
            uniform.set(value);
        }
    }
}

/// The engine's uniforms, each found once.
struct Inputs {
    projection: Input,
    to_screen: Input,
    to_world: Input,
    resolution: Input,
    time: Input,
    texel: Input,
    even_tint: Input,
    cells: Input,
    window_mask: Input,
    slot_size: Input,
    tile_pixels: Input,
}

impl Inputs {
    fn of(program: &Program) -> Self {
        let find = |name: &str| Input(program.uniform(name).cloned());
        Self {
            projection: find("u_projection"),
            to_screen: find("u_to_screen"),
            to_world: find("u_to_world"),
            resolution: find("u_resolution"),
            time: find("u_time"),
            texel: find("u_texel"),
            even_tint: find("u_even_tint"),
            cells: find("u_cells"),
            window_mask: find("u_window_mask"),
            slot_size: find("u_slot_size"),
            tile_pixels: find("u_tile_pixels"),
        }
    }

    fn set_pass(&self, Pass { target, view, time }: &Pass, viewport_margin: i32) {
        let matrix = target.projection(viewport_margin).cast::<f32>();
        let size = target.size.cast::<f32>();
        // Each of these two is an offset and then a scale.
        let to_screen = if target.is_window() {
            [0.0, size.y, 1.0, -1.0]
        } else {
            [0.0, 0.0, 1.0, 1.0]
        };
        let corner = view.to_world(DVec2::zeros()).cast::<f32>();
        let pixel_side = (1.0 / view.scale) as f32;
        let to_world = [corner.x, corner.y, pixel_side, pixel_side];

        self.projection
            .set(UniformValue::Matrix(array::from_fn(|index| matrix[index])));
        self.to_screen.set(UniformValue::Float4(to_screen));
        self.to_world.set(UniformValue::Float4(to_world));
        self.resolution.set(UniformValue::Float2(size.into()));
        self.time.set(UniformValue::Float(*time as f32));
    }

    fn set_run(&self, run: &Run, lookup: Option<&Lookup>) {
        let sampling = Sampling {
            is_linear: run.style.filter == Filter::Linear,
            repeats: false,
        };
        run.texture.bind(PICTURE_UNIT, sampling);
        if let Tinting::Even(tint) = run.needs.tinting {
            self.even_tint
                .set(UniformValue::Float4(tint.map(to_fraction)));
        }
        let Some(lookup) = lookup else {
            let texel_size = run.texture.size().map(|side| 1.0 / side as f32);
            self.texel.set(UniformValue::Float2(texel_size));
            return;
        };
        // A tile layer's texels are its cells, and stay whole numbers.
        self.texel.set(UniformValue::Float2([1.0; 2]));
        lookup.window.bind(WINDOW_UNIT, Sampling::default());
        let mask = lookup.window.size().map(|side| side - 1);
        self.cells.set(UniformValue::Sampler(WINDOW_UNIT as i32));
        self.window_mask.set(UniformValue::Int2(mask));
        self.slot_size
            .set(UniformValue::Int2(lookup.slot_size.into()));
        self.tile_pixels
            .set(UniformValue::Float2(lookup.tile_pixels.cast().into()));
    }
}

/// A little over, so that a driver which truncates it back to a byte gets the same one.
fn to_fraction(byte: u8) -> f32 {
    (f32::from(byte) / 255.0).next_up().min(1.0)
}

pub(super) struct ReadyProgram {
    program: Program,
    inputs: Inputs,
    /// The uniforms that the last material set.
    set_by_material: Vec<Rc<ActiveUniform>>,
}

impl ReadyProgram {
    pub fn new(program: Program) -> Self {
        Self {
            inputs: Inputs::of(&program),
            program,
            set_by_material: Vec::new(),
        }
    }

    /// Why the run cannot be drawn, if it would read the target that it writes.
    pub fn feedback(&self, run: &Run, material: &BoundMaterial, target: &Target) -> Option<String> {
        if target.writes(&run.texture) {
            return Some("a render target cannot be drawn into itself".to_owned());
        }
        for (name, _, texture) in material.uniforms() {
            let is_read = self.program.uniform(name).is_some();
            if is_read && texture.is_some_and(|texture| target.writes(texture)) {
                return Some(format!(
                    "the uniform `{name}` cannot read the render target that is being drawn into"
                ));
            }
        }
        None
    }

    /// Readies everything for drawing `run`. Gives a complaint for each of the material's uniforms
    /// that cannot take its value.
    pub fn bind(
        &mut self,
        run: &Run,
        pass: &Pass,
        viewport_margin: i32,
        lookup: Option<&Lookup>,
        material: &BoundMaterial,
    ) -> Vec<String> {
        self.program.bind();
        // What this material leaves unset must not keep another's value.
        for uniform in self.set_by_material.drain(..) {
            uniform.reset();
        }
        self.inputs.set_pass(pass, viewport_margin);
        self.inputs.set_run(run, lookup);
        if material.working_shader.is_none() {
            return Vec::new();
        }
        self.set_material(material)
    }

    fn set_material(&mut self, material: &BoundMaterial) -> Vec<String> {
        let mut complaints = Vec::new();
        let mut free_units = MATERIAL_UNITS;
        for (name, given, texture) in material.uniforms() {
            let Some(uniform) = self.program.uniform(name) else {
                continue;
            };
            match bind_value(given, texture, &mut free_units) {
                Some(value) if uniform.takes(&value) => {
                    uniform.set(value);
                    self.set_by_material.push(uniform.clone());
                }
                _ => complaints.push(format!(
                    "the uniform `{name}` cannot take the value {given:?}"
                )),
            }
        }
        complaints
    }
}

/// The uniform as GL takes it. A texture is bound to the next free unit, and gives `None` if it is
/// missing or no unit is left.
fn bind_value(
    uniform: Uniform,
    texture: Option<&Rc<Texture>>,
    free_units: &mut Range<u32>,
) -> Option<UniformValue> {
    let value = match uniform {
        Uniform::Int(value) => UniformValue::Int(value),
        Uniform::Float(value) => UniformValue::Float(value as f32),
        Uniform::Vec2(value) => UniformValue::Float2(value.cast().into()),
        Uniform::Vec3(value) => UniformValue::Float3(value.cast().into()),
        Uniform::Vec4(value) => UniformValue::Float4(value.cast().into()),
        Uniform::Texture(_, filter) => {
            let unit = free_units.next()?;
            let sampling = Sampling {
                is_linear: filter == Filter::Linear,
                repeats: true,
            };
            texture?.bind(unit, sampling);
            UniformValue::Sampler(unit as i32)
        }
    };
    Some(value)
}
