//! Keeps the form of our chips, notes and list of sources from the model, whose own `[1]` and
//! `(unverified)` become `[ 1 ]` and `( unverified )`. No character is changed or removed.

use std::cell::LazyCell;

use unicode_width::UnicodeWidthChar;

use super::{Edit, Flattener, Look, Rewrite, SpanRole, StyledText, Styling};
use crate::bytes::{any_of, find};
use crate::policy::Labels;
use crate::unicode::{is_alphanumeric, is_cjk};

/// The signs that look like the one in a quote's margin.
const LIKE_QUOTE_SIGN: &str = ">›˃❯〉＞﹥⟩|│┃╎┆▏▎▍▌∣｜⎢⎜⎸❘￨";

#[derive(Clone, Copy, PartialEq)]
enum BracketShape {
    OpenSquare,
    CloseSquare,
    OpenRound,
    CloseRound,
}

/// The last characters of the notes, which rule out most parentheses at a glance.
#[derive(Clone, Copy)]
pub(in crate::render) struct NoteEndings {
    /// A bit for the [`shape`] of each that is ASCII.
    shapes: u128,
    are_ascii: bool,
}

impl NoteEndings {
    pub(super) fn new(labels: &Labels) -> Self {
        let endings = notes(labels).into_iter().filter_map(|label| label.chars().next_back());
        Self {
            shapes: endings.clone().filter(char::is_ascii).fold(0, |bits, c| bits | 1 << shape(c)),
            are_ascii: endings.clone().all(|c| c.is_ascii()),
        }
    }

    fn may_hold(self, c: char) -> bool {
        match c.is_ascii() {
            _ if !self.are_ascii => true,
            true => self.shapes & 1 << shape(c) != 0,
            false => !is_cjk(c) || is_styled_latin(c),
        }
    }
}

impl<'a> Flattener<'a> {
    pub(super) fn imitations(&self, line: &StyledText<'a>) -> Vec<Edit> {
        let (text, mut edits) = (line.text(), Vec::<Edit>::new());
        let is_code_clear = LazyCell::new(|| self.is_code_clear(line));
        for (at, closer) in closers(text) {
            let start = match closer {
                BracketShape::CloseSquare if self.has_chips => start_of_number(&text[..at]),
                BracketShape::CloseRound => {
                    start_of_note(&text[..at], self.document.labels(), self.note_endings)
                }
                _ => None,
            };
            let Some(start) = start else { continue };
            let (span, look) = line.span_at(at);
            let is_exempt = match look.role {
                SpanRole::Code | SpanRole::Math => span.start < start && *is_code_clear,
                role => role != SpanRole::Prose,
            };
            if !is_exempt {
                // A label of the application's may hold a marker, which has had its spaces.
                let is_first = edits.last().is_none_or(|Edit(last, _)| last.end <= start);
                let places = (is_first && start < at).then_some(start).into_iter().chain([at]);
                edits.extend(places.map(|at| Edit(at..at, Rewrite::Replace(" "))));
            }
        }
        edits
    }

    /// Whether a reader can tell the line's code from its prose. Where only backticks set code off,
    /// a stray one turns the two inside out.
    fn is_code_clear(&self, line: &StyledText<'a>) -> bool {
        let signs = |(text, look): (&str, Look<'_>)| match look.role {
            SpanRole::Code => text.matches('`').count() == 2,
            SpanRole::Math => text.matches(['`', '$']).count() == 2,
            _ => !text.contains('`'),
        };
        self.rules.styling != Styling::Signs || line.spans().all(signs)
    }
}

/// In an answer with no chips, the model's markers stay as they are. One that starts a line gets a
/// bullet, which no entry in our list of sources has.
pub(super) fn list_entries(line: &StyledText<'_>) -> Vec<Edit> {
    let text = line.text();
    let starts =
        std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1));
    starts
        .filter(|at| starts_with_marker(visible(&text[*at..])) && !line.span_at(*at).1.is_code())
        .map(|at| Edit(at..at, Rewrite::Replace("• ")))
        .collect()
}

