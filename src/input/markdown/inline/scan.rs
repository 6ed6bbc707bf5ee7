//! The one pass over a run. Each rule lives in the file named for its syntax.

use std::ops::Range;

use super::brackets::Bracket;
use super::code::Backticks;
use super::shadow::{AtomKind, PUNCTUATION, Shadow};
use super::{Context, Indexed};
use crate::bytes::{any_of, find};
use crate::sources::Sources;

/// Entities in real use are shorter than this.
const MAX_HELD_ENTITY_BYTES: usize = 9;

#[derive(Debug)]
pub(in crate::input::markdown) struct Scanned {
    /// Where the shown text ends. Only a preview holds any back.
    pub end: usize,
    /// Whether a later line could close something that this run opens.
    pub is_open: bool,
    pub(super) formula_closer: Option<String>,
    /// Whether the shadow has any syntax left in it.
    pub(super) needs_parser: bool,
    pub(super) context: Context,
}

pub(super) struct Scan<'a> {
    pub text: &'a str,
    pub sources: &'a Sources,
    pub indexed: &'a mut Indexed,
    pub shadow: &'a mut Shadow,
    pub result: Scanned,
    pub backticks: Backticks,
    pub brackets: Vec<Bracket>,
    /// The atoms of formatting tags that have not been closed.
    pub tags: Vec<(usize, super::tags::Format)>,
    /// Just after the last subscript, such as `[i]` in `grid[i][1]`.
    pub subscript_end: Option<usize>,
    /// Just after the last link.
    pub link_end: usize,
}

pub(super) fn scan(
    text: &str,
    context: Context,
    sources: &Sources,
    indexed: &mut Indexed,
    shadow: &mut Shadow,
) -> Scanned {
    let result = Scanned {
        end: text.len(),
        is_open: false,
        formula_closer: None,
        needs_parser: false,
        context,
    };
    let mut next = next_special(text, 0);
    if next.is_none() {
        shadow.atoms.clear();
        return result;
    }
    shadow.reset(text);
    let mut scan = Scan {
        text,
        sources,
        indexed,
        shadow,
        result,
        backticks: Backticks::default(),
        brackets: Vec::new(),
        tags: Vec::new(),
        subscript_end: None,
        link_end: 0,
    };
    while let Some(at) = next {
        next = next_special(text, scan.step(at));
    }
    scan.finish()
}

/// The next byte that may have a rule: a range costs less than its members, and lets in a few more.
/// `0x90` ends `【`, whose first byte also starts every kana. `0xee` starts a private marker.
#[inline]
fn next_special(text: &str, from: usize) -> Option<usize> {
    let test = any_of!(b'\n'..=b'\r' | b'['..=b'`' | b'$' | b'&' | b'*' | b'/' | b'<' | b'~' | 0x90 | 0xee);
    find(text.as_bytes(), from, test)
}

impl Scan<'_> {
    /// Applies the rule for the byte at `at`, and returns where to go on.
    fn step(&mut self, at: usize) -> usize {
        match self.text.as_bytes()[at] {
            byte if self.result.context.is_plain && byte.is_ascii() && !b"[/".contains(&byte) => {
                at + 1
            }
            b'\n' | b'\r' => self.line_end(at, at),
            b'\\' => self.backslash(at),
            b'`' => self.code_span(at),
            b'$' => {
                self.formula(at).unwrap_or(at + crate::bytes::run_length(&self.text[at..], b'$'))
            }
            b'*' | b'_' | b'~' => self.delimiter_run(at),
            b'[' => self.opening_bracket(at),
            b']' => self.closing_bracket(at),
            b'<' => self.angle_bracket(at),
            b'&' => self.entity(at),
            b'/' => self.bare_url(at).unwrap_or(at + 1),
            0xee => self.private_marker(at).unwrap_or(at + 1),
            _ if self.text.as_bytes()[..=at].ends_with("【".as_bytes()) => {
                self.marker(at - 2).unwrap_or(at + 1)
            }
            _ => at + 1,
        }
    }

    /// Whether the next chunk could go on with the last line.
    pub fn is_growing(&self) -> bool {
        self.result.context.is_unfinished && !self.result.context.is_line_complete
    }

    /// Ends a preview at `at`.
    pub fn hold_from(&mut self, at: usize) -> usize {
        self.result.end = at;
        self.text.len()
    }

    /// Takes `range` out of the parser's sight, and returns its end.
    pub fn atom(&mut self, range: Range<usize>, kind: AtomKind, filler: u8) -> usize {
        self.shadow.mask(range.clone(), filler);
        self.shadow.add(range.clone(), kind);
        range.end
    }

    /// Makes the syntax in `range` mean nothing, and returns its end.
    pub fn literal(&mut self, range: Range<usize>) -> usize {
        self.shadow.mask(range.clone(), PUNCTUATION);
        range.end
    }

    fn line_end(&mut self, start: usize, at: usize) -> usize {
        let end = at + if self.text[at..].starts_with("\r\n") { 2 } else { 1 };
        self.atom(start..end, AtomKind::LineEnd, b' ')
    }

    fn backslash(&mut self, at: usize) -> usize {
        if let Some(end) = self.formula(at) {
            return end;
        }
        match self.text.as_bytes().get(at + 1) {
            None if self.result.context.is_unfinished => self.hold_from(at),
            Some(b'\n') => self.line_end(at, at + 1),
            Some(escaped) if escaped.is_ascii_punctuation() => {
                self.result.needs_parser = true;
                at + 2
            }
            next => {
                // At the end of a line it is a break, if another line follows.
                self.result.is_open |= next.is_none();
                self.literal(at..at + 1)
            }
        }
    }

    fn entity(&mut self, at: usize) -> usize {
        let rest = &self.text.as_bytes()[at + 1..];
        let name = rest.iter().take_while(|b| b.is_ascii_alphanumeric() || **b == b'#').count();
        let may_become_one = name == rest.len()
            && name < MAX_HELD_ENTITY_BYTES
            && !rest.first().is_some_and(u8::is_ascii_uppercase);
        if may_become_one && self.is_growing() {
            return self.hold_from(at);
        }
        self.result.needs_parser |= rest.get(name) == Some(&b';');
        at + 1
    }

    fn finish(mut self) -> Scanned {
        self.result.is_open |=
            !(self.shadow.openers.is_empty() && self.brackets.is_empty() && self.tags.is_empty());
        if self.result.context.is_unfinished {
            self.complete_tags();
            self.complete_brackets();
            self.complete_emphasis();
        }
        if self.result.needs_parser {
            self.shadow.atoms.retain(|atom| !atom.kind.is_unmasked());
        }
        self.result
    }
}
