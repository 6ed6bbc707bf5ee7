//! The `claimdown` command.

mod args;
mod batch;
mod job;
mod single;
mod summary;

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::args::Cli;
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

impl Failure {
    fn reading(name: &str, cause: &io::Error) -> Self {
        Self::Message(format!("{name}: {cause}"))
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Writing(cause)
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = run(&cli).unwrap_or_else(|failure| {
        let message = match failure {
            // The reader has all it wants, as with `| head`. A check that was cut short has not passed.
            Failure::Writing(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                let is_check = matches!(cli.command, args::Command::Check { .. });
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

fn run(cli: &Cli) -> Result<Outcome, Failure> {
    let (job, input) = Job::new(&cli.command)
        .map_err(|error| Failure::Message(format!("{error} [{}]", error.code().as_str())))?;
    let name = input.name();
    let reader: Box<dyn Read> = match input.path() {
        Some(path) => Box::new(File::open(path).map_err(|cause| Failure::reading(&name, &cause))?),
        None => {
            if io::stdin().is_terminal() {
                let _ = writeln!(
                    io::stderr(),
                    "Reading standard input. End it with Ctrl-D, or name a file."
                );
            }
            Box::new(io::stdin().lock())
        }
    };
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let outcome = if input.jsonl {
        batch::run(&job, &name, reader, &mut output)?
    } else {
        single::run(&job, &name, reader, &mut output)?
    };
    output.flush()?;
    Ok(outcome)
}
