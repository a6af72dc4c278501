//! A reply as JSON. Every sentence in it is the library's own.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use sprague::{Error, Limit, Result};
use sprague_front::report::Message;

/// A report, which has borrowed from what it describes, as text.
pub(crate) type Json = Box<RawValue>;

pub(crate) fn json(report: &impl Serialize) -> Result<Json> {
    to_raw_value(report).map_err(|error| Error::invalid(error.to_string()))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Failure<'a> {
    message: Message,
    help: Option<Message>,
    /// Null for bad input. "endless" is for a rule that seems not to end, where more time might still give an answer.
    #[cfg_attr(test, ts(type = r#""time" | "memory" | "method" | "endless" | null"#))]
    limit: Option<&'static str>,
    /// The line at fault: before the word, the word, and after it.
    place: Option<(&'a str, &'a str, &'a str)>,
}

impl<'a> Failure<'a> {
    pub(crate) fn new(error: &'a Error, seems_endless: bool) -> Self {
        let limit = error.limit().map(|limit| match limit {
            _ if seems_endless => "endless",
            Limit::Time => "time",
            Limit::Memory => "memory",
            _ => "method",
        });
        let place = error.place().map(|(line, span)| (&line[..span.start], &line[span.clone()], &line[span.end..]));
        Self { message: error.message().into(), help: error.help().map(Message::from), limit, place }
    }
}

/// A report on a position, and whether a game from there would open.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Offer<Report> {
    pub(crate) report: Report,
    pub(crate) is_playable: bool,
}

#[derive(Serialize)]
pub(crate) struct Reply<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) value: Option<&'a Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) failure: Option<Failure<'a>>,
    pub(crate) warnings: Vec<Message>,
}
