//! A department's rules for marks, as its settings give them.

use std::fmt;

use scoring::Method;
use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};
use wording::detail;

use crate::scale::{Scale, Threshold};

#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// `None` gives the points earned, which for an export is the platform's own total.
    pub scoring: Option<Scoring>,
    pub partial_credit: bool,
    pub scale: Scale,
    pub attempt: Option<AttemptRule>,

    /// Whether everyone is known to have sat one paper, whatever their answers suggest.
    pub same_paper: bool,
    /// Whether the settings make the mark a part of a course mark.
    pub is_weighted: bool,
}

impl Policy {
    pub(crate) fn tells_wrong_from_omitted(&self) -> bool {
        match self.scoring {
            None => false,
            Some(Scoring::Method(method)) => method != Method::Dichotomous,
            Some(Scoring::Rule(rule)) => rule.wrong != rule.omitted,
        }
    }

    /// Whether a mark, a pass or a grade rests on what the test is out of.
    pub(crate) fn needs_maximum(&self) -> bool {
        let mut thresholds = self.scale.grades.values().chain(&self.scale.pass_mark);
        self.is_weighted
            || self.scale.out_of.is_some()
            || thresholds.any(|threshold| matches!(threshold, Threshold::Percent(_)))
    }

    /// The form of CKM that gives the mark, if one does.
    pub fn ckm(&self) -> Option<Method> {
        self.scoring?.method().filter(|method| method.is_ckm())
    }
}

/// Which of several attempts gives the mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AttemptRule {
    First,
    Last,
    Best,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Scoring {
    Method(Method),
    Rule(Rule),
}

impl Scoring {
    pub fn method(self) -> Option<Method> {
        match self {
            Self::Method(method) => Some(method),
            Self::Rule(_) => None,
        }
    }

    pub fn rule(self) -> Option<Rule> {
        match self {
            Self::Method(_) => None,
            Self::Rule(rule) => Some(rule),
        }
    }
}

/// Marks for each point of an item.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Rule {
    pub correct: f64,
    pub wrong: f64,
    pub omitted: f64,
    /// The lowest total.
    pub floor: Option<f64>,
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            correct: 1.0,
            wrong: 0.0,
            omitted: 0.0,
            floor: None,
        }
    }
}

impl<'de> Deserialize<'de> for Scoring {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameOrRule;
        impl<'de> Visitor<'de> for NameOrRule {
            type Value = Scoring;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(detail::EXPECTED_SCORING)
            }
            fn visit_str<E: de::Error>(self, name: &str) -> Result<Scoring, E> {
                Method::deserialize(de::value::StrDeserializer::new(name)).map(Scoring::Method)
            }
            fn visit_map<M: de::MapAccess<'de>>(self, map: M) -> Result<Scoring, M::Error> {
                let rule = Rule::deserialize(de::value::MapAccessDeserializer::new(map))?;
                let is_sane = rule.correct > 0.0
                    && rule.wrong < rule.correct
                    && rule.omitted < rule.correct
                    && [
                        rule.correct,
                        rule.wrong,
                        rule.omitted,
                        rule.floor.unwrap_or(0.0),
                    ]
                    .iter()
                    .all(|value| value.abs() <= 1e4);
                if is_sane {
                    Ok(Scoring::Rule(rule))
                } else {
                    Err(de::Error::custom(detail::INVALID_RULE))
                }
            }
        }
        deserializer.deserialize_any(NameOrRule)
    }
}
