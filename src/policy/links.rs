//! The compiled link rules. A lookup costs the same for one rule as for thousands.

use std::collections::HashMap;

use serde::Deserialize;
use url::Url;

use super::address::{Address, is_encoded};
use super::rule::{Query, Scope, Target, ValidRule};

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

    pub fn allow(&self, address: &Address) -> bool {
        if self.is_empty() || !address.has_plain_host() {
            return false;
        }
        let url = address.url();
        let in_scope = |scopes: &Scopes, name: &str| {
            scopes.get(name).is_some_and(|scopes| scopes.iter().any(|scope| scope.holds(url)))
        };
        let by_rule = match address.host() {
            _ if address.is_route() => in_scope(&self.routes, ""),
            Some(host) if url.scheme() == "https" && url.port().is_none() => {
                let mut parents = host.match_indices('.').map(|(dot, _)| host.split_at(dot + 1));
                in_scope(&self.hosts, host)
                    || (!self.subdomains_of.is_empty()
                        && !host.starts_with('.')
                        && parents.any(|(own, parent)| {
                            !is_encoded(own) && in_scope(&self.subdomains_of, parent)
                        }))
            }
            _ => in_scope(&self.schemes, url.scheme()),
        };
        by_rule || self.urls.contains_key(address.as_str())
    }
}

impl Scope {
    fn holds(&self, url: &Url) -> bool {
        self.holds_path(url.path()) && self.holds_query(url)
    }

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
