//! Gives the checker the events of narrowed HTML, in which every tag is closed in turn.

use super::Reading;
use super::survey::{Content, FORMATS, Found};
use super::tokens::{Token, tokens};
use crate::check::{OpenLink, Raw};
use crate::error::Result;
use crate::input::markdown::read_plain;
use crate::tree::{Kind, Mark};

pub(super) fn write(
    html: &str,
    found: &[Found],
    is_unfinished: bool,
    reading: &mut Reading<'_>,
) -> Result {
    let mut writer = Writer {
        reading,
        is_unfinished,
        blocks: Vec::new(),
        formats: Vec::new(),
        opened: Vec::new(),
        leaf: Leaf::None,
        gap: Gap::LineStart,
        place: 0..0,
    };
    for (token, _) in tokens(html) {
        match token {
            Token::Start(tag) => {
                let found = tag.attribute("id").and_then(|id| found.get(id.parse::<usize>().ok()?));
                writer.place = found.map_or(writer.place, |found| found.range.clone());
                writer.start(&tag.name, found)?;
            }
            Token::End(name) => writer.end(&name)?,
            Token::Text(text) => writer.text(&text)?,
            Token::Comment => {}
        }
    }
    writer.end_paragraph()
}

struct Writer<'w, 'r> {
    reading: &'w mut Reading<'r>,
    is_unfinished: bool,
    blocks: Vec<Block>,
    /// The open inline tags. Their elements start with their first text in each block.
    formats: Vec<Format<'w>>,
    /// Those of them that have started.
    opened: Vec<Option<OpenLink>>,
    leaf: Leaf,
    gap: Gap,
    /// Where the last piece of the input stood.
    place: std::ops::Range<usize>,
}

/// An open block tag, and how many elements end with it.
struct Block {
    holds: Holds,
    elements: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Blocks,
    Items,
    /// With the number of rows so far.
    Rows(usize),
    Cells {
        header: bool,
    },
    /// It is the open leaf.
    Text,
    /// It has no element: it only parts what is around it.
    Nothing,
}

enum Format<'a> {
    Element(Kind),
    Link(Raw<'a>, &'a str),
    None,
}

enum Leaf {
    None,
    /// With the number of elements that end with it.
    Paragraph(usize),
    /// A heading or a cell, in which blocks are lines.
    Fixed,
    Code {
        language: String,
        text: String,
    },
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Gap {
    None,
    Space,
    Break,
    LineStart,
}

impl<'w> Writer<'w, '_> {
    fn start(&mut self, name: &str, found: Option<&'w Found>) -> Result {
        let content = found.map(|found| &found.kind);
        if let Leaf::Code { language, text } = &mut self.leaf {
            match content {
                Some(Content::Code { language: named }) => language.clone_from(named),
                _ => text.push_str(if name == "br" { "\n" } else { "" }),
            }
        }
        match name {
            "span" => Ok(()),
            "img" => self.image(content),
            "br" if matches!(self.leaf, Leaf::None | Leaf::Code { .. }) => Ok(()),
            "br" => {
                self.gap = if self.gap == Gap::LineStart { Gap::LineStart } else { Gap::Break };
                Ok(())
            }
            "hr" => self.block("div", None).and_then(|()| self.rule()),
            _ if FORMATS.contains(&name) => {
                self.formats.push(format(name, found));
                Ok(())
            }
            _ => self.block(name, content),
        }
    }

    fn end(&mut self, name: &str) -> Result {
        if FORMATS.contains(&name) {
            self.close_formats(self.formats.len().saturating_sub(1))?;
            self.formats.pop();
        } else if let Some(block) = self.blocks.pop_if(|_| name != "span") {
            self.end_paragraph()?;
            if block.holds == Holds::Text {
                self.close_formats(0)?;
                self.flush_code()?;
                self.leaf = Leaf::None;
            }
            (0..block.elements).for_each(|_| self.reading.out.close());
        }
        Ok(())
    }

