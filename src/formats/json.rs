//! JSON files, with faults that name their line.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

#[cfg(feature = "tiled")]
use crate::base::{Error, Result};

#[cfg(feature = "tiled")]
pub(super) fn parse_json<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let fault = if error.is_eof() {
            Error::new("the file is cut off")
        } else {
            Error::new(format!("bad JSON: {error}"))
        };
        fault.at_line(error.line())
    })
}

/// The keys at the top of a JSON object. Any other text has none.
pub(super) fn top_keys(text: &str) -> Vec<String> {
    let top: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).unwrap_or_default();
    top.into_keys().collect()
}
