//! Adapters for providers' responses, whole or streamed. They only translate: each gives Markdown,
//! and the citations that go with it.

mod ai_sdk;
mod anthropic;
mod bedrock;
mod chat;
mod cohere;
mod events;
mod gemini;
mod offsets;
mod openai;
mod transcript;

use serde_json::Value;

use self::events::Events;
use self::transcript::Transcript;
use super::Format;
use crate::check::{Checker, Ending, check_input_size, within};
use crate::error::{Error, ErrorCode, Result};
use crate::policy::Policy;
use crate::sources::Sources;

/// About what checking a citation costs, in bytes of text.
const BYTES_PER_CITATION: usize = 64;

trait Adapter: Send + Sync {
    /// Skips any event and any field that it does not know.
    fn read(&mut self, event: &Value, out: &mut Transcript);
}

/// One response, as far as it has arrived.
pub(crate) struct Response {
    format: Format,
    policy: Policy,
    adapter: Box<dyn Adapter>,
    events: Events,
    received: usize,
    is_recognized: bool,
    transcript: Transcript,
}

impl Response {
    /// `None` unless `format` is a provider's.
    pub fn new(format: Format, policy: &Policy) -> Option<Self> {
        let adapter: Box<dyn Adapter> = match format {
            Format::OpenAi | Format::Azure | Format::Perplexity => Box::<openai::OpenAi>::default(),
            Format::Anthropic => Box::<anthropic::Anthropic>::default(),
            Format::Gemini => Box::<gemini::Gemini>::default(),
            Format::Cohere => Box::<cohere::Cohere>::default(),
            Format::Bedrock => Box::<bedrock::Bedrock>::default(),
            Format::AiSdk => Box::<ai_sdk::AiSdk>::default(),
            _ => return None,
        };
        let mut transcript = Transcript::new(policy.limits());
        transcript.grounding.owns_markers = format == Format::Perplexity;
        let (policy, events) = (policy.clone(), Events::default());
        Some(Self {
            format,
            policy,
            adapter,
            events,
            received: 0,
            is_recognized: false,
            transcript,
        })
    }

    pub fn push(&mut self, chunk: &[u8]) -> Result {
        self.received += chunk.len();
        let limit = self.policy.limits().response_bytes;
        within(self.received, limit, "bytes of response", "response_bytes")?;
        self.events.push(chunk);
        self.read_events(false)
    }

    pub fn finish(&mut self) -> Result {
        self.read_events(true)?;
        if !self.is_recognized {
            let fault = if self.events.is_drained() { "is no" } else { "is cut off, or is no" };
            return Err(invalid(format!("the input {fault} {} response", self.format.as_str())));
        }
        if !self.events.is_drained() {
            self.transcript.end(Ending::CutOff);
        }
        self.transcript.finish();
        Ok(())
    }

    pub fn text(&self) -> &str {
        self.transcript.text()
    }

    /// A checker for the text, with all that is known beside it.
    pub fn checker(&self, sources: &Sources) -> Result<Checker> {
        Checker::for_response(&self.policy, sources, &self.transcript.grounding)
    }

    /// Changes whenever [`Response::checker`] would.
    pub fn revision(&self) -> usize {
        self.transcript.revision
    }

    /// What checking it all again would cost, in bytes.
    pub fn weight(&self) -> usize {
        self.text().len() + BYTES_PER_CITATION * self.transcript.citation_count()
    }

    fn read_events(&mut self, is_last: bool) -> Result {
        while let Some(event) = self.events.next(is_last)? {
            if let Some(detail) = failure(&event) {
                self.transcript.failure = Some(detail.to_string());
            } else {
                self.recognize(&event)?;
                self.adapter.read(&event, &mut self.transcript);
            }
            if let Some(detail) = self.transcript.failure.take() {
                let error = Error::new(ErrorCode::ProviderError, "the provider reported an error");
                return Err(error.with_restricted(detail));
            }
            let limits = self.policy.limits();
            check_input_size(self.text().len(), limits)?;
            within(self.transcript.citation_count(), limits.claims, "citations", "claims")?;
        }
        Ok(())
    }

    fn recognize(&mut self, event: &Value) -> Result {
        // These two add to OpenAI's format, and their markers mean something else in it.
        let other = match chat::dialect(event) {
            Some(sender) => Some(sender),
            None if self.is_recognized => None,
            None => sender(event, self.format),
        };
        match other {
            Some(sender) if sender == self.format => self.is_recognized = true,
            Some(Format::OpenAi) if self.format == Format::Azure => self.is_recognized = true,
            Some(Format::OpenAi)
                if self.format == Format::Perplexity && chat::is_partial(event) => {}
            Some(sender) => {
                let (found, expected) = (sender.as_str(), self.format.as_str());
                return Err(invalid(format!(
                    "the response is from another provider: it looks like `{found}`, not `{expected}`"
                )));
            }
            None => {}
        }
        Ok(())
    }
}

/// Whose event this is. Where several could have sent it, `expected` did.
fn sender(event: &Value, expected: Format) -> Option<Format> {
    let senders = [
        (Format::OpenAi, openai::owns(event)),
        (Format::Anthropic, anthropic::owns(event)),
        (Format::Gemini, gemini::owns(event)),
        (Format::Cohere, cohere::owns(event)),
        (Format::Bedrock, bedrock::owns(event)),
        (Format::AiSdk, ai_sdk::owns(event)),
    ];
    let owners = senders.into_iter().filter(|(_, owns)| *owns).map(|(format, _)| format);
    owners.min_by_key(|format| *format != expected)
}

/// The error that an event is, in any provider's spelling.
fn failure(event: &Value) -> Option<&Value> {
    let (key, value) = event.as_object()?.iter().find(|(key, value)| match key.as_str() {
        "error" => !value.is_null(),
        "type" => *value == "error",
        "message" | "Message" => value.is_string() && event["type"].is_null(),
        key => key.ends_with("Exception"),
    })?;
    Some(if key == "type" { event } else { value })
}

fn invalid(message: String) -> Error {
    Error::new(ErrorCode::InvalidInput, message)
}

/// Reads a field that may be missing, or of a type that no provider sends today.
trait Lenient {
    /// A string, or else the empty one.
    fn text(&self) -> &str;
    /// A string that is not empty.
    fn owned(&self) -> Option<String>;
    fn number(&self) -> Option<usize>;
    /// An array's members, or an object alone.
    fn members(&self) -> &[Value];
}

impl Lenient for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn owned(&self) -> Option<String> {
        self.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
    }

    /// A negative or huge number is out of every range, which is not the same as missing.
    fn number(&self) -> Option<usize> {
        let whole = self.as_number()?.as_u64().and_then(|number| usize::try_from(number).ok());
        Some(whole.unwrap_or(usize::MAX))
    }

    fn members(&self) -> &[Value] {
        match self {
            Self::Array(members) => members,
            Self::Object(_) => std::slice::from_ref(self),
            _ => &[],
        }
    }
}
