//! Liquids that fall, spread and level out, and blocks that fall and pile.
//!
//! A liquid is a [`Block`](crate::Block) with a [`Liquid`]. Its amounts are kept in the map, so
//! they are hashed, saved and rewound with it. A [`Flow`] moves them, `Frame::draw_liquids` draws
//! them, and a [`MoveObj`](crate::MoveObj) swims in them.
//!
//! ```
//! use tilestone::liquid::{FULL, Flow, Liquid};
//! use tilestone::{Block, CellRange, Color, GameMap, vec2};
//!
//! let mut map = GameMap::new(vec2(16.0, 16.0));
//! map.set_bounds(Some(CellRange::new(0, 0, 5, 10)));
//! let blue = Color::rgba(40, 120, 220, 150);
//! let water = map.add_block(Block::new("water").tint(blue).liquid(Liquid::new()))?;
//! map.set_liquid(vec2(2, 0), water, FULL);
//!
//! let mut flow = Flow::new();
//! while flow.step(&mut map) {}
//! assert_eq!(map.liquid_at(vec2(0, 9)), Some((water, FULL / 5)));
//! # Ok::<(), tilestone::Error>(())
//! ```

mod bits;
mod fall;
mod flow;
mod kinds;
mod level;
mod page;
mod pages;
mod react;
mod sand;
mod share;
mod spread;

pub use flow::Flow;

pub use crate::map::liquid::{FULL, Immersion, Liquid};
