//! Strict CommonMark with GitHub's tables, strikethrough, task lists and alerts, read whole by
//! pulldown-cmark. It has none of the dialect's repairs, and the same checker.

mod definitions;
mod write;

use pulldown_cmark::{Options, Parser};

use self::definitions::Definitions;
use self::write::Writer;
use super::Reading;
use crate::check::{Checkpoint, Tail, without_unfinished_sequence};
use crate::error::Result;
use crate::unicode::without_bom;

pub(super) fn read<'r>(is_growing: bool, reading: &mut Reading<'r>) -> Result {
    let text = without_bom(reading.input);
    let start = reading.input.len() - text.len();
    let text = if is_growing { without_unfinished_sequence(text) } else { text };
    let (mut definitions, mut beginning) = (Definitions::default(), Checkpoint::default());
    let write = |definitions: &mut Definitions, reading: &mut Reading<'r>| {
        Writer::new(text, start, is_growing, definitions, reading)
            .write(parser(text).into_offset_iter())
    };
    reading.out.save(&mut beginning);
    write(&mut definitions, reading)?;
    if definitions.conclude(text) {
        reading.out.restore(&beginning, &mut Tail::default());
        write(&mut definitions, reading)?;
    }
    Ok(())
}

fn parser(text: &str) -> Parser<'_> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_GFM;
    Parser::new_ext(text, options)
}
