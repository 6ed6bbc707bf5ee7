//! The lists of sources that Perplexity, xAI and Azure add to OpenAI's formats.

use std::collections::HashMap;

use super::json::{Json, Object};
use super::transcript::Transcript;
use crate::check::{Numbering, Position, Reference};
use crate::error::Result;

/// `citations` and `search_results`. Perplexity repeats both in every chunk.
#[derive(Default)]
pub(super) struct WebLists {
    urls: List,
    results: List,
    /// From the reference that is only a result's URL to the one that has its title too.
    described: HashMap<usize, usize>,
}

#[derive(Default)]
struct List {
    as_written: String,
    /// For each entry, the reference that is only its URL.
    references: Vec<usize>,
}

impl WebLists {
    pub fn read(&mut self, response: &Object<'_>, out: &mut Transcript) -> Result {
        let results = response.get("search_results");
        let has_new_urls = self.urls.read(response.get("citations"), out)?;
        if self.results.read(results, out)? {
            for (result, url) in results.members().map(Json::object).zip(&self.results.references) {
                let described = Reference {
                    url: result.owned("url"),
                    title: result.owned("title"),
                    summary: result.owned("snippet"),
                    ..Reference::default()
                };
                self.described.insert(*url, out.refer(described)?);
            }
        } else if !has_new_urls {
            return Ok(());
        }
        out.start_list(Numbering::ProvidersNumbers);
        let list = if self.urls.references.is_empty() { &self.results } else { &self.urls };
        (1..).zip(&list.references).try_for_each(|(number, url)| {
            out.define_number(number, *self.described.get(url).unwrap_or(url))
        })
    }
}

impl List {
    /// Returns whether `list` is a new one.
    fn read(&mut self, list: Json<'_>, out: &mut Transcript) -> Result<bool> {
        if list.as_written() == self.as_written || list.members().next().is_none() {
            return Ok(false);
        }
        list.as_written().clone_into(&mut self.as_written);
        self.references.clear();
        for entry in list.members() {
            out.count()?;
            let url = entry.owned().or_else(|| entry.object().owned("url"));
            self.references.push(out.refer(Reference { url, ..Reference::default() })?);
        }
        Ok(true)
    }
}

/// The citations of Azure's On Your Data, if a message or a delta has them.
pub(super) fn azure_citations<'a>(message: &Object<'a>) -> Option<Json<'a>> {
    Some(message.object("context").get("citations")).filter(|citations| citations.is_array())
}

pub(super) fn read_azure(citations: Json<'_>, out: &mut Transcript) -> Result {
    out.start_list(Numbering::ProvidersAlone);
    for (number, citation) in (1..).zip(citations.members().map(Json::object)) {
        let reference = out.refer(Reference {
            ids: citation.ids(&["filepath"]),
            url: citation.owned("url"),
            position: Some(Position::Doc(number)),
            title: citation.owned("title").or_else(|| citation.owned("filepath")),
            ..Reference::default()
        })?;
        out.define_marker(format!("doc{number}"), reference)?;
    }
    Ok(())
}
