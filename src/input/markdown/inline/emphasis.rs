//! Steers the parser's emphasis rules by masking a delimiter or its neighbour.

use std::ops::Range;

use super::scan::Scan;
use super::shadow::{AtomKind, LETTER, PUNCTUATION, Side};
use super::tags::Format;
use crate::bytes::run_length;
use crate::unicode::{is_alphanumeric, is_cjk};

/// A closer looks this far down the open runs, which keeps the scan linear.
const MAX_LOOKBACK: usize = 8;

/// A space beside one of these is never masked, since that would change how it reads.
const MARKS: [char; 3] = ['*', '_', '~'];

/// Names that programmers write between double underscores, where no one means bold.
const DUNDER_NAMES: &str = "abs add aenter aexit aiter all and anext annotations await bases bool \
    builtins bytes call class contains copy deepcopy del delattr delete delitem dict dir div doc \
    enter eq exit file float floordiv format func future ge get getattr getattribute getitem \
    getstate globals gt hash iadd import index init int invert iter le len lt main matmul \
    metaclass missing mocks mod module mro mul name ne neg new next or package path pow proto \
    pycache qualname radd reduce repr reversed rmul set setattr setitem setstate sizeof slots \
    snapshots spec str sub subclasses tests truediv version wrapped asm attribute FILE LINE \
    FUNCTION DIR CLASS METHOD DATE TIME DEV";

/// A run of delimiters that has opened and not closed.
#[derive(Debug, Clone, Copy)]
pub(super) struct Opener {
    mark: u8,
    length: usize,
    end: usize,
    atom: usize,
    /// Whether a preview should show what follows as formatted.
    is_convincing: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Class {
    Space,
    Punctuation,
    Letter,
}

struct Run<'a> {
    mark: u8,
    range: Range<usize>,
    before: &'a str,
    after: &'a str,
    previous: char,
    next: char,
}

