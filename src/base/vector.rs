use nalgebra_glm as glm;

/// A position, size or direction in pixels: `nalgebra`'s vector of two `f64`, with `x` and `y`.
///
/// ```
/// use tilestone::{DVec2, vec2};
///
/// let a = vec2(3.0, 4.0);
/// let b = DVec2::repeat(2.0);
/// assert_eq!(a * 2.0 - b, vec2(4.0, 6.0));
/// assert_eq!([a.norm(), a.dot(&b), a.min(), a.max()], [5.0, 14.0, 3.0, 4.0]);
/// assert_eq!([a.component_mul(&b), a.component_div(&b)], [vec2(6.0, 8.0), vec2(1.5, 2.0)]);
/// assert_eq!([a.inf(&b), a.sup(&b), a.lerp(&b, 0.5)], [b, a, vec2(2.5, 3.0)]);
/// assert_eq!(a.map(f64::sqrt).y, 2.0);
/// assert_eq!(DVec2::zeros().try_normalize(0.0), None);
/// ```
pub type DVec2 = glm::DVec2;

/// A cell of a map: the same with two `i32`. `cast()` makes a [`DVec2`] of it.
pub type IVec2 = glm::IVec2;

/// A vector. Unlike `glm`'s function of this name, it works in a constant.
#[inline]
pub const fn vec2<T>(x: T, y: T) -> glm::TVec2<T> {
    glm::TVec2::new(x, y)
}

/// `vector.x`. The fields go through `Deref`, which a `const fn` cannot use.
#[inline]
pub(super) const fn x_of(vector: DVec2) -> f64 {
    let [[x, _]] = vector.data.0;
    x
}

/// `vector.y`; see [`x_of`].
#[inline]
pub(super) const fn y_of(vector: DVec2) -> f64 {
    let [[_, y]] = vector.data.0;
    y
}

/// Turns `vector` clockwise on screen, with the same result on every platform.
pub(crate) fn rotate(vector: DVec2, angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    vec2(
        vector.x * cos - vector.y * sin,
        vector.x * sin + vector.y * cos,
    )
}
