//! Recognizes the lines that are a block of their own, and the tags that start a container.

use std::ops::Range;

use super::{fence, list, sign};
use crate::bytes::{range_in, run_length, starts_with_ignoring_case};
use crate::input::markdown::digits::leading_number;
use crate::tree::Alert;

/// An unfinished line of nothing but markers is held back up to this size: a wide delimiter row.
const MAX_HELD_BYTES: usize = 1024;
/// An unfinished opening fence is held back up to this size, so that its language does not flicker.
const MAX_HELD_FENCE_BYTES: usize = 80;

const ALERTS: [(&str, Alert); 5] = [
    ("[!note]", Alert::Note),
    ("[!tip]", Alert::Tip),
    ("[!important]", Alert::Important),
    ("[!warning]", Alert::Warning),
    ("[!caution]", Alert::Caution),
];

/// The level of a `#` heading, and its text.
#[inline]
pub(super) fn heading(text: &str) -> Option<(u8, Range<usize>)> {
    let level = run_length(text, b'#');
    if !(1..=6).contains(&level) {
        return None;
    }
    let rest = &text[level..];
    // One glued hash is a hashtag, a colour or a number.
    let is_glued_title =
        level > 1 && rest.starts_with(|c: char| !c.is_ascii_punctuation() || "*[`\"".contains(c));
    if !(rest.is_empty() || rest.starts_with(char::is_whitespace) || is_glued_title) {
        return None;
    }
    let start = text.len() - rest.trim_start().len();
    let open = rest.trim_ascii_end().trim_end_matches('#');
    let is_closed_alike =
        !rest.starts_with(char::is_whitespace) && rest.trim_ascii_end().len() - open.len() == level;
    let title = if open.ends_with([' ', '\t']) || is_closed_alike { open } else { rest };
    Some((level as u8, start..start + title.trim().len()))
}

#[inline]
pub(super) fn is_rule(text: &str) -> bool {
    let mut characters = text.chars();
    let Some(mark) = characters.next() else { return false };
    if !matches!(mark, '-' | '*' | '_') && !is_drawn_dash(mark) {
        return false;
    }
    // These two are as long as several dashes.
    let mut count = if matches!(mark, '⸺' | '⸻') { 3 } else { 1 };
    for c in characters {
        match c {
            ' ' | '\t' => {}
            _ if c == mark => count += 1,
            _ => return false,
        }
    }
    count >= 3
}

/// What models draw a rule with when they are told to use no Markdown.
#[inline]
pub(super) fn is_drawn_dash(c: char) -> bool {
    matches!(
        c,
        '─' | '━'
            | '═'
            | '┄'
            | '┅'
            | '┈'
            | '┉'
            | '╌'
            | '╍'
            | '–'
            | '—'
            | '―'
            | '⎯'
            | '▬'
            | '⸺'
            | '⸻'
    )
}

/// The level of the heading that this line would underline. A lone `-` or `=` underlines nothing.
pub(super) fn underline(text: &str) -> Option<u8> {
    let level = match text.as_bytes() {
        [b'=', b'=', ..] => 1,
        [b'-', b'-', ..] => 2,
        _ => return None,
    };
    let text = text.trim_ascii_end();
    (run_length(text, text.as_bytes()[0]) == text.len()).then_some(level)
}

/// The alert that a quote starts with, and the length of its tag.
pub(super) fn alert(text: &str) -> Option<(Alert, usize)> {
    let (tag, alert) = ALERTS.iter().find(|(tag, _)| starts_with_ignoring_case(text, tag))?;
    (!text[tag.len()..].starts_with('(')).then_some((*alert, tag.len()))
}

/// Whether an item starts with a ticked or an empty box.
pub(super) fn task(text: &str) -> Option<bool> {
    match text.as_bytes() {
        [b'[', mark @ (b' ' | b'x' | b'X'), b']', rest @ ..]
            if rest.first().is_none_or(u8::is_ascii_whitespace) =>
        {
            Some(*mark != b' ')
        }
        _ => None,
    }
}

/// Whether an unfinished line is so far nothing but what could become block syntax.
pub(super) fn is_undecided(line: &str) -> bool {
    let is_syntax = |word: &str| {
        let digits = leading_number(word).map_or(0, |(_, length)| length);
        let is_mark =
            |c: char| ">-*+_=#`~|:：".contains(c) || is_drawn_dash(c) || list::is_bullet(c);
        match &word[digits..] {
            _ if digits == 0 => word.chars().all(is_mark),
            "" => line.ends_with(word),
            symbol => matches!(symbol, "." | ")" | "．"),
        }
    };
    let Some(word) = line.split_whitespace().find(|word| !is_syntax(word)) else {
        return line.len() <= MAX_HELD_BYTES;
    };
    let (markers, rest) = line.split_at(range_in(line, word).start);
    let begins = |tag: &str| starts_with_ignoring_case(tag, rest);
    let has_markers = !markers.trim().is_empty();
    (has_markers && (begins("[ ]") || begins("[x]") || ALERTS.iter().any(|(tag, _)| begins(tag))))
        || (rest.len() <= MAX_HELD_FENCE_BYTES && fence::opener(rest).is_some())
        || (line.len() <= MAX_HELD_FENCE_BYTES && sign::is_undecided(line))
}

pub(super) fn is_bold_line(text: &str) -> bool {
    let inside =
        text.strip_prefix("**").and_then(|it| it.trim_end_matches([':', '：']).strip_suffix("**"));
    inside.is_some_and(|inside| !inside.contains("**"))
}
