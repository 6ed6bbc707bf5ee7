//! The compiled link rules. A lookup costs the same for one rule as for thousands.

use serde::Deserialize;
use std::collections::HashMap;
use url::Url;

use super::address::{Address, is_encoded};
use super::rule::{Query, Scope, Target, ValidRule};

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "Vec<ValidRule>")]
pub(crate) struct LinkRules(HashMap<Target, Vec<Scope>>);

impl From<Vec<ValidRule>> for LinkRules {
    fn from(rules: Vec<ValidRule>) -> Self {
        let mut compiled = Self::default();
        rules.into_iter().for_each(|rule| compiled.add(rule));
        compiled
    }
}

impl LinkRules {
    pub(super) fn add(&mut self, rule: ValidRule) {
        self.0.entry(rule.target).or_default().push(rule.scope);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn allow(&self, address: &Address) -> bool {
        if self.is_empty() || !address.has_plain_host() {
            return false;
        }
        let url = address.url();
        let in_scope = |target: Target| {
            self.0.get(&target).is_some_and(|scopes| scopes.iter().any(|scope| scope.holds(url)))
        };
        let by_rule = match address.host() {
            _ if address.is_route() => in_scope(Target::Route),
            Some(host) if url.scheme() == "https" && url.port().is_none() => {
                let mut parents = host.match_indices('.').map(|(dot, _)| host.split_at(dot + 1));
                in_scope(Target::Host(host.to_owned()))
                    || (!host.starts_with('.')
                        && parents.any(|(own, parent)| {
                            !is_encoded(own) && in_scope(Target::SubdomainsOf(parent.to_owned()))
                        }))
            }
            _ => in_scope(Target::Scheme(url.scheme().to_owned())),
        };
        by_rule || self.0.contains_key(&Target::Url(address.as_str().to_owned()))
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
