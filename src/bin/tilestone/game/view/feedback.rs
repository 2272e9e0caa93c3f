//! Turns what happened into sounds, particles and messages.

use tilestone::{
    Context, Folder, Handle, Music, Pad, Particles, ResourceManager, Result, Sound,
    TICKS_PER_SECOND,
};

use super::{bursts, display_name};
use crate::game::sim::{Event, World};

const MESSAGE_TICKS: u32 = 3 * TICKS_PER_SECOND as u32;
/// A longer message stays for longer.
const EXTRA_TICKS_PER_BYTE: u32 = 3;
const MAX_GAINS: usize = 5;
const JOLT_REACH: f64 = 4.0;
const JOLT_RUMBLE: f64 = 0.6;
const JOLT_SECONDS: f64 = 0.25;

/// Something that was lately picked up or made.
pub struct Gain {
    pub item: String,
    pub count: u32,
    pub ticks_left: u32,
}

/// A line for the middle of the screen.
#[derive(Default)]
pub struct Message {
    pub text: String,
    pub ticks_left: u32,
}

pub struct Feedback {
    sounds: Handle<Folder<Sound>>,
    music: Handle<Music>,
    pub particles: Particles,
    /// The latest is first.
    pub gains: Vec<Gain>,
    pub message: Message,
}

impl Feedback {
    pub fn load(resources: &mut ResourceManager) -> Result<Self> {
        Ok(Self {
            sounds: resources.load("assets/sounds")?,
            music: resources.load("assets/music/theme.ogg")?,
            particles: Particles::new(),
            gains: Vec::new(),
            message: Message::default(),
        })
    }

    pub fn say(&mut self, text: impl Into<String>) {
        let text = text.into();
        let ticks_left = MESSAGE_TICKS + EXTRA_TICKS_PER_BYTE * text.len() as u32;
        self.message = Message { text, ticks_left };
    }

    /// Lets messages age. Call it every tick, even in a pause.
    pub fn update(&mut self, context: &mut Context) {
        context.audio.set_music(Some(self.music));
        self.message.ticks_left = self.message.ticks_left.saturating_sub(1);
        for gain in &mut self.gains {
            gain.ticks_left -= 1;
        }
        self.gains.retain(|gain| gain.ticks_left > 0);
    }

    /// Reacts to one tick of play.
    pub fn react(&mut self, context: &mut Context, world: &World, events: &[Event]) {
        self.particles.update();
        bursts::emit_jet_flame(&mut self.particles, &world.state.player.body);
        let mut heard = Vec::new();
        for event in events {
            self.announce(event, world);
            bursts::emit_for(&mut self.particles, event, world, &context.resources);
            if let Some(name) = sound_name(event, world)
                && !heard.contains(&name)
                && let Some(sound) = context.resources[self.sounds].get(name)
            {
                context.audio.play(sound);
                heard.push(name);
            }
            if matches!(event, Event::Hurt) {
                jolt(context);
            }
        }
    }

    /// Puts an event into words, if it needs any.
    fn announce(&mut self, event: &Event, world: &World) {
        match event {
            Event::PickedUp(item, count) => self.add_gain(item, *count),
            Event::Crafted(item) => self.add_gain(item, batch_size(world, item)),
            Event::NeedsPick(power) => self.say(pick_advice(world, *power)),
            Event::Won => {
                self.say("You have freed the Heartstone! The world is yours to build in.");
            }
            _ => {}
        }
    }

    /// Puts an item at the head of the gains, along with any of it that is still listed.
    fn add_gain(&mut self, item: &str, count: u32) {
        let earlier = match self.gains.iter().position(|gain| gain.item == item) {
            Some(index) => self.gains.remove(index).count,
            None => 0,
        };
        let gain = Gain {
            item: item.to_owned(),
            count: earlier.saturating_add(count),
            ticks_left: MESSAGE_TICKS,
        };
        self.gains.insert(0, gain);
        self.gains.truncate(MAX_GAINS);
    }
}

/// Shakes the view and every pad.
fn jolt(context: &mut Context) {
    context.camera.shake(JOLT_REACH, JOLT_SECONDS);
    let pads: Vec<usize> = context.input.pads().map(Pad::number).collect();
    for pad in pads {
        context.input.rumble(pad, JOLT_RUMBLE, JOLT_SECONDS);
    }
}

fn sound_name(event: &Event, world: &World) -> Option<&'static str> {
    match event {
        Event::Jumped => Some("jump"),
        Event::Landed => Some("land"),
        Event::Splashed(..) => Some("splash"),
        Event::Sizzled(_) => Some("sizzle"),
        Event::Chipped(..) => Some("dig"),
        Event::Broke(_, block) if world.map.block(*block).properties.contains_key("loot") => {
            Some("shatter")
        }
        Event::Broke(..) => Some("break"),
        Event::BlockPlaced => Some("place"),
        Event::Swung => Some("swing"),
        Event::Struck(..) => Some("hit"),
        Event::Hurt => Some("hurt"),
        Event::Healed | Event::Crafted(_) => Some("craft"),
        Event::PickedUp(..) => Some("pickup"),
        Event::Won => Some("win"),
        Event::NeedsPick(_) => None,
    }
}

/// How many of an item its recipe makes.
fn batch_size(world: &World, item: &str) -> u32 {
    let recipes = &world.rules.items.recipes;
    let recipe = recipes.iter().find(|recipe| recipe.makes == item);
    recipe.map_or(1, |recipe| recipe.count)
}

/// Names the weakest pick that has this much power.
fn pick_advice(world: &World, power: u32) -> String {
    let items = &world.rules.items.items;
    let strong_enough = items.iter().filter(|(_, item)| item.pick >= power);
    match strong_enough.min_by_key(|(_, item)| item.pick) {
        Some((name, _)) => format!("Too hard. You need this: {}", display_name(name)),
        None => "Nothing can dig this".to_owned(),
    }
}
