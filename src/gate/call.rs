//! A tool call, read from the shape that its provider gives it.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::json::Entries;
use super::misuse;
use crate::config::Name;
use crate::error::{Error, Result};
use crate::unicode::without_bom;

/// The keys under which an outer object holds the call itself.
const INNER: [&str; 5] = ["function", "functionCall", "function_call", "toolUse", "params"];
const NAME: [&str; 2] = ["name", "toolName"];
const ARGUMENTS: [&str; 3] = ["arguments", "input", "args"];
/// The first that is there counts: OpenAI's Responses have both `call_id` and the item's own `id`.
const ID: [&str; 4] = ["call_id", "toolCallId", "toolUseId", "id"];
/// The values of `type` that ask the application to run a tool.
const TYPES: [&str; 5] = ["function", "function_call", "tool_use", "tool-call", "tool_call"];
/// Keys that set a tool apart from another of the same name.
const NAMESPACE: [&str; 2] = ["namespace", "toolset_name"];
/// Keys that are known to hold something other than arguments.
const METADATA: [&str; 8] = [
    "tool",
    "reason",
    "_meta",
    "task",
    "caller",
    "providerMetadata",
    "providerOptions",
    "toolMetadata",
];

/// One call that a model made. Its `Debug` form holds nothing of it.
///
/// ```
/// use claimdown::gate::{Request, ToolCall};
///
/// let block = r#"{"type": "tool_use", "id": "toolu_1", "name": "search", "input": {"hours": 3}}"#;
/// let request = Request::new("triage", "user-7", 1_800_000_000).tool_call(ToolCall::from_json(block)?);
/// # Ok::<(), claimdown::Error>(())
/// ```
#[derive(Clone)]
pub struct ToolCall<'a> {
    /// `None` if the model wrote the whole call, and wrote it badly.
    pub(super) call: Option<Call<'a>>,
    pub(super) id: Option<String>,
}

#[derive(Clone)]
pub(super) struct Call<'a> {
    pub tool: Cow<'a, str>,
    /// As the model wrote them.
    pub arguments: Cow<'a, str>,
    pub reason: Option<String>,
}

impl<'a> ToolCall<'a> {
    /// Reads one call as OpenAI (both APIs), Anthropic, Gemini, Bedrock, the AI SDK, LangChain or
    /// MCP gives it, or as `{"tool", "arguments", "reason"?}`.
    ///
    /// # Errors
    /// `invalid_input` for any other shape, and for a call that is still arriving. Bad arguments are
    /// no error: they are the model's, so the gate rejects and records them.
    pub fn from_json(json: &'a str) -> Result<Self> {
        let outer = Envelope::read(without_bom(json))?;
        if outer.first("tool").is_some() {
            if outer.first("arguments").is_none() {
                outer.expect_no_arguments()?;
            }
            return Ok(Self { call: Call::from_json(json), id: None });
        }
        outer.expect_call()?;
        let nested = outer.only(&INNER)?.map(|inner| Envelope::read(inner.get())).transpose()?;
        if let Some(nested) = &nested {
            nested.expect_call()?;
            if outer.only(&NAME)?.or(outer.only(&ARGUMENTS)?).is_some() {
                return Err(unknown_shape("it has a call both inside and outside"));
            }
        }
        let inner = nested.as_ref().unwrap_or(&outer);
        let id = ID.iter().find_map(|key| outer.first(key).or(inner.first(key)));
        let id = id.map(parse).transpose()?.map(|Name(id)| id);
        let call = Call { tool: inner.tool()?.into(), arguments: inner.arguments()?, reason: None };
        Ok(Self { call: Some(call), id })
    }
}

impl std::fmt::Debug for ToolCall<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ToolCall").finish_non_exhaustive()
    }
}

