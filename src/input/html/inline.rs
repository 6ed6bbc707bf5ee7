//! Gives the checker the text of the tree, in the paragraphs and formats that it needs.

use std::ops::Range;

use super::Reading;
use super::dom::{Content, Node, Piece};
use crate::check::{Checker, Layout, OpenLink, Raw};
use crate::error::Result;
use crate::input::markdown::read_plain;
use crate::tree::{Kind, Mark};

pub(super) struct Inline<'w, 'r> {
    reading: &'w mut Reading<'r>,
    is_unfinished: bool,
    /// The open inline tags. Their elements start with their first text in each block.
    formats: Vec<Format<'w>>,
    /// Those of them that have started.
    started: Vec<Started>,
    leaf: Leaf<'w>,
    gap: Gap,
    /// Where the last piece of the input stood.
    place: Range<usize>,
}

pub(super) enum Format<'d> {
    Element(Kind),
    /// With its label, if that is one piece of text.
    Link(Raw<'d>, &'d str),
    Code {
        language: Option<&'d str>,
    },
}

enum Started {
    Element,
    Link(OpenLink),
    Nothing,
}

enum Leaf<'d> {
    None,
    Paragraph,
    /// A heading, a cell or a summary.
    Fixed,
    Code {
        language: &'d str,
        text: String,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    Space,
    Break,
    LineStart,
    AfterMarker,
}

impl<'d> Format<'d> {
    pub fn of(node: Node<'d>) -> Option<Self> {
        Some(Self::Element(match (node.name(), node.piece()) {
            ("a", Some(Piece { content: Content::Link { url }, range })) => {
                let mut children = node.children();
                let label = match (children.next().and_then(Node::content), children.next()) {
                    (Some(Content::Text(text)), None) => text,
                    _ => "…",
                };
                return Some(Self::Link(Raw::new(url, range.clone()), label));
            }
            ("code", _) => return Some(Self::Code { language: language(node.content()) }),
            ("b", _) => Kind::Strong,
            ("i", _) => Kind::Emphasis,
            ("s", _) => Kind::Strikethrough,
            ("u", _) => Kind::Underline,
            ("sub", _) => Kind::Subscript,
            ("sup", _) => Kind::Superscript,
            ("kbd", _) => Kind::Keyboard,
            _ => return None,
        }))
    }
}

impl<'w, 'r> Inline<'w, 'r> {
    pub fn new(reading: &'w mut Reading<'r>, is_unfinished: bool) -> Self {
        let (formats, started) = (Vec::new(), Vec::new());
        let (leaf, gap) = (Leaf::None, Gap::LineStart);
        Self { reading, is_unfinished, formats, started, leaf, gap, place: 0..0 }
    }

    pub fn out(&mut self) -> &mut Checker {
        self.reading.out
    }

    pub fn is_in_leaf(&self) -> bool {
        matches!(self.leaf, Leaf::Fixed | Leaf::Code { .. })
    }

    pub fn start_leaf(&mut self) {
        (self.leaf, self.gap) = (Leaf::Fixed, Gap::LineStart);
    }

    pub fn start_code(&mut self, content: Option<&'w Content>) {
        self.leaf = Leaf::Code { language: language(content).unwrap_or(""), text: String::new() };
    }

    pub fn end_leaf(&mut self) -> Result {
        self.close_formats(0)?;
        if let Leaf::Code { language, text } = std::mem::replace(&mut self.leaf, Leaf::None) {
            let out = &mut *self.reading.out;
            out.open_code_block(&Raw::new(language, self.place.clone()))?;
            out.code_text(&Raw::new(text.trim_matches('\n'), self.place.clone()))?;
            out.close();
        }
        Ok(())
    }

    /// A block starts or ends here.
    pub fn part(&mut self) -> Result {
        match &self.leaf {
            Leaf::Paragraph => {
                self.end_leaf()?;
                self.out().close();
            }
            Leaf::Code { text, .. } if text.ends_with('\n') => {}
            Leaf::Fixed if self.gap == Gap::AfterMarker => self.gap = Gap::Break,
            _ => self.line_break(),
        }
        Ok(())
    }

    pub fn line_break(&mut self) {
        match &mut self.leaf {
            Leaf::Code { text, .. } => text.push('\n'),
            _ => self.gap = self.gap.max(Gap::Break),
        }
    }

    pub fn start_format(&mut self, format: Format<'w>) {
        if let Leaf::Code { language, text } = &mut self.leaf {
            match format {
                Format::Code { language: Some(named) } => *language = named,
                // Code has no formats, and a script must not join the figure before it.
                Format::Element(Kind::Superscript) => text.push('^'),
                Format::Element(Kind::Subscript) => text.push('_'),
                _ => {}
            }
        }
        self.formats.push(format);
    }

    pub fn end_format(&mut self) -> Result {
        self.close_formats(self.formats.len() - 1)?;
        self.formats.pop();
        Ok(())
    }

