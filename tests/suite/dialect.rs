//! Runs the examples in `tests/dialect/`: `=== name`, the input, then `==> outline`.
//!
//! In `frames.txt` each input is the start of a stream. `UPDATE=1` rewrites the outlines.

use std::fs;

use claimdown::{Format, Stream};

use crate::outline::outline;

pub struct Example {
    pub name: String,
    pub input: String,
    expected: String,
}

const FILES: [&str; 8] =
    ["blocks", "citations", "emphasis", "frames", "links", "math", "tables", "tags"];

pub fn all_examples() -> impl Iterator<Item = Example> {
    FILES.into_iter().flat_map(examples)
}

fn path(file: &str) -> String {
    format!("{}/tests/dialect/{file}.txt", env!("CARGO_MANIFEST_DIR"))
}

fn examples(file: &str) -> Vec<Example> {
    let text = format!("\n{}", fs::read_to_string(path(file)).unwrap());
    let example = |text: &str| {
        let (name, rest) = text.split_once('\n').unwrap();
        let (input, expected) = rest.rsplit_once("\n==>").unwrap();
        Example { name: name.into(), input: input.into(), expected: expected.trim().into() }
    };
    text.split("\n=== ").skip(1).map(example).collect()
}

fn read(file: &str, input: &str) -> String {
    if file != "frames" {
        return outline(&crate::markdown(input));
    }
    let mut stream = Stream::new(Format::Markdown, &crate::policy(), &crate::sources()).unwrap();
    stream.push(input).unwrap();
    outline(stream.frame())
}

#[test]
fn examples_read_as_written() {
    let mut faults = Vec::new();
    for file in FILES {
        let mut rewritten = Vec::new();
        for Example { name, input, expected } in examples(file) {
            let actual = read(file, &input);
            if actual.trim() != expected {
                faults.push(format!("{file}: {name}\n  expected {expected}\n  actual   {actual}"));
            }
            rewritten
                .push(format!("=== {name}\n{input}\n{}\n", format!("==> {actual}").trim_end()));
        }
        assert!(!rewritten.is_empty(), "{file} has no examples");
        if std::env::var_os("UPDATE").is_some() {
            fs::write(path(file), rewritten.join("\n")).unwrap();
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn line_endings_and_a_bom_change_nothing() {
    for Example { name, input, .. } in all_examples() {
        let clean = outline(&crate::markdown(&input));
        for saved in
            [input.replace('\n', "\r\n"), input.replace('\n', "\r"), format!("\u{feff}{input}\n\n")]
        {
            let is_open_fence =
                input.matches("```").count() % 2 == 1 && saved.starts_with('\u{feff}');
            assert!(
                is_open_fence || outline(&crate::markdown(&saved)) == clean,
                "{name}: {saved:?}"
            );
        }
    }
}
