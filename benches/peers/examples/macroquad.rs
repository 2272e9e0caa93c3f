//! The drawing scenes in macroquad.

#[allow(dead_code, reason = "the physics scenes are the other program's")]
#[path = "../../common/scenes.rs"]
mod scenes;

use macroquad::prelude::*;
use scenes::{Arguments, CHECKED_FRAME, Lcg, TEXTURES, Timer, WINDOW};

fn arguments() -> Arguments {
    Arguments::read().expect("usage: macroquad SCENE SCALE FOLDER")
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
    let quads: usize = if arguments().scene == "sprites-mixed" {
        2
    } else {
        16_000
    };
    macroquad::conf::Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: 4 * quads,
        draw_call_index_capacity: 6 * quads,
        default_filter_mode: FilterMode::Nearest,
        ..Default::default()
    }
}

#[macroquad::main(config)]
async fn main() {
    let arguments = arguments();
    let mut timer = Timer::default();
    let load = |name: &str| {
        let path = format!("{}/{name}.png", arguments.folder);
        let bytes = std::fs::read(path).expect("the picture is there");
        Texture2D::from_file_with_format(&bytes, None)
    };
    let mut draw: Box<dyn FnMut(u32)> = if arguments.scene.starts_with("sprites") {
        let count = if arguments.scene == "sprites" {
            1
        } else {
            TEXTURES
        };
        let sprites = scenes::sprites(arguments.scale);
        let textures: Vec<Texture2D> = (0..count)
            .map(|index| load(&format!("sprite-{index}")))
            .collect();
        if arguments.scene == "sprites-mixed-atlas" {
            build_textures_atlas();
        }
        Box::new(move |frame| {
            for (&sprite, texture) in sprites.iter().zip(textures.iter().cycle()) {
                let [x, y] = scenes::sprite_position(sprite, frame);
                draw_texture(texture, x as f32, y as f32, WHITE);
            }
        })
    } else {
        let sheet = load("tiles");
        let [width, height] = arguments.map_size();
        let pixels = arguments.tile_pixels();
        let edits = arguments.edits_a_frame();
        let mut kinds: Vec<u8> = (0..height)
            .flat_map(|y| (0..width).map(move |x| scenes::tile_kind(x, y)))
            .collect();
        let mut random = Lcg(5);
        Box::new(move |frame| {
            for _ in 0..edits {
                let (x, y, kind) = scenes::edit(&mut random, frame, pixels);
                kinds[(y * width + x) as usize] = kind;
            }
            let [left, top] = scenes::scroll(frame);
            for y in top / pixels..=(top + WINDOW[1] - 1) / pixels {
                for x in left / pixels..=(left + WINDOW[0] - 1) / pixels {
                    let kind = kinds[(y * width + x) as usize];
                    let source = Rect::new(f32::from(kind) * 16.0, 0.0, 16.0, 16.0);
                    let params = DrawTextureParams {
                        dest_size: Some(Vec2::splat(pixels as f32)),
                        source: Some(source),
                        ..Default::default()
                    };
                    draw_texture_ex(
                        &sheet,
                        (x * pixels - left) as f32,
                        (y * pixels - top) as f32,
                        WHITE,
                        params,
                    );
                }
            }
        })
    };
    // It clears the screen by itself at the start of each frame.
    while let Some(frame) = timer.next_frame() {
        draw(frame);
        if frame == CHECKED_FRAME {
            let rows: Vec<u8> = get_screen_data()
                .bytes
                .chunks(WINDOW[0] as usize * 4)
                .rev()
                .flatten()
                .copied()
                .collect();
            std::fs::write(format!("{}/frame.rgba", arguments.folder), rows)
                .expect("the folder is writable");
        }
        next_frame().await;
    }
}
