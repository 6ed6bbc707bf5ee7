//! Readers: they turn model output into raw events for the checker, and decide nothing.
//!
//! A reader is resumable. One shot is `advance` then `finish`; a stream repeats `advance` as the
//! input grows, and calls `preview` for what has not settled.

mod claims;
mod markdown;

use serde::Deserialize;

use self::markdown::Scratch;
use crate::check::Checker;
use crate::error::Result;

/// The form of the model's output. It is never guessed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Markdown, as models write it
    #[default]
    Markdown,
    /// Claim JSON: {"blocks": [...]}
    Claims,
}

pub(crate) struct Reader {
    state: State,
    scratch: Scratch,
}

enum State {
    Markdown(markdown::Reader),
    Claims(Box<claims::Reader>),
}

/// What every step of reading needs.
struct Reading<'a> {
    /// All the input so far. Readers keep ranges into it, never copies.
    input: &'a str,
    out: &'a mut Checker,
    scratch: &'a mut Scratch,
}

impl Reader {
    pub fn new(format: Format) -> Self {
        let state = match format {
            Format::Markdown => State::Markdown(Default::default()),
            Format::Claims => State::Claims(Default::default()),
        };
        Self { state, scratch: Scratch::default() }
    }

    /// Reads all that no later input could change.
    pub fn advance(&mut self, input: &str, out: &mut Checker) -> Result {
        let reading = &mut Reading { input, out, scratch: &mut self.scratch };
        match &mut self.state {
            State::Markdown(reader) => reader.advance(reading),
            State::Claims(reader) => reader.advance(reading),
        }
    }

    /// After `advance`: reads the rest as it should look for now, and stays where it was.
    pub fn preview(&mut self, input: &str, out: &mut Checker) -> Result {
        let reading = &mut Reading { input, out, scratch: &mut self.scratch };
        match &self.state {
            State::Markdown(reader) => reader.preview(reading),
            State::Claims(reader) => reader.preview(reading),
        }
    }

    /// After `advance`: reads the rest as the end of the answer.
    pub fn finish(&mut self, input: &str, out: &mut Checker) -> Result {
        let reading = &mut Reading { input, out, scratch: &mut self.scratch };
        match &mut self.state {
            State::Markdown(reader) => reader.finish(reading),
            State::Claims(reader) => reader.finish(reading),
        }
    }

    /// Where the input that `preview` reads begins.
    pub fn open_from(&self) -> usize {
        match &self.state {
            State::Markdown(reader) => reader.open_from(),
            State::Claims(reader) => reader.open_from(),
        }
    }
}
