//! The only way to write HTML: markup is a constant, and every other string is escaped here.

use std::fmt::Write;

#[derive(Default)]
pub(crate) struct Markup(String);

impl Markup {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(String::with_capacity(bytes))
    }

    #[inline]
    pub fn raw(&mut self, markup: &'static str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        // Most text has nothing to escape, and memchr finds that out many bytes at a time.
        let mut start = 0;
        for at in memchr::memchr3_iter(b'<', b'>', b'&', text.as_bytes()) {
            self.0.push_str(&text[start..at]);
            html_escape::encode_text_to_string(&text[at..=at], &mut self.0);
            start = at + 1;
        }
        self.0.push_str(&text[start..]);
        self
    }

    pub fn attribute(&mut self, name: &'static str, value: &str) -> &mut Self {
        self.raw(" ").raw(name).raw("=\"");
        let is_plain =
            !value.bytes().fold(false, |any, byte| any | matches!(byte, b'"' | b'&' | b'<' | b'>'));
        if is_plain {
            self.0.push_str(value);
        } else {
            html_escape::encode_double_quoted_attribute_to_string(value, &mut self.0);
        }
        self.raw("\"")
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

    pub fn into_string(self) -> String {
        self.0
    }
}
