//! Digging, placing and swinging.

use super::player::Swing;
use super::{Event, MAX_HEALTH, World, map_kind};
use tilestone::physics::is_colliding_aabb;
use tilestone::{Actions, Block, BlockId, BlockShape, IVec2, Property, TICK};

/// In tiles, from the player's middle to a cell's.
const REACH: f64 = 6.5;
/// Seconds to dig a block that does not say.
const DEFAULT_HARDNESS: f64 = 0.5;
/// A click attacks rather than digs when a creature is this near.
const THREAT_DISTANCE: f64 = 40.0;

fn number(block: &Block, name: &str) -> Option<f64> {
    block.properties.get(name).and_then(Property::as_f64)
}

impl World {
    /// The layer that is dug and built in. A Tiled map has none: its tiles are no items.
    pub fn blocks_layer(&self) -> Option<usize> {
        self.map
            .find_layer("blocks")
            .filter(|_| !map_kind::is_from_tiled(&self.map))
    }

    pub fn is_in_reach(&self, cell: IVec2) -> bool {
        let distance = (self.map.cell_rect(cell).center() - self.player_center()).norm();
        distance <= REACH * self.map.tile_size().x
            && self.map.bounds().is_none_or(|bounds| bounds.contains(cell))
    }

    /// The frontmost block that can be dug in a cell, with its layer.
    fn diggable(&self, cell: IVec2) -> Option<(usize, BlockId)> {
        let layers = [Some(self.blocks_layer()?), self.map.find_layer("scenery")]
            .into_iter()
            .flatten();
        layers
            .map(|layer| (layer, self.map.layer(layer).get(cell).block))
            .find(|(_, block)| *block != BlockId::EMPTY)
    }

    pub(super) fn use_hands(&mut self, actions: &Actions, events: &mut Vec<Event>) {
        let (cell, center) = (self.map.cell_at(actions.cursor()), self.player_center());
        let is_threatened =
            self.state.creatures.iter().any(|creature| {
                (creature.body.obj.rect().center() - center).norm() < THREAT_DISTANCE
            });
        let target = self
            .diggable(cell)
            .filter(|_| actions.is_held("dig") && self.is_in_reach(cell) && !is_threatened);
        if actions.is_held("dig") && self.state.player.swing.is_none() {
            self.state.player.swing = Some(Swing::new(actions.cursor() - center, target.is_none()));
            events.push(target.map_or(Event::Swung, |(_, block)| Event::Chipped(cell, block)));
        }
        match target {
            Some((layer, block)) => self.dig(layer, cell, block, events),
            None => self.state.player.digging = None,
        }
        if actions.is_held("place") && !actions.is_held("dig") {
            self.use_held_item(cell, actions.is_pressed("place"), events);
        }
    }

    fn dig(&mut self, layer: usize, cell: IVec2, id: BlockId, events: &mut Vec<Event>) {
        let (block, player) = (self.map.block(id), &mut self.state.player);
        let (pick, needed) = (
            player.inventory.best(&self.rules, |item| item.pick),
            number(block, "pick").unwrap_or(0.0) as u32,
        );
        if pick.map_or(0, |pick| pick.pick) < needed {
            player.digging = None;
            return events.push(Event::NeedsPick(needed));
        }
        let speed = pick.and_then(|pick| pick.speed).unwrap_or(1.0).max(0.0);
        let before = player
            .digging
            .filter(|(dug, _)| *dug == cell)
            .map_or(0.0, |(_, progress)| progress);
        let progress = before
            + TICK * speed
                / number(block, "hardness")
                    .unwrap_or(DEFAULT_HARDNESS)
                    .max(1e-3);
        player.digging = (progress < 1.0).then_some((cell, progress));
        if player.digging.is_none() {
            self.break_block(layer, cell, events);
            self.topple(cell, events);
        }
    }

    /// Brings down the tree or plant that stood on `cell`.
    fn topple(&mut self, mut cell: IVec2, events: &mut Vec<Event>) {
        let Some(scenery) = self.map.find_layer("scenery") else {
            return;
        };
        cell.y -= 1;
        while !self.map.layer(scenery).get(cell).is_empty() {
            self.break_block(scenery, cell, events);
            cell.y -= 1;
        }
    }

    fn break_block(&mut self, layer: usize, cell: IVec2, events: &mut Vec<Event>) {
        let id = self.map.layer(layer).get(cell).block;
        self.map.layer_mut(layer).set(cell, BlockId::EMPTY);
        events.push(Event::Broke(cell, id));

        let block = self.map.block(id);
        let item = block
            .properties
            .get("drop")
            .and_then(Property::as_str)
            .unwrap_or(&block.name);
        let mut drops = vec![(
            item.to_owned(),
            number(block, "count").unwrap_or(1.0) as u32,
        )];
        if let Some(Property::Class { members, .. }) = block.properties.get("loot") {
            for (item, most) in members {
                let most = most.as_f64().unwrap_or(1.0) as i32;
                drops.extend(self.state.random.chance(0.55).then(|| {
                    (
                        item.clone(),
                        self.state.random.int(most / 2..most).max(0) as u32 + 1,
                    )
                }));
            }
        }
        if block.properties.get("goal").is_some_and(Property::is_true)
            && !std::mem::replace(&mut self.state.has_won, true)
        {
            events.push(Event::Won);
        }
        for (item, count) in drops
            .into_iter()
            .filter(|(item, count)| !item.is_empty() && *count > 0)
        {
            self.drop_item(item, count, self.map.cell_rect(cell).center());
        }
    }

    fn use_held_item(&mut self, cell: IVec2, is_fresh_press: bool, events: &mut Vec<Event>) {
        let Some(item) = self.state.player.inventory.held().map(String::from) else {
            return;
        };
        let heals = self.rules.item(&item).map_or(0, |item| item.heals);
        let player = &mut self.state.player;
        if heals > 0 && is_fresh_press && player.health < MAX_HEALTH {
            player.health = player.health.saturating_add(heals).min(MAX_HEALTH);
            events.push(Event::Healed);
        } else if let Some((layer, block)) = self
            .blocks_layer()
            .zip(self.map.find_block(&item))
            .filter(|&(layer, block)| self.can_place(layer, cell, block))
        {
            self.map.layer_mut(layer).set(cell, block);
            events.push(Event::Placed);
        } else {
            return;
        }
        self.state.player.inventory.remove(&item, 1);
    }

    fn can_place(&self, layer: usize, cell: IVec2, block: BlockId) -> bool {
        let bodies = self
            .state
            .creatures
            .iter()
            .map(|creature| &creature.body)
            .chain([&self.state.player.body]);
        let is_occupied = bodies
            .map(|body| body.obj.rect())
            .any(|body| is_colliding_aabb(body, self.map.cell_rect(cell)));
        let is_passable = matches!(
            self.map.block(block).shape,
            BlockShape::None | BlockShape::Full(tilestone::physics::Surface::Ladder)
        );
        self.is_in_reach(cell)
            && self.map.layer(layer).get(cell).is_empty()
            && (is_passable || !is_occupied)
    }
}
