//! A pad for each sound in a folder: click one. M starts and stops the music.

use tilestone::{
    App, Button, Color, Config, Context, DVec2, Folder, Frame, Handle, Music, Rect, Result, Sound,
    Text, run, vec2,
};

const FIRST_PAD: Rect = Rect::new(130.0, 130.0, 240.0, 150.0);
const PAD_SPACING: DVec2 = vec2(260.0, 170.0);
const PADS_PER_ROW: usize = 4;
const NIGHT: Color = Color::rgb(24, 24, 40);
const ORANGE: Color = Color::rgb(215, 120, 50);
const SLATE: Color = Color::rgb(62, 66, 112);

struct Pads {
    sounds: Handle<Folder<Sound>>,
    music: Handle<Music>,
    is_music_on: bool,
    last_played: Option<usize>,
}

impl Pads {
    fn new(context: &mut Context) -> Result<Self> {
        context.audio.set_music_volume(0.5);
        Ok(Self {
            sounds: context.resources.load("assets/sounds")?,
            music: context.resources.load("assets/music/theme.ogg")?,
            is_music_on: false,
            last_played: None,
        })
    }

    fn play_pad_under_cursor(&mut self, context: &mut Context) {
        let cursor = context.actions.cursor();
        let sounds = &context.resources[self.sounds];
        for (index, (_name, sound)) in sounds.iter().enumerate() {
            if pad_rect(index).contains(cursor) {
                context.audio.play_sound(sound, 1.0);
                self.last_played = Some(index);
            }
        }
    }
}

impl App for Pads {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        if context.input.is_pressed(Button::M) {
            self.is_music_on = !self.is_music_on;
        }
        // Asking for the music that is playing already does not restart it.
        let music = self.is_music_on.then_some(self.music);
        context.audio.set_music(music);

        if context.input.is_pressed(Button::MouseLeft) {
            self.play_pad_under_cursor(context);
        }
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(NIGHT);

        let on_or_off = if self.is_music_on { "on" } else { "off" };
        let help = format!("Click a pad    M: music is {on_or_off}");
        frame.draw_text(Text::new(&help, vec2(20.0, 16.0)).size(22.0));

        let sounds = &frame.resources()[self.sounds];
        for (index, (name, _sound)) in sounds.iter().enumerate() {
            let pad = pad_rect(index);
            let is_lit = self.last_played == Some(index);
            let color = if is_lit { ORANGE } else { SLATE };
            frame.fill_rect(pad, color);

            let label = Text::new(name, pad.center()).anchor(vec2(0.5, 0.5));
            frame.draw_text(label.size(32.0));
        }
    }
}

fn pad_rect(index: usize) -> Rect {
    let column = (index % PADS_PER_ROW) as f64;
    let row = (index / PADS_PER_ROW) as f64;
    FIRST_PAD.shifted(vec2(column * PAD_SPACING.x, row * PAD_SPACING.y))
}

fn main() -> Result<()> {
    run(Config::new("audio"), Pads::new)
}
