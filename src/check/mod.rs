//! The one checker. Every input calls it with raw events, and only it adds to the tree.

mod annotation;
mod budget;
mod checkpoint;
mod citation;
mod claim;
mod code;
mod finding;
mod label;
mod link;
mod math;
mod quote;
mod raw;
#[cfg(feature = "providers")]
mod reference;
mod text;

use std::ops::Range;

#[cfg(feature = "providers")]
pub(crate) use self::annotation::Ending;
use self::budget::Budget;
#[cfg(feature = "html")]
pub(crate) use self::budget::too_deep;
pub(crate) use self::budget::{check_input_size, within};
pub(crate) use self::checkpoint::{Checkpoint, Shown, Tail};
pub use self::citation::{Citation, CitedSource};
pub(crate) use self::claim::Evidence;
pub use self::code::CodeInfo;
pub use self::finding::{Diagnostic, Finding, FindingCode};
pub(crate) use self::link::OpenLink;
pub use self::link::{Link, LinkStatus};
pub use self::math::Formula;
pub(crate) use self::math::{Layout, MAX_FORMULA_BYTES};
pub(crate) use self::raw::Raw;
#[cfg(feature = "providers")]
pub(crate) use self::reference::{Grounding, Place, Reference};
pub(crate) use self::text::{Text, is_hidden, without_unfinished_sequence};
use crate::answer::Answer;
use crate::error::{Error, ErrorCode, Result};
use crate::policy::{Limits, Policy};
use crate::sources::{ByRecord, Sources};
use crate::tree::{Document, Kind, Spine};
use crate::unicode::{is_alphanumeric, starts_right_to_left};

pub(crate) struct Checker {
    answer: Answer,
    sources: Sources,
    limits: Limits,
    spine: Spine,
    flow: Flow,
    budget: Budget,
    /// For each record that has been cited, its place in the document's list.
    cited: ByRecord<usize>,
    annotations: annotation::Annotations,
    surveyed: text::Surveyed,
    quotable: quote::Quotable,
    formulas: math::Recent,
}

/// Where the inline content stands.
#[derive(Debug, Clone, Copy, Default)]
struct Flow {
    /// Whether the line has shown anything yet. A marker that starts a line cites nothing.
    has_content: bool,
    /// Whether the line has just been ended by a `<br>` or a displayed formula.
    is_broken: bool,
    /// A line break waits for what follows, since a displayed formula needs none.
    owes_break: bool,
    /// How many links are open. Nothing inside a link may be a link or a citation.
    links: u32,
}

