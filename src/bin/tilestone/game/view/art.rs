use crate::game::sim::{Species, World};
use tilestone::{
    Animation, DVec2, Folder, Font, Handle, ResourceManager, Result, Shader, Sprite, Texture2D,
    vec2,
};

type Texture = Handle<Texture2D>;

/// The pictures that the game names itself. Blocks and items name their own.
pub struct Art {
    pub font: Handle<Font>,
    pub effects: Handle<Folder<Shader>>,
    pub hero: Handle<Animation>,
    creatures: [Handle<Animation>; 2],
    pub cracks: Texture,
    pub lift: Texture,
    pub sun: Texture,
    pub moon: Texture,
    pub clouds: [Texture; 3],
    pub mountains: Texture,
    pub hills: Texture,
    /// By biome.
    pub horizons: [Texture; 3],
    pub logo: Texture,
    /// Full and empty.
    pub hearts: [Texture; 2],
    pub fuel: Texture,
    /// Plain and selected.
    pub slots: [Texture; 2],
}

impl Art {
    pub fn load(resources: &mut ResourceManager) -> Result<Self> {
        // Any other font in the folder serves for the characters that this one lacks.
        resources.load::<Folder<Font>>("assets/fonts")?;
        let font = resources.load("assets/fonts/pixel.ttf")?;
        let effects = resources.load("shaders/effects")?;
        let mut animation = |name: &str| resources.load(format!("assets/animations/{name}.toml"));
        let (hero, creatures) = (
            animation("hero")?,
            [
                animation(Species::Slime.name())?,
                animation(Species::Bat.name())?,
            ],
        );
        let mut texture = |name: &str| resources.load(format!("assets/textures/{name}.png"));
        Ok(Self {
            font,
            effects,
            hero,
            creatures,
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
            hills: texture("sky/hills")?,
            horizons: [
                texture("sky/forest")?,
                texture("sky/dunes")?,
                texture("sky/snowfield")?,
            ],
            logo: texture("ui/logo")?,
            hearts: [texture("ui/heart")?, texture("ui/heart_empty")?],
            fuel: texture("ui/fuel")?,
            slots: [texture("ui/slot")?, texture("ui/slot_selected")?],
        })
    }

    pub fn creature(&self, species: Species) -> Handle<Animation> {
        self.creatures[species as usize]
    }
}

/// An item's picture, `side` pixels square around `center`. A block is its own icon.
pub(super) fn icon(world: &World, item: &str, center: DVec2, side: f64) -> Option<Sprite> {
    let own = world
        .rules
        .item(item)
        .and_then(|item| item.icon)
        .map(|icon| Sprite::new(icon, center));
    let sprite = own.or_else(|| {
        let block = world.rules.blocks.iter().find(|block| block.name == item)?;
        Some(Sprite::from_frame(block.clip.frames().first()?, center).tint(block.tint))
    });
    Some(
        sprite?
            .size(vec2(side, side))
            .origin(vec2(side, side) / 2.0)
            .snap(true),
    )
}
