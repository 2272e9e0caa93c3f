//! Bytes as text.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A text file's characters, with every line ending in `\n`.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    // A byte order mark overrides this. The first release also read these two kinds with no mark,
    // and no detector reads them as it did: `chardetng` takes the `£` of a map's legend for `Ł`.
    let unmarked = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_err() => WINDOWS_1252,
        _ => UTF_8,
    };
    let (text, _, _) = unmarked.decode(bytes);
    with_plain_line_ends(&text)
}

fn with_plain_line_ends(text: &str) -> String {
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if !text.contains('\r') {
        return text.to_owned();
    }
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let files = [
            "\u{feff}café\r\nb\r\n".into(),
            "café\rb\r".into(),
            b"caf\xe9\nb\n".to_vec(),
            utf16("\u{feff}café\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{feff}café\nb\n", u16::to_be_bytes),
            utf16("café\nb\n", u16::to_le_bytes),
        ];
        for file in files {
            assert_eq!(decode_text(&file), "café\nb\n");
        }
    }
}
