//! Tile layers, and the camera over them.

use tilestone::{
    Block, BlockId, CellRange, Clip, Color, GameMap, Image, Layer, Random, Rect, Sprite, Trim, vec2,
};

use crate::support::*;

/// A map with a block for each clip, filled at random.
pub fn map_of(clips: Vec<Clip>, tile_side: u32, cells: CellRange) -> GameMap {
    let mut map = GameMap::new(vec2(tile_side, tile_side).cast());
    let blocks: Vec<BlockId> = clips
        .into_iter()
        .enumerate()
        .map(|(index, clip)| {
            map.add_block(Block::solid(index.to_string()).clip(clip))
                .unwrap()
        })
        .collect();
    let mut layer = Layer::new("tiles");
    layer.fill(cells, |cell| {
        blocks[tilestone::state_hash(&(cell - cells.min)) as usize % blocks.len()]
    });
    map.add_layer(layer);
    map
}

fn speckled(studio: &mut Studio, cells: CellRange) -> GameMap {
    let mut random = Random::new(1);
    let mut speckles = || {
        Image::from_fn(16, 16, |_, _| Color {
            a: 255,
            ..(random.bits() as u32).to_le_bytes().into()
        })
    };
    map_of(
        (0..5).map(|_| studio.texture(speckles()).into()).collect(),
        16,
        cells,
    )
}

#[test]
fn a_green_map_is_all_green_at_any_zoom_and_pan() {
    let mut studio = Studio::new();
    let sheet = studio.texture(Image::from_fn(
        32,
        16,
        |x, _| if x < 16 { GREEN } else { MAGENTA },
    ));
    let half = |x: f64| Clip::new().frame(sheet, Some(Rect::new(x, 0.0, 16.0, 16.0)), 0.0);
    let mut map = map_of(vec![half(0.0)], 16, CellRange::new(-700, -700, 1400, 1400));
    let magenta = map
        .add_block(Block::solid("magenta").clip(half(16.0)))
        .unwrap();
    map.layer_mut(0).set(vec2(699, 699), magenta);
    studio.view(64, vec2(699.0, 699.0) * 16.0, 1.0, |frame| {
        frame.draw_map(&map);
    });
    for zoom in [1.94, 1.2, 0.99, 0.77, 0.4, 0.13, 0.0625, 0.02, 33.3] {
        for step in 0..12 {
            let picture = studio.view(150, vec2(0.1, -0.1) * f64::from(step), zoom, |frame| {
                frame.draw_map(&map);
            });
            assert_eq!(
                (count(&picture, GREEN), studio.renderer.stats().draw_calls),
                (150 * 150, 1),
                "zoom {zoom}, step {step}"
            );
        }
    }
}

#[test]
fn a_layer_shows_what_a_sprite_for_each_tile_would() {
    let mut studio = Studio::new();
    let mut map = speckled(&mut studio, CellRange::new(-40, -40, 80, 80));
    map.layer_mut(0)
        .fill(CellRange::new(0, 0, 32, 32), |_| BlockId::EMPTY);
    for (center, zoom) in [
        (vec2(0.0, 0.0), 1.0),
        (vec2(-633.0, 510.0), 1.0),
        (vec2(3.0, -7.5), 2.0),
        (vec2(511.0, 4.0), 3.0),
    ] {
        let expected = studio.view(128, center, zoom, |frame| {
            map.layer(0)
                .for_each_tile(map.fetch_box(frame.visible()), |cell, tile| {
                    frame.draw_sprite(Sprite::from_frame(
                        &map.block(tile.block).clip.frames()[0],
                        map.cell_rect(cell).position,
                    ));
                });
        });
        assert!(
            studio.view(128, center, zoom, |frame| frame.draw_map(&map)) == expected,
            "{center:?} at {zoom}"
        );
    }
}

#[test]
fn panning_moves_the_picture_by_whole_pixels_without_shimmer() {
    let mut studio = Studio::new();
    let map = speckled(&mut studio, CellRange::new(-600, -600, 1200, 1200));
    for zoom in [4.0, 1.94, 1.5, 0.4, 0.09, 1.0 / 16.0, 0.011] {
        let mut at = |pixels: f64| {
            studio.view(96, vec2(pixels / zoom, 0.0), zoom, |frame| {
                frame.draw_map(&map);
            })
        };
        let first = at(0.0);
        for pixels in 1..40 {
            let shared = Rect::new(0.0, 0.0, 96.0 - f64::from(pixels), 96.0);
            assert!(
                at(f64::from(pixels)).cropped(shared)
                    == first.cropped(shared.shifted(vec2(pixels.into(), 0.0))),
                "zoom {zoom}, {pixels} px"
            );
        }
        assert!(at(0.3) == first);
    }
}

#[test]
fn far_out_a_fine_pattern_becomes_its_average() {
    let mut studio = Studio::new();
    let mut map = map_of(
        [Color::BLACK, Color::WHITE]
            .map(|color| studio.texture(Image::new(16, 16, color)).into())
            .into(),
        16,
        CellRange::default(),
    );
    let blocks = ["0", "1"].map(|name| map.find_block(name).unwrap());
    map.layer_mut(0)
        .fill(CellRange::new(-512, -512, 1024, 1024), |cell| {
            blocks[((cell.x + cell.y) & 1) as usize]
        });
    assert_eq!(
        count(
            &studio.view(64, vec2(5.0, 9.0), 0.013, |frame| frame.draw_map(&map)),
            Color::rgb(128, 128, 128)
        ),
        64 * 64
    );
}

