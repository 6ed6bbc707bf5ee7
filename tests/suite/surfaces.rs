//! The surfaces other than the web, read back by other people's parsers.

use claimdown::tree::{Children, Document, Kind, LinkStatus, Node};
use claimdown::{Answer, Format, LiveTerminal, Policy, Source, Sources, Stream, Terminal};
use comrak::nodes::NodeValue;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::markdown;

fn terminal(width: usize, color: bool) -> Terminal {
    let mut terminal = Terminal::default();
    (terminal.width, terminal.color) = (width, color);
    terminal
}

/// Every output but the tree.
#[cfg(feature = "providers")]
pub fn all(document: &Document) -> Vec<String> {
    let web = vec![document.to_html(), document.to_page()];
    [web, flat(document), document.to_csv(), document.to_tsv()].concat()
}

fn flat(document: &Document) -> Vec<String> {
    vec![
        document.to_text(),
        document.to_markdown(),
        document.to_terminal(terminal(80, false)),
        document.to_terminal(terminal(80, true)),
        document.to_slack().concat(),
        document.to_discord().concat(),
        document.to_email().html,
    ]
}

/// What a surface may show of a tree: its live URLs, and the letters of its text.
#[derive(Default)]
struct Expected {
    urls: Vec<String>,
    letters: String,
}

