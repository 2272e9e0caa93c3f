//! Light, as one smooth picture that multiplies the frame.

use super::batch::{Needs, Order, Source, State};
use super::programs::Kind;
use super::{Frame, Material};
use crate::base::{Color, DVec2, Rect};
use crate::map::{CellRange, GameMap, LightMap};
use crate::object::Filter;
use crate::physics::Circle;
use crate::platform::{Format, Texture, Vertex};
use crate::render::Blend;

/// With more cells than this across the view, light is too fine to be worth its cost, and is left out.
const MAX_CELLS_A_SIDE: i32 = 1024;

impl Frame<'_> {
    /// Updates `light` for the view, and darkens by it all that is drawn so far.
    ///
    /// `lamps` are moving lights, such as the player's, each with its reach. They shine through walls.
    pub fn draw_light(&mut self, light: &mut LightMap, map: &GameMap, lamps: &[(Circle, Color)]) {
        let visible = self.visible();
        let cells = CellRange {
            min: map.cell_at(visible.position),
            max: map.cell_at(visible.max()).add_scalar(1),
        }
        .grown(1);
        let size = cells.size();
        if size.max() > MAX_CELLS_A_SIDE || cells.is_empty() {
            return;
        }
        light.update(map, cells);
        self.flush();
        let material = self.register(&Material::unshaded().blend(Blend::Multiply), Kind::Sprite);

        let renderer = &mut *self.renderer;
        renderer.light_pixels.clear();
        renderer.light_pixels.extend(cells.cells().map(|cell| {
            let lit = lamps.iter().fold(light.get(cell), |lit, (lamp, color)| {
                let strength = 1.0
                    - (map.cell_rect(cell).center() - lamp.center).norm_squared()
                        / (lamp.radius * lamp.radius);
                if strength > 0.0 {
                    screen(lit, Color::BLACK.mixed(*color, strength * strength))
                } else {
                    lit
                }
            });
            <[u8; 4]>::from(lit)
        }));
        renderer
            .light
            .take_if(|texture| texture.size()[0] < size.x || texture.size()[1] < size.y);
        let texture = renderer.light.get_or_insert_with(|| {
            Texture::new(
                &renderer.gl,
                size.map(|side| (side as u32 + 1).next_power_of_two() as i32)
                    .into(),
                Format::Rgba,
            )
        });
        texture.upload([0, 0, size.x, size.y], renderer.light_pixels.as_flattened());

        // Rows of full daylight at the top would multiply by one.
        let white_rows = renderer
            .light_pixels
            .iter()
            .take_while(|pixel| **pixel == [255; 4])
            .count()
            / size.x as usize;
        let (corner, view) = (map.cell_rect(cells.min).position, self.scope.view);
        let top = corner.y + (white_rows as f64 - 0.5) * map.tile_size().y;
        let Some(shaded) = visible.intersection(Rect::new(
            visible.left(),
            top,
            visible.size.x,
            visible.bottom() - top,
        )) else {
            return;
        };
        let vertex = |world: DVec2| Vertex {
            position: view.to_framebuffer(world).cast().into(),
            texel: (world - corner)
                .component_div(&map.tile_size())
                .cast()
                .into(),
            tint: [255; 4],
            source: [0; 4],
        };
        let state = State {
            source: Source::Light,
            filter: Filter::Linear,
            material,
        };
        renderer.batch.push(
            shaded.corners().map(vertex),
            state,
            Needs::default(),
            Order::on_layer(0),
        );
        self.flush();
    }
}

/// Adds two lights, so that they never pass white.
fn screen(a: Color, b: Color) -> Color {
    let inverse = |color: Color| Color::rgb(!color.r, !color.g, !color.b);
    inverse(inverse(a) * inverse(b))
}
