//! The hotbar, health, fuel, minimap and hints.

use super::art::icon;
use super::slots::{SLOT, draw_slot};
use super::ui::{self, CENTER, LEFT, LINE, RIGHT, Screen};
use super::{Art, Feedback, display_name, world_map};
use crate::game::session::Session;
use crate::game::sim::{HOTBAR_SLOTS, MAX_HEALTH, World};
use tilestone::{Color, Context, DVec2, Frame, Rect, Sprite, TICKS_PER_SECOND, vec2};

const MARGIN: f64 = 6.0;
const HEARTS: u32 = 5;
const MINIMAP: DVec2 = vec2(84.0, 52.0);
const HINT_TICKS: u32 = 15 * TICKS_PER_SECOND as u32;
/// The actions in each hint, and what they do.
const HINTS: [&[(&[&str], &str)]; 2] = [
    &[
        (&["left", "right"], "walk"),
        (&["jump"], "jump"),
        (&["up"], "fly"),
        (&["down"], "drop"),
        (&["free_flight"], "free flight"),
        (&["menu"], "menu"),
    ],
    &[
        (&["dig"], "dig"),
        (&["place"], "build"),
        (&["craft"], "craft"),
        (&["map"], "map"),
        (&["rewind"], "rewind"),
    ],
];

/// These mean nothing in a Tiled map.
const BUILDING_HINTS: [&str; 3] = ["dig", "build", "craft"];

#[derive(Default)]
pub struct Hud {
    /// By line: each key, and what it does.
    hints: Vec<Vec<(String, &'static str)>>,
    ticks: u32,
    craft_key: String,
}

fn slot_area(slot: usize) -> Rect {
    Rect::new(MARGIN + slot as f64 * (SLOT + 1.0), MARGIN, SLOT, SLOT)
}

impl Hud {
    /// The hotbar slot under the cursor.
    pub fn slot_under(screen: Screen) -> Option<usize> {
        (0..HOTBAR_SLOTS).find(|&slot| slot_area(slot).contains(screen.cursor))
    }

