//! The window's title, icon and cursor, the clipboard, and a pause when it loses the keyboard.

use tilestone::{
    App, Button, Color, Config, Context, CursorStyle, Frame, Handle, Result, Text, Texture2D, run,
    vec2,
};

const HELP: &str = "Type or paste a title. Enter copies it, and Tab changes the cursor.";
const NIGHT: Color = Color::rgb(24, 24, 40);

struct Titler {
    pick: Handle<Texture2D>,
    title: String,
    is_paused: bool,
}

impl Titler {
    fn new(context: &mut Context) -> Result<Self> {
        context.icon = Some(context.resources.load("assets/textures/chest.png")?);
        Ok(Self {
            pick: context
                .resources
                .load("assets/textures/items/iron_pick.png")?,
            title: context.title.clone(),
            is_paused: false,
        })
    }

    fn cursor_after(&self, style: CursorStyle) -> CursorStyle {
        match style {
            CursorStyle::Arrow => CursorStyle::Picture {
                texture: self.pick,
                hotspot: vec2(2, 2),
            },
            CursorStyle::Picture { .. } => CursorStyle::Hidden,
            _ => CursorStyle::Arrow,
        }
    }
}

impl App for Titler {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        if context.input.has_lost_focus() {
            self.is_paused = true;
        } else if context.input.is_pressed(Button::MouseLeft) {
            self.is_paused = false;
        }

        self.title.push_str(context.input.text());
        if context.input.is_pressed(Button::Backspace) {
            self.title.pop();
        }
        if context.input.has_pasted() {
            self.title = context.clipboard().to_owned();
        }
        if context.input.is_pressed(Button::Enter) {
            context.set_clipboard(&self.title);
        }
        if context.input.is_pressed(Button::Tab) {
            context.cursor_style = self.cursor_after(context.cursor_style);
        }
        context.title.clone_from(&self.title);
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(NIGHT);
        let middle = frame.visible().center();
        let centered = |text, size| Text::new(text, middle).size(size).anchor(vec2(0.5, 0.5));
        if self.is_paused {
            frame.draw_text(centered("Paused. Click to go on.", 48.0));
        } else {
            frame.draw_text(centered(&self.title, 96.0));
            frame.draw_text(Text::new(HELP, vec2(24.0, 20.0)).size(28.0));
        }
    }
}

fn main() -> Result<()> {
    run(Config::new("window"), Titler::new)
}
