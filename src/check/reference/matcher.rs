//! Turns what a response says about its sources into a checker for its text.

use std::collections::HashMap;
use std::sync::Arc;

use super::chunks::ChunkFinder;
use super::own::OwnRecords;
use super::{Anchor, Grounding, Numbering, Position, ProvidedCitation, Reference};
use crate::check::annotation::{Annotation, Annotations};
use crate::check::{Checker, Text};
use crate::error::Result;
use crate::policy::{Address, Policy};
use crate::sources::{Names, Source, Sources};

/// A provider's own record shows at most this much of its passage.
const MAX_EXCERPT_BYTES: usize = 600;
/// About what copying a record's name costs, in bytes of text.
const BYTES_PER_NAME: usize = 16;

/// Serves one response and one set of records, however often a stream checks them.
pub(crate) struct Matcher {
    sources: Sources,
    chunks: ChunkFinder,
}

impl Matcher {
    pub fn new(sources: &Sources) -> Self {
        Self { sources: sources.clone(), chunks: ChunkFinder::default() }
    }

    /// What the records add to the cost of each [`Matcher::checker`], in bytes of text.
    pub fn weight(&self, grounding: &Grounding) -> usize {
        let copies_names = grounding.numbering == Numbering::ProvidersNumbers;
        if copies_names { BYTES_PER_NAME * self.sources.len() } else { 0 }
    }

    /// A checker for the response's text, with all that is known beside it.
    pub fn checker(&mut self, policy: &Policy, grounding: &Grounding) -> Result<Checker> {
        let mut matching = Matching {
            policy,
            grounding,
            sources: &self.sources,
            own: OwnRecords::new(&self.sources, grounding),
            chunks: &mut self.chunks,
            resolved: vec![None; grounding.references.len()],
            trusted: Trusted::default(),
        };
        let (markers, list) = (matching.markers()?, matching.annotations()?);
        let owns_markers = grounding.numbering != Numbering::Records;
        let sources =
            self.sources.with_provided(matching.trusted.records, markers, owns_markers)?;
        let mut checker = Checker::new(policy, &sources)?;
        checker.annotations =
            Annotations { list, next: 0, declined_words: grounding.declined_words.clone() };
        let queries = grounding.search_queries.iter();
        checker.out.outcome.search_queries =
            queries.map(|query| Text::of_record(query).as_str().to_owned()).collect();
        Ok(checker)
    }
}

/// One pass over a response.
struct Matching<'a> {
    policy: &'a Policy,
    grounding: &'a Grounding,
    sources: &'a Sources,
    own: OwnRecords<'a>,
    chunks: &'a mut ChunkFinder,
    /// Each reference is worked out once, however often it is cited.
    resolved: Vec<Option<Resolved>>,
    trusted: Trusted,
}

#[derive(Clone)]
struct Resolved {
    record: Option<usize>,
    name: Arc<str>,
}

