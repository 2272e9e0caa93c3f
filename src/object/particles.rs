use std::f64::consts::TAU;

use crate::base::{Color, DVec2, Random, Rect, TICK, rotate, vec2};

const MAX_PARTICLES: usize = 4096;
/// A particle's colour goes up to this share of the way to black.
const MAX_DARKENING: f64 = 0.25;
/// A particle starts with at least this share of its burst's life.
const MIN_LIFE: f64 = 0.5;
/// A particle fades out over this last share of its burst's life.
const FADING_LIFE: f64 = 0.25;

/// What a burst of [`Particles`] looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Burst {
    /// How many there are.
    pub count: u32,
    /// Their colour. Each is darkened by up to a quarter.
    pub color: Color,
    /// The side of the largest, in pixels. They shrink as they age.
    pub size: f64,
    /// The greatest speed at which they scatter, in pixels a second.
    pub speed: f64,
    /// A velocity that they all share.
    pub drift: DVec2,
    /// Downward acceleration.
    pub gravity: f64,
    /// The longest life, in seconds.
    pub life: f64,
}

impl Burst {
    /// Debris that is thrown up and falls: size 3, speed 80, drift (0, -50), gravity 500 and life
    /// 0.6.
    pub const fn new(count: u32, color: Color) -> Self {
        Self {
            count,
            color,
            size: 3.0,
            speed: 80.0,
            drift: vec2(0.0, -50.0),
            gravity: 500.0,
            life: 0.6,
        }
    }

    /// Sets the side of the largest.
    #[must_use]
    pub const fn size(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// Sets the greatest speed at which they scatter.
    #[must_use]
    pub const fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Sets the velocity that they share.
    #[must_use]
    pub const fn drift(self, drift: DVec2) -> Self {
        Self { drift, ..self }
    }

    /// Sets the downward acceleration.
    #[must_use]
    pub const fn gravity(self, gravity: f64) -> Self {
        Self { gravity, ..self }
    }

    /// Sets the longest life.
    #[must_use]
    pub const fn life(self, life: f64) -> Self {
        Self { life, ..self }
    }
}

#[derive(Clone, Debug)]
struct Particle {
    position: DVec2,
    velocity: DVec2,
    burst: Burst,
    /// The share of the burst's life that it has left, from 1 down to 0.
    life_left: f64,
}

impl Particle {
    fn spawn(area: Rect, burst: Burst, random: &mut Random) -> Self {
        let offset = area.size.map(|side| random.float(0.0..side));
        let speed = random.float(0.0..burst.speed);
        let angle = random.float(0.0..TAU);
        let darkening = random.float(0.0..MAX_DARKENING);
        let life_left = random.float(MIN_LIFE..1.0);

        let black = Color::rgba(0, 0, 0, burst.color.a);
        let color = burst.color.mixed(black, darkening);
        Self {
            position: area.position + offset,
            velocity: burst.drift + rotate(vec2(speed, 0.0), angle),
            burst: Burst { color, ..burst },
            life_left,
        }
    }

    fn update(&mut self) {
        self.velocity.y += self.burst.gravity * TICK;
        self.position += self.velocity * TICK;
        self.life_left -= TICK / self.burst.life.max(TICK);
    }

    fn square(&self, alpha: f64) -> Rect {
        let center = self.position + self.velocity * (TICK * (alpha - 1.0));
        let side = (self.burst.size * self.life_left).ceil();
        Rect::from_center(center, vec2(side, side))
    }

    fn color(&self) -> Color {
        self.burst.color.faded(self.life_left / FADING_LIFE)
    }
}

/// Small squares that fly and fade. They are only for show: keep them out of a simulation's state.
///
/// Call [`update`](Self::update) each tick, and draw them with
/// [`Frame::draw_particles`](crate::Frame::draw_particles). Past 4,096, the oldest make way.
#[derive(Clone, Debug)]
pub struct Particles {
    particles: Vec<Particle>,
    random: Random,
}

impl Default for Particles {
    fn default() -> Self {
        Self::new()
    }
}

impl Particles {
    /// None yet.
    pub fn new() -> Self {
        Self {
            particles: Vec::new(),
            random: Random::new(0),
        }
    }

    /// Adds a burst from somewhere in `area`.
    pub fn emit(&mut self, area: Rect, burst: Burst) {
        let count = (burst.count as usize).min(MAX_PARTICLES);
        self.particles.reserve(count);
        for _ in 0..count {
            let particle = Particle::spawn(area, burst, &mut self.random);
            self.particles.push(particle);
        }
        let excess = self.particles.len().saturating_sub(MAX_PARTICLES);
        self.particles.drain(..excess);
    }

    /// Advances one tick.
    pub fn update(&mut self) {
        self.particles.retain_mut(|particle| {
            particle.update();
            particle.life_left > 0.0
        });
    }

    /// Each particle's square and colour, `alpha` of the way through the last tick.
    pub(crate) fn iter(&self, alpha: f64) -> impl Iterator<Item = (Rect, Color)> {
        self.particles
            .iter()
            .map(move |particle| (particle.square(alpha), particle.color()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_scatters_falls_and_ends() {
        let mut particles = Particles::default();
        particles.emit(
            Rect::default(),
            Burst::new(50, Color::WHITE)
                .speed(1.0)
                .drift(DVec2::zeros())
                .gravity(500.0),
        );
        for _ in 0..15 {
            particles.update();
        }
        assert_eq!(
            particles
                .iter(1.0)
                .filter(|(square, _)| square.top() > 10.0)
                .count(),
            50
        );
        for _ in 0..30 {
            particles.update();
        }
        assert_eq!(particles.iter(1.0).count(), 0);
    }
}
