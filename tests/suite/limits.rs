//! Each limit lets its own amount through, and refuses one more by name.

use claimdown::{Answer, ErrorCode, Format, Policy, Sources};

fn read(format: Format, text: &str, limit: &str, value: usize) -> Result<Answer, claimdown::Error> {
    let policy = Policy::from_json(&format!(
        r#"{{"links": ["docs.example.com"], "limits": {{"{limit}": {value}}}}}"#
    ))
    .unwrap();
    Answer::from_format(format, text, &policy, &crate::sources())
}

#[test]
fn each_limit_is_exact() {
    let claim = r#"{"type": "claim", "stance": "stated", "evidence": [1], "text": "ééé"}"#;
    let quote = r#"{"type": "quote", "source": 1, "text": "tide"}"#;
    let blocks = |blocks: &[&str]| format!(r#"{{"blocks": [{}]}}"#, blocks.join(","));
    for (limit, amount, text) in [
        ("input_bytes", 4, "éé".to_owned()),
        ("depth", 4, "> - a".into()),
        ("nodes", 3, "*a* *b*".into()),
        ("table_cells", 6, "|a|b|c|\n|-|-|-|\n|d".into()),
        ("findings", 2, "![a](b) ![c](d)".into()),
        ("sources", 5, "a".into()),
        ("output_bytes", 27, "abc".into()),
        (
            "output_bytes",
            2 * 24 + 1 + 100 + "1Record 1https://kb.example.org/1".len(),
            "a[1]".into(),
        ),
        ("output_bytes", 2 * 24 + 1 + 16 + 2 * 25, "[a](https://docs.example.com)".into()),
        ("output_bytes", 24 + 2 * 4, "```rust".into()),
        ("claims", 2, blocks(&[claim, claim])),
        ("field_chars", 3, blocks(&[claim])),
        ("heading_chars", 2, blocks(&[r#"{"type": "heading", "level": 1, "text": "éé"}"#])),
        ("heading_chars", 2, blocks(&[r#"{"type": "table", "columns": ["éé"], "rows": []}"#])),
        ("gap_chars", 2, blocks(&[r#"{"type": "gap", "text": "éé"}"#])),
        ("quote_search_bytes", 2 * crate::RECORD_TEXT.len(), blocks(&[quote, quote])),
    ] {
        let format = if text.starts_with('{') { Format::Claims } else { Format::Markdown };
        assert!(read(format, &text, limit, amount).is_ok(), "{limit}");
        let error = read(format, &text, limit, amount - 1).unwrap_err();
        assert_eq!(
            error.code(),
            if limit == "depth" { ErrorCode::TooDeep } else { ErrorCode::TooLarge }
        );
        assert!(error.to_string().contains(&format!("limits.{limit}")), "{error}");
    }
}

#[test]
fn deep_nesting_is_refused_and_not_recursed_into() {
    for text in [
        ">".repeat(100_000),
        "- ".repeat(100_000) + "a",
        "*a ".repeat(50_000) + &"a* ".repeat(50_000),
    ] {
        let error =
            Answer::from_markdown(&text, &Policy::default(), &Sources::default()).unwrap_err();
        assert_eq!(error.code(), ErrorCode::TooDeep);
    }
}

#[test]
fn bytes_that_are_not_utf8_are_an_error() {
    let error =
        Answer::from_bytes(Format::Markdown, b"ab\xff", &Policy::default(), &Sources::default())
            .unwrap_err();
    assert_eq!(error.code(), ErrorCode::InvalidInput);
    assert!(error.to_string().contains("byte 2"));
}
