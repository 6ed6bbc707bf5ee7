//! Forbids unknown keys wherever a schema does not say what becomes of them.

use serde_json::{Map, Value};

use super::lookup::takes_anything;
use super::{BRANCHES, subschemas};

pub(super) fn closed(root: &Value) -> Value {
    let mut closed = root.clone();
    close(&mut closed, true, root);
    closed
}

/// `is_whole` says that this schema alone describes its value. A branch or a definition stays open,
/// since its siblings may declare more keys.
fn close(schema: &mut Value, is_whole: bool, root: &Value) {
    let is_open = is_whole && !takes_anything(root, schema);
    let Value::Object(keywords) = schema else { return };
    for (keyword, inner) in keywords.iter_mut() {
        let is_whole = match keyword.as_str() {
            "properties" | "patternProperties" | "items" | "prefixItems" => true,
            "additionalProperties" | "unevaluatedProperties" => true,
            "$defs" | "definitions" => false,
            keyword if BRANCHES.contains(&keyword) => false,
            _ => continue,
        };
        subschemas(keyword, inner).into_iter().for_each(|it| close(it, is_whole, root));
    }
    if is_open && leaves_keys_undecided(keywords) {
        let has_branches = BRANCHES.iter().any(|branch| keywords.contains_key(*branch));
        let keyword = if has_branches { "unevaluatedProperties" } else { "additionalProperties" };
        keywords.insert(keyword.into(), false.into());
    }
}

fn leaves_keys_undecided(keywords: &Map<String, Value>) -> bool {
    let may_be_object = match keywords.get("type") {
        Some(Value::Array(types)) => types.contains(&"object".into()),
        Some(one) => one == "object",
        None => true,
    };
    let deciding = ["additionalProperties", "unevaluatedProperties", "enum", "const"];
    may_be_object && !deciding.iter().any(|keyword| keywords.contains_key(*keyword))
}
