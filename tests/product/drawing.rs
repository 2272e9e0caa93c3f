//! Sprites, shapes, targets and text.

use std::f64::consts::FRAC_PI_2;

use tilestone::physics::Circle;
use tilestone::{
    Camera2D, Color, DVec2, Filter, Image, Random, Rect, Scaling, Sprite, Text, Texture2D, vec2,
};

use crate::support::*;

const ORIGIN: DVec2 = vec2(0.0, 0.0);

#[test]
fn every_setting_of_a_sprite_shows() {
    let mut studio = Studio::new();
    let sprite = Sprite::new(studio.texture(quadrants(2)), vec2(1.0, 1.0));
    let cases = [
        (sprite, "..../.rg./.bw./...."),
        (sprite.mirror(true), "..../.gr./.wb./...."),
        (
            sprite.origin(vec2(1.0, 1.0)).size(vec2(4.0, 2.0)),
            "rrgg/bbww/..../....",
        ),
        (
            sprite.source(Rect::new(1.0, 0.0, 1.0, 2.0)),
            "..../.g../.w../....",
        ),
        (
            sprite.origin(vec2(0.0, 2.0)).rotation(FRAC_PI_2),
            "..../.br./.wg./....",
        ),
        (sprite.tint(GREEN), "..../.kg./.kg./...."),
        (sprite.size(vec2(f64::NAN, 2.0)), "..../..../..../...."),
        (
            sprite.size(vec2(600.0, 600.0)).origin(vec2(300.0, 300.0)),
            "rggg/bwww/bwww/bwww",
        ),
    ];
    for (sprite, expected) in cases {
        assert_eq!(
            letters(&studio.draw(4, 4, |frame| frame.draw_sprite(sprite))),
            expected,
            "{sprite:?}"
        );
    }
}

#[test]
fn layers_and_y_sorting_decide_what_is_on_top() {
    let mut studio = Studio::new();
    let [red, green, blue] =
        [RED, GREEN, BLUE].map(|color| studio.texture(Image::new(1, 3, color)));
    let picture = studio.draw(2, 4, |frame| {
        frame.draw_sprite(Sprite::new(red, vec2(0.0, 1.0)).layer(1));
        frame.draw_sprite(Sprite::new(green, vec2(0.0, 0.0)));
        frame.draw_sprite(Sprite::new(blue, vec2(1.0, 1.0)).y_sort(1.0));
        frame.draw_sprite(Sprite::new(red, vec2(1.0, 0.0)).y_sort(0.0));
        frame.with_layer(-1, |frame| frame.fill_rect(frame.visible(), Color::WHITE));
    });
    assert_eq!(
        (
            letters(&picture).as_str(),
            studio.renderer.stats().draw_calls
        ),
        ("gr/rb/rb/rb", 1)
    );
}

#[test]
fn any_number_of_sprites_over_64_textures_is_one_call_in_order() {
    let mut studio = Studio::new();
    let color = |index: u32| Color::rgb((index % 64) as u8 * 4, 9, 200);
    let textures: Vec<_> = (0..64)
        .map(|index| studio.texture(Image::new(2, 1, color(index))))
        .collect();
    for count in [16_385, 20_000, 70_000] {
        // Each covers half of the one before.
        let place = |index: u32| vec2(index % 500, index / 500).cast();
        let picture = studio.draw(501, 140, |frame| {
            for index in 0..count {
                frame.draw_sprite(Sprite::new(textures[index as usize % 64], place(index)));
            }
        });
        assert!(
            (0..count).all(
                |index| picture.get((index % 500) as i32, (index / 500) as i32) == color(index)
            )
        );
        assert_eq!(
            (
                studio.renderer.stats().draw_calls,
                studio.renderer.stats().quads
            ),
            (1, count as usize)
        );
    }
}

