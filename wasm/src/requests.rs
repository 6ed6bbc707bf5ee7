//! Prompts, schemas, handles, statements and stored answers.

use claimdown_bindings::answers::answer;
use claimdown_bindings::{json, requests, thrown};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::settings::{Policy, Sources};

#[wasm_bindgen]
pub fn prompt(sources: &Sources, options_json: &str) -> Result<String, String> {
    requests::prompt(&sources.0, options_json)
}

#[wasm_bindgen]
pub fn claim_schema(sources: &Sources) -> Result<String, String> {
    claimdown::claim_schema(&sources.0).map_err(thrown)
}

#[wasm_bindgen]
pub fn handles(sources: &Sources, seed: &str) -> String {
    json(&sources.0.handles(seed))
}

#[wasm_bindgen]
pub fn statements(
    text: &str,
    ending: Option<String>,
    from: &str,
    policy: &Policy,
    sources: &Sources,
) -> Result<String, String> {
    Ok(json(&answer(text, ending.as_deref(), from, &policy.0, &sources.0)?.statements()))
}

#[wasm_bindgen]
pub fn store(
    text: &str,
    ending: Option<String>,
    from: &str,
    sources: &Sources,
) -> Result<String, String> {
    requests::store(text, ending.as_deref(), from, &sources.0)
}
