//! What a record contributes to the output, and what it never does.

use claimdown::{Answer, ErrorCode, Policy, Source, Sources};
use serde_json::json;

use crate::page::Page;

fn cite(text: &str, records: impl IntoIterator<Item = Source>) -> Answer {
    Answer::from_markdown(text, &Policy::default(), &Sources::new(records).unwrap()).unwrap()
}

#[test]
fn both_file_shapes_load_and_ids_compare_as_strings() {
    let versioned = Sources::from_json(
        r#"{"version": "v2", "sources": [{"id": 1, "title": "A", "url": null}]}"#,
    );
    assert_eq!(versioned.unwrap().version(), Some("v2"));
    let duplicate =
        Sources::from_json(r#"[{"id": 1, "title": "A"}, {"id": "1", "title": "B"}]"#).unwrap_err();
    assert_eq!(duplicate.code(), ErrorCode::InvalidSources);
    assert!(duplicate.to_string().starts_with("record 2 has a duplicate id"));
}

#[test]
fn a_bad_file_names_the_cause_and_echoes_no_source_text() {
    for (json, cause) in [
        (r#"["SECRET, expected or not"]"#, "expected a record"),
        (r#"[[1, "SECRET"]]"#, "expected a record"),
        (r#"[{"id": 1}]"#, "missing field `title`"),
        (r#"[{"id": 1.5, "title": "SECRET"}]"#, "a string or an integer"),
        (r#"[{"id": " ", "title": "SECRET"}]"#, "its id must have"),
        (r#"[{"id": 1, "title": "A", "link": "SECRET"}]"#, "unknown field `link`"),
        (r#"[{"id": 1, "title": "A", "derived_from": "SECRET"}]"#, "expected a sequence"),
    ] {
        let error = Sources::from_json(json).unwrap_err();
        let shown = format!("{error} {error:?}");
        assert!(
            shown.contains(cause) && shown.contains("line 1") && !shown.contains("SECRET"),
            "{shown}"
        );
    }
}

#[test]
fn numeric_ids_label_their_citations_and_others_count_by_first_use() {
    let labels = |answer: Answer| -> Vec<String> {
        answer.document().sources().iter().map(|it| format!("{}={}", it.label(), it.id())).collect()
    };
    let records = |ids: [&str; 3]| ids.map(|id| Source::new(id, "T"));
    assert_eq!(labels(cite("a [10] [9] [10]", records(["8", "9", "10"]))), ["9=9", "10=10"]);
    assert_eq!(labels(cite("a [q 3] [1] [q 3]", records(["1", "b", "q 3"]))), ["1=q 3", "2=1"]);
}

#[test]
fn without_sources_brackets_are_text() {
    let answer = cite("a [1]", []);
    assert_eq!(
        (Page::read(&answer.to_html()).text.as_str(), answer.findings()),
        ("a [1]", &[][..])
    );
}

#[test]
fn an_unusable_url_gives_a_citation_with_no_link() {
    let url = |url: &str| {
        Page::read(&cite("a [1]", [Source::new(1, "T").url(url)]).to_html()).citations.remove(0).1
    };
    for bad in [
        "javascript:x",
        "data:,x",
        "//evil.example",
        "/\\evil.example",
        "https://a:b@c.com",
        "x.pdf",
        "",
    ] {
        assert_eq!(url(bad), None, "{bad}");
    }
    assert_eq!(url("/docs/1?page=2").unwrap(), "/docs/1?page=2");
    assert_eq!(url("http://Bücher.example/\"").unwrap(), "http://xn--bcher-kva.example/%22");
}

#[test]
fn a_title_and_an_id_stay_text() {
    let answer = cite("a [\"><i>]", [Source::new("\"><i>", "\"><img src=x>\u{202e}\u{1b}!")]);
    let page = Page::read(&answer.to_html());
    assert_eq!(page.citations[0].0, "\"><i>");
    assert!(page.text.ends_with("\"><img src=x>!"));
}

#[test]
fn output_carries_only_cited_records_and_data_only_in_the_tree() {
    let cited =
        Source::new(1, "T").text("SECRET").data(json!({"key": "DATA"})).derived_from(["SECRET"]);
    let answer = cite("a [1]", [cited, Source::new(2, "SECRET")]);
    let (page, tree) = (answer.document().to_page(), answer.document().to_json());
    assert!(!page.contains("SECRET") && !tree.contains("SECRET"));
    assert!(!page.contains("DATA") && tree.contains(r#""data":{"key":"DATA"}"#));
    assert!(Page::read(&answer.to_html()).has("cd-derived"));
}

#[test]
fn the_first_record_with_a_url_wins() {
    let records = [1, 2].map(|id| Source::new(id, "T").url("https://a.example/p?utm_medium=x#a"));
    let page = Page::read(&cite("a [b](https://a.example/p#b)", records).to_html());
    assert_eq!(page.citations, [("1".into(), Some("https://a.example/p?utm_medium=x#a".into()))]);
}

/// Trees that users have stored must keep their meaning.
#[test]
fn the_tree_format_is_version_one() {
    let answer = cite(
        "# T\n\n**a** [1]",
        [Source::new(1, "One").url("/one").excerpt("e").revision(3).kind("faq")],
    );
    assert_eq!(
        json!(answer.document()),
        json!({
            "version": 1,
            "children": [
                {"type": "heading", "level": 1, "dir": "ltr", "children": ["T"]},
                {"type": "paragraph", "dir": "ltr", "children": [
                    {"type": "strong", "children": ["a"]}, " ", {"type": "citation", "source": "1"},
                ]},
            ],
            "sources": [
                {"id": "1", "label": "1", "title": "One", "url": "/one", "excerpt": "e", "revision": "3", "kind": "faq"},
            ],
            "labels": {"sources": "Sources", "derived": "derived", "outdated": "changed since this answer"},
        })
    );
}

#[test]
fn a_number_with_a_leading_zero_is_another_id() {
    let sources = Sources::new([Source::new("01", "Padded"), Source::new(1, "Plain")]).unwrap();
    let answer = Answer::from_markdown("a [1] b [01]", &Policy::default(), &sources).unwrap();
    let titles: Vec<_> = answer.document().sources().iter().map(|it| it.title()).collect();
    assert_eq!(titles, ["Plain", "Padded"]);
}

#[test]
fn the_trees_json_escapes_as_serde_json_does() {
    let every: String = ('\0'..='\u{ff}').collect();
    let record = Source::new(1, "T").kind(&every).data(json!({ &every: [1.5, null] }));
    let sources = Sources::new([record]).unwrap();
    let answer = Answer::from_markdown("a [1]", &Policy::default(), &sources).unwrap();
    assert!(answer.document().to_json().contains("\\u001f"));
    assert_eq!(answer.document().to_json(), serde_json::to_string(answer.document()).unwrap());
}
