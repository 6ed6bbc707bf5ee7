//! Markdown for another renderer, which finds no image, HTML or link that the tree did not have.

use super::flat::margin::{Margin, fenced};
use super::flat::{Container, Context, Line, Prose, Reach, Rules, Surface, Table, Walk};
use super::markdown_inline::{Dialect, Place, write_inline};
use crate::tree::{Align, Document, Element};

const RULES: Rules = Rules {
    is_plain: false,
    spells_urls: false,
    links_routes: true,
    in_code: Reach::Nothing,
    ..Rules::TEXT
};

impl Document {
    /// The answer as GitHub-flavoured Markdown, with its sources.
    ///
    /// ```
    /// let answer = claimdown::Answer::from_markdown("**a** <b:c>", &Default::default(), &Default::default())?;
    /// assert_eq!(answer.document().to_markdown(), r"**a** \<b:c>");
    /// # Ok::<(), claimdown::Error>(())
    /// ```
    pub fn to_markdown(&self) -> String {
        let context = Context { document: self, rules: RULES };
        let mut markdown = Markdown { context, margin: Margin::new("- ", "> ", self.size_hint()) };
        Walk::new(context, &mut markdown).document();
        markdown.margin.take()
    }
}

struct Markdown<'a> {
    context: Context<'a>,
    margin: Margin,
}

impl<'a> Surface<'a> for Markdown<'a> {
    fn enter(&mut self, container: Container) {
        self.margin.enter(container);
    }

    fn leave(&mut self, container: Container) {
        self.margin.leave(container);
    }

    fn prose(&mut self, kind: Prose, line: &Line<'a>) {
        write_prose(kind, line, Dialect::CommonMark, &mut self.margin);
    }

    fn code(&mut self, language: Option<&str>, code: &Line<'a>) {
        let (fence, code) = fenced(code.text());
        self.margin.lines(&[&fence, language.unwrap_or_default()].concat());
        if !code.is_empty() {
            self.margin.lines(&code);
        }
        self.margin.lines(&fence);
        self.margin.end_block();
    }

    fn table(&mut self, table: Element<'a>) {
        let Table { rows, columns } = Table::read(table, self.context);
        for (index, row) in rows.iter().enumerate().filter(|_| !columns.is_empty()) {
            self.margin.start_line();
            // A parser drops the cells that the header has no place for.
            for column in 0..if index == 0 { columns.len() } else { row.len().max(1) } {
                self.margin.out.push_str("| ");
                if let Some(cell) = row.get(column) {
                    write_inline(cell, Dialect::CommonMark, Place::Cell, &mut self.margin);
                }
                self.margin.out.push(' ');
            }
            self.margin.out.push_str("|\n");
            if index == 0 {
                self.margin.start_line();
                self.margin.out.extend(columns.iter().map(delimiter).chain(["|\n"]));
            }
        }
        self.margin.end_block();
    }

    fn rule(&mut self) {
        self.margin.lines("***");
        self.margin.end_block();
    }
}

pub(super) fn write_prose(kind: Prose, line: &Line<'_>, dialect: Dialect, margin: &mut Margin) {
    margin.start_line();
    let place = match kind {
        Prose::Heading(level) => {
            let level = if dialect == Dialect::Discord { level.min(3) } else { level };
            margin.out.push_str(&"###### "[6 - usize::from(level)..]);
            Place::Heading
        }
        Prose::Paragraph | Prose::Sources => Place::Paragraph,
    };
    write_inline(line, dialect, place, margin);
    margin.end_line();
    margin.end_block();
}

fn delimiter(align: &Option<Align>) -> &'static str {
    match align {
        None => "| --- ",
        Some(Align::Left) => "| :-- ",
        Some(Align::Center) => "| :-: ",
        Some(Align::Right) => "| --: ",
    }
}
