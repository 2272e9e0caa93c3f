use std::rc::Rc;

use glow::HasContext;
use rustc_hash::FxHashMap;

use super::Gl;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Vertex,
    Fragment,
    Link,
}

#[derive(Debug)]
pub(crate) struct CompileError {
    pub stage: Stage,
    pub log: String,
}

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

pub(crate) struct Program {
    gl: Rc<Gl>,
    raw: glow::Program,
    /// The location and GL type of each uniform that the compiler kept.
    uniforms: FxHashMap<String, (glow::UniformLocation, u32)>,
}

impl Program {
    pub fn new(gl: &Rc<Gl>, vertex: &str, fragment: &str) -> Result<Self, CompileError> {
        let api = gl.api();
        // SAFETY: every name is used between its creation and its deletion, and glow measures the strings.
        unsafe {
            let raw = gl.created(api.create_program(), |raw| raw.0);
            let mut program = Self {
                gl: gl.clone(),
                raw,
                uniforms: FxHashMap::default(),
            };
            for (stage, kind, source) in [
                (Stage::Vertex, glow::VERTEX_SHADER, vertex),
                (Stage::Fragment, glow::FRAGMENT_SHADER, fragment),
            ] {
                let shader = gl.created(api.create_shader(kind), |raw| raw.0);
                api.shader_source(shader, source);
                api.compile_shader(shader);
                let failure = (!api.get_shader_compile_status(shader)).then(|| CompileError {
                    stage,
                    log: api.get_shader_info_log(shader),
                });
                // Once attached, a deleted shader lives exactly as long as its program.
                api.attach_shader(raw, shader);
                api.delete_shader(shader);
                failure.map_or(Ok(()), Err)?;
            }
            api.link_program(raw);
            if !api.get_program_link_status(raw) {
                return Err(CompileError {
                    stage: Stage::Link,
                    log: api.get_program_info_log(raw),
                });
            }
            for uniform in (0..api.get_active_uniforms(raw))
                .filter_map(|index| api.get_active_uniform(raw, index))
            {
                if let Some(location) = api.get_uniform_location(raw, &uniform.name) {
                    program
                        .uniforms
                        .insert(uniform.name, (location, uniform.utype));
                }
            }
            Ok(program)
        }
    }

    pub fn bind(&self) {
        // SAFETY: the program is alive.
        unsafe { self.gl.api().use_program(Some(self.raw)) };
    }

    /// Sets a uniform of the bound program, if it has one of that name. False if its type is another.
    pub fn set(&self, name: &str, value: UniformValue) -> bool {
        let Some((location, kind)) = self.uniforms.get(name) else {
            return true;
        };
        let (gl, location) = (self.gl.api(), Some(location));
        // SAFETY: each array is as long as the uniform's type needs.
        unsafe {
            match (value, *kind) {
                (UniformValue::Int(value), glow::INT | glow::BOOL)
                | (
                    UniformValue::Sampler(value),
                    glow::SAMPLER_2D | glow::UNSIGNED_INT_SAMPLER_2D,
                ) => gl.uniform_1_i32(location, value),
                (UniformValue::Int2(value), glow::INT_VEC2) => {
                    gl.uniform_2_i32_slice(location, &value)
                }
                (UniformValue::Float(value), glow::FLOAT) => gl.uniform_1_f32(location, value),
                (UniformValue::Float2(value), glow::FLOAT_VEC2) => {
                    gl.uniform_2_f32_slice(location, &value)
                }
                (UniformValue::Float3(value), glow::FLOAT_VEC3) => {
                    gl.uniform_3_f32_slice(location, &value)
                }
                (UniformValue::Float4(value), glow::FLOAT_VEC4) => {
                    gl.uniform_4_f32_slice(location, &value)
                }
                (UniformValue::Matrix(value), glow::FLOAT_MAT4) => {
                    gl.uniform_matrix_4_f32_slice(location, false, &value)
                }
                _ => return false,
            }
        }
        true
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let gl = self.gl.api();
        // SAFETY: this is the name's only owner. A program in use would outlive its deletion.
        unsafe {
            gl.use_program(None);
            gl.delete_program(self.raw);
        }
    }
}
