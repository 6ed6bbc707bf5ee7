//! A block's inline content, as one string with a look for each stretch.

use std::ops::Range;

#[derive(Debug, Clone, Default)]
pub(in crate::render) struct StyledText<'a> {
    text: String,
    /// The end of each stretch.
    spans: Vec<(usize, Look<'a>)>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(in crate::render) struct Look<'a> {
    pub role: SpanRole,
    pub style: Styles,
    /// An allowed link's URL, or a record's.
    pub url: Option<&'a str>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(in crate::render) enum SpanRole {
    #[default]
    Prose,
    Code,
    Math,
    /// A record's title or locator.
    Record,
    /// A citation, such as `[1]`. Nothing in any other role looks like one.
    Chip,
    /// A word of claimdown's own.
    Mark,
    /// The host of a live link, or its URL where that is its label.
    Destination,
    /// A live link's URL, written after its label in angle brackets.
    SpelledUrl,
    /// A bare address that the policy allows.
    Allowed,
    /// A task's box.
    Task,
    /// A table's ruling.
    Border,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(in crate::render) struct Styles(u8);

/// A change to a range of the text.
pub(super) struct Edit(pub Range<usize>, pub Rewrite);

pub(super) enum Rewrite {
    Replace(&'static str),
    /// Gives the words in the range this role.
    Recast(SpanRole),
}

impl Styles {
    pub const STRONG: Self = Self(1);
    pub const EMPHASIS: Self = Self(2);
    pub const STRUCK: Self = Self(4);
    pub const UNDERLINED: Self = Self(8);
    pub const SUBSCRIPT: Self = Self(16);
    pub const SUPERSCRIPT: Self = Self(32);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Look<'_> {
    pub fn of(role: SpanRole) -> Self {
        Self { role, ..Self::default() }
    }

    pub fn with(self, style: Styles) -> Self {
        Self { style: Styles(self.style.0 | style.0), ..self }
    }

    /// Whether both are in the same link. Two links to one URL stay apart, so pointers are compared.
    #[inline]
    pub fn has_link_of(self, other: Self) -> bool {
        self.url.map(str::as_ptr) == other.url.map(str::as_ptr)
    }

    #[inline]
    pub fn goes_on_in(self, other: Self) -> bool {
        self.role == other.role && self.style == other.style && self.has_link_of(other)
    }

    pub fn is_code(self) -> bool {
        matches!(self.role, SpanRole::Code | SpanRole::Math)
    }

    /// Whether it is running text, whoever wrote it.
    pub fn is_words(self) -> bool {
        matches!(self.role, SpanRole::Prose | SpanRole::Record | SpanRole::Mark)
    }
}

impl<'a> StyledText<'a> {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), spans: Vec::with_capacity(bytes / 16) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
    }

    #[inline]
    pub fn push(&mut self, text: &str, look: Look<'a>) {
        self.text.push_str(text);
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some((end, last)) if last.goes_on_in(look) => *end = self.text.len(),
            _ => self.spans.push((self.text.len(), look)),
        }
    }

    pub fn append(&mut self, other: &Self, range: Range<usize>, style: Styles) {
        other.spans_in(range).for_each(|(text, look)| self.push(text, look.with(style)));
    }

    /// Takes the link off all that follows `start`.
    pub fn unlink_from(&mut self, start: usize) {
        let first = self.index_at(start);
        self.spans[first..].iter_mut().for_each(|(_, look)| look.url = None);
    }

    /// The edits are in order, and do not overlap.
    #[inline]
    pub(super) fn apply(&mut self, edits: Vec<Edit>) {
        if !edits.is_empty() {
            *self = self.edited(edits);
        }
    }

    fn edited(&self, edits: Vec<Edit>) -> Self {
        let (mut edited, mut done) = (Self::with_capacity(self.text.len() + 2 * edits.len()), 0);
        for Edit(range, change) in edits {
            edited.append(self, done..range.start, Styles::default());
            done = range.end;
            match change {
                Rewrite::Replace(text) => {
                    let look = self.span_at(range.start).1;
                    let role = if range.is_empty() { SpanRole::Prose } else { look.role };
                    edited.push(text, Look { role, ..look });
                }
                Rewrite::Recast(role) => self.spans_in(range).for_each(|(text, look)| {
                    edited.push(text, if look.is_words() { Look { role, ..look } } else { look })
                }),
            }
        }
        edited.append(self, done..self.text.len(), Styles::default());
        edited
    }

    #[inline]
    pub fn spans(&self) -> impl Iterator<Item = (&str, Look<'a>)> {
        let starts = std::iter::once(0).chain(self.spans.iter().map(|(end, _)| *end));
        starts.zip(&self.spans).map(|(start, (end, look))| (&self.text[start..*end], *look))
    }

    pub fn spans_in(&self, range: Range<usize>) -> impl Iterator<Item = (&str, Look<'a>)> {
        let mut at = range.start;
        self.spans[self.index_at(at)..].iter().map_while(move |(end, look)| {
            let start = std::mem::replace(&mut at, range.end.min(*end));
            (start < at).then(|| (&self.text[start..at], *look))
        })
    }

    /// The stretch that holds the byte at `offset`.
    pub fn span_at(&self, offset: usize) -> (Range<usize>, Look<'a>) {
        let index = self.index_at(offset);
        let start = index.checked_sub(1).map_or(0, |before| self.spans[before].0);
        (start..self.spans[index].0, self.spans[index].1)
    }

    fn index_at(&self, offset: usize) -> usize {
        self.spans.partition_point(|(end, _)| *end <= offset)
    }
}
