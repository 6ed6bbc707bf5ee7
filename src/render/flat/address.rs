//! What a link detector would take for an address.

use std::ops::Range;

use crate::bytes::{any_of, find};
use crate::unicode::{is_alphanumeric, is_cjk, lowercase};

/// What must not become a link. Each level includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(in crate::render) enum Reach {
    Nothing,
    /// What has a scheme or `www.`, or is a host with a path or a query.
    Urls,
    /// A mailbox, an IP address with a port, or a host with a subdomain or an ending such as `.com`.
    Hosts,
    /// Whatever some detector would link, as `main.py` and `1.2.3.4` are. It can carry no data.
    Names,
}

const SURE_ENDINGS: &[&str] = &["com", "org", "gov", "edu", "example"];
/// Common on the web and rare on files. They count unless code goes on, as in `java.io.File`.
const COMMON_ENDINGS: &[&str] = &[
    "net", "io", "ai", "co", "dev", "info", "biz", "mil", "xyz", "site", "online", "shop", "me",
    "ly", "gg", "tv", "us", "uk", "eu", "de", "fr", "nl", "ch", "ca", "au", "br", "ru", "cn", "jp",
    "рф",
];
/// Names that resolve on some networks, though no registry sells them.
const PRIVATE_ENDINGS: &[&str] =
    &["example", "test", "invalid", "localhost", "local", "internal", "onion"];
/// Schemes that detectors link without `//`.
const BARE_SCHEMES: &[&str] =
    &["mailto", "tel", "sms", "xmpp", "sip", "callto", "skype", "facetime", "magnet"];
/// No top-level domain is longer, in any script.
const MAX_TOP_LEVEL_BYTES: usize = 40;

/// Whether the colon at `at` ends a scheme.
pub(super) fn ends_scheme(text: &str, at: usize) -> bool {
    let (before, after) = (&text[..at], &text[at + 1..]);
    if after.starts_with("//") {
        return before.ends_with(|c: char| c.is_ascii_graphic());
    }
    let word = &before[before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..];
    after.starts_with(|c: char| !c.is_whitespace()) && is_among(word, BARE_SCHEMES)
}

/// Whether every detector reads this address as one link, or as none. Some skip a host that has no
/// scheme, and would then link a scheme or a `www.` in its path.
pub(super) fn is_one_link(word: &str) -> bool {
    let is_usual = any_of!(
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9'
            | b'-' | b'.' | b'/' | b':' | b'%' | b'&' | b'#' | b'+' | b'=' | b'?' | b'_' | b'~'
    );
    let has_no_second_start = || {
        let path = word.find(['/', '?', '#']).map_or("", |at| &word[at..]);
        !path.contains(':') && end_of_www(path).is_none()
    };
    find(word.as_bytes(), 0, |lanes| !is_usual(lanes)).is_none()
        && (is_web_url(word) || has_no_second_start())
}

