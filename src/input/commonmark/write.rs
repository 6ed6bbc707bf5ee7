//! Turns the parser's events into the checker's.

use std::ops::Range;

use pulldown_cmark::{
    Alignment, BlockQuoteKind, CodeBlockKind, Event, LinkType, OffsetIter, Tag, TagEnd,
};

use super::definitions::{Definitions, takes_over_citation};
use crate::check::{FindingCode, OpenLink, Raw};
use crate::error::Result;
use crate::input::Reading;
use crate::input::markdown::read_plain;
use crate::tree::{Alert, Align, Kind};

/// Offsets count in `text`, until [`Writer::place`] makes them the input's.
pub(super) struct Writer<'w, 'r> {
    text: &'r str,
    /// Where `text` starts in the input.
    start: usize,
    is_growing: bool,
    definitions: &'w mut Definitions,
    reading: &'w mut Reading<'r>,
    leaf: Leaf,
    /// Where the last content ended. Between there and the next block there may be definitions.
    covered: usize,
    /// An item waits for its first event, which may be its box.
    is_item_due: bool,
    /// Neighbouring text is read as one, since the parser splits it at each bracket.
    words: String,
    words_range: Range<usize>,
    /// The open links and images, each with its title.
    links: Vec<(Option<OpenLink>, String)>,
    /// How many elements are open in a link whose label is left out.
    skipped: usize,
    table: Table,
}

#[derive(Clone, Copy, PartialEq)]
enum Leaf {
    None,
    /// The parser gives no paragraph in a tight list, so each is opened by its first content.
    Paragraph,
    Code {
        owes_newline: bool,
    },
    Other,
}

#[derive(Default)]
struct Table {
    columns: Vec<Alignment>,
    column: usize,
    has_body: bool,
}

impl<'w, 'r> Writer<'w, 'r> {
    pub fn new(
        text: &'r str,
        start: usize,
        is_growing: bool,
        definitions: &'w mut Definitions,
        reading: &'w mut Reading<'r>,
    ) -> Self {
        Self {
            text,
            start,
            is_growing,
            definitions,
            reading,
            leaf: Leaf::None,
            covered: 0,
            is_item_due: false,
            words: String::new(),
            words_range: 0..0,
            links: Vec::new(),
            skipped: 0,
            table: Table::default(),
        }
    }

    pub fn write(mut self, mut events: OffsetIter<'_>) -> Result {
        while let Some((event, range)) = events.next() {
            if let Event::Start(tag @ (Tag::Link { id, .. } | Tag::Image { id, .. })) = &event
                && let Some(definition) = events.reference_definitions().get(id)
                && !takes_over_citation(tag, &self.text[range.clone()], self.reading.out.sources())
            {
                self.definitions.note_use(&definition.span);
            }
            self.event(event, range)?;
        }
        self.end_blocks_before(self.text.len())
    }

    fn event(&mut self, event: Event<'_>, range: Range<usize>) -> Result {
        match event {
            Event::Start(_) if self.skipped > 0 => self.skipped += 1,
            Event::End(_) if self.skipped > 0 => self.skipped -= 1,
            _ if self.skipped > 0 => {}
            Event::TaskListMarker(checked) => {
                self.covered = range.end;
                self.open_due_item(Some(checked))?;
            }
            Event::Start(Tag::Paragraph) => {}
            Event::Text(code) if matches!(self.leaf, Leaf::Code { .. }) => {
                self.code(&code, range)?
            }
            Event::Rule => {
                self.end_blocks_before(range.start)?;
                self.covered = range.end;
                self.reading.out.leaf_block(Kind::Rule)?;
            }
            Event::Start(tag) if !is_inline(tag.to_end()) => self.start_block(tag, range)?,
            Event::End(tag) if !is_inline(tag) => self.end_block(tag, range)?,
            event => self.inline(event, range)?,
        }
        Ok(())
    }

    fn start_block(&mut self, tag: Tag<'_>, range: Range<usize>) -> Result {
        let is_inside_block =
            matches!(tag, Tag::Item | Tag::TableHead | Tag::TableRow | Tag::TableCell);
        if !is_inside_block {
            self.end_blocks_before(range.start)?;
        }
        let kind = match tag {
            Tag::Heading { level, .. } => {
                self.leaf = Leaf::Other;
                Kind::Heading { level: level as u8 }
            }
            Tag::BlockQuote(None) => Kind::BlockQuote,
            Tag::BlockQuote(Some(kind)) => {
                self.covered = range.start + self.text[range].find(']').unwrap_or_default();
                Kind::Alert(alert(kind))
            }
            Tag::List(start) => Kind::List { start: start.map(|it| it as u32) },
            Tag::Item => {
                self.is_item_due = true;
                return Ok(());
            }
            Tag::CodeBlock(CodeBlockKind::Indented) => return self.start_code("", range),
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => return self.start_code(&info, range),
            Tag::Table(columns) => {
                (self.leaf, self.table) = (Leaf::Other, Table { columns, ..Table::default() });
                Kind::Table
            }
            Tag::TableHead => return self.start_row(Some(Kind::TableHead)),
            Tag::TableRow => {
                let is_first = !std::mem::replace(&mut self.table.has_body, true);
                return self.start_row(is_first.then_some(Kind::TableBody));
            }
            Tag::TableCell => self.table.next_cell(),
            Tag::HtmlBlock => return self.reading.out.raw_html(&self.typed(range)),
            _ => return Ok(()),
        };
        self.reading.out.open_block(kind)
    }

