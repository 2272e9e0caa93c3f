//! A triangle drawn with plain `glow` calls, in front of one sprite and behind another.
#![expect(unsafe_code, reason = "every call into `glow` is unsafe")]

use tilestone::glow::{self, HasContext};
use tilestone::{
    App, Color, Config, Context, Frame, Handle, Result, Sprite, Texture2D, glm, run, vec2,
};

const VERTEX: &str = "#version 330 core
uniform mat4 u_projection;
out vec3 v_color;
void main() {
    vec2 corner = vec2[](vec2(640, 110), vec2(940, 610), vec2(340, 610))[gl_VertexID];
    v_color = mat3(1.0)[gl_VertexID];
    gl_Position = u_projection * vec4(corner, 0.0, 1.0);
}";
const FRAGMENT: &str = "#version 330 core
in vec3 v_color;
out vec4 color;
void main() { color = vec4(v_color, 1.0); }";

/// Its objects last as long as the GL context, which frees them.
#[derive(Clone, Copy)]
struct Triangle(glow::Program, glow::VertexArray);

impl Triangle {
    fn new(gl: &glow::Context) -> Self {
        // SAFETY: the context is current inside `with_gl`, and each object is made just before its use.
        unsafe {
            let program = gl.create_program().expect("GL makes a program");
            for (kind, source) in [
                (glow::VERTEX_SHADER, VERTEX),
                (glow::FRAGMENT_SHADER, FRAGMENT),
            ] {
                let shader = gl.create_shader(kind).expect("GL makes a shader");
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
            }
            gl.link_program(program);
            assert!(
                gl.get_program_link_status(program),
                "{}",
                gl.get_program_info_log(program)
            );
            Self(
                program,
                gl.create_vertex_array().expect("GL makes a vertex array"),
            )
        }
    }

    fn draw(self, gl: &glow::Context, projection: glm::Mat4) {
        // SAFETY: both objects belong to this context, and the shader reads no buffer.
        unsafe {
            gl.use_program(Some(self.0));
            let location = gl.get_uniform_location(self.0, "u_projection");
            gl.uniform_matrix_4_f32_slice(location.as_ref(), false, projection.as_slice());
            gl.bind_vertex_array(Some(self.1));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
    }
}

struct Sandwich {
    hero: Handle<Texture2D>,
    triangle: Option<Triangle>,
}

impl App for Sandwich {
    fn update(&mut self, _: &mut Context) -> Result<()> {
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        let hero = |x: f64| Sprite::new(self.hero, vec2(x, 250.0)).size(vec2(192.0, 256.0));
        frame.clear(Color::rgb(24, 24, 40));
        frame.draw_sprite(hero(380.0));
        let projection = frame.projection().cast();
        frame.with_gl(|gl| {
            self.triangle
                .get_or_insert_with(|| Triangle::new(gl))
                .draw(gl, projection)
        });
        frame.draw_sprite(hero(708.0).mirror(true));
    }
}

fn main() -> Result<()> {
    run(Config::new("raw GL"), |context| {
        Ok(Sandwich {
            hero: context.resources.load("assets/textures/hero_still.png")?,
            triangle: None,
        })
    })
}
