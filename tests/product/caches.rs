//! What the renderer keeps on the GPU: it is shared, bounded, and given back.

use tilestone::{
    Animation, CellRange, Color, Content, GameMap, Image, Layer, ResourceManager, Sprite, Text,
    Texture2D, vec2,
};

use crate::support::*;
use crate::tile_pictures::kinds;
use crate::tiles::map_of;

const MEGABYTE: usize = 1 << 20;

fn cached(studio: &Studio) -> usize {
    studio.renderer.usage().cached_bytes
}

/// A map of 48 px tiles, whose layers are alike but no clones.
fn layered(studio: &mut Studio, kind_count: u32, layer_count: usize) -> GameMap {
    let cells = CellRange::new(-40, -40, 80, 80);
    let mut map = map_of(kinds(studio, kind_count, 48), 48, cells);
    for _ in 1..layer_count {
        let mut layer = Layer::new("more");
        layer.fill(cells, |cell| map.layer(0).get(cell));
        map.add_layer(layer);
    }
    map
}

#[test]
fn zooming_and_fading_paint_nothing_twice() {
    let mut studio = Studio::new();
    let mut map = layered(&mut studio, 400, 4);
    let mut sweep = |studio: &mut Studio| {
        let mut bytes_allocated = 0;
        for step in 0..12 {
            map.layer_mut(3).tint = Color::WHITE.faded(f64::from(step) / 12.0);
            let zoom = 0.31 + 0.1 * f64::from(step);
            studio.view(256, vec2(0.0, 0.0), zoom, |frame| {
                bytes_allocated += allocation_counter::measure(|| frame.draw_map(&map)).bytes_total;
            });
        }
        bytes_allocated as usize
    };
    assert!(sweep(&mut studio) > MEGABYTE / 2, "painting allocates");
    sweep(&mut studio);
    assert_eq!(sweep(&mut studio), 0);
}

#[test]
fn layers_and_maps_share_their_pictures() {
    let mut studio = Studio::new();
    let map = layered(&mut studio, 1100, 10);
    let clips = map.blocks().map(|(_, block)| block.clip.clone()).collect();
    let other = map_of(clips, 48, CellRange::new(-40, -40, 80, 80));
    studio.view(900, vec2(0.0, 0.0), 1.0, |frame| frame.draw_layer(&map, 0));
    let for_one_layer = cached(&studio);
    studio.view(900, vec2(0.0, 0.0), 1.0, |frame| {
        frame.draw_map(&map);
        frame.draw_map(&other);
    });
    assert!(for_one_layer > 4 * MEGABYTE && cached(&studio) < for_one_layer + MEGABYTE);
}

#[test]
fn a_layer_keeps_its_cache_whatever_is_drawn_before_it() {
    let mut studio = Studio::new();
    let mut map = layered(&mut studio, 20, 3);
    for (index, layer) in map.layers_mut().iter_mut().enumerate() {
        layer.set(vec2(index as i32, 0), tilestone::BlockId::EMPTY);
    }
    let mut uploads_for = |order: &[usize]| {
        let snapshot = map.clone();
        studio.view(200, vec2(0.0, 0.0), 1.0, |frame| {
            for &index in order {
                frame.draw_layer(&snapshot, index);
            }
        });
        studio.renderer.stats().cells_uploaded
    };
    assert!(uploads_for(&[0, 1, 2]) > 0);
    assert_eq!(
        [
            uploads_for(&[2, 1]),
            uploads_for(&[]),
            uploads_for(&[1, 0, 2])
        ],
        [0; 3]
    );
}

#[test]
fn a_tour_of_many_large_tiles_stays_in_budget_and_its_memory_comes_back() {
    let mut studio = Studio::new();
    studio.draw(1, 1, |_| {});
    let at_first = cached(&studio);
    let map = map_of(
        kinds(&mut studio, 1023, 256),
        256,
        CellRange::new(0, 0, 400, 6),
    );
    let mut most = 0;
    for step in 0..100 {
        studio.view(8, vec2(1024.0 * f64::from(step), 768.0), 1.0, |frame| {
            frame.draw_map(&map);
        });
        most = most.max(cached(&studio));
    }
    assert!((64 * MEGABYTE..=129 * MEGABYTE).contains(&most), "{most}");
    for _ in 0..602 {
        studio.draw(1, 1, |_| {});
    }
    assert_eq!(cached(&studio), at_first);
}

