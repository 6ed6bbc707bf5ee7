//! HTML as tags and text, each with its place.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

pub(super) enum Token {
    Start(Tag),
    End(String),
    Text(String),
    Comment,
}

#[derive(Default)]
pub(super) struct Tag {
    pub name: String,
    pub attributes: Vec<(String, String)>,
}

impl Tag {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
}

pub(super) fn tokens(html: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let (mut tag, mut tag_start) = (Tag::default(), 0);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut emitter = CallbackEmitter::new(move |event: CallbackEvent<'_>, span: Span<usize>| {
        let token = match event {
            CallbackEvent::OpenStartTag { name } => {
                (tag, tag_start) = (Tag { name: text(name), attributes: Vec::new() }, span.start);
                return None;
            }
            CallbackEvent::AttributeName { name } => {
                tag.attributes.push((text(name), String::new()));
                return None;
            }
            CallbackEvent::AttributeValue { value } => {
                tag.attributes.last_mut()?.1 = text(value);
                return None;
            }
            CallbackEvent::CloseStartTag { .. } => {
                return Some((Token::Start(std::mem::take(&mut tag)), tag_start..span.end));
            }
            CallbackEvent::EndTag { name } => Token::End(text(name)),
            CallbackEvent::String { value } => Token::Text(text(value)),
            CallbackEvent::Comment { .. } => Token::Comment,
            _ => return None,
        };
        Some((token, span.start..span.end))
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}
