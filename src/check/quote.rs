//! A quotation shows the record's own span, or nothing.

use super::{Checker, FindingCode, Raw, Text, text};
use crate::error::Result;
use crate::sources::ByRecord;
use crate::tree::{Kind, Notice};
use crate::unicode::is_in_word;

/// Stands at both edges of each word, so that one plain search matches whole words only.
/// Cleaned text cannot hold it.
const WORD_EDGE: char = '\u{1}';

/// The quoted records, each prepared once.
#[derive(Default)]
pub(super) struct Quotable(ByRecord<Box<Comparable>>);

/// Text with white space and quote style evened out.
struct Comparable {
    original: Text<'static>,
    folded: String,
    /// For each byte of `folded`, and for its end, the offset in `original`.
    offsets: Vec<u32>,
    without_edges: Option<String>,
}

impl Checker {
    pub fn quotation(&mut self, id: &Raw<'_>, words: &Raw<'_>) -> Result {
        let record = self.sources.position(id.text);
        if record.is_none() {
            self.report_withheld(FindingCode::UnknownSource, id)?;
        }
        let wanted = self.clean(words)?;
        if let Some(record) = record
            && let Some(span) = self.find_span(record, wanted.as_str())?
        {
            self.open_block(Kind::Quotation)?;
            self.prose(&span)?;
            self.cite_record(record)?;
            self.close();
            return Ok(());
        }
        self.report_withheld(FindingCode::QuoteMismatch, words)?;
        self.leaf_block(Kind::Notice(Notice::QuoteMismatch))
    }

    /// Whether a record has text, and a provider's quotation is not in it. No reader sees the
    /// quotation, so it may start or end inside a word, as one that was cut to a length does.
    pub(super) fn contradicts(&mut self, record: usize, quote: &str) -> Result<bool> {
        if self.sources.record(record).text.is_none() {
            return Ok(false);
        }
        let without_edges = |text: &str| text.replace(WORD_EDGE, "");
        let wanted = without_edges(&Comparable::new(quote.trim().trim_matches(['.', '…'])).folded);
        let source = self.prepare(record)?;
        let text = source.without_edges.get_or_insert_with(|| without_edges(&source.folded));
        Ok(!text.contains(wanted.trim()))
    }

    /// A record's text, charged for one search.
    fn prepare(&mut self, record: usize) -> Result<&mut Comparable> {
        let text = self.sources.record(record).text.as_deref().unwrap_or_default();
        self.budget.quote_search(text.len(), &self.limits)?;
        Ok(self.quotable.0.entry(record).get_or_insert_with(|| Comparable::new(text).into()))
    }

    fn find_span(&mut self, record: usize, wanted: &str) -> Result<Option<Text<'static>>> {
        let source = self.prepare(record)?;
        let wanted = Comparable::new(wanted.trim()).folded;
        let start = source.folded.find(&wanted);
        Ok(start.filter(|_| wanted.contains(char::is_alphanumeric)).map(|start| {
            let span =
                source.offsets[start] as usize..source.offsets[start + wanted.len()] as usize;
            Text::of_record(&source.original.as_str()[span])
        }))
    }
}

impl Comparable {
    fn new(raw: &str) -> Self {
        let original = Text::of_record(raw);
        let (mut folded, mut offsets) = (String::new(), Vec::new());
        let mut push = |c: char, offset: usize| {
            folded.push(c);
            offsets.resize(folded.len(), offset as u32);
        };
        let (mut before, mut in_word) = (' ', false);
        let chars = original.as_str().char_indices().filter(|&(_, c)| !text::is_hidden(c));
        let mut chars = chars.map(|(offset, c)| (offset, fold(c))).peekable();
        while let Some((offset, c)) = chars.next() {
            let after = chars.peek().map_or(' ', |&(_, after)| after);
            if in_word != is_in_word(before, c, after) {
                in_word = !in_word;
                push(WORD_EDGE, offset);
            }
            if c != ' ' || before != ' ' {
                push(c, offset);
            }
            before = c;
        }
        if in_word {
            push(WORD_EDGE, original.as_str().len());
        }
        offsets.push(original.as_str().len() as u32);
        Self { original, folded, offsets, without_edges: None }
    }
}

fn fold(c: char) -> char {
    match c {
        '"' | '‘' | '’' | '‚' | '‛' | '“' | '”' | '„' | '‟' | '«' | '»' | '‹' | '›' | 'ʼ' => {
            '\''
        }
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
