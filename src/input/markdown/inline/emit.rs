//! Parses a shadow, and gives the checker the original's characters and the scan's atoms.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::marker::Part;
use super::private_marker;
use super::scan::Scanned;
use super::shadow::{Atom, AtomKind, PREFIX, Shadow, Side};
use super::tags::Format;
use crate::check::{Checker, FindingCode, OpenLink, Raw};
use crate::error::Result;
use crate::tree::Kind;
use crate::unicode::end_of_word;

/// Gives a range of the run with its place in the input.
pub(super) type Slice<'a> = &'a dyn Fn(Range<usize>) -> Raw<'a>;

pub(super) fn emit<'a>(
    text: &'a str,
    slice: Slice<'a>,
    scanned: &'a Scanned,
    shadow: &'a Shadow,
    open: &'a mut Vec<Open>,
    out: &'a mut Checker,
) -> Result {
    if !scanned.needs_parser && shadow.atoms.is_empty() && out.next_annotation().is_none() {
        return out.text(&slice(0..scanned.end));
    }
    // A preview that failed may have left some.
    open.clear();
    let mut emitter = Emitter {
        text: &text[..scanned.end],
        slice,
        scanned,
        atoms: &shadow.atoms,
        marker_parts: &shadow.marker_parts,
        out,
        open,
        pending: Cow::Borrowed(""),
        pending_range: 0..0,
        shown_from: 0,
    };
    match scanned.needs_parser.then(|| shadow.as_str()).flatten() {
        Some(shadow) => emitter.parse(shadow)?,
        None => emitter.original(0..scanned.end)?,
    }
    emitter.close_tags()?;
    emitter.reach(scanned.end)
}

struct Emitter<'a> {
    text: &'a str,
    slice: Slice<'a>,
    scanned: &'a Scanned,
    /// Those not yet reached.
    atoms: &'a [Atom],
    marker_parts: &'a [Part],
    out: &'a mut Checker,
    open: &'a mut Vec<Open>,
    /// Neighbouring text is joined before it is cleaned, as a reader would see it.
    pending: Cow<'a, str>,
    pending_range: Range<usize>,
    /// Text before this offset is not shown: the parenthesis that closes a chip.
    shown_from: usize,
}

#[derive(Debug)]
pub(super) enum Open {
    Element,
    Tag(Format),
    Link(OpenLink),
}

