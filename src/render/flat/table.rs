//! A table as rows of lines.

use super::walk::starts_with_figure;
use super::{BlockGroup, BlockWriter, Flattener, Look, Prose, SpanRole, StyledText, Styles};
use crate::tree::{Align, Element, Kind, Node};

/// A column's name is repeated for each row of a list, so a longer one is cut there.
const MAX_REPEATED_BYTES: usize = 80;

pub(in crate::render) struct FlatTable<'a> {
    /// The header first. Rows may differ in length.
    pub rows: Vec<Vec<StyledText<'a>>>,
    /// One for each cell of the longest row.
    pub columns: Vec<Option<Align>>,
}

impl<'a> FlatTable<'a> {
    pub fn rows_of(table: Element<'a>) -> impl Iterator<Item = Element<'a>> {
        table.children().elements().flat_map(|section| section.children().elements())
    }

    pub fn read(table: Element<'a>, flattener: Flattener<'a>) -> Self {
        let mut columns = Vec::new();
        let mut cell = |(index, cell): (usize, Element<'a>)| {
            if let (true, Kind::Cell { align, .. }) = (index == columns.len(), cell.kind()) {
                columns.push(*align);
            }
            let mut line = StyledText::default();
            flattener.inline(Node::Element(cell), Look::default(), &mut line);
            flattener.disarm(&mut line);
            line
        };
        let row = |row: Element<'a>| row.children().elements().enumerate().map(&mut cell).collect();
        Self { rows: Self::rows_of(table).map(row).collect(), columns }
    }

    /// Writes each row as an item with a line for each cell, where a grid would be too wide.
    pub fn write_as_list(&self, flattener: Flattener<'a>, surface: &mut impl BlockWriter<'a>) {
        let Some((header, rows)) = self.rows.split_first() else { return };
        let is_whole = |(index, name): (usize, &StyledText<'a>)| {
            name.text().len() <= MAX_REPEATED_BYTES
                && rows.iter().take(1).any(|row| index < row.len())
        };
        let names: Vec<_> = header.iter().map(|name| shortened(name, flattener)).collect();
        let mut first_cells = self.rows.iter().filter_map(|row| row.first());
        let has_figures = first_cells.any(|cell| starts_with_figure(cell.text()));
        let list = BlockGroup::List { is_ordered: false, can_interrupt: false, has_figures };
        surface.enter(list);
        if !header.iter().enumerate().all(is_whole) {
            item(header, &[], surface);
        }
        rows.iter().for_each(|row| item(row, &names, surface));
        surface.leave(list);
    }
}

fn shortened<'a>(name: &StyledText<'a>, flattener: Flattener<'a>) -> StyledText<'a> {
    let (mut short, end) =
        (StyledText::default(), name.text().floor_char_boundary(MAX_REPEATED_BYTES));
    // Links are dropped, so that their URLs are not repeated. Their labels are disarmed as prose.
    for (text, look) in name.spans_in(0..end) {
        let is_kept = look.is_code() && look.url.is_none()
            || matches!(look.role, SpanRole::Chip | SpanRole::Mark);
        let role = if is_kept { look.role } else { SpanRole::Prose };
        let look = Look { role, style: look.style, url: None };
        short.push(text, look.with(Styles::STRONG));
    }
    let ending = if end < name.text().len() {
        "…:"
    } else if end > 0 {
        ":"
    } else {
        ""
    };
    short.push(ending, Look::default().with(Styles::STRONG));
    flattener.disarm(&mut short);
    short
}

fn item<'a>(
    cells: &[StyledText<'a>],
    names: &[StyledText<'a>],
    surface: &mut impl BlockWriter<'a>,
) {
    let mut line = StyledText::default();
    for (index, cell) in cells.iter().enumerate() {
        line.push(if line.text().is_empty() { "" } else { "\n" }, Look::default());
        if let Some(name) = names.get(index).filter(|name| !name.text().is_empty()) {
            line.append(name, 0..name.text().len(), Styles::default());
            line.push(" ", Look::default());
        }
        line.append(cell, 0..cell.text().len(), Styles::default());
    }
    surface.enter(BlockGroup::Item(None));
    if !line.text().trim().is_empty() {
        surface.prose(Prose::Paragraph, &line);
    }
    surface.leave(BlockGroup::Item(None));
}
