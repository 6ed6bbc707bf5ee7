//! Claims and their evidence, and refusals.

use std::collections::HashSet;
use std::ops::Range;

use super::{Checker, FindingCode, Raw};
use crate::config::Name;
use crate::error::Result;
use crate::tree::{Kind, Mark, Notice, RefusalReason, Stance, Support};

/// The ids that a claim or a row cites, and where they stand in the input.
#[derive(Debug, Clone)]
pub(crate) struct Evidence {
    pub ids: Vec<Name>,
    pub range: Range<usize>,
}

impl Checker {
    /// Starts a claim. In a stream, its evidence may not have arrived.
    pub fn open_claim(&mut self, stance: Stance, evidence: Option<&Evidence>) -> Result {
        let support = match evidence {
            Some(evidence) if self.supports(evidence) => Support::Cited,
            Some(_) => Support::Unsupported,
            None => Support::Pending,
        };
        self.open_block(Kind::Claim { stance, support })
    }

    /// Ends a claim or a row with its citations and marks. A guessed id is never shown.
    pub fn evidence(&mut self, stance: Stance, evidence: &Evidence) -> Result {
        self.budget.claim(&self.limits)?;
        let mut seen = HashSet::new();
        let mut has_unknown = false;
        for Name(id) in &evidence.ids {
            if evidence.ids.len() > 1 && !seen.insert(id) {
                continue;
            }
            if let Some(record) = self.sources.position(id) {
                self.cite_record(record)?;
            } else {
                has_unknown = true;
                let id = Raw::new(id, evidence.range.clone());
                self.report_withheld(FindingCode::UnknownSource, &id)?;
            }
        }
        if !self.supports(evidence) {
            self.report(FindingCode::UnsupportedClaim, evidence.range.clone())?;
            self.leaf_inline(Kind::Mark(Mark::Unsupported))?;
        } else if has_unknown {
            self.leaf_inline(Kind::Unverified)?;
        }
        match stance {
            Stance::Stated => Ok(()),
            Stance::Inferred => self.leaf_inline(Kind::Mark(Mark::Inferred)),
            Stance::Disputed => self.leaf_inline(Kind::Mark(Mark::Disputed)),
        }
    }

    pub fn refusal(&mut self, reason: RefusalReason, detail: &Raw<'_>) -> Result {
        self.withhold("refusal", detail);
        self.leaf_block(Kind::Notice(Notice::Refusal(reason)))
    }

    fn supports(&self, evidence: &Evidence) -> bool {
        evidence.ids.iter().any(|Name(id)| self.sources.position(id).is_some())
    }
}
