//! Citation markers, told apart from subscripts, intervals and years.

use std::ops::{Range, RangeInclusive};

use super::brackets::Tail;
use super::scan::Scan;
use super::shadow::{AtomKind, PUNCTUATION};
use crate::sources::{MAX_ID_BYTES, Sources, stem};

pub(crate) const MAX_MARKER_BYTES: usize = 2 * MAX_ID_BYTES;
/// How long a preview waits for an unfinished marker.
const MAX_HELD_BYTES: usize = 64;
/// A wider range is an interval, and a few bytes of it would make many citations.
const MAX_RANGE_LENGTH: u32 = 30;
const MAX_INDEXED_WORDS: usize = 64;

const SEPARATORS: [char; 5] = [',', ';', '，', '；', '、'];
const LOCATORS: &[&str] = &[
    "p", "pp", "page", "pages", "s", "sec", "section", "ch", "chap", "chapter", "para", "line",
    "lines", "fig", "figure", "table", "art", "slide",
];
/// After these, `[1, 5]` is an interval or an array.
const BEFORE_VALUES: &[&str] = &[
    "range", "interval", "array", "list", "vector", "shape", "between", "within", "returns", "=",
    "∈",
];

#[derive(Debug, Clone)]
pub(super) enum Part {
    Id(Range<usize>),
    Numbers(RangeInclusive<u32>),
    /// A page or the like, shown as the model's text.
    Locator(Range<usize>),
}

/// The words of a block that have been used as arrays.
#[derive(Debug, Clone, Default)]
pub(in crate::input::markdown) struct Indexed(Vec<String>);

impl Indexed {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    fn has(&self, word: &str) -> bool {
        self.0.iter().any(|known| known == word)
    }
}

impl Scan<'_> {
    /// Takes the marker that starts with the bracket at `at`.
    pub fn marker(&mut self, at: usize) -> Option<usize> {
        if !self.sources.has_markers() || !self.result.context.cites {
            return None;
        }
        let (before, rest) = self.text.split_at(at);
        let word = glued_word(before);
        let is_subscript = word.bytes().any(|byte| byte == b'_')
            || self.indexed.has(word)
            || self.subscript_end == Some(at);
        if is_subscript && rest.starts_with('[') && !rest.starts_with("[^") {
            return None;
        }
        let (opener, closer) = match rest.as_bytes() {
            [b'[', b'[', ..] => ("[[", "]]"),
            [b'[', ..] => ("[", "]"),
            _ => ("【", "】"),
        };
        let inside = &rest[opener.len()..];
        let mut window = inside.char_indices().take_while(|(offset, _)| *offset < MAX_MARKER_BYTES);
        let length = window
            .find(|(_, c)| matches!(c, '[' | ']' | '【' | '】' | '\n'))
            .map_or(inside.len(), |(offset, _)| offset);
        let (inside, after) = inside.split_at(length);
        let Some(after) = after.strip_prefix(closer) else {
            let waits = self.is_growing() && closer.starts_with(after) && may_become_marker(inside);
            return waits.then(|| self.hold_from(at));
        };
        let tail = if opener == "【" && !after.is_empty() { Tail::None } else { Tail::of(after) };
        if matches!(tail, Tail::Whole { is_address: true, .. }) {
            return None;
        }
        let parts = &mut self.shadow.unproven_parts;
        parts.clear();
        let mut reader = PartReader { text: self.text, sources: self.sources, parts, unknown: 0 };
        reader.read(at + opener.len()..at + opener.len() + length)?;
        let is_assigned = !word.is_empty() && after.trim_start_matches(' ').starts_with('=');
        if is_assigned || opener == "[" && reader.is_numeric_group() && introduces_values(before) {
            return None;
        }
        let has_unknown = reader.unknown > 0;
        if tail == Tail::Unfinished && self.is_growing() {
            if !after.is_empty() {
                return None;
            } else if has_unknown {
                // It may be the label of a link, which must not flash as unverified.
                return Some(self.hold_from(at));
            }
        }
        let first = self.shadow.marker_parts.len();
        self.shadow.marker_parts.append(&mut self.shadow.unproven_parts);
        let parts = AtomKind::Marker(first..self.shadow.marker_parts.len());
        Some(self.atom(at..self.text.len() - after.len(), parts, PUNCTUATION))
    }

    /// Whether the bracket at `at`, which is no marker, indexes a word. `[0]` or a name there
    /// shows that the word is an array.
    pub fn note_subscript(&mut self, at: usize) -> bool {
        let word = glued_word(&self.text[..at]);
        let index = &self.text[at + 1..];
        let is_array = !index.starts_with(|c: char| ('1'..='9').contains(&c) || c == '[');
        if is_array
            && !word.is_empty()
            && self.indexed.len() < MAX_INDEXED_WORDS
            && !self.indexed.has(word)
        {
            self.indexed.0.push(word.to_owned());
        }
        !word.is_empty() || self.subscript_end == Some(at)
    }
}

struct PartReader<'a> {
    text: &'a str,
    sources: &'a Sources,
    parts: &'a mut Vec<Part>,
    unknown: usize,
}

