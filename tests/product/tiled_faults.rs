//! Bad Tiled files.

use tilestone::{Content, GameMap, Random, Rect, ResourceManager, vec2};

use crate::tiled::{every_encoding, folder, packed, row, sheet, tmx};

const SMALL: &str = r#"width="2" height="1""#;
const VAST: &str = r#"width="1000000" height="1000000""#;

/// The text of a map, and the words that its error must have.
type Fault = (String, &'static [&'static str]);

fn zipped(size: &str, gids: &[u32]) -> String {
    let data = packed(gids, "zlib");
    format!(r#"<layer {size}><data encoding="base64" compression="zlib">{data}</data></layer>"#)
}

fn broken_maps() -> Vec<Fault> {
    vec![
        (tmx(SMALL, &row("", "1,2"))[..230].to_owned(), &["cut off"]),
        (every_encoding()[2][..90].to_owned(), &["cut off"]),
        (
            tmx(SMALL, &zipped(SMALL, &[1])),
            &["a.tmx:3", "ends after 1 of its 2 tiles"],
        ),
        (tmx(SMALL, &row("", "1,77")), &["a.tmx:3", "tile id 77"]),
        (
            tmx(SMALL, r#"<tileset firstgid="9" source="gone.tsx"/>"#),
            &["gone.tsx", "no such file"],
        ),
        (
            tmx(SMALL, "").replace("Sheet", "gone"),
            &["gone.png", "no such file"],
        ),
        (
            tmx(
                SMALL,
                r#"<objectgroup><object template="self.tx"/></objectgroup>"#,
            ),
            &["self.tx", "names itself"],
        ),
    ]
}

fn oversized_maps() -> Vec<Fault> {
    vec![
        (
            tmx(
                SMALL,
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
        (tmx(VAST, &zipped(VAST, &[1])), &["more than the limit"]),
        (tmx(r#"width="2000000000" height="1""#, ""), &["limit"]),
        (
            tmx(SMALL, &zipped(SMALL, &vec![0; 5_000_000])),
            &["more than its 2 tiles"],
        ),
    ]
}

fn unsupported_maps() -> Vec<Fault> {
    vec![
        (
            format!("<!DOCTYPE map [<!ENTITY a \"b\">]>{}", tmx(SMALL, "")),
            &["entities"],
        ),
        (tmx(SMALL, "").replace("orthogonal", "round"), &["`round`"]),
        (
            tmx(SMALL, "").replace("orthogonal", r#"oblique" skewx="2" skewy="2"#),
            &["no area"],
        ),
        (
            tmx(SMALL, "").replace("orthogonal", r#"hexagonal" hexsidelength="-1"#),
            &["side"],
        ),
        (
            tmx(
                SMALL,
                "<imagelayer><image><data>AAAA</data></image></imagelayer>",
            ),
            &["an embedded picture"],
        ),
    ]
}

#[test]
fn each_fault_is_exit_1_with_the_file_and_the_cause() {
    let folder = folder();

    folder.write(
        "self.tx",
        r#"<template><object template="self.tx"/></template>"#,
    );

    for (text, words) in [broken_maps(), oversized_maps(), unsupported_maps()].concat() {
        folder.write("a.tmx", &text);
        folder
            .run("render a.tmx -o out.png")
            .fails_with(&[words, &["a.tmx"]].concat());
        let heap = allocation_counter::measure(|| {
            let mut resources = ResourceManager::new(folder.content());
            assert!(resources.load::<GameMap>("a.tmx").is_err());
        });
        assert!(
            heap.bytes_max < 32 << 20 && !folder.path("out.png").exists(),
            "{words:?}"
        );
    }
}

const AWKWARD_WORDS: [&str; 15] = [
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

/// Puts an awkward word in place of one byte, which is most often a digit.
fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    let digits: Vec<usize> = (0..bytes.len())
        .filter(|&index| bytes[index].is_ascii_digit() || random.chance(0.02))
        .collect();
    let choice = random.int(0..digits.len() as i32) as usize;
    let at = digits.get(choice).copied().unwrap_or(0);
    let word = AWKWARD_WORDS[random.int(0..AWKWARD_WORDS.len() as i32) as usize];
    bytes.splice(at..=at, word.bytes());
}

#[test]
fn mutated_maps_of_every_format_never_panic() {
    let objects = r#"<group offsetx="2"><objectgroup name="collision"><object gid="1" x="1" y="2" rotation="30"/><object x="1" y="1" width="4" height="3"><ellipse/></object>
        <object x="0" y="0"><polygon points="0,0 4,0 1,1 0,4"/><properties><property name="a" type="int" value="1"/></properties></object></objectgroup>
        <layer width="2" height="1"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,2</chunk></data></layer></group>"#;
    let text_map =
        "version = 1\n[legend]\nH = 'ladder'\ns = { object = 'slime' }\n---\n.@s\n#H/".to_owned();
    let mut seeds = every_encoding();
    seeds.push(text_map);
    for grid in [
        "orthogonal",
        "isometric",
        r#"staggered" staggeraxis="x"#,
        r#"hexagonal" hexsidelength="1"#,
        r#"oblique" skewx="1" skewy="-1"#,
    ] {
        let map = tmx(r#"width="4" height="4" infinite="1""#, objects);
        seeds.push(map.replace("orthogonal", grid));
    }

    let base = Content::built_in()
        .file("img/Sheet.png", sheet())
        .file("img/sheet.png", sheet());
    load_mutants(&seeds, &base, 6000);
}

/// Loads `quick` mutants of the seeds as maps, or as many as `TILESTONE_CASES` says.
pub fn load_mutants(seeds: &[String], base: &Content, quick: u32) {
    let mut random = Random::new(1);
    let mut loaded = 0;
    let cases: u32 = std::env::var("TILESTONE_CASES").map_or(quick, |count| count.parse().unwrap());
    for _ in 0..cases {
        let mut bytes = seeds[random.int(0..seeds.len() as i32) as usize]
            .clone()
            .into_bytes();
        for _ in 0..random.int(1..3) {
            mutate(&mut bytes, &mut random);
        }
        let mut resources = ResourceManager::new(base.clone().file("a", bytes));
        if let Ok(map) = resources.load::<GameMap>("a") {
            resources[map].place(Rect::new(1.0, 1.0, 1.0, 1.0), vec2(9.0, 7.0));
            let mut edited = resources[map].clone();
            if !edited.layers().is_empty() {
                let _ = edited.set_terrain(0, vec2(1, 1), "water");
                edited.clear_terrain(0, vec2(0, 0));
            }
            loaded += 1;
        }
    }
    assert!((cases / 30..cases / 6 * 5).contains(&loaded), "{loaded}");
}
