//! The sky, the far landscape, and the colour of daylight.

use std::f64::consts::PI;

use super::Art;
use super::ui::Screen;
use crate::game::generate::Climate;
use crate::game::sim::World;
use tilestone::{Color, DVec2, Frame, Handle, Random, Rect, Sprite, Texture2D, vec2};

/// The time of day, then the colour of the zenith, of the horizon, and of sunlight. The sky is
/// lit by that sunlight as everything else is, so the first two are brighter than they appear.
const HOURS: [(f64, [Color; 3]); 9] = {
    let night = [
        Color::rgb(22, 26, 62),
        Color::rgb(84, 96, 150),
        Color::rgb(88, 100, 160),
    ];
    let day = [
        Color::rgb(72, 132, 214),
        Color::rgb(176, 218, 240),
        Color::WHITE,
    ];
    [
        (0.0, night),
        (0.2, night),
        (
            0.255,
            [
                Color::rgb(74, 92, 200),
                Color::rgb(255, 186, 130),
                Color::rgb(240, 186, 176),
            ],
        ),
        (
            0.29,
            [
                Color::rgb(84, 130, 220),
                Color::rgb(255, 228, 190),
                Color::rgb(255, 232, 206),
            ],
        ),
        (0.33, day),
        (0.68, day),
        (
            0.745,
            [
                Color::rgb(86, 84, 196),
                Color::rgb(255, 160, 110),
                Color::rgb(250, 178, 150),
            ],
        ),
        (0.8, night),
        (1.0, night),
    ]
};
/// Where the ground meets the sky, as a share of the screen's height.
const HORIZON: f64 = 0.6;
const STARS: usize = 90;
/// Columns over which one biome's horizon gives way to the next.
const BIOME_BLEND: i32 = 24;

/// The zenith, the horizon and sunlight.
pub(super) fn colors(time_of_day: f64) -> [Color; 3] {
    let next = HOURS
        .iter()
        .position(|(hour, _)| *hour > time_of_day)
        .unwrap_or(HOURS.len() - 1)
        .max(1);
    let ((start, from), (end, to)) = (HOURS[next - 1], HOURS[next]);
    [0, 1, 2].map(|index| from[index].mixed(to[index], (time_of_day - start) / (end - start)))
}

/// What the sky needs to know of where the player is.
struct Outlook {
    time_of_day: f64,
    /// The middle of the view, from the ground.
    position: DVec2,
    /// How much of each biome's horizon shows.
    biomes: [f64; 3],
    /// Below this, as a share of the screen's height, the world hides the sky.
    hidden_from: f64,
}

/// A morning landscape, for behind the progress bar.
pub fn draw_title_backdrop(frame: &mut Frame<'_>, art: &Art, screen: Screen) {
    let outlook = Outlook {
        time_of_day: 0.4,
        position: vec2(frame.time() * 60.0, -500.0),
        biomes: [1.0, 0.0, 0.0],
        hidden_from: 1.0,
    };
    frame.with_screen(screen.scale, |frame| outlook.draw(frame, art));
}

pub(super) fn draw(frame: &mut Frame<'_>, art: &Art, screen: Screen, world: &World) {
    let (visible, map) = (frame.visible(), &world.map);
    let time_of_day = if world.state.has_lighting {
        world.time_of_day()
    } else {
        0.4
    };
    let mut outlook = Outlook {
        time_of_day,
        position: visible.center(),
        biomes: [1.0, 0.0, 0.0],
        hidden_from: 1.0,
    };
    match &world.state.geography {
        None => outlook.position.y -= world.state.player.home.y,
        Some(geography) => {
            let (climate, column) = (
                Climate::new(geography.seed, map.bounds().unwrap_or_default().size().x),
                map.cell_at(visible.center()).x,
            );
            outlook.biomes = [0.0; 3];
            (0..BIOME_BLEND).for_each(|step| {
                outlook.biomes[climate.biome(column + step - BIOME_BLEND / 2) as usize] +=
                    1.0 / f64::from(BIOME_BLEND)
            });
            outlook.position.y -= map.cell_rect(geography.start).top();
            outlook.hidden_from = (lowest_sky(world, visible) - visible.top()) / visible.size.y;
        }
    }
    if outlook.hidden_from > 0.0 {
        frame.with_screen(screen.scale, |frame| outlook.draw(frame, art));
    }
}

/// The y below which every cell in view has a back wall, with a cell to spare for their ragged edges.
fn lowest_sky(world: &World, visible: Rect) -> f64 {
    let (cells, Some(walls)) = (
        world.map.fetch_box(visible.grown(world.map.tile_size().y)),
        world.map.find_layer("walls"),
    ) else {
        return visible.bottom();
    };
    let is_open = |y: i32| {
        (cells.min.x..cells.max.x).any(|x| world.map.layer(walls).get(vec2(x, y)).is_empty())
    };
    let lowest = (cells.min.y..cells.max.y).rev().find(|&y| is_open(y));
    lowest.map_or(visible.top(), |y| {
        world.map.cell_rect(vec2(0, y + 1)).bottom()
    })
}

