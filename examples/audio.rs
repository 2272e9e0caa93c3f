//! Sounds, music that fades, and a loop that is heard from where the cursor is.

use tilestone::physics::Circle;
use tilestone::ui::{Panel, Ui};
use tilestone::{
    App, Color, Config, Context, Cue, DVec2, Folder, Frame, Handle, Music, Result, Sound, Voice,
    run, vec2,
};

const BUTTONS_A_ROW: usize = 7;
const NIGHT: Color = Color::rgb(24, 24, 40);
const ORANGE: Color = Color::rgb(215, 120, 50);

struct Desk {
    sounds: Handle<Folder<Sound>>,
    music: Handle<Music>,
    pitch: f64,
    drill_sound: Handle<Sound>,
    /// The loop, while it plays.
    drill: Option<Voice>,
    drill_position: DVec2,
}

impl Desk {
    fn new(context: &mut Context) -> Result<Self> {
        context.audio.set_music_volume(0.5);
        context.audio.set_group_volume("machines", 0.6);
        Ok(Self {
            sounds: context.resources.load("assets/sounds")?,
            music: context.resources.load("assets/music/theme.ogg")?,
            pitch: 1.0,
            drill_sound: context.resources.load("assets/sounds/dig.wav")?,
            drill: None,
            drill_position: DVec2::zeros(),
        })
    }

    fn show_sounds(&mut self, ui: &mut Ui) {
        let folder = ui.context.resources[self.sounds].iter();
        let sounds: Vec<_> = folder
            .map(|(name, sound)| (name.to_owned(), sound))
            .collect();
        for row in sounds.chunks(BUTTONS_A_ROW) {
            ui.row(|ui| {
                for (name, sound) in row {
                    if ui.button(name) {
                        ui.context.audio.play(Cue::new(*sound).pitch(self.pitch));
                    }
                }
            });
        }
        ui.slider("Pitch", &mut self.pitch, 0.5..=2.0, 0.1);
    }

    fn show_switches(&mut self, ui: &mut Ui) {
        let mut has_music = ui.context.audio.music().is_some();
        if ui.toggle("Music", &mut has_music) {
            ui.context
                .audio
                .crossfade_music(has_music.then_some(self.music), 2.0);
        }
        if ui.toggle("A drill at the cursor", &mut self.drill.is_some()) {
            let audio = &mut ui.context.audio;
            match self.drill.take() {
                Some(voice) => audio.stop(voice, 0.5),
                None => {
                    let cue = Cue::new(self.drill_sound).looped().group("machines");
                    self.drill = Some(audio.play(cue));
                }
            }
        }
    }
}

impl App for Desk {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        Panel::menu("Sounds")
            .anchor(vec2(0.5, 0.4))
            .show(context, |ui| {
                self.show_sounds(ui);
                self.show_switches(ui);
            });
        self.drill_position = context.actions.cursor();
        if let Some(voice) = self.drill {
            context.audio.set_position(voice, self.drill_position);
        }
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(NIGHT);
        if self.drill.is_some() {
            frame.with_smooth_edges(|frame| {
                for radius in [12.0, 30.0, 48.0] {
                    frame.stroke_circle(Circle::new(self.drill_position, radius), 4.0, ORANGE);
                }
            });
        }
    }
}

fn main() -> Result<()> {
    run(Config::new("audio"), Desk::new)
}
