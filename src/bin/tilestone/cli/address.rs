//! Arguments from a page's address, as in `?args=--seed+7`.

use std::iter;

use clap::Parser;
use web_sys::UrlSearchParams;

use super::TITLE;
use super::args::Cli;
use crate::game::output::complain;

/// A page has nowhere else to go, so with bad arguments it plays as with none.
pub fn parse_arguments() -> Cli {
    let words = in_address().unwrap_or_default();
    let arguments = iter::once(TITLE).chain(words.split_whitespace());
    Cli::try_parse_from(arguments).unwrap_or_else(|error| {
        complain(&error.to_string());
        Cli::parse_from([TITLE])
    })
}

fn in_address() -> Option<String> {
    let query = web_sys::window()?.location().search().ok()?;
    UrlSearchParams::new_with_str(&query).ok()?.get("args")
}
