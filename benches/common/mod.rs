//! The work in each scene, and how it is timed. Tilestone's benchmark and the Rust peers share this
//! module; `peers/love` repeats it in Lua.

pub mod drawing;
pub mod navigation;
pub mod physics;
pub mod timer;

/// `SCENE SCALE FOLDER [TECHNIQUE]`.
pub struct Arguments {
    pub scene: String,
    pub scale: usize,
    /// Holds the pictures, and takes the screenshot.
    pub folder: String,
    /// Which of its ways a peer is to take. Empty for the usual one.
    pub technique: String,
}

impl Arguments {
    pub fn read() -> Option<Self> {
        let mut words = std::env::args().skip(1).filter(|word| word != "--bench");
        Some(Self {
            scene: words.next()?,
            scale: words.next()?.parse().ok()?,
            folder: words.next()?,
            technique: words.next().unwrap_or_default(),
        })
    }

    /// A peer is to draw tiles with a lookup shader, and not a quad for each.
    pub fn uses_lookup(&self) -> bool {
        self.technique == "lookup"
    }

    pub fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }

    /// Whether to keep a picture of this frame. A driver that draws nothing has none to give.
    pub fn keeps_picture_of(&self, frame: u32) -> bool {
        frame == timer::CHECKED_FRAME && std::env::var_os("GALLIUM_NOOP").is_none()
    }

    /// `rgba` has the top row first.
    pub fn keep_picture(&self, rgba: &[u8]) {
        std::fs::write(self.path("frame.rgba"), rgba).expect("the folder is writable");
    }
}

/// Park and Miller's generator, which Lua's numbers compute exactly.
pub struct Lcg(pub u64);

impl Lcg {
    #[inline]
    pub fn below(&mut self, limit: i32) -> i32 {
        self.0 = self.0 * 16_807 % 2_147_483_647;
        (self.0 % limit as u64) as i32
    }
}
