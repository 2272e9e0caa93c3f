//! Tilestone's side of `scripts/bench`: one scene a run, through the public API alone.

#[path = "../common/mod.rs"]
#[allow(dead_code, reason = "some of it is only for the peers")]
mod common;
mod drawing;
mod navigation;
mod physics;
mod pictures;
mod scenarios;

fn main() -> tilestone::Result<()> {
    let Some(arguments) = common::Arguments::read() else {
        println!("This benchmark is run by scripts/bench.");
        return Ok(());
    };
    match arguments.scene.as_str() {
        "pictures" => pictures::write_all(&arguments)?,
        "characters" => physics::characters(arguments.scale)?,
        "pairs" => physics::pairs(arguments.scale, false),
        "pairs-mixed" => physics::pairs(arguments.scale, true),
        "shapes" => physics::shapes(arguments.scale),
        "masks" => physics::masks(arguments.scale, false),
        "masks-per-pixel" => physics::masks(arguments.scale, true),
        "sight" => navigation::sight()?,
        "scenarios" => scenarios::check_folder(&arguments.folder)?,
        scene if scene.starts_with("paths") => navigation::paths(scene)?,
        _ => drawing::run(arguments)?,
    }
    Ok(())
}
