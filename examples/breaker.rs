//! A brick-breaker. A/D, the arrows or the mouse move the paddle; Space or a click serves.

use tilestone::physics::{Circle, Response, is_colliding_aabb, place_aabb};
use tilestone::{
    App, Burst, Button, Color, Config, Context, DVec2, Frame, GameObj, Particles, Rect, Result,
    Scaling, TICK, Text, run, vec2,
};

const WIDTH: f64 = 840.0;
const HEIGHT: f64 = 600.0;
const COURT: Rect = Rect::new(0.0, 0.0, WIDTH, HEIGHT);
const HUD_Y: f64 = -32.0;
const COURT_AND_HUD: Rect = Rect::new(-24.0, -64.0, WIDTH + 48.0, HEIGHT + 64.0);
const WALLS: [Rect; 3] = [
    Rect::new(-4.0, 0.0, 4.0, HEIGHT),
    Rect::new(WIDTH, 0.0, 4.0, HEIGHT),
    Rect::new(-4.0, -4.0, WIDTH + 8.0, 4.0),
];
const FIRST_BRICK: Rect = Rect::new(30.0, 70.0, 78.0, 30.0);
const COLUMNS: u8 = 10;
const ROW_COLORS: [Color; 5] = [
    Color::rgb(255, 90, 120),
    Color::rgb(255, 150, 70),
    Color::rgb(250, 215, 80),
    Color::rgb(90, 220, 140),
    Color::rgb(150, 130, 255),
];
const NIGHT: Color = Color::rgb(10, 10, 24);
const DUSK: Color = Color::rgb(36, 32, 76);
const ICE: Color = Color::rgb(130, 215, 255);
const PADDLE_START: Rect = Rect::new(WIDTH / 2.0 - 60.0, HEIGHT - 50.0, 120.0, 16.0);
const PADDLE_SPEED: f64 = 720.0;
const BALL_RADIUS: f64 = 8.0;
const SERVE_SPEED: f64 = 380.0;
const SPEED_PER_BRICK: f64 = 7.0;
// Radians from straight up. At zero the ball could bounce on one spot for ever.
const NARROWEST_ANGLE: f64 = 0.25;
const WIDEST_ANGLE: f64 = 1.05;
const POINTS_PER_BRICK: u32 = 10;
const LIVES: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Serving,
    Playing,
    Won,
    Lost,
}

struct Breaker {
    phase: Phase,
    paddle: GameObj,
    ball: GameObj,
    velocity: DVec2,
    bricks: Vec<GameObj>,
    debris: Particles,
    score: u32,
    lives: u8,
}

impl Breaker {
    fn new(context: &mut Context) -> Result<Self> {
        context.camera.set_scaling(Scaling::Fit(COURT_AND_HUD.size));
        context.camera.look_at(COURT_AND_HUD.center());
        context.resources[context.bindings].set("serve", [Button::Space, Button::MouseLeft]);
        context.resources[context.bindings].set("point", [Button::MouseMove]);
        let mut bricks = Vec::new();
        for (row, color) in (0..).zip(ROW_COLORS) {
            for column in 0..COLUMNS {
                let offset = FIRST_BRICK
                    .size
                    .component_mul(&vec2(column.into(), row.into()));
                bricks.push(GameObj::new(FIRST_BRICK.shifted(offset)).color(color));
            }
        }
        Ok(Self {
            phase: Phase::Serving,
            paddle: GameObj::new(PADDLE_START).color(ICE),
            ball: GameObj::new(ball_resting_on(PADDLE_START)),
            velocity: DVec2::zeros(),
            bricks,
            debris: Particles::new(),
            score: 0,
            lives: LIVES,
        })
    }

    fn move_paddle(&mut self, context: &Context) {
        let Rect { mut position, size } = self.paddle.rect();
        position.x += context.actions.axis("left", "right") * PADDLE_SPEED * TICK;
        if context.actions.is_pressed("point") {
            position.x = context.actions.cursor().x - size.x / 2.0;
        }
        self.paddle
            .move_to(vec2(position.x.clamp(0.0, WIDTH - size.x), position.y));
    }

    fn launch(&mut self, angle: f64) {
        let speed = SERVE_SPEED + SPEED_PER_BRICK * f64::from(self.score / POINTS_PER_BRICK);
        self.velocity = vec2(angle.sin(), -angle.cos()) * speed;
        self.phase = Phase::Playing;
    }

    fn move_ball(&mut self) {
        let paddle = self.paddle.rect();
        let obstacles: Vec<Rect> = self
            .bricks
            .iter()
            .map(GameObj::rect)
            .chain(WALLS)
            .chain([paddle])
            .collect();
        let placed = place_aabb(
            self.ball.rect(),
            self.velocity * TICK,
            &obstacles,
            Response::Bounce(1.0),
        );
        self.ball.move_to(placed.position);
        self.velocity = placed.deflect(self.velocity);

        let was_hit = |rect| {
            placed
                .steps()
                .iter()
                .filter_map(|step| step.wall)
                .any(|wall| obstacles[wall] == rect)
        };
        for brick in self.bricks.extract_if(.., |brick| was_hit(brick.rect())) {
            self.debris.emit(
                brick.rect(),
                Burst::new(60, brick.color)
                    .size(11.0)
                    .speed(200.0)
                    .life(0.9),
            );
            self.score += POINTS_PER_BRICK;
        }
        // A paddle that slides into the ball does not block it, but should still save it.
        if was_hit(paddle) || is_colliding_aabb(self.ball.rect(), paddle) {
            let off_center =
                (self.ball.rect().center().x - paddle.center().x) / (paddle.size.x / 2.0);
            self.launch(
                (off_center.abs() * WIDEST_ANGLE)
                    .clamp(NARROWEST_ANGLE, WIDEST_ANGLE)
                    .copysign(off_center),
            );
        }
        if self.bricks.is_empty() {
            self.phase = Phase::Won;
        } else if self.ball.rect().top() > HEIGHT {
            self.lives -= 1;
            self.phase = if self.lives == 0 {
                Phase::Lost
            } else {
                Phase::Serving
            };
            self.ball = GameObj::new(ball_resting_on(paddle));
        }
    }