impl Emitter<'_> {
    fn parse(&mut self, shadow: &str) -> Result {
        let mut events = Parser::new_ext(shadow, Options::ENABLE_STRIKETHROUGH).into_offset_iter();
        let mut titles = Vec::new();
        while let Some((event, in_shadow)) = events.next() {
            let in_text = |offset: usize| offset.saturating_sub(PREFIX.len()).min(self.text.len());
            let range = in_text(in_shadow.start)..in_text(in_shadow.end);
            if let Event::Start(_) = event {
                self.reach(range.start)?;
            }
            match event {
                Event::Start(Tag::Emphasis) => self.start(Kind::Emphasis)?,
                Event::Start(Tag::Strong) => self.start(Kind::Strong)?,
                Event::Start(Tag::Strikethrough) => self.start(Kind::Strikethrough)?,
                Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => {
                    self.end()?
                }
                Event::Start(Tag::Image { dest_url, title, .. }) => {
                    self.flush()?;
                    self.out.open_image(&Raw::new(&dest_url, (self.slice)(range).range))?;
                    self.open.push(Open::Element);
                    titles.push(title);
                }
                Event::Start(Tag::Link { link_type, dest_url, title, .. }) => {
                    if self.start_link(link_type, &dest_url, range.clone())? {
                        titles.push(title);
                    } else {
                        events.find(|(event, end)| {
                            *event == Event::End(TagEnd::Link) && *end == in_shadow
                        });
                        self.end_titled(&title, range)?;
                    }
                }
                Event::End(TagEnd::Link | TagEnd::Image) => {
                    self.end_titled(&titles.pop().unwrap_or("".into()), range)?;
                }
                Event::Text(decoded) if *decoded != shadow[in_shadow] => {
                    self.reach(range.start)?;
                    self.join(&decoded, range);
                }
                Event::Start(_) | Event::End(_) => {}
                _ => self.original(range)?,
            }
        }
        Ok(())
    }

    /// Emits the original's `range`, with the atoms in it.
    fn original(&mut self, mut range: Range<usize>) -> Result {
        while let Some((atom, later)) = self.atoms.split_first()
            && atom.range.start < range.end
        {
            self.atoms = later;
            if atom.range.start >= range.start {
                self.prose(range.start..atom.range.start)?;
                if !atom.kind.closes() {
                    self.reach(atom.range.start)?;
                }
                self.atom(atom)?;
                range.start = atom.range.end.min(range.end);
            }
        }
        self.prose(range)
    }

    /// Adds text, and after whole words the provider's citations that fall inside it. One at its
    /// very end waits, so that it follows any emphasis that ends there.
    #[inline]
    fn prose(&mut self, mut range: Range<usize>) -> Result {
        range.start = range.start.max(self.shown_from).min(range.end);
        while let Some(at) = self.out.next_annotation().filter(|_| !range.is_empty()) {
            let due = range.start + at.saturating_sub((self.slice)(range.clone()).range.start);
            let Some(end) = (due < range.end)
                .then(|| end_of_word(self.text, due))
                .filter(|end| *end < range.end)
            else {
                break;
            };
            self.verbatim(range.start..end);
            self.reach(end)?;
            range.start = end;
        }
        self.verbatim(range);
        Ok(())
    }

    /// Adds the provider's citations that are due at `offset`.
    #[inline]
    fn reach(&mut self, offset: usize) -> Result {
        let Some(at) = self.out.next_annotation() else { return Ok(()) };
        let offset = offset.min(self.text.len());
        let reached = (self.slice)(offset..offset).range.start;
        if at > reached {
            return Ok(());
        }
        self.flush()?;
        self.out.annotate(reached)
    }

    fn atom(&mut self, atom: &Atom) -> Result {
        // A preview may end inside the white space of its last atom.
        let clip =
            |range: &Range<usize>| range.start.min(self.text.len())..range.end.min(self.text.len());
        let raw = |range: &Range<usize>| (self.slice)(clip(range));
        match &atom.kind {
            AtomKind::Hidden => Ok(()),
            AtomKind::Text | AtomKind::Delimiter(None) => {
                self.verbatim(clip(&atom.range));
                Ok(())
            }
            AtomKind::Code(code) => self.code(&raw(code)),
            AtomKind::Formula { tex, layout } => {
                let tex = raw(tex);
                self.flush()?;
                self.out.formula(&tex, *layout)
            }
            AtomKind::Marker(parts) => {
                self.marker(&raw(&atom.range), &self.marker_parts[parts.clone()])
            }
            AtomKind::Url if !self.out.policy().autolinks() => {
                self.verbatim(clip(&atom.range));
                Ok(())
            }
            AtomKind::Url => {
                let url = raw(&atom.range);
                self.flush()?;
                self.out.bare_url(&url)
            }
            AtomKind::LinkStart(tail) => {
                let url = &self.text[tail.start + "](".len()..tail.end - 1];
                if !self.start_link(LinkType::Inline, url, atom.range.start..tail.end)? {
                    self.shown_from = self.shown_from.max(tail.start);
                    self.atoms =
                        &self.atoms[self.atoms.partition_point(|it| it.range.start < tail.start)..];
                }
                Ok(())
            }
            AtomKind::LinkEnd => self.end(),
            AtomKind::LineEnd => self.flush().map(|()| self.out.soft_break()),
            AtomKind::BreakTag => self.flush().and_then(|()| self.out.hard_break()),
            AtomKind::Tag(format, Side::Opening)
            | AtomKind::Delimiter(Some((format, Side::Opening))) => {
                self.flush()?;
                self.open.push(Open::Tag(*format));
                self.out.open_inline(format.kind())
            }
            AtomKind::Tag(format, Side::Closing)
            | AtomKind::Delimiter(Some((format, Side::Closing))) => {
                self.flush()?;
                if self.open.pop_if(|open| matches!(open, Open::Tag(it) if it == format)).is_some()
                {
                    self.out.close();
                }
                Ok(())
            }
            AtomKind::Html(end) => {
                self.verbatim(clip(&atom.range));
                self.out.report(FindingCode::RawHtml, (self.slice)(atom.range.start..*end).range)
            }
        }
    }

    fn code(&mut self, code: &Raw<'_>) -> Result {
        self.flush()?;
        let mut text = Cow::Borrowed(code.text);
        if text.as_bytes().contains(&b'\n') {
            text = text.replace('\n', " ").into();
        }
        // The escape belongs to the table, and is not part of the code.
        if self.scanned.context.is_cell && text.contains("\\|") {
            text = text.replace("\\|", "|").into();
        }
        self.out.inline_code(&Raw::new(&text, code.range.clone()))
    }

    fn marker(&mut self, marker: &Raw<'_>, parts: &[Part]) -> Result {
        self.flush()?;
        if !self.out.accepts_marker() {
            let readable = private_marker::in_brackets(marker.text);
            let readable = readable.as_deref().map(|text| Raw::new(text, marker.range.clone()));
            return self.out.plain_marker(readable.as_ref().unwrap_or(marker));
        }
        let raw = |text| Raw::new(text, marker.range.clone());
        for part in parts {
            match part {
                Part::Id(id) => self.out.cite(&raw(&self.text[id.clone()]))?,
                Part::Numbers(numbers) => {
                    for number in numbers.clone() {
                        self.out.cite(&Raw::new(&number.to_string(), marker.range.clone()))?;
                    }
                }
                Part::Locator(locator) => {
                    let words = format!(" ({})", &self.text[locator.clone()]);
                    self.out.text(&Raw::new(&words, marker.range.clone()))?;
                }
            }
        }
        Ok(())
    }

    fn start(&mut self, kind: Kind) -> Result {
        self.flush()?;
        self.open.push(Open::Element);
        self.out.open_inline(kind)
    }

    /// Returns whether the link's label is to be shown.
    fn start_link(&mut self, link_type: LinkType, url: &str, range: Range<usize>) -> Result<bool> {
        let typed = &self.text[range.clone()];
        let label_end = typed.as_bytes().windows(2).rposition(|pair| pair == b"](");
        let label = typed.get(1..label_end.unwrap_or(typed.len())).unwrap_or_default();
        // Search products write `([host](url))`, and a chip needs no parentheses.
        if self.text[..range.start].ends_with('(')
            && self.text[range.end..].starts_with(')')
            && self.pending.ends_with('(')
            && self.scanned.context.cites
        {
            match &mut self.pending {
                Cow::Borrowed(before) => *before = &before[..before.len() - 1],
                Cow::Owned(before) => _ = before.pop(),
            }
            self.pending_range.end -= 1;
            self.flush()?;
            if self.out.is_only_chip(url, label) {
                self.shown_from = range.end + 1;
            } else {
                self.verbatim(range.start - 1..range.start);
            }
        }
        self.flush()?;
        let url = if link_type == LinkType::Email {
            format!("mailto:{url}").into()
        } else {
            Cow::from(url)
        };
        let url = Raw::new(&url, (self.slice)(range).range);
        let link = self.out.open_link(&url, self.scanned.context.cites.then_some(label))?;
        let shows_label = link.shows_label();
        self.open.push(Open::Link(link));
        Ok(shows_label)
    }

    fn end(&mut self) -> Result {
        self.close_tags()?;
        match self.open.pop() {
            Some(Open::Link(link)) => return self.out.close_link(link),
            Some(_) => self.out.close(),
            None => {}
        }
        Ok(())
    }

    /// A title would be hidden in a tooltip, so it follows as text.
    fn end_titled(&mut self, title: &str, range: Range<usize>) -> Result {
        self.end()?;
        if title.is_empty() {
            return Ok(());
        }
        self.out.text(&Raw::new(&format!(" ({title})"), (self.slice)(range).range))
    }

    /// A formatting tag ends with the element that it began in.
    fn close_tags(&mut self) -> Result {
        self.flush()?;
        while self.open.pop_if(|open| matches!(open, Open::Tag(_))).is_some() {
            self.out.close();
        }
        Ok(())
    }

    fn verbatim(&mut self, range: Range<usize>) {
        let text = self.text;
        match self.pending {
            _ if range.is_empty() => {}
            Cow::Borrowed("") => {
                (self.pending, self.pending_range) = (text[range.clone()].into(), range)
            }
            Cow::Borrowed(_) if self.pending_range.end == range.start => {
                self.pending_range.end = range.end;
                self.pending = text[self.pending_range.clone()].into();
            }
            _ => self.join(&text[range.clone()], range),
        }
    }

    fn join(&mut self, decoded: &str, range: Range<usize>) {
        let start = if self.pending.is_empty() { range.start } else { self.pending_range.start };
        self.pending.to_mut().push_str(decoded);
        self.pending_range = start..range.end;
    }

    fn flush(&mut self) -> Result {
        if self.pending.is_empty() {
            return Ok(());
        }
        let as_typed = (self.slice)(self.pending_range.clone());
        match std::mem::replace(&mut self.pending, Cow::Borrowed("")) {
            Cow::Borrowed(_) => self.out.text(&as_typed),
            Cow::Owned(joined) => self.out.text(&Raw::new(&joined, as_typed.range)),
        }
    }
}