impl Outlook {
    /// Each part stops where a nearer one hides it: a full-screen pass is what a frame's cost is counted in.
    fn draw(&self, frame: &mut Frame<'_>, art: &Art) {
        let size = frame.visible().size;
        let floor = (size.y * self.hidden_from.min(1.0)).ceil();
        // Each strip's texture, how fast it scrolls, and how far its foot is below the horizon.
        let strips = [
            (art.mountains, 0.04, -22.0),
            (art.hills, 0.1, 2.0),
            (art.horizons[0], 0.22, 20.0),
        ];
        let feet = strips
            .map(|(_, speed, drop)| (size.y * HORIZON + drop - self.position.y * speed).round());

        let [zenith, horizon, _] = colors(self.time_of_day);
        let (glow, lowest) = (feet[0] - 70.0, feet[0].min(floor));
        frame.fill_gradient(Rect::new(0.0, 0.0, size.x, glow.max(1.0)), zenith, horizon);
        frame.fill_rect(Rect::new(0.0, glow, size.x, lowest - glow), horizon);
        self.draw_heavens(frame, art, vec2(size.x, feet[0].min(size.y)));

        for (index, ((texture, speed, _), foot)) in strips.into_iter().zip(feet).enumerate() {
            let (scroll, until) = (
                self.position.x * speed,
                feet.get(index + 1).map_or(floor, |next| next.min(floor)),
            );
            match index {
                0 => draw_strip(
                    frame,
                    texture,
                    scroll,
                    foot,
                    floor
                        .min(feet[2])
                        .min(if self.biomes[0] > 0.99 { until } else { floor }),
                    1.0,
                ),
                1 => draw_strip(frame, texture, scroll, foot, until, self.biomes[0]),
                _ => {
                    // Each goes over those before it, by its share of them all so far.
                    let mut so_far = 0.0;
                    for (texture, share) in art
                        .horizons
                        .into_iter()
                        .zip(self.biomes)
                        .filter(|(_, share)| *share > 0.0)
                    {
                        so_far += share;
                        draw_strip(frame, texture, scroll, foot, until, share / so_far);
                    }
                }
            }
        }
    }

    fn draw_heavens(&self, frame: &mut Frame<'_>, art: &Art, size: DVec2) {
        let darkness = (((self.time_of_day - 0.5).abs() - 0.24) / 0.06).clamp(0.0, 1.0);
        let mut random = Random::new(1);
        for _ in 0..if darkness > 0.0 { STARS } else { 0 } {
            let star =
                vec2(random.float(0.0..size.x), random.float(0.0..size.y * 0.8)).map(f64::floor);
            let twinkle = 0.75 + 0.25 * (frame.time() * random.float(1.0..3.0)).sin();
            frame.fill_rect(
                Rect {
                    position: star,
                    size: vec2(1.0, 1.0),
                },
                Color::WHITE.faded(darkness * twinkle),
            );
        }
        for (texture, rise) in [(art.sun, 0.215), (art.moon, 0.715)] {
            let along = (self.time_of_day - rise).rem_euclid(1.0) / 0.57;
            if along < 1.0 {
                let position = vec2(
                    size.x * (0.1 + 0.8 * along),
                    size.y * (0.62 - 0.5 * (PI * along).sin().powf(0.8))
                        + 60.0 * (2.0 * along - 1.0).powi(40),
                );
                frame.draw_sprite(
                    Sprite::new(texture, position)
                        .size(vec2(32.0, 32.0))
                        .origin(vec2(16.0, 16.0))
                        .snap(true),
                );
            }
        }
        let (span, mut random) = (size.x + 260.0, Random::new(2));
        for index in 0..6 {
            let drift = frame.time() * random.float(1.5..4.0) - self.position.x * 0.02;
            let position = vec2(
                (span * f64::from(index) / 6.0 + drift).rem_euclid(span) - 130.0,
                size.y - random.float(130.0..205.0),
            );
            frame.draw_sprite(
                Sprite::new(art.clouds[index as usize % 3], position)
                    .tint(Color::WHITE.faded(0.92 - 0.6 * darkness))
                    .snap(true),
            );
        }
    }
}

/// Repeats a strip across the screen, standing on `foot`, and stretches its last row down to `until`.
fn draw_strip(
    frame: &mut Frame<'_>,
    texture: Handle<Texture2D>,
    scroll: f64,
    foot: f64,
    until: f64,
    opacity: f64,
) {
    let (size, tint) = (
        frame.resources()[texture].size(),
        Color::WHITE.faded(opacity),
    );
    let mut x = -scroll.rem_euclid(size.x);
    while x < frame.visible().right() && opacity > 0.0 {
        let shown = Rect::new(0.0, 0.0, size.x, size.y.min(until - foot + size.y));
        frame.draw_sprite(
            Sprite::new(texture, vec2(x, foot - size.y))
                .source(shown)
                .tint(tint)
                .snap(true),
        );
        let last_row = Rect::new(0.0, size.y - 0.75, size.x, 0.5);
        frame.draw_sprite(
            Sprite::new(texture, vec2(x, foot))
                .source(last_row)
                .size(vec2(size.x, until - foot))
                .tint(tint)
                .snap(true),
        );
        x += size.x;
    }
}