impl PartReader<'_> {
    /// Reads what stands between the brackets, or gives `None` if that is no marker.
    fn read(&mut self, inside: Range<usize>) -> Option<()> {
        let whole = self.text[inside].trim();
        if self.is_known(whole) {
            self.parts.push(Part::Id(self.range_of(whole)));
            return Some(());
        }
        let (ids, note) =
            whole.split_once('†').map_or((whole, None), |(ids, note)| (ids, Some(note)));
        let entries = ids.split(SEPARATORS).map(str::trim);
        let is_group = ids.contains(SEPARATORS);
        for entry in entries {
            self.entry(entry, note.is_some(), is_group)?;
        }
        if let Some(note) = note.filter(|note| !matches!(*note, "" | "source")) {
            self.parts.push(Part::Locator(self.range_of(note)));
        }
        Some(())
    }

    fn entry(&mut self, entry: &str, has_dagger: bool, is_group: bool) -> Option<()> {
        let unprefixed = entry.strip_prefix('^').or_else(|| after_word_source(entry));
        let id = unprefixed.filter(|_| !self.is_known(entry)).unwrap_or(entry);
        let follows_locator = matches!(self.parts.last(), Some(Part::Locator(_)));
        let part = if self.is_known(id) {
            Part::Id(self.range_of(id))
        } else if !self.parts.is_empty()
            && (is_locator(entry) || follows_locator && number(id).is_some())
        {
            Part::Locator(self.range_of(entry))
        } else if let Some(numbers) = numbers(id) {
            self.unknown += numbers.clone().filter(|it| !self.is_known(&it.to_string())).count();
            Part::Numbers(numbers)
        } else if let Some((first, rest)) = id.split_once([':', ' '])
            && self.is_known(first)
            && is_locator(rest.trim())
        {
            self.parts.push(Part::Id(self.range_of(first)));
            Part::Locator(self.range_of(rest.trim()))
        } else {
            // Four digits are a year; three in a group are a value. `[^a-z]` is a pattern.
            let is_number = number(id).is_some_and(|it| it < if is_group { 100 } else { 1000 });
            let is_name = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let is_declared = has_dagger || entry.starts_with('^') && is_name && id.len() > 3;
            let is_named = stem(id).is_some_and(|stem| {
                let lower = stem.to_ascii_lowercase();
                self.sources.has_stem(&lower) || lower == "doc" || lower == "source"
            });
            if id.is_empty() || !(is_number || is_declared || is_named) {
                return None;
            }
            self.unknown += 1;
            Part::Id(self.range_of(id))
        };
        self.parts.push(part);
        Some(())
    }

    fn is_numeric_group(&self) -> bool {
        match self.parts.as_slice() {
            [Part::Id(_)] => false,
            parts => parts.iter().all(|part| match part {
                Part::Id(id) => number(&self.text[id.clone()]).is_some(),
                Part::Numbers(_) => true,
                Part::Locator(_) => false,
            }),
        }
    }

    fn is_known(&self, id: &str) -> bool {
        self.sources.position_of_marker(id).is_some()
    }

    fn range_of(&self, part: &str) -> Range<usize> {
        range_in(self.text, part)
    }
}

/// `part` must be a slice of `text`.
pub(super) fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The identifier that ends `before`. Underscores at its edges are emphasis.
fn glued_word(before: &str) -> &str {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let word = &before[before.len() - before.bytes().rev().take(64).take_while(is_word).count()..];
    if word.ends_with('_') { "" } else { word.trim_start_matches('_') }
}

fn introduces_values(before: &str) -> bool {
    let mut words = before.rsplit(' ').filter(|word| !word.is_empty());
    let is_among = |word: &str, list: &[&str]| list.iter().any(|it| it.eq_ignore_ascii_case(word));
    let last = words.next().unwrap_or_default().trim_end_matches(':');
    // "x in [1, 5]" and "lies in [1, 5]", but "shown in [1, 5]".
    let is_bounded = |subject: &str| {
        subject.trim_matches(['*', '$', '`']).chars().count() == 1
            || is_among(
                subject,
                &["lie", "lies", "is", "be", "are", "fall", "falls", "value", "values"],
            )
            || is_among(subject, &["number", "numbers", "integer", "integers", "score", "scores"])
    };
    is_among(last, BEFORE_VALUES)
        || last.ends_with(['=', '∈'])
        || ["区间", "范围", "区間", "範囲", "구간", "범위"].iter().any(|word| last.ends_with(word))
        || last == "in" && words.next().is_some_and(is_bounded)
}

fn may_become_marker(inside: &str) -> bool {
    let is_numeric = inside.trim_start_matches('^').starts_with(|c: char| c.is_ascii_digit());
    let is_interval = inside.contains(')');
    let mut entries = inside.split(SEPARATORS).map(str::trim);
    inside.len() <= MAX_HELD_BYTES
        && !is_interval
        && if is_numeric {
            inside.matches(' ').count() <= 2 * inside.matches(SEPARATORS).count() + 1
        } else {
            entries.all(|entry| {
                entry.is_ascii() && !after_word_source(entry).unwrap_or(entry).contains(' ')
            })
        }
}

/// The id in `Source 3`.
fn after_word_source(entry: &str) -> Option<&str> {
    let (word, id) = entry.split_once(' ')?;
    word.trim_end_matches(':').eq_ignore_ascii_case("source").then_some(id.trim_start())
}

fn is_locator(entry: &str) -> bool {
    let word = entry.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    (entry.starts_with(['§', '¶']) || LOCATORS.iter().any(|it| it.eq_ignore_ascii_case(word)))
        && entry.contains(|c: char| c.is_ascii_digit())
}

/// A number from 1, written plainly.
fn number(text: &str) -> Option<u32> {
    text.starts_with(|c| ('1'..='9').contains(&c)).then(|| text.parse().ok())?
}

fn numbers(text: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = text.split_once(['-', '–', '—', '~'])?;
    let (first, last) = (number(first.trim())?, number(last.trim())?);
    (first < last && last < 1000 && last - first < MAX_RANGE_LENGTH).then_some(first..=last)
}
