//! A whole HTML document that loads nothing, and says so in its Content-Security-Policy.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::html::Writer;
use super::markup::Markup;
use super::{STYLESHEET, Scripts, csp};
use crate::tree::{Document, Kind, Node};

const PAGE_STYLE: &str = include_str!("page.css");

impl Document {
    /// The answer as a self-contained HTML document, with its styles and a strict CSP.
    pub fn to_page(&self) -> String {
        page(self.title(), |html| {
            let mut writer = Writer::new(html, self.labels());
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

pub(crate) fn page(title: &str, body: impl FnOnce(Markup) -> Markup) -> String {
    // A browser hashes the style after it has turned CRLF into LF.
    let hash =
        BASE64_STANDARD.encode(Sha256::digest([STYLESHEET, PAGE_STYLE].concat().replace('\r', "")));
    let policy = csp::with_style(&format!("'sha256-{hash}'"), Scripts::None);
    let mut html = Markup::default();
    html.raw("<!doctype html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n");
    html.raw("<meta http-equiv=\"Content-Security-Policy\"")
        .attribute("content", &policy)
        .raw(">\n");
    html.raw("<meta http-equiv=\"x-dns-prefetch-control\" content=\"off\">\n");
    html.raw("<meta name=\"referrer\" content=\"no-referrer\">\n");
    html.raw("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    html.raw("<title>").text(title).raw("</title>\n");
    html.raw("<style>").raw(STYLESHEET).raw(PAGE_STYLE).raw("</style>\n</head>\n<body>\n<main>");
    let mut html = body(html);
    html.raw("</main>\n</body>\n</html>");
    html.into_string()
}