#[test]
fn pulsing_text_stays_in_budget() {
    let mut studio = Studio::new();
    let mut most = 0;
    for step in 0..90 {
        let text = Text::new("GAME OVER", vec2(0.0, 0.0)).size(340.0 + 0.37 * f64::from(step));
        let picture = studio.draw(200, 300, |frame| frame.draw_text(text));
        assert!(count(&picture, Color::WHITE) > 5000);
        most = most.max(cached(&studio));
    }
    assert!(most <= 32 * MEGABYTE, "{most}");
}

#[test]
fn pictures_over_budget_are_dropped_and_come_back_but_targets_stay() {
    let mut studio = Studio::new();
    let target = studio.resources.insert("target", Texture2D::target(1, 1));
    studio.draw(1, 1, |frame| {
        frame.with_target(target, |frame| frame.clear(BLUE));
    });
    let pictures = [RED, GREEN, BLUE, RED, GREEN].map(|color| {
        let bytes = <[u8; 4]>::from(color).repeat(4096 * 4096);
        studio.texture(Image::from_bytes(4096, 4096, bytes).unwrap())
    });
    let mut shown = String::new();
    for texture in pictures.into_iter().chain([pictures[0], target]) {
        shown += &letters(&studio.draw(1, 1, |frame| {
            frame.draw_sprite(Sprite::new(texture, vec2(0.0, 0.0)));
        }));
        assert!(cached(&studio) < 257 * MEGABYTE);
    }
    assert_eq!(shown, "rgbrgrb");
}

#[test]
fn an_atlas_page_is_freed_with_its_last_picture() {
    let mut studio = Studio::new();
    let textures: Vec<_> = (0..40)
        .map(|_| studio.texture(Image::new(500, 500, RED)))
        .collect();
    studio.draw(1, 1, |frame| {
        for &texture in &textures {
            frame.draw_sprite(Sprite::new(texture, vec2(0.0, 0.0)));
        }
    });
    assert!(cached(&studio) > 40 * MEGABYTE);
    for texture in textures {
        studio.resources.remove(texture);
    }
    studio.draw(1, 1, |_| {});
    assert!(cached(&studio) <= 16 * MEGABYTE);
}

#[test]
fn removing_an_asset_frees_what_only_it_used() {
    let animation = "sheet = \"sheet.png\"\n[clips.stand]\nframes = [0]";
    let content = Content::built_in()
        .file("sheet.png", plain(16, RED))
        .file("a.toml", animation)
        .file("b.toml", animation);
    let mut resources = ResourceManager::new(content);
    let has_sheet =
        |resources: &ResourceManager| resources.find::<Texture2D>("sheet.png").is_some();
    let [first, second] =
        ["a.toml", "b.toml"].map(|name| resources.load::<Animation>(name).unwrap());
    resources.remove(first);
    assert!(has_sheet(&resources), "another animation uses it");
    resources.remove(second);
    assert!(!has_sheet(&resources));

    let again = resources.load::<Animation>("a.toml").unwrap();
    resources.load::<Texture2D>("sheet.png").unwrap();
    resources.remove(again);
    assert!(has_sheet(&resources), "the program asked for it");
}

#[test]
fn a_removed_map_keeps_its_pictures_only_for_a_clone() {
    for keeps_clone in [false, true] {
        let mut studio = Studio::with(ResourceManager::new(
            Content::built_in().file("a.map", "##"),
        ));
        let handle = studio.resources.load::<GameMap>("a.map").unwrap();
        studio.draw(1, 1, |frame| frame.draw_map(&frame.resources()[handle]));
        let clone = keeps_clone.then(|| studio.resources[handle].clone());
        studio.resources.remove(handle);
        let stone = studio
            .resources
            .find::<Texture2D>("assets/textures/stone.png");
        assert_eq!(stone.is_some(), clone.is_some());
    }
}
