//! The open quotes and list items, outermost first.

use super::line::Line;
use super::list::{CODE_INDENT, Item, Marker};
use super::{Above, start};
use crate::check::Checker;
use crate::error::Result;
use crate::tree::Kind;

#[derive(Debug, Clone, Default)]
pub(super) struct Containers(Vec<Container>);

#[derive(Debug, Clone, Copy)]
enum Container {
    Quote,
    /// Stands for its list too.
    Item(Item),
}

/// How far a line has been placed among the containers.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Place {
    /// How many containers hold it.
    pub depth: usize,
    /// The indent of the content of the innermost of them.
    pub base: usize,
}

impl Place {
    pub fn is_code_indent(&self, line: &Line<'_>) -> bool {
        line.indent() >= self.base + CODE_INDENT
    }
}

impl Containers {
    /// Steps `line` through the containers that hold it.
    pub fn place(&self, line: &mut Line<'_>, above: &Above<'_>) -> Place {
        let mut place = Place::default();
        for container in &self.0 {
            skip_space_before_marker(line);
            place.base = match container {
                Container::Quote if !place.is_code_indent(line) && line.take_quote_marker() => 0,
                Container::Item(item)
                    if line.is_blank() || item.holds(line, self.item(place.depth + 1), above) =>
                {
                    item.content_indent
                }
                _ => break,
            };
            place.depth += 1;
        }
        skip_space_before_marker(line);
        place
    }

    /// Steps a line of fenced code through the quotes. Items hold it however it is indented.
    pub fn hold_code(
        &self,
        line: &mut Line<'_>,
        is_cut_by: impl Fn(&Line<'_>, &Item) -> bool,
    ) -> bool {
        self.0.iter().all(|container| match container {
            Container::Quote => line.take_quote_marker(),
            Container::Item(item) => !is_cut_by(line, item),
        })
    }

    pub fn all_hold(&self, place: Place) -> bool {
        place.depth == self.0.len()
    }

    /// Whether the only containers that do not hold a line are items, which models under-indent.
    pub fn quotes_hold(&self, place: Place) -> bool {
        self.0[place.depth..].iter().all(|container| matches!(container, Container::Item(_)))
    }

    pub fn item(&self, depth: usize) -> Option<&Item> {
        match self.0.get(depth)? {
            Container::Item(item) => Some(item),
            Container::Quote => None,
        }
    }

    /// The item that directly holds a line at `place`.
    pub fn parent_item(&self, place: Place) -> Option<&Item> {
        self.item(place.depth.checked_sub(1)?)
    }

    /// The item that `marker` would follow in the same list.
    pub fn sibling(&self, place: Place, marker: &Marker) -> Option<Item> {
        self.item(place.depth).filter(|item| item.marker.symbol == marker.symbol).copied()
    }

    /// Opens the quote whose `>` has been read off `line`.
    pub fn open_quote(
        &mut self,
        line: &mut Line<'_>,
        place: Place,
        out: &mut Checker,
    ) -> Result<Place> {
        self.close_to(place.depth, out);
        let alert = start::alert(line.rest);
        out.open_block(alert.map_or(Kind::BlockQuote, |(alert, _)| Kind::Alert(alert)))?;
        if let Some((_, length)) = alert {
            line.skip(length);
        }
        self.0.push(Container::Quote);
        Ok(Place { depth: self.0.len(), base: alert.map_or(0, |_| line.indent()) })
    }

    pub fn open_item(
        &mut self,
        marker: Marker,
        line: &mut Line<'_>,
        place: Place,
        out: &mut Checker,
    ) -> Result<Place> {
        let previous = self.sibling(place, &marker);
        self.close_to(place.depth + usize::from(previous.is_some()), out);
        if previous.is_some() {
            self.0.pop();
            out.close();
        } else {
            out.open_block(Kind::List { start: marker.number })?;
        }
        let item = Item::take(marker, line, previous.as_ref());
        let jumps = previous.is_some_and(|previous| item.shown != previous.shown + 1);
        let checked = start::task(line.rest);
        out.open_block(Kind::Item { number: marker.number.filter(|_| jumps), checked })?;
        if checked.is_some() {
            line.skip("[ ]".len());
        }
        self.0.push(Container::Item(item));
        Ok(Place {
            depth: self.0.len(),
            base: checked.map_or(item.content_indent, |_| line.indent()),
        })
    }

    pub fn close_to(&mut self, depth: usize, out: &mut Checker) {
        for container in self.0.drain(depth..) {
            out.close();
            if let Container::Item(_) = container {
                out.close();
            }
        }
    }
}

/// Typographic spaces are indentation before a list marker, and text anywhere else.
#[inline]
fn skip_space_before_marker(line: &mut Line<'_>) {
    if matches!(line.rest.as_bytes(), [0xc2, 0xa0 | 0xad, ..] | [0xe2 | 0xe3, 0x80, ..=0x8b, ..]) {
        let mut ahead = *line;
        ahead.skip_wide_space();
        if Marker::parse(ahead.rest).is_some() {
            *line = ahead;
        }
    }
}
