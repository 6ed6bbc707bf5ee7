//! Visibly breaks whatever a surface would bring to life by itself, and whatever imitates a citation.
//!
//! It reads a whole line, since `evil.**com**` is one address once the styles are gone.

use std::ops::Range;

use super::address::{ends_scheme, linked_length, name_around};
use super::{Context, Line, Look, Reach, Role, Style};
use crate::bytes::{any_of, find, sorted};
use crate::policy::Address;

const BROADCASTS: [&str; 4] = ["everyone", "here", "channel", "subteam"];

/// A name in more styles than this is broken whatever it says.
const MAX_PARTS: usize = 4;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Edit {
    /// Of one byte.
    Replace(&'static str),
    /// Up to this offset.
    Allow(usize),
}

struct Search<'s, 'a> {
    context: &'s Context<'a>,
    line: &'s Line<'a>,
    edits: Vec<(usize, Edit)>,
    /// The end of the last word that was put to the policy.
    judged: usize,
}

impl<'a> Context<'a> {
    pub fn disarm(&self, line: &mut Line<'a>) {
        let mut search = Search { context: self, line, edits: Vec::new(), judged: 0 };
        search.addresses_and_markers();
        if self.rules.has_mentions {
            search.mentions();
        }
        let edits = search.edits;
        if edits.is_empty() {
            return;
        }
        let (mut edited, mut done) = (Line::with_capacity(line.text().len() + 2 * edits.len()), 0);
        for (at, edit) in sorted(edits) {
            edited.append(line, done..at, Style::default());
            let look = line.span_at(at).1;
            done = match edit {
                Edit::Replace(text) => {
                    edited.push(text, look);
                    at + 1
                }
                Edit::Allow(end) => {
                    edited.push(&line.text()[at..end], Look { role: Role::Allowed, ..look });
                    end
                }
            };
        }
        edited.append(line, done..line.text().len(), Style::default());
        *line = edited;
    }
}

impl Search<'_, '_> {
    fn addresses_and_markers(&mut self) {
        let text = self.line.text();
        let (mut done, mut from) = (0, 0);
        while let Some(at) = find(text.as_bytes(), done.max(from), any_of!(b'.' | b':' | b'[')) {
            from = at + 1;
            match (text.as_bytes()[at], text.as_bytes().get(at + 1)) {
                (_, None | Some(b' ' | b'\n')) => {}
                (b'[', _) => self.marker(at),
                _ if self.reach(at) == Reach::Nothing => {}
                (b':', _) if ends_scheme(text, at) => match self.allow(at) {
                    Some(end) => done = end,
                    None => self.edits.push((at, Edit::Replace("[:]"))),
                },
                (b':', _) => {}
                _ => done = self.name(name_around(text, done, at), at),
            }
        }
    }

    /// Returns where to go on.
    fn name(&mut self, name: Range<usize>, first_dot: usize) -> usize {
        let text = self.line.text();
        let end = self.linked_end(name.clone(), first_dot);
        if end <= first_dot {
            return name.end;
        }
        self.allow(first_dot).unwrap_or_else(|| {
            let dots = memchr::memchr_iter(b'.', &text.as_bytes()[first_dot..end]);
            let dots = dots.map(|dot| first_dot + dot).filter(|dot| {
                // Some detectors take a wide space for a letter.
                (*dot > name.start || text[..*dot].ends_with(|c: char| c == '@' || !c.is_ascii()))
                    && self.reach(*dot) != Reach::Nothing
            });
            let dots: Vec<_> = dots.collect();
            self.edits.extend(dots.into_iter().map(|dot| (dot, Edit::Replace("[.]"))));
            name.end
        })
    }

    /// A surface may keep a change of style as a boundary, so in `evil.com**x**` each part counts too.
    fn linked_end(&self, name: Range<usize>, first_dot: usize) -> usize {
        let (text, span) = (self.line.text(), self.line.span_at(first_dot).0);
        if span.start <= name.start && name.end <= span.end {
            return name.start + linked_length(text, name, self.reach(first_dot));
        }
        let mut edges = vec![name.start];
        for (part, _) in self.line.spans_in(name.clone()).take(MAX_PARTS + 1) {
            edges.push(edges[edges.len() - 1] + part.len());
        }
        if edges.len() > MAX_PARTS + 1 {
            return name.end;
        }
        let parts = edges.iter().flat_map(|start| edges.iter().map(|end| *start..*end));
        let linked = |part: Range<usize>| match linked_length(
            text,
            part.clone(),
            self.context.rules.in_prose,
        ) {
            0 => 0,
            length => part.start + length,
        };
        parts.filter(|part| !part.is_empty()).map(linked).max().unwrap_or(0)
    }

    /// The end of the word at `at`, if all of it is an address that the policy allows. It may have
    /// no character at which a detector could stop and start on another.
    fn allow(&mut self, at: usize) -> Option<usize> {
        let text = self.line.text();
        if at < self.judged || !self.context.document.policy().has_link_rules() {
            return None;
        }
        let start = text[..at].trim_end_matches(|c: char| !c.is_ascii_whitespace()).len();
        let is_space = any_of!(b'\t'..=b'\n' | 0x0c..=b'\r' | b' ');
        self.judged = find(text.as_bytes(), at, is_space).unwrap_or(text.len());
        let word = text[start..self.judged].trim_start_matches(['(', '<', '"', '\'', '`', '“']);
        let start = self.judged - word.len();
        let word = word
            .trim_end_matches([')', '>', '"', '\'', '`', '”', '.', ',', ';', ':', '!', '?', '。']);
        let (end, (span, look)) = (start + word.len(), self.line.span_at(at));
        let is_usual = any_of!(b'a'..=b'z' | b'A'..=b'Z' | b'-'..=b':' | b'%'..=b'&' | b'#' | b'+' | b'=' | b'?' | b'_' | b'~');
        let is_simple = find(word.as_bytes(), 0, |lanes| !is_usual(lanes)).is_none();
        if !is_simple || start < span.start || end > span.end || end <= at {
            return None;
        }
        let address =
            Address::parse(word).or_else(|| Address::parse(&format!("https://{word}")))?;
        if address.is_route() || !self.context.document.policy().allows(&address) {
            return None;
        }
        if !look.is_code() {
            self.edits.push((start, Edit::Allow(end)));
        }
        Some(end)
    }

    /// The model's own `[1]` becomes `[ 1 ]`.
    fn marker(&mut self, at: usize) {
        let inside = &self.line.text()[at + 1..];
        let is_unseen = |c: char| c.is_ascii_digit() || crate::check::is_hidden(c);
        let length = inside.len() - inside.trim_start_matches(is_unseen).len();
        let is_text = |look: Look<'_>| {
            look.role != Role::Chip && look.role != Role::Destination && !look.is_code()
        };
        if length > 0 && inside[length..].starts_with(']') && is_text(self.line.span_at(at).1) {
            self.edits.extend([(at, Edit::Replace("[ ")), (at + 1 + length, Edit::Replace(" ]"))]);
        }
    }

    /// The payloads turn mentions off too. This holds if an application copies only the text.
    fn mentions(&mut self) {
        let text = self.line.text();
        for at in memchr::memchr3_iter(b'@', b'!', b'#', text.as_bytes()) {
            let (sign, after) = (text.as_bytes()[at], &text[at + 1..]);
            let is_broadcast = || BROADCASTS.iter().any(|word| after.starts_with(word));
            let is_id = || {
                after.starts_with(|c: char| {
                    c.is_ascii_uppercase() || c.is_ascii_digit() || "&!".contains(c)
                })
            };
            let broken = match (text[..at].ends_with('<'), sign) {
                (true, b'!') if is_broadcast() => "[!]",
                (true, b'#') if is_id() => "[#]",
                (true, b'@') if is_id() => "[@]",
                (_, b'@') if is_broadcast() => "[@]",
                _ => continue,
            };
            if self.reach(at) != Reach::Nothing {
                self.edits.push((at, Edit::Replace(broken)));
            }
        }
    }

    fn reach(&self, at: usize) -> Reach {
        match self.line.span_at(at).1.role {
            Role::Prose | Role::Mark | Role::Allowed => self.context.rules.in_prose,
            Role::Code | Role::Math => self.context.rules.in_code,
            Role::Chip | Role::Destination | Role::Task | Role::Border => Reach::Nothing,
        }
    }
}
