//! A citation is a place in the application's records. The model supplies nothing but an id.

use std::sync::Arc;

use super::{Checker, FindingCode, Raw, Text};
use crate::bytes::sorted;
use crate::error::Result;
use crate::policy::Address;
use crate::sources::Source;
use crate::tree::Kind;

/// A citation of a record.
#[derive(Debug, Clone, PartialEq)]
pub struct Citation {
    source: Arc<CitedSource>,
}

impl Citation {
    /// The record.
    pub fn source(&self) -> &CitedSource {
        &self.source
    }
}

/// What a reader may see of a cited record. Its `text` is not here.
#[derive(Debug, Clone, PartialEq)]
pub struct CitedSource {
    pub(crate) record: usize,
    id: String,
    /// Its order of use, where that is shown in place of the id.
    order: Option<String>,
    title: Text<'static>,
    address: Option<Arc<Address>>,
    excerpt: Option<Text<'static>>,
    revision: Option<String>,
    is_derived: bool,
    is_outdated: bool,
    kind: Option<String>,
    data: Option<Arc<serde_json::Value>>,
}

impl CitedSource {
    fn new(source: &Source, record: usize, order: Option<String>) -> Self {
        let address = source.address().cloned();
        let host = address.as_deref().and_then(Address::host);
        let title = Some(source.title.trim()).filter(|title| !title.is_empty());
        Self {
            record,
            id: source.id.0.clone(),
            title: Text::of_record(title.or(host).or(order.as_deref()).unwrap_or(&source.id.0)),
            order,
            address,
            excerpt: source.excerpt.as_deref().map(Text::of_record),
            revision: source.revision.as_ref().map(|name| name.0.clone()),
            is_derived: source.is_derived(),
            is_outdated: source.is_outdated,
            kind: source.kind.clone(),
            data: source.data.as_ref().map(|data| Arc::clone(&data.0)),
        }
    }

    /// The record's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The number that its citations show: the id if all ids are numbers, else its order of use.
    pub fn label(&self) -> &str {
        self.order.as_deref().unwrap_or(&self.id)
    }

    /// The record's title, cleaned. If that is empty, its host or its label.
    pub fn title(&self) -> &str {
        self.title.as_str()
    }

    /// The record's URL or route, if it is usable.
    pub fn url(&self) -> Option<&str> {
        self.address.as_deref().map(Address::as_str)
    }

    /// The host of its URL, with any unusual port.
    pub fn host(&self) -> Option<&str> {
        self.address.as_deref().map(Address::destination).filter(|host| !host.is_empty())
    }

    /// The passage for the citation card, cleaned.
    pub fn excerpt(&self) -> Option<&str> {
        self.excerpt.as_ref().map(Text::as_str)
    }

    /// The record's revision.
    pub fn revision(&self) -> Option<&str> {
        self.revision.as_deref()
    }

    /// Whether the record was generated from others.
    pub fn is_derived(&self) -> bool {
        self.is_derived
    }

    /// Whether the record has changed since the stored answer that cites it.
    pub fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    /// The application's word for this sort of record.
    pub fn kind(&self) -> Option<&str> {
        self.kind.as_deref()
    }

    /// The application's own data.
    pub fn data(&self) -> Option<&serde_json::Value> {
        self.data.as_deref()
    }

    pub(crate) fn by_label<'a>(cited: impl IntoIterator<Item = &'a Arc<Self>>) -> Vec<&'a Self> {
        let sources: Vec<&Self> = cited.into_iter().map(Arc::as_ref).collect();
        let key = |source: &'a Self| (source.label().len(), source.label());
        let keys = sources.iter().enumerate().map(|(at, source)| (key(source), at));
        sorted(keys.collect()).into_iter().map(|(_, at)| sources[at]).collect()
    }
}

impl Checker {
    /// Whether a marker here may cite. One that starts a line heads the model's own source list,
    /// where a chip would vouch for a title that the model wrote.
    pub fn accepts_marker(&self) -> bool {
        self.flow.has_content && self.flow.links == 0
    }

    /// Shows a marker that may not cite. The next marker is then at the start of the line too.
    pub fn plain_marker(&mut self, marker: &Raw<'_>) -> Result {
        let had_content = self.flow.has_content;
        self.text(marker)?;
        self.flow.has_content = had_content;
        Ok(())
    }

    /// Cites the record with this id. If there is none, the id shows as unverified.
    pub fn cite(&mut self, id: &Raw<'_>) -> Result {
        if let Some(record) = self.sources.position_of_marker(id.text) {
            return self.cite_record(record);
        }
        self.report_withheld(FindingCode::UnknownSource, id)?;
        self.open_inline(Kind::Unverified)?;
        self.code_text(&Raw::new(&format!("[{}]", id.text), id.range.clone()))?;
        self.close();
        Ok(())
    }

    pub(super) fn cite_record(&mut self, record: usize) -> Result {
        let list = &mut self.answer.document.cited;
        let place = *self.cited.entry(record).get_or_insert_with(|| {
            let source = self.sources.record(record);
            let order = self.sources.hides_ids().then(|| (list.len() + 1).to_string());
            list.push(Arc::new(CitedSource::new(source, record, order)));
            list.len() - 1
        });
        let source = Arc::clone(&list[place]);
        let repeated = source.id.len() + source.title().len() + source.url().map_or(0, str::len);
        self.budget.output(CITATION_MARKUP_BYTES + repeated, &self.limits)?;
        self.leaf_inline(Kind::Citation(Citation { source }))
    }
}

/// A chip's attributes, beyond what any element is charged.
const CITATION_MARKUP_BYTES: usize = 100;
