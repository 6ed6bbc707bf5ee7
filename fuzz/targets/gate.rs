//! Whatever the call, only what the example policy describes is allowed or held.
#![no_main]

use std::sync::LazyLock;

use claimdown::gate::{Gate, Request, Run, Verdict};
use claimdown_fuzz::page::Page;
use serde_json::{Value, json};

static GATE: LazyLock<Gate> =
    LazyLock::new(|| Gate::from_toml(include_str!("../../examples/gate/policy.toml")).unwrap());

libfuzzer_sys::fuzz_target!(|call: &str| {
    let mut run = Run::new("run");
    run.mark_untrusted();
    for node in ["triage", "contain", "report"] {
        let request = Request::new(node, "ann", 0).call_json(call).bind("recipient", "owner");
        let again = json!(GATE.decide(&mut run.clone(), &request));
        let decision = GATE.decide(&mut run, &request);
        let (json, line) = (json!(decision), decision.audit().to_string());
        assert!(json == again && !line.contains(char::is_control));
        let (arguments, keys) =
            (&json["arguments"], json["arguments"].as_object().map_or(0, |it| it.len()));
        let is_host = |hosts: &[&str]| hosts.iter().any(|host| arguments["host"] == *host);
        let is_described = match (decision.verdict(), node, json["tool"].as_str()) {
            (Verdict::Reject, ..) => {
                arguments.is_null() && json["message"].as_str().unwrap().len() < 100
            }
            (Verdict::Allow, "triage" | "contain", Some("query_telemetry")) => {
                keys == 2
                    && is_host(&["web-1", "web-2", "db-1"])
                    && (1.0..=24.0).contains(&arguments["hours"].as_f64().unwrap())
            }
            (Verdict::Hold, "contain", Some("isolate_host")) => {
                keys == 1 && is_host(&["web-1", "web-2"])
            }
            (Verdict::Hold, "report", Some("notify_owner")) => {
                let is_link = |link: &Value| {
                    (link.as_str().unwrap().to_owned() + "/")
                        .starts_with("https://status.example.com/")
                };
                arguments["recipient"] == "owner"
                    && keys == 2 + usize::from(arguments.get("link").is_some_and(is_link))
            }
            _ => false,
        };
        assert!(is_described, "{json}");
        if let Some(id) = decision.approval() {
            let card =
                GATE.card(&run, id, &claimdown_fuzz::policy(), &claimdown_fuzz::sources()).unwrap();
            assert!(Page::read_safe(&card.to_html()).links.is_empty());
            let mut run = Run::from_json(&run.to_json()).unwrap();
            let _ = GATE.approve(&mut run, id, "bob", 0).unwrap();
            let verdicts = [0, 1].map(|_| GATE.redeem(&mut run, id, &request).verdict());
            assert_eq!(verdicts, [Verdict::Allow, Verdict::Reject]);
        }
    }
});
