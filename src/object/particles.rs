use std::f64::consts::TAU;

use crate::base::{Color, DVec2, Random, Rect, TICK, rotate, vec2};

const MAX_PARTICLES: usize = 4096;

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
    /// Debris that is thrown up and falls: size 3, speed 80, drift (0, -50), gravity 500 and life 0.6.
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
    /// From 1 down to 0.
    left: f64,
}

/// Small squares that fly and fade. They are only for show: keep them out of a simulation's state.
///
/// Call [`update`](Self::update) each tick, and draw them with [`Frame::draw_particles`](crate::Frame::draw_particles).
/// Past 4,096, the oldest make way.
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
        let random = &mut self.random;
        self.particles.extend(
            (0..burst.count.min(MAX_PARTICLES as u32)).map(|_| Particle {
                position: area.position + area.size.map(|side| random.float(0.0..side)),
                velocity: burst.drift
                    + rotate(
                        vec2(random.float(0.0..burst.speed), 0.0),
                        random.float(0.0..TAU),
                    ),
                burst: Burst {
                    color: burst.color.mixed(
                        Color {
                            a: burst.color.a,
                            ..Color::BLACK
                        },
                        random.float(0.0..0.25),
                    ),
                    ..burst
                },
                left: random.float(0.5..1.0),
            }),
        );
        self.particles
            .drain(..self.particles.len().saturating_sub(MAX_PARTICLES));
    }

    /// Advances one tick.
    pub fn update(&mut self) {
        self.particles.retain_mut(|particle| {
            particle.velocity.y += particle.burst.gravity * TICK;
            particle.position += particle.velocity * TICK;
            particle.left -= TICK / particle.burst.life.max(TICK);
            particle.left > 0.0
        });
    }

    /// Each particle's square and colour, `alpha` of the way through the last tick.
    pub(crate) fn iter(&self, alpha: f64) -> impl Iterator<Item = (Rect, Color)> {
        self.particles.iter().map(move |particle| {
            let center = particle.position + particle.velocity * (TICK * (alpha - 1.0));
            let side = (particle.burst.size * particle.left).ceil();
            (
                Rect::from_center(center, vec2(side, side)),
                particle.burst.color.faded(particle.left * 4.0),
            )
        })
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
        (0..15).for_each(|_| particles.update());
        assert_eq!(
            particles
                .iter(1.0)
                .filter(|(square, _)| square.top() > 10.0)
                .count(),
            50
        );
        (0..30).for_each(|_| particles.update());
        assert_eq!(particles.iter(1.0).count(), 0);
    }
}
