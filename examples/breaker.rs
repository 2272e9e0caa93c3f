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
const COLUMNS: usize = 10;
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
const BALL_SIZE: DVec2 = vec2(2.0 * BALL_RADIUS, 2.0 * BALL_RADIUS);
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

        let bindings = &mut context.resources[context.bindings];
        bindings.set("serve", [Button::Space, Button::MouseLeft]);
        bindings.set("point", [Button::MouseMove]);

        Ok(Self {
            phase: Phase::Serving,
            paddle: GameObj::new(PADDLE_START).color(ICE),
            ball: GameObj::new(ball_resting_on(PADDLE_START)),
            velocity: DVec2::zeros(),
            bricks: wall_of_bricks(),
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
        position.x = position.x.clamp(0.0, WIDTH - size.x);
        self.paddle.move_to(position);
    }

    fn launch(&mut self, angle: f64) {
        let bricks_broken = f64::from(self.score / POINTS_PER_BRICK);
        let speed = SERVE_SPEED + SPEED_PER_BRICK * bricks_broken;
        self.velocity = vec2(angle.sin(), -angle.cos()) * speed;
        self.phase = Phase::Playing;
    }

    fn carry_ball(&mut self) {
        let resting = ball_resting_on(self.paddle.rect());
        self.ball.move_to(resting.position);
    }

    fn play(&mut self) {
        let hit_rects = self.move_ball();
        self.break_bricks(&hit_rects);

        // A paddle that slides into the ball does not block it, but should still save it.
        let paddle = self.paddle.rect();
        if hit_rects.contains(&paddle) || is_colliding_aabb(self.ball.rect(), paddle) {
            self.launch(rebound_angle(self.ball.rect(), paddle));
        }

        if self.bricks.is_empty() {
            self.phase = Phase::Won;
        } else if self.ball.rect().top() > HEIGHT {
            self.lose_life();
        }
    }

    /// Moves the ball for one tick, and gives the boxes that it bounced off.
    fn move_ball(&mut self) -> Vec<Rect> {
        let mut obstacles: Vec<Rect> = self.bricks.iter().map(GameObj::rect).collect();
        obstacles.extend(WALLS);
        obstacles.push(self.paddle.rect());

        let shift = self.velocity * TICK;
        let placement = place_aabb(self.ball.rect(), shift, &obstacles, Response::Bounce(1.0));
        self.ball.move_to(placement.position);
        self.velocity = placement.deflect(self.velocity);

        let hit_indices = placement.steps().iter().filter_map(|step| step.wall);
        hit_indices.map(|index| obstacles[index]).collect()
    }

    fn break_bricks(&mut self, hit_rects: &[Rect]) {
        let was_hit = |brick: &mut GameObj| hit_rects.contains(&brick.rect());
        for brick in self.bricks.extract_if(.., was_hit) {
            let shards = Burst::new(60, brick.color)
                .size(11.0)
                .speed(200.0)
                .life(0.9);
            self.debris.emit(brick.rect(), shards);
            self.score += POINTS_PER_BRICK;
        }
    }

    fn lose_life(&mut self) {
        self.lives -= 1;
        self.phase = match self.lives {
            0 => Phase::Lost,
            _ => Phase::Serving,
        };
        self.ball = GameObj::new(ball_resting_on(self.paddle.rect()));
    }

    fn draw_score_and_lives(&self, frame: &mut Frame) {
        let score = format!("Score {}", self.score);
        let label = Text::new(&score, vec2(0.0, HUD_Y)).anchor(vec2(0.0, 0.5));
        frame.draw_text(label.size(28.0));

        for life in 0..LIVES {
            let center = vec2(WIDTH - BALL_RADIUS * (1.0 + 3.0 * f64::from(life)), HUD_Y);
            let is_spent = life >= self.lives;
            let color = if is_spent { DUSK } else { Color::WHITE };
            frame.fill_circle(Circle::new(center, BALL_RADIUS), color);
        }
    }

    fn draw_message(&self, frame: &mut Frame) {
        let (title, hint) = match self.phase {
            Phase::Playing => return,
            Phase::Serving => ("", "Space or click to serve"),
            Phase::Won => ("You win!", "Space or click to play again"),
            Phase::Lost => ("Game over", "Space or click to play again"),
        };
        let centered = |text| Text::new(text, COURT.center()).anchor(vec2(0.5, 0.5));
        let title = centered(title).size(64.0);
        let hint = centered(hint).size(24.0).color(ICE);
        frame.draw_text(title);
        frame.draw_text(hint.shifted(vec2(0.0, 64.0)));
    }
}

impl App for Breaker {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.move_paddle(context);
        self.debris.update();
        let serves = context.actions.is_pressed("serve");
        match self.phase {
            Phase::Serving if serves => self.launch(NARROWEST_ANGLE),
            Phase::Serving => self.carry_ball(),
            Phase::Playing => self.play(),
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
            let center = self.ball.rect_at(frame.alpha()).center();
            frame.fill_circle(Circle::new(center, BALL_RADIUS), Color::WHITE);
        }
        self.draw_score_and_lives(frame);
        self.draw_message(frame);
    }
}

fn wall_of_bricks() -> Vec<GameObj> {
    let size = FIRST_BRICK.size;
    let mut bricks = Vec::new();
    for (row, color) in ROW_COLORS.into_iter().enumerate() {
        for column in 0..COLUMNS {
            let offset = vec2(size.x * column as f64, size.y * row as f64);
            bricks.push(GameObj::new(FIRST_BRICK.shifted(offset)).color(color));
        }
    }
    bricks
}

fn ball_resting_on(paddle: Rect) -> Rect {
    let center = vec2(paddle.center().x, paddle.top() - BALL_RADIUS);
    Rect::from_center(center, BALL_SIZE)
}

/// The nearer to an end of the paddle the ball lands, the more it flies off to that side.
fn rebound_angle(ball: Rect, paddle: Rect) -> f64 {
    let half_width = paddle.size.x / 2.0;
    let off_center = (ball.center().x - paddle.center().x) / half_width;
    let angle = (off_center.abs() * WIDEST_ANGLE).clamp(NARROWEST_ANGLE, WIDEST_ANGLE);
    angle.copysign(off_center)
}

fn main() -> Result<()> {
    run(Config::new("Breaker"), Breaker::new)
}

#[cfg(test)]
mod tests {
    use tilestone::{Config, Headless, InputEvent, Result, TICKS_PER_SECOND};

    use super::{Breaker, LIVES, POINTS_PER_BRICK, Phase};

    #[test]
    fn a_serve_breaks_a_brick() -> Result<()> {
        let mut game = Headless::new(Config::new("test"), Breaker::new)?;
        game.play("1 Space; 70")?;
        assert_eq!(game.app().bricks.len(), 49);
        assert_eq!(game.app().score, POINTS_PER_BRICK);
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
        assert_eq!(game.app().phase, Phase::Serving);
        assert_eq!(game.app().lives, LIVES);
        assert_eq!(game.app().score, 0);
        Ok(())
    }

    #[test]
    fn a_bot_that_follows_the_ball_clears_the_wall() -> Result<()> {
        let mut game = Headless::new(Config::new("test"), Breaker::new)?;
        game.play("1 Space")?;
        for _ in 0..300 * TICKS_PER_SECOND {
            let ball = game.app().ball.rect().center();
            let cursor = game.context().camera.world_to_screen(ball);
            game.send(InputEvent::Cursor(cursor));
            game.advance(1)?;
        }
        assert_eq!(game.app().phase, Phase::Won);
        assert_eq!(game.app().bricks.len(), 0);
        Ok(())
    }
}