    fn start_row(&mut self, part: Option<Kind>) -> Result {
        self.table.column = 0;
        part.into_iter().chain([Kind::Row]).try_for_each(|kind| self.reading.out.open_block(kind))
    }

    fn end_block(&mut self, tag: TagEnd, range: Range<usize>) -> Result {
        self.flush()?;
        let elements = match tag {
            TagEnd::Item | TagEnd::BlockQuote(_) => {
                return self.end_blocks_before(range.end).map(|()| self.reading.out.close());
            }
            TagEnd::List(_) => 1,
            TagEnd::TableCell => {
                self.covered = self.covered.max(range.end);
                1
            }
            TagEnd::TableRow => {
                self.report_dropped(&self.typed(self.covered.min(range.end)..range.end))?;
                1
            }
            TagEnd::TableHead => 2,
            _ => {
                let is_open = std::mem::replace(&mut self.leaf, Leaf::None) != Leaf::None;
                self.covered = range.end;
                usize::from(is_open) + usize::from(tag == TagEnd::Table && self.table.has_body)
            }
        };
        (0..elements).for_each(|_| self.reading.out.close());
        Ok(())
    }

    fn start_code(&mut self, info: &str, range: Range<usize>) -> Result {
        self.leaf = Leaf::Code { owes_newline: false };
        let is_name = |word: &&str| {
            word.bytes().all(|it| it.is_ascii_alphanumeric() || b"+#._-".contains(&it))
        };
        let language = info.split([' ', '\t']).next().filter(is_name).unwrap_or_default();
        self.report_dropped(&Raw::new(&info[language.len()..], self.place(range.clone())))?;
        self.reading.out.open_code_block(&Raw::new(language, self.place(range)))
    }

    /// GitHub shows neither a fence's words after its language, nor cells beyond the header's.
    fn report_dropped(&mut self, dropped: &Raw<'_>) -> Result {
        match dropped.text.contains(|c: char| !c.is_whitespace() && c != '|') {
            true => self.reading.out.report_withheld(FindingCode::HiddenCharacters, dropped),
            false => Ok(()),
        }
    }

    /// Ends any paragraph, and shows the unused definitions up to `offset`.
    fn end_blocks_before(&mut self, offset: usize) -> Result {
        self.flush()?;
        if std::mem::replace(&mut self.leaf, Leaf::None) == Leaf::Paragraph {
            self.reading.out.close();
        }
        self.open_due_item(None)?;
        let gap = self.covered.min(offset)..offset;
        self.covered = self.covered.max(offset);
        let lines = self.definitions.lines_to_show(self.text, gap);
        if lines.is_empty() {
            return Ok(());
        }
        self.reading.out.open_block(Kind::Paragraph)?;
        for line in lines {
            let is_growing = self.is_growing && line.end == self.text.len();
            read_plain(&self.typed(line), is_growing, self.reading)?;
            self.reading.out.soft_break();
        }
        self.reading.out.close();
        Ok(())
    }

    fn open_due_item(&mut self, checked: Option<bool>) -> Result {
        match std::mem::take(&mut self.is_item_due) {
            true => self.reading.out.open_block(Kind::Item { number: None, checked }),
            false => Ok(()),
        }
    }

    /// The tree has a newline between lines of code, and none after the last.
    fn code(&mut self, code: &str, range: Range<usize>) -> Result {
        let lines = code.strip_suffix('\n');
        let leaf = std::mem::replace(&mut self.leaf, Leaf::Code { owes_newline: lines.is_some() });
        self.reading.out.code_space(usize::from(leaf == Leaf::Code { owes_newline: true }), 0)?;
        self.reading.out.code_text(&Raw::new(lines.unwrap_or(code), self.place(range)))
    }

