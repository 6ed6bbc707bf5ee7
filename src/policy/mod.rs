//! What the application allows: links, limits, and the words shown for what it does not.

mod address;
mod labels;
mod limits;
mod links;
mod rule;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use self::address::{Address, MAX_ADDRESS_BYTES, without_www};
pub use self::labels::Labels;
#[cfg(feature = "gate")]
pub(crate) use self::labels::labels;
pub use self::limits::Limits;
pub use self::links::LinkRefusal;
pub(crate) use self::links::LinkRules;
#[cfg(all(test, feature = "gate", feature = "html"))]
pub(crate) use self::rule::FORBIDDEN_SCHEMES;
pub use self::rule::LinkRule;
use crate::config::{self, Name, deserialize_fields};
use crate::error::{Error, ErrorCode, Result};

/// A compiled policy. The default allows no link. Clones share it, between threads too.
///
/// ```
/// let policy = claimdown::Policy::from_json(r#"{"version": "7", "links": ["docs.example.com"]}"#)?;
/// assert_eq!(policy.version(), Some("7"));
/// # Ok::<(), claimdown::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Policy(Arc<Settings>);

/// What becomes of an `https` link that no rule allows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum UnlistedLinks {
    /// Its label and host show as text.
    #[default]
    Text,
    /// A control reveals the whole URL, and only that can be followed.
    Review,
}

/// What becomes of an answer that has findings.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OnViolation {
    /// It shows, with marks.
    #[default]
    Mark,
    /// It is the error `rejected`.
    Reject,
}

/// What becomes of a statement that cites nothing, in an answer that has records.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Uncited {
    /// It shows as it is.
    #[default]
    Allow,
    /// It is marked as unsupported, as a claim with no evidence is.
    Mark,
}

#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, Serialize)]
struct Settings {
    version: Option<Name>,
    links: LinkRules,
    unlisted_links: UnlistedLinks,
    autolink: bool,
    trust_provider_sources: bool,
    passages: bool,
    uncited: Uncited,
    fence_languages: Vec<String>,
    on_violation: OnViolation,
    limits: Limits,
    labels: Labels,
}

deserialize_fields!(Settings = Self::default(), "a policy object", [
    version links unlisted_links autolink trust_provider_sources passages uncited fence_languages
    on_violation limits labels
]);

impl Policy {
    /// Starts from the default policy.
    pub fn builder() -> PolicyBuilder {
        Self::default().to_builder()
    }

    /// Starts from this policy, to add rules or change settings.
    pub fn to_builder(&self) -> PolicyBuilder {
        PolicyBuilder { settings: Settings::clone(&self.0), rules: Vec::new() }
    }

    /// Reads a file: TOML if its name ends in `.toml`, otherwise JSON.
    ///
    /// # Errors
    /// `invalid_policy`, with the file, the place and the cause.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        config::from_file(path.as_ref(), ErrorCode::InvalidPolicy)
    }

    /// Reads JSON.
    ///
    /// # Errors
    /// `invalid_policy`, with the place and the cause.
    pub fn from_json(json: &str) -> Result<Self> {
        config::from_json(json, ErrorCode::InvalidPolicy)
    }

    /// Reads TOML.
    ///
    /// # Errors
    /// `invalid_policy`, with the place and the cause.
    #[cfg(feature = "toml")]
    pub fn from_toml(toml: &str) -> Result<Self> {
        config::from_toml(toml, ErrorCode::InvalidPolicy)
    }

    /// The application's name for this revision of the policy.
    pub fn version(&self) -> Option<&str> {
        self.0.version.as_ref().map(|name| name.0.as_str())
    }

    /// The caps on one answer.
    pub fn limits(&self) -> &Limits {
        &self.0.limits
    }

    /// The words that claimdown shows.
    pub fn labels(&self) -> &Labels {
        &self.0.labels
    }

    #[cfg(feature = "gate")]
    pub(crate) fn of_links(links: LinkRules) -> Self {
        Self(Arc::new(Settings { links, ..Settings::default() }))
    }

    pub(crate) fn allows(&self, address: &Address) -> bool {
        self.0.links.allow(address)
    }

    pub(crate) fn has_link_rules(&self) -> bool {
        !self.0.links.is_empty()
    }

    pub(crate) fn has_url_rules(&self) -> bool {
        self.0.links.has_urls()
    }

    pub(crate) fn refusal(&self, address: &Address) -> Option<LinkRefusal> {
        self.0.links.refusal(address)
    }

    /// Whether every page of this site is refused, and for the same reason as the site.
    pub(crate) fn refuses_site(&self, site: &Address) -> bool {
        let is_unknown =
            matches!(self.refusal(site), Some(LinkRefusal::Host | LinkRefusal::Scheme));
        is_unknown && !self.has_url_rules() && !self.reviews(site)
    }

    pub(crate) fn shows_passages(&self) -> bool {
        self.0.passages
    }

    pub(crate) fn marks_uncited(&self) -> bool {
        self.0.uncited == Uncited::Mark
    }

    pub(crate) fn names_fence_language(&self, language: &str) -> bool {
        self.0.fence_languages.iter().any(|named| named.eq_ignore_ascii_case(language))
    }

    pub(crate) fn reviews(&self, address: &Address) -> bool {
        self.0.unlisted_links == UnlistedLinks::Review
            && address.has_plain_host()
            && address.host().is_some_and(|host| !address::is_encoded(host))
            && address.url().scheme() == "https"
    }

    pub(crate) fn autolinks(&self) -> bool {
        self.0.autolink
    }

    #[cfg(feature = "providers")]
    pub(crate) fn trusts_provider_sources(&self) -> bool {
        self.0.trust_provider_sources
    }

    pub(crate) fn rejects_findings(&self) -> bool {
        self.0.on_violation == OnViolation::Reject
    }

    fn compile(settings: Settings) -> std::result::Result<Self, String> {
        settings.limits.validate()?;
        Ok(Self(Arc::new(settings)))
    }
}

