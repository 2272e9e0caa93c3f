//! What part of the world is on screen.

use crate::base::{DVec2, IVec2, Rect, TICK, round_half_up, vec2};
use crate::map::GameMap;

/// A view of the world that can follow a target, zoom, and keep inside the world.
///
/// "Screen" positions are in window pixels, as the cursor's are. The view always lies on whole
/// framebuffer pixels, so panning moves the picture without making it shimmer.
///
/// ```
/// use tilestone::{Camera2D, Rect, vec2};
///
/// let mut camera = Camera2D::new(vec2(800.0, 600.0));
/// camera.set_zoom(2.0);
/// camera.set_bounds(Some(Rect::new(0.0, 0.0, 1000.0, 1000.0)));
/// camera.follow(Rect::new(990.0, 490.0, 10.0, 20.0));
/// assert_eq!(camera.visible(), Rect::new(600.0, 350.0, 400.0, 300.0));
/// assert_eq!(camera.screen_to_world(vec2(800.0, 0.0)), vec2(1000.0, 350.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Camera2D {
    window: DVec2,
    framebuffer: DVec2,
    /// `None` until it is pointed somewhere: the world's origin is then the top-left corner.
    now: Option<Aim>,
    previous: Option<Aim>,
    zoom: f64,
    smoothing: f64,
    dead_zone: DVec2,
    bounds: Option<Rect>,
    scaling: Scaling,
}

/// How a [`Camera2D`]'s view follows the size of the window. The zoom applies on top of it.
/// What is drawn [`with_screen`](crate::Frame::with_screen) is scaled too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Scaling {
    /// A larger window shows more of the world.
    #[default]
    None,
    /// This much of the world just fits. A window of another shape shows more, on two sides.
    Fit(DVec2),
    /// This much of the world, enlarged by the greatest whole number that fits, with bars around it.
    PixelPerfect(DVec2),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Aim {
    center: DVec2,
    /// The top-left corner of the target.
    anchor: DVec2,
}

/// A camera worked out for one frame: `framebuffer = world * scale - origin`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub scale: f64,
    /// Whole numbers.
    pub origin: DVec2,
    /// The part of the framebuffer that is drawn to.
    pub viewport: Rect,
}

impl View {
    /// All of a framebuffer of `size`, from the origin.
    pub fn plain(size: DVec2, scale: f64) -> Self {
        Self {
            scale,
            origin: DVec2::zeros(),
            viewport: Rect::from_size(size),
        }
    }

    #[inline]
    pub fn to_framebuffer(self, world: DVec2) -> DVec2 {
        world * self.scale - self.origin
    }

    pub fn to_world(self, framebuffer: DVec2) -> DVec2 {
        (framebuffer + self.origin) / self.scale
    }

    pub fn visible(self) -> Rect {
        Rect {
            position: self.to_world(self.viewport.position),
            size: self.viewport.size / self.scale,
        }
    }
}

impl Camera2D {
    /// A camera for a window of this size, showing the world from its origin at zoom 1.
    pub fn new(window_size: DVec2) -> Self {
        let mut camera = Self {
            window: vec2(1.0, 1.0),
            framebuffer: vec2(1.0, 1.0),
            now: None,
            previous: None,
            zoom: 1.0,
            smoothing: 0.0,
            dead_zone: DVec2::zeros(),
            bounds: None,
            scaling: Scaling::None,
        };
        camera.resize(window_size, window_size);
        camera
    }

    /// Takes a new window size, and that of its framebuffer, which is larger on a HiDPI screen.
    /// The size of a minimised window is ignored. The game loop calls this for its own camera.
    pub fn resize(&mut self, window_size: DVec2, framebuffer_size: DVec2) {
        if is_a_size(window_size) && is_a_size(framebuffer_size) {
            (self.window, self.framebuffer) = (window_size, framebuffer_size);
        }
    }

    /// Window pixels to a world pixel, before any [`Scaling`].
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// Sets the zoom, kept from 1/4096 to 4096. NaN is ignored.
    pub fn set_zoom(&mut self, zoom: f64) {
        if !zoom.is_nan() {
            self.zoom = zoom.clamp(1.0 / 4096.0, 4096.0);
        }
    }

    /// Sets how long, in seconds, [`follow`](Self::follow) takes to close half the distance. 0 is at once.
    pub fn set_smoothing(&mut self, half_life: f64) {
        self.smoothing = half_life.max(0.0);
    }

    /// Sets the size of the box in the middle, in world pixels, within which the target moves freely.
    pub fn set_dead_zone(&mut self, size: DVec2) {
        self.dead_zone = size.map(|side| side.max(0.0));
    }

