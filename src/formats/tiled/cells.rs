//! A tile layer's data, in each of its encodings.

use std::io::{BufReader, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::tree::Node;
use crate::base::{Error, Result};

/// Reads global tile ids one by one, so that a layer never stands in memory twice, and data that
/// inflates without end is cut short.
pub(super) enum Gids<'a> {
    Csv(std::str::Split<'a, [char; 2]>),
    Binary(BufReader<Box<dyn Read>>),
}

impl<'a> Gids<'a> {
    /// `data` says how `text`, its own or a chunk's, is encoded.
    pub fn new(data: &Node<'_>, text: &'a str) -> Result<Self> {
        match data.get("encoding").unwrap_or_default() {
            "" | "csv" => return Ok(Self::Csv(text.split([',', '\n']))),
            "base64" => {}
            other => return Err(Error::new(format!("the encoding `{other}` is unknown"))),
        }
        let digits: Vec<u8> = text
            .bytes()
            .filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=')
            .collect();
        let bytes = std::io::Cursor::new(
            STANDARD_NO_PAD
                .decode(digits)
                .map_err(|error| Error::new(format!("bad base64: {error}")))?,
        );
        Ok(Self::Binary(BufReader::new(
            match data.get("compression").unwrap_or_default() {
                "" => Box::new(bytes),
                "gzip" => Box::new(flate2::bufread::GzDecoder::new(bytes)),
                "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(bytes)),
                "zstd" => Box::new(zstd::Decoder::with_buffer(bytes)?),
                other => return Err(Error::new(format!("the compression `{other}` is unknown"))),
            },
        )))
    }

    /// `None` at the end of the data.
    #[inline]
    pub fn next(&mut self) -> Result<Option<u32>> {
        match self {
            Self::Csv(words) => {
                let word = words.map(str::trim_ascii).find(|word| !word.is_empty());
                word.map(|word| {
                    word.parse()
                        .map_err(|_| Error::new(format!("`{word:.40}` is not a tile id")))
                })
                .transpose()
            }
            Self::Binary(reader) => {
                let mut bytes = [0; 4];
                match reader.read_exact(&mut bytes) {
                    Ok(()) => Ok(Some(u32::from_le_bytes(bytes))),
                    Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => Ok(None),
                    Err(error) => Err(Error::new(format!(
                        "the compressed data is damaged: {error}"
                    ))),
                }
            }
        }
    }
}
