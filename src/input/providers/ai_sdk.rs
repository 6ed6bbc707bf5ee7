//! The Vercel AI SDK's UI messages: a message, its parts, or its stream. Sources have no place.

use serde_json::Value;

use super::transcript::Transcript;
use super::{Adapter, Lenient};
use crate::check::{Ending, Place, Reference};

pub(super) fn owns(event: &Value) -> bool {
    let kind = event["type"].text();
    let prefixes = ["text", "start", "step-start", "source-", "reasoning", "finish"];
    event["parts"].is_array() || prefixes.iter().any(|prefix| kind.starts_with(prefix))
}

#[derive(Default)]
pub(super) struct AiSdk {
    sources: usize,
}

impl Adapter for AiSdk {
    fn read(&mut self, event: &Value, out: &mut Transcript) {
        if !event["parts"].is_array() {
            return self.part(event, out);
        }
        if matches!(event["role"].text(), "" | "assistant") {
            out.interrupt();
            out.end(Ending::Complete);
            event["parts"].members().iter().for_each(|part| self.part(part, out));
        }
    }
}

impl AiSdk {
    fn part(&mut self, part: &Value, out: &mut Transcript) {
        match part["type"].text() {
            "text-delta" => _ = out.write(part["delta"].text()),
            "text" => {
                out.write(part["text"].text());
                out.end(if part["state"] == "streaming" {
                    Ending::CutOff
                } else {
                    Ending::Complete
                });
            }
            "source-url" | "source-document" => self.source(part, out),
            "abort" => out.end(Ending::CutOff),
            "finish" => match part["finishReason"].text() {
                "length" => out.end(Ending::CutOff),
                "content-filter" => out.end(Ending::Declined(String::new())),
                "error" => out.failure = Some(part.to_string()),
                _ => out.end(Ending::Complete),
            },
            // Some providers start a text part at each citation, so only these part paragraphs.
            "start-step" | "step-start" | "dynamic-tool" => out.interrupt(),
            kind if kind.starts_with("tool-") => out.interrupt(),
            _ => {}
        }
    }

    fn source(&mut self, part: &Value, out: &mut Transcript) {
        let reference = out.refer(Reference {
            ids: [&part["sourceId"], &part["filename"]]
                .into_iter()
                .flat_map(Value::owned)
                .collect(),
            url: part["url"].owned(),
            title: part["title"].owned(),
            ..Reference::default()
        });
        self.sources += 1;
        out.cite(Place::Whole, reference);
        out.define_marker(self.sources.to_string(), reference);
    }
}
