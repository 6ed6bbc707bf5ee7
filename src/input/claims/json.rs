//! Steps over JSON's punctuation, and leaves every value to serde_json.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::de::value::{self, StrDeserializer};
use serde_json::value::RawValue;

use crate::check::Raw;
use crate::config::Name;
use crate::error::Error;

/// Why a step was not taken.
pub(super) enum Stop {
    /// The input ends first. It is valid so far.
    NeedsMore,
    Broken(Fault),
    Failed(Error),
}

/// A broken rule. Only `detail` may hold the model's text.
pub(super) struct Fault {
    pub rule: String,
    pub detail: Option<String>,
}

pub(super) type Step<T = ()> = Result<T, Stop>;

impl Stop {
    pub fn broken(rule: impl Into<String>, detail: Option<&str>) -> Self {
        Self::Broken(Fault { rule: rule.into(), detail: detail.map(str::to_owned) })
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// A JSON string, which is copied only if it has escapes.
#[derive(Debug, Clone)]
pub(super) struct JsonString {
    /// Between the quotes.
    range: Range<usize>,
    decoded: Option<String>,
}

impl JsonString {
    pub fn raw<'a>(&'a self, input: &'a str) -> Raw<'a> {
        match &self.decoded {
            Some(decoded) => Raw::new(decoded, self.range.clone()),
            None => Raw::of(input, self.range.clone()),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub input: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// The next byte that is not white space.
    pub fn peek(&mut self) -> Step<u8> {
        self.at = self.input.len() - self.rest().trim_ascii_start().len();
        self.rest().bytes().next().ok_or(Stop::NeedsMore)
    }

    pub fn rest(&self) -> &'a str {
        &self.input[self.at..]
    }

    pub fn take(&mut self, byte: u8) -> Step<bool> {
        let is_next = self.peek()? == byte;
        self.at += usize::from(is_next);
        Ok(is_next)
    }

    pub fn expect(&mut self, byte: u8, rule: &str) -> Step {
        if self.take(byte)? { Ok(()) } else { Err(Stop::broken(rule, None)) }
    }

    /// Steps to the next member of an array or object, or past its `closer` if there is none.
    pub fn has_next(&mut self, closer: u8, is_first: bool) -> Step<bool> {
        if self.take(closer)? {
            return Ok(false);
        }
        if !is_first {
            self.expect(b',', "the JSON needs a comma or a closing bracket")?;
        }
        Ok(true)
    }

    pub fn key(&mut self) -> Step<JsonString> {
        let key = self.string("the JSON needs a field name in double quotes")?;
        self.expect(b':', "the JSON needs a colon")?;
        Ok(key)
    }

    pub fn string(&mut self, rule: &str) -> Step<JsonString> {
        let json = self.value(b"\"", rule)?;
        let decoded = json.contains('\\').then(|| decode(json, rule)).transpose()?;
        Ok(JsonString { range: self.at - json.len() + 1..self.at - 1, decoded })
    }

    pub fn strings(&mut self, rule: &str) -> Step<Vec<JsonString>> {
        self.expect(b'[', rule)?;
        let mut strings = Vec::new();
        while self.has_next(b']', strings.is_empty())? {
            strings.push(self.string(rule)?);
        }
        Ok(strings)
    }

    /// A string that names a variant of `T`.
    pub fn word<T: DeserializeOwned>(&mut self, rule: &str) -> Step<T> {
        let word = self.string(rule)?;
        let word = word.raw(self.input).text;
        T::deserialize(StrDeserializer::<value::Error>::new(word))
            .map_err(|_| Stop::broken(rule, Some(word)))
    }

    /// A number or a boolean that must start with one of `starts`.
    pub fn literal<T: DeserializeOwned>(&mut self, starts: &[u8], rule: &str) -> Step<T> {
        decode(self.value(starts, rule)?, rule)
    }

    pub fn id(&mut self, rule: &str) -> Step<Name> {
        decode(self.value(b"\"-0123456789", rule)?, rule)
    }

    /// What has arrived of a string that the input ends in.
    pub fn open_string(&mut self) -> Option<JsonString> {
        self.take(b'"').ok().filter(|is_string| *is_string)?;
        let rest = self.rest();
        // The longest unfinished escape is most of a surrogate pair: `\ud83d\ude0`.
        let mut ends = (rest.len().saturating_sub(11)..=rest.len()).rev();
        ends.find_map(|end| {
            let text = rest.get(..end)?;
            let decoded = serde_json::from_str(&format!("\"{text}\"")).ok()?;
            Some(JsonString { range: self.at..self.at + end, decoded: Some(decoded) })
        })
    }

    fn value(&mut self, starts: &[u8], rule: &str) -> Step<&'a str> {
        if !starts.contains(&self.peek()?) {
            return Err(Stop::broken(rule, None));
        }
        // A number or a word at the end may go on. serde_json would call `1.` malformed.
        if self.rest().bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte)) {
            return Err(Stop::NeedsMore);
        }
        match serde_json::Deserializer::from_str(self.rest()).into_iter::<&RawValue>().next() {
            Some(Ok(value)) => {
                self.at += value.get().len();
                Ok(value.get())
            }
            Some(Err(cause)) if !cause.is_eof() => Err(Stop::broken(
                "the JSON is malformed; escape quotes, backslashes and line breaks",
                None,
            )),
            _ => Err(Stop::NeedsMore),
        }
    }
}

fn decode<T: DeserializeOwned>(json: &str, rule: &str) -> Step<T> {
    serde_json::from_str(json).map_err(|_| Stop::broken(rule, Some(json)))
}