    pub fn update(&mut self, context: &Context, world: &World) {
        if self.ticks.is_multiple_of(TICKS_PER_SECOND as u32) {
            let key = |action: &&str| {
                context.resources[context.bindings]
                    .get(action)
                    .first()
                    .map(|&button| ui::label(context, button))
            };
            let keys =
                |actions: &[&str]| actions.iter().filter_map(key).collect::<Vec<_>>().join(" ");
            let applies =
                |what: &str| world.blocks_layer().is_some() || !BUILDING_HINTS.contains(&what);
            let hints = |line: &[(&[&str], &'static str)]| {
                line.iter()
                    .filter(|(_, what)| applies(what))
                    .map(|(actions, what)| (keys(actions), *what))
                    .collect()
            };
            self.hints = HINTS.into_iter().map(hints).collect();
            self.craft_key = keys(&["craft"]);
        }
        self.ticks = self.ticks.wrapping_add(1);
    }

    /// Stops showing the keys.
    pub fn dismiss_hints(&mut self) {
        self.ticks = self.ticks.max(HINT_TICKS);
    }

    pub fn draw(
        &self,
        frame: &mut Frame<'_>,
        art: &Art,
        screen: Screen,
        session: &Session,
        feedback: &Feedback,
    ) {
        let (world, player) = (&session.world, &session.world.state.player);
        if world.blocks_layer().is_some() {
            draw_hotbar(frame, art, world);
        }
        let right = screen.size.x - MARGIN;
        let mut y = draw_vitals(frame, art, world, right);
        if world.state.geography.is_some() && screen.size.x >= 320.0 {
            world_map::draw_minimap(
                frame,
                screen,
                world,
                Rect::new(right - MINIMAP.x - 1.0, y + 3.0, MINIMAP.x, MINIMAP.y),
            );
            y += MINIMAP.y + 8.0;
            ui::plate(
                frame,
                ui::text(art.font, &whereabouts(world), vec2(right - 1.0, y), RIGHT),
                ui::INK,
            );
            let goal = self.goal(world);
            let goal = ui::text(
                art.font,
                &goal,
                vec2(MARGIN + 2.0, MARGIN + SLOT + 4.0),
                LEFT,
            );
            ui::plate(frame, goal.wrap(screen.size.x - MINIMAP.x - 30.0), ui::GOLD);
        }
        for (row, (item, count, ticks)) in feedback.gains.iter().enumerate() {
            let (corner, opacity) = (
                vec2(MARGIN, screen.size.y - 56.0 - row as f64 * 13.0),
                f64::from(*ticks) / 20.0,
            );
            icon(world, item, corner + vec2(5.0, 5.0), 10.0)
                .into_iter()
                .for_each(|sprite| frame.draw_sprite(sprite.tint(sprite.tint.faded(opacity))));
            ui::write(
                frame,
                ui::text(
                    art.font,
                    &format!("{} +{count}", display_name(item)),
                    corner + vec2(14.0, 0.0),
                    LEFT,
                ),
                ui::INK.faded(opacity),
            );
        }

        let notice = vec2(screen.size.x / 2.0, screen.size.y * 0.26).map(f64::floor);
        if let Some(error) = &session.save_error {
            ui::banner(frame, art.font, &error.to_string(), notice, ui::ALERT);
        } else if session.is_rewinding {
            frame.fill_rect(frame.visible(), Color::rgba(70, 90, 190, 50));
            ui::banner(
                frame,
                art.font,
                &format!("← Rewinding: {:.1} s left", session.history_seconds()),
                notice,
                ui::INK,
            );
        } else if !player.is_alive() {
            frame.fill_rect(frame.visible(), Color::rgba(60, 0, 10, 110));
            ui::banner(
                frame,
                art.font,
                "You fell. Rewind, or wait to wake up at home.",
                notice,
                ui::ALERT,
            );
        } else if feedback.message.1 > 0 {
            ui::banner(
                frame,
                art.font,
                &feedback.message.0,
                notice,
                ui::INK.faded(f64::from(feedback.message.1) / 20.0),
            );
        }
        if self.ticks < HINT_TICKS {
            self.draw_hints(
                frame,
                art,
                screen,
                f64::from(HINT_TICKS - self.ticks) / 30.0,
            );
        }
    }

    fn draw_hints(&self, frame: &mut Frame<'_>, art: &Art, screen: Screen, opacity: f64) {
        let top = screen.size.y - MARGIN - 2.0 * (LINE + 2.0);
        let pieces = |line: &'_ [(String, &'static str)]| -> Vec<(String, Color, f64)> {
            line.iter()
                .flat_map(|(keys, what)| {
                    [
                        (keys.clone(), ui::GOLD, 4.0),
                        ((*what).to_owned(), ui::INK, 11.0),
                    ]
                })
                .collect()
        };
        let width = |frame: &mut Frame<'_>, words: &str| {
            frame
                .measure_text(ui::text(art.font, words, DVec2::zeros(), LEFT))
                .size
                .x
        };
        let widths: Vec<f64> = self
            .hints
            .iter()
            .map(|line| {
                pieces(line)
                    .iter()
                    .map(|(words, _, gap)| width(frame, words) + gap)
                    .sum::<f64>()
                    - 11.0
            })
            .collect();
        let plate = vec2(widths.iter().copied().fold(0.0, f64::max), 2.0 * LINE + 2.0);
        frame.fill_rect(
            Rect {
                position: vec2(((screen.size.x - plate.x) / 2.0).floor(), top),
                size: plate,
            }
            .grown(4.0),
            ui::NIGHT.faded(0.75 * opacity.min(1.0)),
        );
        for (row, (line, line_width)) in self.hints.iter().zip(widths).enumerate() {
            let mut pen = vec2(
                ((screen.size.x - line_width) / 2.0).floor(),
                top + row as f64 * (LINE + 2.0),
            );
            for (words, color, gap) in pieces(line) {
                frame.draw_text(ui::text(art.font, &words, pen, LEFT).color(color.faded(opacity)));
                pen.x += width(frame, &words) + gap;
            }
        }
    }

    /// The next better pick, and in the end the heartstone.
    fn goal(&self, world: &World) -> String {
        let (rules, inventory) = (&world.rules, &world.state.player.inventory);
        let power = |name: &str| rules.item(name).map_or(0, |item| item.pick);
        let have = inventory
            .best(rules, |item| item.pick)
            .map_or(0, |item| item.pick);
        match rules
            .items
            .recipes
            .iter()
            .filter(|recipe| power(&recipe.makes) > have)
            .min_by_key(|recipe| power(&recipe.makes))
        {
            _ if world.state.has_won => String::new(),
            Some(recipe) if inventory.can_craft(recipe) => {
                format!(
                    "Press {} to make the {}",
                    self.craft_key,
                    recipe.makes.replace('_', " ")
                )
            }
            Some(recipe) => {
                let needs = recipe.needs.iter().map(|(item, count)| {
                    format!("{item} {}/{count}", inventory.count(item).min(*count))
                });
                format!(
                    "Next, the {}: {}",
                    recipe.makes.replace('_', " "),
                    needs.collect::<Vec<_>>().join(", ")
                )
            }
            None => "Free the Heartstone: the map shows where it lies".to_owned(),
        }
    }
}

