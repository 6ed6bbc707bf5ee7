//! Removes hidden and control characters, and keeps those that scripts and emoji need.

use std::borrow::Cow;
use std::ops::Range;

use super::Raw;
use crate::unicode::{is_cjk, is_southeast_asian};

/// England, Scotland and Wales. Any other tag sequence draws nothing and can carry a message.
const FLAGS: [&str; 3] = [
    "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];

/// Text with no hidden character, and no control character but tab and newline.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Text<'a>(Cow<'a, str>);

impl<'a> Text<'a> {
    pub const NEWLINE: Self = Self(Cow::Borrowed("\n"));
    pub const SPACE: Self = Self(Cow::Borrowed(" "));

    /// Cleans `raw`, which follows the character `before`. Also gives the range from the first to
    /// the last character removed.
    pub fn clean(raw: &'a str, before: Option<char>) -> (Self, Option<Range<usize>>) {
        let mut kept = String::new();
        let mut removed: Option<Range<usize>> = None;
        let mut at = 0;
        while let Some(start) = find_suspect(raw.as_bytes(), at) {
            let rest = &raw[start..];
            let Some(c) = rest.chars().next() else { break };
            at = start + c.len_utf8();
            if c == '🏴' {
                let flag = FLAGS.iter().find(|flag| rest.starts_with(**flag));
                at = flag.map_or(at, |flag| start + flag.len());
            }
            if !is_hidden(c) {
                continue;
            }
            let pending = &raw[removed.as_ref().map_or(0, |range| range.end)..start];
            let previous = pending.chars().next_back().or(kept.chars().next_back()).or(before);
            if !is_needed(c, previous.unwrap_or(' '), raw[at..].chars().next().unwrap_or(' ')) {
                kept.push_str(pending);
                // Removing a form feed or the like must not join two words.
                kept.extend(c.is_whitespace().then_some(' '));
                removed = Some(removed.map_or(start, |range| range.start)..at);
            }
        }
        match removed {
            Some(range) => (Self(Cow::Owned(kept + &raw[range.end..])), Some(range)),
            None => (Self(Cow::Borrowed(raw)), None),
        }
    }

    /// Cleans a record's text, where a removal is no finding: the model did not write it.
    pub fn of_record(raw: &str) -> Text<'static> {
        let unix =
            if raw.contains('\r') { raw.replace("\r\n", "\n").into() } else { Cow::from(raw) };
        Text::clean(&unix, None).0.into_owned()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn into_owned(self) -> Text<'static> {
        Text(Cow::Owned(self.0.into_owned()))
    }
}

/// A stretch of the input that has nothing to remove. One long search costs far less than one for
/// each short piece.
#[derive(Debug, Default)]
pub(super) struct Surveyed(Range<usize>);

impl Surveyed {
    /// `raw`, if it is a piece of the input with nothing to remove.
    #[inline]
    pub fn pass<'a>(&mut self, raw: &Raw<'a>) -> Option<Text<'a>> {
        let (input, Range { start, end }) = (raw.input()?, raw.range.clone());
        if start < self.0.start || end > self.0.end {
            self.survey(input, start);
        }
        (end <= self.0.end).then_some(Text(Cow::Borrowed(raw.text)))
    }

    fn survey(&mut self, input: &str, start: usize) {
        let next = |from: usize| find_suspect(input.as_bytes(), from);
        let mut suspects = std::iter::successors(next(start), |at| next(at + 1));
        self.0 =
            start..suspects.find(|&at| input[at..].starts_with(is_hidden)).unwrap_or(input.len());
    }
}

/// The next character that may be hidden, or may start a flag, going by its first three bytes.
fn find_suspect(bytes: &[u8], mut at: usize) -> Option<usize> {
    const BLOCK: usize = 32;
    // No branches in these, so that the compiler tests a whole block at once.
    let is_plain = |byte: u8| (byte.wrapping_sub(0x20) < 0x5f) | (byte == b'\n') | (byte == b'\t');
    let is_suspect = |first: u8, second: u8, third: u8| {
        let starts = |a: u8, b: u8| (first == a) & (second == b);
        let is_format = (third.wrapping_sub(0x8b) < 5) | (third.wrapping_sub(0xa8) < 7);
        (first < 0x80) & !is_plain(first)
            | (first == 0xc2) & (second <= 0xad)
            | starts(0xe2, 0x80) & is_format
            | starts(0xe2, 0x81)
            | starts(0xd8, 0x9c)
            | starts(0xe3, 0x85)
            | (first == 0xef) & (second != 0xbc)
            | (first == 0xcd)
            | (first == 0xe1)
            | (first >= 0xf0)
    };
    while let Some(block) = bytes.get(at..).and_then(<[u8]>::first_chunk::<{ BLOCK + 2 }>) {
        if !(0..BLOCK).fold(true, |all, i| all & is_plain(block[i]))
            && (0..BLOCK)
                .fold(false, |any, i| any | is_suspect(block[i], block[i + 1], block[i + 2]))
        {
            break;
        }
        at += BLOCK;
    }
    let byte = |i: usize| bytes.get(i).copied().unwrap_or(0);
    (at..bytes.len())
        .find(|&i| !is_plain(bytes[i]) && is_suspect(bytes[i], byte(i + 1), byte(i + 2)))
}

