//! The shader hook, materials and effects.

use std::path::Path;

use tilestone::{
    Blend, Color, Content, DVec2, GameMap, Image, Material, Rect, ResourceManager, Shader, Sprite,
    Texture2D, vec2,
};

use crate::support::*;

fn studio_with(files: &[(&str, &str)]) -> Studio {
    let content = Content::built_in()
        .file("a.map", "#.")
        .file("assets/textures/stone.png", plain(16, RED));
    Studio::with(ResourceManager::new(
        files
            .iter()
            .fold(content, |content, (name, text)| content.file(name, text)),
    ))
}

#[test]
fn one_hook_restyles_sprites_and_tiles_at_any_zoom_and_leaves_empty_cells_alone() {
    let mut studio = studio_with(&[(
        "shaders/shade.glsl",
        "vec4 shade(vec4 color, vec2 world) { return world.y < 100.0 ? vec4(0, 1, 0, 1) : vec4(0, 0, 1, 1); }",
    )]);
    let map = studio.resources.load::<GameMap>("a.map").unwrap();
    let dot = studio.texture(Image::new(16, 16, CLEAR));
    for zoom in [2.0, 1.0 / 16.0] {
        let picture = studio.view(600, vec2(0.0, 0.0), zoom, |frame| {
            frame.draw_map(&frame.resources()[map]);
            frame.draw_sprite(Sprite::new(dot, vec2(0.0, 112.0)));
        });
        let at = |x: f64, y: f64| picture.get((300.0 + x * zoom) as i32, (300.0 + y * zoom) as i32);
        assert_eq!(
            [at(8.0, 8.0), at(24.0, 8.0), at(8.0, 120.0)],
            [GREEN, CLEAR, BLUE],
            "zoom {zoom}"
        );
    }
}

#[test]
fn a_material_has_typed_uniforms_and_textures_for_sprites_and_layers() {
    let source = "uniform float amount; uniform vec4 paint; uniform int on; uniform sampler2D pattern;
        vec4 material(vec4 color, vec2 world) { return on == 1 ? mix(paint, texture(pattern, local_uv()), amount) : sample_local(1.0 - local_uv()); }";
    let mut studio = studio_with(&[("paint.glsl", source)]);
    let map = studio.resources.load::<GameMap>("a.map").unwrap();
    let pattern = studio.texture(quadrants(16));
    let mut material = Material::new().shader(studio.resources.load("paint.glsl").unwrap());
    material.set_uniform("pattern", pattern);
    material.set_uniform("paint", BLUE);
    let draw = |studio: &mut Studio, material: &Material| {
        let picture = studio.draw(32, 16, |frame| {
            frame.with_material(material, |frame| {
                frame.draw_map(&frame.resources()[map]);
                frame.draw_sprite(Sprite::new(pattern, vec2(16.0, 0.0)));
            });
        });
        [4, 12, 20, 28].map(|x| picture.get(x, 4))
    };
    assert_eq!(draw(&mut studio, &material), [RED, RED, Color::WHITE, BLUE]);
    material.set_uniform("on", true);
    assert_eq!(draw(&mut studio, &material), [BLUE; 4]);
    material.set_uniform("amount", 1.0);
    assert_eq!(
        (draw(&mut studio, &material), studio.errors()),
        ([RED, GREEN, RED, GREEN], String::new())
    );
    material.set_uniform("amount", vec2(1.0, 1.0));
    draw(&mut studio, &material);
    assert!(
        studio
            .errors()
            .starts_with("paint.glsl: the uniform `amount` cannot take")
    );
}

#[test]
fn blend_modes_cover_add_and_multiply() {
    let mut studio = Studio::new();
    let paint = Color::rgba(200, 0, 0, 128);
    let texture = studio.texture(Image::new(8, 8, paint));
    for (blend, expected) in [
        (Blend::Alpha, Color::rgb(150, 50, 100)),
        (Blend::Additive, Color::rgb(200, 100, 200)),
        (Blend::Multiply, Color::rgb(89, 50, 100)),
    ] {
        let picture = studio.draw(128, 8, |frame| {
            frame.clear(Color::rgb(100, 100, 200));
            frame.with_material(&Material::new().blend(blend), |frame| {
                frame.fill_rect(Rect::new(0.0, 0.0, 8.0, 8.0), paint);
                // Apart, so that the sprite is drawn by the plainest shader.
                frame.finish();
                frame.draw_sprite(Sprite::new(texture, vec2(100.0, 0.0)));
            });
        });
        for x in [4, 104] {
            assert_near(picture.get(x, 4), expected, 1);
        }
    }
}

