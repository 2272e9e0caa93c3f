//! The sky, the far landscape, and the colour of daylight.

mod daylight;
mod heavens;
mod landscape;

use tilestone::{DVec2, Frame, Rect, vec2};

use super::Art;
use super::look::Screen;
use crate::game::generate::Climate;
use crate::game::sim::{Geography, World};
pub(super) use daylight::Daylight;
use landscape::{ALL_FOREST, BiomeShares, Landscape};

/// The time of day where there is no clock.
const MORNING: f64 = 0.4;
/// Columns over which one biome's horizon gives way to the next.
const BIOME_BLEND: i32 = 24;
/// How far above the foot of the mountains the sky has the horizon's colour.
const HAZE_HEIGHT: f64 = 70.0;
/// The view behind the progress bar flies at this height and speed.
const TITLE_ALTITUDE: f64 = 500.0;
const TITLE_SPEED: f64 = 60.0;

/// A morning landscape, for behind the progress bar.
pub fn draw_title_backdrop(frame: &mut Frame<'_>, art: &Art, screen: Screen) {
    let backdrop = Backdrop {
        time_of_day: MORNING,
        viewpoint: vec2(frame.time() * TITLE_SPEED, -TITLE_ALTITUDE),
        biomes: ALL_FOREST,
        hidden_from: 1.0,
    };
    frame.with_screen(screen.scale, |frame| backdrop.draw(frame, art));
}

pub(super) fn draw(frame: &mut Frame<'_>, art: &Art, screen: Screen, world: &World) {
    let backdrop = Backdrop::behind(world, frame.visible());
    if backdrop.hidden_from > 0.0 {
        frame.with_screen(screen.scale, |frame| backdrop.draw(frame, art));
    }
}

/// What the sky needs to know of where the player is.
struct Backdrop {
    time_of_day: f64,
    /// The middle of the view, from the ground.
    viewpoint: DVec2,
    biomes: BiomeShares,
    /// Below this, as a share of the screen's height, the world hides the sky.
    hidden_from: f64,
}

impl Backdrop {
    fn behind(world: &World, visible: Rect) -> Self {
        let time_of_day = if world.state.has_lighting {
            world.time_of_day()
        } else {
            MORNING
        };
        let center = visible.center();
        let Some(geography) = &world.state.geography else {
            return Self {
                time_of_day,
                viewpoint: vec2(center.x, center.y - world.state.player.home.y),
                biomes: ALL_FOREST,
                hidden_from: 1.0,
            };
        };
        let ground = world.map.cell_rect(geography.start).top();
        Self {
            time_of_day,
            viewpoint: vec2(center.x, center.y - ground),
            biomes: biomes_around(world, geography, center),
            hidden_from: (lowest_sky(world, visible) - visible.top()) / visible.size.y,
        }
    }

    /// Each part stops where a nearer one hides it: a full-screen pass is what a frame's cost is
    /// counted in.
    fn draw(&self, frame: &mut Frame<'_>, art: &Art) {
        let size = frame.visible().size;
        let floor = (size.y * self.hidden_from.min(1.0)).ceil();
        let landscape = Landscape::new(self.viewpoint, size.y);
        let skyline = landscape.foot_of_mountains();

        let Daylight {
            zenith, horizon, ..
        } = Daylight::at(self.time_of_day);
        let haze_top = skyline - HAZE_HEIGHT;
        let upper_sky = Rect::new(0.0, 0.0, size.x, haze_top.max(1.0));
        let haze = Rect::new(0.0, haze_top, size.x, skyline.min(floor) - haze_top);
        frame.fill_gradient(upper_sky, zenith, horizon);
        frame.fill_rect(haze, horizon);

        let sky_size = vec2(size.x, skyline.min(size.y));
        heavens::draw(frame, art, sky_size, self.time_of_day, self.viewpoint.x);
        landscape.draw(frame, art, self.biomes, floor);
    }
}

fn biomes_around(world: &World, geography: &Geography, point: DVec2) -> BiomeShares {
    let world_width = world.map.bounds().unwrap_or_default().size().x;
    let climate = Climate::new(geography.seed, world_width);
    let column = world.map.cell_at(point).x;
    let mut shares = BiomeShares::default();
    for step in 0..BIOME_BLEND {
        let biome = climate.biome(column + step - BIOME_BLEND / 2);
        shares[biome as usize] += 1.0 / f64::from(BIOME_BLEND);
    }
    shares
}

/// The y below which every cell in view has a back wall, with a cell to spare for their ragged
/// edges.
fn lowest_sky(world: &World, visible: Rect) -> f64 {
    let map = &world.map;
    let Some(layer) = map.find_layer("walls") else {
        return visible.bottom();
    };
    let walls = map.layer(layer);
    let cells = map.fetch_box(visible.grown(map.tile_size().y));
    for y in (cells.min.y..cells.max.y).rev() {
        let has_gap = (cells.min.x..cells.max.x).any(|x| walls.get(vec2(x, y)).is_empty());
        if has_gap {
            return map.cell_rect(vec2(0, y + 1)).bottom();
        }
    }
    visible.top()
}
