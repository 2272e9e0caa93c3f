//! The world itself.

use std::f64::consts::FRAC_PI_4;

use super::art::icon;
use super::ui::{self, Screen};
use super::{Art, sky};
use crate::game::sim::{Player, SPAWN_WORDS, World};
use tilestone::physics::Circle;
use tilestone::{Blend, Color, DVec2, Frame, LightMap, Material, Particles, Rect, Sprite, vec2};

const AMBIENT: Color = Color::rgb(24, 22, 40);
const CAVE: Color = Color::rgb(58, 54, 78);
const STEEL: Color = Color::rgb(52, 56, 76);
const LAMP: Color = Color::rgb(205, 190, 160);
const LAMP_REACH: f64 = 96.0;
const HURT: Color = Color::rgb(255, 110, 110);
/// The width of the box that the hero's frames are drawn for.
const HERO_WIDTH: f64 = 12.0;
const CRACK_STAGES: f64 = 4.0;

#[derive(Default)]
pub struct Scene {
    light: LightMap,
    /// The cursor in the world, while it points at something.
    pub cursor: Option<DVec2>,
}

impl Scene {
    pub fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        art: &Art,
        screen: Screen,
        world: &World,
        particles: &Particles,
    ) {
        let (map, state, alpha) = (&world.map, &world.state, frame.alpha());
        match map.info().background {
            Some(color) => frame
                .clear(Color::BLACK.mixed(Color { a: 255, ..color }, f64::from(color.a) / 255.0)),
            None => sky::draw(frame, art, screen, world),
        }
        // A generated world has back walls for this.
        if let Some(row) = state.underground.filter(|_| state.geography.is_none()) {
            let area = map.world_rect();
            frame.fill_rect(
                Rect::from_corners(
                    map.cell_rect(vec2(0, row)).position,
                    area.position + area.size,
                ),
                CAVE,
            );
        }
        // In Tiled, layers above the player's start are in front of the player.
        let has_spawn = |layer: &tilestone::Layer| {
            layer
                .objects()
                .iter()
                .any(|object| SPAWN_WORDS.iter().any(|word| object.is(word)))
        };
        let behind = map
            .layers()
            .iter()
            .position(has_spawn)
            .map_or(map.layers().len(), |index| index + 1);
        (0..behind).for_each(|index| frame.draw_layer(map, index));
        draw_bodies(frame, art, world, alpha);
        (behind..map.layers().len()).for_each(|index| frame.draw_layer(map, index));
        frame.draw_particles(particles);

        if state.has_lighting {
            self.light.set_sun(sky::colors(world.time_of_day())[2]);
            self.light.set_ambient(AMBIENT);
            self.light
                .set_sunless_from(state.underground.unwrap_or(i32::MAX));
            let lamp = Circle::new(
                state.player.body.obj.rect_at(alpha).center(),
                LAMP_REACH * map.tile_size().x / 16.0,
            );
            frame.draw_light(&mut self.light, map, &[(lamp, LAMP)]);
            draw_glows(frame, world);
        }
        draw_beyond_the_edge(frame, map.world_rect());
        if let Some(cell) = self
            .cursor
            .map(|cursor| map.cell_at(cursor))
            .filter(|&cell| world.blocks_layer().is_some() && world.is_in_reach(cell))
        {
            frame.stroke_rect(map.cell_rect(cell), 1.0, Color::WHITE.faded(0.55));
        }
    }
}

