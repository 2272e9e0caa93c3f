//! The whole world at a glance, and the minimap.

use tilestone::{Button, Camera2D, Color, Context, DVec2, Frame, Rect, TICK, vec2};

use super::Art;
use super::ui::{self, CENTER, Screen};
use crate::game::sim::World;

const SKY: Color = Color::rgb(122, 174, 224);
const HEARTSTONE: Color = Color::rgb(255, 110, 150);
/// Window pixels a second.
const PAN_SPEED: f64 = 700.0;
const ZOOM_STEP: f64 = 1.4;
/// The share of the way to the wanted zoom that a tick goes.
const ZOOM_EASING: f64 = 0.25;
/// Within about this share of the wanted zoom, a tick goes all the way.
const ZOOM_SNAP: f64 = 0.01;
const CLOSEST_ZOOM: f64 = 0.5;
const LABEL_HEIGHT: f64 = 17.6;
/// Home is marked only when it is further than this from the player, in pixels of the interface.
const HOME_CLEARANCE: f64 = 30.0;

pub struct WorldMap {
    camera: Camera2D,
    wanted_zoom: f64,
    /// The point of the world that a drag holds.
    grabbed: Option<DVec2>,
    help: String,
}

impl WorldMap {
    pub fn open(context: &Context, world: &World) -> Self {
        let mut camera = Camera2D::new(context.window_size());
        camera.set_zoom(furthest_zoom(context, world));
        camera.look_at(world.map.world_rect().center());
        let close_key = ui::action_label(context, "map").unwrap_or_else(|| "Esc".to_owned());
        Self {
            wanted_zoom: camera.zoom(),
            camera,
            grabbed: None,
            help: format!("Wheel: zoom    Drag or move: pan    {close_key}: back"),
        }
    }

    pub fn update(&mut self, context: &Context, world: &World, zoom_notches: i32) {
        let window = context.window_size();
        let cursor = context.input.cursor();
        self.camera.resize(window, window);
        let zoom = self.wanted_zoom * ZOOM_STEP.powf(f64::from(zoom_notches));
        self.wanted_zoom = zoom.min(CLOSEST_ZOOM).max(furthest_zoom(context, world));

        // The point under the cursor stays there, whether it is dragged or zoomed about.
        let pivot = match self.grabbed {
            Some(point) => point,
            None => self.camera.screen_to_world(cursor),
        };
        self.grabbed = context.input.is_held(Button::MouseLeft).then_some(pivot);
        self.ease_zoom();
        let pan = context.actions.heading() * (PAN_SPEED * TICK);
        let center = pivot + (window / 2.0 - cursor + pan) / self.camera.zoom();

        let bounds = world.map.world_rect();
        let far_corner = bounds.position + bounds.size;
        let within_bounds = center.sup(&bounds.position).inf(&far_corner);
        self.camera.look_at(within_bounds);
    }

    fn ease_zoom(&mut self) {
        let ratio = self.wanted_zoom / self.camera.zoom();
        let step = if ratio.ln().abs() < ZOOM_SNAP {
            ratio
        } else {
            ratio.powf(ZOOM_EASING)
        };
        self.camera.set_zoom(self.camera.zoom() * step);
    }

    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, screen: Screen, world: &World) {
        let mut camera = self.camera.clone();
        camera.resize(screen.size * screen.scale, frame.pixel_size());
        frame.with_camera(&camera, |frame| draw_chart(frame, world));
        frame.with_screen(screen.scale, |frame| {
            draw_places(frame, art, screen, world, &camera);
            let middle = screen.size.x / 2.0;
            let title = ui::text(art.font, "The world", vec2(middle, 8.0), CENTER);
            ui::plate(frame, title.size(16.0), ui::INK);
            let footer = vec2(middle, screen.size.y - 20.0);
            ui::banner(frame, art.font, &self.help, footer, ui::DIM);
        });
    }
}

/// The zoom at which all of the world fits the window.
fn furthest_zoom(context: &Context, world: &World) -> f64 {
    let world_size = world.map.world_rect().size;
    context.window_size().component_div(&world_size).min()
}

/// Marks and names the Heartstone, home and the player.
fn draw_places(frame: &mut Frame<'_>, art: &Art, screen: Screen, world: &World, camera: &Camera2D) {
    let mut draw_place = |name: &str, position: DVec2, color: Color| {
        let on_screen = camera.world_to_screen(position) / screen.scale;
        draw_marker(frame, on_screen, color);
        let above = on_screen - vec2(0.0, LABEL_HEIGHT);
        ui::banner(frame, art.font, name, above, color);
    };
    if !world.state.has_won
        && let Some(geography) = &world.state.geography
        && let Some(cell) = geography.heartstone
    {
        draw_place("Heartstone", world.map.cell_rect(cell).center(), HEARTSTONE);
    }
    let player = &world.state.player;
    let distance_home = (player.home - player.body.obj.position).norm();
    if distance_home * camera.zoom() > HOME_CLEARANCE * screen.scale {
        draw_place("Home", player.home, ui::GOLD);
    }
    draw_place("You", world.player_center(), ui::INK);
}

/// One cell to a pixel of the interface.
pub(super) fn draw_minimap(frame: &mut Frame<'_>, screen: Screen, world: &World, area: Rect) {
    let player = world.player_center();
    let tile = world.map.tile_size().x;
    let window = screen.size * screen.scale;
    let mut camera = Camera2D::new(window);
    camera.resize(window, frame.pixel_size());
    camera.set_zoom(screen.scale / tile);
    camera.look_at(player + (screen.size / 2.0 - area.center()) * tile);
    let around_player = Rect::from_center(player, area.size * tile);
    frame.with_camera(&camera, |frame| {
        frame.with_scissor(around_player, |frame| draw_chart(frame, world));
    });
    draw_marker(frame, area.center(), ui::INK);
    ui::outline(frame, area);
}

/// The map as the minimap and the world map show it: without light, against a plain sky.
fn draw_chart(frame: &mut Frame<'_>, world: &World) {
    let sky = world.map.info().background.unwrap_or(SKY);
    frame.clear(ui::NIGHT);
    frame.fill_rect(world.map.world_rect(), sky);
    frame.draw_map(&world.map);
}

fn draw_marker(frame: &mut Frame<'_>, center: DVec2, color: Color) {
    let dot = Rect::from_center(center.map(f64::round), vec2(2.0, 2.0));
    frame.fill_rect(dot.grown(1.0), ui::NIGHT);
    frame.fill_rect(dot, color);
}
