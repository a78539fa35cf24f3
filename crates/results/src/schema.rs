//! The version of the JSON's shape, which is checked whenever a file is read.

use std::collections::HashMap;

use serde::de::{self, DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Stands for the one version that this program writes and reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Schema;

impl Schema {
    pub const VERSION: u32 = 1;
}

impl Serialize for Schema {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(Self::VERSION)
    }
}

impl<'de> Deserialize<'de> for Schema {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            Self::VERSION => Ok(Self),
            other => Err(de::Error::invalid_value(
                de::Unexpected::Unsigned(other.into()),
                &"schema 1",
            )),
        }
    }
}

/// Reads a report's JSON. It is `None` for any other JSON, which lacks `schema` or the report's
/// `telling_key`.
pub(crate) fn read<T: DeserializeOwned>(
    bytes: &[u8],
    telling_key: &str,
) -> serde_json::Result<Option<T>> {
    let keys: HashMap<String, IgnoredAny> = serde_json::from_slice(bytes).unwrap_or_default();
    if !keys.contains_key("schema") || !keys.contains_key(telling_key) {
        return Ok(None);
    }
    serde_json::from_slice(bytes).map(Some)
}
