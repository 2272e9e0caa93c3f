//! Tiled's XML files, as a tree.

use std::borrow::Cow;
use std::error::Error as _;

use quick_xml::Reader;
use quick_xml::errors::{Error as XmlError, IllFormedError};
use quick_xml::events::Event;

use super::tree::{MAX_DEPTH, Node, Source, too_deep};
use super::xml_syntax::{Tag, bad_xml, is_forbidden, is_space, resolve};
use crate::base::{Error, Result};

/// Reads the file in one pass, and gives its root element.
pub(super) fn parse(source: Source<'_>) -> Result<Node<'_>> {
    let text = source.text;
    let leading_blanks = text.len() - text.trim_start().len();
    let mut reader = Reader::from_str(&text[leading_blanks..]);
    reader.config_mut().check_comments = true;
    let mut builder = TreeBuilder {
        source,
        offset: leading_blanks,
        open: Vec::new(),
        depth_in_tile: 0,
        root: None,
    };
    loop {
        let event = match reader.read_event() {
            Ok(Event::Eof) => return builder.finish(),
            Ok(event) => event,
            Err(error) => return Err(builder.syntax_fault(&error)),
        };
        let end = leading_blanks + reader.buffer_position() as usize;
        builder.add(event, &text[builder.offset..end])?;
        builder.offset = end;
    }
}

struct TreeBuilder<'a> {
    source: Source<'a>,
    /// Where the current event starts in the file.
    offset: usize,
    /// The elements whose end tags are still to come, outermost first.
    open: Vec<Node<'a>>,
    /// How many elements are open at or below a `<tile>` of layer data. These become no nodes.
    depth_in_tile: usize,
    /// The root element, once it is closed.
    root: Option<Node<'a>>,
}

impl<'a> TreeBuilder<'a> {
    /// Takes in one event, which is `written` so in the file.
    fn add(&mut self, event: Event<'a>, written: &'a str) -> Result<()> {
        if let Event::DocType(_) = event {
            return self.check_doctype(written);
        }
        if let Some((index, character)) = written.match_indices(is_forbidden).next() {
            let cause = format!("the character {character:?} is not allowed");
            return Err(self.locate(bad_xml(cause), index));
        }
        match event {
            Event::Start(tag) => {
                if self.open.len() + self.depth_in_tile == MAX_DEPTH {
                    return Err(self.locate(Error::new(too_deep()), 0));
                }
                self.open_element(Tag::read(self.source.text, self.offset, &tag)?)?;
            }
            Event::Empty(tag) => {
                self.open_element(Tag::read(self.source.text, self.offset, &tag)?)?;
                self.close_element();
            }
            Event::End(_) => self.close_element(),
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if self.open.is_empty() => {
                if let Some(index) = written.find(|character| !is_space(character)) {
                    return Err(self.locate(bad_xml("text stands outside the root"), index));
                }
            }
            Event::Text(text) => {
                if let Some(index) = written.find("]]>") {
                    return Err(self.locate(bad_xml("`]]>` closes no CDATA"), index));
                }
                self.add_text(text.xml10_content());
            }
            Event::CData(text) => self.add_text(text.xml10_content()),
            Event::GeneralRef(_) => {
                let character = resolve(written).map_err(|error| self.locate(error, 0))?;
                self.add_text(character);
            }
            Event::Decl(_) if !self.source.text[..self.offset].trim_start().is_empty() => {
                return Err(self.locate(bad_xml("`<?xml` must come first in the file"), 0));
            }
            // The text is decoded already, so a declared encoding does not matter.
            Event::Decl(_) | Event::DocType(_) | Event::Comment(_) | Event::PI(_) | Event::Eof => {}
        }
        Ok(())
    }

    /// Old files name a DTD. Nothing is ever fetched.
    fn check_doctype(&self, written: &str) -> Result<()> {
        if let Some(index) = written.find("<!ENTITY") {
            return Err(self.locate(Error::new("XML entities are not supported"), index));
        }
        if self.root.is_some() || !self.open.is_empty() {
            return Err(self.locate(bad_xml("a DOCTYPE must come before the root"), 0));
        }
        Ok(())
    }