#[test]
fn effects_chain_in_order_and_cost_a_call_each() {
    let mut studio = studio_with(&[
        (
            "swap.glsl",
            "vec4 effect(vec2 uv) { return scene(uv).grba; }",
        ),
        (
            "top.glsl",
            "vec4 effect(vec2 uv) { return uv.y < 0.5 ? vec4(1, 0, 0, 1) : scene(vec2(1.0 - uv.x, uv.y)); }",
        ),
    ]);
    let [swap, top] = ["swap.glsl", "top.glsl"]
        .map(|name| Material::new().shader(studio.resources.load(name).unwrap()));
    let marker = studio.texture(quadrants(2));
    for (chain, expected) in [
        (vec![], "rg/bw"),
        (vec![&swap, &top], "rr/wb"),
        (vec![&top, &swap], "gg/wb"),
    ] {
        let picture = studio.draw(2, 2, |frame| {
            frame.draw_sprite(Sprite::new(marker, DVec2::zeros()));
            for effect in &chain {
                frame.apply_effect(effect);
            }
        });
        assert_eq!(
            (
                letters(&picture).as_str(),
                studio.renderer.stats().draw_calls
            ),
            (expected, 1 + chain.len())
        );
    }
}

#[test]
fn each_shipped_effect_changes_the_picture() {
    let mut studio = Studio::new();
    for name in ["crt", "night", "underwater"] {
        let effect = Material::new().shader(
            studio
                .resources
                .load(format!("shaders/effects/{name}.glsl"))
                .unwrap(),
        );
        let picture = studio.draw(64, 64, |frame| {
            frame.clear(Color::rgb(200, 150, 100));
            frame.apply_effect(&effect);
        });
        assert!(
            studio.errors().is_empty()
                && count(&picture, Color::rgb(200, 150, 100)) < 100
                && picture.get(32, 32).r > 40,
            "{name}"
        );
    }
}

#[test]
fn a_compile_error_points_into_the_included_file_however_it_was_saved() {
    let main = "\u{feff}#version 330 core\r\n// café\r\n#include \"lib\\help.glsl\"\r\nvec4 effect(vec2 uv) { return help(); }";
    let mut studio = studio_with(&[
        ("fx.glsl", main),
        (
            "lib/help.glsl",
            "/* one\r\ntwo */\r\nvec4 help() { return nonsense; }",
        ),
        ("none.glsl", "float x;"),
    ]);
    let check = |studio: &mut Studio, name: &str| {
        let shader = studio.resources.load::<Shader>(name).unwrap();
        studio
            .renderer
            .check_shaders(&studio.resources, &[shader])
            .unwrap_err()
    };
    let error = check(&mut studio, "fx.glsl");
    assert!(
        error.file().map(Path::new) == Some(Path::new("lib/help.glsl"))
            && error.line() == Some(3)
            && error.cause().contains("nonsense"),
        "{error}"
    );
    assert_eq!(
        check(&mut studio, "none.glsl").to_string(),
        "none.glsl:1: it must define the function `vec4 effect`"
    );
}

/// The colour that each material gives a white pixel, all in one frame.
fn colors_of<const COUNT: usize>(
    studio: &mut Studio,
    materials: [&Material; COUNT],
) -> [Color; COUNT] {
    let picture = studio.draw(COUNT as u32, 1, |frame| {
        for (x, material) in (0..).zip(materials) {
            let pixel = Rect::new(f64::from(x), 0.0, 1.0, 1.0);
            frame.with_material(material, |frame| frame.fill_rect(pixel, Color::WHITE));
        }
    });
    std::array::from_fn(|x| picture.get(x as i32, 0))
}

#[test]
fn a_uniform_that_a_material_leaves_unset_has_its_default() {
    // GLSL ES allows a uniform no initial value.
    let source = "uniform float red;
        #ifdef GL_ES
        const float blue = 1.0;
        #else
        uniform float blue = 1.0;
        #endif
        vec4 material(vec4 color, vec2 world) { return vec4(red, u_time, blue, 1.0); }";
    let mut studio = studio_with(&[("mix.glsl", source)]);
    let unset = Material::new().shader(studio.resources.load("mix.glsl").unwrap());
    let mut set = unset.clone();
    set.set_uniform("red", 1.0);
    set.set_uniform("u_time", 1.0);
    set.set_uniform("blue", 0.0);
    for _ in 0..2 {
        let [before, during, after] = colors_of(&mut studio, [&unset, &set, &unset]);
        assert_eq!([before, after], [BLUE; 2]);
        assert_eq!([during.r, during.g], [255; 2]);
        colors_of(&mut studio, [&set]);
    }
}

