//! The HTML that an application's hook can build.

use super::Writer;
use crate::tree::CitedSource;

/// An element for [`HtmlOptions::citation`](super::HtmlOptions::citation) or
/// [`fence`](super::HtmlOptions::fence). Its tags come from a short list, every string is escaped,
/// and it can link only to a record. Give it a class to style it, and `data-` values for a script.
///
/// ```
/// use claimdown::{Answer, HtmlOptions, SafeHtml, Source, Sources};
///
/// let options = HtmlOptions::default().citation(|citation| {
///     let source = citation.source();
///     Some(SafeHtml::button().class("open-panel").data("record", source.id()).text(source.title()))
/// });
/// let sources = Sources::new([Source::new(1, "<Tides>")])?;
/// let answer = Answer::from_markdown("It rises [1].", &Default::default(), &sources)?;
/// let html = answer.document().to_html_with(&options);
/// assert!(html.contains(r#"class="open-panel" data-record="1">&lt;Tides&gt;</button>"#));
/// # Ok::<(), claimdown::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct SafeHtml {
    tag: &'static str,
    url: Option<String>,
    /// The start of each name, the rest of it, and the value.
    attributes: Vec<(&'static str, &'static str, String)>,
    children: Vec<Child>,
}

#[derive(Debug, Clone)]
enum Child {
    Text(String),
    Element(SafeHtml),
}

impl SafeHtml {
    /// A `<span>`.
    pub fn span() -> Self {
        Self::new("span")
    }

    /// A `<sup>`.
    pub fn sup() -> Self {
        Self::new("sup")
    }

    /// A `<code>`.
    pub fn code() -> Self {
        Self::new("code")
    }

    /// A `<button>`, which submits no form.
    pub fn button() -> Self {
        Self::new("button").with("type", "", "button")
    }

    /// A link to the record, or a `<span>` if it has no URL.
    pub fn link_to(source: &CitedSource) -> Self {
        match source.url() {
            Some(url) => Self { url: Some(url.to_owned()), ..Self::new("a") },
            None => Self::span(),
        }
    }

    /// Sets its classes. They are constants, so that no model can choose one.
    pub fn class(self, class: &'static str) -> Self {
        self.with("class", "", class)
    }

    /// Sets its tooltip.
    pub fn title(self, title: &str) -> Self {
        self.with("title", "", title)
    }

    /// Sets `data-` and `name`.
    ///
    /// # Panics
    /// If `name` has anything but small ASCII letters, digits and hyphens.
    pub fn data(self, name: &'static str, value: &str) -> Self {
        let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        assert!(name.bytes().all(is_plain), "`{name}` cannot follow `data-`");
        self.with("data-", name, value)
    }

    /// Adds text.
    pub fn text(mut self, text: &str) -> Self {
        self.children.push(Child::Text(text.to_owned()));
        self
    }

    /// Adds an element.
    pub fn child(mut self, child: Self) -> Self {
        self.children.push(Child::Element(child));
        self
    }

    fn new(tag: &'static str) -> Self {
        Self { tag, url: None, attributes: Vec::new(), children: Vec::new() }
    }

    fn with(mut self, start: &'static str, rest: &'static str, value: &str) -> Self {
        self.attributes.push((start, rest, value.to_owned()));
        self
    }
}

impl Writer<'_> {
    /// A browser moves a link out of a link, so the caller wraps this to keep it one node.
    pub(super) fn hooked(&mut self, element: &SafeHtml) {
        match &element.url {
            Some(url) => self.start_link(url),
            None => self.html.raw("<").raw(element.tag),
        };
        for (start, rest, value) in &element.attributes {
            self.html.raw(" ").raw(start).raw(rest).value(value);
        }
        self.html.raw(">");
        for child in &element.children {
            match child {
                Child::Text(text) => _ = self.html.text(text),
                Child::Element(inner) => self.hooked(inner),
            }
        }
        self.html.raw("</").raw(element.tag).raw(">");
    }
}
