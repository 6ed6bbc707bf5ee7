//! Parses an address the way a browser would, or not at all.

use std::borrow::Cow;
use std::ops::Range;

use url::{Position, Url};

use crate::bytes::{any_of, find, starts_with_ignoring_case};
use crate::unicode::lowercase;

/// Longer addresses are refused unparsed.
pub(crate) const MAX_ADDRESS_BYTES: usize = 4096;

/// A parsed URL, or a route on the application's own site.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Address {
    url: Url,
    is_route: bool,
    has_plain_host: bool,
}

impl Address {
    pub fn parse(spelling: &str) -> Option<Self> {
        let spelling = spelling.trim();
        if !is_parsable(spelling) {
            return None;
        }
        if spelling.starts_with('/') {
            let url = Url::parse(&format!("https://route.invalid{spelling}")).ok()?;
            // A browser reads `//host` as another site.
            let is_route = !url.path().starts_with("//");
            return is_route.then_some(Self { url, is_route, has_plain_host: true });
        }
        let url = Url::parse(&with_ascii_host(spelling)).ok()?;
        if url
            .host_str()
            .is_some_and(|host| host.contains('-') && host.split('.').any(is_bad_punycode))
        {
            return None;
        }
        let origin = &url[..Position::AfterHost];
        // The standard lets a host have signs such as `*`, but browsers encode or refuse them.
        let is_name = |name: &str| {
            name.bytes().all(|b| b.is_ascii_alphanumeric() || matches!(b, b'-' | b'.' | b'_'))
        };
        let has_plain_host = url.domain().filter(|_| url.is_special()).is_none_or(is_name)
            && url.username().is_empty()
            && url.password().is_none()
            && starts_with_ignoring_case(spelling, origin);
        Some(Self { url, is_route: false, has_plain_host })
    }

    /// The start of a spelling, up to its path, if that is a web scheme and a plain name.
    pub fn site_of(spelling: &str) -> Option<&str> {
        let rest =
            spelling.strip_prefix("https://").or_else(|| spelling.strip_prefix("http://"))?;
        let is_in_name = any_of!(b'a'..=b'z' | b'0'..=b'9' | b'-'..=b'.');
        let length = find(rest.as_bytes(), 0, |lanes| !is_in_name(lanes))?;
        (length > 0 && rest[length..].starts_with('/') && is_parsable(spelling))
            .then(|| &spelling[..spelling.len() - rest.len() + length])
    }

    /// Parts a spelling from a fragment that is only a text directive, such as `#:~:text=tide`.
    pub fn split_directive(spelling: &str) -> (&str, Option<&str>) {
        let spelling = spelling.trim();
        let at = find(spelling.as_bytes(), 0, any_of!(b'#')).unwrap_or(spelling.len());
        let (page, fragment) = spelling.split_at(at);
        // White space would be trimmed from the end of the page.
        let may_part = || !page.ends_with(char::is_whitespace) && is_parsable(spelling);
        match fragment.starts_with("#:~:") && may_part() {
            true => (page, Some(&fragment[1..])),
            false => (spelling, None),
        }
    }

