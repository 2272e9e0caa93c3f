//! Names the kind of a file that was given as a map and is none that we read.

use super::json::top_keys;
use crate::base::Error;
use crate::resource::decode_text;

/// The bytes at an offset, and the kind of file that has them.
const BINARY_KINDS: [(usize, &[u8], &str); 9] = [
    (
        0,
        b"SQLite format 3\0",
        "a saved world, or another SQLite database",
    ),
    (
        0,
        b"tilestone recording\n",
        "a recording (play it with `tilestone replay`)",
    ),
    (0, b"\x89PNG", "a PNG picture"),
    (0, b"\xff\xd8\xff", "a JPEG picture"),
    (0, b"PK\x03\x04", "a zip archive"),
    (0, b"\x1f\x8b", "a gzip archive"),
    (0, b"tBIN10", "a tBIN map"),
    (4, b"\xe0\xa5", "an Aseprite file"),
    (4, b"relogic", "a Terraria world"),
];

/// What a text file starts with.
const TEXT_KINDS: [(&str, &str); 4] = [
    ("type octile", "a Moving AI map"),
    ("[gd_scene", "a Godot scene"),
    ("[gd_resource", "a Godot resource"),
    ("%YAML 1.1\n%TAG !u!", "a Unity scene"),
];

/// The keys that a JSON file has at its top.
const JSON_KINDS: [(&[&str], &str); 4] = [
    (
        &["layerInstances"],
        "an LDtk level (open its project instead)",
    ),
    (&["folders"], "a Tiled project"),
    (&["ogmoVersion"], "an Ogmo level"),
    (&["tilesetId", "data"], "an RPG Maker map"),
];

/// The error for a file of another kind. `None` if it may be a map of ours with a fault in it.
pub(super) fn refuse(bytes: &[u8]) -> Option<Error> {
    let kind = binary_kind(bytes).or_else(|| text_kind(&decode_text(bytes)))?;
    Some(Error::new(format!(
        "this is {kind}: Tilestone reads text maps, and those of Tiled and LDtk"
    )))
}

fn binary_kind(bytes: &[u8]) -> Option<&'static str> {
    for (offset, magic, kind) in BINARY_KINDS {
        let rest = bytes.get(offset..).unwrap_or_default();
        if rest.starts_with(magic) {
            return Some(kind);
        }
    }
    None
}

fn text_kind(text: &str) -> Option<&'static str> {
    for (start, kind) in TEXT_KINDS {
        if text.trim_start().starts_with(start) {
            return Some(kind);
        }
    }
    // One NUL may be a slip, which the map's own error points at.
    if text.matches('\0').nth(1).is_some() {
        return Some("a binary file of an unknown kind");
    }
    let top = top_keys(text);
    let (_, kind) = JSON_KINDS
        .iter()
        .find(|(keys, _)| keys.iter().all(|key| top.iter().any(|own| own == key)))?;
    Some(kind)
}

#[cfg(test)]
mod tests {
    use crate::map::GameMap;
    use crate::resource::{Content, ResourceManager};

    #[test]
    fn a_map_of_another_kind_is_refused_in_one_line_by_its_name() {
        let files: [(&[u8], &str); 5] = [
            (b"\xef\xbb\xbf{\"layerInstances\": []}", "an LDtk level"),
            (
                b"type octile\r\nheight 1\r\nwidth 2\r\nmap\r\n@T",
                "a Moving AI map",
            ),
            (b"[gd_scene format=3]\n", "a Godot scene"),
            (b"SQLite format 3\0\x10\0", "a saved world"),
            (b"\x01\x02\x03\0\0\0\x04\n\x05\n", "a binary file"),
        ];
        for (bytes, kind) in files {
            let mut resources = ResourceManager::new(Content::built_in().file("level", bytes));
            let error = resources.load::<GameMap>("level").unwrap_err().to_string();
            assert!(
                error.starts_with(&format!("level: this is {kind}")) && !error.contains('\n'),
                "{error}"
            );
        }
    }
}
