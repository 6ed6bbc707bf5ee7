//! `--to terminal` from a pipe: the answer shows as it arrives.

use std::io::{BufRead, BufReader, Write};

use claimdown::LiveTerminal;

use crate::file::InputFile;
use crate::job::{Job, Progress};
use crate::surface::Output;
use crate::{Failure, Status};

pub fn run(
    job: &Job,
    to: &Output,
    file: &InputFile,
    output: &mut impl Write,
) -> Result<Status, Failure> {
    let mut stream = job.stream(&job.grounding.clone().into_sources())?;
    let mut live = LiveTerminal::new(to.terminal(), to.draft_rows());
    let mut input = BufReader::with_capacity(1 << 16, file.open()?);
    loop {
        let chunk = input.fill_buf().map_err(|cause| file.fault(cause))?;
        let length = chunk.len();
        let step = match job.progress {
            _ if length > 0 => stream.push(chunk),
            Progress::EndedEarly(ending) => stream.finish_with(ending),
            Progress::Whole | Progress::Arriving => stream.finish(),
        };
        let step = step.map(drop);
        input.consume(length);
        output.write_all(live.update(&stream).as_bytes())?;
        output.flush()?;
        step?;
        if length == 0 {
            return Ok(Status::Clean);
        }
    }
}
