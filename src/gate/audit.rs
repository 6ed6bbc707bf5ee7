//! One line of JSON for each request, review and execution.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::run::Held;
use super::{Decision, Gate, Rule, Run, Verdict, arguments, checked_time, misuse};
use crate::error::Result;
use crate::unicode::is_hidden;
use crate::versioned::Version;
use crate::words::words;

const REDACTED: &str = "[redacted]";
/// The model's name for a tool is cut here. No real name is longer.
const MAX_TOOL_BYTES: usize = 128;

/// What happened to a call. `run` and `call` tie its records together. It holds model text, with
/// sensitive arguments redacted. `Display` writes the line to log.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[must_use]
pub struct AuditRecord {
    #[cfg_attr(test, ts(type = "1"))]
    version: Version,
    #[cfg_attr(test, ts(type = "number"))]
    time: u64,
    run: String,
    call: u32,
    /// The provider's id for the call.
    call_id: Option<String>,
    policy_version: String,
    outcome: Outcome,
    rule: Option<Rule>,
    node: Option<String>,
    requester: Option<String>,
    tool: Option<String>,
    /// Absent if they were too long or not a JSON object, and so could not be redacted.
    #[cfg_attr(test, ts(type = "Record<string, unknown>", optional))]
    requested: Option<Value>,
    #[cfg_attr(test, ts(type = "Record<string, unknown>", optional))]
    effective: Option<Value>,
    revision: Option<String>,
    reviewer: Option<String>,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Allow,
    Hold,
    Reject,
    Approved,
    Denied,
    Done,
    Failed,
    Unknown,
}

words! {
    /// What became of a permitted call.
    pub enum Execution {
        /// It ran
        Done = "done",
        /// It did not
        Failed = "failed",
        /// It may have run, as after a timeout
        Unknown = "unknown",
    }
}

impl Decision<'_> {
    /// The record of this request. Log it whatever the verdict.
    pub fn audit(&self) -> AuditRecord {
        let outcome = match self.verdict() {
            Verdict::Allow => Outcome::Allow,
            Verdict::Hold => Outcome::Hold,
            Verdict::Reject => Outcome::Reject,
        };
        let (gate, call) = (self.gate, self.request.call.as_ref());
        let requested = call
            .map(|call| &*call.arguments)
            .filter(|json| json.len() <= gate.max_argument_bytes());
        AuditRecord {
            call_id: self.request.call_id.clone(),
            rule: Some(self.rule),
            node: Some(self.request.node.into()),
            requester: Some(self.request.requester.into()),
            tool: call
                .map(|call| call.tool[..call.tool.floor_char_boundary(MAX_TOOL_BYTES)].into()),
            requested: requested.and_then(arguments::parse).map(|it| gate.redacted(it)),
            effective: self.checked.as_ref().map(|it| gate.redacted(it.arguments.clone())),
            revision: self.checked.as_ref().and_then(|it| it.revision.clone()),
            reviewer: self.reviewer.clone(),
            ..gate.record(&self.run, self.call, outcome, self.request.now)
        }
    }
}

impl Gate {
    /// Records what became of a call that was permitted.
    ///
    /// # Errors
    /// `invalid_input` if the call was not permitted in this run, or has been reported on, or if
    /// `now` is in milliseconds.
    pub fn report(
        &self,
        run: &mut Run,
        call: u32,
        execution: Execution,
        now: u64,
    ) -> Result<AuditRecord> {
        checked_time(now)?;
        let index = run.running.iter().position(|(number, _)| *number == call);
        let index = index.ok_or_else(|| {
            misuse(format!("call {call} was not permitted, or has been reported on"))
        })?;
        let outcome = match execution {
            Execution::Done => Outcome::Done,
            Execution::Failed => Outcome::Failed,
            Execution::Unknown => Outcome::Unknown,
        };
        let tool = Some(run.running.remove(index).1.to_string());
        Ok(AuditRecord { tool, ..self.record(&run.id, call, outcome, now) })
    }

    pub(super) fn review_record(
        &self,
        run: &Run,
        held: &Held,
        outcome: Outcome,
        now: u64,
    ) -> AuditRecord {
        AuditRecord {
            call_id: held.call_id.clone(),
            rule: Some(held.rule),
            node: Some(held.node.clone()),
            requester: Some(held.requester.clone()),
            tool: Some(held.tool.clone()),
            requested: arguments::parse(&held.requested).map(|it| self.redacted(it)),
            effective: Some(self.redacted(held.effective.clone())),
            revision: held.revision.clone(),
            reviewer: held.state.reviewer().map(str::to_owned),
            ..self.record(&run.id, held.call, outcome, now)
        }
    }

    fn record(&self, run: &str, call: u32, outcome: Outcome, time: u64) -> AuditRecord {
        AuditRecord {
            version: Version::default(),
            time,
            run: run.into(),
            call,
            call_id: None,
            policy_version: self.0.version.clone(),
            outcome,
            rule: None,
            node: None,
            requester: None,
            tool: None,
            requested: None,
            effective: None,
            revision: None,
            reviewer: None,
        }
    }

    /// Redacts by name at any depth, since a refused call may have put a secret in the wrong place.
    fn redacted(&self, mut value: Value) -> Value {
        let is_sensitive =
            |key: &str| self.0.sensitive.iter().any(|name| name.eq_ignore_ascii_case(key));
        let redact = |value: &mut Value| *value = self.redacted(value.take());
        match &mut value {
            Value::Array(members) => members.iter_mut().for_each(redact),
            Value::Object(fields) => {
                fields.iter_mut().for_each(|(key, value)| match is_sensitive(key) {
                    true => *value = REDACTED.into(),
                    false => redact(value),
                })
            }
            _ => {}
        }
        value
    }
}

/// Hidden characters are escaped, so that the line reads in a terminal as it is.
impl fmt::Display for AuditRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = serde_json::to_string(self).map_err(|_| fmt::Error)?;
        let mut written = 0;
        for (at, hidden) in json.match_indices(is_hidden) {
            f.write_str(&json[written..at])?;
            hidden.encode_utf16().try_for_each(|unit| write!(f, "\\u{unit:04x}"))?;
            written = at + hidden.len();
        }
        f.write_str(&json[written..])
    }
}
