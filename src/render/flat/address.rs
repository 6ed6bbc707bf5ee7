//! What a link detector would take for an address.

use std::ops::Range;

use crate::unicode::{is_cjk, lowercase};

/// How much a surface links by itself.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::render) enum Reach {
    Nothing,
    /// What can only be an address: with a scheme, `www.` or `@`, or an ending such as `.com`.
    Addresses,
    /// Also any name that ends in a top-level domain, as `main.py` does.
    Names,
}

const SURE_ENDINGS: &[&str] = &["com", "org", "gov", "edu", "example"];
/// Sure before a path. Without one they are as often code, as in `self.net`.
const LIKELY_ENDINGS: &[&str] =
    &["net", "io", "ai", "co", "dev", "app", "gg", "ly", "me", "xyz", "info"];
/// Names that resolve on some networks, though no registry sells them.
const PRIVATE_ENDINGS: &[&str] =
    &["example", "test", "invalid", "localhost", "local", "internal", "onion"];
/// Schemes that detectors link without `//`.
const BARE_SCHEMES: &[&str] =
    &["mailto", "tel", "sms", "xmpp", "sip", "callto", "skype", "facetime", "magnet"];

/// Whether the colon at `at` ends a scheme.
pub(super) fn ends_scheme(text: &str, at: usize) -> bool {
    let (before, after) = (&text.as_bytes()[..at], &text[at + 1..]);
    if after.starts_with("//") {
        return before.last().is_some_and(u8::is_ascii_graphic);
    }
    let word = &text
        [at - before.iter().rev().take(9).take_while(|it| it.is_ascii_alphabetic()).count()..at];
    after.starts_with(|c: char| !c.is_whitespace()) && is_among(word, BARE_SCHEMES)
}

/// The dotted name around the dot at `at`. It starts at `from` or later.
pub(super) fn name_around(text: &str, from: usize, at: usize) -> Range<usize> {
    let start = from + text[from..at].trim_end_matches(is_in_name).len();
    let mut last = '.';
    // Chinese goes on after an address with no space.
    let is_end = |c: char| {
        let is_after_ascii = std::mem::replace(&mut last, c).is_ascii_alphanumeric();
        c != '.' && !is_in_name(c)
            || is_after_ascii && !c.is_ascii() && (is_cjk(c) || !c.is_alphanumeric())
    };
    start..text[at..].find(is_end).map_or(text.len(), |length| at + length)
}

/// How much of `name`, from its start, would be linked. Each dot in that much must be broken.
pub(super) fn linked_length(text: &str, name: Range<usize>, reach: Reach) -> usize {
    let (before, after) = (&text[..name.start], &text[name.end..]);
    let is_www = |dot: usize| {
        let label = text[name.start..dot].rsplit(|c: char| !c.is_ascii_alphanumeric()).next();
        label.is_some_and(|label| label.eq_ignore_ascii_case("www"))
    };
    let mut dots = memchr::memchr_iter(b'.', text[name.clone()].as_bytes());
    let www_end = dots.find(|dot| is_www(name.start + dot)).map(|dot| dot + 1);
    let name = text[name].trim_end_matches('.');
    // GFM links whatever follows `www.`, even more dots.
    if let Some(end) = www_end.filter(|_| reach != Reach::Nothing) {
        return end.max(name.len());
    }
    let Some((_, ending)) = name.rsplit_once('.') else { return 0 };
    let has_path = after
        .strip_prefix(['/', '?'])
        .is_some_and(|it| it.starts_with(char::is_alphanumeric) || it.starts_with('?'));
    let is_mailbox =
        before.strip_suffix('@').is_some_and(|it| it.ends_with(|c: char| !c.is_whitespace()))
            && name.contains(char::is_alphabetic);
    let is_sure = before.ends_with("://")
        || is_mailbox
        || is_among(ending, SURE_ENDINGS)
        || has_path && is_among(ending, LIKELY_ENDINGS);
    match reach {
        Reach::Nothing => 0,
        _ if is_sure => name.len(),
        Reach::Addresses => 0,
        Reach::Names if name.parse::<std::net::Ipv4Addr>().is_ok() => name.len(),
        // A detector links the longest start that ends in a top-level domain.
        Reach::Names => {
            let mut end = name.len();
            let mut dots = name.rmatch_indices('.').map(|(dot, _)| dot);
            let last =
                dots.find(|&dot| is_top_level(&name[dot + 1..std::mem::replace(&mut end, dot)]));
            last.map_or(0, |dot| dot + 1)
        }
    }
}

fn is_top_level(label: &str) -> bool {
    let (letters, rest) = label.split_at(label.bytes().take_while(u8::is_ascii_alphabetic).count());
    if letters.is_empty() {
        let word = label.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let encoded = (!word.is_ascii() && word.len() <= 40)
            .then(|| idna::punycode::encode_str(&lowercase(word)));
        return encoded.flatten().is_some_and(|encoded| tld::exist(&format!("xn--{encoded}")));
    }
    let goes_on = rest.trim_start_matches('_').starts_with(|c: char| c.is_ascii_alphanumeric());
    rest.starts_with("--") && letters.eq_ignore_ascii_case("xn")
        || !goes_on && (tld::exist_case_insensitive(letters) || is_among(letters, PRIVATE_ENDINGS))
}

/// Detectors differ on characters that are not ASCII, so all but spaces count.
fn is_in_name(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphanumeric() || c == '-' || c == '_'
    } else {
        !c.is_whitespace()
    }
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}
