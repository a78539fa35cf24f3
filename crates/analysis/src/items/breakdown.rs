//! One item's figures, from the sums over those who gave each response.

use std::cmp::Reverse;

use exam::{Answer, Key, Options, Quote, Text};
use itertools::Itertools;
use results::items::{Choice, Eliminated, ItemResult};
use scoring::{JudgedItem, Judgement, KnowledgeState, Outcome};
use stats::describe::{self, grouped_correlation};
use stats::interval;
use wording::label;

use super::respondents::Respondents;
use super::{Rank, Ranking};
use crate::spread::limits;

pub(super) struct Breakdown<'a> {
    pub item: &'a JudgedItem<'a>,
    pub respondents: &'a [Respondents],
    pub ranking: &'a Ranking,
}

/// A mean over some students.
#[derive(Clone, Copy)]
struct Mean {
    value: f64,
    students: f64,
}

/// One mean over the class, and over each of its extreme groups.
struct Means {
    all: Mean,
    upper: Mean,
    lower: Mean,
}

/// This many of the commonest short answers are shown.
const MOST_WRITTEN: usize = 5;

impl Breakdown<'_> {
    /// The mean of `value`, which takes a response's code, over those whose rank is `wanted`.
    fn mean(&self, value: &impl Fn(usize) -> f64, wanted: impl Fn(Rank) -> bool) -> Mean {
        let (mut sum, mut students) = (0.0, 0.0);
        for (code, respondents) in self.respondents.iter().enumerate().skip(1) {
            let count = respondents.count(&wanted);
            sum += value(code) * count;
            students += count;
        }
        Mean {
            value: sum / students,
            students,
        }
    }

    fn means(&self, value: &impl Fn(usize) -> f64) -> Means {
        let extreme = |is_in: fn(Rank) -> bool| {
            if self.ranking.groups_overlap {
                Mean {
                    value: f64::NAN,
                    students: 0.0,
                }
            } else {
                self.mean(value, is_in)
            }
        };
        Means {
            all: self.mean(value, |_| true),
            upper: extreme(Rank::is_upper),
            lower: extreme(Rank::is_lower),
        }
    }

    fn correlation(&self, value: &impl Fn(usize) -> f64) -> Option<f64> {
        grouped_correlation(
            (1..self.respondents.len()).map(|code| (value(code), self.respondents[code].rest)),
        )
    }

    fn choice(
        &self,
        id: Quote,
        is_key: bool,
        gave: impl Fn(&Judgement, &Answer) -> bool,
    ) -> Choice {
        let responses = self.item.judgements.iter().zip(self.item.responses());
        let values = responses
            .map(|(judgement, response)| f64::from(gave(judgement, &response.answer)))
            .collect_vec();
        let value = |code: usize| values[code];
        let Means { all, upper, lower } = self.means(&value);
        let in_band = |band: usize| self.mean(&value, |rank| rank.band() == band).value.into();
        Choice {
            id,
            is_key,
            count: (all.value * all.students).round() as usize,
            share: all.value.into(),
            upper: upper.value.into(),
            lower: lower.value.into(),
            item_rest: self.correlation(&value).into(),
            bands: (0..self.ranking.bands).map(in_band).collect(),
            eliminated: None,
        }
    }

    /// `facts` with the statistics that follow from the responses.
    pub(super) fn describe(&self, facts: ItemResult) -> ItemResult {
        let item = self.item;
        let credit = |code: usize| item.judgements[code].credit;
        let Means { all, upper, lower } = self.means(&credit);
        let item_rest = self.correlation(&credit);
        let (difficulty_low, difficulty_high) = limits(interval::wilson(all.value, all.students));
        let (item_rest_low, item_rest_high) =
            limits(item_rest.and_then(|r| interval::correlation(r, all.students)));
        let (upper_lower_low, upper_lower_high) = limits(interval::difference(
            (upper.value, upper.students),
            (lower.value, lower.students),
        ));
        let share_in = |state: KnowledgeState| {
            self.mean(
                &|code| f64::from(item.judgements[code].knowledge_state() == state),
                |_| true,
            )
            .value
        };
        let written = self.commonest_written();
        let options = (0..item.item.options.labels().len()).map(|option| self.option(option));
        let choices = options
            .chain(written.iter().map(|text| self.written(text)))
            .collect_vec();
        ItemResult {
            difficulty: all.value.into(),
            difficulty_low,
            difficulty_high,
            omitted: (item.count(Outcome::Omitted) as f64 / all.students).into(),
            item_rest: item_rest.into(),
            item_rest_low,
            item_rest_high,
            biserial: item_rest
                .filter(|_| !item.is_partial)
                .and_then(|r| describe::biserial(r, all.value))
                .into(),
            upper_lower: (upper.value - lower.value).into(),
            upper_lower_low,
            upper_lower_high,
            knowledge_states: item
                .has_elimination_marks
                .then(|| KnowledgeState::ALL.map(share_in)),
            other_responses: self.other_responses(&written, !choices.is_empty()),
            choices,
            ..facts
        }
    }

    fn is_multi_select(&self) -> bool {
        matches!(self.item.marking.key, Key::Exactly(_))
    }

    fn option(&self, option: usize) -> Choice {
        let item = self.item;
        let is_key =
            matches!(item.marking.key, Key::AnyOf(set) | Key::Exactly(set) if set.contains(option));
        let chose_it = |judgement: &Judgement, _: &Answer| {
            judgement.chosen.contains(option)
                && (self.is_multi_select() || judgement.chosen.len() == 1)
        };
        let crossed_out = |code: usize| match item.responses()[code].answer {
            Answer::Marked { wrong, .. } => f64::from(wrong.contains(option)),
            _ => 0.0,
        };
        let eliminated = item.has_elimination_marks.then(|| {
            let Means { all, upper, lower } = self.means(&crossed_out);
            Eliminated {
                all: all.value.into(),
                upper: upper.value.into(),
                lower: lower.value.into(),
            }
        });
        Choice {
            eliminated,
            ..self.choice(item.quote_option(option), is_key, chose_it)
        }
    }

    /// The short answers that several students gave.
    fn commonest_written(&self) -> Vec<&Text> {
        let item = self.item;
        if item.item.options != Options::ShortAnswer || item.is_partial {
            return Vec::new();
        }
        let written = item
            .responses()
            .iter()
            .zip(&item.counts)
            .filter_map(|(response, &count)| match &response.answer {
                Answer::Written(text) => Some((text, count)),
                _ => None,
            });
        let shared = written
            .into_grouping_map()
            .sum()
            .into_iter()
            .filter(|&(_, count)| count > 1);
        shared
            .sorted_by_key(|&(text, count)| (Reverse(count), text))
            .take(MOST_WRITTEN)
            .map(|(text, _)| text)
            .collect()
    }

    fn written(&self, text: &Text) -> Choice {
        let is_key = matches!(&self.item.marking.key, Key::Written(accepted) if accepted.contains(text))
            || self.item.marking.key.has_number(text);
        let quote = Quote::new(
            text.as_str(),
            is_key && !self.item.item.unstated.answers.contains(text),
        );
        self.choice(
            quote,
            is_key,
            |_, answer| matches!(answer, Answer::Written(found) if found == text),
        )
    }

    /// The responses that are none of the item's choices. An item that has no choices is split by
    /// its marks.
    fn other_responses(&self, written: &[&Text], has_choices: bool) -> Vec<Choice> {
        let named = |name: &str| Quote::Open(name.into());
        let is_several = |judgement: &Judgement, answer: &Answer| {
            *answer == Answer::Several || judgement.chosen.len() > 1 && !self.is_multi_select()
        };
        let is_other = |judgement: &Judgement, answer: &Answer| match answer {
            Answer::Omitted | Answer::Several => false,
            Answer::Written(text) => !written.contains(&text),
            _ => judgement.chosen.is_empty() && judgement.outcome != Outcome::Omitted,
        };
        let answered = if has_choices {
            [
                self.choice(named(label::SEVERAL), false, is_several),
                self.choice(named(label::OTHER), false, is_other),
            ]
        } else {
            [
                self.choice(named(label::FULL_MARKS), true, |judgement, _| {
                    judgement.outcome == Outcome::Correct
                }),
                self.choice(named(label::LESS), false, |judgement, _| {
                    judgement.outcome == Outcome::Incorrect
                }),
            ]
        };
        let omitted = self.choice(named(label::OMITTED), false, |judgement, answer| {
            judgement.outcome == Outcome::Omitted || *answer == Answer::Omitted && has_choices
        });
        answered
            .into_iter()
            .chain([omitted])
            .filter(|choice| choice.count > 0)
            .collect()
    }
}
