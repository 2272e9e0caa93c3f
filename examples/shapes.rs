//! Hard and smooth edges, a nine-slice that eases to and fro, and a flag made of triangles.

use tilestone::physics::Circle;
use tilestone::{
    App, Color, Config, Context, DVec2, Easing, Filter, Frame, Handle, NineSlice, Rect, Result,
    Texture2D, Vertex, run, vec2,
};

const FLAG: Rect = Rect::new(760.0, 400.0, 400.0, 220.0);
const FLAG_STRIPS: u32 = 40;
const NIGHT: Color = Color::rgb(36, 38, 60);
const MINT: Color = Color::rgb(88, 214, 176);
const GOLD: Color = Color::rgb(255, 208, 92);

struct Shapes {
    frame: Handle<Texture2D>,
    cloth: Handle<Texture2D>,
}

impl Shapes {
    fn new(context: &mut Context) -> Result<Self> {
        Ok(Self {
            frame: context.resources.load("assets/textures/ui/panel.png")?,
            cloth: context.resources.load("assets/textures/brick.png")?,
        })
    }

    fn draw_flag(&self, frame: &mut Frame) {
        let picture_size = frame.resources()[self.cloth].size();
        let time = frame.time();
        // `share` goes from (0, 0) at the flag's top left to (1, 1).
        let corner = |share: DVec2| {
            let wave = (share.x * 9.0 - time * 4.0).sin();
            let position =
                FLAG.position + FLAG.size.component_mul(&share) + vec2(0.0, wave * share.x * 30.0);
            let shade = Color::WHITE.mixed(NIGHT, 0.25 + 0.25 * wave);
            Vertex::new(position)
                .source(picture_size.component_mul(&share))
                .color(shade)
        };
        let mut vertices = Vec::new();
        for strip in 0..FLAG_STRIPS {
            let [left, right] =
                [strip, strip + 1].map(|edge| f64::from(edge) / f64::from(FLAG_STRIPS));
            vertices.extend([vec2(left, 0.0), vec2(right, 0.0), vec2(left, 1.0)].map(corner));
            vertices.extend([vec2(right, 0.0), vec2(right, 1.0), vec2(left, 1.0)].map(corner));
        }
        frame.draw_triangles(Some(self.cloth), Filter::Nearest, &vertices);
    }
}

fn draw_samples(frame: &mut Frame, corner: DVec2) {
    frame.fill_circle(Circle::new(corner + vec2(70.0, 90.0), 70.0), MINT);
    frame.stroke_circle(Circle::new(corner + vec2(70.0, 90.0), 86.0), 2.0, GOLD);
    let triangle = [vec2(190.0, 170.0), vec2(250.0, 0.0), vec2(330.0, 150.0)];
    frame.fill_polygon(&triangle.map(|point| corner + point), GOLD);
    let card = Rect::new(360.0, 10.0, 130.0, 160.0).shifted(corner);
    frame.stroke_rounded_rect(card, 30.0, 6.0, MINT);
    frame.stroke_line(
        corner + vec2(0.0, 230.0),
        corner + vec2(490.0, 205.0),
        1.5,
        Color::WHITE,
    );
}

impl App for Shapes {
    fn update(&mut self, _: &mut Context) -> Result<()> {
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(NIGHT);
        draw_samples(frame, vec2(90.0, 70.0));
        frame.with_smooth_edges(|frame| draw_samples(frame, vec2(720.0, 70.0)));

        let to_and_fro = 1.0 - (frame.time() % 2.0 - 1.0).abs();
        let width = 160.0 + 330.0 * Easing::Back.ease_in_out(to_and_fro);
        let slice = NineSlice::new(self.frame, 4.0).scale(6.0);
        frame.draw_nine_slice(slice, Rect::new(90.0, 400.0, width, 220.0));
        self.draw_flag(frame);
    }
}

fn main() -> Result<()> {
    run(Config::new("shapes"), Shapes::new)
}
