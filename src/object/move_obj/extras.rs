//! The options that most bodies do without, and the state that those need.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::MoveObj;
use crate::base::DVec2;
use crate::map::CollisionFilter;
use crate::object::{Abilities, Facing, Facings};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Extras {
    pub abilities: Abilities,
    /// Shared, so that an update can hold it while it changes the body.
    pub filter: Arc<CollisionFilter>,
    pub facings: Facings,
    /// With two facings, the object's `mirror` says it instead.
    pub facing: Facing,
    /// What was asked for since the last update.
    pub wished_heading: DVec2,
    pub wishes_dash: bool,
    pub dash_was_held: bool,
    /// Since it last had ground.
    pub air_jumps_made: u32,
    pub dashes_made: u32,
    /// In seconds.
    pub dash_left: f64,
    pub dash_cooldown_left: f64,
    pub dash_velocity: DVec2,
    /// Seconds for which it cannot steer after a wall jump.
    pub kick_left: f64,
}

/// A plain body pays one pointer for them. Having none is the same as having the defaults.
#[derive(Clone, Debug, Default)]
pub(super) struct OptionalExtras(pub Option<Box<Extras>>);

impl OptionalExtras {
    /// `None` if they are the defaults.
    pub fn in_use(&self) -> Option<&Extras> {
        self.0
            .as_deref()
            .filter(|&extras| *extras != Extras::default())
    }
}

impl PartialEq for OptionalExtras {
    fn eq(&self, other: &Self) -> bool {
        self.in_use() == other.in_use()
    }
}

impl MoveObj {
    /// Its further moves.
    pub fn abilities(&self) -> &Abilities {
        self.extras()
            .map_or(&Abilities::NONE, |extras| &extras.abilities)
    }

    /// Its further moves, to change.
    pub fn abilities_mut(&mut self) -> &mut Abilities {
        &mut self.extras_mut().abilities
    }

    /// Sets what it passes through, as a ghost passes doors.
    pub fn set_filter(&mut self, filter: CollisionFilter) {
        self.extras_mut().filter = Arc::new(filter);
    }

    /// Holds a heading at any angle for the next update, as a stick gives one. Its length, up to 1,
    /// is the share of full speed. From the side, up and down count once they are half held.
    pub fn move_along(&mut self, heading: DVec2) {
        if heading.iter().all(|axis| axis.is_finite()) {
            self.extras_mut().wished_heading = heading;
        }
    }

    /// Holds dash for the next update. If it has [`dashes`](Abilities::dashes), each press is one:
    /// the way that is held, or else the way that it faces.
    pub fn dash(&mut self) {
        self.extras_mut().wishes_dash = true;
    }

    /// How many dashes it has before it must land.
    pub fn dashes_left(&self) -> u32 {
        let made = self.extras().map_or(0, |extras| extras.dashes_made);
        self.abilities().dashes.saturating_sub(made)
    }

    /// Gives it all of its air jumps and dashes back, as landing does.
    pub fn refill(&mut self) {
        if let Some(extras) = &mut self.extras.0 {
            extras.air_jumps_made = 0;
            extras.dashes_made = 0;
        }
    }

    /// Sets how many ways it can face. With more than two, it starts facing down, and its
    /// [`sprite`](Self::sprite) is from the clip for its way.
    pub fn set_facings(&mut self, facings: Facings) {
        let extras = self.extras_mut();
        if extras.facings == Facings::Two && facings != Facings::Two {
            extras.facing = Facing::Down;
        }
        extras.facings = facings;
    }

    /// The way that it last moved or was turned.
    pub fn facing(&self) -> Facing {
        match self.own_facing() {
            Some(facing) => facing,
            None if self.obj.mirror => Facing::Left,
            None => Facing::Right,
        }
    }

    /// Turns it toward `heading` without moving it, as to whoever speaks.
    pub fn face(&mut self, heading: DVec2) {
        if heading.x != 0.0 {
            self.obj.mirror = heading.x < 0.0;
        }
        if let Some(extras) = &mut self.extras.0
            && extras.facings != Facings::Two
        {
            extras.facing = extras.facing.turned_to(heading, extras.facings);
        }
    }

    /// `None` if it only faces left and right.
    pub(super) fn own_facing(&self) -> Option<Facing> {
        let extras = self.extras()?;
        (extras.facings != Facings::Two).then_some(extras.facing)
    }

    pub(super) fn extras(&self) -> Option<&Extras> {
        self.extras.0.as_deref()
    }

    pub(super) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.0.get_or_insert_default()
    }
}
