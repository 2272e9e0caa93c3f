//! Shader programs and their uniforms.

use std::rc::Rc;

use glow::HasContext;
use rustc_hash::FxHashMap;

use super::Gl;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShaderStage {
    Vertex,
    Fragment,
    Link,
}

#[derive(Debug)]
pub(crate) struct CompileError {
    pub stage: ShaderStage,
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

impl UniformValue {
    /// Whether a uniform of this GL type can take the value.
    fn fits(&self, gl_type: u32) -> bool {
        match self {
            Self::Int(_) => matches!(gl_type, glow::INT | glow::BOOL),
            Self::Int2(_) => gl_type == glow::INT_VEC2,
            Self::Float(_) => gl_type == glow::FLOAT,
            Self::Float2(_) => gl_type == glow::FLOAT_VEC2,
            Self::Float3(_) => gl_type == glow::FLOAT_VEC3,
            Self::Float4(_) => gl_type == glow::FLOAT_VEC4,
            Self::Matrix(_) => gl_type == glow::FLOAT_MAT4,
            Self::Sampler(_) => matches!(gl_type, glow::SAMPLER_2D | glow::UNSIGNED_INT_SAMPLER_2D),
        }
    }
}

/// A uniform that the compiler kept.
struct ActiveUniform {
    location: glow::UniformLocation,
    gl_type: u32,
}

pub(crate) struct Program {
    gl: Rc<Gl>,
    raw: glow::Program,
    uniforms: FxHashMap<String, ActiveUniform>,
}

impl Program {
    pub fn new(gl: &Rc<Gl>, vertex: &str, fragment: &str) -> Result<Self, CompileError> {
        // SAFETY: it takes no arguments.
        let created = unsafe { gl.api().create_program() };
        let mut program = Self {
            gl: gl.clone(),
            raw: gl.track(created, |raw| raw.0),
            uniforms: FxHashMap::default(),
        };
        program.attach(ShaderStage::Vertex, glow::VERTEX_SHADER, vertex)?;
        program.attach(ShaderStage::Fragment, glow::FRAGMENT_SHADER, fragment)?;
        program.link()?;
        program.find_uniforms();
        Ok(program)
    }

    /// Compiles a shader and gives it to the program, which frees it whether it compiled or not.
    fn attach(&self, stage: ShaderStage, gl_type: u32, source: &str) -> Result<(), CompileError> {
        let api = self.gl.api();
        // SAFETY: every name is used between its creation and its deletion, and glow measures the
        // string.
        unsafe {
            let shader = self.gl.track(api.create_shader(gl_type), |raw| raw.0);
            api.shader_source(shader, source);
            api.compile_shader(shader);
            let outcome = if api.get_shader_compile_status(shader) {
                Ok(())
            } else {
                let log = api.get_shader_info_log(shader);
                Err(CompileError { stage, log })
            };
            // Once attached, a deleted shader lives exactly as long as its program.
            api.attach_shader(self.raw, shader);
            api.delete_shader(shader);
            outcome
        }
    }

    fn link(&self) -> Result<(), CompileError> {
        let api = self.gl.api();
        // SAFETY: the program is alive.
        unsafe {
            api.link_program(self.raw);
            if api.get_program_link_status(self.raw) {
                return Ok(());
            }
            Err(CompileError {
                stage: ShaderStage::Link,
                log: api.get_program_info_log(self.raw),
            })
        }
    }

    fn find_uniforms(&mut self) {
        let api = self.gl.api();
        // SAFETY: the program is alive, and glow measures the strings.
        unsafe {
            for index in 0..api.get_active_uniforms(self.raw) {
                let Some(uniform) = api.get_active_uniform(self.raw, index) else {
                    continue;
                };
                let Some(location) = api.get_uniform_location(self.raw, &uniform.name) else {
                    continue;
                };
                let gl_type = uniform.utype;
                self.uniforms
                    .insert(uniform.name, ActiveUniform { location, gl_type });
            }
        }
    }

    pub fn bind(&self) {
        // SAFETY: the program is alive.
        unsafe { self.gl.api().use_program(Some(self.raw)) };
    }

    /// Sets a uniform of the bound program, if it has one of that name. False if its type is
    /// another.
    pub fn set(&self, name: &str, value: UniformValue) -> bool {
        let Some(uniform) = self.uniforms.get(name) else {
            return true;
        };
        if !value.fits(uniform.gl_type) {
            return false;
        }
        let api = self.gl.api();
        let location = Some(&uniform.location);
        // SAFETY: the type was just checked, so each array is as long as the uniform needs.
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
        true
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let api = self.gl.api();
        // SAFETY: this is the name's only owner. A program in use would outlive its deletion.
        unsafe {
            api.use_program(None);
            api.delete_program(self.raw);
        }
    }
}
