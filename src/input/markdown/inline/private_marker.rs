//! OpenAI's citation markers, which are set off by private-use characters.

use super::marker::{MAX_MARKER_BYTES, Part, range_in};
use super::scan::Scan;
use super::shadow::{AtomKind, PUNCTUATION};

pub(super) const OPENER: char = '\u{e200}';
const CLOSER: char = '\u{e201}';
const SEPARATOR: char = '\u{e202}';

/// The ids and locators of `marker`, if that is exactly one marker.
pub(crate) fn private_marker_fields(marker: &str) -> Option<impl Iterator<Item = &str>> {
    let mut fields = marker.strip_prefix(OPENER)?.strip_suffix(CLOSER)?.split(SEPARATOR);
    matches!(fields.next()?, "cite" | "filecite").then(|| fields.filter(|field| !field.is_empty()))
}

impl Scan<'_> {
    /// Takes the marker that starts at `at`. It is one even where there are no sources.
    pub fn private_marker(&mut self, at: usize) -> Option<usize> {
        let inside = self.text[at..].strip_prefix(OPENER).filter(|_| self.result.context.cites)?;
        let window = &inside[..inside.floor_char_boundary(MAX_MARKER_BYTES)];
        let Some(length) = window.find([OPENER, CLOSER, '\n', ' ']) else {
            return (self.is_growing() && window == inside).then(|| self.hold_from(at));
        };
        let end = at + OPENER.len_utf8() + length + CLOSER.len_utf8();
        let first = self.shadow.marker_parts.len();
        for field in private_marker_fields(self.text.get(at..end)?)? {
            let is_locator = is_lines(field) && self.sources.position(field).is_none();
            let part = if is_locator { Part::Locator } else { Part::Id };
            self.shadow.marker_parts.push(part(range_in(self.text, field)));
        }
        Some(self.atom(
            at..end,
            AtomKind::Marker(first..self.shadow.marker_parts.len()),
            PUNCTUATION,
        ))
    }
}

/// As a marker is shown where it cannot cite.
pub(super) fn in_brackets(marker: &str) -> Option<String> {
    Some(format!("[{}]", private_marker_fields(marker)?.collect::<Vec<_>>().join(", ")))
}

/// `L8` or `L8-L13`.
fn is_lines(field: &str) -> bool {
    field.split('-').all(|line| line.strip_prefix('L').is_some_and(|it| it.parse::<u32>().is_ok()))
}
