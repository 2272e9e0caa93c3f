//! The far landscape: three strips that scroll at different speeds.

use tilestone::{Color, DVec2, Frame, Handle, Rect, Sprite, Texture2D, vec2};

use crate::game::view::Art;

/// How much of each biome's horizon shows: forest, desert and snow.
pub(super) type BiomeShares = [f64; 3];

pub(super) const ALL_FOREST: BiomeShares = [1.0, 0.0, 0.0];
/// Where the ground meets the sky, as a share of the screen's height.
const HORIZON: f64 = 0.6;
/// From this opacity on, a strip hides what is behind it.
const OPAQUE: f64 = 0.99;

pub(super) struct Landscape {
    mountains: Strip,
    hills: Strip,
    nearest: Strip,
}

impl Landscape {
    pub fn new(viewpoint: DVec2, screen_height: f64) -> Self {
        let strip = |parallax: f64, below_horizon: f64| Strip {
            scroll: viewpoint.x * parallax,
            foot: (screen_height * HORIZON + below_horizon - viewpoint.y * parallax).round(),
        };
        Self {
            mountains: strip(0.04, -22.0),
            hills: strip(0.1, 2.0),
            nearest: strip(0.22, 20.0),
        }
    }

    pub fn foot_of_mountains(&self) -> f64 {
        self.mountains.foot
    }

    /// Each strip goes down to where a nearer one hides it, and none goes below `floor`.
    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, biomes: BiomeShares, floor: f64) {
        // The hills show only in the forest.
        let [forest, ..] = biomes;
        let hills_bottom = self.nearest.foot.min(floor);
        let mountains_bottom = if forest > OPAQUE {
            hills_bottom.min(self.hills.foot)
        } else {
            hills_bottom
        };
        self.mountains
            .draw(frame, art.mountains, mountains_bottom, 1.0);
        if forest > 0.0 {
            self.hills.draw(frame, art.hills, hills_bottom, forest);
        }

        // Each biome goes over those before it, by its share of them all so far.
        let mut so_far = 0.0;
        for (texture, share) in art.horizons.into_iter().zip(biomes) {
            if share > 0.0 {
                so_far += share;
                self.nearest.draw(frame, texture, floor, share / so_far);
            }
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
    fn draw(&self, frame: &mut Frame<'_>, texture: Handle<Texture2D>, bottom: f64, opacity: f64) {
        let size = frame.resources()[texture].size();
        let tint = Color::WHITE.faded(opacity);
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
