//! A chip names the record that the provider meant, or none.

use claimdown::tree::Kind;
use claimdown::{Answer, Format, Policy, Source, Sources};
use serde_json::{Value, json};

use super::{URL, anthropic, chat, read, trusting};
use crate::outline::outline;

const ELSEWHERE: &str = "https://elsewhere.example/";
const UNVERIFIED: &str = "p{a·Unverified{}} !unknown_source";

fn read_with(format: Format, body: &Value, records: &[Source]) -> String {
    let sources = Sources::new(records.to_vec()).unwrap();
    outline(&Answer::from_format(format, &body.to_string(), &Policy::default(), &sources).unwrap())
}

/// `text` with a list of these sources, as OpenRouter, xAI and the AI SDK send one.
fn listing(text: &str, urls: &[&str]) -> [(Format, Value); 5] {
    let each =
        |entry: &dyn Fn(&str) -> Value| urls.iter().map(|url| entry(url)).collect::<Vec<_>>();
    let zero = each(
        &|url| json!({"type": "url_citation", "url_citation": {"url": url, "start_index": 0, "end_index": 0}}),
    );
    let output = |annotations: Vec<Value>| {
        let part = json!({"type": "output_text", "text": text, "annotations": annotations});
        json!([{"type": "message", "content": [part]}])
    };
    let mut parts = each(&|url| json!({"type": "source-url", "sourceId": "x", "url": url}));
    parts.push(json!({"type": "text", "text": text}));
    [
        (Format::OpenAi, chat(text, json!({"annotations": zero}))),
        (
            Format::OpenAi,
            json!({"output": output(each(&|url| json!({"type": "url_citation", "url": url})))}),
        ),
        (Format::OpenAi, json!({"output": output(Vec::new()), "citations": urls})),
        (Format::OpenAi, json!({"choices": [{"message": {"content": text}}], "citations": urls})),
        (Format::AiSdk, json!({"parts": parts})),
    ]
}

#[test]
fn numbers_count_in_a_responses_own_list_and_names_stay_the_applications() {
    for (format, body) in listing("a [1] b [2] c [doc1]", &[URL]) {
        let expected = "p{a @2 b ·Unverified{[2]} c @doc1} !unknown_source";
        assert_eq!(read(format, &body), expected, "{body}");
    }
    for (format, body) in listing("a [1]", &[ELSEWHERE]) {
        assert!(read(format, &body).starts_with("p{a ·Unverified{[1]}}"), "{body}");
        let answer = Answer::from_format(format, &body.to_string(), &trusting(), &crate::sources());
        assert_eq!(answer.unwrap().document().sources()[0].url(), Some(ELSEWHERE));
    }
    for (format, body) in listing("a [1]", &[]) {
        assert_eq!(read(format, &body), "p{a @1}", "{body}");
    }
}

#[test]
fn an_annotation_of_a_marker_says_what_it_stands_for() {
    let on_marker = json!({"type": "url_citation", "url": URL, "start_index": 2, "end_index": 5});
    assert_eq!(
        read(Format::OpenAi, chat("a [1].", json!({"annotations": [on_marker]}))),
        "p{a @2.}"
    );
}

#[test]
fn a_source_part_with_a_number_for_its_id_is_cited_by_that() {
    let body = |ids: [&str; 2]| {
        let [first, second] = ids.map(|id| json!({"type": "source-document", "sourceId": id}));
        json!([first, second, {"type": "text", "text": "a [2] b [3]"}])
    };
    assert_eq!(read(Format::AiSdk, body(["3", "2"])), "p{a @2 b @3}");
    let both_are_second = read(Format::AiSdk, body(["2", "doc1"]));
    assert!(both_are_second.starts_with("p{a ·Unverified{[2]}"), "{both_are_second}");
}

