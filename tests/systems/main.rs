//! The program on other window systems. `scripts/check-windows` and `scripts/check-wayland` run these.

#[path = "../product/desktop.rs"]
#[allow(dead_code)]
mod desktop;
#[path = "../product/scratch.rs"]
#[allow(dead_code)]
mod scratch;

mod wayland;
mod windows;