impl<'a> Call<'a> {
    /// Our own shape. The model may have written all of it, so it takes no other key.
    pub fn from_json(json: &'a str) -> Option<Self> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Written<'a> {
            #[serde(borrow)]
            tool: Cow<'a, str>,
            arguments: Option<&'a RawValue>,
            reason: Option<String>,
        }
        let json = without_bom(json).trim_start();
        let Written { tool, arguments, reason } =
            serde_json::from_str(json).ok().filter(|_| json.starts_with('{'))?;
        let arguments = arguments.map(RawValue::get).filter(|json| *json != r#""""#);
        Some(Self { tool, arguments: arguments.unwrap_or_default().into(), reason })
    }
}

/// An object's entries, unparsed. Those that are null are left out: Python's SDKs write every field.
struct Envelope<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Envelope<'a> {
    fn read(json: &'a str) -> Result<Self> {
        // serde's own message may quote the model's text.
        let Entries::<&RawValue>(mut entries) = serde_json::from_str(json).map_err(|cause| {
            unknown_shape(&match cause.is_data() {
                true => "it is not one object".into(),
                false => {
                    format!("it is not JSON at line {}, column {}", cause.line(), cause.column())
                }
            })
        })?;
        entries.retain(|(_, value)| value.get() != "null");
        Ok(Self(entries))
    }

    fn first(&self, key: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(own, _)| own == key).map(|(_, value)| *value)
    }

    /// The value under one of `keys`. Two are an error, since the application might act on the one
    /// that we did not check.
    fn only(&self, keys: &[&str]) -> Result<Option<&'a RawValue>> {
        let mut found = self.0.iter().filter(|(key, _)| keys.contains(&key.as_str()));
        match (found.next(), found.next()) {
            (Some((first, _)), Some((second, _))) => {
                Err(unknown_shape(&format!("it has both `{first}` and `{second}`")))
            }
            (first, _) => Ok(first.map(|(_, value)| *value)),
        }
    }

    fn text(&self, keys: &[&str]) -> Result<Option<String>> {
        self.only(keys)?.map(parse).transpose()
    }

    fn tool(&self) -> Result<String> {
        let name = self.text(&NAME)?.ok_or_else(|| unknown_shape("it names no tool"))?;
        Ok(match self.text(&NAMESPACE)?.filter(|it| !it.is_empty()) {
            Some(namespace) => format!("{namespace}.{name}"),
            None => name,
        })
    }

    fn arguments(&self) -> Result<Cow<'a, str>> {
        let Some(arguments) = self.only(&ARGUMENTS)? else {
            return self.expect_no_arguments().map(|()| "".into());
        };
        // Some providers give the model's JSON inside a string.
        Ok(parse::<String>(arguments).map_or(arguments.get().into(), Cow::Owned))
    }

    /// Refuses results, other requests and unfinished calls, which have a name and arguments too.
    fn expect_call(&self) -> Result<()> {
        let is_other = |key, known: &[&str]| -> Result<bool> {
            Ok(self.text(&[key])?.is_some_and(|value| !known.contains(&value.as_str())))
        };
        let continues = self.only(&["willContinue", "will_continue"])?;
        if is_other("type", &TYPES)? || is_other("method", &["tools/call"])? {
            Err(unknown_shape("its `type` or `method` is not that of a call for you to run"))
        } else if is_other("status", &["completed"])?
            || continues.is_some_and(|it| it.get() == "true")
        {
            Err(misuse("the tool call is not complete; wait for its end"))
        } else {
            Ok(())
        }
    }

    /// Arguments under a key that we do not read must not pass for a call with none.
    fn expect_no_arguments(&self) -> Result<()> {
        let may_be_arguments = |(key, value): &(String, &RawValue)| {
            let is_structured = value.get().trim_start_matches('"').starts_with(['{', '[']);
            is_structured && !METADATA.iter().chain(&NAME).any(|known| known == key)
        };
        match self.0.iter().any(may_be_arguments) {
            true => Err(unknown_shape("its arguments are not where that shape has them")),
            false => Ok(()),
        }
    }
}

fn parse<T: DeserializeOwned>(value: &RawValue) -> Result<T> {
    serde_json::from_str(value.get()).map_err(|_| unknown_shape("a name or an id is not a string"))
}

fn unknown_shape(cause: &str) -> Error {
    misuse(format!(
        "not a tool call: {cause}. Give one call as OpenAI, Anthropic, Gemini, Bedrock, the AI SDK, \
         LangChain or MCP gives it, or {{\"tool\", \"arguments\"}}"
    ))
}
