//! Tables. Each row settles with its line.

use std::ops::Range;
use std::sync::Arc;

use super::Reading;
use crate::bytes::{any_of, find};
use crate::error::Result;
use crate::input::markdown::inline::{self, Context, Opaque};
use crate::tree::{Align, Kind};

#[derive(Debug, Clone)]
pub(super) struct Table {
    columns: Arc<[Option<Align>]>,
    has_body: bool,
}

/// The alignments of a delimiter row. It may have too few cells, too many, or the wrong dashes.
pub(super) fn delimiter_row(text: &str) -> Option<Vec<Option<Align>>> {
    let is_dash = |c: char| matches!(c, '-' | '–' | '—' | '=');
    let is_row = text.chars().all(|c| is_dash(c) || matches!(c, '|' | ':' | '+' | ' ' | '\t'))
        && text.contains('|')
        && text.contains(is_dash);
    let alignment = |cell: &str| match (cell.trim().starts_with(':'), cell.trim().ends_with(':')) {
        (true, true) => Some(Align::Center),
        (true, false) => Some(Align::Left),
        (false, true) => Some(Align::Right),
        (false, false) => None,
    };
    is_row.then(|| text.trim().trim_matches('|').split(['|', '+']).map(alignment).collect())
}

/// Whether two lines are a header and a first row with no delimiter row between them.
pub(super) fn lacks_delimiter(header: &str, row: &str) -> bool {
    let is_framed = |line: &str| line.starts_with("| ") && line.trim_ascii_end().ends_with(" |");
    let width = |line: &str| cells(line, None, false).len();
    is_framed(header) && is_framed(row) && width(header) > 1 && width(header) == width(row)
}

/// The length of a sentence that runs into the header on its line, as in `Prices: | a | b |`.
pub(super) fn lead_in(header: &str, delimiter: &str, columns: usize) -> Option<usize> {
    let has_one_more = || cells(header, None, false).len() == columns + 1;
    header.find('|').filter(|&at| {
        at > 0 && delimiter.starts_with('|') && header.ends_with('|') && has_one_more()
    })
}

impl Table {
    pub fn open(
        header: Range<usize>,
        mut columns: Vec<Option<Align>>,
        is_partial: bool,
        reading: &mut Reading<'_>,
    ) -> Result<Self> {
        let cells = cells(&reading.input[header.clone()], Some(columns.len()), is_partial);
        columns.resize(cells.len().max(1), None);
        let table = Self { columns: columns.into(), has_body: false };
        reading.out.open_block(Kind::Table)?;
        reading.out.open_block(Kind::TableHead)?;
        table.write(header, &cells, is_partial, reading)?;
        reading.out.close();
        Ok(table)
    }

    pub fn row(
        &mut self,
        row: Range<usize>,
        is_partial: bool,
        reading: &mut Reading<'_>,
    ) -> Result {
        // Some models rule off their rows.
        let text = &reading.input[row.clone()];
        if text.contains("---") && delimiter_row(text).is_some() {
            return Ok(());
        }
        if !std::mem::replace(&mut self.has_body, true) {
            reading.out.open_block(Kind::TableBody)?;
        }
        let mut cells = cells(&reading.input[row.clone()], Some(self.columns.len()), is_partial);
        while cells.len() > self.columns.len() && cells.last().is_some_and(Range::is_empty) {
            cells.pop();
        }
        self.write(row, &cells, is_partial, reading)
    }

    pub fn close(self, reading: &mut Reading<'_>) {
        if self.has_body {
            reading.out.close();
        }
        reading.out.close();
    }

    /// A short row is filled, and a long one keeps its extra cells.
    fn write(
        &self,
        row: Range<usize>,
        cells: &[Range<usize>],
        is_partial: bool,
        reading: &mut Reading<'_>,
    ) -> Result {
        reading.out.open_block(Kind::Row)?;
        for column in 0..cells.len().max(self.columns.len()) {
            let align = self.columns.get(column).copied().flatten();
            reading.out.open_block(Kind::Cell { header: !self.has_body, align })?;
            if let Some(cell) = cells.get(column) {
                let range = row.start + cell.start..row.start + cell.end;
                let is_unfinished = is_partial && range.end == row.end;
                inline::read_line(range, Context { is_unfinished, ..Context::CELL }, reading)?;
            }
            reading.out.close();
        }
        reading.out.close();
        Ok(())
    }
}

/// Pipes in code and formulas split nothing, unless that is the only way to fill the row.
fn cells(row: &str, expected: Option<usize>, is_partial: bool) -> Vec<Range<usize>> {
    let mut opaque = Opaque::new(is_partial);
    let protected = split(row, |at| opaque.end(row, at));
    if is_partial || expected.is_none_or(|expected| protected.len() >= expected) {
        return protected;
    }
    let plain = split(row, |_| None);
    if Some(plain.len()) == expected { plain } else { protected }
}

fn split(row: &str, mut opaque_end: impl FnMut(usize) -> Option<usize>) -> Vec<Range<usize>> {
    let trimmed = |cell: Range<usize>| {
        let start = cell.end - row[cell.clone()].trim_ascii_start().len();
        start..start + row[cell].trim_ascii().len()
    };
    let mut cells = Vec::new();
    let mut start = usize::from(row.starts_with('|'));
    let mut from = start;
    while let Some(at) = find(row.as_bytes(), from, any_of!(b'|' | b'\\' | b'`' | b'$')) {
        from = match row.as_bytes()[at] {
            b'|' => {
                cells.push(trimmed(start..at));
                start = at + 1;
                start
            }
            byte => opaque_end(at).unwrap_or(at + 1 + usize::from(byte == b'\\')),
        };
    }
    cells.extend(Some(trimmed(start..row.len())).filter(|last| !last.is_empty()));
    cells
}
