//! Markdown as models write it. `docs/markdown.md` gives the reason for each rule.
//!
//! `block` takes one line at a time and never looks back past the open paragraph. `inline` reads
//! each run of lines that some syntax ties together.

mod block;
mod digits;
mod inline;
mod reasoning;
mod references;

use std::ops::Range;

use self::block::Blocks;
#[cfg(any(feature = "commonmark", feature = "gate", feature = "html"))]
pub(super) use self::inline::read_plain;
#[cfg(feature = "commonmark")]
pub(super) use self::inline::starts_with_marker;
#[cfg(feature = "providers")]
pub(super) use self::inline::{MAX_MARKER_BYTES, private_marker_fields};
pub(super) use self::inline::{Scratch, read_field};
use self::reasoning::Reasoning;
use self::references::References;
use super::Reading;
use crate::bytes::{any_of, find, starts_with_ignoring_case};
use crate::check::without_unfinished_sequence;
use crate::error::Result;

/// No tag that shapes blocks is longer.
const MAX_TAG_BYTES: usize = 32;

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
        let shown = if self.blocks.is_in_fence() && !self.reasoning.is_inside() {
            shown
        } else {
            without_unfinished_tag(shown)
        };
        let mut ahead = self.clone();
        ahead.line(start..start + shown.len(), true, reading)?;
        ahead.blocks.preview(reading)
    }

    pub fn finish(&mut self, reading: &mut Reading<'_>) -> Result {
        let rest = self.rest(reading.input);
        if !rest.is_empty() {
            self.line(rest, false, reading)?;
        }
        self.blocks.close_all(reading)?;
        self.reasoning.abandon(reading.out);
        Ok(())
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
        self.reasoning.line(line, is_partial, &mut self.blocks, reading)
    }
}

/// Where `tag` first stands in `text`. One in backticks is only mentioned.
fn find_tag(text: &str, tag: &str) -> Option<usize> {
    let mut starts = memchr::memchr_iter(tag.as_bytes()[0], text.as_bytes());
    starts.find(|&at| starts_with_ignoring_case(&text[at..], tag) && !text[..at].ends_with('`'))
}

/// `line` without the start of a tag that shapes blocks.
fn without_unfinished_tag(line: &str) -> &str {
    let mut from = line.len().saturating_sub(MAX_TAG_BYTES);
    let begins_tag = |rest: &str| {
        let mut tags = reasoning::tags().chain(block::DETAILS_TAGS);
        tags.any(|tag| tag.len() > rest.len() && starts_with_ignoring_case(tag, rest))
    };
    while let Some(at) = find(line.as_bytes(), from, reasoning::may_start_tag) {
        if begins_tag(&line[at..]) {
            return &line[..at];
        }
        from = at + 1;
    }
    line
}
