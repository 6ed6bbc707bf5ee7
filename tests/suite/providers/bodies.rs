//! Bodies as they really come: errors, endings, SDKs' dumps, and what is too much.

use claimdown::{Answer, ErrorCode, Format, Policy, Sources};
use serde_json::{Value, json};

use super::{URL, chat, fixtures, gemini, lines, read, trusting};

const CUT_OFF: &str = "p{a}·Notice(Incomplete){} !incomplete";

fn error(format: Format, body: impl ToString) -> claimdown::Error {
    Answer::from_format(format, &body.to_string(), &trusting(), &Sources::default()).unwrap_err()
}

/// The answer `a` from each provider, which stops for `reason`.
fn stopping(reason: &str) -> [(Format, Value); 8] {
    let text = json!([{"type": "text", "text": "a"}]);
    let message = json!({"type": "message", "content": [{"type": "output_text", "text": "a"}]});
    [
        (
            Format::OpenAi,
            json!({"choices": [{"message": {"content": "a"}, "finish_reason": reason}]}),
        ),
        (Format::OpenAi, json!({"output": [message], "status": reason})),
        (Format::Anthropic, json!({"type": "message", "content": text, "stop_reason": reason})),
        (
            Format::Gemini,
            json!({"candidates": [{"content": {"parts": text}, "finishReason": reason}]}),
        ),
        (Format::Cohere, json!({"message": {"content": text}, "finish_reason": reason})),
        (Format::Bedrock, json!({"output": {"message": {"content": text}}, "stopReason": reason})),
        (Format::AiSdk, json!([text[0], {"type": "finish", "finishReason": reason}])),
        (Format::Ollama, json!({"message": {"content": "a"}, "done": true, "done_reason": reason})),
    ]
}

#[test]
fn only_a_known_good_ending_is_complete() {
    let good = ["stop", "STOP", "end_turn", "COMPLETE", "completed", "tool-calls", "eos"];
    let unknown =
        ["length", "model_length", "server_timeout", "insufficient_system_resource", "other"];
    let declined = ["content_filter", "content-filter", "MODEL_ARMOR", "refusal"];
    for (reasons, expected) in
        [(&good[..], "p{a}"), (&unknown, CUT_OFF), (&declined, "p{a}·Notice(Declined){} !declined")]
    {
        for (format, body) in reasons.iter().flat_map(|reason| stopping(reason)) {
            assert_eq!(read(format, &body), expected, "{body}");
        }
    }
    let draft = json!({"choices": [{"message": {"content": "a"}, "finish_reason": null}]});
    assert_eq!(read(Format::OpenAi, draft), CUT_OFF);
}

#[test]
fn done_ends_a_stream_but_mends_no_cut_off() {
    let stream = |reason: Value| {
        let chunk = json!({"choices": [{"delta": {"content": "a"}, "finish_reason": reason}]});
        read(Format::OpenAi, format!("data: {chunk}\n\ndata: [DONE]\n\n"))
    };
    assert_eq!(stream(Value::Null), "p{a}");
    assert_eq!(stream("length".into()), CUT_OFF);
}

#[test]
fn a_cut_off_keeps_its_clean_frame() {
    let body =
        json!({"choices": [{"message": {"content": "**half a wo"}, "finish_reason": "length"}]});
    assert_eq!(read(Format::OpenAi, body), "p{·b{half a wo}}·Notice(Incomplete){} !incomplete");
}

#[test]
fn a_body_may_be_cut_anywhere_after_its_first_event() {
    let first = json!({"choices": [{"delta": {"content": "a"}}]});
    let second = r#"{"choices": [], "n": [-1.5e-7, true, null], "s": "é\u00e9\n"}"#;
    for (end, _) in second.char_indices() {
        for tail in ["", "\n"] {
            let body = format!("{first}\n{}{tail}", &second[..end]);
            assert_eq!(read(Format::OpenAi, &body), CUT_OFF, "{body}");
        }
    }
}

#[test]
fn errors_refusals_and_cut_offs_are_reported_as_such() {
    for (format, body) in [
        (Format::OpenAi, json!({"error": {"message": "SECRET"}})),
        (
            Format::OpenAi,
            json!({"type": "response.failed", "response": {"status": "failed", "error": "SECRET"}}),
        ),
        (Format::Anthropic, json!({"type": "error", "error": {"message": "SECRET"}})),
        (Format::Cohere, json!({"id": "1", "message": "SECRET"})),
        (Format::Bedrock, json!({"throttlingException": {"message": "SECRET"}})),
        (Format::AiSdk, json!({"type": "error", "errorText": "SECRET"})),
    ] {
        let error = error(format, body);
        assert_eq!(error.code(), ErrorCode::ProviderError);
        assert!(
            !format!("{error:?}").contains("SECRET")
                && error.restricted_diagnostics().unwrap().contains("SECRET")
        );
    }
    for (format, body) in [
        (Format::OpenAi, chat("", json!({"refusal": "SECRET"}))),
        (Format::Anthropic, json!({"type": "message", "content": [], "stop_reason": "refusal"})),
        (Format::Gemini, json!({"promptFeedback": {"blockReason": "SAFETY"}})),
        (Format::Bedrock, json!({"messageStop": {"stopReason": "guardrail_intervened"}})),
    ] {
        assert_eq!(read(format, body), "·Notice(Declined){} !declined");
    }
    let delta = json!({"choices": [{"delta": {"content": "a"}}]});
    for body in [
        json!({"choices": [{"message": {"content": "a"}, "finish_reason": "length"}]}).to_string(),
        delta.to_string(),
        format!("{delta}\n{{\"choices\": [{{\"del\n"),
    ] {
        assert_eq!(read(Format::OpenAi, body), CUT_OFF);
    }
}

