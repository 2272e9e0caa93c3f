//! One tree for both of Tiled's syntaxes, shaped as the XML is, so that one reader serves both.

use std::borrow::Cow;
use std::str::FromStr;

use super::xml;
use crate::base::{Color, Error, Result, line_at};

/// Far past any real nesting of groups or properties, and far short of overflowing the stack.
pub(super) const MAX_DEPTH: usize = 100;
/// Nodes of this tree in a file; tiles of a layer do not count.
pub(super) const MAX_NODES: usize = 1_000_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Node<'a> {
    pub name: &'a str,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub children: Vec<Node<'a>>,
    pub text: Cow<'a, str>,
    /// The file up to here, to count lines in only if there is an error.
    pub before: &'a str,
}

impl<'a> Node<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let mut parser = Parser { text, nodes: 0 };
        if text.trim_start().starts_with('<') {
            xml::parse(parser)
        } else {
            parser.json_document()
        }
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(name, _)| name == attribute)
            .map(|(_, value)| &**value)
    }

    pub fn string(&self, attribute: &str) -> String {
        self.get(attribute).unwrap_or_default().to_owned()
    }

    /// Tiled 1.9 wrote `class` where other versions write `type`.
    pub fn class(&self) -> String {
        self.get("class")
            .or(self.get("type"))
            .unwrap_or_default()
            .to_owned()
    }

    pub fn child(&self, name: &str) -> Option<&Node<'a>> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn children(&self, name: &'static str) -> impl Iterator<Item = &Node<'a>> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(cause).at_line(line_at(self.before, usize::MAX))
    }

    pub fn int<T: FromStr>(&self, attribute: &str) -> Result<Option<T>> {
        self.parsed(attribute, "a whole number in range", |text| {
            text.strip_suffix(".0").unwrap_or(text).parse().ok()
        })
    }

    pub fn required<T: FromStr>(&self, attribute: &str) -> Result<T> {
        self.int(attribute)?
            .ok_or_else(|| self.fault(format!("the {} has no `{attribute}`", self.name)))
    }

    pub fn number(&self, attribute: &str, default: f64) -> Result<f64> {
        Ok(self
            .parsed(attribute, "a number in range", parse_number)?
            .unwrap_or(default))
    }

    pub fn flag(&self, attribute: &str, default: bool) -> bool {
        self.get(attribute).map_or(default, |value| {
            !(value == "0" || value.eq_ignore_ascii_case("false"))
        })
    }

    pub fn color(&self, attribute: &str) -> Result<Option<Color>> {
        self.parsed(attribute, "a colour", |text| {
            let color: Color = text.parse().ok()?;
            // Tiled puts alpha first.
            Some(if text.trim_start_matches('#').len() == 8 {
                Color::rgba(color.g, color.b, color.a, color.r)
            } else {
                color
            })
        })
    }

    fn parsed<T>(
        &self,
        attribute: &str,
        kind: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let value = self
            .get(attribute)
            .map(str::trim)
            .filter(|value| !value.is_empty());
        value
            .map(|value| {
                parse(value).ok_or_else(|| {
                    self.fault(format!(
                        "`{attribute}` is `{value:.40}`, which is not {kind}"
                    ))
                })
            })
            .transpose()
    }

    pub fn set(&mut self, attribute: &'a str, value: impl Into<Cow<'a, str>>) {
        self.attributes.retain(|(name, _)| name != attribute);
        self.attributes.push((attribute.into(), value.into()));
    }

    pub fn take(&mut self, attribute: &str) -> Option<Cow<'a, str>> {
        let index = self
            .attributes
            .iter()
            .position(|(name, _)| name == attribute)?;
        Some(self.attributes.remove(index).1)
    }

    pub fn sibling(&self, name: &'a str) -> Self {
        Self {
            name,
            before: self.before,
            ..Self::default()
        }
    }
}

pub(super) fn parse_number(text: &str) -> Option<f64> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.abs() <= 1e12)
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    nodes: usize,
}

pub(super) fn too_deep() -> String {
    format!("it is nested deeper than the limit of {MAX_DEPTH}")
}

impl<'a> Parser<'a> {
    pub fn node(&mut self, name: &'a str, offset: usize, depth: usize) -> Result<Node<'a>> {
        let node = Node {
            name,
            before: &self.text[..offset],
            ..Node::default()
        };
        self.nodes += 1;
        if depth > MAX_DEPTH {
            return Err(node.fault(too_deep()));
        }
        if self.nodes > MAX_NODES {
            return Err(node.fault(format!(
                "it has more than the limit of {MAX_NODES} elements"
            )));
        }
        Ok(node)
    }
}
