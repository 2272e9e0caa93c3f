//! A ball is swept toward the cursor. It stops at the first shape on its way, however thin.

use tilestone::physics::{Circle, Polygon, RotatedRect, Shape};
use tilestone::{App, Color, Config, Context, DVec2, Frame, Rect, Result, Text, run, vec2};

const BALL: Circle = Circle::new(vec2(200.0, 400.0), 36.0);
const GREY: Color = Color::rgb(110, 120, 160);
const GOLD: Color = Color::rgb(255, 205, 90);

struct Sweep {
    shapes: Vec<Shape>,
    cursor: DVec2,
}

impl App for Sweep {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.cursor = context.actions.cursor();
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(Color::rgb(24, 24, 40));
        frame.draw_text(Text::new("Move the mouse", vec2(20.0, 16.0)).size(22.0));
        for shape in &self.shapes {
            match shape {
                Shape::Rect(rect) => frame.fill_rect(*rect, GREY),
                Shape::Circle(circle) => frame.fill_circle(*circle, GREY),
                Shape::RotatedRect(rect) => frame.fill_polygon(&rect.corners(), GREY),
                Shape::Polygon(polygon) => frame.fill_polygon(polygon.points(), GREY),
                _ => {}
            }
        }

        let shift = self.cursor - BALL.center;
        let hits = self
            .shapes
            .iter()
            .filter_map(|shape| Shape::from(BALL).sweep(shift, shape));
        let first = hits.min_by(|a, b| a.time.total_cmp(&b.time));
        let stop = BALL.center + shift * first.map_or(1.0, |hit| hit.time);

        frame.stroke_line(BALL.center, self.cursor, 2.0, GOLD.faded(0.4));
        frame.stroke_circle(BALL, 2.0, GOLD);
        frame.fill_circle(Circle::new(stop, BALL.radius), GOLD);
        if let Some(hit) = first {
            let touch = stop - hit.normal * BALL.radius;
            frame.stroke_line(touch, touch + hit.normal * 110.0, 4.0, Color::WHITE);
        }
    }
}

fn main() -> Result<()> {
    let shapes = vec![
        Rect::new(460.0, 520.0, 2.0, 160.0).into(),
        Circle::new(vec2(520.0, 160.0), 80.0).into(),
        RotatedRect::new(vec2(800.0, 330.0), vec2(90.0, 260.0), 0.5).into(),
        Polygon::new([vec2(900.0, 640.0), vec2(1040.0, 460.0), vec2(1160.0, 660.0)])?.into(),
    ];
    run(Config::new("collision"), |_| {
        Ok(Sweep {
            shapes,
            cursor: BALL.center,
        })
    })
}
