//! A test's `pass_mark`, which is a level or a table that names a method.

use std::fmt;

use marking::cut_rule::CutRule;
use marking::scale::Threshold;
use serde::Deserialize;
use serde::de::value::{F64Deserializer, MapAccessDeserializer, StrDeserializer};
use serde::de::{self, Deserializer, Visitor};
use wording::detail;

#[derive(Clone, Debug)]
pub(super) enum PassMark {
    Stated(Threshold),
    Set(CutRule),
}

// An untagged enum would lose the message that names a misspelt key or method.
impl<'de> Deserialize<'de> for PassMark {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct LevelOrMethod;
        impl<'de> Visitor<'de> for LevelOrMethod {
            type Value = PassMark;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(detail::EXPECTED_PASS_MARK)
            }
            fn visit_i64<E: de::Error>(self, marks: i64) -> Result<PassMark, E> {
                self.visit_f64(marks as f64)
            }
            fn visit_f64<E: de::Error>(self, marks: f64) -> Result<PassMark, E> {
                Threshold::deserialize(F64Deserializer::new(marks)).map(PassMark::Stated)
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<PassMark, E> {
                Threshold::deserialize(StrDeserializer::new(text))
                    .map(PassMark::Stated)
                    .map_err(|_: E| {
                        E::custom(format_args!(
                            "{}; or {}",
                            detail::EXPECTED_THRESHOLD,
                            detail::EXPECTED_METHOD
                        ))
                    })
            }
            fn visit_map<M: de::MapAccess<'de>>(self, map: M) -> Result<PassMark, M::Error> {
                let rule = CutRule::deserialize(MapAccessDeserializer::new(map))?;
                if rule.is_sane() {
                    Ok(PassMark::Set(rule))
                } else {
                    Err(de::Error::custom(detail::INVALID_CUT_RULE))
                }
            }
        }
        deserializer.deserialize_any(LevelOrMethod)
    }
}
