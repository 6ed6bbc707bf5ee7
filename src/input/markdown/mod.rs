//! Markdown as models write it. `docs/markdown.md` gives the reason for each rule.
//!
//! `block` takes one line at a time and never looks back past the open paragraph. `inline` masks a
//! shadow of each run of lines for pulldown-cmark, and takes the characters from the original.

mod block;
mod inline;
mod reasoning;

use std::ops::Range;

use self::block::Blocks;
#[cfg(any(feature = "gate", feature = "html"))]
pub(super) use self::inline::read_plain;
#[cfg(feature = "providers")]
pub(super) use self::inline::{MAX_MARKER_BYTES, private_marker_fields};
pub(super) use self::inline::{Scratch, read_field};
use self::reasoning::Reasoning;
use super::Reading;
use crate::bytes::{any_of, find};
use crate::check::without_unfinished_sequence;
use crate::error::Result;

#[derive(Debug, Clone, Default)]
pub(super) struct Reader {
    /// Just after the last line ending.
    consumed: usize,
    reasoning: Reasoning,
    blocks: Blocks,
}

impl Reader {
    pub fn advance(&mut self, reading: &mut Reading<'_>) -> Result {
        loop {
            let rest = self.rest(reading.input);
            let Some(end) = find(reading.input.as_bytes(), rest.start, any_of!(b'\n' | b'\r'))
            else {
                return self.blocks.settle_before(&reading.input[rest], reading);
            };
            self.consumed = end + 1;
            self.line(rest.start..end, false, reading)?;
        }
    }

    pub fn preview(&self, reading: &mut Reading<'_>) -> Result {
        let start = self.rest(reading.input).start;
        let shown = without_unfinished_sequence(&reading.input[start..]);
        let shown = self.reasoning.without_unfinished_tag(shown);
        let mut ahead = self.clone();
        if !self.blocks.holds_back(shown) {
            ahead.line(start..start + shown.len(), true, reading)?;
        }
        ahead.blocks.preview(reading)
    }

    pub fn finish(&mut self, reading: &mut Reading<'_>) -> Result {
        let rest = self.rest(reading.input);
        if !rest.is_empty() {
            self.line(rest, false, reading)?;
        }
        self.blocks.close_all(reading)?;
        self.reasoning.abandon(reading.out);
        reading.out.conclude(reading.input.len())
    }

    pub fn open_from(&self) -> usize {
        self.blocks.open_from().unwrap_or(self.consumed)
    }

    /// The unread input, without a BOM or the second half of a CRLF.
    fn rest(&self, input: &str) -> Range<usize> {
        let (read, unread) = input.split_at(self.consumed);
        let unread = match read.as_bytes().last() {
            None => unread.strip_prefix('\u{feff}'),
            Some(b'\r') => unread.strip_prefix('\n'),
            Some(_) => None,
        };
        unread.map_or(self.consumed, |unread| input.len() - unread.len())..input.len()
    }

    fn line(&mut self, line: Range<usize>, is_partial: bool, reading: &mut Reading<'_>) -> Result {
        match self.reasoning.take(line, is_partial, &mut self.blocks, reading)? {
            Some(answer) => self.blocks.line(answer, is_partial, reading),
            None => Ok(()),
        }
    }
}
