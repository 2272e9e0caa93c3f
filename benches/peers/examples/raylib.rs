//! The drawing scenes in raylib.

use peers::common::Arguments;
use peers::common::drawing::{TEXT_SIZE, TileScene, WINDOW};
use peers::common::timer::Timer;
use peers::{Area, Engine, LookupDraw, Scene, lookup_size, picture_name, to_floats};
use raylib::prelude::*;

const FRAGMENT: &str = "#version 330
in vec2 fragTexCoord;
in vec4 fragColor;
uniform sampler2D texture0;
uniform sampler2D sheet;
uniform vec2 cell_count;
uniform float side;
out vec4 color;
void main() {
    vec2 cell = fragTexCoord * cell_count;
    vec4 slot = texelFetch(texture0, ivec2(cell), 0);
    color = texelFetch(sheet, ivec2((slot.xy * 255.0 + 0.0001 + fract(cell)) * side), 0);
    color.a *= slot.a * fragColor.a;
}";

struct Lookup {
    shader: Shader,
    sheet_uniform: i32,
    /// One for each layer.
    cells: Vec<Texture2D>,
}

impl Lookup {
    fn new(raylib: &mut RaylibHandle, thread: &RaylibThread, scene: &TileScene) -> Self {
        let size = lookup_size(scene);
        let mut shader = raylib.load_shader_from_memory(thread, None, Some(FRAGMENT));
        shader.set_shader_value(shader.get_shader_location("cell_count"), to_floats(size));
        shader.set_shader_value(shader.get_shader_location("side"), scene.tile_side as f32);
        let blank = Image::gen_image_color(size[0], size[1], Color::BLANK);
        let new_cells = |_| {
            raylib
                .load_texture_from_image(thread, &blank)
                .expect("it fits")
        };
        Self {
            sheet_uniform: shader.get_shader_location("sheet"),
            shader,
            cells: (0..scene.layers).map(new_cells).collect(),
        }
    }
}

struct Assets {
    picture: Texture2D,
    sheet: Texture2D,
    font: Option<Font>,
    lookup: Option<Lookup>,
}

impl Assets {
    fn new(raylib: &mut RaylibHandle, thread: &RaylibThread, arguments: &Arguments) -> Self {
        let scene = TileScene::named(arguments);
        let mut load = |name: &str| {
            raylib
                .load_texture(thread, &arguments.path(name))
                .expect("the file is there")
        };
        let picture = load(picture_name(arguments));
        let sheet = load(&scene.sheet_name());
        let load_font = || {
            raylib
                .load_font_ex(thread, &arguments.path("font.ttf"), TEXT_SIZE, None)
                .expect("it is a font")
        };
        Self {
            picture,
            sheet,
            font: (arguments.scene == "game").then(load_font),
            lookup: arguments
                .uses_lookup()
                .then(|| Lookup::new(raylib, thread, &scene)),
        }
    }
}

struct Raylib<'a, 'b> {
    draw: &'a mut RaylibDrawHandle<'b>,
    assets: &'a mut Assets,
}

#[inline]
fn rectangle([x, y, width, height]: Area) -> Rectangle {
    Rectangle::new(x, y, width, height)
}

#[inline]
fn color([red, green, blue, alpha]: [u8; 4]) -> Color {
    Color::new(red, green, blue, alpha)
}

#[inline]
fn draw_part(
    draw: &mut impl RaylibDraw,
    texture: &Texture2D,
    source: Area,
    area: Area,
    tint: [u8; 4],
) {
    let no_origin = Vector2::new(0.0, 0.0);
    draw.draw_texture_pro(
        texture,
        rectangle(source),
        rectangle(area),
        no_origin,
        0.0,
        color(tint),
    );
}

impl Engine for Raylib<'_, '_> {
    fn sprite(&mut self, source: Area, area: Area) {
        draw_part(self.draw, &self.assets.picture, source, area, peers::WHITE);
    }

    fn turned(&mut self, [x, y]: [f32; 2], side: f32, radians: f32, tint: [u8; 4]) {
        self.draw.draw_texture_pro(
            &self.assets.picture,
            rectangle([0.0, 0.0, 16.0, 16.0]),
            rectangle([x, y, side, side]),
            Vector2::new(side / 2.0, side / 2.0),
            radians.to_degrees(),
            color(tint),
        );
    }

    fn square(&mut self, area: Area, fill: [u8; 4]) {
        self.draw.draw_rectangle_rec(rectangle(area), color(fill));
    }

    fn text(&mut self, words: &str, [x, y]: [f32; 2]) {
        let font = self.assets.font.as_ref().expect("the scene has text");
        self.draw.draw_text_ex(
            font,
            words,
            Vector2::new(x, y),
            TEXT_SIZE as f32,
            0.0,
            Color::WHITE,
        );
    }

    fn tile(&mut self, source: Area, area: Area, tint: [u8; 4]) {
        draw_part(self.draw, &self.assets.sheet, source, area, tint);
    }

    fn upload_cells(&mut self, layer: usize, rgba: &[u8]) {
        let lookup = self.assets.lookup.as_mut().expect("it was asked for");
        lookup.cells[layer]
            .update_texture(rgba)
            .expect("the size is right");
    }

    fn lookup(&mut self, draw: &LookupDraw) {
        let lookup = self.assets.lookup.as_mut().expect("it was asked for");
        let [width, height] = to_floats(WINDOW);
        // A sampler must be set inside the mode, whose guard would keep the shader borrowed.
        std::mem::forget(self.draw.begin_shader_mode(&mut lookup.shader));
        lookup
            .shader
            .set_shader_value_texture(lookup.sheet_uniform, &self.assets.sheet);
        let mut shaded = self.draw.begin_shader_mode(&mut lookup.shader);
        draw_part(
            &mut shaded,
            &lookup.cells[draw.layer],
            draw.cells,
            [0.0, 0.0, width, height],
            draw.tint,
        );
    }
}

fn main() {
    let arguments = Arguments::read().expect("usage: raylib SCENE SCALE FOLDER [lookup]");
    let (mut raylib, thread) = raylib::init()
        .size(WINDOW[0], WINDOW[1])
        .log_level(TraceLogLevel::LOG_ERROR)
        .build();
    let mut assets = Assets::new(&mut raylib, &thread, &arguments);
    let mut scene = Scene::new(&arguments);
    let mut timer = Timer::default();
    while let Some(frame) = timer.next_frame() {
        let mut draw = raylib.begin_drawing(&thread);
        draw.clear_background(Color::BLACK);
        let mut engine = Raylib {
            draw: &mut draw,
            assets: &mut assets,
        };
        scene.draw(&mut engine, frame);
        if arguments.keeps_picture_of(frame) {
            // A change of mode draws the batch.
            drop(draw.begin_blend_mode(BlendMode::BLEND_ADDITIVE));
            let screen = draw.load_image_from_screen(&thread);
            arguments.keep_picture(&screen.get_image_data_u8(false));
        }
    }
}
