//! The test helpers. They are in the module `gate`, so that no server waits for them to compile.

use claimdown_bindings::planted;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn planted_answer() -> String {
    planted::answer()
}

/// `codes` has spaces between them, and the result has a line for each fault.
#[wasm_bindgen]
pub fn planted_faults(html: &str, codes: &str) -> String {
    planted::faults(html, codes)
}
