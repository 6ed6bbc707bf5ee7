//! Links and bare addresses. Every link syntax passes through [`OpenLink::open`].

use std::ops::Range;

use super::citation::Citations;
use super::record_label::RecordLabel;
use super::writer::Writer;
use super::{Finding, FindingCode, Raw};
use crate::checked::{Link, LinkStatus};
use crate::error::Result;
use crate::tree::Kind;

/// A link whose label is being read. Give it back to `Checker::close_link`.
#[derive(Debug)]
pub(crate) enum OpenLink {
    Element(Range<usize>),
    /// A link to a record: its label is text, unless the chip says the same.
    Citation {
        record: usize,
        range: Range<usize>,
        shows_label: bool,
    },
    Text,
}

impl OpenLink {
    pub fn shows_label(&self) -> bool {
        !matches!(self, Self::Citation { shows_label: false, .. })
    }

    /// With `citing_label`, the label as typed, a link to a record cites it.
    pub(super) fn open(
        url: &Raw<'_>,
        citing_label: Option<&str>,
        citations: &mut Citations,
        out: &mut Writer,
    ) -> Result<Self> {
        out.line.open_links += 1;
        if out.line.open_links > 1 {
            return Ok(Self::Text);
        }
        let target = citations.target(url.text, out);
        let record = citing_label.and_then(|_| target.record());
        if let Some((typed, record)) = citing_label.zip(record) {
            let range = url.range.clone();
            match (RecordLabel::of(typed, record, &citations.sources, out), out.line.has_words) {
                (RecordLabel::Words, _) => {
                    return Ok(Self::Citation { record, range, shows_label: true });
                }
                (_, true) => return Ok(Self::Citation { record, range, shows_label: false }),
                (RecordLabel::Marker, false) => return Ok(Self::Text),
                // No chip may head a line, so there it is a link like any other.
                (RecordLabel::Host, false) => {}
            }
        }
        let own = citing_label.and_then(|_| Link::to_record(&target, &citations.sources));
        let link = own.unwrap_or_else(|| Link::decide(target, out.policy()));
        if link.status() == LinkStatus::Refused
            && !(out.policy().rejects_findings() && citations.defers())
        {
            report(FindingCode::LinkRefused, &link, url, out)?;
        }
        open_element(link, url, out)
    }

    pub(super) fn close(self, citations: &mut Citations, out: &mut Writer) -> Result {
        out.line.open_links -= 1;
        match self {
            Self::Citation { record, range, .. } if out.line.has_words => {
                citations.cite_record(record, range, out)
            }
            Self::Citation { .. } | Self::Text => Ok(()),
            Self::Element(range) => {
                let slot = out.spine.innermost().slot;
                out.close();
                out.line.is_broken = false;
                let misleads = match out.outcome.document.arena.kind_and_text(slot) {
                    (Kind::Link(link), label) => link.judge_label(label),
                    _ => false,
                };
                if misleads { out.report(FindingCode::MisleadingLabel, range) } else { Ok(()) }
            }
        }
    }
}

/// Whether [`OpenLink::open`] would show nothing but a chip.
pub(super) fn is_only_chip(
    url: &str,
    typed: &str,
    citations: &mut Citations,
    out: &Writer,
) -> bool {
    out.may_cite()
        && citations.target(url, out).record().is_some_and(|record| {
            RecordLabel::of(typed, record, &citations.sources, out) != RecordLabel::Words
        })
}

/// An address in prose. It stays text, unless it is a record's own or the policy autolinks it.
pub(super) fn bare_address(url: &Raw<'_>, citations: &mut Citations, out: &mut Writer) -> Result {
    if out.line.open_links > 0 {
        return out.text(url);
    }
    let with_scheme = url.text.starts_with("www.").then(|| format!("https://{}", url.text));
    let target = citations.target(with_scheme.as_deref().unwrap_or(url.text), out);
    let own = Link::to_record(&target, &citations.sources);
    let is_own = own.is_some();
    let link = own.unwrap_or_else(|| Link::decide(target, out.policy()));
    let is_linked = is_own || out.policy().autolinks() && link.status() != LinkStatus::Refused;
    if !is_linked {
        if link.status() != LinkStatus::Allowed {
            report(FindingCode::UnlinkedAddress, &link, url, out)?;
        }
        return out.text(url);
    }
    out.line.open_links += 1;
    let open = open_element(link, url, out)?;
    out.text(url)?;
    open.close(citations, out)
}

fn report(code: FindingCode, link: &Link, url: &Raw<'_>, out: &mut Writer) -> Result {
    let finding = Finding::new(code, url.range.clone()).because(link.refusal());
    out.outcome.report.add_withheld(finding, url.text)
}

fn open_element(link: Link, url: &Raw<'_>, out: &mut Writer) -> Result<OpenLink> {
    out.budget.output(link.host().map_or(0, str::len) + 2 * link.url().map_or(0, str::len))?;
    out.open_inline(Kind::Link(Box::new(link)))?;
    Ok(OpenLink::Element(url.range.clone()))
}
