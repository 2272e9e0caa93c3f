//! The screens, and how a window fits on one.

use glfw::{Monitor, VidMode};

use crate::base::{DVec2, IVec2, vec2};

/// A window's size in the system's own units, and how many of those make a window pixel.
#[derive(Debug, PartialEq)]
pub(super) struct Fit {
    pub size: DVec2,
    pub ratio: f64,
}

/// Fits a window of `wanted` window pixels into `room`, on a screen that enlarges things `scale`
/// times.
///
/// The ratio is a whole number, since pixel art at 125% would have uneven pixels.
pub(super) fn fit(wanted: DVec2, room: DVec2, scale: f64) -> Fit {
    let largest = room.component_div(&wanted).min().floor();
    let ratio = scale.round().min(largest).max(1.0);
    let size = (wanted * ratio).inf(&room).sup(&vec2(1.0, 1.0));
    Fit { size, ratio }
}

/// Calls `then` with the screen that holds `point` of the desktop, or else the first, and its
/// present mode.
pub(super) fn with_screen_at<T>(
    glfw: &mut glfw::Glfw,
    point: IVec2,
    then: impl FnOnce(&Monitor, VidMode) -> T,
) -> Option<T> {
    glfw.with_connected_monitors(|_, monitors| {
        let mut first = None;
        for monitor in monitors {
            let Some(mode) = monitor.get_video_mode() else {
                continue;
            };
            if contains(monitor, mode, point) {
                return Some(then(monitor, mode));
            }
            if first.is_none() {
                first = Some((monitor, mode));
            }
        }
        let (monitor, mode) = first?;
        Some(then(monitor, mode))
    })
}

fn contains(monitor: &Monitor, mode: VidMode, point: IVec2) -> bool {
    let (left, top) = monitor.get_pos();
    let columns = 0..mode.width as i32;
    let rows = 0..mode.height as i32;
    columns.contains(&(point.x - left)) && rows.contains(&(point.y - top))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_fits_its_screen_at_a_whole_ratio() {
        let on = |width: f64, height: f64, scale: f64| {
            fit(vec2(1280.0, 720.0), vec2(width, height), scale)
        };
        let plain = Fit {
            size: vec2(1280.0, 720.0),
            ratio: 1.0,
        };
        assert_eq!(on(1920.0, 1040.0, 1.25), plain);
        assert_eq!(on(1920.0, 1040.0, 1.5), plain);
        assert_eq!(
            on(3840.0, 2100.0, 1.5),
            Fit {
                size: vec2(2560.0, 1440.0),
                ratio: 2.0
            }
        );
        assert_eq!(
            on(1366.0, 700.0, 1.0),
            Fit {
                size: vec2(1280.0, 700.0),
                ratio: 1.0
            }
        );
    }
}
