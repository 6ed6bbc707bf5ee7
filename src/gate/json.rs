//! JSON that every reader reads alike, and digests of it.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Number, Value};
use sha2::{Digest, Sha256};

/// Past this, JavaScript and many executors would round a number.
const MAX_EXACT: f64 = 9_007_199_254_740_991.0;

/// A value with no duplicate key, of which parsers keep different ones, and no inexact number.
pub(super) struct Unambiguous(pub Value);

impl<'de> Deserialize<'de> for Unambiguous {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Strict).map(Self)
    }
}

struct Strict;

impl<'de> Visitor<'de> for Strict {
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
        exact(Some(value.into()))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Value, E> {
        exact(Some(value.into()))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Value, E> {
        exact(Number::from_f64(value))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut members: A) -> Result<Value, A::Error> {
        let mut array = Vec::new();
        while let Some(Unambiguous(member)) = members.next_element()? {
            array.push(member);
        }
        Ok(array.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some((key, Unambiguous(value))) = fields.next_entry()? {
            if object.insert(key, value).is_some() {
                return Err(A::Error::custom("a key is given twice"));
            }
        }
        Ok(object.into())
    }
}

fn exact<E: Error>(number: Option<Number>) -> Result<Value, E> {
    let is_exact = |number: &Number| number.as_f64().is_some_and(|it| it.abs() <= MAX_EXACT);
    number.filter(is_exact).map(Value::Number).ok_or_else(|| E::custom("a number is too large"))
}

/// 128 bits of the SHA-256 of its JSON, in hexadecimal.
pub(super) fn digest(value: &impl serde::Serialize) -> String {
    let hash = Sha256::digest(serde_json::to_vec(value).expect("keys are strings"));
    format!("{:032x}", hash.iter().take(16).fold(0, |bits, byte| bits << 8 | u128::from(*byte)))
}