#[test]
fn a_body_from_another_provider_is_an_error_that_names_both() {
    let all = fixtures();
    for ((sender, body), (format, _)) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
        if sender != format && (*sender, *format) != (Format::OpenAi, Format::Azure) {
            let error = error(*format, body);
            let names = format!("`{}`, not `{}`", sender.as_str(), format.as_str());
            let is_undecided = *sender == Format::Perplexity && body.contains("delta");
            assert!(error.to_string().contains(&names) || is_undecided, "{error} {names}");
        }
    }
    for body in ["", "It rises.", "{}", "{\"choices\": ["] {
        assert_eq!(error(Format::OpenAi, body).code(), ErrorCode::InvalidInput);
    }
}

#[test]
fn a_gateways_error_is_a_providers_error() {
    let chunk = json!({"choices": [{"delta": {"content": "a"}}]});
    for body in [
        format!("data: {chunk}\n\nerror: {{\"code\": 500, \"message\": \"SECRET\"}}\n\n"),
        "error: SECRET".to_owned(),
        json!({"detail": "SECRET"}).to_string(),
        json!({"detail": [{"loc": ["body"], "msg": "SECRET"}]}).to_string(),
        json!({"object": "error", "type": "invalid_model", "message": "SECRET"}).to_string(),
    ] {
        let error = error(Format::OpenAi, &body);
        assert_eq!(error.code(), ErrorCode::ProviderError, "{body}");
        assert!(!error.to_string().contains("SECRET"));
        assert!(error.restricted_diagnostics().unwrap().contains("SECRET"));
    }
}

#[test]
fn ollamas_own_body_is_read_and_named() {
    let chat = |text, done| json!({"message": {"content": text, "thinking": "x"}, "done": done});
    let generate = |text, done| json!({"response": text, "done": done});
    for events in [[chat("a", false), chat("b", true)], [generate("a", false), generate("b", true)]]
    {
        assert_eq!(read(Format::Ollama, &events[0]), CUT_OFF);
        for other in [Format::OpenAi, Format::Cohere] {
            assert!(error(other, &events[0]).to_string().contains("looks like `ollama`"));
        }
        assert_eq!(read(Format::Ollama, lines(events)), "p{ab}");
    }
}

#[test]
fn a_python_sdks_dump_has_snake_case_and_nulls() {
    let body = json!({"prompt_feedback": null, "sdk_http_response": {}, "candidates": [{
        "content": {"parts": [{"text": "a b", "thought": null, "function_call": null}]},
        "finish_reason": "STOP", "index": null, "citation_metadata": null,
        "grounding_metadata": {
            "grounding_chunks": [{"retrieved_context": null, "web": {"uri": URL}}],
            "grounding_supports": [{"grounding_chunk_indices": [0],
                "segment": {"start_index": null, "end_index": 1, "part_index": null}}],
        },
    }]});
    assert_eq!(read(Format::Gemini, body), "p{a@2 b}");
}

#[test]
fn half_a_surrogate_pair_costs_only_itself() {
    let body = r#"{"choices": [{"message": {"content": "a \ud83d b"}}]}"#;
    assert_eq!(read(Format::OpenAi, body).replace('\u{fffd}', ""), "p{a  b}");
}

#[test]
fn search_queries_are_data_beside_the_answer() {
    let mut body = gemini("a", json!({"endIndex": 1}));
    body["candidates"][0]["groundingMetadata"]["webSearchQueries"] =
        json!(["tide\u{202e} times", "<b>moon</b>", "<b>moon</b>"]);
    let answer =
        Answer::from_format(Format::Gemini, &body.to_string(), &trusting(), &Sources::default());
    let answer = answer.unwrap();
    assert_eq!(answer.search_queries(), ["tide times", "<b>moon</b>"]);
    assert!(!answer.to_html().contains("moon") && !format!("{answer:?}").contains("moon"));
}

#[test]
fn an_ignored_field_may_nest_without_limit() {
    let nest = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    let body = chat("a", json!({"x": "NEST"})).to_string().replace("\"NEST\"", &nest);
    assert_eq!(read(Format::OpenAi, body), "p{a}");
}

#[test]
fn too_many_citations_or_sources_in_one_event_are_refused() {
    let policy = Policy::from_json(r#"{"limits": {"claims": 20000}}"#).unwrap();
    let distinct: Vec<_> = (0..10_001).map(|id| json!({"source": id})).collect();
    for (citations, limit) in
        [(distinct, "limits.sources"), (vec![json!({}); 20_001], "limits.claims")]
    {
        let body =
            json!({"type": "message", "content": [{"type": "text", "citations": citations}]});
        let answer =
            Answer::from_format(Format::Anthropic, &body.to_string(), &policy, &Sources::default());
        assert!(answer.unwrap_err().to_string().contains(limit));
    }
}

#[test]
fn a_flood_of_empty_events_is_refused_before_its_end() {
    let policy = Policy::from_json(r#"{"limits": {"response_bytes": 160}}"#).unwrap();
    let body = "{}".repeat(11) + "not JSON";
    let answer = Answer::from_format(Format::OpenAi, &body, &policy, &Sources::default());
    assert!(answer.unwrap_err().to_string().contains("more than 10 events"));
}
