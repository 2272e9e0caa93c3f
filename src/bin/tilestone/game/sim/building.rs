//! Digging, placing and swinging.

use tilestone::physics::{Surface, is_colliding_aabb};
use tilestone::{Actions, Block, BlockId, BlockShape, IVec2, Property, Random, TICK};

use super::map_kind::has_own_tiles;
use super::player::{MAX_HEALTH, Swing};
use super::properties::{is_on, number};
use super::{Event, World};

/// In tiles, from the player's middle to a cell's.
const REACH: f64 = 6.5;
/// Seconds to dig a block that does not say.
const DEFAULT_HARDNESS: f64 = 0.5;
/// Progress is divided by the hardness, so it must not be zero.
const MIN_HARDNESS: f64 = 1e-3;
/// A click attacks rather than digs when a creature is this near.
const THREAT_DISTANCE: f64 = 40.0;
/// The chance of each entry in a block's `loot`.
const LOOT_CHANCE: f64 = 0.55;

/// A block that can be dug.
#[derive(Clone, Copy)]
struct Target {
    layer: usize,
    cell: IVec2,
    block: BlockId,
}

impl World {
    /// The layer that is dug and built in. A Tiled map has none: its tiles are no items.
    pub fn blocks_layer(&self) -> Option<usize> {
        let layer = self.map.find_layer("blocks")?;
        if has_own_tiles(&self.map) {
            return None;
        }
        Some(layer)
    }

    pub fn is_in_reach(&self, cell: IVec2) -> bool {
        let distance = (self.map.cell_rect(cell).center() - self.player_center()).norm();
        let is_in_map = self.map.bounds().is_none_or(|bounds| bounds.contains(cell));
        distance <= REACH * self.map.tile_size().x && is_in_map
    }

    pub(super) fn use_hands(&mut self, actions: &Actions, events: &mut Vec<Event>) {
        let cell = self.map.cell_at(actions.cursor());
        if actions.is_held("dig") {
            self.dig_or_attack(cell, actions, events);
            return;
        }
        self.state.player.digging = None;
        if actions.is_held("place") {
            self.use_held_item(cell, actions.is_pressed("place"), events);
        }
    }

    fn dig_or_attack(&mut self, cell: IVec2, actions: &Actions, events: &mut Vec<Event>) {
        let target = self.target_at(cell);
        if self.state.player.swing.is_none() {
            let toward = actions.cursor() - self.player_center();
            let is_attack = target.is_none();
            self.state.player.swing = Some(Swing::new(toward, is_attack));
            match target {
                Some(target) => events.push(Event::Chipped(cell, target.block)),
                None => events.push(Event::Swung),
            }
        }
        match target {
            Some(target) => self.dig(target, events),
            None => self.state.player.digging = None,
        }
    }

    /// The frontmost block in a cell, if the player can dig there now.
    fn target_at(&self, cell: IVec2) -> Option<Target> {
        if !self.is_in_reach(cell) || self.is_threatened() {
            return None;
        }
        let blocks = self.blocks_layer()?;
        if let Some(target) = self.target_in_layer(blocks, cell) {
            return Some(target);
        }
        let scenery = self.map.find_layer("scenery")?;
        self.target_in_layer(scenery, cell)
    }

    fn target_in_layer(&self, layer: usize, cell: IVec2) -> Option<Target> {
        let block = self.map.layer(layer).get(cell).block;
        if block == BlockId::EMPTY {
            return None;
        }
        Some(Target { layer, cell, block })
    }

    fn is_threatened(&self) -> bool {
        let center = self.player_center();
        self.state.creatures.iter().any(|creature| {
            let distance = (creature.body.obj.rect().center() - center).norm();
            distance < THREAT_DISTANCE
        })
    }

    fn dig(&mut self, target: Target, events: &mut Vec<Event>) {
        let properties = &self.map.block(target.block).properties;
        let player = &mut self.state.player;
        let pick = player.inventory.best(&self.rules, |item| item.pick);
        let power = pick.map_or(0, |item| item.pick);
        let needed_power = number(properties, "pick").unwrap_or(0.0) as u32;
        if power < needed_power {
            player.digging = None;
            events.push(Event::NeedsPick(needed_power));
            return;
        }

        let speed = pick.and_then(|item| item.speed).unwrap_or(1.0).max(0.0);
        let hardness = number(properties, "hardness").unwrap_or(DEFAULT_HARDNESS);
        let progress_before = match player.digging {
            Some((cell, progress)) if cell == target.cell => progress,
            _ => 0.0,
        };
        let progress = progress_before + TICK * speed / hardness.max(MIN_HARDNESS);
        if progress < 1.0 {
            player.digging = Some((target.cell, progress));
        } else {
            player.digging = None;
            self.break_block(target.layer, target.cell, events);
            self.topple(target.cell, events);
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
        if is_on(&block.properties, "goal") && !self.state.has_won {
            self.state.has_won = true;
            events.push(Event::Won);
        }
        let center = self.map.cell_rect(cell).center();
        for (item, count) in roll_drops(block, &mut self.state.random) {
            if !item.is_empty() && count > 0 {
                self.drop_item(item, count, center);
            }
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
            player.inventory.remove(&item, 1);
            events.push(Event::Healed);
        } else if let Some(layer) = self.blocks_layer()
            && let Some(block) = self.map.find_block(&item)
            && self.can_place(layer, cell, block)
        {
            self.map.layer_mut(layer).set(cell, block);
            self.state.player.inventory.remove(&item, 1);
            events.push(Event::BlockPlaced);
        }
    }

    fn can_place(&self, layer: usize, cell: IVec2, block: BlockId) -> bool {
        let is_passable = matches!(
            self.map.block(block).shape,
            BlockShape::None | BlockShape::Full(Surface::Ladder)
        );
        self.is_in_reach(cell)
            && self.map.layer(layer).get(cell).is_empty()
            && (is_passable || !self.is_occupied(cell))
    }

    /// Whether the player or a creature is in the cell.
    fn is_occupied(&self, cell: IVec2) -> bool {
        let area = self.map.cell_rect(cell);
        let creatures = self.state.creatures.iter().map(|creature| &creature.body);
        let mut bodies = creatures.chain([&self.state.player.body]);
        bodies.any(|body| is_colliding_aabb(body.obj.rect(), area))
    }
}

/// The items that a broken block leaves, and how many of each.
fn roll_drops(block: &Block, random: &mut Random) -> Vec<(String, u32)> {
    let named_drop = block.properties.get("drop").and_then(Property::as_str);
    let item = named_drop.unwrap_or(&block.name);
    let count = number(&block.properties, "count").unwrap_or(1.0) as u32;
    let mut drops = vec![(item.to_owned(), count)];

    if let Some(Property::Class { members, .. }) = block.properties.get("loot") {
        for (item, most) in members {
            if random.chance(LOOT_CHANCE) {
                let most = most.as_f64().unwrap_or(1.0) as i32;
                let count = random.int(most / 2..most).max(0) as u32 + 1;
                drops.push((item.clone(), count));
            }
        }
    }
    drops
}
