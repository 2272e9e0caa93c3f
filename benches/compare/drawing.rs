use tilestone::{
    App, Block, BlockId, Camera2D, CellRange, Color, Config, Context, DVec2, Frame, GameMap,
    Handle, Image, Layer, Rect, Result, Sprite, Texture2D, vec2,
};

use crate::scenes::{self, Arguments, CHECKED_FRAME, Lcg, TEXTURES, TILE_KINDS, Timer, WINDOW};

fn hue(index: u32) -> Color {
    Color::rgb(
        60 + (index * 53 % 180) as u8,
        60 + (index * 101 % 180) as u8,
        60 + (index * 29 % 180) as u8,
    )
}

/// The pictures that every side draws: soft-edged balls 14 pixels across, and a row of lightly speckled tiles.
pub fn write_pictures(folder: &str) -> Result<()> {
    for index in 0..TEXTURES as u32 {
        let ball = Image::from_fn(16, 16, |x, y| {
            hue(index).faded(7.3 - (vec2(x, y).cast::<f64>() - vec2(7.5, 7.5)).norm())
        });
        ball.save(format!("{folder}/sprite-{index}.png"))?;
    }
    Image::from_fn(16 * TILE_KINDS, 16, |x, y| {
        hue(x / 16).mixed(Color::BLACK, f64::from((x * 5 + y * 3) % 4) * 0.02)
    })
    .save(format!("{folder}/tiles.png"))
}

enum Work {
    Sprites(Vec<[i32; 4]>, Vec<Handle<Texture2D>>),
    Tiles(GameMap, Vec<BlockId>, Lcg),
}

struct Scene {
    arguments: Arguments,
    work: Work,
    timer: Timer,
    is_done: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    tilestone::run(
        Config::new("bench")
            .size(WINDOW[0] as u32, WINDOW[1] as u32)
            .vsync(false),
        |context| {
            let mut load = |name: &str| {
                context
                    .resources
                    .load::<Texture2D>(format!("{}/{name}.png", arguments.folder))
            };
            let work = if arguments.scene.starts_with("sprites") {
                let count = if arguments.scene == "sprites" {
                    1
                } else {
                    TEXTURES
                };
                Work::Sprites(
                    scenes::sprites(arguments.scale),
                    (0..count)
                        .map(|index| load(&format!("sprite-{index}")))
                        .collect::<Result<_>>()?,
                )
            } else {
                let (sheet, mut map, [width, height]) = (
                    load("tiles")?,
                    GameMap::new(vec2(16.0, 16.0)),
                    arguments.map_size(),
                );
                let clip = |kind: u32| {
                    tilestone::Clip::new().frame(
                        sheet,
                        Some(Rect::new(f64::from(kind) * 16.0, 0.0, 16.0, 16.0)),
                        0.0,
                    )
                };
                let blocks = (0..TILE_KINDS)
                    .map(|kind| map.add_block(Block::solid(kind.to_string()).clip(clip(kind))))
                    .collect::<Result<Vec<_>>>()?;
                let layer = map.add_layer(Layer::new("tiles"));
                map.layer_mut(layer)
                    .fill(CellRange::new(0, 0, width, height), |cell| {
                        blocks[usize::from(scenes::tile_kind(cell.x, cell.y))]
                    });
                Work::Tiles(map, blocks, Lcg(5))
            };
            Ok(Scene {
                arguments,
                work,
                timer: Timer::default(),
                is_done: false,
            })
        },
    )
}

impl App for Scene {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        if self.is_done {
            context.quit();
        }
        Ok(())
    }

    // The scene moves with each frame, as the peers' do, and not with the tick.
    fn render(&mut self, frame: &mut Frame<'_>) {
        let Some(number) = (!self.is_done).then(|| self.timer.next_frame()).flatten() else {
            return self.is_done = true;
        };
        let window = DVec2::from(WINDOW.map(f64::from));
        match &mut self.work {
            Work::Sprites(sprites, textures) => {
                for (&sprite, &texture) in sprites.iter().zip(textures.iter().cycle()) {
                    frame.draw_sprite(Sprite::new(
                        texture,
                        scenes::sprite_position(sprite, number)
                            .map(f64::from)
                            .into(),
                    ));
                }
            }
            Work::Tiles(map, blocks, random) => {
                let pixels = self.arguments.tile_pixels();
                for _ in 0..self.arguments.edits_a_frame() {
                    let (x, y, kind) = scenes::edit(random, number, pixels);
                    map.layer_mut(0).set(vec2(x, y), blocks[usize::from(kind)]);
                }
                let mut camera = Camera2D::new(window);
                camera.set_zoom(f64::from(pixels) / 16.0);
                camera.look_at(
                    (DVec2::from(scenes::scroll(number).map(f64::from)) + window / 2.0)
                        / camera.zoom(),
                );
                frame.with_camera(&camera, |frame| frame.draw_map(map));
            }
        }
        if number == CHECKED_FRAME {
            let picture = frame.read_pixels(Rect {
                position: DVec2::zeros(),
                size: window,
            });
            std::fs::write(
                format!("{}/frame.rgba", self.arguments.folder),
                picture.bytes(),
            )
            .expect("the folder is writable");
        }
    }
}
