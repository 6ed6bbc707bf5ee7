//! Inline nodes to a [`StyledText`].

use std::borrow::Cow;

use super::{Flattener, Look, SpanRole, StyledText, Styles, Styling};
use crate::tree::{Element, Kind, Link, LinkStatus, Node};

impl<'a> Flattener<'a> {
    #[inline]
    pub fn inline(&self, node: Node<'a>, look: Look<'a>, line: &mut StyledText<'a>) {
        match node {
            Node::Text(text) => line.push(text, look),
            Node::Element(element) => self.element(element, look, line),
        }
    }

    fn element(&self, element: Element<'a>, look: Look<'a>, line: &mut StyledText<'a>) {
        let mut children = |before: &str, look: Look<'a>, after: &str| {
            line.push(before, look);
            element.children().for_each(|child| self.inline(child, look, line));
            line.push(after, look);
        };
        let label = || element.kind().label(self.document.labels()).unwrap_or_default();
        let is_short = || element.text().len() == 1;
        match element.kind() {
            Kind::Strong => children("", look.with(Styles::STRONG), ""),
            Kind::Emphasis => children("", look.with(Styles::EMPHASIS), ""),
            Kind::Underline => children("", look.with(Styles::UNDERLINED), ""),
            Kind::Strikethrough if self.rules.styling == Styling::Signs => {
                children("~~", look, "~~")
            }
            Kind::Strikethrough => children("", look.with(Styles::STRUCK), ""),
            Kind::Subscript if self.rules.has_scripts => {
                children("", look.with(Styles::SUBSCRIPT), "")
            }
            Kind::Subscript if is_short() => children("_", look, ""),
            Kind::Subscript => children("_(", look, ")"),
            Kind::Superscript if self.rules.has_scripts => {
                children("", look.with(Styles::SUPERSCRIPT), "")
            }
            Kind::Superscript if element.text().is_empty() => children("", look, ""),
            Kind::Superscript if is_short() => children("^", look, ""),
            Kind::Superscript => children("^(", look, ")"),
            Kind::Keyboard => children("", look, ""),
            Kind::Code => self.code(element.text(), Look { role: SpanRole::Code, ..look }, line),
            Kind::Math(formula) => {
                let is_formula = formula.is_plain() || !self.rules.draws;
                let role = if is_formula { SpanRole::Math } else { SpanRole::Code };
                self.code(formula.tex(), Look { role, ..look }, line)
            }
            Kind::Break => line.push("\n", Look::default()),
            Kind::Link(link) => self.link(link, element, look, line),
            Kind::Citation(citation) => {
                let passage = citation.passage_url().filter(|_| self.rules.links_passages);
                self.chip(citation.source(), passage, line)
            }
            Kind::Absent => {
                children("", look.with(Styles::UNDERLINED), "");
                note(&[label()], Styles::default(), line);
            }
            Kind::Image(_) | Kind::Unverified | Kind::Pending | Kind::Mark(_) => {
                children("", look, "");
                note(&[label()], Styles::default(), line);
            }
            Kind::Paragraph
            | Kind::Heading { .. }
            | Kind::BlockQuote
            | Kind::Alert(_)
            | Kind::List { .. }
            | Kind::Item { .. }
            | Kind::CodeBlock(_)
            | Kind::Table
            | Kind::TableHead
            | Kind::TableBody
            | Kind::Row
            | Kind::Cell { .. }
            | Kind::Rule
            | Kind::Reasoning
            | Kind::Details
            | Kind::Summary
            | Kind::Claim { .. }
            | Kind::Quotation
            | Kind::Gap
            | Kind::Notice(_) => children("", look, ""),
        }
    }

    fn code(&self, code: &str, look: Look<'a>, line: &mut StyledText<'a>) {
        let code =
            if code.contains('\n') { code.replace('\n', " ").into() } else { Cow::from(code) };
        // Parsers differ on where such code ends, so it is written as prose, which is escaped.
        let is_prose = self.rules.styling == Styling::Markdown
            && (code.contains("``")
                || code.contains("\\|")
                || look.url.is_some() && code.contains(['[', ']']));
        let sign = match (look.role, self.rules.styling) {
            (SpanRole::Math, styling) if is_prose || styling == Styling::Signs => "$",
            (_, Styling::Signs) => "`",
            _ => "",
        };
        let look = if is_prose { Look { role: SpanRole::Prose, ..look } } else { look };
        [sign, &code, sign].iter().for_each(|text| line.push(text, look));
    }

    fn link(
        &self,
        link: &'a Link,
        element: Element<'a>,
        look: Look<'a>,
        line: &mut StyledText<'a>,
    ) {
        let labels = self.document.labels();
        let allowed = link.url().filter(|_| link.status() == LinkStatus::Allowed);
        let label = |look: Look<'a>, line: &mut StyledText<'a>| {
            element.children().for_each(|child| self.inline(child, look, line))
        };
        match self.live(allowed) {
            Some(url) if is_same_url(url, element.text()) => self.bare_link(url, line),
            Some(url) => {
                let start = line.text().len();
                label(Look { url: Some(url), ..look }, line);
                self.end_link(start, url, link.host(), line);
            }
            None => {
                label(look, line);
                match allowed.or(link.host()) {
                    Some(address) => {
                        note(&[address, ", ", &labels.link_refused], Styles::default(), line)
                    }
                    None => note(&[&labels.link_refused], Styles::default(), line),
                }
            }
        }
        if link.is_misleading() {
            note(&[&labels.misleading_label], Styles::default(), line);
        }
    }

    /// A link that has its URL for a label.
    pub(super) fn bare_link(&self, url: &'a str, line: &mut StyledText<'a>) {
        if self.rules.spells_urls || !(self.rules.can_mask)(url, url) {
            return self.spell(url, line);
        }
        line.push(&encoded_url(url), Look { url: Some(url), ..Look::of(SpanRole::Destination) });
    }

    /// Shows where the label that began at `start` leads.
    pub(super) fn end_link(
        &self,
        start: usize,
        url: &'a str,
        host: Option<&str>,
        line: &mut StyledText<'a>,
    ) {
        let can_mask = |label| (self.rules.can_mask)(label, url);
        if self.rules.spells_urls {
            self.spell(url, line);
        } else if !(can_mask(&line.text()[start..]) && host.is_none_or(can_mask)) {
            line.unlink_from(start);
            self.spell(url, line);
        } else if let Some(host) = host {
            let look = Look { url: Some(url), ..Look::of(SpanRole::Destination) };
            [" (", host, ")"].iter().for_each(|it| line.push(it, look));
        }
    }

    /// Writes a URL in angle brackets, so that no link detector takes the next text for its query.
    fn spell(&self, url: &'a str, line: &mut StyledText<'a>) {
        space(line);
        let look =
            Look { url: self.rules.spells_urls.then_some(url), ..Look::of(SpanRole::SpelledUrl) };
        ["<", &encoded_url(url), ">"].iter().for_each(|text| line.push(text, look));
    }

    /// The URL, if it leads anywhere from this surface and fits there.
    pub(super) fn live(&self, url: Option<&'a str>) -> Option<&'a str> {
        // Encoding makes one byte three at most.
        let fits = |url: &str| {
            url.len() <= self.rules.max_url_bytes / 3
                || encoded_url(url).len() <= self.rules.max_url_bytes
        };
        url.filter(|url| (self.rules.links_routes || !url.starts_with('/')) && fits(url))
    }
}

