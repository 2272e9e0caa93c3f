//! What the player carries, and crafting.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tilestone::Actions;

use super::{Event, Item, Recipe, Rules};

pub const HOTBAR_SLOTS: usize = 9;
const SLOT_ACTIONS: [&str; HOTBAR_SLOTS] = [
    "slot_1", "slot_2", "slot_3", "slot_4", "slot_5", "slot_6", "slot_7", "slot_8", "slot_9",
];
const MAX_STACK: u32 = 9999;

/// What the player carries. Tools need no slot: the best one for the job is always used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    counts: BTreeMap<String, u32>,
    pub hotbar: [Option<String>; HOTBAR_SLOTS],
    pub selected: usize,
}

impl Inventory {
    /// The action that makes a recipe.
    pub fn craft_action(item: &str) -> String {
        format!("craft {item}")
    }

    /// The action that puts an item in the selected slot.
    pub fn hold_action(item: &str) -> String {
        format!("hold {item}")
    }

    /// The action that selects a slot, counted from 0.
    pub fn slot_action(slot: usize) -> &'static str {
        SLOT_ACTIONS[slot]
    }

    pub fn count(&self, item: &str) -> u32 {
        self.counts.get(item).copied().unwrap_or(0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.counts
            .iter()
            .map(|(item, count)| (item.as_str(), *count))
    }

    pub fn held(&self) -> Option<&str> {
        self.hotbar.get(self.selected)?.as_deref()
    }

    pub fn add(&mut self, item: &str, count: u32, rules: &Rules) {
        if count == 0 {
            return;
        }
        let total = self.count(item).saturating_add(count).min(MAX_STACK);
        self.counts.insert(item.to_owned(), total);
        if rules.is_usable(item)
            && self.slot_of(item).is_none()
            && let Some(free) = self.hotbar.iter_mut().find(|slot| slot.is_none())
        {
            *free = Some(item.to_owned());
        }
    }

    pub fn remove(&mut self, item: &str, count: u32) {
        let left = self.count(item).saturating_sub(count);
        if left > 0 {
            self.counts.insert(item.to_owned(), left);
            return;
        }
        self.counts.remove(item);
        if let Some(slot) = self.slot_of(item) {
            self.hotbar[slot] = None;
        }
    }

    pub fn can_craft(&self, recipe: &Recipe) -> bool {
        recipe
            .needs
            .iter()
            .all(|(item, count)| self.count(item) >= *count)
    }

    /// The carried item for which `merit` is highest, if it is above zero.
    pub fn best<'a>(&self, rules: &'a Rules, merit: impl Fn(&Item) -> u32) -> Option<&'a Item> {
        self.counts
            .keys()
            .filter_map(|name| rules.item(name))
            .filter(|item| merit(item) > 0)
            .max_by_key(|item| merit(item))
    }

    /// Selects, swaps and crafts as `actions` say.
    pub(super) fn handle_actions(
        &mut self,
        actions: &Actions,
        rules: &Rules,
        events: &mut Vec<Event>,
    ) {
        for action in actions.pressed() {
            let (verb, item) = action.split_once(' ').unwrap_or((action, ""));
            match verb {
                "next_slot" => self.selected = (self.selected + 1) % HOTBAR_SLOTS,
                "previous_slot" => {
                    self.selected = (self.selected + HOTBAR_SLOTS - 1) % HOTBAR_SLOTS;
                }
                "hold" => self.hold(item, rules),
                "craft" => self.craft(item, rules, events),
                _ => {
                    if let Some(slot) = SLOT_ACTIONS.iter().position(|name| *name == action) {
                        self.selected = slot;
                    }
                }
            }
        }
    }

    /// Puts the item in the selected slot, if it is carried and has a use there.
    fn hold(&mut self, item: &str, rules: &Rules) {
        if self.count(item) == 0 || !rules.is_usable(item) {
            return;
        }
        let selected = self.selected % HOTBAR_SLOTS;
        match self.slot_of(item) {
            Some(slot) => self.hotbar.swap(slot, selected),
            None => self.hotbar[selected] = Some(item.to_owned()),
        }
    }

    /// Makes the item, if it has a recipe and all that it needs is carried.
    fn craft(&mut self, item: &str, rules: &Rules, events: &mut Vec<Event>) {
        let mut recipes = rules.items.recipes.iter();
        let Some(recipe) = recipes.find(|recipe| recipe.makes == item && self.can_craft(recipe))
        else {
            return;
        };
        for (ingredient, count) in &recipe.needs {
            self.remove(ingredient, *count);
        }
        self.add(item, recipe.count, rules);
        events.push(Event::Crafted(item.to_owned()));
    }

    fn slot_of(&self, item: &str) -> Option<usize> {
        self.hotbar
            .iter()
            .position(|slot| slot.as_deref() == Some(item))
    }
}
