//! Finds the application's own record for a provider's reference, or none if that is in doubt.

use super::{Grounding, Position, Reference};
use crate::policy::Address;
use crate::sources::Sources;
use crate::unicode::lowercase;

const MAX_EXTENSION_BYTES: usize = 4;

pub(super) struct OwnRecords<'a> {
    sources: &'a Sources,
    cites_documents: bool,
    /// Whether the provider counts anything beside the documents that the application sent.
    has_other_lists: bool,
}

impl<'a> OwnRecords<'a> {
    pub fn new(sources: &'a Sources, grounding: &Grounding) -> Self {
        let positions = || grounding.references.iter().filter_map(|it| it.position);
        let cites_results = positions().any(|it| matches!(it, Position::Result(_)));
        Self {
            sources,
            cites_documents: positions().any(|it| matches!(it, Position::Document(_))),
            has_other_lists: cites_results || grounding.has_fetched_pages,
        }
    }

    /// `by_chunk` is the record that the reference's chunk of text points to.
    pub fn find(
        &self,
        reference: &Reference,
        address: Option<&Address>,
        by_chunk: Option<usize>,
    ) -> Option<usize> {
        if let Some(marker) = &reference.marker {
            return self.sources.position(marker);
        }
        // An id or a position may agree by chance, so another URL rules it out.
        let agrees = |position: &usize| {
            let both = self.sources.record(*position).address().zip(address);
            both.is_none_or(|(own, theirs)| own.identity() == theirs.identity())
        };
        let by_chunk = by_chunk.filter(agrees);
        // Among the records that share a URL, the chunk picks its own.
        let has_url = |position: &usize| self.sources.record(*position).address().is_some();
        (reference.ids.iter().filter_map(|id| self.by_id(id)).find(agrees))
            .or(by_chunk.filter(has_url))
            .or_else(|| self.sources.match_url(address?)?.record)
            .or(by_chunk)
            .or_else(|| self.by_position(reference).filter(agrees))
    }

    fn by_id(&self, id: &str) -> Option<usize> {
        self.sources.position(id).or_else(|| self.sources.position_by_id(id))
    }

    /// The records are one list, and the provider may count in several. Titles tell them apart.
    fn by_position(&self, reference: &Reference) -> Option<usize> {
        let (position, needs_title) = match reference.position? {
            Position::Document(place) => {
                (self.sources.position_as_given(place)?, self.has_other_lists)
            }
            Position::Result(_) if self.cites_documents => return None,
            Position::Result(place) => (self.sources.position_as_given(place)?, true),
            Position::Doc(number) => (self.by_id(&format!("doc{number}"))?, false),
        };
        let own = comparable_title(&self.sources.record(position).title);
        let theirs = reference.title.as_deref().and_then(comparable_title);
        own.zip(theirs).map_or(!needs_title, |(own, theirs)| own == theirs).then_some(position)
    }
}

/// Only its letters and digits, without a file's extension, since providers limit what a name may have.
pub(super) fn comparable_title(title: &str) -> Option<String> {
    let is_extension = |end: &str| {
        end.len() <= MAX_EXTENSION_BYTES && end.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    let stem = title.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(title, |it| it.0);
    let letters: String = lowercase(stem).chars().filter(|c| c.is_alphanumeric()).collect();
    Some(letters).filter(|letters| !letters.is_empty())
}
