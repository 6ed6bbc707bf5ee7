//! A table as rows of lines.

use super::{Container, Context, Line, Look, Prose, Style, Surface};
use crate::tree::{Align, Element, Kind, Node};

/// A column's name is repeated for each row of a list, so a longer one is cut there.
const MAX_REPEATED_BYTES: usize = 80;

pub(in crate::render) struct Table<'a> {
    /// The header first. Rows may differ in length.
    pub rows: Vec<Vec<Line<'a>>>,
    /// One for each cell of the longest row.
    pub columns: Vec<Option<Align>>,
}

impl<'a> Table<'a> {
    pub fn rows_of(table: Element<'a>) -> impl Iterator<Item = Element<'a>> {
        table.children().elements().flat_map(|section| section.children().elements())
    }

    pub fn read(table: Element<'a>, context: Context<'a>) -> Self {
        let mut columns = Vec::new();
        let mut cell = |(index, cell): (usize, Element<'a>)| {
            if let (true, Kind::Cell { align, .. }) = (index == columns.len(), cell.kind()) {
                columns.push(*align);
            }
            let mut line = Line::default();
            context.inline(Node::Element(cell), Look::default(), &mut line);
            context.disarm(&mut line);
            line
        };
        let row = |row: Element<'a>| row.children().elements().enumerate().map(&mut cell).collect();
        Self { rows: Self::rows_of(table).map(row).collect(), columns }
    }

    /// Writes each row as an item with a line for each cell, where a grid would be too wide.
    pub fn write_as_list(&self, context: Context<'a>, surface: &mut impl Surface<'a>) {
        let Some((header, rows)) = self.rows.split_first() else { return };
        let is_whole = |(index, name): (usize, &Line<'a>)| {
            name.text().len() <= MAX_REPEATED_BYTES
                && rows.iter().take(1).any(|row| index < row.len())
        };
        let names: Vec<_> = header.iter().map(|name| shortened(name, context)).collect();
        let list = Container::List { is_ordered: false, can_interrupt: false };
        surface.enter(list);
        if !header.iter().enumerate().all(is_whole) {
            item(header, &[], surface);
        }
        rows.iter().for_each(|row| item(row, &names, surface));
        surface.leave(list);
    }
}

fn shortened<'a>(name: &Line<'a>, context: Context<'a>) -> Line<'a> {
    let (mut short, end) = (Line::default(), name.text().floor_char_boundary(MAX_REPEATED_BYTES));
    // Without its URLs, which would be repeated too. They are text then, and may need breaking.
    for (text, look) in name.spans_in(0..end) {
        let look = if look.role == super::Role::Chip {
            Look { url: None, ..look }
        } else {
            Look::default()
        };
        short.push(text, look.with(Style::STRONG));
    }
    let ending = if end < name.text().len() {
        "…:"
    } else if end > 0 {
        ":"
    } else {
        ""
    };
    short.push(ending, Look::default().with(Style::STRONG));
    context.disarm(&mut short);
    short
}

fn item<'a>(cells: &[Line<'a>], names: &[Line<'a>], surface: &mut impl Surface<'a>) {
    let mut line = Line::default();
    for (index, cell) in cells.iter().enumerate() {
        line.push(if line.text().is_empty() { "" } else { "\n" }, Look::default());
        if let Some(name) = names.get(index).filter(|name| !name.text().is_empty()) {
            line.append(name, 0..name.text().len(), Style::default());
            line.push(" ", Look::default());
        }
        line.append(cell, 0..cell.text().len(), Style::default());
    }
    surface.enter(Container::Item(None));
    if !line.text().trim().is_empty() {
        surface.prose(Prose::Paragraph, &line);
    }
    surface.leave(Container::Item(None));
}
