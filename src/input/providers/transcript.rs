//! What every adapter writes: the answer's text, where each citation stands in it, and how it ended.
//! Each addition is checked against the limits before it is kept.

use std::collections::HashMap;
use std::sync::Arc;

use super::json::{Json, Object};
use super::offsets::Unit;
use super::reported;
use super::stop::Stop;
use super::text::{AnswerText, Span};
use crate::check::{
    Anchor, Grounding, Numbering, ProvidedCitation, Reference, check_input_size, within,
};
use crate::error::Result;
use crate::policy::Limits;

/// About what checking a citation or a marker costs, in bytes of text.
const BYTES_PER_CITATION: usize = 64;
/// Real responses have a few.
const MAX_SEARCH_QUERIES: usize = 100;

pub(super) struct Transcript {
    text: AnswerText,
    pub grounding: Grounding,
    /// Changes whenever the citations or the markers do.
    pub revision: usize,
    pub stop: Stop,
    limits: Limits,
    /// Whether the next text starts a paragraph.
    is_interrupted: bool,
    /// The number of each distinct reference, so that repeats cost nothing.
    numbers: HashMap<Arc<Reference>, usize>,
    /// The references that cite the block of text being read, and what they quote.
    block: Vec<(usize, Option<Arc<str>>)>,
    /// Citations of text that has not arrived.
    waiting: Vec<(Span, Vec<usize>)>,
    /// The citations and markers that the provider has sent, repeats too.
    sent: usize,
    /// The bytes of the references and the quotations.
    cited_bytes: usize,
}

impl Transcript {
    pub fn new(limits: &Limits) -> Self {
        Self {
            text: AnswerText::new(limits.quote_search_bytes),
            grounding: Grounding::default(),
            revision: 0,
            stop: Stop::NotYet,
            // A low limit on the application's own records must not refuse a provider's results.
            limits: Limits { sources: limits.sources.max(Limits::default().sources), ..*limits },
            is_interrupted: false,
            numbers: HashMap::new(),
            block: Vec::new(),
            waiting: Vec::new(),
            sent: 0,
            cited_bytes: 0,
        }
    }

    pub fn text(&self) -> &str {
        self.text.as_str()
    }

    /// What checking it all would cost, in bytes of text.
    pub fn weight(&self) -> usize {
        let Grounding { citations, markers, .. } = &self.grounding;
        let count = citations.len() + markers.len();
        self.text().len() + self.cited_bytes + BYTES_PER_CITATION * count
    }

    /// Returns where `text` starts.
    pub fn write(&mut self, text: &str) -> Result<usize> {
        if std::mem::take(&mut self.is_interrupted) && !self.text().is_empty() {
            self.text.push("\n\n");
        }
        let start = self.text().len();
        check_input_size(start + text.len(), &self.limits)?;
        self.text.push(text);
        Ok(start)
    }

    /// Notes something that is not text, such as a tool call, so that the text around it is not joined.
    pub fn interrupt(&mut self) {
        self.is_interrupted = true;
    }

    /// The text of a span, if it is short.
    pub fn short_text(&mut self, span: &Span, unit: Unit, most: usize) -> Option<&str> {
        self.text.short(span, unit, most)
    }

    /// A refusal stands, whatever is said after it.
    pub fn end(&mut self, stop: Stop) {
        if self.stop != Stop::Declined {
            self.stop = stop;
        }
    }

    pub fn decline(&mut self, words: &str) {
        self.stop = Stop::Declined;
        self.grounding.declined_words.push_str(words);
    }

    /// Ends for the provider's `reason`, if it gives one. If that is an error, `detail` says more.
    pub fn end_for(&mut self, reason: &str, detail: Json<'_>) -> Result {
        if !reason.is_empty() {
            self.end(Stop::of(reason).ok_or_else(|| reported(detail.as_written()))?);
        }
        Ok(())
    }

    /// Ends a whole message for the reason under `key`. A missing key means complete, and null means
    /// unfinished.
    pub fn end_message(&mut self, message: &Object<'_>, key: &str) -> Result {
        self.end(if message.has_null(key) { Stop::NotYet } else { Stop::Complete });
        self.end_for(&message.text(key), message.get("error"))
    }

