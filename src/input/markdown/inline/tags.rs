//! Angle brackets: bare formatting tags, autolinks, and everything else as text.

use std::sync::LazyLock;

use super::scan::Scan;
use super::shadow::{AtomKind, PUNCTUATION, Side};
use crate::bytes::{any_of, find, starts_with_ignoring_case};
use crate::policy::MAX_ADDRESS_BYTES;
use crate::tree::Kind;

const FORMATS: [(&str, Format); 8] = [
    ("b", Format::Strong),
    ("strong", Format::Strong),
    ("i", Format::Emphasis),
    ("em", Format::Emphasis),
    ("u", Format::Underline),
    ("sub", Format::Subscript),
    ("sup", Format::Superscript),
    ("kbd", Format::Keyboard),
];

const BREAKS: [&str; 4] = ["<br>", "<br/>", "<br />", "</br>"];

/// Element names, sorted, for the `raw_html` finding. Nothing's safety rests on them.
const ELEMENTS: &str = "a abbr address applet area article aside audio b base bdi bdo big \
    blockquote body br button canvas caption center cite code col colgroup datalist dd del details \
    dfn dialog div dl dt em embed fieldset figcaption figure font footer form frame frameset h1 h2 \
    h3 h4 h5 h6 head header hr html i iframe image img input ins kbd label legend li link main \
    mark marquee math menu meta meter nav noembed noframes noscript object ol optgroup option p \
    picture plaintext pre progress q ruby s samp script section select slot small source span \
    strike strong style sub summary sup svg table tbody td template textarea tfoot th thead title \
    tr track tt u ul var video wbr xmp";

/// A browser would act on these even where they stand like a type's parameter.
const NEVER_TYPES: [&str; 6] = ["script", "style", "iframe", "img", "svg", "plaintext"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Strong,
    Emphasis,
    Underline,
    Subscript,
    Superscript,
    Keyboard,
}

impl Format {
    pub fn kind(self) -> Kind {
        match self {
            Self::Strong => Kind::Strong,
            Self::Emphasis => Kind::Emphasis,
            Self::Underline => Kind::Underline,
            Self::Subscript => Kind::Subscript,
            Self::Superscript => Kind::Superscript,
            Self::Keyboard => Kind::Keyboard,
        }
    }
}

impl Scan<'_> {
    pub fn angle_bracket(&mut self, at: usize) -> usize {
        let rest = &self.text[at..];
        let length = find(rest.as_bytes(), 1, any_of!(b'<' | b'>')).unwrap_or(rest.len());
        let (inside, is_closed) = (&rest[1..length], rest[length..].starts_with('>'));
        let whole = at..at + length + usize::from(is_closed);
        if length == rest.len() && self.is_growing() && may_become_syntax(rest) {
            return self.hold_from(at);
        } else if BREAKS.iter().any(|tag| tag.eq_ignore_ascii_case(&self.text[whole.clone()])) {
            return self.atom(whole, AtomKind::BreakTag, PUNCTUATION);
        } else if is_closed && is_autolink(inside) {
            self.result.needs_parser = true;
            return whole.end;
        }
        // Its attributes may be on the next line.
        self.result.is_open |= length == rest.len() && inside.len() <= 10 && is_element(inside);
        let is_glued = self.text[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
        let is_html = acts_in_browser(inside, is_closed, is_glued);
        let as_text = if is_html { AtomKind::Html(whole.end) } else { AtomKind::Text };
        let name = inside.strip_prefix('/').unwrap_or(inside);
        let format = FORMATS.iter().find(|(tag, _)| is_closed && tag.eq_ignore_ascii_case(name));
        match (format, self.tags.last()) {
            (Some(&(_, format)), _) if name == inside => {
                self.result.needs_parser = true;
                // It stays text unless its closing tag comes.
                self.tags.push((self.shadow.atoms.len(), format));
                self.atom(whole, as_text, PUNCTUATION)
            }
            (Some(&(_, format)), Some(&(opening, open))) if open == format => {
                self.tags.pop();
                self.shadow.atoms[opening].kind = AtomKind::Tag(format, Side::Opening);
                self.atom(whole, AtomKind::Tag(format, Side::Closing), PUNCTUATION)
            }
            _ if is_html => self.atom(at..at + 1, as_text, PUNCTUATION),
            _ => self.literal(at..at + 1),
        }
    }

    /// Shows what follows an unclosed formatting tag as formatted.
    pub fn complete_tags(&mut self) {
        for &(index, format) in &self.tags {
            let atom = &mut self.shadow.atoms[index];
            if matches!(atom.kind, AtomKind::Html(_)) {
                atom.kind = AtomKind::Tag(format, Side::Opening);
            }
        }
    }
}

/// `<scheme:address>` or `<name@host>`. `<std::string>` is a type.
fn is_autolink(inside: &str) -> bool {
    let is_scheme = |scheme: &str| {
        (2..=32).contains(&scheme.len())
            && scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+.-".contains(&byte))
    };
    let is_mailbox = |byte: u8| byte.is_ascii_alphanumeric() || b"@.+-_".contains(&byte);
    !inside.bytes().any(|byte| byte <= b' ')
        && match inside.split_once(':') {
            Some((scheme, rest)) => is_scheme(scheme) && !rest.starts_with(':'),
            None => {
                inside.split_once('@').is_some_and(|(_, host)| host.contains('.'))
                    && inside.bytes().all(is_mailbox)
            }
        }
}

fn acts_in_browser(inside: &str, is_closed: bool, is_glued: bool) -> bool {
    let tag = inside.strip_prefix('/').unwrap_or(inside);
    let (name, attributes) = tag.split_once([' ', '\t', '\n', '/']).unwrap_or((tag, ""));
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if !is_name {
        return inside.starts_with("!--");
    }
    let is_named = |known: &str| known.eq_ignore_ascii_case(name);
    let has_attribute = attributes.split_once('=').is_some_and(|(key, value)| {
        key.ends_with(|c: char| c.is_ascii_alphabetic()) && !value.starts_with('=')
    });
    let is_parameter =
        is_glued && (name.starts_with(char::is_uppercase) || !attributes.trim().is_empty());
    if has_attribute {
        is_closed || is_element(name)
    } else {
        is_closed
            && (NEVER_TYPES.into_iter().any(is_named)
                || (!is_parameter || tag != inside) && is_element(name))
    }
}

fn is_element(name: &str) -> bool {
    static SORTED: LazyLock<Vec<&str>> = LazyLock::new(|| ELEMENTS.split(' ').collect());
    SORTED.binary_search(&name.to_ascii_lowercase().as_str()).is_ok()
}

/// Whether `rest`, which ends the text, could become a formatting tag or an autolink.
fn may_become_syntax(rest: &str) -> bool {
    let inside = &rest[1..];
    let name = inside.strip_prefix('/').unwrap_or(inside);
    BREAKS.iter().any(|tag| starts_with_ignoring_case(tag, rest))
        || FORMATS.iter().any(|(tag, _)| starts_with_ignoring_case(tag, name))
        || starts_with_ignoring_case("https:", inside)
        || (inside.len() <= MAX_ADDRESS_BYTES && inside.starts_with("http") && is_autolink(inside))
}

#[test]
fn the_elements_are_sorted_for_the_search() {
    assert!(ELEMENTS.split(' ').is_sorted());
}
