//! What the gate decided.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Number, Value};

use super::{AuditRecord, Gate, Request};

/// The outcome of one request. Its JSON has `decision`, `arguments`, `message` and `audit`.
#[must_use]
pub struct Decision<'a> {
    pub(super) gate: &'a Gate,
    pub(super) request: &'a Request<'a>,
    pub(super) run: Arc<str>,
    pub(super) call: u32,
    pub(super) rule: Rule,
    /// The argument that broke the rule, as the policy names it.
    pub(super) argument: Option<String>,
    pub(super) checked: Option<CheckedCall>,
    pub(super) approval: Option<String>,
    pub(super) reviewer: Option<String>,
}

/// A call that has passed every check of its arguments.
pub(super) struct CheckedCall {
    pub tool: Arc<str>,
    pub arguments: Value,
    pub clamped: Vec<Clamped>,
    pub revision: Option<String>,
}

/// Whether a call may run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It may run now.
    Allow,
    /// It waits for a reviewer.
    Hold,
    /// It must not run.
    Reject,
}

/// The rule that decided. It is for the application and its log, not for the model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rule {
    /// The node lists the tool as automatic.
    Automatic,
    /// A reviewer approved exactly this call.
    Approved,
    /// The node lists the tool under `approval`.
    NeedsApproval,
    /// It writes or sends, and the run has read untrusted content.
    UntrustedContent,
    /// The policy has no such node.
    UnknownNode,
    /// The application's clock is not in seconds.
    InvalidTime,
    /// The node does not list the tool.
    UnlistedTool,
    /// The run has used up its calls.
    CallLimit,
    /// The arguments or the reason are too long.
    SizeLimit,
    /// It is not a JSON object, or has a duplicate key or an inexact number.
    Malformed,
    /// The arguments do not fit the schema.
    Schema,
    /// The link rules do not allow a URL.
    Link,
    /// A value or a host is not on its list.
    Allowlist,
    /// The model gave an argument that the application sets.
    BoundArgument,
    /// The application did not give an argument that it sets.
    MissingBinding,
    /// The handle is unknown, expired, or for another tool or requester.
    Handle,
    /// No reviewer has approved under this id.
    NotApproved,
    /// The approval has been used.
    ApprovalUsed,
    /// The approval has expired.
    ApprovalExpired,
    /// The policy is not the one that the reviewer saw.
    PolicyChanged,
    /// The resource is not at the revision that the reviewer saw.
    RevisionChanged,
    /// The tool, an argument, the node or the requester is not what the reviewer saw.
    CallChanged,
}

/// A number that was moved into its range.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Clamped {
    /// The argument, as the policy names it.
    pub argument: String,
    /// What the model asked for.
    #[cfg_attr(test, ts(type = "number"))]
    pub requested: Number,
    /// What it gets.
    #[cfg_attr(test, ts(type = "number"))]
    pub effective: Number,
}

/// Permission to execute one call, once. Make your executor require it.
#[must_use]
pub struct Permit {
    call: u32,
    checked: CheckedCall,
}

impl Rule {
    /// What a decision under this rule is.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Automatic | Self::Approved => Verdict::Allow,
            Self::NeedsApproval | Self::UntrustedContent => Verdict::Hold,
            _ => Verdict::Reject,
        }
    }
}

impl Decision<'_> {
    /// Whether the call may run.
    pub fn verdict(&self) -> Verdict {
        self.rule.verdict()
    }

    /// The rule that decided.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// For a held call: the id under which it is shown, approved and redeemed.
    pub fn approval(&self) -> Option<&str> {
        self.approval.as_deref().filter(|_| self.verdict() == Verdict::Hold)
    }

    /// The numbers that were moved into their ranges.
    pub fn clamped(&self) -> &[Clamped] {
        self.passed().map_or(&[], |checked| &checked.clamped)
    }

    /// The permit, if the call is allowed. Take the [audit record](Self::audit) first.
    pub fn into_permit(self) -> Option<Permit> {
        let is_allowed = self.verdict() == Verdict::Allow;
        self.checked.filter(|_| is_allowed).map(|checked| Permit { call: self.call, checked })
    }

    fn passed(&self) -> Option<&CheckedCall> {
        self.checked.as_ref().filter(|_| self.verdict() != Verdict::Reject)
    }
}

/// The outcome of one request.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Decision"))]
pub(crate) struct DecisionJson<'a> {
    decision: Verdict,
    /// For the application and its log, not for the model.
    rule: Rule,
    /// The call's number in its run.
    call: u32,
    tool: Option<&'a str>,
    /// The effective arguments, unless it is rejected. Execute them only if it is allowed.
    #[cfg_attr(test, ts(type = "Record<string, unknown> | null"))]
    arguments: Option<&'a Value>,
    clamped: &'a [Clamped],
    /// The revision that the resource must still have when it is written.
    revision: Option<&'a str>,
    /// For a held call: its id.
    approval: Option<&'a str>,
    /// What to tell the model.
    message: String,
    audit: AuditRecord,
}

impl Serialize for Decision<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let passed = self.passed();
        let json = DecisionJson {
            decision: self.verdict(),
            rule: self.rule,
            call: self.call,
            tool: passed.map(|it| &*it.tool),
            arguments: passed.map(|it| &it.arguments),
            clamped: self.clamped(),
            revision: passed.and_then(|it| it.revision.as_deref()),
            approval: self.approval(),
            message: self.message(),
            audit: self.audit(),
        };
        json.serialize(serializer)
    }
}

impl std::fmt::Debug for Decision<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Decision").field("rule", &self.rule).finish_non_exhaustive()
    }
}

impl Permit {
    /// The tool to run.
    pub fn tool(&self) -> &str {
        &self.checked.tool
    }

    /// Its effective arguments: an object.
    pub fn arguments(&self) -> &Value {
        &self.checked.arguments
    }

    /// The revision that the resource must still have when it is written.
    pub fn revision(&self) -> Option<&str> {
        self.checked.revision.as_deref()
    }

    /// The call's number in its run, for [`Gate::report`].
    pub fn call(&self) -> u32 {
        self.call
    }
}

impl std::fmt::Debug for Permit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Permit").field("tool", &self.tool()).finish_non_exhaustive()
    }
}
