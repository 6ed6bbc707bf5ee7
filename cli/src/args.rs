//! The command line's arguments and help.

use std::path::PathBuf;

use claimdown::{Ending, Error, Format, Policy, Scripts};
use clap::{ArgGroup, Args, Parser, Subcommand};

use crate::file::InputFile;
use crate::gate::{self, GateArgs};
use crate::grounding::{GroundingArgs, SourceArgs};
use crate::prompt::PromptArgs;
use crate::surface::Output;
use crate::word::one_of;

const EXAMPLES: &str = "\
Examples:
  claimdown render answer.md --sources sources.json --to page > answer.html
  some-llm | claimdown render --to terminal --allow docs.example.com
  claimdown check --from claims answer.json --sources sources.json
  claimdown render --from anthropic response.json --trust-provider-sources
  claimdown check --jsonl answers.jsonl > findings.jsonl

Exit status: 0 on success, 1 if `check` has findings, 2 on an error.";

/// Makes a language model's output safe to show: no images, no HTML, links only where your policy
/// allows, and citations only from your own records.
#[derive(Parser)]
#[command(name = "claimdown", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Check an answer and write it out
    #[command(after_help = EXAMPLES)]
    Render {
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        input: Input,
    },
    /// Print an answer's findings and advisories; exit 1 if it has findings
    #[command(after_help = EXAMPLES)]
    Check {
        #[command(flatten)]
        input: Input,
        /// Also print refused URLs, guessed ids and other withheld model text; with --jsonl, count
        /// the refused addresses by host
        #[arg(long)]
        restricted_diagnostics: bool,
    },
    /// Write instructions and evidence for the model
    Prompt(PromptArgs),
    /// Write the JSON Schema of claim blocks, with the sources' ids
    Schema(SourceArgs),
    /// Allow, hold or reject a tool call; nothing is executed
    #[command(after_help = gate::EXAMPLES)]
    Gate(Box<GateArgs>),
    /// Write the Content-Security-Policy for a page that shows answers
    Csp {
        /// What runs on the page
        #[arg(long, value_parser = one_of(Scripts::ALL, Scripts::as_str), default_value = "none", ignore_case = true)]
        scripts: Scripts,
    },
    /// Wrap an answer with the evidence that the model saw; show it later with --from stored
    #[command(group = ArgGroup::new("seen").args(["sources", "no_sources"]).required(true))]
    Store {
        #[command(flatten)]
        file: InputFile,
        #[command(flatten)]
        form: FormArgs,
        #[command(flatten)]
        grounding: GroundingArgs,
        /// The model saw no records, so every reader may be shown the answer
        #[arg(long)]
        no_sources: bool,
    },
}

#[derive(Args)]
pub struct Input {
    #[command(flatten)]
    pub file: InputFile,
    #[command(flatten)]
    pub form: FormArgs,
    /// A policy in JSON or TOML [default: no link is allowed]
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// Allow https links to this host, or to *.this.host; may be repeated
    #[arg(long, value_name = "HOST")]
    allow: Vec<String>,
    #[command(flatten)]
    pub grounding: GroundingArgs,
    /// Cite the provider's own search results where no record matches
    #[arg(long)]
    trust_provider_sources: bool,
    /// Take the input for the start of a stream, and give its current frame
    #[arg(long, conflicts_with = "ending")]
    pub partial: bool,
    #[command(flatten)]
    pub extras: Extras,
}

#[derive(Args)]
pub struct FormArgs {
    /// The form of the model's output. "commonmark" is strict, as GitHub reads it. A provider's name
    /// is for its response, whole or streamed, and PROVIDER:claims for one that holds claim JSON
    #[arg(long, value_name = "FORMAT", default_value = "markdown")]
    #[arg(value_parser = one_of(Format::ALL, Format::as_str), ignore_case = true)]
    pub from: Format,
    /// The answer did not reach its end, for this reason; it shows as far as it came, with a notice
    #[arg(long, value_name = "HOW", value_parser = one_of(Ending::ALL, Ending::as_str), ignore_case = true)]
    pub ending: Option<Ending>,
}

#[derive(Args)]
#[command(next_help_heading = "Replies in JSON")]
pub struct Extras {
    /// Read one {"text", "id"?, "sources"?, "question"?, ...} a line, and write one reply a line
    #[arg(long)]
    pub jsonl: bool,
    /// Write one reply, {"output"?, "findings", "advisories"} or {"error"}
    #[arg(long, conflicts_with = "jsonl")]
    json: bool,
    /// Add "retry_message": what to tell the model so that it can answer again
    #[arg(long)]
    pub retry: bool,
    /// Add "statements", with their passages, for your verifier; see --verdicts
    #[arg(long)]
    pub statements: bool,
}

impl Extras {
    pub fn need_json(&self) -> bool {
        self.json || self.retry || self.statements
    }
}

impl Input {
    pub fn policy(&self) -> Result<Policy, Error> {
        let from_file = self.policy.as_ref().map(Policy::from_file).transpose()?;
        let mut policy = from_file.unwrap_or_default().to_builder();
        if self.trust_provider_sources {
            policy = policy.trust_provider_sources(true);
        }
        self.allow.iter().fold(policy, |policy, host| policy.allow(host.as_str())).build()
    }
}
