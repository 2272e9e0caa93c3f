use super::liquid::Liquid;
use super::objects::is_called;
use super::{Flip, Ground, Properties};
use crate::base::{Clip, Color, DVec2, Handle, Rect, Texture2D, rotate, vec2};
use crate::physics::{Collider, Polygon, Surface};

/// The part of its cell that a block fills.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum BlockShape {
    /// Scenery: nothing collides with it.
    #[default]
    None,
    /// The whole cell, be it a rectangle, a diamond or a hexagon.
    Full(Surface),
    /// Solid from the cell's floor up to these heights, each from 0 to 1. Equal heights make a
    /// part-height block.
    Slope {
        /// The height at the left edge.
        left: f64,
        /// The height at the right edge.
        right: f64,
    },
    /// Any convex pieces, in pixels from the cell's top-left corner.
    Pieces(Vec<Collider>),
}

/// Makes a block look like terrain: outlined and worn where it is exposed, seamless elsewhere.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trim {
    /// A strip laid along the exposed top, such as turf on soil.
    pub fringe: Option<Handle<Texture2D>>,
    /// The name of a block whose texture creeps in where the two meet.
    pub blend: Option<String>,
    /// Ragged edges and round corners, rather than straight ones.
    pub rough: bool,
}

/// A kind of tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Block {
    /// Unique in its map. Saves and legends refer to blocks by it.
    pub name: String,
    /// Its picture or animation. With no frames it is drawn in its plain `tint`.
    pub clip: Clip,
    /// Multiplies its picture.
    pub tint: Color,
    /// Where the picture goes, in pixels from the cell's top-left corner. `None` fits it to the
    /// cell.
    pub picture_area: Option<Rect>,
    /// Turns the flipped picture, and a shape of [pieces](BlockShape::Pieces), clockwise around the
    /// picture's middle. In radians.
    pub rotation: f64,
    /// In a [sorted](super::Layer::y_sort) layer it counts as this many pixels lower: a tree's top
    /// then sorts with its trunk.
    pub y_sort_offset: f64,
    /// What collides.
    pub shape: BlockShape,
    /// Edges and corners; `None` draws the picture as it is.
    pub trim: Option<Trim>,
    /// The light that it gives off. Black gives none.
    pub light: Color,
    /// How it feels underfoot.
    pub ground: Ground,
    /// Whether it falls and piles as sand does, in a [`Flow`](crate::liquid::Flow).
    pub falls: bool,
    /// With this it is no tile, but fills cells through
    /// [`set_liquid`](super::GameMap::set_liquid).
    pub liquid: Option<Box<Liquid>>,
    /// Its class in Tiled or in its block file.
    pub class: String,
    /// Whatever else the game wants to know of it.
    pub properties: Properties,
}

impl Block {
    /// White scenery, to be given a picture and a shape.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            clip: Clip::new(),
            tint: Color::WHITE,
            picture_area: None,
            rotation: 0.0,
            y_sort_offset: 0.0,
            shape: BlockShape::None,
            trim: None,
            light: Color::BLACK,
            ground: Ground::new(),
            falls: false,
            liquid: None,
            class: String::new(),
            properties: Properties::new(),
        }
    }

    /// A white block that fills its cell.
    pub fn solid(name: impl Into<String>) -> Self {
        Self::new(name).shape(BlockShape::Full(Surface::Solid))
    }

    /// Gives it an animation, or a part of a sheet.
    #[must_use]
    pub fn clip(self, clip: Clip) -> Self {
        Self { clip, ..self }
    }

    /// Gives it all of a texture as its picture.
    #[must_use]
    pub fn texture(self, texture: Handle<Texture2D>) -> Self {
        self.clip(texture.into())
    }

    /// Sets the tint.
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Sets the shape.
    #[must_use]
    pub fn shape(self, shape: BlockShape) -> Self {
        Self { shape, ..self }
    }

    /// Sets the light that it gives off.
    #[must_use]
    pub fn light(self, light: Color) -> Self {
        Self { light, ..self }
    }

    /// Sets how it feels underfoot.
    #[must_use]
    pub fn ground(self, ground: Ground) -> Self {
        Self { ground, ..self }
    }

    /// Sets whether it falls.
    #[must_use]
    pub fn falls(self, falls: bool) -> Self {
        Self { falls, ..self }
    }

    /// Makes it a liquid.
    #[must_use]
    pub fn liquid(self, liquid: Liquid) -> Self {
        Self {
            liquid: Some(Box::new(liquid)),
            ..self
        }
    }

    /// Whether it is named or classed `word`, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        is_called(&self.name, &self.class, word)
    }

    /// Makes all of its picture's area collide with this surface, or none of it.
    pub(crate) fn fill_with(&mut self, surface: Option<Surface>) {
        self.shape = match (surface, self.picture_area) {
            (None, _) => BlockShape::None,
            (Some(surface), None) => BlockShape::Full(surface),
            (Some(surface), Some(area)) => {
                BlockShape::Pieces(vec![Collider::from_rect(area, surface)])
            }
        };
    }

    /// Where the flipped picture goes. As in Tiled, its bottom-left corner stays put.
    pub(crate) fn flipped_area(&self, tile_size: DVec2, flip: Flip) -> Rect {
        let area = self.picture_area.unwrap_or(Rect::from_size(tile_size));
        if !flip.diagonal {
            return area;
        }
        let size = area.size.yx();
        let position = vec2(area.left(), area.bottom() - size.y);
        Rect { position, size }
    }

    /// Where its rotation takes a point of a picture that lies in `area`.
    pub(super) fn turned(&self, point: DVec2, area: Rect) -> DVec2 {
        if self.rotation == 0.0 {
            return point;
        }
        area.center() + rotate(point - area.center(), self.rotation)
    }

    /// The shape's convex pieces in a cell of `tile_size`.
    pub(crate) fn pieces(&self, tile_size: DVec2, flip: Flip) -> Vec<Collider> {
        let cell = Rect::from_size(tile_size);
        match &self.shape {
            BlockShape::None => Vec::new(),
            BlockShape::Full(surface) => vec![Collider::from_rect(cell, *surface)],
            BlockShape::Slope { left, right } => {
                match slope_outline(*left, *right, tile_size, flip) {
                    Some(outline) => vec![Collider::from_polygon(&outline, Surface::Solid)],
                    None => Vec::new(),
                }
            }
            BlockShape::Pieces(pieces) => {
                let area = self.picture_area.unwrap_or(cell);
                let flipped_area = self.flipped_area(tile_size, flip);
                let flip_point = |point: DVec2| {
                    let flipped = flip.apply(point - area.position, area.size);
                    self.turned(flipped_area.position + flipped, flipped_area)
                };
                pieces
                    .iter()
                    .filter_map(|piece| piece.mapped(flip_point))
                    .collect()
            }
        }
    }
}

/// The outline of a slope with these heights. `None` if it has no area.
fn slope_outline(left: f64, right: f64, tile_size: DVec2, flip: Flip) -> Option<Polygon> {
    let top = |height: f64| 1.0 - height.clamp(0.0, 1.0);
    let unit_cell = vec2(1.0, 1.0);
    let corners = [
        vec2(0.0, top(left)),
        vec2(1.0, top(right)),
        vec2(1.0, 1.0),
        vec2(0.0, 1.0),
    ];
    let flipped = corners.map(|corner| flip.apply(corner, unit_cell));
    let scaled = flipped.map(|corner| corner.component_mul(&tile_size));
    Polygon::new(scaled).ok()
}
