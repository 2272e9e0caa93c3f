//! A bag and a chest. Drag items between them, or pick one up with Space and put it down again.

use tilestone::ui::{Panel, Slot, SlotEvent, Ui};
use tilestone::{App, Color, Config, Context, DVec2, Frame, Result, Sprite, run};

/// The name, the picture's file and the count of what there is at first.
const ITEMS: [(&str, &str, u32); 6] = [
    ("Sword", "sword", 1),
    ("Tonic", "tonic", 3),
    ("Wood", "wood", 48),
    ("Crystal", "crystal", 7),
    ("Gold sword", "gold_sword", 1),
    ("Gel", "gel", 12),
];
const GRIDS: [&str; 2] = ["Bag", "Chest"];
const COLUMNS: usize = 4;
const SLOTS_A_GRID: usize = 12;
const BACKGROUND: Color = Color::rgb(52, 78, 72);
const GREEN: Color = Color::rgb(110, 200, 120);

#[derive(Clone)]
struct Stack {
    name: &'static str,
    picture: Sprite,
    count: u32,
}

struct Storage {
    /// The bag's, and then the chest's.
    stacks: Vec<Option<Stack>>,
}

impl Storage {
    fn new(context: &mut Context) -> Result<Self> {
        let mut stacks = vec![None; GRIDS.len() * SLOTS_A_GRID];
        for (place, (name, file, count)) in (0..).step_by(3).zip(ITEMS) {
            let texture = context
                .resources
                .load(format!("assets/textures/items/{file}.png"))?;
            let picture = Sprite::new(texture, DVec2::zeros());
            stacks[place] = Some(Stack {
                name,
                picture,
                count,
            });
        }
        Ok(Self { stacks })
    }

    fn show_grid(&mut self, ui: &mut Ui, name: &str) {
        let first = first_place(name);
        let stacks = &self.stacks[first..first + SLOTS_A_GRID];
        let slots: Vec<Slot> = stacks.iter().map(to_slot).collect();
        let share = stacks.iter().flatten().count() as f64 / SLOTS_A_GRID as f64;
        ui.heading(name);
        // The grid only says what the player did. The game moves the items.
        match ui.slots(name, COLUMNS, &slots) {
            Some(SlotEvent::Drop { grid, from, to }) => {
                self.stacks.swap(first_place(&grid) + from, first + to);
            }
            Some(SlotEvent::DropOutside(index)) => self.stacks[first + index] = None,
            _ => {}
        }
        ui.bar("Full", share, GREEN);
    }
}

fn first_place(grid: &str) -> usize {
    GRIDS.iter().position(|name| *name == grid).unwrap_or(0) * SLOTS_A_GRID
}

fn to_slot(stack: &Option<Stack>) -> Slot {
    match stack {
        Some(stack) => Slot::new(stack.name, stack.picture).count(stack.count),
        None => Slot::default(),
    }
}

impl App for Storage {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        Panel::menu("").show(context, |ui| {
            ui.row(|ui| {
                ui.column(|ui| self.show_grid(ui, GRIDS[0]));
                ui.space(16.0);
                ui.column(|ui| self.show_grid(ui, GRIDS[1]));
            });
            ui.label("Drag an item out of the panel to throw it away.");
        });
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(BACKGROUND);
    }
}

fn main() -> Result<()> {
    run(Config::new("inventory"), Storage::new)
}
