//! Split screens, and transitions.

use std::time::Duration;

use tilestone::physics::Circle;
use tilestone::ui::Panel;
use tilestone::{
    Block, Camera2D, CellRange, Color, Cover, Direction, Frame, GameMap, Layer, LightMap, Rect,
    Transition, vec2,
};

use crate::sketch::sketch;
use crate::support::*;

/// Red to the left of the origin, and green to its right.
fn two_lands() -> GameMap {
    let mut map = GameMap::new(vec2(16.0, 16.0));
    let [red, green] = [RED, GREEN].map(|color| {
        map.add_block(Block::new(color.to_string()).tint(color))
            .unwrap()
    });
    map.add_layer(Layer::new("land"));
    map.layer_mut(0)
        .fill(CellRange::new(-900, -50, 1800, 100), |cell| {
            if cell.x < 0 { red } else { green }
        });
    map
}

#[test]
fn each_player_gets_a_lit_half_with_a_hud_at_any_pixel_ratio() {
    let mut game = sketch((two_lands(), LightMap::new()), |_, _| {});
    game.app_mut().render = |(map, light), frame| {
        frame.with_each_camera(|frame, _| {
            frame.clear(BLUE);
            frame.draw_map(map);
            let lamp = Circle::new(frame.visible().center(), 1e5);
            frame.draw_light(light, map, &[(lamp, Color::WHITE)]);
            frame.with_screen(1.0, |frame| {
                frame.fill_rect(Rect::new(0.0, 0.0, 10.0, 10.0), Color::WHITE);
            });
        });
    };
    let context = game.context_mut();
    context.split_screen(2);
    context.cameras[0].look_at(vec2(-9000.0, 0.0));
    context.cameras[1].look_at(vec2(9000.0, 0.0));
    for ratio in [1, 2] {
        game.resize(200, 100, ratio.into());
        game.play("1 @150,50").unwrap();
        assert_eq!(game.context().actions.cursor(), vec2(9000.0, 0.0));
        let picture = game.frame().unwrap();
        for (x, y, color) in [
            (9, 9, Color::WHITE),
            (11, 9, RED),
            (99, 99, RED),
            (100, 99, GREEN),
            (109, 9, Color::WHITE),
            (111, 9, GREEN),
        ] {
            assert_near(picture.get(x * ratio, y * ratio), color, 6);
        }
    }
}

#[test]
fn a_camera_of_the_games_own_fills_a_hidpi_window() {
    let mut game = sketch(Camera2D::new(vec2(1280.0, 720.0)), |_, _| {});
    game.app_mut().render = |camera, frame| {
        frame.with_camera(camera, |frame| {
            frame.fill_rect(Rect::new(0.0, 0.0, 10.0, 10.0), RED);
        });
    };
    game.resize(1280, 720, 2.0);
    assert_eq!(count(&game.frame().unwrap(), RED), 400);
}

#[test]
fn a_transition_covers_the_interface_too_glides_and_hides_the_change() {
    for cover in [Cover::Fade, Cover::Wipe(Direction::Left), Cover::Iris] {
        let mut game = sketch(
            (Transition::new(cover, 0.2), RED),
            |(transition, scene), context| {
                *scene = transition.update().unwrap_or(*scene);
                Panel::hud(vec2(0.5, 0.5)).show(context, |ui| ui.label("."));
            },
        );
        game.app_mut().render = |(transition, scene), frame: &mut Frame| {
            frame.clear(*scene);
            frame.draw_transition(transition);
        };
        game.resize(64, 64, 1.0);
        game.app_mut().state.0.start(GREEN);
        // The red and the green in each frame, at two frames a tick.
        let mut sums = Vec::new();
        for _ in 0..32 {
            game.advance_time(Duration::from_micros(8334)).unwrap();
            let picture = game.frame().unwrap();
            let sum = |channel: fn(Color) -> u8| {
                picture
                    .pixels()
                    .map(|pixel| u32::from(channel(pixel)))
                    .sum::<u32>()
                    / 4096
            };
            sums.push([sum(|pixel| pixel.r), sum(|pixel| pixel.g)]);
        }
        let black = sums.iter().position(|sum| *sum == [0, 0]).unwrap();
        assert!(
            sums[..black].is_sorted_by(|a, b| a[0] >= b[0]),
            "{cover:?}: {sums:?}"
        );
        assert!(
            sums[black..].is_sorted_by(|a, b| a[1] <= b[1]),
            "{cover:?}: {sums:?}"
        );
        assert!(
            sums[7][0] > sums[8][0] && sums[8][0] > sums[9][0],
            "{cover:?}: {sums:?}"
        );
        assert!(sums[0][0] > 250 && sums[31][1] > 250 && !game.app().state.0.is_running());
    }
}
