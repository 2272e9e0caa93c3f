//! Shader programs.

use std::rc::Rc;

use glow::HasContext;
use rustc_hash::FxHashMap;

use super::Gl;
use super::gl::created;
use super::uniform::ActiveUniform;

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

pub(crate) struct Program {
    gl: Rc<Gl>,
    raw: glow::Program,
    uniforms: FxHashMap<String, Rc<ActiveUniform>>,
}

impl Program {
    pub fn new(gl: &Rc<Gl>, vertex: &str, fragment: &str) -> Result<Self, CompileError> {
        // SAFETY: it takes no arguments.
        let made = unsafe { gl.api().create_program() };
        let mut program = Self {
            gl: gl.clone(),
            raw: created(made),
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
            let shader = created(api.create_shader(gl_type));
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
        let gl = self.gl.clone();
        // SAFETY: the program is alive.
        let count = unsafe { gl.api().get_active_uniforms(self.raw) };
        for index in 0..count {
            // SAFETY: the program is alive, and the index is in range.
            if let Some(declared) = unsafe { gl.api().get_active_uniform(self.raw, index) } {
                self.add_declared(&declared);
            }
        }
    }

    /// GL lists an array once, by its first element. That one also goes by the array's bare name.
    fn add_declared(&mut self, declared: &glow::ActiveUniform) {
        let Some(first) = self.add_uniform(declared.name.clone(), declared.utype) else {
            return;
        };
        let Some(array) = declared.name.strip_suffix("[0]") else {
            return;
        };
        self.uniforms.insert(array.to_owned(), first);
        for index in 1..declared.size {
            self.add_uniform(format!("{array}[{index}]"), declared.utype);
        }
    }

    fn add_uniform(&mut self, name: String, gl_type: u32) -> Option<Rc<ActiveUniform>> {
        let uniform = Rc::new(ActiveUniform::find(&self.gl, self.raw, &name, gl_type)?);
        self.uniforms.insert(name, uniform.clone());
        Some(uniform)
    }

    /// The uniform of this name, unless the program has no use for one.
    pub fn uniform(&self, name: &str) -> Option<&Rc<ActiveUniform>> {
        self.uniforms.get(name)
    }

    pub fn bind(&self) {
        self.gl.bind_program(Some(self.raw));
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // A program in use would outlive its deletion.
        self.gl.bind_program(None);
        // SAFETY: this is the name's only owner.
        unsafe { self.gl.api().delete_program(self.raw) };
    }
}