impl Expected {
    fn of(document: &Document) -> Self {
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

    /// A detector may stop early, or find a link's own host beside it.
    fn assert_inert(&self, text: &str, needs_scheme: bool) {
        let mut finder = linkify::LinkFinder::new();
        for link in finder.url_must_have_scheme(needs_scheme).links(text) {
            let found = link.as_str();
            let host = found.split(['/', '?', '#', ':']).next().unwrap();
            let ending = host.rsplit('.').next().unwrap();
            let is_name = !found.contains("://") && *link.kind() == linkify::LinkKind::Url;
            // This detector takes any dotted code, such as `rows[0].date`, for a name.
            let is_site = !host.contains(['[', '('])
                && (tld::exist_case_insensitive(ending) || ending == "example");
            if is_name && !is_site {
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

fn assert_safe_chat(document: &Document, expected: &Expected) {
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
        expected.assert_inert(&content.replace('\\', ""), true);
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

fn sheet_rows(sheet: &str, separator: u8) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).delimiter(separator).from_reader(sheet.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(Into::into).collect()).collect()
}

fn assert_safe_everywhere(document: &Document) {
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

#[test]
fn generated_answers_are_safe_and_whole_on_every_surface() {
    for format in [Format::Markdown, Format::Claims] {
        crate::properties::for_inputs(format, 2500, |text, _| {
            if let Ok(answer) =
                Answer::from_format(format, text, &crate::policy(), &crate::sources())
            {
                assert_safe_everywhere(answer.document());
            }
        });
    }
}

#[test]
#[ignore = "needs CORPUS"]
fn real_answers_are_safe_and_whole_on_every_surface() {
    for (text, sources) in crate::corpus() {
        assert_safe_everywhere(
            Answer::from_markdown(&text, &crate::policy(), &sources).unwrap().document(),
        );
    }
}

#[test]
fn an_address_is_broken_wherever_it_stands() {
    for (text, shown) in [
        ("https://evil.example/a?b", "https[:]//evil[.]example/a?b"),
        ("ht<b>tps:</b>//localhost", "https[:]//localhost"),
        ("secret.evil.co.uk", "secret[.]evil[.]co[.]uk"),
        ("evil&#46;**COM**。次", "evil[.]COM。次"),
        ("见：www.a b@c.zzz", "见：www[.]a b@c[.]zzz"),
        ("пример.рф 10.0.0.1:80", "пример[.]рф 10[.]0[.]0[.]1:80"),
        ("evil.com**x** x**www.a**", "evil[.]comx xwww[.]a"),
        ("tel:123", "tel[:]123"),
        ("`evil.com`", "`evil[.]com`"),
        (
            "[evil.com](https://docs.example.com/a)?q=1",
            "evil[.]com <https://docs.example.com/a> (label names another site)?q=1",
        ),
        (
            "https://docs.example.com/a, docs.example.com.",
            "https://docs.example.com/a, docs.example.com.",
        ),
        ("https://docs.example.com/a?q=1", "https[:]//docs[.]example[.]com/a?q=1"),
        ("https://docs.example.com/'evil.com", "https[:]//docs[.]example[.]com/'evil[.]com"),
        ("Node.js, e.g. v1.2.3 and self.data_dir", "Node.js, e.g. v1.2.3 and self.data_dir"),
    ] {
        let answer = markdown(text);
        assert_eq!(answer.document().to_text(), shown);
        assert_safe_everywhere(answer.document());
    }
}

#[test]
fn code_keeps_its_names_where_the_surface_leaves_code_alone() {
    let answer = markdown("```\nself.net = user.name # https://evil.example evil.com。\n```");
    let document = answer.document();
    assert!(document.to_markdown().contains("self.net = user.name # https://evil.example"));
    for shown in [
        &document.to_slack()[0],
        &document.to_discord()[0],
        &document.to_terminal(Terminal::default()),
    ] {
        assert!(
            shown.contains("self.net = user.name # https[:]//evil[.]example evil[.]com。"),
            "{shown}"
        );
    }
}

#[test]
fn a_link_under_review_and_a_route_are_live_only_on_the_web() {
    let policy = Policy::from_json(r#"{"links": ["/help"], "unlisted_links": "review"}"#).unwrap();
    let text = "[a](https://evil.example/SECRET) [b](/help)";
    let answer = Answer::from_markdown(text, &policy, &Sources::default()).unwrap();
    assert!(
        answer.to_html().contains("SECRET") && !flat(answer.document()).concat().contains("SECRET")
    );
    assert_eq!(answer.document().to_text(), "a (evil[.]example, not linked) b (/help, not linked)");
}

#[test]
fn citations_appear_everywhere_and_cannot_be_imitated() {
    for shown in flat(markdown("a [1]").document()) {
        assert!(
            shown.contains("Record 1") && shown.contains("https://kb.example.org/1"),
            "{shown}"
        );
    }
    for imitation in [
        "a \\[1\\]",
        "[1] Record",
        "a &#91;**1**]",
        "a \\[1\u{200e}]",
        "a ``b` [1] `c``",
        "a [\\[1\\]](https://docs.example.com)",
    ] {
        let answer = markdown(imitation);
        assert!(answer.document().sources().is_empty());
        assert!(answer.document().to_text().contains("[ 1"), "{imitation}");
    }
}

#[test]
fn nobody_is_mentioned() {
    let answer = markdown("@everyone <!channel> <@U1> <@&1> <#C1>\n```\n<!here>\n```");
    for payload in [answer.document().to_slack(), answer.document().to_discord()].concat() {
        assert!(
            payload.contains("everyone")
                && ["@everyone", "<!", "<@", "<#"].iter().all(|it| !payload.contains(it))
        );
    }
}

#[test]
fn long_answers_are_split_with_nothing_cut() {
    let long_url = format!("https://kb.example.org/{}", "a".repeat(900));
    let sources = Sources::new([
        Source::new(1, "T".repeat(5000)).url(long_url),
        Source::new(2, "").url(format!("https://kb.example.org/{}", "b".repeat(3000))),
    ])
    .unwrap();
    for text in [
        "A paragraph.\n\n".repeat(400),
        "word 😀 ".repeat(3000),
        "潮".repeat(9000),
        "evil.comx".repeat(900),
        format!("a {}", "[1][2]".repeat(60)),
        format!("- > ````py\n{}  > ````", "  > x = '```'\n".repeat(900)),
        format!("| a | b |\n|-|-|\n{}", "| *c* | d |\n".repeat(900)),
        format!("{}deep", "1. ".repeat(30)).repeat(2) + &"\n-".repeat(1500),
    ] {
        let answer = Answer::from_markdown(&text, &crate::policy(), &sources).unwrap();
        assert!(answer.document().to_discord().len() > 1);
        assert_safe_chat(answer.document(), &Expected::of(answer.document()));
    }
    let paragraphs = markdown(&format!("{}\n\n", "word ".repeat(150).trim()).repeat(3));
    let words = |payload: &String| payload.matches("word").count();
    assert_eq!(
        paragraphs.document().to_discord().iter().map(words).collect::<Vec<_>>(),
        [300, 150]
    );
}

#[test]
fn markdown_keeps_its_formatting_for_another_parser() {
    for (text, html) in [
        ("**注意：**内容", "<p><strong>注意：</strong>内容</p>"),
        (
            "a<b>(b) </b>c *d **e***",
            "<p>a<strong>(b)</strong> c <em>d</em> <em><strong>e</strong></em></p>",
        ),
        ("a\n\\# b\n1\\. c snake_case", "<p>a<br />\n# b<br />\n1. c snake_case</p>"),
        ("````\n```\n````", "<pre><code>```\n</code></pre>"),
    ] {
        let written = markdown(text).document().to_markdown();
        assert_eq!(
            comrak::markdown_to_html(&written, &Default::default()).trim(),
            html,
            "{written}"
        );
    }
}

#[test]
fn a_terminal_wraps_by_display_width() {
    let text = format!(
        "- {0} {1}\n\n| a | b |\n|-|-|\n| {0} | {1} |",
        "潮の満ち引き。".repeat(9),
        "some words ".repeat(9)
    );
    let shown = markdown(&text).document().to_terminal(terminal(40, false));
    assert_eq!(shown.lines().map(UnicodeWidthStr::width).max(), Some(40));
    let borders =
        shown.lines().filter_map(|line| line.split_once(['│', '┼'])).map(|(left, _)| left.width());
    let borders: Vec<_> = borders.collect();
    assert!(borders.len() > 5 && borders.iter().all(|border| *border == borders[0]));
}

#[test]
fn a_live_terminal_ends_as_the_whole_answer() {
    crate::properties::for_inputs(Format::Markdown, 1500, |text, rng| {
        let Ok(whole) = Answer::from_markdown(text, &crate::policy(), &crate::sources()) else {
            return;
        };
        let mut stream =
            Stream::new(Format::Markdown, &crate::policy(), &crate::sources()).unwrap();
        let (mut live, mut screen) =
            (LiveTerminal::new(Terminal::default(), rng.usize(..4)), String::new());
        let mut draw = |stream: &Stream| {
            let mut update = live.update(stream).replace("\x1b[?7l", "").replace("\x1b[?7h", "");
            if let Some((rows, rest)) =
                update.strip_prefix("\r\x1b[").and_then(|it| it.split_once("A\x1b[J"))
            {
                let kept = screen.lines().count() - rows.parse::<usize>().unwrap();
                (screen, update) = (screen.split_inclusive('\n').take(kept).collect(), rest.into());
            }
            screen += &update;
        };
        for chunk in text.as_bytes().chunks(rng.usize(1..9)) {
            stream.push(chunk).unwrap();
            draw(&stream);
        }
        stream.finish().unwrap();
        draw(&stream);
        assert_eq!(
            screen.strip_suffix('\n').unwrap_or(""),
            whole.document().to_terminal(Terminal::default())
        );
    });
}

#[test]
fn a_cell_is_never_a_formula_and_a_number_stays_one() {
    let cells =
        ["=A1", "+1+1", "@x", "`-cmd`", "\"=1\"", "a;=1", "-1,200.5", "+3%", "1e-9", "42 [1]"];
    let answer = markdown(&format!("| a |\n|-|\n| {} |", cells.join(" |\n| ")));
    let column = |sheet: &str, separator| {
        Vec::from_iter(sheet_rows(sheet, separator).iter().skip(1).map(|row| row[0].clone()))
            .join(" ")
    };
    let (csv, tsv) = (&answer.document().to_csv()[0], &answer.document().to_tsv()[0]);
    assert_eq!(column(csv, b','), "'=A1 '+1+1 '@x '-cmd \"=1\" a; =1 -1,200.5 +3% 1e-9 42");
    assert_eq!(column(tsv, b'\t'), "'=A1 '+1+1 '@x '-cmd '\"=1\" a; =1 -1,200.5 +3% 1e-9 42");
    assert!(csv.ends_with("42,\"[1] Record 1 <https://kb.example.org/1>\"\r\n"));
}
