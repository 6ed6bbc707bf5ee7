//! OpenAI's Responses API, and the annotations that it shares with Chat Completions.

use std::collections::HashMap;

use serde_json::Value;

use super::chat::Chat;
use super::offsets::Unit;
use super::transcript::{Span, Transcript};
use super::{Adapter, Lenient};
use crate::check::{Ending, Place, Reference};
use crate::input::markdown::{MAX_MARKER_BYTES, private_marker_fields};

pub(super) fn owns(event: &Value) -> bool {
    event["type"].text().starts_with("response.")
        || event["choices"].is_array()
        || event["output"].is_array()
}

#[derive(Default)]
pub(super) struct OpenAi {
    chat: Chat,
    /// The parts that were streamed, by their place in `output` and in `content`.
    parts: HashMap<[Option<usize>; 2], Part>,
}

/// One piece of text, from whose start its annotations count.
#[derive(Default)]
pub(super) struct Part {
    base: usize,
    annotations: usize,
    /// The span of the last private-use marker, and how many of its ids have been defined.
    marker: (usize, usize),
}

impl Adapter for OpenAi {
    fn read(&mut self, event: &Value, out: &mut Transcript) {
        match event["type"].text() {
            "response.created" => {
                self.parts.clear();
                out.end(Ending::CutOff);
            }
            "response.output_text.delta" => {
                self.part(event, out);
                out.write(event["delta"].text());
            }
            "response.output_text.annotation.added" => {
                self.part(event, out).annotate(&event["annotation"], out);
            }
            "response.content_part.done" if event["part"]["type"] == "output_text" => {
                let part = self.part(event, out);
                part.complete(&event["part"]["text"], &event["part"]["annotations"], out);
            }
            "response.refusal.done" => out.end(Ending::Declined(event["refusal"].text().into())),
            "response.completed" | "response.incomplete" | "response.failed" => {
                if self.parts.is_empty() {
                    output(&event["response"], out);
                }
                status(&event["response"], out);
            }
            _ if event["output"].is_array() => {
                output(event, out);
                status(event, out);
            }
            _ => self.chat.read(event, out),
        }
    }
}

impl OpenAi {
    fn part(&mut self, event: &Value, out: &mut Transcript) -> &mut Part {
        let place = [event["output_index"].number(), event["content_index"].number()];
        self.parts.entry(place).or_insert_with(|| Part::start(out))
    }
}

fn output(response: &Value, out: &mut Transcript) {
    let messages = response["output"].members().iter().filter(|item| item["type"] == "message");
    for part in messages.flat_map(|message| message["content"].members()) {
        match part["type"].text() {
            "output_text" => Part::start(out).complete(&part["text"], &part["annotations"], out),
            "refusal" => out.end(Ending::Declined(part["refusal"].text().into())),
            _ => {}
        }
    }
}

fn status(response: &Value, out: &mut Transcript) {
    match response["status"].text() {
        "failed" => out.failure = Some(response["error"].to_string()),
        "" | "completed" => out.end(Ending::Complete),
        _ if response["incomplete_details"]["reason"] == "content_filter" => {
            out.end(Ending::Declined(String::new()));
        }
        _ => out.end(Ending::CutOff),
    }
}

impl Part {
    pub fn start(out: &mut Transcript) -> Self {
        out.interrupt();
        Self { base: out.write(""), ..Self::default() }
    }

    /// Takes the whole part, of which a stream may have given some or all.
    pub fn complete(&mut self, text: &Value, annotations: &Value, out: &mut Transcript) {
        if let Some(rest) = text.text().strip_prefix(&out.text()[self.base..]) {
            out.write(rest);
        }
        annotations.members().iter().skip(self.annotations).for_each(|it| self.annotate(it, out));
    }

    pub fn annotate(&mut self, annotation: &Value, out: &mut Transcript) {
        self.annotations += 1;
        let kind = annotation["type"].text();
        if !matches!(kind, "url_citation" | "file_citation" | "container_file_citation") {
            return;
        }
        // Chat Completions has the fields one level down.
        let fields = annotation.get(kind).unwrap_or(annotation);
        let reference = out.refer(Reference {
            ids: [&fields["file_id"], &fields["filename"]]
                .into_iter()
                .flat_map(Value::owned)
                .collect(),
            url: fields["url"].owned(),
            title: fields["title"].owned().or_else(|| fields["filename"].owned()),
            ..Reference::default()
        });
        let Some(end) = fields["end_index"].number().or(fields["index"].number()) else {
            return out.cite(Place::Whole, reference);
        };
        let start = fields["start_index"].number().unwrap_or(end);
        let span = Span { base: self.base, start, end, unit: Unit::Characters, text: None };
        match self.next_id_of_marker(&span, out) {
            Some(id) => out.define_marker(id, reference),
            None => out.cite_span(span, vec![reference]),
        }
    }

    /// Where a span is a private-use marker, its annotations say in turn what its ids stand for.
    fn next_id_of_marker(&mut self, span: &Span, out: &mut Transcript) -> Option<String> {
        let defined = if self.marker.0 == span.start { self.marker.1 } else { 0 };
        let id = [Unit::Characters, Unit::Utf16].into_iter().find_map(|unit| {
            let marker = out.short_text(span, unit, MAX_MARKER_BYTES)?;
            private_marker_fields(marker.trim())?.nth(defined).map(str::to_owned)
        })?;
        self.marker = (span.start, defined + 1);
        Some(id)
    }
}
