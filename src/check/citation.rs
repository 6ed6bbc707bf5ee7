//! A citation is a place in the application's records. The model supplies nothing but an id.

use std::ops::Range;
use std::sync::Arc;

use super::writer::Writer;
use super::{Finding, FindingCode, Raw};
use crate::checked::{Citation, CitedSource, Passage, Target, Targets};
use crate::error::Result;
use crate::sources::{ByRecord, Sources};
use crate::tree::Kind;

/// A chip's attributes, beyond what any element is charged.
const CHIP_MARKUP_BYTES: usize = 100;
/// How far back in a group of chips a repeat is looked for.
const MAX_GROUP: usize = 32;

pub(super) struct Citations {
    pub sources: Sources,
    /// For each record that has been cited, its place in the document's list.
    places: ByRecord<usize>,
    targets: Targets,
    /// Whether more records may arrive, so that a name that none has is not yet a finding.
    pub awaits_records: bool,
    /// Whether anything has been shown as pending for that reason.
    pub has_pending: bool,
}

impl Citations {
    pub fn new(sources: &Sources) -> Self {
        let (sources, places) = (sources.clone(), ByRecord::default());
        let targets = Targets::default();
        Self { sources, places, targets, awaits_records: false, has_pending: false }
    }

    pub fn target<'a>(&mut self, url: &'a str, out: &Writer) -> Target<'a> {
        self.targets.read(url, &self.sources, out.policy())
    }

    /// Cites the record with this id. If there is none, the id shows as unverified.
    pub fn cite(&mut self, id: &Raw<'_>, out: &mut Writer) -> Result {
        if let Some(record) = self.sources.position_of_marker(id.text) {
            return self.cite_record(record, id.range.clone(), out);
        }
        let kind = self.unknown(id, out)?;
        out.open_inline(kind)?;
        out.verbatim(&Raw::new(&format!("[{}]", id.text), id.range.clone())).map(|()| out.close())
    }

    /// What stands for a name that no record has. It is reported, unless its record may yet arrive.
    pub fn unknown(&mut self, name: &Raw<'_>, out: &mut Writer) -> Result<Kind> {
        if self.defers() {
            return Ok(Kind::Pending);
        }
        out.report_withheld(FindingCode::UnknownSource, name).map(|()| Kind::Unverified)
    }

    /// Whether a finding that a later record could clear is to wait. It notes that one did.
    pub fn defers(&mut self) -> bool {
        self.has_pending |= self.awaits_records;
        self.awaits_records
    }

    /// Adds a chip for the marker at `range`, unless its group has that chip already.
    pub fn cite_record(&mut self, record: usize, range: Range<usize>, out: &mut Writer) -> Result {
        self.cite_quoting(record, None, range, out)
    }

    /// The same, with the place in the record's text of the words that a provider quotes.
    pub fn cite_quoting(
        &mut self,
        record: usize,
        quoted: Option<Range<usize>>,
        range: Range<usize>,
        out: &mut Writer,
    ) -> Result {
        let source = match self.places.get(record) {
            Some(_) if drop_repeat(record, out) => return Ok(()),
            Some(place) => Arc::clone(&out.outcome.document.cited[*place]),
            None => self.list(record, range, out),
        };
        let repeated = source.id().len() + source.title().len() + source.url().map_or(0, str::len);
        out.budget.output(CHIP_MARKUP_BYTES + repeated)?;
        let mut citation = Citation::new(source);
        if let Some(quoted) = quoted.filter(|_| out.policy().shows_passages()) {
            let passage = Passage::new(self.sources.record(record), quoted);
            out.budget.output(passage.text().len())?;
            citation = citation.backed_by(vec![passage], None);
        }
        out.leaf_inline(Kind::Citation(citation))
    }

    pub fn has_cited(&self, record: usize) -> bool {
        self.places.get(record).is_some()
    }

    pub fn forget(&mut self, source: &CitedSource) {
        *self.places.entry(source.record) = None;
    }

    fn list(&mut self, record: usize, range: Range<usize>, out: &mut Writer) -> Arc<CitedSource> {
        let list = &mut out.outcome.document.cited;
        let number = self.sources.number(record).map(str::to_owned);
        let label = number.unwrap_or_else(|| (list.len() + 1).to_string());
        let document = self.sources.document(record);
        let source =
            Arc::new(CitedSource::new(self.sources.record(record), record, document, label));
        *self.places.entry(record) = Some(list.len());
        list.push(Arc::clone(&source));
        if source.is_outdated() {
            out.outcome
                .report
                .advise(Finding::new(FindingCode::Outdated, range).about(source.id()));
        }
        source
    }
}

/// Whether the chips that end the line cite `record` already. The separator before the repeat goes.
fn drop_repeat(record: usize, out: &mut Writer) -> bool {
    let siblings_from = out.spine.elements.last().map_or(0, |parent| parent.slot + 1);
    let (arena, after_last) = (out.arena(), out.spine.innermost().text_from);
    let mut text_end = arena.end().text;
    let slots = (siblings_from..arena.end().slot).rev().take(MAX_GROUP);
    let mut group = slots.map(|slot| arena.element(slot)).map_while(|element| {
        let Kind::Citation(citation) = element.kind() else { return None };
        let gap = arena.text(element.text_start(), text_end);
        text_end = element.text_start();
        is_separator(gap).then_some(citation.source().record)
    });
    let is_repeat = !out.line.is_break_due && group.any(|cited| cited == record);
    if is_repeat {
        out.outcome.document.arena.truncate_text(after_last);
    }
    is_repeat
}

/// Whether `gap` is what stands between two chips of one group.
pub(super) fn is_separator(gap: &str) -> bool {
    gap.len() <= 8 && gap.chars().all(|c| c.is_whitespace() || ",;，；、".contains(c))
}
