//! The title, icon, cursor and clipboard of a real window, through the example `window`.

use std::process::Command;

use tilestone::{Image, Rect};

use crate::desktop::{Desktop, Process, wait_until};
use crate::examples;
use crate::support::*;

fn open_example() -> (Desktop, String) {
    let mut desktop = Desktop::new();
    let pick = "assets/textures/items/iron_pick.png";
    desktop.folder.write(pick, plain(16, RED));
    let mut command = Command::new(&examples::build()["window"]);
    desktop.start(command.env("DISPLAY", desktop.display.clone()));
    let window = desktop.focus("^window$");
    (desktop, window)
}

#[test]
fn the_title_follows_typing_and_goes_through_the_clipboard() {
    let (desktop, window) = open_example();
    let title = || desktop.xdotool(&format!("getwindowname {window}"));
    desktop.xdotool("key s");
    wait_until("the typed title", || title() == "windows");
    desktop.xdotool("key Return");
    wait_until("the copy", || {
        desktop.tool("xclip -out -selection clipboard") == "windows"
    });

    for (text, keys) in [("Höhle ✓", "ctrl+v"), ("again", "shift+Insert")] {
        let mut copy = Command::new("xclip");
        copy.args(["-quiet", "-selection", "clipboard"]);
        copy.arg(desktop.folder.write("text", text));
        let _owner = Process(copy.env("DISPLAY", &desktop.display).spawn().unwrap());
        wait_until("xclip", || {
            desktop.tool("xclip -out -selection clipboard") == text
        });
        desktop.xdotool(&format!("key {keys}"));
        wait_until(text, || title() == text);
    }
}

#[test]
fn the_icon_and_the_cursor_are_the_games_own_and_reload() {
    let (desktop, window) = open_example();
    let icon = || desktop.tool(&format!("xprop -id {window} -notype 32c _NET_WM_ICON"));
    wait_until("the icon", || icon().starts_with("_NET_WM_ICON = 16, 16, "));
    desktop
        .folder
        .write("assets/textures/chest.png", plain(8, RED));
    let opaque_red = 0xffff_0000_u32;
    wait_until("the new icon", || {
        icon().starts_with(&format!("_NET_WM_ICON = 8, 8, {opaque_red},"))
    });

    let near_cursor = |screen: &Image| screen.cropped(Rect::new(98.0, 498.0, 16.0, 16.0));
    let is_plain = |picture: &Image| count(picture, picture.get(0, 0)) == 256;
    desktop.xdotool("mousemove 100 500");
    desktop.xdotool("key Tab");
    desktop.shows("the picture", |screen| {
        count(&near_cursor(screen), RED) == 256
    });
    desktop.xdotool("key Tab");
    desktop.shows("no cursor", |screen| {
        is_plain(&near_cursor(screen)) && count(screen, RED) == 0
    });

    let pick = "assets/textures/items/iron_pick.png";
    desktop.folder.write(pick, plain(129, RED));
    desktop.xdotool("key Tab sleep 0.1 key Tab");
    wait_until("the warning", || {
        desktop.errors().contains("at most 128 pixels")
    });
}
