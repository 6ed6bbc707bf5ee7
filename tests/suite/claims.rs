//! Claim JSON: every block, and failing closed.

use claimdown::{Answer, Error, ErrorCode, Policy, Source, Sources};
use serde_json::{Value, json};

use crate::outline::outline;
use crate::page::Page;

fn read(json: &str) -> Result<Answer, Error> {
    Answer::from_claims(json, &crate::policy(), &crate::sources())
}

fn block(block: Value) -> Answer {
    read(&json!({ "blocks": [block] }).to_string()).unwrap()
}

/// `json!` sorts keys, so these also have `type` last and `items` before `ordered`.
#[test]
fn every_block() {
    let item = json!({"stance": "disputed", "evidence": [2], "text": "b"});
    for (json, expected) in [
        (
            json!({"type": "claim", "stance": "stated", "evidence": [1, "1", "doc2"], "text": "**a** $x$"}),
            "claim:Stated:Cited{·b{a} ⟨x⟩@1@doc2}",
        ),
        (
            json!({"type": "claim", "stance": "inferred", "evidence": [], "text": "a"}),
            "claim:Inferred:Unsupported{a·Mark(Unsupported){}·Mark(Inferred){}} !unsupported_claim",
        ),
        (
            json!({"type": "claim", "stance": "stated", "evidence": [1, 9], "text": "a"}),
            "claim:Stated:Cited{a@1·Unverified{}} !unknown_source",
        ),
        (json!({"type": "heading", "level": 3, "text": "# a\n- b"}), "h3{# a↵- b}"),
        (
            json!({"type": "list", "ordered": true, "items": [item]}),
            "ol1{li{claim:Disputed:Cited{b@2·Mark(Disputed){}}}}",
        ),
        (
            json!({"type": "table", "columns": ["a", "b"], "rows": [{"evidence": [1], "cells": ["c"]}, {"evidence": [], "cells": ["d", "e|", "f"]}]}),
            "table{head{row{c{a}c{b}}}body{row{c{c}c{@1}}row{c{d}c{e|}c{f·Mark(Unsupported){}}}}} !unsupported_claim",
        ),
        (
            json!({"type": "quote", "source": 1, "text": " the tide\nrises "}),
            "·Quotation{the tide rises@1}",
        ),
        (json!({"type": "code", "language": "Rust", "text": "a\r\n  <b>\n"}), "pre:rust{a⏎  <b>}"),
        (json!({"type": "math", "tex": "x^2"}), "p{⟦x^2⟧}"),
        (json!({"type": "gap", "text": "a"}), "·Gap{a}"),
    ] {
        assert_eq!(outline(&block(json)), expected);
    }
}

#[test]
fn only_evidence_cites() {
    let answer = block(
        json!({"type": "gap", "text": "a [1] [b](https://kb.example.org/1) ![c](https://evil.example)"}),
    );
    assert_eq!(crate::codes(&answer), ["link_refused", "image"]);
    let page = Page::read(&answer.to_html());
    assert!(page.text.contains("a [1] b") && page.citations.is_empty() && page.links.is_empty());
}

#[test]
fn a_guessed_id_a_false_quotation_and_a_refusals_detail_are_withheld() {
    for json in [
        json!({"type": "claim", "stance": "stated", "evidence": ["SECRET"], "text": "a"}),
        json!({"type": "quote", "source": "SECRET", "text": "the tide"}),
        json!({"type": "quote", "source": 1, "text": "SECRET"}),
        json!({"type": "refusal", "reason": "out_of_scope", "detail": "SECRET"}),
    ] {
        let answer = block(json);
        assert_eq!(answer.restricted_diagnostics()[0].detail, "SECRET");
        let public = format!(
            "{} {} {answer:?} {:?}",
            answer.to_html(),
            answer.document().to_json(),
            answer.retry_message()
        );
        assert!(!public.contains("SECRET"));
    }
}

