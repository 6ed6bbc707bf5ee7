//! One answer in; its rendering or its findings out.

use std::io::{self, Write};

use claimdown::{Answer, Surface};

use crate::file::InputFile;
use crate::job::Job;
use crate::reply::{self, NoAnswer};
use crate::surface::Output;
use crate::{Failure, Status, described};

pub fn run(job: &Job, file: &InputFile, output: &mut impl Write) -> Result<Status, Failure> {
    let text = file.read(job.max_bytes())?;
    let result = job.answer(&text, &job.grounding.clone().into_sources(), job.progress);
    let status = match &result {
        Ok(answer) if job.output.is_some() || answer.findings().is_empty() => Status::Clean,
        Ok(_) => Status::Findings,
        Err(_) => Status::Errors,
    };
    if job.extras.need_json() {
        reply::write(job, &result.map_err(NoAnswer::from), None, output)?;
        return Ok(status);
    }
    let answer = result.map_err(|error| {
        let detail = error.restricted_diagnostics().filter(|_| job.shows_diagnostics);
        let detail = detail.map(|detail| format!("\nrestricted: {detail:?}")).unwrap_or_default();
        file.fault(described(&error) + &detail)
    })?;
    match job.output {
        Some(to) => render(&answer, to, &file.name(), output)?,
        None => list_findings(job, &answer, &file.name(), &text, output)?,
    }
    Ok(status)
}

fn render(
    answer: &Answer,
    to: &Output,
    name: &str,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let rendered = to.render(answer.document())?;
    if rendered.is_empty() && matches!(to.to, Surface::Csv | Surface::Tsv) {
        let _ = writeln!(io::stderr(), "claimdown: {name}: no table to write");
    }
    let is_ended = rendered.is_empty() || rendered.ends_with('\n');
    Ok(write!(output, "{rendered}{}", if is_ended { "" } else { "\n" })?)
}

fn list_findings(
    job: &Job,
    answer: &Answer,
    name: &str,
    text: &[u8],
    output: &mut impl Write,
) -> io::Result<()> {
    let newlines: Vec<usize> = memchr::memchr_iter(b'\n', text).collect();
    // Inside a response, a range counts in the answer's text and not in the file.
    let place = |offset: usize| match job.format.wraps_text() {
        true => name.to_owned(),
        false => format!("{name}:{}", 1 + newlines.partition_point(|newline| *newline < offset)),
    };
    for finding in answer.findings() {
        writeln!(output, "{}: {finding}", place(finding.range().start))?;
    }
    for advisory in answer.advisories() {
        writeln!(output, "{}: advisory: {advisory}", place(advisory.range().start))?;
    }
    for withheld in answer.restricted_diagnostics().iter().filter(|_| job.shows_diagnostics) {
        // `Debug` escapes whatever could drive a terminal.
        let (place, code, detail) = (place(withheld.start), withheld.code, &withheld.detail);
        writeln!(output, "{place}: restricted: {code} {detail:?}")?;
    }
    Ok(())
}
