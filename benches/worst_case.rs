//! Repeats each piece of syntax, and each pair, to find inputs that cost more than linear time:
//! `cargo bench --bench worst_case`

use std::time::Instant;

use claimdown::{Answer, Policy, Source, Sources};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "a", " ", "\n", "\u{2003}", "*", "**", " **", "_", "__a", "~~", "`", "``", "\\", "&", "&a", "[", "]", "[1]", "[1, 2]", "a[0]", "【",
    "](", "](a.b)", "](<", " \"", "(", ")", "![", "<", "<b>", "</b>", ">", "<a:", "https://", "$", "$$", "$a", "\\(", "\\)", "\\[",
    "\\begin{cases}", "\\end{cases}", "\\boxed{", "|", "|-|\n", "- ", "1. ", "# ", "```", "\u{200d}", "<think>", "`</think>",
];

fn main() {
    let sources = Sources::new([Source::new(1, "T")]).expect("sources");
    let seconds = |unit: &str, bytes: usize| {
        let text = unit.repeat(bytes / unit.len());
        let run = |_| {
            let start = Instant::now();
            drop(Answer::from_markdown(&text, &Policy::default(), &sources).map(|it| it.to_html()));
            start.elapsed().as_secs_f64()
        };
        (0..2).map(run).fold(f64::INFINITY, f64::min)
    };
    let units = PIECES
        .iter()
        .flat_map(|first| PIECES[1..].iter().map(move |second| format!("{first}{second}")));
    let mut results: Vec<_> =
        units.map(|unit| (seconds(&unit, 100_000), seconds(&unit, 10_000), unit)).collect();
    results.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("The slowest of {} inputs: ms for 100 KB, and its ratio to 10 KB", results.len());
    for (large, small, unit) in &results[..20] {
        println!("{:>8.1} {:>6.1}  {unit:?}", large * 1e3, large / small);
    }
}
