//! Strings for the chat payloads, which are written as text so that their size is known as they grow.

pub(super) fn string(text: &str, out: &mut String) {
    let is_plain = !text
        .bytes()
        .fold(false, |any, byte| any | (byte < b' ') | (byte == b'"') | (byte == b'\\'));
    if is_plain {
        out.extend(["\"", text, "\""]);
    } else {
        out.push_str(&serde_json::to_string(text).expect("a string is JSON"));
    }
}