fn draw_bodies(frame: &mut Frame<'_>, art: &Art, world: &World, alpha: f64) {
    let (resources, state) = (frame.resources(), &world.state);
    if let Some((cell, progress)) = state.player.digging {
        let (sheet, area) = (resources[art.cracks].size(), world.map.cell_rect(cell));
        let stage = Rect::new(
            (progress * CRACK_STAGES).floor() * sheet.x / CRACK_STAGES,
            0.0,
            sheet.x / CRACK_STAGES,
            sheet.y,
        );
        frame.draw_sprite(
            Sprite::new(art.cracks, area.position)
                .source(stage)
                .size(area.size),
        );
    }
    for lift in &state.lifts {
        let (area, plank) = (lift.platform.rect_at(alpha), world.map.tile_size().y / 2.0);
        let planks = (area.size.y / plank).round().max(1.0);
        if planks > 1.0 {
            frame.fill_rect(area, STEEL);
        }
        for row in 0..planks.min(64.0) as u32 {
            let size = vec2(area.size.x, area.size.y / planks);
            frame.draw_sprite(
                Sprite::new(art.lift, area.position)
                    .origin(vec2(0.0, -f64::from(row) * size.y))
                    .size(size)
                    .snap(true),
            );
        }
    }
    for pickup in &state.pickups {
        icon(
            world,
            &pickup.item,
            pickup.obj.rect_at(alpha).center(),
            10.0,
        )
        .into_iter()
        .for_each(|sprite| frame.draw_sprite(sprite));
    }
    for creature in &state.creatures {
        if let Some(sprite) = creature
            .body
            .sprite(&resources[art.creature(creature.species)], alpha)
        {
            frame.draw_sprite(sprite.tint(if creature.reeling_ticks > 0 {
                HURT
            } else {
                Color::WHITE
            }));
        }
    }
    if state.player.is_alive() {
        draw_player(frame, art, world, &state.player, alpha);
    }
}

fn draw_player(frame: &mut Frame<'_>, art: &Art, world: &World, player: &Player, alpha: f64) {
    let (rect, animation) = (player.body.obj.rect_at(alpha), &frame.resources()[art.hero]);
    let scale = rect.size.x / HERO_WIDTH;
    if let Some(sprite) = player.body.sprite(animation, alpha) {
        let size = animation.size() * scale;
        let origin = vec2((size.x - rect.size.x) / 2.0, size.y - rect.size.y);
        frame.draw_sprite(sprite.size(size).origin(origin).tint(
            if player.invulnerable_ticks % 10 >= 5 {
                HURT
            } else {
                Color::WHITE
            },
        ));
    }
    let Some(swing) = player.swing else { return };
    let tool = player.inventory.best(&world.rules, |item| {
        if swing.is_attack {
            item.damage
        } else {
            item.pick
        }
    });
    if let Some(texture) = tool.and_then(|tool| tool.icon) {
        // An icon's tool points up and to the right, from a handle at the bottom left.
        let side = if swing.is_attack { 22.0 } else { 16.0 } * scale;
        let tool = Sprite::new(texture, rect.center())
            .size(vec2(side, side))
            .origin(vec2(-2.0 * scale, side + 2.0 * scale));
        frame.draw_sprite(tool.rotation(swing.angle(alpha) + FRAC_PI_4));
    }
}

/// A soft halo on each flame and relic in view.
fn draw_glows(frame: &mut Frame<'_>, world: &World) {
    let Some(layer) = world.blocks_layer() else {
        return;
    };
    let (map, time) = (&world.map, frame.time());
    frame.with_material(&Material::new().blend(Blend::Additive), |frame| {
        map.layer(layer)
            .for_each_tile(map.fetch_box(frame.visible().grown(32.0)), |cell, tile| {
                let block = map.block(tile.block);
                if block.light.r == 255 {
                    let flicker = (time * 9.0 + f64::from(cell.x * 7 + cell.y)).sin();
                    for radius in [9.0, 16.0, 25.0] {
                        let halo = Circle::new(
                            map.cell_rect(cell).center() - vec2(0.0, 2.0),
                            radius + flicker * 0.7,
                        );
                        frame.fill_circle(
                            halo,
                            (block.light * block.light * block.light).faded(0.06),
                        );
                    }
                }
            });
    });
}

/// The map's edge is a wall, so it should look like one.
fn draw_beyond_the_edge(frame: &mut Frame<'_>, world: Rect) {
    let visible = frame.visible();
    if visible
        .intersection(world.grown(1.0))
        .is_none_or(|shared| (shared.size - visible.size).min() < -1e-6)
    {
        let width = visible.size.max() + (visible.center() - world.center()).abs().max();
        let outer = world.grown(width);
        for part in [
            Rect::from_corners(outer.position, vec2(outer.right(), world.top())),
            Rect::from_corners(
                vec2(outer.left(), world.bottom()),
                vec2(outer.right(), outer.bottom()),
            ),
            Rect::from_corners(outer.position, vec2(world.left(), outer.bottom())),
            Rect::from_corners(
                vec2(world.right(), outer.top()),
                vec2(outer.right(), outer.bottom()),
            ),
        ] {
            frame.fill_rect(part, ui::NIGHT);
        }
    }
}
