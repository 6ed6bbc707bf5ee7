//! The `claimdown` command.

mod args;
mod batch;
mod file;
mod job;
mod request;
mod single;
mod summary;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use claimdown::{Error, Limits, StoredAnswer};
use clap::Parser;

use crate::args::{Cli, Command, Input};
use crate::job::Job;

/// How a run ended, as its exit status.
enum Outcome {
    Clean = 0,
    Findings = 1,
    Errors = 2,
}

enum Failure {
    Message(String),
    Writing(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Message(format!("{error} [{}]", error.code().as_str()))
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Writing(cause)
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let done =
        run(&cli.command, &mut output).and_then(|outcome| Ok(output.flush().map(|()| outcome)?));
    let outcome = done.unwrap_or_else(|failure| {
        let message = match failure {
            // The reader has all it wants, as with `| head`. A check that was cut short has not passed.
            Failure::Writing(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                let is_check = matches!(cli.command, Command::Check { .. });
                return if is_check { Outcome::Findings } else { Outcome::Clean };
            }
            Failure::Writing(cause) => format!("cannot write the output: {cause}"),
            Failure::Message(message) => message,
        };
        let _ = writeln!(io::stderr(), "claimdown: {message}");
        Outcome::Errors
    });
    ExitCode::from(outcome as u8)
}

fn run(command: &Command, output: &mut impl Write) -> Result<Outcome, Failure> {
    let written = match command {
        Command::Render { input, to } => {
            return answers(&Job::new(input, Some(*to))?, input, output);
        }
        Command::Check { input, restricted_diagnostics } => {
            let job = Job { shows_diagnostics: *restricted_diagnostics, ..Job::new(input, None)? };
            return answers(&job, input, output);
        }
        Command::Prompt(args) => request::prompt(args)?,
        Command::Schema(evidence) => request::schema(evidence)?,
        Command::Store { file, from, evidence } => {
            let text = file.read_text(from.max_bytes(&Limits::default()))?;
            StoredAnswer::new(*from, text, &evidence.sources()?).to_json()
        }
    };
    writeln!(output, "{written}")?;
    Ok(Outcome::Clean)
}

fn answers(job: &Job, input: &Input, output: &mut impl Write) -> Result<Outcome, Failure> {
    if input.jsonl {
        batch::run(job, &input.file, output)
    } else {
        single::run(job, &input.file, output)
    }
}