impl Default for Policy {
    fn default() -> Self {
        static DEFAULT: LazyLock<Policy> = LazyLock::new(|| Policy(Arc::default()));
        DEFAULT.clone()
    }
}

/// With every setting spelled out. It reads back as the same policy.
impl Serialize for Policy {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Policy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::compile(Settings::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// Builds a [`Policy`]. See [`LinkRule`] for an example.
#[derive(Debug, Clone)]
#[must_use]
pub struct PolicyBuilder {
    settings: Settings,
    rules: Vec<LinkRule>,
}

impl PolicyBuilder {
    /// Names this revision of the policy.
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.settings.version = Some(Name(version.into()));
        self
    }

    /// Adds a link rule: a [`LinkRule`], or a host name.
    pub fn allow(mut self, rule: impl Into<LinkRule>) -> Self {
        self.rules.push(rule.into());
        self
    }

    /// Sets what becomes of `https` links outside the rules.
    pub fn unlisted_links(mut self, unlisted_links: UnlistedLinks) -> Self {
        self.settings.unlisted_links = unlisted_links;
        self
    }

    /// Links bare URLs that pass the rules.
    pub fn autolink(mut self, autolink: bool) -> Self {
        self.settings.autolink = autolink;
        self
    }

    /// Makes a record of each source that a provider cites and the application has no record for.
    /// Its title and URL are then the provider's, whatever the link rules say.
    pub fn trust_provider_sources(mut self, is_trusted: bool) -> Self {
        self.settings.trust_provider_sources = is_trusted;
        self
    }

    /// Gives each citation the closest passages of its record's `text`, which readers then see.
    pub fn passages(mut self, passages: bool) -> Self {
        self.settings.passages = passages;
        self
    }

    /// Sets what becomes of statements that cite nothing.
    pub fn uncited(mut self, uncited: Uncited) -> Self {
        self.settings.uncited = uncited;
        self
    }

    /// Lets a code block keep this language in output for another renderer, which may draw it.
    pub fn fence_language(mut self, language: impl Into<String>) -> Self {
        self.settings.fence_languages.push(language.into());
        self
    }

    /// Sets what becomes of an answer that has findings.
    pub fn on_violation(mut self, on_violation: OnViolation) -> Self {
        self.settings.on_violation = on_violation;
        self
    }

    /// Sets the caps on one answer.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.settings.limits = limits;
        self
    }

    /// Sets the words that claimdown shows.
    pub fn labels(mut self, labels: Labels) -> Self {
        self.settings.labels = labels;
        self
    }

    /// Compiles the policy.
    ///
    /// # Errors
    /// `invalid_policy`, naming the first bad rule or limit.
    pub fn build(mut self) -> Result<Policy> {
        let invalid = |cause| Error::new(ErrorCode::InvalidPolicy, cause);
        for rule in self.rules {
            self.settings.links.add(rule.validate().map_err(invalid)?);
        }
        Policy::compile(self.settings).map_err(invalid)
    }
}
