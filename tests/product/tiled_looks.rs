//! Blend modes, sorting, labels and pictures of Tiled maps.

use base64::Engine;
use tilestone::{Color, Image, LayerBlend, Rect, Sprite, vec2};

use crate::aseprite::file::{File, LAYER, on};
use crate::support::*;
use crate::tiled::{drawn, folder, load, row, tmx};

fn one_picture(attributes: &str, image: &str) -> String {
    format!("<imagelayer {attributes}>{image}</imagelayer>")
}

#[test]
fn each_blend_mode_follows_its_formula_and_shows_plainly_over_nothing() {
    let folder = folder();
    folder.write("below.png", plain(1, Color::rgb(51, 102, 204)));
    folder.write("above.png", plain(2, Color::rgb(102, 204, 153)));
    let modes = [
        ("normal", [102, 204, 153]),
        ("add", [153, 255, 255]),
        ("multiply", [20, 82, 122]),
        ("screen", [133, 224, 235]),
        ("overlay", [41, 163, 214]),
        ("darken", [51, 102, 153]),
        ("lighten", [102, 204, 204]),
        ("color-dodge", [85, 255, 255]),
        ("color-burn", [0, 64, 170]),
        ("hard-light", [41, 194, 214]),
        ("soft-light", [43, 138, 209]),
        ("difference", [51, 102, 51]),
        ("exclusion", [112, 143, 112]),
    ];
    for (mode, [red, green, blue]) in modes {
        let below = one_picture("", r#"<image source="below.png"/>"#);
        let above = one_picture("", r#"<image source="above.png"/>"#);
        let body = format!(r#"{below}<group mode="{mode}">{above}</group>"#);
        let (mut studio, map) = load(&folder, &tmx(r#"width="1" height="1""#, &body));
        assert_eq!(map.layer(2).blend == LayerBlend::Normal, mode == "normal");
        let picture = studio.draw(2, 2, |frame| frame.draw_map(&map));
        assert_near(picture.get(0, 0), Color::rgb(red, green, blue), 1);
        assert_eq!(picture.get(1, 1), Color::rgb(102, 204, 153), "{mode}");
    }
}

#[test]
fn an_object_has_an_opacity_of_its_own() {
    let body = r#"<objectgroup opacity="0.5"><object gid="2" y="2" opacity="0.5"/></objectgroup>"#;
    let (mut studio, map) = load(&folder(), &tmx(r#"width="1" height="1""#, body));
    let picture = studio.draw(2, 2, |frame| frame.draw_map(&map));
    assert_near(picture.get(0, 0), RED.faded(0.25), 1);
}

#[test]
fn sprites_and_shapes_go_behind_or_before_a_sorted_layer_and_under_its_roof() {
    let sorted = r#"<properties><property name="y_sort" type="bool" value="true"/></properties>"#;
    let body = format!(
        r#"{}<group>{sorted}{}<objectgroup><object gid="4" x="2" y="3" width="2" height="3"/></objectgroup></group>{}"#,
        row("", "3,3,3,3"),
        row("", "2,0,0,0"),
        row("", "0,0,0,2")
    );
    let (mut studio, map) = load(&folder(), &tmx(r#"width="4" height="2""#, &body));
    let white = studio.texture(Image::new(8, 1, Color::WHITE));
    for (feet, expected) in [(1.0, "rrbbwwrr"), (2.5, "wwbbwwrr"), (4.0, "wwwwwwrr")] {
        let sprite = studio.draw(8, 1, |frame| {
            frame.draw_map(&map);
            frame.draw_sprite(Sprite::new(white, vec2(0.0, 0.0)).y_sort(feet));
        });
        let shape = studio.draw(8, 1, |frame| {
            let area = Rect::new(0.0, 0.0, 8.0, 1.0);
            frame.with_y_sort(feet, |frame| frame.fill_rect(area, Color::WHITE));
            frame.draw_map(&map);
        });
        assert_eq!([letters(&sprite), letters(&shape)], [expected; 2]);
    }
}

#[test]
fn a_tile_can_sort_as_if_it_stood_lower() {
    let sorted = r#"<properties><property name="y_sort" value="true"/></properties><data"#;
    let crown = r#"<tile id="1"><properties><property name="y_sort_offset" type="int" value="4"/></properties></tile></tileset>"#;
    let text = tmx(
        r#"width="2" height="1""#,
        &row("", "2,3").replace("<data", sorted),
    );
    let (mut studio, map) = load(&folder(), &text.replace("</tileset>", crown));
    let picture = studio.draw(4, 1, |frame| {
        frame.draw_map(&map);
        frame.with_y_sort(5.0, |frame| frame.fill_rect(frame.visible(), BLUE));
    });
    assert_eq!(letters(&picture), "rrbb");
}

#[test]
fn a_label_is_drawn_on_request_in_its_colour_and_corner() {
    let body = r##"<objectgroup><object width="100" height="100"><text color="#ff0000" pixelsize="30" halign="right" valign="bottom">H</text></object></objectgroup>"##;
    let (mut studio, map) = load(&folder(), &tmx(r#"width="50" height="50""#, body));
    assert_eq!(
        count(&studio.draw(100, 100, |frame| frame.draw_map(&map)), RED),
        0
    );
    let all = studio.draw(100, 100, |frame| frame.draw_labels(&map, 0));
    let corner = studio.view(40, vec2(80.0, 80.0), 1.0, |frame| {
        frame.draw_labels(&map, 0);
    });
    assert!(count(&all, RED) > 50 && count(&all, RED) == count(&corner, RED));
}

#[test]
fn a_picture_may_be_in_the_file_itself() {
    let digits = base64::engine::general_purpose::STANDARD.encode(png(&quadrants(2)));
    for image in [
        format!("<image format=\"png\"><data encoding=\"base64\">\n{digits}\n</data></image>"),
        format!(r#"<image source="data:image/png;base64,{digits}"/>"#),
    ] {
        let text = tmx(r#"width="1" height="1""#, &one_picture("", &image));
        assert_eq!(drawn(&folder(), &text), "rg/bw");
    }
}

#[test]
fn an_aseprite_file_gives_its_first_frame() {
    let frames = vec![
        vec![LAYER.chunk(), on(0).row(&[RED, BLUE])],
        vec![on(0).row(&[GREEN, GREEN])],
    ];
    let folder = folder();
    folder.write("art.aseprite", File::new([2, 1], frames).bytes());
    let text = tmx(
        r#"width="1" height="1""#,
        &one_picture("", r#"<image source="art.aseprite"/>"#),
    );
    assert_eq!(drawn(&folder, &text), "rb/..");
}

#[test]
fn tiles_that_a_shrunken_picture_has_lost_are_crossed_out_with_a_warning() {
    let folder = folder();
    folder.write("t.png", plain(8, GREEN));
    let text = |gids: &str| {
        format!(
            r#"<map width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png" width="8" height="16"/></tileset>{}</map>"#,
            row("", gids)
        )
    };
    assert!(load(&folder, &text("1,1")).1.info().warnings.is_empty());
    let (mut studio, map) = load(&folder, &text("1,2"));
    assert!(map.info().warnings[0].contains("has shrunk"));
    let picture = studio.draw(16, 8, |frame| frame.draw_map(&map));
    assert_eq!(
        [1, 10, 11].map(|x| picture.get(x, 2)),
        [GREEN, RED, Color::rgba(0, 0, 0, 128)]
    );
}

#[test]
fn the_oldest_animations_are_in_properties() {
    let property = |name, value| format!(r#"<property name="animation-{name}" value="{value}"/>"#);
    let properties = [("frame0", 2), ("delay0", 10), ("frame1", 3), ("delay1", 30)]
        .map(|(name, value)| property(name, value));
    let tile = format!(
        r#"<tile id="1"><properties>{}</properties></tile></tileset>"#,
        properties.concat()
    );
    let text = tmx(r#"width="1" height="1""#, &row("", "2"));
    let (mut studio, map) = load(&folder(), &text.replace("</tileset>", &tile));
    let colors = [0.05, 0.35, 0.45].map(|time| {
        let picture = studio.draw(1, 1, |frame| {
            frame.set_time(time);
            frame.draw_map(&map);
        });
        picture.get(0, 0)
    });
    assert_eq!(colors, [GREEN, BLUE, GREEN]);
}

#[test]
fn the_parallax_origin_counts_as_in_the_editor() {
    // There a layer moves by (1 - factor) * (the view's centre + the origin).
    let text = tmx(
        r#"width="4" height="1" parallaxoriginx="4""#,
        &row(r#"parallaxx="0.5""#, "2"),
    );
    assert_eq!(drawn(&folder(), &text), "....rr../....rr..");
}

#[test]
fn a_photo_is_not_turned_by_its_tag() {
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut jpeg);
    // EXIF with one entry: orientation 6, a quarter turn.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    image::ImageEncoder::set_exif_metadata(&mut encoder, exif.to_vec()).unwrap();
    encoder
        .encode(&[255; 6], 2, 1, image::ExtendedColorType::Rgb8)
        .unwrap();
    assert_eq!(Image::decode(&jpeg).unwrap().width(), 1);
    let folder = folder();
    folder.write("photo.jpg", jpeg);
    let text = tmx(
        r#"width="1" height="1""#,
        &one_picture("", r#"<image source="photo.jpg"/>"#),
    );
    assert_eq!(drawn(&folder, &text), "ww/..");
}