    fn inline(&mut self, event: Event<'_>, range: Range<usize>) -> Result {
        if self.leaf == Leaf::None {
            self.end_blocks_before(range.start)?;
            self.leaf = Leaf::Paragraph;
            self.reading.out.open_block(Kind::Paragraph)?;
        }
        self.covered = self.covered.max(range.end);
        let typed = self.typed(range.clone());
        match &event {
            Event::Text(words) => return self.add_words(words, range),
            Event::Start(tag)
                if takes_over_citation(tag, typed.text, self.reading.out.sources()) =>
            {
                self.skipped = 1;
                // The parser's range leaves out the `[]` of a collapsed reference.
                let after = self.text[range.end..].strip_prefix("[]").map_or(0, |_| "[]".len());
                let range = range.start..range.end + after;
                return self.add_words(&self.text[range.clone()], range);
            }
            _ => self.flush()?,
        }
        let out = &mut *self.reading.out;
        match event {
            Event::Start(Tag::Emphasis) => out.open_inline(Kind::Emphasis)?,
            Event::Start(Tag::Strong) => out.open_inline(Kind::Strong)?,
            Event::Start(Tag::Strikethrough) => out.open_inline(Kind::Strikethrough)?,
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                out.open_image(&Raw::new(&dest_url, typed.range))?;
                self.links.push((None, title.into_string()));
            }
            Event::Start(Tag::Link { link_type, dest_url, title, .. }) => {
                self.start_link(link_type, &dest_url, &title, &typed)?;
            }
            Event::End(TagEnd::Link | TagEnd::Image) => self.end_link(typed.range)?,
            Event::End(_) => out.close(),
            Event::Code(code) => out.inline_code(&Raw::new(&code, typed.range))?,
            Event::SoftBreak | Event::HardBreak => out.soft_break(),
            Event::InlineHtml(tag) if is_break(&tag) => out.hard_break()?,
            Event::InlineHtml(tag) => {
                out.raw_html(&typed)?;
                self.add_words(&tag, range)?;
            }
            Event::Html(line) => self.add_words(&line, range)?,
            _ => {}
        }
        Ok(())
    }

    fn start_link(
        &mut self,
        link_type: LinkType,
        address: &str,
        title: &str,
        typed: &Raw<'_>,
    ) -> Result {
        let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
        let address = format!("{scheme}{address}");
        let inside = typed.text.get(1..typed.text.len() - 1).unwrap_or_default();
        let label_end = match link_type {
            LinkType::Inline => inside.rfind("]("),
            _ => inside.rfind("]["),
        };
        let label = &inside[..label_end.unwrap_or(inside.len())];
        let link =
            self.reading.out.open_link(&Raw::new(&address, typed.range.clone()), Some(label))?;
        self.skipped = usize::from(!link.shows_label());
        self.links.push((Some(link), title.into()));
        if self.skipped > 0 { self.end_link(typed.range.clone()) } else { Ok(()) }
    }

    /// A title would be hidden in a tooltip, so it follows as text.
    fn end_link(&mut self, place: Range<usize>) -> Result {
        let Some((link, title)) = self.links.pop() else { return Ok(()) };
        match link {
            Some(link) => self.reading.out.close_link(link)?,
            None => self.reading.out.close(),
        }
        if title.is_empty() {
            return Ok(());
        }
        self.reading.out.text(&Raw::new(&format!(" ({})", title.replace(['\n', '\r'], " ")), place))
    }

    /// Each line of `words` is read as a line.
    fn add_words(&mut self, words: &str, range: Range<usize>) -> Result {
        for (index, line) in words.split('\n').enumerate() {
            if index > 0 {
                self.flush()?;
                self.reading.out.soft_break();
            }
            let start = if self.words.is_empty() { range.start } else { self.words_range.start };
            self.words.push_str(line.trim_end_matches('\r'));
            self.words_range = start..range.end;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result {
        if self.words.is_empty() {
            return Ok(());
        }
        let typed = self.typed(self.words_range.clone());
        let words =
            if typed.text == self.words { typed } else { Raw::new(&self.words, typed.range) };
        read_plain(
            &words,
            self.is_growing && self.words_range.end == self.text.len(),
            self.reading,
        )?;
        self.words.clear();
        Ok(())
    }

    fn typed(&self, range: Range<usize>) -> Raw<'r> {
        Raw::of(self.reading.input, self.place(range))
    }

    fn place(&self, range: Range<usize>) -> Range<usize> {
        self.start + range.start..self.start + range.end
    }
}

impl Table {
    fn next_cell(&mut self) -> Kind {
        let align = match self.columns.get(self.column) {
            Some(Alignment::Left) => Some(Align::Left),
            Some(Alignment::Center) => Some(Align::Center),
            Some(Alignment::Right) => Some(Align::Right),
            Some(Alignment::None) | None => None,
        };
        self.column += 1;
        Kind::Cell { header: !self.has_body, align }
    }
}

fn is_inline(tag: TagEnd) -> bool {
    matches!(
        tag,
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image
    )
}

fn is_break(tag: &str) -> bool {
    tag.trim_matches(['<', '>', '/', ' ']).eq_ignore_ascii_case("br")
}

fn alert(kind: BlockQuoteKind) -> Alert {
    match kind {
        BlockQuoteKind::Note => Alert::Note,
        BlockQuoteKind::Tip => Alert::Tip,
        BlockQuoteKind::Important => Alert::Important,
        BlockQuoteKind::Warning => Alert::Warning,
        BlockQuoteKind::Caution => Alert::Caution,
    }
}
