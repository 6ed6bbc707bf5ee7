//! JSON that every reader reads alike, and digests of it.

use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use serde::Serialize;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Number, Value};
use sha2::{Digest, Sha256};

/// Past this, JavaScript and many executors would round a number.
const MAX_EXACT: f64 = 9_007_199_254_740_991.0;

/// A value with no duplicate key, since parsers differ on which one they keep. If `EXACT`, it has no
/// number past [`MAX_EXACT`] either.
pub(super) struct Unambiguous<const EXACT: bool>(pub Value);

impl<'de, const EXACT: bool> Deserialize<'de> for Unambiguous<EXACT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Strict::<EXACT>).map(Self)
    }
}

struct Strict<const EXACT: bool>;

impl<'de, const EXACT: bool> Visitor<'de> for Strict<EXACT> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Value, E> {
        Self::number(Some(value.into()))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Value, E> {
        Self::number(Some(value.into()))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Value, E> {
        Self::number(Number::from_f64(value))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut members: A) -> Result<Value, A::Error> {
        let mut array = Vec::new();
        while let Some(Unambiguous::<EXACT>(member)) = members.next_element()? {
            array.push(member);
        }
        Ok(array.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some((key, Unambiguous::<EXACT>(value))) = fields.next_entry()? {
            if object.insert(key, value).is_some() {
                return Err(A::Error::custom("a key is given twice"));
            }
        }
        Ok(object.into())
    }
}

impl<const EXACT: bool> Strict<EXACT> {
    fn number<E: Error>(number: Option<Number>) -> Result<Value, E> {
        let is_exact = |number: &Number| number.as_f64().is_some_and(|it| it.abs() <= MAX_EXACT);
        let number = number.filter(|number| !EXACT || is_exact(number));
        number.map(Value::Number).ok_or_else(|| E::custom("a number is too large"))
    }
}

/// An object's entries as they were written, duplicates too.
pub(super) struct Entries<V>(pub Vec<(String, V)>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Entries<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for EntriesVisitor<V> {
    type Value = Entries<V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| fields.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Entries)
    }
}

/// A value whose keys keep the order in which they were written, which is the order in which a
/// model fills them in. serde_json's `preserve_order` would change every `Value` in the program.
#[derive(Debug, Clone, Serialize, serde::Deserialize)]
#[serde(untagged)]
pub(super) enum Ordered {
    Object(IndexMap<String, Self>),
    Array(Vec<Self>),
    Scalar(Value),
}

impl Ordered {
    pub fn to_value(&self) -> Value {
        serde_json::to_value(self).expect("keys are strings")
    }

    /// The value of `key`, if this is an object.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        match self {
            Self::Object(fields) => fields.get_mut(key),
            Self::Array(_) | Self::Scalar(_) => None,
        }
    }
}

/// 128 bits of the SHA-256 of its JSON, in hexadecimal.
pub(super) fn digest(value: &impl Serialize) -> String {
    let hash = Sha256::digest(serde_json::to_vec(value).expect("keys are strings"));
    format!("{:032x}", hash.iter().take(16).fold(0, |bits, byte| bits << 8 | u128::from(*byte)))
}
