//! One method for every pair of convex shapes.
//!
//! Each shape is a convex core grown by a radius: a circle is a point, a rectangle has radius zero.
//! The shifts of one shape that make it overlap another form such a shape too (their Minkowski
//! difference), so overlap and depth are a point query on it, and a sweep is a ray.

use super::polygon::{Points, convex_hull, edges, outward_normal};
use super::{Contact, Hit};
use crate::base::{DVec2, Rect, vec2};

pub(super) struct Convex {
    /// Clockwise, without repeats.
    core: Points,
    radius: f64,
}

impl Convex {
    pub fn new(points: &[DVec2], radius: f64) -> Self {
        Self {
            core: convex_hull(points.into()),
            radius,
        }
    }

    pub fn from_rect(rect: Rect) -> Self {
        Self::new(&rect.corners(), 0.0)
    }

    /// The shifts of `self` at which it overlaps `other`.
    fn shifts_into(&self, other: &Convex) -> Convex {
        let differences = other
            .core
            .iter()
            .flat_map(|to| self.core.iter().map(move |from| to - from));
        Convex {
            core: convex_hull(differences.collect()),
            radius: self.radius + other.radius,
        }
    }

    /// How far `point` is outside (negative: inside), and the way out at the nearest surface.
    fn signed_distance(&self, point: DVec2) -> (f64, DVec2) {
        let mut nearest_face = (0.0, vec2(0.0, -1.0));
        if self.core.len() > 1 {
            let faces = edges(&self.core).map(|(from, to)| {
                let normal = outward_normal(from, to);
                (normal.dot(&(point - from)), normal)
            });
            nearest_face = faces
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap_or(nearest_face);
            if self.core.len() > 2 && nearest_face.0 <= 0.0 {
                return (nearest_face.0 - self.radius, nearest_face.1);
            }
        }
        let away = edges(&self.core)
            .map(|(from, to)| point - closest_on_segment(from, to, point))
            .min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))
            .unwrap_or_default();
        let distance = away.norm();
        (
            distance - self.radius,
            if distance > 0.0 {
                away / distance
            } else {
                nearest_face.1
            },
        )
    }

    pub fn closest_point(&self, point: DVec2) -> DVec2 {
        let (distance, normal) = self.signed_distance(point);
        point - normal * distance.max(0.0)
    }

    pub fn contact(&self, other: &Convex) -> Option<Contact> {
        let (distance, normal) = self.shifts_into(other).signed_distance(DVec2::zeros());
        (distance < 0.0).then_some(Contact {
            normal,
            depth: -distance,
        })
    }

    pub fn sweep(&self, shift: DVec2, other: &Convex) -> Option<Hit> {
        let shifts = self.shifts_into(other);
        let (distance, normal) = shifts.signed_distance(DVec2::zeros());
        if distance < 0.0 {
            return Some(Hit { time: 0.0, normal });
        }
        let hit = if shifts.radius > 0.0 {
            shifts.enter_rounded(shift)
        } else {
            shifts.enter_core(shift)
        };
        hit.filter(|hit| hit.time < 1.0)
    }

    /// Where a ray from the origin, which is outside, enters the core.
    fn enter_core(&self, ray: DVec2) -> Option<Hit> {
        if self.core.len() < 3 {
            return None;
        }
        let (mut entry, mut exit) = (
            Hit {
                time: f64::NEG_INFINITY,
                normal: DVec2::zeros(),
            },
            f64::INFINITY,
        );
        for (from, to) in edges(&self.core) {
            let normal = outward_normal(from, to);
            let (gap, closing) = (-normal.dot(&from), -normal.dot(&ray));
            if closing > 0.0 {
                if gap / closing > entry.time {
                    entry = Hit {
                        time: gap / closing,
                        normal,
                    };
                }
            } else if gap >= 0.0 {
                return None;
            } else if closing < 0.0 {
                exit = exit.min(gap / closing);
            }
        }
        (entry.time < exit && entry.time.is_finite()).then(|| Hit {
            time: not_before_start(entry.time),
            ..entry
        })
    }

    /// Where a ray from the origin, which is outside, meets a grown face or a rounded corner.
    fn enter_rounded(&self, ray: DVec2) -> Option<Hit> {
        let faces = edges(&self.core)
            .filter(|(from, to)| from != to)
            .filter_map(|(from, to)| {
                let normal = outward_normal(from, to);
                let (height, closing) = (-normal.dot(&from), -normal.dot(&ray));
                let time = not_before_start((height - self.radius) / closing);
                let along = (ray * time - from).dot(&(to - from));
                let on_face = (0.0..=(to - from).norm_squared()).contains(&along);
                (closing > 0.0 && height > 0.0 && on_face).then_some(Hit { time, normal })
            });
        let corners = self.core.iter().filter_map(|corner| {
            let nearest_time = corner.dot(&ray) / ray.norm_squared();
            let slack = self.radius * self.radius - (corner - ray * nearest_time).norm_squared();
            let time = not_before_start(nearest_time - (slack / ray.norm_squared()).sqrt());
            (nearest_time > 0.0 && slack > 0.0).then(|| Hit {
                time,
                normal: (ray * time - corner).normalize(),
            })
        });
        Hit::earliest(faces.chain(corners))
    }
}

fn closest_on_segment(from: DVec2, to: DVec2, point: DVec2) -> DVec2 {
    let along = to - from;
    if from == to {
        from
    } else {
        from + along * ((point - from).dot(&along) / along.norm_squared()).clamp(0.0, 1.0)
    }
}

/// `f64::max` may give either zero for -0.0, depending on the build, and the two sort and hash apart.
fn not_before_start(time: f64) -> f64 {
    if time > 0.0 { time } else { 0.0 }
}
