//! What is open in a run, and CommonMark's way of pairing it.
//!
//! A link binds tighter than emphasis, so delimiter runs wait: those in a label are paired when
//! its link closes, and the rest at the end.

use std::ops::Range;

use super::emphasis::{DelimiterRun, Opener, Role};
use super::token::{LinkSyntax, Style, TokenKind, Tokens};
use crate::bytes::push_snugly;

/// A closer looks this far down the open runs, which keeps the pairing linear.
const MAX_LOOKBACK: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Stack {
    /// Runs of `*`, `_` or `~` that have not been paired.
    pub runs: Vec<Range<usize>>,
    /// The runs that the last pairing left open.
    pub openers: Vec<Opener>,
    pub brackets: Vec<Bracket>,
    pub tags: Vec<OpenTag>,
    /// Where the last link starts. A link cannot hold another, so brackets before it are text.
    last_link: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Bracket {
    /// `[` or `![`.
    pub opener: Range<usize>,
    pub is_subscript: bool,
    runs_before: usize,
}

#[derive(Debug)]
pub(super) struct OpenTag {
    pub range: Range<usize>,
    pub style: Style,
    pub acts_in_browser: bool,
}

impl Bracket {
    pub fn is_image(&self) -> bool {
        self.opener.len() == "![".len()
    }
}

impl Stack {
    pub fn clear(&mut self) {
        self.runs.clear();
        self.brackets.clear();
        self.tags.clear();
        self.last_link = 0;
    }

    /// After the last pairing: whether anything waits for its closer.
    pub fn is_open(&self) -> bool {
        !(self.openers.is_empty() && self.brackets.is_empty() && self.tags.is_empty())
    }

    pub fn open_bracket(&mut self, opener: Range<usize>, is_subscript: bool) {
        push_snugly(
            &mut self.brackets,
            Bracket { opener, is_subscript, runs_before: self.runs.len() },
        );
    }

    pub fn may_link(&self, bracket: &Bracket) -> bool {
        bracket.is_image() || bracket.opener.start >= self.last_link
    }

    /// Makes a link or an image of the innermost bracket, and returns its end.
    pub fn close_link(&mut self, link: LinkSyntax, text: &str, tokens: &mut Tokens) -> usize {
        let (index, closer) = (tokens.links.len(), link.label.end..link.destination.end);
        let Some(bracket) = self.brackets.pop() else { return closer.end };
        if bracket.is_image() {
            tokens.add(bracket.opener, TokenKind::OpenImage(index));
        } else {
            self.last_link = bracket.opener.start;
            tokens.add(bracket.opener, TokenKind::OpenLink(index));
        }
        self.pair_runs(bracket.runs_before, text, tokens);
        tokens.links.push(link);
        tokens.add(closer, TokenKind::CloseLink(index))
    }

    pub fn open_tag(&mut self, range: Range<usize>, style: Style, acts_in_browser: bool) {
        self.tags.push(OpenTag { range, style, acts_in_browser });
    }

    /// Returns whether `closer` ends the innermost tag.
    pub fn close_tag(&mut self, closer: &Range<usize>, style: Style, tokens: &mut Tokens) -> bool {
        let Some(tag) = self.tags.pop_if(|tag| tag.style == style) else { return false };
        let start = tag.range.start;
        tokens.add(tag.range, TokenKind::Open(style));
        tokens.add(closer.clone(), TokenKind::Close(start));
        true
    }

    /// A tag that was never closed is text.
    #[inline]
    pub fn abandon_tags(&self, tokens: &mut Tokens) {
        for OpenTag { range, .. } in self.tags.iter().filter(|tag| tag.acts_in_browser) {
            tokens.add(range.start..range.start, TokenKind::Html { end: range.end });
        }
    }

    /// Pairs the runs from the one at `first` among themselves, and forgets them.
    #[inline]
    pub fn pair_runs(&mut self, first: usize, text: &str, tokens: &mut Tokens) {
        self.openers.clear();
        for range in &self.runs[first..] {
            pair(text, range.clone(), &mut self.openers, tokens);
        }
        self.runs.truncate(first);
    }
}

/// Closes what a run can, and leaves the rest of it open if it can open.
#[inline(never)]
fn pair(text: &str, run: Range<usize>, openers: &mut Vec<Opener>, tokens: &mut Tokens) {
    let run = &DelimiterRun::new(text, run);
    let role = run.role(nearest(openers, |it| it.mark == run.mark).map(|index| &openers[index]));
    let mut unused = run.range.clone();
    while role.closes
        && !unused.is_empty()
        && let Some(index) = nearest(openers, |opener| may_pair(opener, run, role))
    {
        openers.truncate(index + 1);
        let (marks, style) = openers[index].take(unused.len());
        tokens.add(marks.clone(), TokenKind::Open(style));
        unused.start =
            tokens.add(unused.start..unused.start + marks.len(), TokenKind::Close(marks.start));
        openers.pop_if(|opener| opener.unused.is_empty());
    }
    if role.opens && !unused.is_empty() {
        openers.push(Opener { mark: run.mark, unused, typed_length: run.range.len(), role });
    }
}

fn nearest(openers: &[Opener], test: impl Fn(&Opener) -> bool) -> Option<usize> {
    (0..openers.len()).rev().take(MAX_LOOKBACK).find(|index| test(&openers[*index]))
}

/// CommonMark's rule of three: in `*a**b**c*`, the first `**` does not close the `*`.
fn may_pair(opener: &Opener, closer: &DelimiterRun<'_>, role: Role) -> bool {
    let length = closer.range.len();
    let is_ambiguous = opener.role.closes || role.opens;
    let is_nested = (opener.typed_length + length).is_multiple_of(3) && !length.is_multiple_of(3);
    opener.mark == closer.mark && !(is_ambiguous && is_nested)
}