pub(in crate::render) fn is_web_url(url: &str) -> bool {
    url.starts_with("https://") || url.starts_with("http://")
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

/// How many bytes at the start of `name` must have their dots stopped under `reach`.
pub(super) fn linked_length(text: &str, name: Range<usize>, reach: Reach) -> usize {
    let (before, after) = (&text[..name.start], &text[name.end..]);
    match classify(before, &text[name], after) {
        Some((class, length)) if class <= reach => length,
        _ => 0,
    }
}

/// The least reach that includes `name`, and the length whose dots must then be stopped.
fn classify(before: &str, name: &str, after: &str) -> Option<(Reach, usize)> {
    let (with_last_dots, name) = (name, name.trim_end_matches('.'));
    // GFM links whatever follows `www.`, even more dots.
    if let Some(end) = end_of_www(with_last_dots) {
        return Some((Reach::Urls, end.max(name.len())));
    }
    let last_dot = dots(name).next_back()?;
    if before.ends_with("://") {
        return Some((Reach::Urls, name.len()));
    }
    let is_mailbox =
        before.strip_suffix('@').is_some_and(|it| it.ends_with(|c: char| !c.is_whitespace()));
    let port =
        after.strip_prefix(':').map(|it| it.trim_start_matches(|c: char| c.is_ascii_digit()));
    let after_port = port.filter(|rest| rest.len() + ":".len() < after.len());
    let rest = after_port.unwrap_or(after);
    if name.parse::<std::net::Ipv4Addr>().is_ok() {
        let class = match (starts_path(rest) && !is_prefix_length(rest), after_port) {
            (true, _) => Reach::Urls,
            (false, Some(_)) => Reach::Hosts,
            (false, None) => Reach::Names,
        };
        return Some((class, name.len()));
    }
    let Some((dot, ending)) = last_top_level(name) else {
        // GFM takes any dotted word after `@` for a mailbox.
        return (is_mailbox && name.contains(char::is_alphabetic))
            .then_some((Reach::Names, name.len()));
    };
    let is_whole = dot == last_dot;
    let has_subdomain = name[..dot].trim_matches('.').contains('.');
    let is_common = is_among(ending, SURE_ENDINGS)
        || is_among(ending, COMMON_ENDINGS) && is_whole && !after.starts_with('(');
    let has_path = is_whole && starts_path(rest);
    // In code, `res.data?.items` is JavaScript far more often than it is a query.
    let is_chain = rest.starts_with("?.") && !is_among(ending, SURE_ENDINGS);
    let class = if has_path && !is_chain {
        Reach::Urls
    } else if has_path || has_subdomain || is_common || is_mailbox {
        Reach::Hosts
    } else {
        Reach::Names
    };
    Some((class, dot + 1))
}

fn end_of_www(name: &str) -> Option<usize> {
    let follows_www = |dot: &usize| {
        name.as_bytes()[..*dot].split_last_chunk::<3>().is_some_and(|(before, word)| {
            word.eq_ignore_ascii_case(b"www")
                && !before.last().is_some_and(u8::is_ascii_alphanumeric)
        })
    };
    dots(name).find(follows_www).map(|dot| dot + 1)
}

fn dots(name: &str) -> impl DoubleEndedIterator<Item = usize> {
    name.bytes().enumerate().filter(|(_, byte)| *byte == b'.').map(|(at, _)| at)
}

/// Whether a path or a query that could hold data starts here.
fn starts_path(text: &str) -> bool {
    let rest = text.strip_prefix(['/', '?']);
    let mut word = rest.unwrap_or_default().chars().take_while(|c| !c.is_whitespace());
    word.find(|c| c.is_alphanumeric() || "<>\"".contains(*c)).is_some_and(char::is_alphanumeric)
}

/// As in `10.0.0.0/24`.
fn is_prefix_length(path: &str) -> bool {
    let digits = path.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let rest = &path[1 + digits..];
    (1..=2).contains(&digits)
        && !rest
            .trim_start_matches(['.', ',', ';', ')', ']', '"', '\'', '`'])
            .starts_with(|c: char| c.is_ascii_graphic())
}

/// The last top-level domain in `name`, and the dot before it. Some detectors link that far.
fn last_top_level(name: &str) -> Option<(usize, &str)> {
    let mut end = name.len();
    dots(name)
        .rev()
        .find_map(|dot| Some((dot, top_level(&name[dot + 1..std::mem::replace(&mut end, dot)])?)))
}

/// The URL or path around `linked`, without the sentence's punctuation. It starts at `from` or later.
pub(super) fn word_around(text: &str, from: usize, linked: Range<usize>) -> Range<usize> {
    let is_letter = |c: char| c.is_ascii_alphanumeric() || !is_cjk(c) && is_alphanumeric(c);
    let start = text[from..linked.start].trim_end_matches(|c| {
        is_letter(c) || matches!(c, '-' | '_' | '.' | '/' | '@' | '+' | '~' | '%')
    });
    let (mut end, mut is_in_parentheses) = (linked.end, false);
    for (at, c) in text[linked.end..].char_indices() {
        match c {
            '(' if !is_in_parentheses => is_in_parentheses = true,
            ')' if is_in_parentheses => is_in_parentheses = false,
            '.' | ',' | ':' | ';' | '!' | '?' => continue,
            '-' | '_' | '/' | '@' | '+' | '~' | '%' | '#' | '&' | '=' | '$' | '*' => {}
            _ if is_letter(c) => {}
            _ => break,
        }
        if !is_in_parentheses {
            end = linked.end + at + c.len_utf8();
        }
    }
    from + start.len()..end
}

/// The top-level domain that `label` starts with, if a detector could end a host there.
fn top_level(label: &str) -> Option<&str> {
    let (letters, rest) = label.split_at(label.bytes().take_while(u8::is_ascii_alphabetic).count());
    if letters.is_empty() {
        let word = label.split(|c: char| !c.is_alphanumeric()).next()?;
        if word.is_ascii() || word.len() > MAX_TOP_LEVEL_BYTES {
            return None;
        }
        let encoded = idna::punycode::encode_str(&lowercase(word))?;
        return tld::exist(&format!("xn--{encoded}")).then_some(word);
    }
    let goes_on = rest.trim_start_matches('_').starts_with(|c: char| c.is_ascii_alphanumeric());
    let is_real = rest.starts_with("--") && letters.eq_ignore_ascii_case("xn")
        || !goes_on && (tld::exist_case_insensitive(letters) || is_among(letters, PRIVATE_ENDINGS));
    is_real.then_some(letters)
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
