//! Finds the record that a retrieved chunk came from, where the provider gives no id and no URL.

use std::collections::HashMap;

use memchr::memmem::Finder;

use super::Reference;
use super::own::comparable_title;
use crate::check::within;
use crate::error::Result;
use crate::policy::Limits;
use crate::sources::Sources;

/// What looking at one record costs beside its text, in bytes searched.
const BYTES_PER_RECORD: usize = 64;

/// One serves a whole stream, so that no chunk is looked for twice.
#[derive(Default)]
pub(super) struct ChunkFinder {
    /// Empty until the first search.
    records: Vec<Comparable>,
    /// By the number of the reference.
    found: HashMap<usize, Option<usize>>,
    searched_bytes: usize,
}

struct Comparable {
    text: String,
    title: Option<String>,
}

impl Comparable {
    /// White space is dropped, since chunking changes it.
    fn new(text: Option<&str>, title: Option<&str>) -> Self {
        let text = text.unwrap_or_default().split_whitespace().collect();
        Self { text, title: title.and_then(comparable_title) }
    }
}

impl ChunkFinder {
    /// The one record that holds the chunk. The title decides among several, or if none does.
    pub fn find(
        &mut self,
        number: usize,
        reference: &Reference,
        sources: &Sources,
        limits: &Limits,
    ) -> Result<Option<usize>> {
        let Some(chunk) = &reference.chunk else { return Ok(None) };
        if let Some(found) = self.found.get(&number) {
            return Ok(*found);
        }
        if self.records.is_empty() {
            let records = sources.records().iter();
            self.records
                .extend(records.map(|it| Comparable::new(it.text.as_deref(), Some(&it.title))));
        }
        self.searched_bytes +=
            self.records.iter().map(|it| it.text.len() + BYTES_PER_RECORD).sum::<usize>();
        let (what, setting) = ("bytes of source to search for chunks", "quote_search_bytes");
        within(self.searched_bytes, limits.quote_search_bytes, what, setting)?;
        let found = self.search(&Comparable::new(Some(chunk), reference.title.as_deref()));
        // Records that share an id cannot be cited.
        let found = found.filter(|at| sources.position(sources.record(*at).name()) == Some(*at));
        self.found.insert(number, found);
        Ok(found)
    }

    fn search(&self, chunk: &Comparable) -> Option<usize> {
        let finder = Finder::new(&chunk.text);
        let holds = |at: &usize| {
            !chunk.text.is_empty() && finder.find(self.records[*at].text.as_bytes()).is_some()
        };
        let is_titled =
            |at: &usize| chunk.title.is_some() && self.records[*at].title == chunk.title;
        let mut candidates: Vec<_> = (0..self.records.len()).filter(holds).collect();
        match candidates.len() {
            0 => candidates.extend((0..self.records.len()).filter(is_titled)),
            1 => {}
            _ => candidates.retain(is_titled),
        }
        candidates.first().copied().filter(|_| candidates.len() == 1)
    }
}
