//! Streams in 16-byte chunks, each patch written as JSON: `cargo bench --bench stream -- FILE.jsonl...`

mod common;

use std::collections::BTreeMap;
use std::hint::black_box;

use claimdown::{Answer, Format, Policy, Sources, Stream};
use common::best_seconds;

const CHUNK_BYTES: usize = 16;

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[derive(serde::Deserialize)]
struct Shape {
    #[serde(default)]
    from: Format,
    head: String,
    line: String,
}

fn main() {
    let shapes: BTreeMap<String, Shape> =
        serde_json::from_str(include_str!("shapes.json")).expect("shapes");
    let sources = common::example_sources();
    println!("µs a chunk     10 KB    1 MB   ratio   peak memory / input");
    for (name, Shape { from, head, line }) in shapes {
        let texts =
            [10_000, 1_000_000].map(|bytes| head.clone() + &line.repeat(bytes / line.len()));
        let seconds = best_seconds([&|| stream(from, &texts[0], &sources), &|| {
            stream(from, &texts[1], &sources)
        }]);
        let [small, large] =
            [0, 1].map(|size| seconds[size] * 1e6 / (texts[size].len() / CHUNK_BYTES) as f64);
        MEMORY.reset_peak_usage();
        let before = MEMORY.current_usage();
        stream(from, &texts[1], &sources);
        let memory = (MEMORY.peak_usage() - before) as f64 / texts[1].len() as f64;
        println!("{name:<12} {small:>7.2} {large:>7.2} {:>7.2} {memory:>7.1}", large / small);
    }
    for (name, samples) in common::corpora() {
        let once =
            |it: &common::Sample| Answer::from_markdown(&it.text, &Policy::default(), &it.sources);
        let [streamed, whole] = best_seconds([
            &|| samples.iter().for_each(|it| stream(Format::Markdown, &it.text, &it.sources)),
            &|| {
                samples
                    .iter()
                    .for_each(|it| drop(black_box(once(it).expect("an answer").to_html())))
            },
        ]);
        println!("{name}: streaming costs {:.1} times rendering once", streamed / whole);
    }
}

fn stream(format: Format, text: &str, sources: &Sources) {
    let mut stream = Stream::new(format, &Policy::default(), sources).expect("a stream");
    for chunk in text.as_bytes().chunks(CHUNK_BYTES) {
        black_box(stream.push(chunk).expect("a patch").to_json());
    }
    black_box(stream.finish().expect("a patch").to_json());
}
