//! Any OpenAI-compatible endpoint, or else a bundled answer in the same form.

use std::env::var;
use std::time::Duration;

use claimdown::Prompt;
use futures_util::stream::{self, BoxStream, StreamExt};
use serde_json::json;

use crate::Error;

pub enum Model {
    Endpoint { url: String, name: String, key: String },
    Replay,
}

impl Model {
    pub fn from_environment() -> Result<Self, Error> {
        let Ok(base) = var("OPENAI_BASE_URL") else { return Ok(Self::Replay) };
        Ok(Self::Endpoint {
            url: format!("{}/chat/completions", base.trim_end_matches('/')),
            name: var("OPENAI_MODEL").map_err(|_| "set OPENAI_MODEL too")?,
            key: var("OPENAI_API_KEY").unwrap_or_default(),
        })
    }

    pub fn notice(&self) -> &'static str {
        match self {
            Self::Endpoint { .. } => "",
            Self::Replay => {
                "This replays a bundled answer. Set OPENAI_BASE_URL and OPENAI_MODEL to ask a model."
            }
        }
    }

    /// The response's bytes as they come. claimdown reads the events in them.
    pub async fn ask(
        &self,
        prompt: &Prompt,
        question: &str,
    ) -> Result<BoxStream<'static, Result<Vec<u8>, Error>>, Error> {
        let Self::Endpoint { url, name, key } = self else { return Ok(replay()) };
        let messages = json!([
            {"role": "system", "content": prompt.instructions},
            {"role": "user", "content": format!("{}\n\n{question}", prompt.evidence)},
        ]);
        let body = json!({"model": name, "stream": true, "messages": messages});
        let response = reqwest::Client::new().post(url).bearer_auth(key).json(&body).send().await?;
        Ok(response.error_for_status()?.bytes_stream().map(|chunk| Ok(chunk?.to_vec())).boxed())
    }
}

fn replay() -> BoxStream<'static, Result<Vec<u8>, Error>> {
    let words = include_str!("../../answer.md").split_inclusive(' ');
    let choices = words
        .map(|word| json!({"delta": {"content": word}}))
        .chain([json!({"finish_reason": "stop"})]);
    let paced = |choice| async move {
        tokio::time::sleep(Duration::from_millis(15)).await;
        Ok(format!("data: {}\n\n", json!({"choices": [choice]})).into_bytes())
    };
    stream::iter(choices).then(paced).boxed()
}
