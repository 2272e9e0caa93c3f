//! The program's commands, with no display.

use serde_json::json;
use tilestone::Color;

use crate::support::*;

fn folder() -> Scratch {
    let folder = Scratch::new();
    folder.write("a.map", ROOM);
    folder.write("in", "60 D\n10 d SPACE # hop\n50");
    folder
}

#[test]
fn simulate_prints_the_final_state_or_one_line_a_tick() {
    let folder = folder();
    folder.write("wall", "300 A");
    let state = folder.run("simulate a.map --input wall").state();
    assert_eq!(
        (&state["tick"], &state["player"]),
        (
            &json!(300),
            &json!({"x": 0.0, "y": 148.0, "w": 12.0, "h": 28.0, "grounded": true})
        )
    );
    let trace = folder.run("simulate a.map --input wall --trace").ok();
    assert_eq!(
        (trace.out.lines().count(), trace.errors.as_str()),
        (300, "")
    );
    assert_eq!(trace.state(), state);
    folder.write("fly", "30 W D");
    assert!(
        (folder.run("simulate a.map --input fly --fly").state()["player"]["y"]
            .as_f64()
            .unwrap()
            - (148.0 - 110.0 / 2_f64.sqrt()))
        .abs()
            < 1e-9
    );
}

#[test]
fn files_as_people_save_them_give_the_same_state() {
    let folder = folder();
    let clean = folder.run("simulate a.map --input in").state();
    let windows = |text: &str| format!("\u{feff}{text}\n\n\n").replace('\n', "\r\n");
    folder.write("b.MAP", windows(ROOM));
    folder.write(
        "in",
        windows("60 D\n10 D Space\n50")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    );
    folder.write("assets/movement.toml", windows("# café\nwalk_speed = 132"));
    assert_eq!(folder.run("simulate B.map --input in").state(), clean);
}

#[test]
fn a_seed_gives_one_world_on_any_number_of_threads() {
    let folder = folder();
    let hash = |seed: u32, threads: &str| {
        Outcome::of(
            folder
                .command(&format!("simulate --seed {seed} --size 700x400 --input in"))
                .env("RAYON_NUM_THREADS", threads),
        )
        .state()["hash"]
            .clone()
    };
    assert!(hash(7, "1") == hash(7, "5") && hash(7, "1") != hash(8, "1"));
}

#[test]
fn render_draws_the_map_alone_at_any_size() {
    let folder = Scratch::new();
    folder.write("a.map", "###.\n###\n###");
    folder.write("mod/assets/textures/stone.png", png(&quadrants(16)));
    folder.run("render a.map -o out.png --content mod").ok();
    let picture = folder.image("out.png");
    assert_eq!(
        (picture.width(), picture.height(), picture.get(56, 8)),
        (64, 48, CLEAR)
    );
    assert!(picture.cropped(tilestone::Rect::new(16.0, 16.0, 16.0, 16.0)) == quadrants(16));

    folder.write("mod/shaders/shade.glsl", INVERT);
    folder
        .run("render a.map -o out.png --content mod --region=-8,16,32,8 --zoom 2")
        .ok();
    assert_eq!(
        [
            folder.image("out.png").get(15, 0),
            folder.image("out.png").get(63, 15)
        ],
        [CLEAR, Color::rgb(0, 255, 255)]
    );

    folder.write("long.map", "#".repeat(1300));
    folder.run("render long.map -o out.png --content mod").ok();
    let wide = image::open(folder.path("out.png")).unwrap().into_rgba8();
    assert!(
        wide.width() == 20_800
            && (0..20_800).all(|x| wide.get_pixel(x, 4) == wide.get_pixel(x % 16, 4))
    );
}

#[test]
fn a_screenshot_has_the_windows_size() {
    let folder = folder();
    folder
        .run("simulate a.map --input in --window 320x200 --screenshot out.png")
        .ok();
    let picture = folder.image("out.png");
    assert!(
        (picture.width(), picture.height()) == (320, 200)
            && picture.pixels().all(|pixel| pixel.a == 255)
    );
}

#[test]
#[cfg(target_os = "linux")] // Other systems always have a display.
fn a_missing_display_or_gl_is_exit_1_where_it_is_needed() {
    let folder = folder();
    folder.run("a.map").fails_with(&["no display", "DISPLAY"]);
    folder.run("lab").fails_with(&["no display"]);
    let no_gl = Outcome::of(
        folder
            .command("render a.map -o out.png")
            .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none"),
    );
    assert_eq!(no_gl.errors.lines().count(), 1);
    no_gl.fails_with(&["OpenGL 3.3", "driver"]);
    Outcome::of(
        folder
            .command("simulate a.map --input in")
            .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none"),
    )
    .ok();
}

#[test]
fn bad_input_is_exit_1_with_one_clear_message() {
    let folder = folder();
    folder.write("bad.map", "@.\n#x");
    folder.write("full.map", "##\n##");
    folder
        .run("simulate gone.map --input in")
        .fails_with(&["gone.map: no such file"]);
    folder.run("play bad.map").fails_with(&["bad.map:2: 'x'"]);
    folder
        .run("simulate full.map --input in")
        .fails_with(&["full.map", "no room"]);
    folder
        .run("simulate a.map --input bad.map")
        .fails_with(&["bad.map:1"]);
    folder
        .run("simulate a.map --input in --content gone")
        .fails_with(&["gone"]);
    folder
        .run("simulate a.map --input in --record in")
        .fails_with(&["would write over"]);
    folder
        .run("simulate a.map --input in --record o --screenshot o")
        .fails_with(&["would write over"]);
    folder
        .run("render a.map -o a.map")
        .fails_with(&["would write over"]);
    folder
        .run("render a.map -o gone/out.png")
        .fails_with(&["gone/out.png"]);
    folder
        .run("render a.map -o out.png --zoom 4000")
        .fails_with(&["limit"]);
    folder.write(
        "mod/shaders/shade.glsl",
        "\n\nvec4 shade(vec4 color, vec2 world) { return colour; }",
    );
    folder
        .run("simulate a.map --input in --content mod")
        .fails_with(&["mod/shaders/shade.glsl:3"]);
}

