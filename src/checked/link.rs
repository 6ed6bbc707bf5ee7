//! A link, with the policy's decision on it.

use super::label::names_another_host;
use super::{Target, Text};
use crate::policy::{Address, Labels, LinkRefusal, Policy};
use crate::sources::Sources;
use crate::words::words;

/// A link that the model wrote, with the policy's decision on it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Link {
    status: LinkStatus,
    url: Option<String>,
    host: String,
    refusal: Option<LinkRefusal>,
    is_misleading: bool,
}

words! {
    /// The policy's decision on a [`Link`].
    pub enum LinkStatus {
        /// A rule allows it, or it is a record's own URL.
        Allowed = "allowed",
        /// Only its URL, shown in full, may be followed.
        Review = "review",
        /// It is text.
        Refused = "refused",
    }
}

impl Link {
    /// Asks the policy. Tracking keys are dropped first, which leaks nothing.
    pub(crate) fn decide(target: Target<'_>, policy: &Policy) -> Self {
        let host = target.destination();
        let link = |status, url, refusal| Self { status, url, host, refusal, is_misleading: false };
        let Some(page) = target.page() else {
            return link(LinkStatus::Refused, None, Some(LinkRefusal::Address));
        };
        // Only a rule for one exact URL looks at the fragment.
        let (typed, directive) = match policy.has_url_rules() {
            true => (page.with_fragment(target.directive), None),
            false => (page.with_fragment(None), target.directive),
        };
        let untracked = typed.without_tracking();
        let address = untracked.as_ref().unwrap_or(&typed);
        let url = |address: &Address| Some(address.with_fragment(directive).as_str().to_owned());
        match policy.refusal(address) {
            None => link(LinkStatus::Allowed, url(address), None),
            // A rule for one exact URL may spell such keys out.
            Some(_) if untracked.is_some() && policy.allows(&typed) => {
                link(LinkStatus::Allowed, url(&typed), None)
            }
            Some(_) if policy.reviews(address) => link(LinkStatus::Review, url(address), None),
            refusal => link(LinkStatus::Refused, None, refusal),
        }
    }

    /// A link to a record's own URL, which needs no rule.
    pub(crate) fn to_record(target: &Target<'_>, sources: &Sources) -> Option<Self> {
        let address = target.in_records(sources)?;
        let (url, host) = (Some(address.as_str().to_owned()), address.destination().to_owned());
        Some(Self { status: LinkStatus::Allowed, url, host, refusal: None, is_misleading: false })
    }

    /// Whether an address in text may be followed just as it is spelled. A bare host means `https`.
    pub(crate) fn is_allowed_bare(spelling: &str, policy: &Policy) -> bool {
        let with_scheme = || Address::parse(&format!("https://{spelling}"));
        policy.has_link_rules()
            && Text::is_visible(spelling)
            && (Address::parse(spelling).or_else(with_scheme))
                .is_some_and(|address| !address.is_route() && policy.allows(&address))
    }

    /// Notes whether the label names another host, and returns that.
    pub(crate) fn judge_label(&mut self, label: &str) -> bool {
        let is_own_address = self.status == LinkStatus::Allowed && self.url() == Some(label);
        self.is_misleading = !is_own_address && names_another_host(label, &self.host);
        self.is_misleading
    }

    /// The policy's decision.
    pub fn status(&self) -> LinkStatus {
        self.status
    }

    /// The URL as the parser serializes it. A refused link has none.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// Where it leads: a host, or a scheme such as `tel:`. A route or a broken address has none.
    pub fn host(&self) -> Option<&str> {
        Some(self.host.as_str()).filter(|host| !host.is_empty())
    }

    /// Why it was refused.
    pub fn refusal(&self) -> Option<LinkRefusal> {
        self.refusal
    }

    /// Whether its label names another host.
    pub fn is_misleading(&self) -> bool {
        self.is_misleading
    }

    pub(crate) fn label<'a>(&self, labels: &'a Labels) -> Option<&'a str> {
        match self.status {
            LinkStatus::Allowed => None,
            LinkStatus::Review => Some(&labels.review_link),
            LinkStatus::Refused => Some(&labels.link_refused),
        }
    }
}

#[test]
fn a_text_directive_is_kept_in_a_link_and_counts_against_an_exact_rule() {
    let url = |rule: &str, spelling: &str| {
        let policy = Policy::from_json(&format!(r#"{{"links": [{rule}]}}"#)).expect("a policy");
        let target = super::Targets::default().read(spelling, &Sources::default(), &policy);
        Link::decide(target, &policy).url
    };
    let (page, quoting) = ("https://a.example/b", "https://a.example/b#:~:text=c%20d");
    let exact = |url: &str| format!(r#"{{"url": "{url}"}}"#);
    let tracked = "https://a.example/b?utm_source=e#:~:text=c d";
    assert_eq!(url(r#"{"host": "a.example"}"#, tracked).as_deref(), Some(quoting));
    assert_eq!(url(&exact(quoting), quoting).as_deref(), Some(quoting));
    assert_eq!([url(&exact(page), quoting), url(&exact(quoting), page)], [None, None]);
}
