//! Allow, hold or reject.

use super::arguments::{self, Refusal};
use super::decision::CheckedCall;
use super::json::digest;
use super::run::{Held, Review};
use super::tool::{Effect, Tool};
use super::{Decision, Gate, Request, Rule, Run, Verdict, checked_time};

impl Gate {
    /// Decides on a call, and notes it in `run`. The same policy, run and request give the same
    /// decision. A rejected call counts towards the run's limit too.
    pub fn decide<'a>(&'a self, run: &mut Run, request: &'a Request<'a>) -> Decision<'a> {
        run.calls = run.calls.saturating_add(1);
        let checked = match run.calls > self.0.limits.calls_per_run {
            true => Err(Rule::CallLimit.into()),
            false => self.check(run, request),
        };
        let mut decision = self.decision(run, request, run.calls);
        match checked {
            Err(Refusal(rule, argument)) => (decision.rule, decision.argument) = (rule, argument),
            Ok((rule, tool, checked)) => {
                if rule.verdict() == Verdict::Allow {
                    run.start(decision.call, tool);
                } else {
                    decision.approval = Some(self.hold(run, request, rule, &checked));
                }
                (decision.rule, decision.checked) = (rule, Some(checked));
            }
        }
        decision
    }

    /// Starts a decision. It is a rejection until the caller sets another rule.
    pub(super) fn decision<'a>(
        &'a self,
        run: &Run,
        request: &'a Request<'a>,
        call: u32,
    ) -> Decision<'a> {
        let (run, rule) = (run.id.clone(), Rule::NotApproved);
        Decision {
            gate: self,
            request,
            run,
            call,
            rule,
            argument: None,
            checked: None,
            approval: None,
            reviewer: None,
        }
    }

    pub(super) fn check(
        &self,
        run: &mut Run,
        request: &Request<'_>,
    ) -> Result<(Rule, &Tool, CheckedCall), Refusal> {
        let node = self.0.nodes.get(request.node).ok_or(Rule::UnknownNode)?;
        run.has_read_untrusted |= node.effects.contains(&Effect::ReadsUntrusted);
        checked_time(request.now).map_err(|_| Rule::InvalidTime)?;
        let call = request.call.as_ref().ok_or(Rule::Malformed)?;
        let name = node.tools().find(|name| **name == call.tool).ok_or(Rule::UnlistedTool)?;
        let tool = &self.0.tools[name];
        if call.arguments.len().max(call.reason.as_ref().map_or(0, String::len))
            > self.max_argument_bytes()
        {
            return Err(Rule::SizeLimit.into());
        }
        let rule = if run.has_read_untrusted && tool.acts() {
            Rule::UntrustedContent
        } else if node.approval.contains(name) {
            Rule::NeedsApproval
        } else {
            Rule::Automatic
        };
        Ok((rule, tool, arguments::check(&call.arguments, tool, request, run)?))
    }

    fn hold(
        &self,
        run: &mut Run,
        request: &Request<'_>,
        rule: Rule,
        checked: &CheckedCall,
    ) -> String {
        let call = request.call.as_ref();
        let held = Held {
            call: run.calls,
            call_id: request.call_id.clone(),
            policy: self.0.digest.clone(),
            node: request.node.into(),
            requester: request.requester.into(),
            tool: checked.tool.to_string(),
            requested: call.map_or("", |call| &call.arguments).into(),
            effective: checked.arguments.clone(),
            clamped: checked.clamped.clone(),
            revision: checked.revision.clone(),
            reason: call.and_then(|call| call.reason.clone()),
            rule,
            state: Review::Waiting,
        };
        // The id covers the arguments, so it cannot approve a different call in a copy of the run.
        let id = digest(&(&run.id, held.call, &held.tool, &held.effective));
        run.held.insert(id.clone(), held);
        id
    }
}

impl Run {
    pub(super) fn start(&mut self, call: u32, tool: &Tool) {
        self.has_read_untrusted |= tool.has(Effect::ReadsUntrusted);
        self.running.push((call, tool.name.clone()));
    }
}
