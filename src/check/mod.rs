//! The one checker. Every input calls it with raw events, and only it adds to the tree.

mod annotation;
mod budget;
mod checkpoint;
mod citation;
mod claim;
mod ending;
mod finding;
mod formula;
mod link;
mod origins;
mod outcome;
mod quote;
mod record_label;
#[cfg(feature = "providers")]
mod reference;
mod report;
mod statements;
mod writer;

use std::ops::Range;

use self::annotation::{Annotations, Chips};
#[cfg(feature = "html")]
pub(crate) use self::budget::too_deep;
pub(crate) use self::budget::{check_input_size, within};
pub(crate) use self::checkpoint::{Checkpoint, Shown, Tail};
use self::citation::Citations;
pub(crate) use self::claim::Evidence;
pub use self::ending::Ending;
pub use self::finding::{Diagnostic, DiagnosticCode, Finding, FindingCode};
use self::formula::Formulas;
pub(crate) use self::link::OpenLink;
use self::origins::Origins;
pub(crate) use self::outcome::Outcome;
use self::quote::Quotations;
#[cfg(feature = "providers")]
pub(crate) use self::reference::{
    Anchor, Grounding, Matcher, Numbering, Position, ProvidedCitation, Reference,
};
pub(crate) use self::report::{Report, Reported};
pub(crate) use self::statements::statements;
use self::statements::{Lines, Statements};
pub use self::statements::{Statement, StatementSource};
use self::writer::Writer;
use crate::checked::Image;
pub(crate) use crate::checked::{
    Layout, MAX_FORMULA_BYTES, Raw, Text, without_unfinished_sequence,
};
use crate::error::{Error, ErrorCode, Result};
use crate::policy::Policy;
use crate::sources::Sources;
use crate::tree::{Kind, Notice, RefusalReason, Stance, Support};

/// The events that a reader can give. Each goes to the part that decides on it.
pub(crate) struct Checker {
    out: Writer,
    citations: Citations,
    annotations: Annotations,
    formulas: Formulas,
    quotations: Quotations,
    statements: Option<Statements>,
    /// Why the text ends early, once it is known that it does.
    pub ending: Option<Ending>,
}