#[test]
fn neighbours_in_a_sheet_or_the_atlas_never_bleed() {
    let mut studio = Studio::new();
    let sheet = studio.texture(Image::from_fn(48, 48, |x, y| {
        if (x / 16, y / 16) == (1, 1) {
            GREEN
        } else {
            MAGENTA
        }
    }));
    let [before, alone, after] =
        [MAGENTA, GREEN, MAGENTA].map(|color| studio.texture(Image::new(16, 16, color)));
    studio.draw(1, 1, |frame| {
        for texture in [before, alone, after] {
            frame.draw_sprite(Sprite::new(texture, ORIGIN));
        }
    });
    let mut random = Random::new(1);
    for filter in [Filter::Nearest, Filter::Linear] {
        for sprite in [
            Sprite::new(sheet, ORIGIN).source(Rect::new(16.0, 16.0, 16.0, 16.0)),
            Sprite::new(alone, ORIGIN),
        ] {
            for zoom in [0.3, 1.0, 1.2, 1.94, 7.5] {
                let picture = studio.view(160, vec2(8.0, 8.0), zoom, |frame| {
                    for turn in 0..40 {
                        let position = vec2(random.float(-9.0..9.0), random.float(-9.0..9.0));
                        frame.draw_sprite(
                            sprite
                                .origin(-position)
                                .filter(filter)
                                .rotation(f64::from(turn / 20 * turn)),
                        );
                    }
                });
                assert!(
                    count(&picture, GREEN) > 0
                        && count(&picture, GREEN) + count(&picture, CLEAR) == 160 * 160,
                    "{filter:?} at {zoom}"
                );
            }
        }
    }
}

#[test]
fn white_beside_transparent_black_has_no_dark_fringe() {
    let mut studio = Studio::new();
    let texture = studio.texture(Image::from_fn(2, 1, |x, _| {
        [Color::WHITE, CLEAR][x as usize]
    }));
    let sprite = Sprite::new(texture, vec2(1.3, 0.6))
        .size(vec2(29.0, 9.0))
        .filter(Filter::Linear);
    let over = |studio: &mut Studio, background| {
        studio.draw(32, 8, |frame| {
            frame.clear(background);
            frame.draw_sprite(sprite);
        })
    };
    assert_eq!(
        count(&over(&mut studio, Color::WHITE), Color::WHITE),
        32 * 8
    );
    assert_near(
        over(&mut studio, Color::BLACK).get(15, 4),
        Color::rgb(133, 133, 133),
        3,
    );
}

#[test]
fn shapes_cover_their_pixels() {
    let mut studio = Studio::new();
    let picture = studio.draw(5, 5, |frame| {
        frame.stroke_rect(Rect::new(0.0, 0.0, 4.0, 4.0), 1.0, RED);
        frame.fill_rect(Rect::new(1.0, 1.0, 1.0, 2.0), GREEN);
        frame.stroke_line(vec2(0.0, 4.5), vec2(5.0, 4.5), 1.0, BLUE);
    });
    assert_eq!(letters(&picture), "rrrr./rg.r./rg.r./rrrr./bbbbb");
    let disc = studio.draw(100, 100, |frame| {
        frame.fill_circle(Circle::new(vec2(50.0, 50.0), 40.0), RED.faded(0.5));
    });
    assert!(
        count(&disc, RED.faded(0.5)).abs_diff(5027) < 30
            && count(&disc, RED.faded(0.5)) + count(&disc, CLEAR) == 10_000
    );
}

#[test]
fn a_render_target_shows_what_drawing_directly_does() {
    let mut studio = Studio::new();
    let marker = studio.texture(quadrants(2));
    let target = studio.resources.insert("target", Texture2D::target(4, 3));
    let direct = studio.draw(4, 3, |frame| frame.draw_sprite(Sprite::new(marker, ORIGIN)));
    let through = studio.draw(4, 3, |frame| {
        frame.with_target(target, |frame| {
            frame.draw_sprite(Sprite::new(marker, ORIGIN));
        });
        frame.draw_sprite(Sprite::new(target, ORIGIN));
        assert_eq!(
            letters(&frame.read_texture(target, Rect::new(-1.0, 1.0, 3.0, 3.0))),
            ".bw/.../..."
        );
        assert_eq!(
            letters(&frame.read_texture(marker, Rect::new(1.0, 0.0, 2.0, 1.0))),
            "g."
        );
    });
    assert_eq!(
        (letters(&through), studio.errors()),
        (letters(&direct), String::new())
    );
    studio.draw(1, 1, |frame| {
        frame.with_target(marker, |_| panic!("not a target"));
    });
    assert!(studio.errors().contains("not a render target"));
}

