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

/// Where a point lies from the nearest part of a surface.
#[derive(Clone, Copy)]
struct Separation {
    /// Negative if the point is inside.
    distance: f64,
    /// The way out.
    normal: DVec2,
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

    fn separation(&self, point: DVec2) -> Separation {
        let from_core = self.separation_from_core(point);
        Separation {
            distance: from_core.distance - self.radius,
            ..from_core
        }
    }

    fn separation_from_core(&self, point: DVec2) -> Separation {
        let face = self.best_separating_face(point);
        let is_inside = self.core.len() > 2 && face.distance <= 0.0;
        if is_inside {
            return face;
        }
        let away = edges(&self.core)
            .map(|(from, to)| point - closest_on_segment(from, to, point))
            .min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))
            .unwrap_or_default();
        let distance = away.norm();
        let normal = if distance > 0.0 {
            away / distance
        } else {
            face.normal
        };
        Separation { distance, normal }
    }

    /// The face of the core that `point` is furthest outside. A single point has none, and its way
    /// out is up.
    fn best_separating_face(&self, point: DVec2) -> Separation {
        let no_face = Separation {
            distance: 0.0,
            normal: vec2(0.0, -1.0),
        };
        if self.core.len() < 2 {
            return no_face;
        }
        let faces = edges(&self.core).map(|(from, to)| {
            let normal = outward_normal(from, to);
            let distance = normal.dot(&(point - from));
            Separation { distance, normal }
        });
        faces
            .max_by(|a, b| a.distance.total_cmp(&b.distance))
            .unwrap_or(no_face)
    }

    pub fn closest_point(&self, point: DVec2) -> DVec2 {
        let Separation { distance, normal } = self.separation(point);
        point - normal * distance.max(0.0)
    }

    pub fn contact(&self, other: &Convex) -> Option<Contact> {
        let Separation { distance, normal } = self.shifts_into(other).separation(DVec2::zeros());
        (distance < 0.0).then_some(Contact {
            normal,
            depth: -distance,
        })
    }

    pub fn sweep(&self, shift: DVec2, other: &Convex) -> Option<Hit> {
        let shifts = self.shifts_into(other);
        let Separation { distance, normal } = shifts.separation(DVec2::zeros());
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
        let mut enter = f64::NEG_INFINITY;
        let mut exit = f64::INFINITY;
        let mut entry_normal = DVec2::zeros();
        for (from, to) in edges(&self.core) {
            let normal = outward_normal(from, to);
            let gap = -normal.dot(&from);
            let closing = -normal.dot(&ray);
            if closing > 0.0 {
                let time = gap / closing;
                if time > enter {
                    enter = time;
                    entry_normal = normal;
                }
            } else if gap >= 0.0 {
                return None;
            } else if closing < 0.0 {
                exit = exit.min(gap / closing);
            }
        }
        let is_hit = enter < exit && enter.is_finite();
        is_hit.then_some(Hit {
            time: not_before_start(enter),
            normal: entry_normal,
        })
    }

    /// Where a ray from the origin, which is outside, meets a grown face or a rounded corner.
    fn enter_rounded(&self, ray: DVec2) -> Option<Hit> {
        let faces = edges(&self.core).filter_map(|(from, to)| self.enter_face(ray, from, to));
        let corners = self
            .core
            .iter()
            .filter_map(|&corner| self.enter_corner(ray, corner));
        Hit::earliest(faces.chain(corners))
    }

    fn enter_face(&self, ray: DVec2, from: DVec2, to: DVec2) -> Option<Hit> {
        if from == to {
            return None;
        }
        let edge = to - from;
        let normal = outward_normal(from, to);
        let height = -normal.dot(&from);
        let closing = -normal.dot(&ray);
        let time = not_before_start((height - self.radius) / closing);
        let along = (ray * time - from).dot(&edge);
        let is_on_face = (0.0..=edge.norm_squared()).contains(&along);
        let is_hit = closing > 0.0 && height > 0.0 && is_on_face;
        is_hit.then_some(Hit { time, normal })
    }

    fn enter_corner(&self, ray: DVec2, corner: DVec2) -> Option<Hit> {
        let nearest_time = corner.dot(&ray) / ray.norm_squared();
        let miss = corner - ray * nearest_time;
        let half_chord_squared = self.radius * self.radius - miss.norm_squared();
        let is_hit = nearest_time > 0.0 && half_chord_squared > 0.0;
        if !is_hit {
            return None;
        }
        let half_chord_time = (half_chord_squared / ray.norm_squared()).sqrt();
        let time = not_before_start(nearest_time - half_chord_time);
        let normal = (ray * time - corner).normalize();
        Some(Hit { time, normal })
    }
}

fn closest_on_segment(from: DVec2, to: DVec2, point: DVec2) -> DVec2 {
    if from == to {
        return from;
    }
    let segment = to - from;
    let share = (point - from).dot(&segment) / segment.norm_squared();
    from + segment * share.clamp(0.0, 1.0)
}

/// `f64::max` may give either zero for -0.0, depending on the build, and the two sort and hash
/// apart.
fn not_before_start(time: f64) -> f64 {
    if time > 0.0 { time } else { 0.0 }
}