/// `text` without a tail of hidden characters that the next chunk of a stream may yet justify.
pub(crate) fn without_unfinished_sequence(text: &str) -> &str {
    let from_flag = |flag: &&str| {
        let mut prefixes = flag.char_indices().skip(2).map(|(end, _)| &flag[..end]);
        prefixes.find_map(|prefix| text.strip_suffix(prefix))
    };
    match text.chars().next_back() {
        Some('\u{200b}'..='\u{200d}') => &text[..text.len() - 3],
        Some('\u{e0020}'..='\u{e007e}') => FLAGS.iter().find_map(from_flag).unwrap_or(text),
        _ => text,
    }
}

/// Controls, and Unicode's default-ignorable code points.
pub(crate) fn is_hidden(c: char) -> bool {
    matches!(c, '\0'..='\u{8}' | '\u{b}'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{ad}' | '\u{34f}'
        | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}'
        | '\u{fffe}' | '\u{ffff}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
        | '\u{e0000}'..='\u{e0fff}')
}

/// Each needs a visible neighbour of the right kind, so none can be stacked into a message.
fn is_needed(c: char, before: char, after: char) -> bool {
    if c == '\u{200d}' && (is_emoji(before) || before == '\u{fe0f}') {
        return is_emoji(after);
    }
    !is_hidden(before)
        && match c {
            '\u{200e}' | '\u{200f}' | '\u{61c}' => true,
            '\u{200c}' | '\u{200d}' => joins(before) || (joins(after) && !before.is_alphabetic()),
            '\u{200b}' => is_southeast_asian(before) && is_southeast_asian(after),
            '\u{fe0e}' | '\u{fe0f}' => {
                is_emoji(before) || after == '\u{20e3}' && !before.is_whitespace()
            }
            '\u{fe00}'..='\u{fe02}' => is_cjk(before) || ('∀'..='⋿').contains(&before),
            '\u{e0100}'..='\u{e011f}' => is_cjk(before),
            '\u{180b}'..='\u{180f}' => ('\u{1820}'..='\u{18af}').contains(&before),
            _ => false,
        }
}

fn is_emoji(c: char) -> bool {
    matches!(c, '©' | '®' | '‼' | '⁉' | '™' | 'ℹ' | '\u{2190}'..='\u{2bff}' | '〰' | '〽' | '㊗' | '㊙'
        | '\u{1f000}'..='\u{1faff}')
}

/// Arabic and its neighbours, the scripts of India and Southeast Asia, and Mongolian.
fn joins(c: char) -> bool {
    matches!(c, '\u{600}'..='\u{109f}' | '\u{1780}'..='\u{18af}' | '\u{fb50}'..='\u{fdff}'
        | '\u{fe70}'..='\u{fefc}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_survey_vouches_for_nothing_before_its_start() {
        let (input, mut surveyed) = ("a\u{200b}bc", Surveyed::default());
        assert!(surveyed.pass(&Raw::of(input, 4..6)).is_some());
        assert!(surveyed.pass(&Raw::of(input, 0..5)).is_none());
    }

    #[test]
    fn the_fast_path_skips_no_hidden_character() {
        for c in ('\0'..=char::MAX).filter(|&c| is_hidden(c)) {
            assert_eq!(find_suspect(c.to_string().as_bytes(), 0), Some(0), "{c:?}");
            for (filler, count) in [("a", 31), ("a", 33), ("a", 70), ("潮", 11), ("é", 16)] {
                let text = format!("{0}{c}{0}{0}", filler.repeat(count));
                assert_eq!(find_suspect(text.as_bytes(), 0), Some(filler.len() * count), "{c:?}");
            }
        }
    }
}
