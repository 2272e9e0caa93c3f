//! Ticks against frames, and the window's size.

use std::time::Duration;

use tilestone::InputEvent::{Press, Release};
use tilestone::physics::Circle;
use tilestone::{
    App, Button, Color, Config, Content, Context, Frame, GameMap, GameObj, Handle, Headless, Image,
    InputEvent, LightMap, Rect, Result, Sprite, Text, Texture2D, vec2,
};

use crate::support::*;

struct Runner {
    obj: GameObj,
    speed: f64,
    is_followed: bool,
    presses: Vec<bool>,
}

impl App for Runner {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.obj.move_to(self.obj.position + vec2(self.speed, 0.0));
        self.presses.push(context.actions.is_pressed("jump"));
        if self.is_followed {
            context.camera.follow(self.obj.rect());
        }
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.draw_obj(&self.obj);
    }
}

fn runner(width: u32, height: u32, speed: f64, is_followed: bool) -> Headless<Runner> {
    let game = Headless::new(Config::new("test").size(width, height), |context| {
        let texture = context
            .resources
            .insert("marker", Texture2D::new(quadrants(6)));
        Ok(Runner {
            obj: GameObj::new(Rect::new(0.0, 0.0, 7.0, 6.0)).texture(texture),
            speed,
            is_followed,
            presses: Vec::new(),
        })
    });
    game.unwrap()
}

#[test]
fn constant_speed_is_drawn_as_equal_steps_at_144_frames_a_second() {
    let mut game = runner(400, 8, 7.2, false);
    game.advance(1).unwrap();
    let lefts: Vec<i32> = (0..100)
        .map(|_| {
            game.advance_time(Duration::from_secs_f64(1.0 / 144.0))
                .unwrap();
            let picture = game.frame().unwrap();
            (0..400).find(|&x| picture.get(x, 0) == RED).unwrap()
        })
        .collect();
    assert!(
        lefts.windows(2).all(|pair| pair[1] - pair[0] == 3),
        "{lefts:?}"
    );
}

#[test]
fn a_followed_walker_is_steady_on_screen_once_settled() {
    for (zoom, smoothing) in [(1.0, 0.0), (1.94, 0.1), (3.0, 0.05), (2.0, 0.07)] {
        let mut game = runner(200, 40, 1.37, true);
        game.context_mut().camera.set_zoom(zoom);
        game.context_mut().camera.set_smoothing(smoothing);
        game.context_mut().camera.set_dead_zone(vec2(8.0, 8.0));
        game.advance(400).unwrap();
        let settled = game.frame().unwrap();
        assert!(count(&settled, RED) > 0);
        for _ in 0..100 {
            game.advance_time(Duration::from_secs_f64(1.0 / 144.0))
                .unwrap();
            assert!(game.frame().unwrap() == settled, "zoom {zoom}");
        }
    }
}

#[test]
fn exactly_one_tick_sees_a_press_however_many_its_frame_has() {
    let mut game = runner(8, 8, 0.0, false);
    game.send(Press(Button::Space));
    game.send(Release(Button::Space));
    game.advance_time(Duration::from_millis(1)).unwrap();
    assert!(game.app().presses.is_empty());
    game.advance_time(Duration::from_millis(34)).unwrap();
    game.send(Press(Button::Space));
    game.advance_time(Duration::from_millis(34)).unwrap();
    assert_eq!(game.app().presses, [true, false, true, false]);
}

#[test]
fn a_frame_of_two_seconds_is_not_caught_up_and_nothing_falls_through() {
    let mut game = start_in(".@.\n.\n.\n.\n.\n###\n.\n.\n.\n...");
    for frames in 1..=6 {
        game.advance_time(Duration::from_secs(2)).unwrap();
        assert_eq!(session(&game).tick, 10 * frames);
    }
    assert_eq!(world(&mut game).state.player.body.obj.rect().bottom(), 80.0);
}

