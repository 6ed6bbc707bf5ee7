//! The only way to write HTML: markup is a constant, and every other string is escaped here.

use std::fmt::Write;

use wide::u8x16;

use crate::bytes::{Lanes, any_of, find};

#[derive(Default)]
pub(crate) struct Markup(String);

/// How an element starts, up to its attributes, and how it ends.
#[derive(Clone, Copy)]
pub(crate) struct Tag {
    pub start: &'static str,
    pub end: &'static str,
}

macro_rules! tag {
    ($name:literal) => {
        Tag { start: concat!("<", $name), end: concat!("</", $name, ">") }
    };
}
pub(crate) use tag;

/// A stretch of what has been written, to write again.
pub(crate) struct Piece(std::ops::Range<usize>);

/// CSS that cannot end its element, with line ends as a browser has them when it takes its hash.
pub(crate) struct Style(String);

impl Style {
    pub fn new(css: &str) -> Self {
        Self(css.replace('\r', "").replace("</", "<\\/"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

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
        self.escape(text, any_of!(b'<' | b'>' | b'&'))
    }

    #[inline]
    pub fn attribute(&mut self, name: &'static str, value: &str) -> &mut Self {
        self.raw(" ").raw(name).value(value)
    }

    /// What follows an attribute's name.
    pub fn value(&mut self, value: &str) -> &mut Self {
        self.raw("=\"").escape(value, any_of!(b'<' | b'>' | b'&' | b'"')).raw("\"")
    }

    #[inline(always)]
    fn escape(&mut self, text: &str, signs: impl Fn(Lanes) -> u8x16) -> &mut Self {
        let mut done = 0;
        while let Some(at) = find(text.as_bytes(), done, &signs) {
            self.0.push_str(&text[done..at]);
            self.raw(match text.as_bytes()[at] {
                b'<' => "&lt;",
                b'>' => "&gt;",
                b'&' => "&amp;",
                _ => "&quot;",
            });
            done = at + 1;
        }
        self.0.push_str(&text[done..]);
        self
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

    pub fn style(&mut self, style: &Style) -> &mut Self {
        self.0.extend(["<style>", style.as_str(), "</style>"]);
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
