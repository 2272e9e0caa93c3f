//! The content folders are built into the binary, so a new file in them must trigger a rebuild.

fn main() {
    for folder in ["assets", "maps", "shaders"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