    fn block(&mut self, name: &str, content: Option<&Content>) -> Result {
        self.end_paragraph()?;
        let level = name.strip_prefix('h').and_then(|level| level.parse().ok());
        let parent = self.parent();
        let (kind, holds) = match (name, parent, content) {
            (_, Holds::Text, _) => (None, Holds::Nothing),
            ("li", Holds::Items, _) => {
                (Some(Kind::Item { number: None, checked: None }), Holds::Blocks)
            }
            ("tr", Holds::Rows(rows), _) => {
                self.section(rows)?;
                (Some(Kind::Row), Holds::Cells { header: rows == 0 })
            }
            ("td", Holds::Cells { header }, _) => {
                (Some(Kind::Cell { header, align: None }), Holds::Text)
            }
            ("blockquote", ..) => (Some(Kind::BlockQuote), Holds::Blocks),
            ("ul", ..) => (Some(Kind::List { start: None }), Holds::Items),
            ("ol", _, Some(&Content::List { start })) => {
                (Some(Kind::List { start: Some(start) }), Holds::Items)
            }
            ("ol", ..) => (Some(Kind::List { start: Some(1) }), Holds::Items),
            ("table", ..) => (Some(Kind::Table), Holds::Rows(0)),
            ("pre", ..) => (None, Holds::Text),
            _ => level.map_or((None, Holds::Nothing), |level| {
                (Some(Kind::Heading { level }), Holds::Text)
            }),
        };
        let mut elements =
            if holds == Holds::Nothing || name == "li" { 0 } else { self.implied_item()? };
        if holds == Holds::Text {
            let language = if let Some(Content::Code { language }) = content {
                language.clone()
            } else {
                String::new()
            };
            self.leaf = if kind.is_some() {
                Leaf::Fixed
            } else {
                Leaf::Code { language, text: String::new() }
            };
            self.gap = Gap::LineStart;
        }
        if let Some(kind) = kind {
            self.reading.out.open_block(kind)?;
            elements += 1;
        }
        self.blocks.push(Block { holds, elements });
        Ok(())
    }

    /// The first row is the table's head, and the others its body.
    fn section(&mut self, rows: usize) -> Result {
        if let Some(table) = self.blocks.iter_mut().rfind(|block| block.holds != Holds::Nothing) {
            table.holds = Holds::Rows(rows + 1);
            table.elements += usize::from(rows == 0);
        }
        if rows == 1 {
            self.reading.out.close();
        }
        match rows {
            0 => self.reading.out.open_block(Kind::TableHead),
            1 => self.reading.out.open_block(Kind::TableBody),
            _ => Ok(()),
        }
    }

    fn rule(&mut self) -> Result {
        self.blocks.pop();
        if self.parent() == Holds::Blocks {
            self.reading.out.leaf_block(Kind::Rule)
        } else {
            Ok(())
        }
    }

    fn image(&mut self, content: Option<&Content>) -> Result {
        // A block of code can hold no mark, so it goes on after one.
        let is_in_code = self.flush_code()?;
        if is_in_code {
            self.leaf = Leaf::None;
        }
        self.start_text()?;
        let (out, place) = (&mut *self.reading.out, self.place.clone());
        if let Some(Content::Image { url, alt }) = content {
            out.open_image(&Raw::new(url, place.clone()))?;
            out.text(&Raw::new(&alt.replace(['\n', '\r'], " "), place))?;
        } else {
            out.open_inline(Kind::Mark(Mark::Removed))?;
        }
        out.close();
        if is_in_code {
            self.end_paragraph()?;
            self.leaf = Leaf::Code { language: String::new(), text: String::new() };
        }
        Ok(())
    }

    fn text(&mut self, text: &str) -> Result {
        if let Leaf::Code { text: code, .. } = &mut self.leaf {
            code.push_str(text);
            return Ok(());
        }
        let space =
            |gap: Gap, is_there: bool| if is_there && gap == Gap::None { Gap::Space } else { gap };
        self.gap = space(self.gap, text.starts_with(|c: char| c.is_ascii_whitespace()));
        let words = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        if words.is_empty() {
            return Ok(());
        }
        self.start_text()?;
        let raw = Raw::new(&words, self.place.clone());
        if self.opened.iter().flatten().any(|link| !link.shows_label()) {
            // The chip says the same.
        } else if self.is_in_inline_code() {
            self.reading.out.inline_code(&raw)?;
        } else {
            let is_growing = self.is_unfinished && self.place.end == self.reading.input.len();
            read_plain(&raw, is_growing, self.reading)?;
        }
        self.gap = space(self.gap, text.ends_with(|c: char| c.is_ascii_whitespace()));
        Ok(())
    }

