//! Tilestone's side of `scripts/bench`: one scene a run, through the public API alone.

mod drawing;
mod physics;
#[path = "../common/scenes.rs"]
mod scenes;

fn main() -> tilestone::Result<()> {
    let Some(arguments) = scenes::Arguments::read() else {
        println!("This benchmark is run by scripts/bench.");
        return Ok(());
    };
    match arguments.scene.as_str() {
        "pictures" => return drawing::write_pictures(&arguments.folder),
        "movers" => physics::movers(arguments.scale)?,
        "pairs" => physics::pairs(arguments.scale, false),
        "pairs-mixed" => physics::pairs(arguments.scale, true),
        "shapes" => physics::shapes(arguments.scale),
        "masks" => physics::masks(arguments.scale, false),
        "masks-per-pixel" => physics::masks(arguments.scale, true),
        _ => return drawing::run(arguments),
    }
    Ok(())
}
