//! The policy and the sources that most tests, and the fuzz targets, run under.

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