/// Whether a row that started with `text` would look like a quote or an entry in the list of sources.
pub(in crate::render) fn opens_like_a_mark(text: &str) -> bool {
    /// This is asked at every space, so a long run of blanks would be read again and again.
    const MAX_OPENING_BYTES: usize = 64;
    if text.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return false;
    }
    let opening = &text[..text.floor_char_boundary(MAX_OPENING_BYTES)];
    starts_with_marker(visible(opening)) || opens_like_a_quote(opening)
}

/// Whether `text` starts with a quote's sign and a space. A drawing such as `│ └── src` does not count.
pub(in crate::render) fn opens_like_a_quote(text: &str) -> bool {
    let is_sign =
        |c: char| !is_alphanumeric(c) && LIKE_QUOTE_SIGN.contains(c) || matches!(c, 'ǀ' | 'ᐳ');
    let is_box_drawing = |c: char| ('─'..='╿').contains(&c);
    visible(text).strip_prefix(is_sign).is_some_and(|rest| {
        rest.trim_start_matches(is_zero_width).starts_with(char::is_whitespace)
            && !visible(rest).starts_with(is_box_drawing)
    })
}

/// The brackets that may close something.
fn closers(text: &str) -> impl Iterator<Item = (usize, BracketShape)> {
    // Each look-alike below starts with one of these bytes in UTF-8.
    let next = |from| find(text.as_bytes(), from, any_of!(b')' | b']' | 0xe2 | 0xe3 | 0xef));
    std::iter::successors(next(0), move |at| next(at + 1))
        .filter_map(|at| Some((at, bracket(text[at..].chars().next()?)?)))
}

#[inline]
fn bracket(c: char) -> Option<BracketShape> {
    match c {
        '[' | '［' | '【' | '〔' | '〖' | '〚' | '﹝' | '⁅' | '⟦' | '❲' | '⦋' | '⦍' | '⦏' => {
            Some(BracketShape::OpenSquare)
        }
        ']' | '］' | '】' | '〕' | '〗' | '〛' | '﹞' | '⁆' | '⟧' | '❳' | '⦌' | '⦎' | '⦐' => {
            Some(BracketShape::CloseSquare)
        }
        '(' | '（' | '﹙' | '❨' | '❪' | '⟮' | '﴾' => Some(BracketShape::OpenRound),
        ')' | '）' | '﹚' | '❩' | '❫' | '⟯' | '﴿' => Some(BracketShape::CloseRound),
        _ => None,
    }
}

fn starts_with_marker(text: &str) -> bool {
    let is = |shape: BracketShape| move |c: char| bracket(c) == Some(shape);
    text.strip_prefix(is(BracketShape::OpenSquare)).is_some_and(|inside| {
        let rest = inside.trim_start_matches(|c| is_like_digit(c) || is_unseen(c));
        rest.len() < inside.len() && rest.starts_with(is(BracketShape::CloseSquare))
    })
}

/// If `text` ends in `[` and a number, where that number starts.
fn start_of_number(text: &str) -> Option<usize> {
    let before = text.trim_end_matches(|c| is_like_digit(c) || is_unseen(c));
    let is_opened = before.ends_with(|c| bracket(c) == Some(BracketShape::OpenSquare));
    (is_opened && text[before.len()..].contains(is_like_digit)).then_some(before.len())
}

/// A digit, or a letter or sign that looks like 1 or 0.
fn is_like_digit(c: char) -> bool {
    c.is_numeric() || matches!(c, 'l' | 'I' | '|' | 'ǀ' | 'Ι' | 'І' | 'Ӏ' | 'ӏ' | 'O' | 'Ο' | 'О')
}

