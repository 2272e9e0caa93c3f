//! The whole world at a glance, and the minimap.

use super::Art;
use super::ui::{self, CENTER, Screen};
use crate::game::sim::World;
use tilestone::{Button, Camera2D, Color, Context, DVec2, Frame, Rect, TICK, vec2};

const SKY: Color = Color::rgb(122, 174, 224);
const HEARTSTONE: Color = Color::rgb(255, 110, 150);
/// Window pixels a second.
const PAN_SPEED: f64 = 700.0;
const ZOOM_STEP: f64 = 1.4;
/// The share of the way to the wanted zoom that a tick goes.
const ZOOM_EASING: f64 = 0.25;
const CLOSEST: f64 = 0.5;
const LABEL_HEIGHT: f64 = 17.6;

pub struct WorldMap {
    camera: Camera2D,
    wanted_zoom: f64,
    /// The point of the world that a drag holds.
    grabbed: Option<DVec2>,
    help: String,
}

/// The map as the minimap and the world map show it: without light, against a plain sky.
fn draw_chart(frame: &mut Frame<'_>, world: &World) {
    frame.clear(ui::NIGHT);
    frame.fill_rect(
        world.map.world_rect(),
        world.map.info().background.unwrap_or(SKY),
    );
    frame.draw_map(&world.map);
}

fn draw_marker(frame: &mut Frame<'_>, at: DVec2, color: Color) {
    let dot = Rect::from_center(at.map(f64::round), vec2(2.0, 2.0));
    frame.fill_rect(dot.grown(1.0), ui::NIGHT);
    frame.fill_rect(dot, color);
}

/// One cell to a pixel of the interface.
pub(super) fn draw_minimap(frame: &mut Frame<'_>, screen: Screen, world: &World, area: Rect) {
    let (player, tile) = (world.player_center(), world.map.tile_size().x);
    let mut camera = Camera2D::new(screen.size * screen.scale);
    camera.resize(screen.size * screen.scale, frame.pixel_size());
    camera.set_zoom(screen.scale / tile);
    camera.look_at(player + (screen.size / 2.0 - area.center()) * tile);
    frame.with_camera(&camera, |frame| {
        frame.with_scissor(Rect::from_center(player, area.size * tile), |frame| {
            draw_chart(frame, world)
        })
    });
    draw_marker(frame, area.center(), ui::INK);
    ui::outline(frame, area);
}

impl WorldMap {
    pub fn open(context: &Context, world: &World) -> Self {
        let mut camera = Camera2D::new(context.window_size());
        camera.set_zoom(furthest(context, world));
        camera.look_at(world.map.world_rect().center());
        let close = context.resources[context.bindings]
            .get("map")
            .first()
            .map_or_else(|| "Esc".to_owned(), |&button| ui::label(context, button));
        Self {
            wanted_zoom: camera.zoom(),
            camera,
            grabbed: None,
            help: format!("Wheel: zoom    Drag or move: pan    {close}: back"),
        }
    }

    pub fn update(&mut self, context: &Context, world: &World, zoom_notches: f64) {
        let (input, window) = (&context.input, context.window_size());
        self.camera.resize(window, window);
        self.wanted_zoom = (self.wanted_zoom * ZOOM_STEP.powf(zoom_notches))
            .min(CLOSEST)
            .max(furthest(context, world));

        // The point under the cursor stays there, whether it is dragged or zoomed about.
        let held = self
            .grabbed
            .unwrap_or_else(|| self.camera.screen_to_world(input.cursor()));
        self.grabbed = input.is_held(Button::MouseLeft).then_some(held);
        let ratio = self.wanted_zoom / self.camera.zoom();
        self.camera.set_zoom(
            self.camera.zoom()
                * if ratio.ln().abs() < 0.01 {
                    ratio
                } else {
                    ratio.powf(ZOOM_EASING)
                },
        );
        let pan = context.actions.heading() * (PAN_SPEED * TICK);
        let (center, area) = (
            held + (window / 2.0 - input.cursor() + pan) / self.camera.zoom(),
            world.map.world_rect(),
        );
        self.camera
            .look_at(center.sup(&area.position).inf(&(area.position + area.size)));
    }

    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, screen: Screen, world: &World) {
        let mut camera = self.camera.clone();
        camera.resize(screen.size * screen.scale, frame.pixel_size());
        frame.with_camera(&camera, |frame| draw_chart(frame, world));

        let (player, geography) = (&world.state.player, world.state.geography.as_ref());
        let heartstone = geography
            .and_then(|geography| geography.heartstone)
            .filter(|_| !world.state.has_won);
        let places = heartstone
            .map(|cell| ("Heartstone", world.map.cell_rect(cell).center(), HEARTSTONE))
            .into_iter();
        let is_away =
            (player.home - player.body.obj.position).norm() * camera.zoom() > 30.0 * screen.scale;
        let places = places
            .chain(is_away.then_some(("Home", player.home, ui::GOLD)))
            .chain([("You", player.body.obj.rect().center(), ui::INK)]);
        frame.with_screen(screen.scale, |frame| {
            for (name, position, color) in places {
                let at = camera.world_to_screen(position) / screen.scale;
                draw_marker(frame, at, color);
                ui::banner(frame, art.font, name, at - vec2(0.0, LABEL_HEIGHT), color);
            }
            ui::plate(
                frame,
                ui::text(
                    art.font,
                    "The world",
                    vec2(screen.size.x / 2.0, 8.0),
                    CENTER,
                )
                .size(16.0),
                ui::INK,
            );
            ui::banner(
                frame,
                art.font,
                &self.help,
                vec2(screen.size.x / 2.0, screen.size.y - 20.0),
                ui::DIM,
            );
        });
    }
}

/// The zoom at which all of the world fits the window.
fn furthest(context: &Context, world: &World) -> f64 {
    context
        .window_size()
        .component_div(&world.map.world_rect().size)
        .min()
}
