//! One item's figures, from the sums over those who gave each response.

use exam::{Answer, Key, Options, Quote};
use itertools::Itertools;
use scoring::{Judgement, KnowledgeState, Outcome};
use stats::describe::{self, grouped_correlation};
use stats::interval;

use super::{Choice, Givers, ItemResult, Rank, Ranking};
use crate::judged::Judged;
use crate::limits;

pub(super) struct Summed<'a> {
    pub item: &'a Judged<'a>,
    pub givers: &'a [Givers],
    pub ranking: &'a Ranking,
}

impl Summed<'_> {
    /// The mean of `value` over the responses of those whose rank is `wanted`, and their number.
    fn mean(&self, value: &impl Fn(usize) -> f64, wanted: impl Fn(Rank) -> bool) -> (f64, f64) {
        let (sum, count) = (1..self.givers.len())
            .map(|code| (value(code), self.givers[code].count(&wanted)))
            .fold((0.0, 0.0), |(sum, all), (value, count)| (sum + value * count, all + count));
        (sum / count, count)
    }

    /// Over everyone, the upper group and the lower group.
    fn means(&self, value: &impl Fn(usize) -> f64) -> [(f64, f64); 3] {
        let extreme = |is_in: fn(Rank) -> bool| {
            if self.ranking.groups_overlap { (f64::NAN, 0.0) } else { self.mean(value, is_in) }
        };
        [self.mean(value, |_| true), extreme(Rank::is_upper), extreme(Rank::is_lower)]
    }

    fn correlation(&self, value: &impl Fn(usize) -> f64) -> Option<f64> {
        grouped_correlation((1..self.givers.len()).map(|code| (value(code), self.givers[code].rest)))
    }

    fn choice(&self, id: Quote, is_key: bool, gave: impl Fn(&Judgement, &Answer) -> bool) -> Choice {
        let values: Vec<f64> = self
            .item
            .judgements
            .iter()
            .zip(&self.item.item.responses)
            .map(|(judgement, response)| f64::from(gave(judgement, &response.answer)))
            .collect();
        let value = |code: usize| values[code];
        let [(share, seen), (upper, _), (lower, _)] = self.means(&value);
        let bands =
            (0..self.ranking.bands).map(|band| self.mean(&value, |rank| rank.band() == band).0.into()).collect();
        Choice {
            id,
            is_key,
            count: (share * seen).round() as usize,
            share: share.into(),
            upper: upper.into(),
            lower: lower.into(),
            item_rest: self.correlation(&value).into(),
            bands,
            eliminated: None,
        }
    }

    pub(super) fn describe(&self, result: &mut ItemResult) {
        let item = self.item;
        let credit = |code: usize| item.judgements[code].credit;
        let [(difficulty, seen), upper, lower] = self.means(&credit);
        let item_rest = self.correlation(&credit);
        result.difficulty = difficulty.into();
        (result.difficulty_low, result.difficulty_high) = limits(interval::wilson(difficulty, seen));
        result.omitted = (item.count(Outcome::Omitted) as f64 / seen).into();
        result.item_rest = item_rest.into();
        (result.item_rest_low, result.item_rest_high) = limits(item_rest.and_then(|r| interval::correlation(r, seen)));
        result.biserial = item_rest.filter(|_| !item.is_partial).and_then(|r| describe::biserial(r, difficulty)).into();
        result.upper_lower = (upper.0 - lower.0).into();
        (result.upper_lower_low, result.upper_lower_high) = limits(interval::difference(upper, lower));
        if item.has_elimination_marks {
            let state = |code: usize| item.judgements[code].knowledge_state();
            result.knowledge_states =
                Some(KnowledgeState::ALL.map(|wanted| self.mean(&|code| f64::from(state(code) == wanted), |_| true).0));
        }
        self.describe_responses(result);
    }

    fn describe_responses(&self, result: &mut ItemResult) {
        let (item, key) = (self.item, &self.item.marking.key);
        let is_multi_select = matches!(key, Key::Exactly(_));
        for option in 0..item.item.options.labels().len() {
            let is_key = matches!(key, Key::AnyOf(set) | Key::Exactly(set) if set.contains(option));
            let mut choice = self.choice(item.quote_option(option), is_key, |judgement, _| {
                judgement.chosen.contains(option) && (is_multi_select || judgement.chosen.len() == 1)
            });
            let crossed_out = |code: usize| {
                f64::from(
                    matches!(item.item.responses[code].answer, Answer::Marked { wrong, .. } if wrong.contains(option)),
                )
            };
            choice.eliminated =
                item.has_elimination_marks.then(|| self.means(&crossed_out).map(|(share, _)| share.into()));
            result.choices.push(choice);
        }

        let mut common = Vec::new();
        if item.item.options == Options::ShortAnswer && !item.is_partial {
            let written = item.item.responses.iter().zip(&item.counts).filter_map(|(response, &count)| {
                if let Answer::Written(text) = &response.answer { Some((text, count)) } else { None }
            });
            common = written
                .into_grouping_map()
                .sum()
                .into_iter()
                .filter(|&(_, count)| count > 1)
                .sorted_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(b.0)))
                .take(5)
                .map(|(text, _)| text)
                .collect();
            for &text in &common {
                let is_key = matches!(key, Key::Written(accepted) if accepted.contains(text));
                let quote = Quote::new(text.as_str(), is_key && !item.item.unstated.answers.contains(text));
                result.choices.push(self.choice(
                    quote,
                    is_key,
                    |_, answer| matches!(answer, Answer::Written(found) if found == text),
                ));
            }
        }
        let is_several = |judgement: &Judgement, answer: &Answer| {
            *answer == Answer::Several || judgement.chosen.len() > 1 && !is_multi_select
        };
        let is_other = |judgement: &Judgement, answer: &Answer| match answer {
            Answer::Omitted | Answer::Several => false,
            Answer::Written(text) => !common.contains(&text),
            _ => judgement.chosen.is_empty() && judgement.outcome != Outcome::Omitted,
        };
        let others = if result.choices.is_empty() {
            [
                self.choice(Quote::Open("Full marks".into()), true, |judgement, _| {
                    judgement.outcome == Outcome::Correct
                }),
                self.choice(Quote::Open("Less".into()), false, |judgement, _| judgement.outcome == Outcome::Incorrect),
            ]
        } else {
            [
                self.choice(Quote::Open("Several".into()), false, is_several),
                self.choice(Quote::Open("Other".into()), false, is_other),
            ]
        };
        let omitted = self.choice(Quote::Open("Omitted".into()), false, |judgement, answer| {
            judgement.outcome == Outcome::Omitted || *answer == Answer::Omitted && !result.choices.is_empty()
        });
        result.other_responses = others.into_iter().chain([omitted]).filter(|choice| choice.count > 0).collect();
    }
}