/// If `text` ends in `(` and one of our labels, where that label starts.
fn start_of_note(text: &str, labels: &Labels, endings: NoteEndings) -> Option<usize> {
    let last = text.chars().rfind(|c| !is_unseen(*c)).filter(|c| !c.is_whitespace())?;
    if !endings.may_hold(last) {
        return None;
    }
    let mut candidates =
        notes(labels).into_iter().filter(|label| label.ends_with(|c| may_pass_for(last, c)));
    candidates.find_map(|label| {
        let before = before_label(text, label)?.trim_end_matches(|c| !is_seen(c));
        if before.ends_with(|c| bracket(c) == Some(BracketShape::OpenRound)) {
            return Some(before.len());
        }
        // A refused link's note has its host first, so only its end gets a space.
        (*label == labels.link_refused && before.ends_with(',')).then_some(text.len())
    })
}

/// Every label that is written in parentheses.
fn notes(labels: &Labels) -> [&String; 25] {
    [
        &labels.absent,
        &labels.contradicted,
        &labels.declined,
        &labels.derived,
        &labels.disputed,
        &labels.failed,
        &labels.image,
        &labels.incomplete,
        &labels.inferred,
        &labels.link_refused,
        &labels.misleading_label,
        &labels.outdated,
        &labels.pending,
        &labels.quotation,
        &labels.quote_mismatch,
        &labels.refusal,
        &labels.refusal_conflicting_evidence,
        &labels.refusal_insufficient_evidence,
        &labels.refusal_out_of_scope,
        &labels.removed,
        &labels.stopped,
        &labels.supported,
        &labels.unsupported,
        &labels.unverified,
        &labels.withheld,
    ]
}

/// What stands before `label` in `text`, if `text` ends in it or in a look-alike.
fn before_label<'t>(text: &'t str, label: &str) -> Option<&'t str> {
    let mut written = text.char_indices().rev().filter(|(_, c)| is_seen(*c));
    let (mut start, mut is_same_script) = (text.len(), false);
    for ours in label.chars().rev().filter(|c| is_seen(*c)) {
        let (at, c) = written.next().filter(|(_, c)| may_pass_for(*c, ours))?;
        // One letter must be in the label's script, or any Russian word of that length would match.
        is_same_script |=
            c.is_alphabetic() && (c.is_ascii() == ours.is_ascii() || is_styled_latin(c));
        start = at;
    }
    is_same_script.then_some(&text[..start])
}

/// Whether `c` may look like `ours`. Any character of another alphabet counts, so that no table of
/// look-alikes is needed.
fn may_pass_for(c: char, ours: char) -> bool {
    if c.is_ascii() && ours.is_ascii() {
        return shape(c) == shape(ours);
    }
    c == ours
        || c.is_ascii() != ours.is_ascii() && (is_styled_latin(c) || !is_cjk(c) && !is_cjk(ours))
}

/// One value for all the ASCII characters that look alike.
fn shape(c: char) -> u32 {
    u32::from(match c.to_ascii_lowercase() {
        'i' | '1' | '|' => 'l',
        '0' => 'o',
        other => other,
    })
}

/// Full-width and mathematical letters.
fn is_styled_latin(c: char) -> bool {
    matches!(c, 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '𝐀'..='𝚣')
}

/// `text` without the blanks that start its first line.
fn visible(text: &str) -> &str {
    const BRAILLE_BLANK: char = '\u{2800}';
    text.trim_start_matches(|c: char| {
        c != '\n' && (c.is_whitespace() || c == BRAILLE_BLANK || is_unseen(c))
    })
}

fn is_seen(c: char) -> bool {
    !c.is_whitespace() && !is_unseen(c)
}

fn is_unseen(c: char) -> bool {
    const THIN_SPACES: [char; 4] = ['\u{2006}', '\u{2009}', '\u{200a}', '\u{202f}'];
    !c.is_ascii() && (is_zero_width(c) || THIN_SPACES.contains(&c))
}

fn is_zero_width(c: char) -> bool {
    c.width() == Some(0)
}
