//! Each item's statistics, from one pass that sums the class by response.

use exam::{Answer, Figure, Key, Options, Role};
use itertools::Itertools;
use scoring::{Judgement, KnowledgeState, Method, Outcome};
use serde::Serialize;
use stats::describe::{self, Sums, grouped_correlation, lowest_share};
use stats::{interval, key_evidence, reliability};

use crate::judged::Judged;
use crate::review::Flag;
use crate::{Class, map_all};

/// The share of the class in the upper group, and in the lower.
const EXTREME_SHARE: f64 = 0.27;
const MOST_BANDS: usize = 5;

#[derive(Clone, Debug, Default, Serialize)]
pub struct ItemResult {
    pub id: String,
    pub text: Option<String>,
    pub topic: Option<String>,
    pub key: String,
    pub points: f64,
    pub analysed: bool,
    pub partial_marks: bool,
    pub options: Option<usize>,
    pub options_inferred: bool,
    /// How many saw it.
    pub students: usize,
    pub difficulty: Figure,
    pub difficulty_low: Figure,
    pub difficulty_high: Figure,
    pub omitted: Figure,
    /// The share who answered neither this item nor any after it.
    pub not_reached: Figure,
    pub item_rest: Figure,
    pub item_rest_low: Figure,
    pub item_rest_high: Figure,
    pub biserial: Figure,
    pub upper_lower: Figure,
    pub upper_lower_low: Figure,
    pub upper_lower_high: Figure,
    pub alpha_if_deleted: Figure,
    pub choices: Vec<Choice>,
    /// Responses that are no one option: omitted, several marks, and the rest.
    pub other_responses: Vec<Choice>,
    /// The share in each knowledge state, where there are elimination marks.
    pub knowledge_states: Option<[f64; 5]>,
    pub flags: Vec<Flag>,
    /// Flags that a decision in the key table has settled.
    pub reviewed: Vec<Flag>,
    /// Options that next to nobody takes.
    pub unused_options: Vec<String>,
    pub suggested_key: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Choice {
    pub id: String,
    pub is_key: bool,
    pub count: usize,
    pub share: Figure,
    pub upper: Figure,
    pub lower: Figure,
    pub item_rest: Figure,
    /// The share who chose it in each band of ability, weakest first.
    pub bands: Vec<Figure>,
    /// The shares who marked it Wrong: of all, of the upper group and of the lower.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eliminated: Option<[Figure; 3]>,
}

/// What the students who gave one response are like.
#[derive(Clone, Default)]
pub(crate) struct Givers {
    rest: Sums,
    /// By band, then by neither, upper, lower or both groups.
    standing: [u32; 4 * MOST_BANDS],
    pub by_ability: key_evidence::Counts,
}

impl Givers {
    fn count(&self, wanted: impl Fn(usize) -> bool) -> f64 {
        (0..self.standing.len())
            .filter(|&standing| wanted(standing))
            .map(|standing| f64::from(self.standing[standing]))
            .sum()
    }
}

struct Ranking {
    standing: Vec<u8>,
    bands: usize,
    groups_overlap: bool,
}

impl Ranking {
    fn new(class: &Class<'_>) -> Self {
        let proportions = || (0..class.size).map(|sitting| class.scores.proportion(sitting));
        let (lower, upper) = (
            lowest_share(proportions(), EXTREME_SHARE),
            lowest_share(proportions().map(|value| -value), EXTREME_SHARE),
        );
        let mut standing: Vec<u8> =
            lower.iter().zip(&upper).map(|(&lower, &upper)| u8::from(upper) + 2 * u8::from(lower)).collect();
        let groups_overlap = standing.contains(&3);
        let bands = (class.size / 15).clamp(if class.size < 6 { 1 } else { 2 }, MOST_BANDS);
        for cut in 1..bands {
            standing
                .iter_mut()
                .zip(lowest_share(proportions(), cut as f64 / bands as f64))
                .for_each(|(standing, below)| *standing += 4 * u8::from(!below));
        }
        Self { standing, bands, groups_overlap }
    }
}

/// The results for every item, and for the analysed ones who gave each response.
pub(crate) fn statistics(class: &Class<'_>) -> (Vec<ItemResult>, Vec<Vec<Givers>>) {
    let ranking = Ranking::new(class);
    let not_reached = not_reached(class);
    let describe = |item: &Judged<'_>| {
        let mut result = ItemResult {
            id: item.item.id.clone(),
            text: item.item.text.clone(),
            topic: item.item.topic.clone(),
            key: item.item.key_text(&item.marking.key),
            points: item.points(),
            analysed: item.role == Role::Analysed && !class.test.by_position_only,
            partial_marks: item.is_partial,
            options: item.item.options.count(),
            options_inferred: item.item.options.is_inferred(),
            students: item.seen(),
            ..ItemResult::default()
        };
        if !result.analysed || item.seen() == 0 {
            return (result, Vec::new());
        }
        let givers = givers(class, item, &ranking);
        let summed = Summed { item, givers: &givers, ranking: &ranking };
        summed.describe(&mut result);
        result.not_reached = not_reached.get(item.index).map(|&count| count as f64 / class.size as f64).into();
        result.alpha_if_deleted = alpha_if_deleted(class, item, &givers).into();
        (result, givers)
    };
    map_all(class.size * class.items.len(), class.items, describe).into_iter().unzip()
}