    fn open_element(&mut self, tag: Tag<'a>) -> Result<()> {
        if self.root.is_some() {
            return Err(self.locate(bad_xml("there is a second root element"), 0));
        }
        if self.depth_in_tile > 0 {
            self.depth_in_tile += 1;
        } else if tag.name == "tile"
            && let Some(parent) = self.open.last_mut()
            && matches!(parent.name, "data" | "chunk")
        {
            // As CSV they cost a few bytes each, and need no reader of their own.
            let csv = parent.text.to_mut();
            csv.push_str(tag.get("gid").unwrap_or("0"));
            csv.push(',');
            self.depth_in_tile = 1;
        } else {
            let mut node = self
                .source
                .new_node(tag.name, self.offset, self.open.len())?;
            node.attributes = tag.attributes;
            self.open.push(node);
        }
        Ok(())
    }

    /// The reader has seen to it that the end tag matches.
    fn close_element(&mut self) {
        if self.depth_in_tile > 0 {
            self.depth_in_tile -= 1;
        } else if let Some(node) = self.open.pop() {
            match self.open.last_mut() {
                Some(parent) => parent.children.push(node),
                None => self.root = Some(node),
            }
        }
    }

    fn add_text(&mut self, text: Cow<'a, str>) {
        if self.depth_in_tile == 0
            && let Some(node) = self.open.last_mut()
        {
            if node.text.is_empty() {
                node.text = text;
            } else {
                node.text.to_mut().push_str(&text);
            }
        }
    }

    fn finish(self) -> Result<Node<'a>> {
        match self.root {
            Some(root) => Ok(root),
            None => Err(cut_off(self.source.text)),
        }
    }

    fn syntax_fault(&self, error: &XmlError) -> Error {
        let is_unclosed = matches!(
            error,
            XmlError::Syntax(_) | XmlError::IllFormed(IllFormedError::UnclosedReference)
        );
        // A missing quote also reads on to the end of the file, but past other tags.
        let rest = &self.source.text[self.offset..];
        let is_last = rest.rfind('<').is_none_or(|index| index == 0);
        if is_unclosed && is_last && self.root.is_none() {
            return cut_off(self.source.text);
        }
        // The cause may quote a tag that runs on for the rest of the file.
        let cause = error.source().unwrap_or(error).to_string();
        let first_line = cause.lines().next().unwrap_or_default();
        self.locate(bad_xml(format!("{first_line:.200}")), 0)
    }

    /// Puts `error` on the line of the byte at `index` in the current event.
    fn locate(&self, error: Error, index: usize) -> Error {
        error.at_offset(self.source.text, self.offset + index)
    }
}