/// The same citations from Anthropic and from Bedrock. Each is its list, position and title.
fn citing(citations: &[(&str, usize, Option<&str>)]) -> [(Format, Value); 2] {
    let (mut anthropic, mut bedrock) = (Vec::new(), Vec::new());
    for &(list, position, title) in citations {
        let is_document = list == "document";
        let (own, converse) = match is_document {
            true => ("document_index", "documentIndex"),
            false => ("search_result_index", "searchResultIndex"),
        };
        anthropic.push(json!({own: position, "title": title}));
        bedrock.push(json!({"location": {"kind": {converse: position}}, "title": title}));
    }
    let cited = json!({"citationsContent": {"content": [{"text": "a"}], "citations": bedrock}});
    let text = json!({"type": "text", "text": "a", "citations": anthropic});
    [
        (Format::Anthropic, json!({"type": "message", "content": [text]})),
        (Format::Bedrock, json!({"output": {"message": {"content": [cited]}}})),
    ]
}

#[test]
fn a_position_matches_no_other_title_and_in_no_other_list() {
    let records = [Source::new(1, "Staff handbook"), Source::new(2, "Price list")];
    let (handbook, tides) = (Some("Staff handbook"), Some("Tide table"));
    for (citations, expected) in [
        (&[("document", 0, None)][..], "p{a@1}"),
        (&[("document", 0, Some("staff_handbook.pdf"))], "p{a@1}"),
        (&[("document", 0, tides)], UNVERIFIED),
        (&[("result", 0, handbook)], "p{a@1}"),
        (&[("result", 0, tides)], UNVERIFIED),
        (&[("result", 0, None)], UNVERIFIED),
        (
            &[("document", 0, handbook), ("result", 0, handbook)],
            "p{a@1·Unverified{}} !unknown_source",
        ),
        (&[("document", 0, None), ("result", 1, None)], &format!("{UNVERIFIED} !unknown_source")),
    ] {
        for (format, body) in citing(citations) {
            assert_eq!(read_with(format, &body, &records), expected, "{body}");
        }
    }
    let azure = chat("a [doc1]", json!({"context": {"citations": [{"title": "Tide table"}]}}));
    assert_eq!(read(Format::Azure, azure), "p{a ·Unverified{[doc1]}} !unknown_source");
}

#[test]
fn a_fetched_page_is_cited_by_its_url_and_not_by_its_position() {
    let body = |urls: &[&str], title: Option<&str>| {
        let page = |url| json!({"type": "web_fetch_tool_result", "content": {"url": url, "content": {"title": title}}});
        let citation = json!({"document_index": 0, "document_title": title});
        let text = json!({"type": "text", "text": "a", "citations": [citation]});
        json!({"type": "message", "content": urls.iter().map(page).chain([text]).collect::<Vec<_>>()})
    };
    assert_eq!(read(Format::Anthropic, body(&[URL], Some("Record 1"))), "p{a@2}");
    assert_eq!(read(Format::Anthropic, body(&[URL], None)), UNVERIFIED);
    assert_eq!(read(Format::Anthropic, body(&[URL, ELSEWHERE], Some("Record 1"))), UNVERIFIED);
}

#[test]
fn a_quotation_is_found_with_its_entities_decoded_or_as_they_are() {
    for text in ["Tom & Jerry's", "Tom &amp; Jerry&#x27;s"] {
        let records = [Source::new(1, "A"), Source::new(2, "B").text(text)];
        let shown = read_with(Format::Anthropic, &anthropic("Tom &amp; Jerry&#x27;s"), &records);
        assert!(shown.ends_with("@2 daily.}"), "{shown}");
    }
    let body = anthropic("Tom &amp; Jerry").to_string();
    let answer = Answer::from_format(Format::Anthropic, &body, &trusting(), &Sources::default());
    assert_eq!(answer.unwrap().document().sources()[0].excerpt(), Some("Tom & Jerry"));
}

