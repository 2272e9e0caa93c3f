//! Start tags, and the rules of XML that `quick-xml` leaves to its caller.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::escape::unescape;
use quick_xml::events::BytesStart;
use quick_xml::events::attributes::{AttrError, Attributes};

use crate::base::{Error, Result};

/// Attributes of one element.
const MAX_ATTRIBUTES: usize = 65_535;

/// A start tag. Its names have lost their namespace prefixes.
pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
}

impl<'a> Tag<'a> {
    /// Reads the tag whose `<` is at `offset` in `text`. It borrows from `text`, which outlives
    /// `event`.
    pub fn read(text: &'a str, offset: usize, event: &BytesStart<'_>) -> Result<Self> {
        let start = offset + '<'.len_utf8();
        let content = &text[start..start + event.len()];
        let name = &content[..event.name().as_ref().len()];
        // A missing quote makes a tag run on into those that follow.
        if content.contains('<') {
            let cause = "this tag holds a `<`, or lacks a quote or its `>`";
            return Err(bad_xml(cause).at_offset(text, offset));
        }
        check_name(name).map_err(|error| error.at_offset(text, offset))?;

        let mut attributes = Vec::new();
        for (index, attribute) in Attributes::new(content, name.len()).enumerate() {
            let attribute = attribute.map_err(|error| attribute_fault(&error, text, start))?;
            let key = attribute.key.into_inner();
            let key_offset = key.as_ptr().addr() - text.as_ptr().addr();
            let at_key = |error: Error| error.at_offset(text, key_offset);
            if index == MAX_ATTRIBUTES {
                let cause =
                    format!("an element has more than the limit of {MAX_ATTRIBUTES} attributes");
                return Err(at_key(Error::new(cause)));
            }
            if !text[..key_offset].ends_with(is_space) {
                return Err(at_key(bad_xml("an attribute needs a space before it")));
            }
            check_name(key).map_err(at_key)?;
            let value = normalize(attribute.value).map_err(at_key)?;
            let declares_namespace = key.starts_with("xmlns:") || local_name(key) == "xmlns";
            if !declares_namespace {
                attributes.push((local_name(key).into(), value));
            }
        }
        Ok(Self {
            name: local_name(name),
            attributes,
        })
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == attribute)?;
        Some(value)
    }
}

/// The value with its references resolved, and with spaces for its line breaks and tabs.
fn normalize(value: Cow<'_, str>) -> Result<Cow<'_, str>> {
    // The crate's `normalized_value` would refuse a value of over 10 MB that holds a reference.
    if !value.contains(['&', '\t', '\n', '\r']) {
        return Ok(value);
    }
    let one_line = value.replace("\r\n", " ").replace(is_space, " ");
    Ok(resolve(&one_line)?.into_owned().into())
}

/// Replaces references such as `&amp;` and `&#10;` with their characters.
pub(super) fn resolve(text: &str) -> Result<Cow<'_, str>> {
    match unescape(text) {
        Ok(resolved) if !resolved.contains(is_forbidden) => Ok(resolved),
        _ => Err(bad_xml(
            "an `&` starts no known entity or character: write it as `&amp;`",
        )),
    }
}

/// The positions in `error` count from `tag_start`.
fn attribute_fault(error: &AttrError, text: &str, tag_start: usize) -> Error {
    let (position, cause) = match *error {
        AttrError::Duplicated(position, _) => (position, "an attribute is given twice"),
        AttrError::ExpectedName(position)
        | AttrError::ExpectedEq(position)
        | AttrError::ExpectedValue(position)
        | AttrError::UnquotedValue(position)
        | AttrError::ExpectedQuote(position, _) => {
            (position, "write an attribute as name=\"value\"")
        }
    };
    bad_xml(cause).at_offset(text, tag_start + position)
}

fn check_name(name: &str) -> Result<()> {
    let can_start = |letter: char| {
        if letter.is_ascii() {
            letter.is_ascii_alphabetic() || matches!(letter, '_' | ':')
        } else {
            !letter.is_whitespace()
        }
    };
    let can_follow = |letter: char| can_start(letter) || matches!(letter, '0'..='9' | '-' | '.');
    let starts_well = name.starts_with(can_start) && local_name(name).starts_with(can_start);
    if starts_well && name.chars().all(can_follow) {
        Ok(())
    } else {
        Err(bad_xml(format!("`{name:.40}` is not a name")))
    }
}

fn local_name(name: &str) -> &str {
    match name.split_once(':') {
        Some((_prefix, local)) => local,
        None => name,
    }
}

pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

pub(super) fn is_forbidden(character: char) -> bool {
    let is_control = character < ' ' && !is_space(character);
    is_control || matches!(character, '\u{fffe}' | '\u{ffff}')
}

pub(super) fn bad_xml(cause: impl Display) -> Error {
    Error::new(format!("bad XML: {cause}"))
}
