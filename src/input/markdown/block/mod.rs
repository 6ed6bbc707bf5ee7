//! Block structure, one line at a time. No line changes a block that has ended.

mod containers;
mod details;
mod fence;
mod line;
mod list;
mod paragraph;
mod program;
mod sign;
mod start;
mod table;

use std::ops::Range;

use self::containers::{Containers, Nesting};
use self::details::Summary;
pub(super) use self::details::TAGS as DETAILS_TAGS;
use self::fence::{CodeLines, Fence, Taken};
use self::line::{Above, LineCursor};
use self::list::CODE_INDENT;
use self::paragraph::Paragraph;
use self::program::Program;
use self::table::Table;
use super::Reading;
use super::inline::{self, Mode};
use crate::check::Raw;
use crate::error::Result;
use crate::tree::Kind;

#[derive(Debug, Clone, Default)]
pub(super) struct Blocks {
    containers: Containers,
    leaf: Leaf,
    last_text: Range<usize>,
    is_after_blank: bool,
    /// Whether the line being read has not ended yet.
    is_partial: bool,
}

#[derive(Debug, Clone, Default)]
enum Leaf {
    #[default]
    None,
    Paragraph(Paragraph),
    Fence(Fence),
    IndentedCode(CodeLines),
    Program(Program),
    Table(Table),
    Summary(Summary),
}

impl Blocks {
    pub fn line(
        &mut self,
        range: Range<usize>,
        is_partial: bool,
        reading: &mut Reading<'_>,
    ) -> Result {
        if is_partial && self.holds_back(&reading.input[range.clone()]) {
            return Ok(());
        }
        let mut line = LineCursor::new(reading.input, range.clone());
        let above =
            Above { text: &reading.input[self.last_text.clone()], is_blank: self.is_after_blank };
        self.is_partial = is_partial;
        if !self.continue_fence(&mut line, &above, reading)? {
            let nesting = self.containers.enter(&mut line, &above);
            let mut rest = line;
            if !self.continue_leaf(&line, nesting, reading)? {
                self.start_blocks(&mut rest, nesting, &above, reading)?;
            }
            if rest.start() > range.start {
                reading.out.markers(&Raw::of(reading.input, range.start..rest.start()))?;
            }
        }
        if let Leaf::None = self.leaf {
            reading.out.annotate_block(range.end)?;
        }
        self.is_after_blank = line.is_blank();
        if !line.is_blank() {
            self.last_text = line.range();
        }
        Ok(())
    }

    /// Settles the last whole line as soon as the start of the next shows that it is prose.
    pub fn settle_before(&mut self, next: &str, reading: &mut Reading<'_>) -> Result {
        if let Leaf::Paragraph(paragraph) = &mut self.leaf
            && paragraph.last_line(reading.input).is_some_and(|line| !line.contains('|'))
            && next.contains(char::is_alphanumeric)
        {
            return paragraph.settle(reading);
        }
        Ok(())
    }

    /// Whether an unfinished line should wait, because it could still become syntax.
    fn holds_back(&self, line: &str) -> bool {
        match &self.leaf {
            Leaf::Fence(fence) => fence.may_close_with(line),
            _ => start::is_undecided(line),
        }
    }

    pub fn is_in_fence(&self) -> bool {
        matches!(self.leaf, Leaf::Fence(_))
    }

    pub fn preview(self, reading: &mut Reading<'_>) -> Result {
        match self.leaf {
            Leaf::Paragraph(paragraph) => paragraph.preview(reading),
            _ => Ok(()),
        }
    }

    pub fn open_from(&self) -> Option<usize> {
        match &self.leaf {
            Leaf::Paragraph(paragraph) => paragraph.open_from(),
            _ => None,
        }
    }

    pub fn close_all(&mut self, reading: &mut Reading<'_>) -> Result {
        self.close_to(Nesting::default(), reading)
    }

