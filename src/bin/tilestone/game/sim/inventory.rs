use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Event, Item, Recipe, Rules};
use tilestone::Actions;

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
        self.counts.insert(
            item.to_owned(),
            self.count(item).saturating_add(count).min(MAX_STACK),
        );
        if rules.is_usable(item)
            && self.slot_of(item).is_none()
            && let Some(free) = self.hotbar.iter_mut().find(|slot| slot.is_none())
        {
            *free = Some(item.to_owned());
        }
    }

    pub fn remove(&mut self, item: &str, count: u32) {
        match self.count(item).saturating_sub(count) {
            0 => {
                self.counts.remove(item);
                self.slot_of(item)
                    .into_iter()
                    .for_each(|slot| self.hotbar[slot] = None);
            }
            left => _ = self.counts.insert(item.to_owned(), left),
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
    pub(super) fn obey(&mut self, actions: &Actions, rules: &Rules, events: &mut Vec<Event>) {
        for action in actions.pressed() {
            match action.split_once(' ').unwrap_or((action, "")) {
                ("next_slot", _) => self.selected = (self.selected + 1) % HOTBAR_SLOTS,
                ("previous_slot", _) => {
                    self.selected = (self.selected + HOTBAR_SLOTS - 1) % HOTBAR_SLOTS
                }
                ("hold", item) if self.count(item) > 0 && rules.is_usable(item) => {
                    match self.slot_of(item) {
                        Some(slot) => self.hotbar.swap(slot, self.selected % HOTBAR_SLOTS),
                        None => self.hotbar[self.selected % HOTBAR_SLOTS] = Some(item.to_owned()),
                    }
                }
                ("craft", item) => {
                    if let Some(recipe) = rules
                        .items
                        .recipes
                        .iter()
                        .find(|recipe| recipe.makes == item && self.can_craft(recipe))
                    {
                        recipe
                            .needs
                            .iter()
                            .for_each(|(item, count)| self.remove(item, *count));
                        self.add(item, recipe.count, rules);
                        events.push(Event::Crafted(item.to_owned()));
                    }
                }
                _ => {
                    self.selected = SLOT_ACTIONS
                        .iter()
                        .position(|slot| *slot == action)
                        .unwrap_or(self.selected)
                }
            }
        }
    }

    fn slot_of(&self, item: &str) -> Option<usize> {
        self.hotbar
            .iter()
            .position(|slot| slot.as_deref() == Some(item))
    }
}
