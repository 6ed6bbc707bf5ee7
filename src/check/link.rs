//! Links and images. Every link syntax passes through [`Checker::open_link`].

use std::ops::Range;

use super::{Checker, FindingCode, Raw, label, text};
use crate::error::Result;
use crate::policy::{Address, Labels};
use crate::tree::Kind;

/// A longer name is no host, and would be a place to write a message in the style of one.
const MAX_HOST_BYTES: usize = 260;

/// A link that the model wrote, with the policy's decision on it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Link {
    status: LinkStatus,
    url: Option<String>,
    host: String,
    is_misleading: bool,
}

/// The policy's decision on a [`Link`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum LinkStatus {
    /// A rule allows it.
    Allowed,
    /// Only its URL, shown in full, may be followed.
    Review,
    /// It is text.
    Refused,
}

impl Link {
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

/// A link whose label is being read. Give it back to [`Checker::close_link`].
#[derive(Debug)]
pub(crate) enum OpenLink {
    Element(Range<usize>),
    /// A link to a record: its label is text, unless the chip says the same.
    Citation {
        record: usize,
        shows_label: bool,
    },
    Text,
}

impl OpenLink {
    pub fn shows_label(&self) -> bool {
        !matches!(self, Self::Citation { shows_label: false, .. })
    }
}

impl Checker {
    /// Starts a link. With `citing_label`, the label as typed, a link to a record cites it.
    pub fn open_link(&mut self, url: &Raw<'_>, citing_label: Option<&str>) -> Result<OpenLink> {
        let address = parse(url.text);
        self.flow.links += 1;
        if self.flow.links > 1 {
            return Ok(OpenLink::Text);
        }
        if let Some((typed, address)) = citing_label.zip(address.as_ref())
            && let Some(record) = self.sources.position_by_url(address)
        {
            let is_marker = label::is_marker(typed, &self.sources);
            if is_marker && !self.flow.has_content {
                return Ok(OpenLink::Text);
            }
            let shows_label = !is_marker && !label::is_host(typed, address);
            return Ok(OpenLink::Citation { record, shows_label });
        }
        let status = self.decide(address.as_ref());
        let link = Link {
            status,
            host: destination(url.text, address.as_ref()),
            url: address.filter(|_| status != LinkStatus::Refused).map(|it| it.as_str().to_owned()),
            is_misleading: false,
        };
        if status == LinkStatus::Refused {
            self.report_withheld(FindingCode::LinkRefused, url)?;
        }
        self.budget.output(link.host.len() + 2 * link.url().map_or(0, str::len), &self.limits)?;
        self.open_inline(Kind::Link(Box::new(link)))?;
        Ok(OpenLink::Element(url.range.clone()))
    }

    /// Whether [`Checker::open_link`] would show nothing but a chip.
    pub fn is_only_chip(&self, url: &str, typed: &str) -> bool {
        self.accepts_marker()
            && parse(url).is_some_and(|address| {
                self.sources.position_by_url(&address).is_some()
                    && (label::is_marker(typed, &self.sources) || label::is_host(typed, &address))
            })
    }

    pub fn close_link(&mut self, link: OpenLink) -> Result {
        self.flow.links -= 1;
        match link {
            OpenLink::Text => Ok(()),
            OpenLink::Citation { record, .. } => self.cite_record(record),
            OpenLink::Element(range) => {
                let slot = self.spine.innermost().slot;
                self.close();
                self.show_content();
                let arena = &mut self.answer.document.arena;
                let element = arena.element(slot);
                let misleads = matches!(element.kind(), Kind::Link(link)
                    if label::names_another_host(element.text(), &link.host));
                if misleads && let Kind::Link(link) = arena.kind_mut(slot) {
                    link.is_misleading = true;
                    self.report(FindingCode::MisleadingLabel, range)?;
                }
                Ok(())
            }
        }
    }

    /// A URL in prose. It stays text, unless the policy autolinks and allows it.
    pub fn bare_url(&mut self, url: &Raw<'_>) -> Result {
        if !self.policy().autolinks()
            || self.decide(parse(url.text).as_ref()) != LinkStatus::Allowed
        {
            return self.text(url);
        }
        let link = self.open_link(url, None)?;
        self.text(url)?;
        self.close_link(link)
    }

    /// Starts what is left of an image. Its alt text follows.
    pub fn open_image(&mut self, url: &Raw<'_>) -> Result {
        self.report_withheld(FindingCode::Image, url)?;
        self.open_inline(Kind::Image)
    }

    fn decide(&self, address: Option<&Address>) -> LinkStatus {
        match address {
            Some(address) if self.policy().allows(address) => LinkStatus::Allowed,
            Some(address) if self.policy().reviews(address) => LinkStatus::Review,
            _ => LinkStatus::Refused,
        }
    }
}

/// Hidden characters would be percent-encoded, and travel to the host with the click.
fn parse(url: &str) -> Option<Address> {
    Address::parse(url).filter(|_| url.is_ascii() || text::Text::clean(url, None).1.is_none())
}

/// Also names the host of `//host/path` and `www.host/path`, which are never linked.
fn destination(spelling: &str, address: Option<&Address>) -> String {
    let guessed = match address {
        None if spelling.starts_with("//") => Address::parse(&format!("https:{spelling}")),
        None if spelling.starts_with("www.") => Address::parse(&format!("https://{spelling}")),
        _ => None,
    };
    let host = address.or(guessed.as_ref()).map_or("", Address::destination);
    host[host.len().saturating_sub(MAX_HOST_BYTES)..].to_owned()
}
