//! Readers: they turn model output into raw events for the checker, and decide nothing.
//!
//! A reader is resumable. One shot is `advance` then `finish`; a stream repeats `advance` as the
//! input grows, and calls `preview` for what has not settled.

mod claims;
mod format;
mod markdown;
#[cfg(feature = "providers")]
mod providers;

#[cfg(feature = "providers")]
pub(crate) use self::claims::Shape;
pub use self::format::Format;
use self::markdown::Scratch;
#[cfg(feature = "providers")]
pub(crate) use self::providers::Response;
use crate::check::Checker;
use crate::error::Result;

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
    /// The text of a provider's response is Markdown.
    pub fn new(format: Format) -> Self {
        let state = match format {
            Format::Claims => State::Claims(Default::default()),
            _ => State::Markdown(Default::default()),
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
