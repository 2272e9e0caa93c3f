//! The stars, the sun, the moon and the clouds.

use std::f64::consts::PI;

use tilestone::{Color, DVec2, Frame, Handle, Random, Rect, Sprite, Texture2D, vec2};

use crate::game::view::Art;

// These are times of day, or shares of a day.
const NOON: f64 = 0.5;
const NOON_TO_DUSK: f64 = 0.24;
const DUSK_LENGTH: f64 = 0.06;
const SUNRISE: f64 = 0.215;
const MOONRISE: f64 = 0.715;
const TIME_TO_CROSS_SKY: f64 = 0.57;

const DISC_SIZE: DVec2 = vec2(32.0, 32.0);
const STARS: usize = 90;
const CLOUDS: usize = 6;
/// Clouds wrap round this far beyond each side of the screen.
const CLOUD_MARGIN: f64 = 130.0;
const CLOUD_PARALLAX: f64 = 0.02;
// Fixed seeds give the same stars and clouds in every frame.
const STAR_SEED: u64 = 1;
const CLOUD_SEED: u64 = 2;

/// `sky` is the size of the screen above the skyline.
pub(super) fn draw(
    frame: &mut Frame<'_>,
    art: &Art,
    sky: DVec2,
    time_of_day: f64,
    view_x: f64,
    light: Color,
) {
    let from_noon = (time_of_day - NOON).abs();
    let darkness = ((from_noon - NOON_TO_DUSK) / DUSK_LENGTH).clamp(0.0, 1.0);
    if darkness > 0.0 {
        draw_stars(frame, sky, darkness);
    }
    draw_disc(frame, art.sun, sky, time_of_day - SUNRISE);
    draw_disc(frame, art.moon, sky, time_of_day - MOONRISE);
    draw_clouds(frame, art, sky, light.faded(0.92 - 0.6 * darkness), view_x);
}

fn draw_stars(frame: &mut Frame<'_>, sky: DVec2, darkness: f64) {
    let mut random = Random::new(STAR_SEED);
    for _ in 0..STARS {
        let x = random.float(0.0..sky.x).floor();
        let y = random.float(0.0..sky.y * 0.8).floor();
        let rate = random.float(1.0..3.0);
        let twinkle = 0.75 + 0.25 * (frame.time() * rate).sin();
        let color = Color::WHITE.faded(darkness * twinkle);
        frame.fill_rect(Rect::new(x, y, 1.0, 1.0), color);
    }
}

/// Draws the sun or the moon, unless it has set.
fn draw_disc(frame: &mut Frame<'_>, texture: Handle<Texture2D>, sky: DVec2, since_rising: f64) {
    let progress = since_rising.rem_euclid(1.0) / TIME_TO_CROSS_SKY;
    if progress < 1.0 {
        let arc = (PI * progress).sin().powf(0.8);
        // At each end of its arc it drops quickly behind the mountains.
        let dip = 60.0 * (2.0 * progress - 1.0).powi(40);
        let x = sky.x * (0.1 + 0.8 * progress);
        let y = sky.y * (0.62 - 0.5 * arc) + dip;
        let disc = Sprite::new(texture, vec2(x, y)).size(DISC_SIZE);
        frame.draw_sprite(disc.origin(DISC_SIZE / 2.0).snap(true));
    }
}

fn draw_clouds(frame: &mut Frame<'_>, art: &Art, sky: DVec2, tint: Color, view_x: f64) {
    let span = sky.x + 2.0 * CLOUD_MARGIN;
    let mut random = Random::new(CLOUD_SEED);
    for index in 0..CLOUDS {
        let speed = random.float(1.5..4.0);
        let altitude = random.float(130.0..205.0);
        let start = span * index as f64 / CLOUDS as f64;
        let drift = frame.time() * speed - view_x * CLOUD_PARALLAX;
        let x = (start + drift).rem_euclid(span) - CLOUD_MARGIN;
        let texture = art.clouds[index % art.clouds.len()];
        let cloud = Sprite::new(texture, vec2(x, sky.y - altitude));
        frame.draw_sprite(cloud.tint(tint).snap(true));
    }
}
