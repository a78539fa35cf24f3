//! A department's rules for marks, as its settings give them.

use std::fmt;

use exam::Item;
use indexmap::IndexMap;
use scoring::Method;
use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};
use wording::detail;

use crate::cut_rule::CutRule;
use crate::scale::{Scale, Scaling, Threshold};

#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// `None` gives the points earned, which for an export is the platform's own total.
    pub scoring: Option<Scoring>,
    pub partial_credit: bool,
    pub scale: Scale,
    pub attempt: Option<AttemptRule>,
    /// By the section's name, in any case.
    pub sections: IndexMap<String, SectionRule>,
    /// How the pass mark is found, where it is not simply the scale's.
    pub cut: Option<CutRule>,
    pub scaling: Option<Scaling>,

    /// Whether everyone is known to have sat one paper, whatever their answers suggest.
    pub same_paper: bool,
    /// Whether the settings make the mark a part of a course mark.
    pub is_weighted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SectionRule {
    pub scoring: Option<Scoring>,
    pub weight: Option<f64>,
    /// A share of the section's points, or a number of them.
    pub pass_mark: Option<Threshold>,
}

impl Policy {
    pub fn section(&self, name: &str) -> SectionRule {
        let found = self
            .sections
            .iter()
            .find(|(own, _)| own.to_lowercase() == name.to_lowercase());
        found.map(|(_, &rule)| rule).unwrap_or_default()
    }

    pub fn scoring_of(&self, item: &Item) -> Option<Scoring> {
        let of_section = item
            .section
            .as_ref()
            .filter(|_| !self.sections.is_empty())
            .and_then(|name| self.section(name).scoring);
        of_section.or(self.scoring)
    }

    /// Whether the settings say how any answers are scored.
    pub fn has_scoring(&self) -> bool {
        self.scoring.is_some() || self.sections.values().any(|rule| rule.scoring.is_some())
    }

    pub fn weighs_sections(&self) -> bool {
        self.sections.values().any(|rule| rule.weight.is_some())
    }

    pub(crate) fn method_of(&self, item: &Item) -> Method {
        self.scoring_of(item)
            .and_then(Scoring::method)
            .unwrap_or(Method::Dichotomous)
    }

    pub(crate) fn tells_wrong_from_omitted(&self, item: &Item) -> bool {
        match self.scoring_of(item) {
            None => false,
            Some(Scoring::Method(method)) => method != Method::Dichotomous,
            Some(Scoring::Rule(rule)) => rule.wrong != rule.omitted,
        }
    }

    /// Whether a mark, a pass or a grade rests on what the test is out of.
    pub(crate) fn needs_maximum(&self) -> bool {
        let mut thresholds = self.scale.grades.values().chain(&self.scale.pass_mark);
        self.is_weighted
            || self.cut.is_some()
            || !self.sections.is_empty()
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

    pub(crate) fn floor(self) -> Option<f64> {
        self.rule()?.floor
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
