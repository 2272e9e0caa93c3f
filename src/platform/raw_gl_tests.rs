//! Whatever state `Frame::with_gl` is left in, the engine draws on as before.

use glow::HasContext;

use crate::{
    Blend, Color, Content, Image, Material, Rect, ResourceManager, Sprite, SpriteRenderer,
    Texture2D, vec2,
};

const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);
const BLUE: Color = Color::rgb(0, 0, 255);
const YELLOW: Color = Color::rgb(255, 255, 0);
const WHITE: Color = Color::WHITE;
const CLEAR: Color = Color::TRANSPARENT;

/// Each of these can throw a fragment away.
const TESTS: [u32; 3] = [glow::DEPTH_TEST, glow::STENCIL_TEST, glow::CULL_FACE];

/// Leaves GL unable to draw, upload or read back anything rightly. The context frees what this
/// makes.
fn disturb(gl: &glow::Context) {
    bind_other_program(gl);
    bind_other_buffers(gl);
    bind_other_textures(gl);
    bind_other_target(gl);
    discard_every_fragment(gl);
    change_pixel_layout(gl);
    // SAFETY: it takes no arguments.
    let error = unsafe { gl.get_error() };
    assert_eq!(error, glow::NO_ERROR, "GL must have taken every change");
}

fn bind_other_program(gl: &glow::Context) {
    let vertex = "#version 330 core\nvoid main() { gl_Position = vec4(0.0); }";
    let fragment = "#version 330 core\nout vec4 color;\nvoid main() { color = vec4(0.5); }";
    let stages = [
        (glow::VERTEX_SHADER, vertex),
        (glow::FRAGMENT_SHADER, fragment),
    ];
    // SAFETY: each object is made just before its use, and glow measures the strings.
    unsafe {
        let program = gl.create_program().unwrap();
        for (stage, source) in stages {
            let shader = gl.create_shader(stage).unwrap();
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        gl.use_program(Some(program));
    }
}

fn bind_other_buffers(gl: &glow::Context) {
    let targets = [
        glow::ARRAY_BUFFER,
        glow::ELEMENT_ARRAY_BUFFER,
        glow::PIXEL_PACK_BUFFER,
        glow::PIXEL_UNPACK_BUFFER,
    ];
    // SAFETY: each object is made just before its use, and no pointers are passed.
    unsafe {
        // This comes first, because an index buffer becomes part of the vertex array that is bound.
        gl.bind_vertex_array(Some(gl.create_vertex_array().unwrap()));
        for target in targets {
            gl.bind_buffer(target, Some(gl.create_buffer().unwrap()));
        }
    }
}

fn bind_other_textures(gl: &glow::Context) {
    // SAFETY: each object is made just before its use, and no pointers are passed.
    unsafe {
        // A new sampler wants mipmaps, so a texture of the engine's is black through it.
        let sampler = gl.create_sampler().unwrap();
        for unit in 0..4 {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(gl.create_texture().unwrap()));
            gl.bind_sampler(unit, Some(sampler));
        }
    }
}

fn bind_other_target(gl: &glow::Context) {
    // SAFETY: the framebuffer is made just before its use, and no pointers are passed.
    unsafe {
        let framebuffer = gl.create_framebuffer().unwrap();
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
        gl.viewport(1, 1, 1, 1);
        gl.scissor(0, 0, 0, 0);
        gl.enable(glow::SCISSOR_TEST);
    }
}

fn discard_every_fragment(gl: &glow::Context) {
    // SAFETY: only constants are passed.
    unsafe {
        gl.enable(glow::BLEND);
        gl.blend_func(glow::ZERO, glow::ONE);
        gl.blend_equation(glow::FUNC_REVERSE_SUBTRACT);
        gl.color_mask(false, false, false, false);
        gl.depth_func(glow::NEVER);
        gl.stencil_func(glow::NEVER, 0, 0);
        gl.cull_face(glow::FRONT_AND_BACK);
        for test in TESTS {
            gl.enable(test);
        }
    }
}

fn change_pixel_layout(gl: &glow::Context) {
    let settings = [
        (glow::PACK_ALIGNMENT, 8),
        (glow::PACK_ROW_LENGTH, 7),
        (glow::PACK_SKIP_ROWS, 1),
        (glow::PACK_SKIP_PIXELS, 1),
        (glow::UNPACK_ALIGNMENT, 8),
        (glow::UNPACK_ROW_LENGTH, 7),
        (glow::UNPACK_SKIP_ROWS, 1),
        (glow::UNPACK_SKIP_PIXELS, 1),
    ];
    for (setting, value) in settings {
        // SAFETY: only constants are passed, and the engine sets the layout again before it moves
        // pixels.
        unsafe { gl.pixel_store_i32(setting, value) };
    }
}