    /// Keeps the view inside `world`. A world smaller than the view is centred.
    pub fn set_bounds(&mut self, world: Option<Rect>) {
        self.bounds = world.filter(Rect::is_valid);
    }

    /// Sets how the view follows the window's size. A side under 1, or not finite, gives [`Scaling::None`].
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.scaling = match scaling {
            Scaling::Fit(size) | Scaling::PixelPerfect(size) if !is_a_size(size) => Scaling::None,
            _ => scaling,
        };
    }

    /// Jumps to show `center` in the middle.
    pub fn look_at(&mut self, center: DVec2) {
        if center.iter().all(|value| value.is_finite()) {
            self.now = Some(Aim {
                center,
                anchor: center,
            });
            self.previous = self.now;
        }
    }

    /// Moves one tick toward `target`. Call it every tick; the first call jumps there.
    pub fn follow(&mut self, target: Rect) {
        if !target.is_valid() {
            return;
        }
        let center = self.clamped(self.now.map_or(target.center(), |aim| aim.center));
        let slack = self.dead_zone / 2.0;
        let offset = target.center() - center;
        let beyond = offset - offset.inf(&slack).sup(&-slack);
        let share = if self.smoothing > 0.0 {
            1.0 - libm::exp2(-TICK / self.smoothing)
        } else {
            1.0
        };
        let next = Aim {
            center: center + beyond * share,
            anchor: target.position,
        };
        self.previous = Some(self.now.map_or(next, |aim| Aim { center, ..aim }));
        self.now = Some(next);
    }

    /// The point of the world in the middle of the view.
    pub fn center(&self) -> DVec2 {
        self.visible().center()
    }

    /// The part of the world that shows.
    pub fn visible(&self) -> Rect {
        self.view(1.0).visible()
    }

    /// The point of the world under a point of the window.
    pub fn screen_to_world(&self, screen: DVec2) -> DVec2 {
        self.view(1.0).to_world(
            screen
                .component_mul(&self.framebuffer)
                .component_div(&self.window),
        )
    }

    /// Where in the window a point of the world shows.
    pub fn world_to_screen(&self, world: DVec2) -> DVec2 {
        self.view(1.0)
            .to_framebuffer(world)
            .component_mul(&self.window)
            .component_div(&self.framebuffer)
    }

    /// The cell of `map` under a point of the window.
    pub fn screen_to_cell(&self, screen: DVec2, map: &GameMap) -> IVec2 {
        map.cell_at(self.screen_to_world(screen))
    }

    /// Ends the glide of the last tick, in case nothing is followed in the next.
    pub(crate) fn begin_tick(&mut self) {
        self.previous = self.now;
    }

    /// The view `alpha` of the way through the last tick.
    pub(crate) fn view(&self, alpha: f64) -> View {
        let (scale, viewport) = self.layout();
        let half = viewport.size / 2.0;
        let (Some(previous), Some(now)) = (self.previous, self.now) else {
            let corner = self.clamped(half / scale) * scale - half;
            return View {
                scale,
                origin: corner.map(round_half_up) - viewport.position,
                viewport,
            };
        };
        let center = self
            .clamped(previous.center)
            .lerp(&self.clamped(now.center), alpha);
        let anchor = previous.anchor.lerp(&now.anchor, alpha);
        let corner = DVec2::from_fn(|axis, _| {
            let pace = (now.center[axis] - previous.center[axis])
                / (now.anchor[axis] - previous.anchor[axis]);
            let is_clamped = self.clamped(now.center)[axis] != now.center[axis];
            // While it keeps pace with its target, the camera rounds as the target does, or the two
            // would jitter by a pixel against each other. Otherwise the world is what must hold still.
            if (pace - 1.0).abs() < 0.1 && !is_clamped {
                // The small bias keeps a distance of exactly half a pixel from rounding both ways.
                round_half_up(anchor[axis] * scale)
                    - round_half_up((anchor[axis] - center[axis]) * scale + half[axis] + 1e-4)
            } else {
                round_half_up(center[axis] * scale - half[axis])
            }
        });
        View {
            scale,
            origin: corner - viewport.position,
            viewport,
        }
    }

    /// The view that stays put on the screen: scaled, but neither moved nor zoomed.
    pub(crate) fn screen_view(&self) -> View {
        let (scale, viewport) = self.scaled();
        View {
            scale,
            origin: -viewport.position,
            viewport,
        }
    }

    /// The same with no scaling.
    pub(crate) fn window_view(&self) -> View {
        View::plain(self.framebuffer, self.framebuffer.x / self.window.x)
    }

    /// Framebuffer pixels to a world pixel, and the part of the framebuffer in use.
    fn layout(&self) -> (f64, Rect) {
        let (scale, viewport) = self.scaled();
        (scale * self.zoom, viewport)
    }

    /// The same at zoom 1.
    fn scaled(&self) -> (f64, Rect) {
        let whole = Rect::from_size(self.framebuffer);
        let fitting = |size: DVec2| self.framebuffer.component_div(&size).min();
        match self.scaling {
            Scaling::None => (self.window_view().scale, whole),
            Scaling::Fit(size) => (fitting(size), whole),
            Scaling::PixelPerfect(resolution) => {
                let factor = fitting(resolution).floor().max(1.0);
                let size = resolution * factor;
                (
                    factor,
                    Rect {
                        position: ((self.framebuffer - size) / 2.0).map(f64::floor),
                        size,
                    },
                )
            }
        }
    }

    fn clamped(&self, center: DVec2) -> DVec2 {
        let Some(world) = self.bounds else {
            return center;
        };
        let (scale, viewport) = self.layout();
        let slack = ((world.size - viewport.size / scale) / 2.0).sup(&DVec2::zeros());
        center
            .inf(&(world.center() + slack))
            .sup(&(world.center() - slack))
    }
}

