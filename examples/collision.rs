//! A ball is swept toward the cursor. It stops at the first shape on its way, however thin.

use tilestone::physics::{Circle, Hit, Polygon, RotatedRect, Shape};
use tilestone::{App, Color, Config, Context, DVec2, Frame, Rect, Result, Text, run, vec2};

const BALL: Circle = Circle::new(vec2(200.0, 400.0), 36.0);
const NORMAL_LENGTH: f64 = 110.0;
const NIGHT: Color = Color::rgb(24, 24, 40);
const GREY: Color = Color::rgb(110, 120, 160);
const GOLD: Color = Color::rgb(255, 205, 90);

struct Sweep {
    shapes: Vec<Shape>,
    cursor: DVec2,
}

impl Sweep {
    fn new(_: &mut Context) -> Result<Self> {
        let wall = Rect::new(460.0, 520.0, 2.0, 160.0);
        let disc = Circle::new(vec2(520.0, 160.0), 80.0);
        let plank = RotatedRect::new(vec2(800.0, 330.0), vec2(90.0, 260.0), 0.5);
        let corners = [vec2(900.0, 640.0), vec2(1040.0, 460.0), vec2(1160.0, 660.0)];
        let triangle = Polygon::new(corners)?;
        Ok(Self {
            shapes: vec![wall.into(), disc.into(), plank.into(), triangle.into()],
            cursor: BALL.center,
        })
    }

    /// What the ball meets first as it moves by `shift`.
    fn first_hit(&self, shift: DVec2) -> Option<Hit> {
        let ball = Shape::from(BALL);
        self.shapes
            .iter()
            .filter_map(|shape| ball.sweep(shift, shape))
            .min_by(|a, b| a.time.total_cmp(&b.time))
    }
}

impl App for Sweep {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.cursor = context.actions.cursor();
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(NIGHT);
        frame.draw_text(Text::new("Move the mouse", vec2(20.0, 16.0)).size(22.0));
        for shape in &self.shapes {
            fill_shape(frame, shape);
        }
        frame.stroke_line(BALL.center, self.cursor, 2.0, GOLD.faded(0.4));
        frame.stroke_circle(BALL, 2.0, GOLD);

        let shift = self.cursor - BALL.center;
        let Some(hit) = self.first_hit(shift) else {
            frame.fill_circle(Circle::new(self.cursor, BALL.radius), GOLD);
            return;
        };
        // A hit's time is the part of the shift that was free, from 0 to 1.
        let stop = BALL.center + shift * hit.time;
        frame.fill_circle(Circle::new(stop, BALL.radius), GOLD);

        // Its normal points away from the shape that was hit.
        let touch = stop - hit.normal * BALL.radius;
        let tip = touch + hit.normal * NORMAL_LENGTH;
        frame.stroke_line(touch, tip, 4.0, Color::WHITE);
    }
}

fn fill_shape(frame: &mut Frame, shape: &Shape) {
    match shape {
        Shape::Rect(rect) => frame.fill_rect(*rect, GREY),
        Shape::Circle(circle) => frame.fill_circle(*circle, GREY),
        Shape::RotatedRect(rect) => frame.fill_polygon(&rect.corners(), GREY),
        Shape::Polygon(polygon) => frame.fill_polygon(polygon.points(), GREY),
        _ => {}
    }
}

fn main() -> Result<()> {
    run(Config::new("collision"), Sweep::new)
}
