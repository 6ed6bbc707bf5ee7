//! The `claimdown` command.

mod args;
mod batch;
mod file;
mod gate;
mod grounding;
mod job;
mod live;
mod prompt;
mod reply;
mod single;
mod summary;
mod surface;
mod word;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use claimdown::{Error, Format, Limits, StoredAnswer, Surface};
use clap::Parser;

use crate::args::{Cli, Command, Input};
use crate::job::{Job, Progress};

/// How a run ended, as its exit status.
enum Status {
    Clean = 0,
    Findings = 1,
    Errors = 2,
}

enum Failure {
    Message(String),
    Writing(io::Error),
}

impl Failure {
    fn at(path: &Path, cause: impl Display) -> Self {
        Self::Message(format!("{}: {cause}", path.display()))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Message(described(&error))
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Writing(cause)
    }
}

fn described(error: &Error) -> String {
    format!("{error} [{}]", error.code().as_str())
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let done =
        run(&cli.command, &mut output).and_then(|status| Ok(output.flush().map(|()| status)?));
    let status = done.unwrap_or_else(|failure| {
        let message = match failure {
            // The reader has all it wants, as with `| head`. A check that was cut short has not passed.
            Failure::Writing(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                let is_check = matches!(cli.command, Command::Check { .. } | Command::Gate(_));
                return if is_check { Status::Findings } else { Status::Clean };
            }
            Failure::Writing(cause) => format!("cannot write the output: {cause}"),
            Failure::Message(message) => message,
        };
        let _ = writeln!(io::stderr(), "claimdown: {message}");
        Status::Errors
    });
    ExitCode::from(status as u8)
}

fn run(command: &Command, output: &mut impl Write) -> Result<Status, Failure> {
    let written = match command {
        Command::Render { input, output: to } => {
            return answers(&Job::new(input, Some(to))?, input, output);
        }
        Command::Check { input, restricted_diagnostics } => {
            let job = Job { shows_diagnostics: *restricted_diagnostics, ..Job::new(input, None)? };
            return answers(&job, input, output);
        }
        Command::Gate(args) => return gate::run(args, output),
        Command::Prompt(args) => prompt::run(args)?,
        Command::Csp { scripts } => claimdown::content_security_policy(*scripts),
        Command::Schema(sources) => claimdown::claim_schema(&sources.read()?)?,
        Command::Store { file, form, grounding, .. } => {
            let text = file.read_text(form.from.max_bytes(&Limits::default()))?;
            let stored = StoredAnswer::new(form.from, text, &grounding.read()?.into_sources());
            form.ending.into_iter().fold(stored, StoredAnswer::with_ending).to_json()
        }
    };
    writeln!(output, "{written}")?;
    Ok(Status::Clean)
}

fn answers(job: &Job, input: &Input, output: &mut impl Write) -> Result<Status, Failure> {
    let can_stream = input.file.is_stdin()
        && job.progress != Progress::Arriving
        && job.format != Format::Stored
        && !job.extras.need_json();
    match job.output {
        _ if job.extras.jsonl => batch::run(job, &input.file, output),
        Some(to) if to.to == Surface::Terminal && can_stream => {
            live::run(job, to, &input.file, output)
        }
        _ => single::run(job, &input.file, output),
    }
}