#[test]
fn each_element_of_an_array_can_be_set() {
    let source = "uniform vec4 u_pal[3]; uniform int u_pick;
        vec4 material(vec4 color, vec2 world) { return u_pal[u_pick]; }";
    let mut studio = studio_with(&[("palette.glsl", source)]);
    let mut palette = Material::new().shader(studio.resources.load("palette.glsl").unwrap());
    for (name, color) in [("u_pal", RED), ("u_pal[1]", GREEN), ("u_pal[2]", BLUE)] {
        palette.set_uniform(name, color);
    }
    let picks = [0, 1, 2].map(|pick| {
        palette.set_uniform("u_pick", pick);
        palette.clone()
    });
    assert_eq!(colors_of(&mut studio, picks.each_ref()), [RED, GREEN, BLUE]);
}

#[test]
fn a_material_or_an_effect_that_reads_its_own_target_is_reported() {
    let source = "uniform sampler2D u_past;
        vec4 material(vec4 color, vec2 world) { return texture(u_past, world); }
        vec4 effect(vec2 uv) { return texture(u_past, uv); }";
    let mut studio = studio_with(&[("echo.glsl", source)]);
    let [own, other] =
        ["own", "other"].map(|name| studio.resources.insert(name, Texture2D::target(2, 2)));
    let mut echo = Material::new().shader(studio.resources.load("echo.glsl").unwrap());
    let complaint =
        "own: the uniform `u_past` cannot read the render target that is being drawn into\n";
    for (read, expected) in [(own, complaint), (other, "")] {
        echo.set_uniform("u_past", read);
        for is_effect in [false, true] {
            studio.draw(1, 1, |frame| {
                frame.with_target(own, |frame| {
                    if is_effect {
                        frame.apply_effect(&echo);
                    } else {
                        frame.with_material(&echo, |frame| frame.fill_rect(frame.visible(), RED));
                    }
                });
            });
            assert_eq!(studio.errors(), expected);
        }
    }
}

#[test]
fn an_error_that_holds_the_word_warning_is_kept() {
    let mut studio = studio_with(&[(
        "fx.glsl",
        "\nvec4 effect(vec2 uv) { return warning_color; }",
    )]);
    let shader = studio.resources.load::<Shader>("fx.glsl").unwrap();
    let checked = studio.renderer.check_shaders(&studio.resources, &[shader]);
    let error = checked.unwrap_err();
    assert!(
        error.line() == Some(2) && error.cause().contains("warning_color"),
        "{error}"
    );
}

fn released_shader(name: &str) -> String {
    std::fs::read_to_string(fixture("v1/mod").join(name)).unwrap()
}

#[test]
fn an_unedited_shader_of_the_first_release_gives_way_however_it_was_saved() {
    // The fixture's `shade.glsl` is edited.
    let names =
        tilestone::internal::core_shader_files().filter(|name| !name.ends_with("shade.glsl"));
    for name in names {
        let name = name.to_str().unwrap();
        let load = |content: Content| {
            let mut resources = ResourceManager::new(content);
            let handle = resources.load::<Shader>(name).unwrap();
            resources[handle].clone()
        };
        let released = released_shader(name);
        let resaved = format!("\u{feff}{}", released.replace('\n', "\r\n"));
        for copy in [released, resaved] {
            assert!(
                load(Content::built_in().file(name, copy)) == load(Content::built_in()),
                "{name}"
            );
        }
    }
}

#[test]
fn an_edited_shader_of_the_first_release_shows_its_edit() {
    let swap = ("shade(material(color,", "shade(material(color.grba,");
    for (name, (old, new), expected) in [
        ("shaders/sprite.frag", swap, [RED, GREEN]),
        ("shaders/tile.frag", swap, [GREEN, RED]),
        (
            "shaders/sprite.vert",
            ("= a_tint;", "= a_tint * vec4(0, 0, 0, 1);"),
            [Color::BLACK; 2],
        ),
    ] {
        let mut studio = studio_with(&[(name, &released_shader(name).replace(old, new))]);
        let map = studio.resources.load::<GameMap>("a.map").unwrap();
        let dot = studio.texture(Image::new(16, 16, RED));
        for zoom in [2.0, 0.7] {
            let picture = studio.view(128, vec2(0.0, 0.0), zoom, |frame| {
                frame.draw_map(&frame.resources()[map]);
                frame.draw_sprite(Sprite::new(dot, vec2(0.0, -16.0)));
            });
            let middle = (8.0 * zoom) as i32;
            let colors = [64 + middle, 64 - middle].map(|y| picture.get(64 + middle, y));
            assert_eq!(
                (colors, studio.errors()),
                (expected, String::new()),
                "{name}"
            );
        }
    }
}