impl Checker {
    pub fn new(policy: &Policy, sources: &Sources) -> Result<Self> {
        let limit = policy.limits().sources;
        if sources.len() > limit {
            let message = format!("more than {limit} source records (limits.sources)");
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let mut out = Writer::new(policy);
        for id in sources.unusable() {
            out.outcome.report.advise(Finding::new(FindingCode::BadRecord, 0..0).about(id));
        }
        let statements = Statements::new(policy, sources);
        if statements.is_some() {
            out.origins = Origins::kept();
        }
        out.outcome.sources = sources.clone();
        Ok(Self {
            out,
            statements,
            citations: Citations::new(sources),
            annotations: Annotations::default(),
            quotations: Quotations::default(),
            formulas: Formulas::default(),
            ending: None,
        })
    }

    pub fn policy(&self) -> &Policy {
        self.out.policy()
    }

    pub fn sources(&self) -> &Sources {
        &self.citations.sources
    }

    pub fn outcome(&self) -> &Outcome {
        &self.out.outcome
    }

    pub fn into_outcome(self) -> Outcome {
        self.out.outcome
    }

    /// A stream keeps the outcome between its steps, and lends it back for each.
    pub fn swap_outcome(&mut self, outcome: &mut Outcome) {
        std::mem::swap(&mut self.out.outcome, outcome);
    }

    pub fn reserve(&mut self, input_bytes: usize) {
        self.out.outcome.document.arena.reserve(input_bytes);
    }

    /// While more records may arrive, a name that none has is pending, and is no finding.
    pub fn await_records(&mut self, may_arrive: bool) {
        self.citations.awaits_records = may_arrive;
    }

    /// Whether anything waits for a record, so that the text must be checked again at the end.
    pub fn has_pending(&self) -> bool {
        self.citations.has_pending
    }

    /// Follows the reader's last event, of a frame that may still grow or of the whole answer.
    pub fn end_frame(&mut self, length: usize, is_final: bool) {
        self.compare(if is_final { Lines::Settled } else { Lines::Growing });
        if is_final {
            self.out.outcome.conclude(length);
        }
    }

    /// The error that the findings so far amount to, under a policy that rejects.
    pub fn verdict(&self) -> Result {
        let report = self.policy().rejects_findings().then_some(&self.out.outcome.report);
        report.and_then(|report| report.rejection()).map_or(Ok(()), Err)
    }

    #[inline]
    pub fn open_block(&mut self, kind: Kind) -> Result {
        self.out.open_block(kind)
    }

    #[inline]
    pub fn open_inline(&mut self, kind: Kind) -> Result {
        self.out.open_inline(kind)
    }

    pub fn close(&mut self) {
        self.out.close();
    }

    /// Ends an element that the model never ended.
    pub fn close_unfinished(&mut self) {
        self.out.spine.close(&mut self.out.outcome.document.arena, true);
    }

    pub fn leaf_block(&mut self, kind: Kind) -> Result {
        self.out.leaf_block(kind)
    }

    /// Prose. A line break that was decoded from an entity starts a line like any other.
    pub fn text(&mut self, raw: &Raw<'_>) -> Result {
        if raw.is_decoded() && raw.text.contains('\n') {
            for (index, line) in raw.text.split('\n').enumerate() {
                if index > 0 {
                    self.soft_break();
                }
                self.text(&Raw::new(line, raw.range.clone()))?;
            }
            return Ok(());
        }
        if raw.text.is_empty() { Ok(()) } else { self.out.text(raw) }
    }

    /// A line's indentation and markers. They show nothing, but hidden characters there are reported.
    pub fn markers(&mut self, raw: &Raw<'_>) -> Result {
        if raw.text.is_ascii() { Ok(()) } else { self.out.clean(raw).map(drop) }
    }

    /// The end of a line of the input.
    pub fn soft_break(&mut self) {
        self.out.soft_break();
    }

    /// A `<br>`.
    pub fn hard_break(&mut self) -> Result {
        self.out.hard_break()
    }

    pub fn open_code_block(&mut self, info: &Raw<'_>) -> Result {
        self.out.open_code_block(info)
    }

    /// Adds to the open code block.
    pub fn code_text(&mut self, raw: &Raw<'_>) -> Result {
        self.out.verbatim(raw)
    }

    /// Adds the line breaks and the indentation that come before a line of code.
    pub fn code_space(&mut self, newlines: usize, spaces: usize) -> Result {
        (0..newlines).try_for_each(|_| self.out.append(&Text::NEWLINE))?;
        (0..spaces).try_for_each(|_| self.out.append(&Text::SPACE))
    }

    pub fn inline_code(&mut self, raw: &Raw<'_>) -> Result {
        self.out.inline_code(raw)
    }

    pub fn formula(&mut self, raw: &Raw<'_>, layout: Layout) -> Result {
        self.formulas.write(raw, layout, &mut self.out)
    }

    /// Whether a marker here may cite. One that starts a line heads the model's own source list.
    pub fn accepts_marker(&self) -> bool {
        self.out.may_cite()
    }

    /// Shows a marker that may not cite. The next marker is then at the start of the line too.
    pub fn plain_marker(&mut self, marker: &Raw<'_>) -> Result {
        let had_words = self.out.line.has_words;
        self.text(marker).map(|()| self.out.line.has_words = had_words)
    }

    pub fn cite(&mut self, id: &Raw<'_>) -> Result {
        self.citations.cite(id, &mut self.out)
    }

    /// Starts a link. With `citing_label`, the label as typed, a link to a record cites it.
    pub fn open_link(&mut self, url: &Raw<'_>, citing_label: Option<&str>) -> Result<OpenLink> {
        OpenLink::open(url, citing_label, &mut self.citations, &mut self.out)
    }

    pub fn close_link(&mut self, link: OpenLink) -> Result {
        link.close(&mut self.citations, &mut self.out)
    }

    /// Whether [`Checker::open_link`] would show nothing but a chip.
    pub fn is_only_chip(&mut self, url: &str, typed_label: &str) -> bool {
        link::is_only_chip(url, typed_label, &mut self.citations, &self.out)
    }

    /// An address in prose, with a scheme or `www.`.
    pub fn bare_url(&mut self, url: &Raw<'_>) -> Result {
        link::bare_address(url, &mut self.citations, &mut self.out)
    }

    /// Starts what is left of an image. Its alt text follows.
    pub fn open_image(&mut self, url: &Raw<'_>) -> Result {
        self.report_withheld(FindingCode::Image, url)?;
        let image = Image::new(&self.citations.target(url.text, &self.out), self.sources());
        self.out.budget.output(image.source().map_or(0, |it| {
            it.title().len() + it.excerpt().map_or(0, str::len) + url.text.len()
        }))?;
        self.out.open_inline(Kind::Image(image))
    }

    /// Reports a tag that a browser would act on. The reader shows it as text, or removes it.
    pub fn raw_html(&mut self, tag: &Raw<'_>) -> Result {
        self.report_withheld(FindingCode::RawHtml, tag)
    }

    /// Starts a claim. In a stream, its evidence may not have arrived.
    pub fn open_claim(&mut self, stance: Stance, evidence: Option<&Evidence>) -> Result {
        let support = evidence.map_or(Support::Pending, |it| it.support(&self.citations));
        self.open_block(Kind::Claim { stance, support })
    }

    /// Ends a claim or a row with its citations and marks.
    pub fn evidence(&mut self, stance: Stance, evidence: &Evidence) -> Result {
        evidence.write(stance, &mut self.citations, &mut self.out)
    }

    pub fn quotation(&mut self, id: &Raw<'_>, words: &Raw<'_>) -> Result {
        self.quotations.write(id, words, &mut self.citations, &mut self.out)
    }

    pub fn refusal(&mut self, reason: RefusalReason, detail: &Raw<'_>) -> Result {
        self.out.outcome.report.withhold(DiagnosticCode::Refusal, detail);
        self.leaf_block(Kind::Notice(Notice::Refusal(reason)))
    }

    pub fn report(&mut self, code: FindingCode, range: Range<usize>) -> Result {
        self.out.report(code, range)
    }

    /// Reports a finding, and keeps the model's text for restricted diagnostics.
    pub fn report_withheld(&mut self, code: FindingCode, withheld: &Raw<'_>) -> Result {
        self.out.report_withheld(code, withheld)
    }

    /// Where in the input a provider's next chip is due.
    #[inline]
    pub fn next_annotation(&self) -> Option<usize> {
        self.annotations.next_place(&self.out)
    }

    /// Adds the chips that are due at `offset`.
    pub fn annotate(&mut self, offset: usize) -> Result {
        self.with_chips(|annotations, chips| annotations.write_due(offset, chips))
    }

    /// As `annotate`, after a block that can hold no chip.
    #[inline]
    pub fn annotate_block(&mut self, offset: usize) -> Result {
        self.with_chips(|annotations, chips| annotations.write_due_as_block(offset, chips))
    }

    /// Ends a text of `length` bytes with the citations that have no place, and any early ending.
    pub fn conclude(&mut self, length: usize) -> Result {
        ending::close_frame(&mut self.out);
        self.with_chips(|annotations, chips| annotations.write_rest(length, chips))?;
        let words = &self.annotations.declined_words;
        self.ending.map_or(Ok(()), |ending| ending.write(words, length, &mut self.out))
    }

    #[inline]
    fn with_chips(
        &mut self,
        write: impl FnOnce(&mut Annotations, &mut Chips<'_>) -> Result,
    ) -> Result {
        let Self { annotations, citations, quotations, out, .. } = self;
        write(annotations, &mut Chips { citations, quotations, out })
    }

    /// Takes the formulas that `earlier` has converted, and what they cost.
    pub fn inherit_formulas(&mut self, earlier: &mut Self) {
        self.formulas = std::mem::take(&mut earlier.formulas);
    }

    /// Takes what `earlier` has looked for in the records, and what that cost. They must be the same.
    pub fn inherit_searches(&mut self, earlier: &mut Self) {
        self.quotations = std::mem::take(&mut earlier.quotations);
        if let (Some(own), Some(earlier)) = (&mut self.statements, &mut earlier.statements) {
            own.judgements = std::mem::take(&mut earlier.judgements);
        }
    }

    /// Takes all that has been read for settled.
    pub fn save(&mut self, point: &mut Checkpoint) {
        self.compare(Lines::Settled);
        point.save(&self.citations, &self.out);
        point.annotations = self.annotations.next;
    }

    /// Goes back to `point`, and moves what came after it into `tail`.
    pub fn restore(&mut self, point: &Checkpoint, tail: &mut Tail) {
        point.restore(tail, &mut self.citations, &mut self.out);
        self.annotations.next = point.annotations;
    }

    pub fn shown(&self) -> Shown {
        Shown { blocks: self.block_count(), sources: self.outcome().document.cited.len() }
    }

    pub fn block_count(&self) -> u32 {
        self.out.spine.root.children
    }

    /// Replaces the whole answer with the notice that it failed, whatever the limits.
    pub fn fail(&mut self) {
        (self.out, self.statements) = (Writer::new(self.policy()), None);
        self.out.spine.open(&mut self.out.outcome.document.arena, Kind::Notice(Notice::Failed));
        self.out.close();
    }

    fn compare(&mut self, lines: Lines) {
        if let Some(statements) = &mut self.statements {
            statements.compare(lines, &self.citations.sources, &mut self.out);
        }
    }
}
