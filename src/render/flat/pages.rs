//! What chat services share: a block that is too long for one message, and tables.

use super::{Context, Line, Look, Role, Rules, Style, Surface, Table};
use crate::tree::Element;

/// A wider block of code wraps on a phone, and a grid then falls apart.
const GRID_WIDTH: usize = 60;

/// Gives `line` to `write` whole, or else in pieces of at most `most` bytes, cut at line ends or
/// spaces where it has any. `write` says whether a piece fitted in a message.
pub(in crate::render) fn split<'a>(
    line: &Line<'a>,
    most: usize,
    context: Context<'a>,
    mut write: impl FnMut(&Line<'a>) -> bool,
) {
    let text = line.text();
    if text.len() <= most && write(line) {
        return;
    }
    let (mut start, mut size) = (0, most);
    while start < text.len() {
        let end = cut(line, start, size);
        let mut piece = Line::with_capacity(end - start);
        let is_at_line_end = end < text.len() && text[..end].ends_with('\n');
        piece.append(line, start..end - usize::from(is_at_line_end), Style::default());
        // The start of a word may be an address where all of it was none.
        context.disarm(&mut piece);
        if piece.text().len() <= most && write(&piece) || size == 0 {
            (start, size) = (end, most.min(2 * size + 1));
        } else {
            size = (end - start).min(size) * 3 / 4;
        }
    }
}

fn cut(line: &Line<'_>, start: usize, size: usize) -> usize {
    let text = line.text();
    let end = text.floor_char_boundary(start + size).max(text.ceil_char_boundary(start + 1));
    if end == text.len() {
        return end;
    }
    let (span, look) = line.span_at(end);
    let after = |sign: char| text[start..end].rfind(sign).map(|at| start + at + 1);
    let whole_span = (span.start > start).then_some(span.start);
    let is_atom = matches!(look.role, Role::Chip | Role::Destination);
    after('\n').or(whole_span.filter(|_| is_atom)).or_else(|| after(' ')).unwrap_or(end)
}

/// Writes a narrow table as a grid in a block of code, and any other as a list.
pub(in crate::render) fn table<'a>(
    element: Element<'a>,
    context: Context<'a>,
    surface: &mut impl Surface<'a>,
) {
    let as_text = Context { rules: Rules { has_mentions: true, ..Rules::TEXT }, ..context };
    let has_link = |grid: &Line<'_>| grid.spans().any(|(_, look)| look.role == Role::Destination);
    match Table::read(element, as_text).to_grid(GRID_WIDTH).filter(|grid| !has_link(grid)) {
        Some(grid) => {
            let mut code = Line::default();
            code.push(grid.text(), Look::of(Role::Code));
            surface.code(None, &code);
        }
        None => Table::read(element, context).write_as_list(context, surface),
    }
}
