//! A whole HTML document that loads nothing, and says so in its Content-Security-Policy.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::html::{HtmlOptions, Writer};
use super::markup::{Markup, Style};
use super::{Scripts, csp};
use crate::tree::{Document, Kind, Node};

pub(crate) const PAGE_STYLE: &str = concat!(include_str!("style.css"), include_str!("page.css"));

impl Document {
    /// The answer as a self-contained HTML document, with its styles and a strict CSP.
    pub fn to_page(&self) -> String {
        self.to_page_styled(PAGE_STYLE)
    }

    /// As [`Document::to_page`], with `stylesheet` as all of the page's CSS. It can load nothing either.
    pub fn to_page_styled(&self, stylesheet: &str) -> String {
        page(self.title(), stylesheet, |html| {
            let options = HtmlOptions::default();
            let mut writer = Writer::new(html, self.labels(), &options);
            writer.answer(self);
            writer.html
        })
    }

    fn title(&self) -> &str {
        match self.blocks().next() {
            Some(Node::Element(first)) if matches!(first.kind(), Kind::Heading { .. }) => {
                first.text()
            }
            _ => &self.labels().answer,
        }
    }
}

pub(crate) fn page(title: &str, stylesheet: &str, body: impl FnOnce(Markup) -> Markup) -> String {
    let style = Style::new(stylesheet);
    let hash = BASE64_STANDARD.encode(Sha256::digest(style.as_str()));
    let policy = csp::with_styles(&format!("style-src 'sha256-{hash}'"), Scripts::None);
    let mut html = Markup::default();
    html.raw("<!doctype html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n");
    html.raw("<meta http-equiv=\"Content-Security-Policy\"")
        .attribute("content", &policy)
        .raw(">\n");
    html.raw("<meta http-equiv=\"x-dns-prefetch-control\" content=\"off\">\n");
    html.raw("<meta name=\"referrer\" content=\"no-referrer\">\n");
    html.raw("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    html.raw("<title>").text(title).raw("</title>\n");
    html.style(&style).raw("\n</head>\n<body>\n<main>");
    let mut html = body(html);
    html.raw("</main>\n</body>\n</html>");
    html.into_string()
}