#[test]
fn a_texture_too_large_to_share_a_page_draws_and_one_too_large_for_gl_is_reported() {
    let mut studio = Studio::new();
    let large = studio.texture(quadrants(1200));
    assert_eq!(
        letters(&studio.draw(2, 2, |frame| {
            frame.draw_sprite(Sprite::new(large, vec2(-599.0, -599.0)));
        })),
        "rg/bw"
    );
    let vast = studio
        .resources
        .insert("vast.png", Texture2D::new(Image::new(70_000, 1, RED)));
    assert_eq!(
        studio
            .draw(1, 1, |frame| frame.draw_sprite(Sprite::new(vast, ORIGIN)))
            .get(0, 0),
        MAGENTA
    );
    assert!(
        studio
            .errors()
            .starts_with("vast.png: the texture is 70000x1: this GPU takes from 1 to ")
    );
}

#[test]
fn a_pixel_perfect_view_is_a_whole_multiple_between_bars() {
    let mut studio = Studio::new();
    let mut camera = Camera2D::new(vec2(7.0, 4.0));
    let marker = studio.texture(quadrants(2));
    camera.set_scaling(Scaling::PixelPerfect(vec2(2.0, 2.0)));
    let picture = studio.draw(7, 4, |frame| {
        frame.with_camera(&camera, |frame| {
            frame.fill_rect(Rect::new(-9.0, -9.0, 99.0, 99.0), Color::BLACK);
            frame.draw_sprite(Sprite::new(marker, vec2(0.0, 1.0)));
        });
    });
    assert_eq!(letters(&picture), ".kkkk../.kkkk../.rrgg../.rrgg..");
}

#[test]
fn text_is_drawn_where_it_is_measured_and_wraps() {
    let mut studio = Studio::new();
    let text = Text::new("Many small words", vec2(10.0, 10.0)).size(20.0);
    let mut sizes = Vec::new();
    let picture = studio.draw(220, 120, |frame| {
        sizes = vec![
            frame.measure_text(text).size,
            frame.measure_text(text.wrap(80.0)).size,
        ];
        frame.draw_text(text.wrap(80.0));
    });
    assert!(
        sizes[0].x > 160.0 && sizes[0].y == 25.0 && sizes[1].x <= 80.0 && sizes[1].y == 75.0,
        "{sizes:?}"
    );
    let inked = |image: &Image| image.pixels().filter(|pixel| pixel.a > 0).count();
    assert!(
        inked(&picture) > 600
            && inked(&picture.cropped(Rect {
                position: vec2(10.0, 10.0),
                size: sizes[1].add_scalar(1.0)
            })) == inked(&picture)
    );
}

#[test]
#[cfg(target_os = "linux")] // The font is a Linux package.
fn chinese_works_once_a_font_has_it() {
    let mut studio = Studio::new();
    let pictures = |studio: &mut Studio| {
        ["石", "土"].map(|word| {
            studio.draw(40, 40, |frame| {
                frame.draw_text(Text::new(word, ORIGIN).size(30.0));
            })
        })
    };
    let [stone, soil] = pictures(&mut studio);
    assert_eq!(stone, soil, "both are the box for a missing glyph");
    studio
        .resources
        .load::<tilestone::Font>("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
        .expect("scripts/test installs this font");
    let [stone, soil] = pictures(&mut studio);
    assert!(stone != soil && count(&stone, Color::WHITE) > 20);
}

#[test]
fn two_renderers_on_one_thread_keep_apart() {
    let mut first = Studio::new();
    let mut second = Studio::new();
    let red = first.texture(Image::new(1, 1, RED));
    let blue = second.texture(Image::new(1, 1, BLUE));
    assert_eq!(
        second
            .draw(1, 1, |frame| frame.draw_sprite(Sprite::new(blue, ORIGIN)))
            .get(0, 0),
        BLUE
    );
    assert_eq!(
        first
            .draw(1, 1, |frame| frame.draw_sprite(Sprite::new(red, ORIGIN)))
            .get(0, 0),
        RED
    );
    let swapped = first.renderer.render(&second.resources, 1, 1, |frame| {
        frame.draw_sprite(Sprite::new(blue, ORIGIN));
    });
    assert_eq!(swapped.unwrap().get(0, 0), BLUE);
}
