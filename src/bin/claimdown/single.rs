//! One answer in; its rendering or its findings out.

use std::io::{Read, Write};

use crate::job::Job;
use crate::{Failure, Outcome};

pub fn run(
    job: &Job,
    name: &str,
    input: impl Read,
    output: &mut impl Write,
) -> Result<Outcome, Failure> {
    // One byte more than the limit is enough to refuse an endless input.
    let mut text = Vec::new();
    let limit = job.policy.limits().input_bytes as u64 + 1;
    input.take(limit).read_to_end(&mut text).map_err(|cause| Failure::reading(name, &cause))?;
    let answer = job.answer(&text, &job.sources, job.partial).map_err(|error| {
        let detail = error.restricted_diagnostics().filter(|_| job.shows_diagnostics);
        let detail = detail.map(|detail| format!("\nrestricted: {detail:?}")).unwrap_or_default();
        Failure::Message(format!("{name}: {error} [{}]{detail}", error.code().as_str()))
    })?;

    if let Some(surface) = job.surface {
        let rendered = surface.render(&answer);
        if !rendered.is_empty() {
            writeln!(output, "{rendered}")?;
        }
        return Ok(Outcome::Clean);
    }
    let newlines: Vec<usize> = memchr::memchr_iter(b'\n', &text).collect();
    let line_of = |offset: usize| 1 + newlines.partition_point(|newline| *newline < offset);
    for finding in answer.findings() {
        writeln!(output, "{name}:{}: {finding}", line_of(finding.range().start))?;
    }
    for withheld in answer.restricted_diagnostics().iter().filter(|_| job.shows_diagnostics) {
        // `Debug` escapes whatever could drive a terminal.
        writeln!(
            output,
            "{name}:{}: restricted: {} {:?}",
            line_of(withheld.start),
            withheld.code,
            withheld.detail
        )?;
    }
    Ok(if answer.findings().is_empty() { Outcome::Clean } else { Outcome::Findings })
}
