//! Whole answers to HTML, beside the peers: `cargo bench --bench render -- FILE.jsonl...`

mod common;

use std::hint::black_box;

use claimdown::{Answer, Policy};
use common::{Sample, best_seconds};
use pulldown_cmark::{Options, Parser};

fn main() {
    let policy = Policy::builder().allow("docs.example.com").build().expect("a policy");
    println!("MathML conversion is {}.", if cfg!(feature = "math") { "on" } else { "off" });
    for (name, samples) in common::corpora() {
        println!("\n{name:<44} MB/s  claimdown's speed over it");
        let all: Vec<_> = samples.iter().collect();
        markdown(&all, &policy);
        claims(&samples, &policy);
        // The peers convert no formula, so this is the like-for-like figure.
        let has_mathml = |it: &Sample| to_html(it, &policy).contains("<math");
        let plain: Vec<_> = samples.iter().filter(|it| !has_mathml(it)).collect();
        if !plain.is_empty() && plain.len() < all.len() {
            println!("the {} of its {} answers that have no formula", plain.len(), all.len());
            markdown(&plain, &policy);
        }
    }
}

fn to_html(sample: &Sample, policy: &Policy) -> String {
    Answer::from_markdown(&sample.text, policy, &sample.sources).expect("an answer").to_html()
}

fn markdown(samples: &[&Sample], policy: &Policy) {
    let each = |render: &dyn Fn(&Sample) -> String| {
        samples.iter().for_each(|it| drop(black_box(render(it))))
    };
    let sanitizer = ammonia::Builder::default();
    let mut comrak = comrak::Options::default();
    (comrak.extension.table, comrak.extension.strikethrough, comrak.extension.tasklist) =
        (true, true, true);
    let seconds = best_seconds([
        &|| each(&|it| to_html(it, policy)),
        &|| each(&|it| sanitizer.clean(&pulldown(&it.text)).to_string()),
        &|| each(&|it| comrak::markdown_to_html(&it.text, &comrak)),
        &|| each(&|it| pulldown(&it.text)),
    ]);
    let names = [
        "claimdown, Markdown to HTML",
        "pulldown-cmark + ammonia",
        "comrak",
        "pulldown-cmark alone (unsafe)",
    ];
    report(&names, &seconds, samples.iter().map(|it| it.text.len()).sum());
}

fn claims(samples: &[Sample], policy: &Policy) {
    let sources = common::example_sources();
    let answers: Vec<_> = samples.iter().map(|it| claim_json(it.text.lines())).collect();
    let to_html = |json| Answer::from_claims(json, policy, &sources).expect("an answer").to_html();
    let to_value = |json| serde_json::from_str::<serde_json::Value>(json).expect("JSON");
    let seconds =
        best_seconds([&|| answers.iter().for_each(|json| drop(black_box(to_html(json)))), &|| {
            answers.iter().for_each(|json| drop(black_box(to_value(json))))
        }]);
    let names = ["claimdown, each line as a claim, to HTML", "serde_json alone, to a Value"];
    report(&names, &seconds, answers.iter().map(String::len).sum());
}

fn pulldown(text: &str) -> String {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let mut html = String::with_capacity(text.len() * 3 / 2);
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(text, options));
    html
}

fn report(names: &[&str], seconds: &[f64], bytes: usize) {
    for (name, time) in names.iter().zip(seconds) {
        println!("  {name:<41} {:>5.0}  {:.2}", bytes as f64 / 1e6 / time, time / seconds[0]);
    }
}

/// One cited claim for each line.
fn claim_json<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let claim = |line| {
        format!(
            r#"{{"type":"claim","stance":"stated","evidence":[1],"text":{}}}"#,
            serde_json::json!(line)
        )
    };
    let claims: Vec<_> = lines.filter(|line| !line.trim().is_empty()).map(claim).collect();
    format!(r#"{{"blocks":[{}]}}"#, claims.join(","))
}
