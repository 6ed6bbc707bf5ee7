//! Chips, and the list of cited records. Their attributes hold what a page's script puts on a card.

use super::Writer;
use crate::policy::without_www;
use crate::render::json::Json;
use crate::render::tree::TreeElement;
use crate::tree::{Citation, CitedSource};

impl Writer<'_> {
    pub(super) fn citation(&mut self, citation: &Citation) {
        let source = citation.source();
        if let Some(hooked) = self.options.citation.as_ref().and_then(|hook| hook(citation)) {
            self.html.raw("<span").attribute("data-source", source.id()).raw(">");
            self.hooked(&hooked);
            self.html.raw("</span>");
            return;
        }
        if !citation.passages().is_empty() || citation.other().is_some() {
            let mut evidence = String::new();
            TreeElement::citation(citation, self.labels).write(&mut evidence);
            return self.chip(source, Some(&evidence));
        }
        if let Some(chip) = self.chips.get(source.record) {
            return self.html.repeat(chip);
        }
        let chip = self.html.start_piece();
        self.chip(source, None);
        *self.chips.entry(source.record) = Some(self.html.end_piece(chip));
    }

    /// The brackets keep `[1][2]` from reading as twelve when it is copied or unstyled.
    fn chip(&mut self, source: &CitedSource, evidence: Option<&str>) {
        let end = self.start_record_link(source);
        self.html.raw(" class=\"cd-cite").raw(if source.is_derived() { " cd-derived" } else { "" });
        self.html.raw(if source.is_outdated() { " cd-outdated\"" } else { "\"" });
        self.html.attribute("data-source", source.id()).attribute("title", source.title());
        self.html.optional("data-evidence", evidence);
        self.html.raw("><span>[</span>").text(source.label()).raw("<span>]</span>");
        self.html.raw(end);
    }

    pub fn source_list(&mut self, sources: &[&CitedSource]) {
        if sources.is_empty() {
            return;
        }
        self.html.raw("<div class=\"cd-sources\"><p class=\"cd-title\" dir=\"auto\">");
        self.html.text(&self.labels.sources).raw("</p><ul>");
        (0..sources.len()).for_each(|index| self.source(sources, index));
        self.html.raw("</ul></div>");
    }

    /// One entry of the list. Each record has its own, so that a patch can address it by position.
    pub fn source(&mut self, sources: &[&CitedSource], index: usize) {
        let source = sources[index];
        let is_sibling = |at: usize| {
            source.document().is_some()
                && sources.get(at).is_some_and(|other| other.document() == source.document())
        };
        let follows = index.checked_sub(1).is_some_and(is_sibling);
        let is_chunk = follows || is_sibling(index + 1);
        self.html.raw(if is_chunk { "<li class=\"cd-chunk\"" } else { "<li" });
        self.html.attribute("data-source", source.id());
        self.html.optional("data-excerpt", source.excerpt()).raw(">");
        if is_chunk {
            self.chunk_entry(source, follows);
        } else {
            self.whole_entry(source);
        }
        self.mark(source.is_derived().then_some(&self.labels.derived));
        self.mark(source.is_outdated().then_some(&self.labels.outdated));
        self.html.raw("</li>");
    }

    fn whole_entry(&mut self, source: &CitedSource) {
        self.html.raw("<span class=\"cd-number\">").text(source.label()).raw("</span> ");
        let end = self.start_record_link(source);
        self.html.raw(" dir=\"auto\">").text(source.title());
        self.html.raw(end);
        self.locator(source);
        self.site(source);
    }

    /// The first chunk of a document carries the title for all of them.
    fn chunk_entry(&mut self, source: &CitedSource, follows: bool) {
        if !follows {
            self.html.raw("<div class=\"cd-document\"><span dir=\"auto\">");
            self.html.text(source.title()).raw("</span>");
            self.site(source);
            self.html.raw("</div>");
        }
        let end = self.start_record_link(source);
        self.html.attribute("title", source.title());
        self.html.raw("><span class=\"cd-number\">").text(source.label()).raw("</span>");
        self.locator(source);
        self.html.raw(end);
    }

    fn locator(&mut self, source: &CitedSource) {
        if let Some(locator) = source.locator() {
            self.html.raw(" <span class=\"cd-locator\" dir=\"auto\">").text(locator).raw("</span>");
        }
    }

    fn site(&mut self, source: &CitedSource) {
        let is_news = |host: &&str| without_www(host) != without_www(source.title());
        if let Some(host) = source.host().filter(is_news) {
            self.html.raw(" <span class=\"cd-site\">").text(host).raw("</span>");
        }
    }

    /// Gives the end tag.
    fn start_record_link(&mut self, source: &CitedSource) -> &'static str {
        match source.url() {
            Some(url) => self.start_link(url),
            None => self.html.raw("<span"),
        };
        if source.url().is_some() { "</a>" } else { "</span>" }
    }
}
