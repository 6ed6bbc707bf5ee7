//! A provider's events. Their text streams as Markdown does, but a citation may point back into
//! what has settled, and then the text is checked again.

use super::{LAZY_TAIL_FRACTION, Status, Stream};
use crate::error::Result;
use crate::input::Response;
use crate::sources::Sources;

pub(super) struct Streamed {
    response: Response,
    sources: Sources,
    /// The response's revision that the frame shows.
    shown: Option<usize>,
    /// The bytes received since the last check of the whole, which pay for the next.
    credit: usize,
}

impl Streamed {
    pub fn new(response: Response, sources: &Sources) -> Box<Self> {
        Box::new(Self { response, sources: sources.clone(), shown: None, credit: 0 })
    }

    pub fn push(&mut self, chunk: &[u8], stream: &mut Stream) -> Result {
        self.response.push(chunk)?;
        self.credit += chunk.len();
        stream.input.push_str(&self.response.text()[stream.input.len()..]);
        let is_stale = self.shown != Some(self.response.revision());
        let is_paid = self.credit >= self.response.weight() / LAZY_TAIL_FRACTION;
        match (is_stale, is_paid) {
            (false, _) => stream.read_fresh(),
            (true, true) => self.read_again(Status::Open, true, stream),
            // The text waits too, since its markers may mean something else now.
            (true, false) => Ok(()),
        }
    }

    pub fn finish(&mut self, stream: &mut Stream) -> Result {
        self.response.finish()?;
        stream.input.push_str(&self.response.text()[stream.input.len()..]);
        self.read_again(Status::Finished, true, stream)
    }

    pub fn set_sources(
        &mut self,
        sources: &Sources,
        status: Status,
        stream: &mut Stream,
    ) -> Result {
        self.sources = sources.clone();
        self.read_again(status, false, stream)
    }

    fn read_again(
        &mut self,
        status: Status,
        has_same_sources: bool,
        stream: &mut Stream,
    ) -> Result {
        let mut checker = self.response.checker(&self.sources)?;
        if has_same_sources {
            checker.inherit(&mut stream.checker);
        }
        (self.shown, self.credit) = (Some(self.response.revision()), 0);
        stream.read_again(checker, status)
    }
}
