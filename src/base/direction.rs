/// A way to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Fly up, or climb.
    Up,
    /// Fall fast, climb down, or drop through a platform.
    Down,
    /// Walk or fly left.
    Left,
    /// Walk or fly right.
    Right,
}
