//! The far landscape: four strips that scroll at different speeds.

use tilestone::{Color, DVec2, Frame, Handle, Rect, Sprite, Texture2D, vec2};

use crate::game::view::Art;
use crate::game::view::depths::fill_with;
use crate::game::view::scenery::{Mix, layered};

/// Where the ground meets the sky, as a share of the screen's height.
const HORIZON: f64 = 0.6;
/// From this opacity on, a strip hides what is behind it.
const OPAQUE: f64 = 0.99;
/// The near strip hides all behind this many of its lowest rows.
const NEAR_OPAQUE_ROWS: f64 = 40.0;

pub(super) struct Landscape {
    mountains: Strip,
    hills: Strip,
    far: Strip,
    near: Strip,
}

impl Landscape {
    pub fn new(viewpoint: DVec2, screen_height: f64) -> Self {
        let strip = |parallax: f64, below_horizon: f64| Strip {
            scroll: viewpoint.x * parallax,
            foot: (screen_height * HORIZON + below_horizon - viewpoint.y * parallax).round(),
        };
        Self {
            mountains: strip(0.04, -34.0),
            hills: strip(0.1, -10.0),
            far: strip(0.22, 8.0),
            // It keeps its height against the far one, whose foot it must hide.
            near: Strip {
                scroll: viewpoint.x * 0.38,
                ..strip(0.22, 8.0 + NEAR_OPAQUE_ROWS)
            },
        }
    }

    pub fn foot_of_mountains(&self) -> f64 {
        self.mountains.foot
    }

    /// Each strip goes down to where a nearer one hides it, and none goes below `floor`.
    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, regions: &Mix, floor: f64, light: Color) {
        let with_hills = regions.iter().filter(|(region, _)| region.hills.is_some());
        let hilliness: f64 = with_hills.map(|(_, share)| share).sum();
        let hills_bottom = self.far.foot.min(floor);
        let mountains_bottom = if hilliness > OPAQUE {
            hills_bottom.min(self.hills.foot)
        } else {
            hills_bottom
        };
        self.mountains
            .draw(frame, art.mountains, mountains_bottom, light);
        for (hills, opacity) in layered(regions, |region| region.hills) {
            self.hills
                .draw(frame, hills, hills_bottom, light.faded(opacity * hilliness));
        }

        let horizons = layered(regions, |region| region.horizon);
        for &([far, ..], opacity) in &horizons {
            self.far
                .draw(frame, far, hills_bottom, light.faded(opacity));
        }
        let foot = self.near.foot;
        let ground = Rect::new(0.0, foot, frame.visible().size.x, floor - foot);
        for ([_, near, under], opacity) in horizons {
            let tint = light.faded(opacity);
            self.near.draw(frame, near, foot.min(floor), tint);
            fill_with(frame, under, vec2(-self.near.scroll, foot), ground, tint);
        }
    }
}

struct Strip {
    scroll: f64,
    /// The y that the picture stands on.
    foot: f64,
}

impl Strip {
    /// Repeats a picture across the screen, and stretches its last row down to `bottom`.
    fn draw(&self, frame: &mut Frame<'_>, texture: Handle<Texture2D>, bottom: f64, tint: Color) {
        let size = frame.resources()[texture].size();
        let below_foot = bottom - self.foot;
        let shown = Rect::new(0.0, 0.0, size.x, size.y.min(below_foot + size.y));
        let last_row = Rect::new(0.0, size.y - 0.75, size.x, 0.5);
        let mut x = -self.scroll.rem_euclid(size.x);
        while x < frame.visible().right() {
            let picture = Sprite::new(texture, vec2(x, self.foot - size.y)).source(shown);
            frame.draw_sprite(picture.tint(tint).snap(true));
            let ground = Sprite::new(texture, vec2(x, self.foot))
                .source(last_row)
                .size(vec2(size.x, below_foot));
            frame.draw_sprite(ground.tint(tint).snap(true));
            x += size.x;
        }
    }
}
