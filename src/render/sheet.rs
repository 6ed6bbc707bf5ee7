//! Tables for a spreadsheet. A cell is data: it changes only where it would run as a formula.

use std::collections::HashSet;

use super::flat::{FlatTable, Flattener, Look, Rules, SpanRole, StyledText};
use crate::tree::{Children, Document, Element, Kind};

const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '₹', '₩'];

/// What to save CSV as. Excel reads a file in the system's own encoding unless it starts with a
/// byte order mark, so one is added to any that is not ASCII.
///
/// ```
/// assert_eq!(claimdown::csv_file("\"café\"\r\n"), "\u{feff}\"café\"\r\n");
/// assert_eq!(claimdown::csv_file("1,2\r\n"), "1,2\r\n");
/// ```
pub fn csv_file(csv: &str) -> String {
    [if csv.is_ascii() { "" } else { "\u{feff}" }, csv].concat()
}

impl Document {
    /// Each table as CSV, in order. If a table has citations or marks, they move to a last column.
    /// To save one, see [`csv_file`].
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
        let flattener = Flattener::new(self, &Rules::TEXT);
        tables.into_iter().map(|table| sheet(table, separator, flattener)).collect()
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

fn sheet<'a>(table: Element<'a>, separator: char, flattener: Flattener<'a>) -> String {
    let rows: Vec<_> = FlatTable::rows_of(table).map(|row| read_row(row, flattener)).collect();
    let width = rows.iter().map(|(cells, _)| cells.len()).max().unwrap_or(0);
    let has_notes = rows.iter().any(|(_, notes)| !notes.is_empty());
    // Padding every row to the length of one very long row would be quadratic.
    let is_padded =
        width.saturating_mul(rows.len()) <= flattener.document.policy().limits().table_cells;
    let mut out = String::new();
    for (index, (mut cells, notes)) in rows.into_iter().enumerate() {
        cells.resize(if is_padded { width } else { cells.len() }, String::new());
        if has_notes {
            let title = if index == 0 { &flattener.document.labels().sources } else { "" };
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
fn read_row<'a>(row: Element<'a>, flattener: Flattener<'a>) -> (Vec<String>, String) {
    let mut reader = RowReader { flattener, notes: StyledText::default(), cited: HashSet::new() };
    let mut cell = |cell: Element<'a>| {
        let mut text = StyledText::default();
        reader.read(cell.children(), &mut text);
        text.text().to_owned()
    };
    let cells = row.children().elements().map(&mut cell).collect();
    (cells, reader.notes.text().to_owned())
}

struct RowReader<'a> {
    flattener: Flattener<'a>,
    notes: StyledText<'a>,
    cited: HashSet<&'a str>,
}

impl<'a> RowReader<'a> {
    fn read(&mut self, nodes: Children<'a>, cell: &mut StyledText<'a>) {
        let plain = Look::default();
        for node in nodes {
            match node.element().map(|element| (element, element.kind())) {
                Some((_, Kind::Citation(citation))) => {
                    if self.cited.insert(citation.source().id()) {
                        self.notes.push(" ", plain);
                        self.flattener.source(citation.source(), &mut self.notes);
                    }
                }
                Some((_, Kind::Mark(_) | Kind::Unverified | Kind::Pending)) => {
                    self.notes.push(if self.notes.text().is_empty() { "" } else { " " }, plain);
                    self.flattener.inline(node, plain, &mut self.notes)
                }
                // The words stay in their cell, and the note repeats them.
                Some((absent, Kind::Absent)) => {
                    self.read(absent.children(), cell);
                    self.notes.push(" ", plain);
                    self.flattener.inline(node, plain, &mut self.notes)
                }
                Some((code, Kind::Code)) => cell.push(code.text(), Look::of(SpanRole::Code)),
                Some((styled, Kind::Strong | Kind::Emphasis | Kind::Underline)) => {
                    self.read(styled.children(), cell)
                }
                _ => self.flattener.inline(node, plain, cell),
            }
        }
    }
}

fn write_cell(text: &str, is_quoted: bool, out: &mut String) {
    let text = text.trim();
    let unit = unit_of(text);
    if unit.is_some_and(|unit| unit.is_empty() || unit == "%") && !text.contains([',', '\n', '\t'])
    {
        return out.push_str(text);
    }
    let is_placeholder = text.chars().all(|c| c == '-' || c == '+');
    // In TSV, a spreadsheet strips a leading quotation mark, and would run a formula behind it.
    let may_run = text.starts_with(FORMULA_SIGNS) && unit.is_none() && !is_placeholder
        || !is_quoted && text.starts_with('"');
    let quote = if is_quoted { "\"" } else { "" };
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

/// What follows the number in a plain quantity, such as `-$20`, `1e-9` or `-2.1 °C`. It has no
/// digit, bracket or pipe, so it can name no cell and call nothing.
fn unit_of(text: &str) -> Option<&str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let text = text.strip_prefix(['+', '-']).unwrap_or(text);
    let text = text.strip_prefix(char::is_whitespace).unwrap_or(text);
    let text = text.strip_prefix(CURRENCIES).unwrap_or(text);
    let digits = text.strip_prefix('.').unwrap_or(text).strip_prefix(is_digit)?;
    let rest =
        digits.trim_start_matches(|c: char| is_digit(c) || ".,".contains(c) || c.is_whitespace());
    let after_exponent = rest.strip_prefix(['e', 'E']).and_then(|exponent| {
        exponent.strip_prefix(['+', '-']).unwrap_or(exponent).strip_prefix(is_digit)
    });
    let unit = after_exponent.map_or(rest, |rest| rest.trim_start_matches(is_digit));
    let is_in_unit = |c: char| {
        c.is_alphabetic() || c.is_whitespace() || "%‰°/²³·.".contains(c) || CURRENCIES.contains(&c)
    };
    unit.chars().all(is_in_unit).then_some(unit)
}
