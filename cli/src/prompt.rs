//! `prompt`: what goes to the model.

use claimdown::{Error, Field, Format, Prompt, PromptOptions, Sources};
use clap::Args;

use crate::grounding::SourceArgs;
use crate::word::one_of;

#[derive(Args)]
pub struct PromptArgs {
    #[command(flatten)]
    sources: SourceArgs,
    /// What the user asked; the prompt ends with it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    question: Option<String>,
    /// The form of answer to ask for
    #[arg(long, value_parser = one_of(&[Format::Markdown, Format::Claims], Format::as_str), default_value = "markdown", ignore_case = true)]
    format: Format,
    /// What the model sees of each record beside its id
    #[arg(
        long,
        value_parser = one_of(Field::ALL, Field::as_str),
        value_delimiter = ',',
        default_value = "title,text",
        ignore_case = true
    )]
    fields: Vec<Field>,
    /// Fail, naming the records that do not fit, if the prompt is larger
    #[arg(long, value_name = "BYTES", default_value_t = PromptOptions::default().max_bytes)]
    max_bytes: usize,
    /// Write JSON, whose "messages" are ready for a chat API
    #[arg(long)]
    json: bool,
}

pub fn run(args: &PromptArgs) -> Result<String, Error> {
    let mut options = PromptOptions::default();
    options.format = args.format;
    options.fields.clone_from(&args.fields);
    options.max_bytes = args.max_bytes;
    let sources = args.question.iter().fold(args.sources.read()?, Sources::with_question);
    let prompt = Prompt::new(&sources, &options)?;
    Ok(if args.json { serde_json::json!(prompt).to_string() } else { prompt.to_string() })
}
