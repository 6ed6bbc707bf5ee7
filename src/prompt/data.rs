//! Untrusted text for a model to read: JSON between tags, which the text can neither close nor open.

use crate::check::Text;

/// `<` and what a model could take for it. Special tokens such as `<|end|>` start with it too.
const OPENERS: [char; 3] = ['<', '＜', '﹤'];

/// Each of `lines` must be JSON whose strings came from [`string`].
pub(crate) fn delimited(tag: &str, lines: &[String]) -> String {
    let body: String = lines.iter().flat_map(|line| [line.as_str(), "\n"]).collect();
    format!("<{tag}>\n{body}</{tag}>")
}

/// A JSON string on one line, with no hidden character and no opening angle bracket.
pub(crate) fn string(text: &str) -> String {
    let json = serde_json::Value::from(Text::of_record(text).as_str()).to_string();
    let escape = |json: String, c: &char| json.replace(*c, &format!("\\u{:04x}", u32::from(*c)));
    OPENERS.iter().fold(json, escape)
}