#[test]
fn a_refusal_reads_the_same_for_every_reason_unless_the_policy_says_otherwise() {
    let refusal = |reason| {
        json!({"blocks": [{"type": "refusal", "reason": reason, "detail": ""}]}).to_string()
    };
    let outputs = ["insufficient_evidence", "conflicting_evidence"]
        .map(|reason| read(&refusal(reason)).unwrap())
        .map(|answer| answer.to_html() + &answer.document().to_json());
    assert_eq!(outputs[0], outputs[1]);
    let policy =
        Policy::from_json(r#"{"labels": {"refusal_out_of_scope": "Ask elsewhere."}}"#).unwrap();
    let answer =
        Answer::from_claims(&refusal("out_of_scope"), &policy, &Sources::default()).unwrap();
    assert_eq!(Page::read(&answer.to_html()).text, "Ask elsewhere.");
}

#[test]
fn a_quotation_is_the_records_own_whole_words() {
    let text = "He said “it can’t\r\n flood” of the non-toxic dye: -3.5 mm. 潮水每天涨两次。Ti\u{200b}dal tides";
    let sources =
        Sources::new([Source::new(1, "T").text(text), Source::new(2, "No text")]).unwrap();
    let quote = |source: u8, words: &str| {
        let json =
            json!({"blocks": [{"type": "quote", "source": source, "text": words}]}).to_string();
        outline(&Answer::from_claims(&json, &Policy::default(), &sources).unwrap())
    };
    assert_eq!(quote(1, "said \"it can't flood\""), "·Quotation{said “it can’t⏎ flood”@1}");
    assert_eq!(quote(1, "每天涨"), "·Quotation{每天涨@1}");
    assert_eq!(quote(1, "Tidal tides"), "·Quotation{Tidal tides@1}");
    for words in [
        "",
        " ",
        "“",
        "it can",
        "toxic dye",
        "3.5 mm",
        "5 mm",
        "aid",
        "tide",
        "he said",
        "He flood",
    ] {
        assert_eq!(quote(1, words), "·Notice(QuoteMismatch){} !quote_mismatch", "{words:?}");
    }
    assert_eq!(quote(2, "No text"), "·Notice(QuoteMismatch){} !quote_mismatch");
}

#[test]
fn any_fault_fails_the_whole_answer_and_echoes_nothing() {
    let after_good_block =
        |block: &str| format!(r#"{{"blocks": [{{"type": "gap", "text": "a"}}, {block}]}}"#);
    let blocks = [
        (r#"{"type": "SECRET"}"#, "`type` must be claim"),
        (r#"{"type": "item"}"#, "`type` must be claim"),
        (r#"{"text": "SECRET"}"#, "`type` is missing"),
        (r#"{"type": "gap"}"#, "`text` is missing"),
        (r#"{"type": "gap", "text": "a", "SECRET": 1}"#, "a field is unknown"),
        (r#"{"level": 1, "type": "gap", "text": "a"}"#, "`level` does not belong"),
        (r#"{"type": "gap", "text": "a", "t\u0065xt": "SECRET"}"#, "`text` is given twice"),
        (r#"{"type": "gap", "text": null}"#, "`text` must be a string"),
        (r#"{"type": "gap", "text": "SECRET\ud800"}"#, "`text` must be a string"),
        (r#"{"type": "gap", "text": "SECRET\q"}"#, "malformed"),
        (r#"{"type": "gap", "text": "a",}"#, "field name"),
        (r#"{"type": "heading", "level": 7, "text": "a"}"#, "from 1 to 6"),
        (r#"{"type": "heading", "level": 1.5, "text": "a"}"#, "from 1 to 6"),
        (r#"{"type": "heading", "level": 12, "text": "a"}"#, "from 1 to 6"),
        (r#"{"type": "heading", "level": "1", "text": "a"}"#, "from 1 to 6"),
        (r#"{"type": "list", "ordered": trueSECRET}"#, "malformed"),
        (r#"{"type": "claim", "stance": "SECRET"}"#, "`stance` must be"),
        (r#"{"type": "claim", "evidence": "SECRET"}"#, "array of source ids"),
        (r#"{"type": "claim", "evidence": [1.5]}"#, "array of source ids"),
        (r#"{"type": "list", "ordered": true, "items": [{"type": "claim"}]}"#, "item 1"),
        (r#"{"type": "table", "columns": [], "rows": [["SECRET"]]}"#, "must be an object"),
    ];
    let in_blocks =
        blocks.map(|(block, rule)| (after_good_block(block), "block 2".to_owned(), rule));
    let wholes = [
        "SECRET",
        "[]",
        "{}",
        r#"{"blocks": [], "SECRET": 1}"#,
        r#"{"blocks": []} SECRET"#,
        r#"{"blocks": []}```"#,
    ];
    for (json, place, rule) in
        in_blocks.into_iter().chain(wholes.map(|it| (it.into(), "byte".into(), "one JSON object")))
    {
        let error = read(&json).unwrap_err();
        let retry = error.retry_message().unwrap();
        assert_eq!(error.code(), ErrorCode::InvalidClaims);
        assert!(retry.contains(&place) && retry.contains(rule), "{json}: {retry}");
        assert!(!format!("{error} {error:?} {retry}").contains("SECRET"));
    }
}

#[test]
fn a_fence_and_a_bom_are_fine() {
    let json = r#"{"blocks": [{"type": "gap", "text": "a"}]}"#;
    for wrapped in [
        format!("\u{feff}\r\n```JSON\r\n{json}\r\n```\r\n"),
        format!("```{json}```"),
        format!("```\n{json}"),
    ] {
        assert_eq!(outline(&read(&wrapped).unwrap()), "·Gap{a}");
    }
}

#[test]
fn an_answer_with_no_blocks_says_so() {
    for json in ["", "\u{feff} \n", r#"{"blocks": []}"#, "```json\n{\"blocks\": [ ]}\n```"] {
        assert_eq!(outline(&read(json).unwrap()), "·Notice(Incomplete){} !incomplete", "{json}");
    }
}

#[test]
fn blocks_that_cite_nothing_have_limits_that_fit() {
    let code = |length| json!({"type": "code", "language": "", "text": "é".repeat(length)});
    let math = |length| json!({"type": "math", "tex": "x".repeat(length)});
    for (fits, too_long, limit) in
        [(code(20_000), code(20_001), "code_chars"), (math(2_000), math(2_001), "math_chars")]
    {
        assert!(block(fits).findings().is_empty());
        let error = read(&json!({"blocks": [too_long]}).to_string()).unwrap_err();
        assert!(error.code() == ErrorCode::TooLarge && error.to_string().contains(limit));
    }
}

#[test]
fn a_number_may_have_any_spelling_and_be_cut_anywhere() {
    let heading = r#"{"type": "heading", "level": 2.0, "text": "a"}"#;
    let claim = r#"{"type": "claim", "stance": "stated", "evidence": [-1], "text": "b"}"#;
    let json = format!(r#"{{"blocks": [{heading}, {}, {claim}]}}"#, heading.replace(".0", "0e-1"));
    assert!(outline(&read(&json).unwrap()).starts_with("h2{a}h2{a}claim"));
    crate::promises::assert_streams(claimdown::Format::Claims, json.as_bytes(), 1);
}

#[test]
fn json_cut_off_anywhere_keeps_what_was_finished() {
    let json = r#"{"blocks": [{"type": "gap", "text": "é\n"}, {"type": "list", "ordered": false, "items": [{"stance": "stated", "evidence": [1], "text": "b"}]}]}"#;
    for (end, _) in json.char_indices().skip(1) {
        let shown = outline(&read(&json[..end]).unwrap());
        assert!(shown.ends_with("·Notice(Incomplete){} !incomplete"), "{shown}");
        assert_eq!(shown.contains('é'), json[..end].contains("\\n\"}"));
        assert_eq!(shown.contains("b@1"), json[..end].contains("\"b\"}"));
    }
}
