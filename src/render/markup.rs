//! The only way to write HTML: markup is a constant, and every other string is escaped here.

use std::fmt::Write;

use crate::bytes::{any_of, find};

#[derive(Default)]
pub(crate) struct Markup(String);

/// A stretch of what has been written, to write again.
pub(crate) struct Piece(std::ops::Range<usize>);

impl Markup {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(String::with_capacity(bytes))
    }

    #[inline]
    pub fn raw(&mut self, markup: &'static str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        match find(text.as_bytes(), 0, any_of!(b'<' | b'>' | b'&')) {
            None => self.0.push_str(text),
            Some(at) => self.escape(text, at, false),
        }
        self
    }

    #[inline]
    pub fn attribute(&mut self, name: &'static str, value: &str) -> &mut Self {
        self.raw(" ").raw(name).raw("=\"").quoted(value)
    }

    fn quoted(&mut self, value: &str) -> &mut Self {
        match next_sign(value, 0) {
            None => self.0.push_str(value),
            Some(at) => self.escape(value, at, true),
        }
        self.raw("\"")
    }

    /// Nothing before `first` needs it.
    fn escape(&mut self, text: &str, first: usize, is_quoted: bool) {
        let mut done = 0;
        for at in std::iter::successors(Some(first), |at| next_sign(text, at + 1)) {
            self.0.push_str(&text[done..at]);
            match is_quoted {
                true => html_escape::encode_double_quoted_attribute_to_string(
                    &text[at..=at],
                    &mut self.0,
                ),
                false => html_escape::encode_text_to_string(&text[at..=at], &mut self.0),
            };
            done = at + 1;
        }
        self.0.push_str(&text[done..]);
    }

    pub fn optional(&mut self, name: &'static str, value: Option<&str>) -> &mut Self {
        match value {
            Some(value) => self.attribute(name, value),
            None => self,
        }
    }

    pub fn number(&mut self, name: &'static str, value: Option<u32>) -> &mut Self {
        if let Some(value) = value {
            let _ = write!(self.0, " {name}=\"{value}\"");
        }
        self
    }

    pub fn start_piece(&self) -> Piece {
        Piece(self.0.len()..self.0.len())
    }

    pub fn end_piece(&self, piece: Piece) -> Piece {
        Piece(piece.0.start..self.0.len())
    }

    pub fn repeat(&mut self, piece: &Piece) {
        self.0.extend_from_within(piece.0.clone());
    }

    pub fn into_string(self) -> String {
        self.0
    }
}

#[inline(always)]
fn next_sign(text: &str, from: usize) -> Option<usize> {
    find(text.as_bytes(), from, any_of!(b'<' | b'>' | b'&' | b'"'))
}
