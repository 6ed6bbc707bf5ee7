//! Whose event this is, so that a response that is given under the wrong name is an error.

use super::chat::Choice;
use super::json::{Json, Object};
use super::{ai_sdk, anthropic, bedrock, cohere, gemini, invalid, ollama, openai};
use crate::error::Result;
use crate::input::Format;

pub(super) struct Sender {
    pub expected: Format,
    /// Whether some event has been the expected provider's.
    pub is_confirmed: bool,
}

impl Sender {
    pub fn check(&mut self, event: &Object<'_>) -> Result {
        let found = match self.dialect(event) {
            None if !self.is_confirmed => owner(event, self.expected),
            dialect => dialect,
        };
        match (found, self.expected) {
            (None, _) => {}
            (Some(found), expected) if found == expected => self.is_confirmed = true,
            (Some(Format::OpenAi), Format::Azure) => self.is_confirmed = true,
            // Perplexity's lists may come with the last chunk.
            (Some(Format::OpenAi), Format::Perplexity) if is_early_chunk(event) => {}
            (Some(found), expected) => {
                let (found, expected) = (found.as_str(), expected.as_str());
                return Err(invalid(format!(
                    "the response is from another provider: it looks like `{found}`, not `{expected}`"
                )));
            }
        }
        Ok(())
    }

    /// Recognises Perplexity and Azure, whose additions to OpenAI's format may come in any event. They
    /// change what markers mean, so every event is looked at.
    fn dialect(&self, event: &Object<'_>) -> Option<Format> {
        if !event.get("choices").is_array() {
            return None;
        }
        // xAI sends `citations` too.
        let has_urls = self.expected == Format::Perplexity && event.get("citations").is_array();
        if has_urls || event.get("search_results").is_array() {
            return Some(Format::Perplexity);
        }
        Choice::first(event)?.azure_citations().map(|_| Format::Azure)
    }
}

fn is_early_chunk(event: &Object<'_>) -> bool {
    event.get("choices").is_array() && !Choice::first(event).is_some_and(|it| it.is_last())
}

/// The provider whose event this is. If several fit, `expected` wins.
fn owner(event: &Object<'_>, expected: Format) -> Option<Format> {
    let providers = [
        (Format::OpenAi, openai::owns(event)),
        (Format::Anthropic, anthropic::owns(event)),
        (Format::Gemini, gemini::owns(event)),
        (Format::Cohere, cohere::owns(event)),
        (Format::Bedrock, bedrock::owns(event)),
        (Format::AiSdk, ai_sdk::owns(event)),
        (Format::Ollama, ollama::owns(event)),
    ];
    let owners = providers.into_iter().filter(|(_, owns)| *owns).map(|(format, _)| format);
    owners.min_by_key(|format| *format != expected)
}

/// The error that an event is, in any provider's or gateway's spelling.
pub(super) fn failure<'a>(event: &Object<'a>) -> Option<Json<'a>> {
    let is_untyped = event.get("type").is_null();
    let mut fields = event.fields().filter(|(_, value)| !value.is_null());
    fields.find_map(|(key, value)| match key {
        "error" => Some(value),
        "type" | "object" if value.text() == "error" => Some(event.json),
        "message" | "Message" if value.is_string() && is_untyped => Some(value),
        "detail" if is_untyped => Some(value),
        _ => key.ends_with("Exception").then_some(value),
    })
}
