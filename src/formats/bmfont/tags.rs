//! The text and XML forms, which have the same tags with the same keys.

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use super::{ALL_CHANNELS, Description, Glyph};
use crate::base::{Error, Rect, Result, vec2};

/// No position or size in a font is larger.
const MAX_NUMBER: f64 = 65_535.0;

struct Tag {
    name: String,
    values: Vec<(String, String)>,
    line: usize,
}

impl Tag {
    fn text(&self, key: &str) -> Option<&str> {
        let mut values = self.values.iter();
        let (_, value) = values.find(|(known, _)| known.eq_ignore_ascii_case(key))?;
        Some(value)
    }

    /// 0 if it is left out, as some tools do.
    fn number(&self, key: &str) -> Result<f64> {
        let text = self.text(key).unwrap_or("0");
        match text.parse::<f64>() {
            Ok(number) if number.abs() <= MAX_NUMBER => Ok(number),
            _ => Err(Error::new(format!(
                "`{key}` must be a number of at most {MAX_NUMBER}, not `{text}`"
            ))),
        }
    }

    /// The id of a character or a page. -1 is the glyph for missing characters.
    fn id(&self, key: &str) -> Result<u32> {
        let id = self.text(key).and_then(|text| text.parse::<i32>().ok());
        let id = id.ok_or_else(|| Error::new(format!("`{}` needs a whole `{key}`", self.name)))?;
        Ok(id.cast_unsigned())
    }

    fn to_glyph(&self) -> Result<Glyph> {
        Ok(Glyph {
            page: self.number("page")? as u32,
            area: Rect {
                position: vec2(self.number("x")?, self.number("y")?),
                size: vec2(self.number("width")?, self.number("height")?),
            },
            offset: vec2(self.number("xoffset")?, self.number("yoffset")?),
            advance: self.number("xadvance")?,
            channels: self.number("chnl")? as u8 & ALL_CHANNELS,
            line: Some(self.line),
        })
    }

    /// Tags and keys that drawing does not need are passed over.
    fn add_to(&self, font: &mut Description) -> Result<()> {
        match self.name.to_ascii_lowercase().as_str() {
            "info" => font.size = self.number("size")?,
            "common" => font.line_height = self.number("lineHeight")?,
            "page" => {
                let file = self
                    .text("file")
                    .ok_or_else(|| Error::new("`page` needs a `file`"))?;
                font.pages.push((self.id("id")?, file.to_owned()));
            }
            "char" => {
                font.glyphs.insert(self.id("id")?, self.to_glyph()?);
            }
            "kerning" => {
                let pair = (self.id("first")?, self.id("second")?);
                font.kernings.insert(pair, self.number("amount")?);
            }
            _ => {}
        }
        Ok(())
    }
}

pub(super) fn describe(text: &str) -> Result<Description> {
    let mut font = Description::default();
    let mut add = |tag: Tag| {
        tag.add_to(&mut font)
            .map_err(|error| error.at_line(tag.line))
    };
    if text.trim_start().starts_with('<') {
        read_xml(text, add)?;
    } else {
        for (index, line) in text.lines().enumerate() {
            add(read_line(line, index + 1))?;
        }
    }
    Ok(font)
}

/// A line such as `page id=0 file="my font.png"`.
fn read_line(text: &str, line: usize) -> Tag {
    let text = text.trim();
    let (name, mut rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let mut values = Vec::new();
    while let Some((before, after)) = rest.split_once('=') {
        let (value, next) = match after.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        // Some tools write `letter="""`, which leaves a stray mark before the next key.
        let key = before.split_whitespace().last().unwrap_or_default();
        values.push((key.to_owned(), value.to_owned()));
        rest = next;
    }
    let name = name.to_owned();
    Tag { name, values, line }
}

fn read_xml(text: &str, mut add: impl FnMut(Tag) -> Result<()>) -> Result<()> {
    let mut reader = Reader::from_str(text);
    let mut line = 1;
    loop {
        let start = reader.buffer_position() as usize;
        let fault = |cause: &dyn std::fmt::Display| Error::new(cause).at_line(line);
        match reader.read_event().map_err(|error| fault(&error))? {
            Event::Start(element) | Event::Empty(element) => {
                let mut values = Vec::new();
                for attribute in element.attributes().with_checks(false) {
                    let attribute = attribute.map_err(|error| fault(&error))?;
                    let value = attribute.normalized_value(XmlVersion::Implicit1_0);
                    let value = value.map_err(|error| fault(&error))?;
                    values.push((attribute.key.as_ref().to_owned(), value.into_owned()));
                }
                let name = element.name().as_ref().to_owned();
                add(Tag { name, values, line })?;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        let read = text.get(start..reader.buffer_position() as usize);
        line += read.unwrap_or_default().matches('\n').count();
    }
}
