//! A pad for each sound in a folder: click one. M starts and stops the music.

use tilestone::{
    App, Button, Color, Config, Context, Folder, Frame, Handle, Music, Rect, Result, Sound, Text,
    run, vec2,
};

struct Pads {
    sounds: Handle<Folder<Sound>>,
    music: Handle<Music>,
    has_music: bool,
    last_played: Option<usize>,
}

fn pad(index: usize) -> Rect {
    Rect::new(
        130.0 + (index % 4) as f64 * 260.0,
        130.0 + (index / 4) as f64 * 170.0,
        240.0,
        150.0,
    )
}

impl App for Pads {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        self.has_music ^= context.input.is_pressed(Button::M);
        context
            .audio
            .set_music(self.has_music.then_some(self.music));
        for (index, (_, sound)) in context.resources[self.sounds].iter().enumerate() {
            if context.input.is_pressed(Button::MouseLeft)
                && pad(index).contains(context.actions.cursor())
            {
                context.audio.play_sound(sound, 1.0);
                self.last_played = Some(index);
            }
        }
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(Color::rgb(24, 24, 40));
        let help = format!(
            "Click a pad    M: music is {}",
            if self.has_music { "on" } else { "off" }
        );
        frame.draw_text(Text::new(&help, vec2(20.0, 16.0)).size(22.0));
        for (index, (name, _)) in frame.resources()[self.sounds].iter().enumerate() {
            let is_lit = self.last_played == Some(index);
            frame.fill_rect(
                pad(index),
                if is_lit {
                    Color::rgb(215, 120, 50)
                } else {
                    Color::rgb(62, 66, 112)
                },
            );
            frame.draw_text(
                Text::new(name, pad(index).center())
                    .size(32.0)
                    .anchor(vec2(0.5, 0.5)),
            );
        }
    }
}

fn main() -> Result<()> {
    run(Config::new("audio"), |context| {
        context.audio.set_music_volume(0.5);
        let sounds = context.resources.load("assets/sounds")?;
        Ok(Pads {
            sounds,
            music: context.resources.load("assets/music/theme.ogg")?,
            has_music: false,
            last_played: None,
        })
    })
}