impl Scan<'_> {
    pub fn delimiter_run(&mut self, at: usize) -> usize {
        let mark = self.text.as_bytes()[at];
        let end = at + run_length(&self.text[at..], mark);
        let (before, after) = (&self.text[..at], &self.text[end..]);
        let previous = before.chars().next_back().unwrap_or(' ');
        let run = Run {
            mark,
            range: at..end,
            before,
            after,
            previous,
            next: after.chars().next().unwrap_or(' '),
        };
        if after.is_empty() && self.is_growing() && end - at <= 3 {
            return self.hold_from(at);
        }
        if let Some(end) = run.dunder_end() {
            return self.literal(at..end);
        }
        let partner =
            self.shadow.openers.iter().rev().take(MAX_LOOKBACK).position(|it| it.mark == mark);
        let partner = partner.map(|depth| self.shadow.openers.len() - 1 - depth);
        if run.is_literal(partner.map(|index| &self.shadow.openers[index])) {
            return self.literal(at..end);
        }
        let (left, right) = self.repair(&run, partner.map(|index| self.shadow.openers[index]));
        let leans_right =
            right != Class::Space && (right == Class::Letter || left != Class::Letter);
        let leans_left = left != Class::Space && (left == Class::Letter || right != Class::Letter);
        let can_open = leans_right && (mark != b'_' || left != Class::Letter);
        let can_close = leans_left && (mark != b'_' || right != Class::Letter);
        if !can_open
            && (!can_close || partner.is_none() && self.shadow.openers.len() <= MAX_LOOKBACK)
        {
            return self.literal(at..end);
        }
        let atom = self.shadow.atoms.len();
        let kind = AtomKind::Delimiter(
            self.plain_pair(&run, can_close).map(|format| (format, Side::Closing)),
        );
        self.shadow.add(at..end, kind);
        let length = if can_close { self.close_openers(&run, can_open) } else { end - at };
        if can_open && length > 0 {
            let is_convincing = self.result.context.is_unfinished && run.is_convincing();
            self.shadow.openers.push(Opener { mark, length, end, atom, is_convincing });
        }
        end
    }

    /// Most emphasis is `*a*` or `**a**`, closed by the very next run. That can be read only one
    /// way, and starting the parser would cost more than all the rest of its line.
    fn plain_pair(&mut self, run: &Run<'_>, can_close: bool) -> Option<Format> {
        let opener = *self.shadow.openers.last().filter(|_| can_close)?;
        let format = match (run.mark, run.range.len()) {
            (b'*' | b'_', 1) => Some(Format::Emphasis),
            (b'*' | b'_', 2) => Some(Format::Strong),
            _ => None,
        };
        let format = format.filter(|_| (opener.mark, opener.length) == (run.mark, run.range.len()));
        self.result.needs_parser |= format.is_none();
        self.shadow.atoms[opener.atom].kind = AtomKind::Delimiter(Some((format?, Side::Opening)));
        format
    }

    /// Closes what a preview leaves open, and hides openers that have nothing after them yet.
    pub fn complete_emphasis(&mut self) {
        let mut end = self.text[..self.result.end].trim_end().len();
        while let Some(opener) = self.shadow.openers.pop_if(|opener| opener.end >= end) {
            end = self.text[..opener.end - opener.length].trim_end().len().min(end);
        }
        self.result.end = end;
        self.shadow.truncate(end);
        for opener in std::mem::take(&mut self.shadow.openers)
            .iter()
            .rev()
            .filter(|it| it.is_convincing)
            .take(MAX_LOOKBACK)
        {
            self.shadow.append(opener.mark, opener.length);
            self.result.needs_parser = true;
        }
    }

    /// Masks a neighbour where CommonMark would not do what the model meant. Returns how the
    /// neighbours now read.
    fn repair(&mut self, run: &Run<'_>, partner: Option<Opener>) -> (Class, Class) {
        let previous = run.range.start.saturating_sub(run.previous.len_utf8())..run.range.start;
        let next = run.range.end..run.range.end + run.next.len_utf8();
        let left = match self.shadow.byte(previous.start).filter(|_| !run.before.is_empty()) {
            Some(PUNCTUATION) => Class::Punctuation,
            Some(LETTER) => Class::Letter,
            _ => Class::of(run.previous),
        };
        let closes = partner.filter(|partner| partner.length >= run.range.len());
        let is_bold = run.range.len() >= 2;
        let is_wide = is_cjk(run.previous) || is_cjk(run.next);
        match (left, Class::of(run.next), closes) {
            (_, right, _) if run.mark == b'_' => (left, right),
            // `**注意：**内容` and `**Note:**text`
            (Class::Punctuation, Class::Letter, Some(partner))
                if is_wide
                    && !"([（「『“".contains(run.previous)
                    && partner.length == run.range.len()
                    || is_bold && !"([（「『“".contains(run.previous) =>
            {
                self.shadow.mask(next, PUNCTUATION);
                (left, Class::Punctuation)
            }
            // `带上**“应急包”**`
            (Class::Letter, Class::Punctuation, _)
                if partner
                    .is_none_or(|partner| partner.length + run.range.len() == 3 && !is_bold)
                    && (is_wide || is_bold && "`$“".contains(run.next)) =>
            {
                self.shadow.mask(previous, PUNCTUATION);
                (Class::Punctuation, Class::Punctuation)
            }
            // `**Tip: **soak`
            (Class::Space, right, Some(partner)) if run.closes_after_space(&partner) => {
                self.shadow.mask(previous, LETTER);
                (Class::Letter, right)
            }
            // `** Tip:**`
            (Class::Space, Class::Space, None) if run.opens_before_space() => {
                self.shadow.mask(next, LETTER);
                (left, Class::Letter)
            }
            (_, right, _) => (left, right),
        }
    }

    /// Follows the parser's matching closely enough to know what is open. Returns what is left.
    fn close_openers(&mut self, run: &Run<'_>, can_open: bool) -> usize {
        let mut length = run.range.len();
        let floor = self.shadow.openers.len().saturating_sub(MAX_LOOKBACK);
        for index in (floor..self.shadow.openers.len()).rev() {
            let opener = &mut self.shadow.openers[index];
            // CommonMark's rule of three: in `*a**b**c*`, the `**` does not close the `*`.
            let is_nested = can_open && opener.length + length == 3;
            if length > 0 && opener.mark == run.mark && !is_nested {
                let used = length.min(opener.length);
                (opener.length, length) = (opener.length - used, length - used);
                let remaining = index + usize::from(opener.length > 0);
                self.shadow.openers.truncate(remaining);
            }
        }
        length
    }
}

