//! Turns what happened into sounds, particles and messages.

use super::display_name;
use crate::game::sim::{Event, Species, World};
use tilestone::{
    BlockId, Burst, Color, Context, Folder, Handle, Music, Particles, Pose, Rect, ResourceManager,
    Result, Sound, TICKS_PER_SECOND, vec2,
};

const MESSAGE_TICKS: u32 = 3 * TICKS_PER_SECOND as u32;
const MAX_GAINS: usize = 5;
const DUST: Color = Color::rgba(226, 216, 196, 200);

pub struct Feedback {
    sounds: Handle<Folder<Sound>>,
    music: Handle<Music>,
    pub particles: Particles,
    /// What was lately picked up or made: the item, how many, and the ticks left to show it.
    pub gains: Vec<(String, u32, u32)>,
    /// A line for the middle of the screen, and the ticks left to show it.
    pub message: (String, u32),
}

impl Feedback {
    pub fn load(resources: &mut ResourceManager) -> Result<Self> {
        let (sounds, music) = (
            resources.load("assets/sounds")?,
            resources.load("assets/music/theme.ogg")?,
        );
        Ok(Self {
            sounds,
            music,
            particles: Particles::new(),
            gains: Vec::new(),
            message: (String::new(), 0),
        })
    }

    pub fn say(&mut self, message: impl Into<String>) {
        let message = message.into();
        let ticks = MESSAGE_TICKS + 3 * message.len() as u32;
        self.message = (message, ticks);
    }

    /// Lets messages age. Call it every tick, even in a pause.
    pub fn update(&mut self, context: &mut Context) {
        context.audio.set_music(Some(self.music));
        self.message.1 = self.message.1.saturating_sub(1);
        self.gains.iter_mut().for_each(|(_, _, ticks)| *ticks -= 1);
        self.gains.retain(|(_, _, ticks)| *ticks > 0);
    }

    /// Reacts to one tick of play.
    pub fn react(&mut self, context: &mut Context, world: &World, events: &[Event]) {
        self.particles.update();
        let body = &world.state.player.body;
        if body.pose() == Pose::Fly {
            let rect = body.obj.rect();
            let nozzle = vec2(
                if body.obj.mirror {
                    rect.right()
                } else {
                    rect.left()
                },
                rect.bottom() - 5.0,
            );
            let flame = Burst::new(1, Color::rgb(255, 190, 80))
                .speed(25.0)
                .drift(vec2(0.0, 50.0))
                .gravity(-60.0);
            self.particles
                .emit(Rect::from_center(nozzle, vec2(2.0, 2.0)), flame);
        }
        for event in events {
            let sound = self.show(event, world, &context.resources);
            context.resources[self.sounds]
                .get(sound)
                .into_iter()
                .for_each(|sound| context.audio.play_sound(sound, 1.0));
        }
    }

    /// Shows an event, and gives the name of its sound.
    fn show(&mut self, event: &Event, world: &World, resources: &ResourceManager) -> &'static str {
        let player = world.state.player.body.obj.rect();
        let feet = Rect::new(player.left(), player.bottom() - 1.0, player.size.x, 1.0);
        let debris =
            |count: u32, block: BlockId| Burst::new(count, color_of(world, block, resources));
        let (sound, burst) = match event {
            Event::Jumped => ("jump", None),
            Event::Landed => (
                "land",
                Some((
                    feet,
                    Burst::new(8, DUST)
                        .speed(45.0)
                        .drift(vec2(0.0, -15.0))
                        .gravity(60.0),
                )),
            ),
            Event::Chipped(cell, block) => {
                ("dig", Some((world.map.cell_rect(*cell), debris(4, *block))))
            }
            Event::Broke(cell, block) => (
                "break",
                Some((world.map.cell_rect(*cell), debris(14, *block))),
            ),
            Event::Placed => ("place", None),
            Event::Swung => ("swing", None),
            Event::Struck(area, Species::Slime) => (
                "hit",
                Some((*area, Burst::new(12, Color::rgb(120, 210, 90)))),
            ),
            Event::Struck(area, Species::Bat) => (
                "hit",
                Some((*area, Burst::new(12, Color::rgb(170, 120, 210)))),
            ),
            Event::Hurt => (
                "hurt",
                Some((player, Burst::new(12, Color::rgb(235, 80, 80)))),
            ),
            Event::Healed => (
                "craft",
                Some((
                    player,
                    Burst::new(16, Color::rgb(255, 160, 190))
                        .speed(20.0)
                        .drift(vec2(0.0, -40.0))
                        .gravity(0.0),
                )),
            ),
            Event::PickedUp(item, count) => (self.gain(item, *count, "pickup"), None),
            Event::Crafted(item) => (
                self.gain(
                    item,
                    world
                        .rules
                        .items
                        .recipes
                        .iter()
                        .find(|recipe| recipe.makes == *item)
                        .map_or(1, |recipe| recipe.count),
                    "craft",
                ),
                None,
            ),
            Event::NeedsPick(power) => {
                let pick = world
                    .rules
                    .items
                    .items
                    .iter()
                    .filter(|(_, item)| item.pick >= *power)
                    .min_by_key(|(_, item)| item.pick);
                self.say(pick.map_or("Nothing can dig this".to_owned(), |(name, _)| {
                    format!("Too hard. You need this: {}", display_name(name))
                }));
                ("", None)
            }
            Event::Won => {
                self.say("You have freed the Heartstone! The world is yours to build in.");
                (
                    "win",
                    Some((
                        player,
                        Burst::new(240, Color::rgb(255, 170, 200))
                            .speed(260.0)
                            .drift(vec2(0.0, -80.0))
                            .gravity(200.0),
                    )),
                )
            }
        };
        burst
            .into_iter()
            .for_each(|(area, burst)| self.particles.emit(area, burst));
        sound
    }

    fn gain(&mut self, item: &str, count: u32, sound: &'static str) -> &'static str {
        let before: u32 = self
            .gains
            .extract_if(.., |(known, ..)| known == item)
            .map(|(_, count, _)| count)
            .sum();
        self.gains.insert(
            0,
            (item.to_owned(), before.saturating_add(count), MESSAGE_TICKS),
        );
        self.gains.truncate(MAX_GAINS);
        sound
    }
}

/// A colour from near the middle of a block's picture.
fn color_of(world: &World, block: BlockId, resources: &ResourceManager) -> Color {
    let block = world.map.block(block);
    let picked = block.clip.frames().first().and_then(|frame| {
        let image = resources.get(frame.texture)?.image()?;
        let image = frame
            .source
            .map_or_else(|| image.clone(), |source| image.cropped(source));
        image
            .pixels()
            .skip((image.height() / 2 * image.width() + image.width() / 4) as usize)
            .find(|pixel| pixel.a == 255)
    });
    picked.unwrap_or(Color::WHITE) * block.tint
}
