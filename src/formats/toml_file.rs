//! What every TOML file shares: a version, and errors with lines.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use super::MAX_FAULTS;
use crate::base::{Error, Result};
use crate::map::{Properties, Property};
use crate::resource::Loader;

/// The version of every TOML format. A file that names none has this first one.
const VERSION: i64 = 1;
const MAX_BYTES: usize = 16 << 20;

impl Loader<'_> {
    /// A TOML file, read into any `serde` type. A top-level `version = 1` is allowed, and not passed on.
    ///
    /// # Errors
    /// As [`read`](Self::read), or with the line at which the file does not fit `T`.
    pub fn read_toml<T: DeserializeOwned>(&mut self, name: impl AsRef<Path>) -> Result<T> {
        parse(&self.read_text(&name)?).map_err(|error| error.in_file(self.path_of(name.as_ref())))
    }
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(format!(
            "the file is larger than the limit of {} MB",
            MAX_BYTES >> 20
        )));
    }
    let convert = |error: toml::de::Error| {
        fault_at(
            text,
            error.span().unwrap_or_default(),
            error.message().trim(),
        )
    };
    let mut table =
        DeTable::parse(text).map_err(|error| name_no_break_space(text, convert(error)))?;
    if let Some(version) = table.get_mut().remove("version") {
        let written = text[version.span()].trim_matches(['"', '\'']);
        if written.parse() != Ok(VERSION) {
            let cause = format!(
                "this is version {written} of the format, and this Tilestone reads version {VERSION}"
            );
            return Err(fault_at(text, version.span(), cause));
        }
    }
    T::deserialize(Deserializer::from(table.clone())).map_err(|first| {
        // Serde stops at its first fault. Trying each top-level entry alone finds the others.
        let alone = table.get_ref().iter().map(|(key, value)| {
            Spanned::new(
                table.span(),
                DeTable::from_iter([(key.clone(), value.clone())]),
            )
        });
        let others = alone.filter_map(|entry| T::deserialize(Deserializer::from(entry)).err());
        let mut faults: Vec<Error> = others
            .filter(|other| other.span() != Some(table.span()))
            .take(MAX_FAULTS)
            .map(convert)
            .collect();
        faults.push(convert(first));
        faults.sort_by_key(Error::line);
        Error::all(faults).expect_err("there is at least the first fault")
    })
}

/// Text that is pasted from a web page has them, and they look like any other space.
fn name_no_break_space(text: &str, error: Error) -> Error {
    let number = error.line().unwrap_or(1);
    if !text
        .lines()
        .nth(number - 1)
        .is_some_and(|line| line.contains('\u{a0}'))
    {
        return error;
    }
    Error::new(format!(
        "{}. This line has a no-break space: type a plain one",
        error.cause()
    ))
    .at_line(number)
}

/// An error on the line where `span` starts.
pub(super) fn fault_at(text: &str, span: Range<usize>, cause: impl std::fmt::Display) -> Error {
    Error::new(cause).at_offset(text, span.start)
}

pub(super) fn to_properties(table: impl IntoIterator<Item = (String, toml::Value)>) -> Properties {
    table
        .into_iter()
        .map(|(name, value)| (name, to_property(value)))
        .collect::<BTreeMap<_, _>>()
}

fn to_property(value: toml::Value) -> Property {
    match value {
        toml::Value::Boolean(value) => Property::Bool(value),
        toml::Value::Integer(value) => Property::Int(value),
        toml::Value::Float(value) => Property::Float(value),
        toml::Value::String(text) => Property::String(text),
        toml::Value::Datetime(time) => Property::String(time.to_string()),
        toml::Value::Array(values) => Property::List(values.into_iter().map(to_property).collect()),
        toml::Value::Table(table) => Property::Class {
            name: String::new(),
            members: to_properties(table),
        },
    }
}
