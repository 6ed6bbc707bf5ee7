//! Records that are chunks of one document: which they are, and which of them a URL names.

use foldhash::HashMap;

use super::{ByRecord, Source};
use crate::policy::Address;

/// The records that have a URL.
#[derive(Clone, Copy)]
pub(crate) struct UrlMatch {
    pub first: usize,
    /// The one to cite, unless a chip would have to guess between places in the document.
    pub record: Option<usize>,
}

impl UrlMatch {
    /// For a set whose positions start after `count` others.
    pub fn after(self, count: usize) -> Self {
        Self { first: count + self.first, record: self.record.map(|record| count + record) }
    }
}

/// Finds records by their whole URL, and failing that by the URL without its fragment.
#[derive(Default)]
pub(super) struct Urls {
    documents: HashMap<String, InDocument>,
    /// The records that have a fragment.
    places: HashMap<String, UrlMatch>,
}

struct InDocument {
    any: UrlMatch,
    /// A record with no fragment is the whole document, and so holds any place in it.
    whole: Option<UrlMatch>,
}

impl Urls {
    pub fn new(records: &[Source], is_citable: &dyn Fn(usize) -> bool) -> Self {
        let mut urls = Self::default();
        urls.documents.reserve(records.len());
        for (position, record) in records.iter().enumerate() {
            let Some(address) = record.address() else { continue };
            let (identity, place) = (address.identity(), fragment(address));
            let own =
                UrlMatch { first: position, record: is_citable(position).then_some(position) };
            let document = urls.documents.entry(identity.clone().into_owned());
            let InDocument { any, whole } =
                document.or_insert(InDocument { any: own, whole: None });
            let exact = match place {
                "" => whole.get_or_insert(own),
                _ => urls.places.entry(place_key(&identity, place)).or_insert(own),
            };
            for found in [any, exact] {
                let first = &records[found.first];
                let is_same_place = first.locator == record.locator
                    && first.address().map(|it| fragment(it)) == Some(place);
                found.record = found.record.filter(|_| is_same_place);
            }
        }
        urls
    }

    pub fn find(&self, address: &Address) -> Option<UrlMatch> {
        let identity = address.identity();
        let place = Some(fragment(address)).filter(|place| !place.is_empty());
        let exact = place.and_then(|place| self.places.get(&place_key(&identity, place)));
        exact.copied().or_else(|| self.without_fragment(&identity))
    }

    /// As `find`, for a URL that has no fragment and is serialized so.
    pub fn without_fragment(&self, identity: &str) -> Option<UrlMatch> {
        self.documents.get(identity).map(|document| document.whole.unwrap_or(document.any))
    }

    pub fn is_empty(&self) -> bool {
        self.documents.is_empty()
    }
}

/// Without a text directive, which search tools add to point at a passage.
fn fragment(address: &Address) -> &str {
    let Some(fragment) = address.url().fragment() else { return "" };
    fragment.split_once(":~:").map_or(fragment, |(place, _)| place)
}

fn place_key(identity: &str, fragment: &str) -> String {
    [identity, fragment].join("#")
}

/// Gives the records that have one title and one origin the same number.
pub(super) fn number(records: &[Source]) -> ByRecord<u32> {
    let (mut numbers, mut firsts, mut count) = (ByRecord::default(), HashMap::default(), 0);
    for (position, record) in records.iter().enumerate() {
        let url = record.url.as_deref().and_then(|url| url.split('#').next());
        let origin = url.filter(|url| !url.is_empty()).or(record.path.as_deref());
        // A title alone may be `Untitled`, but with a locator it names a document.
        if origin.is_none() && (record.locator.is_none() || record.title.is_empty()) {
            continue;
        }
        let first = *firsts.entry((record.title.as_str(), origin)).or_insert(position);
        if first != position {
            let number = *numbers.entry(first).get_or_insert_with(|| {
                count += 1;
                count
            });
            *numbers.entry(position) = Some(number);
        }
    }
    numbers
}
