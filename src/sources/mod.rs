//! The application's records: the only origin of a citation's label, title, link and quotation.

mod by_record;
mod documents;
#[cfg(feature = "prompts")]
mod handles;
mod names;
mod read;
mod record;
mod set;
mod shape;
mod text;
mod verdict;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

pub(crate) use self::by_record::ByRecord;
pub(crate) use self::documents::UrlMatch;
pub(crate) use self::names::Names;
use self::names::{Named, stem};
pub use self::record::Source;
use self::set::Set;
pub(crate) use self::text::RecordText;
pub use self::verdict::Verdict;
use crate::config;
use crate::error::{Error, ErrorCode, Result};
use crate::policy::Address;

/// A marker is looked for within a window of this size, so a longer id could not be cited.
pub(crate) const MAX_ID_BYTES: usize = 256;

/// What the handles that claimdown makes start with.
const HANDLE_PREFIX: &str = "src-";

/// The evidence set of one answer. Clones share the records.
///
/// The default is no list at all, so brackets are text. An empty list says that nothing was
/// retrieved, so `[1]` is unverified.
///
/// ```
/// use claimdown::{Source, Sources};
///
/// let sources = Sources::new([Source::new(1, "Tide tables")])?.with_version("2027-01");
/// assert_eq!(sources.len(), 1);
/// # Ok::<(), claimdown::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Sources {
    version: Option<String>,
    set: Option<Arc<Set>>,
    provided: Option<Arc<Provided>>,
    pub(crate) question: Option<Arc<str>>,
    pub(crate) verdicts: Option<Arc<HashMap<String, Verdict>>>,
}

/// What one response adds: the provider's own records, after the application's, and its markers.
struct Provided {
    set: Set,
    markers: Names,
    /// Whether no other marker names a record.
    owns_markers: bool,
}

impl Sources {
    /// Collects records. Identical ones merge. One whose id another has too, or is longer than 256
    /// bytes, cannot be cited, and gives each answer the advisory `bad_record`.
    ///
    /// # Errors
    /// `invalid_sources` if some records have a handle and others have none.
    pub fn new(records: impl IntoIterator<Item = Source>) -> Result<Self> {
        collect(records).map(Self::from)
    }

