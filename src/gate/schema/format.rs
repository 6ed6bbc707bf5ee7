//! What a string's `format` is checked against. Generators write many that no standard has.

use std::collections::BTreeSet;

use jsonschema::{Draft, ValidationOptions};

use super::is_allowed_as_spelled;
use crate::policy::Policy;

/// Endings of formats that only sound like URLs, such as zod's `md5_base64url`.
const NOT_LINKS: [&str; 2] = ["uri-template", "base64url"];

/// Gives `format` its check. One that we do not know checks nothing, so a slip in a known name is
/// an error, and whatever names a URL follows the link rules.
pub(super) fn register<'a>(
    options: ValidationOptions<'a>,
    format: &str,
    links: &Policy,
) -> Result<ValidationOptions<'a>, String> {
    if is_link_format(format) {
        let links = links.clone();
        return Ok(options.with_format(format, move |url: &str| is_allowed_as_spelled(url, &links)));
    }
    let standard = jsonschema::options();
    let known = standard.known_formats(Draft::Draft202012);
    if known.contains(&format) {
        return Ok(options);
    }
    match known.into_iter().chain(["url"]).find(|other| letters(other) == letters(format)) {
        Some(meant) => Err(format!("there is no format `{format}`; did you mean `{meant}`?")),
        None => Ok(options.with_format(format, |_: &str| true)),
    }
}

pub(in crate::gate) fn is_link_format(format: &str) -> bool {
    let format = format.to_ascii_lowercase();
    let names_url = |word: &str| word == "iri" || word.ends_with("uri") || word.ends_with("url");
    format.split(|c: char| !c.is_ascii_alphanumeric()).any(names_url)
        && !NOT_LINKS.iter().any(|ending| format.ends_with(ending))
}

/// The set of a name's letters, which most typos leave the same.
fn letters(name: &str) -> BTreeSet<char> {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
