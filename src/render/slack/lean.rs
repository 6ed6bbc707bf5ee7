//! A short answer whose JSON outgrows one message is written again in fewer elements: its lists,
//! tables and headings become lines of text, and it gives up what only decorates.

use super::Slack;
use crate::render::flat::margin::{Bullets, Margin};
use crate::render::flat::{
    BlockGroup, BlockWriter, FlatTable, Look, Prose, SpanRole, StyledText, Styles, pages,
};
use crate::tree::Element;

/// Joins neighbouring blocks of prose into one, for the writer that it holds.
pub(super) struct Lean<'s, 'a> {
    slack: &'s mut Slack<'a>,
    /// Holds only the start of the next row, which then moves to `joined`.
    margin: Margin,
    joined: StyledText<'a>,
}

impl<'s, 'a> Lean<'s, 'a> {
    pub fn new(slack: &'s mut Slack<'a>) -> Self {
        Self { slack, margin: Margin::new(Bullets::Dots, "", 0), joined: StyledText::default() }
    }

    pub fn flush(&mut self) {
        if !self.joined.text().is_empty() {
            self.slack.prose(Prose::Paragraph, &self.joined);
            self.joined.clear();
        }
    }

    fn start_row(&mut self) {
        self.margin.out.clear();
        self.margin.out.extend((!self.joined.text().is_empty()).then_some('\n'));
        self.margin.start_line();
        self.joined.push(&self.margin.out, Look::default());
    }

    /// Gives an item that starts with no text its bullet.
    fn start_item(&mut self) {
        if self.margin.is_unstarted() {
            self.start_row();
        }
    }
}

impl<'a> BlockWriter<'a> for Lean<'_, 'a> {
    fn enter(&mut self, group: BlockGroup) {
        if group != BlockGroup::Quote {
            return self.margin.enter(group);
        }
        self.flush();
        self.slack.enter(group);
    }

    fn leave(&mut self, group: BlockGroup) {
        if group != BlockGroup::Quote {
            self.start_item();
            return self.margin.leave(group);
        }
        self.flush();
        self.slack.leave(group);
    }

    fn prose(&mut self, kind: Prose, line: &StyledText<'a>) {
        self.start_row();
        for (text, look) in line.spans() {
            let style = look.style.without(Styles::STRONG).without(Styles::EMPHASIS);
            let mut look = Look { style, ..look };
            // Chips lose their links, which the list of sources still has.
            look.url = look.url.filter(|_| look.role != SpanRole::Chip);
            if let Prose::Heading(_) = kind {
                look = look.with(Styles::STRONG);
            }
            for (index, row) in text.split('\n').enumerate() {
                if index > 0 {
                    self.start_row();
                }
                self.joined.push(row, look);
            }
        }
        self.margin.end_block();
    }

    fn code(&mut self, language: Option<&str>, code: &StyledText<'a>) {
        self.start_item();
        self.flush();
        self.slack.code(language, code);
    }

    fn table(&mut self, table: Element<'a>) {
        // A grid's padding and a list's repeated names would both outweigh the cells.
        let mut rows = StyledText::default();
        for row in FlatTable::read(table, self.slack.flattener).rows {
            rows.push(if rows.text().is_empty() { "• " } else { "\n• " }, Look::default());
            for (column, cell) in row.iter().enumerate() {
                rows.push(if column > 0 { " | " } else { "" }, Look::default());
                rows.append(cell, 0..cell.text().len(), Styles::default());
            }
        }
        self.prose(Prose::Paragraph, &rows);
    }

    fn rule(&mut self) {
        self.start_row();
        self.joined.push(pages::RULE, Look::default());
        self.margin.end_block();
    }
}
