//! Whatever the spelling, a live link is one that a rule describes, read from its own `href`.
#![no_main]

use std::sync::LazyLock;

use claimdown::{Answer, Policy, Sources};
use claimdown_fuzz::page::Page;
use url::Url;

static POLICY: LazyLock<Policy> = LazyLock::new(|| {
    let video = r#"{"host": "video.example.com", "path": "/watch", "query": ["v"]}"#;
    Policy::from_json(&format!(
        r#"{{"links": ["docs.example.com", "*.wiki.example.com", "/help", "tel:", {video}]}}"#
    ))
    .unwrap()
});

libfuzzer_sys::fuzz_target!(|spelling: &str| {
    let text = format!("[a](<{spelling}>) [b]({spelling}) <{spelling}>");
    let Ok(answer) = Answer::from_markdown(&text, &POLICY, &Sources::default()) else { return };
    for href in Page::read(&answer.to_html()).links {
        let url = Url::parse("https://own.example/page").unwrap().join(&href).unwrap();
        let is_under = |prefix| url.path().split('/').nth(1) == Some(prefix);
        assert!(
            url.username().is_empty() && url.password().is_none() && url.as_str().ends_with(&href)
        );
        let is_described = match (url.scheme(), url.host_str().filter(|_| url.port().is_none())) {
            ("https", Some("video.example.com")) => {
                is_under("watch") && url.query_pairs().all(|(key, _)| key == "v")
            }
            _ if url.query().is_some() => false,
            ("https", Some("own.example")) => is_under("help") && href.starts_with('/'),
            ("https", Some(host)) => {
                host == "docs.example.com" || host.ends_with(".wiki.example.com")
            }
            (scheme, _) => scheme == "tel",
        };
        assert!(is_described, "{href}");
    }
});
