//! What stands between a marker's brackets: ids, ranges and pages, with or without a label.

use std::ops::{Range, RangeInclusive};

use crate::bytes::range_in;
use crate::input::markdown::digits::leading_number;
use crate::sources::Sources;

/// A wider range is an interval, and a few bytes of it would make many citations.
const MAX_RANGE_LENGTH: u32 = 30;
/// How long a preview waits for an unfinished entry. A SHA-512 in hexadecimal fits.
const MAX_HELD_ENTRY_BYTES: usize = 128;

const SEPARATORS: [char; 7] = [',', ';', '，', '；', '、', '،', '؛'];

/// Words that may come before an id, as in `[Source 3]` and `[ID:3]`. In lower case.
#[rustfmt::skip]
const LABELS: &[&str] = &[
    "source", "sources", "src", "id", "ids", "citation", "citations", "cite", "ref", "refs",
    "reference", "references", "doc", "docs", "document", "documents", "passage", "chunk", "context",
    "result", "snippet", "web", "webpage", "quelle", "quellen", "dokument", "fuente", "fuentes",
    "documento", "referencia", "fonte", "fontes", "fonti", "référence", "réf", "bron", "källa", "kilde",
    "lähde", "źródło", "zdroj", "forrás", "sursa", "kaynak", "sumber", "nguồn", "πηγή", "источник",
    "источники", "документ", "джерело", "مصدر", "المصدر", "مرجع", "منبع", "מקור", "स्रोत", "来源", "來源",
    "资料", "資料", "参考", "參考", "参考资料", "参考文献", "文献", "文獻", "文档", "文書", "引用", "出典", "ソース",
    "출처", "문서", "자료",
];

/// Words that name a place in a record, before or after its number. In lower case.
#[rustfmt::skip]
const LOCATORS: &[&str] = &[
    "p", "pp", "pg", "page", "pages", "s", "sec", "section", "ch", "chap", "chapter", "para", "line",
    "lines", "fig", "figure", "table", "art", "slide", "seite", "seiten", "kap", "kapitel", "abs",
    "abschnitt", "pág", "págs", "página", "páginas", "pag", "pagina", "cap", "capítulo", "chapitre",
    "blz", "str", "sayfa", "hal", "trang", "с", "стр", "страница", "гл", "глава", "ص", "صفحة", "صفحه",
    "עמ", "第", "页", "頁", "ページ", "쪽", "페이지",
];

#[derive(Debug, Clone)]
pub(super) enum Entry {
    Id(Range<usize>),
    /// An id that was typed another way, as `doc1` is in `[Doc 1]`.
    Respelled(String),
    Numbers(RangeInclusive<u32>),
    /// A page or the like, shown as the model's text.
    Locator(Range<usize>),
}

/// What the entries of one marker are like.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Summary {
    /// Whether it holds nothing that an array or an interval could not.
    pub is_plain_numbers: bool,
    pub is_group: bool,
    pub has_unknown: bool,
}

/// Reads `inside` into `entries`, or gives `None` if it is no marker.
pub(super) fn read(
    text: &str,
    inside: Range<usize>,
    sources: &Sources,
    entries: &mut Vec<Entry>,
) -> Option<Summary> {
    let whole = text[inside].trim();
    let is_plain_numbers = whole.chars().all(|c| c.is_ascii_digit() || " ,;-–—~".contains(c));
    if sources.position_of_marker(whole).is_some() {
        entries.push(Entry::Id(range_in(text, whole)));
        return Some(Summary { is_plain_numbers, ..Summary::default() });
    }
    let (ids, note) = whole.split_once('†').map_or((whole, None), |(ids, note)| (ids, Some(note)));
    let typed = || ids.split(SEPARATORS).map(str::trim);
    let is_list = ids.contains(SEPARATORS);
    let names_record = |id: &str| number(id).is_none() && sources.position_of_marker(id).is_some();
    let is_surely_marker = note.is_some() || is_list && typed().any(names_record);
    let mut reader = EntryReader {
        text,
        sources,
        first: entries.len(),
        entries,
        is_list,
        is_surely_marker,
        has_unknown: false,
    };
    typed().try_for_each(|entry| reader.read(entry))?;
    let has_unknown = reader.has_unknown;
    if let Some(note) = note.filter(|note| !matches!(*note, "" | "source")) {
        entries.push(Entry::Locator(range_in(text, note)));
    }
    Some(Summary { is_plain_numbers, is_group: number(whole).is_none(), has_unknown })
}

struct EntryReader<'a> {
    text: &'a str,
    sources: &'a Sources,
    entries: &'a mut Vec<Entry>,
    /// The index in `entries` of this marker's first.
    first: usize,
    is_list: bool,
    /// A dagger, or a record's name beside it, shows that any word is meant as an id.
    is_surely_marker: bool,
    has_unknown: bool,
}