fn is_a_size(size: DVec2) -> bool {
    size.iter().all(|side| *side >= 1.0 && side.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fitted_area_shows_whole_in_any_window() {
        let mut camera = Camera2D::new(vec2(1000.0, 300.0));
        camera.set_scaling(Scaling::Fit(vec2(400.0, 200.0)));
        camera.look_at(vec2(0.0, 0.0));
        assert_eq!(camera.visible().size.y, 200.0);
        camera.resize(vec2(200.0, 300.0), vec2(400.0, 600.0));
        assert_eq!(camera.visible(), Rect::new(-200.0, -300.0, 400.0, 600.0));
    }

    fn camera() -> Camera2D {
        Camera2D::new(vec2(800.0, 600.0))
    }

    #[test]
    fn stops_at_every_edge_and_centres_a_small_world() {
        let mut camera = camera();
        camera.set_bounds(Some(Rect::new(0.0, 0.0, 2000.0, 200.0)));
        camera.look_at(vec2(1e6, 0.0));
        assert_eq!(camera.visible(), Rect::new(1200.0, -200.0, 800.0, 600.0));
        camera.look_at(vec2(-1e6, 1e6));
        assert_eq!(camera.visible(), Rect::new(0.0, -200.0, 800.0, 600.0));
    }

    #[test]
    fn holds_still_within_the_dead_zone() {
        let mut camera = camera();
        camera.set_dead_zone(vec2(100.0, 100.0));
        camera.follow(Rect::default());
        for x in [10.3, -49.0, 20.7] {
            camera.follow(Rect::new(x, 0.0, 0.0, 0.0));
            assert_eq!(camera.center(), vec2(0.0, 0.0));
        }
        camera.follow(Rect::new(80.0, 0.0, 0.0, 0.0));
        assert_eq!(camera.center(), vec2(30.0, 0.0));
    }

    #[test]
    fn smoothing_closes_half_the_distance_in_its_half_life() {
        let mut camera = camera();
        camera.set_smoothing(0.5);
        camera.look_at(vec2(0.0, 0.0));
        (0..30).for_each(|_| camera.follow(Rect::new(200.0, 0.0, 0.0, 0.0)));
        assert_eq!(camera.center(), vec2(100.0, 0.0));
    }

    #[test]
    fn a_click_in_the_corner_of_a_letterboxed_view_finds_its_tile() {
        let mut camera = Camera2D::new(vec2(1000.0, 700.0));
        camera.set_scaling(Scaling::PixelPerfect(vec2(320.0, 180.0)));
        let map = GameMap::new(vec2(16.0, 16.0));
        assert_eq!(camera.screen_to_cell(vec2(20.0, 80.0), &map), vec2(0, 0));
        assert_eq!(camera.screen_to_cell(vec2(19.0, 79.0), &map), vec2(-1, -1));
        assert_eq!(
            camera.screen_to_cell(vec2(979.0, 619.0), &map),
            vec2(19, 11)
        );
    }

    #[test]
    fn hidpi_and_minimising_leave_the_cursor_mapping_alone() {
        let mut camera = camera();
        camera.set_zoom(2.0);
        camera.resize(vec2(800.0, 600.0), vec2(1600.0, 1200.0));
        camera.resize(vec2(0.0, 0.0), vec2(0.0, 0.0));
        assert_eq!(
            camera.screen_to_world(vec2(800.0, 600.0)),
            vec2(400.0, 300.0)
        );
        assert_eq!(camera.world_to_screen(vec2(10.0, 20.0)), vec2(20.0, 40.0));
    }
}
