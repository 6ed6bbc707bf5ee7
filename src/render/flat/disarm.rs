//! Keeps the addresses in a block from becoming links: by code style where that is enough, and
//! else by breaking them, as in `https[:]//evil[.]example`.

use std::ops::Range;

use super::address::{ends_scheme, is_one_link, linked_length, name_around, word_around};
use super::{Edit, Flattener, Look, Reach, Rewrite, SpanRole, StyledText};
use crate::bytes::{any_of, find};

/// The most styles in one name that are judged. Every run of them is tried, which is quadratic.
const MAX_PARTS: usize = 4;

struct AddressSearch<'s, 'a> {
    flattener: &'s Flattener<'a>,
    line: &'s StyledText<'a>,
    edits: Vec<Edit>,
    /// The end of the last word that was put to the checker.
    judged: usize,
}

impl<'a> Flattener<'a> {
    pub(super) fn addresses(&self, line: &StyledText<'a>) -> Vec<Edit> {
        let mut search = AddressSearch { flattener: self, line, edits: Vec::new(), judged: 0 };
        let (text, mut done, mut from) = (line.text(), 0, 0);
        while let Some(at) = find(text.as_bytes(), done.max(from), any_of!(b'.' | b':')) {
            from = at + 1;
            if matches!(text.as_bytes().get(from), None | Some(b' ' | b'\n')) {
                continue;
            }
            let (span, look) = line.span_at(at);
            let reach = self.reach(look);
            // Code is judged by itself, so that `a.py`/`b.py` is no host with a path.
            let (start, text) = if look.is_code() {
                (done.max(span.start), &text[..span.end])
            } else {
                (done, text)
            };
            if reach == Reach::Nothing {
                from = span.end;
            } else if text.as_bytes()[at] == b'.' {
                let name = name_around(text, start, at);
                let end = match span.start <= name.start && name.end <= span.end {
                    true => name.start + linked_length(text, name.clone(), reach),
                    false => search.linked_end_across_styles(name.clone(), span.start),
                };
                done = if end > at { search.stop_name(name, at..end) } else { name.end };
            } else if ends_scheme(text, at) {
                done = search.stop(&[at], "[:]", from);
            }
        }
        search.edits
    }

    fn reach(&self, look: Look<'_>) -> Reach {
        match look.role {
            SpanRole::Prose | SpanRole::Record | SpanRole::Mark | SpanRole::Allowed => {
                self.rules.in_prose
            }
            SpanRole::Code | SpanRole::Math => self.rules.in_code,
            SpanRole::Chip
            | SpanRole::Destination
            | SpanRole::SpelledUrl
            | SpanRole::Task
            | SpanRole::Border => Reach::Nothing,
        }
    }
}

impl AddressSearch<'_, '_> {
    /// Stops the dots in the `linked` part of a name. Returns where to go on.
    fn stop_name(&mut self, name: Range<usize>, linked: Range<usize>) -> usize {
        let text = self.line.text();
        let is_in_host = |dot: &usize| {
            // `.com` alone is no host, but some detectors take a tilde or a wide space for a letter.
            (*dot > name.start
                || text[..*dot].ends_with(|c: char| "@~".contains(c) || !c.is_ascii()))
                && self.reach(*dot) != Reach::Nothing
        };
        let dots: Vec<_> =
            linked.filter(|at| text.as_bytes()[*at] == b'.').filter(is_in_host).collect();
        self.stop(&dots, "[.]", name.end)
    }

    /// Stops the address that has these dots, or this colon. Returns where to go on: at `end`, or
    /// after its whole word.
    fn stop(&mut self, signs: &[usize], broken: &'static str, end: usize) -> usize {
        let (Some(&first), Some(&last)) = (signs.first(), signs.last()) else { return end };
        let (word, role) = match self.allowed_word(first) {
            Some(word) => (word, SpanRole::Allowed),
            None if self.flattener.rules.code_is_inert => {
                (word_around(self.line.text(), self.edited(), first..last + 1), SpanRole::Code)
            }
            None => {
                self.edits
                    .extend(signs.iter().map(|&at| Edit(at..at + 1, Rewrite::Replace(broken))));
                return end;
            }
        };
        self.edits.push(Edit(word.clone(), Rewrite::Recast(role)));
        word.end
    }

    /// A surface may keep a change of style as a boundary, so in `evil.com**x**` each part counts too.
    /// `span_start` is where the style of the name's first dot starts.
    fn linked_end_across_styles(&self, name: Range<usize>, span_start: usize) -> usize {
        let text = self.line.text();
        let linked = |part: Range<usize>| {
            let last_dot = part.start + memchr::memrchr(b'.', text[part.clone()].as_bytes())?;
            let length = linked_length(text, part.clone(), self.reach(last_dot));
            (length > 0).then_some(part.start + length)
        };
        let mut edges = vec![name.start, span_start.max(name.start)];
        for (part, _) in self.line.spans_in(edges[1]..name.end).take(MAX_PARTS) {
            edges.push(edges[edges.len() - 1] + part.len());
        }
        // What is too finely styled to judge is stopped.
        if text[edges[edges.len() - 1]..name.end].contains('.') {
            return name.end;
        }
        edges.push(name.end);
        edges.dedup();
        let parts = edges.iter().flat_map(|start| edges.iter().map(|end| *start..*end));
        parts.filter(|part| !part.is_empty()).filter_map(linked).max().unwrap_or(0)
    }

    /// The word at `at`, if all of it is an address that the checker allows.
    fn allowed_word(&mut self, at: usize) -> Option<Range<usize>> {
        let text = self.line.text();
        if at < self.judged {
            return None;
        }
        let start =
            text.as_bytes()[..at].iter().rposition(u8::is_ascii_whitespace).map_or(0, |at| at + 1);
        self.judged =
            find(text.as_bytes(), at, any_of!(b' ' | b'\t' | b'\n')).unwrap_or(text.len());
        let word = text[start..self.judged].trim_start_matches(['(', '<', '"', '\'', '`', '“']);
        let start = self.judged - word.len();
        let word = word
            .trim_end_matches([')', '>', '"', '\'', '`', '”', '.', ',', ';', ':', '!', '?', '。']);
        let (end, span) = (start + word.len(), self.line.span_at(at).0);
        let is_allowed = span.start.max(self.edited()) <= start
            && (at + 1..=span.end).contains(&end)
            && is_one_link(word)
            && self.flattener.document.allows_address(word);
        is_allowed.then_some(start..end)
    }

    /// The end of the last edit.
    fn edited(&self) -> usize {
        self.edits.last().map_or(0, |Edit(range, _)| range.end)
    }

    fn reach(&self, at: usize) -> Reach {
        self.flattener.reach(self.line.span_at(at).1)
    }
}
