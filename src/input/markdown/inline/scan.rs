//! The one pass over a run. It stops at each byte that may start some syntax, and asks that
//! syntax's rules what stands there.

use super::cell::{self, CellTag};
use super::code::{self, Backticks};
use super::marker::Markers;
use super::math::{self, Found};
use super::stack::{Bracket, Stack};
use super::subscript::ArrayNames;
use super::tags::Angle;
use super::token::{LinkSyntax, Match, TokenKind, Tokens};
use super::{Mode, More, address, emphasis, escape, link, preview};
use crate::bytes::{Hits, Lanes, any_of, find, run_length};
use crate::policy::MAX_ADDRESS_BYTES;
use crate::sources::Sources;

#[derive(Debug)]
pub(in crate::input::markdown) struct Scanned {
    /// Where the shown text ends. Only a preview holds any back.
    pub end: usize,
    /// Whether a later line could close something that this run opens.
    pub is_open: bool,
    pub(super) formula_closer: Option<String>,
    pub(super) mode: Mode,
}

pub(super) struct Scanner<'a> {
    text: &'a str,
    mode: Mode,
    tokens: &'a mut Tokens,
    stack: &'a mut Stack,
    markers: Markers<'a>,
    backticks: Backticks,
    /// Whether list and paragraph tags lay out this cell. Found out at the first of them.
    has_cell_tags: Option<bool>,
    result: Scanned,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub fn new(
        text: &'a str,
        mode: Mode,
        sources: &'a Sources,
        names: &'a mut ArrayNames,
        tokens: &'a mut Tokens,
        stack: &'a mut Stack,
    ) -> Self {
        tokens.clear();
        stack.clear();
        Self {
            text,
            mode,
            tokens,
            stack,
            markers: Markers::new(text, sources, mode, names),
            backticks: Backticks::default(),
            has_cell_tags: None,
            result: Scanned { end: text.len(), is_open: false, formula_closer: None, mode },
        }
    }

    #[inline]
    pub fn scan(mut self) -> Scanned {
        let mut from = 0;
        while let Some(at) = self.next_stop(from) {
            from = self.step(at);
        }
        self.stack.pair_runs(0, self.text, self.tokens);
        self.result.is_open |= self.stack.is_open();
        if self.mode.more != More::Nothing {
            let shown = self.result.end;
            self.result.end =
                preview::complete(self.text, shown, self.mode, self.stack, self.tokens);
        }
        self.stack.abandon_tags(self.tokens);
        self.tokens.sort();
        self.result
    }

    /// A range costs less than its members, and lets in a few bytes that have no rule.
    #[inline]
    fn next_stop(&self, from: usize) -> Option<usize> {
        const PRIVATE_USE_LEAD: u8 = 0xee;
        let ascii = any_of!(b'\n'..=b'\r' | b'['..=b'`' | b'/' | b'$' | b'&' | b'*' | b'<' | b'~');
        let syntax =
            |lanes: Lanes| (ascii(lanes) | lanes.is(PRIVATE_USE_LEAD)).bits() | lanes.doubled(b'w');
        if !self.markers.are_read {
            return find(self.text.as_bytes(), from, syntax);
        }
        // The last bytes of `【` and `［`. Their first bytes start all kana and all wide commas.
        find(self.text.as_bytes(), from, |lanes| syntax(lanes) | any_of!(0x90 | 0xbb)(lanes).bits())
    }

    /// Applies the rule for the byte at `at`, and returns where to go on.
    fn step(&mut self, at: usize) -> usize {
        let next = match self.text.as_bytes()[at] {
            b'w' | b'/' => self.bare_address(at),
            b'[' => Some(self.opening_bracket(at)),
            b']' => self.closing_bracket(at),
            0x80.. => self.wide_marker(self.text.floor_char_boundary(at)),
            _ if self.mode.is_plain => None,
            b'*' | b'_' | b'~' => Some(self.delimiter_run(at)),
            b'\n' | b'\r' => Some(self.line_end(at, at)),
            b'\\' => self.backslash(at),
            b'`' => Some(self.code_span(at)),
            b'$' => self.formula(at).or_else(|| Some(at + run_length(&self.text[at..], b'$'))),
            b'<' => self.angle_bracket(at),
            b'&' => self.take(at, escape::entity_end(self.text, at), TokenKind::Entity),
            _ => None,
        };
        next.unwrap_or(at + 1)
    }

    /// Makes a token of a whole match, and holds an unfinished one back while it may still grow.
    fn take(&mut self, at: usize, end: Match<usize>, kind: TokenKind) -> Option<usize> {
        match end {
            Match::Whole(end) => Some(self.tokens.add(at..end, kind)),
            Match::Unfinished if self.mode.is_growing() => Some(self.hold_from(at)),
            Match::Unfinished | Match::None => None,
        }
    }

    /// Ends a preview at `at`.
    fn hold_from(&mut self, at: usize) -> usize {
        self.result.end = at;
        self.text.len()
    }

    fn line_end(&mut self, start: usize, at: usize) -> usize {
        let length = if self.text[at..].starts_with("\r\n") { 2 } else { 1 };
        self.tokens.add(start..at + length, TokenKind::LineEnd)
    }

    fn delimiter_run(&mut self, at: usize) -> usize {
        let end = at + run_length(&self.text[at..], self.text.as_bytes()[at]);
        if end == self.text.len() && self.mode.is_growing() && end - at <= "***".len() {
            return self.hold_from(at);
        }
        emphasis::dunder_end(self.text, at..end).unwrap_or_else(|| {
            self.stack.runs.push(at..end);
            end
        })
    }

    fn code_span(&mut self, at: usize) -> usize {
        let (length, code) = self.backticks.span(self.text, at);
        if let Some(code) = code {
            let end = code.end + length;
            return self.tokens.add(at..end, TokenKind::Code(code::unpadded(self.text, code)));
        }
        self.result.is_open = true;
        if !self.mode.is_growing() || length > code::MAX_BACKTICKS {
            return at + length;
        }
        match code::so_far(self.text, at..at + length) {
            Some(code) => self.tokens.add(at..self.text.len(), TokenKind::Code(code)),
            None => self.hold_from(at),
        }
    }

    fn backslash(&mut self, at: usize) -> Option<usize> {
        let next = self.text.as_bytes().get(at + 1);
        if next == Some(&b'[')
            && let Some(end) = self.marker(at)
        {
            return Some(end);
        } else if let Some(end) = self.formula(at) {
            return Some(end);
        }
        match next {
            Some(next) if !next.is_ascii_punctuation() && *next != b'\n' => None,
            _ if let Some(end) = escape::path_separator_end(self.text, at) => Some(end),
            None if self.mode.more != More::Nothing => Some(self.hold_from(at)),
            None => {
                // It is a line break, if another line follows.
                self.result.is_open = true;
                None
            }
            Some(b'\n') => Some(self.line_end(at, at + 1)),
            Some(_) => Some(self.tokens.add(at..at + 1, TokenKind::Hidden) + 1),
        }
    }

    fn formula(&mut self, at: usize) -> Option<usize> {
        if self.mode.is_growing() && math::may_become_opener(&self.text[at..]) {
            return Some(self.hold_from(at));
        }
        let open = match math::find(self.text, at)? {
            Found::Formula { tex, end, layout } => {
                return Some(self.tokens.add(at..end, TokenKind::Formula { tex, layout }));
            }
            Found::Unclosed(open) => open,
        };
        self.result.is_open |= open.may_close_on_later_line();
        if open.may_close_with(self.mode.more) && open.is_likely(self.text) {
            return Some(self.hold_from(at));
        }
        let formula = open.without_closer(self.text);
        self.result.formula_closer =
            open.into_awaited_closer().or(self.result.formula_closer.take());
        let (tex, layout) = formula?;
        Some(self.tokens.add(at..self.text.len(), TokenKind::Formula { tex, layout }))
    }

    fn marker(&mut self, at: usize) -> Option<usize> {
        let first = self.tokens.entries.len();
        let end = self.markers.read(at, &mut self.tokens.entries);
        self.take(at, end, TokenKind::Marker(first..self.tokens.entries.len()))
    }

    fn wide_marker(&mut self, at: usize) -> Option<usize> {
        let is_opener = self.text[at..].starts_with(Markers::WIDE_OPENERS);
        (is_opener && at >= self.tokens.end()).then(|| self.marker(at))?
    }

    fn bare_address(&mut self, at: usize) -> Option<usize> {
        let (range, may_grow) = address::around(self.text, at, self.tokens.end())?;
        let is_unfinished = may_grow && self.mode.is_growing();
        Some(
            self.tokens.add(
                range,
                if is_unfinished { TokenKind::Unbroken } else { TokenKind::BareAddress },
            ),
        )
    }

    fn opening_bracket(&mut self, at: usize) -> usize {
        if !self.mode.is_plain
            && let Some((label_end, address)) = link::definition(self.text, at)
        {
            // Its address may be on the next line.
            self.result.is_open |= address.is_empty();
            self.tokens.add(at..at, TokenKind::Definition { label_end, address_end: address.end });
        }
        if let Some(end) = self.marker(at) {
            return end;
        }
        let is_image = self.text[..at].ends_with('!') && !escape::is_escaped(self.text, at - 1);
        let is_subscript = self.markers.subscripts.open(at);
        self.stack.open_bracket(at - usize::from(is_image)..at + 1, is_subscript);
        at + 1
    }

    fn closing_bracket(&mut self, at: usize) -> Option<usize> {
        let bracket = self.stack.brackets.last()?.clone();
        let may_link = !self.mode.is_plain && self.stack.may_link(&bracket);
        let unread = self.text.len() - (at + 1);
        match if may_link { link::destination(self.text, at + 1) } else { Match::None } {
            Match::Whole(destination)
                if bracket.is_image() || destination.is_address(self.text) =>
            {
                let link = LinkSyntax { label: bracket.opener.end..at, destination };
                return Some(self.stack.close_link(link, self.text, self.tokens));
            }
            Match::Unfinished
                if self.mode.is_growing()
                    && unread <= MAX_ADDRESS_BYTES
                    && (unread > 0 || !bracket.is_subscript) =>
            {
                return Some(self.hold_from(at));
            }
            _ => self.close_plain_bracket(&bracket, at),
        }
        None
    }

    fn close_plain_bracket(&mut self, bracket: &Bracket, at: usize) {
        self.stack.brackets.pop();
        if bracket.is_subscript {
            self.markers.subscripts.close(at);
        } else if bracket.is_image() && !self.mode.is_plain {
            let label = link::reference_label(self.text, bracket.opener.end..at);
            let start = bracket.opener.start;
            self.tokens.add(start..start, TokenKind::ImageReference { label });
        }
    }

    fn angle_bracket(&mut self, at: usize) -> Option<usize> {
        let angle = Angle::at(self.text, at);
        let whole = angle.range.clone();
        if self.mode.is_growing() && angle.may_become_syntax(self.mode.is_cell) {
            return Some(self.hold_from(at));
        } else if let Some(kind) = angle.token().or_else(|| self.cell_tag(&angle)) {
            return Some(self.tokens.add(whole, kind));
        }
        self.result.is_open |= angle.may_go_on();
        if let Some(style) = angle.opens() {
            self.stack.open_tag(whole.clone(), style, angle.acts_in_browser());
            return Some(whole.end);
        } else if angle.closes().is_some_and(|it| self.stack.close_tag(&whole, it, self.tokens)) {
            return Some(whole.end);
        } else if angle.acts_in_browser() {
            self.tokens.add(at..at, TokenKind::Html { end: whole.end });
        }
        None
    }

    fn cell_tag(&mut self, angle: &Angle<'_>) -> Option<TokenKind> {
        let tag = CellTag::of(angle.typed()).filter(|_| self.mode.is_cell)?;
        let lays_out = || self.mode.is_growing() || cell::has_layout(self.text);
        self.has_cell_tags.get_or_insert_with(lays_out).then_some(TokenKind::CellTag(tag))
    }
}
