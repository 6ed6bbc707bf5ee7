//! Code spans.

use std::ops::Range;

use super::scan::Scan;
use super::shadow::{AtomKind, PUNCTUATION};
use crate::bytes::{any_of, find, run_length};

/// A longer run opens nothing, which bounds the number of searches that can fail.
const MAX_BACKTICKS: usize = 16;

/// Remembers the lengths of run that have no closer, so that each is searched for once.
#[derive(Debug, Default)]
pub(super) struct Backticks([bool; MAX_BACKTICKS + 1]);

impl Backticks {
    /// The length of the run at `at`, and the code that it opens.
    pub fn span(&mut self, text: &str, at: usize) -> (usize, Option<Range<usize>>) {
        let length = run_length(&text[at..], b'`');
        let Some(is_unclosed @ false) = self.0.get_mut(length) else { return (length, None) };
        let mut from = at + length;
        while let Some(start) = find(text.as_bytes(), from, any_of!(b'`')) {
            let closer = run_length(&text[start..], b'`');
            if closer == length {
                return (length, Some(at + length..start));
            }
            from = start + closer;
        }
        *is_unclosed = true;
        (length, None)
    }
}

impl Scan<'_> {
    pub fn code_span(&mut self, at: usize) -> usize {
        let (length, code) = self.backticks.span(self.text, at);
        if let Some(code) = code {
            return self.atom(
                at..code.end + length,
                AtomKind::Code(self.unpadded(code)),
                PUNCTUATION,
            );
        }
        self.result.is_open = true;
        if !self.is_growing() || length > MAX_BACKTICKS {
            return self.literal(at..at + length);
        }
        let so_far = self.text[at + length..].trim_end_matches('`');
        // Three backticks after a sentence start a fence, once the line ends.
        if so_far.trim().is_empty() || (length == 3 && so_far.len() < 20 && !so_far.contains(' ')) {
            return self.hold_from(at);
        }
        let code = AtomKind::Code(at + length..at + length + so_far.len());
        self.atom(at..self.text.len(), code, PUNCTUATION)
    }

    /// One space on each side only keeps the code apart from its backticks.
    fn unpadded(&self, code: Range<usize>) -> Range<usize> {
        let (text, pad) = (&self.text[code.clone()], [' ', '\n']);
        let is_padded =
            text.starts_with(pad) && text.ends_with(pad) && !text.trim_matches(pad).is_empty();
        if is_padded { code.start + 1..code.end - 1 } else { code }
    }
}
