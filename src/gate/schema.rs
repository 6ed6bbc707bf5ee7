//! A tool's JSON Schema: closed to unknown keys, with URLs held to the link rules.

use jsonschema::{PatternOptions, Retrieve, Uri, Validator};
use serde_json::{Map, Value};

use crate::policy::{Address, Policy};

pub(super) const URL_FORMATS: [&str; 5] = ["uri", "url", "iri", "uri-reference", "iri-reference"];
/// Keywords whose schemas describe the same value as their parent.
const BRANCHES: [&str; 7] = ["allOf", "anyOf", "oneOf", "then", "else", "$ref", "dependentSchemas"];

pub(super) fn compile(schema: &mut Value, links: &Policy) -> Result<Validator, String> {
    close(schema, true);
    let is_closed =
        schema["additionalProperties"] == false || schema["unevaluatedProperties"] == false;
    if schema["type"] != "object" || !is_closed || !schema["patternProperties"].is_null() {
        return Err("its schema must have `type = \"object\"`, and name every argument".into());
    }
    let options = jsonschema::options()
        .with_retriever(NoRetrieval)
        // This engine takes linear time, whatever the model writes.
        .with_pattern_options(PatternOptions::regex())
        .should_validate_formats(true)
        .should_ignore_unknown_formats(false);
    let with_links = URL_FORMATS.into_iter().fold(options, |options, format| {
        let links = links.clone();
        options.with_format(format, move |url: &str| is_allowed_as_spelled(url, &links))
    });
    // In an older draft, the keyword that closes a schema would be ignored.
    let validator = with_links.with_draft(jsonschema::Draft::Draft202012).build(schema);
    validator.map_err(|cause| format!("its schema is not valid: {cause}"))
}

/// An executor gets the model's own spelling, so that must be one that all parsers read alike.
pub(super) fn is_allowed_as_spelled(url: &str, links: &Policy) -> bool {
    Address::parse(url).is_some_and(|address| {
        matches!(address.as_str().strip_prefix(url), Some("" | "/")) && links.allows(&address)
    })
}

/// Forbids unknown keys wherever the schema does not say what becomes of them.
fn close(schema: &mut Value, is_own_value: bool) {
    let Value::Object(keywords) = schema else { return };
    keywords.remove("$schema");
    for (keyword, inner) in keywords.iter_mut() {
        let (is_own_value, is_map) = match keyword.as_str() {
            "properties" | "patternProperties" => (true, true),
            "items" | "prefixItems" | "additionalProperties" | "unevaluatedProperties" => {
                (true, false)
            }
            "$defs" | "definitions" | "dependentSchemas" => (false, true),
            keyword if BRANCHES.contains(&keyword) => (false, false),
            _ => continue,
        };
        match inner {
            Value::Object(named) if is_map => {
                named.values_mut().for_each(|it| close(it, is_own_value))
            }
            Value::Array(listed) => listed.iter_mut().for_each(|it| close(it, is_own_value)),
            one => close(one, is_own_value),
        }
    }
    if is_own_value && is_open_object(keywords) {
        let has_branches = BRANCHES.iter().any(|branch| keywords.contains_key(*branch));
        let keyword = if has_branches { "unevaluatedProperties" } else { "additionalProperties" };
        keywords.insert(keyword.into(), false.into());
    }
}

fn is_open_object(keywords: &Map<String, Value>) -> bool {
    let may_be_object = match keywords.get("type") {
        Some(Value::Array(types)) => types.contains(&"object".into()),
        Some(one) => one == "object",
        None => true,
    };
    let deciding = ["additionalProperties", "unevaluatedProperties", "enum", "const"];
    may_be_object && !deciding.iter().any(|keyword| keywords.contains_key(*keyword))
}

/// Another crate in the same program may have turned the validator's own fetching on.
struct NoRetrieval;

impl Retrieve for NoRetrieval {
    fn retrieve(&self, _: &Uri<String>) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        Err("a schema may refer only to its own parts".into())
    }
}
