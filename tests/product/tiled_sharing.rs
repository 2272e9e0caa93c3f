//! Maps over one tileset share its picture and its blocks.

use tilestone::{Content, GameMap, Image, ResourceManager};

use crate::support::*;
use crate::tiled::{TILESET, folder, row};

const LARGE: &str =
    r#"name="t" tilewidth="16" tileheight="16"><image source="large.png"/></tileset>"#;

fn map_with(tileset: &str, gids: &str) -> String {
    format!(
        r#"<map width="2" height="1" tilewidth="16" tileheight="16">{tileset}{}</map>"#,
        row("", gids)
    )
}

#[test]
fn thirty_maps_over_a_large_tileset_take_little_more_than_one() {
    let picture = png(&Image::new(2048, 2048, GREEN));
    for tileset in [r#"source="t.tsx"/>"#, LARGE] {
        let mut content = Content::built_in()
            .file("large.png", &picture)
            .file("t.tsx", format!("<tileset {LARGE}"));
        for index in 1..=30 {
            let text = map_with(
                &format!(r#"<tileset firstgid="1" {tileset}"#),
                &format!("{index},7"),
            );
            content = content.file(format!("{index}.tmx"), text);
        }
        let mut resources = ResourceManager::new(content);
        let mut load = |index: u32| {
            allocation_counter::measure(|| {
                let map = resources.load::<GameMap>(format!("{index}.tmx")).unwrap();
                assert_eq!(resources[map].blocks().count(), 128 * 128);
            })
        };
        let costs: Vec<_> = (1..=30).map(&mut load).collect();
        let total: i64 = costs.iter().map(|cost| cost.bytes_current).sum();
        println!(
            "{total} bytes; the second map made {} allocations",
            costs[1].count_total
        );
        assert!(total < 60_000_000 && costs[1].count_total < 500);
    }
}

#[test]
fn a_shared_picture_reloads_for_all_and_lasts_as_long_as_one_map_uses_it() {
    let folder = folder();
    folder.write("t.tsx", format!("<tileset {TILESET}</tileset>"));
    let mut resources = ResourceManager::new(folder.content());
    let [first, second] = ["2,0", "3,2"].map(|gids| {
        folder.write(
            gids,
            map_with(r#"<tileset firstgid="1" source="t.tsx"/>"#, gids),
        );
        resources.load::<GameMap>(gids).unwrap()
    });
    let texture_of = |resources: &ResourceManager, map| {
        let map: &GameMap = &resources[map];
        map.blocks().next().unwrap().1.clip.frames()[0].texture
    };
    let texture = texture_of(&resources, first);
    folder.write("img/sheet.png", plain(12, BLUE));
    resources.reload();
    assert_eq!(
        [first, second].map(|map| (texture_of(&resources, map), resources[map].blocks().count())),
        [(texture, 9); 2]
    );
    resources.remove(first);
    assert!(resources.get(texture).is_some());
    resources.remove(second);
    assert!(resources.get(texture).is_none());
}

#[test]
fn a_map_that_names_a_missing_picture_reloads_once_that_is_there() {
    let folder = folder();
    folder.write("a.tmx", map_with("", "0,0"));
    let mut resources = ResourceManager::new(folder.content());
    let map = resources.load::<GameMap>("a.tmx").unwrap();
    folder.write("t.tsx", format!("<tileset {LARGE}"));
    folder.write(
        "a.tmx",
        map_with(r#"<tileset firstgid="1" source="t.tsx"/>"#, "1,1"),
    );
    resources.reload();
    assert!(resources.errors()[0].to_string().contains("large.png"));
    folder.write("large.png", plain(16, RED));
    resources.reload();
    assert_eq!(
        (resources.errors(), resources[map].blocks().count()),
        (vec![], 1)
    );
}
