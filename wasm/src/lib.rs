//! The exports alone. What they share with Python is in `claimdown_bindings`.

#[cfg(feature = "answers")]
mod answers;
#[cfg(feature = "gate")]
mod gate;
#[cfg(feature = "gate")]
mod planted;
#[cfg(feature = "server")]
mod requests;
#[cfg(any(feature = "answers", feature = "gate"))]
mod settings;
#[cfg(feature = "server")]
mod surfaces;

/// Smaller and faster than the standard library's.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// The MathML nodes of a formula as JSON, or `null`.
#[cfg(feature = "math")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn mathml(tex: &str, is_display: bool) -> String {
    claimdown_bindings::json(&claimdown::tree::Formula::from_tex(tex, is_display).mathml())
}
