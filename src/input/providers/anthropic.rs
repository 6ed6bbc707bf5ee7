//! Anthropic's Messages API. A citation covers a whole block of text, and blocks split sentences.

use serde_json::Value;

use super::transcript::Transcript;
use super::{Adapter, Lenient};
use crate::check::{Ending, Reference};

pub(super) fn owns(event: &Value) -> bool {
    let kind = event["type"].text();
    kind.starts_with("message_")
        || kind.starts_with("content_block_")
        || is_message(event) && event["content"].is_array()
}

fn is_message(event: &Value) -> bool {
    event["type"] == "message" || event["type"].is_null() && event["stop_reason"].is_string()
}

#[derive(Default)]
pub(super) struct Anthropic;

impl Adapter for Anthropic {
    fn read(&mut self, event: &Value, out: &mut Transcript) {
        let delta = &event["delta"];
        match event["type"].text() {
            "content_block_delta" => match delta["type"].text() {
                "text_delta" => _ = out.write(delta["text"].text()),
                "citations_delta" => out.cite_block(reference(&delta["citation"])),
                _ => {}
            },
            "content_block_start" => block(&event["content_block"], out),
            "content_block_stop" => out.end_block(),
            "message_start" => {
                content(&event["message"], out);
                out.end(Ending::CutOff);
            }
            "message_delta" if delta["stop_reason"].is_string() => stop(delta, out),
            _ if is_message(event) => {
                content(event, out);
                stop(event, out);
            }
            _ => {}
        }
    }
}

fn content(message: &Value, out: &mut Transcript) {
    out.interrupt();
    message["content"].members().iter().for_each(|it| block(it, out));
    out.end_block();
}

fn block(block: &Value, out: &mut Transcript) {
    out.end_block();
    if block["type"] != "text" {
        return out.interrupt();
    }
    out.write(block["text"].text());
    block["citations"].members().iter().for_each(|it| out.cite_block(reference(it)));
}

fn reference(citation: &Value) -> Reference {
    Reference {
        ids: [&citation["file_id"], &citation["source"]]
            .into_iter()
            .flat_map(Value::owned)
            .collect(),
        url: citation["url"].owned().or_else(|| citation["source"].owned()),
        position: citation["document_index"].number().or(citation["search_result_index"].number()),
        title: citation["title"].owned().or_else(|| citation["document_title"].owned()),
        quote: citation["cited_text"].owned().map(Into::into),
        snippet: None,
    }
}

fn stop(message: &Value, out: &mut Transcript) {
    out.end(match message["stop_reason"].text() {
        "max_tokens" | "model_context_window_exceeded" | "pause_turn" => Ending::CutOff,
        "refusal" => Ending::Declined(message["stop_details"]["explanation"].text().into()),
        _ => Ending::Complete,
    });
}
