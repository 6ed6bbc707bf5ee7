//! The surfaces other than the web.

use claimdown::tree::Document;
use claimdown::{Answer, Format, LiveTerminal, Policy, Source, Sources, Stream, Terminal};
use unicode_width::UnicodeWidthStr;

use crate::markdown;
use crate::readers::{Expected, assert_safe_chat, assert_safe_everywhere, sheet_rows, terminal};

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

#[test]
fn generated_answers_are_safe_and_whole_on_every_surface() {
    for format in [Format::Markdown, Format::Claims] {
        crate::properties::for_inputs(format, 2500, |text, _| {
            if let Ok(answer) =
                Answer::from_format(format, text, &crate::policy(), &crate::sources())
            {
                crate::promises::assert_safe_html(&answer);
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
        ("evil\u{2003}.com", "evil\u{2003}[.]com"),
        ("p:\\\\//s://d", "p:\\//s[:]//d"),
        ("secret.evil.co.uk", "secret[.]evil[.]co[.]uk"),
        ("evil&#46;**COM**。次", "evil[.]COM。次"),
        ("见：www.a b@c.zzz", "见：www[.]a b@c[.]zzz"),
        ("пример.рф 10.0.0.1:80", "пример[.]рф 10[.]0[.]0[.]1:80"),
        ("evil.com**x** x**www.a**", "evil[.]comx xwww[.]a"),
        ("a@.b www..@c", "a@[.]b www[.].@c"),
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

#[test]
fn a_page_loads_nothing_and_its_csp_names_its_style() {
    use base64::prelude::*;
    use sha2::Digest;

    let page = crate::markdown("# A </title><script>\n\n![x](https://evil.example/x)")
        .document()
        .to_page();
    let parsed = scraper::Html::parse_document(&page);
    let select =
        |query| parsed.select(&scraper::Selector::parse(query).unwrap()).collect::<Vec<_>>();
    let style = select("style")[0].text().collect::<String>();
    let hash = BASE64_STANDARD.encode(sha2::Sha256::digest(&style));
    let csp = select("meta[http-equiv=Content-Security-Policy]")[0].attr("content").unwrap();
    assert!(csp.starts_with(&format!("default-src 'none'; style-src 'sha256-{hash}';")));
    assert_eq!(select("title")[0].text().collect::<String>(), "A </title><script>");
    assert!(select("script, img, link, [src], [style]").is_empty());
    assert!(!style.contains("url(") && !style.contains("@import"));
}
