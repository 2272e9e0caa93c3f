//! Movement constants, abilities and key bindings.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::DeserializeOwned;
use toml::{Spanned, Value};

use super::MAX_FAULTS;
use super::toml_file::{self, fault_at};
use crate::base::{Error, Result};
use crate::input::Bindings;
use crate::object::{Abilities, Movement};
use crate::resource::{Asset, Loader};

/// The most that a movement constant may be, apart from `jump_cut`, which is a fraction.
const MAX_CONSTANT: f64 = 1e6;

impl Asset for Movement {
    const EXTENSIONS: &'static [&'static str] = &["toml"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        load_constants(name, loader)
    }

    fn placeholder() -> Option<Self> {
        Some(Self::default())
    }
}

impl Asset for Abilities {
    const EXTENSIONS: &'static [&'static str] = &["toml"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        load_constants(name, loader)
    }

    fn placeholder() -> Option<Self> {
        Some(Self::default())
    }
}

/// A file whose numbers must all be in range.
fn load_constants<T: DeserializeOwned>(name: &Path, loader: &mut Loader<'_>) -> Result<T> {
    let text = loader.read_text(name)?;
    let written: BTreeMap<String, Spanned<Value>> = toml_file::parse(&text)?;
    let mut faults = Vec::new();
    for (name, value) in &written {
        let number = match *value.get_ref() {
            Value::Float(number) => number,
            Value::Integer(number) => number as f64,
            _ => continue,
        };
        let most = if name == "jump_cut" {
            1.0
        } else {
            MAX_CONSTANT
        };
        if !(0.0..=most).contains(&number) && faults.len() < MAX_FAULTS {
            let cause = format!("`{name}` must be from 0 to {most}");
            faults.push(fault_at(&text, value.span(), cause));
        }
    }
    Error::all(faults)?;
    toml_file::parse(&text)
}

impl Asset for Bindings {
    const EXTENSIONS: &'static [&'static str] = &["toml"];

    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let text = loader.read_text(name)?;
        let written: BTreeMap<String, Vec<Spanned<String>>> = toml_file::parse(&text)?;
        let mut bindings = Self::empty();
        let mut faults = Vec::new();
        for (action, names) in &written {
            let mut buttons = Vec::new();
            for name in names {
                match name.get_ref().parse() {
                    Ok(button) => buttons.push(button),
                    Err(cause) if faults.len() < MAX_FAULTS => {
                        faults.push(fault_at(&text, name.span(), cause));
                    }
                    Err(_) => break,
                }
            }
            bindings.set(action, buttons);
        }
        Error::all(faults)?;
        Ok(bindings)
    }

    fn placeholder() -> Option<Self> {
        Some(Self::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Button;
    use crate::resource::{Content, ResourceManager};

    fn load<T: Asset + Clone>(text: &str) -> Result<T> {
        let mut resources = ResourceManager::new(Content::built_in().file("a.toml", text));
        resources
            .load::<T>("a.toml")
            .map(|handle| resources[handle].clone())
    }

    #[test]
    fn what_is_left_out_keeps_its_default() {
        let movement: Movement = load("\u{feff}version = 1\r\nwalk_speed = 7\r\n").unwrap();
        assert_eq!(
            movement,
            Movement {
                walk_speed: 7.0,
                ..Movement::default()
            }
        );
    }

    #[test]
    fn faults_have_their_line() {
        for text in [
            "\r\n\r\ngravity = nan",
            "\n\nwalk_sped = 1",
            "\n\nversion = 2",
            "\n\ngravity = 'much'",
            "\n\n= 3",
        ] {
            assert_eq!(
                load::<Movement>(text).unwrap_err().line(),
                Some(3),
                "{text}"
            );
        }
        let error = load::<Bindings>("up = ['Nope']\ndown = ['S', 'Nah']")
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("a.toml:1: `Nope`") && error.contains("a.toml:2: `Nah`"),
            "{error}"
        );
    }

    #[test]
    fn a_no_break_space_is_named() {
        let error = load::<Movement>("\ngravity\u{a0}= 5")
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("a.toml:2: ") && error.contains("no-break space"),
            "{error}"
        );
    }

    #[test]
    fn bindings_take_any_letter_case() {
        assert_eq!(
            load::<Bindings>("Jump = ['SPACE', 'pada']")
                .unwrap()
                .get("jump"),
            [Button::Space, Button::PadA]
        );
    }

    #[cfg(feature = "content")]
    #[test]
    fn the_shipped_file_names_every_constant_with_its_default() {
        let text = include_str!("../../assets/movement.toml");
        let written: BTreeMap<String, f64> = toml_file::parse(text).unwrap();
        assert_eq!(
            serde_json::to_value(written).unwrap(),
            serde_json::to_value(Movement::default()).unwrap()
        );
    }
}
