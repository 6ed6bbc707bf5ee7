//! Block structure, one line at a time. No line changes a block that has ended.

mod containers;
mod fence;
mod line;
mod list;
mod paragraph;
mod start;
mod table;

use std::ops::Range;

use self::containers::{Containers, Place};
use self::fence::{CodeLines, Fence, Taken};
use self::line::Line;
use self::list::{CODE_INDENT, Marker};
use self::paragraph::Paragraph;
use self::table::Table;
use super::Reading;
use super::inline::{self, Context};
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
    Table(Table),
}

/// What came before the line being read.
struct Above<'a> {
    /// The last line with text.
    text: &'a str,
    /// Whether a blank line lies between.
    is_blank: bool,
}

impl Above<'_> {
    fn ends_with_colon(&self) -> bool {
        self.text.trim_end_matches('*').ends_with([':', '：'])
    }
}

impl Blocks {
    pub fn line(
        &mut self,
        range: Range<usize>,
        is_partial: bool,
        reading: &mut Reading<'_>,
    ) -> Result {
        let mut line = Line::new(reading.input, range.clone());
        let above =
            Above { text: &reading.input[self.last_text.clone()], is_blank: self.is_after_blank };
        self.is_partial = is_partial;
        if !self.continue_fence(&mut line, &above, reading)? {
            let place = self.containers.place(&mut line, &above);
            let mut rest = line;
            if !self.continue_leaf(&line, place, reading)? {
                self.start_blocks(&mut rest, place, &above, reading)?;
            }
            reading.out.markers(&Raw::of(reading.input, range.start..rest.range().start))?;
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
    pub fn holds_back(&self, line: &str) -> bool {
        match &self.leaf {
            Leaf::Fence(fence) => fence.may_close_with(line),
            _ => start::is_undecided(line),
        }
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
        self.close_to(Place::default(), reading)
    }

    fn continue_fence<'a>(
        &mut self,
        line: &mut Line<'a>,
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
        line: &Line<'_>,
        place: Place,
        reading: &mut Reading<'_>,
    ) -> Result<bool> {
        let is_held = self.containers.all_hold(place);
        match &mut self.leaf {
            Leaf::IndentedCode(code) if is_held && line.is_blank() => code.owed_newlines += 1,
            Leaf::IndentedCode(code) if is_held && place.is_code_indent(line) => {
                code.push(line.code(place.base + CODE_INDENT), reading)?;
            }
            _ if line.is_blank() || !self.containers.quotes_hold(place) => return Ok(false),
            Leaf::Table(table)
                if line.rest.starts_with('|') || is_held && is_bare_row(line.rest) =>
            {
                table.row(line.range(), self.is_partial, reading)?;
            }
            Leaf::Paragraph(paragraph) if paragraph.is_in_formula() => {
                if fence::opener(line.rest).is_some() {
                    return Ok(false);
                }
                paragraph.push(line.range(), self.is_partial, reading)?;
            }
            Leaf::Paragraph(_) => return self.promote_last_line(line, place, reading),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Makes the paragraph's last line a table's header or a heading, if `line` says so.
    fn promote_last_line(
        &mut self,
        line: &Line<'_>,
        place: Place,
        reading: &mut Reading<'_>,
    ) -> Result<bool> {
        let Leaf::Paragraph(paragraph) = &mut self.leaf else { return Ok(false) };
        let Some(last) = paragraph.last_line(reading.input) else { return Ok(false) };
        let delimiter = table::delimiter_row(line.rest).filter(|_| last.contains('|'));
        if delimiter.is_some() || table::lacks_delimiter(last, line.rest) {
            let lead_in =
                delimiter.as_ref().and_then(|it| table::lead_in(last, line.rest, it.len()));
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
        let is_under = self.containers.all_hold(place) && !place.is_code_indent(line);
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
        line: &mut Line<'_>,
        mut place: Place,
        above: &Above<'_>,
        reading: &mut Reading<'_>,
    ) -> Result {
        loop {
            if line.is_blank() {
                return self.close_to(place, reading);
            } else if place.is_code_indent(line) && !self.forgives_indent(line, place) {
                return self.indented(line, place, reading);
            } else if line.take_quote_marker() {
                self.close_leaf(reading)?;
                place = self.containers.open_quote(line, place, reading.out)?;
            } else if let Some(marker) = self.item_marker(line, place, above) {
                self.close_leaf(reading)?;
                place = self.containers.open_item(marker, line, place, reading.out)?;
            } else {
                return self.start_leaf(*line, place, reading);
            }
        }
    }

    fn start_leaf(
        &mut self,
        mut line: Line<'_>,
        place: Place,
        reading: &mut Reading<'_>,
    ) -> Result {
        let range = line.range();
        if let Some((level, title)) = start::heading(line.rest) {
            self.close_to(place, reading)?;
            return self.heading(
                level,
                range.start + title.start..range.start + title.end,
                reading,
            );
        } else if start::is_rule(line.rest) {
            self.close_to(place, reading)?;
            return reading.out.leaf_block(Kind::Rule);
        } else if fence::opener(line.rest).is_none() {
            let text = &reading.input[range.clone()];
            let Some(length) = fence::trailing_opener(text).filter(|_| !self.is_partial) else {
                return self.prose(range, place, reading);
            };
            self.prose(range.start..range.start + text[..length].trim_end().len(), place, reading)?;
            line.rest = &line.rest[length..];
        }
        self.close_to(place, reading)?;
        self.leaf = Leaf::Fence(Fence::open(&line, place.base, reading)?);
        Ok(())
    }

    /// Models over-indent lists and fences far more often than they mean indented code.
    fn forgives_indent(&self, line: &Line<'_>, place: Place) -> bool {
        let is_in_item = self.containers.parent_item(place).is_some();
        match fence::opener(line.rest) {
            Some((_, info)) => is_in_item || !info.is_empty(),
            None => Marker::parse(line.rest).is_some_and(|marker| {
                is_in_item
                    || !marker.symbol.is_ascii()
                    || matches!(self.leaf, Leaf::Paragraph(_))
                    || self.containers.sibling(place, &marker).is_some()
            }),
        }
    }

    fn item_marker(&self, line: &Line<'_>, place: Place, above: &Above<'_>) -> Option<Marker> {
        let is_in_paragraph =
            matches!(self.leaf, Leaf::Paragraph(_)) && self.containers.all_hold(place);
        let interrupted = is_in_paragraph.then_some(above.text);
        let is_nested = self.containers.parent_item(place).is_some() || line.indent() > place.base;
        Marker::parse(line.rest).filter(|marker| {
            self.containers.sibling(place, marker).is_some()
                || marker.starts_list(interrupted, is_nested, above)
        })
    }

    fn indented(&mut self, line: &Line<'_>, place: Place, reading: &mut Reading<'_>) -> Result {
        if let Leaf::Paragraph(_) = self.leaf {
            return self.prose(line.range(), place, reading);
        }
        self.close_to(place, reading)?;
        reading.out.open_code_block(&Raw::new("", line.end..line.end))?;
        let mut code = CodeLines::default();
        code.push(line.code(place.base + CODE_INDENT), reading)?;
        self.leaf = Leaf::IndentedCode(code);
        Ok(())
    }

    fn prose(&mut self, range: Range<usize>, place: Place, reading: &mut Reading<'_>) -> Result {
        // A bold line straight after a list is the next section's title.
        let is_title =
            !self.containers.all_hold(place) && is_bold_line(&reading.input[range.clone()]);
        if is_title || !matches!(self.leaf, Leaf::Paragraph(_)) {
            self.close_to(place, reading)?;
            self.leaf = Leaf::Paragraph(Paragraph::new(reading));
        }
        match &mut self.leaf {
            Leaf::Paragraph(paragraph) => paragraph.push(range, self.is_partial, reading),
            _ => Ok(()),
        }
    }

    fn heading(&self, level: u8, title: Range<usize>, reading: &mut Reading<'_>) -> Result {
        reading.out.open_block(Kind::Heading { level })?;
        inline::read_line(
            title,
            Context { is_unfinished: self.is_partial, ..Context::PROSE },
            reading,
        )?;
        reading.out.close();
        Ok(())
    }

    fn close_to(&mut self, place: Place, reading: &mut Reading<'_>) -> Result {
        self.close_leaf(reading)?;
        self.containers.close_to(place.depth, reading.out);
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
            Leaf::IndentedCode(_) => {
                reading.out.close();
                reading.out.annotate_block(self.last_text.end)?;
            }
            Leaf::Table(table) => table.close(reading),
        }
        Ok(())
    }
}

/// A table row without its outer pipes, which starts no other block.
fn is_bare_row(text: &str) -> bool {
    text.contains('|')
        && !text.starts_with('>')
        && Marker::parse(text).is_none()
        && start::heading(text).is_none()
        && fence::opener(text).is_none()
}

fn is_bold_line(text: &str) -> bool {
    let inside =
        text.strip_prefix("**").and_then(|it| it.trim_end_matches([':', '：']).strip_suffix("**"));
    inside.is_some_and(|inside| !inside.contains("**"))
}
