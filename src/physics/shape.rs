use super::convex::Convex;
use super::mask_queries::PlacedMask;
use super::{Mask, Polygon, finite_or_zero, is_finite, overlap};
use crate::base::{DVec2, Rect, rotate, vec2};

/// A disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// The middle.
    pub center: DVec2,
    /// The distance from the middle to the rim.
    pub radius: f64,
}

impl Circle {
    /// The disc of `radius` around `center`.
    pub const fn new(center: DVec2, radius: f64) -> Self {
        Self { center, radius }
    }

    #[inline]
    pub(super) fn is_valid(&self) -> bool {
        (self.radius >= 0.0) & (self.center.x + self.center.y + self.radius).is_finite()
    }
}

/// A rectangle turned around its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RotatedRect {
    center: DVec2,
    size: DVec2,
    /// The turned x axis, kept so that tests need no trigonometry.
    axis: DVec2,
}

impl RotatedRect {
    /// A rectangle of `size`, turned clockwise by `angle` radians around `center`.
    pub fn new(center: DVec2, size: DVec2, angle: f64) -> Self {
        Self {
            center,
            size,
            axis: rotate(DVec2::x(), angle),
        }
    }

    /// The middle.
    pub fn center(&self) -> DVec2 {
        self.center
    }

    /// Width and height before the turn.
    #[inline]
    pub fn size(&self) -> DVec2 {
        self.size
    }

    /// The corners, clockwise from the one that starts top left.
    pub fn corners(&self) -> [DVec2; 4] {
        let across = vec2(-self.axis.y, self.axis.x);
        let upright = Rect::from_center(DVec2::zeros(), self.size);
        upright
            .corners()
            .map(|corner| self.center + self.axis * corner.x + across * corner.y)
    }

    /// `point` in the rectangle's own frame, where it is upright and centred on the origin.
    #[inline]
    pub fn to_local(&self, point: DVec2) -> DVec2 {
        let offset = point - self.center;
        vec2(offset.dot(&self.axis), self.axis.perp(&offset))
    }

    #[inline]
    pub(super) fn is_valid(&self) -> bool {
        (self.size.x >= 0.0) & (self.size.y >= 0.0) & is_finite(self.center + self.size + self.axis)
    }
}

/// How deep two shapes overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The unit direction of the shortest move that frees the first shape from the second.
    pub normal: DVec2,
    /// The length of that move.
    pub depth: f64,
}

/// Where a sweep or a ray first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the shift made before the impact, from 0 to 1.
    pub time: f64,
    /// The unit normal of the surface that was hit.
    pub normal: DVec2,
}

impl Hit {
    pub(super) fn earliest(hits: impl Iterator<Item = Hit>) -> Option<Hit> {
        hits.min_by(|a, b| a.time.total_cmp(&b.time))
    }
}

/// Any shape, so that any pair can be tested. Each convex shape converts with `into()`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A single point. Against a mask it is the pixel that holds it.
    Point(DVec2),
    /// An axis-aligned box.
    Rect(Rect),
    /// A disc.
    Circle(Circle),
    /// A turned rectangle.
    RotatedRect(RotatedRect),
    /// A convex polygon.
    Polygon(Polygon),
    /// A mask and its top-left corner, which counts to the nearest whole pixel.
    Mask(Mask, DVec2),
}

/// The two kinds of shape that the queries tell apart.
#[expect(
    clippy::large_enum_variant,
    reason = "short-lived, and boxing would allocate in every query"
)]
enum Form<'a> {
    Convex(Convex),
    Mask(PlacedMask<'a>),
}

