//! The compiled link rules. A lookup costs the same for one rule as for thousands.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize, Serializer};
use url::Url;

use super::address::{Address, is_encoded};
use super::rule::{LinkRule, Query, Scope, Target, ValidRule};
use crate::words::words;

words! {
    /// The part of a link that no rule allows.
    pub enum LinkRefusal {
        /// It is no URL, or its host is disguised.
        Address = "address",
        /// It is not `https`, and no rule names its scheme.
        Scheme = "scheme",
        /// No rule names its host and port.
        Host = "host",
        /// It is outside the paths that the rules name.
        Path = "path",
        /// It has a query whose keys no rule names.
        Query = "query",
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "Vec<ValidRule>")]
pub(crate) struct LinkRules {
    hosts: Scopes,
    subdomains_of: Scopes,
    /// Under the empty name.
    routes: Scopes,
    urls: Scopes,
    schemes: Scopes,
}

type Scopes = HashMap<String, Vec<Scope>>;

impl From<Vec<ValidRule>> for LinkRules {
    fn from(rules: Vec<ValidRule>) -> Self {
        let mut compiled = Self::default();
        rules.into_iter().for_each(|rule| compiled.add(rule));
        compiled
    }
}

/// Sorted, so that equal policies give equal text.
impl Serialize for LinkRules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        type Named = fn(String) -> Target;
        let kinds: [(_, Named); 5] = [
            (&self.hosts, Target::Host),
            (&self.subdomains_of, Target::SubdomainsOf),
            (&self.routes, |_| Target::Route),
            (&self.urls, Target::Url),
            (&self.schemes, Target::Scheme),
        ];
        serializer.collect_seq(kinds.into_iter().flat_map(|(scopes, target)| {
            BTreeMap::from_iter(scopes).into_iter().flat_map(move |(name, scopes)| {
                scopes.iter().map(move |scope| LinkRule::of(target(name.clone()), scope.clone()))
            })
        }))
    }
}

impl LinkRules {
    pub(super) fn add(&mut self, rule: ValidRule) {
        let (scopes, name) = match rule.target {
            Target::Host(host) => (&mut self.hosts, host),
            Target::SubdomainsOf(host) => (&mut self.subdomains_of, host),
            Target::Route => (&mut self.routes, String::new()),
            Target::Url(url) => (&mut self.urls, url),
            Target::Scheme(scheme) => (&mut self.schemes, scheme),
        };
        scopes.entry(name).or_default().push(rule.scope);
    }

    pub fn is_empty(&self) -> bool {
        [&self.hosts, &self.subdomains_of, &self.routes, &self.urls, &self.schemes]
            .into_iter()
            .all(Scopes::is_empty)
    }

    pub fn has_urls(&self) -> bool {
        !self.urls.is_empty()
    }

    pub fn allow(&self, address: &Address) -> bool {
        self.refusal(address).is_none()
    }

    /// Why no rule allows the address, going by the rule that comes nearest.
    pub fn refusal(&self, address: &Address) -> Option<LinkRefusal> {
        if !address.has_plain_host() {
            return Some(LinkRefusal::Address);
        }
        if self.urls.contains_key(address.as_str()) {
            return None;
        }
        let url = address.url();
        match address.host() {
            _ if address.is_route() => nearest(self.routes.get(""), url, LinkRefusal::Path),
            Some(host) if url.scheme() == "https" && url.port().is_none() => {
                if self.subdomains_of.is_empty() || host.starts_with('.') {
                    return nearest(self.hosts.get(host), url, LinkRefusal::Host);
                }
                let parents = (host.match_indices('.').map(|(dot, _)| host.split_at(dot + 1)))
                    .filter_map(|(own, parent)| {
                        self.subdomains_of.get(parent).filter(|_| !is_encoded(own))
                    });
                nearest(self.hosts.get(host).into_iter().chain(parents), url, LinkRefusal::Host)
            }
            _ if url.scheme() == "https" => Some(LinkRefusal::Host),
            _ => nearest(self.schemes.get(url.scheme()), url, LinkRefusal::Scheme),
        }
    }
}

/// `None` if a scope holds the URL, and `otherwise` if there is no scope.
fn nearest<'a>(
    scopes: impl IntoIterator<Item = &'a Vec<Scope>>,
    url: &Url,
    otherwise: LinkRefusal,
) -> Option<LinkRefusal> {
    let mut nearest = otherwise;
    for scope in scopes.into_iter().flatten() {
        match (scope.holds_path(url.path()), nearest) {
            (true, _) if scope.holds_query(url) => return None,
            (true, _) | (_, LinkRefusal::Query) => nearest = LinkRefusal::Query,
            (false, _) => nearest = LinkRefusal::Path,
        }
    }
    Some(nearest)
}

impl Scope {
    fn holds_path(&self, path: &str) -> bool {
        self.path.is_empty()
            || path
                .strip_prefix(&self.path)
                .is_some_and(|rest| (rest.is_empty() || rest.starts_with('/')) && !may_climb(rest))
    }

    fn holds_query(&self, url: &Url) -> bool {
        match (&self.query, url.query()) {
            (_, None) | (Some(Query::Any), _) => true,
            (None, Some(_)) => false,
            // Some servers split a query at `;` too.
            (Some(Query::Keys(keys)), Some(query)) => {
                !query.contains(';')
                    && url.query_pairs().all(|(key, _)| keys.iter().any(|known| *known == key))
            }
        }
    }
}

/// Some servers resolve `..%2f` and `..;/` after the browser has left them alone.
fn may_climb(path: &str) -> bool {
    path.to_ascii_lowercase().replace("%25", "%").replace("%2e", ".").contains("..")
}
