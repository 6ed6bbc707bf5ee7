//! Where the model wants a link to lead.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use super::Text;
use crate::policy::{Address, Policy};
use crate::sources::{Sources, UrlMatch};

/// A longer name is no host, and would be a place to write a message in the style of one.
const MAX_HOST_BYTES: usize = 260;
/// So few are searched faster than one is hashed.
const MAX_RECENT_PAGES: usize = 64;

/// The addresses that were parsed last, with their spellings. A report links the same pages again
/// and again, and a stream reads its open line again for each chunk.
#[derive(Default)]
pub(crate) struct Targets(VecDeque<(String, Arc<Address>)>);

pub(crate) struct Target<'a> {
    spelling: &'a str,
    /// The address without `directive`, or only its site if every page there is refused alike.
    page: Option<Arc<Address>>,
    /// A fragment that only quotes a passage. It is often most of the address, and seldom matters.
    pub(super) directive: Option<&'a str>,
    in_records: Option<UrlMatch>,
}

impl Targets {
    pub fn read<'a>(
        &mut self,
        spelling: &'a str,
        sources: &Sources,
        policy: &Policy,
    ) -> Target<'a> {
        let (page, directive) = Address::split_directive(spelling);
        let target = |page, in_records| Target { spelling, page, directive, in_records };
        if !Text::is_visible(spelling) {
            return target(None, None);
        } else if let Some((own, found)) = sources.match_spelling(page) {
            return target(Some(Arc::clone(own)), Some(found));
        }
        // Parsing a path takes longer than all the other checks of a link.
        let site = Address::site_of(page).filter(|_| !sources.has_urls());
        let refused = site.and_then(|it| self.parsed(it)).filter(|it| policy.refuses_site(it));
        let page = refused.or_else(|| self.parsed(page));
        let in_records = page.as_deref().and_then(|page| sources.match_url(page));
        target(page, in_records)
    }

    fn parsed(&mut self, spelling: &str) -> Option<Arc<Address>> {
        if let Some((_, known)) = self.0.iter().find(|(known, _)| known == spelling) {
            return Some(Arc::clone(known));
        }
        let address = Arc::new(Address::parse(spelling)?);
        self.0.truncate(MAX_RECENT_PAGES - 1);
        self.0.push_front((spelling.to_owned(), Arc::clone(&address)));
        Some(address)
    }
}

impl Target<'_> {
    pub(super) fn page(&self) -> Option<&Address> {
        self.page.as_deref()
    }

    /// The record that it names. There is none if it could mean several places in a document.
    pub fn record(&self) -> Option<usize> {
        self.in_records?.record
    }

    /// Where it may lead if it is a record's URL, whether or not it names just one record.
    pub(super) fn in_records<'s>(&self, sources: &'s Sources) -> Option<Cow<'s, Address>> {
        let (found, page) = self.in_records.zip(self.page())?;
        let own = sources.record(found.record.unwrap_or(found.first)).address()?;
        let is_same_place =
            || own.url().fragment() == page.with_fragment(self.directive).url().fragment();
        match found.record.is_some() || is_same_place() {
            true => Some(Cow::Borrowed(own)),
            false => Address::parse(own.as_str().split('#').next()?).map(Cow::Owned),
        }
    }

    /// Also names the host of `//host/path` and `www.host/path`, which are never linked.
    pub(super) fn destination(&self) -> String {
        let spelling = self.spelling;
        let guessed = match self.page {
            None if spelling.starts_with("//") => Address::parse(&format!("https:{spelling}")),
            None if spelling.starts_with("www.") => Address::parse(&format!("https://{spelling}")),
            _ => None,
        };
        let host = self.page().or(guessed.as_ref()).map_or("", Address::destination);
        host[host.len().saturating_sub(MAX_HOST_BYTES)..].to_owned()
    }
}

#[test]
fn a_page_with_its_directive_is_the_whole_address() {
    let pages = ["https://a.example", " https://a.example/b c?d", "https://bücher.example/", "/b"];
    let odd_pages =
        ["https://a.example/b ", "https://a.example/#b", "tel:1 ", "tel:", "https://", ""];
    let long = format!("#:~:text={}", "a".repeat(crate::policy::MAX_ADDRESS_BYTES));
    let ends =
        ["", "#", "#:~:", "#:~:text=a b,\"潮\"#c \u{a0}", "#:~:text=a\tb", "#:~:\u{7f}", &long];
    let (mut targets, sources) = (Targets::default(), Sources::default());
    let policy = Policy::builder().allow("a.example").build().expect("a policy");
    for spelling in pages.iter().chain(&odd_pages).flat_map(|it| ends.map(|end| [it, end].concat()))
    {
        let target = targets.read(&spelling, &sources, &policy);
        let whole = target.page().map(|page| page.with_fragment(target.directive).into_owned());
        assert_eq!(whole, Address::parse(&spelling), "{spelling}");
    }
}

#[test]
fn a_link_is_decided_alike_from_its_site_and_from_its_whole_address() {
    use super::Link;
    use crate::sources::Source;

    let policies = [
        "{}",
        r#"{"unlisted_links": "review"}"#,
        r#"{"links": ["*.a.example", {"host": "a.example", "path": "/b"}]}"#,
        r#"{"links": [{"url": "https://a.example/b?c"}, {"url": "http://a.example/b"}]}"#,
    ];
    let sites = "https://a.example http://a.example https://b.a.example https://A.example \
        https://a.example:8 https://a.example:443 https://c@a.example https://xn--a.example \
        https://0x7f.1 https://1.2.3.4.5 https:// https://. ftp://a.example";
    let long = format!("/{}", "b".repeat(crate::policy::MAX_ADDRESS_BYTES));
    let paths = ["", "/", "/b", "/b?c", "/b?utm_c", " /b", "\\b/", "/\t", "//b.a.example/", &long];
    // With any record's URL to compare, the whole address is parsed.
    let other = Sources::new([Source::new(1, "").url("https://z.example/")]).unwrap();
    for policy in policies.map(|json| Policy::from_json(json).expect(json)) {
        for spelling in sites.split(' ').flat_map(|site| paths.map(|path| [site, path].concat())) {
            let [by_site, whole] = [&Sources::default(), &other]
                .map(|it| Link::decide(Targets::default().read(&spelling, it, &policy), &policy));
            assert_eq!(by_site, whole, "{spelling}");
        }
    }
}
