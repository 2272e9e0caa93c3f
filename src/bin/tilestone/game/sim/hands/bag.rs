//! What the player chooses in the inventory. Each choice is an action, so that it is recorded.

use tilestone::CellRange;

use crate::game::sim::{Event, Mode, Recipe, World};

/// A station counts within this many cells of the player.
const STATION_REACH: i32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    /// Put the item in the selected slot.
    Hold,
    Craft,
    /// Move all of it into the open chest, or out.
    Store,
    Take,
    /// Close the chest.
    Close,
}

const REQUESTS: [(Request, &str); 5] = [
    (Request::Hold, "hold"),
    (Request::Craft, "craft"),
    (Request::Store, "store"),
    (Request::Take, "take"),
    (Request::Close, "close"),
];

impl Request {
    pub fn action(self, item: &str) -> String {
        let verbs = REQUESTS.iter().filter(|(request, _)| *request == self);
        verbs.map(|(_, verb)| format!("{verb} {item}")).collect()
    }
}

impl World {
    pub fn has_station_for(&self, recipe: &Recipe) -> bool {
        let Some(station) = &recipe.station else {
            return true;
        };
        let own = self.map.cell_at(self.player_center());
        let near = CellRange::new(own.x, own.y, 1, 1).grown(STATION_REACH);
        let area = self
            .map
            .cell_rect(near.min)
            .union(self.map.cell_rect(near.max.add_scalar(-1)));
        !self.map.find_tiles(station, area).is_empty()
    }

    pub(super) fn handle_bag_action(&mut self, action: &str, events: &mut Vec<Event>) {
        let inventory = &mut self.state.player.inventory;
        let Some((verb, item)) = action.split_once(' ') else {
            return inventory.select(action);
        };
        let is_at_hand = inventory.count(item) > 0 && self.rules.is_usable(item);
        match REQUESTS.iter().find(|(_, known)| *known == verb) {
            Some((Request::Hold, _)) if is_at_hand || self.state.mode == Mode::Creative => {
                inventory.hold(item);
            }
            Some((Request::Craft, _)) => self.craft(item, events),
            Some((Request::Store, _)) => self.store(item),
            Some((Request::Take, _)) => self.take(item),
            Some((Request::Close, _)) => self.state.player.open_store = None,
            _ => {}
        }
    }

    fn craft(&mut self, item: &str, events: &mut Vec<Event>) {
        let rules = self.rules.clone();
        let Some(recipe) = rules.items.recipe_for(item) else {
            return;
        };
        if let Some(ingredient) = self.state.player.inventory.first_lacking(recipe) {
            events.push(Event::Lacks(ingredient.to_owned()));
            return;
        }
        if !self.has_station_for(recipe) {
            events.extend(recipe.station.clone().map(Event::NeedsStation));
            return;
        }
        for (ingredient, count) in &recipe.needs {
            self.state.player.inventory.remove(ingredient, *count);
        }
        self.give(item, recipe.count);
        events.push(Event::Crafted(item.to_owned()));
    }

    /// Adds to the inventory, and ticks off any goal that this meets.
    pub fn give(&mut self, item: &str, count: u32) {
        self.state.player.inventory.add(item, count, &self.rules);
        if self
            .rules
            .items
            .goals
            .iter()
            .any(|goal| goal.until.get_ref() == item)
        {
            self.state.goals_met.insert(item.to_owned());
        }
    }
}
