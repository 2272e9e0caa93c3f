//! The page of liquids: water, lava and sand to pour, and walls to dig.

use tilestone::liquid::{FULL, Flow, Liquid};
use tilestone::{Block, BlockId, Button, CellRange, Color, DVec2, Frame, GameMap, Input, Result};

use super::Page;
use super::board::{self, BOARD, Brush, FLOOR};

const WALLS: [CellRange; 10] = [
    // A tank, and the pipe that leads from its foot.
    CellRange::new(2, 2, 1, 12),
    CellRange::new(3, 13, 17, 1),
    CellRange::new(14, 2, 1, 11),
    CellRange::new(15, 11, 3, 1),
    CellRange::new(17, 6, 1, 5),
    CellRange::new(19, 8, 1, 5),
    // Shelves, and a trough.
    CellRange::new(18, 17, 9, 1),
    CellRange::new(38, 9, 9, 1),
    CellRange::new(32, 20, 1, 4),
    CellRange::new(45, 20, 1, 4),
];
const TANK: CellRange = CellRange::new(5, 9, 11, 10);
const TROUGH: CellRange = CellRange::new(35, 28, 12, 2);
const TICKS_A_STEP: u32 = 2;

pub(super) struct LiquidPage {
    map: GameMap,
    initial_map: GameMap,
    flow: Flow,
    brush: Brush,
    /// Water, lava and sand.
    stuffs: [BlockId; 3],
    chosen: usize,
    ticks: u32,
    is_moving: bool,
}

impl LiquidPage {
    pub fn new() -> Result<Self> {
        let mut map = board::with_walls(&WALLS)?;
        let water = Block::new("water").tint(Color::rgba(50, 140, 230, 190));
        let lava = Block::new("lava").tint(Color::rgb(255, 100, 20));
        let molten = Liquid::new().thickness(5).reaction("water", "stone");
        let stuffs = [
            map.add_block(water.liquid(Liquid::new()))?,
            map.add_block(lava.liquid(molten).light(Color::WHITE))?,
            map.add_block(
                Block::solid("sand")
                    .tint(Color::rgb(226, 196, 130))
                    .falls(true),
            )?,
        ];
        map.add_block(Block::solid("stone").tint(Color::rgb(74, 62, 96)))?;
        map.fill_liquid(TANK, stuffs[0], |_| Some(FULL));
        map.fill_liquid(TROUGH, stuffs[1], |_| Some(FULL));
        Ok(Self {
            initial_map: map.clone(),
            map,
            flow: Flow::new(),
            brush: Brush::default(),
            stuffs,
            chosen: 0,
            ticks: 0,
            is_moving: false,
        })
    }

    fn pour(&mut self, cursor: DVec2) {
        let cell = self.map.cell_at(cursor);
        let stuff = self.stuffs[self.chosen];
        if !BOARD.contains(cell) || !self.map.layer(0).get(cell).is_empty() {
            return;
        }
        if self.map.block(stuff).falls {
            self.map.layer_mut(0).set(cell, stuff);
        } else if self
            .map
            .liquid_at(cell)
            .is_none_or(|(there, _)| there == stuff)
        {
            self.map.set_liquid(cell, stuff, FULL);
        }
    }

    fn amount_of(&self, liquid: BlockId) -> u32 {
        let all = BOARD.cells().filter_map(|cell| self.map.liquid_at(cell));
        let own = all.filter(|&(there, _)| there == liquid);
        own.map(|(_, amount)| u32::from(amount)).sum()
    }
}

impl Page for LiquidPage {
    fn title(&self) -> &'static str {
        "Liquids"
    }

    fn summary(&self) -> &'static str {
        "Flow::step lets liquids level out and sand pile up. Dig through the wall at the tank's foot."
    }

    fn help(&self) -> &'static str {
        "Left digs or builds.  Right pours.  Space changes what."
    }

    fn update(&mut self, input: &Input, cursor: DVec2) {
        if input.is_pressed(Button::Space) {
            self.chosen = (self.chosen + 1) % self.stuffs.len();
        }
        self.brush.update(&mut self.map, input, cursor);
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks.is_multiple_of(TICKS_A_STEP) {
            if input.is_held(Button::MouseRight) {
                self.pour(cursor);
            }
            self.is_moving = self.flow.step(&mut self.map);
        }
    }

    fn reset(&mut self) {
        self.map = self.initial_map.clone();
    }

    fn draw(&self, frame: &mut Frame<'_>, _: DVec2) -> String {
        frame.fill_rect(self.map.world_rect(), FLOOR);
        frame.draw_map(&self.map);
        frame.draw_liquids(&self.map);
        let pouring = &self.map.block(self.stuffs[self.chosen]).name;
        let [water, lava] = [0, 1].map(|index| self.amount_of(self.stuffs[index]));
        let state = if self.is_moving { "moving" } else { "at rest" };
        format!("Pouring {pouring}.  There are {water} units of water and {lava} of lava, {state}")
    }
}
