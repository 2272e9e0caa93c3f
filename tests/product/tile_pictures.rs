//! What a tile shows: any size of picture at any zoom, animations, and render targets.

use tilestone::{
    Block, BlockId, BlockShape, CellRange, Clip, Color, Flip, GameMap, Image, Layer, Random, Rect,
    Sprite, Texture2D, Tile, vec2,
};

use crate::support::*;
use crate::tiles::map_of;

pub fn noise(width: u32, height: u32) -> Image {
    let mut random = Random::new(3);
    Image::from_fn(width, height, |_, _| Color {
        a: 255,
        ..(random.bits() as u32).to_le_bytes().into()
    })
}

/// Unlike pictures of this side, which overlap in one small texture.
pub fn kinds(studio: &mut Studio, count: u32, side: u32) -> Vec<Clip> {
    let sheet = studio.texture(noise(side + 40, side + count / 40));
    let clip = |kind: u32| {
        let source = Rect::new(
            (kind % 40).into(),
            (kind / 40).into(),
            side.into(),
            side.into(),
        );
        Clip::new().frame(sheet, Some(source), 0.0)
    };
    (0..count).map(clip).collect()
}

/// The first layer as a sprite for each tile.
fn draw_as_sprites(frame: &mut tilestone::Frame, map: &GameMap) {
    map.layer(0)
        .for_each_tile(map.fetch_box(frame.visible()), |cell, tile| {
            let picture = map.block(tile.block).clip.at(frame.time()).unwrap();
            frame.draw_sprite(Sprite::from_frame(picture, map.cell_rect(cell).position));
        });
}

#[test]
fn large_tiles_are_exact_however_many_kinds_there_are() {
    let mut studio = Studio::new();
    for (count, side) in [(1023, 256), (5, 1024)] {
        let map = map_of(
            kinds(&mut studio, count, side),
            side,
            CellRange::new(0, 0, 64, 64),
        );
        let center = vec2(20.0, 9.0) * f64::from(side);
        let expected = studio.view(300, center, 1.0, |frame| draw_as_sprites(frame, &map));
        assert!(
            studio.view(300, center, 1.0, |frame| frame.draw_map(&map)) == expected,
            "{side} px"
        );
    }
}

#[test]
fn a_shrunken_picture_is_averaged_and_pans_without_shimmer() {
    let mut studio = Studio::new();
    let checks = Image::from_fn(48, 48, |x, y| {
        [Color::BLACK, Color::WHITE][((x + y) % 2) as usize]
    });
    let cells = CellRange::new(-99, -99, 200, 200);
    let checked = map_of(vec![studio.texture(checks).into()], 48, cells);
    let noisy = map_of(kinds(&mut studio, 90, 48), 48, cells);
    // llvmpipe rounds a filtered texel in another way in a context's first frame.
    studio.draw(96, 96, |frame| frame.draw_map(&noisy));
    for zoom in [0.93, 0.61, 0.5, 0.37, 0.26, 0.11] {
        let mut at = |map: &GameMap, pixels: f64| {
            studio.view(96, vec2(pixels, pixels) / zoom, zoom, |frame| {
                frame.draw_map(map);
            })
        };
        if zoom <= 0.5 {
            assert_eq!(
                count(&at(&checked, 0.0), Color::rgb(128, 128, 128)),
                96 * 96,
                "zoom {zoom}"
            );
        }
        let first = at(&noisy, 0.0);
        for pixels in [1.0, 2.0, 7.0, 31.0] {
            let shared = Rect::new(0.0, 0.0, 96.0 - pixels, 96.0 - pixels);
            let moved = at(&noisy, pixels).cropped(shared);
            assert!(
                moved == first.cropped(shared.shifted(vec2(pixels, pixels))),
                "zoom {zoom}, {pixels} px"
            );
        }
    }
}

