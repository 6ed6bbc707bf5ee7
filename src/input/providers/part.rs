//! One piece of text with annotations, as both of OpenAI's APIs have them.

use super::json::Object;
use super::offsets::Unit;
use super::text::Span;
use super::transcript::Transcript;
use crate::check::Reference;
use crate::error::Result;
use crate::input::markdown::{MAX_MARKER_BYTES, private_marker_fields};

#[derive(Default)]
pub(super) struct Part {
    /// Where it starts, and its annotations count from.
    base: usize,
    annotations: usize,
    /// How many of its annotations are of web pages.
    pages: usize,
    /// The start of the last private-use marker, and how many of its ids have been defined.
    marker: (usize, usize),
}

impl Part {
    pub fn start(out: &mut Transcript) -> Result<Self> {
        out.interrupt();
        Ok(Self { base: out.write("")?, ..Self::default() })
    }

    pub fn is_empty(&self, out: &Transcript) -> bool {
        self.base == out.text().len()
    }

    /// Takes the whole part, of which a stream may have given some or all.
    pub fn complete(&mut self, text: &str, part: &Object<'_>, out: &mut Transcript) -> Result {
        if let Some(rest) = text.strip_prefix(&out.text()[self.base..]) {
            out.write(rest)?;
        }
        let mut fresh = part.objects("annotations").skip(self.annotations);
        fresh.try_for_each(|annotation| self.annotate(&annotation, out))
    }

    pub fn annotate(&mut self, annotation: &Object<'_>, out: &mut Transcript) -> Result {
        self.annotations += 1;
        let kind = annotation.text("type");
        if !matches!(&*kind, "url_citation" | "file_citation" | "container_file_citation") {
            return Ok(());
        }
        // Chat Completions has the fields one level down.
        let fields = annotation.get(&kind).or(annotation.json).object();
        let reference = out.refer(reference(&fields))?;
        let is_page = kind == "url_citation";
        self.pages += usize::from(is_page);
        let end = fields.number("end_index").or(fields.number("index")).unwrap_or(0);
        if end == 0 {
            // Pages with no place are a list, as OpenRouter and xAI send it, and markers count in it.
            if is_page {
                out.define_number(self.pages, reference)?;
            }
            return out.cite_whole(reference);
        }
        let start = fields.number("start_index").unwrap_or(end);
        let span = Span { base: self.base, start, end, unit: Unit::Characters, text: None };
        if let Some(id) = self.next_id_of_marker(&span, out) {
            out.define_marker(id, reference)
        } else if let Some(number) = number_of_marker(&span, out) {
            out.define_number(number, reference)
        } else {
            out.cite_span(span, [reference], |reference, _| Ok(reference))
        }
    }

    /// Where a span is a private-use marker, its annotations say in turn what its ids stand for.
    fn next_id_of_marker(&mut self, span: &Span, out: &mut Transcript) -> Option<String> {
        let defined = if self.marker.0 == span.start { self.marker.1 } else { 0 };
        let id = read_marker(span, out, |marker| {
            private_marker_fields(marker)?.nth(defined).map(str::to_owned)
        })?;
        self.marker = (span.start, defined + 1);
        Some(id)
    }
}

/// Where a span is `[1]`, its annotation says what that number stands for.
fn number_of_marker(span: &Span, out: &mut Transcript) -> Option<usize> {
    read_marker(span, out, |marker| {
        marker.strip_prefix('[')?.strip_suffix(']')?.trim_matches(['[', ']']).parse().ok()
    })
}

fn read_marker<T>(
    span: &Span,
    out: &mut Transcript,
    read: impl Fn(&str) -> Option<T>,
) -> Option<T> {
    let units = [Unit::Characters, Unit::Utf16];
    units.into_iter().find_map(|unit| read(out.short_text(span, unit, MAX_MARKER_BYTES)?.trim()))
}

fn reference(fields: &Object<'_>) -> Reference {
    // xAI's title is the number of its marker.
    let title = fields.owned("title").filter(|title| title.parse::<u8>().is_err());
    Reference {
        ids: fields.ids(&["file_id", "filename"]),
        url: fields.owned("url"),
        title: title.or_else(|| fields.owned("filename")),
        ..Reference::default()
    }
}
