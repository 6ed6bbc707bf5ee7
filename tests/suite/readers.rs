//! Reads the surfaces other than the web back with other people's parsers.

use claimdown::Terminal;
use claimdown::tree::{Children, Document, Kind, LinkStatus, Node};
use comrak::nodes::NodeValue;
use serde_json::Value;

use crate::markdown;

pub fn terminal(width: usize, color: bool) -> Terminal {
    let mut terminal = Terminal::default();
    (terminal.width, terminal.color) = (width, color);
    terminal
}

/// What a surface may show of a tree: its live URLs, and the letters of its text.
#[derive(Default)]
pub struct Expected {
    urls: Vec<String>,
    letters: String,
}

impl Expected {
    pub fn of(document: &Document) -> Self {
        let urls = document.sources().iter().filter_map(|it| it.url().map(decoded)).collect();
        let mut expected = Self { urls, ..Self::default() };
        expected.visit(document.blocks());
        expected
    }

    fn visit(&mut self, nodes: Children<'_>) {
        for node in nodes {
            match node {
                Node::Text(text) => self.letters += &letters(text),
                Node::Element(element) => match element.kind() {
                    Kind::Math(formula) => self.letters += &letters(formula.tex()),
                    Kind::Link(link) if link.status() == LinkStatus::Allowed => {
                        self.urls.extend(link.url().map(decoded));
                        self.visit(element.children());
                    }
                    // A grid wraps its cells side by side.
                    Kind::Table => {
                        let letters = self.letters.len();
                        self.visit(element.children());
                        self.letters.truncate(letters);
                    }
                    _ => self.visit(element.children()),
                },
            }
        }
    }

    fn assert_has(&self, url: &str) {
        assert!(self.urls.contains(&decoded(url)), "a link that the tree does not have: {url}");
    }

    fn assert_inert(&self, text: &str, needs_scheme: bool) {
        self.assert_inert_to(linkify::LinkFinder::new().url_must_have_scheme(needs_scheme), text);
    }

    /// A detector may stop early, or find a link's own host beside it.
    fn assert_inert_to(&self, finder: &linkify::LinkFinder, text: &str) {
        for link in finder.links(text) {
            let found = link.as_str();
            let host = found.split(['/', '?', '#', ':']).next().unwrap();
            let ending = host.rsplit('.').next().unwrap();
            let is_name = !found.contains("://") && *link.kind() == linkify::LinkKind::Url;
            // This detector takes any dotted code, such as `rows[0].date`, for a name.
            let is_site = !host.contains(['[', '('])
                && (tld::exist_case_insensitive(ending) || ending == "example");
            let is_bad_mailbox = *link.kind() == linkify::LinkKind::Email && host.contains('[');
            if is_name && !is_site || is_bad_mailbox || host.contains("[.]") {
                continue;
            }
            let is_known = self.urls.iter().any(|url| url.contains(&decoded(found)));
            let is_allowed = || {
                markdown(&format!("[a](<{}{found}>)", if is_name { "https://" } else { "" }))
                    .findings()
                    .is_empty()
            };
            assert!(is_known || is_allowed(), "live: {found}\nin: {text}");
        }
    }

