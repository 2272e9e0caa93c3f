//! A tile layer's data, in each of its encodings.

use std::io::{BufReader, Cursor, ErrorKind, Read};
use std::str::Split;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::tree::Node;
use crate::base::{Error, Result};

/// Reads global tile ids one by one, so that a layer never stands in memory twice, and data that
/// inflates without end is cut short.
pub(super) enum GidStream<'a> {
    Csv(Split<'a, [char; 2]>),
    Binary(BufReader<Box<dyn Read>>),
}

impl<'a> GidStream<'a> {
    /// `data` says how `text`, its own or a chunk's, is encoded.
    pub fn new(data: &Node<'_>, text: &'a str) -> Result<Self> {
        match data.get("encoding").unwrap_or_default() {
            "" | "csv" => Ok(Self::Csv(text.split([',', '\n']))),
            "base64" => {
                let bytes = decode_base64(text)?;
                let compression = data.get("compression").unwrap_or_default();
                let reader = decompress(bytes, compression)?;
                Ok(Self::Binary(BufReader::new(reader)))
            }
            other => Err(Error::new(format!("the encoding `{other}` is unknown"))),
        }
    }

    /// `None` at the end of the data.
    #[inline]
    pub fn next(&mut self) -> Result<Option<u32>> {
        match self {
            Self::Csv(words) => {
                let Some(word) = words.map(str::trim_ascii).find(|word| !word.is_empty()) else {
                    return Ok(None);
                };
                match word.parse() {
                    Ok(gid) => Ok(Some(gid)),
                    Err(_) => Err(Error::new(format!("`{word:.40}` is not a tile id"))),
                }
            }
            Self::Binary(reader) => {
                let mut bytes = [0; 4];
                match reader.read_exact(&mut bytes) {
                    Ok(()) => Ok(Some(u32::from_le_bytes(bytes))),
                    Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
                    Err(error) => Err(Error::new(format!(
                        "the compressed data is damaged: {error}"
                    ))),
                }
            }
        }
    }
}

pub(super) fn decode_base64(text: &str) -> Result<Vec<u8>> {
    let digits: Vec<u8> = text
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=')
        .collect();
    STANDARD_NO_PAD
        .decode(digits)
        .map_err(|error| Error::new(format!("bad base64: {error}")))
}

fn decompress(bytes: Vec<u8>, compression: &str) -> Result<Box<dyn Read>> {
    let bytes = Cursor::new(bytes);
    match compression {
        "" => Ok(Box::new(bytes)),
        "gzip" => Ok(Box::new(GzDecoder::new(bytes))),
        "zlib" => Ok(Box::new(ZlibDecoder::new(bytes))),
        "zstd" => Ok(Box::new(zstd::Decoder::with_buffer(bytes)?)),
        other => Err(Error::new(format!("the compression `{other}` is unknown"))),
    }
}
