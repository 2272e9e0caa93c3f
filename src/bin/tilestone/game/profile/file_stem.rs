//! A world's name as the stem of a file that every system takes. A character that is not plain
//! becomes `%hex;`.

const PLAIN_PUNCTUATION: &str = " -_'(),!";

pub(super) fn escape(name: &str) -> String {
    let mut stem = String::new();
    for character in name.chars() {
        let is_plain = character.is_alphanumeric() || PLAIN_PUNCTUATION.contains(character);
        let starts_a_device = stem.is_empty() && is_windows_device(name);
        if is_plain && !starts_a_device {
            stem.push(character);
        } else {
            stem += &format!("%{:x};", u32::from(character));
        }
    }
    stem
}

/// Windows takes `CON.world` for the console, and `com1.world` for a port.
fn is_windows_device(name: &str) -> bool {
    let name = name.trim_end().to_ascii_uppercase();
    let port_number = name.strip_prefix("COM").or(name.strip_prefix("LPT"));
    match port_number {
        Some(number) => number
            .parse()
            .is_ok_and(|digit: char| "0123456789¹²³".contains(digit)),
        None => ["CON", "PRN", "AUX", "NUL"].contains(&name.as_str()),
    }
}

/// A `%` that starts no escape stays as it is.
pub(super) fn unescape(stem: &str) -> String {
    let mut parts = stem.split('%');
    let mut name = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (character, rest) = split_escape(part).unwrap_or(('%', part));
        name.push(character);
        name.push_str(rest);
    }
    name
}

/// The character whose code `text` starts with, and what follows the `;`.
fn split_escape(text: &str) -> Option<(char, &str)> {
    let (digits, rest) = text.split_once(';')?;
    let code = u32::from_str_radix(digits, 16).ok()?;
    let character = char::from_u32(code)?;
    Some((character, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_windows_keeps_for_devices_are_escaped() {
        let names = ["CON", "nul ", "Com1", "LPT²", "Conan", "COM10"];
        assert_eq!(
            names.map(escape),
            ["%43;ON", "%6e;ul ", "%43;om1", "%4c;PT²", "Conan", "COM10"]
        );
        assert_eq!(names.map(|name| unescape(&escape(name))), names);
    }
}
