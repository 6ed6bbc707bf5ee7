//! What the WASM and Python bindings share. Values cross as JSON, and so do errors.

pub mod answers;
#[cfg(feature = "gate")]
pub mod gate;
#[cfg(feature = "gate")]
pub mod planted;
#[cfg(feature = "server")]
pub mod requests;
pub mod settings;
#[cfg(feature = "server")]
pub mod surfaces;

/// An error is the JSON of `[code, message, retry message?, restricted diagnostics?]`.
pub type Result<T = String> = std::result::Result<T, String>;

pub fn thrown(error: claimdown::Error) -> String {
    json(&(error.code(), error.to_string(), error.retry_message(), error.restricted_diagnostics()))
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Reads the application's own options, so the cause may be shown.
pub fn options<T: serde::de::DeserializeOwned>(options: &str) -> Result<T> {
    serde_json::from_str(options).map_err(|cause| invalid_input(&cause.to_string()))
}

fn invalid_input(message: &str) -> String {
    json(&(claimdown::ErrorCode::InvalidInput, message))
}
