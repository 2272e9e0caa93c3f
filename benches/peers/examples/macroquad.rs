//! The drawing scenes in macroquad.

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;
use peers::common::Arguments;
use peers::common::drawing::{TEXT_SIZE, TileScene, WINDOW};
use peers::common::timer::Timer;
use peers::{Area, Engine, LookupDraw, Scene, lookup_size, picture_name, to_floats};

const VERTEX: &str = "#version 330
in vec3 position;
in vec2 texcoord;
in vec4 color0;
uniform mat4 Model;
uniform mat4 Projection;
uniform vec2 cell_count;
out vec2 cell;
out vec4 tint;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    cell = texcoord * cell_count;
    tint = color0 / 255.0;
}";

const FRAGMENT: &str = "
in vec2 cell;
in vec4 tint;
uniform sampler2D Texture;
uniform sampler2D sheet;
uniform float side;
out vec4 color;
void main() {
    vec4 slot = texelFetch(Texture, ivec2(cell), 0);
    color = texelFetch(sheet, ivec2((slot.xy * 255.0 + 0.0001 + fract(cell)) * side), 0);
#ifdef BLENDED
    color.a *= slot.a * tint.a;
#endif
}";

fn arguments() -> Arguments {
    Arguments::read().expect("usage: macroquad SCENE SCALE FOLDER [lookup]")
}

fn config() -> macroquad::conf::Conf {
    let mut window = Conf {
        window_width: WINDOW[0],
        window_height: WINDOW[1],
        window_resizable: false,
        ..Conf::default()
    };
    window.platform.swap_interval = Some(0);
    // Its docs advise sizing these to the draw calls: each call owns buffers this large.
    let quads: usize = if arguments().scene.starts_with("sprites") {
        10_000
    } else {
        4000
    };
    macroquad::conf::Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: 4 * quads,
        draw_call_index_capacity: 6 * quads,
        default_filter_mode: FilterMode::Nearest,
        ..Default::default()
    }
}

fn lookup_material(scene: &TileScene, sheet: &Texture2D, is_blended: bool) -> Material {
    let over = BlendState::new(
        Equation::Add,
        BlendFactor::Value(BlendValue::SourceAlpha),
        BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
    );
    let define = if is_blended { "#define BLENDED" } else { "" };
    let source = ShaderSource::Glsl {
        vertex: VERTEX,
        fragment: &format!("#version 330\n{define}{FRAGMENT}"),
    };
    let parameters = MaterialParams {
        pipeline_params: PipelineParams {
            color_blend: is_blended.then_some(over),
            ..Default::default()
        },
        uniforms: vec![
            UniformDesc::new("cell_count", UniformType::Float2),
            UniformDesc::new("side", UniformType::Float1),
        ],
        textures: vec!["sheet".to_owned()],
    };
    let material = load_material(source, parameters).expect("the shader compiles");
    material.set_uniform("cell_count", Vec2::from(to_floats(lookup_size(scene))));
    material.set_uniform("side", scene.tile_side as f32);
    material.set_texture("sheet", sheet.clone());
    material
}

struct Macroquad {
    picture: Texture2D,
    sheet: Texture2D,
    font: Option<Font>,
    /// One for each layer, with its material.
    lookups: Vec<(Texture2D, Material)>,
}

impl Macroquad {
    fn new(arguments: &Arguments) -> Self {
        let read = |name: &str| std::fs::read(arguments.path(name)).expect("the file is there");
        let scene = TileScene::named(arguments);
        let sheet = Texture2D::from_file_with_format(&read(&scene.sheet_name()), None);
        let mut lookups = Vec::new();
        if arguments.uses_lookup() {
            let [width, height] = lookup_size(&scene).map(|side| side as u16);
            for layer in 0..scene.layers {
                let cells = Texture2D::from_image(&Image::gen_image_color(width, height, BLANK));
                lookups.push((cells, lookup_material(&scene, &sheet, layer > 0)));
            }
        }
        let load_font = || load_ttf_font_from_bytes(&read("font.ttf")).expect("it is a font");
        Self {
            picture: Texture2D::from_file_with_format(&read(picture_name(arguments)), None),
            sheet,
            font: (arguments.scene == "game").then(load_font),
            lookups,
        }
    }
}

#[inline]
fn draw_part(texture: &Texture2D, [left, top, width, height]: Area, area: Area, tint: [u8; 4]) {
    let parameters = DrawTextureParams {
        dest_size: Some(vec2(area[2], area[3])),
        source: Some(Rect::new(left, top, width, height)),
        ..Default::default()
    };
    draw_texture_ex(texture, area[0], area[1], tint.into(), parameters);
}

impl Engine for Macroquad {
    fn sprite(&mut self, source: Area, area: Area) {
        draw_part(&self.picture, source, area, peers::WHITE);
    }

    fn turned(&mut self, [x, y]: [f32; 2], side: f32, radians: f32, tint: [u8; 4]) {
        let parameters = DrawTextureParams {
            dest_size: Some(Vec2::splat(side)),
            rotation: radians,
            ..Default::default()
        };
        draw_texture_ex(
            &self.picture,
            x - side / 2.0,
            y - side / 2.0,
            tint.into(),
            parameters,
        );
    }

    fn square(&mut self, [x, y, width, height]: Area, color: [u8; 4]) {
        draw_rectangle(x, y, width, height, color.into());
    }

    fn text(&mut self, words: &str, [x, y]: [f32; 2]) {
        let parameters = TextParams {
            font: self.font.as_ref(),
            font_size: TEXT_SIZE as u16,
            ..Default::default()
        };
        draw_text_ex(words, x, y + TEXT_SIZE as f32, parameters);
    }

    fn tile(&mut self, source: Area, area: Area, tint: [u8; 4]) {
        draw_part(&self.sheet, source, area, tint);
    }

    fn upload_cells(&mut self, layer: usize, rgba: &[u8]) {
        let (cells, _) = &self.lookups[layer];
        cells.update_from_bytes(cells.width() as u32, cells.height() as u32, rgba);
    }

    fn lookup(&mut self, draw: &LookupDraw) {
        let (cells, material) = &self.lookups[draw.layer];
        let [width, height] = to_floats(WINDOW);
        gl_use_material(material);
        draw_part(cells, draw.cells, [0.0, 0.0, width, height], draw.tint);
        gl_use_default_material();
    }
}

#[macroquad::main(config)]
async fn main() {
    let arguments = arguments();
    let mut engine = Macroquad::new(&arguments);
    let mut scene = Scene::new(&arguments);
    let mut timer = Timer::default();
    // It clears the screen by itself at the start of each frame.
    while let Some(frame) = timer.next_frame() {
        scene.draw(&mut engine, frame);
        if arguments.keeps_picture_of(frame) {
            let screen = get_screen_data();
            let rows: Vec<&[u8]> = screen.bytes.chunks(WINDOW[0] as usize * 4).rev().collect();
            arguments.keep_picture(&rows.concat());
        }
        next_frame().await;
    }
}
