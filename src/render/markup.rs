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
        let plain = memchr::memchr3(b'<', b'>', b'&', text.as_bytes()).unwrap_or(text.len());
        self.0.push_str(&text[..plain]);
        if plain < text.len() {
            html_escape::encode_text_to_string(&text[plain..], &mut self.0);
        }
        self
    }

    pub fn attribute(&mut self, name: &'static str, value: &str) -> &mut Self {
        self.raw(" ").raw(name).raw("=\"");
        html_escape::encode_double_quoted_attribute_to_string(value, &mut self.0);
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
