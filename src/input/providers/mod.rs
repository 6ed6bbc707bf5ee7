//! Adapters for providers' responses, whole or streamed. They only translate: each gives the
//! answer's text, and the citations that go with it.

mod ai_sdk;
mod anthropic;
mod bedrock;
mod chat;
mod cohere;
mod events;
mod gemini;
mod json;
mod lists;
mod offsets;
mod ollama;
mod openai;
mod part;
mod sender;
mod stop;
mod text;
mod transcript;

use self::events::{Event, Events};
use self::json::Object;
use self::sender::{Sender, failure};
use self::stop::Stop;
use self::transcript::Transcript;
use super::Format;
use crate::check::{Ending, Grounding, Numbering, within};
use crate::error::{Error, ErrorCode, Result};
use crate::policy::Limits;
use crate::unicode::without_bom;

/// Limits the number of events. Real ones are longer, and a flood of `{}` would take seconds to read.
const MIN_BYTES_PER_EVENT: usize = 16;

trait Adapter: Send + Sync {
    /// Skips any event and any field that it does not know.
    fn read(&mut self, event: &Object<'_>, out: &mut Transcript) -> Result;
}

/// One response, as far as it has arrived.
pub(crate) struct Response {
    sender: Sender,
    adapter: Box<dyn Adapter>,
    events: Events,
    received: usize,
    event_count: usize,
    max_bytes: usize,
    transcript: Transcript,
    /// Whether the text should be claim JSON and has not begun as such. It may be a refusal in words.
    is_text_held: bool,
}

impl Response {
    /// `None` unless `format` is a provider's.
    pub fn new(format: Format, limits: &Limits) -> Option<Self> {
        let provider = format.provider();
        let adapter: Box<dyn Adapter> = match provider {
            Format::OpenAi | Format::Azure | Format::Perplexity => Box::<openai::OpenAi>::default(),
            Format::Anthropic => Box::<anthropic::Anthropic>::default(),
            Format::Gemini => Box::<gemini::Gemini>::default(),
            Format::Cohere => Box::<cohere::Cohere>::default(),
            Format::Bedrock => Box::<bedrock::Bedrock>::default(),
            Format::AiSdk => Box::<ai_sdk::AiSdk>::default(),
            Format::Ollama => Box::new(ollama::Ollama),
            _ => return None,
        };
        let is_claims = format.text_format() == Format::Claims;
        let mut transcript = Transcript::new(limits);
        transcript.grounding.is_about_json = is_claims;
        if provider == Format::Perplexity {
            transcript.start_list(Numbering::ProvidersAlone);
        }
        Some(Self {
            sender: Sender { expected: provider, is_confirmed: false },
            adapter,
            events: Events::default(),
            received: 0,
            event_count: 0,
            max_bytes: limits.response_bytes,
            transcript,
            is_text_held: is_claims,
        })
    }

    pub fn push(&mut self, chunk: &[u8]) -> Result {
        self.received += chunk.len();
        within(self.received, self.max_bytes, "bytes of response", "response_bytes")?;
        self.events.push(chunk);
        self.read_events(false)
    }

    /// Returns how the answer ended, unless it is complete. The application's own `ending` comes
    /// before anything but the provider's refusal, and may come before the first event.
    pub fn finish(&mut self, ending: Option<Ending>) -> Result<Option<Ending>> {
        self.read_events(true)?;
        let is_drained = std::mem::take(&mut self.events).is_drained();
        if !self.sender.is_confirmed && ending.is_none() {
            let fault = if is_drained { "is no" } else { "is cut off, or is no" };
            let provider = self.sender.expected.as_str();
            return Err(invalid(format!("the input {fault} {provider} response")));
        }
        if !is_drained {
            self.transcript.end(Stop::CutOff);
        }
        self.transcript.finish();
        if self.transcript.stop != Stop::Declined {
            self.is_text_held = false;
            return Ok(ending.or(self.transcript.stop.ending()));
        }
        if self.is_text_held {
            let words = self.transcript.text().to_owned();
            self.transcript.decline(&words);
        }
        Ok(Some(Ending::Declined))
    }

    /// The answer's text. It only grows.
    pub fn text(&self) -> &str {
        if self.is_text_held { "" } else { self.transcript.text() }
    }

    pub fn grounding(&self) -> &Grounding {
        &self.transcript.grounding
    }

    /// Changes whenever the grounding does.
    pub fn revision(&self) -> usize {
        self.transcript.revision
    }

    /// What checking it all again would cost, in bytes of text.
    pub fn weight(&self) -> usize {
        self.transcript.weight()
    }

    fn read_events(&mut self, is_last: bool) -> Result {
        while let Some(event) = self.events.next(is_last)? {
            self.event_count += 1;
            let most = self.max_bytes / MIN_BYTES_PER_EVENT;
            within(self.event_count, most, "events", "response_bytes")?;
            let event = match event {
                Event::Object(event) => event.object(),
                Event::Done if self.transcript.stop == Stop::NotYet => {
                    self.transcript.end(Stop::Complete);
                    continue;
                }
                Event::Done => continue,
            };
            if let Some(detail) = failure(&event) {
                return Err(reported(detail.as_written()));
            }
            self.sender.check(&event)?;
            self.adapter.read(&event, &mut self.transcript)?;
            self.is_text_held = self.is_text_held && !starts_as_json(self.transcript.text());
        }
        Ok(())
    }
}

/// Whether an object or a fence comes first, or so much white space that no sentence will.
fn starts_as_json(text: &str) -> bool {
    const MAX_LEADING_BYTES: usize = 64;
    let mut bytes = without_bom(text).bytes().take(MAX_LEADING_BYTES);
    let first = bytes.find(|byte| !byte.is_ascii_whitespace());
    first.map_or(text.len() > MAX_LEADING_BYTES, |first| matches!(first, b'{' | b'`'))
}

fn invalid(message: String) -> Error {
    Error::new(ErrorCode::InvalidInput, message)
}

/// The error that a provider reports in these words.
fn reported(words: &str) -> Error {
    Error::new(ErrorCode::ProviderError, "the provider reported an error").with_restricted(words)
}
