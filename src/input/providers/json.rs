//! A view of JSON that has been checked to be well formed. It is taken apart one level at a time,
//! as far as an adapter asks, so a field that is ignored costs no memory.
//!
//! Any field may be missing, null, or of a type that no provider sends today. It then reads as empty.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer as _};
use serde_json::Deserializer;
use serde_json::value::RawValue;

const WHITE_SPACE_AND_SEPARATORS: [char; 6] = [' ', '\t', '\r', '\n', ',', ':'];

/// The text of one value.
#[derive(Debug, Clone, Copy)]
pub(super) struct Json<'a>(&'a str);

impl<'a> Json<'a> {
    pub const NULL: Self = Self("null");

    pub fn new(value: &'a RawValue) -> Self {
        Self(value.get())
    }

    pub fn as_written(self) -> &'a str {
        self.0
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    /// This value, or `other` if it is null.
    pub fn or(self, other: Self) -> Self {
        if self.is_null() { other } else { self }
    }

    pub fn boolean(self) -> Option<bool> {
        self.0.parse().ok()
    }

    /// A negative or huge number is out of every range, which is not the same as missing.
    pub fn number(self) -> Option<usize> {
        let is_number = self.0.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        is_number.then(|| self.0.parse().unwrap_or(usize::MAX))
    }

    pub fn text(self) -> Cow<'a, str> {
        match self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(escaped) if escaped.contains('\\') => {
                Deserializer::from_str(self.0).deserialize_bytes(Lossy).unwrap_or_default().into()
            }
            plain => plain.unwrap_or_default().into(),
        }
    }

    /// A string that is not empty.
    pub fn owned(self) -> Option<String> {
        Some(self.text()).filter(|text| !text.is_empty()).map(Cow::into_owned)
    }

    /// A string that is not empty, or a number. Python's SDKs write Gemini's `2` as `2.0`.
    pub fn id(self) -> Option<String> {
        self.owned().or_else(|| self.number().map(|_| self.0.trim_end_matches(".0").to_owned()))
    }

    pub fn object(self) -> Object<'a> {
        let mut parts = parts(self.0, '{');
        let offset = |part: &str| (part.as_ptr().addr() - self.0.as_ptr().addr()) as u32;
        let field = || {
            let (key, value) = (parts.next()?.0, parts.next()?.0);
            Some(offset(key)..offset(value) + value.len() as u32)
        };
        Object { json: self, fields: std::iter::from_fn(field).collect() }
    }

    /// An array's members, or an object alone.
    pub fn members(self) -> impl Iterator<Item = Self> + use<'a> {
        parts(self.0, '[').chain(self.is_object().then_some(self))
    }

    /// Those of its members that are objects.
    pub fn objects(self) -> impl Iterator<Item = Object<'a>> + use<'a> {
        self.members().filter(|member| member.is_object()).map(Self::object)
    }
}

/// An object whose fields have been found.
#[derive(Debug)]
pub(super) struct Object<'a> {
    pub json: Json<'a>,
    /// From each key to the end of its value. Small, since a field can be as short as five bytes.
    fields: Vec<Range<u32>>,
}

impl<'a> Object<'a> {
    /// SDKs rename the fields, so `finish_reason` and `finishReason` are one key.
    pub fn get(&self, key: &str) -> Json<'a> {
        self.find(key).unwrap_or(Json::NULL)
    }

    /// Whether the key is there, and says null.
    pub fn has_null(&self, key: &str) -> bool {
        self.find(key).is_some_and(Json::is_null)
    }

    pub fn text(&self, key: &str) -> Cow<'a, str> {
        self.get(key).text()
    }

    pub fn owned(&self, key: &str) -> Option<String> {
        self.get(key).owned()
    }

    pub fn number(&self, key: &str) -> Option<usize> {
        self.get(key).number()
    }

    pub fn object(&self, key: &str) -> Self {
        self.get(key).object()
    }

    /// Those members of a field that are objects.
    pub fn objects(&self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).objects()
    }

    /// Those of these fields that are ids.
    pub fn ids(&self, keys: &[&str]) -> Vec<String> {
        keys.iter().filter_map(|key| self.get(key).id()).collect()
    }

    /// Each key as it is written, with its value.
    pub fn fields(&self) -> impl Iterator<Item = (&'a str, Json<'a>)> {
        self.fields.iter().filter_map(|field| split_field(self.field(field)))
    }

    fn find(&self, key: &str) -> Option<Json<'a>> {
        let mut fields = self.fields.iter().map(|field| self.field(field));
        let field = fields.rfind(|field| has_key(field, key))?;
        split_field(field).map(|(_, value)| value)
    }

    /// A field, from just inside its key's quote.
    fn field(&self, field: &Range<u32>) -> &'a str {
        &self.json.0[field.start as usize + 1..field.end as usize]
    }
}

fn has_key(field: &str, key: &str) -> bool {
    let letter = |byte: u8| (byte != b'_').then(|| byte.to_ascii_lowercase());
    let written = field.bytes().take_while(|byte| *byte != b'"');
    field.as_bytes()[0].eq_ignore_ascii_case(&key.as_bytes()[0])
        && written.filter_map(letter).eq(key.bytes().filter_map(letter))
}

/// `None` for a key with escapes, which no provider writes.
fn split_field(field: &str) -> Option<(&str, Json<'_>)> {
    let (key, rest) = field.split_once('"').filter(|(key, _)| !key.contains('\\'))?;
    Some((key, Json(rest.trim_start_matches(WHITE_SPACE_AND_SEPARATORS))))
}

/// An array's members, or an object's keys and values in turn. None if `opener` does not start it.
fn parts(json: &str, opener: char) -> impl Iterator<Item = Json<'_>> {
    let mut rest = json.strip_prefix(opener).unwrap_or_default();
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(WHITE_SPACE_AND_SEPARATORS);
        let is_only_closer = rest.len() <= 1;
        if is_only_closer {
            return None;
        }
        let part = <&RawValue>::deserialize(&mut Deserializer::from_str(rest)).ok()?;
        rest = &rest[part.get().len()..];
        Some(Json::new(part))
    })
}

/// Decodes a string even if it has half a surrogate pair, as one that was cut in JavaScript can.
struct Lossy;

impl Visitor<'_> for Lossy {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}
