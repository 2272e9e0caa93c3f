//! The binary form: blocks of little-endian numbers, each with a kind and a length.

use super::{Description, Glyph};
use crate::base::{Error, Rect, Result, vec2};
use crate::resource::decode_text;

pub(super) const MAGIC: &[u8] = b"BMF";
const VERSION: u8 = 3;
const INFO: u8 = 1;
const COMMON: u8 = 2;
const PAGES: u8 = 3;
const CHARACTERS: u8 = 4;
const KERNINGS: u8 = 5;

/// `bytes` are those after the [`MAGIC`].
pub(super) fn describe(bytes: &[u8]) -> Result<Description> {
    let Some((&VERSION, mut rest)) = bytes.split_first() else {
        return Err(Error::new(format!(
            "only version {VERSION} of binary BMFont files is read: export this one as text"
        )));
    };
    let mut font = Description::default();
    while let Some((&kind, after_kind)) = rest.split_first() {
        let cut_off = || Error::new("the file is cut off");
        let (length, after_length) = after_kind.split_first_chunk().ok_or_else(cut_off)?;
        let length = u32::from_le_bytes(*length) as usize;
        let (block, next) = after_length.split_at_checked(length).ok_or_else(cut_off)?;
        add_block(&mut font, kind, block);
        rest = next;
    }
    Ok(font)
}

fn add_block(font: &mut Description, kind: u8, block: &[u8]) {
    match kind {
        INFO if block.len() >= 2 => font.size = signed_at(block, 0),
        COMMON if block.len() >= 2 => font.line_height = unsigned_at(block, 0),
        PAGES => {
            let names = block
                .split(|&byte| byte == 0)
                .filter(|name| !name.is_empty());
            font.pages.extend((0..).zip(names.map(decode_text)));
        }
        CHARACTERS => {
            for record in block.as_chunks::<20>().0 {
                font.glyphs.insert(id_at(record, 0), glyph_of(record));
            }
        }
        KERNINGS => {
            for record in block.as_chunks::<10>().0 {
                let pair = (id_at(record, 0), id_at(record, 4));
                font.kernings.insert(pair, signed_at(record, 8));
            }
        }
        _ => {}
    }
}

fn glyph_of(record: &[u8; 20]) -> Glyph {
    let [x, y, width, height] = [4, 6, 8, 10].map(|at| unsigned_at(record, at));
    Glyph {
        area: Rect::new(x, y, width, height),
        offset: vec2(signed_at(record, 12), signed_at(record, 14)),
        advance: signed_at(record, 16),
        page: record[18].into(),
        channels: record[19],
        line: None,
    }
}

fn id_at(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[at + index]))
}

fn unsigned_at(bytes: &[u8], at: usize) -> f64 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn signed_at(bytes: &[u8], at: usize) -> f64 {
    i16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}
