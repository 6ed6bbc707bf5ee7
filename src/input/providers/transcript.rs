//! What every adapter writes: the answer's text, and where each citation stands in it.

use std::ops::Range;

use super::offsets::{Offsets, Unit};
use crate::check::{Ending, Grounding, Place, Reference};
use crate::policy::{Limits, MAX_ADDRESS_BYTES};

/// What a span has around its URL, if it is only a link.
const MAX_LINK_EXTRA_BYTES: usize = 400;
/// The longest list or heading marker that a span may run on into.
const MAX_LINE_START_BYTES: usize = 16;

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

pub(super) struct Transcript {
    text: String,
    offsets: Offsets,
    pub grounding: Grounding,
    pub revision: usize,
    pub failure: Option<String>,
    /// Whether the next text starts a paragraph.
    is_interrupted: bool,
    /// References that cite the block of text being read.
    block: Vec<usize>,
    /// Citations of text that has not arrived.
    waiting: Vec<(Span, Vec<usize>)>,
    waiting_count: usize,
    /// How much more text may be searched for spans whose numbers are wrong.
    search_budget: usize,
    max_citations: usize,
}

impl Transcript {
    pub fn new(limits: &Limits) -> Self {
        Self {
            text: String::new(),
            offsets: Offsets::default(),
            // A stream that never says that it has ended was cut off.
            grounding: Grounding { ending: Ending::CutOff, ..Grounding::default() },
            revision: 0,
            failure: None,
            is_interrupted: false,
            block: Vec::new(),
            waiting: Vec::new(),
            waiting_count: 0,
            search_budget: limits.quote_search_bytes,
            max_citations: limits.claims,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn citation_count(&self) -> usize {
        let Grounding { citations, references, .. } = &self.grounding;
        references.len().max(citations.len() + self.waiting_count)
    }

    /// How many more references it takes to pass the limit, after which reading on is no use.
    pub fn room(&self) -> usize {
        self.max_citations.saturating_add(1).saturating_sub(self.citation_count())
    }

    /// Returns where `text` starts.
    pub fn write(&mut self, text: &str) -> usize {
        if std::mem::take(&mut self.is_interrupted) && !self.text.is_empty() {
            self.text.push_str("\n\n");
        }
        self.text.push_str(text);
        self.text.len() - text.len()
    }

    /// Notes something that is not text, such as a tool call, so that the text around it is not joined.
    pub fn interrupt(&mut self) {
        self.is_interrupted = true;
    }

    /// A refusal stands, whatever is said after it.
    pub fn end(&mut self, ending: Ending) {
        match (&mut self.grounding.ending, ending) {
            (Ending::Declined(words), Ending::Declined(more)) => words.push_str(&more),
            (Ending::Declined(_), _) => {}
            (current, ending) => *current = ending,
        }
    }

    /// Returns the number by which the reference is cited.
    pub fn refer(&mut self, reference: Reference) -> usize {
        self.grounding.references.push(reference);
        self.grounding.references.len() - 1
    }

    pub fn cite(&mut self, place: Place, reference: usize) {
        self.grounding.citations.push((place, reference));
        self.revision += 1;
    }

    /// Makes `[name]` in the text cite the reference.
    pub fn define_marker(&mut self, name: String, reference: usize) {
        self.grounding.markers.push((name, reference));
        self.revision += 1;
    }

    /// Starts the provider's own list of markers, or starts it again.
    pub fn own_markers(&mut self) {
        self.grounding.markers.clear();
        self.grounding.owns_markers = true;
        self.revision += 1;
    }

    /// Cites the current block of text, which may not have arrived yet.
    pub fn cite_block(&mut self, reference: Reference) {
        let reference = self.refer(reference);
        self.block.push(reference);
    }

    pub fn end_block(&mut self) {
        if self.block.is_empty() {
            return;
        }
        let place = self.after_words(self.text.len());
        std::mem::take(&mut self.block).into_iter().for_each(|it| self.cite(place, it));
    }

    pub fn cite_span(&mut self, span: Span, references: Vec<usize>) {
        match self.locate(&span, &references, false) {
            Some(place) => references.into_iter().for_each(|it| self.cite(place, it)),
            None => {
                self.waiting_count += references.len().max(1);
                self.waiting.push((span, references));
            }
        }
    }

    /// The text of a span, if it is short.
    pub fn short_text(&mut self, span: &Span, unit: Unit, most: usize) -> Option<&str> {
        let range = self.range(span, unit).filter(|range| range.len() <= most)?;
        Some(&self.text[range])
    }

    pub fn finish(&mut self) {
        self.end_block();
        self.waiting_count = 0;
        for (span, references) in std::mem::take(&mut self.waiting) {
            let place = self.locate(&span, &references, true).unwrap_or(Place::OutOfRange);
            references.into_iter().for_each(|it| self.cite(place, it));
        }
    }

    fn locate(&mut self, span: &Span, references: &[usize], is_last: bool) -> Option<Place> {
        let units = [span.unit, Unit::Utf16, Unit::Characters, Unit::Bytes];
        let Some(repeated) = span.text.as_deref().filter(|text| !text.is_empty()) else {
            let url = references.first().and_then(|it| self.grounding.references[*it].url.as_ref());
            let url = url.filter(|url| url.len() <= MAX_ADDRESS_BYTES).cloned();
            if url.is_some_and(|url| units.iter().any(|unit| self.is_link(span, *unit, &url))) {
                return Some(Place::InText);
            }
            // Characters past U+FFFF make a count in UTF-16 overshoot the end.
            let end = (self.range(span, span.unit))
                .or_else(|| self.range(span, Unit::Utf16).filter(|_| is_last))?
                .end;
            return Some(if span.end == 0 { Place::Whole } else { self.after_words(end) });
        };
        let exact = units.into_iter().find_map(|unit| {
            self.range(span, unit).filter(|range| self.text[range.clone()] == *repeated)
        });
        let end = exact
            .map(|range| range.end)
            .or_else(|| is_last.then(|| self.search(span, repeated))?);
        end.map(|end| self.after_words(end))
    }

    fn range(&mut self, span: &Span, unit: Unit) -> Option<Range<usize>> {
        let mut offset = |count| self.offsets.after(&self.text, span.base, count, unit);
        Some(offset(span.start)?..offset(span.end)?).filter(|range| range.start <= range.end)
    }

    fn is_link(&mut self, span: &Span, unit: Unit, url: &str) -> bool {
        let text = self.short_text(span, unit, url.len() + MAX_LINK_EXTRA_BYTES);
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

    /// A span often runs on over a line's end, a table's border or the next line's marker.
    fn after_words(&self, end: usize) -> Place {
        let trim = |end: usize| {
            let is_blank = |byte: &&u8| b" \t\r\n|".contains(byte);
            let blank = self.text.as_bytes()[..end].iter().rev().take(256).take_while(is_blank);
            end - blank.count()
        };
        let end = trim(end);
        let tail = self.text.as_bytes()[..end].iter().rev().take(MAX_LINE_START_BYTES);
        let marker = tail.take_while(|byte| b" -*+#>.)0123456789".contains(byte)).count();
        let (before, marker) = self.text[..end].split_at(end - marker);
        let is_marker = before.ends_with('\n') && !marker.ends_with(|c: char| c.is_ascii_digit());
        match if is_marker { trim(before.len()) } else { end } {
            0 => Place::Whole,
            end => Place::After(end),
        }
    }
}