    /// The address with this fragment, or else as it is.
    pub fn with_fragment(&self, fragment: Option<&str>) -> Cow<'_, Self> {
        let mut address = Cow::Borrowed(self);
        if fragment.is_some() {
            address.to_mut().url.set_fragment(fragment);
        }
        address
    }

    /// The parser's serialization: the only spelling that is ever linked.
    pub fn as_str(&self) -> &str {
        if self.is_route { &self.url[Position::BeforePath..] } else { self.url.as_str() }
    }

    pub fn url(&self) -> &Url {
        &self.url
    }

    pub fn is_route(&self) -> bool {
        self.is_route
    }

    /// Whether the host was written as itself: no credentials, escapes, signs or non-ASCII letters.
    pub fn has_plain_host(&self) -> bool {
        self.has_plain_host
    }

    /// `http`, `https` or a route, without credentials.
    pub fn is_web(&self) -> bool {
        matches!(self.url.scheme(), "http" | "https")
            && self.url.username().is_empty()
            && self.url.password().is_none()
    }

    pub fn host(&self) -> Option<&str> {
        self.url.host_str().filter(|_| !self.is_route)
    }

    /// The host with any unusual port, or the scheme for anything but the web. Empty for a route.
    pub fn destination(&self) -> &str {
        match self.url.scheme() {
            _ if self.is_route => "",
            "http" | "https" => &self.url[Position::BeforeHost..Position::AfterPort],
            scheme => &self.url.as_str()[..=scheme.len()],
        }
    }

    /// The address without its `utm_*` keys, if it has any.
    pub fn without_tracking(&self) -> Option<Self> {
        let query = self.url.query().filter(|query| query.split('&').any(is_tracking))?;
        let kept: Vec<_> = query.split('&').filter(|pair| !is_tracking(pair)).collect();
        let mut address = self.clone();
        address.url.set_query(Some(kept.join("&").as_str()).filter(|query| !query.is_empty()));
        Some(address)
    }

    /// The address apart from its fragment and `utm_*` keys.
    pub fn identity(&self) -> Cow<'_, str> {
        let start = if self.is_route { Position::BeforePath } else { Position::BeforeScheme };
        let mut identity = Cow::Borrowed(&self.url[start..Position::AfterPath]);
        let pairs = self.url.query().into_iter().flat_map(|query| query.split('&'));
        for pair in pairs.filter(|pair| !pair.is_empty() && !is_tracking(pair)) {
            identity.to_mut().extend(["?", pair]);
        }
        identity
    }
}

pub(crate) fn without_www(host: &str) -> &str {
    host.strip_prefix("www.").unwrap_or(host)
}

/// The parser drops tabs and line breaks silently, which would rewrite the address.
fn is_parsable(spelling: &str) -> bool {
    spelling.len() <= MAX_ADDRESS_BYTES
        && find(spelling.as_bytes(), 0, any_of!(0..=0x1f | 0x7f)).is_none()
}

fn is_tracking(pair: &str) -> bool {
    pair.starts_with("utm_")
}

/// Encodes a host's labels here, since the WASM build has no IDNA tables and must agree.
fn with_ascii_host(spelling: &str) -> Cow<'_, str> {
    let host = (!spelling.is_ascii()).then(|| host_range(spelling)).flatten();
    let Some(host) = host.filter(|host| !spelling[host.clone()].is_ascii()) else {
        return Cow::Borrowed(spelling);
    };
    let encode = |label: &str| match idna::punycode::encode_str(label) {
        Some(encoded) if !label.is_ascii() => format!("xn--{encoded}"),
        _ => label.to_owned(),
    };
    let labels: Vec<String> = lowercase(&spelling[host.clone()]).split('.').map(encode).collect();
    Cow::Owned([&spelling[..host.start], &labels.join("."), &spelling[host.end..]].concat())
}

/// Whether a name has an `xn--` label. URL parsers differ on which are valid, so the model can link
/// one only where a rule spells it out.
pub(super) fn is_encoded(name: &str) -> bool {
    name.split('.').any(|label| label.starts_with("xn--"))
}

/// The WASM build's URL parser takes any `xn--` label, so both builds refuse the plain faults here.
fn is_bad_punycode(label: &str) -> bool {
    let is_bad = |c: char| c.is_control() || c.is_uppercase() || c.is_whitespace();
    label.strip_prefix("xn--").is_some_and(|encoded| {
        idna::punycode::decode_to_string(encoded)
            .is_none_or(|name| name.is_ascii() || name.contains(is_bad))
    })
}

fn host_range(spelling: &str) -> Option<Range<usize>> {
    let (scheme, rest) = spelling.split_once(':')?;
    let authority = rest.strip_prefix("//")?.split(['/', '\\', '?', '#']).next()?;
    let credentials = authority.rfind('@').map_or(0, |at| at + 1);
    let start = scheme.len() + "://".len() + credentials;
    Some(start..start + authority[credentials..].split(':').next()?.len())
}