fn cut_off(text: &str) -> Error {
    Error::new("the file is cut off").at_line(text.lines().count())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::tiled::tree::MAX_NODES;

    /// The line and the cause of a refusal.
    fn refusal(text: &str) -> String {
        Node::parse(text).unwrap_err().to_string()
    }

    #[test]
    fn steps_over_all_that_is_not_content() {
        let text = "\n\n<?xml version='1.0' encoding='Shift_JIS'?>\n\
            <!DOCTYPE map SYSTEM 'map.dtd' [<!ELEMENT map ANY>]>\n\
            <!-- <a> --><map>a<!-- b --><?c <d> ?>e\n<layer/></map >\n<!-- f -->\n";
        let root = Node::parse(text).unwrap();
        assert_eq!(root.name, "map");
        assert_eq!(root.text, "ae\n");
        assert_eq!(root.children.len(), 1);
        assert_eq!(root.children[0].fault("").line(), Some(6));
    }

    #[test]
    fn resolves_references_outside_cdata() {
        let references = "&amp;&lt;&gt;&quot;&apos;&#233;&#x1F600;&amp;lt;";
        let text = format!("<a b='{references}'>{references}<![CDATA[<&amp;>]]></a>");
        let root = Node::parse(&text).unwrap();
        assert_eq!(root.get("b"), Some("&<>\"'é😀&lt;"));
        assert_eq!(root.text, "&<>\"'é😀&lt;<&amp;>");
    }

    #[test]
    fn an_attribute_keeps_only_escaped_line_breaks_and_tabs() {
        let root = Node::parse("<a b = '1\n2\t3&#10;4&#9;>'/>").unwrap();
        assert_eq!(root.get("b"), Some("1 2 3\n4\t>"));
    }

    #[test]
    fn drops_namespaces() {
        let root = Node::parse("<t:map xmlns='u' xmlns:t='v' t:width='2'></t:map>").unwrap();
        assert_eq!(root.name, "map");
        assert_eq!(root.attributes, [("width".into(), "2".into())]);
    }

    #[test]
    fn tiles_of_layer_data_become_csv() {
        let text = "<data><tile gid='7'/><tile/><tile gid='9'>x<tile gid='1'/></tile>\
            <chunk><tile gid='3'/></chunk></data>";
        let data = Node::parse(text).unwrap();
        assert_eq!(data.text, "7,0,9,");
        assert_eq!(data.children.len(), 1);
        assert_eq!(data.children[0].text, "3,");
        let tileset = Node::parse("<tileset><tile/></tileset>").unwrap();
        assert_eq!(tileset.children.len(), 1);
    }

    #[test]
    fn a_file_that_ends_anywhere_early_is_cut_off() {
        let text = "<?xml version='1.0'?>\n<a b=\"1\" c='2'>\n<!-- d -->&amp;<![CDATA[e]]><f/></a>";
        for length in 1..text.len() {
            let start = &text[..length];
            let line = start.lines().count();
            assert_eq!(refusal(start), format!("line {line}: the file is cut off"));
        }
    }

    #[test]
    fn malformed_xml_is_refused_with_its_line() {
        let cases = [
            ("<a>\n</b>\n", "expected `</a>`"),
            ("<a/>\n</a>\n", "does not match"),
            ("<a b='1'\nb='2'/>\n", "given twice"),
            ("<a\nb=1/>\n", "name=\"value\""),
            ("<a\nb='1'c='2'/>\n", "needs a space"),
            ("<a>\n<b c='1/>\n</a>", "not closed"),
            ("<a>\n<b c='1/>\n<d e='/></a>", "lacks a quote"),
            ("<a>\n<1/>\n</a>", "not a name"),
            ("<a\n\u{a0}b='1'/>\n", "not a name"),
            ("<a>\n&nbsp;\n</a>", "no known entity"),
            ("<a\nb='&nbsp;'/>\n", "no known entity"),
            ("<a>\n&#1;\n</a>", "no known entity"),
            ("<a>\nb & c\n</a>", "not closed"),
            ("<a>\n\0\n</a>", "not allowed"),
            ("<a>\n]]>\n</a>", "closes no CDATA"),
            ("<a>\n<!-- b -- c -->\n</a>", "in a comment"),
            ("<a/>\n<b/>\n", "second root"),
            ("<a/>\nb\n", "outside the root"),
            ("<!---->\nb\n<a/>", "outside the root"),
            ("<!---->\n<?xml version='1.0'?>\n<a/>", "must come first"),
            ("<a>\n<!DOCTYPE a>\n</a>", "before the root"),
        ];
        for (text, words) in cases {
            let error = refusal(text);
            assert!(error.starts_with("line 2: bad XML: "), "{text}: {error}");
            assert!(error.contains(words), "{text}: {error}");
        }
    }

    #[test]
    fn refuses_to_declare_entities() {
        let error = refusal("<!DOCTYPE a [\n<!ENTITY b 'c'>\n]><a/>");
        assert_eq!(error, "line 2: XML entities are not supported");
    }

    #[test]
    fn limits_depth_even_inside_a_tile() {
        let nested = |depth: usize| "<a>".repeat(depth) + &"</a>".repeat(depth);
        assert!(Node::parse(&nested(MAX_DEPTH)).is_ok());
        assert!(refusal(&nested(MAX_DEPTH + 1)).contains("nested deeper"));
        let in_tile = format!("<data><tile>{}</tile></data>", nested(MAX_DEPTH - 1));
        assert!(refusal(&in_tile).contains("nested deeper"));
    }

    #[test]
    fn limits_elements_but_not_tiles() {
        let tiles = "<tile/>".repeat(MAX_NODES);
        assert!(Node::parse(&format!("<data>{tiles}</data>")).is_ok());
        assert!(refusal(&format!("<a>{tiles}</a>")).contains("limit of 1000000 elements"));
    }

    #[test]
    fn limits_attributes() {
        let attributes: Vec<String> = (0..65_536).map(|index| format!("a{index}=''")).collect();
        let text = format!("<a {}/>", attributes.join(" "));
        assert!(refusal(&text).contains("limit of 65535 attributes"));
    }
}
