//! Seeded property tests. `CASES=100000` runs more of them.

use claimdown::{Answer, Format, Sources, Stream};
use fastrand::Rng;

use crate::page::Page;
use crate::patches::Client;
use crate::{generate, policy, sources};

/// Runs `test` on generated inputs, and names the input of a failure.
pub fn for_inputs(format: Format, default_cases: u64, test: impl Fn(&str, &mut Rng)) {
    let examples: Vec<_> = crate::dialect::all_examples().map(|example| example.input).collect();
    let cases = std::env::var("CASES").map_or(default_cases, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let rng = &mut Rng::with_seed(seed);
        let text = if format == Format::Claims {
            generate::claims(rng)
        } else {
            generate::markdown(rng, &examples)
        };
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| test(&text, rng)));
        assert!(result.is_ok(), "seed {seed}: {text:?}");
    }
}

/// Streams `text` in random chunks. Every `check_every`th frame must be safe and must be what the
/// patches build, and the last must be the one-shot result.
fn assert_streams(
    format: Format,
    text: &str,
    sources: &Sources,
    check_every: usize,
    rng: &mut Rng,
    read: fn(&str) -> Page,
) {
    let whole = Answer::from_format(format, text, &policy(), sources);
    let mut has_sources = rng.u8(..4) > 0;
    let first_sources = if has_sources { sources.clone() } else { Sources::default() };
    let mut stream = Stream::new(format, &policy(), &first_sources).unwrap();
    let mut client = Client::default();
    let most = *rng.choice(&[1, 4, 16, 64]).unwrap();
    let mut rest = text.as_bytes();
    let result = (|| {
        while !rest.is_empty() {
            client.apply(
                stream.push(rest.split_off(..rng.usize(1..=most).min(rest.len())).unwrap())?,
            );
            if !has_sources && rng.u8(..20) == 0 {
                has_sources = true;
                client.apply(stream.set_sources(sources)?);
            }
            if rng.usize(..check_every) == 0 {
                client.assert_shows(stream.frame());
                read(&stream.frame().to_html());
            }
        }
        client.apply(stream.finish()?);
        if !has_sources {
            client.apply(stream.set_sources(sources)?);
        }
        Ok::<(), claimdown::Error>(())
    })();
    assert_eq!(result.as_ref().err(), whole.as_ref().err());
    if let Ok(whole) = whole {
        assert_eq!(
            stream.frame().document().to_json(),
            serde_json::to_string(whole.document()).unwrap()
        );
        assert_eq!(stream.frame().findings(), whole.findings());
        assert_eq!(stream.frame().restricted_diagnostics(), whole.restricted_diagnostics());
        assert_eq!(serde_json::json!(client.findings), serde_json::json!(whole.findings()));
    } else {
        client.apply(stream.failure().unwrap());
    }
    client.assert_shows(stream.frame());
}

#[test]
fn any_markdown_is_safe_and_its_findings_lie_in_the_input() {
    for_inputs(Format::Markdown, 20_000, |text, _| {
        let Ok(answer) = Answer::from_markdown(text, &policy(), &sources()) else {
            return assert!(text.len() > 64, "only depth can refuse these");
        };
        Page::read_safe(&answer.to_html());
        assert!(answer.findings().iter().all(|finding| text.get(finding.range()).is_some()));
    });
}

#[test]
fn no_word_vanishes() {
    for_inputs(Format::Markdown, 20_000, |text, rng| {
        let at = text.floor_char_boundary(rng.usize(..=text.len()));
        let text = format!("{} SENTINEL {}", &text[..at], &text[at..]);
        if let Ok(answer) = Answer::from_markdown(&text, &policy(), &sources()) {
            // A language, a formula's TeX and an allowed address are all in the tree.
            let is_shown = answer.document().to_json().to_uppercase().contains("SENTINEL");
            let is_reported =
                answer.restricted_diagnostics().iter().any(|it| it.detail.contains("SENTINEL"));
            assert!(is_shown || is_reported, "{text:?}");
        }
    });
}

/// An entity makes a line go through the parser, which plain emphasis and plain links otherwise skip.
#[test]
fn emphasis_and_links_read_the_same_with_and_without_the_parser() {
    let pieces = [
        "*",
        "**",
        "**",
        "***",
        "_",
        "__",
        "~~",
        " ",
        " ",
        "a",
        "1",
        "中",
        "：",
        "(",
        ")",
        ".",
        "`c`",
        "[1]",
        "[",
        "[",
        "]",
        "!",
        "1](https://kb.example.org/1)",
        "](https://docs.example.com/a*_?b&c)",
        "](/a)",
        "](https://kb.example.org/2)",
        "https://a.example",
        "$x^2$",
        "<br>",
    ];
    for_inputs(Format::Markdown, 20_000, |_, rng| {
        let line: String = (0..rng.usize(..12)).map(|_| *rng.choice(&pieces).unwrap()).collect();
        let [parsed, plain] = ["&#120;", "x"].map(|start| {
            let text = format!("{start} {line}");
            let mut stream =
                claimdown::Stream::new(Format::Markdown, &policy(), &sources()).unwrap();
            stream.push(&text).unwrap();
            [crate::markdown(&text), stream.into_frame()].map(|answer| {
                let place = |offset: usize| offset - start.len();
                let findings = answer
                    .findings()
                    .iter()
                    .map(|it| (it.code(), place(it.range().start), place(it.range().end)));
                (answer.to_html(), findings.collect::<Vec<_>>())
            })
        });
        assert_eq!(parsed, plain, "{line:?}");
    });
}

#[test]
fn markdown_streams_to_the_one_shot_result() {
    for_inputs(Format::Markdown, 2_000, |text, rng| {
        assert_streams(Format::Markdown, text, &sources(), 1, rng, Page::read_safe);
    });
}

#[test]
fn claims_stream_to_the_one_shot_result() {
    for_inputs(Format::Claims, 1_000, |text, rng| {
        assert_streams(Format::Claims, text, &sources(), 1, rng, Page::read_safe);
    });
}

#[test]
fn claims_are_complete_only_if_serde_json_reads_them() {
    for_inputs(Format::Claims, 10_000, |text, _| {
        let json =
            text[text.find('{').unwrap_or(0)..].trim_end_matches(['`', '\n', '\r', ' ', '\t']);
        if let Ok(answer) = Answer::from_claims(text, &policy(), &sources()) {
            let is_cut_off = crate::codes(&answer).contains(&"incomplete");
            let parsed = serde_json::from_str::<serde_json::Value>(json);
            assert!(parsed.is_ok() != is_cut_off || !text.contains('{'));
        }
    });
}

#[test]
#[ignore = "needs CORPUS"]
fn real_answers_stream_to_the_one_shot_result() {
    let read_links = |html: &str| {
        let page = Page::read(html);
        assert!(page.links.iter().all(|link| link.starts_with("https://docs.example.com/")));
        page
    };
    for (seed, (text, sources)) in crate::corpus().into_iter().enumerate() {
        println!("answer {seed}");
        let rng = &mut Rng::with_seed(seed as u64);
        assert_streams(Format::Markdown, &text, &sources, 1 + text.len() / 200, rng, read_links);
    }
}
