//! A program's uniforms, each of which remembers its value.

use std::cell::Cell;
use std::rc::Rc;

use glow::HasContext;

use super::Gl;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum UniformValue {
    Int(i32),
    Int2([i32; 2]),
    Float(f32),
    Float2([f32; 2]),
    Float3([f32; 3]),
    Float4([f32; 4]),
    Matrix([f32; 16]),
    /// A texture unit.
    Sampler(i32),
}

/// A uniform that the compiler kept.
pub(crate) struct ActiveUniform {
    gl: Rc<Gl>,
    location: glow::UniformLocation,
    /// What the shader gave it, or else zero. `None` if no [`UniformValue`] has its type.
    default: Option<UniformValue>,
    current: Cell<Option<UniformValue>>,
}

impl ActiveUniform {
    /// `program` must have just been linked, and `gl_type` be what it declares `name` as.
    pub(super) fn find(
        gl: &Rc<Gl>,
        program: glow::Program,
        name: &str,
        gl_type: u32,
    ) -> Option<Self> {
        // SAFETY: the program is alive, and glow measures the string.
        let location = unsafe { gl.api().get_uniform_location(program, name) }?;
        let reader = Reader {
            api: gl.api(),
            program,
            location: &location,
        };
        let default = reader.value(gl_type);
        Some(Self {
            gl: gl.clone(),
            location,
            default,
            current: Cell::new(default),
        })
    }

    /// Whether `value` is of its type.
    pub fn takes(&self, value: &UniformValue) -> bool {
        let own_type = self.default.as_ref().map(std::mem::discriminant);
        own_type == Some(std::mem::discriminant(value))
    }

    /// Its program must be bound. A value of another type is ignored.
    pub fn set(&self, value: UniformValue) {
        if !self.takes(&value) || self.current.replace(Some(value)) == Some(value) {
            return;
        }
        let api = self.gl.api();
        let location = Some(&self.location);
        // SAFETY: glow measures the slices, and each holds one whole value.
        unsafe {
            match value {
                UniformValue::Int(value) => api.uniform_1_i32(location, value),
                UniformValue::Int2(value) => api.uniform_2_i32_slice(location, &value),
                UniformValue::Float(value) => api.uniform_1_f32(location, value),
                UniformValue::Float2(value) => api.uniform_2_f32_slice(location, &value),
                UniformValue::Float3(value) => api.uniform_3_f32_slice(location, &value),
                UniformValue::Float4(value) => api.uniform_4_f32_slice(location, &value),
                UniformValue::Matrix(value) => {
                    api.uniform_matrix_4_f32_slice(location, false, &value);
                }
                UniformValue::Sampler(unit) => api.uniform_1_i32(location, unit),
            }
        }
    }

    /// Gives it back the value that it started with. Its program must be bound.
    pub fn reset(&self) {
        if let Some(default) = self.default {
            self.set(default);
        }
    }
}

/// Asks GL for a uniform's value.
struct Reader<'a> {
    api: &'a glow::Context,
    program: glow::Program,
    location: &'a glow::UniformLocation,
}

impl Reader<'_> {
    fn value(&self, gl_type: u32) -> Option<UniformValue> {
        let value = match gl_type {
            glow::INT | glow::BOOL => UniformValue::Int(self.ints::<1>()[0]),
            glow::INT_VEC2 => UniformValue::Int2(self.ints()),
            glow::FLOAT => UniformValue::Float(self.floats::<1>()[0]),
            glow::FLOAT_VEC2 => UniformValue::Float2(self.floats()),
            glow::FLOAT_VEC3 => UniformValue::Float3(self.floats()),
            glow::FLOAT_VEC4 => UniformValue::Float4(self.floats()),
            glow::FLOAT_MAT4 => UniformValue::Matrix(self.floats()),
            glow::SAMPLER_2D | glow::UNSIGNED_INT_SAMPLER_2D => UniformValue::Sampler(0),
            _ => return None,
        };
        Some(value)
    }

    fn ints<const COUNT: usize>(&self) -> [i32; COUNT] {
        let mut values = [0; COUNT];
        // SAFETY: `value` asks for as many as the uniform's type has.
        unsafe {
            self.api
                .get_uniform_i32(self.program, self.location, &mut values);
        };
        values
    }

    fn floats<const COUNT: usize>(&self) -> [f32; COUNT] {
        let mut values = [0.0; COUNT];
        // SAFETY: `value` asks for as many as the uniform's type has.
        unsafe {
            self.api
                .get_uniform_f32(self.program, self.location, &mut values);
        };
        values
    }
}