#[test]
fn a_hidpi_framebuffer_is_filled_and_the_cursor_maps_right() {
    let mut game = runner(800, 600, 0.0, false);
    game.resize(800, 600, 2.0);
    game.app_mut().obj.size = vec2(800.0, 600.0);
    game.play("1 @799,599").unwrap();
    assert_eq!(game.context().actions.cursor(), vec2(799.0, 599.0));
    let picture = game.frame().unwrap();
    assert_eq!(
        [RED, GREEN, BLUE, Color::WHITE].map(|color| count(&picture, color)),
        [800 * 600; 4]
    );
}

#[test]
fn a_window_of_no_size_skips_drawing_and_recovers() {
    let mut game = start_in(ROOM);
    game.advance(30).unwrap();
    let before = game.context().camera.visible();
    game.resize(0, 0, 1.0);
    game.advance(5).unwrap();
    assert!(game.frame().is_err() && game.context().camera.visible() == before);
    game.resize(1280, 720, 1.0);
    let mut untouched = start_in(ROOM);
    untouched.advance(35).unwrap();
    assert!(game.frame().unwrap() == untouched.frame().unwrap());
}

/// The camera and the keys of the steady scene repeat after this many ticks.
const CYCLE: u64 = 20;

struct Busy {
    map: GameMap,
    light: LightMap,
    dot: Handle<Texture2D>,
    ticks_walked: u32,
    jumps: u32,
}

impl Busy {
    fn new(context: &mut Context) -> Result<Self> {
        let map = context.resources.load::<GameMap>("a.map")?;
        let dot = Texture2D::new(Image::new(4, 4, GREEN));
        Ok(Self {
            map: context.resources[map].clone(),
            light: LightMap::new(),
            dot: context.resources.insert("dot", dot),
            ticks_walked: 0,
            jumps: 0,
        })
    }
}

impl App for Busy {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        if context.actions.is_held("right") {
            self.ticks_walked += 1;
        }
        if context.actions.is_pressed("jump") {
            self.jumps += 1;
        }
        let sway = (context.ticks() % CYCLE) as f64;
        context.camera.look_at(vec2(200.0 + sway, 100.0));
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(BLUE);
        frame.draw_map(&self.map);
        for index in 0..500 {
            let position = vec2(index, index * 7 % 200).cast();
            let sprite = Sprite::new(self.dot, position);
            frame.draw_sprite(sprite.layer(index % 3).y_sort(position.y));
        }
        frame.fill_circle(Circle::new(vec2(50.0, 50.0), 20.0), RED);
        let lamp = Circle::new(vec2(90.0, 90.0), 50.0);
        frame.draw_light(&mut self.light, &self.map, &[(lamp, RED)]);
        frame.with_screen(1.0, |frame| {
            frame.draw_text(Text::new("Steady", vec2(4.0, 4.0)));
        });
    }
}

/// Events, because a script would allocate as it is parsed.
fn events_at(tick: u64) -> &'static [InputEvent] {
    match tick % CYCLE {
        2 => &[Press(Button::Space)],
        5 => &[Press(Button::W), Press(Button::Left)],
        8 => &[Release(Button::Space)],
        11 => &[Release(Button::W), Release(Button::Left)],
        14 => &[Press(Button::S), Release(Button::S)],
        _ => &[],
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let content = Content::built_in().file("a.map", ROOM);
    let config = Config::new("test").size(400, 300).content(content);
    let mut game = Headless::new(config, Busy::new).unwrap();
    game.send(Press(Button::D));
    let mut allocations_in = |frames: u64| {
        let heap = allocation_counter::measure(|| {
            for _ in 0..frames {
                for &event in events_at(game.context().ticks()) {
                    game.send(event);
                }
                game.advance(1).unwrap();
                game.draw(|frame| frame.finish()).unwrap();
            }
        });
        heap.count_total
    };
    assert!(allocations_in(CYCLE + 1) > 0);
    assert_eq!(allocations_in(2 * CYCLE), 0);
    assert_eq!(game.app().ticks_walked, 61);
    assert_eq!(game.app().jumps, 3);
}
