//! `--jsonl`: one answer a line in, one result a line out, in constant memory.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read, Write};

use claimdown::{Answer, ErrorCode, Sources};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::file::{InputFile, without_bom};
use crate::grounding::Grounding;
use crate::job::{Job, Progress};
use crate::reply::{self, NoAnswer, Origin};
use crate::summary::Summary;
use crate::{Failure, Status};

/// Room on a line for its sources, beyond the answer with every byte escaped.
const SOURCES_BYTES: u64 = 64 << 20;
const BYTES_PER_ESCAPE: u64 = 6;

/// Each key but `id` and `text` stands in for the option of its name.
#[derive(Deserialize)]
struct LoggedAnswer<'a> {
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    text: Cow<'a, str>,
    sources: Option<&'a RawValue>,
    question: Option<&'a RawValue>,
    verdicts: Option<&'a RawValue>,
    partial: Option<&'a RawValue>,
    ending: Option<&'a RawValue>,
}

pub fn run(job: &Job, file: &InputFile, output: &mut impl Write) -> Result<Status, Failure> {
    let limit = job.max_bytes() as u64 * BYTES_PER_ESCAPE + SOURCES_BYTES;
    let mut input = BufReader::with_capacity(1 << 16, file.open()?);
    let mut summary = Summary::new(job);
    let mut bytes = Vec::new();
    let unreadable = |cause| file.fault(cause);
    for line in 1_u64.. {
        bytes.clear();
        if input.buffer().is_empty() {
            // The other end may be waiting for this reply before it sends more.
            output.flush()?;
        }
        let length = (&mut input).take(limit).read_until(b'\n', &mut bytes).map_err(unreadable)?;
        let json = without_bom(&bytes).trim_ascii();
        let (id, mut result) = if length == 0 {
            break;
        } else if length as u64 == limit && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n').map_err(unreadable)?;
            let message = format!("the line has more than {limit} bytes");
            (None, Err(NoAnswer::new(ErrorCode::TooLarge, message)))
        } else if json.is_empty() {
            continue;
        } else {
            match LoggedAnswer::parse(json) {
                Ok(request) => (request.id, request.answer(job)),
                Err(no_answer) => (id_of_bad_line(json), Err(no_answer)),
            }
        };
        if let Err(no_answer) = &mut result {
            no_answer.message.insert_str(0, &format!("line {line}: "));
        }
        summary.add(&result);
        reply::write(job, &result, Some(Origin { line, id }), output)?;
    }
    output.flush()?;
    Ok(summary.finish())
}

impl<'a> LoggedAnswer<'a> {
    fn parse(json: &'a [u8]) -> Result<Self, NoAnswer> {
        let parsed = serde_json::from_slice(json).map_err(|cause| {
            invalid(match cause.is_data() {
                true => "expected `text` to be a string, and each key once".into(),
                false => format!("column {}: expected UTF-8 JSON", cause.column()),
            })
        });
        // serde would take an array for it too.
        match json.starts_with(b"{") {
            true => parsed,
            false => Err(invalid(r#"expected one object a line, such as {"text": "..."}"#.into())),
        }
    }

    fn answer(self, job: &Job) -> Result<Answer, NoAnswer> {
        let own = Grounding {
            records: self.sources.map(|json| Sources::from_json(json.get())).transpose()?,
            question: option(self.question, "question")?,
            verdicts: option(self.verdicts, "verdicts")?,
        };
        let progress = match (option(self.partial, "partial")?, option(self.ending, "ending")?) {
            (None, None) => job.progress,
            (partial, ending) => Progress::new(partial == Some(true), ending),
        };
        Ok(job.answer(self.text.as_bytes(), &own.or(&job.grounding).into_sources(), progress)?)
    }
}

/// Reads one key by itself, so that an error can name it. serde's own message may quote the model's text.
fn option<T: DeserializeOwned>(json: Option<&RawValue>, key: &str) -> Result<Option<T>, NoAnswer> {
    let value = json.map(|json| serde_json::from_str(json.get())).transpose();
    value.map_err(|_| {
        invalid(format!("`{key}` has a value that it cannot take; see --{key} in the help"))
    })
}

fn invalid(message: String) -> NoAnswer {
    NoAnswer::new(ErrorCode::InvalidInput, message)
}

fn id_of_bad_line(json: &[u8]) -> Option<&RawValue> {
    #[derive(Deserialize)]
    struct OnlyId<'a> {
        #[serde(borrow)]
        id: &'a RawValue,
    }
    serde_json::from_slice(json).ok().filter(|_| json.starts_with(b"{")).map(|OnlyId { id }| id)
}
