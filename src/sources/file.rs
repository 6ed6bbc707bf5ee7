//! The two file shapes of an evidence set: an array of records, or `{version, sources}`.

use std::fmt;

use serde::de::{self, MapAccess, SeqAccess, Visitor, value};
use serde::{Deserialize, Deserializer};

use super::{Set, Sources};
use crate::config::{Name, deserialize_fields};

#[derive(Default)]
struct Versioned {
    version: Option<Name>,
    sources: Sources,
}

deserialize_fields!(Versioned = Self::default(), "an object with `sources`", [sources], [version]);

impl<'de> Deserialize<'de> for Sources {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EitherShape)
    }
}

struct EitherShape;

impl<'de> Visitor<'de> for EitherShape {
    type Value = Sources;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of records, or an object with `sources`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut records: A) -> Result<Sources, A::Error> {
        let mut set = Set::default();
        while let Some(record) = records.next_element()? {
            set.add(record).map_err(de::Error::custom)?;
        }
        Ok(set.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Sources, A::Error> {
        let Versioned { version, sources } =
            Versioned::deserialize(value::MapAccessDeserializer::new(map))?;
        Ok(Sources { version: version.map(|name| name.0), ..sources })
    }
}
