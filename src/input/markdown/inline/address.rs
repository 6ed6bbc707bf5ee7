//! Bare addresses, whose underscores, asterisks and dollars are not syntax.

use std::ops::Range;

use super::emphasis::is_part_of_word;
use crate::bytes::{any_of, find};
use crate::unicode::is_cjk;

const MAX_SCHEME_BYTES: usize = 32;
const MAX_HOST_BYTES: usize = 260;
/// At the end of an address these belong to the sentence.
const TRAILING: [char; 11] = ['.', ',', ':', ';', '!', '?', '*', '_', '~', '\'', '\\'];
/// What a product that escapes all of its text escapes inside an address.
const ESCAPABLE: &[u8] = b"_&#~-.=%?+";

/// The address that has its `//`, or its `www.`, at `at`, and starts no earlier than
/// `earliest`. Also gives whether more text could go on with it.
#[inline]
pub(super) fn around(text: &str, at: usize, earliest: usize) -> Option<(Range<usize>, bool)> {
    let (start, rest_start) = match text.as_bytes().split_at(at) {
        ([.., b':'], [b'/', b'/', ..]) => (scheme_start(&text[..at - 1])?, at + "//".len()),
        (_, [b'w', b'w', b'w', b'.', ..]) if starts_host(text, at) => (at, at + "www.".len()),
        _ => return None,
    };
    if start < earliest {
        return None;
    }
    let rest = &text[rest_start..];
    let is_in_cjk_prose = text[..start].trim_end_matches([' ', '(']).ends_with(is_cjk);
    let length = length(rest, is_in_cjk_prose);
    let (kept, may_grow) = (rest[..length].trim_end_matches(TRAILING).len(), length == rest.len());
    (kept > 0).then_some((start..rest_start + kept, may_grow))
}

/// `before` is the text up to the colon.
fn scheme_start(before: &str) -> Option<usize> {
    let length =
        before.bytes().rev().take(MAX_SCHEME_BYTES).take_while(u8::is_ascii_alphanumeric).count();
    let word = before[before.len() - length..].trim_start_matches(|c: char| c.is_ascii_digit());
    // A word may run into the address, as in `seehttps://`.
    let scheme = ["https", "http"].into_iter().find(|web| word.ends_with(web)).unwrap_or(word);
    (!scheme.is_empty()).then_some(before.len() - scheme.len())
}

/// Whether the `www.` at `at` is no part of another name, and a name follows it.
fn starts_host(text: &str, at: usize) -> bool {
    !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || "./@-".contains(c))
        && text[at + "www.".len()..].starts_with(char::is_alphanumeric)
}

/// How much of `rest`, which starts at the host, is the address.
fn length(rest: &str, is_in_cjk_prose: bool) -> usize {
    let may_end = any_of!(0..=b'"' | b'('..=b'*' | b'<' | b'>' | b'['..=b']' | b'`' | 0x7f..=0xff);
    let (mut from, mut depth) = (0, 0_usize);
    let is_in_path =
        |at: usize| rest.as_bytes()[..at.min(MAX_HOST_BYTES)].iter().any(|it| b"/?#".contains(it));
    while let Some(at) = find(rest.as_bytes(), from, may_end) {
        let mut ahead = rest[at..].chars();
        let (Some(c), next) = (ahead.next(), ahead.next()) else { break };
        from = at + c.len_utf8();
        match (c, next) {
            ('*', Some('*')) => return at,
            ('!' | '*', _) | ('\\', None | Some('(')) => {}
            ('\\', Some(')')) if depth > 0 => {}
            ('\\', Some(next)) if next.is_ascii() && ESCAPABLE.contains(&(next as u8)) => {}
            ('(', _) => depth += 1,
            (')', _) if depth > 0 => depth -= 1,
            ('–' | '’' | '・' | '·', Some(next)) if next.is_alphanumeric() && is_in_path(at) =>
                {}
            _ if !is_part_of_word(c) => return at,
            _ if is_cjk(c) => match cjk_word_end(rest, at, is_in_path(at), is_in_cjk_prose) {
                Some(end) => from = end,
                None => return at,
            },
            _ => {}
        }
    }
    rest.len()
}

/// The end of the Chinese, Japanese or Korean letters at `at`, if they are part of the address.
/// These scripts put no space after one, so they may as well be the rest of the sentence.
fn cjk_word_end(rest: &str, at: usize, is_in_path: bool, is_in_cjk_prose: bool) -> Option<usize> {
    let (before, word) = rest.split_at(at);
    let after = word.trim_start_matches(|c| is_cjk(c) && is_part_of_word(c));
    let goes_on = after.strip_prefix(['/', '.', '?', '#', '_', '-', '=', '&']);
    let is_inside = goes_on.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_alphanumeric()))
        || after.starts_with(['/', '_']);
    let starts_part = before.ends_with(['/', '=', '#', '_', '-', '+', '(', ':', '・', '·', '–']);
    let is_particle = word.starts_with(|c| matches!(c, 'ぁ'..='ゖ' | '가'..='힣'));
    let is_part = match is_in_path {
        true => starts_part || is_inside || !is_in_cjk_prose && !is_particle,
        false => before.is_empty() || before.ends_with('.') && is_inside,
    };
    is_part.then_some(rest.len() - after.len())
}
