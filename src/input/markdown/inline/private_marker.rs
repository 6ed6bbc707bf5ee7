//! OpenAI's citation markers, which are set off by private-use characters.

use super::marker::MAX_MARKER_BYTES;
use super::marker_entries::Entry;
use super::token::Match;
use crate::bytes::range_in;
use crate::sources::Sources;

pub(super) const OPENER: char = '\u{e200}';
const CLOSER: char = '\u{e201}';
const SEPARATOR: char = '\u{e202}';

/// The ids and locators of `marker`, if that is exactly one marker.
pub(crate) fn private_marker_fields(marker: &str) -> Option<impl Iterator<Item = &str>> {
    let mut fields = marker.strip_prefix(OPENER)?.strip_suffix(CLOSER)?.split(SEPARATOR);
    matches!(fields.next()?, "cite" | "filecite").then(|| fields.filter(|field| !field.is_empty()))
}

/// Reads the marker whose opener is at `at`, and gives its end. It is one even with no sources.
pub(super) fn read(
    text: &str,
    at: usize,
    sources: &Sources,
    entries: &mut Vec<Entry>,
) -> Match<usize> {
    let inside = &text[at + OPENER.len_utf8()..];
    let window = &inside[..inside.floor_char_boundary(MAX_MARKER_BYTES)];
    let Some(length) = window.find([OPENER, CLOSER, '\n', ' ']) else {
        return if window == inside { Match::Unfinished } else { Match::None };
    };
    let end = at + OPENER.len_utf8() + length + CLOSER.len_utf8();
    let Some(fields) = text.get(at..end).and_then(private_marker_fields) else {
        return Match::None;
    };
    entries.extend(fields.map(|field| {
        let is_locator = is_lines(field) && sources.position(field).is_none();
        let range = range_in(text, field);
        if is_locator { Entry::Locator(range) } else { Entry::Id(range) }
    }));
    Match::Whole(end)
}

/// As a marker is shown where it cannot cite.
pub(super) fn in_brackets(marker: &str) -> Option<String> {
    Some(format!("[{}]", private_marker_fields(marker)?.collect::<Vec<_>>().join(", ")))
}

/// `L8` or `L8-L13`.
fn is_lines(field: &str) -> bool {
    field.split('-').all(|line| line.strip_prefix('L').is_some_and(|it| it.parse::<u32>().is_ok()))
}
