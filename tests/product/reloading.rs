//! Files that change while they are in use.

use tilestone::{
    Color, DVec2, Font, GameMap, Handle, Image, Material, ResourceManager, Sprite, Text, Texture2D,
    vec2,
};

use crate::game::session::Origin;
use crate::support::*;

const STONE: &str = "assets/textures/stone.png";
const SHADE: &str = "shaders/shade.glsl";

/// A tile of stone and a sprite of the same texture, drawn as a window would.
struct Scene {
    folder: Scratch,
    studio: Studio,
    map: Handle<GameMap>,
    stone: Handle<Texture2D>,
}

impl Scene {
    fn new(files: &[(&str, &[u8])]) -> Self {
        let folder = Scratch::new();
        for (name, bytes) in files {
            folder.write(name, bytes);
        }
        folder.write("a.map", "#");
        let mut resources = ResourceManager::new(folder.content());
        resources.set_falls_back(true);
        let map = resources.load("a.map").unwrap();
        let stone = resources.load(STONE).unwrap();
        Self {
            folder,
            studio: Studio::with(resources),
            map,
            stone,
        }
    }

    /// Reloads, and gives the colour of the tile and of the sprite.
    fn colors(&mut self) -> [Color; 2] {
        self.studio.resources.reload();
        let picture = self.studio.draw(32, 16, |frame| {
            frame.draw_map(&frame.resources()[self.map]);
            frame.draw_sprite(Sprite::new(self.stone, vec2(16.0, 0.0)).size(vec2(16.0, 16.0)));
        });
        [picture.get(8, 8), picture.get(24, 8)]
    }