#[test]
fn a_file_search_chunk_matches_by_metadata_text_or_title() {
    let body = |context: Value| {
        json!({"candidates": [{"content": {"parts": [{"text": "a"}]}, "finishReason": "STOP", "groundingMetadata": {
            "groundingChunks": [{"retrievedContext": context}],
            "groundingSupports": [{"segment": {"endIndex": 1}, "groundingChunkIndices": [0]}],
        }}]})
    };
    let stored =
        |key, value| json!({"text": "x", "customMetadata": [{"key": key, "stringValue": value}]});
    let records = [
        Source::new(1, "Moon").text("The moon pulls. All rights reserved."),
        Source::new(2, "Tides").url(URL).text("The tide\nrises twice. All rights reserved."),
    ];
    for (context, expected) in [
        (json!({"text": "tide rises twice.\n"}), "p{a@2}"),
        (json!({"text": "All rights reserved."}), UNVERIFIED),
        (json!({"text": "All rights reserved.", "title": "tides.txt"}), "p{a@2}"),
        (json!({"text": "Another page.", "title": "tides.txt"}), "p{a@2}"),
        (json!({"text": "Another page."}), UNVERIFIED),
        (json!({"text": "tide rises", "uri": ELSEWHERE}), UNVERIFIED),
        (json!({"text": "x", "title": "Moon", "uri": URL}), "p{a@2}"),
        (stored("source_url", URL), "p{a@2}"),
        (stored("id", "2"), "p{a@2}"),
        (json!({"custom_metadata": [{"key": "id", "numeric_value": 2.0}]}), "p{a@2}"),
        (stored("year", "2"), UNVERIFIED),
    ] {
        assert_eq!(
            read_with(Format::Gemini, &body(context.clone()), &records),
            expected,
            "{context}"
        );
    }
    let unknown = body(json!({"text": "Another page."})).to_string();
    let answer = Answer::from_format(Format::Gemini, &unknown, &trusting(), &Sources::default());
    assert_eq!(answer.unwrap().document().sources()[0].excerpt(), Some("Another page."));
}

#[test]
fn mistrals_references_cite_as_markers_do() {
    let text = |text| json!({"type": "text", "text": text});
    let pieces = |ids| json!([text("a"), {"type": "reference", "reference_ids": ids}, text(" b")]);
    let whole = |ids| chat("", json!({"content": pieces(ids)}));
    assert_eq!(read(Format::OpenAi, whole(json!([2, "doc1"]))), "p{a@2@doc1 b}");
    let chunk =
        json!({"choices": [{"delta": {"content": pieces(json!([2]))}, "finish_reason": "stop"}]});
    assert_eq!(read(Format::OpenAi, chunk), "p{a@2 b}");
    let invented = whole(json!([9])).to_string();
    let answer = Answer::from_format(Format::OpenAi, &invented, &trusting(), &crate::sources());
    assert_eq!(outline(&answer.unwrap()), "p{a·Unverified{} b} !unknown_source");
}

#[test]
fn a_checked_quotation_is_the_citations_first_passage() {
    let record = Source::new(2, "B").text("It rises daily. The moon’s pull\nlifts it.");
    let sources = Sources::new([Source::new(1, "A"), record]).unwrap();
    let body = anthropic("The moon&#x27;s pull lifts").to_string();
    let first_passage = |passages| {
        let policy = Policy::builder().passages(passages).build().unwrap();
        let answer = Answer::from_format(Format::Anthropic, &body, &policy, &sources).unwrap();
        let paragraph = answer.document().blocks().elements().next().unwrap();
        let chip = paragraph.children().elements().last().unwrap();
        let Kind::Citation(citation) = chip.kind() else { panic!("{chip:?}") };
        citation.passages().first().map(|passage| passage.text().replace('\n', " "))
    };
    assert_eq!(first_passage(true).as_deref(), Some("The moon’s pull lifts"));
    assert_eq!(first_passage(false), None);
}
