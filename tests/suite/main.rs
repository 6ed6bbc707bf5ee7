//! One test binary, so that the crate is linked once.

mod claims;
#[cfg(feature = "cli")]
mod command_line;
mod dialect;
#[cfg(all(feature = "gate", feature = "toml"))]
mod gate;
mod generate;
#[cfg(feature = "html")]
mod html_input;
mod limits;
mod links;
#[cfg(feature = "math")]
mod math;
mod outline;
mod page;
mod patches;
mod policy;
mod properties;
#[cfg(feature = "providers")]
mod providers;
#[cfg(feature = "providers")]
mod requests;
mod sources;
mod stream;
mod surfaces;
mod text;

use claimdown::{Answer, Format, Policy, Source, Sources};

pub const ALLOWED_HOST: &str = "docs.example.com";
pub const RECORD_TEXT: &str = "On most coasts the tide rises twice a day, pulled by the moon.";

pub fn policy() -> Policy {
    Policy::builder().allow(ALLOWED_HOST).build().unwrap()
}

pub fn sources() -> Sources {
    let record = |id| {
        Source::new(id, format!("Record {id}"))
            .url(format!("https://kb.example.org/{id}"))
            .text(RECORD_TEXT)
    };
    Sources::new(["1", "2", "3", "doc1", "doc2"].map(record)).unwrap()
}

pub fn markdown(text: &str) -> Answer {
    Answer::from_format(Format::Markdown, text, &policy(), &sources()).unwrap()
}

pub fn codes(answer: &Answer) -> Vec<&'static str> {
    answer.findings().iter().map(|finding| finding.code().as_str()).collect()
}

/// The real answers in the JSONL files that `CORPUS` names, separated by spaces.
pub fn corpus() -> Vec<(String, Sources)> {
    let answer = |line: &str| {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let sources = record.get("sources").map(|it| Sources::from_json(&it.to_string()).unwrap());
        (record["text"].as_str().unwrap().to_owned(), sources.unwrap_or_default())
    };
    let read =
        |path| std::fs::read_to_string(path).unwrap().lines().map(answer).collect::<Vec<_>>();
    std::env::var("CORPUS").unwrap().split_whitespace().flat_map(read).collect()
}