    fn continue_fence<'a>(
        &mut self,
        line: &mut LineCursor<'a>,
        above: &Above<'_>,
        reading: &mut Reading<'_>,
    ) -> Result<bool> {
        let Leaf::Fence(fence) = &mut self.leaf else { return Ok(false) };
        let mut code = *line;
        if !self.containers.hold_code(&mut code, |line, item| fence.is_cut_by(line, item)) {
            return self.close_leaf(reading).map(|()| false);
        }
        match fence.take(&code, above, reading)? {
            Taken::Inside => {}
            Taken::Closer => self.close_leaf(reading)?,
            Taken::ClosedBefore => return self.close_leaf(reading).map(|()| false),
        }
        *line = code;
        Ok(true)
    }

    /// Gives `line` to the open leaf if it means something to it, other than more prose.
    fn continue_leaf(
        &mut self,
        line: &LineCursor<'_>,
        nesting: Nesting,
        reading: &mut Reading<'_>,
    ) -> Result<bool> {
        let is_held = self.containers.all_hold(nesting);
        match &mut self.leaf {
            Leaf::IndentedCode(code) if is_held && line.is_blank() => code.owed_newlines += 1,
            Leaf::IndentedCode(code) if is_held && nesting.is_code_indent(line) => {
                code.push(line.code(nesting.base + CODE_INDENT), reading)?;
            }
            Leaf::Program(program) if line.is_blank() => program.code.owed_newlines += 1,
            Leaf::Program(program) => {
                if !program.takes(line) {
                    return Ok(false);
                }
                program.code.push(line.code(0), reading)?;
            }
            _ if line.is_blank() || !self.containers.quotes_hold(nesting) => return Ok(false),
            Leaf::Table(table)
                if line.rest.starts_with('|') || is_held && table::is_bare_row(line.rest) =>
            {
                table.row(line.range(), self.is_partial, reading)?;
            }
            Leaf::Paragraph(paragraph) if paragraph.is_in_formula() => {
                if fence::opener(line.rest).is_some() {
                    return Ok(false);
                }
                paragraph.push(line.range(), self.is_partial, reading)?;
            }
            Leaf::Paragraph(_) => return self.promote_last_line(line, nesting, reading),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Makes the paragraph's last line a table's header or a heading, if `line` says so.
    fn promote_last_line(
        &mut self,
        line: &LineCursor<'_>,
        nesting: Nesting,
        reading: &mut Reading<'_>,
    ) -> Result<bool> {
        let Leaf::Paragraph(paragraph) = &mut self.leaf else { return Ok(false) };
        let Some(last) = paragraph.last_line(reading.input) else { return Ok(false) };
        let delimiter = table::delimiter_row(line.rest).filter(|_| last.contains('|'));
        if delimiter.is_some() || table::lacks_delimiter(last, line.rest) {
            let lead_in =
                delimiter.as_ref().and_then(|it| table::lead_in(last, line.rest, it.columns.len()));
            if let Some(length) = lead_in {
                paragraph.split_last(length, reading.input);
            }
            let header = std::mem::take(paragraph).close_before_last(reading)?;
            let is_row = delimiter.is_none();
            let mut table = Table::open(header, delimiter.unwrap_or_default(), false, reading)?;
            if is_row {
                table.row(line.range(), self.is_partial, reading)?;
            }
            self.leaf = Leaf::Table(table);
            return Ok(true);
        }
        // Under a sentence or several lines, `---` is a rule.
        let is_title =
            |level: &u8| *level == 1 || (paragraph.is_one_line() && !last.ends_with(['.', '。']));
        let is_under = self.containers.all_hold(nesting) && !nesting.is_code_indent(line);
        let Some(level) = start::underline(line.rest).filter(|level| is_under && is_title(level))
        else {
            return Ok(false);
        };
        let title = std::mem::take(paragraph).close_before_last(reading)?;
        self.leaf = Leaf::None;
        self.heading(level, title, reading).map(|()| true)
    }

    fn start_blocks(
        &mut self,
        line: &mut LineCursor<'_>,
        mut nesting: Nesting,
        above: &Above<'_>,
        reading: &mut Reading<'_>,
    ) -> Result {
        loop {
            let is_paragraph_open = matches!(self.leaf, Leaf::Paragraph(_));
            if let Leaf::Summary(summary) = &mut self.leaf
                && self.containers.all_hold(nesting)
            {
                if summary.take(line, self.is_partial, reading)? {
                    return Ok(());
                }
                self.close_leaf(reading)?;
                nesting.base = line.indent();
            } else if line.is_blank() {
                return self.close_to(nesting, reading);
            } else if nesting.is_code_indent(line)
                && !self.containers.forgives_indent(line, nesting, is_paragraph_open)
            {
                return self.indented(line, nesting, reading);
            } else if line.take_quote_marker() {
                self.close_leaf(reading)?;
                nesting = self.containers.open_quote(line, nesting, reading.out)?;
            } else if let Some(marker) =
                self.containers.item_marker(line, nesting, above, is_paragraph_open)
            {
                self.close_leaf(reading)?;
                nesting = self.containers.open_item(marker, line, nesting, reading.out)?;
            } else if let Some(length) = details::opener(line.rest) {
                self.close_leaf(reading)?;
                nesting = self.containers.open_details(nesting, reading.out)?;
                self.leaf = Leaf::Summary(Summary::default());
                line.skip(length);
            } else if let Some(depth) = self.containers.details_depth()
                && let Some((before, after)) = details::split_at_closer(line)
            {
                if !before.is_blank() {
                    self.start_leaf(before, nesting, reading)?;
                }
                self.close_leaf(reading)?;
                self.containers.close_to(depth, reading.out);
                (*line, nesting) =
                    (after, Nesting { depth: depth.min(nesting.depth), base: after.indent() });
            } else {
                return self.start_leaf(*line, nesting, reading);
            }
        }
    }

    fn start_leaf(
        &mut self,
        mut line: LineCursor<'_>,
        nesting: Nesting,
        reading: &mut Reading<'_>,
    ) -> Result {
        let range = line.range();
        if let Some((level, title)) = start::heading(line.rest) {
            self.close_to(nesting, reading)?;
            let title = range.start + title.start..range.start + title.end;
            let (words, header) = table::split_title(reading.input, title);
            self.heading(level, words, reading)?;
            return header.map_or(Ok(()), |header| self.prose(header, nesting, reading));
        } else if start::is_rule(line.rest) {
            self.close_to(nesting, reading)?;
            return reading.out.leaf_block(Kind::Rule);
        } else if nesting.depth == 0
            && line.indent() == 0
            && program::starts(&reading.input[range.clone()])
        {
            let mut program = Program::default();
            self.open_code(&line, nesting, reading)?;
            program.code.push(line.code(0), reading)?;
            self.leaf = Leaf::Program(program);
            return Ok(());
        } else if fence::opener(line.rest).is_none() {
            let text = &reading.input[range.clone()];
            let Some(length) = fence::trailing_opener(text).filter(|_| !self.is_partial) else {
                return self.prose(range, nesting, reading);
            };
            self.prose(
                range.start..range.start + text[..length].trim_end().len(),
                nesting,
                reading,
            )?;
            line.rest = &line.rest[length..];
        }
        self.close_to(nesting, reading)?;
        self.leaf = Leaf::Fence(Fence::open(&line, nesting.base, reading)?);
        Ok(())
    }

    fn indented(
        &mut self,
        line: &LineCursor<'_>,
        nesting: Nesting,
        reading: &mut Reading<'_>,
    ) -> Result {
        if let Leaf::Paragraph(_) = self.leaf {
            return self.prose(line.range(), nesting, reading);
        }
        self.open_code(line, nesting, reading)?;
        let mut code = CodeLines::default();
        code.push(line.code(nesting.base + CODE_INDENT), reading)?;
        self.leaf = Leaf::IndentedCode(code);
        Ok(())
    }

    fn open_code(
        &mut self,
        line: &LineCursor<'_>,
        nesting: Nesting,
        reading: &mut Reading<'_>,
    ) -> Result {
        self.close_to(nesting, reading)?;
        reading.out.open_code_block(&Raw::new("", line.end..line.end))
    }

    fn prose(
        &mut self,
        range: Range<usize>,
        nesting: Nesting,
        reading: &mut Reading<'_>,
    ) -> Result {
        let text = &reading.input[range.clone()];
        // A bold line straight after a list is the next section's title.
        let is_title = !self.containers.all_hold(nesting) && start::is_bold_line(text);
        let ends_list = self
            .containers
            .item(nesting.depth)
            .is_some_and(|item| item.ends_before(text, &reading.input[self.last_text.clone()]));
        if is_title || ends_list || !matches!(self.leaf, Leaf::Paragraph(_)) {
            self.close_to(nesting, reading)?;
            self.leaf = Leaf::Paragraph(Paragraph::new(reading));
        }
        match &mut self.leaf {
            Leaf::Paragraph(paragraph) => paragraph.push(range, self.is_partial, reading),
            _ => Ok(()),
        }
    }

    fn heading(&self, level: u8, title: Range<usize>, reading: &mut Reading<'_>) -> Result {
        reading.out.open_block(Kind::Heading { level })?;
        inline::read_line(title, Mode::PROSE.growing_if(self.is_partial), reading)?;
        reading.out.close();
        Ok(())
    }

    fn close_to(&mut self, nesting: Nesting, reading: &mut Reading<'_>) -> Result {
        self.close_leaf(reading)?;
        self.containers.close_to(nesting.depth, reading.out);
        Ok(())
    }

    #[inline]
    fn close_leaf(&mut self, reading: &mut Reading<'_>) -> Result {
        if matches!(self.leaf, Leaf::None) { Ok(()) } else { self.close_open_leaf(reading) }
    }

    fn close_open_leaf(&mut self, reading: &mut Reading<'_>) -> Result {
        match std::mem::take(&mut self.leaf) {
            Leaf::None => {}
            Leaf::Paragraph(paragraph) => paragraph.close(reading)?,
            Leaf::Fence(fence) => fence.close(reading)?,
            Leaf::IndentedCode(_) | Leaf::Program(_) => {
                reading.out.close();
                reading.out.annotate_block(self.last_text.end)?;
            }
            Leaf::Table(table) => table.close(reading),
            Leaf::Summary(_) => reading.out.close(),
        }
        Ok(())
    }
}
