//! Gemini's `generateContent`. Spans count bytes, and name places in a list of chunks.

use serde_json::Value;

use super::offsets::Unit;
use super::transcript::{Span, Transcript};
use super::{Adapter, Lenient};
use crate::check::{Ending, Reference};

pub(super) fn owns(event: &Value) -> bool {
    event["candidates"].is_array() || event["promptFeedback"].is_object()
}

#[derive(Default)]
pub(super) struct Gemini {
    /// The grounding chunks so far, and their references.
    chunks: Vec<(Value, usize)>,
}

impl Adapter for Gemini {
    fn read(&mut self, event: &Value, out: &mut Transcript) {
        if let Some(reason) = event["promptFeedback"]["blockReason"].owned() {
            out.end(Ending::Declined(reason));
        }
        let is_first = |candidate: &&Value| candidate["index"].number().unwrap_or(0) == 0;
        let Some(candidate) = event["candidates"].members().iter().find(is_first) else { return };
        let parts = candidate["content"]["parts"].members().iter();
        let starts: Vec<usize> = parts.map(|it| part(it, out)).collect();
        self.grounding(&candidate["groundingMetadata"], &starts, out);
        let recited = &candidate["citationMetadata"];
        for citation in
            ["citations", "citationSources"].iter().flat_map(|key| recited[key].members())
        {
            if citation["uri"].is_string() {
                let reference = out.refer(reference(citation));
                out.cite_span(span(citation, 0), vec![reference]);
            }
        }
        match candidate["finishReason"].text() {
            "" | "FINISH_REASON_UNSPECIFIED" => {}
            "STOP" => out.end(Ending::Complete),
            reason if is_block(reason) => out.end(Ending::Declined(reason.into())),
            _ => out.end(Ending::CutOff),
        }
    }
}

impl Gemini {
    fn grounding(&mut self, metadata: &Value, starts: &[usize], out: &mut Transcript) {
        // A stream may send only the new chunks, or all of them again.
        let chunks = metadata["groundingChunks"].members();
        let is_repeat = self.chunks.len() <= chunks.len()
            && self.chunks.iter().zip(chunks).all(|((known, _), chunk)| known == chunk);
        for chunk in &chunks[if is_repeat { self.chunks.len() } else { 0 }..] {
            let kinds = ["web", "retrievedContext", "maps"];
            let source = kinds.iter().find_map(|kind| chunk.get(kind)).unwrap_or(&Value::Null);
            self.chunks.push((chunk.clone(), out.refer(reference(source))));
        }
        let mut unknown = None;
        for support in metadata["groundingSupports"].members() {
            let mut reference = |index: &Value| match self.chunks.get(index.number()?) {
                Some((_, reference)) => Some(*reference),
                None => Some(*unknown.get_or_insert_with(|| out.refer(Reference::default()))),
            };
            let indices = support["groundingChunkIndices"].members();
            let references = indices.iter().filter_map(&mut reference).collect();
            let segment = &support["segment"];
            let part = segment["partIndex"].number().filter(|index| *index > 0);
            let base = part.and_then(|index| starts.get(index)).copied().unwrap_or(0);
            out.cite_span(span(segment, base), references);
        }
    }
}

/// Returns where the part starts.
fn part(part: &Value, out: &mut Transcript) -> usize {
    match part["text"].as_str() {
        Some(text) if part["thought"] != true => return out.write(text),
        None if ["functionCall", "executableCode"].iter().any(|key| part[key].is_object()) => {
            out.interrupt();
        }
        _ => {}
    }
    out.text().len()
}

fn span(segment: &Value, base: usize) -> Span {
    // Zero is left out.
    let [start, end] = ["startIndex", "endIndex"].map(|key| segment[key].number().unwrap_or(0));
    Span { base, start, end, unit: Unit::Bytes, text: segment["text"].owned() }
}

fn reference(source: &Value) -> Reference {
    Reference {
        ids: [&source["documentName"], &source["uri"]].into_iter().flat_map(Value::owned).collect(),
        url: source["uri"].owned(),
        title: source["title"].owned(),
        ..Reference::default()
    }
}

fn is_block(reason: &str) -> bool {
    let blocks = ["SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "LANGUAGE"];
    blocks.contains(&reason.trim_start_matches("IMAGE_"))
}
