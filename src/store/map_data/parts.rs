//! Blocks, layers, colliders and what a map says of itself, as they are stored.

use serde::{Deserialize, Serialize};

use crate::base::{Color, DVec2, Rect};
use crate::map::liquid::Liquid;
use crate::map::{
    Block, BlockShape, DrawOrder, Ground, Layer, LayerBlend, LayerCollision, MapInfo, Properties,
    TilesetInfo,
};
use crate::physics::{Collider, Polygon, Surface};

const PLACEHOLDER_TINT: Color = Color::rgb(255, 0, 255);

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// All of a block but its look.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct StoredBlock {
    pub name: String,
    /// So that a placeholder can still be stood on.
    surface: Option<Surface>,
    slope: Option<[f64; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pieces: Vec<StoredCollider>,
    /// The picture's area, which the pieces are flipped within.
    #[serde(default, skip_serializing_if = "is_default")]
    area: Option<Rect>,
    #[serde(default, skip_serializing_if = "is_default")]
    rotation: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    ground: Ground,
    #[serde(default, skip_serializing_if = "is_default")]
    falls: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    liquid: Option<Box<Liquid>>,
    #[serde(default, skip_serializing_if = "is_default")]
    class: String,
    #[serde(default, skip_serializing_if = "is_default")]
    properties: Properties,
}

impl StoredBlock {
    pub fn of(block: &Block) -> Self {
        let mut stored = Self {
            name: block.name.clone(),
            surface: None,
            slope: None,
            pieces: Vec::new(),
            area: None,
            rotation: 0.0,
            ground: block.ground,
            falls: block.falls,
            liquid: block.liquid.clone(),
            class: block.class.clone(),
            properties: block.properties.clone(),
        };
        match &block.shape {
            BlockShape::None => {}
            BlockShape::Full(surface) => stored.surface = Some(*surface),
            BlockShape::Slope { left, right } => stored.slope = Some([*left, *right]),
            BlockShape::Pieces(pieces) => {
                stored.pieces = pieces.iter().map(StoredCollider::of).collect();
                stored.area = block.picture_area;
                stored.rotation = block.rotation;
            }
        }
        stored
    }

    /// The block, with the look of `model`. With none it is magenta.
    pub fn to_block(&self, model: Option<&Block>) -> Block {
        let shape = self.to_shape();
        let mut block = model.cloned().unwrap_or_else(|| {
            let opacity = if shape == BlockShape::None { 0.5 } else { 1.0 };
            Block::new(&self.name).tint(PLACEHOLDER_TINT.faded(opacity))
        });
        block.shape = shape;
        block.picture_area = self.area.or(block.picture_area);
        if !self.pieces.is_empty() {
            block.rotation = self.rotation;
        }
        block.ground = self.ground;
        block.falls = self.falls;
        block.liquid.clone_from(&self.liquid);
        block.class.clone_from(&self.class);
        block.properties.clone_from(&self.properties);
        block
    }

    fn to_shape(&self) -> BlockShape {
        if let Some([left, right]) = self.slope {
            BlockShape::Slope { left, right }
        } else if !self.pieces.is_empty() {
            BlockShape::Pieces(
                self.pieces
                    .iter()
                    .map(StoredCollider::to_collider)
                    .collect(),
            )
        } else if let Some(surface) = self.surface {
            BlockShape::Full(surface)
        } else {
            BlockShape::None
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredCollider {
    points: Vec<DVec2>,
    surface: Surface,
    #[serde(default, skip_serializing_if = "is_default")]
    names: Vec<String>,
}

impl StoredCollider {
    pub fn of(collider: &Collider) -> Self {
        Self {
            points: collider.points().to_vec(),
            surface: collider.surface(),
            names: collider.names().to_vec(),
        }
    }

    pub fn to_collider(&self) -> Collider {
        let collider = match Polygon::new(self.points.iter().copied()) {
            Ok(polygon) => Collider::from_polygon(&polygon, self.surface),
            // A box may have no area, which a polygon must.
            Err(_) => Collider::from_rect(Rect::around(&self.points), self.surface),
        };
        self.names.iter().fold(collider, Collider::named)
    }
}

/// All of a layer but its picture, tiles and objects.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct LayerSettings {
    name: String,
    visible: bool,
    tint: Color,
    offset: [f64; 2],
    parallax: [f64; 2],
    collides: bool,
    surface: Option<Surface>,
    #[serde(default, skip_serializing_if = "is_default")]
    class: String,
    /// Leftward and upward.
    #[serde(default, skip_serializing_if = "is_default")]
    draw_order: [bool; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    blend: LayerBlend,
    #[serde(default, skip_serializing_if = "is_default")]
    y_sort: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    group: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    properties: Properties,
}

impl LayerSettings {
    pub fn of(layer: &Layer) -> Self {
        let surface = match layer.collision {
            LayerCollision::All(surface) => Some(surface),
            _ => None,
        };
        Self {
            name: layer.name.clone(),
            visible: layer.visible,
            tint: layer.tint,
            offset: layer.offset.into(),
            parallax: layer.parallax.into(),
            collides: layer.collision != LayerCollision::None,
            surface,
            class: layer.class.clone(),
            draw_order: [layer.draw_order.leftward, layer.draw_order.upward],
            blend: layer.blend,
            y_sort: layer.y_sort,
            group: layer.group,
            properties: layer.properties().clone(),
        }
    }

    pub fn apply_to(&self, layer: &mut Layer) {
        layer.name.clone_from(&self.name);
        layer.visible = self.visible;
        layer.tint = self.tint;
        layer.offset = self.offset.into();
        layer.parallax = self.parallax.into();
        layer.collision = if !self.collides {
            LayerCollision::None
        } else if let Some(surface) = self.surface {
            LayerCollision::All(surface)
        } else {
            LayerCollision::Blocks
        };
        layer.class.clone_from(&self.class);
        let [leftward, upward] = self.draw_order;
        layer.draw_order = DrawOrder { leftward, upward };
        layer.blend = self.blend;
        layer.y_sort = self.y_sort;
        layer.group = self.group;
        layer.properties_mut().clone_from(&self.properties);
    }
}

/// A [`MapInfo`], without what tells only of reading its file.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct StoredInfo {
    class: String,
    background: Option<Color>,
    parallax_origin: DVec2,
    properties: Properties,
    /// The name, class and properties of each.
    tilesets: Vec<(String, String, Properties)>,
}

impl StoredInfo {
    pub fn of(info: &MapInfo) -> Self {
        let tilesets = info.tilesets.iter().cloned();
        Self {
            class: info.class.clone(),
            background: info.background,
            parallax_origin: info.parallax_origin,
            properties: info.properties.clone(),
            tilesets: tilesets
                .map(|set| (set.name, set.class, set.properties))
                .collect(),
        }
    }

    pub fn apply_to(&self, info: &mut MapInfo) {
        info.class.clone_from(&self.class);
        info.background = self.background;
        info.parallax_origin = self.parallax_origin;
        info.properties.clone_from(&self.properties);
        let tilesets = self.tilesets.iter().cloned();
        let to_tileset = |(name, class, properties)| TilesetInfo {
            name,
            class,
            properties,
        };
        info.tilesets = tilesets.map(to_tileset).collect();
    }
}
