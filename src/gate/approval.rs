//! Approving, denying and redeeming a held call.

use super::arguments::Refusal;
use super::audit::Outcome;
use super::run::{Held, Review};
use super::{AuditRecord, Decision, Gate, Request, Rule, Run, checked_time, misuse};
use crate::error::Result;

impl Gate {
    /// Records that `reviewer` approves the held call. Who may review is the application's to check.
    ///
    /// # Errors
    /// `invalid_input` if no call waits under `approval` and this policy, if the reviewer has no name,
    /// or if `now` is in milliseconds.
    pub fn approve(
        &self,
        run: &mut Run,
        approval: &str,
        reviewer: &str,
        now: u64,
    ) -> Result<AuditRecord> {
        let expires = now.saturating_add(self.0.limits.approval_seconds);
        self.review(
            run,
            approval,
            now,
            Review::Approved { reviewer: reviewer.into(), expires, is_used: false },
        )
    }

    /// Records that `reviewer` refuses the held call, for good.
    ///
    /// # Errors
    /// As for [`Gate::approve`].
    pub fn deny(
        &self,
        run: &mut Run,
        approval: &str,
        reviewer: &str,
        now: u64,
    ) -> Result<AuditRecord> {
        self.review(run, approval, now, Review::Denied { reviewer: reviewer.into() })
    }

    /// Uses an approval. `request` is the held call again, with today's time, requester, bound
    /// values and revision. It is checked afresh, and allowed only if nothing has changed.
    pub fn redeem<'a>(
        &'a self,
        run: &mut Run,
        approval: &str,
        request: &'a Request<'a>,
    ) -> Decision<'a> {
        let checked = self.check(run, request);
        let mut decision = self.decision(run, request, 0);
        let Some(held) = run.held.get_mut(approval) else { return decision };
        (decision.call, decision.approval) = (held.call, Some(approval.into()));
        decision.reviewer = held.state.reviewer().map(str::to_owned);
        let Review::Approved { expires, is_used, .. } = &mut held.state else { return decision };
        decision.rule = match checked {
            Err(Refusal(Rule::InvalidTime, _)) => Rule::InvalidTime,
            _ if *is_used => Rule::ApprovalUsed,
            _ if request.now >= *expires => Rule::ApprovalExpired,
            _ if held.policy != self.0.digest => Rule::PolicyChanged,
            _ if (request.node, request.requester) != (&held.node, &held.requester) => {
                Rule::CallChanged
            }
            Err(Refusal(rule, argument)) => {
                decision.argument = argument;
                rule
            }
            Ok((_, _, it)) if *it.tool != held.tool || it.arguments != held.effective => {
                Rule::CallChanged
            }
            Ok(_) if request.revision != held.revision.as_deref() => Rule::RevisionChanged,
            Ok((_, tool, checked)) => {
                *is_used = true;
                run.start(decision.call, tool);
                decision.checked = Some(checked);
                Rule::Approved
            }
        };
        decision
    }

    pub(super) fn held<'r>(&self, run: &'r Run, approval: &str) -> Result<&'r Held> {
        match run.held.get(approval) {
            Some(held) if held.policy == self.0.digest && self.0.tools.contains_key(&held.tool) => {
                Ok(held)
            }
            Some(_) => {
                Err(misuse("the call was held under another policy; the model must ask again"))
            }
            None => Err(misuse("this run holds no call under that id")),
        }
    }

    fn review(
        &self,
        run: &mut Run,
        approval: &str,
        now: u64,
        state: Review,
    ) -> Result<AuditRecord> {
        checked_time(now)?;
        let mut held = self.held(run, approval)?.clone();
        if state.reviewer().is_none_or(|reviewer| reviewer.trim().is_empty()) {
            return Err(misuse("a review needs the reviewer's name"));
        }
        if held.state.reviewer().is_some() {
            return Err(misuse("the call has been reviewed already"));
        }
        let outcome = if matches!(state, Review::Approved { .. }) {
            Outcome::Approved
        } else {
            Outcome::Denied
        };
        held.state = state;
        let record = self.review_record(run, &held, outcome, now);
        run.held.insert(approval.into(), held);
        Ok(record)
    }
}

impl Review {
    pub fn reviewer(&self) -> Option<&str> {
        match self {
            Self::Waiting => None,
            Self::Denied { reviewer } | Self::Approved { reviewer, .. } => Some(reviewer),
        }
    }
}