impl Shape {
    /// The smallest box around the shape.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Point(point) => Rect {
                position: *point,
                size: DVec2::zeros(),
            },
            Self::Rect(rect) => *rect,
            Self::Circle(circle) => {
                Rect::from_center(circle.center, DVec2::repeat(2.0 * circle.radius))
            }
            Self::RotatedRect(rect) => Rect::around(&rect.corners()),
            Self::Polygon(polygon) => Rect::around(polygon.points()),
            Self::Mask(mask, position) => PlacedMask::new(mask, *position).bounds(),
        }
    }

    /// This shape moved by `shift`.
    #[must_use]
    pub fn shifted(&self, shift: DVec2) -> Self {
        match self {
            Self::Point(point) => Self::Point(point + shift),
            Self::Rect(rect) => Self::Rect(rect.shifted(shift)),
            Self::Circle(circle) => Self::Circle(Circle::new(circle.center + shift, circle.radius)),
            Self::RotatedRect(rect) => Self::RotatedRect(RotatedRect {
                center: rect.center + shift,
                ..*rect
            }),
            Self::Polygon(polygon) => Self::Polygon(polygon.shifted(shift)),
            Self::Mask(mask, position) => Self::Mask(mask.clone(), position + shift),
        }
    }

    /// Whether the two shapes overlap.
    pub fn is_colliding(&self, other: &Shape) -> bool {
        use Shape::{Circle, Mask, Point, Rect, RotatedRect};
        match (self, other) {
            (Rect(a), Rect(b)) => overlap::is_colliding_aabb(*a, *b),
            (Circle(a), Circle(b)) => overlap::is_colliding_circles(*a, *b),
            (Circle(a), Rect(b)) | (Rect(b), Circle(a)) => {
                overlap::is_colliding_circle_aabb(*a, *b)
            }
            (Circle(a), RotatedRect(b)) | (RotatedRect(b), Circle(a)) => {
                overlap::is_colliding_circle_rotated_rect(*a, *b)
            }
            (Mask(a, a_position), Mask(b, b_position)) => {
                overlap::is_colliding_masks(a, *a_position, b, *b_position)
            }
            (Mask(mask, position), Point(point)) | (Point(point), Mask(mask, position)) => {
                PlacedMask::new(mask, *position).holds(*point)
            }
            _ => self.sweep(DVec2::zeros(), other).is_some(),
        }
    }

    /// The normal and depth of the overlap. `None` if there is none, or if either shape is a mask.
    pub fn contact(&self, other: &Shape) -> Option<Contact> {
        match (self.form()?, other.form()?) {
            (Form::Convex(a), Form::Convex(b)) => a.contact(&b),
            _ => None,
        }
    }

    /// The shape's closest point to `point`, which is `point` itself if that is inside.
    /// `None` for a mask.
    pub fn closest_point(&self, point: DVec2) -> Option<DVec2> {
        match self.form()? {
            Form::Convex(convex) if is_finite(point) => Some(convex.closest_point(point)),
            _ => None,
        }
    }

    /// Moves this shape along `shift` and finds the moment at which it starts to overlap `other`,
    /// however thin that is. Shapes that overlap already hit at time 0.
    pub fn sweep(&self, shift: DVec2, other: &Shape) -> Option<Hit> {
        let shift = finite_or_zero(shift);
        let reversed = |hit: Hit| Hit {
            normal: -hit.normal,
            ..hit
        };
        match (self.form()?, other.form()?) {
            (Form::Convex(a), Form::Convex(b)) => a.sweep(shift, &b),
            (Form::Mask(a), Form::Mask(b)) => b.hit_by_mask(a, shift),
            (Form::Convex(convex), Form::Mask(mask)) => self.sweep_at_mask(&convex, shift, mask),
            (Form::Mask(mask), Form::Convex(convex)) => {
                other.sweep_at_mask(&convex, -shift, mask).map(reversed)
            }
        }
    }

    /// Where the ray from `origin` to `origin + reach` enters this shape.
    pub fn raycast(&self, origin: DVec2, reach: DVec2) -> Option<Hit> {
        Self::Point(origin).sweep(reach, self)
    }

    fn sweep_at_mask(&self, convex: &Convex, shift: DVec2, mask: PlacedMask<'_>) -> Option<Hit> {
        match self {
            Self::Point(point) => mask.hit_by_point(*point, shift),
            _ => mask.hit_by_convex(convex, self.bounds(), shift),
        }
    }

    /// `None` for a shape that is not finite or has a negative size.
    fn form(&self) -> Option<Form<'_>> {
        let convex = |valid: bool, points: &[DVec2], radius: f64| {
            valid.then(|| Form::Convex(Convex::new(points, radius)))
        };
        match self {
            Self::Point(point) => convex(is_finite(*point), &[*point], 0.0),
            Self::Rect(rect) => convex(rect.is_valid(), &rect.corners(), 0.0),
            Self::Circle(circle) => convex(circle.is_valid(), &[circle.center], circle.radius),
            Self::RotatedRect(rect) => convex(rect.is_valid(), &rect.corners(), 0.0),
            Self::Polygon(polygon) => convex(
                polygon.points().iter().all(|&point| is_finite(point)),
                polygon.points(),
                0.0,
            ),
            Self::Mask(mask, position) => {
                is_finite(*position).then(|| Form::Mask(PlacedMask::new(mask, *position)))
            }
        }
    }
}

macro_rules! shape_from {
    ($($variant:ident($source:ty)),*) => {$(
        impl From<$source> for Shape {
            fn from(shape: $source) -> Self {
                Self::$variant(shape)
            }
        }
    )*};
}

