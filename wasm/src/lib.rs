//! Bindings only. Values cross as JSON, and errors as JSON strings.

#[cfg(feature = "answers")]
mod answers;

/// The MathML nodes of a formula as JSON, or `null`.
#[cfg(feature = "math")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn mathml(tex: &str, is_display: bool) -> String {
    json(&claimdown::tree::Formula::from_tex(tex, is_display).mathml())
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