impl EntryReader<'_> {
    fn read(&mut self, typed: &str) -> Option<()> {
        let is_id = self.is_known(typed) || self.sources.looks_like_id(typed);
        let (label, id) = if is_id { ("", typed) } else { split_label(typed) };
        let previous = self.entries[self.first..].last();
        let has_previous = previous.is_some();
        let is_next_page = matches!(previous, Some(Entry::Locator(_))) && number(id).is_some();
        let entry = if let Some(name) = self.respelled(label, id) {
            Entry::Respelled(name)
        } else if self.is_known(id) {
            Entry::Id(range_in(self.text, id))
        } else if is_next_page && let Some(Entry::Locator(pages)) = self.entries.last_mut() {
            // The comma may also part thousands, as in `p. 1,234`.
            pages.end = range_in(self.text, typed).end;
            return Some(());
        } else if has_previous && is_locator(typed) {
            Entry::Locator(range_in(self.text, typed))
        } else if let Some(numbers) = self.numbers(id) {
            self.has_unknown |= numbers.clone().any(|it| !self.is_known(&it.to_string()));
            Entry::Numbers(numbers)
        } else if let Some((first, rest)) = id.split_once([':', ' '])
            && self.is_known(first)
            && is_locator(rest.trim())
        {
            self.entries.push(Entry::Id(range_in(self.text, first)));
            Entry::Locator(range_in(self.text, rest.trim()))
        } else if self.is_invented(id) {
            self.has_unknown = true;
            Entry::Id(range_in(self.text, id))
        } else {
            return None;
        };
        self.entries.push(entry);
        Some(())
    }

    /// Where the records are `doc1` and `doc2`, `[Doc 1]` and `[Document 1]` mean the first.
    fn respelled(&self, label: &str, id: &str) -> Option<String> {
        let label = (!label.is_empty()).then(|| label.to_ascii_lowercase())?;
        let stem = if label.starts_with("doc") { "doc" } else { &label };
        ["", "_", "-"].iter().map(|joint| format!("{stem}{joint}{id}")).find(|it| self.is_known(it))
    }

    /// A number or a range. Four digits are a year, and three in a list are a value.
    fn numbers(&self, id: &str) -> Option<RangeInclusive<u32>> {
        let Some((first, last)) = id.split_once(['-', '–', '—', '~', '～', '－']) else {
            let number = number(id)?;
            let is_small = number < if self.is_list { 100 } else { 1000 };
            return (is_small || self.is_known(&number.to_string())).then_some(number..=number);
        };
        let (first, last) = (number(first.trim())?, number(last.trim())?);
        (first < last && last < 1000 && last - first < MAX_RANGE_LENGTH).then_some(first..=last)
    }

    fn is_invented(&self, id: &str) -> bool {
        self.sources.looks_like_id(id)
            || self.is_surely_marker && !id.is_empty() && !(self.is_list && id.contains(' '))
    }

    fn is_known(&self, id: &str) -> bool {
        self.sources.position_of_marker(id).is_some()
    }
}

/// Whether more text could make a marker's entries of `inside`.
pub(super) fn may_become_entries(inside: &str, sources: &Sources) -> bool {
    inside.split(SEPARATORS).map(str::trim).all(|entry| {
        let (label, id) = split_label(entry);
        let is_unfinished_label = || {
            let word = entry.trim_end_matches([':', '：', '.']).to_lowercase();
            LABELS.iter().chain(LOCATORS).any(|known| known.starts_with(&word))
        };
        let is_numbered = id.starts_with(char::is_numeric) && id.matches(' ').count() <= 2;
        let is_name = id.is_ascii() && !id.contains(' ') || sources.may_become_id(id);
        entry.len() <= MAX_HELD_ENTRY_BYTES
            && !entry.contains(')')
            && (is_numbered
                || is_name
                || is_locator(entry)
                || label.is_empty() && is_unfinished_label())
    })
}

/// The label and the id of `Source 3`, `Source ID: 3`, `来源3` or `^3`. A label may be empty.
fn split_label(entry: &str) -> (&str, &str) {
    let after_label = |text| {
        let (word, rest) = split_word(text);
        let id = rest.trim_start_matches([' ', '\u{a0}', ':', '：', '.', '#', '=']);
        // `doc3` is an id of its own.
        let is_apart = id.len() < rest.len() || !word.is_ascii();
        (is_apart && is_among(word, LABELS)).then_some((word, id))
    };
    match (entry.strip_prefix('^'), after_label(entry)) {
        (Some(id), _) => ("", id.strip_suffix('^').unwrap_or(id)),
        (None, Some((label, id))) => (label, after_label(id).map_or(id, |(_, id)| id)),
        (None, None) => ("", entry),
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let is_end = |c: char| {
        c.is_numeric() || c.is_ascii() && !c.is_ascii_alphabetic() || matches!(c, '：' | '\u{a0}')
    };
    text.split_at(text.find(is_end).unwrap_or(text.len()))
}

/// `p. 14`, `§2`, `第14页` or `14ページ`.
fn is_locator(entry: &str) -> bool {
    let after_number = entry.trim_start_matches(|c: char| c.is_numeric() || "-–".contains(c));
    let word = split_word(if after_number.is_ascii() { entry } else { after_number }).0;
    entry.contains(char::is_numeric) && (entry.starts_with(['§', '¶']) || is_among(word, LOCATORS))
}

fn is_among(word: &str, list: &[&str]) -> bool {
    let lower = crate::unicode::lowercase(word);
    list.contains(&&*lower)
}

/// A number from 1 with no leading zero, in the digits of any script.
fn number(text: &str) -> Option<u32> {
    let (number, length) = leading_number(text)?;
    (length == text.len() && number > 0 && !text.starts_with('0')).then_some(number)
}
