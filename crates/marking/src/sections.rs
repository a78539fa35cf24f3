//! A test's sections: their floors, their weights and their pass marks.

use exam::{SittingId, Usage};
use itertools::Itertools;
use stats::describe::billionths;
use wording::problem::MarkProblem;
use wording::text::decimal;

use crate::class::MOST_SECTIONS;
use crate::policy::Scoring;
use crate::scale::Threshold;
use crate::tally::Tally;
use crate::worth::full_points;
use crate::{Class, Worth};

/// One sitting's result in one section.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SectionMark {
    /// After the section's floor.
    pub worth: Worth,
    /// `None` if the section has no pass mark, or the student was given none of it.
    pub passes: Option<bool>,
}

impl SectionMark {
    pub fn share(self) -> Option<f64> {
        (billionths(self.worth.possible) > 0).then(|| self.worth.share())
    }
}

/// In the order of the class's sections.
pub(crate) fn marks(
    class: &Class<'_>,
    tally: &Tally,
    sitting: SittingId,
) -> impl Iterator<Item = SectionMark> {
    class
        .sections
        .iter()
        .zip(&tally.sections)
        .map(move |(section, sums)| {
            let Worth { earned, possible } = sums.sittings[sitting];
            let floor = section.rule.scoring.and_then(Scoring::floor);
            let earned = floor.map_or(earned, |floor| earned.max(floor));
            let unjudged = SectionMark {
                worth: Worth { earned, possible },
                passes: None,
            };
            // Whoever was excused from some of a section is judged on everyone's scale.
            let passes = section.rule.pass_mark.zip(unjudged.share());
            SectionMark {
                passes: passes.map(|(pass_mark, share)| {
                    pass_mark.is_met(share * sums.usual_possible, sums.usual_possible)
                }),
                ..unjudged
            }
        })
}

/// What a sitting's sections come to, out of its items' points. `None` if they have no rules.
pub(crate) fn combined(class: &Class<'_>, tally: &Tally, sitting: SittingId) -> Option<f64> {
    if class.policy.sections.is_empty() || class.sections.is_empty() {
        return None;
    }
    let marks = marks(class, tally, sitting);
    if !class.policy.weighs_sections() {
        return Some(marks.map(|mark| mark.worth.earned).sum());
    }
    let (mut weighted_shares, mut weights) = (0.0, 0.0);
    for (section, mark) in class.sections.iter().zip(marks) {
        if let Some((weight, share)) = section.rule.weight.zip(mark.share()) {
            weighted_shares += weight * share;
            weights += weight;
        }
    }
    Some(tally.sittings[sitting].possible * weighted_shares / weights)
}

/// How the settings' sections fail to fit the items'. No mark is given while there is any such
/// fault.
pub(crate) fn faults(class: &Class<'_>) -> Vec<MarkProblem> {
    let policy = class.policy;
    if policy.sections.is_empty() {
        return Vec::new();
    }
    if class.test.sections().len() > MOST_SECTIONS {
        return vec![MarkProblem::TooManySections];
    }
    let is_known = |name: &&String| {
        class
            .sections
            .iter()
            .any(|section| section.name.to_lowercase() == name.to_lowercase())
    };
    let unknown = policy.sections.keys().filter(|name| !is_known(name));
    let mut faults = unknown
        .map(|name| MarkProblem::UnknownSection {
            section: name.clone(),
        })
        .collect_vec();

    let outside = class
        .counted()
        .filter(|item| item.item.section.is_none())
        .map(|item| item.item.id.clone())
        .collect_vec();
    if !outside.is_empty() && !class.sections.is_empty() {
        faults.push(MarkProblem::ItemsWithoutSection { items: outside });
    }
    for section in &class.sections {
        let own = class.counted_in(section.name);
        let points: f64 = own.map(|item| full_points(policy, item)).sum();
        if let Some(Threshold::Marks(marks)) = section.rule.pass_mark
            && points > 0.0
            && (marks > points || marks > 0.0 && marks < 1.0 && points > 2.0)
        {
            faults.push(MarkProblem::OddSectionPassMark {
                section: section.name.into(),
                pass_mark: decimal(marks, 4),
                points: decimal(points, 4),
            });
        }
        let is_alone = class
            .items
            .iter()
            .filter(|item| item.item.section.as_deref() == Some(section.name))
            .count()
            == 1;
        let has_rule = policy
            .sections
            .keys()
            .any(|name| name.to_lowercase() == section.name.to_lowercase());
        let meant = policy
            .sections
            .keys()
            .find(|name| is_known(name) && is_misspelling(section.name, name));
        faults.extend(meant.filter(|_| is_alone && !has_rule).map(|meant| {
            MarkProblem::MisspeltSection {
                section: section.name.into(),
                meant: meant.clone(),
            }
        }));
    }
    for section in class.sections.iter().filter(|_| policy.weighs_sections()) {
        let mut own = class.counted_in(section.name).peekable();
        let has_items = own.peek().is_some();
        if has_items
            && (section.rule.weight.is_none() || own.all(|item| item.marking.usage == Usage::Bonus))
        {
            faults.push(MarkProblem::SectionWithoutWeight {
                section: section.name.into(),
            });
        }
    }
    faults
}

/// "Part A" and "Part B" are as alike as "core" and "coer", but differ in a label of their own.
fn is_misspelling(name: &str, of: &str) -> bool {
    let stem = |name: &str| {
        let words = name
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| word.chars().count() > 2);
        words.collect::<String>().to_lowercase()
    };
    let (name, of) = (stem(name), stem(of));
    of.len() > 3 && (1..=1 + of.len() / 8).contains(&strsim::damerau_levenshtein(&name, &of))
}