/// A picture has no depth or stencil buffer, so its pixels cannot show that those tests were left
/// on.
fn assert_tests_are_off(gl: &glow::Context) {
    for test in TESTS {
        // SAFETY: only a constant is passed.
        let is_enabled = unsafe { gl.is_enabled(test) };
        assert!(!is_enabled, "capability {test:#x}");
    }
}

#[test]
fn raw_gl_leaves_the_batch_working() {
    let mut resources = ResourceManager::new(Content::new());
    let mut renderer = SpriteRenderer::new(&mut resources).unwrap();
    let additive = Material::new().blend(Blend::Additive);
    for (number, color) in [BLUE, WHITE, GREEN].into_iter().enumerate() {
        // Each frame has a new texture to upload. Odd widths make the alignment of rows matter.
        let texels = [[CLEAR, GREEN, color], [WHITE, color, BLUE]];
        let image = Image::from_fn(3, 2, |x, y| texels[y as usize][x as usize]);
        let texture = resources.insert(number.to_string(), Texture2D::new(image));

        let picture = renderer.render(&resources, 5, 2, |frame| {
            frame.fill_rect(Rect::new(0.0, 0.0, 2.0, 2.0), RED);
            assert!(frame.with_gl(|gl| gl.version().major) >= 3);
            frame.with_gl(disturb);
            frame.draw_sprite(Sprite::new(texture, vec2(1.0, 0.0)));
            frame.with_material(&additive, |frame| {
                frame.fill_rect(Rect::new(0.0, 1.0, 1.0, 1.0), GREEN);
            });
            frame.with_gl(assert_tests_are_off);
            // The read-back and the next frame start from this.
            frame.with_gl(disturb);
        });

        let pixels: Vec<Color> = picture.unwrap().pixels().collect();
        let expected = [
            [RED, RED, GREEN, color, CLEAR],
            [YELLOW, WHITE, color, BLUE, CLEAR],
        ];
        assert_eq!(pixels, expected.concat(), "frame {number}");
        // Raw GL parts the first two draws, and the material parts the last two.
        assert_eq!(renderer.stats().draw_calls, 3, "frame {number}");
        assert!(renderer.errors().is_empty(), "frame {number}");
    }
}

/// Changes whatever the engine has left bound, without making anything of its own first.
fn meddle_with_what_is_bound(gl: &glow::Context, own_indices: bool) {
    // SAFETY: glow measures the slices, and nothing is drawn.
    unsafe {
        let indices = own_indices.then(|| gl.create_buffer().unwrap());
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, indices);
        gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, &[0; 2], glow::STATIC_DRAW);
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, &[0; 2], glow::STATIC_DRAW);
        gl.disable_vertex_attrib_array(0);
        gl.vertex_attrib_divisor(1, 7);
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_SWIZZLE_R, glow::ZERO as i32);
    }
}

#[test]
fn raw_gl_cannot_reach_the_engines_buffers_or_textures() {
    let mut resources = ResourceManager::new(Content::new());
    let mut renderer = SpriteRenderer::new(&mut resources).unwrap();
    for own_indices in [false, true, false] {
        let picture = renderer.render(&resources, 2, 1, |frame| {
            frame.fill_rect(Rect::new(0.0, 0.0, 1.0, 1.0), RED);
            frame.with_gl(|gl| meddle_with_what_is_bound(gl, own_indices));
            frame.fill_rect(Rect::new(1.0, 0.0, 1.0, 1.0), YELLOW);
        });
        let pixels: Vec<Color> = picture.unwrap().pixels().collect();
        assert_eq!(pixels, [RED, YELLOW]);
        assert!(renderer.errors().is_empty());
    }
}

#[test]
fn a_mistake_of_the_engines_own_is_reported() {
    let gl = super::Gl::headless().unwrap();
    assert!(gl.take_error().is_none());
    // SAFETY: GL refuses a constant that it does not know.
    unsafe { gl.api().enable(0) };
    // Neither lending GL nor asking it about memory may lose the error.
    gl.lend(|_| {});
    super::Texture::new(&gl, [1, 1], super::Format::Rgba).unwrap();
    assert!(gl.take_error().unwrap().cause().contains("0x0500"));
    assert!(gl.take_error().is_none());
}
