//! Bare URLs, whose underscores, asterisks and dollars are not syntax.

use super::scan::Scan;
use super::shadow::{AtomKind, LETTER};
use crate::bytes::{any_of, find};
use crate::unicode::is_cjk;

impl Scan<'_> {
    /// Takes the `http` or `https` URL whose first slash is at `at`.
    pub fn bare_url(&mut self, at: usize) -> Option<usize> {
        let (before, rest) = self.text.split_at(at);
        let address = rest.strip_prefix("//")?;
        let start = before.strip_suffix("https:").or_else(|| before.strip_suffix("http:"))?.len();
        if self.shadow.atoms.last().is_some_and(|atom| atom.range.end > start) {
            return None;
        }
        let length = address_length(address);
        let is_unfinished = length == address.len() && self.is_growing();
        let address =
            address[..length].trim_end_matches(['.', ',', ':', ';', '!', '?', '*', '_', '~', '\'']);
        let kind = if is_unfinished { AtomKind::Text } else { AtomKind::Url };
        let end = at + "//".len() + address.len();
        // Its first letter may have been masked so that emphasis closes before it.
        self.shadow.mask(start + 1..end, LETTER);
        self.shadow.add(start..end, kind);
        Some(end)
    }
}

fn address_length(text: &str) -> usize {
    let may_end = any_of!(0..=b'"' | b'('..=b'*' | b'<' | b'>' | b'['..=b']' | b'`' | 0x7f..=0xff);
    let (mut from, mut depth) = (0, 0_usize);
    while let Some(at) = find(text.as_bytes(), from, may_end) {
        let Some(c) = text[at..].chars().next() else { break };
        match c {
            '!' => {}
            '*' if !text[at + 1..].starts_with('*') => {}
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ if c.is_alphanumeric() && !is_cjk(c) => {}
            _ => return at,
        }
        from = at + c.len_utf8();
    }
    text.len()
}
