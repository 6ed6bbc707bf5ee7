//! Tables for a spreadsheet, where a cell is never a formula and numbers stay numbers.

use super::flat::{Context, Line, Look, Rules, Table};
use crate::tree::{Children, Document, Element, Kind, Node};

const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

impl Document {
    /// Each table as CSV, in order. If a table has citations or marks, they move to a last column.
    ///
    /// ```
    /// let table = "a | b\n-|-\n-1.5 | =1+1";
    /// let answer = claimdown::Answer::from_markdown(table, &Default::default(), &Default::default())?;
    /// assert_eq!(answer.document().to_csv(), ["\"a\",\"b\"\r\n-1.5,\"'=1+1\"\r\n"]);
    /// # Ok::<(), claimdown::Error>(())
    /// ```
    pub fn to_csv(&self) -> Vec<String> {
        self.sheets(',')
    }

    /// As [`Document::to_csv`], with tabs between the cells and no quotation marks.
    pub fn to_tsv(&self) -> Vec<String> {
        self.sheets('\t')
    }

    fn sheets(&self, separator: char) -> Vec<String> {
        let mut tables = Vec::new();
        find_tables(self.blocks(), &mut tables);
        let context = Context { document: self, rules: Rules::TEXT };
        tables.into_iter().map(|table| sheet(table, separator, context)).collect()
    }
}

fn find_tables<'a>(nodes: Children<'a>, tables: &mut Vec<Element<'a>>) {
    for element in nodes.elements() {
        match element.kind() {
            Kind::Table => tables.push(element),
            Kind::Paragraph => {}
            _ => find_tables(element.children(), tables),
        }
    }
}

fn sheet<'a>(table: Element<'a>, separator: char, context: Context<'a>) -> String {
    let rows: Vec<_> = Table::rows_of(table).map(|row| read_row(row, context)).collect();
    let width = rows.iter().map(|(cells, _)| cells.len()).max().unwrap_or(0);
    let has_notes = rows.iter().any(|(_, notes)| !notes.is_empty());
    // One very long row would else fill every other to its length.
    let is_padded =
        width.saturating_mul(rows.len()) <= context.document.policy().limits().table_cells;
    let mut out = String::new();
    for (index, (mut cells, notes)) in rows.into_iter().enumerate() {
        cells.resize(if is_padded { width } else { cells.len() }, String::new());
        if has_notes {
            let title = if index == 0 { &context.document.labels().sources } else { "" };
            cells.push([title, " ", &notes].concat());
        }
        for (column, cell) in cells.iter().enumerate() {
            out.extend((column > 0).then_some(separator));
            write_cell(cell, separator == ',', &mut out);
        }
        out.push_str(if separator == ',' { "\r\n" } else { "\n" });
    }
    out
}

/// A row's cells, and its citations and marks.
fn read_row<'a>(row: Element<'a>, context: Context<'a>) -> (Vec<String>, String) {
    let (mut notes, mut cited) = (Line::default(), std::collections::HashSet::new());
    let finish = |line: &mut Line<'a>| {
        context.disarm(line);
        line.text().to_owned()
    };
    let mut cell = |cell: Element<'a>| {
        let mut line = Line::default();
        for node in cell.children() {
            match node.element().map(|element| (element, element.kind())) {
                Some((_, Kind::Citation(citation))) if cited.insert(citation.source().id()) => {
                    notes.push(" ", Look::default());
                    context.source(citation.source(), &mut notes);
                }
                Some((_, Kind::Citation(_))) => {}
                Some((_, Kind::Mark(_) | Kind::Unverified)) => {
                    context.inline(node, Look::default(), &mut notes)
                }
                Some((code, Kind::Code)) => {
                    context.inline(Node::Text(code.text()), Look::default(), &mut line)
                }
                _ => context.inline(node, Look::default(), &mut line),
            }
        }
        finish(&mut line)
    };
    let cells = row.children().elements().map(&mut cell).collect();
    (cells, finish(&mut notes))
}

fn write_cell(text: &str, is_quoted: bool, out: &mut String) {
    let text = text.trim();
    if is_number(text) && !(is_quoted && text.contains(',')) {
        return out.push_str(text);
    }
    let quote = if is_quoted { "\"" } else { "" };
    // Without quoting, a leading quotation mark would be unwrapped, and bare what follows it.
    let may_run =
        text.starts_with(FORMULA_SIGNS) && !is_number(text) || !is_quoted && text.starts_with('"');
    out.extend([quote, if may_run { "'" } else { "" }]);
    let mut last = ' ';
    for c in text.chars() {
        // Where semicolons part the cells, a formula could start after one.
        if last == ';' && (FORMULA_SIGNS.contains(&c) || c == '"') {
            out.push(' ');
        }
        out.extend([if c == '\n' || c == '\t' { ' ' } else { c }]);
        out.push_str(if c == '"' { quote } else { "" });
        last = c;
    }
    out.push_str(quote);
}

/// Such as `-1,234.5`, `+3%`, `-$20` or `1e-9`.
fn is_number(text: &str) -> bool {
    let amount = text.strip_prefix(['+', '-']).unwrap_or(text);
    let amount = amount.trim_start_matches(['$', '€', '£', '¥']).trim_end_matches('%');
    let (digits, exponent) = amount.split_once(['e', 'E']).unwrap_or((amount, "0"));
    digits.contains(|c: char| c.is_ascii_digit())
        && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b',' || byte == b'.')
        && exponent.parse::<i16>().is_ok()
}
