//! The command line's arguments and help.

use std::path::PathBuf;

use claimdown::{Error, Format, Policy, Sources};
use clap::{Args, Parser, Subcommand, ValueEnum};

const EXAMPLES: &str = "\
Examples:
  claimdown render answer.md --sources sources.json --to page > answer.html
  some-llm | claimdown render --allow docs.example.com
  claimdown check --from claims answer.json --sources sources.json
  claimdown check --jsonl answers.jsonl > findings.jsonl

Exit status: 0 on success, 1 if `check` has findings, 2 on an error.";

/// Makes a language model's output safe to show: no images, no HTML, links only where your policy
/// allows, and citations only from your own records.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Check an answer and write it out
    #[command(after_help = EXAMPLES)]
    Render {
        /// What to write
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        to: Surface,
        #[command(flatten)]
        input: Input,
    },
    /// Print an answer's findings; exit 1 if there are any
    #[command(after_help = EXAMPLES)]
    Check {
        #[command(flatten)]
        input: Input,
        /// Also print the refused URLs, guessed ids and other withheld model text
        #[arg(long)]
        restricted_diagnostics: bool,
    },
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Surface {
    /// An HTML fragment, with the list of cited sources
    #[default]
    Html,
    /// A self-contained HTML document with a strict CSP
    Page,
    /// The restricted tree, as versioned JSON
    Tree,
}

#[derive(Args)]
pub struct Input {
    /// The model's output, in UTF-8 [default: standard input]
    pub file: Option<PathBuf>,
    /// The form of the model's output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub from: Format,
    /// A policy in JSON or TOML [default: no link is allowed]
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// Allow https links to this host, or to *.this.host; may be repeated
    #[arg(long, value_name = "HOST")]
    allow: Vec<String>,
    /// The records that may be cited: [{"id": 1, "title": "...", "url": "..."}]
    #[arg(long, value_name = "FILE")]
    sources: Option<PathBuf>,
    /// Take the input for the start of a stream, and give its current frame
    #[arg(long)]
    pub partial: bool,
    /// Read one {"text", "sources"?, "partial"?} a line, and write one result a line
    #[arg(long)]
    pub jsonl: bool,
}

impl Input {
    pub fn policy(&self) -> Result<Policy, Error> {
        let from_file =
            self.policy.as_ref().map(Policy::from_file).transpose()?.unwrap_or_default();
        self.allow
            .iter()
            .fold(from_file.to_builder(), |policy, host| policy.allow(host.as_str()))
            .build()
    }

    pub fn sources(&self) -> Result<Sources, Error> {
        Ok(self.sources.as_ref().map(Sources::from_file).transpose()?.unwrap_or_default())
    }

    /// The file, unless the input is standard input.
    pub fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().filter(|path| path.as_os_str() != "-")
    }

    pub fn name(&self) -> String {
        self.path().map_or("stdin".into(), |path| path.display().to_string())
    }
}
