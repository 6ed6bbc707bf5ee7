//! Inline content: one linear scan masks a shadow, pulldown-cmark parses that, and the characters
//! come from the original. A mask changes structure, never text.

mod brackets;
mod code;
mod emit;
mod emphasis;
mod looks;
mod marker;
mod math;
mod private_marker;
mod scan;
mod shadow;
mod tags;
mod url;

use std::ops::Range;

pub(super) use self::marker::Indexed;
pub(super) use self::scan::Scanned;
use self::shadow::Shadow;
#[cfg(feature = "providers")]
pub(crate) use self::{marker::MAX_MARKER_BYTES, private_marker::private_marker_fields};
use super::Reading;
use crate::check::{Raw, without_unfinished_sequence};
use crate::error::Result;

/// Buffers that outlive a run, so that most runs allocate nothing.
#[derive(Debug, Default)]
pub(in crate::input) struct Scratch {
    joined: String,
    shadow: Shadow,
    open: Vec<emit::Open>,
    /// An empty list, for the next paragraph.
    pub(super) lines: Vec<Range<usize>>,
    /// No dollar or backslash stands between the last line that was asked about and this offset.
    next_formula_sign: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Context {
    /// Whether markers and links to records are citations.
    pub cites: bool,
    pub is_cell: bool,
    /// Whether markers and bare URLs are the only syntax.
    pub is_plain: bool,
    /// Whether more text may follow, so that open syntax is completed or held back.
    pub is_unfinished: bool,
    /// Whether any more text would be on a new line.
    pub is_line_complete: bool,
}

impl Context {
    pub const PROSE: Self = Self {
        cites: true,
        is_cell: false,
        is_plain: false,
        is_unfinished: false,
        is_line_complete: false,
    };
    pub const CELL: Self = Self { is_cell: true, ..Self::PROSE };
}

/// Reads a heading or a cell.
pub(super) fn read_line(line: Range<usize>, context: Context, reading: &mut Reading<'_>) -> Result {
    let lines = [line];
    let scanned = scan_lines(&lines, context, &mut Indexed::default(), reading);
    emit_lines(&lines, &scanned, reading)
}

/// Reads a string of claim JSON, which has inline formatting and no citations.
pub(in crate::input) fn read_field(
    field: &Raw<'_>,
    is_unfinished: bool,
    reading: &mut Reading<'_>,
) -> Result {
    read_string(&field.trim(), Context { cites: false, is_unfinished, ..Context::PROSE }, reading)
}

/// Reads text that has citations and no formatting.
#[cfg(any(feature = "gate", feature = "html"))]
pub(in crate::input) fn read_plain(
    text: &Raw<'_>,
    is_unfinished: bool,
    reading: &mut Reading<'_>,
) -> Result {
    read_string(text, Context { is_plain: true, is_unfinished, ..Context::PROSE }, reading)
}

fn read_string(raw: &Raw<'_>, context: Context, reading: &mut Reading<'_>) -> Result {
    let text = if context.is_unfinished { without_unfinished_sequence(raw.text) } else { raw.text };
    let Scratch { shadow, open, .. } = reading.scratch;
    let scanned = scan::scan(text, context, reading.out.sources(), &mut Indexed::default(), shadow);
    emit::emit(text, &|part| raw.slice(part), &scanned, shadow, open, reading.out)
}

/// Scans `lines` as one run, for [`emit_lines`].
pub(super) fn scan_lines(
    lines: &[Range<usize>],
    context: Context,
    indexed: &mut Indexed,
    reading: &mut Reading<'_>,
) -> Scanned {
    let Scratch { joined, shadow, .. } = reading.scratch;
    let text = if let [line] = lines {
        &reading.input[line.clone()]
    } else {
        joined.clear();
        joined.extend(lines.iter().flat_map(|line| ["\n", &reading.input[line.clone()]]).skip(1));
        joined.as_str()
    };
    scan::scan(text, context, reading.out.sources(), indexed, shadow)
}

pub(super) fn emit_lines(
    lines: &[Range<usize>],
    scanned: &Scanned,
    reading: &mut Reading<'_>,
) -> Result {
    let Scratch { joined, shadow, open, .. } = reading.scratch;
    if let [line] = lines {
        let slice = |part: Range<usize>| {
            Raw::of(reading.input, line.start + part.start..line.start + part.end)
        };
        return emit::emit(
            &reading.input[line.clone()],
            &slice,
            scanned,
            shadow,
            open,
            reading.out,
        );
    }
    // Offsets come nearly in order, and an open formula can tie thousands of lines.
    let last_found = std::cell::Cell::new((0, 0));
    let in_input = |offset: usize| {
        let (mut index, mut start) = last_found.get();
        while offset < start {
            index -= 1;
            start -= lines[index].len() + 1;
        }
        while offset > start + lines[index].len() && index + 1 < lines.len() {
            start += lines[index].len() + 1;
            index += 1;
        }
        last_found.set((index, start));
        lines[index].end.min(lines[index].start + offset - start)
    };
    let text = joined.as_str();
    let raw = |part: Range<usize>| match in_input(part.start)..in_input(part.end) {
        range if !text[part.clone()].contains('\n') => Raw::of(reading.input, range),
        range => Raw::new(&text[part], range),
    };
    emit::emit(text, &raw, scanned, shadow, open, reading.out)
}

/// Lines must be asked about in order.
pub(super) fn may_hold_formula(line: Range<usize>, reading: &mut Reading<'_>) -> bool {
    let next = &mut reading.scratch.next_formula_sign;
    if *next < line.end {
        *next = math::next_sign(reading.input, line.start).unwrap_or(reading.input.len());
    }
    *next < line.end
}

/// The closer of a displayed formula that `lines` leave open.
pub(super) fn open_formula(lines: &[Range<usize>], reading: &mut Reading<'_>) -> Option<String> {
    scan_lines(lines, Context::PROSE, &mut Indexed::default(), reading).formula_closer
}

/// Finds the code spans and formulas of a table row, before it is split.
pub(super) struct Opaque {
    backticks: code::Backticks,
    is_partial: bool,
}

impl Opaque {
    pub fn new(is_partial: bool) -> Self {
        Self { backticks: code::Backticks::default(), is_partial }
    }

    /// The end of what starts with the backtick, dollar or backslash at `at`.
    pub fn end(&mut self, row: &str, at: usize) -> Option<usize> {
        if row.as_bytes()[at] == b'`' {
            let (length, span) = self.backticks.span(row, at);
            let unclosed = if self.is_partial { row.len() } else { at + length };
            return Some(span.map_or(unclosed, |span| span.end + length));
        }
        match math::find(row, at)? {
            math::Found::Formula { tex, end, .. } => {
                // In `| $a | b$ |` the dollars belong to two cells.
                let has_border =
                    row[tex.clone()].contains(" | ") && !row[tex].contains(['(', '{', '=', '\\']);
                (!has_border).then_some(end)
            }
            math::Found::Unclosed(open) => {
                (self.is_partial && open.is_likely(row)).then_some(row.len())
            }
        }
    }
}
