//! A model's call, and what the application knows about it.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::unicode::without_bom;

/// One proposed call. Only the tool, the arguments and the reason come from the model. Its `Debug`
/// form holds none of them.
#[derive(Clone)]
#[must_use]
pub struct Request<'a> {
    pub(super) node: &'a str,
    pub(super) requester: &'a str,
    pub(super) now: u64,
    /// `None` if what the model wrote is no call.
    pub(super) call: Option<Call<'a>>,
    pub(super) bound: Map<String, Value>,
    pub(super) revision: Option<&'a str>,
}

#[derive(Clone)]
pub(super) struct Call<'a> {
    pub tool: std::borrow::Cow<'a, str>,
    pub arguments: &'a str,
    pub reason: Option<String>,
}

impl<'a> Request<'a> {
    /// For the workflow's `node`, on behalf of `requester`, at `now` in seconds since 1970.
    pub fn new(node: &'a str, requester: &'a str, now: u64) -> Self {
        Self { node, requester, now, call: None, bound: Map::new(), revision: None }
    }

    /// The tool's name, and its arguments as the JSON that the model wrote. Parsing that first would
    /// hide a duplicate key.
    pub fn call(self, tool: &'a str, arguments: &'a str) -> Self {
        Self { call: Some(Call { tool: tool.into(), arguments, reason: None }), ..self }
    }

    /// The whole call as the model wrote it: `{"tool", "arguments", "reason"?}`. Anything else is
    /// rejected, and recorded.
    pub fn call_json(self, json: &'a str) -> Self {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Written<'a> {
            #[serde(borrow)]
            tool: std::borrow::Cow<'a, str>,
            arguments: &'a RawValue,
            reason: Option<String>,
        }
        let json = without_bom(json).trim_start();
        let written = serde_json::from_str(json).ok().filter(|_| json.starts_with('{'));
        let call =
            |Written { tool, arguments, reason }| Call { tool, arguments: arguments.get(), reason };
        Self { call: written.map(call), ..self }
    }

    /// After the call: why the model wants it, for the review card. It may cite.
    pub fn reason(mut self, reason: impl Into<String>) -> Self {
        if let Some(call) = &mut self.call {
            call.reason = Some(reason.into());
        }
        self
    }

    /// The value of an argument that the policy declares `bound`. Other tools ignore it.
    pub fn bind(mut self, argument: impl Into<String>, value: impl Into<Value>) -> Self {
        self.bound.insert(argument.into(), value.into());
        self
    }

    /// The revision that the call's resource has now. An approval holds for one revision.
    pub fn revision(self, revision: &'a str) -> Self {
        Self { revision: Some(revision), ..self }
    }
}

impl std::fmt::Debug for Request<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Request").field("node", &self.node).finish_non_exhaustive()
    }
}
