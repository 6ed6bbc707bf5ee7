//! A cursor over one line that counts columns.

use std::ops::Range;

const TAB_STOP: usize = 4;

/// Stands at the first character that is neither white space nor an already read marker.
#[derive(Debug, Clone, Copy)]
pub(super) struct LineCursor<'a> {
    pub rest: &'a str,
    /// Where the line ends in the input.
    pub end: usize,
    column: usize,
    /// The column where the innermost quote's content starts. Indents count from here.
    origin: usize,
    /// The rest and the column before the latest white space, for code to get its own back.
    before_space: (&'a str, usize),
}

impl<'a> LineCursor<'a> {
    pub fn new(input: &'a str, range: Range<usize>) -> Self {
        let rest = &input[range.clone()];
        let mut line = Self { rest, end: range.end, column: 0, origin: 0, before_space: (rest, 0) };
        line.skip_space();
        line
    }

    pub fn indent(&self) -> usize {
        self.column - self.origin
    }

    pub fn is_blank(&self) -> bool {
        self.rest.is_empty()
    }

    /// Also true of a blank line.
    #[inline]
    pub fn starts_with_ascii(&self) -> bool {
        self.rest.as_bytes().first().is_none_or(u8::is_ascii)
    }

    /// Where the rest starts in the input.
    pub fn start(&self) -> usize {
        self.end - self.rest.len()
    }

    /// The rest, without trailing white space.
    pub fn range(&self) -> Range<usize> {
        self.start()..self.start() + self.rest.trim_ascii_end().len()
    }

    /// The same place in a line that ends after `bytes` more.
    pub fn up_to(&self, bytes: usize) -> Self {
        let cut = self.rest.len() - bytes;
        let (spaced, column) = self.before_space;
        let before_space = (&spaced[..spaced.len() - cut], column);
        Self { rest: &self.rest[..bytes], end: self.end - cut, before_space, ..*self }
    }

    /// Steps over a marker of `bytes` and the white space after it.
    pub fn skip(&mut self, bytes: usize) {
        self.column += self.rest[..bytes].chars().count();
        self.rest = &self.rest[bytes..];
        self.skip_space();
    }

    pub fn take_quote_marker(&mut self) -> bool {
        if !self.rest.starts_with('>') {
            return false;
        }
        let after_marker = self.column + 1;
        self.skip(1);
        self.origin = self.column.min(after_marker + 1);
        true
    }

    /// Steps over typographic and invisible spaces, which some models indent and pad their bullets with.
    #[inline]
    pub fn skip_wide_space(&mut self) {
        if self.starts_with_ascii() {
            return;
        }
        let is_space = |c: &char| {
            c.is_whitespace() && !c.is_control() || matches!(c, '\t' | '\u{ad}' | '\u{200b}')
        };
        while let Some(space) = self.rest.chars().next().filter(is_space) {
            self.column += match space {
                '\u{2003}' | '\u{3000}' => 2,
                '\u{ad}' | '\u{200b}' => 0,
                _ => 1,
            };
            self.rest = &self.rest[space.len_utf8()..];
            self.before_space = (self.rest, self.column);
        }
    }

    /// The line as code, less `indent` columns: the spaces left of a split tab, and the rest.
    pub fn code(&self, indent: usize) -> (usize, Range<usize>) {
        let (mut rest, mut column) = self.before_space;
        let first_column = (self.origin + indent).min(self.column);
        while column < first_column {
            column = next_column(column, rest.as_bytes()[0]);
            rest = &rest[1..];
        }
        (column - first_column, self.end - rest.len()..self.end)
    }

    fn skip_space(&mut self) {
        self.before_space = (self.rest, self.column);
        let mut length = 0;
        while let Some(&space @ (b' ' | b'\t')) = self.rest.as_bytes().get(length) {
            self.column = next_column(self.column, space);
            length += 1;
        }
        self.rest = &self.rest[length..];
    }
}

fn next_column(column: usize, space: u8) -> usize {
    if space == b'\t' { column + TAB_STOP - column % TAB_STOP } else { column + 1 }
}

/// What came before the line being read.
pub(super) struct Above<'a> {
    /// The last line with text.
    pub text: &'a str,
    /// Whether a blank line lies between.
    pub is_blank: bool,
}

impl Above<'_> {
    pub fn ends_with_colon(&self) -> bool {
        self.text.trim_end_matches('*').ends_with([':', '：'])
    }
}
