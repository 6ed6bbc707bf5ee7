//! Chat Completions, with the lists of sources that Perplexity and Azure add to it.

use std::collections::HashMap;

use serde_json::Value;

use super::Lenient;
use super::openai::Part;
use super::transcript::Transcript;
use crate::check::{Ending, Reference};
use crate::input::Format;

/// The provider whose additions the event has.
pub(super) fn dialect(event: &Value) -> Option<Format> {
    let choice = event.get("choices")?.get(0).unwrap_or(&Value::Null);
    if event["citations"].is_array() || event["search_results"].is_array() {
        return Some(Format::Perplexity);
    }
    azure_citations(choice).map(|_| Format::Azure)
}

/// Whether more events of the same response may follow.
pub(super) fn is_partial(event: &Value) -> bool {
    event["choices"].is_array() && event["choices"][0]["finish_reason"].is_null()
}

#[derive(Default)]
pub(super) struct Chat {
    /// The message being streamed.
    part: Option<Part>,
    /// Perplexity repeats its lists in every chunk.
    listed: [Value; 2],
}

impl Chat {
    pub fn read(&mut self, event: &Value, out: &mut Transcript) {
        self.perplexity_list(event, out);
        let is_first = |choice: &&Value| choice["index"].number().unwrap_or(0) == 0;
        let Some(choice) = event["choices"].members().iter().find(is_first) else { return };
        if let Some(citations) = azure_citations(choice) {
            list(citations.iter().enumerate().map(azure_reference), "doc", out);
        }
        let (delta, message) = (&choice["delta"], &choice["message"]);
        if delta.is_object() {
            let part = self.part.get_or_insert_with(|| Part::start(out));
            out.write(&content(delta));
            delta["annotations"].members().iter().for_each(|it| part.annotate(it, out));
        }
        if message.is_object() {
            let mut whole = None;
            let part = self.part.as_mut().unwrap_or_else(|| whole.insert(Part::start(out)));
            part.complete(&content(message).into(), &message["annotations"], out);
        }
        if let Some(words) = delta["refusal"].owned().or_else(|| message["refusal"].owned()) {
            out.end(Ending::Declined(words));
        }
        match choice["finish_reason"].text() {
            "" if delta.is_object() || !message.is_object() => {}
            "length" => out.end(Ending::CutOff),
            "content_filter" => out.end(Ending::Declined(String::new())),
            "error" => out.failure = Some(choice["error"].to_string()),
            _ => out.end(Ending::Complete),
        }
    }

    fn perplexity_list(&mut self, event: &Value, out: &mut Transcript) {
        let lists = [&event["citations"], &event["search_results"]];
        let is_known =
            |(list, known): (&&Value, &Value)| list.members().is_empty() || *list == known;
        if lists.iter().zip(&self.listed).all(is_known) {
            return;
        }
        for (list, known) in lists.into_iter().zip(&mut self.listed) {
            if is_partial(event) && !list.members().is_empty() {
                known.clone_from(list);
            }
        }
        let latest = |index: usize| Some(lists[index].members()).filter(|list| !list.is_empty());
        let [urls, results] =
            [0, 1].map(|index| latest(index).unwrap_or(self.listed[index].members()));
        let by_url: HashMap<_, _> = results.iter().map(|it| (it["url"].text(), it)).collect();
        let reference = |url: &Value| {
            let result = by_url.get(url.text()).copied().unwrap_or(&Value::Null);
            // A record of its own for each repeat would copy one long title many times.
            let short = |text: &Value| text.owned().filter(|text| text.len() <= 4096);
            let (title, snippet) = (short(&result["title"]), short(&result["snippet"]));
            Reference { url: url.owned(), title, snippet, ..Reference::default() }
        };
        match urls {
            [] => list(results.iter().map(|result| reference(&result["url"])), "", out),
            _ => list(urls.iter().map(reference), "", out),
        }
    }
}

/// Some servers give `content` as a list of parts.
fn content(message: &Value) -> String {
    let parts = message["content"].members().iter().filter(|part| part["type"] == "text");
    parts.fold(message["content"].text().to_owned(), |text, part| text + part["text"].text())
}

/// Makes the text's markers count from 1 in `references`, and in nothing else.
fn list(references: impl Iterator<Item = Reference>, prefix: &str, out: &mut Transcript) {
    out.own_markers();
    for (index, reference) in references.take(out.room()).enumerate() {
        let reference = out.refer(reference);
        out.define_marker(format!("{prefix}{}", index + 1), reference);
    }
}

fn azure_citations(choice: &Value) -> Option<&Vec<Value>> {
    ["message", "delta"].iter().find_map(|key| choice[key]["context"]["citations"].as_array())
}

fn azure_reference((index, citation): (usize, &Value)) -> Reference {
    let path = citation["filepath"].owned();
    Reference {
        ids: path.iter().cloned().chain([format!("doc{}", index + 1)]).collect(),
        url: citation["url"].owned(),
        title: citation["title"].owned().or(path),
        ..Reference::default()
    }
}
