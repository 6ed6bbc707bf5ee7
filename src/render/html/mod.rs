//! An HTML fragment that needs no script and no inline style.
//!
//! Each node of the tree is one node of the DOM, so that a patch can address it by position.

mod code;
mod hook;
mod options;
mod sources;

pub use self::hook::SafeHtml;
pub use self::options::{Fence, Highlight, HtmlOptions, Syntax};
use super::markup::{Markup, Piece, Tag, tag};
use crate::policy::Labels;
use crate::sources::ByRecord;
use crate::tree::{
    Align, Direction, Document, Element, Formula, Kind, Link, LinkStatus, MathNode, Node,
};

const REL: &str = " rel=\"noopener noreferrer nofollow\"";
/// From this number on, a list's markers may outgrow its margin, where they would be clipped.
const WIDE_NUMBER: u32 = 90;
const HEADINGS: [Tag; 6] = [tag!("h1"), tag!("h2"), tag!("h3"), tag!("h4"), tag!("h5"), tag!("h6")];

impl Document {
    /// The answer as an HTML fragment, with its list of cited sources. Empty for an empty answer.
    pub fn to_html(&self) -> String {
        self.to_html_with(&HtmlOptions::default())
    }

    /// The same, shaped by `options`.
    pub fn to_html_with(&self, options: &HtmlOptions) -> String {
        let mut writer =
            Writer::new(Markup::with_capacity(self.size_hint()), self.labels(), options);
        writer.answer(self);
        writer.html.into_string()
    }
}

/// Where an element's children are in its DOM node: the path to their parent, and how many of
/// that parent's own nodes come first.
pub(crate) fn place_of_children(kind: &Kind) -> (&'static [u32], u32) {
    match kind {
        Kind::CodeBlock(info) if info.caption().is_some() => (&[1, 0], 0),
        Kind::CodeBlock(_) => (&[0, 0], 0),
        Kind::Table | Kind::Link(_) | Kind::Image(_) | Kind::Unverified | Kind::Absent => (&[0], 0),
        Kind::Alert(_) | Kind::Reasoning | Kind::Gap | Kind::Item { checked: Some(_), .. } => {
            (&[], 1)
        }
        Kind::Paragraph
        | Kind::Heading { .. }
        | Kind::BlockQuote
        | Kind::List { .. }
        | Kind::Item { checked: None, .. }
        | Kind::TableHead
        | Kind::TableBody
        | Kind::Row
        | Kind::Cell { .. }
        | Kind::Details
        | Kind::Summary
        | Kind::Claim { .. }
        | Kind::Quotation
        | Kind::Emphasis
        | Kind::Strong
        | Kind::Strikethrough
        | Kind::Underline
        | Kind::Subscript
        | Kind::Superscript
        | Kind::Keyboard
        | Kind::Code
        | Kind::Pending => (&[], 0),
        // These have no children.
        Kind::Rule
        | Kind::Notice(_)
        | Kind::Break
        | Kind::Math(_)
        | Kind::Citation(_)
        | Kind::Mark(_) => (&[], 0),
    }
}

pub(crate) struct Writer<'a> {
    pub html: Markup,
    pub labels: &'a Labels,
    options: &'a HtmlOptions,
    chips: ByRecord<Piece>,
}

impl<'a> Writer<'a> {
    pub fn new(html: Markup, labels: &'a Labels, options: &'a HtmlOptions) -> Self {
        Self { html, labels, options, chips: ByRecord::default() }
    }

    pub fn answer(&mut self, document: &Document) {
        if document.blocks().next().is_none() {
            return;
        }
        match &self.options.class {
            Some(class) => {
                self.html.raw("<div").attribute("class", &format!("cd-answer {class}")).raw(">")
            }
            None => self.html.raw("<div class=\"cd-answer\">"),
        };
        self.nodes(document.blocks());
        if self.options.source_list {
            self.source_list(&document.sources());
        }
        self.html.raw("</div>");
    }