    fn draw_hud(&self, frame: &mut Frame) {
        let score = format!("Score {}", self.score);
        frame.draw_text(
            Text::new(&score, vec2(0.0, HUD_Y))
                .size(28.0)
                .anchor(vec2(0.0, 0.5)),
        );
        for life in 0..LIVES {
            let center = vec2(WIDTH - BALL_RADIUS * (1.0 + 3.0 * f64::from(life)), HUD_Y);
            frame.fill_circle(
                Circle::new(center, BALL_RADIUS),
                if life < self.lives {
                    Color::WHITE
                } else {
                    DUSK
                },
            );
        }
        let (title, hint) = match self.phase {
            Phase::Playing => return,
            Phase::Serving => ("", "Space or click to serve"),
            Phase::Won => ("You win!", "Space or click to play again"),
            Phase::Lost => ("Game over", "Space or click to play again"),
        };
        let centered = |text| Text::new(text, COURT.center()).anchor(vec2(0.5, 0.5));
        frame.draw_text(centered(title).size(64.0));
        frame.draw_text(
            centered(hint)
                .size(24.0)
                .color(ICE)
                .shifted(vec2(0.0, 64.0)),
        );
    }
}

impl App for Breaker {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.move_paddle(context);
        self.debris.update();
        let serves = context.actions.is_pressed("serve");
        match self.phase {
            Phase::Serving if serves => self.launch(NARROWEST_ANGLE),
            Phase::Serving => self
                .ball
                .move_to(ball_resting_on(self.paddle.rect()).position),
            Phase::Playing => self.move_ball(),
            Phase::Won | Phase::Lost if serves => *self = Self::new(context)?,
            Phase::Won | Phase::Lost => {}
        }
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(NIGHT);
        frame.fill_gradient(COURT, DUSK, NIGHT);
        for wall in WALLS {
            frame.fill_rect(wall, DUSK.mixed(ICE, 0.3));
        }
        for block in self.bricks.iter().chain([&self.paddle]) {
            let face = block.rect_at(frame.alpha()).grown(-2.0);
            frame.fill_gradient(face, block.color, block.color.mixed(NIGHT, 0.3));
            frame.stroke_rect(face, 2.0, Color::WHITE.faded(0.2));
        }
        frame.draw_particles(&self.debris);
        if matches!(self.phase, Phase::Serving | Phase::Playing) {
            frame.fill_circle(
                Circle::new(self.ball.rect_at(frame.alpha()).center(), BALL_RADIUS),
                Color::WHITE,
            );
        }
        self.draw_hud(frame);
    }
}

fn ball_resting_on(paddle: Rect) -> Rect {
    Rect::from_center(
        vec2(paddle.center().x, paddle.top() - BALL_RADIUS),
        DVec2::repeat(2.0 * BALL_RADIUS),
    )
}

fn main() -> Result<()> {
    run(Config::new("Breaker"), Breaker::new)
}

#[cfg(test)]
mod tests {
    use super::{Breaker, LIVES, POINTS_PER_BRICK, Phase};
    use tilestone::{Config, Headless, InputEvent, Result, TICKS_PER_SECOND};

    #[test]
    fn a_serve_breaks_a_brick() -> Result<()> {
        let mut game = Headless::new(Config::new("test"), Breaker::new)?;
        game.play("1 Space; 70")?;
        assert_eq!(
            (game.app().bricks.len(), game.app().score),
            (49, POINTS_PER_BRICK)
        );
        Ok(())
    }

    #[test]
    fn missed_balls_end_the_game_and_a_click_starts_another() -> Result<()> {
        let mut game = Headless::new(Config::new("test"), Breaker::new)?;
        for _ in 0..LIVES {
            game.play("1 Space; 300 A")?;
        }
        assert_eq!(game.app().phase, Phase::Lost);
        game.play("1 MouseLeft")?;
        assert_eq!(
            (game.app().phase, game.app().lives, game.app().score),
            (Phase::Serving, LIVES, 0)
        );
        Ok(())
    }

    #[test]
    fn a_bot_that_follows_the_ball_clears_the_wall() -> Result<()> {
        let mut game = Headless::new(Config::new("test"), Breaker::new)?;
        game.play("1 Space")?;
        for _ in 0..300 * TICKS_PER_SECOND {
            let ball = game
                .context()
                .camera
                .world_to_screen(game.app().ball.rect().center());
            game.send(InputEvent::Cursor(ball));
            game.advance(1)?;
        }
        assert_eq!((game.app().phase, game.app().bricks.len()), (Phase::Won, 0));
        Ok(())
    }
}