    fn save(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> [Color; 2] {
        self.folder.write(name, bytes);
        self.colors()
    }
}

#[test]
fn a_new_file_overrides_the_built_in_one_at_any_size_until_it_is_deleted() {
    let mut scene = Scene::new(&[]);
    let built_in = scene.colors();
    assert_eq!(scene.save(STONE, plain(16, RED)), [RED; 2]);
    assert_eq!(scene.save(STONE, plain(700, BLUE)), [BLUE; 2]);
    std::fs::remove_file(scene.folder.path(STONE)).unwrap();
    assert_eq!(scene.colors(), built_in);
    // Elsewhere these two are the same folder.
    #[cfg(target_os = "linux")]
    assert_eq!(
        scene.save("Assets/Textures/STONE.PNG", plain(4, GREEN)),
        built_in,
        "an exact folder name wins"
    );
    assert_eq!(
        scene.save("assets/textures/STONE.PNG", plain(4, GREEN)),
        [GREEN; 2]
    );
}

#[test]
fn saving_by_renaming_twice_is_two_reloads_and_idling_is_none() {
    let mut scene = Scene::new(&[(STONE, &plain(16, RED))]);
    for color in [GREEN, BLUE] {
        std::fs::rename(
            scene.folder.write("draft", plain(16, color)),
            scene.folder.path(STONE),
        )
        .unwrap();
        assert_eq!([(); 3].map(|()| scene.studio.resources.reload()), [1, 0, 0]);
        assert_eq!(scene.colors(), [color; 2]);
    }
}

#[test]
fn a_half_written_file_leaves_the_last_good_version() {
    let mut scene = Scene::new(&[(STONE, &plain(16, RED))]);
    let blue = plain(16, BLUE);
    for length in [0, blue.len() / 2] {
        assert_eq!(scene.save(STONE, &blue[..length]), [RED; 2]);
        assert!(scene.studio.errors().contains("stone.png: "));
    }
    assert_eq!(
        (scene.save(STONE, blue), scene.studio.errors()),
        ([BLUE; 2], String::new())
    );
}

#[test]
fn a_file_broken_at_the_start_falls_back_and_is_picked_up_once_mended() {
    let mut scene = Scene::new(&[(STONE, b"junk"), (SHADE, b"\n\njunk")]);
    assert_eq!(scene.colors(), Scene::new(&[]).colors());
    assert!(
        scene.studio.errors().contains("stone.png: not a PNG")
            && scene.studio.errors().contains("shade.glsl:")
    );
    scene.save(STONE, plain(16, MAGENTA));
    assert_eq!(
        (scene.save(SHADE, INVERT), scene.studio.errors()),
        ([GREEN; 2], String::new())
    );

    let missing = scene.studio.resources.load("missing.png").unwrap();
    let draw = |scene: &mut Scene| {
        scene
            .studio
            .draw(1, 1, |frame| {
                frame.draw_sprite(Sprite::new(missing, DVec2::zeros()));
            })
            .get(0, 0)
    };
    assert_eq!(draw(&mut scene), GREEN, "the magenta placeholder, inverted");
    scene.save("missing.png", plain(1, Color::BLACK));
    assert_eq!(draw(&mut scene), Color::WHITE);
}

#[test]
fn editing_only_an_include_reloads_and_breaking_it_keeps_the_last_good_shader() {
    let shade = b"#include \"paint.glsl\"\nvec4 shade(vec4 color, vec2 world) { return PAINT; }";
    let mut scene = Scene::new(&[
        (SHADE, shade),
        (
            "shaders/paint.glsl",
            b"const vec4 PAINT = vec4(1, 0, 0, 1);",
        ),
    ]);
    assert_eq!(scene.colors(), [RED; 2]);
    assert_eq!(
        scene.save("shaders/paint.glsl", "const vec4 PAINT = vec4(0, 1, 0, 1);"),
        [GREEN; 2]
    );
    assert_eq!(
        scene.save("shaders/paint.glsl", "\r\nconst vec4 PAINT = oops;"),
        [GREEN; 2]
    );
    assert!(
        scene.studio.errors().contains("paint.glsl:2: "),
        "{}",
        scene.studio.errors()
    );
}

#[test]
fn blocks_maps_and_fonts_reload() {
    let mut scene = Scene::new(&[(STONE, &plain(16, Color::WHITE))]);
    assert_eq!(
        scene.save(
            "assets/blocks/mod.toml",
            format!("[stone]\ntexture = '{STONE}'\ntint = '#0000ff'")
        )[0],
        BLUE
    );
    assert_eq!(
        scene.save("assets/blocks/mod.toml", "[stone]\ncolour = 1")[0],
        BLUE
    );
    assert!(
        scene
            .studio
            .errors()
            .contains("mod.toml:2: unknown field `colour`")
    );
    assert_eq!(scene.save("a.map", "?")[0], BLUE);
    assert_eq!(scene.save("a.map", ".#")[0], CLEAR);

    let font = scene
        .studio
        .resources
        .load::<Font>("assets/fonts/pixel.ttf")
        .unwrap();
    let write = |scene: &mut Scene| {
        scene.studio.draw(60, 20, |frame| {
            frame.draw_text(Text::new("Stone", DVec2::zeros()).font(font));
        })
    };
    let before = write(&mut scene);
    scene.save("assets/fonts/pixel.ttf", "junk");
    assert!(write(&mut scene) == before);
    scene.save("assets/fonts/pixel.ttf", dejavu::serif::regular());
    assert!(write(&mut scene) != before);
}

#[test]
fn a_thousand_reloads_leak_no_gl_object_and_no_atlas_space() {
    let mut scene = Scene::new(&[("fx.glsl", b"vec4 effect(vec2 uv) { return scene(uv); }")]);
    let effect = Material::new().shader(scene.studio.resources.load("fx.glsl").unwrap());
    let textures = [
        plain(16, RED),
        b"junk".to_vec(),
        plain(600, BLUE),
        png(&Image::new(90, 33, GREEN)),
    ];
    let mut usages = Vec::new();
    for round in 0..1000 {
        match round % 40 {
            7 => scene.save(SHADE, "junk"),
            15 => scene.save(SHADE, format!("{INVERT} // {round}")),
            23 => scene.save("fx.glsl", "vec4 effect(vec2 uv) { return junk; }"),
            31 => scene.save("fx.glsl", "vec4 effect(vec2 uv) { return scene(uv).bgra; }"),
            _ => scene.save(STONE, &textures[round % 4]),
        };
        if round % 8 == 7 {
            scene
                .studio
                .draw(32, 16, |frame| frame.apply_effect(&effect));
        }
        usages.extend((round % 40 == 36).then(|| scene.studio.renderer.usage()));
    }
    assert!(
        usages[0].gl_objects > 5 && usages[1..].iter().all(|usage| *usage == usages[1]),
        "{usages:?}"
    );
}

#[test]
fn the_game_takes_up_keys_movement_and_its_map_without_losing_its_place() {
    let folder = Scratch::new();
    folder.write("a.map", ROOM);
    let mut game = start(folder.content(), plan(Origin::Map("a.map".into())));
    let step = |game: &mut tilestone::Headless<_>, name: &str, text: &str, script: &str| {
        folder.write(name, text);
        game.context_mut().resources.reload();
        game.play(script).unwrap();
        world(game).state.player.body.obj.position
    };
    step(&mut game, "assets/keys.toml", "right = ['L']", "1");
    assert_eq!(
        step(
            &mut game,
            "assets/movement.toml",
            "walk_speed = 60\nground_acceleration = 1e6",
            "10 D\n20 L\n1"
        ),
        vec2(182.0, 148.0)
    );
    assert_eq!(
        step(&mut game, "a.map", &ROOM.replace("..........@", "@"), "1"),
        vec2(182.0, 148.0)
    );
    assert_eq!(
        step(
            &mut game,
            "a.map",
            &ROOM.replace("..........@", "@...........#"),
            "1"
        ),
        vec2(180.0, 148.0)
    );
}