fn draw_hotbar(frame: &mut Frame<'_>, art: &Art, world: &World) {
    let inventory = &world.state.player.inventory;
    for (slot, item) in inventory.hotbar.iter().enumerate() {
        draw_slot(
            frame,
            art,
            world,
            slot_area(slot),
            item.as_deref(),
            slot == inventory.selected,
        );
        if item.is_none() {
            frame.draw_text(
                ui::text(
                    art.font,
                    &(slot + 1).to_string(),
                    slot_area(slot).center() - vec2(-0.5, 5.0),
                    CENTER,
                )
                .color(ui::DIM.faded(0.6)),
            );
        }
    }
    if let Some(item) = inventory.held() {
        let beside = slot_area(HOTBAR_SLOTS).position + vec2(4.0, 6.0);
        ui::plate(
            frame,
            ui::text(art.font, &display_name(item), beside, LEFT),
            ui::INK,
        );
    }
}

/// Hearts and fuel, against the right edge. Gives the y below them.
fn draw_vitals(frame: &mut Frame<'_>, art: &Art, world: &World, right: f64) -> f64 {
    let (player, size) = (&world.state.player, vec2(11.0, 10.0));
    let left = right - f64::from(HEARTS) * (size.x + 1.0) + 1.0;
    for heart in 0..HEARTS {
        let corner = vec2(left + f64::from(heart) * (size.x + 1.0), MARGIN);
        let filled = ((f64::from(player.health * HEARTS) / f64::from(MAX_HEALTH)
            - f64::from(heart))
        .clamp(0.0, 1.0)
            * size.x)
            .ceil();
        let whole = frame.resources()[art.hearts[0]].size();
        frame.draw_sprite(Sprite::new(art.hearts[1], corner).size(size));
        frame.draw_sprite(
            Sprite::new(art.hearts[0], corner)
                .source(Rect::new(0.0, 0.0, whole.x * filled / size.x, whole.y))
                .size(vec2(filled, size.y)),
        );
    }
    let y = MARGIN + size.y + 2.0;
    if player.body.free_flight {
        ui::write(
            frame,
            ui::text(art.font, "Free flight", vec2(right, y), RIGHT),
            ui::GOLD,
        );
    } else {
        frame.draw_sprite(Sprite::new(art.fuel, vec2(left + 1.0, y)).size(vec2(9.0, 10.0)));
        ui::bar(
            frame,
            Rect::new(left + 13.0, y + 4.0, right - left - 14.0, 3.0),
            player.fuel,
            Color::rgb(255, 170, 60),
        );
    }
    y + LINE + 1.0
}

/// The time, and how deep the player is.
fn whereabouts(world: &World) -> String {
    let minutes = (world.time_of_day() * 24.0 * 6.0) as u32 * 10;
    let row = world.map.cell_at(world.player_center()).y;
    let depth = world
        .state
        .geography
        .as_ref()
        .filter(|geography| row > geography.underground)
        .map(|geography| format!("{} deep  ", row - geography.start.y));
    format!(
        "{}{}:{:02}",
        depth.unwrap_or_default(),
        minutes / 60,
        minutes % 60
    )
}