impl Checker {
    pub fn new(policy: &Policy, sources: &Sources) -> Result<Self> {
        let limits = *policy.limits();
        if sources.len() > limits.sources {
            let message = format!("more than {} source records (limits.sources)", limits.sources);
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        Ok(Self {
            answer: Answer::new(Document::new(policy)),
            sources: sources.clone(),
            limits,
            spine: Spine::default(),
            flow: Flow::default(),
            budget: Budget::default(),
            cited: Default::default(),
            annotations: Default::default(),
            surveyed: Default::default(),
            quotable: Default::default(),
            formulas: Default::default(),
        })
    }

    /// The answer that stands for a stored one whose evidence the reader may not see.
    #[cfg(feature = "providers")]
    pub fn withheld(policy: &Policy) -> Result<Answer> {
        let mut checker = Self::new(policy, &Sources::default())?;
        checker.report(FindingCode::Withheld, 0..0)?;
        checker.leaf_block(Kind::Notice(crate::tree::Notice::Withheld))?;
        Ok(checker.into_answer())
    }

    pub fn policy(&self) -> &Policy {
        self.answer.document.policy()
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    pub fn into_answer(self) -> Answer {
        self.answer
    }

    pub fn reserve(&mut self, input_bytes: usize) {
        self.answer.document.arena.reserve(input_bytes);
    }

    /// The error that the findings so far amount to, under a policy that rejects.
    pub fn verdict(&self) -> Result {
        let findings = &self.answer.findings;
        let Some(first) = findings.first().filter(|_| self.policy().rejects_findings()) else {
            return Ok(());
        };
        let details: Vec<_> = self.answer.diagnostics.iter().map(|it| &*it.detail).collect();
        Err(Error::new(ErrorCode::Rejected, format!("the policy rejects the answer: {first}"))
            .with_retry(Finding::retry_message_for_all(findings).unwrap_or_default())
            .with_restricted(details.join("\n")))
    }

    #[inline]
    pub fn open_block(&mut self, kind: Kind) -> Result {
        let is_cell = matches!(kind, Kind::Cell { .. });
        if is_cell {
            self.budget.cell(&self.limits)?;
        }
        // A column of citations is common, and is no list of the model's own sources.
        self.flow = Flow { has_content: is_cell, ..Flow::default() };
        self.push(kind)
    }

    #[inline]
    pub fn open_inline(&mut self, kind: Kind) -> Result {
        self.pay_break()?;
        self.push(kind)
    }

    pub fn close(&mut self) {
        self.spine.close(&mut self.answer.document.arena, false);
    }

    /// Ends an element that the model never ended.
    pub fn close_unfinished(&mut self) {
        self.spine.close(&mut self.answer.document.arena, true);
    }

    pub fn leaf_block(&mut self, kind: Kind) -> Result {
        self.open_block(kind)?;
        self.close();
        Ok(())
    }

    pub fn text(&mut self, raw: &Raw<'_>) -> Result {
        if raw.text.is_empty() {
            return Ok(());
        }
        self.pay_break()?;
        let text = self.clean(raw)?;
        self.prose(&text)
    }

    /// A line's indentation and markers. They show nothing, but hidden characters there are reported.
    pub fn markers(&mut self, raw: &Raw<'_>) -> Result {
        if raw.text.is_ascii() { Ok(()) } else { self.clean(raw).map(drop) }
    }

    /// The end of a line of the input.
    pub fn soft_break(&mut self) {
        self.flow.owes_break = !self.flow.is_broken;
        self.flow.has_content = false;
    }

    /// A `<br>`.
    pub fn hard_break(&mut self) -> Result {
        self.leaf_inline(Kind::Break)?;
        self.flow = Flow { links: self.flow.links, is_broken: true, ..Flow::default() };
        Ok(())
    }

    pub fn report(&mut self, code: FindingCode, range: Range<usize>) -> Result {
        within(self.answer.findings.len() + 1, self.limits.findings, "findings", "findings")?;
        self.answer.findings.push(Finding::new(code, range));
        Ok(())
    }

    /// Reports a finding, and keeps the model's text for restricted diagnostics.
    fn report_withheld(&mut self, code: FindingCode, withheld: &Raw<'_>) -> Result {
        self.report(code, withheld.range.clone())?;
        self.withhold(code.as_str(), withheld);
        Ok(())
    }

    fn withhold(&mut self, code: &'static str, withheld: &Raw<'_>) {
        let Range { start, end } = withheld.range;
        self.answer.diagnostics.push(Diagnostic { code, start, end, detail: withheld.text.into() });
    }

    #[inline(always)]
    fn clean<'a>(&mut self, raw: &Raw<'a>) -> Result<Text<'a>> {
        match self.surveyed.pass(raw) {
            Some(text) => Ok(text),
            None => self.clean_and_report(raw),
        }
    }

    fn clean_and_report<'a>(&mut self, raw: &Raw<'a>) -> Result<Text<'a>> {
        let joined_to = self.answer.document.arena.text_from(self.spine.innermost().text_from);
        let (text, removed) = Text::clean(raw.text, joined_to.chars().next_back());
        if let Some(removed) = removed {
            self.report(FindingCode::HiddenCharacters, raw.slice(removed).range)?;
        }
        Ok(text)
    }

    fn prose(&mut self, prose: &Text<'_>) -> Result {
        if !self.flow.has_content {
            // Spaces, bullets and emoji before a marker do not make its line a sentence.
            self.flow.has_content = prose.as_str().contains(is_alphanumeric);
        }
        self.flow.is_broken = self.flow.is_broken && prose.as_str().trim_start().is_empty();
        self.spine.direct(&mut self.answer.document.arena, prose.as_str());
        self.append(prose)?;
        if starts_right_to_left(prose.as_str()) {
            self.spine.redirect(&mut self.answer.document.arena);
        }
        Ok(())
    }

    #[inline(always)]
    fn append(&mut self, text: &Text<'_>) -> Result {
        self.budget.output(text.as_str().len(), &self.limits)?;
        self.answer.document.arena.push_text(text);
        Ok(())
    }

    fn leaf_inline(&mut self, kind: Kind) -> Result {
        self.open_inline(kind)?;
        self.close();
        self.show_content();
        Ok(())
    }

    fn show_content(&mut self) {
        (self.flow.has_content, self.flow.is_broken) = (true, false);
    }

    #[inline]
    fn pay_break(&mut self) -> Result {
        if self.flow.owes_break { self.add_break() } else { Ok(()) }
    }

    fn add_break(&mut self) -> Result {
        self.flow.owes_break = false;
        self.push(Kind::Break).map(|()| self.close())
    }

    #[inline(always)]
    fn push(&mut self, kind: Kind) -> Result {
        if self.spine.elements.len() >= self.limits.depth {
            return Err(budget::too_deep(self.limits.depth));
        }
        self.budget.nodes(1, &self.limits)?;
        self.spine.open(&mut self.answer.document.arena, kind);
        Ok(())
    }
}
