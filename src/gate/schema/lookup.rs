//! Finds what a schema says of a value, through references and branches.

use serde_json::Value;

/// Keywords that ask nothing of a value.
const ANNOTATIONS: [&str; 8] = [
    "title",
    "description",
    "default",
    "examples",
    "deprecated",
    "readOnly",
    "writeOnly",
    "$comment",
];

/// Every schema that may describe the argument at a dotted `path`. There is none if it is not declared.
pub(in crate::gate) fn of_argument<'a>(root: &'a Value, path: &str) -> Vec<&'a Value> {
    const SAME_VALUE: [&str; 5] = ["allOf", "anyOf", "oneOf", "then", "else"];
    const MEMBERS: [&str; 3] = ["items", "prefixItems", "additionalItems"];
    let through_arrays = [SAME_VALUE.as_slice(), &MEMBERS].concat();
    let declared = path.split('.').fold(vec![root], |parents, name| {
        let parents = reachable(root, parents, |_| true, &through_arrays);
        parents.into_iter().filter_map(|parent| parent["properties"].get(name)).collect()
    });
    reachable(root, declared, |_| true, &SAME_VALUE)
}

/// Whether its `type` or `enum` lists null. A schema that takes anything does not.
pub(in crate::gate) fn names_null(schema: &Value) -> bool {
    one_or_many(&schema["type"]).iter().any(|name| name == "null")
        || schema["enum"].as_array().is_some_and(|values| values.contains(&Value::Null))
}

/// Whether it asks nothing at all, as for pydantic's `Any` and zod's `any()`, optional ones too.
pub(super) fn takes_anything(root: &Value, schema: &Value) -> bool {
    let asks_only = |schema: &Value, allowed: &[&str]| {
        let asks_nothing = |key: &str| ANNOTATIONS.contains(&key) || allowed.contains(&key);
        schema.as_object().is_some_and(|it| it.keys().all(|key| asks_nothing(key)))
    };
    let is_choice = |schema: &Value| asks_only(schema, &["anyOf"]) || asks_only(schema, &["$ref"]);
    let choices = reachable(root, vec![schema], is_choice, &["anyOf"]);
    choices.into_iter().any(|choice| asks_only(choice, &[]))
}

/// `schemas`, and all that `$ref` and `keywords` lead to from those that `leads_on`.
fn reachable<'a>(
    root: &'a Value,
    mut schemas: Vec<&'a Value>,
    leads_on: impl Fn(&Value) -> bool,
    keywords: &[&str],
) -> Vec<&'a Value> {
    let mut found: Vec<&Value> = Vec::new();
    while let Some(schema) = schemas.pop() {
        // A schema may refer to itself.
        if found.iter().any(|earlier| std::ptr::eq(*earlier, schema)) {
            continue;
        }
        found.push(schema);
        if leads_on(schema) {
            let pointer = schema["$ref"].as_str().and_then(|it| it.strip_prefix('#'));
            schemas.extend(pointer.and_then(|pointer| root.pointer(pointer)));
            schemas.extend(keywords.iter().filter_map(|it| schema.get(it)).flat_map(one_or_many));
        }
    }
    found
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