pub(super) fn is_same_url(url: &str, label: &str) -> bool {
    url.trim_end_matches('/') == label.trim_end_matches('/')
}

/// Words of ours, in parentheses. [`super::imitation`] keeps this form from the model.
pub(super) fn note(words: &[&str], style: Styles, line: &mut StyledText<'_>) {
    space(line);
    let look = Look::of(SpanRole::Mark).with(style);
    std::iter::once(&"(").chain(words).chain(&[")"]).for_each(|it| line.push(it, look));
}

pub(super) fn space(line: &mut StyledText<'_>) {
    if !line.text().is_empty() && !line.text().ends_with([' ', '\n']) {
        line.push(" ", Look::default());
    }
}

/// Encodes what a URL may keep in a browser, but what would end it or start markup in text.
pub(in crate::render) fn encoded_url(url: &str) -> Cow<'_, str> {
    let is_unsafe = |byte: u8| {
        matches!(byte, b' ' | b'"' | b'\'' | b'<' | b'>' | b'\\' | b'^' | b'`' | b'{' | b'|' | b'}')
    };
    if !url.bytes().fold(false, |any, byte| any | is_unsafe(byte)) {
        return url.into();
    }
    let encode = |byte: u8| match is_unsafe(byte) {
        true => format!("%{byte:02X}"),
        false => char::from(byte).to_string(),
    };
    url.bytes().map(encode).collect()
}
