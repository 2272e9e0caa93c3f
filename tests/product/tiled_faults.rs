//! Bad Tiled files.

use tilestone::{Content, GameMap, Random, Rect, ResourceManager, vec2};

use crate::tiled::{every_encoding, folder, packed, row, sheet, tmx};

#[test]
fn each_fault_is_exit_1_with_the_file_and_the_cause() {
    let (folder, one) = (folder(), r#"width="2" height="1""#);
    folder.write(
        "self.tx",
        r#"<template><object template="self.tx"/></template>"#,
    );
    let zipped = |size: &str, gids: &[u32]| {
        format!(
            r#"<layer {size}><data encoding="base64" compression="zlib">{}</data></layer>"#,
            packed(gids, "zlib")
        )
    };
    let vast = r#"width="1000000" height="1000000""#;
    let cases = [
        (
            tmx(one, &row("", "1,2"))[..230].to_owned(),
            &["cut off"][..],
        ),
        (every_encoding()[2][..90].to_owned(), &["cut off"]),
        (
            tmx(one, &zipped(one, &[1])),
            &["a.tmx:3", "ends after 1 of its 2 tiles"],
        ),
        (tmx(one, &row("", "1,77")), &["a.tmx:3", "tile id 77"]),
        (
            tmx(one, r#"<tileset firstgid="9" source="gone.tsx"/>"#),
            &["gone.tsx", "no such file"],
        ),
        (
            tmx(one, "").replace("Sheet", "gone"),
            &["gone.png", "no such file"],
        ),
        (
            tmx(
                one,
                r#"<objectgroup><object template="self.tx"/></objectgroup>"#,
            ),
            &["self.tx", "names itself"],
        ),
        (
            tmx(
                one,
                &("<!--> <x \" -->".to_owned() + &"<group>".repeat(200_000)),
            ),
            &["nested deeper"],
        ),
        (
            format!(
                r#"{{"layers":[{}{}]}}"#,
                r#"{"type":"group","layers":["#.repeat(50_000),
                "]}".repeat(50_000)
            ),
            &["nested deeper"],
        ),
        (tmx(vast, &zipped(vast, &[1])), &["more than the limit"]),
        (tmx(r#"width="2000000000" height="1""#, ""), &["limit"]),
        (
            tmx(one, &zipped(one, &vec![0; 5_000_000])),
            &["more than its 2 tiles"],
        ),
        (
            format!("<!DOCTYPE map [<!ENTITY a \"b\">]>{}", tmx(one, "")),
            &["entities"],
        ),
        (
            tmx(one, "").replace("orthogonal", "isometric"),
            &["isometric"],
        ),
        (
            tmx(one, "").replace("orthogonal", "staggered"),
            &["staggered"],
        ),
        (
            tmx(one, "").replace("orthogonal", "hexagonal"),
            &["hexagonal"],
        ),
    ];
    for (text, words) in cases {
        folder.write("a.tmx", &text);
        folder
            .run("render a.tmx -o out.png")
            .fails_with(&[words, &["a.tmx"]].concat());
        let heap = allocation_counter::measure(|| {
            assert!(
                ResourceManager::new(folder.content())
                    .load::<GameMap>("a.tmx")
                    .is_err()
            )
        });
        assert!(
            heap.bytes_max < 32 << 20 && !folder.path("out.png").exists(),
            "{words:?}"
        );
    }
}

#[test]
fn mutated_maps_of_every_format_never_panic() {
    let objects = r#"<group offsetx="2"><objectgroup name="collision"><object gid="1" x="1" y="2" rotation="30"/><object x="1" y="1" width="4" height="3"><ellipse/></object>
        <object x="0" y="0"><polygon points="0,0 4,0 1,1 0,4"/><properties><property name="a" type="int" value="1"/></properties></object></objectgroup>
        <layer width="2" height="1"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,2</chunk></data></layer></group>"#;
    let text_map =
        "version = 1\n[legend]\nH = 'ladder'\ns = { object = 'slime' }\n---\n.@s\n#H/".to_owned();
    let seeds = [
        every_encoding(),
        vec![
            tmx(r#"width="4" height="4" infinite="1""#, objects),
            text_map,
        ],
    ]
    .concat();
    let words = [
        "0",
        "-1",
        "4294967295",
        "2147483647",
        "-2147483648",
        "1e308",
        "NaN",
        "16777215",
        "\"",
        "<",
        "{",
        "[",
        "é",
        ",",
        "",
    ];
    let (base, mut random, mut loaded) = (
        Content::built_in()
            .file("img/Sheet.png", sheet())
            .file("img/sheet.png", sheet()),
        Random::new(1),
        0,
    );
    for _ in 0..6000 {
        let mut bytes = seeds[random.int(0..seeds.len() as i32) as usize]
            .clone()
            .into_bytes();
        for _ in 0..random.int(1..3) {
            let digits: Vec<usize> = (0..bytes.len())
                .filter(|&index| bytes[index].is_ascii_digit() || random.chance(0.02))
                .collect();
            let at = digits
                .get(random.int(0..digits.len() as i32) as usize)
                .copied()
                .unwrap_or(0);
            bytes.splice(
                at..=at,
                words[random.int(0..words.len() as i32) as usize].bytes(),
            );
        }
        let mut resources = ResourceManager::new(base.clone().file("a", bytes));
        if let Ok(map) = resources.load::<GameMap>("a") {
            resources[map].place(Rect::new(1.0, 1.0, 1.0, 1.0), vec2(9.0, 7.0));
            loaded += 1;
        }
    }
    assert!((200..5000).contains(&loaded), "{loaded}");
}
