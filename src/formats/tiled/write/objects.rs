//! Objects, and the colliders that no object stands for.

use rustc_hash::FxHashMap;

use super::Writer;
use super::catalog::Catalog;
use super::element::Element;
use super::properties::References;
use crate::base::{DVec2, vec2};
use crate::formats::tiled::collision::{self, DeclaredCollision};
use crate::formats::tiled::grid::Projection;
use crate::map::{BlockShape, GameMap, Layer, MapObject, ObjectShape, TextStyle};
use crate::physics::Collider;

/// The colliders that no object which has been written gives back, by their corners' bits.
pub(super) struct Unclaimed<'a> {
    colliders: &'a [Collider],
    indices: FxHashMap<Vec<u64>, Vec<usize>>,
}

impl<'a> Unclaimed<'a> {
    pub fn new(map: &'a GameMap) -> Self {
        let colliders = map.colliders();
        let mut indices: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (index, collider) in colliders.iter().enumerate() {
            indices.entry(key_of(collider)).or_default().push(index);
        }
        Self { colliders, indices }
    }

    /// Takes all of `pieces` out, or none if one of them is not there.
    fn claim(&mut self, pieces: &[Collider]) -> bool {
        let keys: Vec<Vec<u64>> = pieces.iter().map(key_of).collect();
        let is_there = |key| {
            self.indices
                .get(key)
                .is_some_and(|all: &Vec<usize>| !all.is_empty())
        };
        let are_all_there = keys.iter().all(is_there);
        if are_all_there {
            for key in keys {
                self.indices.entry(key).or_default().pop();
            }
        }
        are_all_there
    }

    /// A hidden layer with an object for each. `None` if none is left.
    pub fn to_layer(&self) -> Option<Layer> {
        let mut indices: Vec<usize> = self.indices.values().flatten().copied().collect();
        indices.sort_unstable();
        let mut layer = Layer::new("shapes");
        layer.visible = false;
        *layer.objects_mut() = indices
            .iter()
            .map(|&index| of_collider(&self.colliders[index]))
            .collect();
        (!indices.is_empty()).then_some(layer)
    }
}

/// Round numbers differ only in their high bits, which hash badly.
fn key_of(collider: &Collider) -> Vec<u64> {
    let numbers = collider.points().iter().flatten();
    let bits = numbers.map(|number| number.to_bits().swap_bytes());
    bits.chain([collider.surface() as u64]).collect()
}

/// An object that is read as this collider.
pub(super) fn of_collider(collider: &Collider) -> MapObject {
    let bounds = collider.bounds();
    let mut object = MapObject::new("", bounds);
    if !bounds
        .corners()
        .iter()
        .all(|corner| collider.points().contains(corner))
    {
        let points = collider
            .points()
            .iter()
            .map(|point| point - bounds.position);
        object.shape = ObjectShape::Polygon(points.collect());
        object.size = DVec2::zeros();
    }
    let mut names = collider.names().iter().cloned();
    object.name = names.next().unwrap_or_default();
    object.class = names.next().unwrap_or_default();
    DeclaredCollision::On(collider.surface()).write_to(&mut object.properties, &object.class);
    object
}

impl Writer<'_> {
    /// The objects of `layer`. Those that would collide where the map has no such collider are
    /// told not to.
    pub fn claiming_colliders(&mut self, layer: &Layer) -> Vec<MapObject> {
        let mut objects = layer.objects().to_vec();
        for object in &mut objects {
            let pieces = collision::of_object(object, layer, self.map);
            // When it is read, it takes on the properties of its tile.
            let would_inherit = pieces.is_empty()
                && matches!(object.shape, ObjectShape::Tile(tile)
                    if matches!(self.map.block(tile.block).shape, BlockShape::Full(_)));
            if would_inherit || !self.unclaimed.claim(&pieces) {
                DeclaredCollision::Off.write_to(&mut object.properties, &object.class);
            }
        }
        objects
    }

    pub fn object(&mut self, mut object: MapObject, catalog: &Catalog<'_>) -> Element {
        let mut gid = 0;
        let mut anchor = DVec2::zeros();
        if let ObjectShape::Tile(tile) = object.shape
            && let Some((own_gid, variant)) = catalog.gid_of_object(tile)
        {
            gid = own_gid;
            let middle = object.to_map(object.size / 2.0);
            object.rotation += self.map.block(tile.block).rotation;
            if self.map.block(tile.block).rotation != 0.0 {
                object.position = middle;
                object.origin = object.size / 2.0;
            }
            let offset = variant.offset.cast().component_div(&variant.size.cast());
            anchor = (vec2(0.0, 1.0) - offset).component_mul(&object.size);
        }
        object.position = object.to_map(anchor);
        if let Some(projection) = Projection::of_map(self.map) {
            projection.undo(&mut object);
        }
        let id = self.references.give_id(object.id);
        element(&object, &self.references)
            .with("id", id)
            .unless("gid", gid, 0)
    }
}

/// An object without its id and its tile. Its position is that in the file.
pub(super) fn element(object: &MapObject, references: &References<'_>) -> Element {
    Element::new("object")
        .unless("name", object.name.as_str(), "")
        .unless("type", object.class.as_str(), "")
        .with("x", object.position.x)
        .with("y", object.position.y)
        .with_vector(["width", "height"], object.size, 0.0)
        .unless("rotation", object.rotation.to_degrees(), 0.0)
        .unless("opacity", object.opacity, 1.0)
        .unless("visible", u8::from(object.visible), 1)
        .with_children(references.properties(&object.properties))
        .with_children(shape(&object.shape))
}

fn shape(shape: &ObjectShape) -> Option<Element> {
    let outline = |name: &'static str, points: &[DVec2]| {
        let pairs: Vec<String> = points
            .iter()
            .map(|point| format!("{},{}", point.x, point.y))
            .collect();
        Element::new(name).with("points", pairs.join(" "))
    };
    match shape {
        ObjectShape::Rect | ObjectShape::Tile(_) => None,
        ObjectShape::Ellipse => Some(Element::new("ellipse")),
        ObjectShape::Point => Some(Element::new("point")),
        ObjectShape::Polygon(points) => Some(outline("polygon", points)),
        ObjectShape::Polyline(points) => Some(outline("polyline", points)),
        ObjectShape::Text { text, style } => Some(text_element(style).with_text(text)),
    }
}

fn text_element(style: &TextStyle) -> Element {
    let nearest =
        |share: f64, names: [&'static str; 3]| names[((share * 2.0).round() as usize).min(2)];
    Element::new("text")
        .with("pixelsize", style.size.round())
        .with_color("color", style.color)
        .unless("wrap", u8::from(style.wraps), 0)
        .unless(
            "halign",
            nearest(style.alignment.x, ["left", "center", "right"]),
            "left",
        )
        .unless(
            "valign",
            nearest(style.alignment.y, ["top", "center", "bottom"]),
            "top",
        )
}
