//! An XML element being put together.

use std::fmt::Display;
use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::base::{Color, DVec2, Result};
use crate::formats::tiled::xml_syntax::is_forbidden;

#[must_use]
pub(super) struct Element {
    name: &'static str,
    attributes: Vec<(&'static str, String)>,
    pub children: Vec<Element>,
    text: String,
}

impl Element {
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
        }
    }

    pub fn with(mut self, attribute: &'static str, value: impl Display) -> Self {
        self.attributes
            .push((attribute, fit_for_xml(&value.to_string())));
        self
    }

    /// The same, unless the value is the one that a reader assumes.
    pub fn unless<T: Display + PartialEq>(
        self,
        attribute: &'static str,
        value: T,
        usual: T,
    ) -> Self {
        if value == usual {
            self
        } else {
            self.with(attribute, value)
        }
    }

    pub fn with_vector(self, [x, y]: [&'static str; 2], value: DVec2, usual: f64) -> Self {
        self.unless(x, value.x, usual).unless(y, value.y, usual)
    }

    /// Tiled puts alpha first.
    pub fn with_color(self, attribute: &'static str, Color { r, g, b, a }: Color) -> Self {
        self.with(attribute, format!("#{a:02x}{r:02x}{g:02x}{b:02x}"))
    }

    pub fn with_children(mut self, children: impl IntoIterator<Item = Element>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn with_text(self, text: &str) -> Self {
        let text = fit_for_xml(text);
        Self { text, ..self }
    }

    /// Whether it says nothing.
    pub fn is_bare(&self) -> bool {
        self.attributes.is_empty() && self.children.is_empty()
    }

    /// A file with this as its root.
    pub fn to_file(&self) -> Result<Vec<u8>> {
        let mut writer = Writer::new_with_indent(Vec::new(), ' ', 1);
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        self.write(&mut writer)?;
        let mut bytes = writer.into_inner();
        bytes.push(b'\n');
        Ok(bytes)
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let attributes = self
            .attributes
            .iter()
            .map(|(name, value)| (*name, value.as_str()));
        let element = writer.create_element(self.name).with_attributes(attributes);
        if !self.text.is_empty() {
            element.write_text_content(BytesText::new(&self.text))?;
        } else if self.children.is_empty() {
            element.write_empty()?;
        } else {
            element.write_inner_content(|writer| {
                for child in &self.children {
                    child.write(writer)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// XML has no way to write most control characters.
fn fit_for_xml(text: &str) -> String {
    text.replace(is_forbidden, "\u{fffd}")
}
