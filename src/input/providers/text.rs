//! The answer's text, and where in it a provider's span ends.

use std::ops::Range;

use super::offsets::{Offsets, Unit};
use crate::check::Anchor;
use crate::policy::MAX_ADDRESS_BYTES;

/// What a span has around its URL, if it is only a link.
const MAX_LINK_EXTRA_BYTES: usize = 400;
/// The longest list or heading marker that a span may run on into.
const MAX_LINE_START_BYTES: usize = 16;
/// How far a chip moves back over spaces and borders.
const MAX_BLANK_BYTES: usize = 256;

/// A stretch of the answer, as a provider gives it.
#[derive(Debug, Clone)]
pub(super) struct Span {
    /// The byte at which the provider starts counting.
    pub base: usize,
    pub start: usize,
    pub end: usize,
    /// The unit that the provider is thought to count in.
    pub unit: Unit,
    /// The stretch's own text. It overrules the numbers.
    pub text: Option<String>,
}

pub(super) struct AnswerText {
    text: String,
    offsets: Offsets,
    /// How much more text may be searched for spans whose numbers are wrong.
    search_budget: usize,
}

impl AnswerText {
    pub fn new(search_budget: usize) -> Self {
        Self { text: String::new(), offsets: Offsets::default(), search_budget }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// The text of a span, if it is short.
    pub fn short(&mut self, span: &Span, unit: Unit, most: usize) -> Option<&str> {
        let range = self.range(span, unit).filter(|range| range.len() <= most)?;
        Some(&self.text[range])
    }

    /// Where the chips of a span that cites `url` go. `None` if the text does not hold it, so far.
    pub fn locate(&mut self, span: &Span, url: Option<&str>, is_last: bool) -> Option<Anchor> {
        let units = [span.unit, Unit::Utf16, Unit::Characters, Unit::Bytes];
        let Some(repeated) = span.text.as_deref() else {
            let url = url.filter(|url| url.len() <= MAX_ADDRESS_BYTES);
            if url.is_some_and(|url| units.iter().any(|unit| self.is_link(span, *unit, url))) {
                return Some(Anchor::InText);
            }
            // Characters past U+FFFF make a count in UTF-16 overshoot the end.
            let end = (self.range(span, span.unit))
                .or_else(|| self.range(span, Unit::Utf16).filter(|_| is_last))?
                .end;
            return Some(if span.end == 0 { Anchor::Whole } else { self.after_words(end) });
        };
        let exact = units.into_iter().find_map(|unit| {
            self.range(span, unit).filter(|range| self.text[range.clone()] == *repeated)
        });
        let end = exact
            .map(|range| range.end)
            .or_else(|| is_last.then(|| self.search(span, repeated))?);
        end.map(|end| self.after_words(end))
    }

    /// Moves `end` back to the last word. A span often runs on over a line's end, a table's border or
    /// the next line's marker.
    pub fn after_words(&self, end: usize) -> Anchor {
        let before = |end: usize| self.text.as_bytes()[..end].iter().rev();
        let trim = |end: usize| {
            let is_blank = |byte: &&u8| b" \t\r\n|".contains(byte);
            end - before(end).take(MAX_BLANK_BYTES).take_while(is_blank).count()
        };
        let end = trim(end);
        let tail = before(end).take(MAX_LINE_START_BYTES);
        let marker = tail.take_while(|byte| b" -*+#>.)0123456789".contains(byte)).count();
        let (before, marker) = self.text[..end].split_at(end - marker);
        let is_marker = before.ends_with('\n') && !marker.ends_with(|c: char| c.is_ascii_digit());
        match if is_marker { trim(before.len()) } else { end } {
            0 => Anchor::Whole,
            end => Anchor::After(end),
        }
    }

    fn range(&mut self, span: &Span, unit: Unit) -> Option<Range<usize>> {
        let mut offset = |count| self.offsets.after(&self.text, span.base, count, unit);
        Some(offset(span.start)?..offset(span.end)?).filter(|range| range.start <= range.end)
    }

    fn is_link(&mut self, span: &Span, unit: Unit, url: &str) -> bool {
        let text = self.short(span, unit, url.len() + MAX_LINK_EXTRA_BYTES);
        let address = url.split(['?', '#']).next().unwrap_or(url);
        text.and_then(|text| text.split_once("](")).is_some_and(|(_, to)| to.starts_with(address))
    }

    /// The end of the occurrence of `repeated` that is nearest to where the numbers point.
    fn search(&mut self, span: &Span, repeated: &str) -> Option<usize> {
        self.search_budget = self.search_budget.checked_sub(self.text.len())?;
        let near = self.offsets.after(&self.text, span.base, span.start, span.unit);
        let (text, near) = (self.text.as_bytes(), near.unwrap_or(self.text.len()));
        let before = &text[..text.len().min(near + repeated.len())];
        let candidates = [
            memchr::memmem::rfind(before, repeated.as_bytes()),
            memchr::memmem::find(&text[near..], repeated.as_bytes()).map(|at| near + at),
        ];
        Some(candidates.into_iter().flatten().min_by_key(|at| at.abs_diff(near))? + repeated.len())
    }
}
