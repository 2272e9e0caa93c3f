//! The pictures that the game names itself. Blocks and items name their own.

use tilestone::ui::Theme;
use tilestone::{
    Animation, DVec2, Folder, Font, Handle, ResourceManager, Result, Shader, Sprite, Texture2D,
    vec2,
};

use super::scenery::Scenery;

const LOGO_SIZE: DVec2 = vec2(200.0, 36.0);

type Texture = Handle<Texture2D>;

pub struct Art {
    pub theme: Handle<Theme>,
    pub effects: Handle<Folder<Shader>>,
    pub hero: Handle<Animation>,
    pub blast: Handle<Animation>,
    pub font: Handle<Font>,
    pub cracks: Texture,
    pub lift: Texture,
    pub sun: Texture,
    pub moon: Texture,
    pub clouds: [Texture; 3],
    pub mountains: Texture,
    pub scenery: Handle<Scenery>,
    logo: Texture,
    pub heart: Texture,
    pub empty_heart: Texture,
    pub fuel: Texture,
    pub hourglass: Texture,
    pub hook: Texture,
    pub satchel: Texture,
    pub checkpoint: Texture,
    pub passed_checkpoint: Texture,
    pub finish: Texture,
}

impl Art {
    pub fn load(resources: &mut ResourceManager) -> Result<Self> {
        // Any other font in the folder serves for the characters that the theme's lacks.
        resources.load::<Folder<Font>>("assets/fonts")?;
        let theme = resources.load("assets/theme.toml")?;
        let effects = resources.load("shaders/effects")?;
        let scenery = resources.load("the regions' pictures")?;
        let mut animation = |name: &str| resources.load(format!("assets/animations/{name}.toml"));
        let hero = animation("hero")?;
        let blast = animation("blast")?;
        let font = resources.load("assets/fonts/pixel.ttf")?;
        let mut texture = |name: &str| resources.load(format!("assets/textures/{name}.png"));
        Ok(Self {
            theme,
            effects,
            hero,
            blast,
            font,
            cracks: texture("cracks")?,
            lift: texture("lift")?,
            sun: texture("sky/sun")?,
            moon: texture("sky/moon")?,
            clouds: [
                texture("sky/cloud_1")?,
                texture("sky/cloud_2")?,
                texture("sky/cloud_3")?,
            ],
            mountains: texture("sky/mountains")?,
            scenery,
            logo: texture("ui/logo")?,
            heart: texture("ui/heart")?,
            empty_heart: texture("ui/heart_empty")?,
            fuel: texture("ui/fuel")?,
            hourglass: texture("ui/hourglass")?,
            hook: texture("shots/hook")?,
            satchel: texture("items/satchel")?,
            checkpoint: texture("world/checkpoint")?,
            passed_checkpoint: texture("world/checkpoint_on")?,
            finish: texture("world/finish")?,
        })
    }

    pub fn logo(&self) -> Sprite {
        Sprite::new(self.logo, DVec2::zeros()).size(LOGO_SIZE)
    }
}
