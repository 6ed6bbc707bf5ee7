//! Model text on its way into the checks.

use std::ops::Range;

/// Decoded but unchecked text, and where it stands in the input.
#[derive(Debug, Clone)]
pub(crate) struct Raw<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
}

impl<'a> Raw<'a> {
    pub fn new(text: &'a str, range: Range<usize>) -> Self {
        Self { text, range }
    }

    /// A piece of `input` that needed no decoding.
    pub fn of(input: &'a str, range: Range<usize>) -> Self {
        Self { text: &input[range.clone()], range }
    }

    /// Where `part` of the text stands in the input: exactly, unless decoding moved it.
    pub fn locate(&self, part: Range<usize>) -> Range<usize> {
        if self.text.len() == self.range.len() {
            self.range.start + part.start..self.range.start + part.end
        } else {
            self.range.clone()
        }
    }
}
