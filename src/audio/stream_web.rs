//! A browser has no thread to decode music on, so a piece is decoded whole as it starts.

pub(super) use kira::sound::static_sound::{
    StaticSoundData as Stream, StaticSoundHandle as StreamHandle,
};

pub(super) use super::decoder::decode_whole as open;
