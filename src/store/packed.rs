//! A value as compressed bytes: zstd over `postcard`.

use std::io::Read;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zstd::Decoder;
use zstd::bulk::compress;

use super::map_data::damaged;
use crate::base::{Error, Result};

/// The most that one value may unpack to.
const MAX_BYTES: u64 = 512 << 20;
const COMPRESSION_LEVEL: i32 = 3;

pub(super) fn pack(value: &impl Serialize) -> Result<Vec<u8>> {
    let plain = postcard::to_stdvec(value).map_err(Error::new)?;
    if plain.len() as u64 > MAX_BYTES {
        let limit = MAX_BYTES >> 20;
        return Err(Error::new(format!(
            "it is larger than the limit of {limit} MB"
        )));
    }
    Ok(compress(&plain, COMPRESSION_LEVEL)?)
}

pub(super) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let mut decoder = Decoder::with_buffer(bytes)?.take(MAX_BYTES);
    let mut plain = Vec::new();
    decoder.read_to_end(&mut plain).map_err(damaged)?;
    postcard::from_bytes(&plain).map_err(damaged)
}