#[test]
fn bad_usage_is_exit_2() {
    let folder = folder();
    for usage in [
        "simulate",
        "render a.map",
        "--size 5",
        "--size 99999999x99999999",
        "--window 0x0",
        "render -o x --zoom 0",
        "--nonsense",
    ] {
        assert_eq!(folder.run(usage).code, Some(2), "{usage}");
    }
}

#[test]
fn exported_content_is_sound_and_never_overwritten() {
    let folder = Scratch::new();
    folder.run("export-content mod").ok();
    folder.run("check mod").ok();
    folder.write("mod/shaders/shade.glsl", INVERT);
    std::fs::remove_file(folder.path("mod/assets/keys.toml")).unwrap();
    assert!(
        folder
            .run("export-content mod")
            .ok()
            .errors
            .contains("Wrote 1 files")
    );
    assert_eq!(folder.read("mod/shaders/shade.glsl"), INVERT.as_bytes());
}

/// Each file's name, its text, and what follows its name in the message.
const FAULTY_FILES: [(&str, &str, &str); 11] = [
    (
        "mod/shaders/shade.glsl",
        "\nvec4 shade(vec4 color, vec2 world) { return nope; }",
        ":2",
    ),
    (
        "mod/shaders/effects/mine.glsl",
        "\n\nvec4 effect(vec2 uv) { return uv }",
        ":3",
    ),
    ("mod/assets/textures/stone.png", "junk", ": not a PNG"),
    ("mod/assets/fonts/mine.ttf", "junk", ": not a TrueType"),
    ("mod/assets/sounds/dig.wav", "junk", ": not a mono"),
    ("mod/assets/movement.toml", "\ngravity = -1", ":2"),
    (
        "mod/assets/blocks/mine.toml",
        "[a]\ntextur = 1\n[b]\nshap = 2",
        ":4",
    ),
    ("mod/assets/keys.toml", "jump = ['Spaec']", ":1"),
    (
        "mod/assets/items/mine.toml",
        "[recipes]\n\ntorch = { needs = { coal = 1 } }",
        ":3",
    ),
    ("mod/maps/one.map", "#?\n#!", ":2"),
    ("mod/maps/two.tsx", "<tileset", ":1"),
];

#[test]
fn check_reports_every_fault_in_a_folder_or_in_named_files() {
    let folder = Scratch::new();

    for (name, text, _) in FAULTY_FILES {
        folder.write(name, text);
    }
    folder.write("mod/README.txt", "Not ours to judge.");
    let expected = FAULTY_FILES.map(|(name, _, place)| format!("{name}{place}"));
    let outcome = folder.run("check mod");
    assert!(
        !outcome.errors.contains("README") && !outcome.errors.contains("needed by"),
        "{outcome:?}"
    );
    outcome.fails_with(&expected.each_ref().map(String::as_str));
    for ((name, ..), expected) in FAULTY_FILES.iter().zip(&expected) {
        folder.run(&format!("check {name}")).fails_with(&[expected]);
    }

    for (good, bad, words) in [
        ("# walk\n60 D", "60 D\n5 Jump", "file:2"),
        (ROOM, "##\n#?", "file:2"),
    ] {
        folder.write("file", good);
        folder.run("check file").ok();
        folder.write("file", bad);
        folder
            .run("check file gone")
            .fails_with(&[words, "gone: no such file"]);
    }
    folder.write(
        "loose.glsl",
        "\nvec4 shade(vec4 color, vec2 world) { return nope; }",
    );
    folder.run("check loose.glsl").fails_with(&["loose.glsl:2"]);
}

#[test]
fn a_toml_file_of_any_name_is_known_by_what_it_holds() {
    let folder = Scratch::new();
    let files = [
        ("gravity = 5", "\ngravty = 1", "`gravty`"),
        ("start = ['Enter']", "\njump = ['Spaec']", "not a key"),
        ("start = [['torch', 1]]", "\nrecipe = 1", "`recipes`"),
        (
            "clips.stand.files = ['assets/textures/ice.png']",
            "\ngird = 1",
            "`grid`",
        ),
        ("ruby.tint = '#ff0000'", "\nopal.tnt = 1", "`tint`"),
    ];
    for (sound, fault, cause) in files {
        folder.write("mine.toml", format!("version = 1\n{sound}"));
        folder.run("check mine.toml").ok();
        folder.write("mine.toml", format!("{sound}{fault}"));
        folder
            .run("check mine.toml")
            .fails_with(&["mine.toml:2", cause]);
    }
}

#[test]
fn check_knows_abilities_and_themes() {
    let folder = Scratch::new();
    folder.write("abilities.toml", "dashes = 1");
    folder.run("check abilities.toml").ok();
    folder.write("abilities.toml", "dashs = 1");
    folder
        .run("check abilities.toml")
        .fails_with(&["abilities.toml:1", "dashes"]);
    folder.write("theme.toml", "font = ''");
    folder
        .run("check theme.toml")
        .fails_with(&["theme.toml", "is empty"]);
}
