//! Tiled maps whose cells are not upright rectangles.

use tilestone::physics::Surface;
use tilestone::{
    Block, CellRange, Color, GameMap, Image, Layer, LightMap, Orientation, Rect, SaveFile, Stagger,
    vec2,
};

use crate::support::*;
use crate::tiled::{drawn, folder, load, row, tmx};

/// Red and green over blue and red, on a grid of 4x4 whose tiles are 2x2.
fn four_tiles(grid: &str, layer: &str) -> String {
    let body = format!(
        r#"<layer width="2" height="2" {layer}><data encoding="csv">2,3,4,2</data></layer>"#
    );
    on_grid(grid, &body)
}

fn on_grid(grid: &str, body: &str) -> String {
    let usual = r#""orthogonal" tilewidth="2" tileheight="2""#;
    tmx(r#"width="2" height="2""#, body)
        .replace(usual, &format!(r#"{grid} tilewidth="4" tileheight="4""#))
}

#[test]
fn each_grid_stands_its_tiles_on_the_bottom_left_of_their_boxes() {
    let grids = [
        (r#""isometric""#, [[2, 2], [4, 4], [0, 4], [2, 6]], [8, 8]),
        (r#""staggered""#, [[0, 2], [4, 2], [2, 4], [6, 4]], [10, 6]),
        (
            r#""staggered" staggeraxis="x" staggerindex="even""#,
            [[0, 4], [2, 2], [0, 8], [2, 6]],
            [6, 10],
        ),
        (
            r#""hexagonal" hexsidelength="2" staggerindex="even""#,
            [[2, 2], [6, 2], [0, 5], [4, 5]],
            [10, 7],
        ),
        (
            r#""hexagonal" hexsidelength="2" staggeraxis="x""#,
            [[0, 2], [3, 4], [0, 6], [3, 8]],
            [7, 10],
        ),
        (
            r#""oblique" skewx="1" skewy="2""#,
            [[1, 2], [5, 4], [2, 6], [6, 8]],
            [10, 12],
        ),
    ];
    for (grid, places, [width, height]) in grids {
        let mut expected = Image::new(width, height, CLEAR);
        for ([x, y], color) in places.into_iter().zip([RED, GREEN, BLUE, RED]) {
            expected.paste(&Image::new(2, 2, color), x, y);
        }
        assert_eq!(
            drawn(&folder(), &four_tiles(grid, "")),
            letters(&expected),
            "{grid}"
        );
    }
}

#[test]
fn lower_tiles_cover_higher_ones_whatever_their_columns() {
    let folder = folder();
    folder.write("red.png", plain(4, RED));
    folder.write("blue.png", plain(4, BLUE));
    let tiles = r#"<tileset firstgid="9"><tile id="0"><image source="red.png"/></tile><tile id="1"><image source="blue.png"/></tile></tileset>"#;
    let body = format!("{tiles}{}", row("", "9,10"));
    for (index, shared_pixel) in [("odd", BLUE), ("even", RED)] {
        let grid = format!(r#""staggered" staggeraxis="x" staggerindex="{index}""#);
        let (mut studio, map) = load(&folder, &on_grid(&grid, &body));
        assert_eq!(
            studio.draw(8, 8, |frame| frame.draw_map(&map)).get(3, 3),
            shared_pixel
        );
    }
}

#[test]
fn a_hexagon_turns_by_sixths_with_its_shapes() {
    let folder = folder();
    folder.write("q.png", png(&quadrants(60)));
    let tiles = r#"<tileset firstgid="1" name="h"><tile id="0"><image source="q.png"/><objectgroup><object x="28" y="8" width="4" height="4"/></objectgroup></tile></tileset>"#;
    // The top-right quadrant is green, and the shape is at the top.
    for (flags, degrees) in [
        (0_u32, 0.0_f64),
        (2, 60.0),
        (1, 120.0),
        (3, 180.0),
        (14, 240.0),
    ] {
        let layer = row("", &(flags << 28 | 1).to_string());
        let text = format!(
            r#"<map orientation="hexagonal" hexsidelength="30" width="1" height="1" tilewidth="60" tileheight="60">{tiles}{layer}</map>"#
        );
        let (mut studio, map) = load(&folder, &text);
        let at = |degrees: f64| {
            vec2(30.0, 30.0) + vec2(degrees.to_radians().sin(), -degrees.to_radians().cos()) * 20.0
        };
        let picture = studio.draw(60, 60, |frame| frame.draw_map(&map));
        let green = at(degrees + 45.0);
        assert_eq!(
            picture.get(green.x as i32, green.y as i32),
            GREEN,
            "{degrees}"
        );
        let is_solid = |degrees| {
            map.is_colliding(
                Rect::from_center(at(degrees), vec2(1.0, 1.0)),
                Surface::Solid,
            )
        };
        assert!(is_solid(degrees) && !is_solid(degrees + 60.0), "{degrees}");
    }
}

#[test]
fn isometric_objects_and_tile_shapes_are_measured_along_the_grid() {
    let folder = folder();
    folder.write("tall.png", png(&Image::new(64, 48, RED)));
    let text = format!(
        r#"<map orientation="isometric" width="4" height="4" tilewidth="64" tileheight="32">
        <tileset firstgid="1"><grid orientation="isometric" width="64" height="32"/>
          <tile id="0"><image source="tall.png"/><objectgroup><object x="0" y="0" width="32" height="32"/></objectgroup></tile></tileset>
        {}<objectgroup draworder="index"><object type="solid" x="64" y="32" width="32" height="32"/>
          <object name="tree" gid="1" x="96" y="128"/></objectgroup></map>"#,
        row("", "0,1")
    );
    let (_, map) = load(&folder, &text);
    assert_eq!(
        map.find_objects("solid").next().unwrap().1,
        map.cell_rect(vec2(2, 1))
    );
    assert_eq!(
        map.find_objects("tree").next().unwrap().1,
        Rect::new(64.0, 64.0, 64.0, 48.0)
    );
    let is_solid = |&cell: &_| {
        map.is_colliding(
            Rect::from_center(map.cell_center(cell), vec2(20.0, 10.0)),
            Surface::Solid,
        )
    };
    let solid: Vec<_> = map.bounds().unwrap().cells().filter(is_solid).collect();
    assert_eq!(solid, [vec2(1, 0), vec2(2, 1), vec2(2, 3)]);
}

fn filled(orientation: Orientation, side: i32) -> GameMap {
    let mut map = GameMap::with_orientation(vec2(16.0, 12.0), orientation);
    let block = map.add_block(Block::solid("green").tint(GREEN)).unwrap();
    map.add_layer(Layer::new("ground"));
    map.layer_mut(0)
        .fill(CellRange::new(-side / 2, -side / 2, side, side), |_| block);
    map
}

const GRIDS: [Orientation; 4] = [
    Orientation::Isometric { origin: 8.0 },
    Orientation::Staggered(Stagger::EvenColumns),
    Orientation::Hexagonal {
        stagger: Stagger::OddRows,
        side: 6.0,
    },
    Orientation::Oblique {
        skew: vec2(-20.0, 3.0),
    },
];

#[test]
fn a_huge_map_fills_the_view_with_as_few_quads_as_a_small_one() {
    let mut studio = Studio::new();
    for orientation in GRIDS {
        let [small, huge] = [100, 1000].map(|side| {
            let map = filled(orientation, side);
            let picture = studio.view(64, vec2(-13.0, 21.0), 1.0, |frame| frame.draw_map(&map));
            assert_eq!(count(&picture, GREEN), 64 * 64, "{orientation:?}");
            studio.renderer.stats().quads
        });
        assert!(
            small == huge && huge < 400,
            "{orientation:?}: {small}, {huge}"
        );
    }
}

#[test]
fn light_is_brightest_where_its_block_stands() {
    let mut studio = Studio::new();
    for orientation in GRIDS {
        let mut map = filled(orientation, 100);
        let lamp = map
            .add_block(Block::new("lamp").tint(GREEN).light(Color::WHITE))
            .unwrap();
        map.layer_mut(0).set(vec2(9, 4), lamp);
        let mut light = LightMap::new();
        light.set_sun(Color::BLACK);
        let picture = studio.view(256, map.cell_center(vec2(9, 4)), 1.0, |frame| {
            frame.draw_map(&map);
            frame.draw_light(&mut light, &map, &[]);
        });
        assert!(
            picture.get(128, 128).g > 200 && picture.get(128, 2).g < 50,
            "{orientation:?}"
        );
    }
}

#[test]
fn a_save_keeps_the_grid() {
    let folder = Scratch::new();
    for (index, orientation) in GRIDS.into_iter().enumerate() {
        let path = folder.path(&format!("{index}.world"));
        SaveFile::create(&path, &filled(orientation, 4), &0).unwrap();
        let (map, _): (GameMap, u32) = SaveFile::read(&path).unwrap();
        assert_eq!(map.orientation(), orientation);
    }
}