    /// Reads a file: TOML if its name ends in `.toml`, otherwise as [`Sources::from_json`] does.
    ///
    /// # Errors
    /// `invalid_sources`, with the file, the place and the cause.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        let code = ErrorCode::InvalidSources;
        config::read(path.as_ref(), code, |text, is_toml| match is_toml {
            true => config::from_text(text, is_toml, code),
            false => Self::from_json(text),
        })
    }

    /// Reads JSON: an array of records, one record a line, or `{"version": "...", "sources": [...]}`.
    /// LangChain documents, LlamaIndex nodes and AI SDK source parts are records too.
    ///
    /// ```
    /// use claimdown::{Answer, Policy, Sources};
    ///
    /// let sources = Sources::from_json(
    ///     r#"[{"pageContent": "Leave is 25 days.", "metadata": {"source": "/srv/hr/leave.pdf"}}]"#,
    /// )?;
    /// let answer = Answer::from_markdown("You get 25 days [1].", &Policy::default(), &sources)?;
    /// assert_eq!(answer.document().sources()[0].title(), "leave.pdf");
    /// # Ok::<(), claimdown::Error>(())
    /// ```
    ///
    /// # Errors
    /// `invalid_sources`, with the place and the cause.
    pub fn from_json(json: &str) -> Result<Self> {
        read::from_json(json).map_err(|cause| config::invalid(ErrorCode::InvalidSources, &cause))
    }

    /// Names this revision of the evidence set.
    #[must_use]
    pub fn with_version(self, version: impl Into<String>) -> Self {
        Self { version: Some(version.into()), ..self }
    }

    /// Adds what the user asked. Its figures and quotations count as known.
    #[must_use]
    pub fn with_question(self, question: impl AsRef<str>) -> Self {
        Self { question: Some(question.as_ref().into()), ..self }
    }

    /// Adds what the application's own verifier says, by the ids of an answer's statements.
    #[must_use]
    pub fn with_verdicts(
        self,
        verdicts: impl IntoIterator<Item = (impl Into<String>, Verdict)>,
    ) -> Self {
        let verdicts = verdicts.into_iter().map(|(id, verdict)| (id.into(), verdict)).collect();
        Self { verdicts: Some(Arc::new(verdicts)), ..self }
    }

    /// The application's name for this revision of the evidence set.
    pub fn version(&self) -> Option<&str> {
        self.version.as_deref()
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.records().len()
    }

    /// The records, in their order. Identical ones have been merged.
    pub fn iter(&self) -> std::slice::Iter<'_, Source> {
        self.records().iter()
    }

    /// The record with this id, unless several have it.
    pub fn get(&self, id: &str) -> Option<&Source> {
        self.position_by_id(id).map(|position| self.record(position))
    }

    /// Whether there are no records.
    pub fn is_empty(&self) -> bool {
        self.records().is_empty()
    }

    /// Whether the application gave a list, even an empty one.
    #[cfg(feature = "prompts")]
    pub(crate) fn has_list(&self) -> bool {
        self.set.is_some()
    }

    /// The records as the application listed them, with any repeats.
    #[cfg(feature = "prompts")]
    pub(crate) fn as_given(&self) -> impl Iterator<Item = &Source> {
        self.set.iter().flat_map(|set| set.given.iter().map(|position| &set.records[*position]))
    }

    pub(crate) fn records(&self) -> &[Source] {
        self.set.as_ref().map_or(&[], |set| &set.records)
    }

    /// A record at a position that one of the lookups below gave.
    pub(crate) fn record(&self, position: usize) -> &Source {
        match (position.checked_sub(self.len()), &self.provided) {
            (Some(later), Some(provided)) => &provided.set.records[later],
            _ => &self.records()[position],
        }
    }

    /// Whether brackets may be markers.
    pub(crate) fn has_markers(&self) -> bool {
        self.names().is_some()
    }

    /// Finds a record by what the model calls it.
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        let own = self.names()?.position(name);
        // A number that the application does not use would be a guess in the provider's list.
        own.or_else(|| stem(name).and(self.provided.as_ref())?.markers.position(name))
    }

    /// Models capitalize a marker such as `[doc1]` as they would a word.
    pub(crate) fn position_of_marker(&self, id: &str) -> Option<usize> {
        self.position(id).or_else(|| stem(id).and_then(|_| self.position(&id.to_ascii_lowercase())))
    }

    pub(crate) fn position_by_id(&self, id: &str) -> Option<usize> {
        self.set.as_ref()?.ids.position(id)
    }

    /// The record at this place, from 0, of the application's own list, if it can be cited.
    #[cfg(feature = "providers")]
    pub(crate) fn position_as_given(&self, place: usize) -> Option<usize> {
        let set = self.set.as_ref()?;
        set.given.get(place).copied().filter(|position| set.is_citable(*position))
    }

    /// Whether a record has this id or handle, even one that cannot be cited.
    #[cfg(feature = "prompts")]
    pub(crate) fn uses_name(&self, name: &str) -> bool {
        self.set.as_ref().is_some_and(|set| set.ids.get(name).or(set.names().get(name)).is_some())
    }

    /// A record's address, if the application spelled it just so. That saves parsing it again.
    pub(crate) fn match_spelling(&self, spelling: &str) -> Option<(&Arc<Address>, UrlMatch)> {
        let found = self.set.as_ref()?.urls().without_fragment(spelling)?;
        let record = self.record(found.first);
        Some((record.address().filter(|_| record.url.as_deref() == Some(spelling))?, found))
    }

    pub(crate) fn has_urls(&self) -> bool {
        let provided = self.provided.as_ref().map(|provided| &provided.set);
        self.set.as_deref().into_iter().chain(provided).any(|set| !set.urls().is_empty())
    }

    pub(crate) fn match_url(&self, address: &Address) -> Option<UrlMatch> {
        let own = || self.set.as_ref()?.match_url(address);
        let provided = || Some(self.provided.as_ref()?.set.match_url(address)?.after(self.len()));
        address.is_web().then(|| own().or_else(provided))?
    }

    /// What a record's chip shows, unless chips are numbered by first use since the names are not
    /// for readers.
    pub(crate) fn number(&self, position: usize) -> Option<&str> {
        let shows_names = self.set.as_ref().is_none_or(|set| set.has_numbers_only);
        shows_names.then(|| self.record(position).name())
    }

    /// A number that the chunks of one document share.
    pub(crate) fn document(&self, position: usize) -> Option<u32> {
        self.set.as_ref()?.document(position)
    }

    /// The ids of the records that could not be used.
    pub(crate) fn unusable(&self) -> &[String] {
        self.set.as_ref().map_or(&[], |set| &set.unusable)
    }

    /// Whether `id`, which names no record, is meant as a citation all the same: it has the shape
    /// of the records' names, or is the name of one that cannot be cited.
    pub(crate) fn looks_like_id(&self, id: &str) -> bool {
        self.names()
            .is_some_and(|names| names.get(id) == Some(Named::Unusable) || names.shapes().fit(id))
    }

    /// Whether `start` may yet grow into a record's name, or into one that looks like it.
    pub(crate) fn may_become_id(&self, start: &str) -> bool {
        self.names().is_some_and(|names| names.shapes().may_fit(start))
    }

    #[cfg(feature = "providers")]
    pub(crate) fn with_provided(
        &self,
        records: Vec<Source>,
        markers: Names,
        owns_markers: bool,
    ) -> Result<Self> {
        let owns_markers = owns_markers || self.is_empty() && !markers.is_empty();
        let provided = Provided { set: collect(records)?, markers, owns_markers };
        Ok(Self { provided: Some(Arc::new(provided)), ..self.clone() })
    }

    fn names(&self) -> Option<&Names> {
        match &self.provided {
            Some(provided) if provided.owns_markers => Some(&provided.markers),
            _ => self.set.as_deref().map(Set::names),
        }
    }
}

impl<'a> IntoIterator for &'a Sources {
    type Item = &'a Source;
    type IntoIter = std::slice::Iter<'a, Source>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl std::fmt::Debug for Sources {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.records()).finish()
    }
}

fn collect(records: impl IntoIterator<Item = Source>) -> Result<Set> {
    Set::new(records).map_err(|cause| Error::new(ErrorCode::InvalidSources, cause))
}

impl From<Set> for Sources {
    fn from(set: Set) -> Self {
        Self { set: Some(Arc::new(set)), ..Self::default() }
    }
}
