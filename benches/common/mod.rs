//! Inputs and timing for the benchmarks.

use std::time::Instant;

use claimdown::Sources;
use serde_json::Value;

pub struct Sample {
    pub text: String,
    pub sources: Sources,
}

/// The JSONL files named after `--`, or else the example answer.
pub fn corpora() -> Vec<(String, Vec<Sample>)> {
    let sample = |line: &str| {
        let record: Value = serde_json::from_str(line).expect("a line of JSON");
        let sources =
            record.get("sources").map(|it| Sources::from_json(&it.to_string()).expect("sources"));
        Sample {
            text: record["text"].as_str().expect("text").into(),
            sources: sources.unwrap_or_default(),
        }
    };
    let read = |path: String| {
        let lines =
            std::fs::read_to_string(&path).unwrap_or_else(|cause| panic!("{path}: {cause}"));
        (path, lines.lines().map(sample).collect())
    };
    let mut corpora: Vec<_> =
        std::env::args().skip(1).filter(|it| !it.starts_with("--")).map(read).collect();
    if corpora.is_empty() {
        let text = include_str!("../../examples/answer.md").into();
        corpora
            .push(("examples/answer.md".into(), vec![Sample { text, sources: example_sources() }]));
    }
    corpora
}

pub fn example_sources() -> Sources {
    Sources::from_json(include_str!("../../examples/sources.json")).expect("the example sources")
}

/// The best of nine runs of each job, in seconds. The jobs take turns, so that drift hits all alike.
pub fn best_seconds<const N: usize>(jobs: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..9 {
        for (job, best) in jobs.iter().zip(&mut best) {
            let (start, mut runs) = (Instant::now(), 0.0);
            while start.elapsed().as_millis() < 20 {
                job();
                runs += 1.0;
            }
            *best = best.min(start.elapsed().as_secs_f64() / runs);
        }
    }
    best
}
