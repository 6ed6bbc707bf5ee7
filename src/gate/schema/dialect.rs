//! Rewrites what generators such as zod and pydantic write into what the validator reads.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::subschemas;

/// Keywords that hold plain values, in which `format` or `items` is only a key.
const LITERALS: [&str; 5] = ["const", "enum", "default", "examples", "dependentRequired"];

/// Rewrites `schema` as draft 2020-12, and collects the `formats` that it uses.
pub(super) fn normalize(schema: &mut Value, formats: &mut BTreeSet<String>) {
    let Value::Object(keywords) = schema else { return };
    keywords.remove("$schema");
    upgrade_tuple(keywords);
    if let Some(Value::String(reference)) = keywords.get_mut("$ref") {
        *reference = upgraded_reference(reference);
    }
    if let Some(Value::String(format)) = keywords.get_mut("format") {
        // pydantic adds the version, as in `uuid4`.
        if format.strip_suffix(|c: char| c.is_ascii_digit()) == Some("uuid") {
            format.pop();
        }
        formats.insert(format.clone());
    }
    let inner = keywords.iter_mut().filter(|(keyword, _)| !LITERALS.contains(&keyword.as_str()));
    inner.flat_map(|(keyword, it)| subschemas(keyword, it)).for_each(|it| normalize(it, formats));
}

/// Draft 7, which zod writes for the AI SDK and MCP, lists a tuple's members under `items`.
fn upgrade_tuple(keywords: &mut Map<String, Value>) {
    if !keywords.get("items").is_some_and(Value::is_array) || keywords.contains_key("prefixItems") {
        return;
    }
    for (old, new) in [("items", "prefixItems"), ("additionalItems", "items")] {
        if let Some(moved) = keywords.remove(old) {
            keywords.insert(new.into(), moved);
        }
    }
}

/// Follows [`upgrade_tuple`], for a reference to a tuple's member.
fn upgraded_reference(reference: &str) -> String {
    let steps: Vec<&str> = reference.split('/').collect();
    let upgraded = steps.iter().enumerate().map(|(at, step)| {
        let is_name = at > 0 && steps[at - 1] == "properties";
        let is_list = steps.get(at + 1).is_some_and(|next| next.parse::<usize>().is_ok());
        match *step {
            "items" if is_list && !is_name => "prefixItems",
            "additionalItems" if !is_name => "items",
            other => other,
        }
    });
    upgraded.collect::<Vec<_>>().join("/")
}
