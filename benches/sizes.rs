//! Inputs unlike the corpus, at three sizes, beside the usual safe pipeline: `cargo bench --bench sizes`

#[expect(dead_code, reason = "it needs no corpus")]
mod common;

use std::collections::BTreeMap;
use std::hint::black_box;

use claimdown::{Answer, Policy, Source, Sources};
use pulldown_cmark::{Options, Parser, html};

fn main() {
    let rules = (1..=1000)
        .fold(Policy::builder(), |it, number| it.allow(&*format!("host{number}.example.com")));
    let policy = rules.build().expect("a policy");
    let record = |id| Source::new(id, "Tide tables").url(format!("https://kb.example.org/{id}"));
    let sources = Sources::new((1..=1000).map(record)).expect("sources");
    let sanitizer = ammonia::Builder::default();
    println!("Times pulldown-cmark + ammonia, and MB/s, at 200 bytes, 3 KB and 1 MB");
    let shapes: BTreeMap<String, String> =
        serde_json::from_str(include_str!("sizes.json")).expect("JSON");
    for (name, unit) in shapes {
        let cells = [200, 3_000, 1_000_000].map(|bytes: usize| {
            let numbered = |index: usize| unit.replace("NUMBER", &(index % 1000 + 1).to_string());
            let text: String = (0..bytes.div_ceil(unit.len())).map(numbered).collect();
            let [own, peer] = common::best_seconds([
                &|| {
                    drop(black_box(
                        Answer::from_markdown(&text, &policy, &sources)
                            .expect("an answer")
                            .to_html(),
                    ))
                },
                &|| {
                    let mut unsafe_html = String::new();
                    html::push_html(
                        &mut unsafe_html,
                        Parser::new_ext(&text, Options::ENABLE_TABLES),
                    );
                    black_box(sanitizer.clean(&unsafe_html).to_string());
                },
            ]);
            format!("{:>6.2} ({:>3.0})", peer / own, text.len() as f64 / 1e6 / own)
        });
        println!("  {name:<17}{}", cells.join(" "));
    }
}
