//! Music is decoded as it plays, on a thread of its own.

use std::sync::Arc;

use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};

use super::decoder::Decoder;
use super::encoded::Encoded;
use crate::base::{Error, Result};

pub(super) type Stream = StreamingSoundData<Error>;
pub(super) type StreamHandle = StreamingSoundHandle<Error>;

pub(super) fn open(encoded: Arc<Encoded>) -> Result<Stream> {
    Ok(StreamingSoundData::from_decoder(Decoder::new(encoded)?))
}