impl Run<'_> {
    /// Single tildes, arithmetic and globs.
    fn is_literal(&self, partner: Option<&Opener>) -> bool {
        let is_between_operands = (self.previous.is_ascii_alphanumeric() || self.previous == ')')
            && (self.next.is_ascii_alphanumeric() || self.next == '(');
        let is_between_digits = self.previous.is_ascii_digit() && self.next.is_ascii_digit();
        let is_unpaired = partner.is_none_or(|partner| partner.length + self.range.len() == 3);
        match (self.mark, self.range.len()) {
            (b'~', length) => length != 2 || is_between_digits,
            (b'*', 1)
                if matches!(
                    (self.previous, self.next),
                    ('(', ')') | ('[', ']') | ('"', '"') | ('\'', '\'')
                ) =>
            {
                true
            }
            (b'*', 1) if self.previous == '/' => matches!(self.next, '/' | '.'),
            (b'*', 1) => is_between_digits || is_between_operands && is_unpaired,
            (b'*', 2) if self.previous == '/' && self.next == '/' => true,
            (b'*', 2) => is_between_operands && is_unpaired && !self.next.is_ascii_alphabetic(),
            _ => false,
        }
    }

    /// The end of a name such as `__init__` that starts here.
    fn dunder_end(&self) -> Option<usize> {
        if self.mark != b'_' || self.range.len() != 2 || self.previous.is_alphanumeric() {
            return None;
        }
        let word = self
            .after
            .bytes()
            .take(40)
            .take_while(|b| b.is_ascii_alphanumeric() || *b == b'_')
            .count();
        let name = self.after[..word]
            .strip_suffix("__")
            .filter(|name| !name.split('_').any(str::is_empty))?;
        let is_used_as_code = matches!(self.previous, '.' | '/')
            || matches!(self.after.as_bytes()[word..], [b'(' | b'/', ..] | [b'.', b'a'..=b'z', ..]);
        (is_used_as_code
            || name.contains('_')
            || DUNDER_NAMES.split(' ').any(|known| known == name))
        .then_some(self.range.end + word)
    }

    fn closes_after_space(&self, partner: &Opener) -> bool {
        if self.mark != b'*' || self.range.len() != 2 || partner.length != 2 {
            return false;
        }
        let inside = &self.before[partner.end..];
        // `**kwargs and **options` are two arguments.
        let is_argument = self.next.is_ascii_lowercase()
            && inside.starts_with(|c: char| c.is_ascii_lowercase())
            && (inside.starts_with("kw")
                || [", ", " and ", " or "].iter().any(|end| inside.ends_with(end)));
        !is_argument
            && inside
                .strip_suffix([' ', '\u{a0}', '\u{3000}'])
                .is_some_and(|inside| !inside.ends_with(MARKS))
            && !self.is_followed_by_closer()
    }

    fn opens_before_space(&self) -> bool {
        let starts_line = self.before.is_empty() || self.before.ends_with('\n');
        self.mark == b'*'
            && self.range.len() == 2
            && self.after.strip_prefix(' ').is_some_and(|inside| !inside.starts_with(MARKS))
            && (self.is_followed_by_closer()
                || starts_line && self.after.trim_end().ends_with(" **"))
    }

    /// Whether the next `**` can only be a closer.
    fn is_followed_by_closer(&self) -> bool {
        self.after.split_once("**").is_some_and(|(inside, after)| {
            !inside.ends_with(|c: char| c.is_whitespace() || "([\"".contains(c))
                && !after.starts_with(|c: char| c.is_ascii_alphanumeric())
        })
    }

    /// `*.txt`, `*args` and `_private` are more likely to stay as they are.
    fn is_convincing(&self) -> bool {
        let is_argument = self.after.starts_with("args") || self.after.starts_with("kwargs");
        let is_name = self.mark == b'_' && !self.next.is_uppercase() && self.next.is_ascii();
        let is_glob = self.range.len() == 1 && self.next == '.';
        !(self.previous.is_ascii_alphanumeric() || is_argument || is_name || is_glob)
    }
}

impl Class {
    fn of(c: char) -> Self {
        if c.is_whitespace() {
            Self::Space
        } else if is_alphanumeric(c) {
            Self::Letter
        } else {
            Self::Punctuation
        }
    }
}
