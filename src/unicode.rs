//! The few script questions that reading and checking ask.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

use crate::bytes::{any_of, find};

/// Chinese, Japanese and Korean letters and their full-width punctuation.
pub(crate) fn is_cjk(c: char) -> bool {
    matches!(c, '\u{1100}'..='\u{11ff}' | '\u{2e80}'..='\u{9fff}' | '\u{ac00}'..='\u{d7ff}'
        | '\u{f900}'..='\u{faff}' | '\u{fe30}'..='\u{fe6f}' | '\u{ff00}'..='\u{ffef}'
        | '\u{20000}'..='\u{3ffff}')
}

/// Thai, Lao, Myanmar and Khmer, which put no space between words.
pub(crate) fn is_southeast_asian(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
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

/// Combining marks, joiners and whatever else takes no room of its own.
#[inline]
pub(crate) fn has_no_width(c: char) -> bool {
    // The ranges save a search of the table for the commonest wide characters.
    !matches!(c, ..'\u{300}' | '‐'..='‧' | '\u{3000}'..='〗' | '！'..='～' | 'ぁ'..='ゖ' | '゠'..='ヿ' | '一'..='\u{9fff}')
        && c.width() == Some(0)
}

pub(crate) fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'
        | '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}

/// Whether the start of `text` has a character of the Hebrew to N'Ko blocks, going by first bytes.
#[inline]
pub(crate) fn starts_right_to_left(text: &str) -> bool {
    find(&text.as_bytes()[..text.len().min(32)], 0, any_of!(0xd7..=0xdf)).is_some()
}

/// As `char::is_alphabetic`, without its slow table search for the commonest wide characters.
#[inline]
pub(crate) fn is_letter(c: char) -> bool {
    match c {
        '\0'..='\x7f' => c.is_ascii_alphabetic(),
        'ぁ'..='ゖ' | 'ァ'..='ヺ' | '\u{4e00}'..='\u{9fff}' | '가'..='힣' | 'А'..='я' => {
            true
        }
        '\u{5d0}'..='\u{5ea}' | '\u{621}'..='\u{64a}' | 'ऄ'..='ह' | 'ก'..='ฮ' => true,
        '\u{2000}'..='\u{206f}'
        | '\u{2190}'..='\u{245f}'
        | '\u{2500}'..='\u{2bff}'
        | '、'
        | '。'
        | '〈'..='】'
        | '！'..='＠' => false,
        _ => c.is_alphabetic(),
    }
}

#[inline]
pub(crate) fn is_alphanumeric(c: char) -> bool {
    match c {
        '\0'..='\x7f' => c.is_ascii_alphanumeric(),
        '\u{2000}'..='\u{206f}' | '、' | '。' | '〈'..='】' | '！'..='／' | '：' => false,
        _ => is_letter(c) || c.is_numeric(),
    }
}

/// The value of a decimal digit of any script in common use.
#[inline]
pub(crate) fn digit_value(c: char) -> Option<u8> {
    const ZEROS: [char; 16] =
        ['٠', '۰', '०', '০', '੦', '૦', '୦', '௦', '౦', '೦', '൦', '๐', '໐', '༠', '၀', '០'];
    let zero = match c {
        ..'٠' => '0',
        '\u{1800}'.. => '０',
        _ => *ZEROS.iter().rfind(|zero| **zero <= c)?,
    };
    u8::try_from(u32::from(c).wrapping_sub(zero.into())).ok().filter(|value| *value < 10)
}

/// `can't`, `non-toxic`, `3.5` and `-5` are one word each: a part would say something else.
pub(crate) fn is_in_word(before: char, c: char, after: char) -> bool {
    let is_letter = |c: char| {
        (c.is_alphanumeric() || matches!(c, '\u{300}'..='\u{36f}'))
            && !is_cjk(c)
            && !is_southeast_asian(c)
    };
    match c {
        '-' | '−' if before == ' ' => after.is_ascii_digit(),
        '\'' | '’' | '-' | '_' => is_letter(before) && is_letter(after),
        '.' | ',' => before.is_ascii_digit() && after.is_ascii_digit(),
        _ => is_letter(c),
    }
}

/// The first offset from `at` that splits no word, and parts no sign from what it modifies.
pub(crate) fn end_of_word(text: &str, at: usize) -> usize {
    let is_modifier = |c: char| {
        matches!(c, '\u{300}'..='\u{36f}' | '\u{64b}'..='\u{65f}' | '\u{900}'..='\u{903}'
            | '\u{93a}'..='\u{94f}' | '\u{e31}' | '\u{e34}'..='\u{e3a}' | '\u{e47}'..='\u{e4e}'
            | '\u{200c}' | '\u{200d}' | '\u{20e3}' | '\u{3099}' | '\u{309a}' | '\u{fe00}'..='\u{fe0f}'
            | '🏻'..='🏿' | '\u{e0020}'..='\u{e01ef}')
    };
    let is_flag_letter = |c: char| ('🇦'..='🇿').contains(&c);
    let mut back = text[..at].chars().rev();
    let (mut last, mut earlier) = (back.next().unwrap_or(' '), back.next().unwrap_or(' '));
    let mut ahead = text[at..].char_indices().peekable();
    while let Some((offset, c)) = ahead.next() {
        let after = ahead.peek().map_or(' ', |&(_, after)| after);
        let is_joined = is_modifier(c)
            || last == '\u{200d}'
            || is_flag_letter(last) && is_flag_letter(c)
            || (is_in_word(earlier, last, c) || is_modifier(last)) && is_in_word(last, c, after);
        if !is_joined {
            return at + offset;
        }
        (earlier, last) = (last, c);
    }
    text.len()
}

/// Letter by letter, as in a host name: `str::to_lowercase` spells a final sigma otherwise.
pub(crate) fn lowercase(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.chars().flat_map(char::to_lowercase).collect()
}

pub(crate) fn unix_lines(text: &str) -> Cow<'_, str> {
    if text.as_bytes().contains(&b'\r') { text.replace("\r\n", "\n").into() } else { text.into() }
}

pub(crate) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

#[test]
fn the_shortcuts_agree_with_the_standard_library() {
    assert!(('\0'..=char::MAX).all(|c| is_letter(c) == c.is_alphabetic()));
    assert!(('\0'..=char::MAX).all(|c| is_alphanumeric(c) == c.is_alphanumeric()));
    assert!(('\u{300}'..=char::MAX).all(|c| has_no_width(c) == (c.width() == Some(0))));
}
