//! Reads the application's own files: policies and source records.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::error::{Error, ErrorCode, Result};

pub(crate) fn from_file<T: DeserializeOwned>(path: &Path, code: ErrorCode) -> Result<T> {
    std::fs::read_to_string(path)
        .map_err(|cause| Error::new(code, cause.to_string()))
        .and_then(|text| match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("toml") => from_toml(&text, code),
            _ => from_json(&text, code),
        })
        .map_err(|error| error.within(path.display()))
}

pub(crate) fn from_json<T: DeserializeOwned>(text: &str, code: ErrorCode) -> Result<T> {
    serde_json::from_str(without_bom(text)).map_err(|cause| invalid(code, &cause.to_string()))
}

#[cfg(feature = "toml")]
pub(crate) fn from_toml<T: DeserializeOwned>(text: &str, code: ErrorCode) -> Result<T> {
    let text = without_bom(text);
    toml::from_str(text).map_err(|cause| {
        let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = before.split('\n').count();
        invalid(code, &format!("{} at line {line}", cause.message()))
    })
}

#[cfg(not(feature = "toml"))]
fn from_toml<T>(_: &str, code: ErrorCode) -> Result<T> {
    Err(Error::new(code, "reading TOML needs the cargo feature `toml`"))
}

fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// serde quotes a misplaced string in full, and that string may be source text.
fn invalid(code: ErrorCode, cause: &str) -> Error {
    match (cause.starts_with("invalid type: string \""), cause.rsplit_once(", expected ")) {
        (true, Some((_, expected))) => {
            Error::new(code, format!("invalid type: string, expected {expected}"))
                .with_restricted(cause)
        }
        _ => Error::new(code, cause),
    }
}