shape_from!(
    Point(DVec2),
    Rect(Rect),
    Circle(Circle),
    RotatedRect(RotatedRect),
    Polygon(Polygon)
);

#[cfg(test)]
mod tests {
    use super::*;

    fn one_of_each(at: DVec2, size: f64) -> Vec<Shape> {
        vec![
            Rect::from_center(at, vec2(size, size)).into(),
            Circle::new(at, size / 2.0).into(),
            RotatedRect::new(at, vec2(size, size), 0.5).into(),
        ]
    }

    fn large_targets() -> Vec<Shape> {
        let mut shapes = one_of_each(vec2(0.0, 0.0), 100.0);
        shapes.push(
            Polygon::new([vec2(-50.0, 50.0), vec2(50.0, 50.0), vec2(0.0, -50.0)])
                .unwrap()
                .into(),
        );
        shapes.push(Shape::Mask(
            Mask::from_fn(100, 100, |_, _| true),
            vec2(-50.0, -50.0),
        ));
        shapes
    }

    #[test]
    fn bad_numbers_overlap_nothing() {
        for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -4.0] {
            let mut shapes = one_of_each(vec2(0.0, 0.0), bad);
            if !bad.is_finite() {
                shapes.extend(one_of_each(vec2(bad, 0.0), 4.0));
                shapes.push(vec2(0.0, bad).into());
                shapes.push(RotatedRect::new(vec2(0.0, 0.0), vec2(4.0, 4.0), bad).into());
                shapes.extend(
                    large_targets()
                        .iter()
                        .map(|shape| shape.shifted(vec2(bad, 0.0))),
                );
            }
            for shape in &shapes {
                for target in &large_targets() {
                    assert!(
                        !shape.is_colliding(target) && !target.is_colliding(shape),
                        "{shape:?} {target:?}"
                    );
                    assert_eq!(shape.contact(target), None);
                    assert_eq!(shape.sweep(vec2(9.0, 1.0), target), None);
                }
            }
        }
    }

    #[test]
    fn zero_size_acts_as_a_point() {
        for shape in one_of_each(vec2(1.5, 1.5), 0.0) {
            assert!(
                large_targets()
                    .iter()
                    .all(|target| shape.is_colliding(target)),
                "{shape:?}"
            );
            assert!(!shape.is_colliding(&shape));
        }
    }

    #[test]
    fn endless_shifts_are_no_movement_and_vast_ones_finish() {
        for shape in large_targets() {
            let far = shape.shifted(vec2(-500.0, 0.0));
            for target in &large_targets() {
                assert_eq!(far.sweep(vec2(f64::INFINITY, 0.0), target), None);
                assert!(
                    far.sweep(vec2(1e15, 0.0), target).is_some(),
                    "{shape:?} {target:?}"
                );
            }
        }
    }

    #[test]
    fn sliding_along_a_surface_is_no_hit() {
        let floor = Shape::from(Rect::new(-100.0, 2.0, 200.0, 10.0));
        for shape in &one_of_each(vec2(0.0, 0.0), 4.0)[..2] {
            assert_eq!(shape.sweep(vec2(500.0, 0.0), &floor), None);
            assert_eq!(shape.sweep(vec2(0.0, -5.0), &floor), None);
            assert_eq!(
                shape.sweep(vec2(5.0, 5.0), &floor),
                Some(Hit {
                    time: 0.0,
                    normal: vec2(0.0, -1.0)
                })
            );
        }
    }

    #[test]
    fn contact_frees_the_first_shape() {
        let contact = Shape::from(Rect::new(7.0, 0.0, 10.0, 10.0))
            .contact(&Rect::new(0.0, 1.0, 10.0, 10.0).into());
        assert_eq!(
            contact,
            Some(Contact {
                normal: vec2(1.0, 0.0),
                depth: 3.0
            })
        );
    }

    #[test]
    fn closest_points_and_rays() {
        let ball = Shape::from(Circle::new(vec2(10.0, 0.0), 2.0));
        assert_eq!(ball.closest_point(vec2(10.0, 9.0)), Some(vec2(10.0, 2.0)));
        assert_eq!(ball.closest_point(vec2(11.0, 0.0)), Some(vec2(11.0, 0.0)));
        assert_eq!(
            ball.raycast(vec2(0.0, 0.0), vec2(16.0, 0.0)),
            Some(Hit {
                time: 0.5,
                normal: vec2(-1.0, 0.0)
            })
        );
        assert_eq!(ball.raycast(vec2(0.0, 0.0), vec2(7.0, 0.0)), None);
    }
}
