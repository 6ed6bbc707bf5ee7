//! List markers, and which lines belong to an open item.

use super::line::LineCursor;
use super::{Above, fence, start};
use crate::input::markdown::digits::{digit, leading_number};

/// A line this much deeper than an item's marker is inside it, however wide the marker is.
const CHILD_INDENT: usize = 2;
/// A line this much deeper than its container's content is indented code.
pub(super) const CODE_INDENT: usize = 4;

#[derive(Debug, Clone, Copy)]
pub(super) struct ListMarker {
    /// The bullet, or the `.` or `)` after the number.
    pub symbol: char,
    pub number: Option<u32>,
    /// In bytes.
    pub length: usize,
    pub is_bare: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Item {
    pub marker: ListMarker,
    pub marker_indent: usize,
    pub content_indent: usize,
    /// The number that the reader sees.
    pub shown: u32,
}

pub(super) fn is_bullet(c: char) -> bool {
    matches!(
        c,
        '•' | '◦'
            | '‣'
            | '⁃'
            | '∙'
            | '·'
            | '▪'
            | '▫'
            | '●'
            | '○'
            | '■'
            | '□'
            | '–'
            | '・'
            | '･'
    )
}

impl ListMarker {
    #[inline]
    pub fn parse(text: &str) -> Option<Self> {
        // Most lines start with a word or with bold.
        if matches!(text.as_bytes(), [b'A'..=b'z', ..] | [b'*', b'*', ..]) {
            None
        } else {
            Self::read(text)
        }
    }

    #[inline(never)]
    fn read(text: &str) -> Option<Self> {
        let (number, digits) = match text.chars().next()? {
            first if matches!(first, '-' | '+' | '*') || is_bullet(first) => (None, 0),
            first => digit(first)
                .and_then(|_| leading_number(text))
                .map(|(it, length)| (Some(it), length))?,
        };
        let symbol = text[digits..].chars().next()?;
        let length = digits + symbol.len_utf8();
        let rest = &text[length..];
        let is_bare = rest.trim_end().is_empty();
        let is_spaced = rest.chars().next().map_or(symbol.is_ascii(), char::is_whitespace);
        let is_marker = match (number, symbol) {
            (None, '-' | '+' | '*') => is_spaced && !start::is_rule(text),
            // These need no space. `・・・` is an ellipsis, and `1．5` a number.
            (None, '•' | '・' | '･') => is_spaced || !is_bare && !rest.starts_with(symbol),
            (Some(_), '．') => !is_bare && !rest.starts_with(char::is_numeric),
            (None, _) | (Some(_), '.' | ')') => is_spaced,
            (Some(_), _) => false,
        };
        is_marker.then_some(Self { symbol, number, length, is_bare })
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
    pub fn take(marker: ListMarker, line: &mut LineCursor<'_>, previous: Option<&Self>) -> Self {
        let marker_indent = line.indent();
        let marker_end = marker_indent + line.rest[..marker.length].chars().count();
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
    pub fn holds(&self, line: &LineCursor<'_>, child: Option<&Self>, above: &Above<'_>) -> bool {
        let indent = line.indent();
        if indent >= self.content_indent {
            return true;
        }
        if indent < self.marker_indent {
            return false;
        }
        let marker = ListMarker::parse(line.rest);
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

    /// Whether `line`, which this item does not hold, is a new sentence and no lazy continuation.
    /// Models that write typographic bullets write no Markdown, and leave no blank line.
    pub fn ends_before(&self, line: &str, above: &str) -> bool {
        let last =
            above.trim_end_matches(|c: char| c.is_ascii_digit() || " *)[]\"”’」）".contains(c));
        let is_finished = match self.marker.symbol {
            // Japanese items seldom end in a full stop.
            '・' | '･' => !last.ends_with(['、', '：', ',', ':']),
            symbol => {
                !symbol.is_ascii() && last.ends_with(['.', '!', '?', '。', '！', '？', '؟', '।'])
            }
        };
        is_finished && !line.starts_with(|c: char| c.is_lowercase() || c.is_whitespace())
    }

    /// Whether `marker` starts the next item of this list.
    pub fn precedes(&self, marker: &ListMarker) -> bool {
        marker.symbol == self.marker.symbol && marker.number == self.marker.number.map(|it| it + 1)
    }

    /// Models write bullets flush under a numbered item, and dashes flush under a bullet.
    fn adopts(&self, marker: &ListMarker, child: Option<&Self>, above: &Above<'_>) -> bool {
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