fn givers(class: &Class<'_>, item: &Judged<'_>, ranking: &Ranking) -> Vec<Givers> {
    let (scores, earned) = (class.scores, item.table(0.0, |judgement| item.points() * judgement.credit));
    // As a share of the other items shown, so that students who saw different items compare.
    let rest = |sitting: usize, code: usize| {
        (scores.total[sitting] - earned[code]) / (scores.possible[sitting] - item.points()).max(1e-3)
    };
    let codes = || item.codes()[..class.size].iter().map(|&code| usize::from(code)).enumerate();
    let mut givers = vec![Givers::default(); earned.len()];
    for (sitting, code) in codes() {
        givers[code].rest.add(rest(sitting, code));
        givers[code].standing[usize::from(ranking.standing[sitting])] += 1;
    }
    let all = givers[1..].iter().fold(Sums::default(), |all, givers| all + givers.rest);
    if let Some((mean, sd)) = all.mean().zip(all.sd().filter(|&sd| sd > 0.0)) {
        let scale = sd.recip();
        codes().for_each(|(sitting, code)| {
            givers[code].by_ability[key_evidence::bin((rest(sitting, code) - mean) * scale)] += 1.0
        });
    }
    givers
}

fn alpha_if_deleted(class: &Class<'_>, item: &Judged<'_>, givers: &[Givers]) -> Option<f64> {
    let dichotomous = class.scores.by_method[Method::Dichotomous].as_ref()?;
    let Some(item_variances) = dichotomous.item_variances else {
        return *dichotomous.pairwise_alpha_without.get(&item.index)?;
    };
    let rest = givers.iter().fold(Sums::default(), |all, givers| all + givers.rest);
    let rest_variance = rest.variance()? * (class.scores.possible[0] - item.points()).powi(2);
    reliability::alpha(class.analysed().count() - 1, item_variances - variance(item), rest_variance)
}

/// Of the points that the class earned on the item.
pub(crate) fn variance(item: &Judged<'_>) -> f64 {
    let mut sums = Sums::default();
    item.tally().for_each(|(judgement, count)| sums.add_times(item.points() * judgement.credit, count as f64));
    sums.variance().unwrap_or(0.0)
}

/// For each item, how many answered nothing from it on. Empty if the order is not everyone's.
fn not_reached(class: &Class<'_>) -> Vec<usize> {
    let mut stopped: Vec<usize> = (0..class.size).collect();
    let from_the_end = class.items.iter().rev().filter(|_| class.test.in_order).map(|item| {
        stopped.retain(|&sitting| matches!(item.item.response(sitting).answer, Answer::Omitted | Answer::NotShown));
        stopped.len()
    });
    from_the_end.collect_vec().into_iter().rev().collect()
}

struct Summed<'a> {
    item: &'a Judged<'a>,
    givers: &'a [Givers],
    ranking: &'a Ranking,
}

impl Summed<'_> {
    /// The mean of `value` over the responses of those whose standing is `wanted`, and their number.
    fn mean(&self, value: &impl Fn(usize) -> f64, wanted: impl Fn(usize) -> bool) -> (f64, f64) {
        let (sum, count) = (1..self.givers.len())
            .map(|code| (value(code), self.givers[code].count(&wanted)))
            .fold((0.0, 0.0), |(sum, all), (value, count)| (sum + value * count, all + count));
        (sum / count, count)
    }

    /// Over everyone, the upper group and the lower group.
    fn means(&self, value: &impl Fn(usize) -> f64) -> [(f64, f64); 3] {
        let extreme = |bit: usize| {
            if self.ranking.groups_overlap { (f64::NAN, 0.0) } else { self.mean(value, |standing| standing & bit != 0) }
        };
        [self.mean(value, |_| true), extreme(1), extreme(2)]
    }

    fn correlation(&self, value: &impl Fn(usize) -> f64) -> Option<f64> {
        grouped_correlation((1..self.givers.len()).map(|code| (value(code), self.givers[code].rest)))
    }

    fn choice(&self, id: &str, is_key: bool, gave: impl Fn(&Judgement, &Answer) -> bool) -> Choice {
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
            (0..self.ranking.bands).map(|band| self.mean(&value, |standing| standing / 4 == band).0.into()).collect();
        Choice {
            id: id.into(),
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

    fn describe(&self, result: &mut ItemResult) {
        let item = self.item;
        let credit = |code: usize| item.judgements[code].credit;
        let [(difficulty, seen), upper, lower] = self.means(&credit);
        let limits = |interval: Option<interval::Interval>| {
            (interval.map(|interval| interval.low).into(), interval.map(|interval| interval.high).into())
        };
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
        for (option, label) in item.item.options.labels().iter().enumerate() {
            let is_key = matches!(key, Key::AnyOf(set) | Key::Exactly(set) if set.contains(option));
            let mut choice = self.choice(label, is_key, |judgement, _| {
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
        // An answer that only one student wrote might identify them.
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
                result.choices.push(self.choice(
                    text,
                    matches!(key, Key::Written(accepted) if accepted.contains(text)),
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
        let others = match result.choices.is_empty() {
            true => [
                self.choice("Full marks", true, |judgement, _| judgement.outcome == Outcome::Correct),
                self.choice("Less", false, |judgement, _| judgement.outcome == Outcome::Incorrect),
            ],
            false => [self.choice("Several", false, is_several), self.choice("Other", false, is_other)],
        };
        let omitted = self.choice("Omitted", false, |judgement, answer| {
            judgement.outcome == Outcome::Omitted || *answer == Answer::Omitted && !result.choices.is_empty()
        });
        result.other_responses = others.into_iter().chain([omitted]).filter(|choice| choice.count > 0).collect();
    }
}
