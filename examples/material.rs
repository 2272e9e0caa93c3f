//! A shader with uniforms on some sprites. Save `examples/dissolve.glsl` while this runs.

use tilestone::{
    App, Color, Config, Context, Frame, Handle, Material, Result, Sprite, Texture2D, run, vec2,
};

struct Dissolve {
    material: Material,
    hero: Handle<Texture2D>,
}

impl App for Dissolve {
    fn update(&mut self, _: &mut Context) -> Result<()> {
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.clear(Color::rgb(24, 24, 40));
        for place in [0.0, 1.0, 2.0, 3.0, 4.0] {
            let sprite =
                Sprite::new(self.hero, vec2(64.0 + place * 240.0, 232.0)).size(vec2(192.0, 256.0));
            self.material
                .set_uniform("u_amount", (frame.time() * 0.25 + place * 0.2).fract());
            frame.with_material(&self.material, |frame| frame.draw_sprite(sprite));
        }
    }
}

fn main() -> Result<()> {
    run(Config::new("material"), |context| {
        let mut material =
            Material::new().shader(context.resources.load("examples/dissolve.glsl")?);
        material.set_uniform("u_ember", Color::rgb(255, 150, 50));
        Ok(Dissolve {
            material,
            hero: context.resources.load("assets/textures/hero_still.png")?,
        })
    })
}
