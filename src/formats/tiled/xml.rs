//! Tiled's XML files, as a tree.

use std::borrow::Cow;

use super::tree::{MAX_DEPTH, Node, Parser};
use crate::formats::line_at;
use crate::{Error, Result};

/// XML elements in a file. A 2000x2000 layer of `<tile>` elements fits.
const MAX_ELEMENTS: usize = 4_200_000;

impl<'a> Parser<'a> {
    pub fn xml_document(&mut self) -> Result<Node<'a>> {
        self.check_xml_size()?;
        // Old files name a DTD. Entities are refused above, and nothing is ever fetched.
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let skipped = self.text.len() - self.text.trim_start().len();
        let document = roxmltree::Document::parse_with_options(&self.text[skipped..], options).map_err(|error| {
            let is_cut = matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode);
            let line = if is_cut {
                self.text.lines().count()
            } else {
                line_at(self.text, skipped) - 1 + error.pos().row as usize
            };
            Error::new(if is_cut { "the file is cut off".to_owned() } else { format!("bad XML: {error}") })
                .at_line(line)
        })?;
        self.xml(document.root_element(), skipped, 0)
    }

    /// The XML parser recurses and keeps every element, so its input is measured first.
    fn check_xml_size(&mut self) -> Result<()> {
        let (mut depth, mut count, mut at) = (0_usize, 0, 0);
        while let Some(start) = self.text[at..].find('<').map(|found| at + found) {
            let rest = &self.text[start..];
            let mut quote = None;
            let closer = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", "!")]
                .into_iter()
                .find(|(opener, _)| rest.starts_with(opener));
            let end = match closer {
                Some((_, closer)) => rest.find(closer),
                None => rest.bytes().position(|byte| {
                    quote = if quote.is_some() {
                        quote.filter(|&open| open != byte)
                    } else {
                        Some(byte).filter(|byte| b"\"'".contains(byte))
                    };
                    byte == b'>' && quote.is_none()
                }),
            };
            let Some(end) = end else { break };
            if closer.is_none() && !rest[..end].ends_with('/') {
                depth = if rest.starts_with("</") { depth.saturating_sub(1) } else { depth + 1 };
            }
            (at, count) = (start + end, count + 1);
            let fault = match () {
                () if depth > MAX_DEPTH => format!("it is nested deeper than the limit of {MAX_DEPTH}"),
                () if count > MAX_ELEMENTS => {
                    format!("it has more than the limit of {MAX_ELEMENTS} elements: save its layers as CSV")
                }
                () if rest.starts_with("<!ENTITY") => "XML entities are not supported".to_owned(),
                () => continue,
            };
            return Err(Error::new(fault).at_line(line_at(self.text, start)));
        }
        Ok(())
    }

    fn xml(&mut self, element: roxmltree::Node<'_, 'a>, skipped: usize, depth: usize) -> Result<Node<'a>> {
        let borrowed = |text: &roxmltree::StringStorage<'a>| match text {
            roxmltree::StringStorage::Borrowed(text) => Cow::Borrowed(*text),
            owned => Cow::Owned(owned.to_string()),
        };
        let mut node = self.node(element.tag_name().name(), skipped + element.range().start, depth)?;
        node.attributes = element
            .attributes()
            .map(|attribute| (attribute.name().into(), borrowed(attribute.value_storage())))
            .collect();
        for child in element.children() {
            if child.is_element() && child.has_tag_name("tile") && matches!(node.name, "data" | "chunk") {
                // As CSV they cost a few bytes each, and need no reader of their own.
                node.text.to_mut().extend([child.attribute("gid").unwrap_or("0"), ","]);
            } else if child.is_element() {
                node.children.push(self.xml(child, skipped, depth + 1)?);
            } else if let Some(text) = child.text_storage().filter(|_| child.is_text()) {
                if node.text.is_empty() { node.text = borrowed(text) } else { *node.text.to_mut() += text }
            }
        }
        Ok(node)
    }
}
