//! The application's records: the only origin of a citation's label, title, link and quotation.

mod file;
mod record;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use self::record::Source;
use crate::config;
use crate::error::{Error, ErrorCode, Result};
use crate::policy::Address;

/// A marker is looked for within a window of this size, so a longer id could not be cited.
pub(crate) const MAX_ID_BYTES: usize = 256;

/// The evidence set of one answer. The default is empty. Clones share the records.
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
}

#[derive(Default)]
struct Set {
    records: Vec<Source>,
    by_id: HashMap<String, usize>,
    /// The letters that named ids start with, such as `doc`.
    stems: HashSet<String>,
    has_named_ids: bool,
    /// Built when an answer first has a link, since most have none.
    by_url: OnceLock<HashMap<String, usize>>,
}

impl Sources {
    /// Collects records.
    ///
    /// # Errors
    /// `invalid_sources` for an id that is empty, repeated or longer than 256 bytes.
    pub fn new(records: impl IntoIterator<Item = Source>) -> Result<Self> {
        let mut set = Set::default();
        for record in records {
            set.add(record).map_err(|cause| Error::new(ErrorCode::InvalidSources, cause))?;
        }
        Ok(set.into())
    }

    /// Reads a file: TOML if its name ends in `.toml`, otherwise JSON.
    ///
    /// # Errors
    /// `invalid_sources`, with the file, the place and the cause.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        config::from_file(path.as_ref(), ErrorCode::InvalidSources)
    }

    /// Reads JSON: an array of records, or `{"version": "...", "sources": [...]}`.
    ///
    /// # Errors
    /// `invalid_sources`, with the place and the cause.
    pub fn from_json(json: &str) -> Result<Self> {
        config::from_json(json, ErrorCode::InvalidSources)
    }

    /// Names this revision of the evidence set.
    #[must_use]
    pub fn with_version(self, version: impl Into<String>) -> Self {
        Self { version: Some(version.into()), ..self }
    }

    /// The application's name for this revision of the evidence set.
    pub fn version(&self) -> Option<&str> {
        self.version.as_deref()
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.records().len()
    }

    /// Whether there are no records. Brackets are then text.
    pub fn is_empty(&self) -> bool {
        self.set.is_none()
    }

    pub(crate) fn records(&self) -> &[Source] {
        self.set.as_ref().map_or(&[], |set| &set.records)
    }

    pub(crate) fn position(&self, id: &str) -> Option<usize> {
        self.set.as_ref()?.by_id.get(id).copied()
    }

    /// Models capitalize a marker such as `[doc1]` as they would a word.
    pub(crate) fn position_of_marker(&self, id: &str) -> Option<usize> {
        self.position(id).or_else(|| stem(id).and_then(|_| self.position(&id.to_ascii_lowercase())))
    }

    pub(crate) fn position_by_url(&self, address: &Address) -> Option<usize> {
        let set = self.set.as_ref().filter(|_| address.is_web())?;
        let by_url = set.by_url.get_or_init(|| {
            // In reverse, so that the first of two records with one URL wins.
            let records = set.records.iter().enumerate().rev();
            records.filter_map(|(at, record)| Some((record.address()?.identity(), at))).collect()
        });
        by_url.get(&address.identity()).copied()
    }

    pub(crate) fn has_named_ids(&self) -> bool {
        self.set.as_ref().is_some_and(|set| set.has_named_ids)
    }

    /// Whether some id has this [`stem`], in lower case. `doc9` then looks like a citation.
    pub(crate) fn has_stem(&self, stem: &str) -> bool {
        self.set.as_ref().is_some_and(|set| set.stems.contains(stem))
    }
}

impl std::fmt::Debug for Sources {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.records()).finish()
    }
}

impl Set {
    fn add(&mut self, record: Source) -> std::result::Result<(), String> {
        let (id, number) = (&record.id.0, self.records.len() + 1);
        if id.trim().is_empty() || id.len() > MAX_ID_BYTES || id.contains(char::is_control) {
            let rule = "bytes, with no control characters";
            return Err(format!("record {number}: an id has 1 to {MAX_ID_BYTES} {rule}"));
        }
        if let Some(first) = self.by_id.insert(id.clone(), self.records.len()) {
            return Err(format!(
                "record {number} has a duplicate id: that of record {}",
                first + 1
            ));
        }
        self.has_named_ids |= !id.bytes().all(|byte| byte.is_ascii_digit());
        self.stems.extend(stem(id).map(str::to_ascii_lowercase));
        self.records.push(record);
        Ok(())
    }
}

impl From<Set> for Sources {
    fn from(set: Set) -> Self {
        Self { version: None, set: (!set.records.is_empty()).then(|| Arc::new(set)) }
    }
}

/// The letters before an id's number or separator.
pub(crate) fn stem(id: &str) -> Option<&str> {
    let (letters, rest) = id.split_at(id.bytes().take_while(u8::is_ascii_alphabetic).count());
    let goes_on = rest.starts_with(|c: char| c.is_ascii_digit() || "_-:#".contains(c));
    (goes_on && !letters.is_empty() && !rest.contains(' ')).then_some(letters)
}