#[test]
fn a_layers_tint_multiplies_its_tiles_at_any_zoom() {
    let mut studio = Studio::new();
    let white = studio.texture(Image::new(16, 16, Color::WHITE));
    let mut map = map_of(vec![white.into()], 16, CellRange::new(-400, -400, 800, 800));
    for zoom in [2.0, 0.8, 0.3, 0.05] {
        for tint in [Color::rgb(255, 51, 0), Color::rgba(0, 255, 255, 102)] {
            map.layer_mut(0).tint = tint;
            let picture = studio.view(32, vec2(0.0, 0.0), zoom, |frame| frame.draw_map(&map));
            assert_eq!(
                count(&picture, tint),
                32 * 32,
                "zoom {zoom}: {}",
                picture.get(5, 5)
            );
        }
    }
}

#[test]
fn one_frame_can_show_an_animated_tile_at_two_times() {
    let mut studio = Studio::new();
    let [red, green] = [RED, GREEN].map(|color| studio.texture(Image::new(16, 16, color)));
    let clip = Clip::new().frame(red, None, 1.0).frame(green, None, 1.0);
    let mut map = map_of(vec![clip], 16, CellRange::new(0, 0, 1, 1));
    for (first, second, expected) in [(0.5, 1.5, [RED, GREEN]), (1.5, 2.5, [GREEN, RED])] {
        let picture = studio.draw(32, 16, |frame| {
            for (time, x) in [(first, 0.0), (second, 16.0)] {
                map.layer_mut(0).offset.x = x;
                frame.set_time(time);
                frame.draw_map(&map);
            }
        });
        assert_eq!([picture.get(8, 8), picture.get(24, 8)], expected);
    }
}

#[test]
fn a_render_target_shows_on_a_block_as_it_is_at_that_moment() {
    let mut studio = Studio::new();
    let target = studio.resources.insert("screen", Texture2D::target(16, 16));
    let mut map = map_of(
        vec![target.into()],
        16,
        CellRange::new(-300, -300, 600, 300),
    );
    let ramp = Block::new("ramp").texture(target).shape(BlockShape::Slope {
        left: 0.0,
        right: 1.0,
    });
    let ramp = map.add_block(ramp).unwrap();
    map.layer_mut(0).set(vec2(0, 0), ramp);
    let blank = studio.view(64, vec2(0.0, 0.0), 1.0, |frame| frame.draw_map(&map));
    assert_eq!(count(&blank, CLEAR), 64 * 64);
    for (zoom, color) in [
        (1.0, RED),
        (1.0, GREEN),
        (0.3, BLUE),
        (0.02, RED),
        (0.02, GREEN),
    ] {
        let picture = studio.view(64, vec2(0.0, 0.0), zoom, |frame| {
            frame.with_target(target, |frame| frame.clear(color));
            frame.draw_map(&map);
            frame.with_target(target, |frame| frame.clear(MAGENTA));
        });
        assert_eq!(picture.get(20, 20), color, "zoom {zoom}");
        if zoom == 1.0 {
            assert_eq!([picture.get(34, 34), picture.get(45, 45)], [CLEAR, color]);
        }
    }
    assert_eq!(studio.errors(), "");
}

#[test]
fn a_layer_can_have_more_looks_than_there_are_blocks() {
    let mut studio = Studio::new();
    let mut map = GameMap::new(vec2(2.0, 2.0));
    let color = |index: usize| Color::rgb(index as u8, (index >> 8) as u8, 9);
    let mut add = |index: usize| {
        map.add_block(Block::new(index.to_string()).tint(color(index)))
            .unwrap()
    };
    let blocks: Vec<BlockId> = (0..34_000).map(&mut add).collect();
    let cells = CellRange::new(0, 0, 272, 250);
    let mut layer = Layer::new("tiles");
    layer.fill(cells, |cell| {
        let index = cells.index_of(cell);
        let flip = Flip {
            horizontal: index % 2 == 1,
            ..Flip::default()
        };
        Tile::new(blocks[index / 2], flip)
    });
    map.add_layer(layer);
    let picture = studio.draw(544, 500, |frame| frame.draw_map(&map));
    for cell in cells.cells() {
        assert_eq!(
            picture.get(2 * cell.x, 2 * cell.y),
            color(cells.index_of(cell) / 2)
        );
    }
}
