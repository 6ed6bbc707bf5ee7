//! Cohere's Chat API, version 2. Spans cover a phrase of the answer, and repeat it.

use std::collections::HashMap;

use serde_json::Value;

use super::offsets::Unit;
use super::transcript::{Span, Transcript};
use super::{Adapter, Lenient};
use crate::check::{Ending, Reference};

pub(super) fn owns(event: &Value) -> bool {
    let is_event = event["type"].text().split_once('-').is_some_and(|(noun, _)| {
        matches!(noun, "message" | "content" | "citation") && event["delta"].is_object()
    });
    is_event || event["type"].is_null() && event["message"].is_object()
}

#[derive(Default)]
pub(super) struct Cohere {
    /// Where each piece of content starts.
    starts: HashMap<usize, usize>,
}

impl Adapter for Cohere {
    fn read(&mut self, event: &Value, out: &mut Transcript) {
        let body = event.get("delta").unwrap_or(event);
        let message = &body["message"];
        if event["type"].is_null() || event["type"] == "message-start" {
            self.starts.clear();
        }
        for (index, content) in message["content"].members().iter().enumerate() {
            if let Some(text) = content["text"].as_str() {
                self.starts.entry(event["index"].number().unwrap_or(index)).or_insert_with(|| {
                    out.interrupt();
                    out.write("")
                });
                out.write(text);
            }
        }
        // The others cite thinking and plans, which are not shown.
        let is_in_answer = |it: &&Value| matches!(it["type"].text(), "" | "TEXT_CONTENT");
        message["citations"]
            .members()
            .iter()
            .filter(is_in_answer)
            .for_each(|it| self.cite(it, out));
        match either(body, "finish_reason", "finishReason").text() {
            "" => {}
            "ERROR" => out.failure = Some(body["error"].to_string()),
            "MAX_TOKENS" | "TIMEOUT" => out.end(Ending::CutOff),
            _ => out.end(Ending::Complete),
        }
    }
}

impl Cohere {
    fn cite(&self, citation: &Value, out: &mut Transcript) {
        let index = either(citation, "content_index", "contentIndex").number();
        let base = index.and_then(|index| self.starts.get(&index)).copied().unwrap_or(0);
        let [start, end] = ["start", "end"].map(|key| citation[key].number().unwrap_or(0));
        let span =
            Span { base, start, end, unit: Unit::Characters, text: citation["text"].owned() };
        let references = citation["sources"].members().iter().map(|it| out.refer(reference(it)));
        let references = references.collect();
        out.cite_span(span, references);
    }
}

fn reference(source: &Value) -> Reference {
    let document = source.get("document").unwrap_or(either(source, "tool_output", "toolOutput"));
    Reference {
        ids: [&source["id"], &document["id"]].into_iter().flat_map(Value::owned).collect(),
        url: document["url"].owned(),
        // A document that was sent without an id is named by its place.
        position: source["id"].text().strip_prefix("doc:").and_then(|place| place.parse().ok()),
        title: document["title"].owned(),
        ..Reference::default()
    }
}

/// Cohere's TypeScript SDK renames the fields.
fn either<'a>(object: &'a Value, on_the_wire: &str, in_the_sdk: &str) -> &'a Value {
    object.get(on_the_wire).unwrap_or(&object[in_the_sdk])
}
