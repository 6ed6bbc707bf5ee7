//! Square brackets. The parser sees only those that make a link or an image.

use std::ops::Range;

use super::scan::Scan;
use super::shadow::{Atom, AtomKind};
use crate::bytes::{any_of, find};
use crate::policy::MAX_ADDRESS_BYTES;

/// After this much, a preview stops taking an open bracket for the start of a link.
const MAX_EARLY_LABEL_BYTES: usize = 300;
/// As in pulldown-cmark.
const MAX_NESTED_PARENTHESES: usize = 32;

#[derive(Debug, Clone, Copy)]
pub(super) struct Bracket {
    at: usize,
    is_subscript: bool,
}

/// What follows a closing bracket.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Tail {
    /// `(destination "title")`, of this length.
    Whole {
        length: usize,
        is_address: bool,
    },
    /// The text ends inside what could become one.
    Unfinished,
    None,
}

impl Scan<'_> {
    pub fn opening_bracket(&mut self, at: usize) -> usize {
        if let Some(end) = self.marker(at) {
            return end;
        }
        let is_subscript = self.note_subscript(at);
        self.brackets.push(Bracket { at, is_subscript });
        self.literal(at..at + 1)
    }

    pub fn closing_bracket(&mut self, at: usize) -> usize {
        let Some(&bracket) = self.brackets.last() else { return self.literal(at..at + 1) };
        let after = &self.text[at + 1..];
        let is_image = self.text[..bracket.at].ends_with('!');
        match Tail::of(after) {
            Tail::Unfinished
                if self.is_growing()
                    && after.len() <= MAX_ADDRESS_BYTES
                    && (!bracket.is_subscript || !after.is_empty()) =>
            {
                self.hold_from(at)
            }
            // In `handlers[i](event)` and `[a+b](c+d)` there is no address, and so no link.
            Tail::Whole { length, is_address } if is_address || is_image => {
                self.brackets.pop();
                self.shadow.mask(bracket.at..bracket.at + 1, b'[');
                for (offset, _) in after[..length].match_indices(['\n', '\r']) {
                    self.shadow.mask(at + 1 + offset..at + 2 + offset, b' ');
                }
                let tail = at..at + 1 + length;
                self.result.needs_parser |= is_image || !self.plain_link(bracket.at, tail.clone());
                self.link_end = tail.end;
                tail.end
            }
            _ => {
                self.brackets.pop();
                self.subscript_end = bracket.is_subscript.then_some(at + 1);
                self.literal(at..at + 1)
            }
        }
    }

    /// Most links are `[label](address)` with no emphasis or link in the label, and no title, escape
    /// or entity. That can be read only one way, and needs no parser.
    fn plain_link(&mut self, start: usize, tail: Range<usize>) -> bool {
        if self.result.needs_parser || self.link_end > start {
            return false;
        }
        let address = &self.text.as_bytes()[tail.start + "](".len()..tail.end];
        let atoms = &mut self.shadow.atoms;
        let index = atoms.partition_point(|atom| atom.range.start < start);
        let is_plain = find(address, 0, any_of!(0..=b' ' | b'(' | b';'..=b'<' | b'\\')).is_none()
            && !atoms[index..].iter().any(|atom| matches!(atom.kind, AtomKind::Delimiter(_)));
        if is_plain {
            atoms.insert(
                index,
                Atom { range: start..start + 1, kind: AtomKind::LinkStart(tail.clone()) },
            );
            self.shadow.add(tail, AtomKind::LinkEnd);
        }
        is_plain
    }

    /// Shows the label of an unfinished link without its bracket.
    pub fn complete_brackets(&mut self) {
        let end = self.result.end;
        let is_closed = self.text[end..].starts_with("](");
        if !self.is_growing() {
            return;
        }
        for bracket in self.brackets.iter().rev().take(2) {
            let label = &self.text[bracket.at + 1..end];
            let is_interval = label.contains(')') && !label.contains('(');
            if !is_closed
                && (bracket.is_subscript || is_interval || label.len() > MAX_EARLY_LABEL_BYTES)
            {
                return;
            }
            let atoms = &mut self.shadow.atoms;
            let index = atoms.partition_point(|atom| atom.range.start < bracket.at);
            let before = &self.text[..bracket.at];
            let is_image = before.ends_with('!') && !before.ends_with("\\!");
            let range = bracket.at - usize::from(is_image)..bracket.at + 1;
            atoms.insert(index, Atom { range, kind: AtomKind::Hidden });
        }
    }
}

impl Tail {
    pub fn of(text: &str) -> Self {
        Self::read(text).unwrap_or(Self::Unfinished)
    }

    /// `None` where the text runs out.
    fn read(text: &str) -> Option<Self> {
        let bytes = text.as_bytes();
        if *bytes.first()? != b'(' {
            return Some(Self::None);
        }
        let skip_space = |at: usize| text.len() - text[at..].trim_ascii_start().len();
        let start = skip_space(1);
        let destination = match bytes.get(start)? {
            b'<' => enclosed(bytes, start, b'>', b"<\n")?,
            _ => bare_destination(bytes, start)?,
        };
        let Some(end) = destination else { return Some(Self::None) };
        let mut at = skip_space(end);
        if at > end && matches!(bytes.get(at)?, b'"' | b'\'' | b'(') {
            let closer = if bytes[at] == b'(' { b')' } else { bytes[at] };
            let Some(end) = enclosed(bytes, at, closer, &bytes[at..=at])? else {
                return Some(Self::None);
            };
            at = skip_space(end);
        }
        let is_address = text[start..end].contains([':', '/', '.', '#', '?', '&', '\\']);
        Some(if *bytes.get(at)? == b')' {
            Self::Whole { length: at + 1, is_address }
        } else {
            Self::None
        })
    }
}

/// The end of what `bytes[start]` opens, unless one of `forbidden` comes first.
fn enclosed(bytes: &[u8], start: usize, closer: u8, forbidden: &[u8]) -> Option<Option<usize>> {
    let mut at = start + 1;
    loop {
        match *bytes.get(at)? {
            byte if byte == closer => return Some(Some(at + 1)),
            byte if forbidden.contains(&byte) => return Some(None),
            _ => at += width(bytes, at),
        }
    }
}

fn bare_destination(bytes: &[u8], mut at: usize) -> Option<Option<usize>> {
    let mut depth = 0;
    loop {
        at = find(bytes, at, any_of!(0..=b' ' | b'('..=b')' | b'\\'))?;
        match bytes[at] {
            b')' if depth > 0 => depth -= 1,
            0..=b' ' | b')' => return Some((depth == 0).then_some(at)),
            b'(' if depth == MAX_NESTED_PARENTHESES => return Some(None),
            b'(' => depth += 1,
            _ => {}
        }
        at += width(bytes, at);
    }
}

fn width(bytes: &[u8], at: usize) -> usize {
    1 + usize::from(bytes[at] == b'\\' && bytes.get(at + 1).is_some_and(u8::is_ascii_punctuation))
}