impl Matching<'_> {
    fn markers(&mut self) -> Result<Names> {
        let mut records = HashMap::new();
        for (name, reference) in &self.grounding.markers {
            let record = self.resolve(*reference, None)?.record;
            // A marker that stands for two sources cites neither.
            records.entry(name.as_str()).or_insert(record).take_if(|it| Some(*it) != record);
        }
        if self.grounding.numbering == Numbering::ProvidersNumbers {
            let names = self.sources.records().iter().map(Source::name);
            for name in names.filter(|name| !name.bytes().all(|byte| byte.is_ascii_digit())) {
                records.entry(name).or_insert_with(|| self.sources.position(name));
            }
        }
        let mut markers = Names::default();
        for (name, record) in records.into_iter().filter_map(|(name, it)| Some((name, it?))) {
            markers.insert(name, record);
        }
        Ok(markers)
    }

    fn annotations(&mut self) -> Result<Vec<Annotation>> {
        let mut list = Vec::with_capacity(self.grounding.citations.len());
        for ProvidedCitation { anchor, reference, quote } in &self.grounding.citations {
            let Resolved { record, name } = self.resolve(*reference, quote.as_deref())?;
            let at = match *anchor {
                Anchor::After(at) if !self.grounding.is_about_json => Some(at),
                // The link in the text gets its own finding. A match is kept, in case the text
                // turns out not to be a link.
                Anchor::InText if record.is_none() => continue,
                Anchor::After(_) | Anchor::Whole | Anchor::InText | Anchor::OutOfRange => None,
            };
            let is_misplaced = *anchor == Anchor::OutOfRange;
            list.push(Annotation { at, is_misplaced, record, name, quote: quote.clone() });
        }
        list.sort_by_key(|annotation| annotation.at.unwrap_or(usize::MAX));
        Ok(list)
    }

    fn resolve(&mut self, number: usize, quote: Option<&str>) -> Result<Resolved> {
        if let Some(known) = &self.resolved[number] {
            return Ok(known.clone());
        }
        let reference = &*self.grounding.references[number];
        let address = reference.url.as_deref().and_then(Address::parse).filter(Address::is_web);
        let name: Arc<str> = name(reference, address.as_ref()).into();
        let by_chunk = self.chunks.find(number, reference, self.sources, self.policy.limits())?;
        let is_trusted =
            self.policy.trusts_provider_sources() && !name.is_empty() && reference.marker.is_none();
        let record = self.own.find(reference, address.as_ref(), by_chunk).or_else(|| {
            let record = |id| provided_record(id, reference, address, quote);
            is_trusted.then(|| self.trusted.position(&name, self.sources, record))
        });
        Ok(self.resolved[number].insert(Resolved { record, name }).clone())
    }
}

/// The provider's own records, which follow the application's.
#[derive(Default)]
struct Trusted {
    records: Vec<Source>,
    by_name: HashMap<Arc<str>, usize>,
    last_id: usize,
}

impl Trusted {
    /// A new name gets a `record`, with an id that the application does not use.
    fn position(
        &mut self,
        name: &Arc<str>,
        sources: &Sources,
        record: impl FnOnce(usize) -> Source,
    ) -> usize {
        *self.by_name.entry(Arc::clone(name)).or_insert_with(|| {
            self.last_id += 1;
            while sources.uses_name(&self.last_id.to_string()) {
                self.last_id += 1;
            }
            self.records.push(record(self.last_id));
            sources.len() + self.records.len() - 1
        })
    }
}

/// What tells one of the provider's sources from another.
fn name(reference: &Reference, address: Option<&Address>) -> String {
    let Reference { ids, url, position, title, chunk, marker, .. } = reference;
    let place = |position| match position {
        Position::Document(position) => format!("document {position}"),
        Position::Result(position) => format!("search result {position}"),
        Position::Doc(number) => format!("doc{number}"),
    };
    (address.map(|it| it.identity().into_owned()))
        .or_else(|| ids.first().or(url.as_ref()).or(marker.as_ref()).cloned())
        .or_else(|| position.map(place))
        .or_else(|| title.as_ref().or(chunk.as_ref()).cloned())
        .unwrap_or_default()
}

fn provided_record(
    id: usize,
    reference: &Reference,
    address: Option<Address>,
    quote: Option<&str>,
) -> Source {
    let untitled = reference.ids.first().filter(|_| reference.url.is_none());
    let title = reference.title.as_ref().or(untitled).cloned().unwrap_or_default();
    let mut record = Source::new(id, title).kind("provider");
    // A route would lead into the application's own site.
    if let Some(address) = address.filter(|address| !address.is_route()) {
        record = record.with_address(address);
    }
    let quote = quote.map(html_escape::decode_html_entities);
    let passage = quote.as_deref().or(reference.summary.as_deref()).or(reference.chunk.as_deref());
    if let Some(passage) = passage {
        let (start, rest) = passage.split_at(passage.floor_char_boundary(MAX_EXCERPT_BYTES));
        record = record.excerpt([start.trim(), if rest.is_empty() { "" } else { "…" }].concat());
    }
    record
}