    /// Opens what the next text stands in.
    fn start_text(&mut self) -> Result {
        if let Leaf::None = self.leaf {
            self.leaf = Leaf::Paragraph(1 + self.implied_item()?);
            self.reading.out.open_block(Kind::Paragraph)?;
            self.gap = Gap::LineStart;
        }
        let out = &mut *self.reading.out;
        match std::mem::replace(&mut self.gap, Gap::None) {
            Gap::Space => out.text(&Raw::new(" ", self.place.clone()))?,
            Gap::Break => out.soft_break(),
            Gap::None | Gap::LineStart => {}
        }
        for format in &self.formats[self.opened.len()..] {
            self.opened.push(match format {
                Format::Element(Kind::Code) | Format::None => None,
                Format::Element(kind) => out.open_inline(kind.clone()).map(|()| None)?,
                Format::Link(url, label) => Some(out.open_link(url, Some(label))?),
            });
        }
        Ok(())
    }

    fn close_formats(&mut self, keep: usize) -> Result {
        while self.opened.len() > keep {
            match (self.opened.pop().flatten(), &self.formats[self.opened.len()]) {
                (Some(link), _) => self.reading.out.close_link(link)?,
                (_, Format::Element(Kind::Code) | Format::None) => {}
                _ => self.reading.out.close(),
            }
        }
        Ok(())
    }

    fn end_paragraph(&mut self) -> Result {
        match &mut self.leaf {
            &mut Leaf::Paragraph(elements) => {
                self.close_formats(0)?;
                (0..elements).for_each(|_| self.reading.out.close());
                self.leaf = Leaf::None;
            }
            Leaf::Fixed if self.gap < Gap::Break => self.gap = Gap::Break,
            _ => {}
        }
        Ok(())
    }

    /// Writes the open block of code, and says whether there is one.
    fn flush_code(&mut self) -> Result<bool> {
        let Leaf::Code { language, text } = &self.leaf else { return Ok(false) };
        let out = &mut *self.reading.out;
        out.open_code_block(&Raw::new(language, self.place.clone()))?;
        out.code_text(&Raw::new(text.trim_matches('\n'), self.place.clone()))?;
        out.close();
        Ok(true)
    }

    /// A list holds only items. Returns how many elements that took.
    fn implied_item(&mut self) -> Result<usize> {
        if self.parent() != Holds::Items {
            return Ok(0);
        }
        self.reading.out.open_block(Kind::Item { number: None, checked: None }).map(|()| 1)
    }

    fn parent(&self) -> Holds {
        self.blocks
            .iter()
            .map(|block| block.holds)
            .rfind(|holds| *holds != Holds::Nothing)
            .unwrap_or(Holds::Blocks)
    }

    fn is_in_inline_code(&self) -> bool {
        self.formats.iter().any(|format| matches!(format, Format::Element(Kind::Code)))
    }
}

fn format<'a>(name: &str, found: Option<&'a Found>) -> Format<'a> {
    Format::Element(match (name, found) {
        ("a", Some(Found { kind: Content::Link { url, label }, range })) => {
            return Format::Link(Raw::new(url, range.clone()), label);
        }
        ("b", _) => Kind::Strong,
        ("i", _) => Kind::Emphasis,
        ("s", _) => Kind::Strikethrough,
        ("u", _) => Kind::Underline,
        ("sub", _) => Kind::Subscript,
        ("sup", _) => Kind::Superscript,
        ("kbd", _) => Kind::Keyboard,
        ("code", _) => Kind::Code,
        _ => return Format::None,
    })
}
