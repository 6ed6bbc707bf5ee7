//! Hostile shapes at two sizes and at the limit: `cargo bench --bench limits`
//!
//! It fails if memory, which unlike time is the same in every run, passes the shape's bound.

use std::collections::BTreeMap;
use std::time::Instant;

use claimdown::{Answer, Error, Format, Policy, Source, Sources, Stream};

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const SIZES: [usize; 3] = [20_000, 200_000, 4_000_000];
const MAX_MEMORY_RATIO: usize = 50;

#[derive(serde::Deserialize)]
struct Shape {
    from: Option<Format>,
    #[serde(default)]
    head: String,
    /// Repeated, with a new number each time for `NUMBER`.
    unit: String,
    chunk: Option<usize>,
    /// For a shape with a node in every byte or two, which takes more than the others.
    memory: Option<usize>,
}

fn main() {
    let shapes: BTreeMap<String, Shape> =
        serde_json::from_str(include_str!("limits.json")).expect("shapes");
    let policy = Policy::builder().allow("docs.example.com").build().expect("a policy");
    let record = |id| Source::new(id, "Tide tables").text("some words ".repeat(4000) + "the end");
    let sources = Sources::new((1..=30).map(record)).expect("sources");
    println!("{:<26} time ×10  memory ÷ input  at 4 MB", "");
    let mut over = Vec::new();
    for (name, shape) in shapes {
        let [small, large, limit] = SIZES.map(|bytes| measure(&shape, bytes, &policy, &sources));
        let outcome = limit.outcome.map_or_else(|error| error.code().as_str(), |()| "shown");
        println!(
            "{name:<26} {:>8.1} {:>15}  {outcome} in {:.2} s, {} MB",
            large.seconds / small.seconds,
            large.bytes / SIZES[1],
            limit.seconds,
            limit.bytes >> 20,
        );
        if large.bytes / SIZES[1] > shape.memory.unwrap_or(MAX_MEMORY_RATIO) {
            over.push(name);
        }
    }
    assert!(over.is_empty(), "too much memory: {over:?}");
}

struct Cost {
    seconds: f64,
    bytes: usize,
    outcome: Result<(), Error>,
}

fn measure(shape: &Shape, size: usize, policy: &Policy, sources: &Sources) -> Cost {
    let mut text = shape.head.clone();
    while text.len() < size {
        text += &shape.unit.replace("NUMBER", &text.len().to_string());
    }
    let format = shape.from.unwrap_or(Format::Markdown);
    let run = || {
        let Some(chunk) = shape.chunk else {
            return Answer::from_format(format, &text, policy, sources)
                .map(|it| drop(it.to_html()));
        };
        let mut stream = Stream::new(format, policy, sources)?;
        text.as_bytes().chunks(chunk).try_for_each(|it| stream.push(it).map(drop))?;
        stream.finish().map(drop)
    };
    let cost = |_| {
        MEMORY.reset_peak_usage();
        let (before, start) = (MEMORY.current_usage(), Instant::now());
        let outcome = run();
        Cost {
            seconds: start.elapsed().as_secs_f64(),
            bytes: MEMORY.peak_usage() - before,
            outcome,
        }
    };
    let runs = if size == SIZES[2] { 1 } else { 5 };
    (0..runs).map(cost).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("a run")
}
