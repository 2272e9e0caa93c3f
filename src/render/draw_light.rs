//! Light, as one smooth picture that multiplies the frame.

use super::batch::{DrawState, NO_TINT, Needs, Order, Source, unclamped_vertex};
use super::programs::ProgramKind;
use super::{Blend, Frame, Material};
use crate::base::{Color, DVec2, IVec2, Rect};
use crate::map::{CellRange, GameMap, LightMap};
use crate::object::Filter;
use crate::physics::Circle;
use crate::platform::{Format, PixelRect, Texture};

/// With more cells than this across the view, light is too fine to be worth its cost, and is left
/// out.
const MAX_CELLS_A_SIDE: i32 = 1024;
const DAYLIGHT: [u8; 4] = [255; 4];

impl Frame<'_> {
    /// Updates `light` for the view, and darkens by it all that is drawn so far.
    ///
    /// `lamps` are moving lights, such as the player's, each with its reach. They shine through
    /// walls.
    pub fn draw_light(&mut self, light: &mut LightMap, map: &GameMap, lamps: &[(Circle, Color)]) {
        let visible = self.visible();
        let visible_cells = CellRange {
            min: map.cell_at(visible.position),
            max: map.cell_at(visible.max()).add_scalar(1),
        };
        let cells = visible_cells.grown(1);
        if cells.size().max() > MAX_CELLS_A_SIDE || cells.is_empty() {
            return;
        }
        light.update(map, cells);
        self.flush();
        let multiply = Material::unshaded().blend(Blend::Multiply);
        let material = self.register(&multiply, ProgramKind::Sprite);

        let pixels = cells.cells().map(|cell| light_at(cell, light, map, lamps));
        self.renderer.light_pixels.clear();
        self.renderer.light_pixels.extend(pixels);
        self.upload_light(cells.size());
        self.multiply_by_light(map, cells, material);
    }

    /// Sends the light's pixels to its texture, which grows if it is too small.
    fn upload_light(&mut self, size: IVec2) {
        let renderer = &mut *self.renderer;
        if let Some(texture) = &renderer.light {
            let [width, height] = texture.size();
            if width < size.x || height < size.y {
                renderer.light = None;
            }
        }
        let texture = renderer.light.get_or_insert_with(|| {
            let room = size.map(|side| (side as u32 + 1).next_power_of_two() as i32);
            Texture::new(&renderer.gl, room.into(), Format::Rgba)
        });
        let area = PixelRect::from_size(size.into());
        texture.upload(area, renderer.light_pixels.as_flattened());
    }

    /// Draws the light's texture, which holds `cells`, over the view.
    fn multiply_by_light(&mut self, map: &GameMap, cells: CellRange, material: u32) {
        // Rows of full daylight at the top would multiply by one.
        let pixels = self.renderer.light_pixels.iter();
        let daylight_pixels = pixels.take_while(|&&pixel| pixel == DAYLIGHT).count();
        let daylight_rows = daylight_pixels / cells.size().x as usize;
        let corner = map.cell_rect(cells.min).position;
        let top = corner.y + (daylight_rows as f64 - 0.5) * map.tile_size().y;
        let visible = self.visible();
        let below = Rect::new(visible.left(), top, visible.size.x, visible.bottom() - top);
        let Some(shaded) = visible.intersection(below) else {
            return;
        };
        let quad = shaded.corners().map(|world: DVec2| {
            let position = self.scope.view.to_framebuffer(world);
            let texel = (world - corner).component_div(&map.tile_size());
            unclamped_vertex(position, texel, NO_TINT)
        });
        let state = DrawState {
            source: Source::Light,
            filter: Filter::Linear,
            material,
        };
        let batch = &mut self.renderer.batch;
        batch.push(quad, state, Needs::default(), Order::on_layer(0));
        self.flush();
    }
}

/// The map's light in a cell, with that of the lamps added.
#[inline]
fn light_at(cell: IVec2, light: &LightMap, map: &GameMap, lamps: &[(Circle, Color)]) -> [u8; 4] {
    let mut total = light.get(cell);
    for (lamp, color) in lamps {
        let distance_squared = (map.cell_rect(cell).center() - lamp.center).norm_squared();
        let strength = 1.0 - distance_squared / (lamp.radius * lamp.radius);
        if strength > 0.0 {
            let lamp_light = Color::BLACK.mixed(*color, strength * strength);
            total = screen_blend(total, lamp_light);
        }
    }
    total.into()
}

/// Adds two lights, so that they never pass white.
fn screen_blend(a: Color, b: Color) -> Color {
    let inverse = |color: Color| Color::rgb(!color.r, !color.g, !color.b);
    inverse(inverse(a) * inverse(b))
}