    /// Writes the number or letter of a list item as text. The line still counts as starting after it.
    pub fn marker(&mut self, marker: &str) -> Result {
        if let Leaf::Code { text, .. } = &mut self.leaf {
            text.push_str(marker);
            return Ok(());
        }
        self.start_text()?;
        self.gap = Gap::AfterMarker;
        self.reading.out.plain_marker(&Raw::new(marker, self.place.clone()))
    }

    pub fn is_after_marker(&self) -> bool {
        self.gap == Gap::AfterMarker
    }

    pub fn piece(&mut self, piece: &Piece) -> Result {
        self.place = piece.range.clone();
        match (&piece.content, &mut self.leaf) {
            (Content::Text(more) | Content::Formula { tex: more, .. }, Leaf::Code { text, .. }) => {
                text.push_str(more);
                Ok(())
            }
            (Content::Text(text), _) => self.text(text),
            // A block of code can hold no mark, so it goes on after one.
            (_, Leaf::Code { .. }) => {
                self.end_leaf()?;
                self.piece(piece)?;
                self.part()?;
                self.start_code(None);
                Ok(())
            }
            (content, _) => self.start_text().and_then(|()| self.object(content)),
        }
    }

    fn object(&mut self, content: &Content) -> Result {
        let out = &mut *self.reading.out;
        let raw = |text| Raw::new(text, self.place.clone());
        match content {
            Content::Formula { tex, is_display } => {
                let layout = if *is_display { Layout::Display } else { Layout::Inline };
                return out.formula(&raw(tex), layout);
            }
            Content::Image(image) => {
                out.open_image(&raw(&image.url))?;
                out.text(&Raw::new(&image.alt.replace(['\n', '\r'], " "), self.place.clone()))?;
            }
            _ => out.open_inline(Kind::Mark(Mark::Removed))?,
        }
        out.close();
        Ok(())
    }

    fn text(&mut self, text: &str) -> Result {
        let is_space = |c: char| c.is_ascii_whitespace();
        self.gap = self.gap.max(if text.starts_with(is_space) { Gap::Space } else { Gap::None });
        let mut words = String::with_capacity(text.len());
        for word in text.split_ascii_whitespace() {
            words.extend([if words.is_empty() { "" } else { " " }, word]);
        }
        if words.is_empty() {
            return Ok(());
        }
        self.start_text()?;
        let raw = Raw::new(&words, self.place.clone());
        if self.started.iter().any(|it| matches!(it, Started::Link(link) if !link.shows_label())) {
            // The chip says the same.
        } else if self.formats.iter().any(|format| matches!(format, Format::Code { .. })) {
            self.reading.out.inline_code(&raw)?;
        } else {
            let is_growing = self.is_unfinished && self.place.end == self.reading.input.len();
            read_plain(&raw, is_growing, self.reading)?;
        }
        self.gap = if text.ends_with(is_space) { Gap::Space } else { Gap::None };
        Ok(())
    }

    /// Opens what the next text stands in.
    fn start_text(&mut self) -> Result {
        let out = &mut *self.reading.out;
        if let Leaf::None = self.leaf {
            out.open_block(Kind::Paragraph)?;
            (self.leaf, self.gap) = (Leaf::Paragraph, Gap::LineStart);
        }
        match std::mem::replace(&mut self.gap, Gap::None) {
            Gap::Space => out.text(&Raw::new(" ", self.place.clone()))?,
            Gap::Break => out.soft_break(),
            Gap::None | Gap::LineStart | Gap::AfterMarker => {}
        }
        for (at, format) in self.formats.iter().enumerate().skip(self.started.len()) {
            self.started.push(match format {
                Format::Link(url, label) => Started::Link(out.open_link(url, Some(label))?),
                Format::Element(kind) if !adds_nothing(kind, &self.formats[..at]) => {
                    out.open_inline(kind.clone()).map(|()| Started::Element)?
                }
                Format::Element(_) | Format::Code { .. } => Started::Nothing,
            });
        }
        Ok(())
    }

    fn close_formats(&mut self, keep: usize) -> Result {
        for started in self.started.drain(keep.min(self.started.len())..).rev() {
            match started {
                Started::Link(link) => self.reading.out.close_link(link)?,
                Started::Element => self.reading.out.close(),
                Started::Nothing => {}
            }
        }
        Ok(())
    }
}

/// Bold inside bold is no bolder, but a script of a script is another thing.
fn adds_nothing(kind: &Kind, outer: &[Format<'_>]) -> bool {
    !matches!(kind, Kind::Subscript | Kind::Superscript)
        && outer.iter().any(|format| matches!(format, Format::Element(open) if open == kind))
}

fn language(content: Option<&Content>) -> Option<&str> {
    match content? {
        Content::Code { language } => Some(language),
        _ => None,
    }
}