#[test]
fn still_sprites_keep_their_distance_during_a_slow_pan() {
    let mut studio = Studio::new();
    let dot = studio.texture(Image::new(2, 2, RED));
    for zoom in [1.0, 1.94, 3.0] {
        let mut distances: Vec<usize> = (0..40)
            .map(|step| {
                let picture = studio.view(
                    200,
                    vec2(30.0 + 0.1 * f64::from(step), 0.0),
                    zoom,
                    |frame| {
                        for x in [10.3, 50.7] {
                            frame.draw_sprite(Sprite::new(dot, vec2(x, 0.0)));
                        }
                    },
                );
                let lit: Vec<usize> = (0..200)
                    .filter(|&x| picture.get(x as i32, 100) == RED)
                    .collect();
                lit[lit.len() - 1] - lit[0]
            })
            .collect();
        distances.dedup();
        assert_eq!(distances.len(), 1, "{distances:?}");
    }
}

#[test]
fn tile_500_000_looks_as_tile_0_does() {
    let mut studio = Studio::new();
    let marker = studio.texture(quadrants(6));
    for zoom in [1.0, 1.94, 3.0] {
        let [near, far] = [0, 500_000].map(|start| {
            let map = speckled(&mut studio, CellRange::new(start, -start, 20, 20));
            let corner = vec2(start, -start).cast::<f64>() * 16.0;
            studio.view(128, corner + vec2(40.3, 33.7), zoom, |frame| {
                frame.draw_map(&map);
                frame.draw_sprite(Sprite::new(marker, corner + vec2(41.2, 30.9)).rotation(0.3));
            })
        });
        assert!(near == far, "zoom {zoom}");
    }
}

#[test]
fn only_what_changed_or_came_into_view_is_uploaded() {
    let mut studio = Studio::new();
    let mut map = speckled(&mut studio, CellRange::new(-500, -500, 1000, 1000));
    let red = Block::solid("red").tint(RED);
    let red = map.add_block(red).unwrap();
    for (zoom, side) in [(0.25, 4), (1.0 / 16.0, 1)] {
        let mut draw = |map: &GameMap, x: f64| {
            (
                studio.view(256, vec2(x, 0.0), zoom, |frame| frame.draw_map(map)),
                studio.renderer.stats().cells_uploaded,
            )
        };
        let (before, everything) = draw(&map, 0.0);
        assert_eq!(draw(&map, 0.0).1, 0);
        let snapshot = map.clone();
        map.layer_mut(0).set(vec2(3, -2), red);
        map.layer_mut(0).set(vec2(499, 499), red);
        let (edited, uploaded) = draw(&map, 0.0);
        assert_eq!(
            (
                count(&edited, RED),
                edited.get(128 + 3 * side, 128 - 2 * side),
                uploaded
            ),
            ((side * side) as usize, RED, 1)
        );
        map = snapshot;
        assert!(draw(&map, 0.0) == (before, 1));
        assert!((1..everything / 3).contains(&draw(&map, 512.0).1));
    }
}

#[test]
fn a_texture_of_any_size_is_fitted_and_trimmed_only_where_it_is_exposed() {
    let mut studio = Studio::new();
    for side in [2, 16, 24, 64] {
        let mut map = GameMap::new(vec2(16.0, 16.0));
        let mut block = Block::solid("stone").texture(studio.texture(quadrants(side)));
        block.trim = Some(Trim::default());
        let stone = map.add_block(block).unwrap();
        map.add_layer(Layer::new("tiles"));
        map.layer_mut(0).fill(CellRange::new(0, 0, 3, 3), |_| stone);
        for zoom in [1_u32, 3] {
            let picture = studio.view(48 * zoom, vec2(24.0, 24.0), zoom.into(), |frame| {
                frame.draw_map(&map);
            });
            let tile = f64::from(16 * zoom);
            assert!(
                picture.cropped(Rect::new(tile, tile, tile, tile)) == quadrants(16 * zoom),
                "{side} px at zoom {zoom}"
            );
            assert!(
                picture.get(20 * zoom as i32, 0).r < 128,
                "the top has an outline"
            );
        }
    }
}

#[test]
fn an_edit_retrims_its_neighbours_across_chunks() {
    let mut resources = tilestone::ResourceManager::new(
        tilestone::Content::built_in().file("a.map", vec!["#".repeat(64); 64].join("\n")),
    );
    let handle = resources.load::<GameMap>("a.map").unwrap();
    let mut map = resources[handle].clone();
    let mut studio = Studio::with(resources);
    studio.view(96, vec2(512.0, 512.0), 1.0, |frame| frame.draw_map(&map));
    map.layer_mut(0).set(vec2(32, 32), BlockId::EMPTY);
    let patched = studio.view(96, vec2(512.0, 512.0), 1.0, |frame| frame.draw_map(&map));
    assert_eq!(studio.renderer.stats().cells_uploaded, 9);
    studio.draw(1, 1, |_| {});
    assert!(patched == studio.view(96, vec2(512.0, 512.0), 1.0, |frame| frame.draw_map(&map)));
}