    /// Returns the number by which the reference is cited.
    pub fn refer(&mut self, reference: Reference) -> Result<usize> {
        if let Some(number) = self.numbers.get(&reference) {
            return Ok(*number);
        }
        let number = self.numbers.len();
        within(number + 1, self.limits.sources, "sources", "sources")?;
        self.cited_bytes += reference.bytes();
        let reference = Arc::new(reference);
        self.grounding.references.push(Arc::clone(&reference));
        self.numbers.insert(reference, number);
        Ok(number)
    }

    /// Counts a citation or a listed source against the limit.
    pub fn count(&mut self) -> Result {
        self.sent += 1;
        within(self.sent, self.limits.claims, "citations", "claims")
    }

    pub fn cite_whole(&mut self, reference: usize) -> Result {
        self.count().map(|()| self.cite(Anchor::Whole, reference, None))
    }

    /// Cites the current block of text, which may not have arrived yet.
    pub fn cite_block(&mut self, reference: Reference, quote: Option<String>) -> Result {
        self.count()?;
        let citation = (self.refer(reference)?, quote.map(Arc::from));
        if self.block.last() != Some(&citation) {
            self.block.push(citation);
        }
        Ok(())
    }

    pub fn end_block(&mut self) {
        if self.block.is_empty() {
            return;
        }
        let anchor = self.text.after_words(self.text().len());
        for (reference, quote) in std::mem::take(&mut self.block) {
            self.cite(anchor, reference, quote);
        }
    }

    /// Cites each of `sources`, for which `refer` gives a reference's number.
    pub fn cite_span<T>(
        &mut self,
        span: Span,
        sources: impl IntoIterator<Item = T>,
        mut refer: impl FnMut(T, &mut Self) -> Result<usize>,
    ) -> Result {
        let mut references = Vec::new();
        for source in sources {
            self.count()?;
            references.push(refer(source, self)?);
        }
        if !references.is_empty() && !self.place(&span, &references, false) {
            self.waiting.push((span, references));
        }
        Ok(())
    }

    /// Makes `[name]` in the text cite the reference.
    pub fn define_marker(&mut self, name: String, reference: usize) -> Result {
        self.count()?;
        self.grounding.markers.push((name, reference));
        self.revision += 1;
        Ok(())
    }

    /// Makes `[number]` cite the reference, and no number stand for a record's id.
    pub fn define_number(&mut self, number: usize, reference: usize) -> Result {
        self.grounding.numbering = self.grounding.numbering.max(Numbering::ProvidersNumbers);
        self.define_marker(number.to_string(), reference)
    }

    /// Forgets the markers so far, for a list that replaces them.
    pub fn start_list(&mut self, numbering: Numbering) {
        self.grounding.markers.clear();
        self.grounding.numbering = self.grounding.numbering.max(numbering);
        self.revision += 1;
    }

    /// Notes that the provider counts documents that the application did not send.
    pub fn note_fetched_page(&mut self) {
        self.grounding.has_fetched_pages = true;
        self.revision += 1;
    }

    pub fn note_search_query(&mut self, query: String) {
        let queries = &mut self.grounding.search_queries;
        if queries.len() < MAX_SEARCH_QUERIES && !queries.contains(&query) {
            self.cited_bytes += query.len();
            queries.push(query);
            self.revision += 1;
        }
    }

    pub fn finish(&mut self) {
        self.end_block();
        for (span, references) in std::mem::take(&mut self.waiting) {
            self.place(&span, &references, true);
        }
    }

    /// Returns whether the span has been cited. At the last try it always is.
    fn place(&mut self, span: &Span, references: &[usize], is_last: bool) -> bool {
        let url = self.grounding.references[references[0]].url.as_deref();
        let anchor = self.text.locate(span, url, is_last);
        let Some(anchor) = anchor.or(is_last.then_some(Anchor::OutOfRange)) else { return false };
        references.iter().for_each(|reference| self.cite(anchor, *reference, None));
        true
    }

    fn cite(&mut self, anchor: Anchor, reference: usize, quote: Option<Arc<str>>) {
        let citation = ProvidedCitation { anchor, reference, quote };
        if self.grounding.citations.last() != Some(&citation) {
            self.cited_bytes += citation.quote.as_deref().map_or(0, str::len);
            self.grounding.citations.push(citation);
            self.revision += 1;
        }
    }
}
