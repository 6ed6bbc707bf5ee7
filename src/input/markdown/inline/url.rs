//! Bare URLs, whose underscores, asterisks and dollars are not syntax.

use super::scan::Scan;
use super::shadow::{AtomKind, LETTER};

impl Scan<'_> {
    /// Takes the `http` or `https` URL whose first slash is at `at`.
    pub fn bare_url(&mut self, at: usize) -> Option<usize> {
        let (before, rest) = self.text.split_at(at);
        let address = rest.strip_prefix("//")?;
        let start = before.strip_suffix("https:").or_else(|| before.strip_suffix("http:"))?.len();
        if self.shadow.atoms.last().is_some_and(|atom| atom.range.end > start) {
            return None;
        }
        let mut depth = 0_usize;
        let is_end = |&(offset, c): &(usize, char)| match c {
            '*' => address[offset + 1..].starts_with('*'),
            '(' => {
                depth += 1;
                false
            }
            ')' => depth.checked_sub(1).map(|outer| depth = outer).is_none(),
            _ if c.is_ascii() => !c.is_ascii_graphic() || "<>[]`\"\\".contains(c),
            _ => !c.is_alphanumeric() || crate::unicode::is_cjk(c),
        };
        let length =
            address.char_indices().find(is_end).map_or(address.len(), |(offset, _)| offset);
        let is_unfinished = length == address.len() && self.is_growing();
        let address =
            address[..length].trim_end_matches(['.', ',', ':', ';', '!', '?', '*', '_', '~', '\'']);
        let kind = if is_unfinished { AtomKind::Text } else { AtomKind::Url };
        Some(self.atom(start..at + "//".len() + address.len(), kind, LETTER))
    }
}
