//! List markers, and which lines belong to an open item.

use super::line::Line;
use super::{Above, fence, start};

/// A line this much deeper than an item's marker is inside it, however wide the marker is.
const CHILD_INDENT: usize = 2;
/// A line this much deeper than its container's content is indented code.
pub(super) const CODE_INDENT: usize = 4;

#[derive(Debug, Clone, Copy)]
pub(super) struct Marker {
    /// The bullet, or the `.` or `)` after the number.
    pub symbol: char,
    pub number: Option<u32>,
    pub length: usize,
    pub is_bare: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Item {
    pub marker: Marker,
    pub marker_indent: usize,
    pub content_indent: usize,
    /// The number that the reader sees.
    pub shown: u32,
}

pub(super) fn is_bullet(c: char) -> bool {
    matches!(c, '•' | '◦' | '‣' | '⁃' | '∙' | '·' | '▪' | '▫' | '●' | '○' | '■' | '□' | '–')
}

impl Marker {
    #[inline]
    pub fn parse(text: &str) -> Option<Self> {
        match text.as_bytes() {
            [b'-', b' ', b'*' | b'A'..=b'z', ..] => {
                Some(Self { symbol: '-', number: None, length: 1, is_bare: false })
            }
            [b'*', b'*', ..] => None,
            [b'*'..=b'9' | 0xc2 | 0xe2, ..] => Self::read(text),
            _ => None,
        }
    }

    fn read(text: &str) -> Option<Self> {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let symbol = text[digits..].chars().next()?;
        let number = match (digits, symbol) {
            (0, '-' | '+' | '*') if !start::is_rule(text) => None,
            (0, _) if !symbol.is_ascii() && is_bullet(symbol) => None,
            (1..=9, '.' | ')') => Some(text[..digits].parse().ok()?),
            _ => return None,
        };
        let length = digits + symbol.len_utf8();
        let rest = &text[length..];
        let is_bare = rest.trim_start().is_empty();
        let is_spaced = rest.starts_with(char::is_whitespace) || (is_bare && symbol.is_ascii());
        (is_spaced || (symbol == '•' && !is_bare)).then_some(Self {
            symbol,
            number,
            length,
            is_bare,
        })
    }

    /// Whether this may start a new list, where `interrupted` is the paragraph line above it.
    pub fn starts_list(
        &self,
        interrupted: Option<&str>,
        is_nested: bool,
        above: &Above<'_>,
    ) -> bool {
        match (self.number, interrupted) {
            // A dash also opens a line of dialogue.
            _ if self.symbol == '–' && !is_nested && !above.ends_with_colon() => false,
            // An answer such as `56.` is a number.
            (Some(_), _) | (_, Some(_)) if self.is_bare => false,
            // A wrapped sentence can put a number and a full stop at the start of a line.
            (Some(number), Some(line)) if number != 1 && !is_nested => {
                number < 1000 && !line.ends_with(|c: char| c.is_ascii_lowercase() || c == ',')
            }
            _ => true,
        }
    }
}

impl Item {
    /// Reads the marker off `line`. `previous` is the item before it in the same list.
    pub fn take(marker: Marker, line: &mut Line<'_>, previous: Option<&Self>) -> Self {
        let marker_indent = line.indent();
        let marker_end = marker_indent + if marker.number.is_some() { marker.length } else { 1 };
        line.skip(marker.length);
        line.skip_wide_space();
        let starts_code = line.indent() > marker_end + CODE_INDENT && marker.symbol.is_ascii();
        let content_indent =
            if marker.is_bare || starts_code { marker_end + 1 } else { line.indent() };
        let shown = match previous {
            // Markdown's own idiom: `1.` on every item.
            Some(previous) if previous.marker.number == marker.number => previous.shown + 1,
            _ => marker.number.unwrap_or_default(),
        };
        Self { marker, marker_indent, content_indent, shown }
    }

    /// Whether a line that is not blank is inside this item. `child` is its open nested item.
    pub fn holds(&self, line: &Line<'_>, child: Option<&Self>, above: &Above<'_>) -> bool {
        let indent = line.indent();
        if indent >= self.content_indent {
            return true;
        }
        if indent < self.marker_indent {
            return false;
        }
        let marker = Marker::parse(line.rest);
        if indent >= self.marker_indent + CHILD_INDENT {
            let is_next =
                |item: &Self| marker.is_some_and(|it| it.number.is_some() && item.precedes(&it));
            return !is_next(self)
                || child.is_some_and(|child| is_next(child) && child.marker_indent <= indent);
        }
        match marker {
            Some(marker) => self.adopts(&marker, child, above),
            None => {
                self.marker.number.is_some()
                    && !above.is_blank
                    && fence::opener(line.rest).is_some()
            }
        }
    }

    /// Whether `marker` starts the next item of this list.
    pub fn precedes(&self, marker: &Marker) -> bool {
        marker.symbol == self.marker.symbol && marker.number == self.marker.number.map(|it| it + 1)
    }

    /// Models write bullets flush under a numbered item, and dashes flush under a bullet.
    fn adopts(&self, marker: &Marker, child: Option<&Self>, above: &Above<'_>) -> bool {
        let is_lesser = match self.marker.number {
            Some(_) => marker.number.is_none(),
            None => self.marker.symbol == '•' && matches!(marker.symbol, '–' | '◦' | '○'),
        };
        is_lesser
            && match child {
                Some(child) => child.marker_indent < self.marker_indent + CHILD_INDENT,
                None => !above.is_blank || above.ends_with_colon() || above.text.ends_with("**"),
            }
    }
}
