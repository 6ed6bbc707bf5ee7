//! What claimdown writes for an application to store, and reads again.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorCode, Result};
use crate::unicode::without_bom;

const CURRENT: u64 = 1;

/// The version of a stored format. No other than the current one is read.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub(crate) struct Version(u64);

impl Default for Version {
    fn default() -> Self {
        Self(CURRENT)
    }
}

impl TryFrom<u64> for Version {
    type Error = &'static str;

    fn try_from(version: u64) -> std::result::Result<Self, Self::Error> {
        (version == CURRENT).then_some(Self(version)).ok_or("unknown version")
    }
}

pub(crate) fn from_json<T: DeserializeOwned>(json: &str, what: &str) -> Result<T> {
    let json = without_bom(json);
    serde_json::from_str(json).map_err(|cause| {
        let stored = serde_json::from_str::<serde_json::Value>(json).ok();
        // serde's own message may quote the model's text.
        let message = match stored.and_then(|stored| stored["version"].as_u64()) {
            Some(version) if version > CURRENT => {
                format!("the {what} has version {version}; this release reads {CURRENT}")
            }
            _ => format!("not a {what}: line {}, column {}", cause.line(), cause.column()),
        };
        Error::new(ErrorCode::InvalidInput, message).with_restricted(cause.to_string())
    })
}
