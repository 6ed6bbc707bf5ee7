//! The open quotes, list items and details, outermost first.

use super::line::LineCursor;
use super::list::{CODE_INDENT, Item, ListMarker};
use super::{Above, fence, sign, start};
use crate::check::Checker;
use crate::error::Result;
use crate::tree::Kind;

#[derive(Debug, Clone, Default)]
pub(super) struct Containers(Vec<Container>);

#[derive(Debug, Clone, Copy)]
enum Container {
    Quote,
    Details,
    /// Stands for its list too.
    Item(Item),
}

/// How far a line has gone into the containers.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Nesting {
    /// How many containers hold it.
    pub depth: usize,
    /// The indent of the content of the innermost of them.
    pub base: usize,
}

impl Nesting {
    pub fn is_code_indent(&self, line: &LineCursor<'_>) -> bool {
        line.indent() >= self.base + CODE_INDENT
    }
}

impl Containers {
    /// Steps `line` through the containers that hold it.
    pub fn enter(&self, line: &mut LineCursor<'_>, above: &Above<'_>) -> Nesting {
        let mut nesting = Nesting::default();
        for container in &self.0 {
            skip_space_before_marker(line);
            nesting.base = match container {
                Container::Quote if !nesting.is_code_indent(line) && line.take_quote_marker() => 0,
                Container::Item(item)
                    if line.is_blank() || item.holds(line, self.item(nesting.depth + 1), above) =>
                {
                    item.content_indent
                }
                // What a tag encloses is often indented, and is no code for that.
                Container::Details => line.indent(),
                _ => break,
            };
            nesting.depth += 1;
        }
        skip_space_before_marker(line);
        nesting
    }

    /// Steps a line of fenced code through the quotes. Items hold it however it is indented.
    pub fn hold_code(
        &self,
        line: &mut LineCursor<'_>,
        is_cut_by: impl Fn(&LineCursor<'_>, &Item) -> bool,
    ) -> bool {
        self.0.iter().all(|container| match container {
            Container::Quote => line.take_quote_marker(),
            Container::Item(item) => !is_cut_by(line, item),
            Container::Details => true,
        })
    }

    pub fn all_hold(&self, nesting: Nesting) -> bool {
        nesting.depth == self.0.len()
    }

    /// Whether all quotes hold a line. Items need not, since models under-indent.
    pub fn quotes_hold(&self, nesting: Nesting) -> bool {
        !self.0[nesting.depth..].iter().any(|container| matches!(container, Container::Quote))
    }

    pub fn item(&self, depth: usize) -> Option<&Item> {
        match self.0.get(depth)? {
            Container::Item(item) => Some(item),
            Container::Quote | Container::Details => None,
        }
    }

    /// The item that directly holds a line at `nesting`.
    fn parent_item(&self, nesting: Nesting) -> Option<&Item> {
        self.item(nesting.depth.checked_sub(1)?)
    }

    /// The item that `marker` would follow in the same list.
    fn sibling(&self, nesting: Nesting, marker: &ListMarker) -> Option<Item> {
        self.item(nesting.depth).filter(|item| item.marker.symbol == marker.symbol).copied()
    }

    /// Models over-indent lists and fences far more often than they mean indented code.
    pub fn forgives_indent(
        &self,
        line: &LineCursor<'_>,
        nesting: Nesting,
        is_paragraph_open: bool,
    ) -> bool {
        let is_in_item = self.parent_item(nesting).is_some();
        match fence::opener(line.rest) {
            Some((_, info)) => is_in_item || !info.is_empty(),
            None => ListMarker::parse(line.rest).is_some_and(|marker| {
                is_in_item
                    || !marker.symbol.is_ascii()
                    || is_paragraph_open
                    || self.sibling(nesting, &marker).is_some()
            }),
        }
    }

    pub fn item_marker(
        &self,
        line: &LineCursor<'_>,
        nesting: Nesting,
        above: &Above<'_>,
        is_paragraph_open: bool,
    ) -> Option<ListMarker> {
        let is_in_paragraph = is_paragraph_open && self.all_hold(nesting);
        let interrupted = is_in_paragraph.then_some(above.text);
        let is_nested = self.parent_item(nesting).is_some() || line.indent() > nesting.base;
        ListMarker::parse(line.rest).filter(|marker| {
            self.sibling(nesting, marker).is_some()
                || marker.starts_list(interrupted, is_nested, above)
                    && !sign::starts_line(line.rest, is_nested, above)
        })
    }

    /// Opens the quote whose `>` has been read off `line`.
    pub fn open_quote(
        &mut self,
        line: &mut LineCursor<'_>,
        nesting: Nesting,
        out: &mut Checker,
    ) -> Result<Nesting> {
        self.close_to(nesting.depth, out);
        let alert = start::alert(line.rest);
        out.open_block(alert.map_or(Kind::BlockQuote, |(alert, _)| Kind::Alert(alert)))?;
        if let Some((_, length)) = alert {
            line.skip(length);
        }
        self.0.push(Container::Quote);
        Ok(Nesting { depth: self.0.len(), base: alert.map_or(0, |_| line.indent()) })
    }

    pub fn open_item(
        &mut self,
        marker: ListMarker,
        line: &mut LineCursor<'_>,
        nesting: Nesting,
        out: &mut Checker,
    ) -> Result<Nesting> {
        let previous = self.sibling(nesting, &marker);
        self.close_to(nesting.depth + usize::from(previous.is_some()), out);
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
        Ok(Nesting {
            depth: self.0.len(),
            base: checked.map_or(item.content_indent, |_| line.indent()),
        })
    }

    /// Opens a details element and its summary.
    pub fn open_details(&mut self, nesting: Nesting, out: &mut Checker) -> Result<Nesting> {
        self.close_to(nesting.depth, out);
        out.open_block(Kind::Details)?;
        self.0.push(Container::Details);
        out.open_block(Kind::Summary).map(|()| Nesting { depth: self.0.len(), ..nesting })
    }

    /// How many containers hold the innermost details element.
    pub fn details_depth(&self) -> Option<usize> {
        self.0.iter().rposition(|container| matches!(container, Container::Details))
    }

    #[inline]
    pub fn close_to(&mut self, depth: usize, out: &mut Checker) {
        while self.0.len() > depth
            && let Some(container) = self.0.pop()
        {
            out.close();
            if let Container::Item(_) = container {
                out.close();
            }
        }
    }
}

/// Typographic spaces are indentation before a list marker, and text anywhere else.
#[inline]
fn skip_space_before_marker(line: &mut LineCursor<'_>) {
    if !line.starts_with_ascii() {
        let mut ahead = *line;
        ahead.skip_wide_space();
        if ahead.rest.len() < line.rest.len() && ListMarker::parse(ahead.rest).is_some() {
            *line = ahead;
        }
    }
}
