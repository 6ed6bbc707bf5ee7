//! Gives the checker the blocks of the tree.

use super::Reading;
use super::dom::{Content, Dom, LEAF, Node, WRAPPERS_PER_LEVEL};
use super::grid::Grid;
use super::inline::{Format, Inline};
use super::numbering::Numbering;
use crate::check::too_deep;
use crate::error::Result;
use crate::tree::Kind;

pub(super) fn write(dom: &Dom, is_unfinished: bool, reading: &mut Reading<'_>) -> Result {
    let mut writer = Writer { inline: Inline::new(reading, is_unfinished), list: None, depth: 0 };
    writer.children(dom.root())?;
    writer.inline.part()
}

struct Writer<'w, 'r> {
    inline: Inline<'w, 'r>,
    /// The list that an `li` here would be an item of.
    list: Option<List>,
    depth: usize,
}

/// A list, which opens in the tree with its first item. Each item stays open until the next, so that
/// anything between the two joins it and takes no number.
struct List {
    numbering: Option<Numbering>,
    next_number: i32,
    /// Whether the tree's numbers can say what a browser would. If not, its markers are text.
    has_tree_numbers: bool,
    /// The number of the open item.
    open_item: Option<i32>,
}

impl<'w> Writer<'w, '_> {
    fn children(&mut self, node: Node<'w>) -> Result {
        let limit = self.inline.out().policy().limits().depth;
        if self.depth > WRAPPERS_PER_LEVEL * (limit + 2) {
            return Err(too_deep(limit));
        }
        self.depth += 1;
        node.children().try_for_each(|child| self.node(child))?;
        self.depth -= 1;
        Ok(())
    }

    fn node(&mut self, node: Node<'w>) -> Result {
        if let Some(format) = Format::of(node) {
            self.inline.start_format(format);
            self.children(node)?;
            return self.inline.end_format();
        }
        match (node.name(), node.piece()) {
            (LEAF, Some(piece)) => self.inline.piece(piece),
            ("a", _) => self.children(node),
            ("br", _) => {
                self.inline.line_break();
                Ok(())
            }
            ("p" | "div", _) if self.inline.is_after_marker() => {
                self.children(node).and_then(|()| self.inline.part())
            }
            _ => {
                self.inline.part()?;
                self.block(node)?;
                self.inline.part()
            }
        }
    }

    fn block(&mut self, node: Node<'w>) -> Result {
        match node.name() {
            "ul" | "ol" => self.list(node),
            "li" => self.item(node),
            // In a heading, a cell or code, blocks are lines.
            _ if self.inline.is_in_leaf() => self.children(node),
            "hr" => self.inline.out().leaf_block(Kind::Rule),
            "blockquote" => self.container(Kind::BlockQuote, |writer| writer.children(node)),
            "details" => self.details(node),
            "table" => self.table(node),
            "pre" => {
                self.inline.start_code(node.content());
                self.children(node)?;
                self.inline.end_leaf()
            }
            name => match name.strip_prefix('h').and_then(|level| level.parse().ok()) {
                Some(level) => self.leaf(Kind::Heading { level }, Some(node)),
                None => self.children(node),
            },
        }
    }

    fn container(&mut self, kind: Kind, fill: impl FnOnce(&mut Self) -> Result) -> Result {
        self.inline.out().open_block(kind)?;
        let outer = self.list.take();
        fill(self)?;
        self.inline.part()?;
        self.list = outer;
        self.inline.out().close();
        Ok(())
    }

    fn leaf(&mut self, kind: Kind, node: Option<Node<'w>>) -> Result {
        self.container(kind, |writer| {
            writer.inline.start_leaf();
            node.map_or(Ok(()), |node| writer.children(node))?;
            writer.inline.end_leaf()
        })
    }

    fn details(&mut self, node: Node<'w>) -> Result {
        let Some(at) = node.children().position(|child| child.name() == "summary") else {
            return self.children(node);
        };
        self.container(Kind::Details, |writer| {
            writer.leaf(Kind::Summary, node.children().nth(at))?;
            let mut others = node.children().take(at).chain(node.children().skip(at + 1));
            others.try_for_each(|child| writer.node(child))
        })
    }

    fn list(&mut self, node: Node<'w>) -> Result {
        let numbering = match node.content() {
            Some(Content::List(numbering)) => Some(*numbering),
            _ => None,
        };
        let next_number = numbering.map_or(1, |it| it.first(node.children_named("li").count()));
        let has_tree_numbers = numbering.is_some_and(|numbering| {
            let mut next = next_number;
            let is_natural = |item| {
                let number = value(item).unwrap_or(next);
                next = numbering.after(number);
                number >= 0
            };
            numbering.is_decimal() && node.children_named("li").all(is_natural)
        });
        let list = List { numbering, next_number, has_tree_numbers, open_item: None };
        let outer = self.list.replace(list);
        self.children(node)?;
        self.inline.part()?;
        if std::mem::replace(&mut self.list, outer).is_some_and(|list| list.open_item.is_some()) {
            self.inline.out().close();
            self.inline.out().close();
        }
        Ok(())
    }

    fn item(&mut self, node: Node<'w>) -> Result {
        let Some(mut list) = self.list.take() else { return self.children(node) };
        let number = value(node).unwrap_or(list.next_number);
        let is_block = !self.inline.is_in_leaf();
        let shown = u32::try_from(number).ok().filter(|_| list.has_tree_numbers && is_block);
        if is_block {
            let out = self.inline.out();
            match list.open_item {
                Some(_) => out.close(),
                None => out.open_block(Kind::List { start: shown })?,
            }
            let follows = list.open_item.is_none_or(|last| last.checked_add(1) == Some(number));
            out.open_block(Kind::Item { number: shown.filter(|_| !follows), checked: None })?;
            list.open_item = Some(number);
        }
        if let Some(numbering) = list.numbering {
            list.next_number = numbering.after(number);
            if shown.is_none() {
                self.inline.marker(&numbering.marker(number))?;
            }
        }
        self.children(node)?;
        self.list = Some(list);
        Ok(())
    }

    /// The first row is the table's head, and the others its body.
    fn table(&mut self, node: Node<'w>) -> Result {
        node.children_named("caption").try_for_each(|caption| self.node(caption))?;
        let grid = Grid::of(node, self.inline.out().policy().limits().table_cells)?;
        let mut rows = grid.rows().peekable();
        let Some(head) = rows.next() else { return Ok(()) };
        self.container(Kind::Table, |writer| {
            writer.container(Kind::TableHead, |writer| writer.row(head, true))?;
            if rows.peek().is_none() {
                return Ok(());
            }
            writer
                .container(Kind::TableBody, |writer| rows.try_for_each(|it| writer.row(it, false)))
        })
    }

    fn row(&mut self, mut cells: impl Iterator<Item = Option<Node<'w>>>, header: bool) -> Result {
        self.container(Kind::Row, |writer| {
            cells.try_for_each(|cell| writer.leaf(Kind::Cell { header, align: None }, cell))
        })
    }
}

fn value(item: Node<'_>) -> Option<i32> {
    match item.content()? {
        Content::Item { value } => Some(*value),
        _ => None,
    }
}
