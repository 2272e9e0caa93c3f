//! Tiled's XML files, as a tree.

use std::borrow::Cow;

use super::tree::{MAX_DEPTH, Node, Parser, too_deep};
use crate::base::{Error, Result, line_at};

/// XML tags in a file. A 2000x2000 layer of `<tile>` elements fits.
const MAX_TAGS: usize = 4_200_000;

impl<'a> Parser<'a> {
    pub fn xml_document(&mut self) -> Result<Node<'a>> {
        if let Some(at) = self.text.find("<!ENTITY") {
            return Err(Error::new("XML entities are not supported").at_offset(self.text, at));
        }
        // The parser reserves room for every `<` before it starts, so its own limit would come too late.
        if let Some((at, _)) = self.text.match_indices('<').nth(MAX_TAGS) {
            let cause =
                format!("it has more than the limit of {MAX_TAGS} tags: save its layers as CSV");
            return Err(Error::new(cause).at_offset(self.text, at));
        }
        self.check_depth()?;
        // Old files name a DTD. Nothing is ever fetched.
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            ..Default::default()
        };
        let skipped = self.text.len() - self.text.trim_start().len();
        let document = roxmltree::Document::parse_with_options(&self.text[skipped..], options)
            .map_err(|error| {
                let is_cut = matches!(
                    error,
                    roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode
                );
                let line = if is_cut {
                    self.text.lines().count()
                } else {
                    line_at(self.text, skipped) - 1 + error.pos().row as usize
                };
                Error::new(if is_cut {
                    "the file is cut off".to_owned()
                } else {
                    format!("bad XML: {error}")
                })
                .at_line(line)
            })?;
        self.xml(document.root_element(), skipped, 0)
    }

    /// The parser has no limit on depth, and keeps every element.
    fn check_depth(&self) -> Result<()> {
        let (mut depth, mut at) = (0_usize, 0);
        while let Some(start) = self.text[at..].find('<').map(|found| at + found) {
            let rest = &self.text[start..];
            let mut quote = None;
            let other = [
                ("<!--", "-->"),
                ("<![CDATA[", "]]>"),
                ("<?", "?>"),
                ("<!", ""),
            ]
            .into_iter()
            .find(|(opener, _)| rest.starts_with(opener));
            let end = match other {
                Some((opener, closer)) => rest[opener.len()..]
                    .find(closer)
                    .map(|found| opener.len() + found),
                None => rest.bytes().position(|byte| {
                    quote = match quote {
                        Some(open) => Some(open).filter(|&open| open != byte),
                        None => Some(byte).filter(|byte| b"\"'".contains(byte)),
                    };
                    byte == b'>' && quote.is_none()
                }),
            };
            let Some(end) = end else { break };
            if other.is_none() && !rest[..end].ends_with('/') {
                depth = if rest.starts_with("</") {
                    depth.saturating_sub(1)
                } else {
                    depth + 1
                };
            }
            if depth > MAX_DEPTH {
                return Err(Error::new(too_deep()).at_offset(self.text, start));
            }
            at = start + end;
        }
        Ok(())
    }

    fn xml(
        &mut self,
        element: roxmltree::Node<'_, 'a>,
        skipped: usize,
        depth: usize,
    ) -> Result<Node<'a>> {
        let borrowed = |text: &roxmltree::StringStorage<'a>| match text {
            roxmltree::StringStorage::Borrowed(text) => Cow::Borrowed(*text),
            owned => Cow::Owned(owned.to_string()),
        };
        let mut node = self.node(
            element.tag_name().name(),
            skipped + element.range().start,
            depth,
        )?;
        node.attributes = element
            .attributes()
            .map(|attribute| (attribute.name().into(), borrowed(attribute.value_storage())))
            .collect();
        for child in element.children() {
            if child.is_element()
                && child.has_tag_name("tile")
                && matches!(node.name, "data" | "chunk")
            {
                // As CSV they cost a few bytes each, and need no reader of their own.
                node.text
                    .to_mut()
                    .extend([child.attribute("gid").unwrap_or("0"), ","]);
            } else if child.is_element() {
                node.children.push(self.xml(child, skipped, depth + 1)?);
            } else if let Some(text) = child.text_storage().filter(|_| child.is_text()) {
                if node.text.is_empty() {
                    node.text = borrowed(text)
                } else {
                    *node.text.to_mut() += text
                }
            }
        }
        Ok(node)
    }
}