    fn assert_whole(&self, shown: &str) {
        let mut shown_letters = shown.chars();
        let lost = self.letters.char_indices().find(|(_, c)| !shown_letters.any(|it| it == *c));
        assert!(lost.is_none(), "lost {:?} in {shown}", lost.map(|(at, _)| &self.letters[at..]));
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

fn decoded(url: &str) -> String {
    let encoded = |c: char| (format!("%{:02X}", c as u8), c.to_string());
    " \"'<>\\^`{|}"
        .chars()
        .map(encoded)
        .fold(url.to_owned(), |url, (from, to)| url.replace(&from, &to))
}

fn assert_safe_markdown(text: &str, expected: &Expected) {
    let mut options = comrak::Options::default();
    let extension = &mut options.extension;
    (extension.autolink, extension.table, extension.strikethrough) = (true, true, true);
    (extension.tasklist, extension.footnotes) = (true, true);
    for options in [options, comrak::Options::default()] {
        let (arena, mut shown) = (comrak::Arena::new(), String::new());
        for node in comrak::parse_document(&arena, text, &options).descendants() {
            match &node.data.borrow().value {
                NodeValue::Link(link) => expected.assert_has(&link.url),
                NodeValue::Image(_) | NodeValue::HtmlBlock(_) | NodeValue::HtmlInline(_) => {
                    panic!("{text}")
                }
                NodeValue::Text(text) => shown += text,
                NodeValue::Code(code) => shown += &code.literal,
                NodeValue::CodeBlock(code) => shown += &code.literal,
                _ => {}
            }
        }
        expected.assert_whole(&shown);
    }
    for event in pulldown_cmark::Parser::new_ext(text, pulldown_cmark::Options::ENABLE_TABLES) {
        use pulldown_cmark::{Event, Tag};
        match event {
            Event::Start(Tag::Link { dest_url, .. }) => expected.assert_has(&dest_url),
            Event::Start(Tag::Image { .. }) | Event::Html(_) | Event::InlineHtml(_) => {
                panic!("{text}")
            }
            _ => {}
        }
    }
}

/// The text of a Slack block, whose every part must be one that cannot mention or load.
fn slack_text(part: &Value, is_code: bool, expected: &Expected) -> String {
    let kind = part["type"].as_str().unwrap();
    let is_code = is_code || kind == "rich_text_preformatted" || part["style"]["code"] == true;
    match kind {
        "divider" => String::new(),
        "header" => slack_text(&part["text"], false, expected),
        "text" | "link" | "plain_text" => {
            let text = part["text"].as_str().unwrap();
            assert!(
                (1..=if kind == "plain_text" { 150 } else { 3000 }).contains(&text.chars().count())
            );
            part["url"].as_str().inspect(|url| expected.assert_has(url));
            expected.assert_inert(text, is_code);
            text.into()
        }
        _ => {
            let elements = part["elements"].as_array().unwrap();
            assert!(kind.starts_with("rich_text") && !elements.is_empty());
            elements.iter().map(|it| slack_text(it, is_code, expected)).collect()
        }
    }
}

pub fn assert_safe_chat(document: &Document, expected: &Expected) {
    let mut shown = String::new();
    for json in document.to_slack() {
        let payload: Value = serde_json::from_str(&json).unwrap();
        let blocks = payload["blocks"].as_array().unwrap();
        assert!(json.len() < 13_000 && (1..=50).contains(&blocks.len()));
        assert!(payload["unfurl_links"] == false && payload["unfurl_media"] == false);
        assert!(!payload["text"].as_str().unwrap().contains('<'));
        expected.assert_inert(payload["text"].as_str().unwrap(), true);
        shown.extend(blocks.iter().map(|block| slack_text(block, false, expected)));
    }
    expected.assert_whole(&std::mem::take(&mut shown));
    for json in document.to_discord() {
        let payload: Value = serde_json::from_str(&json).unwrap();
        let content = payload["content"].as_str().unwrap();
        assert!((1..=2000).contains(&content.encode_utf16().count()));
        assert!(
            payload["flags"] == 4 && payload["allowed_mentions"]["parse"] == serde_json::json!([])
        );
        assert_eq!(content.matches("```").count() % 2, 0, "{content}");
        // Discord links no bare mailbox, and a backslash escapes nothing in a block of code.
        let unescaped = content.split("```").enumerate().map(|(index, part)| {
            let between_backslashes = part.split("\\\\").map(|it| it.replace('\\', ""));
            if index % 2 == 0 {
                between_backslashes.collect::<Vec<_>>().join("\\")
            } else {
                part.to_owned()
            }
        });
        expected.assert_inert_to(
            linkify::LinkFinder::new().kinds(&[linkify::LinkKind::Url]),
            &unescaped.collect::<Vec<_>>().join("```"),
        );
        shown += content;
    }
    expected.assert_whole(&shown);
}

fn assert_safe_email(html: &str, expected: &Expected) {
    let parsed = scraper::Html::parse_document(html);
    let tags = "html head meta body div p h1 h2 h3 blockquote ul ol li pre table tbody tr th td hr br a span code b i s u sub sup";
    for element in parsed.root_element().descendent_elements() {
        assert!(tags.split(' ').any(|tag| tag == element.value().name()));
        element.attr("href").inspect(|url| expected.assert_has(url));
        assert!(
            element.attr("src").is_none() && !element.attr("style").unwrap_or("").contains('(')
        );
    }
    let text: Vec<_> = parsed.root_element().text().collect();
    text.iter().for_each(|text| expected.assert_inert(text, false));
    expected.assert_whole(&text.concat());
}

pub fn sheet_rows(sheet: &str, separator: u8) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).delimiter(separator).from_reader(sheet.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(Into::into).collect()).collect()
}

pub fn assert_safe_everywhere(document: &Document) {
    let expected = Expected::of(document);
    let text = document.to_text();
    expected.assert_inert(&text, false);
    expected.assert_whole(&text);
    let plain = document.to_terminal(terminal(40, false));
    assert!(!plain.contains(|c: char| c.is_control() && c != '\n' && c != '\t'));
    expected.assert_inert(&plain, true);
    expected.assert_whole(&plain);
    for sequence in document.to_terminal(terminal(40, true)).split('\x1b').skip(1) {
        match sequence.strip_prefix("]8;;") {
            Some("") => {}
            Some(url) => expected.assert_has(url),
            None => assert!(
                sequence.starts_with('\\')
                    || sequence.trim_start_matches(|c| "[;0123456789".contains(c)).starts_with('m')
            ),
        }
    }
    assert_safe_markdown(&document.to_markdown(), &expected);
    assert_safe_chat(document, &expected);
    assert_safe_email(&document.to_email().html, &expected);
    for (sheets, separator) in [(document.to_csv(), b','), (document.to_tsv(), b'\t')] {
        for cell in sheets.iter().flat_map(|sheet| sheet_rows(sheet, separator)).flatten() {
            let is_number =
                cell.replace([',', '%', '$', '€', '£', '¥', '.'], "").parse::<f64>().is_ok();
            assert!(is_number || !cell.starts_with(['=', '+', '-', '@']), "{cell}");
            expected.assert_inert(&cell, false);
        }
    }
}

#[test]
#[should_panic = "live: evil.com"]
fn the_detector_notices_a_bare_name() {
    Expected::default().assert_inert("see evil.com", false);
}