    pub fn nodes<'n>(&mut self, nodes: impl Iterator<Item = Node<'n>>) {
        for node in nodes {
            match node {
                Node::Text(text) => _ = self.html.text(text),
                Node::Element(element) => self.element(element),
            }
        }
    }

    fn element(&mut self, element: Element<'_>) {
        let label = || element.kind().label(self.labels).unwrap_or_default();
        match element.kind() {
            Kind::Paragraph => self.plain(tag!("p"), element),
            Kind::Heading { level } => {
                let index = usize::from(level - 1) + usize::from(self.options.heading_offset);
                self.plain(HEADINGS[index.min(HEADINGS.len() - 1)], element);
            }
            Kind::BlockQuote => self.plain(tag!("blockquote"), element),
            Kind::Alert(alert) => {
                self.start(tag!("blockquote"), element)
                    .raw(" class=\"cd-alert cd-")
                    .raw(alert.as_str());
                self.html.raw("\"><p class=\"cd-title\">").text(label()).raw("</p>");
                self.finish(tag!("blockquote"), element);
            }
            Kind::List { start: None } => self.plain(tag!("ul"), element),
            Kind::List { start } => {
                self.start(tag!("ol"), element).number("start", start.filter(|start| *start != 1));
                self.html.optional("data-wide", wide(*start)).raw(">");
                self.finish(tag!("ol"), element);
            }
            Kind::Item { number, checked } => self.item(*number, *checked, element),
            Kind::CodeBlock(info) => self.code_block(info, element),
            Kind::Table => {
                self.start(tag!("div"), element).raw(" class=\"cd-table\" tabindex=\"0\"><table>");
                self.finish(tag!("table"), element).raw("</div>");
            }
            Kind::TableHead => self.plain(tag!("thead"), element),
            Kind::TableBody => self.plain(tag!("tbody"), element),
            Kind::Row => self.plain(tag!("tr"), element),
            Kind::Cell { header, align } => {
                let tag = if *header { tag!("th") } else { tag!("td") };
                self.start(tag, element).optional("class", align.map(alignment_class)).raw(">");
                self.finish(tag, element);
            }
            Kind::Rule => _ = self.html.raw("<hr>"),
            Kind::Reasoning => {
                self.html.raw("<details class=\"cd-reasoning\"");
                self.html.optional("open", element.is_open().then_some(""));
                self.html.raw("><summary>").text(label()).raw("</summary>");
                self.finish(tag!("details"), element);
            }
            Kind::Details => {
                self.html.raw("<details class=\"cd-details\">");
                self.finish(tag!("details"), element);
            }
            Kind::Summary => self.plain(tag!("summary"), element),
            Kind::Claim { stance, support } => {
                self.start(tag!("p"), element).raw(" class=\"cd-claim\"");
                self.html.attribute("data-stance", stance.as_str());
                self.html.attribute("data-support", support.as_str()).raw(">");
                self.finish(tag!("p"), element);
            }
            Kind::Quotation => {
                self.start(tag!("blockquote"), element).raw(" class=\"cd-quote\">");
                self.finish(tag!("blockquote"), element);
            }
            Kind::Gap => {
                self.start(tag!("p"), element).raw(" class=\"cd-gap\"><span class=\"cd-title\">");
                self.html.text(label()).raw(" </span>");
                self.finish(tag!("p"), element);
            }
            Kind::Notice(notice) => {
                self.html
                    .raw("<p class=\"cd-notice\"")
                    .attribute("data-notice", notice.kind().as_str());
                self.html.raw(" dir=\"auto\">").text(label()).raw("</p>");
            }
            Kind::Emphasis => self.plain(tag!("em"), element),
            Kind::Strong => self.plain(tag!("strong"), element),
            Kind::Strikethrough => self.plain(tag!("del"), element),
            Kind::Underline => self.plain(tag!("u"), element),
            Kind::Subscript => self.plain(tag!("sub"), element),
            Kind::Superscript => self.plain(tag!("sup"), element),
            Kind::Keyboard => self.plain(tag!("kbd"), element),
            Kind::Code => {
                _ = self.html.raw("<code dir=\"ltr\">").text(element.text()).raw("</code>")
            }
            Kind::Break => _ = self.html.raw("<br>"),
            Kind::Math(formula) => self.formula(formula),
            Kind::Link(link) => self.link(link, element),
            Kind::Image(_) => self.marked("<span class=\"cd-image\"><span>", element),
            Kind::Citation(citation) => self.citation(citation),
            Kind::Unverified => self.marked("<span class=\"cd-unverified\"><span>", element),
            Kind::Pending => {
                self.html.raw("<span class=\"cd-pending\"").attribute("title", label()).raw(">");
                self.finish(tag!("span"), element);
            }
            Kind::Absent => {
                // The styles show the label. As text it would split the sentence for a search.
                self.html
                    .raw("<span class=\"cd-absent\"")
                    .attribute("title", label())
                    .raw("><span>");
                self.finish(tag!("span"), element).raw("</span>");
            }
            Kind::Mark(mark) => {
                self.html.raw("<span class=\"cd-mark cd-").raw(mark.as_str()).raw("\"> ");
                self.html.text(label()).raw("</span>");
            }
        }
    }

    fn item(&mut self, number: Option<u32>, checked: Option<bool>, element: Element<'_>) {
        self.html.raw("<li").number("value", number).optional("data-wide", wide(number));
        if let Some(checked) = checked {
            self.html.raw(" class=\"cd-task\"><input type=\"checkbox\" disabled=\"\"");
            self.html.optional("aria-label", element.kind().label(self.labels));
            self.html.optional("checked", checked.then_some(""));
        }
        self.html.raw(">");
        self.finish(tag!("li"), element);
    }

    fn link(&mut self, link: &Link, element: Element<'_>) {
        self.html.raw(match link.status() {
            LinkStatus::Allowed => "<span class=\"cd-link",
            LinkStatus::Review => "<span class=\"cd-review",
            LinkStatus::Refused => "<span class=\"cd-refused",
        });
        self.html.raw(if link.is_misleading() { " cd-misleading\">" } else { "\">" });
        let label = element.kind().label(self.labels).unwrap_or_default();
        match link.status() {
            LinkStatus::Allowed => self.start_link(link.url().unwrap_or_default()),
            LinkStatus::Review => {
                self.html.raw("<span role=\"button\" tabindex=\"0\"").attribute("title", label)
            }
            LinkStatus::Refused => self.html.raw("<span"),
        };
        self.html.raw(">");
        self.finish(
            if link.status() == LinkStatus::Allowed { tag!("a") } else { tag!("span") },
            element,
        );
        if let Some(host) = link.host() {
            self.html.raw(" <span class=\"cd-host\" dir=\"ltr\">").text(host).raw("</span>");
        }
        self.mark(link.is_misleading().then_some(&self.labels.misleading_label));
        match link.status() {
            LinkStatus::Allowed => {}
            // With no script, the address shows while the link has the focus. Nothing remembers that,
            // so another link in this place starts hidden. With no CSS it just shows.
            LinkStatus::Review => {
                self.start_link(link.url().unwrap_or_default());
                self.html.raw(" class=\"cd-url\" tabindex=\"0\" dir=\"ltr\"> ");
                self.html.text(link.url().unwrap_or_default()).raw("</a>");
            }
            LinkStatus::Refused => {
                self.html.raw(" <span class=\"cd-mark\">").text(label);
                if let Some(why) = link.refusal().and_then(|it| self.labels.why_refused(it)) {
                    self.html.raw(": ").text(why);
                }
                self.html.raw("</span>");
            }
        }
        self.html.raw("</span>");
    }

    fn start_link(&mut self, url: &str) -> &mut Markup {
        self.html.raw("<a").attribute("href", url).raw(REL);
        self.html.optional("target", self.options.new_tab.then_some("_blank"))
    }

    fn formula(&mut self, formula: &Formula) {
        // Like code and tables, a displayed formula may scroll, and a keyboard must reach it.
        self.html.raw(if formula.is_display() {
            "<span class=\"cd-math cd-display\" tabindex=\"0\" dir=\"ltr\""
        } else {
            "<span class=\"cd-math\" dir=\"ltr\""
        });
        match formula.mathml() {
            Some(nodes) => {
                // For copying, since the text of a fraction's MathML would read as one number.
                self.html
                    .attribute("data-tex", formula.tex())
                    .raw("><math")
                    .optional("display", formula.is_display().then_some("block"))
                    .raw(">");
                self.mathml(nodes);
                self.html.raw("</math></span>");
            }
            None => _ = self.html.raw("><code>").text(formula.tex()).raw("</code></span>"),
        }
    }

    fn mathml(&mut self, nodes: &[MathNode]) {
        for node in nodes {
            match node {
                MathNode::Text(text) => _ = self.html.text(text),
                MathNode::Element(element) => {
                    self.html.raw("<").raw(element.tag.as_str());
                    for (name, value) in element.flags.iter().flat_map(|flag| flag.attributes()) {
                        self.html.attribute(name, value);
                    }
                    self.html.raw(">");
                    self.mathml(&element.children);
                    self.html.raw("</").raw(element.tag.as_str()).raw(">");
                }
            }
        }
    }

    fn marked(&mut self, start: &'static str, element: Element<'_>) {
        self.html.raw(start);
        self.finish(tag!("span"), element);
        self.mark(element.kind().label(self.labels));
        self.html.raw("</span>");
    }

    fn mark(&mut self, label: Option<impl AsRef<str>>) {
        if let Some(label) = label {
            self.html.raw(" <span class=\"cd-mark\">").text(label.as_ref()).raw("</span>");
        }
    }

    #[inline]
    fn plain(&mut self, tag: Tag, element: Element<'_>) {
        self.start(tag, element).raw(">");
        self.finish(tag, element);
    }

    #[inline]
    fn start(&mut self, tag: Tag, element: Element<'_>) -> &mut Markup {
        self.html.raw(tag.start);
        match element.direction() {
            Some(Direction::Ltr) => self.html.raw(" dir=\"ltr\""),
            Some(Direction::Rtl) => self.html.raw(" dir=\"rtl\""),
            None => &mut self.html,
        }
    }

    #[inline]
    fn finish(&mut self, tag: Tag, element: Element<'_>) -> &mut Markup {
        self.nodes(element.children());
        self.html.raw(tag.end)
    }
}

fn wide(number: Option<u32>) -> Option<&'static str> {
    number.is_some_and(|number| number >= WIDE_NUMBER).then_some("")
}

fn alignment_class(align: Align) -> &'static str {
    match align {
        Align::Left => "cd-left",
        Align::Center => "cd-center",
        Align::Right => "cd-right",
    }
}
