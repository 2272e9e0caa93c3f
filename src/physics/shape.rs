use super::convex::Convex;
use super::mask_sweep::PlacedMask;
use super::math::{finite_or_zero, is_finite};
use super::{Circle, Contact, Hit, Mask, Polygon, RotatedRect, overlap};
use crate::base::{DVec2, Rect};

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
            Self::RotatedRect(rect) => Self::RotatedRect(rect.shifted(shift)),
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
        match (self.form()?, other.form()?) {
            (Form::Convex(a), Form::Convex(b)) => a.sweep(shift, &b),
            (Form::Mask(a), Form::Mask(b)) => b.hit_by_mask(a, shift),
            (Form::Convex(convex), Form::Mask(mask)) => self.sweep_at_mask(&convex, shift, mask),
            (Form::Mask(mask), Form::Convex(convex)) => other
                .sweep_at_mask(&convex, -shift, mask)
                .map(Hit::reversed),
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
        if !self.is_valid() {
            return None;
        }
        let convex = match self {
            Self::Point(point) => Convex::new(&[*point], 0.0),
            Self::Rect(rect) => Convex::from_rect(*rect),
            Self::Circle(circle) => Convex::new(&[circle.center], circle.radius),
            Self::RotatedRect(rect) => Convex::new(&rect.corners(), 0.0),
            Self::Polygon(polygon) => Convex::new(polygon.points(), 0.0),
            Self::Mask(mask, position) => {
                return Some(Form::Mask(PlacedMask::new(mask, *position)));
            }
        };
        Some(Form::Convex(convex))
    }

    fn is_valid(&self) -> bool {
        match self {
            Self::Point(point) => is_finite(*point),
            Self::Rect(rect) => rect.is_valid(),
            Self::Circle(circle) => circle.is_valid(),
            Self::RotatedRect(rect) => rect.is_valid(),
            Self::Polygon(polygon) => polygon.points().iter().all(|&point| is_finite(point)),
            Self::Mask(_, position) => is_finite(*position),
        }
    }
}

impl From<DVec2> for Shape {
    fn from(point: DVec2) -> Self {
        Self::Point(point)
    }
}

impl From<Rect> for Shape {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

impl From<Circle> for Shape {
    fn from(circle: Circle) -> Self {
        Self::Circle(circle)
    }
}

impl From<RotatedRect> for Shape {
    fn from(rect: RotatedRect) -> Self {
        Self::RotatedRect(rect)
    }
}

impl From<Polygon> for Shape {
    fn from(polygon: Polygon) -> Self {
        Self::Polygon(polygon)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::vec2;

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
