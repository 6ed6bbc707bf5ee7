//! Amazon Bedrock: Converse, and Knowledge Bases' RetrieveAndGenerate.

use serde_json::Value;

use super::offsets::Unit;
use super::transcript::{Span, Transcript};
use super::{Adapter, Lenient};
use crate::check::{Ending, Reference};

pub(super) fn owns(event: &Value) -> bool {
    let keys = ["messageStart", "contentBlockStart", "contentBlockDelta", "messageStop", "output"];
    keys.iter().any(|key| event[key].is_object())
}

#[derive(Default)]
pub(super) struct Bedrock {
    block: Option<usize>,
}

impl Adapter for Bedrock {
    fn read(&mut self, event: &Value, out: &mut Transcript) {
        for (key, body) in event.as_object().into_iter().flatten() {
            match key.as_str() {
                "contentBlockDelta" => self.delta(body, out),
                "contentBlockStop" => out.end_block(),
                "contentBlockStart" if body["start"]["toolUse"].is_object() => out.interrupt(),
                "messageStart" => {
                    out.interrupt();
                    out.end(Ending::CutOff);
                }
                "messageStop" => stop(body, out),
                "output" => {
                    output(body, out);
                    stop(event, out);
                }
                _ => {}
            }
        }
        for citation in ["citations", "citation"].iter().flat_map(|key| event[key].members()) {
            retrieved(citation, out);
        }
        if event["guardrailAction"] == "INTERVENED" || event["guardrail"]["action"] == "INTERVENED"
        {
            out.end(Ending::Declined(String::new()));
        }
    }
}

impl Bedrock {
    fn delta(&mut self, event: &Value, out: &mut Transcript) {
        let block = event["contentBlockIndex"].number();
        if std::mem::replace(&mut self.block, block) != block {
            out.end_block();
        }
        if let Some(text) = event["delta"]["text"].as_str() {
            out.write(text);
        }
        event["delta"]["citation"].members().iter().for_each(|it| cite(it, out));
    }
}

fn output(output: &Value, out: &mut Transcript) {
    out.write(output["text"].text());
    for block in output["message"]["content"].members() {
        // Cited text is nowhere but in `citationsContent`.
        let cited = &block["citationsContent"];
        if block["toolUse"].is_object() {
            out.interrupt();
        }
        let pieces = std::iter::once(block).chain(cited["content"].members());
        pieces.filter_map(|piece| piece["text"].as_str()).for_each(|text| _ = out.write(text));
        cited["citations"].members().iter().for_each(|it| cite(it, out));
        out.end_block();
    }
}

fn cite(citation: &Value, out: &mut Transcript) {
    let location = location(citation);
    let reference = Reference {
        ids: citation["source"].owned().into_iter().collect(),
        url: location["url"].owned().or_else(|| citation["source"].owned()),
        position: location["documentIndex"].number().or(location["searchResultIndex"].number()),
        title: citation["title"].owned(),
        ..Reference::default()
    };
    let passages = citation["sourceContent"].members().iter().map(|it| it["text"].text());
    let quote = passages.collect::<Vec<_>>().join(" ");
    out.cite_block(Reference { quote: (!quote.is_empty()).then(|| quote.into()), ..reference });
}

fn retrieved(citation: &Value, out: &mut Transcript) {
    let part = &citation["generatedResponsePart"]["textResponsePart"];
    let [start, end] = ["start", "end"].map(|key| part["span"][key].number().unwrap_or(0));
    let reference = |retrieved: &Value| {
        let location = location(retrieved);
        let ids = ["uri", "id"].iter().filter_map(|key| location[key].owned()).collect();
        out.refer(Reference { ids, url: location["url"].owned(), ..Reference::default() })
    };
    let references = citation["retrievedReferences"].members().iter().map(reference).collect();
    let span = Span { base: 0, start, end, unit: Unit::Characters, text: part["text"].owned() };
    out.cite_span(span, references);
}

/// A location is an object with one object in it, named for its kind.
fn location(source: &Value) -> &Value {
    let mut kinds = source["location"].as_object().into_iter().flat_map(|it| it.values());
    kinds.find(|kind| kind.is_object()).unwrap_or(&Value::Null)
}

fn stop(message: &Value, out: &mut Transcript) {
    out.end(match message["stopReason"].text() {
        "max_tokens" | "model_context_window_exceeded" | "malformed_model_output" => Ending::CutOff,
        "content_filtered" | "guardrail_intervened" => Ending::Declined(String::new()),
        _ => Ending::Complete,
    });
}
